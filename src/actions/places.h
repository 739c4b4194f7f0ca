/* Places in steps: options and locals that are places, `aim`, and the actions that use them. */
#ifndef GASI_ACTIONS_PLACES_H
#define GASI_ACTIONS_PLACES_H

#include "actions/cells.h"
#include "space/places.h"

/* An option of GAS_TYPE_VECTOR, as it is now. False if it is not given, or is nowhere. */
bool gasi_place_of_option(const gasi_action_call *call, size_t option, gas_placement *place);
/* Gives a cell the place of an option, or makes it nowhere and gives false. */
bool gasi_keep_place(const gasi_action_call *call, size_t option, const gasi_cell *cell);
/* NULL if the cell is nowhere. */
const gas_placement *gasi_place_kept_in(const void *cell);
/* As "[1, 0, 2]", or for NULL "nowhere". */
void gasi_write_place(gasi_writer *writer, const gas_placement *place);

/* A size from a formula, which is finite. */
static inline float gasi_size_of_option(const gasi_action_call *call, size_t option) {
    return (float)gasi_within(call->values[option].number, 0, FLT_MAX);
}

/* For a size where C takes 0 to mean that there is none. One that is given is never that. */
static inline float gasi_limit_of_option(const gasi_action_call *call, size_t option) {
    return fmaxf(gasi_size_of_option(call, option), call->arguments[option].given ? FLT_MIN : 0);
}

/* What the holder's run was aimed at, or else what its source is aiming at. */
extern const gasi_input GASI_STEPS_AIM_INPUT;
extern const gasi_actions GASI_PLACE_ACTIONS;

#endif
