/* From handles to the actors, tags and definitions that they name. */
#ifndef GASI_WORLD_HANDLES_H
#define GASI_WORLD_HANDLES_H

#include "world/errors.h"

static inline uint32_t gasi_slot_of(gas_actor actor) {
    return (uint32_t)actor.id;
}

/* NULL, with no error, if there is none. */
static inline gasi_actor *gasi_actor_of(const gas_world *world, gas_actor actor) {
    const uint32_t slot = gasi_slot_of(actor);
    if (GASI_UNLIKELY(slot - 1 >= world->slot_count ||
                      world->slots[slot].generation != (uint32_t)(actor.id >> 32 | 1)))
        return NULL;
    return gasi_at(&world->heap, world->slots[slot].actor);
}

static inline bool gasi_is_slot_alive(const gas_world *world, size_t slot) {
    return world->slots[slot].generation & 1;
}

static inline gasi_actor *gasi_actor_in(const gas_world *world, uint32_t slot) {
    return gasi_at(&world->heap, world->slots[slot].actor);
}

/* These set the error. Only the first takes a null world. */
static inline gasi_actor *gasi_use_actor(gas_world *world, gas_actor handle) {
    if (GASI_UNLIKELY(!world)) return NULL;
    gasi_actor *actor = gasi_actor_of(world, handle);
    if (GASI_UNLIKELY(!actor)) gasi_bad_actor(world, handle);
    return actor;
}

static inline bool gasi_use_tag(gas_world *world, gas_tag tag) {
    if (GASI_UNLIKELY(!gasi_table_owns(world->defs->tags, tag))) {
        gasi_bad_tag(world, tag);
        return false;
    }
    return true;
}

static inline const void *gasi_use_def(gas_world *world, gas_kind kind, uint64_t handle) {
    const void *def = gasi_def_of(world->defs, kind, handle);
    if (GASI_UNLIKELY(!def)) gasi_bad_def(world, kind, handle);
    return def;
}

/* A zero handle passes. */
static inline bool gasi_use_def_or_none(gas_world *world, gas_kind kind, uint64_t handle) {
    return !handle || gasi_use_def(world, kind, handle);
}

static inline gas_tag gasi_tag_at(const gas_world *world, uint32_t id) {
    return world->defs->tags->tags[id];
}

/* A zero handle is the world's hidden actor. NULL if it has been destroyed. */
static inline gasi_actor *gasi_actor_or_world(const gas_world *world, gas_actor actor) {
    return actor.id ? gasi_actor_of(world, actor) : gasi_actor_in(world, 0);
}

/* The same, with an error. It takes a null world. */
static inline gasi_actor *gasi_use_actor_or_world(gas_world *world, gas_actor actor) {
    if (actor.id) return gasi_use_actor(world, actor);
    return gasi_use_world(world) ? gasi_actor_in(world, 0) : NULL;
}

#endif
