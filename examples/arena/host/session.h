/* A game as its player has it: with a camera, a past to rewind into, and a quick save. */
#ifndef ARENA_SESSION_H
#define ARENA_SESSION_H

#include "history.h"

#include "view/sparks.h"

#include <gaskit/debugger.h>

enum { REWIND_SPEED = 2 }; /* Steps back for each frame that the key is held. */
enum { NEWS_FRAMES = 4 * STEPS_A_SECOND };

/* Each is asked for once, by a press. */
enum request {
    ASK_SAVE = 1 << 0,
    ASK_LOAD = 1 << 1,
    ASK_INSPECT = 1 << 2,
    ASK_AUTOPILOT = 1 << 3,
    ASK_PROCEED = 1 << 4, /* Skips the intro, starts again after the end, and otherwise pauses. */
    ASK_QUIT = 1 << 5
};

/* What the player wants of one frame. */
struct wishes {
    struct controls hero;
    bool rewind;
    bool gamepad; /* It was used last, so the screen names its buttons. */
    uint32_t requests;
};

struct session {
    struct game game;
    gas_viewer viewer;
    gas_notices notices; /* Of the last frame. */
    struct sparks sparks;
    struct history history;
    gas_snapshot *beginning;
    gas_replay *replay; /* While there is one, it plays in place of the player. */
    const char *save_path;
    gas_actor inspected;
    bool autopilot, paused, rewinding, gamepad;
    gas_debugger *debugger; /* NULL unless --debug was given. */
    bool held;              /* The debugger has paused it. */
    bool reloaded;
    gas_error news;  /* What came of the last save, load or reload... */
    int news_frames; /* ...and for how much longer that is shown. */
};

/* ---- session.c ---- */

/* The paths must outlive it. NULL on failure. */
struct session *session_open(const char *content, uint64_t seed, const char *save_path,
                             gas_error *error);
void session_close(struct session *session);
/* False if the game cannot go on. */
bool session_frame(struct session *session, const struct wishes *wishes, gas_error *error);
/* Call it when the world has jumped to another time, to forget what was shown of the old one. */
void session_cut(struct session *session);

/* ---- files.c. A load that fails leaves the game as it was. ---- */

bool session_save(struct session *session, const char *path, gas_error *error);
bool session_load(struct session *session, const char *path, gas_error *error);
/* It streams to the file until the session ends. */
bool session_start_recording(struct session *session, const char *path, gas_error *error);
bool session_open_replay(struct session *session, const char *path, gas_error *error);

/* ---- debugging.c ---- */

/* Lets `gaskit edit` attach. */
bool session_start_debugging(struct session *session, gas_error *error);
void session_stop_debugging(struct session *session);
/* Answers the debugger's page, and says whether that has the game paused. */
bool session_is_held(struct session *session);
/* Moves the running game to what its files say now. One that fails leaves the game as it was. */
bool session_reload(struct session *session, gas_reporter reporter, gas_error *error);

/* ---- screen.c ---- */

void draw_session(struct canvas *canvas, const struct session *session);

#endif
