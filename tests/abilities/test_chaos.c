#include "../support/stage.h"

#include <setjmp.h>

/* Runs that start every kind of task and do anything at all from their callbacks. Each step passes
 * the sync test, and once all has ended nothing is left. GASKIT_ROUNDS sets how many games. */

enum { ACTORS = 4, MOVES = 16, WAITS = 22 };

static const char *const ABILITIES[] = {"One", "Many", "Woken"};
static const char *const EFFECTS[] = {"Hit", "Stun", "Lend", "Guard"};

static uint32_t roll(gas_world *in, gas_actor actor, uint32_t limit) {
    return gas_actor_exists(in, actor) ? gas_random_below(in, actor, limit) : 0;
}

static jmp_buf escape;
static long meddles_until_escape; /* 0 is never. */

static void meddle(gas_world *in, gas_actor actor) {
    if (meddles_until_escape && --meddles_until_escape == 0) longjmp(escape, 1);
    const gas_actor other = gas_actor_find(in, 1 + roll(in, actor, ACTORS));
    const gas_ability ability = ABILITY(ABILITIES[roll(in, actor, COUNT(ABILITIES))]);
    const gas_effect effect = EFFECT(EFFECTS[roll(in, actor, COUNT(EFFECTS))]);
    const uint32_t move = roll(in, actor, MOVES);
    if (!other.id || !gas_actor_exists(in, actor)) return;
    if (move < 3)
        gas_activate(in, actor, ability, &(gas_activate_desc){other}, NULL);
    else if (move < 6)
        gas_apply(in, other, effect, &(gas_apply_desc){actor}, NULL);
    else if (move == 6)
        gas_cancel(in, other, ability);
    else if (move == 7)
        gas_send_event(in, other, &(gas_event){TAG("Poke"), actor});
    else if (move == 8)
        gas_press(in, other, INPUT(roll(in, actor, 2) ? "go" : "Confirm"), NULL);
    else if (move == 9)
        gas_release(in, other, INPUT("go"));
    else if (move == 10)
        gas_remove_effects(in, other, NULL);
    else if (move == 11)
        gas_set_rate(in, other, roll(in, actor, 4) / 2.0);
    else if (move == 12 && gas_granted(in, other, ability))
        gas_revoke(in, gas_find_spec(in, other, ability));
    else if (move == 13 && !roll(in, actor, 6))
        gas_actor_destroy(in, other);
    else if (!gas_granted(in, other, ability))
        gas_grant(in, other, ability, NULL);
}

static void go_on(gas_activation *act, const gas_task_result *result);

static gas_task wait_for_anything(gas_activation *act) {
    const gas_actor target = act->target;
    const gas_active_effect effect =
        gas_next_effect(act->world, act->actor, NULL, (gas_active_effect){0});
    const gas_attribute health = ATTRIBUTE("Health");
    switch (roll(act->world, act->actor, WAITS)) {
    case 0:
        return gas_wait_repeat(act, GAS_SECONDS(0.15), 3, go_on);
    case 1:
        return gas_wait_ticks(act, NULL);
    case 2:
        return gas_wait_press(act, go_on);
    case 3:
        return gas_wait_release(act, go_on);
    case 4:
        return gas_wait_confirm(act, go_on);
    case 5:
        return gas_wait_event(act, TAG("Poke"), go_on);
    case 6:
        return gas_wait_tag_added(act, target, TAG("Stunned"), go_on);
    case 7:
        return gas_wait_tag_removed(act, target, TAG("Busy"), go_on);
    case 8:
        return gas_wait_tag_count(act, target, TAG("Busy"), NULL);
    case 9:
        return gas_wait_condition(act, target, CONDITION("Free"), go_on);
    case 10:
        return gas_wait_attribute_change(act, target, health, NULL);
    case 11:
        return gas_wait_threshold(act, target, health, GAS_BELOW, 97, go_on);
    case 12:
        return gas_wait_ratio(act, target, health, ATTRIBUTE("Max"), GAS_BELOW, 0.9, go_on);
    case 13:
        return gas_wait_effect_received(act, (gas_tag){0}, go_on);
    case 14:
        return gas_wait_effect_dealt(act, (gas_tag){0}, go_on);
    case 15:
        return gas_wait_immunity(act, (gas_tag){0}, go_on);
    case 16:
        return gas_wait_ability_ended(act, (gas_tag){0}, go_on);
    case 17:
        return gas_wait_request(act, TAG("Poke"), 1, NULL, go_on);
    case 18:
        return gas_wait_targets(act, &(gas_targeting){GAS_SHAPE_SPHERE_AT_OWNER, .limit = 2},
                                GAS_CONFIRM_BY_PLAYER, go_on);
    case 19:
        return effect.serial ? gas_wait_stack_change(act, effect, go_on)
                             : gas_wait_cancel(act, go_on);
    default:
        return gas_wait_delay(act, GAS_SECONDS(0.1) * roll(act->world, act->actor, 5), go_on);
    }
}

static void go_on(gas_activation *act, const gas_task_result *result) {
    (void)result;
    meddle(act->world, act->actor);
    if (!roll(act->world, act->actor, 3)) gas_apply_for_run(act, act->target, EFFECT("Aura"));
    if (!roll(act->world, act->actor, 3)) gas_end(act);
    if (gas_has_ended(act)) return;
    const gas_task first = gas_with_timeout(act, wait_for_anything(act), GAS_SECONDS(0.35));
    if (roll(act->world, act->actor, 2)) return;
    const gas_task second = wait_for_anything(act);
    (roll(act->world, act->actor, 2) ? gas_wait_first : gas_wait_all)(act, GAS_TASKS(first, second),
                                                                      NULL);
}

