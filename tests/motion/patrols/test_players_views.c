/* What a viewer takes from the world for arms, turns, weights and each player's own view. */
#include "views.h"

static const char STUDIO[] =
    "tags: [Boss, Cue.Boom]\n"
    "attribute_sets: {Stats: {Field: 0, Nerve: 1}}\n"
    "volumes: {Crypt: {centre: [100, 0, 0], radius: 5}}\n"
    "cameras:\n"
    "  Arm: {settings: {distance: 10, arm_radius: 0.5}}\n"
    "  Turn: {settings: {distance: 10, turns_with_target: true, turn_smoothing: 4}}\n"
    "  Duel: {settings: {mode: group, field_of_view: 90}, targets: Boss, weight: 'if(Boss, 3, 1)'}\n"
    "  Own:\n"
    "    settings: {distance: 10, height: 2}\n"
    "    modes: {follow: {settings: {height: 0}}, group: {numbers: {blur: 3}}}\n"
    "    numbers: {blur: 1}\n"
    "    volumes: {volume: Crypt, numbers: {grade: 1}, blend: 1}\n"
    "    player_field_of_view: Field\n"
    "    player_shake_strength: 1 / Nerve\n"
    "    shakes: {cue: Cue.Boom, intensity: 1, duration: 1}\n"
    "timelines:\n"
    "  Mine:\n"
    "    groups: {Lens: , Me: $owner}\n"
    "    tracks:\n"
    "      Hang: {kind: movement, group: Lens, keys: {0: [0, 30, 0]}}\n"
    "      Soft: {kind: float, group: Lens, parameter: blur, keys: {0: 5, 2: 9}}\n"
    "      bars: {kind: float, group: Lens, keys: {0: 3}}\n"
    "      grade: {kind: float, group: Me, keys: {0: 5}}\n"
    "      Cuts: {kind: camera, viewer: Me, keys: {0: Lens, 2: {blend: 1}}}\n"
    "  Watch: {groups: {Eye: $owner}, tracks: {Cuts: {kind: camera, keys: {0: Eye, 9: }}}}\n"
    "  Ride:\n"
    "    groups: {Eye: $owner}\n"
    "    tracks: {Go: {kind: movement, group: Eye, keys: {0: [0, 0, 0], 9: [9, 0, 0]}},\n"
    "             Cuts: {kind: camera, keys: {0: Eye}}}\n";

static void open_studio(const char *camera) {
    start(STUDIO);
    viewer = (gas_viewer){.seen = 0};
    assert_ok(gas_set_placement(world, hero, (gas_placement){.facing = {0, 0, 1}}));
    stand(orc, 40, 0);
    assert_ok(gas_register_player(world, hero, CAMERA(camera)));
    look(0);
}

static gas_view look_with(gas_viewer *through, gas_viewer_step step) {
    step.aspect = 1;
    assert_ok(gas_viewer_advance(through, world, &step));
    return through->camera.view;
}

static void roll_timeline(gas_actor owner, const char *name, gas_actor first_group) {
    const gas_playback_desc desc = {.actors = {&first_group, 1}};
    assert_true(gas_play_timeline(world, owner, gas_find_timeline(defs, name, NULL), &desc).serial);
}

/* ---- Arms and turns ---- */

TEST(the_arm_meets_walls_but_no_actor) {
    open_studio("Arm");
    assert_ok(gas_set_placement(world, orc, (gas_placement){{0, 0, -2}, .radius = 1}));
    assert_view(look(0), "0 0 -10");
    assert_ok(gas_add_wall(world, orc, &(gas_wall){{-5, 0, -6}, {5, 0, -6}, .thickness = 1}));
    assert_view(look(0), "0 0 -5");
    assert_ok(gas_remove_walls(world, orc));
    assert_view(look(0.25), "0 0 -8.161");
}

