/* Clip sets that swap montages' clips, and IK, in a world. */
#include "../patching.h"
#include "rig.h"

/* Hurt swaps Long, of 2 s, for Limp, of 1 s. Limp gets these notifies. */
#define SWAPPED(notifies, ...)                                                                     \
    RIG_WITH("{Walk: Limp}", "{Walk: Limp, Long: Limp}", "Limp: {duration: 1,",                    \
             ("Limp: {duration: 1, notifies: [" notifies "],"), __VA_ARGS__)
#define AS_IT_IS "Rig:", "Rig:"

static void start_hurt(const char *content) {
    start(content);
    assert_ok(gas_set_animator(world, hero, ANIMATOR("Biped")));
    assert_ok(gas_link_clip_set(world, hero, CLIP_SET("Hurt"), 0));
    gas_take_notices(world);
}

TEST(a_montages_sections_and_notifies_stretch_to_the_clip_that_its_set_gives_it) {
    start_hurt(SWAPPED("{name: Ouch, time: 0.4}", AS_IT_IS));
    play("Swing");
    assert_true(root_x(world, hero) == 3);
    advance(1);
    assert_events("0.125 Trail.Begin, 0.25 Hit, 0.4 Ouch, 0.625 Trail.End");
    const gas_active_montage reload = play("Reload");
    advance(0.3);
    assert_string_equal(info_of(reload).section, "Shell");
    assert_near(gas_to_seconds(info_of(reload).position), 0.05);
    gas_link_clip_set(world, hero, (gas_clip_set){0}, 0);
    assert_true(root_x(world, hero) == 3);
    play("Swing");
    assert_true(root_x(world, hero) == 8);
}

TEST(a_patch_that_moves_a_swapped_clips_notifies_repeats_and_skips_none) {
    start_hurt(SWAPPED("{name: Ouch, time: 0.3}, {name: Phew, time: 0.8}", AS_IT_IS));
    play("Swing");
    advance(0.4);
    assert_ok(patch(SWAPPED("{name: Ouch, time: 0.45}, {name: Phew, time: 0.9}",
                            "clip_sets:", "clip_sets:\n  Ache: {animators: Biped}"),
                    false));
    assert_true(root_x(world, hero) == 3);
    advance(1);
    assert_events("0.625 Trail.End, 0.9 Phew");
}

TEST(a_play_whose_set_no_longer_swaps_it_goes_on_in_the_first_sets_clip) {
    start_hurt(SWAPPED("", AS_IT_IS));
    play("Swing");
    advance(0.4);
    assert_ok(patch(RIG_WITH(AS_IT_IS), false));
    assert_true(root_x(world, hero) == 8);
    advance(2);
    assert_events("1.25 Trail.End");
}

/* ---- IK ---- */

static const char BODY[] =
    "skeletons:\n"
    "  Rig:\n"
    "    scale: 0.5\n"
    "    joints: [{name: Hips, translation: [0, 2, 0]}, {name: Head, parent: Hips},\n"
    "             {name: Thigh, parent: Hips}, {name: Knee, parent: Thigh, translation: [0, -1, 0]},\n"
    "             {name: Foot, parent: Knee, translation: [0, -1, 0]}]\n"
    "clips: {Nod: {duration: 2}}\n"
    "animators:\n"
    "  Biped: {overlays: {slot: Body}, look: {joints: {Head: 1}}, feet: {joints: Foot, pelvis: Hips}}\n"
    "  Statue: {overlays: {slot: Body}}\n"
    "montages: {Nod: {animators: Biped, frees: [look, feet], blend_in: 1}}\n";

enum { HEAD = 1, FOOT = 4 };

static void cast_at_floor(gas_world *in, gas_vec3 from, gas_vec3 to, gas_hits *hits, void *user) {
    (void)in, (void)to, (void)user;
    gas_add_hit(hits, &(gas_target){orc, GAS_TARGET_HIT, .point = from});
    gas_add_hit(hits, &(gas_target){.kind = GAS_TARGET_HIT,
                                    .point = {from.x, 4.8F, from.z},
                                    .normal = {0, 1, 0}});
}

