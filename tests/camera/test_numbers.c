/* Named numbers, and what is a player's own. */
#include "filming.h"

#define NUMBERS(...) .numbers = GAS_LIST(gas_camera_number, __VA_ARGS__)
#define assert_number(shoot, name, expected)                                                       \
    assert_within(gas_view_number(&(shoot)->camera.view, name), expected, 1e-6)

static film *graded(void) {
    film *f = FILM(NUMBERS({"blur", 1}, {"grade", 2}),
                   .modes = GAS_LIST(gas_mode_override, {GAS_CAMERA_GROUP, NUMBERS({"blur", 5})}),
                   VOLUMES({1, NUMBERS({"blur", 0}, {"fog", 8}), .blend = GAS_SECOND},
                           {2, NUMBERS({"grade", 7}), .stays = true}));
    CAST(f, {1});
    return f;
}

TEST(modes_and_volumes_blend_the_numbers_that_they_name) {
    film *f = graded();
    assert_number(f, "fog", 0);
    assert_ok(gas_camera_toggle_mode(&f->camera, f->rig, GAS_SECOND, NULL));
    roll(f, 0.5);
    assert_number(f, "blur", 3);
    assert_ok(gas_camera_enter(&f->camera, f->rig, 1, NULL));
    roll(f, 0.25);
    assert_number(f, "blur", 3 * (1 - 0.15625));
    assert_number(f, "fog", 8 * 0.15625);
    assert_number(f, "grade", 2);
    assert_ok(gas_camera_leave(&f->camera, f->rig, 1, NULL));
    roll(f, 1);
    assert_number(f, "blur", 5);
    assert_number(f, "fog", 0);
    assert_number(f, "unheard_of", 0);
}

TEST(the_numbers_of_a_volume_that_stays_last_until_a_reset) {
    film *f = graded();
    assert_ok(gas_camera_enter(&f->camera, f->rig, 2, NULL));
    assert_ok(gas_camera_leave(&f->camera, f->rig, 2, NULL));
    roll(f, 0);
    assert_number(f, "grade", 7);
    assert_ok(gas_camera_reset_volumes(&f->camera, f->rig, 0, NULL));
    roll(f, 0);
    assert_number(f, "grade", 2);
}

TEST(a_cut_or_another_rigs_view_blends_by_name_and_leaves_the_rest) {
    film *f = graded();
    gas_view cut = {{0}};
    assert_ok(gas_view_set_number(&cut, "bars", 4, NULL));
    assert_ok(gas_view_set_number(&cut, "grade", 0, NULL));
    assert_ok(gas_camera_cut(&f->camera, &cut, GAS_SECOND, NULL));
    roll(f, 0.5);
    assert_number(f, "bars", 2);
    assert_number(f, "grade", 1);
    assert_number(f, "blur", 1);

    film *other = FILM(NUMBERS({"fog", 6}, {"blur", 3}));
    CAST(other, {1});
    f->step.master = &other->camera.view;
    f->step.master_blend = GAS_SECOND;
    roll(f, 0.5);
    assert_number(f, "bars", 1);
    assert_number(f, "fog", 3);
    assert_number(f, "blur", 2);
}

TEST(too_many_names_a_repeated_one_or_a_bad_value_is_refused) {
    char names[GAS_MAX_CAMERA_NUMBERS][8];
    gas_camera_number numbers[GAS_MAX_CAMERA_NUMBERS];
    gas_view view = {{0}};
    gas_error error;
    for (size_t i = 0; i < COUNT(names); i++) {
        (void)snprintf(names[i], sizeof names[i], "n%zu", i);
        numbers[i] = (gas_camera_number){names[i], 1};
        assert_ok(gas_view_set_number(&view, names[i], 1, NULL));
    }
    assert_ok(gas_view_set_number(&view, "n15", 2, NULL));
    assert_status(gas_view_set_number(&view, "more", 1, NULL), GAS_ERROR_LIMIT);
    assert_status(gas_view_set_number(&view, "n0", NAN, NULL), GAS_ERROR_BAD_NUMBER);
    assert_status(gas_view_set_number(&view, NULL, 1, NULL), GAS_ERROR_NULL);
    assert_within(gas_view_number(&view, "more") + gas_view_number(NULL, "n0"), 0, 0);
    assert_null(gas_camera_rig_create(
        &(gas_camera_rig_desc){.numbers = GAS_ARRAY(numbers), VOLUMES({1, NUMBERS({"more", 1})})},
        &error));
    assert_error(error, GAS_ERROR_LIMIT, "'more' is past the limit of 16");
    assert_null(gas_camera_rig_create(&(gas_camera_rig_desc){NUMBERS({"a"}, {"a"})}, &error));
    assert_error(error, GAS_ERROR_DUPLICATE, "'a' is given twice");
    assert_null(gas_camera_rig_create(&(gas_camera_rig_desc){NUMBERS({"a", NAN})}, &error));
    assert_error(error, GAS_ERROR_BAD_NUMBER, "not finite");
    assert_null(gas_camera_rig_create(&(gas_camera_rig_desc){NUMBERS({NULL})}, &error));
    assert_error(error, GAS_ERROR_INVALID, "numbers[0]");
}

TEST(a_players_field_of_view_keeps_a_volumes_magnification_and_the_fit_of_a_group) {
    film *f = FILM(SETTINGS(.mode = GAS_CAMERA_GROUP),
                   VOLUMES({1, SETTINGS(.field_of_view = GAS_DEGREES(30))}));
    f->step.field_of_view = GAS_DEGREES(90);
    CAST(f, {1, {-500}}, {2, {500}});
    assert_camera(f, 0, 0, -500);
    assert_ok(gas_camera_enter(&f->camera, f->rig, 1, NULL));
    roll(f, 0);
    assert_within(f->camera.view.field_of_view, 2 * atan(tan(GAS_PI / 12) / tan(GAS_PI / 6)), 1e-6);
    assert_ok(gas_camera_cut(&f->camera, &(gas_view){.field_of_view = 0.25F}, 0, NULL));
    roll(f, 0);
    assert_within(f->camera.view.field_of_view, 0.25, 0);
}

static gas_view shaken(float strength, bool no_shake) {
    film *f = new_film(NULL);
    f->step.shake_strength = strength;
    f->step.no_shake = no_shake;
    assert_ok(gas_camera_shake(&f->camera, &(gas_shake_desc){1, GAS_SECOND, .angle = 0.5F}, NULL));
    roll(f, 0.33);
    return f->camera.view;
}

TEST(a_players_strength_scales_how_shakes_move_and_turn_the_view) {
    const gas_view whole = shaken(0, false);
    const gas_view half = shaken(0.5F, false);
    assert_true(gas_vec3_length(whole.position) > 0.01);
    assert_at(half.position, gas_vec3_scale(whole.position, 0.5F), 1e-6);
    assert_turned(gas_quat_multiply(half.rotation, half.rotation), whole.rotation, 1e-5);
    assert_at(shaken(3, true).position, VEC(0), 0);
}
