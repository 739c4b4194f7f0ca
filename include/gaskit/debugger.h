/* libgaskit-debugger: shows a running game in the page of `gaskit edit`.
 *
 *     gas_debugger *debugger = gas_debugger_open(world, &(gas_inspector_desc){"Keep"}, &error);
 *     while (playing)
 *         if (gas_debugger_frame(debugger)) step_the_game();
 *     gas_debugger_close(debugger);
 *
 * It listens on loopback, on threads of its own, for requests that have its random token. It leaves
 * its port and that token in a file which only this user can read, where `gaskit edit` finds them.
 * The world is touched only inside these calls, so make them on the thread that uses it, and not
 * inside a callback. */
#ifndef GASKIT_DEBUGGER_H
#define GASKIT_DEBUGGER_H

#include "inspector.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One game's listener for the editor. */
typedef struct gas_debugger gas_debugger;

/* Makes the world's inspector, and starts listening. `desc` may be NULL. NULL on failure. */
GAS_API gas_debugger *gas_debugger_open(gas_world *world, const gas_inspector_desc *desc,
                                        gas_error *error);
/* Before or after its world is destroyed. Takes NULL too. */
GAS_API void gas_debugger_close(gas_debugger *debugger);

/* Call it before each step of the game. It answers the requests that wait, and never waits for one.
 * Skip the step if it gives false: the game is paused. Go on calling it meanwhile. Three seconds
 * after a page was last heard from, the game goes on. NULL gives true. */
GAS_API bool gas_debugger_frame(gas_debugger *debugger);

#ifdef __cplusplus
}
#endif
#endif
