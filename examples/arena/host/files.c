/* Saves and recordings. The world holds the whole game, so each is one call and its errors. */
#include "session.h"

#include "game/failure.h"

#include <string.h>

/* A bad file is the player's to hear of, and no mistake of the game's. */
static bool report(struct session *session, const char *path, gas_error *error) {
    const gas_error cause = *gas_world_error(session->game.world);
    session->game.mistake.status = GAS_OK;
    if (strstr(cause.message, path)) return FAIL(error, "%s", cause.message);
    return FAIL(error, "%.200s: %.300s", path, cause.message);
}

bool session_save(struct session *session, const char *path, gas_error *error) {
    return gas_save_to_path(session->game.world, path) == GAS_OK || report(session, path, error);
}

/* A sound file may still be of another game, such as one with an empty world. */
static bool is_an_arena(struct session *session, const char *path, gas_error *error) {
    return hero_of(&session->game).id ||
           FAIL(error, "%s: it has no hero, so is not of this game", path);
}

bool session_load(struct session *session, const char *path, gas_error *error) {
    gas_world *world = session->game.world;
    gas_snapshot *before = gas_snapshot_create(world);
    bool loaded = gas_load_from_path(world, path, NULL) == GAS_OK || report(session, path, error);
    if (loaded && !is_an_arena(session, path, error)) {
        gas_restore(world, before);
        loaded = false;
    }
    gas_snapshot_destroy(before);
    if (loaded) session_cut(session);
    return loaded;
}

bool session_start_recording(struct session *session, const char *path, gas_error *error) {
    return gas_start_recording(session->game.world, &(gas_record_desc){.path = path}) == GAS_OK ||
           report(session, path, error);
}

bool session_open_replay(struct session *session, const char *path, gas_error *error) {
    session->replay = gas_replay_open_path(session->game.world, path, NULL);
    if (!session->replay) return report(session, path, error);
    session_cut(session);
    return is_an_arena(session, path, error);
}