static void start_body(void) {
    start(BODY);
    assert_ok(gas_set_animator(world, hero, ANIMATOR("Biped")));
    gas_set_placement(world, hero, (gas_placement){{0, 5, 0}, .facing = {0, 0, 1}});
    gas_set_position(world, orc, (gas_vec3){1, 6, 1});
}

static gas_transform joint_in_world(gas_world *in, int joint) {
    gas_pose *pose = gas_pose_create(gas_defs_skeleton(gas_world_defs(in), "Rig", NULL), NULL);
    assert_ok(gas_pose_actor(in, hero, pose));
    const gas_matrix matrix = gas_pose_joint_matrix(pose, joint);
    gas_pose_destroy(pose);
    return gas_transform_compose(gas_actor_transform(in, hero), gas_matrix_to_transform(&matrix));
}

static float yaw_in(gas_world *in) {
    const gas_vec3 front = gas_quat_rotate(joint_in_world(in, HEAD).rotation, (gas_vec3){0, 0, 1});
    return atan2f(front.x, front.z) * 180 / GAS_PIF;
}

TEST(feet_stand_on_the_hosts_scenery_and_a_montage_frees_them_by_its_weight) {
    start_body();
    gas_set_physics(world, &(gas_physics){.ray = cast_at_floor});
    gas_look_at(world, hero, &(gas_look_desc){orc});
    const uint64_t hash = gas_world_hash(world);
    assert_float_equal(joint_in_world(world, FOOT).translation.y, 4.8F, 1e-5F);
    assert_true(gas_world_hash(world) == hash);
    gas_set_physics(world, NULL);
    assert_float_equal(yaw_in(world), 45, 1e-3F);
    play("Nod");
    advance(0.5);
    assert_float_equal(yaw_in(world), 22.5F, 1e-3F);
    gas_set_physics(world, &(gas_physics){.ray = cast_at_floor});
    assert_float_equal(joint_in_world(world, FOOT).translation.y, 4.9F, 1e-5F);
}

TEST(a_gaze_in_mid_fade_is_saved_and_read_for_other_threads) {
    start_body();
    gas_look_at(world, hero, &(gas_look_desc){orc});
    gas_look_at(world, hero, &(gas_look_desc){.point = {-1, 6, 1}, .fade = GAS_SECOND});
    advance(0.25);
    gas_world *other = another_world(NULL);
    assert_ok(load(other, save_of(world)));
    assert_float_equal(yaw_in(other), 22.5F, 1e-3F);
    gas_surroundings around;
    assert_ok(gas_read_surroundings(other, hero, &around, NULL));
    assert_true(around.weights[0] == 0.75F && around.targets[1].x == -1 &&
                around.place.scale.x == 0.5F);
    assert_status(gas_read_surroundings(other, orc, &around, NULL), GAS_ERROR_MISSING);
}

TEST(a_point_that_is_given_afresh_at_each_step_is_followed) {
    start_body();
    for (int step = 0; step <= 60; step++) {
        gas_look_at(world, hero,
                    &(gas_look_desc){.point = {(float)step / 60, 6, 1}, .fade = GAS_SECOND / 4});
        advance(1.0 / 60);
    }
    assert_float_equal(yaw_in(world), 45, 2);
    assert_sound();
}

TEST(bad_calls_to_look_are_rejected) {
    start_body();
    assert_rejected(gas_look_at(world, hero, NULL), GAS_ERROR_NULL, "descriptor");
    assert_rejected(gas_look_at(world, hero, &(gas_look_desc){.point = {NAN, 0, 0}}),
                    GAS_ERROR_BAD_NUMBER, "not finite");
    assert_rejected(gas_look_away(world, hero, -1), GAS_ERROR_BAD_NUMBER, "a time must be");
    assert_rejected(gas_look_away(world, orc, 0), GAS_ERROR_MISSING, "no animator");
    gas_set_animator(world, orc, ANIMATOR("Statue"));
    assert_status(gas_look_at(world, orc, &(gas_look_desc){hero}), GAS_REFUSED);
}
