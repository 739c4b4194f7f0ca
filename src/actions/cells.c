#include "actions/cells.h"

#include "actions/sets.h"
#include "actions/triggers.h"

#include <gaskit/space.h>

static uint32_t bytes_of(gasi_cell_type type) {
    if (type == GASI_PLACE_CELL) return 4 * sizeof(double);
    if (type == GASI_SET_CELL) return GASI_SET_BYTES;
    return type == GASI_POINT_CELL ? 2 * sizeof(double) : sizeof(double);
}

/* 0 for a cell that is not made of them. */
static uint32_t floats_in(gasi_cell_type type) {
    if (type == GASI_PLACE_CELL) return sizeof(gas_placement) / sizeof(float);
    return type == GASI_POINT_CELL ? sizeof(gas_vec3) / sizeof(float) : 0;
}

gasi_cell *gasi_add_cell(gasi_linker *linker, gasi_cells *cells, const char *name,
                         gasi_cell_type type) {
    gasi_cell *cell = gasi_link_take(linker, 1, sizeof *cell);
    if (!cell) return NULL;
    *cell = (gasi_cell){name, type, cells->start != 0, .offset = cells->start + cells->bytes,
                        .next = cells->newest};
    cells->newest = cell;
    cells->count++;
    cells->bytes += bytes_of(type);
    return cell;
}

void gasi_add_secrecies(gasi_linker *linker, gasi_cells *cells) {
    for (gasi_cell *cell = cells->newest; cell; cell = cell->next) {
        if (cell->hidden && cell->type != GASI_NUMBER_CELL) continue;
        gasi_cell *secrecy = gasi_add_cell(
            linker, cells, gasi_link_text(linker, "secrecy of %s", cell->name), GASI_SECRECY_CELL);
        if (secrecy) secrecy->hidden = true;
        cell->secrecy = secrecy;
    }
}

gasi_cell *gasi_find_cell(const gasi_cells *cells, gasi_slice name) {
    gasi_cell *cell = cells ? cells->newest : NULL;
    while (cell && (cell->hidden || !gasi_slice_is(name, cell->name)))
        cell = cell->next;
    return cell;
}

static gasi_field field_of(gasi_linker *linker, const gasi_cell *cell, uint32_t offset) {
    gasi_field field = {.name = gasi_link_text(linker, "steps(%s)", cell->name),
                        .offset = offset,
                        .size = sizeof(double),
                        .type = GAS_FIELD_FLOAT,
                        .flags = GASI_DERIVED,
                        GASI_PRIVATE};
    if (cell->type == GASI_ACTOR_CELL) field.type = GAS_FIELD_ACTOR;
    if (cell->type == GASI_SECRECY_CELL) field.flags |= GASI_SECRECY;
    if (cell->type == GASI_TIME_CELL) {
        field.type = GAS_FIELD_TIME;
        field.most = 2 * (double)GAS_TIME_MAX;
    }
    if (floats_in(cell->type)) {
        field.size = sizeof(float);
        field.count = floats_in(cell->type);
    }
    if (cell->type == GASI_SET_CELL) {
        field.type = GASI_FIELD_ROWS;
        field.size = sizeof(gasi_vec);
        field.nested = &GASI_SET_ROW;
    }
    return field;
}

gasi_layout gasi_lay_out_cells(gasi_linker *linker, const gasi_cells *cells, gasi_layout before) {
    if (!cells->count) return before;
    const uint32_t count = before.count + cells->count;
    gasi_field *fields = gasi_link_take(linker, count, sizeof *fields);
    if (!fields) return before;
    if (before.count) memcpy(fields, before.fields, before.count * sizeof *fields);
    gasi_field *field = fields + count;
    for (const gasi_cell *cell = cells->newest; cell; cell = cell->next)
        *--field = field_of(linker, cell, before.size + cell->offset - cells->start);
    return (gasi_layout){before.size + cells->bytes, count, fields};
}

void gasi_move_cells(gasi_cells *cells, uint32_t start) {
    for (gasi_cell *cell = cells->newest; cell; cell = cell->next)
        cell->offset += start - cells->start;
    cells->start = start;
}

static bool is_sound(const gasi_cell *cell, const gasi_record *record) {
    const void *kept = (const char *)record + cell->offset;
    for (uint32_t i = 0; i < floats_in(cell->type); i++)
        if (!isfinite(((const float *)kept)[i])) return false;
    const bool is_double = cell->type < GASI_ACTOR_CELL || cell->type == GASI_SECRECY_CELL;
    return !is_double || isfinite(*(const double *)kept);
}

void gasi_clear_cell(gasi_record *record, const gasi_cell *cell) {
    memset((char *)record + cell->offset, 0, bytes_of(cell->type));
}

void gasi_mend_cells(const gasi_cells *cells, gasi_record *record) {
    for (const gasi_cell *cell = cells->newest; cell; cell = cell->next)
        if (!is_sound(cell, record)) gasi_clear_cell(record, cell);
}

bool gasi_are_cells_sound(const gasi_cells *cells, const gasi_record *record) {
    for (const gasi_cell *cell = cells->newest; cell; cell = cell->next)
        if (!is_sound(cell, record)) return false;
    return true;
}

void gasi_set_cell(const gasi_frame *frame, const gasi_cell *cell, gasi_value value) {
    if (cell->type == GASI_ACTOR_CELL)
        *(gas_actor *)gasi_cell_in(frame, cell) =
            value.actor ? value.actor->handle : (gas_actor){0};
    else
        *(double *)gasi_cell_in(frame, cell) = value.number + 0.0;
    gasi_tell_cell_changed(frame, cell);
}

void gasi_tell_cell_changed(const gasi_frame *frame, const gasi_cell *cell) {
    if (!cell->in_record) return;
    gasi_touch(frame->scope.world, frame->self);
    if (!gasi_is_live(frame->record)) return;
    const gasi_holder *holder = gasi_holder_of(frame);
    if (holder->variable_changed) holder->variable_changed(frame);
    gasi_test_trigger_conditions(frame->scope.world, frame->list, frame->record);
}
