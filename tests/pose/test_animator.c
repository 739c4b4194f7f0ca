#include "actor.h"

#include <pthread.h>

enum { SPEED, AIRBORNE, PITCH, DIZZY };
enum { MOVE, JUMP };
enum { RIFLE, PISTOL };

static const gas_parameter_desc PARAMETERS[] = {{"Speed"}, {"Airborne"}, {"Pitch"}, {"Dizzy"}};
static const gas_machine_state_desc STATES[] = {{"Move"}, {"Jump"}, {"Land", "Jump"}};
static const gas_transition_desc TRANSITIONS[] = {
    {"Move, Land", "Jump", GAS_LIST(gas_parameter_condition, {"Airborne"}), S(0.2)},
    {"Jump", "Land", GAS_LIST(gas_parameter_condition, {"Airborne", GAS_EQUAL, 0}),
     .after = S(0.1)},
    {"Land", "Move", .at_end = true},
    {"Move", "Move", GAS_LIST(gas_parameter_condition, {"Dizzy"}), .keep_phase = true}};
static const gas_layer_desc LAYERS[] = {
    {"Move", GAS_LIST(gas_layer_sample, {"Walk", 0}, {"Jog", 4}), "Speed"},
    {"Jump", .once = true},
    {"Aim", GAS_LIST(gas_layer_sample, {"Level", 0}, {"Up", 90}), "Pitch"}};
static const gas_overlay_desc OVERLAYS[] = {{"Aim", .mask = GAS_LIST(gas_mask_branch, {"b", 1})},
                                            {.slot = "Body"}};
static const gas_clip_set_desc SETS[] = {
    {"Rifle"}, {"Pistol", GAS_LIST(gas_clip_binding, {"Walk", "PistolWalk"})}};
static const gas_montage_desc MONTAGES[] = {{"Hop", "Jump", .blend_in = S(0.1), S(0.1), 1.1}};
static const gas_animator_desc SOLDIER = {"Soldier",
                                          {0},
                                          GAS_ARRAY(PARAMETERS),
                                          GAS_ARRAY(STATES),
                                          GAS_ARRAY(TRANSITIONS),
                                          GAS_ARRAY(OVERLAYS),
                                          GAS_ARRAY(LAYERS),
                                          GAS_ARRAY(SETS),
                                          GAS_ARRAY(MONTAGES)};

static gas_animator_desc describe(const gas_skeleton *rig, gas_clip_pointer clips[6]) {
    clips[0] =
        make_slide(rig,
                   (gas_clip_desc){"Walk", .notifies = GAS_LIST(gas_notify_desc, {"Step", S(0.5)},
                                                                {"Planted", S(1), S(0.5)})},
                   2, 0, 1);
    clips[1] = make_slide(
        rig, (gas_clip_desc){"Jog", .notifies = GAS_LIST(gas_notify_desc, {"Stride", 0})}, 1, 10,
        11);
    clips[2] = make_slide(rig, (gas_clip_desc){"Jump"}, 0.5F, 20, 21);
    clips[3] = make_slide(rig, (gas_clip_desc){"PistolWalk"}, 4, 100, 101);
    clips[4] = make_clip(rig, (gas_clip_desc){"Level", .additive = GAS_ADDITIVE_MESH});
    clips[5] = make_slide(rig, (gas_clip_desc){"Up", .additive = GAS_ADDITIVE_MESH}, 1, 90, 90);
    gas_animator_desc desc = SOLDIER;
    desc.clips.items = clips;
    desc.clips.count = 6;
    return desc;
}

static actor *make_soldier(void) {
    const gas_skeleton *rig = make_chain(2, ORIGIN);
    gas_clip_pointer clips[6];
    return make_actor(rig, describe(rig, clips));
}

static void set(actor *one, int parameter, float value) {
    assert_ok(gas_animation_set(OF(one), parameter, value, NULL));
}

