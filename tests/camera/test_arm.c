/* The spring arm. */
#include "filming.h"

/* The host's scenery: all that is behind a plane across z. */
typedef struct wall {
    float z;
    int sweeps;
} wall;

static float sweep_to_wall(gas_vec3 from, gas_vec3 to, float radius, void *user) {
    wall *scenery = user;
    scenery->sweeps++;
    const float length = gas_vec3_distance(from, to);
    if (to.z >= from.z || to.z - radius >= scenery->z) return length;
    return length * (from.z - radius - scenery->z) / (from.z - to.z);
}

static film *before(wall *scenery, film *f) {
    f->step.sweep = sweep_to_wall;
    f->step.user = scenery;
    CAST(f, {1});
    return f;
}

#define ARM .distance = 10, .arm_radius = 0.5F

TEST(scenery_brings_the_camera_in_at_once_along_the_line_from_its_target) {
    wall scenery = {-100};
    film *f = before(&scenery, FILM(SETTINGS(ARM, .height = 2, .offset = {1}, .smoothing = 1)));
    assert_camera(f, 1, 2, -10);
    assert_int_equal(f->camera.limits, 0);
    scenery.z = -4.5F;
    roll(f, 0);
    assert_camera(f, 0.4F, 2, -4);
    assert_int_equal(f->camera.limits, GAS_CAMERA_BLOCKED);
    assert_within(f->camera.shortening, 0.6, 1e-6);
}

TEST(it_goes_back_out_alike_at_any_frame_rate_and_ends_exactly) {
    for (int rate = 2; rate <= 240; rate *= 5) {
        wall scenery = {-2.5F};
        film *f = before(&scenery, FILM(SETTINGS(ARM, .arm_recovery = 3)));
        scenery.z = -6.5F;
        for (int frame = 0; frame < rate / 2; frame++)
            roll_for(f, GAS_SECOND / rate);
        assert_camera(f, 0, 0, -6 + 4 * expf(-1.5F));
        scenery.z = -100;
        roll(f, 10);
        assert_within(f->camera.view.position.z, -10, 0);
    }
}

TEST(an_arm_adds_no_lag_to_a_zoom_and_no_sweep_is_made_without_one) {
    wall scenery = {-100};
    film *f = before(&scenery, FILM(SETTINGS(ARM)));
    f->step.zoom = 3;
    roll(f, 0.01);
    assert_camera(f, 0, 0, -30);
    scenery.sweeps = 0;
    before(&scenery, FILM(SETTINGS(.distance = 200)));
    assert_int_equal(scenery.sweeps, 0);
}

TEST(no_lag_lead_turn_or_blend_of_its_own_takes_it_through_the_wall) {
    uint64_t seed = 1;
    wall scenery = {-3};
    film *f = before(&scenery, FILM(SETTINGS(ARM, .smoothing = 2, .lead = GAS_SECOND,
                                             .turns_with_target = true, .dead_zone = {1, 1, 1}),
                                    VOLUMES({1, SETTINGS(.distance = 1, .offset = {0, 0, -4}),
                                             .blend = GAS_SECOND})));
    int blocked = 0;
    for (int frame = 0; frame < 1000; frame++) {
        if (!pick(&seed, 10))
            (pick(&seed, 2) ? gas_camera_enter : gas_camera_leave)(&f->camera, f->rig, 1, NULL);
        if (!pick(&seed, 30)) gas_camera_toggle_mode(&f->camera, f->rig, GAS_SECOND, NULL);
        f->targets->position = any_vector(&seed, -2, 2);
        f->targets->velocity = any_vector(&seed, -9, 9);
        f->targets->facing = any_vector(&seed, -0.5F, 1);
        roll(f, 0.05);
        assert_true(f->camera.view.position.z >= -2.5001F);
        blocked += f->camera.limits == GAS_CAMERA_BLOCKED;
    }
    assert_true(blocked > 100);
}

TEST(a_blend_to_and_from_a_cut_behind_the_wall_has_no_jump) {
    wall scenery = {-4.5F};
    film *f = before(&scenery, FILM(SETTINGS(ARM)));
    assert_ok(gas_camera_cut(&f->camera, &(gas_view){{0, 0, -20}}, GAS_SECOND, NULL));
    roll(f, 0);
    assert_camera(f, 0, 0, -4);
    roll(f, 0.5);
    assert_camera(f, 0, 0, -12);
    roll(f, 0.5);
    assert_camera(f, 0, 0, -20);
    assert_ok(gas_camera_release(&f->camera, GAS_SECOND, NULL));
    roll(f, 0);
    assert_camera(f, 0, 0, -20);
    roll(f, 0.5);
    assert_camera(f, 0, 0, -12);
    roll(f, 0.5);
    assert_camera(f, 0, 0, -4);
}

TEST(a_snap_drops_the_recovery_and_with_no_targets_the_view_holds) {
    wall scenery = {-4.5F};
    film *f = before(&scenery, FILM(SETTINGS(ARM)));
    scenery.z = -100;
    f->step.targets.count = 0;
    roll(f, 1);
    assert_camera(f, 0, 0, -4);
    assert_ok(gas_camera_snap(&f->camera, NULL));
    CAST(f, {1});
    assert_camera(f, 0, 0, -10);
}

static float give(gas_vec3 from, gas_vec3 to, float radius, void *answer) {
    (void)from, (void)to, (void)radius;
    return *(float *)answer;
}

TEST(any_answer_of_the_hosts_gives_a_view) {
    static float ANSWERS[][2] = {{NAN, -10}, {INFINITY, -10}, {-INFINITY, 0}, {-1, 0}, {0, 0}};
    for (size_t i = 0; i < COUNT(ANSWERS); i++) {
        film *f = FILM(SETTINGS(ARM));
        f->step.sweep = give;
        f->step.user = ANSWERS[i];
        CAST(f, {1});
        assert_camera(f, 0, 0, ANSWERS[i][1]);
    }
}
