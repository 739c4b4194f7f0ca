/* What is drawn, read back from memory. */
#include "playing.h"

static void close_canvas(void *canvas) {
    canvas_close(canvas);
}

static struct canvas *open_canvas(void) {
    gas_error error;
    struct canvas *canvas = canvas_open(false, NULL, &error);
    if (!canvas) fail_msg("%s", error.message);
    after_test(close_canvas, canvas);
    return canvas;
}

static const uint8_t *picture(struct canvas *canvas, const struct session *session) {
    const uint64_t before = hash_of(session);
    draw_session(canvas, session);
    assert_string_equal(session->game.mistake.message, "");
    assert_int_equal(hash_of(session), before);
    uint8_t *pixels = canvas_pixels(canvas);
    assert_non_null(pixels);
    after_test(free, pixels);
    return pixels;
}

static const uint8_t *pixel(const uint8_t *pixels, size_t x, size_t y) {
    return pixels + 3 * (y * WIDTH + x);
}

/* How many of a row's pixels, between two columns, are mostly red (0) or green (1). */
static size_t count_tinted(const uint8_t *pixels, size_t y, size_t from, size_t to,
                           size_t channel) {
    size_t count = 0;
    for (size_t x = from; x < to; x++)
        count += pixel(pixels, x, y)[channel] > pixel(pixels, x, y)[1 - channel] + 60;
    return count;
}

TEST(health_bars_are_as_long_as_the_health_and_the_inspector_lists_its_actor) {
    struct canvas *canvas = open_canvas();
    struct session *session = start_at_the_intro();
    const struct game *game = &session->game;
    const gas_attribute health = gas_find_attribute(game->defs, "Health", NULL);
    wait_frames(session, 3 * STEPS_A_SECOND);
    assert_memory_equal(pixel(picture(canvas, session), 100, 30), "\0\0\0", 3); /* A letterbox. */

    wait_frames(session, 3 * STEPS_A_SECOND);
    gas_set_base(game->world, hero_of(game), health, 50);
    gas_set_base(game->world, named(session, "Warden"), health, 600);
    const uint8_t *plain = picture(canvas, session);
    assert_in_range(count_tinted(plain, 23, 22, 302, 1), 69, 71);
    assert_in_range(count_tinted(plain, 51, 390, 890, 0), 374, 376);

    session->inspected = named(session, "Warden");
    const uint8_t *inspected = picture(canvas, session);
    size_t lit_rows = 0;
    for (size_t y = 20; y < 300; y++) {
        bool lit = false;
        for (size_t x = 950; x < 1260; x++)
            lit |= pixel(inspected, x, y)[1] > 220 && pixel(plain, x, y)[1] < 150;
        lit_rows += lit;
    }
    assert_true(lit_rows > 100);
}

static bool is_about(const uint8_t *channels, rgba colour) {
    for (size_t i = 0; i < 3; i++)
        if (abs(channels[i] - (int)(colour >> (24 - 8 * i) & 0xFF)) > 10) return false;
    return true;
}

/* The most pixels of that colour that are side by side in any row. */
static size_t longest_run(const uint8_t *pixels, rgba colour) {
    size_t longest = 0, run = 0;
    for (size_t i = 0; i < (size_t)WIDTH * (HEIGHT - 100); i++) { /* Above the slots. */
        run = is_about(pixels + 3 * i, colour) ? run + 1 : 0;
        if (run > longest) longest = run;
    }
    return longest;
}

TEST(the_bar_of_a_beam_drains_and_goes_with_it) {
    struct canvas *canvas = open_canvas();
    struct session *session = start(1);
    const struct wishes beam = {.hero.buttons = BUTTON_CHANNEL};
    play(session, beam, 30);
    assert_in_range(longest_run(picture(canvas, session), GOLD), 66, 68); /* Of 90, over 1.96 s. */
    play(session, beam, 60);
    assert_in_range(longest_run(picture(canvas, session), GOLD), 20, 22);
    play(session, beam, 30);
    assert_false(has(&session->game, hero_of(&session->game), STATE_CASTING));
    assert_in_range(longest_run(picture(canvas, session), GOLD), 0, 15);
}

TEST(the_bar_of_the_wardens_wave_fills) {
    struct canvas *canvas = open_canvas();
    struct session *session = start_at_the_intro();
    const struct game *game = &session->game;
    remove_the_mage(session);
    wait_frames(session, 4 * STEPS_A_SECOND);
    session->autopilot = false;
    while (intro_of(game).serial)
        wait_frames(session, 1);
    const gas_actor boss = named(session, "Warden");
    gas_set_base(game->world, boss, gas_find_attribute(game->defs, "Speed", NULL), 0);
    for (int frame = 0; frame < 600 && !has(game, boss, STATE_BUSY); frame++)
        wait_frames(session, 1);
    wait_frames(session, 35);
    assert_in_range(longest_run(picture(canvas, session), FIRE), 66, 68); /* Of 90, over 0.8 s. */
}

