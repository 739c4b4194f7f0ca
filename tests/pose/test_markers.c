/* Sync markers. */
#include "actor.h"

#include <gaskit/gltf.h>

KEEPER(gltf)

/* Joint a swings between -reach and reach on x. It is at the front and the back at these times. */
static gas_clip *make_gait(const gas_skeleton *skeleton, const char *name, float length,
                           float reach, float front, float back, bool marked) {
    const bool front_first = front < back;
    const float first = fminf(front, back), second = fmaxf(front, back);
    const float at_first = front_first ? reach : -reach;
    const float seam = -at_first + 2 * at_first * (length - second) / (length - second + first);
    const float times[] = {0, first, second, length};
    const float values[] = {seam, 0, 0, at_first, 0, 0, -at_first, 0, 0, seam, 0, 0};
    const gas_joint_track_desc track = {"a", .count = 4, times, values};
    const gas_marker_desc markers[] = {{front_first ? "Front" : "Back", S(first)},
                                       {front_first ? "Back" : "Front", S(second)}};
    const gas_notify_desc step = {"Step", S(front)};
    return make_clip(skeleton, (gas_clip_desc){name,
                                               {&track, 1},
                                               .notifies = {&step, 1},
                                               .markers = {markers, marked ? 2 : 0}});
}

static const gas_layer_sample GAITS[] = {{"Walk", 0}, {"Run", 1}};

/* Its layer Move blends Walk and Run by its one parameter. `more` has the rest. */
static actor *make_runner(const gas_skeleton *skeleton, const gas_clip *walk, const gas_clip *run,
                          gas_animator_desc more) {
    const gas_clip_pointer clips[] = {walk, run};
    const gas_parameter_desc mix = {"Mix"};
    const gas_machine_state_desc states[] = {{"Move"}, {"Run"}};
    const gas_layer_desc layers[] = {{"Move", GAS_ARRAY(GAITS), "Mix"}, {"Run"}};
    return make_actor(skeleton, (gas_animator_desc){NULL,
                                                    GAS_ARRAY(clips),
                                                    {&mix, 1},
                                                    GAS_ARRAY(states),
                                                    more.transitions,
                                                    more.overlays,
                                                    GAS_ARRAY(layers),
                                                    more.clip_sets});
}

static actor *make_swinger(bool marked, gas_animator_desc more) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const gas_clip *walk = make_gait(skeleton, "Walk", 1, 2, 0.125F, 0.75F, marked);
    return make_runner(skeleton, walk, make_gait(skeleton, "Run", 0.5F, 4, 0.375F, 0.125F, marked),
                       more);
}

/* How far a joint goes along an axis in two seconds. */
static double travel_of(actor *one, float mix, int joint, gas_vec3 axis) {
    double least = INFINITY, most = -INFINITY;
    gas_animation_set(OF(one), 0, mix, NULL);
    const gas_time start = gas_animation_now(one->animation);
    for (gas_time time = 0; time < S(2); time += GAS_MILLISECOND) {
        run_to(one, start + time);
        x_of(one, 0);
        least = fmin(least, gas_vec3_dot(position(one->pose, joint), axis));
        most = fmax(most, gas_vec3_dot(position(one->pose, joint), axis));
    }
    return most - least;
}

TEST(gaits_that_are_out_of_step_cancel_unless_they_have_markers) {
    actor *marked = make_swinger(true, (gas_animator_desc){0});
    for (int tenths = 0; tenths <= 10; tenths++)
        assert_within(travel_of(marked, 0.1F * (float)tenths, 0, X), 4 + 0.4 * tenths, 0.03);
    assert_true(travel_of(make_swinger(false, (gas_animator_desc){0}), 0.5F, 0, X) < 3);
}

