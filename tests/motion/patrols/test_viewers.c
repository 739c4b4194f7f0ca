/* One player's view of a world. */
#include "views.h"

/* ---- Targets and modes ---- */

TEST(a_viewer_follows_its_player_with_the_players_own_direction_and_zoom) {
    start_with("Near");
    stand(hero, 3, 4);
    assert_view(look(0.1), "3 6 -800");
    assert_ok(gas_viewer_advance(
        &viewer, world, &(gas_viewer_step){.player = hero, .direction = {1, 0, 0}, .zoom = 0.5F}));
    assert_view(viewer.camera.view, "-397 6 0");
}

TEST(the_lead_comes_from_the_worlds_time_and_holds_between_its_steps) {
    start_with("Chase");
    stand(hero, 1, 0);
    assert_view(play(0.25), "3 0 -10");
    assert_view(look(0.1), "3 0 -10");
    assert_view(play(0.25), "1 0 -10");
}

TEST(a_still_target_gives_the_same_view_at_30_60_and_144_hertz) {
    static const int RATES[] = {30, 60, 144};
    for (size_t i = 0; i < COUNT(RATES); i++) {
        start_with("Lazy");
        stand(hero, 100, 0);
        look(0);
        for (int frame = 0; frame < RATES[i] / 2; frame++)
            play(1.0 / RATES[i]);
        assert_view(viewer.camera.view, "91.792 0 -10");
        clean_up_now();
    }
}

TEST(a_teleport_is_a_cut_with_no_lag) {
    open_defs(NULL);
    gas_define_graph(
        defs, &(gas_graph_desc){"Warp", GAS_NODES({"go", "start", .then = GAS_WIRES({"jump"})},
                                                  {"jump", "teleport",
                                                   GAS_LIST(gas_option, {"at", "70, 0, 0"})})});
    start_with("Lazy");
    const uint32_t cuts = viewer.camera.view.cuts;
    gas_start_graph(world, OWNER, GRAPH("Warp"), &(gas_start_graph_desc){hero});
    assert_view(play(0.01), "70 0 -10");
    assert_int_not_equal(viewer.camera.view.cuts, cuts);
}

TEST(a_group_is_the_players_those_that_match_and_those_of_the_step) {
    start_with("Wide");
    const gas_actor boss = spawn(world, 0);
    const gas_actor unplaced = spawn(world, 0);
    stand(hero, -500, 0);
    stand(orc, 500, 0);
    stand(boss, 1500, 0);
    gas_register_player(world, orc, CAMERA("Near"));
    assert_view(look(0), "0 0 -500");
    gas_add_tag(world, boss, TAG("Boss"));
    gas_add_tag(world, unplaced, TAG("Boss"));
    assert_view(look(0), "500 0 -1000");
    assert_false(gas_camera_sees(&viewer.camera, unplaced.id));
    gas_remove_tag(world, boss, TAG("Boss"));
    gas_viewer_advance(
        &viewer, world,
        &(gas_viewer_step){.player = hero, .targets = GAS_LIST(gas_actor, boss, orc), .aspect = 1});
    assert_view(viewer.camera.view, "500 0 -1000");
}

TEST(a_crowd_fills_only_the_room_that_is_left_and_its_dead_take_none) {
    start_with("Wide");
    for (int i = 0; i < 350; i++) {
        const gas_actor extra = spawn(world, 0);
        stand(extra, (float)i, 0);
        gas_add_tag(world, extra, TAG("Boss"));
        if (i < 300) gas_add_tag(world, extra, TAG("Dead"));
    }
    gas_viewer_advance(
        &viewer, world,
        &(gas_viewer_step){.player = hero, .targets = GAS_LIST(gas_actor, orc), .aspect = 1});
    assert_true(viewer.camera.main_target == hero.id && gas_camera_sees(&viewer.camera, orc.id));
    assert_view(viewer.camera.view, "164.5 0 -164.5");
}

