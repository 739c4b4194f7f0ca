/* A world's errors, and the checks on arguments that every module shares. A function whose name
 * starts with gasi_use checks an argument of the game's, and sets the error if it will not do. */
#ifndef GASI_WORLD_ERRORS_H
#define GASI_WORLD_ERRORS_H

#include "world/world.h"

GASI_COLD gas_status gasi_fail(gas_world *world, gas_status status, const char *format, ...)
    GASI_PRINTF(3, 4);
GASI_COLD gas_status gasi_fail_with(gas_world *world, const gas_error *error);
/* Inside a call that has begun, this fails the world. */
GASI_COLD gas_status gasi_no_memory(gas_world *world);
/* Something was cut short. The call goes on, and ends with GAS_ERROR_RUNAWAY. */
GASI_COLD void gasi_runaway(gas_world *world, const char *format, ...) GASI_PRINTF(2, 3);
GASI_COLD void gasi_bad_actor(gas_world *world, gas_actor actor);
GASI_COLD void gasi_bad_tag(gas_world *world, gas_tag tag);
GASI_COLD void gasi_bad_def(gas_world *world, gas_kind kind, uint64_t handle);
/* These give false, having set the error, if the argument will not do. */
bool gasi_use_world(gas_world *world);
bool gasi_use_pointer(gas_world *world, const void *pointer, const char *what);
bool gasi_use_number(gas_world *world, double number, const char *what);
bool gasi_use_duration(gas_world *world, gas_time time, const char *what);
bool gasi_use_shift(gas_world *world, gas_time by);
/* One that an actor will be tested on, and so may be a formula; and one of tags alone. */
bool gasi_use_condition(gas_world *world, const gas_query *query);
bool gasi_use_query(gas_world *world, const gas_query *query);
bool gasi_use_container(gas_world *world, const gas_tag_container *tags);
/* For a call that fills in a struct about `subject`, which is NULL if finding it failed. Zeroes the
 * struct on failure. */
bool gasi_use_output(gas_world *world, const void *subject, void *output, size_t size);
/* Gives GASI_NOTHING_USED, with an error, past the end. */
const gas_used *gasi_use_used(gas_world *world, const gasi_def *def, gasi_uses uses, size_t index);
extern const gas_used GASI_NOTHING_USED;

static inline bool gasi_is_idle(const gas_world *world) {
    return world && !world->depth && !world->rules;
}

/* For a call that is not allowed inside any callback. */
bool gasi_use_idle(gas_world *world, const char *call);
/* For a call that runs rules, and that a rule may make. */
bool gasi_may_run_rules(gas_world *world);

/* The status of a call that has just failed. */
static inline gas_status gasi_status(const gas_world *world) {
    return world ? world->error.status : GAS_ERROR_NULL;
}

/* For a step of a call that can go wrong only by running out of memory. */
static inline gas_status gasi_world_status(gas_world *world) {
    return world->failed ? gasi_no_memory(world) : GAS_OK;
}

static inline gas_status gasi_turn_down(gas_world *world, gasi_refusal refusal) {
    world->refusal = refusal;
    return world->error.status = GAS_REFUSED;
}

/* A refusal with fixed words: it is no mistake of the caller's, so on_error does not hear it. */
gas_status gasi_decline(gas_world *world, const char *why);

/* NULL if it has none. */
const char *gasi_hosts_name_for(gas_world *world, gas_actor actor);
/* Writes the host's name for it, or else its key or its number. */
void gasi_write_actor(gasi_writer *writer, gas_world *world, gas_actor actor);

#endif
