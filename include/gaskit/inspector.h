/* An inspector of a running game: requests in, and JSON out, with no socket. Most games use it
 * through debugger.h, which carries it to the page of `gaskit edit`. Use it directly for a panel or
 * a transport of your own. docs/debugger.md lists the requests.
 *
 * The thread that uses the world uses its inspector, and not inside a callback. The game gets the
 * same notices and the same hashes whether or not it is watched, and its `on_error` hears nothing
 * of what a request does. */
#ifndef GASKIT_INSPECTOR_H
#define GASKIT_INSPECTOR_H

#include "saves.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_REQUEST_BYTES 8192 /* Of one request. */
#define GAS_MAX_BREAKPOINTS 256    /* Of one inspector. */

/* Answers requests about one world. */
typedef struct gas_inspector gas_inspector;

/* For gas_inspector_create and gas_debugger_open. Zeroed, requests can only look. */
typedef struct gas_inspector_desc {
    const char *name; /* Of the game, for the page. */
    /* Lets requests pause, change and reload the game. Otherwise they only look. Leave it off while
     * other machines play the same game in lockstep or with rollback. Even with it, a request is
     * refused where it would harm a recording, a replay, a server or a client. */
    bool allow_control;
    /* Hot reload, or NULL. Make the definitions again, with `reporter` as theirs, and call
     * gas_reload with it too; then find your handles again, and destroy the old definitions. On
     * failure leave the game as it was, and fill in `error`. The reporter lasts until this returns,
     * and the new definitions are rid of it then. */
    gas_status (*reload)(gas_world *world, gas_reporter reporter, gas_error *error, void *user);
    void *user;
    /* The most that it keeps for scrubbing, while it is asked to: 600 frames, and 256 MB. */
    uint32_t history_frames;
    size_t history_bytes;
} gas_inspector_desc;

/* A world has at most one. It uses the world's allocator, outside its max_bytes, and costs play
 * nothing until its first request. `desc` may be NULL. NULL on failure. */
GAS_API gas_inspector *gas_inspector_create(gas_world *world, const gas_inspector_desc *desc,
                                            gas_error *error);
/* Before or after its world. Takes NULL too. */
GAS_API void gas_inspector_destroy(gas_inspector *inspector);

/* Call it before each step of the game, and skip the step if it gives false: the game is paused.
 * Go on calling it meanwhile. NULL gives true. */
GAS_API bool gas_inspector_frame(gas_inspector *inspector);

/* Does a request, and gives one JSON object, terminated, which lasts until the next call here. A
 * request that is refused changes nothing, and gives {"error": "why"}. It never gives NULL. */
GAS_API const char *gas_inspector_ask(gas_inspector *inspector, const char *request, size_t length);

/* Call it when whoever was asking has gone. The game is resumed, the breakpoints, the log and the
 * kept frames are dropped, and it costs nothing until the next request. */
GAS_API void gas_inspector_detach(gas_inspector *inspector);

#ifdef __cplusplus
}
#endif
#endif
