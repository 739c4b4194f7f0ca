/* What a default server believes of a client: its targets, and what it may start and end. */
#include "../save/saving.h"
#include "match.h"

static const char CONTENT[] =
    "tags: [Enemy, Kill, Cursed, Curse, Never]\n"
    "conditions: {Foes: Enemy}\n"
    "attribute_sets: {Stats: {Health: 100}}\n"
    "effects: {Hit: {modifiers: {attribute: Health, add: -10}}}\n"
    "abilities:\n"
    "  Punch: {input: punch, steps: {apply: Hit}}\n"
    "  Blast: {native: stock.Blast, uses: [Hit, Foes], numbers: [10, 3]}\n"
    "  Beam: {native: stock.Beam, uses: [Hit, Foes], numbers: [1, 10]}\n"
    "  Pick: {native: Pick}\n"
    "  Judge: {native: Pick, trigger: {event: Kill}}\n"
    "  Bounty: {trigger: {event: Kill}, steps: {wait: 9}}\n"
    "  Open: {trigger: {event: Kill}, client_may: both, steps: {wait: 9}}\n"
    "  Riposte: {trigger: {event: Kill}, input: riposte, steps: {wait: 9}}\n"
    "  Curse: {trigger: granted, tags: Curse, retrigger: true, steps: {wait_event: Never}}\n"
    "  Stance: {trigger: granted, tags: Curse, input: stance, retrigger: true, steps: {wait: 9}}\n"
    "  Haunt: {trigger: {tag_present: Cursed}, tags: Curse, steps: {wait_event: Never}}\n"
    "  Grip: {input: grip, client_may: start, steps: wait_release}\n";

static gas_targeting targeting;
static gas_targets picked; /* By the server's last Pick. */

static void hit_picked(gas_activation *act, const gas_task_result *result) {
    static gas_target copies[GAS_MAX_COMMAND_TARGETS];
    if (act->world == world) {
        for (size_t i = 0; i < result->targets.count; i++)
            copies[i] = result->targets.items[i];
        picked = (gas_targets){copies, result->targets.count};
    }
    gas_apply_to_targets(act, EFFECT("Hit"));
    gas_end(act);
}

static void pick_targets(gas_activation *act) {
    gas_wait_targets(act, &targeting, GAS_CONFIRM_BY_GAME, hit_picked);
}

static player *begin(const char *ability) {
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){"Pick", .activate = pick_targets,
                                           .callbacks = GAS_CALLBACKS(hit_picked)});
    start(CONTENT);
    grant(hero, ability);
    place(hero, 0, 0);
    place(orc, 1, 0);
    gas_add_tag(world, orc, TAG("Enemy"));
    serve(NULL);
    return join(FAIR, hero);
}

/* ---- Targets ---- */

TEST(a_target_that_is_named_twice_counts_once) {
    player *me = begin("Punch");
    const gas_actor alias = {orc.id & ~((uint64_t)1 << 32)};
    const gas_target names[] = {{orc}, {orc, GAS_TARGET_HIT, 3}, {alias}, {hero}, {orc}};
    const gas_activate_desc desc = {.targets = {names, COUNT(names)}};
    assert_ok(gas_activate(me->world, hero, ABILITY("Punch"), &desc, NULL));
    assert_ok(gas_press(me->world, hero, INPUT("punch"), &desc));
    play_for(0.5);
    assert_near(value(orc, "Health"), 80);
    assert_near(value(hero, "Health"), 80);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
}

/* Gives how many the server takes. A NULL list confirms the aim. */
static size_t confirm(player *me, const gas_target *targets, size_t count) {
    picked.count = SIZE_MAX;
    assert_int_equal(ask(me, "Pick", OWNER), 0);
    assert_ok(
        gas_confirm_targets(me->world, hero, targets ? &(gas_targets){targets, count} : NULL));
    play_for(0.4);
    return picked.count;
}

static size_t confirm_orc_at(player *me, float x) {
    assert_ok(gas_set_placement(world, orc, (gas_placement){{x, 0, 0}, .radius = 0.5F}));
    play_for(0.4);
    return confirm(me, &(gas_target){orc}, 1);
}

TEST(a_clients_list_reaches_as_far_as_each_shape_and_no_further) {
    static const struct {
        gas_targeting_shape shape;
        float reach;
    } CASES[] = {{GAS_SHAPE_AIM, 10},
                 {GAS_SHAPE_SPHERE_AT_OWNER, 3},
                 {GAS_SHAPE_SPHERE_AT_AIM, 13},
                 {GAS_SHAPE_RAY, 10}};
    player *me = begin("Pick");
    for (size_t i = 0; i < COUNT(CASES); i++) {
        targeting = (gas_targeting){CASES[i].shape, 10, 3};
        assert_int_equal(confirm_orc_at(me, CASES[i].reach + 0.5F), 1);
        assert_near(picked.items[0].point.x, CASES[i].reach + 0.5F);
        assert_int_equal(confirm_orc_at(me, CASES[i].reach + 0.6F), 0);
    }
    targeting = (gas_targeting){GAS_SHAPE_AIM};
    assert_int_equal(confirm_orc_at(me, 1000), 1);
}

