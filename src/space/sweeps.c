#include "space/sweeps.h"

#include "space/placements.h"
#include "space/walls.h"
#include "world/contexts.h"
#include "world/journal.h"

#include <stdlib.h>

gas_status gas_set_physics(gas_world *world, const gas_physics *physics) {
    if (!gasi_use_idle(world, "gas_set_physics")) return gasi_status(world);
    world->physics = *GASI_OR_ZEROED(gas_physics, physics);
    return GAS_OK;
}

/* ---- Lists of hits ---- */

static bool add_hit(gas_hits *hits, const gas_target *hit) {
    if (hits->count == hits->capacity) {
        const size_t capacity = hits->count ? 4 * hits->count : 8;
        gasi_ranked_hit *items = gasi_scratch(hits->world, capacity * sizeof *items);
        if (!items) return false;
        if (hits->count) memcpy(items, hits->items, hits->count * sizeof *items);
        hits->items = items;
        hits->capacity = capacity;
    }
    hits->items[hits->count++] =
        (gasi_ranked_hit){gasi_distance(hits->origin, hit->point), .target = *hit};
    return true;
}

gas_status gas_add_hit(gas_hits *hits, const gas_target *hit) {
    if (!hits) return GAS_ERROR_NULL;
    gas_world *world = hits->world;
    if (!gasi_use_targets(world, (gas_targets){hit, 1}) || !add_hit(hits, hit))
        return gasi_status(world);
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

static int by_actor(const void *a, const void *b) {
    const uint32_t first = gasi_slot_of(((const gasi_ranked_hit *)a)->target.actor);
    const uint32_t second = gasi_slot_of(((const gasi_ranked_hit *)b)->target.actor);
    if (first != second) return first < second ? -1 : 1;
    return nearest_first(a, b);
}

/* Scenery hides what is as far off as it is, but not what a sweep is touching as it starts. */
static void look_up_key(const gas_world *world, gasi_ranked_hit *hit) {
    const gasi_actor *actor = gasi_actor_of(world, hit->target.actor);
    const bool is_met_at_once = hit->distance == 0 && hit->target.kind == GAS_TARGET_HIT;
    if (actor)
        hit->key = actor->key;
    else
        hit->key = is_met_at_once ? UINT64_MAX : 0;
}

static bool is_farther(const gas_world *world, gasi_ranked_hit *hit, gasi_ranked_hit *other) {
    if (hit->distance != other->distance) return hit->distance > other->distance;
    look_up_key(world, hit);
    look_up_key(world, other);
    return nearest_first(hit, other) > 0;
}

/* Most lists are short, and for those qsort costs a quarter of the search. */
static void sort_nearest_first(gas_hits *hits) {
    enum { SHORT = 32 };
    gasi_ranked_hit *items = hits->items;
    if (hits->count > SHORT) {
        for (size_t i = 0; i < hits->count; i++)
            look_up_key(hits->world, &items[i]);
        qsort(items, hits->count, sizeof *items, nearest_first);
        return;
    }
    for (size_t i = 1; i < hits->count; i++) {
        gasi_ranked_hit next = items[i];
        size_t place = i;
        for (; place && is_farther(hits->world, &items[place - 1], &next); place--)
            items[place] = items[place - 1];
        items[place] = next;
    }
}

static bool is_findable(const gas_world *world, const gasi_actor *actor) {
    const gasi_component *component = gasi_component_of(world, actor);
    return !actor->dying && !(component && component->bodiless);
}

/* Of the host's hits, keeps those on scenery, and the nearest on each actor that can be found. */
static void weed(gas_hits *hits) {
    if (hits->count > 1) qsort(hits->items, hits->count, sizeof *hits->items, by_actor);
    const gasi_actor *last = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++) {
        const gas_actor handle = hits->items[i].target.actor;
        const gasi_actor *actor = gasi_actor_of(hits->world, handle);
        if (handle.id && (!actor || actor == last || !is_findable(hits->world, actor))) continue;
        hits->items[kept++] = hits->items[i];
        last = actor;
    }
    hits->count = kept;
}

