#include "abilities/targeting.h"

#include "abilities/runs.h"
#include "world/conditions.h"
#include "world/contexts.h"
#include "world/tag_counts.h"

#include <math.h>
#include <stdlib.h>

typedef struct ranked_hit {
    float distance;
    uint64_t key;
    gas_target target;
} ranked_hit;

struct gas_hits {
    gas_world *world;
    gas_vec3 origin;
    ranked_hit *items;
    size_t count;
    size_t capacity;
};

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
        ranked_hit *items = gasi_scratch(world, capacity * sizeof *items);
        if (!items) return gasi_status(world);
        if (hits->count) memcpy(items, hits->items, hits->count * sizeof *items);
        hits->items = items;
        hits->capacity = capacity;
    }
    const gasi_actor *actor = gasi_actor_of(world, hit->actor);
    hits->items[hits->count++] =
        (ranked_hit){gas_vec3_distance(hits->origin, hit->point), actor ? actor->key : 0, *hit};
    return GAS_OK;
}

size_t gasi_hit_count(const gas_hits *hits) {
    return hits->count;
}

const gas_target *gasi_hit_at(const gas_hits *hits, size_t index) {
    return &hits->items[index].target;
}

/* A total order, since the host's physics may give them in any. */
static int nearest_first(const void *a, const void *b) {
    const ranked_hit *first = a;
    const ranked_hit *second = b;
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
    const gas_vec3 direction = gas_vec3_direction(from, to);
    const float length = gas_vec3_distance(from, to);
    gas_actor actor = {0};
    for (const gas_placement *placed; (placed = next_placed(world, &actor));) {
        const gas_vec3 offset = gas_vec3_sub(placed->position, from);
        const float along = gas_vec3_dot(offset, direction);
        const float miss = gas_vec3_distance(offset, gas_vec3_scale(direction, along));
        if (!(miss <= placed->radius)) continue;
        const float half_chord = sqrtf((placed->radius - miss) * (placed->radius + miss));
        if (along + half_chord < 0 || along - half_chord > length) continue;
        const gas_vec3 point = gas_vec3_add(
            from, gas_vec3_scale(direction, along > half_chord ? along - half_chord : 0));
        gas_add_hit(hits, &(gas_target){actor, GAS_TARGET_HIT, 0, point,
                                        gas_vec3_direction(placed->position, point)});
    }
}

/* An actor that is aimed at is followed to where it is now. */
static bool aim_of(gas_world *world, const gasi_actor *owner, gas_target *aim) {
    const gasi_component *component = gasi_component_of(world, owner);
    if (!component || !component->aim) return false;
    *aim = *(gas_target *)gasi_at(&world->heap, component->aim);
    if (aim->kind != GAS_TARGET_ACTOR) return true;
    if (!gasi_actor_of(world, aim->actor)) return false;
    aim->point = gas_placement_of(world, aim->actor).position;
    return true;
}

/* A ray to `*to` or, for NULL, an overlap, each from the hits' origin. */
static void ask_physics(gas_hits *hits, const gas_vec3 *to, float radius) {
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
    ask_physics(&hits, NULL, radius);
    world->rules--;
    gas_target *found = gasi_scratch(world, hits.count * sizeof *found);
    if (!found) return (gas_targets){0};
    for (size_t i = 0; i < hits.count; i++)
        found[i] = hits.items[i].target;
    return (gas_targets){found, hits.count};
}

/* A client may pair a point that is near with an actor that is far. */
static void add_claimed_aim(gas_hits *hits, const gasi_actor *owner, const gas_targeting *targeting,
                            const gas_target *aim) {
    if (gasi_targets_within_reach(hits->world, owner, targeting, (gas_targets){aim, 1}).count)
        gas_add_hit(hits, aim);
}

