/* Picking among what is running on an actor, and editing it: its effects, its cooldowns, and the
 * waits of its runs.
 *
 * Each gas_pick call writes the first `limit` that it finds, in the order asked for, and gives how
 * many it wrote. Ties go to the oldest. Picking changes nothing, so a rule may do it. */
#ifndef GASKIT_PICKING_H
#define GASKIT_PICKING_H

#include "abilities.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a call does, with the time that it is given, to a time left. */
typedef enum gas_retiming {
    GAS_RETIME_TO,       /* Sets it. */
    GAS_RETIME_BY,       /* Adds to it, and may be negative. What has no end stays so. */
    GAS_RETIME_AT_LEAST, /* Sets it, unless more is left. */
    GAS_RETIME_AT_MOST,  /* Sets it, unless less is left. */
    GAS_RETIME_TIMES     /* Multiplies it, where GAS_SECOND / 2 is a half. */
} gas_retiming;

/* ---- Effects. effects.h has the calls that remove one, and change its stacks and time. ---- */

/* `filter` may be NULL. A cooldown is picked only by a filter whose `effect` names it. */
GAS_API size_t gas_pick_effects(gas_world *world, gas_actor actor, const gas_effect_filter *filter,
                                gas_pick_order order, gas_active_effect *picked, size_t limit);

/* Bits: what a copy starts afresh, and so does not keep. */
typedef enum gas_fresh {
    GAS_FRESH_STACKS = 1 << 0,   /* It has one. */
    GAS_FRESH_TIME = 1 << 1,     /* It has its whole duration, and ticks as a new one does. */
    GAS_FRESH_LEVEL = 1 << 2,    /* It has level 1. */
    GAS_FRESH_CAPTURES = 1 << 3, /* It takes new snapshots of its source, if that still exists. */
    GAS_FRESH_CALLERS = 1 << 4,  /* It has only the caller values that are given here. */
    GAS_FRESH_VARIABLES = 1 << 5 /* Its variables and its state have their initial values. */
} gas_fresh;

/* Zero is a faithful copy. */
typedef struct gas_copy_desc {
    uint32_t fresh;   /* Bits of gas_fresh. */
    gas_actor source; /* By default the original's. Another gives new snapshots. */
    GAS_LIST_OF(gas_caller_value) callers; /* Are added to those that it keeps, or replace them. */
} gas_copy_desc;

/* Applies a running effect to `target` too, with its ability, extra tags and context. The target
 * may refuse it as it may any application, but `chance` is not rolled again, and interceptors
 * cannot lengthen the time that it keeps. An endless effect that a run or an ability set has lent
 * is refused, since nothing would take the copy back. `desc` and `outcome` may be NULL. */
GAS_API gas_status gas_copy_effect(gas_world *world, gas_active_effect effect, gas_actor target,
                                   const gas_copy_desc *desc, gas_outcome *outcome);
/* Copies it and, unless that is refused, removes the original early. Moving it to the actor that
 * has it does nothing. */
GAS_API gas_status gas_move_effect(gas_world *world, gas_active_effect effect, gas_actor target,
                                   const gas_copy_desc *desc, gas_outcome *outcome);

/* ---- Cooldowns and waits. `tags` is tested on an ability's own tags and those of its grant, and
 * NULL passes every ability. ---- */

/* Picks among the abilities that are cooling down, even those that have been revoked since. */
GAS_API size_t gas_pick_cooldowns(gas_world *world, gas_actor actor, const gas_query *tags,
                                  gas_pick_order order, gas_ability *picked, size_t limit);
/* Changes the cooldown of each such ability, and one that several share once. Setting it to 0
 * resets it. GAS_RETIME_TO and GAS_RETIME_AT_LEAST also start that of a granted ability that is
 * ready, if it has a `cooldown`, which may be 0. Gives how many abilities it reached. */
GAS_API size_t gas_retime_cooldowns(gas_world *world, gas_actor actor, const gas_query *tags,
                                    gas_retiming how, gas_time time);

/* Picks among the runs that are waiting for time to pass: for a delay, or the next of a repeat. */
GAS_API size_t gas_pick_waits(gas_world *world, gas_actor actor, const gas_query *tags,
                              gas_pick_order order, gas_run *picked, size_t limit);
/* Until the first of those waits ends. GAS_FOREVER if it has none. */
GAS_API gas_time gas_wait_left(gas_world *world, gas_run run);
/* Delays or hastens each of them. One that has no time left ends at once. Gives GAS_REFUSED if the
 * run has none. */
GAS_API gas_status gas_retime_wait(gas_world *world, gas_run run, gas_retiming how, gas_time time);

#ifdef __cplusplus
}
#endif
#endif
