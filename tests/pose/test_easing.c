/* Damped parameters, inertial transitions, and layers that match a speed. */
#include "actor.h"

static actor *make_damped(void) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const gas_clip_pointer clips[] = {make_slide(skeleton, (gas_clip_desc){"Low"}, 1, 0, 0),
                                      make_slide(skeleton, (gas_clip_desc){"High"}, 3, 8, 8)};
    const gas_layer_sample samples[] = {{"Low", 0}, {"High", 8}};
    const gas_parameter_condition half_way = {"Lift", GAS_AT_LEAST, 3.9F};
    const gas_transition_desc rise = {"First", "Second", {&half_way, 1}, .keep_phase = true};
    return make_actor(
        skeleton,
        (gas_animator_desc){
            .clips = GAS_ARRAY(clips),
            .parameters = GAS_LIST(gas_parameter_desc, {"Lift", .half_life = S(0.25)}),
            .states = GAS_LIST(gas_machine_state_desc, {"First", "Mix"}, {"Second", "Mix"}),
            .transitions = {&rise, 1},
            .layers = GAS_LIST(gas_layer_desc, {"Mix", GAS_ARRAY(samples), "Lift"})});
}

TEST(a_damped_parameter_halves_its_distance_in_each_half_life_and_then_arrives) {
    actor *one = make_damped();
    assert_ok(gas_animation_set(OF(one), 0, 8, NULL));
    for (int i = 0; i < 79; i++) {
        const double time = 0.0371 * i;
        run_to(one, S(time));
        const double expected = 8 * (1 - pow(0.5, time / 0.25));
        assert_within(gas_animation_get(OF(one), 0), expected, 1e-5);
        assert_within(x_of(one, 0), expected, 1e-4);
    }
    run_to(one, S(3));
    assert_true(gas_animation_get(OF(one), 0) == 8);
    run_to(one, S(6));
    assert_true(gas_animation_next_event(OF(one)) == GAS_FOREVER);
}

TEST(a_transition_reads_a_damped_parameter_at_the_next_beat) {
    actor *one = make_damped();
    gas_animation_set(OF(one), 0, 8, NULL);
    assert_string_equal(run_to(one, S(1)), "0 state First, 0.25 state Second");
}

TEST(a_damped_parameter_turns_back_from_where_it_has_got_to) {
    actor *one = make_damped();
    gas_animation_set(OF(one), 0, 8, NULL);
    run_to(one, S(0.11));
    const float reached = gas_animation_get(OF(one), 0);
    gas_animation_set(OF(one), 0, 0, NULL);
    assert_true(gas_animation_get(OF(one), 0) == reached);
    run_to(one, S(0.61));
    assert_within(gas_animation_get(OF(one), 0), reached / 4, 1e-6);
}

TEST(slicing_a_step_changes_no_bit_of_a_damped_animation) {
    actor *whole = make_damped();
    actor *sliced = make_damped();
    uint64_t seed = 1;
    gas_animation_set(OF(whole), 0, 8, NULL);
    gas_animation_set(OF(sliced), 0, 8, NULL);
    run_to(whole, S(1));
    for (gas_time time = 0; time < S(1); time += pick(&seed, (size_t)S(0.02)))
        run_to(sliced, time);
    run_to(sliced, S(1));
    assert_memory_equal(whole->animation, sliced->animation, gas_animation_size(whole->animator));
}

/* ---- Inertia ---- */

/* States 0 to 2, each entered when the parameter is its number. */
static actor *make_switcher(const gas_skeleton *skeleton, const gas_clip_pointer clips[3],
                            bool last_is_inertial) {
    const gas_parameter_condition is[] = {
        {"Which", GAS_EQUAL, 0}, {"Which", GAS_EQUAL, 1}, {"Which", GAS_EQUAL, 2}};
    const gas_transition_desc transitions[] = {
        {NULL, "A", {&is[0], 1}, S(0.3), .inertial = true},
        {NULL, "B", {&is[1], 1}, S(0.5), .inertial = true},
        {NULL, "C", {&is[2], 1}, S(0.4), .inertial = last_is_inertial}};
    return make_actor(skeleton, (gas_animator_desc){
                                    .clips = {clips, 3},
                                    .parameters = GAS_LIST(gas_parameter_desc, {"Which"}),
                                    .states = GAS_LIST(gas_machine_state_desc, {"A"}, {"B"}, {"C"}),
                                    .transitions = GAS_ARRAY(transitions),
                                    .layers = GAS_LIST(gas_layer_desc, {"A"}, {"B"}, {"C"})});
}

