/* Asking what is where: the actors in a shape, what lies along a path, and who can see whom.
 *
 * The host's physics answers if it has been given (see gas_physics), and otherwise the library
 * does, from actors' placements. Results come in one order either way: by distance, then by key,
 * and then by handle. These calls only read, so a rule may make them. On an error they give 0. */
#ifndef GASKIT_SEARCHES_H
#define GASKIT_SEARCHES_H

#include "shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where to look for actors, and which of them count. */
typedef struct gas_search {
    gas_shape shape;
    gas_placement place; /* Where the shape stands. Its radius is not used. */
    /* The rest are optional. */
    gas_actor enemies_of; /* Only the enemies of this one. Once it is destroyed, it has none. */
    gas_actor allies_of;  /* Likewise. An actor is its own ally. */
    const gas_query *condition; /* Tags or a formula that each must meet. */
    const gas_actor *except;    /* These are left out. They may have been destroyed. */
    size_t except_count;
    uint32_t limit;      /* Only the first so many. 0 is all. */
    bool farthest_first; /* From the place to each one's centre. Otherwise the nearest is first. */
    bool needs_sight;    /* Only those whose centre can be seen from the place. */
    bool includes_dead;  /* Otherwise those whom a pool's `on_empty` has killed are left out. */
} gas_search;

/* The actors whose spheres meet a shape, each once, with where it is as its `point`. Gives how many
 * there are, and writes as many as fit. */
GAS_API size_t gas_find_actors(gas_world *world, const gas_search *search, gas_target *found,
                               size_t capacity);

/* One thing that a sweep has met. */
typedef struct gas_contact {
    gas_target hit; /* Where they touch, and the normal there. A wall or scenery has no actor. */
    float distance; /* How far the sphere had gone, in world units. */
} gas_contact;

/* What a sphere meets on its way from one point to another; with a radius of 0 it is a ray. Each
 * actor comes once, and the first wall or piece of scenery ends the list. An actor that it touches
 * at the start is met at once, but a wall only if it is heading into that. Gives how many contacts
 * there are, and writes as many as fit. */
GAS_API size_t gas_sweep(gas_world *world, gas_vec3 from, gas_vec3 to, float radius,
                         gas_contact *contacts, size_t capacity);

/* The same sweep, for a body that actors do not stop. Says whether it meets a wall or scenery, and
 * writes the first to `contact`, which may be NULL. */
GAS_API bool gas_sweep_scenery(gas_world *world, gas_vec3 from, gas_vec3 to, float radius,
                               gas_contact *contact);

/* Whether no wall or scenery lies between two points. Actors block nothing. */
GAS_API bool gas_can_see(gas_world *world, gas_vec3 from, gas_vec3 to);

#ifdef __cplusplus
}
#endif
#endif
