/* A side-view brawler that uses every module of gaskit. docs/arena.md is the guide to its files. */
#include "game/failure.h"
#include "host/input.h"
#include "host/options.h"

#include <SDL.h>

#include <inttypes.h>

/* After a longer stall the game slows down, and does not try to catch up. */
enum { MOST_STEPS_A_PICTURE = 6 };

static bool play_in_window(struct session *session, struct canvas *canvas, gas_error *error) {
    const uint64_t step = SDL_GetPerformanceFrequency() / STEPS_A_SECOND;
    uint64_t due = SDL_GetPerformanceCounter();
    struct input input = {0};
    if (!input_start(error)) return false;
    for (;;) {
        while (SDL_GetPerformanceCounter() < due)
            SDL_Delay(1);
        const uint64_t now = SDL_GetPerformanceCounter();
        if (now - due > MOST_STEPS_A_PICTURE * step) due = now - MOST_STEPS_A_PICTURE * step;
        for (; due <= now; due += step) {
            const struct wishes wishes = input_read(&input);
            if (wishes.requests & ASK_QUIT) return true;
            if (!session_frame(session, &wishes, error)) return false;
        }
        draw_session(canvas, session);
        canvas_show(canvas);
    }
}

static void print_story(const struct session *session) {
    for (size_t i = 0; i < session->notices.count; i++) {
        const gas_notice *notice = gas_notice_at(session->notices, i);
        char line[200];
        if (notice->kind == GAS_NOTICE_LOGGED)
            printf("%6.2f  %s\n", gas_to_seconds(notice->time),
                   logged_text(&session->game, notice, line, sizeof line));
    }
}

static bool play_unseen(struct session *session, const struct options *options, gas_error *error) {
    const struct game *game = &session->game;
    session->autopilot = true;
    for (uint64_t frame = 0; frame < options->frames; frame += !session->held) {
        if (session->replay ? gas_replay_has_ended(session->replay) : game_has_ended(game)) break;
        if (!session_frame(session, &(struct wishes){0}, error)) return false;
        print_story(session);
        if (options->debug) SDL_Delay(1000 / STEPS_A_SECOND);
    }
    printf("Frame %" PRId64 ": the hero has %.0f health, and the hash is %016" PRIx64 "\n",
           gas_now(game->world) / STEP, attribute_of(game, hero_of(game), "Health"),
           gas_world_hash(game->world));
    return !options->save || session_save(session, options->save, error);
}

static bool take_screenshot(struct session *session, struct canvas *canvas,
                            const struct options *options, gas_error *error) {
    if (options->inspect) {
        session->inspected = gas_actor_find(session->game.world, gas_key_named(options->inspect));
        if (!session->inspected.id || !look_of(&session->game, session->inspected))
            return FAIL(
                error,
                "--inspect: no fighter is named '%s' in this frame; there are Hero, Mage and, after his intro, Warden",
                options->inspect);
    }
    session->paused |= options->paused;
    draw_session(canvas, session);
    *error = session->game.mistake;
    return error->status == GAS_OK && write_screenshot(canvas, options->screenshot, error);
}

static bool play(struct session *session, const struct options *options, gas_error *error) {
    if (options->load && !session_load(session, options->load, error)) return false;
    if (options->replay && !session_open_replay(session, options->replay, error)) return false;
    if (options->record && !session_start_recording(session, options->record, error)) return false;
    if (options->debug && !session_start_debugging(session, error)) return false;
    struct canvas *canvas = NULL;
    if (!options->headless || options->screenshot) {
        canvas = canvas_open(!options->headless, options->font, error);
        if (!canvas) return false;
    }
    const bool played = (options->headless ? play_unseen(session, options, error)
                                           : play_in_window(session, canvas, error)) &&
                        (!options->screenshot || take_screenshot(session, canvas, options, error));
    canvas_close(canvas);
    return played;
}

static bool run(const struct options *options, gas_error *error) {
    char own_save[4096] = "quick.gsave";
    char *folder = options->save || options->headless ? NULL : SDL_GetPrefPath("gaskit", "arena");
    if (folder) (void)snprintf(own_save, sizeof own_save, "%squick.gsave", folder);
    SDL_free(folder);
    struct session *session = session_open(options->content, options->seed,
                                           options->save ? options->save : own_save, error);
    const bool played = session && play(session, options, error);
    session_close(session);
    SDL_Quit();
    return played;
}

int main(int count, char **words) {
    struct options options;
    gas_error error;
    if (read_options(count, words, &options, &error)) {
        if (options.help) printf("%s", USAGE);
        if (options.help || run(&options, &error)) return 0;
    }
    (void)fprintf(stderr, "arena: %s\n", error.message);
    return 2;
}
