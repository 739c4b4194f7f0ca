/* Bad input, extreme input, and memory. */
#include "filming.h"

static gas_error refusal(const gas_camera_rig_desc *desc) {
    gas_error error = {0};
    assert_null(gas_camera_rig_create(desc, &error));
    return error;
}

#define assert_refused(code, part, ...)                                                            \
    assert_error(refusal(&(gas_camera_rig_desc){__VA_ARGS__}), code, part)

TEST(a_bad_rig_is_refused_with_the_place_of_the_fault) {
    assert_refused(GAS_ERROR_BAD_NUMBER,
                   "field_of_view: it is 5156.62; it must be from 0.057 to 179.91 degrees",
                   SETTINGS(.field_of_view = 90));
    assert_refused(GAS_ERROR_BAD_NUMBER, "volumes[1].settings.smoothing: it is not finite",
                   VOLUMES({1}, {2, SETTINGS(.smoothing = NAN)}));
    assert_refused(GAS_ERROR_BAD_NUMBER, "fade: it is -1.41723e-09; it must be from 0",
                   SETTINGS(.fade = -1));
    assert_refused(GAS_ERROR_INVALID, "min_distance: it is above",
                   SETTINGS(.min_distance = 2, .max_distance = 1));
    assert_refused(GAS_ERROR_INVALID, "bounds.low: its y is above", SETTINGS(.bounds.low.y = 2));
    assert_refused(GAS_ERROR_INVALID, "own_up: it lies along", .own_forward = {0, 1, 0});
    assert_refused(GAS_ERROR_INVALID, "volumes[0]: it needs `key`", VOLUMES({0}));
    assert_refused(GAS_ERROR_DUPLICATE, "the key 4", VOLUMES({4}, {2}, {4}));
    assert_refused(GAS_ERROR_UNKNOWN_NAME, "'hieght'", VOLUMES({1, .zeroes = "lead, hieght"}));
    assert_refused(GAS_ERROR_INVALID, "also given", VOLUMES({1, SETTINGS(.size = 1), "size"}));
    assert_refused(GAS_ERROR_LIMIT, "4096", .volumes = {&(gas_camera_volume){1}, 4097});
}

static gas_error refused_step(film *f, gas_camera_step step) {
    const gas_camera before = f->camera;
    gas_error error = {0};
    gas_camera_advance(&f->camera, f->rig, &step, &error);
    assert_memory_equal(&f->camera, &before, sizeof before);
    return error;
}

#define TARGETS(...) .targets = GAS_LIST(gas_camera_target, __VA_ARGS__)
#define assert_step_refused(code, part, ...)                                                       \
    assert_error(refused_step(f, (gas_camera_step){__VA_ARGS__}), code, part)

TEST(a_bad_step_says_why_and_changes_nothing) {
    film *f = FILM(SETTINGS(GROUP));
    CAST(f, {1}, {2, {5}});
    assert_step_refused(GAS_ERROR_BAD_NUMBER, "time", .time = gas_seconds(NAN));
    assert_step_refused(GAS_ERROR_BAD_NUMBER, "aspect", .aspect = INFINITY);
    assert_step_refused(GAS_ERROR_BAD_NUMBER, "targets[1].position", TARGETS({3}, {4, {NAN}}));
    assert_step_refused(GAS_ERROR_BAD_NUMBER, "targets[0].radius is -1", TARGETS({3, {0}, -1}));
    assert_step_refused(GAS_ERROR_BAD_NUMBER, "targets[0].facing", TARGETS({3, .facing = {NAN}}));
    assert_step_refused(GAS_ERROR_BAD_NUMBER, "turn_rate", TARGETS({3, .turn_rate = INFINITY}));
    assert_step_refused(GAS_ERROR_BAD_NUMBER, "shake_strength is -1", .shake_strength = -1);
    assert_step_refused(GAS_ERROR_INVALID, "targets[0].key is 0", TARGETS({0}));
    assert_step_refused(GAS_ERROR_DUPLICATE, "targets[1].key", TARGETS({3}, {3}));
    assert_step_refused(GAS_ERROR_BAD_NUMBER, "rotation", .master = &(gas_view){.rotation.x = NAN});
    for (size_t i = 0; i < COUNT(f->targets); i++)
        f->targets[i].key = i + 1;
    assert_step_refused(GAS_ERROR_LIMIT, "32 living", .targets = {f->targets, COUNT(f->targets)});
    f->camera.member_count = 200;
    assert_step_refused(GAS_ERROR_INVALID, "damaged", 0);
}