TEST(neither_a_near_point_on_a_far_actor_nor_a_far_point_on_a_near_one_is_believed) {
    player *me = begin("Pick");
    const gas_actor far = spawn(world, 3);
    place(far, 1000, 0);
    play_for(0.4);
    targeting = (gas_targeting){GAS_SHAPE_AIM, 10};
    const gas_target lies[] = {{far, GAS_TARGET_HIT, .point = {1, 0, 0}},
                               {far, GAS_TARGET_LOCATION, .point = {1, 0, 0}},
                               {orc, GAS_TARGET_HIT, .point = {1000, 0, 0}},
                               {.kind = GAS_TARGET_LOCATION, .point = {11, 0, 0}},
                               {far, .point = {1, 0, 0}}};
    for (size_t i = 0; i < COUNT(lies); i++) {
        assert_int_equal(confirm(me, &lies[i], 1), 0);
        assert_ok(gas_set_aim(me->world, hero, &lies[i]));
        assert_int_equal(confirm(me, NULL, 0), 0);
    }
    assert_ok(gas_set_aim(me->world, hero, &(gas_target){orc, GAS_TARGET_HIT, .point = {1, 0, 0}}));
    assert_int_equal(confirm(me, NULL, 0), 1);
    place(orc, 1000, 0);
    play_for(0.4);
    assert_int_equal(confirm(me, NULL, 0), 0);
}

TEST(an_areas_targets_must_fit_in_it_and_a_point_counts_once) {
    player *me = begin("Pick");
    const gas_actor behind = spawn(world, 3);
    place(orc, 9, 0);
    place(behind, -9, 0);
    play_for(0.4);
    targeting = (gas_targeting){GAS_SHAPE_SPHERE_AT_AIM, 10, 3};
    const gas_target spot = {.kind = GAS_TARGET_LOCATION, .point = {4, 0, 0}};
    assert_int_equal(confirm(me, (const gas_target[]){{orc}, {behind}, spot, spot}, 4), 2);
    assert_near(value(behind, "Health"), 100);
}

TEST(stock_bodies_with_a_range_pass_over_a_far_target_and_a_far_hit) {
    player *me = begin("Blast");
    grant(hero, "Beam");
    place(orc, 1000, 0);
    play_for(0.4);
    const gas_target hit = {orc, GAS_TARGET_HIT, .point = {1, 0, 0}};
    const gas_activate_desc desc = {orc, .context = &(gas_context){.hit = &hit}};
    assert_ok(gas_set_aim(me->world, hero, &hit));
    assert_ok(gas_activate(me->world, hero, ABILITY("Beam"), &desc, NULL));
    for (int listed = 0; listed < 2; listed++) {
        assert_ok(gas_activate(me->world, hero, ABILITY("Blast"), &desc, NULL));
        assert_ok(gas_confirm_targets(me->world, hero, listed ? &(gas_targets){&hit, 1} : NULL));
    }
    play_for(0.5);
    assert_int_equal(times_served(GAS_NOTICE_ABILITY_ACTIVATED), 3);
    assert_near(value(orc, "Health"), 100);
}

TEST(a_target_that_was_in_range_as_the_player_saw_it_is_hit_and_the_recording_agrees) {
    player *me = begin("Pick");
    targeting = (gas_targeting){GAS_SHAPE_AIM, 10};
    assert_ok(gas_start_recording(world, NULL));
    for (int aims = 0; aims < 2; aims++) {
        place(orc, 9, 0);
        assert_ok(gas_set_aim(me->world, hero, &(gas_target){orc}));
        play_for(0.4);
        place(orc, 12, 0);
        assert_int_equal(confirm(me, aims ? NULL : &(gas_target){orc}, 1), 1);
        assert_int_equal(confirm(me, aims ? NULL : &(gas_target){orc}, 1), 0);
    }
    gas_blob *bytes = new_blob();
    assert_ok(gas_save_recording(world, bytes));
    gas_world *viewer = another_world(NULL);
    gas_replay *replay = gas_replay_open(viewer, bytes->data, bytes->size, NULL);
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    gas_replay_close(replay);
    assert_ok(gas_world_compare(viewer, world));
}

TEST(a_client_cannot_reach_further_back_than_max_lag) {
    player *me = begin("Pick");
    targeting = (gas_targeting){GAS_SHAPE_AIM, 10};
    assert_ok(gas_client_set_view_delay(me->client, 60 * GAS_SECOND));
    place(orc, 12, 0);
    play_for(0.6);
    assert_int_equal(confirm(me, &(gas_target){orc}, 1), 0);
}

static void find_the_orc(gas_world *in, gas_vec3 centre, float radius, gas_hits *hits, void *user) {
    (void)in, (void)centre, (void)radius, (void)user;
    gas_add_hit(hits, &(gas_target){orc, .point = {20, 0, 0}});
}

