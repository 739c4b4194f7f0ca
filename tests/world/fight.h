/* A fight that uses a little of everything, for tests of rollback and of memory. */
#ifndef TEST_FIGHT_H
#define TEST_FIGHT_H

#include "../support/stage.h"

typedef struct cast_state {
    gas_actor victim;
    double roll;
} cast_state;

static void on_cast(gas_activation *act, const gas_task_result *result) {
    (void)result;
    const cast_state *state = act->state;
    if (!gas_commit_or_cancel(act)) return;
    gas_apply_to(act, state->victim, gas_uses(act, 0)->effect,
                 &(gas_apply_desc){.level = state->roll + gas_random(act->world, act->actor)},
                 NULL);
    gas_end(act);
}

static void cast(gas_activation *act) {
    *(cast_state *)act->state = (cast_state){act->target, gas_random(act->world, act->actor)};
    gas_apply_for_run(act, act->actor, gas_uses(act, 1)->effect);
    const gas_task delay = gas_wait_delay(act, GAS_SECOND, NULL);
    const gas_task weakened =
        gas_wait_threshold(act, act->target, gas_uses(act, 2)->attribute, GAS_BELOW, 5, NULL);
    gas_wait_first(act, GAS_TASKS(delay, weakened), on_cast);
}

/* In definitions that are open. */
static void define_fight(void) {
    gas_define_ability(defs,
                       &(gas_ability_desc){
                           "Cast", .owns_tags = "Casting", .cancelled_by = "Stunned",
                           .cost = GAS_COSTS({"Mana", GAS_VALUE(1)}), .cooldown = GAS_VALUE(0.5),
                           .uses = "Burn, Focus, Health", .activate = cast,
                           .callbacks = GAS_CALLBACKS(on_cast),
                           .state = GAS_STATE_WITH(cast_state, GAS_FIELD(cast_state, victim, ACTOR),
                                                   GAS_FIELD(cast_state, roll, FLOAT))});
    start("tags: [Casting, Stunned, Cue]\n"
          "clocks: Turn\n"
          "curves: {Heat: {keys: {0: -1, 2: -9}}}\n"
          "attribute_sets: {Stats: {Max: 1000, Health: {base: 1000, min: 0, max: Max}, "
          "Mana: 1000, Power: 10}}\n"
          "effects:\n"
          "  Burn: {duration: 3, period: 0.4, cues: Cue, stacking: {limit: 3}, "
          "modifiers: {attribute: Health, add: {curve: Heat}}, on_expire: Scar}\n"
          "  Scar: {clock: Turn, duration: 2, modifiers: {attribute: Max, add: -10}}\n"
          "  Focus: {duration: infinite, active_if: '!Stunned', "
          "modifiers: {attribute: Power, multiply: 1.5}}\n"
          "  Bless: {duration: 20, modifiers: {attribute: Mana, add: {attribute: Power}}}\n"
          "  Stun: {duration: 0.3, grants_tags: Stunned}");
    grant(hero, "Cast");
    grant(orc, "Cast");
}

static void start_fight(void) {
    open_defs(NULL);
    define_fight();
}

/* By key, so that it plays in any world. It goes on through failures. */
static inline void play_frames(gas_world *in, int from, int to) {
    for (int frame = from; frame < to; frame++) {
        const gas_actor a = gas_actor_find(in, HERO);
        const gas_actor b = gas_actor_find(in, ORC);
        if (frame % 17 == 0)
            gas_activate(in, a, ABILITY("Cast"), &(gas_activate_desc){.target = b}, NULL);
        if (frame % 23 == 3)
            gas_activate(in, b, ABILITY("Cast"), &(gas_activate_desc){.target = a}, NULL);
        if (frame % 41 == 40)
            gas_apply(in, a, EFFECT("Stun"), &(gas_apply_desc){.source = b}, NULL);
        if (frame % 100 == 1)
            gas_apply(in, a, EFFECT("Bless"),
                      &(gas_apply_desc){.source = b, .context = &(gas_context){.causer = 5}}, NULL);
        if (frame % 30 == 2) gas_set_rate(in, b, frame % 60 == 2 ? 0.7 : 1);
        if (frame % 50 == 9) gas_advance_clock(in, CLOCK("Turn"), GAS_SECOND);
        gas_advance(in, GAS_SECOND / 10);
        gas_take_notices(in);
    }
}

#endif