TEST(a_loop_reports_every_notify_that_a_long_step_passes) {
    assert_string_equal(
        run_to(make_soldier(), S(3)),
        "0 state Move, 0.5 notify Step, 1 begin Planted, 1.5 end Planted, 2.5 notify Step, 3 begin Planted");
}

TEST(samples_share_one_phase_and_the_heaviest_gives_the_notifies) {
    actor *one = make_soldier();
    run_to(one, S(1));
    set(one, SPEED, 3);
    assert_within(x_of(one, 0), 8, 1e-5);
    assert_string_equal(run_to(one, S(2)), "1 end Planted, 1.625 notify Stride");
    assert_within(gas_animation_phase(OF(one)), 0.3, 1e-6);
}

TEST(transitions_cross_fade_wait_and_fire_at_their_own_instants) {
    actor *one = make_soldier();
    run_to(one, S(1));
    set(one, AIRBORNE, 1);
    assert_string_equal(run_to(one, S(1.05)), "1 end Planted, 1 state Jump");
    assert_within(x_of(one, 0), 0.75 * 0.525 + 0.25 * 20.1, 1e-5);
    set(one, AIRBORNE, 0);
    assert_string_equal(run_to(one, S(2)), "1.1 state Land, 1.6 state Move");
}

TEST(a_state_that_plays_once_holds_its_end_and_needs_no_more_events) {
    actor *one = make_soldier();
    set(one, AIRBORNE, 1);
    run_to(one, GAS_TIME_MAX);
    assert_within(x_of(one, 0), 21, 0);
    assert_int_equal(gas_animation_next_event(OF(one)), GAS_FOREVER);
}

TEST(linking_a_clip_set_cross_fades_keeps_the_phase_and_inherits_other_roles) {
    actor *one = make_soldier();
    run_to(one, S(0.5));
    assert_ok(gas_animation_link(OF(one), PISTOL, S(2), NULL));
    assert_within(x_of(one, 0), 0.25, 1e-6);
    run_to(one, S(1.5));
    assert_within(gas_animation_link_weight(one->animation, RIFLE), 0.5, 0);
    assert_within(x_of(one, 0), 50.5, 1e-5);
    set(one, SPEED, 4);
    assert_within(x_of(one, 0), 10.5, 1e-5);
}

TEST(an_aim_offset_reads_its_parameter_and_adds_under_its_mask) {
    actor *one = make_soldier();
    set(one, PITCH, 30);
    assert_within(x_of(one, 0), 0, 0);
    assert_within(x_of(one, 1), 30, 1e-4);
}

TEST(an_overlay_has_its_own_pace_or_keeps_in_step_and_is_weighted_by_a_parameter) {
    for (int in_step = 0; in_step < 2; in_step++) {
        const gas_skeleton *rig = make_chain(2, ORIGIN);
        gas_clip_pointer clips[6];
        gas_animator_desc desc = describe(rig, clips);
        const gas_overlay_desc overlays[] = {{"Jump", .weight = "Pitch", in_step},
                                             {.slot = "Body"}};
        desc.overlays.items = overlays;
        actor *one = make_actor(rig, desc);
        run_to(one, S(0.25));
        assert_within(x_of(one, 0), 0.125, 0);
        set(one, PITCH, 0.5F);
        assert_within(x_of(one, 0), (0.125 + (in_step ? 20.125 : 20.5)) / 2, 1e-5);
    }
}

TEST(a_transition_can_carry_the_phase_over) {
    const gas_skeleton *rig = make_chain(2, ORIGIN);
    gas_clip_pointer clips[6];
    gas_animator_desc desc = describe(rig, clips);
    desc.transitions.items =
        &(gas_transition_desc){.to = "Jump", .after = S(0.4), .keep_phase = true};
    desc.transitions.count = 1;
    actor *one = make_actor(rig, desc);
    assert_string_equal(run_to(one, S(0.5)), "0 state Move, 0.4 state Jump");
    assert_within(gas_animation_phase(OF(one)), 0.4, 1e-6);
}

