/* What happens over time: smoothing, lead, fades, throttling and shakes. */
#include "filming.h"

#define SHAKE(shoot, ...)                                                                          \
    assert_ok(gas_camera_shake(&(shoot)->camera, &(gas_shake_desc){__VA_ARGS__}, NULL))

static const int RATES[] = {2, 30, 60, 144};

static void roll_at(film *f, int rate, double seconds) {
    for (int i = 0; i < (int)(rate * seconds); i++)
        roll_for(f, GAS_SECOND / rate);
}

TEST(a_gap_of_a_hundred_at_rate_five_is_8_21_after_half_a_second) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        film *f = FILM(SETTINGS(.smoothing = 5));
        CAST(f, {1, {100}});
        CAST(f, {1, {0}});
        assert_camera(f, 100);
        roll_at(f, RATES[i], 0.5);
        assert_camera(f, 8.2085F);
    }
}

TEST(a_running_target_is_trailed_by_the_same_gap_at_any_frame_rate) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        film *f = FILM(SETTINGS(.smoothing = 5));
        CAST(f, {1, .velocity = {10}});
        roll_at(f, RATES[i], 1);
        assert_camera(f, 10 - 2 * (1 - expf(-5)));
    }
}

TEST(zoom_has_its_own_rate_and_the_players_direction_is_smoothed_too) {
    film *f =
        FILM(SETTINGS(.distance = 10, .smoothing = 2, .zoom_smoothing = 1, .max_distance = 30));
    CAST(f, {1});
    f->step.zoom = 9;
    roll(f, 1);
    assert_camera(f, 0, 0, -30 + 20 * expf(-1));
    f->step.direction = VEC(1);
    roll_at(f, 60, 1);
    assert_turned(f->camera.view.rotation, about(VEC(0, 1), 90 - 90 * exp(-2)), 1e-4);
}

TEST(the_focus_is_above_the_target_and_ahead_of_it_up_to_a_limit) {
    film *f = FILM(SETTINGS(.distance = 8, .height = 2, .lead = GAS_SECONDS(0.5), .max_lead = 3));
    CAST(f, {1, {10}, .velocity = {4}});
    assert_camera(f, 12, 2, -8);
    CAST(f, {1, {10}, .velocity = {-40}});
    assert_camera(f, 7, 2, -8);
}

TEST(members_fade_in_and_out_without_a_jump_and_the_dead_are_dropped) {
    film *f = FILM(SETTINGS(GROUP, .fade = GAS_SECOND));
    CAST(f, {1, {-10}}, {2, {10}});
    CAST(f, {1, {-10}}, {2, {10}}, {3, {110}});
    assert_camera(f, 0, 0, -10);
    assert_int_equal(f->camera.left_out, 1);
    for (int leg = 0; leg < 2; leg++) {
        for (int i = 0; i < 100; i++) {
            const gas_vec3 before = f->camera.view.position;
            roll(f, 0.01);
            assert_at(f->camera.view.position, before, 1.3);
        }
        assert_camera(f, leg ? 0 : 50, 0, leg ? -10 : -60);
        f->targets[2] = (gas_camera_target){3, {NAN}, .dead = true};
    }
    assert_int_equal(f->camera.left_out, 0);
}

TEST(an_empty_group_holds_the_view) {
    film *f = FILM(SETTINGS(GROUP, .fade = GAS_SECOND, .never_lags = true));
    CAST(f, {1, {10}}, {2, {30}});
    CAST(f, {1, .dead = true});
    roll(f, 5);
    assert_camera(f, 20, 0, -10);
    assert_int_equal(f->camera.main_target, 0);
    CAST(f, {5, {-5}}, {6, {5}});
    assert_camera(f, 20, 0, -10);
    roll(f, 1);
    assert_camera(f, 0, 0, -5);
}

TEST(a_throttled_fit_is_made_at_its_own_instants) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        film *f = FILM(SETTINGS(GROUP, .refit_interval = GAS_SECONDS(0.7)));
        CAST(f, {1, {-10}, .velocity = {-10}}, {2, {10}, .velocity = {10}});
        roll_at(f, RATES[i], 0.5);
        assert_camera(f, 0, 0, -10);
        roll_at(f, RATES[i], 1);
        assert_camera(f, 0, 0, -24);
    }
}

static float furthest_shaken(film *f, double seconds) {
    float furthest = 0;
    for (int i = 0; i < (int)(seconds * 200); i++) {
        roll(f, 0.005);
        furthest = fmaxf(furthest, fabsf(f->camera.view.position.x));
    }
    return furthest;
}

TEST(a_shake_keeps_within_its_falloff_and_leaves_nothing_behind) {
    static const float LATE[] = {[GAS_SHAKE_LINEAR] = 1, [GAS_SHAKE_QUADRATIC] = 0.25F, 4};
    for (size_t falloff = 0; falloff < COUNT(LATE); falloff++) {
        film *f = FILM(SETTINGS(.distance = 10, .smoothing = 1));
        CAST(f, {1});
        const gas_view still = f->camera.view;
        SHAKE(f, 4, 4 * GAS_SECOND, (gas_shake_falloff)falloff, .angle = 0.1F);
        roll(f, 0);
        assert_camera(f, 0, 0, -10);
        assert_within(furthest_shaken(f, 3), 3, 1);
        assert_within(gas_quat_angle(f->camera.view.rotation, still.rotation), 0.09, 0.0899);
        assert_within(furthest_shaken(f, 1), 0.7 * LATE[falloff], 0.3 * LATE[falloff]);
        assert_memory_equal(&f->camera.view, &still, sizeof still);
    }
}

