/* Waiting for something to happen. */
#include "abilities/tasks/tasks.h"

/* `effect` is the serial of the one active effect that it is about, or 0. `hit_role` is a
 * gas_hit_role plus 1, or 0. */
GAS_DECLARE_STATE(notice_wait, (uint64_t, effect), (bool, repeat), (bool, immunity),
                  (uint8_t, hit_role));

typedef struct notice_arguments {
    gas_watch watch;
    notice_wait wait;
} notice_arguments;

static gas_status start(gas_task_call *task, const void *given) {
    const notice_arguments *arguments = given;
    *(notice_wait *)task->state = arguments->wait;
    const gas_active_effect effect = {arguments->watch.actor, arguments->wait.effect};
    if (effect.serial && !gas_effect_exists(task->world, effect))
        return gas_task_report(task, NULL);
    return gas_task_watch(task, &arguments->watch);
}

static void hear_hit(gas_task_call *task, gas_hit_role role, const gas_notice *notice) {
    const gas_hit *hit = notice->kind == GAS_NOTICE_HIT ? notice->hit : NULL;
    if (!hit) return;
    const bool heals = role == GAS_HEALED || role == GAS_HEALING_DEALT;
    if (role == GAS_DIED ? hit->killed : hit->heals == heals && !hit->secondary)
        gas_task_report(task,
                        &(gas_task_result){GAS_TASK_FIRED, .value = hit->dealt, .notice = notice});
}

static void hear(gas_task_call *task, const gas_notice *notice) {
    const notice_wait *wait = task->state;
    if (wait->hit_role) {
        hear_hit(task, (gas_hit_role)(wait->hit_role - 1), notice);
        return;
    }
    if ((wait->effect && notice->active_effect.serial != wait->effect) ||
        (wait->immunity && notice->reason != GAS_EFFECT_IMMUNE))
        return;
    const bool goes_on = wait->effect ? notice->kind != GAS_NOTICE_EFFECT_REMOVED : wait->repeat;
    gas_task_report(task,
                    &(gas_task_result){goes_on ? GAS_TASK_FIRED : GAS_TASK_COMPLETED,
                                       .value = notice->kind == GAS_NOTICE_EVENT ? notice->amount
                                                                                 : notice->value,
                                       .notice = notice});
}

const gas_task_kind_desc GASI_NOTICE_TASK = {
    .name = "gas.notice", .start = start, .hear = hear, .state = GAS_STATE_OF(notice_wait)};

static gas_task wait_for(gas_activation *act, gas_watch watch, gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_NOTICE,
                               &(notice_arguments){watch, {.repeat = watch.repeat}}, callback);
}

gas_task gas_wait_for(gas_activation *act, const gas_watch *watch, gas_callback callback) {
    if (!act || !gasi_use_pointer(act->world, watch, "the watch")) return gasi_fail_to_start(act);
    return wait_for(act, *watch, callback);
}

gas_task gas_wait_event(gas_activation *act, gas_tag tag, gas_callback callback) {
    if (act && !gasi_use_tag(act->world, tag)) return gasi_fail_to_start(act);
    return wait_for(act, (gas_watch){GAS_ON(EVENT), .tag = tag}, callback);
}

gas_task gas_wait_hit(gas_activation *act, gas_actor actor, gas_hit_role role,
                      gas_callback callback) {
    if (act && (unsigned)role > GAS_DIED) {
        gasi_fail(act->world, GAS_ERROR_INVALID, "%d is not a gas_hit_role", (int)role);
        return gasi_fail_to_start(act);
    }
    const gas_watch watch = {GAS_ON(HIT), actor,
                             .as_source = role == GAS_DEALT || role == GAS_HEALING_DEALT};
    return gasi_start_built_in(act, GASI_TASK_NOTICE,
                               &(notice_arguments){watch, {.hit_role = (uint8_t)(role + 1)}},
                               callback);
}

gas_task gas_wait_tag_count(gas_activation *act, gas_actor actor, gas_tag tag,
                            gas_callback callback) {
    if (act && !gasi_use_tag(act->world, tag)) return gasi_fail_to_start(act);
    return wait_for(act, (gas_watch){GAS_ON(TAG_COUNT), actor, tag, .repeat = true}, callback);
}

gas_task gas_wait_attribute_change(gas_activation *act, gas_actor actor, gas_attribute attribute,
                                   gas_callback callback) {
    if (act && !gasi_use_def(act->world, GAS_KIND_ATTRIBUTE, attribute.id))
        return gasi_fail_to_start(act);
    return wait_for(
        act, (gas_watch){GAS_ON(ATTRIBUTE_CHANGED), actor, .attribute = attribute, .repeat = true},
        callback);
}

gas_task gas_wait_effect_received(gas_activation *act, gas_tag tag, gas_callback callback) {
    return wait_for(act, (gas_watch){GAS_ON(EFFECT_APPLIED), .tag = tag}, callback);
}

gas_task gas_wait_effect_dealt(gas_activation *act, gas_tag tag, gas_callback callback) {
    return wait_for(act, (gas_watch){GAS_ON(EFFECT_APPLIED), .tag = tag, .as_source = true},
                    callback);
}

gas_task gasi_wait_immunity_of(gas_activation *act, gas_actor actor, gas_tag tag,
                               gas_callback callback) {
    return gasi_start_built_in(
        act, GASI_TASK_NOTICE,
        &(notice_arguments){{GAS_ON(EFFECT_REFUSED), actor, .tag = tag}, {.immunity = true}},
        callback);
}

gas_task gas_wait_immunity(gas_activation *act, gas_tag tag, gas_callback callback) {
    return gasi_wait_immunity_of(act, (gas_actor){0}, tag, callback);
}

gas_task gas_wait_ability_activated(gas_activation *act, gas_tag tag, gas_callback callback) {
    return wait_for(act, (gas_watch){GAS_ON(ABILITY_ACTIVATED), .tag = tag}, callback);
}

gas_task gas_wait_ability_committed(gas_activation *act, gas_tag tag, gas_callback callback) {
    return wait_for(act, (gas_watch){GAS_ON(ABILITY_COMMITTED), .tag = tag}, callback);
}

gas_task gas_wait_ability_ended(gas_activation *act, gas_tag tag, gas_callback callback) {
    return wait_for(act, (gas_watch){GAS_ON(ABILITY_ENDED), .tag = tag}, callback);
}

static gas_task wait_on_effect(gas_activation *act, gas_active_effect effect, uint64_t kinds,
                               gas_callback callback) {
    if (act && !effect.serial) {
        gasi_fail(act->world, GAS_ERROR_ZERO_HANDLE, "the active effect handle is zero");
        return gasi_fail_to_start(act);
    }
    return gasi_start_built_in(
        act, GASI_TASK_NOTICE,
        &(notice_arguments){{kinds, .actor = effect.actor}, {.effect = effect.serial}}, callback);
}

gas_task gas_wait_effect_removed(gas_activation *act, gas_active_effect effect,
                                 gas_callback callback) {
    return wait_on_effect(act, effect, GAS_ON(EFFECT_REMOVED), callback);
}

gas_task gas_wait_stack_change(gas_activation *act, gas_active_effect effect,
                               gas_callback callback) {
    return wait_on_effect(act, effect, GAS_ON(EFFECT_REMOVED) | GAS_ON(EFFECT_STACKS), callback);
}