static void meet_scenery(gas_world *in, gas_vec3 from, gas_vec3 to, float radius, gas_hits *hits,
                         void *user) {
    (void)in, (void)from, (void)to, (void)radius, (void)user;
    gas_add_hit(hits, &(gas_target){orc, GAS_TARGET_HIT, .point = {0, 0, -1}, .normal = {0, 0, 1}});
    gas_add_hit(hits,
                &(gas_target){.kind = GAS_TARGET_HIT, .point = {0, 0, -3}, .normal = {0, 0, 1}});
}

TEST(the_arm_meets_the_hosts_scenery) {
    open_studio("Arm");
    assert_ok(gas_set_physics(world, &(gas_physics){.sweep = meet_scenery}));
    assert_view(look(0), "0 0 -2.5");
}

TEST(a_steady_turn_is_trailed_by_the_same_angle_at_any_frame_rate) {
    for (int rate = 2; rate <= 240; rate *= 5) {
        open_studio("Turn");
        for (int frame = 1; frame <= 2 * rate; frame++) {
            const double heading = 2.0 * frame / rate;
            const gas_placement place = {.facing = {(float)sin(heading), 0, (float)cos(heading)}};
            assert_ok(gas_set_placement(world, hero, place));
            play(1.0 / rate);
        }
        const double shown = 4 - 0.5 * (1 - exp(-8));
        assert_true(hypot(viewer.camera.view.position.x + 10 * sin(shown),
                          viewer.camera.view.position.z + 10 * cos(shown)) < 1e-3);
        clean_up_now();
    }
}

/* ---- Weights, and what is a player's own ---- */

TEST(a_formula_or_the_step_weighs_the_targets) {
    open_studio("Duel");
    gas_add_tag(world, orc, TAG("Boss"));
    assert_view(look(0), "30 0 -30");
    gas_actor_weight weight = {orc, 0};
    const gas_viewer_step step = {.player = hero, .weights = {&weight, 1}};
    assert_view(look_with(&viewer, step), "0 0 -40");
    weight.weight = NAN;
    assert_rejected(gas_viewer_advance(&viewer, world, &step), GAS_ERROR_BAD_NUMBER, "a weight");
}

TEST(each_player_has_its_own_field_of_view_from_its_attributes_and_its_options) {
    open_studio("Own");
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Field"), 90));
    assert_float_equal(look(0).field_of_view, GAS_DEGREES(90), 1e-6);
    gas_viewer other = {.seen = 0};
    gas_viewer_step step = {.player = orc, .camera = CAMERA("Own")};
    assert_float_equal(look_with(&other, step).field_of_view, GAS_DEGREES(60), 1e-6);
    step.field_of_view = GAS_DEGREES(90);
    assert_float_equal(look_with(&other, step).field_of_view, GAS_DEGREES(90), 1e-6);
    step.player = hero;
    assert_float_equal(look_with(&viewer, step).field_of_view, GAS_DEGREES(120), 1e-6);
    step.field_of_view = 90;
    assert_rejected(gas_viewer_advance(&viewer, world, &step), GAS_ERROR_BAD_NUMBER,
                    "field_of_view is 90");
}

static float shaken(double nerve, gas_viewer_step step, bool by_master) {
    open_studio("Own");
    if (by_master) set_master("Own", hero, 0);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Nerve"), nerve));
    const gas_notice boom = {GAS_NOTICE_CUE_EXECUTED, .actor = hero, .tag = TAG("Cue.Boom"),
                             .key = 7};
    step.time = GAS_SECOND / 3;
    step.player = hero;
    step.notices = (gas_notices){&boom, 1, sizeof boom};
    const float moved = look_with(&viewer, step).position.x;
    clean_up_now();
    return moved;
}

