/* Rays and sweeps at a past time, over a world's actors. */
#include "motion/animation/history.h"

#include <gaskit/component.h>
#include <gaskit/shots.h>

#include <float.h>

/* NULL if the actor has no history. `now` is the reading of that history's clock. */
static const gasi_hitbox_set_def *rewind_actor(const gas_world *world, const gasi_actor *actor,
                                               gas_time ago, gasi_moment *moment, gas_time *now) {
    const gasi_history *history = gasi_history_of(world, actor);
    if (!history || !history->frames.count) return NULL;
    *now = gasi_history_now(world, history);
    const gasi_past_frame *ring = gasi_vec_items(&world->heap, &history->frames);
    size_t age = 0;
    for (size_t left = history->frames.count; left > 1; left -= left / 2)
        if (ring[gasi_place_in_ring(history, age + left / 2)].frame.time <= *now - ago)
            age += left / 2;
    const gasi_past_frame *from = &ring[gasi_place_in_ring(history, age)];
    const gasi_past_frame *to =
        age + 1 < history->frames.count ? &ring[gasi_place_in_ring(history, age + 1)] : from;
    *moment = gasi_moment_between(&from->frame, &to->frame, *now - ago);
    if (moment->to == moment->from) to = from;
    moment->from_joints = gasi_vec_items(&world->heap, &from->matrices);
    moment->to_joints = gasi_vec_items(&world->heap, &to->matrices);
    return gasi_def_at(world->defs, GAS_KIND_HITBOX_SET, from->frame.set);
}

/* Of hits at one distance, that of the actor in the lower slot wins. */
static bool is_nearer(const gas_cast_hit *nearest, float distance, gas_actor actor) {
    if (!nearest->target.actor.id || distance < nearest->distance) return true;
    return distance == nearest->distance &&
           gasi_slot_of(actor) < gasi_slot_of(nearest->target.actor);
}

/* No hit that is further off could be rounded to the distance of this one. */
static double limit_set_by(const gas_cast_hit *nearest) {
    return nearest->target.actor.id ? nearest->distance * (1 + 1e-6) + FLT_MIN : HUGE_VAL;
}

static void cast_at(gas_world *world, const gasi_actor *actor, const gas_cast_desc *desc,
                    gas_cast_hit *nearest) {
    gasi_moment moment;
    gas_time now;
    const gasi_hitbox_set_def *set = rewind_actor(world, actor, desc->ago, &moment, &now);
    if (!set || actor->handle.id == desc->ignored.id) return;
    const gas_shot shot = {now - desc->ago, desc->from, desc->to, desc->radius};
    const gas_hitbox_hit hit = gasi_cast_at(set->built, 0, &moment, &shot, limit_set_by(nearest));
    if (!hit.hit || !is_nearer(nearest, hit.distance, actor->handle) ||
        (desc->filter.id &&
         !gas_matches(world, actor->handle, gas_condition_query(world->defs, desc->filter))))
        return;
    *nearest =
        (gas_cast_hit){{actor->handle, GAS_TARGET_HIT, (uint32_t)hit.joint, hit.point, hit.normal},
                       {set->def.handle},
                       hit.name,
                       hit.joint_name,
                       hit.distance,
                       hit.clamped,
                       now - hit.time};
}

gas_status gas_cast_shot(gas_world *world, const gas_cast_desc *desc, gas_cast_hit *hit) {
    gas_error error;
    gas_cast_hit nearest = {.name = "", .joint_name = ""};
    if (hit) *hit = nearest;
    if (!gasi_use_world(world) || !gasi_use_pointer(world, desc, "the shot") ||
        !gasi_use_pointer(world, hit, "the hit"))
        return gasi_status(world);
    if (!gasi_use_duration(world, desc->ago, "the time to rewind") ||
        !gasi_use_def_or_none(world, GAS_KIND_CONDITION, desc->filter.id))
        return gasi_status(world);
    if (gasi_check_shot(&(gas_shot){0, desc->from, desc->to, desc->radius}, &error) != GAS_OK)
        return gasi_fail_with(world, &error);

    gasi_broad_search search;
    gasi_begin_broad_search(&search, world, desc->from, desc->to, desc->radius);
    for (uint32_t slot; (slot = gasi_next_in_line(&search, limit_set_by(&nearest)));)
        cast_at(world, gasi_actor_in(world, slot), desc, &nearest);
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): gasi_use_pointer has refused NULL. */
    *hit = nearest;
    return GAS_OK;
}

gas_hitbox_set gas_past_hitbox(gas_world *world, gas_actor actor, gas_time ago, size_t hitbox,
                               gas_transform *joint) {
    gasi_moment moment;
    gas_time now;
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_hitbox_set_def *set = owner && gasi_use_duration(world, ago, "the time to rewind")
                                         ? rewind_actor(world, owner, ago, &moment, &now)
                                         : NULL;
    if (!set || hitbox >= set->built->sets->count) return (gas_hitbox_set){0};
    if (joint) *joint = gasi_joint_at_moment(&moment, hitbox);
    return (gas_hitbox_set){set->def.handle};
}
