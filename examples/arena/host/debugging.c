/* The debugger, which a build without civetweb does not have, and the hot reload that it asks for.
 */
#include "session.h"

#include "game/failure.h"

bool session_reload(struct session *session, gas_reporter reporter, gas_error *error) {
    struct game *game = &session->game;
    struct game old = *game;
    struct sparks old_sparks = session->sparks;
    session->sparks.router = NULL;
    /* The new content first starts a game of its own, which is what "begin again" will restore. */
    bool done = game_load(game, reporter, error) && sparks_open(&session->sparks, game, error);
    gas_snapshot *beginning = done ? gas_snapshot_create(game->world) : NULL;
    if (done &&
        gas_reload(old.world, game->defs, &(gas_load_desc){.reporter = reporter}) != GAS_OK) {
        *error = *gas_world_error(old.world);
        done = false;
    }
    if (!done) {
        gas_snapshot_destroy(beginning);
        sparks_close(&session->sparks);
        game_close(game);
        session->sparks = old_sparks;
        *game = old;
        return false;
    }
    gas_world_destroy(game->world);
    game->world = old.world;
    old.world = NULL;
    gas_snapshot_destroy(session->beginning);
    session->beginning = beginning;
    sparks_close(&old_sparks);
    game_close(&old);
    session_cut(session);
    session->reloaded = true;
    return true;
}

#ifdef ARENA_HAS_DEBUGGER

static gas_status reload(gas_world *world, gas_reporter reporter, gas_error *error, void *user) {
    (void)world;
    struct session *session = user;
    const bool done = session_reload(session, reporter, error);
    if (done)
        session->news = (gas_error){GAS_OK, "Reloaded"};
    else
        (void)FAIL(&session->news, "Not reloaded. %.480s", error->message);
    session->news_frames = NEWS_FRAMES;
    return done ? GAS_OK : error->status;
}

bool session_start_debugging(struct session *session, gas_error *error) {
    const gas_inspector_desc desc = {"Arena", .allow_control = true, .reload = reload,
                                     .user = session};
    session->debugger = gas_debugger_open(session->game.world, &desc, error);
    return session->debugger;
}

void session_stop_debugging(struct session *session) {
    gas_debugger_close(session->debugger);
}

bool session_is_held(struct session *session) {
    return !gas_debugger_frame(session->debugger);
}

#else

bool session_start_debugging(struct session *session, gas_error *error) {
    (void)session;
    return FAIL(error,
                "--debug needs a build with civetweb; install it, and set -Dcivetweb=enabled");
}

void session_stop_debugging(struct session *session) {
    (void)session;
}

bool session_is_held(struct session *session) {
    (void)session;
    return false;
}

#endif