static void gather(gas_hits *hits, const gasi_actor *owner, const gas_targeting *targeting) {
    gas_world *world = hits->world;
    const gasi_component *component = gasi_component_of(world, owner);
    const gas_placement own = component ? component->placement : (gas_placement){.radius = 0};
    gas_target aim = {.part = 0};
    const bool aims = aim_of(world, owner, &aim);
    const gas_vec3 direction =
        aims ? gas_vec3_direction(own.position, aim.point) : gas_vec3_normalize(own.facing);
    const gas_vec3 furthest =
        gas_vec3_add(own.position, gas_vec3_scale(direction, targeting->range));
    const bool in_range =
        targeting->range == 0 || gas_vec3_distance(own.position, aim.point) <= targeting->range;
    hits->origin = own.position;
    if (targeting->shape == GAS_SHAPE_AIM && aims && component && component->aim_is_claimed) {
        add_claimed_aim(hits, owner, targeting, &aim);
    } else if (targeting->shape == GAS_SHAPE_AIM) {
        if (aims && in_range) gas_add_hit(hits, &aim);
    } else if (targeting->shape == GAS_SHAPE_RAY) {
        if (gas_vec3_dot(direction, direction) > 0) ask_physics(hits, &furthest, 0);
    } else if (aims || targeting->shape == GAS_SHAPE_SPHERE_AT_OWNER) {
        if (targeting->shape == GAS_SHAPE_SPHERE_AT_AIM)
            hits->origin = in_range ? aim.point : furthest;
        ask_physics(hits, NULL, targeting->radius);
    }
}

static gas_targets choose(const gas_hits *hits, const gasi_actor *owner,
                          const gas_targeting *targeting, bool scenery_stops) {
    gas_world *world = hits->world;
    const gas_query *filter = gas_condition_query(world->defs, targeting->filter);
    gas_target *chosen = gasi_scratch(world, hits->count * sizeof *chosen);
    size_t count = 0;
    for (size_t i = 0; chosen && i < hits->count && (!targeting->limit || count < targeting->limit);
         i++) {
        const gas_target *hit = &hits->items[i].target;
        gasi_actor *actor = gasi_actor_of(world, hit->actor);
        if (hit->actor.id &&
            (!actor || actor->marked || (actor == owner && !targeting->include_owner) ||
             !gasi_passes(world, actor, filter)))
            continue;
        chosen[count++] = *hit;
        if (actor)
            actor->marked = true;
        else if (scenery_stops)
            break;
    }
    gasi_mark_targets(world, (gas_targets){chosen, count}, false);
    return (gas_targets){chosen, count};
}

gas_targets gasi_find_targets(gas_world *world, const gasi_actor *owner,
                              const gas_targeting *targeting, const gas_targets *given) {
    gas_hits hits = {.world = world};
    for (size_t i = 0; given && i < given->count; i++)
        gas_add_hit(&hits, &given->items[i]);
    if (!given) {
        world->rules++;
        gather(&hits, owner, targeting);
        world->rules--;
        if (hits.count) qsort(hits.items, hits.count, sizeof *hits.items, nearest_first);
    }
    return choose(&hits, owner, targeting, !given && targeting->shape == GAS_SHAPE_RAY);
}

const gas_targeting *gasi_use_targeting(gas_world *world, const gas_targeting *targeting) {
    if (!gasi_use_pointer(world, targeting, "the targeting") ||
        !gasi_use_def_or_none(world, GAS_KIND_CONDITION, targeting->filter.id))
        return NULL;
    if ((unsigned)targeting->shape > GAS_SHAPE_RAY)
        gasi_fail(world, GAS_ERROR_INVALID, "%d is not a gas_targeting_shape",
                  (int)targeting->shape);
    else if (!(targeting->range >= 0 && targeting->radius >= 0 && isfinite(targeting->range) &&
               isfinite(targeting->radius)))
        gasi_fail(world, GAS_ERROR_BAD_NUMBER,
                  "the targeting's range or radius is negative, or not finite");
    else if (targeting->shape == GAS_SHAPE_RAY && targeting->range == 0)
        gasi_fail(world, GAS_ERROR_BAD_NUMBER, "a ray needs a range");
    else
        return targeting;
    return NULL;
}

gas_targets gas_find_targets(gas_activation *act, const gas_targeting *targeting) {
    targeting =
        act && gasi_use_world(act->world) ? gasi_use_targeting(act->world, targeting) : NULL;
    return targeting
               ? gasi_find_targets(act->world, ((gasi_activation *)act)->actor, targeting, NULL)
               : (gas_targets){0};
}
