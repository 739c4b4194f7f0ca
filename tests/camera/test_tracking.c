/* The offset, turning with a target, dead zones, and smoothing for each axis and mode. */
#include "filming.h"

#define MODES(...) .modes = GAS_LIST(gas_mode_override, __VA_ARGS__)

static gas_vec3 looks(const film *f) {
    return gas_quat_rotate(f->camera.view.rotation, gas_camera_rig_definition(f->rig)->own_forward);
}

TEST(an_offset_is_along_the_cameras_own_axes_in_any_engine) {
    film *unity = FILM(SETTINGS(.distance = 4, .direction = {1}, .offset = {0.5F, 0.25F}));
    CAST(unity, {1});
    assert_camera(unity, -4, 0.25F, -0.5F);
    film *godot = FILM(SETTINGS(.distance = 4, .direction = {1}, .offset = {0.5F, 0.25F}),
                       .own_forward = {0, 0, -1});
    CAST(godot, {1});
    assert_camera(godot, -4, 0.25F, 0.5F);
    film *unreal = FILM(SETTINGS(.distance = 4, .offset = {0, 0.5F, 0.25F}), .own_forward = {1},
                        .own_up = {0, 0, 1});
    CAST(unreal, {1});
    assert_camera(unreal, -4, 0.5F, 0.25F);
}

TEST(a_volume_swaps_shoulders_over_its_blend_and_a_group_has_no_offset) {
    film *f = FILM(SETTINGS(.distance = 4, .offset = {1}, .field_of_view = GAS_DEGREES(90)),
                   VOLUMES({1, SETTINGS(.offset = {-1}), .blend = GAS_SECOND}));
    CAST(f, {1}, {2, {10}});
    assert_ok(gas_camera_enter(&f->camera, f->rig, 1, NULL));
    roll(f, 0.25);
    assert_camera(f, 1 - 2 * 0.15625F, 0, -4);
    assert_ok(gas_camera_set_mode(&f->camera, f->rig, GAS_CAMERA_GROUP, 0, NULL));
    roll(f, 0);
    assert_camera(f, 5, 0, -5);
}

TEST(a_camera_that_turns_stays_behind_its_target_and_keeps_its_tilt) {
    film *f = FILM(SETTINGS(.distance = 5, .direction = {0, -3, 4}, .turns_with_target = true));
    CAST(f, {1, .facing = {0, 0, 1}});
    assert_camera(f, 0, 3, -4);
    CAST(f, {1, .facing = {7, 100, 0}});
    assert_camera(f, -4, 3, 0);
    CAST(f, {1, .facing = {0, 0, -1}});
    assert_camera(f, 0, 3, 4);

    film *z_up = FILM(SETTINGS(.distance = 5, .turns_with_target = true), .own_forward = {1},
                      .own_up = {0, 0, 1});
    CAST(z_up, {1, .facing = {0, 1, 0}});
    assert_camera(z_up, 0, -5, 0);
}

TEST(a_facing_that_is_zero_or_upright_holds_the_heading_and_a_players_direction_wins) {
    film *f = FILM(SETTINGS(.distance = 5, .turns_with_target = true));
    CAST(f, {1, .facing = {1}});
    CAST(f, {1});
    assert_camera(f, -5);
    CAST(f, {1, .facing = {0, -2, 0}});
    assert_camera(f, -5);
    f->step.direction = VEC(0, 0, -1);
    CAST(f, {1, .facing = {1}});
    assert_camera(f, 0, 0, 5);
}

TEST(a_camera_that_looks_straight_down_turns_the_top_of_its_picture) {
    film *f = FILM(SETTINGS(.distance = 5, .turns_with_target = true), .own_forward = {0, 0, -1},
                   .up = {0, 0, 1});
    CAST(f, {1, .facing = {1}});
    assert_camera(f, 0, 0, 5);
    assert_at(gas_quat_rotate(f->camera.view.rotation, VEC(0, 1, 0)), VEC(1), 1e-6);
}

TEST(a_dead_zone_holds_the_camera_until_its_edge_and_a_cut_centres_it) {
    film *f = FILM(SETTINGS(.distance = 5, .direction = {4, -3, 0}, .dead_zone = {2, 1}));
    CAST(f, {1});
    CAST(f, {1, {0, 0.9F, 1.9F}});
    assert_camera(f, -4, 3, 0);
    CAST(f, {1, {10, 3, -5}});
    assert_camera(f, 6, 5, -3);
    CAST(f, {1, {10, 1, -1}});
    assert_camera(f, 6, 5, -3);
    assert_ok(gas_camera_snap(&f->camera, NULL));
    roll(f, 0);
    assert_camera(f, 6, 4, -1);
}

TEST(each_mode_has_its_own_smoothing_and_a_volume_overrides_that) {
    film *f = FILM(SETTINGS(.smoothing = 1, .height = 2, .min_distance = 1),
                   VOLUMES({1, SETTINGS(.smoothing = 9)}, {2, SETTINGS(GROUP)}),
                   MODES({GAS_CAMERA_FOLLOW, SETTINGS(.smoothing = 5), "height"},
                         {GAS_CAMERA_GROUP, SETTINGS(.smoothing = 2)}));
    CAST(f, {1, {100}});
    CAST(f, {1});
    roll(f, 0.5);
    assert_camera(f, 100 * expf(-2.5F), 0, -1);
    assert_ok(gas_camera_enter(&f->camera, f->rig, 2, NULL));
    roll(f, 0);
    CAST(f, {1, {100}});
    roll(f, 0.5);
    assert_camera(f, 100 - 100 * expf(-1), 0, -1);
    assert_ok(gas_camera_enter(&f->camera, f->rig, 1, NULL));
    assert_within(in_force(f).smoothing, 9, 0);
}

