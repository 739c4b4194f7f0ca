#include "world/contexts.h"

#include "math/wide.h"

#define TARGET_FIELDS(record, at)                                                                  \
    GASI_PLAIN(record, at(actor), ACTOR),                                                          \
        GASI_PLAIN(record, at(kind), UINT, GASI_WITHIN(0, GAS_TARGET_LOCATION)),                   \
        GASI_PLAIN(record, at(part), UINT), GASI_PLAIN(record, at(point.x), FLOAT),                \
        GASI_PLAIN(record, at(point.y), FLOAT), GASI_PLAIN(record, at(point.z), FLOAT),            \
        GASI_PLAIN(record, at(normal.x), FLOAT), GASI_PLAIN(record, at(normal.y), FLOAT),          \
        GASI_PLAIN(record, at(normal.z), FLOAT)
#define AT_TOP(member) member
#define IN_HIT(member) hit.member

GASI_LAYOUT(GASI_TARGET, gas_target, TARGET_FIELDS(gas_target, AT_TOP));
GASI_LAYOUT(GASI_CONTEXT, gasi_stored_context, GASI_PLAIN(gasi_stored_context, instigator, ACTOR),
            GASI_PLAIN(gasi_stored_context, causer, UINT),
            GASI_PLAIN(gasi_stored_context, has_hit, BOOL),
            GASI_PLAIN(gasi_stored_context, has_data, BOOL),
            TARGET_FIELDS(gasi_stored_context, IN_HIT));

bool gasi_use_targets(gas_world *world, gas_targets targets) {
    if (targets.count && !targets.items &&
        !gasi_use_pointer(world, targets.items, "the list of targets"))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        const gas_target *target = &targets.items[i];
        if ((unsigned)target->kind > GAS_TARGET_LOCATION)
            gasi_fail(world, GAS_ERROR_INVALID, "target %zu's kind is not a gas_target_kind", i);
        else if (!gasi_is_finite_point(target->point) || !gasi_is_finite_point(target->normal))
            gasi_fail(world, GAS_ERROR_BAD_NUMBER, "target %zu's point or normal is not finite", i);
        else
            continue;
        return false;
    }
    return true;
}

bool gasi_use_context(gas_world *world, const gas_context *context) {
    if (!context) return true;
    if (context->data && !world->defs->context.size) {
        gasi_fail(world, GAS_ERROR_INVALID,
                  "the context has data, but gas_defs_desc.context does not describe it");
        return false;
    }
    return gasi_use_targets(world, (gas_targets){context->hit, context->hit != NULL});
}

void *gasi_copy_in(gas_world *world, gasi_arena *arena, const void *bytes, size_t size) {
    void *made = bytes ? gasi_arena_copy(arena, bytes, size) : NULL;
    if (bytes && !made) gasi_no_memory(world);
    return made;
}

const gas_context *gasi_copy_context(gas_world *world, gasi_arena *arena,
                                     const gas_context *context) {
    if (!context) return NULL;
    const gas_context *made = gasi_context_in(world, arena, context);
    if (!made) gasi_no_memory(world);
    return world->failed ? NULL : made;
}

void gasi_mark_targets(const gas_world *world, gas_targets targets, bool marked) {
    for (size_t i = 0; i < targets.count; i++) {
        gasi_actor *actor = gasi_actor_of(world, targets.items[i].actor);
        if (actor) actor->marked = marked;
    }
}

gasi_ref gasi_store_target(gas_world *world, const gas_target *target) {
    const gasi_ref box = target ? gasi_make_box(world, sizeof *target) : 0;
    if (box) *(gas_target *)gasi_at(&world->heap, box) = *target;
    return box;
}

gasi_ref gasi_store_context(gas_world *world, const gas_context *context) {
    enum { BARE_BYTES = (sizeof(gasi_stored_context) + GASI_UNIT - 1) / GASI_UNIT * GASI_UNIT };
    if (!context) return 0;
    const size_t bytes = world->defs->context_layout.all.size;
    /* Most games add nothing to it, and a size that the compiler knows needs no call. */
    const gasi_ref box =
        bytes == BARE_BYTES ? gasi_make_box(world, BARE_BYTES) : gasi_make_box(world, bytes);
    if (box) gasi_pack_context(world, gasi_at(&world->heap, box), context);
    return box;
}

const gas_context *gasi_view_context(const gas_world *world, gasi_ref box, gas_context *view) {
    return box ? gasi_unpack_context(world, gasi_at(&world->heap, box), view) : NULL;
}
