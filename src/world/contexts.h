/* Targets, and the context that an event, an effect or an activation carries: checked, copied,
 * and stored in the state. */
#ifndef GASI_WORLD_CONTEXTS_H
#define GASI_WORLD_CONTEXTS_H

#include "world/records.h"

/* The game's own struct follows it. */
typedef struct gasi_stored_context {
    gas_actor instigator;
    uint64_t causer;
    bool has_hit;
    bool has_data;
    gas_target hit;
} gasi_stored_context;

extern const gasi_layout GASI_TARGET;
extern const gasi_layout GASI_CONTEXT;

/* These give false, having set the error, if the argument will not do. A NULL context passes. */
bool gasi_use_targets(gas_world *world, gas_targets targets);
bool gasi_use_context(gas_world *world, const gas_context *context);

/* These give NULL for NULL, and when out of memory, which they have reported. */
void *gasi_copy_in(gas_world *world, gasi_arena *arena, const void *bytes, size_t size);
const gas_context *gasi_copy_context(gas_world *world, gasi_arena *arena,
                                     const gas_context *context);

typedef struct gasi_whole_context {
    gas_context context;
    gas_target hit;
} gasi_whole_context;

/* A copy, with what it points to, in one block. NULL when out of memory, which it does not report.
 */
GASI_ALWAYS_INLINE const gas_context *gasi_context_in(const gas_world *world, gasi_arena *arena,
                                                      const gas_context *context) {
    const size_t head_bytes = gasi_units(sizeof(gasi_whole_context)) * GASI_UNIT;
    const size_t data_bytes = context->data ? world->defs->context.size : 0;
    gasi_whole_context *made = gasi_arena_take(arena, head_bytes + data_bytes);
    if (!made) return NULL;
    made->context = *context;
    if (context->hit) {
        made->hit = *context->hit;
        made->context.hit = &made->hit;
    }
    if (GASI_UNLIKELY(context->data))
        made->context.data = memcpy((char *)made + head_bytes, context->data, data_bytes);
    return &made->context;
}

/* Sets `marked` on each target that is a living actor. */
void gasi_mark_targets(const gas_world *world, gas_targets targets, bool marked);

/* `memory` has the definitions' context_layout, and starts zeroed. A view points into it. */
GASI_ALWAYS_INLINE void gasi_pack_context(const gas_world *world, void *memory,
                                          const gas_context *context) {
    const gasi_record_layout *layout = &world->defs->context_layout;
    gasi_stored_context *stored = memory;
    stored->instigator = context->instigator;
    stored->causer = context->causer;
    stored->has_hit = context->hit;
    stored->has_data = context->data;
    if (context->hit) stored->hit = *context->hit;
    if (GASI_UNLIKELY(context->data))
        memcpy((char *)stored + layout->state_offset, context->data, layout->state_size);
}

static inline const gas_context *gasi_unpack_context(const gas_world *world, const void *memory,
                                                     gas_context *view) {
    const gasi_stored_context *stored = memory;
    *view = (gas_context){stored->instigator, stored->causer, stored->has_hit ? &stored->hit : NULL,
                          NULL};
    if (GASI_UNLIKELY(stored->has_data) && world->defs->context.size)
        view->data = (const char *)stored + world->defs->context_layout.state_offset;
    return view;
}

/* These make a box in the heap; 0 for NULL. */
gasi_ref gasi_store_target(gas_world *world, const gas_target *target);
gasi_ref gasi_store_context(gas_world *world, const gas_context *context);
/* Fills `view`, which points into the box, and returns it; NULL for 0. */
const gas_context *gasi_view_context(const gas_world *world, gasi_ref box, gas_context *view);

#endif
