/* Cues: announcing them, listing those that last, and routing them to handlers. */
#include "effects/work.h"
#include "world/contexts.h"
#include "world/journal.h"
#include "world/station.h"
#include "world/tag_counts.h"

#include "world/defs.h"
#include <gaskit/cues.h>

void gasi_announce_cues(const gasi_application *app, gas_notice_kind kind,
                        const gasi_effect *effect, double amount) {
    gasi_work_of(app->world)->cued = app;
    gasi_announce_cues_of(app->world, app->target, &app->spec, kind, effect, amount);
}

void gasi_guess_cues(gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    const gasi_station *station = app->world->station;
    if (!station) return;
    if (def->active_if && !gasi_target_meets_or(app, def->active_if, (gasi_tags){0}, false)) return;
    for (size_t i = 0; i < def->cues.count; i++) {
        gas_notice *notice =
            gasi_spec_notice(app->world, app->target, GAS_NOTICE_CUE_ADDED, &app->spec);
        if (!notice) return;
        notice->tag = def->cues.items[i];
        notice->key = 0;
        if (def->modifier_count)
            notice->amount =
                gasi_stacked(def->modifiers, gasi_magnitudes(app)[0], app->spec.stacks);
        if (station->lacks_cue(app->world, notice, def->desc.stacking.by == GAS_STACK_BY_TARGET))
            gasi_announce_spec(app->world, app->target, notice, &app->spec);
    }
}

gas_status gas_execute_cue(gas_world *world, gas_actor actor, const gas_cue *cue,
                           const gas_context *context) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_pointer(world, cue, "the cue") || !gasi_use_tag(world, cue->tag) ||
        !gasi_use_number(world, cue->level, "the cue's level") ||
        !gasi_use_number(world, cue->magnitude, "the cue's magnitude") ||
        !gasi_use_context(world, context) || !gasi_begin_even_on_proxy(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_CUE, actor, .tag = cue->tag, .source = cue->source,
                .level = cue->level, .value = cue->magnitude, .context = context);
    gas_notice *notice = gasi_notice_from(world, owner, GAS_NOTICE_CUE_EXECUTED, cue->source);
    if (notice) {
        notice->tag = cue->tag;
        notice->level = cue->level;
        notice->amount = cue->magnitude;
        notice->context = context;
        gasi_announce(world, owner, notice, NULL);
    }
    return gasi_end(world, GAS_OK);
}

size_t gas_active_cues(gas_world *world, gas_actor actor, gas_cue *cues, size_t capacity) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || (capacity && !gasi_use_pointer(world, cues, "the array of cues"))) return 0;
    if (owner->proxy && world->station)
        return world->station->list_cues(world, owner, cues, capacity);
    size_t count = 0;
    GASI_EACH(gasi_effect, effect, world, owner, GASI_EFFECTS) {
        const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
        for (size_t i = 0; gasi_is_active(effect) && i < def->cues.count; i++, count++)
            if (count < capacity)
                cues[count] = (gas_cue){def->cues.items[i], effect->instance.source,
                                        effect->instance.level, gasi_cue_magnitude(def, effect),
                                        gasi_handle_of_effect(owner, effect)};
    }
    return count;
}

/* ---- The host's table of handlers ---- */

typedef struct route {
    gas_cue_handler *handler;
    void *user;
} route;

struct gas_cue_router {
    const gas_tag_table *tags;
    gasi_memory memory;
    route routes[]; /* By tag. */
};

gas_cue_router *gas_cue_router_create(const gas_defs *defs, gas_error *error) {
    const gas_tag_table *tags = gas_defs_tags(defs);
    if (!gasi_defs_frozen(defs, error)) return NULL;
    gasi_memory memory = {.allocator = tags->memory.allocator};
    gas_cue_router *router =
        gasi_allocate_zeroed(&memory, sizeof *router + (tags->count + (size_t)1) * sizeof(route));
    if (!router) {
        gasi_set_no_memory(error);
        return NULL;
    }
    router->tags = tags;
    router->memory = memory;
    return router;
}

void gas_cue_router_destroy(gas_cue_router *router) {
    if (router) gasi_release(&router->memory, router, router->memory.used);
}

gas_status gas_cue_router_set(gas_cue_router *router, const char *tag, gas_cue_handler *handler,
                              void *user, gas_error *error) {
    if (!router) return gasi_set_error(error, GAS_ERROR_NULL, "the router is null");
    gas_error cause;
    const gas_tag found = gas_tag_table_find(router->tags, tag, &cause);
    if (!found.id) return gasi_set_error(error, cause.status, "%s", cause.message);
    router->routes[found.id] = (route){handler, user};
    return GAS_OK;
}

bool gas_route_cue(const gas_cue_router *router, const gas_notice *notice) {
    if (!router || !notice || !(GAS_NOTICES_CUES & gas_notice_bit(notice->kind))) return false;
    bool handled = false;
    for (gas_tag tag = notice->tag; gasi_table_owns(router->tags, tag);
         tag = gas_tag_parent(router->tags, tag)) {
        const route *found = &router->routes[tag.id];
        if (!found->handler) continue;
        handled = true;
        if (!found->handler(notice, found->user)) break;
    }
    return handled;
}
