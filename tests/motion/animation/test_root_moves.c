/* Root motion in a world: how fades weigh it, and the moves that follow it. */
#include "../../math/close.h"
#include "../patching.h"
#include "rig.h"

/* Lunge stands, goes 3 ahead, and stands. Bend goes 2 ahead, turns left on the spot, and goes 1. */
static const char CONTENT[] =
    "skeletons: {Rig: {joints: [Root]}}\n"
    "clips:\n"
    "  Still: {duration: 1}\n"
    "  March: {root_joint: Root, tracks: {joint: Root, translation: {0: [0, 0, 0], 1: [0, 0, 3]}}}\n"
    "  Lunge: {root_joint: Root, duration: 1, notifies: {name: Strike, time: 0.61},\n"
    "          tracks: {joint: Root, translation: {0.25: [0, 0, 0], 0.75: [0, 0, 3]}}}\n"
    "  Bend:\n"
    "    root_joint: Root\n"
    "    root_turns: true\n"
    "    tracks:\n"
    "      - {joint: Root, translation: {0: [0, 0, 0], 1: [0, 0, 2], 2: [0, 0, 2], 3: [1, 0, 2]}}\n"
    "      - {joint: Root, rotation: {1: [0, 0, 0, 1], 2: {axis: [0, 1, 0], degrees: 90}}}\n"
    "animators:\n"
    "  Biped: {states: [Still, March], layers: [Still, March],\n"
    "          overlays: [{slot: Body}, {slot: Face}]}\n"
    "montages:\n"
    "  March: {blend_in: 0.1, blend_out: 0.25}\n"
    "  Lunge: {moves: true, blend_in: 0.1, blend_out: 0.25}\n"
    "  Stab: {clip: Lunge, moves: true, warp_until: Strike}\n"
    "  Retreat: {clip: Lunge, moves: true, reverse: true}\n"
    "  Bend: {moves: true}\n"
    "  Still: {}\n"
    "  Wink: {clip: Still, slot: Face}\n"
    "  Trek: {clip: March, moves: true,\n"
    "         sections: [{name: Out, next: Loop}, {name: Loop, start: 0.31, next: Loop}]}\n"
    "tags: [Dodging]\n"
    "attribute_sets: {Stats: {Health: 100}}\n"
    "effects: {Rolling: {duration: infinite, grants_tags: Dodging}}\n"
    "abilities:\n"
    "  Pounce: {steps: [{wait_montage: Stab, to: target, gap: 0.25}]}\n";

static const char *content_with(const char *old, const char *replacement) {
    static char text[sizeof CONTENT + 64];
    const char *at = strstr(CONTENT, old);
    (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(at - CONTENT), CONTENT, replacement,
                   at + strlen(old));
    return text;
}

static void stand(gas_actor actor, gas_vec3 at, gas_vec3 facing) {
    assert_ok(gas_set_placement(world, actor, (gas_placement){at, facing, 0.5F}));
}

/* The hero faces along x, and the orc is 6 to its right. */
static void start_with(const char *content) {
    start(content);
    assert_ok(gas_set_animator(world, hero, ANIMATOR("Biped")));
    stand(hero, VEC(0, 0, 0), VEC(1, 0, 0));
    stand(orc, VEC(0, 0, 6), VEC(1, 0, 0));
    gas_take_notices(world);
}

static void warp(gas_move_desc move) {
    move.path = GAS_MOVE_ROOT_MOTION;
    assert_ok(gas_propel(world, hero, &move));
}

#define assert_hero_at(x, y, z)                                                                    \
    assert_at(gas_placement_of(world, hero).position, VEC(x, y, z), 2e-4)
#define assert_hero_faces(x, y, z)                                                                 \
    assert_at(gas_placement_of(world, hero).facing, VEC(x, y, z), 1e-3)

/* As "0 started, 1 arrived". */
static const char *motions(void) {
    static const char *const CHANGES[] = {"started", "turned", "arrived", "blocked", "halted"};
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (notice->kind == GAS_NOTICE_MOTION)
            note("%.3g %s", gas_to_seconds(notice->time), CHANGES[notice->reason]);
    }
    return take_notes();
}

/* ---- For the host ---- */

