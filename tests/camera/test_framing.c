#include "filming.h"

TEST(points_a_thousand_apart_at_ninety_degrees_put_the_camera_five_hundred_back) {
    film *f = FILM(SETTINGS(GROUP));
    CAST(f, {1, {-500}}, {2, {500}});
    assert_camera(f, 0, 0, -500);
    assert_turned(f->camera.view.rotation, gas_quat_identity(), 0);
    assert_within(f->camera.view.field_of_view, GAS_PI / 2, 1e-6);
    assert_int_equal(f->camera.limits | f->camera.left_out, 0);
    f->step.aspect = 2;
    roll(f, 0);
    assert_camera(f, 0, 0, -250);
}

TEST(the_fit_allows_for_depth_radius_padding_margin_and_clearance) {
    film *f = FILM(SETTINGS(GROUP));
    CAST(f, {1, {-10, 0, 0}}, {2, {10, 0, 4}});
    assert_camera(f, -2, 0, -8);
    CAST(f, {1, {0, 0, 0}, 3});
    assert_camera(f, 0, 0, -3 * sqrtf(2));
    f = FILM(SETTINGS(GROUP, .padding = 2, .margin = 0.25F));
    CAST(f, {1, {0, 0, 0}, 1});
    assert_camera(f, 0, 0, -5);
    f = FILM(SETTINGS(GROUP, .clearance = 7));
    CAST(f, {1, {0, 0, 0}, 1}, {2, {0, 0, 50}, 1});
    assert_camera(f, 0, 0, -8);
}

TEST(an_orthographic_camera_fits_by_its_size_and_keeps_everyone_in_front) {
    film *f = FILM(SETTINGS(GROUP, .distance = 10, .size = 3), .orthographic = true);
    f->step.aspect = 2;
    CAST(f, {1, {0, 0, 0}, 1}, {2, {18, 2, 0}, 1});
    assert_camera(f, 9, 1, -10);
    assert_within(f->camera.view.size, 5, 1e-6);
    assert_within(f->camera.view.field_of_view, 0, 0);
    CAST(f, {1, {0, 0, -40}, 1}, {2, {0, 0, 40}, 1});
    assert_camera(f, 0, 0, -41);
    CAST(f, {1});
    assert_within(f->camera.view.size, 3, 0);
}

TEST(the_rotation_is_in_the_terms_of_the_hosts_own_camera) {
    film *unreal = FILM(SETTINGS(.direction = {0, 1, 0}, .distance = 5, .height = 2),
                        .own_forward = {1, 0, 0}, .own_up = {0, 0, 1});
    CAST(unreal, {1});
    assert_camera(unreal, 0, -5, 2);
    assert_turned(unreal->camera.view.rotation, about(VEC(0, 0, 1), 90), 1e-6);

    film *overhead =
        FILM(SETTINGS(.direction = {0, -1, 0}, .distance = 5), .own_forward = {0, 0, -1});
    CAST(overhead, {1});
    assert_camera(overhead, 0, 5, 0);
    assert_turned(overhead->camera.view.rotation, about(VEC(1, 0, 0), -90), 1e-6);
}

TEST(a_heavy_member_pulls_the_middle_and_the_light_one_stays_in_the_picture) {
    film *f = FILM(SETTINGS(GROUP));
    CAST(f, {1, {-100}}, {2, {100}, .weight = 3});
    assert_camera(f, 50, 0, -150);
    CAST(f, {1, {-100}, .weight = 3}, {2, {100}, .weight = 3});
    assert_camera(f, 0, 0, -100);
}

TEST(a_limit_is_reported_with_whoever_it_leaves_out_and_the_main_target_is_kept) {
    film *f = FILM(SETTINGS(GROUP, .min_distance = 20, .max_distance = 100));
    CAST(f, {1, {-5}}, {2, {5}});
    assert_camera(f, 0, 0, -20);
    assert_int_equal(f->camera.limits, GAS_CAMERA_AT_MIN);
    CAST(f, {1, {-500}}, {2, {500}}, {3, {-400}});
    assert_camera(f, -400, 0, -100);
    assert_int_equal(f->camera.limits, GAS_CAMERA_AT_MAX);
    assert_int_equal(f->camera.left_out, 1);
    assert_true(gas_camera_sees(&f->camera, 1) && gas_camera_sees(&f->camera, 3));
    assert_false(gas_camera_sees(&f->camera, 2) || gas_camera_sees(&f->camera, 4));
    CAST(f, {1, {0, 0, 0}, 1}, {2, {0, 0, 900}});
    assert_true(gas_camera_sees(&f->camera, 1));
}