TEST(a_blended_gait_moves_the_actor_as_far_in_one_step_as_in_many) {
    const gas_skeleton *rig = make_chain(2, ORIGIN);
    gas_clip_pointer clips[6];
    const gas_animator_desc desc = describe(rig, clips);
    clips[0] = make_slide(rig, (gas_clip_desc){"Walk", .root_joint = "a"}, 2, 0, 2);
    clips[1] = make_slide(rig, (gas_clip_desc){"Jog", .root_joint = "a"}, 1, 0, 4);
    for (int steps = 1; steps < 1000; steps *= 30) {
        actor *one = make_actor(rig, desc);
        set(one, SPEED, 2);
        for (int step = 1; step <= steps; step++)
            run_to(one, S(10) / steps * step);
        assert_at(one->place.translation, VEC(20, 0, 0), 1e-3);
    }
}

TEST(transitions_that_go_round_in_a_circle_are_reported_and_stopped) {
    actor *one = make_soldier();
    run_to(one, S(0.25));
    set(one, DIZZY, 1);
    assert_contains(run_to(one, S(0.5)), "0.25 runaway Move, 0.5 notify Step");
}

static void give_any_command(actor *one, uint64_t seed) {
    const float amount = between(&seed, 0, 5);
    const uint32_t command = pick(&seed, 6);
    if (command < 2) set(one, SPEED, amount);
    if (command == 2) set(one, AIRBORNE, amount < 2 ? 1.0F : 0.0F);
    if (command == 3) gas_animation_link(OF(one), amount < 2, S(3), NULL);
    if (command == 4) gas_montage_start(OF(one), 0, NULL, NULL);
    if (command == 5) gas_animation_enter(OF(one), (int)amount % 3, S(2), NULL);
}

TEST(slicing_a_step_changes_no_event_and_no_byte) {
    uint64_t seed = 1, hash = 0;
    actor *whole = make_soldier(), *sliced = make_soldier();
    const size_t size = gas_animation_size(whole->animator);
    gas_time now = 0;
    for (int step = 0; step < 2000; step++) {
        const gas_time until = now + 1 + pick(&seed, GAS_SECOND);
        char log[sizeof whole->log] = "";
        give_any_command(whole, seed);
        give_any_command(sliced, seed);
        while (now < until) {
            now += 1 + pick(&seed, until - now);
            const size_t length = strlen(log);
            if (*run_to(sliced, now))
                (void)snprintf(log + length, sizeof log - length, "%s%.900s", length ? ", " : "",
                               sliced->log);
        }
        assert_string_equal(run_to(whole, until), log);
        assert_memory_equal(whole->animation, sliced->animation, size);
        assert_ok(gas_animation_check(OF(whole), size, NULL));
        const float x = x_of(whole, 1);
        hash = hash_bytes(hash_bytes(hash, whole->animation, size), &x, sizeof x);
    }
    assert_int_equal(hash, 0x25794AF9C388D1D4U);
}

static void *evaluate_often(void *subject) {
    actor *one = subject;
    for (int i = 0; i < 2000; i++)
        gas_animation_evaluate(one->pose, OF(one), one->scratch, NULL);
    return NULL;
}

TEST(two_threads_evaluate_one_animation_alike) {
    actor *one = make_soldier();
    const gas_skeleton *rig = gas_pose_skeleton(one->pose);
    actor other = {one->animator, one->animation, make_pose(rig), {make_pose(rig), make_pose(rig)}};
    pthread_t thread;
    set(one, SPEED, 1);
    run_to(one, S(0.3));
    assert_int_equal(pthread_create(&thread, NULL, evaluate_often, &other), 0);
    evaluate_often(one);
    pthread_join(thread, NULL);
    assert_same_pose(one->pose, other.pose, 0);
}

