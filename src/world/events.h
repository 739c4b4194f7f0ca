/* Gameplay events, and contexts: checked, copied, and stored in the state. */
#ifndef GASI_WORLD_EVENTS_H
#define GASI_WORLD_EVENTS_H

#include "world/records.h"

extern const gasi_layout GASI_ONE_TAG; /* A row that is one gas_tag. */
extern const gasi_layout GASI_TARGET;
extern const gasi_layout GASI_CONTEXT;

/* These give false, having set the error, if the argument will not do. A NULL context passes. */
bool gasi_use_targets(gas_world *world, gas_targets targets);
bool gasi_use_context(gas_world *world, const gas_context *context);
bool gasi_use_event(gas_world *world, const gas_event *event);

/* Deep copies. NULL when out of memory, which they have reported. */
const gas_context *gasi_copy_context(gas_world *world, gasi_arena *arena,
                                     const gas_context *context);
const gas_event *gasi_copy_event(gas_world *world, gasi_arena *arena, const gas_event *event);

/* Sets `marked` on each target that is a living actor. */
void gasi_mark_targets(const gas_world *world, gas_targets targets, bool marked);

/* Replaces the rows with the container's tags. It may be NULL. */
void gasi_store_tags(gas_world *world, gasi_vec *rows, const gas_tag_container *tags);
/* A container to read, in scratch memory; NULL if there are no tags. */
const gas_tag_container *gasi_view_tags(gas_world *world, const gasi_vec *rows);

/* The same of any tags, up to GAS_MAX_TAGS of them, in memory of this size. */
static inline size_t gasi_tag_view_bytes(size_t count) {
    return sizeof(gas_tag_container) + 2 * sizeof(uint16_t) * count;
}
const gas_tag_container *gasi_make_tag_view(const gas_world *world, void *memory,
                                            const gas_tag *items, size_t count);

/* `stored` has the definitions' context_layout, and starts zeroed. A view points into it. */
void gasi_pack_context(const gas_world *world, void *stored, const gas_context *context);
const gas_context *gasi_unpack_context(const gas_world *world, const void *stored,
                                       gas_context *view);

/* These make a box in the heap; 0 for NULL. */
gasi_ref gasi_store_target(gas_world *world, const gas_target *target);
gasi_ref gasi_store_context(gas_world *world, const gas_context *context);
/* Fills `view`, which points into the box, and returns it; NULL for 0. */
const gas_context *gasi_view_context(const gas_world *world, gasi_ref box, gas_context *view);

void gasi_send_event(gas_world *world, gasi_actor *actor, const gas_event *event);

#endif