TEST(bounds_hold_the_focus_and_the_group_camera_backs_away_to_make_up_for_them) {
    film *f = FILM(SETTINGS(GROUP, .distance = 7, .bounds = {{-10, -10, -10}, {10, 10, 10}}));
    CAST(f, {1, {20}}, {2, {40}});
    assert_camera(f, 10, 0, -30);
    assert_int_equal(f->camera.limits, GAS_CAMERA_AT_BOUNDS);
    assert_ok(gas_camera_toggle_mode(&f->camera, f->rig, 0, NULL));
    roll(f, 0);
    assert_camera(f, 10, 0, -7);
}

TEST(one_member_is_fitted_or_as_an_option_followed) {
    film *f = FILM(SETTINGS(GROUP, .distance = 30, .follows_one = true));
    CAST(f, {1, {4}, 1});
    assert_camera(f, 4, 0, -30);
    CAST(f, {1, {4}}, {2, {-4}});
    assert_camera(f, 0, 0, -4);
}

static film *any_group(uint64_t *seed, gas_camera_settings settings) {
    gas_camera_rig_desc desc = {.settings = &settings};
    settings.mode = GAS_CAMERA_GROUP;
    settings.direction = any_vector(seed, -1, 1);
    settings.field_of_view = between(seed, 0.2F, 2.4F);
    desc.orthographic = !pick(seed, 3);
    desc.horizontal_field = pick(seed, 2);
    desc.own_forward = any_vector(seed, -1, 1);
    desc.own_up = any_vector(seed, -1, 1);
    desc.up = any_vector(seed, -1, 1);
    film *f = new_film(&desc);
    f->step.aspect = between(seed, 0.4F, 3);
    f->step.targets.count = 1 + pick(seed, pick(seed, 2) ? 4 : GAS_MAX_CAMERA_TARGETS);
    for (size_t i = 0; i < f->step.targets.count; i++) {
        f->targets[i] = (gas_camera_target){i + 1, any_vector(seed, -50, 50)};
        f->targets[i].radius = between(seed, 1, 9);
    }
    return f;
}

TEST(every_member_projects_inside_the_frame_and_one_touches_its_edge) {
    uint64_t seed = 1;
    for (uint64_t round = setting("GASKIT_ROUNDS", 3000); round--; clean_up_now()) {
        const float margin = pick(&seed, 2) ? 0.3F : 0;
        film *f = any_group(&seed, (gas_camera_settings){.margin = margin});
        roll(f, 0);
        assert_within(greatest_extent(f), 1 - margin, 1e-3);
        assert_int_equal(f->camera.limits | f->camera.left_out, 0);
    }
}

TEST(however_they_move_every_member_is_inside_unless_a_limit_is_reported) {
    uint64_t seed = 2;
    size_t losses = 0;
    for (uint64_t round = setting("GASKIT_ROUNDS", 400); round--; clean_up_now()) {
        gas_camera_settings settings = {.smoothing = 3, .never_lags = true};
        settings.max_distance = settings.max_size = between(&seed, 50, 400);
        settings.refit_interval = pick(&seed, 2) * GAS_SECONDS(0.3);
        if (!pick(&seed, 4)) settings.bounds.high = VEC(9, 9, 9);
        film *f = any_group(&seed, settings);
        for (int frame = 0; frame < 40; frame++) {
            gas_camera_target *changed = &f->targets[pick(&seed, f->step.targets.count)];
            changed->velocity = any_vector(&seed, -60, 60);
            changed->weight = between(&seed, 0, 4);
            if (!pick(&seed, 9)) f->step.direction = any_vector(&seed, -1, 1);
            roll(f, between(&seed, 0, 0.1F));
            for (size_t i = 0; i < f->step.targets.count; i++) {
                const double extent = extent_of(f, &f->targets[i]);
                if (fabs(extent - 1) < 1e-3) continue;
                assert_int_equal(gas_camera_sees(&f->camera, i + 1), extent < 1);
                assert_true(extent < 1 || f->camera.limits & GAS_CAMERA_AT_MAX);
                losses += extent > 1;
            }
        }
    }
    assert_true(losses > 0);
}
