/* Where actors are. A placement is part of the row of world/component.h. */
#ifndef GASI_SPACE_PLACEMENTS_H
#define GASI_SPACE_PLACEMENTS_H

#include "space/grid.h"
#include "world/component.h"
#include "world/formulas/followers.h"

/* Inside a call. Every change of a body's placement goes through this, so that the grid and volumes
 * see it. A proxy stays where it is. */
void gasi_place_actor(gas_world *world, gasi_actor *actor, gas_placement placement);

/* The same for a jump, which crosses nothing on its way... */
void gasi_jump_actor(gas_world *world, gasi_actor *actor, gas_placement placement);
/* ...and for one that the host is told of. False for a proxy. */
bool gasi_teleport(gas_world *world, gasi_actor *actor, gas_placement placement);

/* The two halves of those, for actors that must all be in place before any is told of. The first
 * gives false for a proxy. `from` is NULL for a jump. */
bool gasi_put_actor(gas_world *world, gasi_actor *actor, gas_placement placement);
void gasi_tell_of_move(gas_world *world, gasi_actor *actor, const gas_vec3 *from);

/* Whether anything but a volume may be waiting for it to move. */
static inline bool gasi_are_moves_heeded(const gasi_actor *actor) {
    return actor->listening & (GASI_LISTEN_MOVES | GASI_LISTEN_PUSHES);
}

static inline bool gasi_may_meet_volumes(const gas_world *world, const gasi_component *component) {
    return component->filed && gasi_has_volumes(world);
}

/* Fast path for gasi_put_actor. The actor is placed, keeps its radius, and is touched by the
 * caller. */
static inline void gasi_shift_actor(gas_world *world, gasi_component *component,
                                    gas_vec3 position) {
    component->placement.position = position;
    if (component->filed) gasi_move_in_grid(gasi_actor_grid(world), component->filed, position);
}

/* Brings its entry in the grid up to date, if it is placed. */
void gasi_file_actor(gas_world *world, gasi_actor *actor);

/* For an actor that has arrived. One with no body is in no grid, and nothing finds it. */
void gasi_set_bodiless(gas_world *world, gasi_actor *actor, bool bodiless);

/* Says whether it is placed. If not, the ball is zero. */
bool gasi_ball_of_actor(const gas_world *world, const gasi_actor *actor, gasi_ball *ball);
/* The same, but false too for one that has no body. */
bool gasi_body_of_actor(const gas_world *world, const gasi_actor *actor, gasi_ball *ball);

#endif
