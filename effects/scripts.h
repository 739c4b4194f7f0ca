/* An active effect as the holder of steps and triggers. */
#ifndef GASI_EFFECTS_SCRIPTS_H
#define GASI_EFFECTS_SCRIPTS_H

#include "effects/application.h"

extern const gasi_holder GASI_EFFECT_HOLDER;
extern const gasi_actions GASI_EFFECT_ACTIONS;

/* A variable as a magnitude reads it. The capture after its own is its secrecy. */
extern const gasi_input GASI_OWN_VARIABLE_INPUT, GASI_SECRECY_INPUT;

/* Its place among the effect's numbers. */
int32_t gasi_capture_of_variable(const gasi_cell *cell);

static inline gas_audience gasi_secrecy_of_variable(const double *captured, const gasi_term *term) {
    return gasi_as_secrecy(captured[term->capture + 1]);
}

/* The actor that an option gives as an effect's source. The holder's source keeps the credit, even
 * if it has been destroyed. */
gas_actor gasi_source_in(const gasi_action_call *call, size_t option);

/* Gives a spec the step's caller values, which are its map, these tags, and those of the frame's
 * ability. False when out of memory. */
bool gasi_add_extras_of_step(gasi_spec *spec, const gasi_action_call *call, gasi_tags own);

/* `app` views the effect, and must last as long as the frame. False when out of memory. */
bool gasi_frame_of_effect(gasi_frame *frame, gasi_application *app, gasi_effect *effect);

/* These are for an effect that has triggers, and take an application that views it. */

/* Before it is indexed. */
void gasi_clear_cells(const gasi_application *app, gasi_effect *effect);
/* It is new, if `old_stacks` is 0, or has been applied again. */
void gasi_raise_landing(const gasi_application *app, gasi_effect *effect, uint32_t old_stacks);
/* Its stacks, its level or the like have changed. */
void gasi_raise_change(const gasi_application *app, gasi_effect *effect, uint32_t old_stacks);
void gasi_raise_tick(const gasi_application *app, gasi_effect *effect);
void gasi_raise_end(const gasi_application *app, gasi_effect *effect, gas_removal reason);

#endif
