/* Reading a struct into a layout whose fields may have changed since. */
#include "save/decoder.h"

#include "save/get_quickly.h"
#include "world/redirects.h"

#include <math.h>

/* Looks from `*next` on, and round, so that fields in their old order are found at once. */
static const gasi_field *claim(const gasi_layout *layout, gasi_slice name, bool *claimed,
                               size_t *next) {
    for (size_t step = 0; step < layout->count; step++) {
        const size_t i = (*next + step) % layout->count;
        const gasi_field *field = &layout->fields[i];
        const gasi_slice own = gasi_slice_of(field->name);
        /* C tells its members apart by case, and names in content ignore it. */
        if (claimed[i] || !(gasi_slices_equal(name, own) ||
                            (!(field->flags & GASI_GAMES) && gasi_slice_is(name, field->name))))
            continue;
        claimed[i] = true;
        *next = i + 1;
        return field;
    }
    return NULL;
}

/* ---- A name with marks, as "count#1f#9c", also finds one that has its stem and either mark ----
 */

enum { STEM, FIRST_MARK, SECOND_MARK };

/* Empty if it has no such part. */
static gasi_slice part_of(gasi_slice name, unsigned part) {
    for (;; part--) {
        const char *end = name.length ? memchr(name.text, '#', name.length) : NULL;
        if (!end) return part ? gasi_slice_of("") : name;
        const size_t length = (size_t)(end - name.text);
        if (!part) return (gasi_slice){name.text, length};
        name = (gasi_slice){end + 1, name.length - length - 1};
    }
}

static void claim_by_mark(gasi_saved_shape *shape, const gasi_layout *layout, bool *claimed,
                          unsigned mark) {
    for (gasi_saved_field *saved = shape->fields; saved < shape->fields + shape->count; saved++) {
        const gasi_slice old = saved->name->text;
        if (saved->field || !part_of(old, mark).length) continue;
        for (size_t i = 0; i < layout->count && !saved->field; i++) {
            const gasi_slice name = gasi_slice_of(layout->fields[i].name);
            if (claimed[i] || !gasi_slices_equal(part_of(old, STEM), part_of(name, STEM)) ||
                !gasi_slices_equal(part_of(old, mark), part_of(name, mark)))
                continue;
            claimed[i] = true;
            saved->field = &layout->fields[i];
        }
    }
}

/* ---- Shapes ---- */

static gasi_slice last_name(gasi_slice name) {
    size_t start = name.length;
    while (start && name.text[start - 1] != '.')
        start--;
    return (gasi_slice){name.text + start, name.length - start};
}

/* Taking a node away loses nothing, but one that has only been renamed must not start afresh. */
static void find_successors(gasi_decoder *decoder, gasi_saved_shape *shape,
                            const gasi_layout *layout, const bool *claimed) {
    gasi_name_map new_fields = {0};
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        const gasi_slice name = last_name(gasi_slice_of(field->name));
        if (claimed[i] || !(field->flags & GASI_PROGRESS) || gasi_name_map_find(&new_fields, name))
            continue;
        if (!gasi_name_map_add(&new_fields, &decoder->loading.arena, name, (void *)field))
            gasi_decoder_no_memory(decoder);
    }
    for (gasi_saved_field *saved = shape->fields; saved < shape->fields + shape->count; saved++)
        saved->successor =
            saved->field ? NULL : gasi_name_map_find(&new_fields, last_name(saved->name->text));
    gasi_name_map_free(&new_fields, &decoder->memory);
}

static bool is_derived_float(const gasi_field *field) {
    return field->flags & GASI_DERIVED && field->type == GAS_FIELD_FLOAT;
}

static void find_shortcuts(const gasi_decoder *decoder, gasi_saved_shape *shape,
                           const gasi_layout *layout) {
    size_t derived = 0;
    for (size_t i = 0; i < layout->count; i++)
        derived += is_derived_float(&layout->fields[i]);
    for (gasi_saved_field *saved = shape->fields; saved < shape->fields + shape->count; saved++) {
        const gasi_field *field = saved->field;
        const bool is_same = field && saved->code == gasi_code_of(field) &&
                             !(decoder->arrival && field->type == GAS_FIELD_ACTOR);
        saved->shortcut = is_same ? gasi_shortcut_for(field) : (gasi_shortcut){0};
        saved->offset = is_same ? field->offset : 0;
        saved->each_handling = saved->shortcut.handling;
        if (saved->count > 1) saved->shortcut.handling = GASI_GENERALLY;
        derived -= saved->shortcut.handling == GASI_AS_DOUBLE && is_derived_float(field);
    }
    shape->lacks_derived = derived;
}