TEST(each_player_has_its_own_strength_of_shake_under_a_master_too) {
    for (int by_master = 0; by_master < 2; by_master++) {
        const float whole = shaken(1, (gas_viewer_step){0}, by_master);
        assert_true(fabsf(whole) > 0.01F);
        assert_float_equal(shaken(4, (gas_viewer_step){.shake_strength = 2}, by_master), whole / 2,
                           1e-6);
        assert_float_equal(shaken(0, (gas_viewer_step){0}, by_master), whole, 0);
        assert_float_equal(shaken(-1, (gas_viewer_step){0}, by_master), 0, 0);
        assert_float_equal(shaken(1, (gas_viewer_step){.no_shake = true}, by_master), 0, 0);
    }
}

/* ---- Numbers and cuts ---- */

static float number(const char *name) {
    return gas_view_number(&viewer.camera.view, name);
}

TEST(content_gives_numbers_and_settings_to_modes_and_volumes) {
    open_studio("Own");
    assert_view(viewer.camera.view, "0 0 -10");
    stand(hero, 100, 0);
    look(0.5);
    assert_float_equal(number("grade"), 0.5, 1e-6);
    assert_ok(gas_suggest_camera_mode(world, hero, GAS_CAMERA_GROUP, GAS_SECOND));
    look(0.5);
    assert_float_equal(number("blur"), 2, 1e-6);
}

TEST(a_volume_that_stays_counts_when_it_is_crossed_between_two_looks_and_no_other_does) {
    start_with("Near");
    const uint32_t cuts = viewer.camera.view.cuts;
    stand(orc, -100, 0);
    stand(hero, 100, 10);
    stand(hero, 0, 0);
    assert_view(look(1), "0 2 -800");
    stand(hero, -100, 0);
    stand(hero, -200, 0);
    assert_view(play(0.5), "-200 2 -425");
    assert_view(play(0.5), "-200 2 -50");
    assert_int_equal(viewer.camera.view.cuts, cuts);
}

TEST(a_cut_for_one_player_has_its_groups_numbers_and_leaves_the_others_alone) {
    open_studio("Own");
    gas_viewer other = {.seen = 0};
    roll_timeline(hero, "Mine", OWNER);
    assert_view(play(1), "0 30 0");
    assert_float_equal(number("blur"), 7, 0);
    assert_float_equal(number("bars"), 3, 0);
    assert_float_equal(number("grade"), 0, 0);
    assert_view(look_with(&other, (gas_viewer_step){.player = orc, .camera = CAMERA("Own")}),
                "40 0 -10");
    assert_view(look_with(&other, (gas_viewer_step){0}), "0 0 -10");
    assert_false(gas_current_cut(world, NULL));
    assert_true(gas_current_cut_for(world, hero, NULL));
    advance(1);
    assert_view(look(0.5), "0 15 -5");
    assert_float_equal(number("blur"), 4, 1e-6);
}

TEST(each_player_sees_the_newest_cut_that_is_for_it) {
    open_studio("Own");
    const gas_actor drone = spawn(world, 0);
    stand(drone, 7, 7);
    roll_timeline(OWNER, "Watch", drone);
    roll_timeline(orc, "Mine", OWNER);
    assert_view(play(1), "7 7 0");
    roll_timeline(hero, "Mine", OWNER);
    assert_view(play(1.5), "0 30 0");
    gas_cut cut;
    assert_true(gas_current_cut_for(world, orc, &cut) && cut.actor.id == drone.id);
    assert_view(play(1), "7 7 0");
}

TEST(a_cut_for_one_player_is_saved_and_takes_its_viewer_from_a_patch) {
    open_studio("Own");
    roll_timeline(hero, "Mine", OWNER);
    advance(1);
    assert_ok(patch(STUDIO, false));
    viewer = (gas_viewer){.seen = 0};
    assert_view(look(0), "0 30 0");
    assert_float_equal(number("blur"), 7, 0);
    assert_false(gas_current_cut_for(world, orc, NULL));

    char patched[sizeof STUDIO];
    memcpy(patched, STUDIO, sizeof STUDIO);
    memset(strstr(patched, "viewer: Me,"), ' ', strlen("viewer: Me,"));
    assert_ok(patch(patched, false));
    assert_true(gas_current_cut_for(world, orc, NULL));
}

