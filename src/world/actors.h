/* Making actors. */
#ifndef GASI_WORLD_ACTORS_H
#define GASI_WORLD_ACTORS_H

#include "world/records.h"

extern const gasi_layout GASI_ACTOR;
extern const gasi_layout GASI_CLOCK_ROW;

/* gasi_prepare, for a call that will add an actor and `bytes` more. */
bool gasi_prepare_actor(gas_world *world, size_t bytes);
/* Tells nobody. The first one made is the world's own. NULL when out of memory. */
gasi_actor *gasi_make_actor(gas_world *world, uint64_t key);

/* The steps of that, for a load. Each gives zero when out of memory, and reports nothing. */
gasi_actor *gasi_allocate_actor(gas_world *world);
bool gasi_make_room_for_actor(gas_world *world);
/* For one that already has its slot. There must be room. */
void gasi_file_key(const gas_world *world, gasi_actor *actor);
/* Leaves it with none. */
void gasi_unfile_key(const gas_world *world, gasi_actor *actor);
bool gasi_start_named_clocks(gas_world *world, gasi_actor *actor);
/* For a client: gives it this handle, whose slot is free. */
bool gasi_seat_actor(gas_world *world, gasi_actor *actor, gas_actor handle);
/* Takes it out of its slot, and tells nobody. It is freed when the call ends. */
void gasi_retire_actor(gas_world *world, gasi_actor *actor);
/* For one that is in no slot, or has been retired. */
void gasi_free_actor(gas_world *world, gasi_actor *actor);

/* Generations from here on are those of actors that a client has made. */
#define GASI_LOCAL_GENERATION 0x80000000U

/* A handle that no world gives out, for an actor that has stayed behind. `name` is its old handle
 * or a hash of its key, so that two such actors are still two. One that is made here is its own
 * name. */
static inline gas_actor gasi_gone_actor(uint64_t name) {
    const uint64_t odd_generation = (uint64_t)1 << 32;
    const uint64_t past_all_slots = (uint64_t)1 << 31;
    const uint64_t marks = odd_generation | past_all_slots;
    if ((name & marks) == marks && name <= INT64_MAX) return (gas_actor){name};
    return (gas_actor){gasi_mix(name) >> 1 | marks};
}

/* Any such actor, in a save that did not tell them apart. */
#define GASI_GONE_ACTOR ((gas_actor){(uint64_t)1 << 32 | UINT32_MAX})

/* Near enough that running out of memory seldom comes in mid-copy. */
size_t gasi_bytes_of_actor(const gas_world *world, const gasi_actor *actor);
/* Takes its records off the schedules, and out of other actors' indexes. */
void gasi_forget_actor(gas_world *world, gasi_actor *actor);
/* Replacing an actor's state: empty it, fill it, and index it. */
void gasi_empty_actor(gas_world *world, gasi_actor *actor);
void gasi_take_actor_fields(gasi_actor *actor, const gasi_actor *from);
void gasi_index_actor(gas_world *world, gasi_actor *actor);

#endif
