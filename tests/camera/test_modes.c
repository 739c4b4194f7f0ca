/* Modes, blends, cuts and the master camera. */
#include "filming.h"

/* Following gives (-20, 0, -10), and the group (0, 0, -20). */
static film *two_fighters(gas_time fade) {
    film *f = FILM(SETTINGS(.field_of_view = GAS_DEGREES(90), .distance = 10, .fade = fade));
    CAST(f, {7, {-20}}, {3, {20}});
    return f;
}

TEST(a_change_of_mode_blends_over_its_time_and_zero_is_a_cut) {
    film *f = two_fighters(0);
    const uint32_t cuts = f->camera.view.cuts;
    assert_ok(gas_camera_set_mode(&f->camera, f->rig, GAS_CAMERA_GROUP, 2 * GAS_SECOND, NULL));
    roll(f, 0);
    assert_camera(f, -20, 0, -10);
    roll(f, 1);
    assert_camera(f, -10, 0, -15);
    assert_ok(gas_camera_set_mode(&f->camera, f->rig, GAS_CAMERA_GROUP, 0, NULL));
    roll(f, 1);
    assert_camera(f, 0, 0, -20);
    assert_int_equal(f->camera.view.cuts, cuts);
    assert_ok(gas_camera_set_mode(&f->camera, f->rig, GAS_CAMERA_FOLLOW, 0, NULL));
    roll(f, 0);
    assert_camera(f, -20, 0, -10);
    assert_int_equal(f->camera.view.cuts, cuts + 1);
}

TEST(toggling_swaps_the_mode_and_returning_goes_back_to_the_one_before) {
    film *f = two_fighters(0);
    assert_ok(gas_camera_return_mode(&f->camera, f->rig, 0, NULL));
    assert_int_equal(in_force(f).mode, GAS_CAMERA_FOLLOW);
    assert_ok(gas_camera_toggle_mode(&f->camera, f->rig, 0, NULL));
    assert_ok(gas_camera_set_mode(&f->camera, f->rig, GAS_CAMERA_GROUP, 0, NULL));
    assert_int_equal(in_force(f).mode, GAS_CAMERA_GROUP);
    assert_ok(gas_camera_return_mode(&f->camera, f->rig, 0, NULL));
    assert_int_equal(in_force(f).mode, GAS_CAMERA_FOLLOW);
    assert_ok(gas_camera_return_mode(&f->camera, f->rig, 0, NULL));
    assert_int_equal(in_force(f).mode, GAS_CAMERA_GROUP);
}

TEST(a_blend_that_interrupts_another_starts_from_what_is_shown) {
    film *f = two_fighters(0);
    assert_ok(gas_camera_toggle_mode(&f->camera, f->rig, 2 * GAS_SECOND, NULL));
    roll(f, 1);
    assert_ok(gas_camera_toggle_mode(&f->camera, f->rig, 2 * GAS_SECOND, NULL));
    roll(f, 0);
    assert_camera(f, -10, 0, -15);
    roll(f, 1);
    assert_camera(f, -15, 0, -12.5F);
}

TEST(the_camera_keeps_pace_with_a_running_target_as_a_blend_starts) {
    film *f = FILM(SETTINGS(.distance = 10, .smoothing = 5),
                   VOLUMES({1, SETTINGS(.distance = 30), .blend = GAS_SECOND}));
    CAST(f, {1, .velocity = {6}});
    roll(f, 5);
    assert_ok(gas_camera_enter(&f->camera, f->rig, 1, NULL));
    for (int i = 0; i < 30; i++) {
        const float before = f->camera.view.position.x;
        roll_for(f, GAS_SECOND / 60);
        assert_within(f->camera.view.position.x - before, 0.1, 1e-4);
    }
    assert_within(f->camera.view.position.z, -20, 1e-4);
}

TEST(the_first_target_is_the_main_one_until_it_goes) {
    film *f = two_fighters(2 * GAS_SECOND);
    CAST(f, {9}, {3, {20}}, {7, {-20}});
    assert_int_equal(f->camera.main_target, 7);
    CAST(f, {9}, {3, {20}});
    assert_int_equal(f->camera.main_target, 3);
    roll(f, 1);
    assert_camera(f, 0, 0, -10);
    assert_status(gas_camera_set_main(&f->camera, f->rig, 7, 0, NULL), GAS_ERROR_UNKNOWN_NAME);
    CAST(f, {7, {-20}}, {9, {1}}, {3, {20}});
    assert_int_equal(f->camera.main_target, 3);
    assert_ok(gas_camera_set_main(&f->camera, f->rig, 9, 0, NULL));
    roll(f, 0);
    assert_camera(f, 1, 0, -10);
}

TEST(the_first_targets_and_a_snap_are_met_with_no_lag) {
    film *f = FILM(SETTINGS(.smoothing = 1, .fade = GAS_SECOND, .distance = 5));
    roll(f, 1);
    assert_camera(f, 0, 0, -5);
    CAST(f, {1, {100}});
    assert_camera(f, 100, 0, -5);
    assert_ok(gas_camera_snap(&f->camera, NULL));
    CAST(f, {2, {900}});
    assert_camera(f, 900, 0, -5);
}

TEST(a_cut_shows_its_view_can_be_moved_and_is_released_with_a_blend) {
    film *f = two_fighters(0);
    gas_view view = {{0, 50, 0}, about(VEC(1), 80), 0.5F};
    assert_status(gas_camera_move_cut(&f->camera, &view, NULL), GAS_ERROR_INVALID);
    assert_ok(gas_camera_cut(&f->camera, &view, 0, NULL));
    roll(f, 1);
    assert_camera(f, 0, 50, 0);
    assert_turned(f->camera.view.rotation, view.rotation, 1e-6);
    assert_within(f->camera.view.field_of_view, 0.5, 0);

    const uint32_t cuts = f->camera.view.cuts;
    view.position.y = 60;
    assert_ok(gas_camera_move_cut(&f->camera, &view, NULL));
    assert_ok(gas_camera_toggle_mode(&f->camera, f->rig, 0, NULL));
    roll(f, 1);
    assert_camera(f, 0, 60, 0);
    assert_ok(gas_camera_release(&f->camera, 2 * GAS_SECOND, NULL));
    roll(f, 1);
    assert_turned(f->camera.view.rotation, about(VEC(1), 40), 1e-5);
    assert_within(f->camera.view.field_of_view, (0.5 + GAS_PI / 2) / 2, 1e-6);
    roll(f, 1);
    assert_camera(f, 0, 0, -20);
    assert_int_equal(f->camera.view.cuts, cuts);
}

TEST(a_player_sees_what_the_master_sees_and_then_gets_their_own_mode_back) {
    film *master = two_fighters(0);
    film *player = two_fighters(0);
    assert_ok(gas_camera_toggle_mode(&master->camera, master->rig, 0, NULL));
    roll(master, 0);
    player->step.master = &master->camera.view;
    player->step.master_blend = 2 * GAS_SECOND;
    roll(player, 1);
    assert_camera(player, -10, 0, -15);

    const uint32_t cuts = player->camera.view.cuts;
    assert_ok(gas_camera_cut(&master->camera, &(gas_view){{5, 6, 7}}, 0, NULL));
    roll(master, 0);
    roll(player, 0);
    assert_camera(player, 5, 6, 7);
    assert_int_equal(player->camera.view.cuts, cuts + 1);

    player->step.master = NULL;
    roll(player, 0);
    assert_camera(player, 5, 6, 7);
    roll(player, 2);
    assert_camera(player, -20, 0, -10);
}