void gasi_bind_shape(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_layout *layout) {
    if (shape->layout == layout) return;
    shape->lacks_derived = true;
    if (!shape->count) return;
    bool *claimed = gasi_allocate_zeroed(&decoder->memory, layout->count);
    if (!claimed) {
        gasi_decoder_no_memory(decoder);
        return;
    }
    size_t next = 0;
    for (size_t i = 0; i < shape->count; i++)
        shape->fields[i].field = claim(layout, shape->fields[i].name->text, claimed, &next);
    for (gasi_saved_field *saved = shape->fields; saved < shape->fields + shape->count; saved++) {
        gasi_old_name name;
        if (!saved->field) gasi_start_old_name(&name, saved->name->text);
        while (!saved->field && gasi_redirect_name(decoder->place.world->defs, &name))
            saved->field = claim(layout, gasi_old_name_slice(&name), claimed, &next);
    }
    claim_by_mark(shape, layout, claimed, FIRST_MARK);
    claim_by_mark(shape, layout, claimed, SECOND_MARK);
    find_successors(decoder, shape, layout, claimed);
    gasi_release(&decoder->memory, claimed, layout->count);
    find_shortcuts(decoder, shape, layout);
    shape->layout = layout;
}

static bool holds_fit_value(const gasi_field *field, const unsigned char *at) {
    float narrow;
    double wide;
    switch (field->type) {
    case GAS_FIELD_BOOL:
        return *at <= 1;
    case GAS_FIELD_INT:
    case GAS_FIELD_TIME:
        return gasi_fits_range((double)gasi_read_signed(at, field->size), field);
    case GAS_FIELD_UINT:
        return gasi_fits_range((double)gasi_read_bits(at, field->size), field);
    case GAS_FIELD_FLOAT:
        if (field->size == sizeof narrow)
            return gasi_fits_range(*(float *)memcpy(&narrow, at, sizeof narrow), field);
        return gasi_fits_range(*(double *)memcpy(&wide, at, sizeof wide), field);
    default:
        return true;
    }
}

/* Whether it is the whole of the record's state, whose fields have been listed since. */
static bool is_listed_now(const gasi_decoder *decoder, const gasi_saved_field *saved,
                          const char *data) {
    return !saved->field && saved->code == GASI_CODE_BYTES && saved->count == 1 &&
           gasi_slice_is(saved->name->text, "state") && decoder->record_layout &&
           data == (const char *)decoder->place.record &&
           saved->size == decoder->record_layout->state_size &&
           decoder->subject->kind != GAS_KIND_GRAPH;
}

static void get_unlisted_state(gasi_decoder *decoder, const gasi_saved_field *saved, char *data) {
    const gasi_record_layout *layout = decoder->record_layout;
    if (!decoder->same_structs) {
        if (gasi_get_value(decoder, saved, NULL, NULL))
            gasi_lose_unlisted_state(decoder, saved->name->text);
        return;
    }
    const unsigned char *state = gasi_get_bytes(decoder, saved->size);
    for (size_t i = 0; state && i < layout->all.count; i++) {
        const gasi_field *field = &layout->all.fields[i];
        if (field->offset < layout->state_offset) continue;
        for (size_t item = 0; !item || item < field->count; item++) {
            const size_t offset = field->offset + item * field->size;
            const unsigned char *value = state + (offset - layout->state_offset);
            if (holds_fit_value(field, value))
                memcpy(data + offset, value, field->size);
            else
                gasi_lose(decoder, 0, "field '%s' cannot hold its saved value", field->name);
        }
    }
}

static void get_field(gasi_decoder *decoder, const gasi_saved_field *saved, char *data) {
    if (is_listed_now(decoder, saved, data)) {
        get_unlisted_state(decoder, saved, data);
        return;
    }
    const gasi_field *field = saved->field;
    const size_t room = !field ? 0 : field->count ? field->count : 1;
    bool left_over = false;
    const size_t quick =
        saved->count > 1 && room ? gasi_get_items_quickly(decoder, saved, room, data) : 0;
    for (size_t item = quick; item < saved->count && gasi_is_decoding(decoder); item++) {
        decoder->place.data = data;
        if (item < room)
            gasi_get_value(decoder, saved, field, data + field->offset + item * field->size);
        else if (gasi_get_value(decoder, saved, NULL, NULL))
            left_over = true;
    }
    if (left_over && saved->derived && saved->successor)
        gasi_lose(decoder, 0, "field '%s' is new, and may be the old '%.*s'",
                  saved->successor->name, GASI_SHOW(saved->name->text));
    else if (left_over && !saved->derived)
        gasi_lose(decoder, 0, "field '%.*s' %s", GASI_SHOW(saved->name->text),
                  field ? "has fewer items now" : "is gone");
}