static const char *tooltip(const struct session *session, gas_subject subject) {
    static char text[512];
    gas_describe(session->game.world, &subject, NULL, text, sizeof text);
    return text;
}

TEST(tooltips_follow_the_heros_power_and_are_drawn_in_a_pause) {
    static const char *const SAYS[][2] = {{"Slash", "for 20, 24 and 40 damage"},
                                          {"Bolt", "26 damage, and slows by 15% for 2.5 s"},
                                          {"Dash", "Rush 3.8 m"},
                                          {"Beam", "deals 10 damage"},
                                          {"Meteor", "take 60 damage, and burn for 3 s"}};
    struct canvas *canvas = open_canvas();
    struct session *session = start(1);
    const struct game *game = &session->game;
    const gas_actor hero = hero_of(game);
    wait_frames(session, 30);
    const uint8_t *playing = picture(canvas, session);
    ask(session, ASK_PROCEED);
    const uint8_t *weak = picture(canvas, session);
    gas_set_base(game->world, hero, gas_find_attribute(game->defs, "Power", NULL), 20);
    const uint8_t *strong = picture(canvas, session);
    const size_t cards = (size_t)3 * WIDTH * 110, top = (size_t)3 * WIDTH * (HEIGHT - 212);
    assert_true(memcmp(playing + top, weak + top, cards) != 0);
    assert_true(memcmp(weak + top, strong + top, cards) != 0);
    for (size_t i = 0; i < COUNT(SAYS); i++) {
        const gas_ability ability = gas_find_ability(game->defs, SAYS[i][0], NULL);
        assert_contains(tooltip(session, (gas_subject){ability, .owner = hero}), SAYS[i][1]);
    }
}

TEST(a_buff_is_shown_with_its_time_left_though_its_source_is_gone) {
    struct canvas *canvas = open_canvas();
    struct session *session = start(1);
    const struct game *game = &session->game;
    remove_the_mage(session);
    gas_outcome chill;
    assert_ok(gas_apply(game->world, hero_of(game), gas_find_effect(game->defs, "Chill", NULL),
                        &(gas_apply_desc){first_with(session, KIND_GUARD), .stacks = 2}, &chill));
    assert_ok(gas_actor_destroy(game->world, first_with(session, KIND_GUARD)));
    wait_frames(session, 75);
    assert_in_range(count_tinted(picture(canvas, session), 119, 22, 126, 0), 51, 53);
    assert_contains(tooltip(session, (gas_subject){.running = chill.active_effect}),
                    "27.8% slower");
}

TEST(a_rewind_brings_back_the_same_picture) {
    struct canvas *canvas = open_canvas();
    struct session *session = start(1);
    session->autopilot = true;
    wait_frames(session, 100);
    const uint8_t *before = picture(canvas, session);
    wait_frames(session, 60);
    assert_memory_not_equal(picture(canvas, session), before, (size_t)WIDTH * HEIGHT * 3);
    play(session, (struct wishes){.rewind = true}, 60 / REWIND_SPEED);
    session->rewinding = false;
    assert_int_equal(memcmp(picture(canvas, session), before, (size_t)WIDTH * HEIGHT * 3), 0);
}

/* GASKIT_ROUNDS makes it longer. */
TEST(random_play_never_makes_a_call_that_the_world_rejects) {
    static const enum request REQUESTS[] = {ASK_SAVE,    ASK_LOAD,      ASK_INSPECT, ASK_INSPECT,
                                            ASK_INSPECT, ASK_AUTOPILOT, ASK_PROCEED};
    struct canvas *canvas = open_canvas();
    struct session *session = start(4);
    uint64_t seed = 1;
    for (uint64_t round = 1; round <= setting("GASKIT_ROUNDS", 50); round++) {
        struct wishes wishes = {.hero.move = (float)pick(&seed, 4) / 2 - 0.5F};
        wishes.hero.buttons = pick(&seed, (size_t)2 * BUTTON_SPECIAL);
        wishes.rewind = pick(&seed, 10) == 0;
        if (pick(&seed, 4) == 0) ask(session, REQUESTS[pick(&seed, COUNT(REQUESTS))]);
        session->paused = false;
        play(session, wishes, 1 + (int)pick(&seed, 20));
        if (round % 50 == 0) draw_session(canvas, session);
    }
    wait_frames(session, 1);
    assert_ok(gas_world_validate(session->game.world));
}
