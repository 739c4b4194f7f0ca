/* Animation, as the world sees it. */
#include "motion/animation/root_moves.h"

#include "motion/animation/history.h"
#include "world/journal.h"
#include <gaskit/shots.h>

static void fire(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset) {
    (void)record, (void)offset;
    gasi_deliver_animation_event(world, actor);
}

static const gasi_list_kind LISTS[] = {
    {GASI_ANIMATIONS_LIST, .row = &GASI_ANIMATED, .fire = fire, .follow = gasi_queue_drive},
    {GASI_MONTAGES_LIST, .row = &GASI_MONTAGE_FIELDS},
    {GASI_HISTORIES_LIST, .row = &GASI_HISTORY},
    {GASI_SHOT_BOUNDS_LIST, .row = &GASI_BOUNDS_BLOCK}};

static void join(gas_defs *defs) {
    gasi_give_task_code(defs, &GASI_MONTAGE_TASK_CODE);
    gasi_join_montage_node(defs);
    gasi_give_body_code(defs, &GASI_MONTAGE_BODY);
    gasi_give_body_code(defs, &GASI_ANIMATE_BODY);
    gasi_give_body_code(defs, &GASI_EQUIP_BODY);
}

static void perform(gas_world *world, const gasi_command *command) {
    const gas_actor actor = command->actor;
    const gas_active_montage playing = {actor, command->serial};
    switch (command->kind) {
    case GASI_DO_SET_ANIMATOR:
        gas_set_animator(world, actor, (gas_animator_kind){command->what});
        break;
    case GASI_DO_SET_PARAMETER:
        gas_set_parameter(world, actor, command->name, (float)command->value);
        break;
    case GASI_DO_ENTER_STATE:
        gas_enter_state(world, actor, command->name, command->time);
        break;
    case GASI_DO_LINK_CLIP_SET:
        gas_link_clip_set(world, actor, (gas_clip_set){command->what}, command->time);
        break;
    case GASI_DO_LOOK_AT:
        gas_look_at(world, actor,
                    &(gas_look_desc){command->target, command->position, command->time});
        break;
    case GASI_DO_LOOK_AWAY:
        gas_look_away(world, actor, command->time);
        break;
    case GASI_DO_TAKE_ROOT_MOTION:
        gas_take_root_motion(world, actor);
        break;
    case GASI_DO_START_MONTAGE:
        gas_start_montage(
            world, actor, (gas_montage){command->what},
            &(gas_start_montage_desc){command->value, command->name, .start = command->time});
        break;
    case GASI_DO_CANCEL_MONTAGE:
        gas_cancel_montage(world, playing, command->time);
        break;
    case GASI_DO_SET_MONTAGE_RATE:
        gas_set_montage_rate(world, playing, command->value);
        break;
    case GASI_DO_JUMP_TO_SECTION:
        gas_jump_to_section(world, playing, command->name);
        break;
    case GASI_DO_SET_NEXT_SECTION:
        gas_set_next_section(world, playing, command->name, command->other_name);
        break;
    case GASI_DO_RECORD_HITBOXES:
        gas_record_hitboxes(world, actor, (gas_hitbox_set){command->what}, command->joints.items,
                            command->joints.count, command->flag);
        break;
    case GASI_DO_FORGET_HITBOXES:
        gas_forget_hitboxes(world, actor);
        break;
    default:
        break;
    }
}

static void destroy(gas_world *world, gasi_actor *actor) {
    gasi_remove_animation(world, actor);
    gasi_unfile_history(world, actor);
}

static void index_animation(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_animated, animated, world, actor, GASI_ANIMATIONS)
        gasi_follow_inputs(world, animated, true);
    gasi_index_history(world, actor);
}

static void forget(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_animated, animated, world, actor, GASI_ANIMATIONS)
        gasi_follow_inputs(world, animated, false);
    gasi_unfile_history(world, actor);
}

static const char *validate(gas_world *world, gasi_actor *actor) {
    const gasi_animated *animated = gasi_only_record(world, actor, GASI_ANIMATIONS);
    if (gasi_count(world, actor, GASI_ANIMATIONS) > 1 ||
        gasi_count(world, actor, GASI_HISTORIES) > 1)
        return "it has two animations, or two hitbox histories";
    const char *fault = gasi_fault_in_history(world, actor);
    if (fault) return fault;
    if (!animated)
        return gasi_count(world, actor, GASI_MONTAGES) ? "a montage has no animator" : NULL;
    if (animated->queued || animated->stale || animated->machine.announce ||
        animated->machine.closing)
        return "its animation was left in mid-change";
    GASI_EACH(gasi_playing, playing, world, actor, GASI_MONTAGES) {
        if (playing->unannounced || playing->play.announce ||
            playing->play.stage == GASI_PLAY_ENDED)
            return "a montage was left in mid-change";
        if (playing->play.rate > 0 && animated->timer.phase == GASI_STOPPED &&
            animated->now < GAS_TIME_MAX / 2 && gasi_is_playing(&playing->play))
            return "a montage is playing with no timer";
    }
    return NULL;
}

const gasi_module GASI_ANIMATION_MODULE = {.place = GASI_MODULE_ANIMATION,
                                           .lists = LISTS,
                                           .list_count = GASI_COUNT(LISTS),
                                           .join = join,
                                           .link = gasi_link_animation,
                                           .review = gasi_review_animation,
                                           .review_node = gasi_review_montage_node,
                                           .perform = perform,
                                           .act = gasi_do_animation_action,
                                           .velocity_changed = gasi_hear_velocity,
                                           .leader = &GASI_ROOT_MOTION,
                                           .name_part = gasi_name_state_or_section,
                                           .destroy = destroy,
                                           .forget = forget,
                                           .index = index_animation,
                                           .mend = gasi_mend_animation,
                                           .outline = gasi_outline_montage,
                                           .refresh = gasi_refresh_animation,
                                           .reconcile = gasi_reconcile_montages,
                                           .orphaned = gasi_orphan_animation,
                                           .validate = validate};