TEST(the_heaviest_clip_plays_evenly_and_the_others_follow_it_from_marker_to_marker) {
    actor *one = make_swinger(true, (gas_animator_desc){0});
    gas_animation_set(OF(one), 0, 0.25F, NULL);
    /* The cycle takes 0.875. Both swing straight from marker to marker, so Run is twice Walk. */
    for (int i = 0; i < 200; i++) {
        const double phase = fmod(0.013 * i / 0.875 + 0.875, 1);
        const double walk =
            phase < 0.625 ? 2 - 4 * phase / 0.625 : -2 + 4 * (phase - 0.625) / 0.375;
        run_to(one, S(0.013 * i));
        assert_within(x_of(one, 0), 1.25 * walk, 1e-4);
    }
}

TEST(a_change_of_leader_moves_no_joint_and_skips_no_step) {
    actor *one = make_swinger(true, (gas_animator_desc){0});
    size_t steps = 0;
    for (int i = 1; i <= 120; i++) {
        for (const char *log = run_to(one, S(0.0625 * i)); (log = strstr(log, "Step")); log++)
            steps++;
        const float before = x_of(one, 0);
        gas_animation_set(OF(one), 0, i % 2 ? 0.5001F : 0.4999F, NULL);
        if (i > 1) assert_within(x_of(one, 0), before, 2e-3);
    }
    /* 7.5 s at 0.75 s a cycle. */
    assert_in_range(steps, 10, 11);
}

TEST(a_kept_phase_a_linked_set_and_an_overlay_in_step_all_keep_the_gait) {
    const gas_transition_desc go = {"Move", "Run", .after = S(0.3), .keep_phase = true};
    const gas_clip_binding binding = {"Walk", "Run"};
    const gas_clip_set_desc sets[] = {{"Plain"}, {"Hasty", {&binding, 1}}};
    const gas_overlay_desc over = {"Run", .in_step = true};
    actor *plain = make_swinger(true, (gas_animator_desc){0});
    actor *kept = make_swinger(true, (gas_animator_desc){.transitions = {&go, 1}});
    actor *linked = make_swinger(true, (gas_animator_desc){.clip_sets = GAS_ARRAY(sets)});
    actor *overlaid = make_swinger(true, (gas_animator_desc){.overlays = {&over, 1}});
    actor *const all[] = {plain, kept, linked, overlaid};
    for (size_t i = 0; i < COUNT(all); i++)
        run_to(all[i], S(0.3));
    assert_ok(gas_animation_link(OF(linked), 1, 0, NULL));
    for (size_t i = 1; i < COUNT(all); i++)
        assert_within(x_of(all[i], 0), 2 * x_of(plain, 0), 1e-4);
}

TEST(clips_that_play_once_start_and_end_together_and_meet_at_their_markers) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const gas_marker_desc early = {"Peak", S(0.25)}, late = {"Peak", S(0.75)};
    const gas_clip_pointer clips[] = {
        make_slide(skeleton, (gas_clip_desc){"Walk", .markers = {&early, 1}}, 1, 0, 0),
        make_slide(skeleton, (gas_clip_desc){"Run", .markers = {&late, 1}}, 1, 0, 8)};
    actor *one = make_actor(
        skeleton, (gas_animator_desc){.clips = GAS_ARRAY(clips),
                                      .parameters = GAS_LIST(gas_parameter_desc, {"Mix", 0.25F}),
                                      .states = GAS_LIST(gas_machine_state_desc, {"Hop"}),
                                      .layers = GAS_LIST(gas_layer_desc, {"Hop", GAS_ARRAY(GAITS),
                                                                          "Mix", .once = true})});
    static const double TIMES[] = {0, 0.125, 0.25, 0.625, 1, 5};
    static const double PLACES[] = {0, 3, 6, 7, 8, 8};
    for (size_t i = 0; i < COUNT(TIMES); i++) {
        run_to(one, S(TIMES[i]));
        assert_within(x_of(one, 0), PLACES[i] / 4, 1e-5);
    }
}