TEST(a_montage_travels_in_full_whatever_its_fades_and_not_at_all_once_it_is_cancelled) {
    start_with(CONTENT);
    play("March");
    advance(2);
    assert_at(gas_take_root_motion(world, hero).translation, VEC(0, 0, 3), 1e-5);
    const gas_active_montage march = play("March");
    advance(0.5);
    gas_cancel_montage(world, march, GAS_SECOND);
    advance(2);
    assert_at(gas_take_root_motion(world, hero).translation, VEC(0, 0, 1.5F), 1e-5);
    assert_hero_at(0, 0, 0);
}

TEST(what_moves_the_actor_is_not_given_to_the_host_as_well) {
    start_with(CONTENT);
    gas_enter_state(world, hero, "March", 0);
    play("March");
    advance(0.25);
    warp((gas_move_desc){0});
    advance(1.25);
    assert_hero_at(2.25F, 0, 0);
    assert_at(gas_take_root_motion(world, hero).translation, VEC(0, 0, 0.75F + 1.5F), 1e-5);
}

TEST(a_load_changes_no_bit_of_a_turn_that_the_host_has_yet_to_take) {
    start_with(content_with("Bend: {moves: true}", "Bend: {sections: {name: A, next: A}}"));
    const gas_active_montage bend = play("Bend");
    for (int step = 0; step < 3000; step++) {
        advance(0.0731);
        gas_set_montage_rate(world, bend, 1 + step % 2);
        const uint64_t hash = gas_world_hash(world);
        gas_blob save;
        assert_ok(gas_save_world(world, &save));
        assert_ok(gas_load_world(world, save.data, save.size, NULL));
        gas_blob_free(&save);
        assert_true(gas_world_hash(world) == hash);
    }
}

/* ---- Moves ---- */

TEST(a_montage_that_moves_takes_its_actor_the_way_that_it_faces) {
    start_with(CONTENT);
    gas_motion motion;
    play("Lunge");
    advance(0.5);
    assert_hero_at(1.5F, 0, 0);
    assert_true(gas_motion_of(world, hero, &motion));
    assert_at(motion.velocity, VEC(6, 0, 0), 1e-3);
    advance(1);
    assert_hero_at(3, 0, 0);
    play("Retreat");
    advance(1);
    assert_hero_at(0, 0, 0);
    assert_string_equal(motions(), "0 started 1 arrived 1.5 started 2.5 arrived");
}

TEST(the_root_turns_its_actor_and_in_reverse_turns_it_back) {
    start_with(CONTENT);
    gas_start_montage(world, hero, MONTAGE("Bend"), &(gas_start_montage_desc){.rate = 1.37});
    advance(3);
    assert_hero_at(2, 0, -1);
    assert_hero_faces(0, 0, -1);
    gas_start_montage(world, hero, MONTAGE("Bend"), &(gas_start_montage_desc){.rate = -0.9});
    advance(4);
    assert_hero_at(0, 0, 0);
    assert_hero_faces(1, 0, 0);
}

TEST(a_model_in_other_axes_and_units_moves_the_same_in_a_world_where_z_is_up) {
    start("up: z\n"
          "skeletons: {Rig: {joints: [Root], up: [1, 0, 0], forward: [0, -1, 0], scale: 0.01}}\n"
          "clips: {Leap: {root_joint: Root,\n"
          "               tracks: {joint: Root, translation: {0: [0, 0, 0], 1: [100, -300, 0]}}}}\n"
          "animators: {Biped: {overlays: {slot: Body}}}\n"
          "montages: {Leap: {moves: true}}\n");
    gas_set_animator(world, hero, ANIMATOR("Biped"));
    stand(hero, VEC(0, 0, 0), VEC(0, 2, 1));
    play("Leap");
    advance(1);
    assert_hero_at(0, 3, 1);
}

TEST(a_move_follows_sections_pauses_and_turns_of_its_montage) {
    start_with(CONTENT);
    const gas_active_montage trek = play("Trek");
    advance(2.005);
    assert_ok(gas_set_montage_rate(world, trek, 0));
    advance(1);
    assert_hero_at(6.015F, 0, 0);
    assert_ok(gas_set_montage_rate(world, trek, -2));
    assert_ok(gas_set_next_section(world, trek, "Loop", NULL));
    advance(1);
    /* It has been twice round the loop, and goes back through it only once. */
    assert_hero_at(2 * 0.69F * 3, 0, 0);
    assert_string_equal(motions(), "0 started 3.32 arrived");
}