/* An actor is dying only within a call. Outside one, a search that asks nothing about its actors
 * never has to fetch them, which in a large world is most of its time. */
static void add_hit_in_grid(gas_hits *hits, const gasi_grid_entry *entry, gas_target hit) {
    gas_world *world = hits->world;
    const gasi_actor *actor = gasi_at(&world->heap, entry->thing);
    if (world->depth && actor->dying) return;
    hit.actor = gasi_handle_in_grid(gasi_actor_grid(world), entry);
    add_hit(hits, &hit);
}

/* ---- Asking the host, or a recording of it ---- */

/* Says whether the host may have had a part in it. */
static bool gather(gas_hits *hits, void (*ask)(void *question), void *question) {
    gas_world *world = hits->world;
    const gas_physics *physics = &world->physics;
    gasi_journal *journal = world->journal;
    if (journal && journal->recall_hits && journal->recall_hits(world, hits)) return true;
    /* A replay will not call the host, so whatever the host asks meanwhile is not kept. */
    world->journal = NULL;
    world->rules++;
    ask(question);
    world->rules--;
    world->journal = journal;
    /* Every kind or none, since a replay cannot tell which the host had. */
    const bool has_host = physics->ray || physics->overlap || physics->sweep;
    if (journal && journal->keep_hits && has_host) journal->keep_hits(world, hits);
    return has_host;
}

/* ---- Overlaps ---- */

typedef struct overlap {
    gas_hits hits;
    gasi_region region;
} overlap;

static void try_overlapping(const gasi_grid_entry *entry, void *user) {
    overlap *asked = user;
    if (gasi_region_meets(&asked->region, entry->centre, entry->radius))
        add_hit_in_grid(&asked->hits, entry, (gas_target){.point = entry->centre});
}

/* The host knows only spheres, so it is asked for one that holds the shape. */
static void ask_host_for_overlap(overlap *asked) {
    gas_hits *hits = &asked->hits;
    gas_world *world = hits->world;
    const gasi_ball *around = &asked->region.around;
    world->physics.overlap(world, gasi_narrow_to_finite(around->centre),
                           (float)fmin(around->radius, FLT_MAX), hits, world->physics.user);
    if (asked->region.shape.kind == GAS_SHAPE_SPHERE) return;
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++) {
        const gas_target *hit = &hits->items[i].target;
        const gasi_actor *actor = gasi_actor_of(world, hit->actor);
        gasi_ball body = {.radius = 0};
        if (actor) gasi_ball_of_actor(world, actor, &body);
        if (gasi_region_meets(&asked->region, hit->point, (float)body.radius))
            hits->items[kept++] = hits->items[i];
    }
    hits->count = kept;
}

static void ask_for_overlap(void *question) {
    overlap *asked = question;
    if (asked->hits.world->physics.overlap)
        ask_host_for_overlap(asked);
    else
        gasi_search_grid(gasi_actor_grid(asked->hits.world), &asked->region.around,
                         (gasi_wide){0, 0, 0}, try_overlapping, asked);
}

gas_hits gasi_overlap_shape(gas_world *world, const gas_shape *shape, gas_placement place) {
    overlap asked = {{.world = world, .origin = place.position},
                     gasi_region_of(shape, place, gas_up(world->defs))};
    if (gather(&asked.hits, ask_for_overlap, &asked)) weed(&asked.hits);
    sort_nearest_first(&asked.hits);
    return asked.hits;
}

/* ---- Rays and sweeps ---- */

typedef struct sweep {
    gas_hits hits;
    gasi_ray ray;
    gas_vec3 to;
    gasi_meets meets;
} sweep;

static void try_meeting(const gasi_grid_entry *entry, void *user) {
    sweep *asked = user;
    gas_target hit = {.kind = GAS_TARGET_HIT};
    if (gasi_ray_meets_sphere(&asked->ray, entry->centre, entry->radius, &hit) &&
        gasi_is_finite_point(hit.point))
        add_hit_in_grid(&asked->hits, entry, hit);
}

