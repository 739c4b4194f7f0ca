/* The abilities module's part in a load, and its checks of itself. */
#ifndef GASI_ABILITIES_LOADING_H
#define GASI_ABILITIES_LOADING_H

#include "abilities/runs.h"
#include "world/loading.h"

/* A name in quotes is the library's own, since no other name can hold one. */
extern const gasi_symbols GASI_INPUT_SYMBOLS, GASI_STEP_SYMBOLS, GASI_CALLBACK_SYMBOLS;

void gasi_mend_abilities(gasi_loading *loading, gasi_actor *actor);
void gasi_refresh_abilities(gasi_loading *loading, gasi_actor *actor);
void gasi_conclude_abilities(gasi_loading *loading, gasi_actor *actor);
void gasi_orphan_ability(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record);
const char *gasi_validate_abilities(gas_world *world, gasi_actor *actor);

/* ---- scripts.c ---- */

/* Part of `index`: a variable that the save lacked gets its first value. */
void gasi_mend_script(gas_world *world, gasi_actor *actor, gasi_run *run);

/* ---- steps.c ---- */

/* In a run's `step`, from when it is read until it is placed. The rest is its step's name. */
#define GASI_UNPLACED 0x80000000U

/* "wait 2" is the second step of that kind. */
typedef struct gasi_step_name {
    unsigned kind;
    uint32_t ordinal;
    const char *key;
} gasi_step_name;

gasi_step_name gasi_name_of_unplaced(uint32_t step);
/* The place just after it, or 0 if there is no such step. */
uint32_t gasi_step_named(const gasi_ability_def *def, gasi_step_name name);
/* As its body, in place of a graph or C code. */
bool gasi_has_steps(const gasi_ability_def *def);

static inline bool gasi_is_wait_step(uint64_t kind) {
    return (kind >= GAS_STEP_WAIT && kind <= GAS_STEP_WAIT_EVENT) || kind == GASI_STEP_OTHER_WAIT;
}

/* It changes the game, so it must be neither repeated nor skipped. */
static inline bool gasi_is_deed_step(uint64_t kind) {
    return !gasi_is_wait_step(kind) && kind != GAS_STEP_CUE && kind != GASI_STEP_FLOW;
}

/* ---- patched_steps.c, and unoutlined_steps.c ---- */

/* What a patch does to the wait that a run of steps is in. */
typedef enum gasi_wait_fate {
    GASI_WAIT_KEPT,
    GASI_WAIT_RETIMED,
    GASI_WAIT_OVER,
    GASI_WAIT_LOST /* The run is a loss, which is ended and not dropped, for its `finally`. */
} gasi_wait_fate;

typedef struct gasi_resumption {
    uint32_t step; /* The next to run. */
    gasi_wait_fate fate;
    bool found;
} gasi_resumption;

struct gasi_task;
/* `task` is the wait that the run is in. */
gasi_resumption gasi_resume_without_outline(gasi_loading *loading, const gasi_run *run,
                                            const struct gasi_task *task);
void gasi_outline_steps(gasi_writer *writer, const gas_defs *defs, const gasi_ability_def *def);
/* Part of `mend`: finds each run's place, or drops it. */
void gasi_place_runs(gasi_loading *loading, gasi_actor *actor);
/* Part of `conclude`: carries out the fates of their waits. */
void gasi_resume_runs(gas_world *world, gasi_actor *actor);

/* ---- stock_saves.c ---- */

/* Whether a task with that callback now resumes the ability's steps. */
bool gasi_was_stock_callback(const gasi_ability_def *def, gasi_slice name);
/* For a run that has such a task, and no place. */
void gasi_place_stock_run(gas_world *world, gasi_actor *actor, gasi_run *run,
                          struct gasi_task *task);

/* ---- patched_grants.c ---- */

/* Of an effect or an ability set. */
void gasi_outline_grants(gasi_writer *writer, const gas_defs *defs, const gasi_def *def);
/* Part of `mend`: finds each spec in the list of what granted it. */
void gasi_renumber_grants(const gas_world *world, gasi_actor *actor);
/* Revokes those that were not found there. */
void gasi_revoke_unlisted(gas_world *world, gasi_actor *actor);
/* Grants what the patch has added, and passes on the levels and inputs that it has changed. */
void gasi_refresh_grants(gasi_loading *loading, gasi_actor *actor);
void gasi_refresh_set_effects(gasi_loading *loading, gasi_actor *actor);

/* ---- patches.c ---- */

void gasi_outline_abilities(gasi_writer *writer, const gas_defs *defs, const gasi_def *def);
/* Part of `mend`. */
void gasi_drop_runs_of_other_bodies(gasi_loading *loading, gasi_actor *actor);
void gasi_refresh_triggers(gasi_loading *loading, gasi_actor *actor);
void gasi_refresh_loans(gasi_loading *loading, gasi_actor *actor);
/* gasi_show_run, outside any reaction. */
void gasi_show_loaded_run(gasi_activation *act, gas_world *world, gasi_actor *actor, gasi_run *run);

/* ---- loans.c ---- */

/* A run's or a granted set's rows. NULL if it has lent nothing, or is of another list. */
gasi_vec *gasi_lent_by(const gas_world *world, unsigned list, gasi_record *record);
void gasi_leave_with_abilities(gasi_arrival *arrival, gasi_actor *replaced);
void gasi_arrive_with_abilities(const gasi_arrival *arrival, gasi_actor *actor);
void gasi_reconcile_loans(gas_world *world);

#endif
