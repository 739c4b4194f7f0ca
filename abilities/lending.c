/* Effects that last no longer than the run or the granted set that applied them. */
#include "abilities/runs.h"
#include "effects/active.h"
#include "world/contexts.h"

/* In a world that the lender was copied to, the handle may name some other effect. */
gasi_effect *gasi_lent_effect(const gas_world *world, gasi_lent lent) {
    gasi_effect *effect =
        gasi_record_of(world, GASI_EFFECTS, lent.effect.actor, lent.effect.serial);
    if (!effect || effect->instance.record.def != lent.def) return NULL;
    return gasi_owner_of(world, &effect->instance.record)->proxy ? NULL : effect;
}

static void forget_ended(const gas_world *world, gasi_vec *lent) {
    gasi_lent *rows = gasi_vec_items(&world->heap, lent);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lent->count; i++)
        if (gasi_lent_effect(world, rows[i])) rows[kept++] = rows[i];
    lent->count = kept;
}

static void count_loan(const gas_world *world, gasi_lent lent) {
    gasi_effect *effect = gasi_lent_effect(world, lent);
    if (!effect) return;
    effect->loans++;
    gasi_touch(world, gasi_owner_of(world, &effect->instance.record));
}

void gasi_lend(gas_world *world, gasi_vec *lent, const gas_outcome *outcome, gas_effect effect) {
    if (!outcome->active_effect.serial || world->failed) return;
    if (!(lent->count & (lent->count - 1))) forget_ended(world, lent);
    gasi_lent *row = gasi_insert(world, lent, lent->count, sizeof *row);
    if (!row) return;
    *row = (gasi_lent){outcome->active_effect, gasi_id_of(effect.id)};
    count_loan(world, *row);
}

void gasi_repay(gas_world *world, gasi_actor *holder, gasi_effect *effect, uint32_t loans) {
    const uint32_t surplus = effect->surplus < loans ? effect->surplus : loans;
    gasi_touch_record(world, holder, &effect->instance.record);
    effect->loans -= effect->loans < loans ? effect->loans : loans;
    effect->surplus -= surplus;
    gasi_remove_stacks(world, holder, effect, loans - surplus);
}

void gasi_take_back(gas_world *world, gasi_lent lent) {
    gasi_effect *effect = gasi_lent_effect(world, lent);
    gasi_actor *holder = effect ? gasi_owner_of(world, &effect->instance.record) : NULL;
    if (holder && !holder->dying) gasi_repay(world, holder, effect, 1);
}

void gasi_take_all_back(gas_world *world, const gasi_vec *lent) {
    for (uint32_t i = 0; i < lent->count; i++)
        gasi_take_back(world, ((gasi_lent *)gasi_vec_items(&world->heap, lent))[i]);
}

gas_status gas_apply_for_run(gas_activation *shown, gas_actor target, gas_effect effect) {
    const gasi_activation *act = gasi_use_run(shown, "gas_apply_for_run");
    if (!act) return gasi_act_status(shown);
    gas_world *world = shown->world;
    gas_outcome outcome;
    const gas_status status = gas_apply_to(shown, target, effect, NULL, &outcome);
    if (!outcome.active_effect.serial || !gasi_begin(world, act->actor)) return status;
    gasi_run_extras *extras =
        gasi_is_live(&act->run->record) ? gasi_edit_extras(world, act->run) : NULL;
    if (extras) {
        gasi_lend(world, &extras->lent, &outcome, effect);
    } else { /* Applying it has ended the run. */
        const gasi_lent lent = {outcome.active_effect, gasi_id_of(effect.id)};
        count_loan(world, lent);
        gasi_take_back(world, lent);
    }
    return gasi_end(world, status);
}

/* Unmarks the actors that keep the effect, and gives the rows of the others, taken off the list. */
static size_t split_off_leavers(const gas_world *world, gasi_vec *lent, uint32_t def,
                                gasi_lent *leavers) {
    forget_ended(world, lent);
    gasi_lent *rows = gasi_vec_items(&world->heap, lent);
    uint32_t kept = 0;
    size_t left = 0;
    for (uint32_t i = 0; i < lent->count; i++) {
        gasi_actor *holder = rows[i].def == def ? gasi_actor_of(world, rows[i].effect.actor) : NULL;
        if (holder && !holder->marked)
            leavers[left++] = rows[i];
        else
            rows[kept++] = rows[i];
        if (holder) holder->marked = false;
    }
    lent->count = kept;
    return left;
}

static void keep_applied(gas_activation *shown, gasi_vec *lent, gas_effect effect,
                         gas_targets targets) {
    gas_world *world = shown->world;
    gasi_lent *leavers = gasi_scratch(world, lent->count * sizeof *leavers);
    gas_actor *comers = gasi_scratch(world, targets.count * sizeof *comers);
    if (!leavers || !comers) return;
    gasi_mark_targets(world, targets, true);
    const size_t left = split_off_leavers(world, lent, gasi_id_of(effect.id), leavers);
    size_t came = 0;
    for (size_t i = 0; i < targets.count; i++) {
        gasi_actor *actor = gasi_actor_of(world, targets.items[i].actor);
        if (!actor || !actor->marked) continue;
        actor->marked = false;
        comers[came++] = actor->handle;
    }
    for (size_t i = 0; i < left; i++)
        gasi_take_back(world, leavers[i]);
    for (size_t i = 0; i < came; i++)
        gas_apply_for_run(shown, comers[i], effect);
}

gas_status gas_keep_applied(gas_activation *shown, gas_effect effect, gas_targets targets) {
    const gasi_activation *act = gasi_use_run(shown, "gas_keep_applied");
    if (!act || !gasi_use_def(shown->world, GAS_KIND_EFFECT, effect.id) ||
        !gasi_use_targets(shown->world, targets) || !gasi_begin(shown->world, act->actor))
        return gasi_act_status(shown);
    gasi_run_extras *extras = gasi_edit_extras(shown->world, act->run);
    if (extras) keep_applied(shown, &extras->lent, effect, targets);
    return gasi_end(shown->world, GAS_OK);
}