TEST(every_living_player_projects_inside_the_picture_wherever_they_stand) {
    start_with("Wide");
    gas_actor cast[5] = {hero, orc, spawn(world, 0), spawn(world, 0), spawn(world, 0)};
    uint64_t seed = 1;
    for (size_t round = 0; round < 100; round++) {
        for (size_t i = 0; i < COUNT(cast); i++) {
            gas_register_player(world, cast[i], CAMERA("Wide"));
            gas_set_placement(world, cast[i],
                              (gas_placement){{(float)pick(&seed, 200), (float)pick(&seed, 200),
                                               (float)pick(&seed, 200)},
                                              .radius = (float)(1 + pick(&seed, 9))});
        }
        const gas_view view = play(0.1);
        for (size_t i = 0; i < COUNT(cast); i++) {
            const gas_placement body = gas_placement_of(world, cast[i]);
            const gas_vec3 seen = gas_vec3_sub(body.position, view.position);
            const float gap = seen.z - fmaxf(fabsf(seen.x), fabsf(seen.y));
            assert_true(gap / sqrtf(2) >= body.radius - 1e-3F);
        }
    }
}

TEST(a_dead_player_watches_the_next_one_and_with_nobody_left_the_view_holds) {
    start_with("Near");
    gas_register_player(world, orc, CAMERA("Wide"));
    gas_add_tag(world, hero, TAG("Dead"));
    assert_view(look(0.1), "40 2 -800");
    gas_remove_tag(world, hero, TAG("Dead"));
    assert_view(look(0.1), "0 2 -800");
    gas_actor_destroy(world, hero);
    assert_view(look(0.1), "40 2 -800");
    gas_actor_destroy(world, orc);
    assert_view(look(5), "40 2 -800");
    assert_int_equal(errors, 0);
}

TEST(formulas_say_whom_a_camera_frames_and_whom_it_leaves_out) {
    start(
        "attribute_sets: {Stats: {Health: 100, Threat: 0}}\n"
        "cameras: {Wide: {settings: {mode: group}, targets: Threat >= 10, dead_if: Health <= 0}}");
    viewer = (gas_viewer){.seen = 0};
    stand(hero, 0, 0);
    stand(orc, 40, 0);
    assert_ok(gas_register_player(world, hero, CAMERA("Wide")));
    look(0);
    assert_false(gas_camera_sees(&viewer.camera, orc.id));
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Threat"), 10));
    look(5);
    assert_true(gas_camera_sees(&viewer.camera, orc.id));
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Health"), 0));
    look(5);
    assert_false(gas_camera_sees(&viewer.camera, orc.id));
}

TEST(a_players_own_mode_and_main_target_are_the_viewers_and_the_server_only_suggests) {
    start_with("Wide");
    const gas_camera_rig *rig = gas_defs_camera_rig(defs, CAMERA("Wide"), NULL);
    gas_register_player(world, orc, CAMERA("Wide"));
    gas_suggest_camera_mode(world, orc, GAS_CAMERA_FOLLOW, 0);
    assert_view(look(0), "20 0 -20");
    gas_suggest_camera_mode(world, hero, GAS_CAMERA_FOLLOW, GAS_SECOND);
    assert_view(look(0.5), "10 0 -15");
    assert_ok(gas_camera_set_main(&viewer.camera, rig, orc.id, 0, NULL));
    assert_view(look(0.1), "40 0 -10");
    assert_ok(gas_camera_return_mode(&viewer.camera, rig, 0, NULL));
    assert_view(look(0.1), "20 0 -20");
}

TEST(changing_a_players_camera_blends_over_its_fade_or_is_a_cut) {
    start_with("Near");
    const uint32_t cuts = viewer.camera.view.cuts;
    gas_register_player(world, hero, CAMERA("Lazy"));
    assert_view(look(0.5), "0 1 -405");
    assert_int_equal(look(0.5).cuts, cuts);
    gas_register_player(world, hero, CAMERA("Near"));
    assert_view(look(0), "0 2 -800");
    assert_int_not_equal(viewer.camera.view.cuts, cuts);
}

