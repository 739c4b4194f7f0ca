#include "space/sweeps.h"
#include "space/placements.h"
#include "world/contexts.h"
#include "world/journal.h"
#include <stdlib.h>

gas_status gas_set_physics(gas_world *world, const gas_physics *physics) {
    if (!gasi_use_idle(world, "gas_set_physics")) return gasi_status(world);
    world->physics = *GASI_OR_ZEROED(gas_physics, physics);
    return GAS_OK;
}

gas_status gas_add_hit(gas_hits *hits, const gas_target *hit) {
    if (!hits) return GAS_ERROR_NULL;
    gas_world *world = hits->world;
    if (!gasi_use_targets(world, (gas_targets){hit, 1})) return gasi_status(world);
    if (hits->count == hits->capacity) {
        const size_t capacity = hits->count ? 2 * hits->count : 16;
        gasi_ranked_hit *items = gasi_scratch(world, capacity * sizeof *items);
        if (!items) return gasi_status(world);
        if (hits->count) memcpy(items, hits->items, hits->count * sizeof *items);
        hits->items = items;
        hits->capacity = capacity;
    }
    const gasi_actor *actor = gasi_actor_of(world, hit->actor);
    hits->items[hits->count++] = (gasi_ranked_hit){gas_vec3_distance(hits->origin, hit->point),
                                                   actor ? actor->key : 0, *hit};
    return GAS_OK;
}

/* A total order, since the host's physics may give them in any. */
static int nearest_first(const void *a, const void *b) {
    const gasi_ranked_hit *first = a;
    const gasi_ranked_hit *second = b;
    const gas_target *x = &first->target;
    const gas_target *y = &second->target;
    if (first->distance != second->distance) return first->distance < second->distance ? -1 : 1;
    if (first->key != second->key) return first->key < second->key ? -1 : 1;
    if (x->actor.id != y->actor.id) return x->actor.id < y->actor.id ? -1 : 1;
    const double rest[][2] = {{x->part, y->part},         {x->kind, y->kind},
                              {x->point.x, y->point.x},   {x->point.y, y->point.y},
                              {x->point.z, y->point.z},   {x->normal.x, y->normal.x},
                              {x->normal.y, y->normal.y}, {x->normal.z, y->normal.z}};
    for (size_t i = 0; i < GASI_COUNT(rest); i++)
        if (rest[i][0] != rest[i][1]) return rest[i][0] < rest[i][1] ? -1 : 1;
    return 0;
}

void gasi_sort_hits(gas_hits *hits) {
    if (hits->count) qsort(hits->items, hits->count, sizeof *hits->items, nearest_first);
}

/* Moves `*actor` on to the next one that is placed. NULL after the last. */
static const gas_placement *next_placed(const gas_world *world, gas_actor *actor) {
    while ((*actor = gas_actor_next(world, *actor)).id) {
        const gasi_component *component = gasi_component_of(world, gasi_actor_of(world, *actor));
        if (component && component->placed) return &component->placement;
    }
    return NULL;
}

static void overlap_spheres(gas_world *world, gas_vec3 centre, float radius, gas_hits *hits,
                            void *user) {
    (void)user;
    gas_actor actor = {0};
    for (const gas_placement *placed; (placed = next_placed(world, &actor));)
        if (gas_vec3_distance(centre, placed->position) <= radius + placed->radius)
            gas_add_hit(hits, &(gas_target){.actor = actor, .point = placed->position});
}

static void ray_spheres(gas_world *world, gas_vec3 from, gas_vec3 to, gas_hits *hits, void *user) {
    (void)user;
    const gasi_ray ray = {from, gas_vec3_direction(from, to), gas_vec3_distance(from, to)};
    gas_actor actor = {0};
    for (const gas_placement *placed; (placed = next_placed(world, &actor));) {
        gas_vec3 point;
        if (gasi_ray_meets_sphere(&ray, placed->position, placed->radius, &point))
            gas_add_hit(hits, &(gas_target){actor, GAS_TARGET_HIT, 0, point,
                                            gas_vec3_direction(placed->position, point)});
    }
}

void gasi_sweep(gas_hits *hits, const gas_vec3 *to, float radius) {
    gas_world *world = hits->world;
    const gas_physics *physics = &world->physics;
    gasi_journal *journal = world->journal;
    if (journal && journal->recall_hits && journal->recall_hits(world, hits)) return;
    /* A replay will not call the host, so whatever the host asks meanwhile is not kept. */
    world->journal = NULL;
    if (to)
        (physics->ray ? physics->ray : ray_spheres)(world, hits->origin, *to, hits, physics->user);
    else
        (physics->overlap ? physics->overlap : overlap_spheres)(world, hits->origin, radius, hits,
                                                                physics->user);
    world->journal = journal;
    /* Both kinds or neither, since a replay cannot tell which the host had. */
    if (journal && journal->keep_hits && (physics->ray || physics->overlap))
        journal->keep_hits(world, hits);
}

gas_targets gasi_overlap(gas_world *world, gas_vec3 centre, float radius) {
    gas_hits hits = {.world = world, .origin = centre};
    world->rules++;
    gasi_sweep(&hits, NULL, radius);
    world->rules--;
    gas_target *found = gasi_scratch(world, hits.count * sizeof *found);
    if (!found) return (gas_targets){0};
    for (size_t i = 0; i < hits.count; i++)
        found[i] = hits.items[i].target;
    return (gas_targets){found, hits.count};
}
