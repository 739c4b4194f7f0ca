/* Rewinding, quick saves and replays. */
#include "playing.h"

static const struct wishes REWIND = {.rewind = true};

static struct session *start_in_mid_fight(void) {
    struct session *session = start(2);
    session->autopilot = true;
    wait_frames(session, 100);
    assert_true(attribute_of(&session->game, first_with(session, KIND_GUARD), "Health") < 100);
    return session;
}

static void write_bytes(const char *path, const void *bytes, size_t size) {
    assert_ok(gas_write_file(path, bytes, size, NULL));
}

TEST(a_rewind_through_the_intro_returns_to_the_same_past_and_future) {
    struct session *session = start_at_the_intro();
    const uint64_t past = hash_of(session);
    wait_frames(session, 400);
    const uint64_t future = hash_of(session);
    assert_true(named(session, "Warden").id);

    play(session, REWIND, 400 / REWIND_SPEED);
    assert_int_equal(hash_of(session), past);
    assert_false(named(session, "Warden").id);
    wait_frames(session, 400);
    assert_int_equal(hash_of(session), future);
}

TEST(a_rewind_stops_after_ten_seconds) {
    struct session *session = start(1);
    wait_frames(session, 11 * STEPS_A_SECOND);
    play(session, REWIND, 6 * STEPS_A_SECOND);
    assert_int_equal(gas_now(session->game.world), GAS_SECOND);
}

TEST(a_button_that_was_down_in_the_past_is_released_after_a_rewind) {
    struct session *session = start(1);
    play(session, (struct wishes){.hero.buttons = BUTTON_CHANNEL}, 20);
    wait_frames(session, 10);
    play(session, REWIND, 10);
    assert_true(has(&session->game, hero_of(&session->game), STATE_CASTING_BEAM));
    wait_frames(session, 1);
    assert_false(has(&session->game, hero_of(&session->game), STATE_CASTING_BEAM));
}

TEST(a_quick_save_loads_into_the_same_future_in_another_session) {
    struct session *first = start_in_mid_fight(), *second = start(3);
    ask(first, ASK_SAVE);
    assert_string_equal(first->news.message, "Saved");
    wait_frames(first, 200);

    second->autopilot = true;
    ask(second, ASK_LOAD);
    assert_string_equal(second->news.message, "Loaded");
    wait_frames(second, 200);
    assert_int_equal(hash_of(second), hash_of(first));
    play(second, REWIND, 200);
    assert_int_equal(gas_now(second->game.world), 100 * STEP);
}

static void expect_failed_load(struct session *session, const char *why) {
    const uint64_t before = hash_of(session);
    ask(session, ASK_LOAD);
    assert_true(session->news.status != GAS_OK && session->news_frames > 0);
    assert_contains(session->news.message, session->save_path);
    assert_contains(session->news.message, why);
    assert_int_equal(hash_of(session), before);
}

TEST(a_bad_quick_save_is_reported_and_the_game_goes_on) {
    struct session *session = start_in_mid_fight();
    session->paused = true;
    expect_failed_load(session, "No such file");

    gas_blob save;
    assert_ok(gas_save_world(session->game.world, &save));
    write_bytes(session->save_path, save.data, save.size / 2);
    expect_failed_load(session, "cut short");
    ((uint8_t *)save.data)[save.size / 2] ^= 1;
    write_bytes(session->save_path, save.data, save.size);
    expect_failed_load(session, "damaged");
    gas_blob_free(&save);

    gas_world *empty = gas_world_create(session->game.defs, NULL, NULL);
    assert_ok(gas_save_to_path(empty, session->save_path));
    gas_world_destroy(empty);
    expect_failed_load(session, "no hero");

    session->paused = false;
    wait_frames(session, 1);
    assert_int_equal(gas_now(session->game.world), 101 * STEP);
}

TEST(a_recording_with_a_rewind_in_it_replays_to_the_same_state) {
    struct session *player = start(1), *watcher = start(2);
    gas_error error;
    assert_true(session_start_recording(player, player->save_path, &error));
    play(player, (struct wishes){.hero = {1, BUTTON_SHOOT}}, 90);
    play(player, REWIND, 20);
    play(player, (struct wishes){.hero = {-0.5F, BUTTON_JUMP}}, 60);
    assert_int_equal(gas_recording_of(player->game.world).saves, 2);
    assert_ok(gas_stop_recording(player->game.world));

    assert_true(session_open_replay(watcher, player->save_path, &error));
    wait_frames(watcher, 200);
    assert_true(gas_replay_has_ended(watcher->replay));
    assert_int_equal(hash_of(watcher), hash_of(player));
}
