/* Giving an actor an animator, and steering its state machine and layers. */
#include "motion/animation/root_moves.h"
#include "world/journal.h"
#include "world/notices.h"

static void add_animation(gas_world *world, gasi_actor *actor, const gasi_animator_def *def) {
    gasi_unpacked u;
    gasi_animated *animated =
        gasi_record_create(world, actor, GASI_ANIMATIONS, &def->def, def->def.layouts);
    if (!animated) return;
    gasi_timer_init(&animated->timer, GASI_ANIMATIONS, &animated->record, 0);
    animated->now = gasi_animation_clock(world, actor);
    gasi_follow_inputs(world, animated, true);
    if (!gasi_open_animation(&u, world, actor)) return;
    if (def->drive) gasi_drive_animation(&u, true);
    gasi_store_animation(&u);
}

gas_status gas_set_animator(gas_world *world, gas_actor actor, gas_animator_kind animator) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_def_or_none(world, GAS_KIND_ANIMATOR, animator.id))
        return gasi_status(world);
    const gasi_animator_def *def = gasi_def_of(world->defs, GAS_KIND_ANIMATOR, animator.id);
    if (!gasi_prepare(world, def ? 2 * gas_animation_size(def->built) : 0) ||
        !gasi_begin(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_ANIMATOR, actor, .what = animator.id);
    if (gas_animator_of(world, actor).id != animator.id) {
        gasi_remove_animation(world, owner);
        gasi_check_root_move(world, owner);
        if (def && !world->failed) add_animation(world, owner, def);
    }
    return gasi_end(world, GAS_OK);
}

gas_status gas_set_parameter(gas_world *world, gas_actor actor, const char *name, float value) {
    gasi_unpacked u;
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor))) return gasi_status(world);
    const int index = gas_animator_find(u.animator, GAS_ANIMATOR_PARAMETERS, name, &u.error);
    if (index >= 0 && u.def->drive && u.def->drive->values[index])
        return gasi_leave_animation(
            &u, gasi_set_error(&u.error, GAS_ERROR_INVALID,
                               "parameter '%s' follows its `value`, so it cannot be set", name));
    /* A host sets its parameters each step, and most do not change. */
    if (index >= 0 && !world->rules && gasi_parameter_goal(u.animator, u.animation, index) == value)
        return gasi_leave_animation(&u, GAS_OK);
    const gas_status status =
        index < 0 ? u.error.status : gas_animation_set(GASI_BOTH(&u), index, value, &u.error);
    if (!gasi_begin_animation(&u, status)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_PARAMETER, actor, .name = name, .value = value);
    return gasi_end_animation(&u);
}

gas_status gas_enter_state(gas_world *world, gas_actor actor, const char *name, gas_time fade) {
    gasi_unpacked u;
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor))) return gasi_status(world);
    const int index = gas_animator_find(u.animator, GAS_ANIMATOR_STATES, name, &u.error);
    const gas_status status =
        index < 0 ? u.error.status : gas_animation_enter(GASI_BOTH(&u), index, fade, &u.error);
    if (!gasi_begin_animation(&u, status)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ENTER_STATE, actor, .name = name, .time = fade);
    return gasi_end_animation(&u);
}

static void announce_link(const gasi_unpacked *u, const gasi_def *set) {
    gas_notice *notice = gasi_notice(u->world, u->actor, GAS_NOTICE_ANIMATION);
    if (!notice) return;
    notice->reason = GAS_ANIMATION_LINKED;
    notice->clip_set.id = set ? set->handle : 0;
    gasi_announce(u->world, u->actor, notice, set);
}

gas_status gas_link_clip_set(gas_world *world, gas_actor actor, gas_clip_set set, gas_time fade) {
    gasi_unpacked u;
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_def_or_none(world, GAS_KIND_CLIP_SET, set.id) ||
        !gasi_open_animation(&u, world, owner))
        return gasi_status(world);
    const int before = gas_animation_linked(u.animation);
    const int index = set.id ? gasi_index_for(&u, GAS_ANIMATOR_CLIP_SETS,
                                              gasi_def_of(world->defs, GAS_KIND_CLIP_SET, set.id))
                             : 0;
    if (index < 0 || gas_animation_link(GASI_BOTH(&u), index, fade, &u.error) != GAS_OK)
        return gasi_leave_animation(&u, u.error.status);
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_LINK_CLIP_SET, actor, set.id, .time = fade);
    gasi_store_animation(&u);
    if (index != before) announce_link(&u, u.def->clip_sets[index]);
    return gasi_end(world, GAS_OK);
}

gas_transform gas_take_root_motion(gas_world *world, gas_actor actor) {
    gasi_unpacked u;
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor)))
        return gas_transform_identity();
    const gas_transform motion = u.motion;
    u.motion = gas_transform_identity();
    if (!gasi_begin_animation(&u, GAS_OK)) return u.motion;
    GASI_RECORD(world, GASI_DO_TAKE_ROOT_MOTION, .actor = actor);
    return gasi_end_animation(&u) == GAS_OK ? motion : u.motion;
}