static gas_vec3 shaken_by(uint64_t first, uint64_t second) {
    film *f = new_film(NULL);
    if (first) SHAKE(f, 1, GAS_SECOND, .seed = first);
    if (second) SHAKE(f, 1, GAS_SECOND, .seed = second);
    roll(f, 0.33);
    return f->camera.view.position;
}

TEST(shakes_follow_from_their_seeds_and_add_up) {
    assert_at(shaken_by(1, 0), shaken_by(0, 1), 0);
    assert_true(gas_vec3_distance(shaken_by(1, 0), shaken_by(2, 0)) > 0.01);
    assert_at(shaken_by(1, 2), gas_vec3_add(shaken_by(1, 0), shaken_by(2, 0)), 1e-6);
}

TEST(too_many_shakes_drop_the_weakest_and_all_can_be_stopped) {
    film *f = new_film(NULL);
    for (int i = 0; i < 20; i++)
        SHAKE(f, i == 10 ? 1 : 1e-6F, GAS_SECOND, .seed = 1);
    roll(f, 0.33);
    assert_at(f->camera.view.position, shaken_by(1, 0), 1e-4);
    assert_ok(gas_camera_stop_shakes(&f->camera, NULL));
    roll(f, 0);
    assert_camera(f, 0);
}

/* Every half second, something happens. */
static void act(film *f, uint64_t *seed) {
    gas_camera_target *target = &f->targets[pick(seed, 4)];
    const gas_time blend = pick(seed, 3) * GAS_SECONDS(0.4);
    const uint32_t action = pick(seed, 8);
    if (action == 0) target->position = any_vector(seed, -20, 20);
    if (action == 1 || action == 2) target->dead = !target->dead;
    if (action == 3) assert_ok(gas_camera_toggle_mode(&f->camera, f->rig, blend, NULL));
    if (action == 4) SHAKE(f, 1, GAS_SECONDS(0.9), .angle = 0.1F);
    if (action == 5) assert_ok(gas_camera_cut(&f->camera, &(gas_view){{1, 2, 3}}, blend, NULL));
    if (action >= 6) assert_ok(gas_camera_release(&f->camera, blend, NULL));
    if (action == 7)
        assert_ok((gas_camera_is_in(&f->camera, 1) ? gas_camera_leave : gas_camera_enter)(
            &f->camera, f->rig, 1, NULL));
}

static film *busy_film(uint64_t seed) {
    const gas_time interval = pick(&seed, 2) * GAS_SECONDS(0.13);
    film *f = FILM(SETTINGS(GROUP, .distance = 9, .smoothing = 4, .fade = GAS_SECONDS(0.7),
                            .refit_interval = interval, .max_distance = 25),
                   VOLUMES({1, SETTINGS(.direction = {1, -1, 0}, .field_of_view = 1),
                            .blend = GAS_SECONDS(0.8)}));
    CAST(f, {1, {-9}, 1}, {2, {9}, 2}, {3, {0, 9}, 1}, {4, {0, 0, 9}, 1, .weight = 2});
    return f;
}

TEST(for_still_targets_every_frame_rate_gives_the_same_camera) {
    for (uint64_t round = setting("GASKIT_ROUNDS", 60); round--; clean_up_now()) {
        gas_view views[24];
        for (size_t i = 0; i < COUNT(RATES); i++) {
            uint64_t seed = round;
            film *f = busy_film(round);
            for (gas_view *view = views; view < views + COUNT(views); view++) {
                act(f, &seed);
                roll_at(f, RATES[i], 0.5);
                if (!i) *view = f->camera.view;
                assert_at(f->camera.view.position, view->position, 1e-4);
                assert_turned(f->camera.view.rotation, view->rotation, 1e-5);
                assert_within(f->camera.view.field_of_view, view->field_of_view, 1e-6);
                assert_int_equal(f->camera.view.cuts, view->cuts);
            }
        }
    }
}

static uint64_t hash_of_play(film *f, uint64_t seed) {
    uint64_t hash = 0;
    for (int i = 0; i < 80; i++) {
        act(f, &seed);
        roll_at(f, 30, 0.2);
        hash = hash_bytes(hash, &f->camera.view, offsetof(gas_view, cuts) + sizeof(uint32_t));
    }
    return hash;
}

TEST(a_copy_replays_to_the_views_that_1_0_0_gave_in_every_build) {
    film *f = busy_film(1);
    const uint64_t first = hash_of_play(f, 1);
    const film saved = *f;
    const uint64_t second = hash_of_play(f, 2);
    const gas_camera after = f->camera;
    *f = saved;
    assert_int_equal(hash_of_play(f, 2), second);
    assert_memory_equal(&f->camera, &after, sizeof after);
    assert_int_equal(first ^ second, 0x4E619F90A95267A6U);
}
