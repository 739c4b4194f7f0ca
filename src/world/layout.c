/* Joins a module's field table and the user's into the layout of one definition's records. */
#include "core/heap.h"
#include "world/redirects.h"

#include <stdlib.h>
#include <string.h>

static bool size_fits(const gas_field *field) {
    const size_t size = field->size;
    switch (field->type) {
    case GAS_FIELD_BYTES:
        return size > 0;
    case GAS_FIELD_BOOL:
        return size == sizeof(bool);
    case GAS_FIELD_INT:
    case GAS_FIELD_UINT:
        return size == 1 || size == 2 || size == 4 || size == 8;
    case GAS_FIELD_FLOAT:
        return size == 4 || size == 8;
    case GAS_FIELD_TIME:
    case GAS_FIELD_TAG:
    case GAS_FIELD_DEFINITION:
    case GAS_FIELD_ACTOR:
        return size == 8;
    case GAS_FIELD_INSTANCE:
        return size == sizeof(gas_task);
    }
    return false;
}

static bool check_size(gasi_linker *linker, const gasi_site *site, const gas_field *field) {
    if (!size_fits(field))
        gasi_link_error(linker, site, GAS_ERROR_INVALID,
                        "the size of field '%s', %zu bytes, does not suit its type; an array needs "
                        "GAS_ARRAY_FIELD, and a vector GAS_FLOATS_FIELD",
                        field->name, field->size);
    return size_fits(field);
}

static bool check_field(gasi_linker *linker, const gas_state_desc *state, size_t index) {
    const gas_field *field = &state->fields.items[index];
    const gasi_site *site = GASI_AT(*field);
    const size_t count = field->count ? field->count : 1;
    return gasi_link_require(linker, site, field->name && *field->name, "the field has no name") &&
           gasi_link_require(linker, site, strlen(field->name) <= GAS_MAX_NAME_BYTES,
                             "the field's name is past the limit of 1,023 bytes") &&
           gasi_link_require(linker, site, field->least <= field->most,
                             "the field's least is not at or below its most") &&
           check_size(linker, site, field) &&
           gasi_link_require(linker, site,
                             field->offset <= state->size &&
                                 count <= (state->size - field->offset) / field->size,
                             "the field lies outside the state");
}

static int by_offset(const void *a, const void *b) {
    const uint32_t first = ((const gasi_field *)a)->offset;
    const uint32_t second = ((const gasi_field *)b)->offset;
    return (first > second) - (first < second);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const gasi_field *)a)->name, ((const gasi_field *)b)->name);
}

static size_t end_of(const gasi_field *field) {
    return field->offset + (size_t)field->size * (field->count ? field->count : 1);
}

/* Padding before an offset is shorter than the strictest alignment that the offset can have. */
static bool is_padding(const gas_state_desc *state, size_t from, size_t to) {
    size_t alignment = state->alignment ? state->alignment : GASI_UNIT;
    while (to % alignment)
        alignment /= 2;
    return to - from < alignment;
}

/* What is left out would roll back, and then be lost in a save. */
static void check_nothing_left_out(gasi_linker *linker, const gas_state_desc *state,
                                   const gasi_field *sorted, size_t count, uint32_t offset) {
    size_t reached = 0;
    for (size_t i = 0; i <= count; i++) {
        const size_t next = i < count ? sorted[i].offset - offset : state->size;
        if (next > reached && !is_padding(state, reached, next))
            gasi_link_error(
                linker, GASI_AT(state->fields), GAS_ERROR_INVALID,
                "a member is left out %s '%s', where %zu bytes would not be saved; list "
                "it, or declare the struct with GAS_DECLARE_STATE",
                i ? "after" : "before", sorted[i ? i - 1 : 0].name, next - reached);
        if (i < count) reached = end_of(&sorted[i]) - offset;
    }
}

