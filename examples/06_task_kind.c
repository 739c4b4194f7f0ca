/* A kind of task of the game's own: wait until the owner has gone unhurt for a while. */
#include "example.h"

GAS_DECLARE_STATE(calm, (gas_time, length));

static gas_status start_calm(gas_task_call *task, const void *length) {
    calm *state = task->state;
    state->length = *(const gas_time *)length;
    gas_task_watch(task, &(gas_watch){.kinds = GAS_ON(EXECUTED)});
    return gas_task_sleep(task, (gas_clock){0}, state->length);
}

static void hear_hurt(gas_task_call *task, const gas_notice *notice) {
    const calm *state = task->state;
    if (notice->amount < 0) gas_task_sleep(task, (gas_clock){0}, state->length);
}

GAS_DECLARE_NEEDS(recover_needs, (gas_task_kind, calm, "Calm"), (gas_effect, mend, "Mend"));

static void recover(gas_activation *act) {
    const recover_needs *my = act->needs;
    GAS_BEGIN(act);
    GAS_AWAIT(calmed, gas_start_task(act, my->calm, &(gas_time){GAS_SECONDS(3)}, NULL));
    gas_apply_to_self(act, my->mend);
    GAS_END_OF(recover, calmed);
}

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){
                  .name = "Stats", .attributes = GAS_ATTRIBUTES({.name = "Health", .base = 50})});
    gas_define_effect(defs, &(gas_effect_desc){.name = "Hit",
                                               .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "Health", GAS_ADD, GAS_VALUE(-10)))});
    gas_define_effect(defs, &(gas_effect_desc){.name = "Mend",
                                               .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "Health", GAS_OVERRIDE, GAS_VALUE(100)))});
    /* With no `wake`, waking completes it. */
    gas_define_task_kind(defs, &(gas_task_kind_desc){.name = "Calm",
                                                     .state = GAS_STATE_OF(calm),
                                                     .start = start_calm,
                                                     .hear = hear_hurt});
    gas_define_ability(defs, &(gas_ability_desc){.name = "Recover",
                                                 .trigger = {.kind = GAS_TRIGGER_GRANTED},
                                                 .needs = GAS_NEEDS_OF(recover_needs),
                                                 .routine = GAS_ROUTINE(recover)});
    gas_world *world = start_world(defs);
    const gas_actor soldier = spawn(world, 1);
    gas_grant(world, soldier, ability_named(world, "Recover"), NULL);

    gas_advance(world, GAS_SECONDS(2));
    gas_apply(world, soldier, effect_named(world, "Hit"), NULL, NULL);
    gas_advance(world, GAS_SECONDS(2));
    expect(value_of(world, soldier, "Health") == 40, "a hit starts the wait again");
    gas_advance(world, GAS_SECONDS(1));
    expect(value_of(world, soldier, "Health") == 100, "three calm seconds mend him");
    return finish(world, defs);
}
