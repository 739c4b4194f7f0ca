/* A timeline's animation tracks, and its look-ats that turn a head. */
#include "rig.h"

#include <math.h>

static gas_playback playback;

static void play_tracks(const char *tracks, const gas_playback_desc *desc,
                        const char *const *changes) {
    static char content[8000];
    (void)snprintf(
        content, sizeof content,
        "%stimelines: {T: {length: 10, groups: {Hero: 1, Orc: 2}, tracks: {O: {kind: float, group: Orc, keys: {0: 0}}, %s}}}\n",
        rig_with(changes), tracks);
    start(content);
    assert_ok(gas_set_animator(world, hero, ANIMATOR("Biped")));
    playback =
        gas_play_timeline(world, OWNER, (gas_timeline){handle_of(GAS_KIND_TIMELINE, "T")}, desc);
}

#define AS_IT_IS ((const char *const[]){NULL})
#define ACTS(keys) "A: {kind: animation, group: Hero, keys: {" keys "}}"

static void control(gas_timeline_change change, double seconds) {
    assert_ok(gas_control_timeline(world, playback, change, gas_seconds(seconds)));
}

static bool is_playing(const char *montage) {
    return gas_playing_montage(world, hero, MONTAGE(montage)).serial;
}

#define assert_spot(montage, in_section, seconds)                                                  \
    do {                                                                                           \
        const gas_montage_info info = info_of(gas_playing_montage(world, hero, MONTAGE(montage))); \
        assert_string_equal(info.section, in_section);                                             \
        assert_true(fabs(gas_to_seconds(info.position) - (seconds)) < 1e-6);                       \
    } while (0)

static double position_of(const char *montage) {
    return gas_to_seconds(info_of(gas_playing_montage(world, hero, MONTAGE(montage))).position);
}

TEST(keys_start_and_stop_montages_at_their_own_instants) {
    play_tracks(ACTS("1: Swing, 4: {value: Reload, section: Shell}, 6: "), NULL, AS_IT_IS);
    advance(5.2);
    assert_events("1.25 Trail.Begin, 1.5 Hit, 2.25 Trail.End");
    assert_spot("Reload", "Shell", 0.2);
    advance(1);
    assert_false(is_playing("Reload"));
}

TEST(a_montage_follows_the_timelines_rate_pauses_turns_and_stop) {
    play_tracks(ACTS("1: {value: Plain, rate: 0.25}"), &(gas_playback_desc){.rate = 2}, AS_IT_IS);
    advance(2.5);
    assert_near(position_of("Plain"), 1);
    control(GAS_TIMELINE_PAUSE, 0);
    advance(5);
    assert_near(position_of("Plain"), 1);
    control(GAS_TIMELINE_REVERSE, 0);
    advance(1);
    assert_near(position_of("Plain"), 0.5);
    control(GAS_TIMELINE_STOP, 0);
    assert_false(is_playing("Plain"));
}

TEST(a_seek_finds_the_section_that_playing_would_have_reached) {
    play_tracks(ACTS("1: Reload, 8: Swing"), NULL, AS_IT_IS);
    control(GAS_TIMELINE_SEEK, 6.7);
    assert_spot("Reload", "Shell", 0.2);
    control(GAS_TIMELINE_PAUSE, 0);
    control(GAS_TIMELINE_SEEK, 1.25);
    advance(3);
    assert_spot("Reload", "Open", 0.25);
    control(GAS_TIMELINE_SEEK, 9.5);
    assert_near(position_of("Swing"), 1.5);
    assert_events("");
}

TEST(so_does_one_into_a_montage_that_plays_in_reverse) {
    play_tracks(ACTS("1: Plain"), NULL,
                (const char *const[]){"clip: Long, blend_in",
                                      "clip: Long, rate: 0.5, reverse: true, blend_in", NULL});
    advance(2);
    assert_true(fabs(position_of("Plain") - 1.5) < 1e-6);
    control(GAS_TIMELINE_SEEK, 4);
    assert_true(fabs(position_of("Plain") - 0.5) < 1e-6);
}

TEST(going_back_into_a_montage_that_has_ended_plays_it_in_reverse) {
    play_tracks(ACTS("1: Plain"), NULL, AS_IT_IS);
    advance(4);
    control(GAS_TIMELINE_TURN, 0);
    advance(1.5);
    advance(0.5);
    assert_near(position_of("Plain"), 1);
}

TEST(a_montage_that_the_game_interrupts_stays_stopped_and_an_actor_can_join_late) {
    play_tracks(ACTS("0: Plain") ", B: {kind: animation, group: Orc, keys: {0: Plain}}", NULL,
                AS_IT_IS);
    play("Quick");
    assert_ok(gas_set_animator(world, orc, ANIMATOR("Statue")));
    advance(0.5);
    assert_true(is_playing("Quick") && !is_playing("Plain"));
    assert_near(gas_to_seconds(info_of(gas_playing_montage(world, orc, MONTAGE("Plain"))).position),
                0.5);
}

TEST(a_track_that_is_saved_still_steers_its_montage) {
    play_tracks(ACTS("0: Reload, 3: "), NULL, AS_IT_IS);
    advance(1);
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    world = another_world(NULL);
    assert_ok(gas_load_world(world, save.data, save.size, NULL));
    gas_blob_free(&save);
    advance(1.9);
    assert_true(is_playing("Reload"));
    advance(0.2);
    assert_false(is_playing("Reload"));
}

/* The way that the head's own +Z points, in the model. */
static gas_vec3 head_direction(void) {
    gas_pose *pose = gas_pose_create(animation_of(hero).skeleton, NULL);
    assert_ok(gas_pose_actor(world, hero, pose));
    const gas_vec3 direction = gas_quat_rotate(gas_pose_get(pose, 1).rotation, (gas_vec3){0, 0, 1});
    gas_pose_destroy(pose);
    return direction;
}

TEST(a_look_at_can_turn_only_the_head_and_lets_go_at_a_stop) {
    play_tracks(
        "L: {kind: look_at, group: Hero, head: true, keys: {1: {value: Orc, blend: 1}}}", NULL,
        (const char *const[]){
            "    layers: [Idle, Walk]\n",
            "    layers: [Idle, Walk]\n    look: {joints: {Head: 1}, max_angle: 90}\n", NULL});
    assert_ok(gas_set_placement(world, hero, (gas_placement){.facing = {0, 0, 1}}));
    assert_ok(gas_set_position(world, orc, (gas_vec3){3, 0, 4}));
    advance(3);
    assert_true(gas_vec3_distance(head_direction(), (gas_vec3){0.6F, 0, 0.8F}) < 1e-3);
    assert_true(gas_placement_of(world, hero).facing.z == 1);
    control(GAS_TIMELINE_STOP, 0);
    advance(1);
    assert_true(gas_vec3_distance(head_direction(), (gas_vec3){0, 0, 1}) < 1e-3);
}
