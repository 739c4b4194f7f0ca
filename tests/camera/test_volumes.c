#include "filming.h"

enum { A = 1, B };

static float after_entering(film *f, uint64_t volume) {
    assert_ok(gas_camera_enter(&f->camera, f->rig, volume, NULL));
    roll(f, 0);
    return -f->camera.view.position.z;
}

static float after_leaving(film *f, uint64_t volume) {
    assert_ok(gas_camera_leave(&f->camera, f->rig, volume, NULL));
    roll(f, 0);
    return -f->camera.view.position.z;
}

TEST(leaving_an_outer_volume_keeps_the_inner_and_leaving_both_gives_the_base) {
    film *f = FILM(SETTINGS(.distance = 800),
                   VOLUMES({A, SETTINGS(.distance = 1200)}, {B, SETTINGS(.distance = 500)}));
    CAST(f, {1});
    assert_near(after_entering(f, A), 1200);
    assert_near(after_entering(f, B), 500);
    assert_near(after_entering(f, A), 500);
    assert_near(after_leaving(f, A), 500);
    assert_near(after_leaving(f, B), 800);
    assert_near(after_leaving(f, B), 800);
}

TEST(priority_wins_setting_by_setting_and_a_volume_can_set_one_to_zero) {
    film *f = FILM(SETTINGS(.distance = 8, .height = 2, .padding = 1),
                   VOLUMES({B, SETTINGS(.distance = 5, .padding = 3)},
                           {A, SETTINGS(.distance = 12), .zeroes = "height, lead", .priority = 1}));
    after_entering(f, A);
    assert_near(after_entering(f, B), 12);
    assert_near(in_force(f).height, 0);
    assert_near(in_force(f).padding, 3);
}

TEST(a_volume_blends_in_and_out_and_one_that_changes_nothing_disturbs_nothing) {
    film *f = FILM(SETTINGS(.distance = 10),
                   VOLUMES({A, SETTINGS(.distance = 99)},
                           {B, SETTINGS(.distance = 30), .blend = 2 * GAS_SECOND, .priority = 1}));
    CAST(f, {1});
    after_entering(f, B);
    roll(f, 1);
    assert_near(after_entering(f, A), 20);
    assert_near(after_leaving(f, A), 20);
    roll(f, 1);
    assert_near(after_leaving(f, B), 30);
    roll(f, 1);
    assert_camera(f, 0, 0, -20);
}

TEST(a_volumes_mode_wins_until_it_is_left) {
    film *f = FILM(SETTINGS(GROUP), VOLUMES({A, SETTINGS(.mode = GAS_CAMERA_FOLLOW)}));
    after_entering(f, A);
    assert_ok(gas_camera_set_mode(&f->camera, f->rig, GAS_CAMERA_GROUP, 0, NULL));
    assert_int_equal(in_force(f).mode, GAS_CAMERA_FOLLOW);
    after_leaving(f, A);
    assert_int_equal(in_force(f).mode, GAS_CAMERA_GROUP);
}

TEST(a_volume_that_stays_becomes_the_base_until_a_reset) {
    film *f = FILM(SETTINGS(.distance = 8),
                   VOLUMES({A, SETTINGS(.distance = 12, .mode = GAS_CAMERA_GROUP), .stays = true},
                           {B, SETTINGS(.distance = 5)}));
    after_entering(f, A);
    assert_near(after_leaving(f, A), 12);
    assert_near(after_entering(f, B), 5);
    assert_near(after_leaving(f, B), 12);
    assert_int_equal(in_force(f).mode, GAS_CAMERA_GROUP);
    assert_ok(gas_camera_return_mode(&f->camera, f->rig, 0, NULL));
    assert_int_equal(in_force(f).mode, GAS_CAMERA_FOLLOW);
    after_entering(f, B);
    assert_ok(gas_camera_reset_volumes(&f->camera, f->rig, 0, NULL));
    assert_near(in_force(f).distance, 8);
}