TEST(while_the_automatic_camera_is_off_the_view_holds_but_a_master_still_shows) {
    start_with("Near");
    gas_set_automatic_camera(world, false);
    stand(hero, 9, 0);
    assert_view(play(1), "0 2 -800");
    set_master("Chase", orc, 0);
    assert_view(play(1), "40 0 -10");
    set_master(NULL, OWNER, 0);
    assert_view(play(1), "0 2 -800");
    gas_set_automatic_camera(world, true);
    assert_view(play(1), "9 2 -800");
}

/* ---- Volumes ---- */

/* A place that is in just these of A, B and C, which are bits 0, 1 and 2. */
static const float ONLY_IN[8][2] = {{0, 0},   {95, 15}, {95, -15}, {96, 0},
                                    {118, 0}, {108, 8}, {108, -8}, {100, 0}};

static float distance_in(unsigned volumes) {
    stand(hero, ONLY_IN[volumes][0], ONLY_IN[volumes][1]);
    return -look(0.1).position.z;
}

TEST(enter_a_enter_b_leave_a_gives_b_and_leaving_that_gives_the_base) {
    start_with("Near");
    assert_true(distance_in(1) == 1200);
    assert_true(distance_in(3) == 500);
    assert_view(viewer.camera.view, "96 0 -500");
    assert_true(distance_in(2) == 500);
    assert_true(distance_in(0) == 800);
    assert_view(viewer.camera.view, "0 2 -800");
}

TEST(volumes_entered_and_left_in_any_order_go_by_priority_and_then_by_the_last_entered) {
    start_with("Near");
    uint64_t seed = 1;
    unsigned inside = 0;
    unsigned latest = 0;
    for (int round = 0; round < 300; round++) {
        const unsigned crossed = 1U << pick(&seed, 3);
        inside ^= crossed;
        if (inside & crossed & 3) latest = crossed;
        const unsigned winner = (inside & 3) == 3 ? latest : inside & 3;
        const float expected = winner == 1 ? 1200.0F : winner ? 500.0F : inside ? 300.0F : 800.0F;
        assert_true(distance_in(inside) == expected);
    }
}

TEST(a_volume_blends_in_and_one_that_stays_is_not_undone) {
    start_with("Near");
    stand(hero, -100, 0);
    assert_near(look(0.5).position.z, -425);
    look(0.5);
    assert_true(distance_in(0) == 50);
}

TEST(a_volume_that_the_game_gives_to_an_actor_goes_with_it) {
    start_with("Near");
    gas_register_player(world, orc, CAMERA("Near"));
    assert_true(gas_has_volume(world, OWNER, VOLUME("A")));
    assert_false(gas_has_volume(world, OWNER, VOLUME("Aura")));
    gas_add_volume(world, orc, VOLUME("Aura"));
    assert_view(look(0.1), "0 2 -800");
    stand(orc, 2, 0);
    assert_near(look(0.1).position.x, 1);
}

TEST(a_patch_can_give_a_camera_that_is_in_use_a_volume) {
    start_with("Chase");
    stand(hero, 95, 15);
    assert_ok(
        patch(SCENERY "cameras: {Chase: {volumes: {volume: A, settings: {distance: 7}}}}", false));
    assert_view(look(0), "95 15 -7");
}

/* ---- Shakes ---- */

static void cue(gas_actor actor, const char *tag) {
    assert_ok(gas_execute_cue(world, actor, &(gas_cue){TAG(tag)}, NULL));
}

/* The furthest that the view strays in a second, which it must end at rest. */
static float tremor(void) {
    gas_vec3 places[50];
    float furthest = 0;
    for (size_t i = 0; i < COUNT(places); i++)
        places[i] = look(0.02).position;
    for (size_t i = 0; i < COUNT(places); i++)
        furthest = fmaxf(furthest, gas_vec3_distance(places[i], places[COUNT(places) - 1]));
    assert_true(gas_vec3_distance(places[30], places[COUNT(places) - 1]) == 0);
    return furthest;
}

