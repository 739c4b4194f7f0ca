#include "abilities/targeting.h"

#include "abilities/target_rules.h"
#include "space/searches.h"
#include "world/contexts.h"
#include "world/formulas/link.h"

#include <math.h>

/* `aim` is left as it is if the owner has none. An actor is followed to where it is now. */
static bool aim_of(gas_world *world, const gasi_actor *owner, gas_target *aim) {
    const gasi_component *component = gasi_component_of(world, owner);
    if (component && component->aim) *aim = *(gas_target *)gasi_at(&world->heap, component->aim);
    if (aim->kind != GAS_TARGET_ACTOR) return true;
    if (!gasi_actor_of(world, aim->actor)) return false;
    aim->point = gas_placement_of(world, aim->actor).position;
    return true;
}

/* A client may pair a point that is near with an actor that is far. */
static void add_claimed_aim(gas_hits *hits, const gasi_actor *owner, const gas_targeting *targeting,
                            const gas_target *aim) {
    if (gasi_targets_within_reach(hits->world, owner, targeting, (gas_targets){aim, 1}).count)
        gas_add_hit(hits, aim);
}

static void gather(gas_hits *hits, const gasi_actor *owner, gas_actor target,
                   const gas_targeting *targeting) {
    gas_world *world = hits->world;
    const gasi_component *component = gasi_component_of(world, owner);
    const gas_placement own = component ? component->placement : (gas_placement){.radius = 0};
    gas_target aim = {.kind = GAS_TARGET_ACTOR};
    if (targeting->shape == GAS_SHAPE_SPHERE_AT_AIM) aim.actor = target;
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
        if (gas_vec3_dot(direction, direction) > 0)
            *hits = gasi_sweep_sphere(world, own.position, furthest, 0, GASI_MEETS_ALL);
    } else if (aims || targeting->shape == GAS_SHAPE_SPHERE_AT_OWNER) {
        gas_placement centre = {.position = own.position};
        if (targeting->shape == GAS_SHAPE_SPHERE_AT_AIM)
            centre.position = in_range ? aim.point : furthest;
        *hits = gasi_overlap_shape(world, &(gas_shape){.radius = targeting->radius}, centre);
    }
}

static gas_targets choose(const gas_hits *hits, const gasi_ability_def *ability, gasi_actor *owner,
                          const gas_targeting *targeting) {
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
             !gasi_passes_filter(world, owner, actor, filter)))
            continue;
        if (targeting->shape == GAS_SHAPE_AIM &&
            gasi_rules_forbid(world, ability, owner, hit->actor))
            continue;
        chosen[count++] = *hit;
        if (actor) actor->marked = true;
    }
    gasi_mark_targets(world, (gas_targets){chosen, count}, false);
    return (gas_targets){chosen, count};
}

gas_targets gasi_find_targets(gas_world *world, const gasi_ability_def *ability, gasi_actor *owner,
                              gas_actor target, const gas_targeting *targeting,
                              const gas_targets *given) {
    gas_hits hits = {.world = world};
    for (size_t i = 0; given && i < given->count; i++)
        gas_add_hit(&hits, &given->items[i]);
    if (!given) {
        world->rules++;
        gather(&hits, owner, target, targeting);
        world->rules--;
    }
    return choose(&hits, ability, owner, targeting);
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
               ? gasi_find_targets(act->world, ((gasi_activation *)act)->def,
                                   ((gasi_activation *)act)->actor, act->target, targeting, NULL)
               : (gas_targets){0};
}

/* NULL when out of memory. One that will not do is given back as it is, to be refused. */
static const gas_search *without_remembered(gas_activation *act, const gas_search *search) {
    const gas_actors known = gas_remembered(act);
    if (!known.count || !search || (search->except_count && !search->except)) return search;
    gas_search *narrower = gasi_brief_scratch(act->world, sizeof *narrower);
    gas_actor *except =
        gasi_brief_scratch(act->world, (known.count + search->except_count) * sizeof *except);
    if (!narrower || !except) return NULL;
    *narrower = *search;
    narrower->except = except;
    narrower->except_count += known.count;
    for (size_t i = 0; i < narrower->except_count; i++)
        except[i] = i < known.count ? known.items[i] : search->except[i - known.count];
    return narrower;
}

size_t gas_retarget(gas_activation *act, const gas_search *search) {
    if (!gasi_use_owner(act)) return 0;
    const gas_hits hits = gasi_search_for_game(act->world, without_remembered(act, search));
    gas_target *targets = gasi_brief_scratch(act->world, hits.count * sizeof *targets);
    if (!targets) return 0;
    for (size_t i = 0; i < hits.count; i++)
        targets[i] = hits.items[i].target;
    return gas_set_targets(act, (gas_targets){targets, hits.count}) == GAS_OK ? hits.count : 0;
}