TEST(other_calls_refuse_null_and_bad_numbers) {
    film *f = new_film(NULL);
    assert_status(gas_camera_advance(NULL, f->rig, NULL, NULL), GAS_ERROR_NULL);
    assert_status(gas_camera_toggle_mode(&f->camera, NULL, 0, NULL), GAS_ERROR_NULL);
    assert_status(gas_camera_return_mode(&f->camera, f->rig, -1, NULL), GAS_ERROR_BAD_NUMBER);
    assert_status(gas_camera_set_mode(&f->camera, f->rig, (gas_camera_mode)3, 0, NULL),
                  GAS_ERROR_INVALID);
    assert_status(gas_camera_read_settings(&f->camera, f->rig, NULL, NULL), GAS_ERROR_NULL);
    assert_status(gas_camera_cut(&f->camera, NULL, 0, NULL), GAS_ERROR_NULL);
    assert_status(gas_camera_cut(&f->camera, &(gas_view){{NAN}}, 0, NULL), GAS_ERROR_BAD_NUMBER);
    assert_status(gas_camera_shake(&f->camera, &(gas_shake_desc){1}, NULL), GAS_ERROR_BAD_NUMBER);
    assert_status(gas_camera_shake(&f->camera, &(gas_shake_desc){NAN, 1}, NULL),
                  GAS_ERROR_BAD_NUMBER);
    assert_false(gas_camera_sees(NULL, 1) || gas_camera_is_in(NULL, 1));
    assert_memory_equal(&f->camera, &(gas_camera){0}, sizeof f->camera);
}

TEST(a_full_camera_makes_room_for_new_targets_by_dropping_those_that_are_leaving) {
    film *f = FILM(SETTINGS(GROUP, .fade = GAS_SECOND));
    f->step.targets.count = GAS_MAX_CAMERA_TARGETS;
    for (size_t wave = 0; wave < 3; wave++) {
        for (size_t i = 0; i < GAS_MAX_CAMERA_TARGETS; i++)
            f->targets[i] = (gas_camera_target){100 * wave + i + 1, {(float)(wave * i)}};
        roll(f, 0.1);
    }
    roll(f, 1);
    assert_camera(f, 31, 0, -31);
}

TEST(the_longest_step_returns_and_ends_at_the_goal) {
    for (gas_time interval = 0; interval < 2; interval++) {
        film *f = FILM(
            SETTINGS(GROUP, .smoothing = 1, .fade = 60 * GAS_SECOND, .refit_interval = interval));
        CAST(f, {1, {-10}});
        CAST(f, {1, {-10}}, {2, {30}});
        roll_for(f, GAS_TIME_MAX);
        assert_camera(f, 10, 0, -20);
    }
}

static float extreme(uint64_t *seed) {
    static const float VALUES[] = {0, 0, 1e-44F, 1e-20F, 1, 1, 1e6F, GAS_MAX_COORDINATE};
    return VALUES[pick(seed, COUNT(VALUES))];
}

static gas_vec3 extreme_vector(uint64_t *seed) {
    const gas_vec3 signs = any_vector(seed, -1, 1);
    return gas_vec3_scale(signs, extreme(seed));
}

static gas_time extreme_time(uint64_t *seed) {
    static const gas_time VALUES[] = {0, 1, GAS_SECOND / 60, GAS_TIME_MAX};
    return VALUES[pick(seed, COUNT(VALUES))];
}