TEST(a_cue_or_its_descendant_shakes_the_view_and_leaves_nothing_behind) {
    start_with("Near");
    cue(hero, "Cue.Stomp.Heavy");
    assert_true(tremor() > 0.2F);
    assert_view(viewer.camera.view, "0 2 -800");
    cue(hero, "Cue.Roar");
    cue(orc, "Cue.Hurt");
    assert_true(tremor() == 0);
    cue(hero, "Cue.Hurt");
    assert_true(tremor() > 0.2F);
}

TEST(a_shake_fades_with_distance_to_nothing_at_its_reach) {
    float tremors[3];
    for (size_t i = 0; i < COUNT(tremors); i++) {
        start_with("Near");
        stand(orc, 50 * (float)i, 0);
        cue(orc, "Cue.Stomp");
        tremors[i] = tremor();
        clean_up_now();
    }
    assert_true(tremors[0] > 0.2F && fabsf(2 * tremors[1] - tremors[0]) < 1e-4F && tremors[2] == 0);
}

TEST(a_cue_that_a_rollback_repeats_shakes_once_but_again_when_a_checkpoint_is_replayed) {
    start_with("Near");
    const gas_blob *checkpoint = save_of(world);
    cue(hero, "Cue.Hurt");
    assert_true(tremor() > 0);
    assert_ok(load(world, checkpoint));
    cue(hero, "Cue.Hurt");
    assert_true(tremor() == 0);
    look(1);
    assert_ok(load(world, checkpoint));
    cue(hero, "Cue.Hurt");
    assert_true(tremor() > 0);
}

TEST(while_there_is_a_master_its_shakes_apply_as_well_as_the_players_own) {
    start_with("Near");
    set_master("Wide", orc, 0);
    cue(orc, "Cue.Roar");
    assert_true(tremor() > 0.2F);
    cue(hero, "Cue.Hurt");
    assert_true(tremor() > 0.2F);
}

/* ---- The master and cuts ---- */

TEST(every_viewer_blends_to_the_master_from_one_master_to_the_next_and_back_to_its_own) {
    start_with("Near");
    set_master("Chase", orc, 2);
    assert_view(play(1), "20 1 -405");
    assert_view(play(1), "40 0 -10");
    gas_viewer spectator = {.seen = 0};
    gas_viewer_advance(&spectator, world, &(gas_viewer_step){.camera = CAMERA("Lazy")});
    assert_view(spectator.camera.view, "40 0 -10");
    set_master("Chase", hero, 2);
    assert_view(play(1), "20 0 -10");
    assert_view(play(1), "0 0 -10");
    set_master(NULL, OWNER, 2);
    assert_view(play(1), "0 1 -405");
    assert_view(play(1), "0 2 -800");
}

static gas_playback play_intro(void) {
    return gas_play_timeline(world, OWNER, (gas_timeline){handle_of(GAS_KIND_TIMELINE, "Intro")},
                             NULL);
}

TEST(a_timeline_cuts_between_its_cameras_and_gives_the_view_back_with_or_without_a_master) {
    for (int mastered = 0; mastered < 2; mastered++) {
        start_with("Near");
        if (mastered) set_master("Near", hero, 0);
        play_intro();
        const uint32_t cuts = look(0).cuts;
        assert_view(play(1), "10 0 -5");
        assert_int_equal(viewer.camera.view.cuts, cuts);
        const gas_view crane = play(1);
        assert_view(crane, "0 30 0");
        assert_int_not_equal(crane.cuts, cuts);
        assert_true(fabsf(crane.field_of_view - GAS_DEGREES(30)) < 1e-6F);
        assert_string_equal(point_text(gas_quat_rotate(crane.rotation, (gas_vec3){0, 0, 1})),
                            "1 0 0");
        advance(1);
        assert_view(look(0), "0 30 0");
        assert_int_equal(play(0.5).cuts, crane.cuts);
        assert_view(play(0.5), "0 2 -800");
        clean_up_now();
    }
}

TEST(a_cut_of_the_hosts_own_is_left_alone) {
    start_with("Near");
    gas_camera_cut(&viewer.camera, &(gas_view){{1, 2, 3}, gas_quat_identity()}, 0, NULL);
    assert_view(play(1), "1 2 3");
}

