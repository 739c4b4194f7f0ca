/* Random picking and editing, which must replay, save, roll back and be predicted. */
#include "../net/match.h"

static const char CONTENT[] =
    "tags: [Dot, Spell, Shared, Calm]\n"
    "attribute_sets: {Stats: {Taken: 0, Haste: 1, Power: 1}}\n"
    "effects:\n"
    "  Burn:\n"
    "    {duration: 3, period: 0.7 / source.Haste, live_period: true, partial_tick: true,\n"
    "     tags: Dot, active_if: '!Calm', modifiers: {attribute: Taken, add: level},\n"
    "     stacking: {by: source, limit: 4, carry_over: 30%, strength: level}}\n"
    "  Rot: {extends: Burn, drops: stacking.strength, stacking: {by: target, expiry: drop_one}}\n"
    "  Rush: {duration: 1, modifiers: {attribute: Haste, multiply: 1.3}, grants_abilities: Spend}\n"
    "  Rest: {duration: 0.5, grants_tags: Calm}\n"
    "  Curse:\n"
    "    {duration: 2, tags: Dot, variables: {size: 1}, stacking: {},\n"
    "     modifiers: {attribute: Power, add: 'size + cooldown(target, Cast)'},\n"
    "     triggers: [{kind: stacks, steps: {set: size, to: size + 1}},\n"
    "                {kind: removed, if: source != self, steps: {copy: this, to: source}}]}\n"
    "abilities:\n"
    "  Cast: {tags: Spell, cooldown: {duration: 2, tags: Shared}, steps: [{wait: 1}, {apply: Burn}]}\n"
    "  Drum: {extends: Cast, steps: {repeat: 3, every: 0.4, steps: {apply: Rot}}}\n"
    "  Spend: {steps: {change_time: granter, times: 0.5}}\n"
    "  Hex: {steps: [{apply: Curse}, {apply: Rush}, {apply: Rot}]}\n"
    "  Steal: {steps: {transfer: any, order: most_time, limit: 2}}\n"
    "  Reap: {steps: {pick: any, tags: Dot, steps: [{change_stacks: picked, by: 1},\n"
    "                                               {remove: any, order: newest, limit: 1}]}}\n"
    "  Hurry: {steps: [{change_cooldown: any, by: -0.3}, {change_wait: any, by: -0.6}]}\n";
static const char *const EFFECTS[] = {"Burn", "Rot", "Rush", "Rest", "Curse"};
static const char *const ABILITIES[] = {"Cast", "Drum", "Hex", "Steal", "Reap", "Hurry", "Spend"};

static void begin(void) {
    start(CONTENT);
    for (size_t i = 0; i + 1 < COUNT(ABILITIES); i++) {
        grant(hero, ABILITIES[i]);
        grant(orc, ABILITIES[i]);
    }
}

static void edit_effect(gas_world *in, uint64_t *seed, gas_actor actor, gas_actor other) {
    gas_active_effect effect;
    if (!gas_pick_effects(in, actor, NULL, (gas_pick_order)pick(seed, 6), &effect, 1)) return;
    const uint32_t how = pick(seed, 4);
    gas_copy_desc desc = {pick(seed, 64)};
    if (!pick(seed, 3)) desc.source = other;
    if (how == 0) gas_copy_effect(in, effect, other, &desc, NULL);
    if (how == 1) gas_move_effect(in, effect, other, &desc, NULL);
    if (how == 2) gas_set_stacks(in, effect, pick(seed, 6));
    if (how == 3) gas_add_stacks(in, effect, 1);
}

static void make_move(gas_world *in, void *user) {
    uint64_t seed = *(const uint64_t *)user;
    const gas_actor actor = pick(&seed, 2) ? hero : orc;
    const gas_actor other = pick(&seed, 2) ? hero : orc;
    const gas_retiming how = (gas_retiming)pick(&seed, 5);
    const gas_time time = pick(&seed, 4) * GAS_SECOND / 3 * (how == GAS_RETIME_BY ? -1 : 1);
    const gas_effect effect = EFFECT(EFFECTS[pick(&seed, COUNT(EFFECTS))]);
    const gas_ability ability = ABILITY(ABILITIES[pick(&seed, COUNT(ABILITIES))]);
    const uint32_t move = pick(&seed, 8);
    gas_run run;
    if (move == 0) gas_apply(in, actor, effect, &(gas_apply_desc){other, 1 + pick(&seed, 3)}, NULL);
    if (move == 1 || move == 2) gas_activate(in, actor, ability, &(gas_activate_desc){other}, NULL);
    if (move == 3 || move == 4) edit_effect(in, &seed, actor, other);
    if (move == 5) gas_retime_cooldowns(in, actor, QUERY("Spell"), how, time);
    if (move == 6 && gas_pick_waits(in, actor, NULL, GAS_NEWEST_FIRST, &run, 1))
        gas_retime_wait(in, run, how, time);
    gas_advance(in, pick(&seed, 3) * GAS_SECOND / 17);
}

static void assert_replays(void) {
    assert_int_equal(gas_recording_of(world).saves, 1);
    gas_blob tape;
    assert_ok(gas_save_recording(world, &tape));
    gas_world *twin = another_world(NULL);
    gas_replay *replay = gas_replay_open(twin, tape.data, tape.size, NULL);
    assert_non_null(replay);
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    assert_ok(gas_world_compare(world, twin));
    gas_replay_close(replay);
    gas_blob_free(&tape);
}

static void pass_through_a_save(gas_world *twin) {
    gas_blob save;
    assert_ok(gas_save_world(twin, &save));
    assert_ok(gas_load_world(twin, save.data, save.size, NULL));
    gas_blob_free(&save);
}

TEST(random_edits_replay_and_play_alike_through_saves_and_rollbacks) {
    for (uint64_t game = 1; game <= setting("GASKIT_ROUNDS", 8); game++) {
        clean_up_now();
        begin();
        gas_world *twin = another_world(NULL);
        gas_blob save;
        assert_ok(gas_save_world(world, &save));
        assert_ok(gas_load_world(twin, save.data, save.size, NULL));
        gas_blob_free(&save);
        assert_ok(gas_start_recording(world, NULL));
        uint64_t seeds = game;
        for (int turn = 0; turn < 200; turn++) {
            uint64_t seed = pick(&seeds, UINT32_MAX);
            make_move(world, &seed);
            assert_ok(gas_sync_test(twin, make_move, &seed));
            if (turn % 5 == 0) pass_through_a_save(twin);
            assert_ok(gas_world_validate(world));
            assert_ok(gas_world_compare(world, twin));
        }
        assert_int_equal(errors, 0);
        assert_true(value(hero, "Taken") + value(orc, "Taken") > 0);
        assert_replays();
    }
}

TEST(a_client_predicts_edits_of_its_own_actor_and_leaves_others_to_the_server) {
    begin();
    serve(NULL);
    player *me = join(FAIR, hero);
    static const char *const ASKED[] = {"Hex", "Drum", "Spend", "Hurry", "Reap", "Hurry"};
    for (size_t i = 0; i < COUNT(ASKED); i++) {
        assert_int_equal(ask(me, ASKED[i], hero), 0);
        play_for(0.15);
    }
    play_for(15);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    assert_agrees(me);

    apply(orc, "Burn");
    ask(me, "Steal", orc);
    assert_int_equal(gas_stacks(me->world, hero, EFFECT("Burn")), 0);
    play_for(0.5);
    assert_true(gas_stacks(me->world, hero, EFFECT("Burn")) == 1 && !stacks(orc, "Burn"));
    play_for(4);
    assert_agrees(me);
}
