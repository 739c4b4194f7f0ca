/* Cells: the locals of a list of steps, and what an effect or a run keeps for its steps. */
#ifndef GASI_ACTIONS_CELLS_H
#define GASI_ACTIONS_CELLS_H

#include "actions/actions.h"

typedef enum gasi_cell_type {
    GASI_NUMBER_CELL,    /* A finite double. */
    GASI_CONDITION_CELL, /* The same, as 0 or 1. */
    GASI_ACTOR_CELL,
    GASI_PLACE_CELL, /* A gas_vec3. */
    GASI_TIME_CELL
} gasi_cell_type;

typedef struct gasi_cell {
    const char *name;
    gasi_cell_type type;
    bool in_record; /* Its offset is in the holder's record, and not among a frame's locals. */
    bool hidden;    /* No formula can name it. */
    bool variable;  /* Its holder is told when it is set. */
    uint32_t offset;
    struct gasi_cell *next;
} gasi_cell;

typedef struct gasi_cells {
    gasi_cell *newest;
    uint32_t count;
    uint32_t bytes;
    uint32_t start; /* Where they lie in the holder's record, or 0 if they are locals. */
} gasi_cells;

/* NULL when out of memory. */
gasi_cell *gasi_add_cell(gasi_linker *linker, gasi_cells *cells, const char *name,
                         gasi_cell_type type);
/* NULL if there is none that a formula can name. */
gasi_cell *gasi_find_cell(const gasi_cells *cells, gasi_slice name);
/* The fields of `before`, and then one for each cell, for gasi_link_layout. */
gasi_layout gasi_lay_out_cells(gasi_linker *linker, const gasi_cells *cells, gasi_layout before);
/* For cells that were added before it was known where they would lie. */
void gasi_move_cells(gasi_cells *cells, uint32_t start);
/* After a load: a number that the save lacked is 0. */
void gasi_mend_cells(const gasi_cells *cells, gasi_record *record);
bool gasi_are_cells_sound(const gasi_cells *cells, const gasi_record *record);

static inline void *gasi_cell_in(const gasi_frame *frame, const gasi_cell *cell) {
    return (cell->in_record ? (char *)frame->record : frame->locals) + cell->offset;
}

/* Stores a number, or the actor that a formula has given. */
void gasi_set_cell(const gasi_frame *frame, const gasi_cell *cell, gasi_value value);

#endif
