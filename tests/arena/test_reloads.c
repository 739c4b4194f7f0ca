/* Hot reload, as the debugger asks for it. */
#include "playing.h"

static const char PATCH[] = SCRATCH_FOLDER "/patch.yaml";

/* The arena's own content, and this. */
static bool reload_with(struct session *session, const char *more, gas_error *error) {
    char text[1024];
    const int length = snprintf(text, sizeof text, "include: '%s'\n%s", ARENA_CONTENT, more);
    assert_ok(gas_write_file(PATCH, text, (size_t)length, NULL));
    session->game.content = PATCH;
    const bool done = session_reload(session, (gas_reporter){0}, error);
    assert_int_equal(remove(PATCH), 0);
    return done;
}

TEST(a_reloaded_game_plays_on_rewinds_and_begins_again) {
    struct session *session = start(2);
    gas_error error;
    session->autopilot = true;
    wait_frames(session, 100);
    const float health = attribute_of(&session->game, first_with(session, KIND_GUARD), "Health");
    assert_true(reload_with(session, "tags: [Aardvark]\neffects: {Added: {}}", &error));
    assert_true(gas_defs_has(gas_world_defs(session->game.world), GAS_KIND_EFFECT, "Added"));
    assert_near(attribute_of(&session->game, first_with(session, KIND_GUARD), "Health"), health);
    wait_frames(session, 50);
    play(session, (struct wishes){.rewind = true}, 100);
    assert_true(gas_now(session->game.world) == 100 * STEP);
    gas_raise_level_event(session->game.world, GAS_GAME_ENDED);
    ask(session, ASK_PROCEED);
    assert_true(gas_now(session->game.world) == STEP);
    assert_int_equal(session->news_frames, 0);
}

TEST(a_bad_file_leaves_the_game_as_it_was) {
    struct session *session = start(2);
    struct session *twin = start(2);
    gas_error error;
    session->autopilot = twin->autopilot = true;
    wait_frames(session, 100);
    assert_false(reload_with(session, "effects: {Added: {durations: 1}}", &error));
    assert_contains(error.message, "did you mean 'duration'?");
    wait_frames(session, 100);
    wait_frames(twin, 200);
    assert_int_equal(hash_of(session), hash_of(twin));
}