static void begin(gas_activation *act) {
    go_on(act, NULL);
}

static bool closing;

static void finish(gas_activation *act, gas_end_reason reason) {
    (void)reason;
    if (!closing) meddle(act->world, act->actor);
}

static void host_step(gas_world *in, void *user) {
    (void)user;
    for (uint64_t key = 1; key <= ACTORS; key++) {
        if (!gas_actor_find(in, key).id) gas_set_position(in, spawn(in, key), (gas_vec3){0, 0, 0});
        meddle(in, gas_actor_find(in, key));
    }
    gas_advance(in, GAS_SECONDS(0.07));
}

static void start_chaos(uint64_t seed) {
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){"Chaos", .activate = begin, .end = finish,
                                           .callbacks = GAS_CALLBACKS(go_on)});
    start("tags: [Busy, Stunned, Poke, Blessed, Act]\n"
          "conditions: {Free: '!Busy & !Stunned'}\n"
          "attribute_sets: {Stats: {Max: 100, Health: {base: 100, max: Max}}}\n"
          "effects:\n"
          "  Hit: {duration: 0.3, period: 0.1, stacking: {expiry: drop_one}, "
          "modifiers: {attribute: Health, add: -1}}\n"
          "  Stun: {duration: 0.1, grants_tags: Stunned}\n"
          "  Lend: {duration: 0.5, active_if: '!Stunned', "
          "grants_abilities: {ability: Woken, on_removal: finish}}\n"
          "  Guard: {duration: 1, immune_to: Stunned, spends_stacks: 1, "
          "modifiers: {attribute: Max, "
          "add: {attribute: Health, scale: -0.01, read: base, snapshot: true}}}\n"
          "  Aura: {duration: infinite, stacking: {limit: 2}, grants_tags: Blessed}\n"
          "abilities:\n"
          "  One: {native: Chaos, retrigger: true, owns_tags: Busy, cancelled_by: Stunned, "
          "input: go, input_buffer: 0.2, cancels: Act}\n"
          "  Many: {native: Chaos, instancing: per_execution, owns_tags: Busy, tags: Act}\n"
          "  Woken: {native: Chaos, trigger: {event: Poke}, owns_tags: Busy, blocks: Act}");
    world = another_world(&(gas_world_desc){seed, GAS_NOTICES_ALL, .max_chain_depth = 12});
}

TEST(whatever_callbacks_do_each_step_replays_and_nothing_is_left_at_the_end) {
    long activated = 0;
    long ended = 0;
    for (uint64_t seed = 1; seed <= setting("GASKIT_ROUNDS", 25); seed++) {
        start_chaos(seed);
        closing = false;
        for (int step = 0; step < 120; step++)
            assert_ok(gas_sync_test(world, host_step, NULL));
        closing = true;
        for (int pass = 0; pass < 2; pass++) {
            for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
                for (gas_ability_spec spec;
                     !pass && gas_actor_exists(world, actor) &&
                     (spec = gas_next_spec(world, actor, (gas_ability){0}, (gas_ability_spec){0}))
                         .serial;)
                    gas_revoke(world, spec);
                if (pass)
                    assert_false(has(actor, "Busy") || has(actor, "Blessed") ||
                                 gas_next_task(world, actor, (gas_task){0}).serial);
            }
        }
        const gas_notices notices = gas_take_notices(world);
        for (size_t i = 0; i < notices.count; i++) {
            activated += gas_notice_at(notices, i)->kind == GAS_NOTICE_ABILITY_ACTIVATED;
            ended += gas_notice_at(notices, i)->kind == GAS_NOTICE_ABILITY_ENDED;
        }
        assert_int_equal(activated, ended);
        clean_up_now();
    }
    assert_true(activated > 20);
}

static uint64_t play_steps(void) {
    for (int step = 0; step < 12; step++)
        host_step(world, NULL);
    return gas_world_hash(world);
}

/* False if the steps had fewer callbacks than that. */
static bool escapes_from_callback(long number) {
    meddles_until_escape = number;
    if (setjmp(escape)) return true;
    play_steps();
    meddles_until_escape = 0;
    return false;
}

TEST(after_a_jump_out_of_any_callback_the_world_can_be_restored_and_plays_the_same) {
    long wedged = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        start_chaos(seed);
        closing = false;
        play_steps();
        if (seed == 3) assert_ok(gas_start_recording(world, NULL));
        gas_snapshot *before = gas_snapshot_create(world);
        const uint64_t expected = play_steps();
        assert_ok(gas_restore(world, before));
        for (long number = 1; escapes_from_callback(number); number++) {
            const bool was_in_call = gas_restore(world, before) == GAS_ERROR_NOT_ALLOWED;
            wedged += was_in_call;
            gas_world_abandon_call(world);
            assert_int_equal(gas_world_has_failed(world), was_in_call);
            if (was_in_call)
                assert_rejected(gas_advance(world, 1), GAS_ERROR_WORLD_FAILED, "never returned");
            assert_ok(gas_restore(world, before));
            assert_int_equal(play_steps(), expected);
            assert_ok(gas_world_validate(world));
            assert_ok(gas_restore(world, before));
        }
        gas_snapshot_destroy(before);
        clean_up_now();
    }
    assert_true(wedged > 20);
}
