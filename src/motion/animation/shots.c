/* Rays and sweeps at a past time, over a world's actors. */
#include "motion/animation/state.h"

#include <gaskit/component.h>
#include <gaskit/shots.h>

/* NULL if the actor has no history. `now` is the reading of that history's clock. */
static const gasi_hitbox_set_def *rewind_actor(const gas_world *world, const gasi_actor *actor,
                                               gas_time ago, gasi_moment *moment, gas_time *now) {
    const gasi_history *history = gasi_only_record(world, actor, GASI_HISTORIES);
    if (!history || !history->frames.count) return NULL;
    *now = gasi_history_now(world, history);
    const gasi_past_frame *from = gasi_vec_items(&world->heap, &history->frames);
    const gasi_past_frame *last = from + history->frames.count - 1;
    for (size_t left = history->frames.count; left > 1; left -= left / 2)
        if (from[left / 2].frame.time <= *now - ago) from += left / 2;
    const gasi_past_frame *to = from + (from < last);
    *moment = gasi_moment_between(&from->frame, &to->frame, *now - ago);
    moment->from_joints = gasi_vec_items(&world->heap, &from->joints);
    moment->to_joints = gasi_vec_items(&world->heap, &to->joints);
    return gasi_def_at(world->defs, GAS_KIND_HITBOX_SET, from->frame.set);
}

/* Of hits at one distance, the first actor's stays. */
static void cast_at(gas_world *world, const gasi_actor *actor, const gas_cast_desc *desc,
                    gas_cast_hit *nearest) {
    gasi_moment moment;
    gas_time now;
    const gasi_hitbox_set_def *set = rewind_actor(world, actor, desc->ago, &moment, &now);
    if (!set) return;
    const gas_hitbox_hit hit = gasi_cast_at(
        set->built, 0, &moment, &(gas_shot){now - desc->ago, desc->from, desc->to, desc->radius});
    if (!hit.hit || (nearest->target.actor.id && hit.distance >= nearest->distance) ||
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
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;)
        if (actor.id != desc->ignored.id)
            cast_at(world, gasi_actor_in(world, gasi_slot_of(actor)), desc, &nearest);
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