TEST(the_main_target_enters_and_leaves_boxes_and_spheres_by_itself) {
    film *f = FILM(SETTINGS(.distance = 8),
                   VOLUMES({A, SETTINGS(.distance = 12), .shape = GAS_VOLUME_BOX, .centre = {10},
                            .half_size = {1, 5, 1}, .rotation = about(VEC(0, 0, 1), 90)},
                           {B, SETTINGS(.distance = 5), .shape = GAS_VOLUME_SPHERE, .centre = {15},
                            .radius = 2}));
    static const float WALK[][2] = {{4, 8}, {6, 12}, {14, 5}, {16, 5}, {14, 12}, {18, 8}};
    for (size_t i = 0; i < COUNT(WALK); i++) {
        CAST(f, {1, {WALK[i][0]}}, {2, {15}});
        assert_camera(f, WALK[i][0], 0, -WALK[i][1]);
    }
    assert_status(gas_camera_enter(&f->camera, f->rig, A, NULL), GAS_ERROR_INVALID);
}

TEST(a_camera_moves_to_a_rig_that_lacks_its_volumes) {
    film *f =
        FILM(VOLUMES({A, SETTINGS(.distance = 12)}, {B, SETTINGS(.height = 1), .stays = true}));
    after_entering(f, B);
    after_leaving(f, B);
    after_entering(f, A);
    film *reloaded = FILM(SETTINGS(.distance = 3));
    reloaded->camera = f->camera;
    CAST(reloaded, {1});
    assert_camera(reloaded, 0, 0, -3);
    assert_false(gas_camera_is_in(&reloaded->camera, A));
}

enum { MANY = GAS_MAX_ENTERED_VOLUMES };

static film *many_volumes(uint64_t *seed, size_t count) {
    gas_camera_settings settings[MANY + 1];
    gas_camera_volume volumes[MANY + 1];
    for (size_t i = 0; i < count; i++) {
        settings[i] = (gas_camera_settings){.distance = (float)(i + 1)};
        settings[i].mode = (gas_camera_mode)pick(seed, 3);
        settings[i].direction = any_vector(seed, -1, 1);
        volumes[i] = (gas_camera_volume){i + 1, &settings[i], .priority = (int)pick(seed, 3) - 1};
        volumes[i].blend = pick(seed, 2) * GAS_SECOND;
    }
    film *f = FILM(SETTINGS(.distance = 800, .smoothing = 9), .volumes = {volumes, count});
    CAST(f, {1, {1, 2, 3}}, {2});
    return f;
}

TEST(in_any_order_the_right_volume_wins_and_leaving_them_all_restores_the_base) {
    uint64_t seed = 1;
    for (uint64_t round = setting("GASKIT_ROUNDS", 200); round--; clean_up_now()) {
        film *f = many_volumes(&seed, MANY);
        const gas_camera_volume *volumes = gas_camera_rig_definition(f->rig)->volumes.items;
        const gas_view base = f->camera.view;
        int ranks[MANY] = {0};
        for (int turn = 1; turn < 60; turn++) {
            const size_t which = pick(&seed, MANY);
            (ranks[which] ? after_leaving : after_entering)(f, which + 1);
            ranks[which] = ranks[which] ? 0 : 100 * (volumes[which].priority + 1) + turn;
            size_t best = 0;
            for (size_t i = 0; i < MANY; i++)
                best = ranks[i] > ranks[best] ? i : best;
            assert_near(in_force(f).distance, ranks[best] ? (double)best + 1 : 800);
            roll(f, 0.1);
        }
        for (size_t i = 0; i < MANY; i++)
            after_leaving(f, 1 + (i * 7 + round) % MANY);
        roll(f, 1);
        assert_at(f->camera.view.position, base.position, 0);
        assert_turned(f->camera.view.rotation, base.rotation, 0);
    }
}

TEST(an_unknown_volume_and_one_too_many_are_refused) {
    film *f = many_volumes(&(uint64_t){1}, MANY + 1);
    gas_error error;
    gas_camera_leave(&f->camera, f->rig, 99, &error);
    assert_error(error, GAS_ERROR_UNKNOWN_NAME, "the volume 99 is not in the rig");
    for (size_t i = 1; i <= MANY; i++)
        after_entering(f, i);
    gas_camera_enter(&f->camera, f->rig, MANY + 1, &error);
    assert_error(error, GAS_ERROR_LIMIT, "16 volumes");
}
