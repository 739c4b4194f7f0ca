/* A run as the holder of steps and triggers. */
#ifndef GASI_ABILITIES_SCRIPTS_H
#define GASI_ABILITIES_SCRIPTS_H

#include "abilities/runs.h"

extern const gasi_holder GASI_RUN_HOLDER;
extern const gasi_actions GASI_ABILITY_ACTIONS, GASI_WAIT_ACTIONS, GASI_WATCHING_ACTIONS;

typedef struct gasi_run_frame {
    gasi_frame frame;
    gasi_application app;
    gasi_passing event;
} gasi_run_frame;

/* Its `event` is the one that triggered the run, if `reads_event`. */
gasi_frame *gasi_frame_of_run(gasi_run_frame *room, gasi_activation *act, bool reads_event);

/* These two are for an ability that `has_script`. */
void gasi_start_script(gas_world *world, gasi_actor *actor, gasi_run *run);
void gasi_end_script(gas_world *world, gasi_actor *actor, gasi_run *run);

/* For an action that has started the task, with gasi_resume_steps as its callback. `timeout` is the
 * place of that option, if it has one. See waiting.h. */
gasi_result gasi_wait_in_step(const gasi_action_call *call, gas_task task, size_t timeout);
/* What steps read as event.value after a wait, and what its node sends. */
double gasi_value_of_wait(const gasi_action *wait, const gas_task_result *result);
/* NaN, having reported it, if the wait has no length. */
double gasi_seconds_of_wait(const gasi_frame *frame, const gasi_step *step);
/* For a step of GAS_STEP_WAIT, whose seconds are a magnitude. */
void gasi_link_older_wait(gasi_step_linker *in, const gas_step_desc *desc, gasi_step *step);

/* The parts of a payment, as bits. */
enum { GASI_COMMITS_COST = 1, GASI_COMMITS_COOLDOWN = 2 };
/* Those that this step, or one inside it, commits. */
unsigned gasi_parts_committed_by(const gas_step_desc *desc);

#endif