TEST(a_follower_gives_one_lap_of_root_motion_for_each_of_the_leaders) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const gas_marker_desc early[] = {{"L", S(0.1)}, {"R", S(0.3)}},
                          late[] = {{"R", S(0.2)}, {"L", S(0.9)}};
    const gas_clip *walk = make_slide(
        skeleton, (gas_clip_desc){"Walk", .root_joint = "a", .markers = GAS_ARRAY(early)}, 1, 0, 2);
    const gas_clip *run = make_slide(
        skeleton, (gas_clip_desc){"Run", .root_joint = "a", .markers = GAS_ARRAY(late)}, 1, 0, 6);
    actor *one = make_runner(skeleton, walk, run, (gas_animator_desc){0});
    gas_animation_set(OF(one), 0, 0.25F, NULL);
    run_to(one, S(0.37));
    run_to(one, S(5));
    assert_within(one->place.translation.x, 5 * 3, 1e-4);
}

TEST(markers_that_cannot_keep_in_step_are_refused) {
    const gas_skeleton *skeleton = make_chain(2, X);
    const gas_marker_desc backward[] = {{"L", S(0.5)}, {"R", S(0.5)}}, late = {"L", S(1)};
    assert_refused(
        gas_clip_create(skeleton,
                        &(gas_clip_desc){"A", .duration = S(1), .markers = GAS_ARRAY(backward)},
                        &error),
        GAS_ERROR_BAD_NUMBER, "marker 'R' must be later");
    assert_refused(gas_clip_create(skeleton,
                                   &(gas_clip_desc){"A", .duration = S(1), .markers = {&late, 1}},
                                   &error),
                   GAS_ERROR_BAD_NUMBER, "before the clip's end");
    const gas_clip_pointer clips[] = {
        make_gait(skeleton, "Walk", 1, 1, 0.1F, 0.5F, true),
        make_slide(skeleton, (gas_clip_desc){"Run", .markers = {backward, 1}}, 1, 0, 0)};
    const gas_animator_desc desc = {
        .clips = GAS_ARRAY(clips),
        .parameters = GAS_LIST(gas_parameter_desc, {"Mix"}),
        .layers = GAS_LIST(gas_layer_desc, {"Move", GAS_ARRAY(GAITS), "Mix"})};
    assert_refused(gas_animator_create(skeleton, &desc, &error), GAS_ERROR_MISMATCH,
                   "clips 'Walk' and 'Run' cannot keep in step");
}

/* The markers are where its left forepaw is furthest forward and back. */
static actor *make_fox(bool marked) {
    gas_error error;
    const gas_gltf *file =
        keep_gltf(gas_gltf_load(public_data("gltf/Fox.glb"), NULL, &error), &error);
    gas_skeleton_desc joints;
    gas_gltf_skeleton(file, &joints);
    const gas_skeleton *skeleton = make_skeleton(joints);
    static const gas_marker_desc MARKERS[2][2] = {{{"Push", S(0.384)}, {"Reach", S(0.679)}},
                                                  {{"Reach", S(0.338)}, {"Push", S(1.014)}}};
    const gas_clip *clips[2];
    for (size_t i = 0; i < 2; i++) {
        gas_clip_desc desc;
        gas_gltf_clip(file, gas_gltf_find_clip(file, GAITS[i].role, NULL), &desc);
        desc.markers.items = MARKERS[i];
        desc.markers.count = marked ? 2 : 0;
        clips[i] = make_clip(skeleton, desc);
    }
    return make_runner(skeleton, clips[0], clips[1], (gas_animator_desc){0});
}

TEST(the_foxs_forepaw_travels_half_way_between_its_walk_and_its_run) {
    actor *fox = make_fox(true);
    const int paw = gas_find_joint(gas_pose_skeleton(fox->pose), "b_LeftHand_011", NULL);
    assert_within(travel_of(fox, 0, paw, Z), 43, 0.6);
    assert_within(travel_of(fox, 1, paw, Z), 78, 0.6);
    assert_within(travel_of(fox, 0.5F, paw, Z), (43 + 78) / 2.0, 3);
    assert_within(travel_of(make_fox(false), 0.5F, paw, Z), 32, 0.6);
}
