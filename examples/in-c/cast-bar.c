/* Cast bar: damage delays a cast twice at most, and an interrupt locks that school. */
#include "in-c.h"

GAS_DECLARE_NEEDS(cast_needs, (gas_number_id, cast_time));
GAS_DECLARE_STATE(cast_state, (uint32_t, delays));

static void push_back(gas_activation *act, const gas_task_result *hit) {
    cast_state *state = act->state;
    gas_retime_wait(act->world, act->run, GAS_RETIME_BY, GAS_SECONDS(0.5));
    if (++state->delays == 2) gas_cancel_task(act, hit->task);
}

static void cast(gas_activation *act) {
    const cast_needs *my = act->needs;
    cast_state *state = act->state;
    GAS_BEGIN(act);
    if (!gas_commit_or_cancel(act)) return;
    state->delays = 0;
    gas_wait_hit(act, act->actor, GAS_DAMAGED, push_back);
    GAS_AWAIT(ready, gas_wait_delay(act, gas_number_as_time(act, my->cast_time), NULL));
    gas_damage(act, act->target, 10, (gas_tag){0});
    GAS_END_OF(cast, ready);
}

const gas_body_desc CAST = {"Cast", .routine = GAS_ROUTINE(cast),
                            .callbacks = GAS_CALLBACKS(push_back),
                            .needs = GAS_NEEDS_OF(cast_needs), .state = GAS_STATE_OF(cast_state)};

GAS_DECLARE_NEEDS(interrupt_needs, (gas_condition, fire), (gas_effect, fire_lock),
                  (gas_condition, frost), (gas_effect, frost_lock));

static void lock_out(gas_activation *act, gas_condition school, gas_effect lock) {
    const gas_query *spells = gas_condition_query(gas_world_defs(act->world), school);
    if (gas_cancel_tagged(act->world, act->target, spells)) gas_apply_to_targets(act, lock);
}

static void interrupt(gas_activation *act) {
    const interrupt_needs *my = act->needs;
    if (!gas_commit_or_cancel(act)) return;
    lock_out(act, my->fire, my->fire_lock);
    lock_out(act, my->frost, my->frost_lock);
}

const gas_body_desc INTERRUPT = {"Interrupt", .routine = {.function = interrupt},
                                 .needs = GAS_NEEDS_OF(interrupt_needs)};