TEST(a_wall_stops_the_actor_and_the_montage_plays_on) {
    start_with(CONTENT);
    gas_add_wall(world, OWNER, &(gas_wall){VEC(2, 0, -5), VEC(2, 0, 5)});
    const gas_active_montage lunge = play("Lunge");
    advance(0.9);
    assert_hero_at(1.5F, 0, 0);
    assert_string_equal(motions(), "0 started 0.5 blocked");
    assert_true(info_of(lunge).playing);
    assert_at(gas_take_root_motion(world, hero).translation, VEC(0, 0, 0), 0);
}

TEST(a_move_halts_at_once_with_its_montage_and_gives_way_to_a_newer_one) {
    for (int way = 0; way < 4; way++, clean_up_now()) {
        start_with(CONTENT);
        const gas_active_montage lunge = play("Lunge");
        warp((gas_move_desc){.effect = EFFECT("Rolling")});
        advance(0.3);
        play("Wink");
        advance(0.205);
        assert_true(has(hero, "Dodging"));
        if (way == 0) gas_cancel_montage(world, lunge, GAS_OWN_FADE);
        if (way == 1) play("Still");
        if (way == 2) gas_set_animator(world, hero, (gas_animator_kind){0});
        if (way == 3) gas_propel(world, hero, &(gas_move_desc){.time = GAS_SECOND});
        assert_false(has(hero, "Dodging"));
        assert_contains(motions(), "0 started 0.505 halted");
        advance(1);
        assert_hero_at(1.53F, 0, 0);
    }
}

/* ---- Warps ---- */

TEST(a_warp_turns_the_actor_and_stretches_only_what_the_root_travels) {
    start_with(CONTENT);
    play("Lunge");
    warp((gas_move_desc){.target = orc, .gap = 0.5F});
    assert_hero_faces(0, 0, 1);
    advance(0.25);
    assert_hero_at(0, 0, 0);
    advance(0.25);
    assert_hero_at(0, 0, 2.25F);
    advance(0.25);
    assert_hero_at(0, 0, 4.5F);
    stand(orc, VEC(0, 0, 9), VEC(1, 0, 0));
    advance(0.25);
    assert_hero_at(0, 0, 4.5F);
    assert_string_equal(motions(), "0 started 1 arrived");
}

TEST(a_step_warps_to_a_target_that_moves_and_arrives_by_the_notify) {
    start_with(CONTENT);
    assert_int_equal(activate(hero, "Pounce", orc), 0);
    advance(0.4);
    stand(orc, VEC(6, 0, 8), VEC(1, 0, 0));
    advance(0.21);
    assert_hero_at(0.6F * 8.75F, 0, 0.8F * 8.75F);
    assert_hero_faces(0.6F, 0, 0.8F);
    advance(1);
    assert_hero_at(0.6F * (8.75F + 0.84F), 0, 0.8F * (8.75F + 0.84F));
}

TEST(a_step_with_nobody_to_go_to_plays_unwarped) {
    start_with(CONTENT);
    assert_int_equal(activate(hero, "Pounce", OWNER), 0);
    advance(1);
    assert_hero_at(3, 0, 0);
}

TEST(a_warp_has_a_direction_a_distance_a_limit_and_a_rate_of_turn) {
    static const struct {
        const char *montage;
        gas_move_desc move;
        gas_vec3 end, facing;
    } ROWS[] = {{"Lunge", {.direction = {0, 9, -2}}, {0, 0, -3}, {0, 0, -1}},
                {"Lunge", {.distance = 1}, {1, 0, 0}, {1, 0, 0}},
                {"Lunge", {.turn = GAS_PIF / 2, .distance = 7}, {0, 0, 7}, {0, 0, 1}},
                {"Lunge", {.goal = {0, 0, 50}, true, .distance = 4}, {0, 0, 4}, {0, 0, 1}},
                {"Lunge", {.goal = {0, 0, 0}, true}, {0, 0, 0}, {1, 0, 0}},
                {"Lunge", {.goal = {0, 2, 0}, true}, {0, 2, 0}, {1, 0, 0}},
                {"Lunge", {.goal = {1, 0, 0}, true, .gap = 2}, {0, 0, 0}, {1, 0, 0}},
                {"Lunge", {.goal = {-4, 0, 0}, true, .turn_rate = 10}, {-4, 0, 0}, {-1, 0, 0}},
                {"Lunge", {.goal = {0, 0, 4}, true, .turn_rate = 1e-6F}, {0, 0, 4}, {1, 0, 0}},
                {"Retreat", {.goal = {0, 0, 4}, true}, {0, 0, 4}, {0, 0, -1}},
                {"Still", {.goal = {0, 0, 4}, true}, {0, 0, 4}, {0, 0, 1}}};
    for (size_t i = 0; i < COUNT(ROWS); i++, clean_up_now()) {
        start_with(CONTENT);
        play(ROWS[i].montage);
        warp(ROWS[i].move);
        advance(1);
        assert_at(gas_placement_of(world, hero).position, ROWS[i].end, 2e-4);
        assert_at(gas_placement_of(world, hero).facing, ROWS[i].facing, 1e-3);
    }
}

