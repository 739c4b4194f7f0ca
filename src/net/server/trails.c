/* Where the frames of the last `max_lag` have shown each actor, to judge what a player saw. */
#include "abilities/state.h"
#include "net/server/server.h"

void gasi_extend_trail(gas_server *server, gasi_tracked *tracked, const gasi_actor *actor) {
    const gas_world *world = server->side.world;
    const gasi_component *component = gasi_component_of(world, actor);
    if (!component || !component->placed) return;
    gasi_array *trail = &tracked->trail;
    gasi_footprint *prints = trail->items;
    const gas_vec3 position = component->placement.position;

    /* A restore may have turned the time back. */
    while (trail->count && prints[trail->count - 1].since > world->now)
        trail->count--;
    if (trail->count && gas_vec3_distance(prints[trail->count - 1].position, position) == 0) return;

    size_t expired = 0;
    while (expired + 1 < trail->count &&
           world->now - prints[expired + 1].since >= server->desc.max_lag)
        expired++;
    trail->count -= expired;
    if (expired) memmove(prints, prints + expired, trail->count * sizeof *prints);

    gasi_footprint *added = gasi_side_push(&server->side, trail, sizeof *added);
    if (added) *added = (gasi_footprint){world->now, position};
}

void gasi_server_recall_place(const gas_world *world, const gasi_actor *actor, gas_time ago,
                              gas_vec3 *position) {
    const gasi_tracked *tracked = gasi_tracked_of(gasi_server_of(world), actor->handle);
    const gasi_footprint *prints = tracked ? tracked->trail.items : NULL;
    for (size_t i = 0; prints && i < tracked->trail.count; i++)
        if (!i || prints[i].since <= world->now - ago) *position = prints[i].position;
}