static film *extreme_film(uint64_t *seed) {
    gas_camera_settings s = {.direction = extreme_vector(seed)};
    float *const lengths[] = {&s.distance,
                              &s.size,
                              &s.height,
                              &s.max_lead,
                              &s.padding,
                              &s.clearance,
                              &s.max_distance,
                              &s.max_size,
                              &s.smoothing,
                              &s.turn_smoothing,
                              &s.axis_smoothing.up,
                              &s.dead_zone.across,
                              &s.dead_zone.ahead,
                              &s.arm_radius,
                              &s.arm_recovery};
    for (size_t i = 0; i < COUNT(lengths); i++)
        *lengths[i] = extreme(seed);
    s.field_of_view = pick(seed, 2) ? 0.001F : 3.14F;
    s.margin = pick(seed, 2) ? 0.9F : 0;
    s.lead = extreme_time(seed);
    s.fade = extreme_time(seed);
    s.refit_interval = extreme_time(seed);
    s.never_lags = pick(seed, 2);
    s.offset = extreme_vector(seed);
    s.turns_with_target = pick(seed, 2);
    s.turn_dead_zone = pick(seed, 2) ? 3 : 0;
    const gas_vec3 up = extreme_vector(seed);
    return FILM(&s, .orthographic = pick(seed, 2), .up = up);
}

static float extreme_sweep(gas_vec3 from, gas_vec3 to, float radius, void *seed) {
    assert_true(gas_vec3_is_finite(from) && gas_vec3_is_finite(to) && radius > 0);
    return extreme(seed);
}

TEST(no_input_that_is_accepted_gives_a_view_that_is_not_finite) {
    uint64_t seed = 1;
    for (uint64_t round = setting("GASKIT_ROUNDS", 500); round--; clean_up_now()) {
        film *f = extreme_film(&seed);
        f->step.sweep = extreme_sweep;
        f->step.user = &seed;
        for (int frame = 0; frame < 12; frame++) {
            f->step.targets.count = pick(&seed, 4);
            for (size_t i = 0; i < 3; i++) {
                f->targets[i] = (gas_camera_target){1 + i + (pick(&seed, 2) ? 3 : 0)};
                f->targets[i].position = extreme_vector(&seed);
                f->targets[i].velocity = extreme_vector(&seed);
                f->targets[i].radius = extreme(&seed);
                f->targets[i].weight = extreme(&seed);
                f->targets[i].facing = extreme_vector(&seed);
                f->targets[i].turn_rate = extreme(&seed);
            }
            f->step.time = extreme_time(&seed);
            f->step.aspect = pick(&seed, 2) ? 0.001F : 1000;
            f->step.field_of_view = pick(&seed, 2) ? 3.14F : 0;
            f->step.zoom = fminf(extreme(&seed), 1e6F);
            if (pick(&seed, 2))
                gas_camera_toggle_mode(&f->camera, f->rig, extreme_time(&seed), NULL);
            assert_ok(gas_camera_advance(&f->camera, f->rig, &f->step, NULL));
            const gas_view *view = &f->camera.view;
            assert_true(gas_vec3_is_finite(view->position) && isfinite(view->size));
            assert_within(gas_quat_dot(view->rotation, view->rotation), 1, 1e-5);
            assert_true(view->size > 0 || view->field_of_view > 0);
        }
    }
}

TEST(a_rig_keeps_its_own_copy_and_leaks_nothing_when_memory_runs_out) {
    gas_camera_rig *rig = NULL;
    for (size_t failing = 1; !rig; failing++) {
        counted_memory memory = {.fail_from = failing};
        char zeroes[] = "lead";
        gas_error error = {0};
        rig = gas_camera_rig_create(
            &(gas_camera_rig_desc){VOLUMES({9}, {2, SETTINGS(.size = 4), zeroes}),
                                   .allocator = counting(&memory)},
            &error);
        zeroes[0] = 0;
        assert_int_equal(error.status, rig ? GAS_OK : GAS_ERROR_NO_MEMORY);
        if (rig)
            assert_string_equal(gas_camera_rig_definition(rig)->volumes.items[0].zeroes, "lead");
        gas_camera_rig_destroy(rig);
        assert_int_equal(memory.bytes, 0);
    }
}

TEST(the_field_list_covers_the_whole_camera) {
    assert_fields_cover(gas_camera_state());
}
