#include "manual.h"

#include <gaskit/gltf.h>

enum { JOINTS = 3, HEAD = 2 };
enum { SWING, STRIKE };

static void on_strike(gas_activation *act, const gas_task_result *result) {
    (void)act, (void)result;
    note("strike");
}

#include "montages-1.inc"

static void start_soldier(const char *more) {
    load_block("animation-1.yaml");
    start(more);
    assert_ok(gas_set_animator(world, orc, gas_find_animator(defs, "Soldier", NULL)));
}

TEST(a_soldier_is_posed_and_shot_where_he_stood) {
    start_soldier(STATS);
    const gas_hitbox_set standing = gas_find_hitbox_set(defs, "Standing", NULL);
    const gas_time step = GAS_SECONDS(0.1);
    const float speed = 1.5F;
    const size_t count = JOINTS;
    gas_matrix joints[JOINTS];
#include "animation-1a.inc"
    for (int frame = 0; frame <= 10; frame++) {
        gas_transform stand = gas_transform_identity();
        stand.translation.x = (float)frame;
        const gas_matrix actor_matrix = gas_matrix_from_transform(stand);
#include "animation-1b.inc"
    }
    gas_pose_destroy(pose);

    const gas_time lag = 3 * step;
    const gas_vec3 muzzle = {7, 1.7F, -5}, far = {7, 1.7F, 5};
    const gas_actor shooter = orc;
#define printf note
#include "hitboxes-1.inc"
#undef printf
    assert_contains(take_notes(), "Head");
    assert_int_equal(errors, 0);
}

TEST(a_swing_strikes_at_its_notify_and_ends_with_its_montage) {
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){.name = "Swinging",
                                           .activate = swing,
                                           .callbacks = GAS_CALLBACKS(on_swing, on_strike)});
    start_soldier("abilities: {Chop: {native: Swinging, uses: [Swing, Event.Strike]}}");
    activate(orc, "Chop", hero);
    advance(0.4);
    assert_notes("strike");
    advance(0.5);
    assert_int_equal(running(orc, "Chop"), 1);
    advance(0.1);
    assert_int_equal(running(orc, "Chop"), 0);
}

TEST(a_pistol_and_a_slash_need_no_code) {
    load_block("animation-1.yaml");
    read_more(STATS "effects: {Cut: {modifiers: {attribute: Health, add: -10}}}");
    load_block("animation-2.yaml");
    load_block("animation-4.yaml");
    load_block("montages-1.yaml");
    start("{}");
    gas_set_animator(world, orc, gas_find_animator(defs, "Soldier", NULL));
    place(orc, 0, 0);
    place(hero, 1, 0);
    assert_int_equal(activate(orc, "DrawPistol", OWNER), 0);
    assert_int_equal(activate(orc, "Slash", OWNER), 0);
    advance(0.4);
    assert_near(value(hero, "Health"), 90);
    assert_int_equal(errors, 0);
}

static void play_block(const char *name, size_t checks) {
    gas_play_result result;
    open_defs(&(gas_defs_desc){.strict = true});
    gas_error error;
    gas_scenario *scenario = gas_load_scenario(defs, name, NULL, &error);
    if (!scenario) fail_msg("%s", error.message);
    assert_ok(gas_defs_freeze(defs));
    assert_ok(gas_play_scenario(scenario, NULL, &result, NULL));
    assert_int_equal(result.checks, checks);
    gas_scenario_destroy(scenario);
}

TEST(a_guard_patrols_with_no_code) {
    play_block("animation-3.yaml", 2);
}

TEST(a_sentry_keeps_its_grip_as_it_watches_a_thief) {
    play_block("animation-5.yaml", 1);
}

static void handle(const gas_animation_event *event) {
    note("%s", event->name);
}

TEST(a_character_is_animated_with_no_world) {
    enum { SPEED };
    start_soldier(STATS);
    gas_error error;
    const gas_animator *animator =
        gas_defs_animator(defs, gas_find_animator(defs, "Soldier", NULL), NULL);
    const gas_skeleton *body = gas_defs_skeleton(defs, "Body", NULL);
    void *memory = malloc(gas_animation_size(animator));
    gas_pose *pose = gas_pose_create(body, NULL);
    gas_pose *scratch[] = {gas_pose_create(body, NULL), gas_pose_create(body, NULL)};
    gas_transform actor_transform = gas_transform_identity();
    const float speed = 4;
    const gas_time now = GAS_SECONDS(0.5);
#include "animation-2a.inc"
#include "animation-2b.inc"
#include "animation-2c.inc"
    assert_contains(take_notes(), "Move");
    gas_matrix joints[JOINTS];
    assert_ok(gas_pose_to_model(joints, JOINTS, pose, NULL, NULL));
    assert_float_equal(gas_matrix_position(&joints[HEAD]).z, 2, 1e-4F);
    gas_pose_destroy(pose);
    gas_pose_destroy(scratch[0]);
    gas_pose_destroy(scratch[1]);
    free(memory);
}

TEST(a_gltf_clip_is_skinned_without_its_root_motion) {
    gas_error error;
    const size_t joint_count = JOINTS;
    gas_matrix model[JOINTS], skinning[JOINTS];
#include "animation-3.inc"
    const gas_vec3 head = gas_matrix_position(&skinning[HEAD]);
    assert_float_equal(head.y, 1.66F, 1e-4F);
    assert_float_equal(head.z, 0, 1e-4F);
    gas_pose_destroy(pose);
    gas_clip_destroy(run);
    gas_skeleton_destroy(skeleton);
    gas_gltf_destroy(file);
}

TEST(a_giant_plays_the_soldier_s_clips) {
    load_block("animation-1.yaml");
    load_block("retargeting-1.yaml");
    start("{}");
    gas_pose *pose = gas_pose_create(gas_defs_skeleton(defs, "Giant", NULL), NULL);
    const gas_clip *jog = gas_defs_clip_for(defs, "Giant", "Jog", NULL);
    assert_ok(gas_pose_sample(pose, jog, GAS_SECONDS(0.5), NULL));
    assert_float_equal(gas_pose_get(pose, 0).translation.z, 4, 1e-4F);
    gas_pose_destroy(pose);
}
