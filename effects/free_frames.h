/* Steps that no effect or run holds, such as a scenario's or a level graph's. They have no
 * variables and cannot wait, and `end` only stops them. */
#ifndef GASI_EFFECTS_FREE_FRAMES_H
#define GASI_EFFECTS_FREE_FRAMES_H

#include "effects/application.h"

/* Any of these may be NULL. */
typedef struct gasi_free_parties {
    const gasi_def *subject; /* Is named in messages, and rolls the dice. */
    gasi_actor *self;
    gasi_actor *source;
    gasi_actor *target;
    double level;
} gasi_free_parties;

/* For gasi_link_pass. `what` is as "a scenario". */
gasi_step_linker gasi_linker_of_free_steps(gasi_linker *linker, const char *what,
                                           gasi_needs *needs);
/* It needs a call that has begun. `app` must last as long as the frame. */
void gasi_open_free_frame(gasi_frame *frame, gasi_application *app, gas_world *world,
                          const gasi_free_parties *parties);
/* As gasi_run_pass. Says whether the first step has succeeded or, if it has an `if`, whether that
 * held. */
bool gasi_run_free_step(gasi_frame *frame, const gasi_steps *steps);

#endif