TEST(the_hosts_physics_can_vouch_for_a_large_body_and_the_hosts_own_list_is_not_judged) {
    player *me = begin("Pick");
    targeting = (gas_targeting){GAS_SHAPE_AIM, 10};
    const gas_actor unplaced = spawn(world, 3);
    assert_ok(gas_set_physics(world, &(gas_physics){.overlap = find_the_orc}));
    assert_int_equal(confirm_orc_at(me, 20), 1);
    assert_int_equal(confirm(me, &(gas_target){unplaced}, 1), 0);
    activate(hero, "Pick", OWNER);
    assert_ok(gas_confirm_targets(world, hero, &(gas_targets){&(gas_target){unplaced}, 1}));
    assert_near(value(unplaced, "Health"), 90);
}

/* ---- Starting and ending ---- */

/* Notes whether a client's call starts it, and whether one ends it. */
static void try_both(player *me, const char *ability) {
    ask(me, ability, OWNER);
    play_for(0.3);
    const bool starts = running(hero, ability);
    if (!starts) send(hero, "Kill", orc);
    play_for(0.3);
    assert_int_equal(running(hero, ability), 1);
    gas_cancel(me->world, hero, ABILITY(ability));
    play_for(0.3);
    note("%s:%s%s", ability, starts ? "start" : "-", running(hero, ability) ? "-" : "+end");
}

TEST(a_triggered_ability_is_closed_to_clients_unless_it_says_so_or_has_an_input) {
    static const char *const ABILITIES[] = {"Bounty", "Open", "Riposte"};
    static const char *const EXPECTED[] = {"Bounty:--", "Open:start+end", "Riposte:start+end"};
    for (size_t i = 0; i < COUNT(ABILITIES); i++) {
        player *me = begin(ABILITIES[i]);
        try_both(me, ABILITIES[i]);
        assert_notes(EXPECTED[i]);
        assert_int_equal(server_view(me).dropped[GAS_DROP_FORBIDDEN], i == 0 ? 2 : 0);
        clean_up_now();
    }
    player *me = begin("Punch");
    gas_grant(world, hero, ABILITY("Bounty"), &(gas_grant_desc){.input = INPUT("riposte")});
    play_for(0.3);
    try_both(me, "Bounty");
    assert_notes("Bounty:start+end");
}

TEST(a_client_cannot_end_a_passive_by_any_call) {
    static const char *const PASSIVES[] = {"Curse", "Stance", "Haunt"};
    player *me = begin("Curse");
    grant(hero, "Stance");
    grant(hero, "Haunt");
    gas_add_tag(world, hero, TAG("Cursed"));
    play_for(0.3);
    for (size_t i = 0; i < COUNT(PASSIVES); i++) {
        const gas_ability passive = ABILITY(PASSIVES[i]);
        assert_true(ask(me, PASSIVES[i], OWNER) & GAS_REFUSED_NETWORK);
        gas_cancel(me->world, hero, passive);
        gas_cancel_run(me->world, gas_next_run(me->world, hero, passive, (gas_run){0}));
    }
    gas_press(me->world, hero, INPUT("stance"), NULL);
    gas_activate_tagged(me->world, hero, QUERY("Curse"), NULL);
    gas_cancel_tagged(me->world, hero, QUERY("Curse"));
    gas_cancel_all(me->world, hero);
    play_for(0.5);
    assert_int_equal(gas_running(world, hero, (gas_ability){0}), 3);
    assert_int_equal(times_served(GAS_NOTICE_ABILITY_ENDED), 0);
}

TEST(a_client_that_may_not_end_a_run_lets_go_of_its_own_press_but_not_of_the_hosts) {
    player *me = begin("Grip");
    for (int by_host = 0; by_host < 2; by_host++) {
        assert_ok(gas_press(by_host ? world : me->world, hero, INPUT("grip"), NULL));
        play_for(0.3);
        assert_ok(gas_press(me->world, hero, INPUT("grip"), NULL));
        assert_ok(gas_release(me->world, hero, INPUT("grip")));
        assert_ok(gas_set_inputs_down(me->world, hero, NULL, 0));
        play_for(0.3);
        assert_int_equal(running(hero, "Grip"), by_host);
    }
    release(hero, "grip");
    assert_int_equal(running(hero, "Grip"), 0);
}

TEST(a_client_cannot_choose_the_targets_of_a_run_that_is_closed_to_it) {
    player *me = begin("Judge");
    targeting = (gas_targeting){GAS_SHAPE_AIM};
    send(hero, "Kill", orc);
    play_for(0.3);
    gas_confirm_targets(me->world, hero, &(gas_targets){&(gas_target){orc}, 1});
    play_for(0.3);
    assert_int_equal(running(hero, "Judge"), 1);
    assert_near(value(orc, "Health"), 100);
}

TEST(content_that_says_both_has_the_fingerprint_that_it_had_when_that_was_the_default) {
    start("abilities: {Wave: {}}");
    const uint64_t unsaid = gas_defs_fingerprint(defs);
    open_defs(NULL);
    start("abilities: {Wave: {client_may: both}}");
    assert_true(gas_defs_fingerprint(defs) == unsaid);
}