TEST(damaged_bytes_are_refused_or_are_safe_to_use) {
    actor *one = make_soldier();
    const size_t size = gas_animation_size(one->animator);
    unsigned char good[2048], *bytes = (unsigned char *)one->animation;
    size_t refused = 0;
    for (uint64_t seed = 0; seed < 30; seed++)
        give_any_command(one, seed * 977);
    memcpy(good, bytes, size);
    for (size_t bit = 0; bit < 8 * size; bit++, memcpy(bytes, good, size)) {
        bytes[bit / 8] ^= 1 << bit % 8;
        const bool damaged = gas_animation_check(OF(one), size, NULL) != GAS_OK;
        gas_animation_event event;
        refused += damaged;
        for (int i = 0; !damaged && i < 50 &&
                        gas_animation_advance(OF(one), gas_animation_now(one->animation) + S(1),
                                              &event, &one->place);
             i++)
            assert_non_null(event.name);
        assert_true(damaged || isfinite(x_of(one, 1)));
    }
    assert_true(refused > 500);
}

TEST(a_failed_allocation_leaks_nothing_and_playing_allocates_nothing) {
    counted_memory memory = {0};
    const gas_skeleton *rig = make_skeleton((gas_skeleton_desc){
        .joints = GAS_LIST(gas_joint_desc, {"a"}, {"b", "a"}), .allocator = counting(&memory)});
    gas_clip_pointer clips[6];
    const gas_animator_desc desc = describe(rig, clips);
    const size_t bytes = memory.bytes;
    gas_animator *made = NULL;
    for (size_t spare = 1; !made; spare++) {
        gas_error error;
        memory.fail_from = memory.allocations + spare;
        made = gas_animator_create(rig, &desc, &error);
        if (!made) assert_status(error.status, GAS_ERROR_NO_MEMORY);
        gas_animator_destroy(made);
        assert_int_equal(memory.bytes, bytes);
    }
    memory.fail_from = 0;
    actor *one = make_actor(rig, desc);
    const size_t allocations = memory.allocations;
    for (int step = 0; step < 50; step++) {
        give_any_command(one, step * 977ULL);
        run_to(one, step * S(0.3));
        x_of(one, 0);
    }
    assert_int_equal(memory.allocations, allocations);
    clean_up_now();
}

TEST(a_bad_definition_is_refused_at_its_place) {
    const gas_skeleton *rig = make_chain(2, ORIGIN);
    gas_clip_pointer clips[6];
    const gas_animator_desc good = describe(rig, clips);
#define WITH(list, type, code, words, ...)                                                         \
    do {                                                                                           \
        gas_animator_desc desc = good;                                                             \
        desc.list.items = &(type){__VA_ARGS__};                                                    \
        desc.list.count = 1;                                                                       \
        assert_refused(gas_animator_create(rig, &desc, &error), code, words);                      \
    } while (0)
    WITH(transitions, gas_transition_desc, GAS_ERROR_UNKNOWN_NAME,
         "animator 'Soldier', transitions[0]: there is no state 'Jmup'; did you mean 'Jump'?",
         "Move", "Jmup");
    WITH(states, gas_machine_state_desc, GAS_ERROR_INVALID, "only an overlay", "Aim");
    WITH(clip_sets, gas_clip_set_desc, GAS_ERROR_MISMATCH, "cannot blend", "Bow",
         GAS_LIST(gas_clip_binding, {"Jog", "Up"}));
    WITH(layers, gas_layer_desc, GAS_ERROR_UNKNOWN_NAME, "does not bind role 'Swim'", "Swim");
    WITH(overlays, gas_overlay_desc, GAS_ERROR_INVALID, "needs a slot", "Aim");
    WITH(montages, gas_montage_desc, GAS_ERROR_BAD_NUMBER, "section 'Late'", "Jump",
         .sections = GAS_LIST(gas_section_desc, {"Late", S(3)}));
    actor *one = make_actor(rig, good);
    assert_refused(gas_animation_set(OF(one), SPEED, NAN, &error), GAS_ERROR_BAD_NUMBER, "'Speed'");
    assert_refused(gas_animation_set(one->animation,
                                     make_actor(rig, (gas_animator_desc){0})->animator, 0, 1,
                                     &error),
                   GAS_ERROR_FOREIGN_HANDLE, "this animator");
}
