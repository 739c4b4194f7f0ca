/* One frame: the player's requests, and then a step forward or back. */
#include "session.h"

#include "game/failure.h"

#include <stdlib.h>

static void film(struct session *session, gas_time time) {
    session->notices = gas_take_notices(session->game.world);
    const gas_viewer_step step = {.time = time,
                                  .player = hero_of(&session->game),
                                  .notices = session->notices,
                                  .aspect = (float)WIDTH / HEIGHT};
    gas_viewer_advance(&session->viewer, session->game.world, &step);
    sparks_hear(&session->sparks, session->notices);
}

void session_cut(struct session *session) {
    session->viewer = (gas_viewer){0};
    session->history.count = 0;
    session->inspected = (gas_actor){0};
    sparks_forget_after(&session->sparks, 0);
    film(session, 0);
}

struct session *session_open(const char *content, uint64_t seed, const char *save_path,
                             gas_error *error) {
    struct session *session = calloc(1, sizeof *session);
    if (!session) {
        (void)FAIL(error, "out of memory");
        return NULL;
    }
    if (!game_open(&session->game, content, seed, error) ||
        !sparks_open(&session->sparks, &session->game, error)) {
        session_close(session);
        return NULL;
    }
    session->save_path = save_path;
    session->beginning = gas_snapshot_create(session->game.world);
    session_cut(session);
    return session;
}

void session_close(struct session *session) {
    if (!session) return;
    session_stop_debugging(session);
    gas_replay_close(session->replay);
    gas_snapshot_destroy(session->beginning);
    history_free(&session->history);
    sparks_close(&session->sparks);
    game_close(&session->game);
    free(session);
}

/* The next fighter, and after the last, none. */
static void inspect_next(struct session *session) {
    do
        session->inspected = gas_actor_next(session->game.world, session->inspected);
    while (session->inspected.id && !look_of(&session->game, session->inspected));
}

static void save_or_load(struct session *session, bool save) {
    gas_error error;
    if ((save ? session_save : session_load)(session, session->save_path, &error))
        session->news = save ? (gas_error){GAS_OK, "Saved"} : (gas_error){GAS_OK, "Loaded"};
    else
        (void)FAIL(&session->news, "Not %s. %.480s", save ? "saved" : "loaded", error.message);
    session->news_frames = NEWS_FRAMES;
}

static void grant_requests(struct session *session, uint32_t requests) {
    if (requests & ASK_INSPECT) inspect_next(session);
    if (requests & ASK_SAVE) save_or_load(session, true);
    if (session->replay) {
        if (requests & ASK_PROCEED) session->paused = !session->paused;
        return;
    }
    if (requests & ASK_LOAD) save_or_load(session, false);
    if (requests & ASK_AUTOPILOT) session->autopilot = !session->autopilot;
    if (!(requests & ASK_PROCEED)) return;
    if (game_has_ended(&session->game)) {
        gas_restore(session->game.world, session->beginning);
        session_cut(session);
        session->paused = false;
    } else {
        session->paused = !session->paused && !intro_of(&session->game).serial;
    }
}

static void step_back(struct session *session) {
    for (int i = 0; i < REWIND_SPEED; i++)
        history_go_back(&session->history, session->game.world, &session->viewer);
    sparks_forget_after(&session->sparks, gas_now(session->game.world));
}

static void step_forward(struct session *session, const struct wishes *wishes) {
    if (session->replay) {
        if (gas_replay_has_ended(session->replay)) return;
        const gas_time before = gas_now(session->game.world);
        gas_replay_step(session->replay);
        /* Whoever recorded it rewound, or loaded, here. */
        if (gas_now(session->game.world) != before + STEP) session_cut(session);
    } else {
        if (game_has_ended(&session->game)) return;
        history_keep(&session->history, session->game.world, &session->viewer);
        game_step(&session->game, &(struct orders){wishes->hero, session->autopilot,
                                                   wishes->requests & ASK_PROCEED});
    }
    film(session, STEP);
}

/* Reloaded content may lack a name that the code looks up, which the next save can put right. */
static void excuse_mistake(struct session *session) {
    if (session->game.mistake.status == GAS_OK) return;
    session->news = session->game.mistake;
    session->news_frames = NEWS_FRAMES;
    session->game.mistake.status = GAS_OK;
}

bool session_frame(struct session *session, const struct wishes *wishes, gas_error *error) {
    session->gamepad = wishes->gamepad;
    session->rewinding = wishes->rewind && !session->replay;
    if (session->news_frames) session->news_frames--;
    session->held = session_is_held(session);
    if (!session->held) grant_requests(session, wishes->requests);
    session->notices = (gas_notices){0};
    if (session->held) return true;
    if (session->rewinding)
        step_back(session);
    else if (!session->paused)
        step_forward(session, wishes);
    if (!gas_actor_exists(session->game.world, session->inspected)) session->inspected.id = 0;
    if (session->reloaded) excuse_mistake(session);
    *error = session->game.mistake;
    return error->status == GAS_OK;
}
