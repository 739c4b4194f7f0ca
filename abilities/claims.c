/* Cutting a client's targets down to what could be true; see targeting.h. */

#include "abilities/targeting.h"
#include "world/contexts.h"
#include "world/station.h"

#include <gaskit/replays.h>

#include <math.h>

/* For a point, or an actor that has been destroyed. */
static bool is_among(gas_targets targets, const gas_target *target) {
    for (size_t i = 0; i < targets.count; i++) {
        const gas_target *other = &targets.items[i];
        if (other->actor.id != target->actor.id) continue;
        if (target->actor.id || gas_vec3_distance(other->point, target->point) == 0) return true;
    }
    return false;
}

/* Two handles can name one actor, so this marks the actors themselves. */
gas_targets gasi_each_target_once(gas_world *world, gas_targets claimed) {
    gas_target *items = gasi_scratch(world, claimed.count * sizeof *items);
    gas_targets kept = {items, 0};
    for (size_t i = 0; items && i < claimed.count; i++) {
        gas_target target = claimed.items[i];
        gasi_actor *actor = gasi_actor_of(world, target.actor);
        if (actor && actor->marked) continue;
        if (!actor && is_among(kept, &target)) continue;
        if (actor) {
            actor->marked = true;
            target.actor = actor->handle;
        }
        items[kept.count++] = target;
    }
    gasi_mark_targets(world, kept, false);
    return kept;
}

/* ---- Reach ---- */

typedef struct judgement {
    gas_world *world;
    gasi_body owner;
    float reach;          /* From the owner. These two may be infinite. */
    float spread;         /* Between any two targets. */
    gas_time ago;         /* Of the picture. */
    gas_hits overlapping; /* Those that the host's physics finds within reach. */
} judgement;

static float reach_of(const gas_targeting *targeting) {
    if (targeting->shape == GAS_SHAPE_SPHERE_AT_OWNER) return targeting->radius;
    if (targeting->range == 0) return INFINITY;
    if (targeting->shape == GAS_SHAPE_SPHERE_AT_AIM) return targeting->range + targeting->radius;
    return targeting->range;
}

static bool is_within(gas_vec3 from, gas_vec3 to, float distance) {
    return gas_vec3_distance(from, to) <= distance * GASI_ROUNDING;
}

/* The past is the server's and not the world's, so a recording keeps it as an answer. */
gasi_body gasi_body_of(gas_world *world, const gasi_actor *actor, gas_time ago) {
    const gasi_component *component = gasi_component_of(world, actor);
    if (!component || !component->placed) return (gasi_body){.placed = false};
    gasi_body found = {component->placement.position, component->placement.radius, true};
    if (!ago) return found;
    if (world->station && world->station->recall_place)
        world->station->recall_place(world, actor, ago, &found.position);
    gas_host_answer(world, &found.position, sizeof found.position);
    return found;
}

static const gas_target *overlap_of(const judgement *judge, gas_actor actor) {
    for (size_t i = 0; i < judge->overlapping.count; i++)
        if (judge->overlapping.items[i].target.actor.id == actor.id)
            return &judge->overlapping.items[i].target;
    return NULL;
}

/* Says whether the target is within reach, and finds its body. */
static bool is_in_reach(const judgement *judge, const gas_target *target, gasi_body *found) {
    const gas_vec3 origin = judge->owner.position;
    if (!target->actor.id) {
        *found = (gasi_body){target->point, 0, true};
        return is_within(origin, target->point, judge->reach);
    }
    const gasi_actor *actor = gasi_actor_of(judge->world, target->actor);
    if (!actor) return false;
    *found = gasi_body_of(judge->world, actor, judge->ago);
    if (target->kind != GAS_TARGET_ACTOR &&
        !is_within(origin, target->point, judge->reach + 2 * found->radius))
        return false;
    const gas_target *overlap = overlap_of(judge, target->actor);
    if (overlap && !found->placed) *found = (gasi_body){overlap->point, 0, true};
    if (overlap || judge->reach == INFINITY) return true;
    /* A game that places neither of them has no distances. */
    if (!found->placed) return !judge->owner.placed;
    return is_within(origin, found->position, judge->reach + found->radius);
}

static bool fits_with(const judgement *judge, const gasi_body *next, const gasi_body *others,
                      size_t count) {
    for (size_t i = 0; next->placed && judge->spread < INFINITY && i < count; i++) {
        const float most = judge->spread + next->radius + others[i].radius;
        if (others[i].placed && !is_within(next->position, others[i].position, most)) return false;
    }
    return true;
}

static gas_targets keep_possible(const judgement *judge, gas_targets claimed) {
    gas_target *kept = gasi_scratch(judge->world, claimed.count * sizeof *kept);
    gasi_body *bodies = gasi_scratch(judge->world, claimed.count * sizeof *bodies);
    size_t count = 0;
    for (size_t i = 0; kept && bodies && i < claimed.count; i++) {
        gasi_body found;
        if (!is_in_reach(judge, &claimed.items[i], &found)) continue;
        if (!fits_with(judge, &found, bodies, count)) continue;
        kept[count] = claimed.items[i];
        if (kept[count].kind == GAS_TARGET_ACTOR) kept[count].point = found.position;
        bodies[count++] = found;
    }
    return (gas_targets){kept, count};
}

gas_targets gasi_targets_within_reach(gas_world *world, const gasi_actor *owner,
                                      const gas_targeting *targeting, gas_targets claimed) {
    const bool is_area = targeting->shape == GAS_SHAPE_SPHERE_AT_AIM;
    judgement judge = {.world = world,
                       .owner = gasi_body_of(world, owner, 0),
                       .reach = reach_of(targeting),
                       .spread = is_area ? 2 * targeting->radius : INFINITY};
    claimed = gasi_each_target_once(world, claimed);
    const gas_targets now = keep_possible(&judge, claimed);
    if (now.count == claimed.count) return now;

    /* Some may have moved since the player saw them, or be larger than their placements say. */
    const gasi_component *component = gasi_component_of(world, owner);
    judge.ago = component ? component->lag : 0;
    if (judge.reach < INFINITY)
        judge.overlapping = gasi_overlap_shape(world, &(gas_shape){.radius = judge.reach},
                                               (gas_placement){.position = judge.owner.position});
    const gas_targets as_seen = keep_possible(&judge, claimed);
    return as_seen.count > now.count ? as_seen : now;
}