/* Leaves the fields sorted by name, so that the order of listing them changes nothing. */
static void check_together(gasi_linker *linker, const gas_state_desc *state, gasi_field *fields,
                           size_t count, uint32_t offset) {
    const gasi_site *site = GASI_AT(state->fields);
    const size_t problems = linker->problems->count;
    qsort(fields, count, sizeof *fields, by_offset);
    for (size_t i = 1; i < count; i++) {
        const gasi_field *before = &fields[i - 1];
        if (end_of(before) > fields[i].offset)
            gasi_link_error(linker, site, GAS_ERROR_INVALID, "'%s' and '%s' overlap", before->name,
                            fields[i].name);
    }
    if (count && count == state->fields.count && linker->problems->count == problems)
        check_nothing_left_out(linker, state, fields, count, offset);
    qsort(fields, count, sizeof *fields, by_name);
    for (size_t i = 1; i < count; i++)
        if (!by_name(&fields[i - 1], &fields[i]))
            gasi_link_error(linker, site, GAS_ERROR_DUPLICATE, "two fields are named '%s'",
                            fields[i].name);
}

static uint32_t add_state(gasi_linker *linker, gasi_field *fields, const gas_state_desc *state,
                          uint32_t offset) {
    if (state->size && !state->fields.count) {
        *fields = (gasi_field){.name = "state",
                               .offset = offset,
                               .size = (uint32_t)state->size,
                               .flags = GASI_GAMES | GASI_OPAQUE};
        return 1;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < state->fields.count; i++) {
        const gas_field *field = &state->fields.items[i];
        if (!check_field(linker, state, i)) continue;
        gasi_link_member(linker, gasi_slice_of(field->name));
        fields[count++] = (gasi_field){.name = gasi_link_text(linker, "state.%s", field->name),
                                       .least = field->least,
                                       .most = field->most,
                                       .offset = offset + (uint32_t)field->offset,
                                       .size = (uint32_t)field->size,
                                       .count = (uint32_t)field->count,
                                       .type = (uint8_t)field->type,
                                       .audience = (uint8_t)field->audience,
                                       .flags = GASI_GAMES};
    }
    check_together(linker, state, fields, count, offset);
    return count;
}

static gasi_field field_of(const gasi_layout *base, const gasi_layout *more, size_t index) {
    if (index < base->count) return base->fields[index];
    gasi_field field = more->fields[index - base->count];
    field.offset += base->size;
    return field;
}

gasi_record_layout gasi_link_layout(gasi_linker *linker, const gasi_layout *base,
                                    const gasi_layout *more, const gas_state_desc *state) {
    const gas_state_desc none = {0};
    const gasi_layout nothing = {0};
    if (!state) state = &none;
    if (!more) more = &nothing;
    size_t special_count = 0;
    for (size_t i = 0; i < base->count + more->count; i++)
        special_count += field_of(base, more, i).type >= GASI_FIELD_TIMER;
    const size_t most = special_count + base->count + more->count + 1 + state->fields.count;
    gasi_field *special = gasi_link_take(linker, most, sizeof *special);
    if (!special) return (gasi_record_layout){0};
    gasi_field *fields = special + special_count;
    uint32_t count = 0;
    gasi_field *owning = special;
    for (; count < base->count + more->count; count++) {
        fields[count] = field_of(base, more, count);
        if (fields[count].type == GASI_FIELD_TIMER) *owning++ = fields[count];
    }
    for (gasi_field *next = owning, *field = fields; field < fields + count; field++)
        if (field->type > GASI_FIELD_TIMER) *next++ = *field;
    const uint32_t offset = (uint32_t)gasi_units(base->size + more->size) * GASI_UNIT;
    count += add_state(linker, fields + count, state, offset);
    const uint32_t size = offset + (uint32_t)gasi_units(state->size) * GASI_UNIT;
    return (gasi_record_layout){{size, count, fields},
                                {size, (uint32_t)special_count, special},
                                {size, (uint32_t)(fields - owning), owning},
                                offset,
                                (uint32_t)state->size,
                                state->initial,
                                NULL};
}