TEST(a_warp_ends_at_its_goal_whenever_it_begins_and_however_the_rate_changes) {
    static const char *const MONTAGES[] = {"Lunge", "Bend", "Retreat", "March", "Still"};
    for (uint64_t round = 0; round < 60; round++, clean_up_now()) {
        uint64_t seed = round;
        start_with(CONTENT);
        advance(between(&seed, 0, 1));
        const gas_active_montage played = play(MONTAGES[round % COUNT(MONTAGES)]);
        advance(between(&seed, 0, 0.3F));
        const gas_vec3 goal = any_vector(&seed, -9, 9);
        warp((gas_move_desc){.goal = goal, true, .turn_rate = (float)pick(&seed, 3) * 4});
        for (int change = 0; change < 3; change++) {
            assert_ok(gas_set_montage_rate(world, played, 0.45 * pick(&seed, 4)));
            advance(between(&seed, 0, 0.08F));
        }
        assert_ok(gas_set_montage_rate(world, played, between(&seed, 0.5F, 30)));
        advance(7);
        assert_at(gas_placement_of(world, hero).position, goal, 1e-4);
        assert_false(gas_motion_of(world, hero, NULL));
        assert_sound();
    }
}

TEST(a_warp_whose_target_goes_is_plain_root_motion_from_then_on) {
    start_with(CONTENT);
    play("Lunge");
    warp((gas_move_desc){.target = orc});
    advance(0.49);
    gas_actor_destroy(world, orc);
    advance(1);
    assert_hero_at(0, 0, 2.5F + 1.5F);
}

TEST(root_motion_needs_a_montage_and_takes_no_pace) {
    start_with(CONTENT);
    const gas_move_desc move = {GAS_MOVE_ROOT_MOTION, .effect = EFFECT("Rolling")};
    assert_rejected(gas_propel(world, hero, &move), GAS_REFUSED, "playing no montage");
    play("March");
    assert_rejected(gas_propel(world, hero, &(gas_move_desc){GAS_MOVE_ROOT_MOTION, .speed = 1}),
                    GAS_ERROR_INVALID, "no speed or time");
}

/* ---- State ---- */

static void start_mid_pounce(void) {
    start_with(CONTENT);
    activate(hero, "Pounce", orc);
    advance(0.405);
}

TEST(slices_restores_and_saves_change_no_bit_of_a_warp) {
    uint64_t hash = 0;
    for (uint64_t round = 0; round < 6; round++, clean_up_now()) {
        uint64_t seed = round;
        start_mid_pounce();
        for (gas_time left = GAS_SECOND, step; left; left -= step) {
            step = round ? 1 + pick(&seed, GAS_SECOND / 9) : left;
            step = step < left ? step : left;
            gas_snapshot *snapshot = gas_snapshot_create(world);
            advance(0.2);
            assert_ok(gas_restore(world, snapshot));
            gas_snapshot_destroy(snapshot);
            const gas_blob *save = save_of(world);
            if (round % 2) assert_ok(gas_load_world(world, save->data, save->size, NULL));
            gas_advance(world, step);
        }
        if (!round) hash = gas_world_hash(world);
        assert_true(gas_world_hash(world) == hash);
    }
}

TEST(a_warp_outlives_a_patch_of_its_clip_and_a_move_halts_if_its_montage_is_removed) {
    start_mid_pounce();
    assert_ok(patch(content_with("time: 0.61", "time: 0.75"), false));
    advance(1);
    assert_hero_at(0, 0, 4.75F);

    play("Bend");
    advance(0.5);
    assert_ok(patch(content_with("  Bend: {moves: true}\n", ""), true));
    advance(1.0 / 60);
    assert_false(gas_motion_of(world, hero, NULL));
}

static void assert_placed(void) {
    if (gas_actor_exists(world, hero))
        assert_true(gas_vec3_is_finite(gas_placement_of(world, hero).position));
}

TEST(no_damaged_save_of_a_warp_puts_an_actor_nowhere) {
    start_mid_pounce();
    check_damaged_saves(600, assert_placed);
}