GASI_NOINLINE static bool skip_fields(gasi_decoder *decoder, const gasi_saved_shape *shape) {
    bool any = false;
    for (size_t i = 0; i < shape->count; i++)
        for (size_t item = 0; item < shape->fields[i].count && gasi_is_decoding(decoder); item++)
            any = gasi_get_value(decoder, &shape->fields[i], NULL, NULL) || any;
    return any;
}

/* From `saved` on, the first of which has no shortcut for its value. */
GASI_NOINLINE static void get_rest(gasi_decoder *decoder, const gasi_saved_field *saved,
                                   const gasi_saved_field *end, void *data) {
    for (; saved != end; saved = gasi_get_quickly(decoder, saved + 1, end, data))
        get_field(decoder, saved, data);
}

/* Says whether there is anything to read. */
GASI_NOINLINE static bool prepare(gasi_decoder *decoder, gasi_saved_shape *shape,
                                  const gasi_layout *layout, void *data) {
    gasi_bind_shape(decoder, shape, layout);
    for (size_t i = 0; shape->lacks_derived && i < layout->count; i++)
        if (is_derived_float(&layout->fields[i]))
            memcpy((char *)data + layout->fields[i].offset, &(double){NAN}, sizeof(double));
    return shape->count && gasi_is_decoding(decoder);
}

GASI_ALWAYS_INLINE void get_struct(gasi_decoder *decoder, gasi_saved_shape *shape,
                                   const gasi_layout *layout, void *data) {
    if ((shape->layout != layout || shape->lacks_derived) && !prepare(decoder, shape, layout, data))
        return;
    const gasi_saved_field *const end = shape->fields + shape->count;
    const gasi_saved_field *saved = gasi_get_quickly(decoder, shape->fields, end, data);
    if (saved != end) get_rest(decoder, saved, end, data);
}

bool gasi_get_fields(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_layout *layout,
                     void *data) {
    if (!layout) return skip_fields(decoder, shape);
    get_struct(decoder, shape, layout, data);
    return false;
}

static size_t get_row_count(gasi_decoder *decoder, const gasi_saved_shape *shape) {
    if (!shape->count) gasi_damaged(decoder, "a list's rows are empty");
    return gasi_get_count(decoder);
}

bool gasi_skip_rows(gasi_decoder *decoder, gasi_saved_shape *shape) {
    const size_t count = get_row_count(decoder, shape);
    for (size_t i = 0; i < count && gasi_is_decoding(decoder); i++)
        gasi_get_fields(decoder, shape, NULL, NULL);
    return count;
}

void gasi_get_rows(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_layout *row,
                   gasi_vec *rows, bool (*matters)(const void *row)) {
    gas_world *world = decoder->loading.world;
    const size_t count = get_row_count(decoder, shape);
    if (!gasi_vec_reserve(&world->heap, rows, count, row->size)) gasi_decoder_no_memory(decoder);
    const gasi_doom outer = decoder->doom;
    const bool muted = decoder->muted;
    /* Nothing here may write over the reason why the record is doomed. */
    decoder->muted = muted || outer.doomed;
    char *items = gasi_vec_items(&world->heap, rows);
    if (gasi_is_decoding(decoder))
        memset(items + (size_t)rows->count * row->size, 0, count * row->size);
    size_t quick = 0;
    if (gasi_is_decoding(decoder) && shape->layout == row && !shape->lacks_derived)
        quick =
            gasi_get_rows_quickly(decoder, shape, items + (size_t)rows->count * row->size, count);
    rows->count += (uint32_t)quick;
    for (size_t i = quick; i < count && gasi_is_decoding(decoder); i++) {
        char *item = items + (size_t)rows->count++ * row->size;
        get_struct(decoder, shape, row, item);
        if (outer.doomed || !decoder->doom.doomed) continue;
        gasi_take_doom(decoder, outer, !matters || matters(item));
        gasi_free_fields(world, row, item);
        memset(item, 0, row->size);
        rows->count--;
    }
    decoder->muted = muted;
}