TEST(a_mode_that_is_none_is_repeated_or_changes_the_mode_is_refused) {
    gas_error error;
    assert_null(gas_camera_rig_create(&(gas_camera_rig_desc){MODES({0})}, &error));
    assert_error(error, GAS_ERROR_INVALID, "modes[0]");
    assert_null(gas_camera_rig_create(
        &(gas_camera_rig_desc){MODES({GAS_CAMERA_GROUP}, {GAS_CAMERA_GROUP})}, &error));
    assert_error(error, GAS_ERROR_DUPLICATE, "given twice");
    assert_null(gas_camera_rig_create(
        &(gas_camera_rig_desc){MODES({GAS_CAMERA_FOLLOW, SETTINGS(GROUP)})}, &error));
    assert_error(error, GAS_ERROR_INVALID, "cannot change the mode");
}

/* ---- Against a model that takes tiny steps, and solves nothing ---- */

typedef struct lag {
    double rate, zone;
    double target, goal, shown;
} lag;

static void creep(lag *model, double speed, double seconds) {
    enum { STEPS = 5000 };
    const double step = seconds / STEPS;
    for (int i = 0; i < STEPS; i++) {
        const double before = model->goal;
        model->target += speed * step;
        model->goal = fmin(fmax(before, model->target - model->zone), model->target + model->zone);
        const double slope = model->rate * (before - model->shown);
        const double middle = model->shown + slope * step / 2;
        model->shown += model->rate * ((before + model->goal) / 2 - middle) * step;
        if (model->rate == 0) model->shown = model->goal;
    }
}

static const int RATES[] = {2, 30, 144};

static float any_or_zero(uint64_t *seed, float most) {
    return pick(seed, 4) ? any_vector(seed, most / 10, most).x : 0;
}

TEST(each_axis_follows_the_model_at_any_frame_rate) {
    for (uint64_t round = setting("GASKIT_ROUNDS", 60); round--; clean_up_now()) {
        uint64_t seed = round / COUNT(RATES);
        const int rate = RATES[round % COUNT(RATES)];
        lag model[3] = {{0}};
        for (size_t i = 0; i < 3; i++) {
            model[i].rate = any_or_zero(&seed, 8);
            model[i].zone = any_or_zero(&seed, 2);
        }
        const float yaw = any_vector(&seed, -3, 3).x;
        const gas_vec3 axes[] = {{cosf(yaw), 0, -sinf(yaw)}, {0, 1, 0}, {sinf(yaw), 0, cosf(yaw)}};
        film *f = FILM(SETTINGS(.direction = {sinf(yaw), -0.7F, cosf(yaw)},
                                .axis_smoothing = {model[0].rate, model[1].rate, model[2].rate},
                                .dead_zone = {model[0].zone, model[1].zone, model[2].zone}));
        CAST(f, {1});
        for (int leg = 0; leg < 6; leg++) {
            gas_vec3 expected = {0};
            f->targets->velocity = expected;
            for (size_t i = 0; i < 3; i++) {
                const float speed = any_vector(&seed, -8, 8).x;
                creep(&model[i], speed, 0.5);
                f->targets->velocity = gas_vec3_add_scaled(f->targets->velocity, axes[i], speed);
                expected = gas_vec3_add_scaled(expected, axes[i], (float)model[i].shown);
            }
            for (int frame = 0; frame < rate / 2; frame++)
                roll_for(f, GAS_SECOND / rate);
            assert_at(f->camera.view.position, expected, 2e-4);
        }
    }
}

TEST(turning_follows_the_model_at_any_frame_rate_and_through_whole_turns) {
    for (uint64_t round = setting("GASKIT_ROUNDS", 60); round--; clean_up_now()) {
        uint64_t seed = round / COUNT(RATES);
        const int rate = RATES[round % COUNT(RATES)];
        lag model = {pick(&seed, 4) ? any_vector(&seed, 3, 9).x : 0};
        model.zone = any_or_zero(&seed, 0.6F);
        film *f = FILM(SETTINGS(.direction = {0, -3, 4}, .turns_with_target = true, .smoothing = 0,
                                .turn_smoothing = model.rate, .turn_dead_zone = model.zone));
        CAST(f, {1, .facing = {0, 0, 1}});
        for (int leg = 0; leg < 10; leg++) {
            const double start = model.target;
            const float speed = f->targets->turn_rate = any_vector(&seed, -2, 4).x;
            creep(&model, speed, 0.5);
            for (int frame = 1; frame <= rate / 2; frame++) {
                const double heading = start + (double)speed * frame / rate;
                f->targets->facing = VEC(sin(heading), 0, cos(heading));
                roll_for(f, GAS_SECOND / rate);
            }
            assert_at(looks(f), VEC(0.8 * sin(model.shown), -0.6, 0.8 * cos(model.shown)), 2e-4);
        }
    }
}
