#include "manual.h"

static void assert_close(gas_vec3 found, float x, float y, float z) {
    assert_float_equal(found.x, x, 0.01F);
    assert_float_equal(found.y, y, 0.01F);
    assert_float_equal(found.z, z, 0.01F);
}

static gas_vec3 placed;

static void place_actor(gas_vec3 position, gas_vec3 facing) {
    (void)facing;
    placed = position;
}

static void place_camera(gas_vec3 position, gas_quat rotation, float field_of_view) {
    (void)rotation;
    assert_true(field_of_view > 0);
    placed = position;
}

TEST(the_trap_springs_two_seconds_after_a_step) {
    read_more(STATS "tags: Player\neffects: {Impale: {modifiers: {attribute: Health, add: -40}}}");
    load_block("graphs-1.yaml");
    start("{}");
    const gas_actor player = hero;
    const gas_vec3 where = {9, 0, 0};
    gas_add_tag(world, player, TAG("Player"));
#include "graphs-1.inc"
    advance(1.9);
    assert_near(value(hero, "Health"), 100);
    advance(0.1);
    assert_near(value(hero, "Health"), 60);
}

TEST(the_shrine_hurts_a_bystander_and_later_heals_its_user_by_as_much) {
    load_block("graphs-2.yaml");
    start("{}");
    const gas_actor shrine = gas_actor_create(world, gas_key_named("Shrine"));
    assert_ok(gas_add_attributes(world, hero, SET("Combat")));
    assert_ok(gas_add_attributes(world, orc, SET("Combat")));
    place(hero, 0, 0);
    place(orc, 3, 0);
    gas_start_level(world, gas_find_graph(defs, "Shrine", NULL));
    assert_ok(gas_actor_used(world, shrine, hero));
    assert_near(value(orc, "Health"), 70);
    assert_near(value(hero, "Health"), 100);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Health"), 10));
    assert_near(value(hero, "Health"), 40);
}

TEST(the_door_rises_when_used) {
    load_block("timelines-1.yaml");
    start(STATS);
    place(orc, 5, 0);
    gas_start_graph(world, orc, gas_find_graph(defs, "Door", NULL), NULL);
    assert_ok(gas_actor_used(world, orc, hero));
    advance(2);
    assert_close(gas_placement_of(world, orc).position, 5, 4, 0);
}

TEST(the_intro_rides_the_crane_while_the_boss_roars) {
    read_more(
        "skeletons: {Rig: {joints: [Head]}}\nclips: {Roar: {duration: 2}}\nmontages: {Roar: }\n"
        "animators: {Boss: {overlays: {slot: Body}}}");
    load_block("timelines-2.yaml");
    start(STATS);
    const gas_actor boss = gas_actor_create(world, gas_key_named("Warden"));
    place(boss, 12, 0);
    assert_ok(
        gas_set_animator(world, boss, (gas_animator_kind){handle_of(GAS_KIND_ANIMATOR, "Boss")}));
    gas_play_timeline(world, hero, (gas_timeline){handle_of(GAS_KIND_TIMELINE, "Intro")}, NULL);
    advance(2);
    const gas_montage roar = {handle_of(GAS_KIND_MONTAGE, "Roar")};
    assert_true(gas_playing_montage(world, boss, roar).serial);
}

TEST(the_guard_walks_the_wall) {
    load_block("paths-1.yaml");
    start(STATS);
    const gas_actor guard = hero;
    const gas_time step = GAS_SECONDS(0.1);
#include "paths-1.inc"
    assert_float_equal(gas_vec3_length(place.position), 0.5F, 0.01F);
}

TEST(a_sentry_patrols_with_no_world) {
    gas_error error;
    const gas_spline_point towers[] = {{{0, 0, 0}}, {{10, 0, 0}}, {{10, 10, 0}}, {{0, 10, 0}}};
    const gas_vec3 spawn_point = towers[0].position;
    const uint64_t seed = 1;
    const gas_time step = GAS_SECONDS(0.1);
#include "paths-2a.inc"
    int frames = 0;
    do {
#include "paths-2b.inc"
    } while (gas_vec3_distance(placed, towers[2].position) > 0.01F && ++frames < 100);
    assert_in_range(frames, 50, 70);
    gas_route_destroy(round);
    gas_spline_destroy(wall);
}

TEST(the_arenas_camera_keeps_to_the_middle_of_hero_and_boss) {
    load_block("camera-1.yaml");
    start(STATS);
    place(hero, 2, 0);
    place(orc, 8, 0);
    gas_add_tag(world, orc, TAG("Boss"));
    const gas_time step = GAS_SECONDS(0.1);
#include "camera-1a.inc"
    for (int frame = 0; frame < 100; frame++) {
        gas_advance(world, step);
#include "camera-1b.inc"
    }
    assert_float_equal(placed.x, 5, 0.01F);
}

TEST(the_shoulder_camera_is_behind_the_hero_and_to_the_right) {
    load_block("camera-1.yaml");
    start(STATS);
    assert_ok(gas_set_placement(world, hero, (gas_placement){{20, 0, 0}, {1, 0, 0}}));
    assert_ok(gas_register_player(world, hero, gas_find_camera(defs, "Shoulder", NULL)));
    gas_viewer viewer = {0};
    assert_ok(gas_viewer_advance(&viewer, world, &(gas_viewer_step){.player = hero}));
    assert_close(viewer.camera.view.position, 16.12F, 2.57F, -0.6F);
    assert_float_equal(gas_view_number(&viewer.camera.view, "gloom"), 1, 0);
}

TEST(a_camera_frames_a_group_with_no_world) {
    gas_error error;
    const gas_vec3 hero = {2, 0, 0}, boss = {8, 0, 0};
    const gas_time step = GAS_SECONDS(0.1);
#include "camera-2a.inc"
    for (int frame = 0; frame < 100; frame++) {
#include "camera-2b.inc"
    }
    /* The pair reaches from 1 to 11. */
    assert_float_equal(placed.x, 6, 0.5F);
    gas_camera_rig_destroy(rig);
}
