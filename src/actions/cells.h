/* Cells: the locals of a list of steps, and what an effect or a run keeps for its steps. */
#ifndef GASI_ACTIONS_CELLS_H
#define GASI_ACTIONS_CELLS_H

#include "actions/actions.h"

typedef enum gasi_cell_type {
    GASI_NUMBER_CELL,    /* A finite double. */
    GASI_CONDITION_CELL, /* The same, as 0 or 1. */
    GASI_ACTOR_CELL,
    GASI_PLACE_CELL, /* See places.h. */
    GASI_SET_CELL,   /* See sets.h. */
    GASI_POINT_CELL, /* A gas_vec3. */
    GASI_TIME_CELL,
    GASI_SECRECY_CELL /* A gas_audience, as a double: who may know another cell. */
} gasi_cell_type;

enum { GASI_SET_BYTES = 2 * sizeof(double) };

typedef struct gasi_cell {
    const char *name;
    gasi_cell_type type;
    bool in_record; /* Its offset is in the holder's record, and not among a frame's locals. */
    bool hidden;    /* No formula can name it. */
    bool variable;  /* Its holder is told when it is set. */
    bool assigned;  /* Some step has named it, to keep something in. */
    uint32_t offset;
    uint32_t made_by; /* Of a local: the place just after the first step that sets it. */
    struct gasi_cell *next;
    const struct gasi_cell *secrecy; /* NULL for a pass's local, and for most of a trigger's. */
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
/* Gives a secrecy to each cell that a formula's answer may be kept in. */
void gasi_add_secrecies(gasi_linker *linker, gasi_cells *cells);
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
/* For whatever writes to a cell itself. */
void gasi_tell_cell_changed(const gasi_frame *frame, const gasi_cell *cell);
/* It frees nothing, so for a set the record is a copy. */
void gasi_clear_cell(gasi_record *record, const gasi_cell *cell);

/* For a cell that a formula can name. */
static inline gasi_term_type gasi_term_type_of(const gasi_cell *cell) {
    static const gasi_term_type TYPES[] = {GASI_NUMBER_TERM, GASI_CONDITION_TERM, GASI_ACTOR_TERM,
                                           GASI_PLACE_TERM, GASI_SET_TERM};
    return TYPES[cell->type];
}

/* Reads the cell that is its term's `details`. */
extern const gasi_input GASI_CELL_INPUT;

/* ---- In a network game; see net/steps.h ---- */

typedef gasi_result gasi_step_taker(gasi_frame *frame, const gasi_step *step);
struct gasi_trigger;

typedef struct gasi_step_rules {
    /* Goes round the taking of each step, which a client may leave to the server. */
    gasi_result (*take_step)(gasi_frame *frame, const gasi_step *step, gasi_step_taker *take);
    /* For a first value, which an effect or a run of that actor's is to keep. */
    gas_audience (*secrecy_of)(const gasi_scope *scope, const gasi_term *term, gas_actor keeper);
    /* NULL on a server. */
    bool (*foresees_trigger)(const gasi_frame *frame, const struct gasi_trigger *trigger);
    /* For a formula that a step works out itself. A client that cannot ends the pass, and a server
     * notes the secrets that it reads. */
    bool (*leaves_to_server)(gasi_frame *frame, const gasi_term *term);
} gasi_step_rules;

/* A save may hold any number there. */
static inline gas_audience gasi_as_secrecy(double number) {
    if (number == GAS_FOR_EVERYONE) return GAS_FOR_EVERYONE;
    return number == GAS_FOR_OWNER ? GAS_FOR_OWNER : GAS_FOR_SERVER;
}

/* These two are for a cell that has a secrecy. */
static inline gas_audience gasi_secrecy_of(const gasi_record *record, const gasi_cell *cell) {
    const void *kept = (const char *)record + cell->secrecy->offset;
    return gasi_as_secrecy(*(const double *)kept);
}

static inline void gasi_set_secrecy(gasi_record *record, const gasi_cell *cell,
                                    gas_audience secrecy) {
    void *kept = (char *)record + cell->secrecy->offset;
    *(double *)kept = secrecy;
}

#endif
