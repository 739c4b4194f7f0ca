/* The host's table of cue handlers. */
#include "world/defs.h"

#include <gaskit/cues.h>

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