/* ---- Loads, rollbacks and extremes ---- */

TEST(right_after_a_load_or_a_rollback_an_old_viewer_and_a_new_one_show_the_state) {
    static const char *const VIEWS[] = {"96 0 -500", "96 0 -1200", "40 0 -10", "10 0 -5"};
    const gas_blob *saves[COUNT(VIEWS)];
    gas_snapshot *snapshots[COUNT(VIEWS)];
    start_with("Near");
    for (size_t i = 0; i < COUNT(VIEWS); i++) {
        if (i < 2) distance_in(1 + (unsigned)i), distance_in(3);
        if (i == 2) set_master("Chase", orc, 0);
        if (i == 3) play_intro();
        advance(1);
        saves[i] = save_of(world);
        snapshots[i] = gas_snapshot_create(world);
    }
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        const size_t moment = pick(&seed, COUNT(VIEWS));
        const gas_view before = viewer.camera.view;
        const bool is_new = !pick(&seed, 4);
        assert_ok(round % 2 ? load(world, saves[moment]) : gas_restore(world, snapshots[moment]));
        if (is_new) viewer = (gas_viewer){.seen = 0};
        const gas_view view = look(0);
        assert_view(view, VIEWS[moment]);
        assert_true(is_new || view.position.z == before.position.z || view.cuts != before.cuts);
    }
    for (size_t i = 0; i < COUNT(VIEWS); i++)
        gas_snapshot_destroy(snapshots[i]);
}

TEST(the_longest_step_and_actors_at_the_edge_of_space_give_a_finite_view) {
    start_with("Lazy");
    gas_register_player(world, orc, CAMERA("Lazy"));
    stand(hero, 3e38F, 0);
    gas_set_placement(world, orc, (gas_placement){{-3e38F, 0, 0}, .radius = 3e38F});
    for (int mastered = 0; mastered < 2; mastered++) {
        if (mastered) set_master("Wide", orc, 1);
        gas_advance(world, 1);
        assert_true(gas_vec3_is_finite(look(0).position));
        assert_ok(gas_viewer_advance(&viewer, world, &(gas_viewer_step){GAS_TIME_MAX, hero}));
        assert_true(gas_vec3_is_finite(viewer.camera.view.position));
    }
}

TEST(a_bad_step_is_rejected_and_leaves_the_viewer_as_it_was) {
    start_with("Near");
    set_master("Wide", orc, 0);
    const gas_viewer before = viewer;
#define STEP(...)                                                                                  \
    gas_viewer_advance(&viewer, world, &(gas_viewer_step){.player = hero, __VA_ARGS__})
    assert_rejected(STEP(.time = -1), GAS_ERROR_BAD_NUMBER, "time");
    assert_rejected(STEP(.aspect = NAN), GAS_ERROR_BAD_NUMBER, "aspect");
    assert_rejected(STEP(.zoom = NAN), GAS_ERROR_BAD_NUMBER, "zoom");
    assert_rejected(STEP(.direction = {NAN}), GAS_ERROR_BAD_NUMBER, "direction");
    assert_rejected(STEP(.targets = {NULL, 1}), GAS_ERROR_NULL, "targets");
    assert_rejected(gas_viewer_advance(NULL, world, NULL), GAS_ERROR_NULL, "viewer");
    assert_memory_equal(&viewer, &before, sizeof viewer);
    viewer = (gas_viewer){.seen = 0};
    assert_rejected(gas_viewer_advance(&viewer, world, &(gas_viewer_step){.player = orc}),
                    GAS_ERROR_MISSING, "gas_register_player");
    assert_rejected(gas_set_master_camera(world, (gas_master_camera){.blend = -1}),
                    GAS_ERROR_BAD_NUMBER, "blend");
    assert_rejected(gas_suggest_camera_mode(world, hero, (gas_camera_mode)3, 0), GAS_ERROR_INVALID,
                    "mode");
}