TEST(a_cut_whose_place_is_gone_or_never_was_leaves_the_player_its_view) {
    open_studio("Own");
    stand(hero, 500, 0);
    roll_timeline(OWNER, "Watch", orc);
    assert_view(play(1), "40 0 0");
    assert_ok(gas_actor_destroy(world, orc));
    assert_view(play(1), "500 0 -10");
    assert_false(gas_current_cut(world, NULL));

    const gas_actor unplaced = spawn(world, 0);
    roll_timeline(OWNER, "Watch", unplaced);
    assert_view(play(1), "500 0 -10");
    assert_true(gas_current_cut(world, NULL));
    stand(unplaced, 3, 0);
    assert_view(play(1), "3 0 0");
}

TEST(a_moving_shot_keeps_its_facing_when_its_actor_is_destroyed) {
    open_studio("Own");
    assert_ok(gas_set_placement(world, orc, (gas_placement){.facing = {1, 0, 0}}));
    roll_timeline(OWNER, "Ride", orc);
    play(1);
    assert_ok(gas_actor_destroy(world, orc));
    assert_view(play(1), "2 0 0");
    assert_string_equal(
        point_text(gas_quat_rotate(viewer.camera.view.rotation, (gas_vec3){0, 0, 1})), "1 0 0");
}

TEST(a_master_with_nobody_to_frame_leaves_a_spectator_its_view) {
    open_studio("Own");
    assert_ok(gas_register_player(world, hero, (gas_camera_kind){0}));
    stand(hero, 500, 0);
    set_master("Arm", spawn(world, 0), 0);
    assert_view(look(1), "500 0 -10");
}

/* It was saved in a store, in the middle of a blend and a shake. The place is what 1.0.0 gave next.
 */
TEST(a_camera_that_1_0_0_saved_goes_on_to_the_same_bits) {
    open_defs(NULL);
    assert_ok(gas_define_store(defs, &(gas_store_desc){"Cam", gas_camera_state()}));
    start("cameras: {C: {settings: {distance: 9, smoothing: 2, direction: [1, -1, 2]}}}");
    assert_ok(
        gas_load_from_path(world, SOURCE_ROOT "/tests/motion/patrols/camera-1.0.0.gsave", NULL));
    gas_camera *camera = gas_store_edit(world, gas_actor_find(world, 1), STORE("Cam"));
    const gas_camera_target targets[] = {{1, {7, 0, 0}, 1}, {2, {20, 3, 1}, 1}};
    for (int i = 0; i < 3; i++)
        assert_ok(gas_camera_advance(camera, gas_defs_camera_rig(defs, CAMERA("C"), NULL),
                                     &(gas_camera_step){GAS_SECOND / 4, GAS_ARRAY(targets)}, NULL));
    const gas_vec3 expected = {0x1.8b28cep+1F, 0x1.f24a8cp+1F, -0x1.6757ep+2F};
    assert_memory_equal(&camera->view.position, &expected, sizeof expected);
}

TEST(a_mistake_in_these_keys_is_reported_at_its_place) {
    static const char *const CASES[][3] = {
        {"cameras: {C: {weight: Thraet}}", "bad.yaml:1:23", "Thraet"},
        {"cameras: {C: {modes: {follow: {settings: {mode: group}}}}}", "bad.yaml:1:49",
         "cannot change the mode"},
        {"cameras: {C: {modes: {orbit: {numbers: {a: 1}}}}}", "bad.yaml:1:23", "follow"},
        {"cameras: {C: {modes: {group: {settings: {min_size: 2, max_size: 1}}}}}", "bad.yaml:1:52",
         "above its maximum"},
        {"timelines: {T: {groups: {G: }, tracks: {A: {kind: float, viewer: G, keys: {1: 1}}}}}",
         "bad.yaml:1:66", "only a camera track"}};
    assert_each_refused(CASES, COUNT(CASES));
}