TEST(an_inertial_offset_dies_away_as_a_hermite_cubic) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const gas_clip_pointer clips[] = {make_slide(skeleton, (gas_clip_desc){"A"}, 2, 0, 6),
                                      make_slide(skeleton, (gas_clip_desc){"B"}, 2, -1, -3),
                                      make_slide(skeleton, (gas_clip_desc){"C"}, 2, 0, 0)};
    actor *one = make_switcher(skeleton, clips, true);
    run_to(one, S(1));
    gas_animation_set(OF(one), 0, 1, NULL);
    for (int i = 0; i < 28; i++) {
        const double time = 0.025 * i;
        run_to(one, S(1 + time));
        /* It was at 3 and going at 3, where the new clip is at -1 and goes at -1. */
        const double s = fmin(time / 0.5, 1);
        const double offset =
            4 * (2 * s * s * s - 3 * s * s + 1) + 4 * 0.5 * (s * s * s - 2 * s * s + s);
        assert_within(x_of(one, 0), -1 - time + offset, 1e-3);
    }
}

TEST(a_step_key_at_an_inertial_transition_is_no_velocity) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const gas_joint_track_desc jump = {"a", GAS_JOINT_TRANSLATION, GAS_STEP,
                                       2,   FLOATS(0, 1),          FLOATS(0, 0, 0, 5, 0, 0)};
    const gas_clip_pointer clips[] = {make_clip(skeleton, (gas_clip_desc){"A", {&jump, 1}, S(2)}),
                                      make_slide(skeleton, (gas_clip_desc){"B"}, 2, 0, 0),
                                      make_slide(skeleton, (gas_clip_desc){"C"}, 2, 0, 0)};
    actor *one = make_switcher(skeleton, clips, true);
    run_to(one, S(1));
    gas_animation_set(OF(one), 0, 1, NULL);
    run_to(one, S(1.25));
    assert_within(x_of(one, 0), 2.5, 1e-4);
}

/* Every joint goes from one transform to another, over longer than the test. */
static gas_clip *make_drift(const gas_skeleton *skeleton, const char *name, uint64_t *seed) {
    gas_joint_track_desc tracks[2 * COUNT(NAMES)];
    gas_vec3 places[COUNT(NAMES)][2];
    gas_quat turns[COUNT(NAMES)][2];
    static const float TIMES[] = {0, 3};
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        for (size_t key = 0; key < 2; key++) {
            places[i][key] = any_vector(seed, -1, 1);
            turns[i][key] = about(any_vector(seed, 0.1F, 1), between(seed, -70, 70));
        }
        tracks[2 * i] = (gas_joint_track_desc){NAMES[i], GAS_JOINT_TRANSLATION, GAS_LINEAR, 2,
                                               TIMES,    &places[i]->x};
        tracks[2 * i + 1] = (gas_joint_track_desc){NAMES[i], GAS_JOINT_ROTATION, GAS_LINEAR, 2,
                                                   TIMES,    &turns[i]->x};
    }
    return make_clip(skeleton, (gas_clip_desc){name, GAS_ARRAY(tracks), .root_joint = "k"});
}

static void pose_at(actor *one, gas_time time, gas_transform joints[COUNT(NAMES)]) {
    run_to(one, time);
    x_of(one, 0);
    for (size_t i = 0; i < COUNT(NAMES); i++)
        joints[i] = gas_pose_get(one->pose, (int)i);
}

static gas_vec3 spin_between(gas_transform from, gas_transform to) {
    const gas_quat turn = gas_quat_multiply(to.rotation, gas_quat_conjugate(from.rotation));
    return gas_vec3_scale(VEC(turn.x, turn.y, turn.z), turn.w < 0 ? -2 : 2);
}

