/* The bodies with which content alone can play a montage, link a clip set and give an animator. */
#include "abilities/runs.h"
#include "motion/animation/state.h"

static const gasi_ability_def *ability_of(const gas_activation *act) {
    return ((const gasi_activation *)act)->def;
}

/* After the montage, `uses` has tags, each followed by the effects that it brings. */
static void strike(gas_activation *act, gas_tag notify) {
    const gasi_uses uses = ability_of(act)->uses;
    const gasi_montage_needs *my = act->needs;
    const float reach = (float)gas_number(act, my->reach);
    bool due = false;
    for (const gas_used *used = uses.items + 1; used < uses.items + uses.count; used++) {
        if (!used->effect.id) {
            due = gas_tag_matches(notify, used->tag);
            if (due && reach > 0)
                gas_set_targets(act,
                                gas_find_targets(act, &(gas_targeting){GAS_SHAPE_SPHERE_AT_OWNER,
                                                                       .radius = reach}));
        } else if (due) {
            gas_apply_to_targets(act, used->effect);
        }
    }
}

static void follow(gas_activation *act, const gas_task_result *result) {
    if (result->status == GAS_TASK_COMPLETED)
        gas_end(act);
    else if (result->status != GAS_TASK_FIRED)
        gas_end_cancelled(act);
    else if (result->notice && result->notice->tag.id)
        strike(act, result->notice->tag);
}

/* The task comes first, so that an owner who cannot play the montage pays nothing. */
static void play(gas_activation *act) {
    const gasi_montage_needs *my = act->needs;
    const gas_start_montage_desc desc = {.rate = gas_number(act, my->rate), .hear_notifies = true};
    if (gas_wait_montage(act, my->montage, &desc, follow).serial) gas_commit_or_cancel(act);
}

const gas_body_desc GASI_MONTAGE_BODY = {
    .name = "stock.Montage", .activate = play, .callbacks = GAS_CALLBACKS(follow)};

static void equip(gas_activation *act) {
    const gasi_equip_needs *my = act->needs;
    if (!gas_commit_or_cancel(act)) return;
    if (gas_link_clip_set(act->world, act->actor, my->clip_set,
                          gas_number_as_time(act, my->fade)) == GAS_OK)
        gas_end(act);
    else
        gas_end_cancelled(act);
}

const gas_body_desc GASI_EQUIP_BODY = {.name = "stock.Equip", .activate = equip};

static void animate(gas_activation *act) {
    const gasi_animate_needs *my = act->needs;
    if (!gas_commit_or_cancel(act)) return;
    gas_set_animator(act->world, act->actor, my->animator);
    gas_end(act);
}

const gas_body_desc GASI_ANIMATE_BODY = {.name = "stock.Animate", .activate = animate};