static void meet_wall(const gas_target *hit, void *hits) {
    gas_add_hit(hits, hit);
}

/* A host that has rays but no sweeps still stops a sphere, where its centre would be stopped. */
static void ask_for_sweep(void *question) {
    sweep *asked = question;
    gas_world *world = asked->hits.world;
    const gas_physics *physics = &world->physics;
    const gasi_ray *ray = &asked->ray;
    if (physics->sweep && (ray->radius > 0 || !physics->ray)) {
        physics->sweep(world, ray->from, asked->to, ray->radius, &asked->hits, physics->user);
        return;
    }
    if (physics->ray) physics->ray(world, ray->from, asked->to, &asked->hits, physics->user);
    if (asked->meets == GASI_MEETS_SCENERY || (physics->ray && ray->radius == 0)) return;
    gasi_search_grid(gasi_actor_grid(world), &(gasi_ball){gasi_widen(ray->from), ray->radius},
                     gasi_wide_sub(gasi_widen(asked->to), gasi_widen(ray->from)), try_meeting,
                     asked);
}

/* When it touches, the sphere's centre is one radius out from the point of the hit. */
static float distance_gone(const gasi_ray *ray, const gas_target *hit) {
    const gasi_wide normal = gasi_wide_unit(gasi_widen(hit->normal));
    const gasi_wide centre = gasi_wide_step(gasi_widen(hit->point), normal, ray->radius);
    const gasi_wide gone = gasi_wide_sub(centre, gasi_widen(ray->from));
    return (float)gasi_within(gasi_wide_dot(gone, gasi_widen(ray->direction)), 0, ray->length);
}

/* Scenery that it starts against and is not heading into, such as the floor, does not stop it. */
static bool is_only_resting(const gasi_ray *ray, const gasi_ranked_hit *hit) {
    const float ROUNDING = 1e-4F;
    const gas_vec3 normal = hit->target.normal;
    return !hit->target.actor.id && hit->distance <= ROUNDING * ray->radius &&
           gas_vec3_dot(normal, normal) > 0 && gas_vec3_dot(normal, ray->direction) >= 0;
}

gas_hits gasi_sweep_sphere(gas_world *world, gas_vec3 from, gas_vec3 to, float radius,
                           gasi_meets meets) {
    sweep asked = {{.world = world, .origin = from},
                   {from, gasi_normalize(gas_vec3_sub(to, from)), gasi_distance(from, to), radius},
                   to,
                   meets};
    gas_hits *hits = &asked.hits;
    if (!isfinite(asked.ray.length)) return *hits;
    const bool is_hosts = gather(hits, ask_for_sweep, &asked);
    if (meets != GASI_MEETS_ACTORS) gasi_meet_walls(world, &asked.ray, meet_wall, hits);

    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++) {
        gasi_ranked_hit hit = hits->items[i];
        if (radius > 0) hit.distance = distance_gone(&asked.ray, &hit.target);
        if (radius > 0 && is_only_resting(&asked.ray, &hit)) continue;
        if (meets != (hit.target.actor.id ? GASI_MEETS_SCENERY : GASI_MEETS_ACTORS))
            hits->items[kept++] = hit;
    }
    hits->count = kept;
    if (is_hosts) weed(hits);
    sort_nearest_first(hits);
    for (size_t i = 0; i < hits->count; i++)
        if (!hits->items[i].target.actor.id) hits->count = i + 1;
    return *hits;
}

/* A point on the near face of a wall, or on the ground, can be seen. */
bool gasi_can_see(gas_world *world, gas_vec3 from, gas_vec3 to) {
    const float ROUNDING = 1e-5F;
    const gas_hits hits = gasi_sweep_sphere(world, from, to, 0, GASI_MEETS_SCENERY);
    return !hits.count || hits.items->distance >= gas_vec3_distance(from, to) * (1 - ROUNDING);
}