TEST(no_joint_jumps_or_changes_its_velocity_however_inertial_transitions_pile_up) {
    const gas_time step = GAS_MILLISECOND / 2;
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t seed = round;
        const gas_skeleton *skeleton = make_tree(&seed, GAS_LANES_WIDEST);
        const gas_clip *first = make_drift(skeleton, "A", &seed);
        const gas_clip *second = make_drift(skeleton, "B", &seed);
        const gas_clip_pointer clips[] = {first, second, make_drift(skeleton, "C", &seed)};
        actor *one = make_switcher(skeleton, clips, round % 2);
        gas_time time = S(0.3);
        for (uint32_t which = 0, turn = 0; turn < 3; turn++) {
            gas_transform earlier[COUNT(NAMES)], before[COUNT(NAMES)];
            gas_transform after[COUNT(NAMES)], later[COUNT(NAMES)];
            time += S(0.05) + pick(&seed, (size_t)S(0.3));
            which = (which + 1 + pick(&seed, 2)) % 3;
            pose_at(one, time - step, earlier);
            pose_at(one, time, before);
            gas_animation_set(OF(one), 0, (float)which, NULL);
            pose_at(one, time, after);
            pose_at(one, time + step, later);
            for (size_t i = 0; i < COUNT(NAMES); i++) {
                assert_same_joint(after[i], before[i], 1e-4);
                if (which == 2 && round % 2 == 0) continue;
                /* Within 0.4 a second, where a cross-fade would change it by up to 8. */
                assert_at(gas_vec3_sub(later[i].translation, after[i].translation),
                          gas_vec3_sub(before[i].translation, earlier[i].translation), 2e-4);
                assert_at(spin_between(after[i], later[i]), spin_between(earlier[i], before[i]),
                          2e-4);
            }
        }
        assert_ok(gas_animation_check(OF(one), gas_animation_size(one->animator), NULL));
        clean_up_now();
    }
}

/* ---- Matching a speed ---- */

/* How long a cycle takes, with these values of X, Y and Speed. */
static double cycle_of(gas_layer_desc layer, float x, float y, float speed) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const gas_clip_pointer clips[] = {make_slide(skeleton, (gas_clip_desc){"Idle"}, 5, 0, 0),
                                      make_slide(skeleton, (gas_clip_desc){"Walk"}, 1, 0, 0),
                                      make_slide(skeleton, (gas_clip_desc){"Run"}, 0.5F, 0, 0)};
    layer.name = "Move";
    actor *one = make_actor(
        skeleton, (gas_animator_desc){.clips = GAS_ARRAY(clips),
                                      .parameters = GAS_LIST(gas_parameter_desc, {"X", x}, {"Y", y},
                                                             {"Speed", speed}),
                                      .states = GAS_LIST(gas_machine_state_desc, {"Move"}),
                                      .layers = {&layer, 1}});
    run_to(one, 0);
    return gas_to_seconds(gas_animation_next_event(OF(one)));
}

TEST(a_layer_that_matches_a_speed_takes_as_long_as_its_stride_does) {
    const gas_layer_sample gaits[] = {{"Idle", 0}, {"Walk", 2}, {"Run", 6}};
    const gas_layer_desc line = {NULL, GAS_ARRAY(gaits), "X", .match_speed = "X"};
    assert_within(cycle_of(line, 0, 0, 0), 5, 1e-6);
    assert_within(cycle_of(line, 1, 0, 0), 1.0 / 1, 1e-6);
    assert_within(cycle_of(line, 4, 0, 0), 2.5 / 4, 1e-6);
    assert_within(cycle_of(line, 12, 0, 0), 3.0 / 12, 1e-6);
    assert_within(cycle_of(line, 3e38F, 0, 0), 0.005, 1e-6);

    const gas_layer_sample ways[] = {{"Walk", 2, 0}, {"Walk", 0, 2}, {"Idle"}};
    const gas_layer_desc plane = {NULL, GAS_ARRAY(ways), "X", "Y", .match_speed = "Speed"};
    assert_within(cycle_of(plane, 1, 1, 2), sqrt(2) / 2, 1e-6);

    const gas_layer_sample only = {"Walk", .rate = 2, .speed = 3};
    const gas_layer_desc alone = {NULL, {&only, 1}, .match_speed = "Speed"};
    assert_within(cycle_of(alone, 0, 0, -6), 0.25, 1e-6);
    assert_within(cycle_of(alone, 0, 0, 0), 50, 1e-6);
}

TEST(an_animator_with_no_world_refuses_a_formula) {
    const gas_skeleton *skeleton = make_chain(2, X);
    assert_refused(gas_animator_create(
                       skeleton,
                       &(gas_animator_desc){
                           .parameters = GAS_LIST(gas_parameter_desc, {"Pace", .value = "speed"})},
                       &error),
                   GAS_ERROR_INVALID, "a formula needs a world");
}
