/* Loans: effects that last no longer than the run or the granted set that applied them. */
#include "abilities/loading.h"
#include "abilities/runs.h"
#include "effects/active.h"
#include "world/arrival.h"
#include "world/contexts.h"
#include <stdlib.h>

/* NULL if it has ended. In a world that the lender was copied to, the handle may name some other
 * effect. */
static gasi_effect *lent_effect(const gas_world *world, gasi_lent lent) {
    gasi_effect *effect =
        gasi_record_of(world, GASI_EFFECTS, lent.effect.actor, lent.effect.serial);
    if (!effect || effect->instance.record.def != lent.def) return NULL;
    return gasi_owner_of(world, &effect->instance.record)->proxy ? NULL : effect;
}

static void forget_ended(const gas_world *world, gasi_vec *lent) {
    gasi_lent *rows = gasi_vec_items(&world->heap, lent);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lent->count; i++)
        if (lent_effect(world, rows[i])) rows[kept++] = rows[i];
    lent->count = kept;
}

static void count_loan(const gas_world *world, gasi_lent lent) {
    gasi_effect *effect = lent_effect(world, lent);
    if (!effect) return;
    effect->loans++;
    gasi_touch(world, gasi_owner_of(world, &effect->instance.record));
}

void gasi_lend(gas_world *world, gasi_vec *lent, gas_active_effect applied, gas_effect effect) {
    if (!applied.serial || world->failed) return;
    if (!(lent->count & (lent->count - 1))) forget_ended(world, lent);
    gasi_lent *row = gasi_insert(world, lent, lent->count, sizeof *row);
    if (!row) return;
    *row = (gasi_lent){applied, gasi_id_of(effect.id)};
    count_loan(world, *row);
}

static void repay(gas_world *world, gasi_actor *holder, gasi_effect *effect, uint32_t loans) {
    const uint32_t surplus = effect->surplus < loans ? effect->surplus : loans;
    gasi_touch(world, holder);
    effect->loans -= effect->loans < loans ? effect->loans : loans;
    effect->surplus -= surplus;
    gasi_remove_stacks(world, holder, effect, loans - surplus);
}

void gasi_take_back(gas_world *world, gasi_lent lent) {
    gasi_effect *effect = lent_effect(world, lent);
    gasi_actor *holder = effect ? gasi_owner_of(world, &effect->instance.record) : NULL;
    if (holder && !holder->dying) repay(world, holder, effect, 1);
}

void gasi_take_all_back(gas_world *world, const gasi_vec *lent) {
    for (uint32_t i = 0; i < lent->count; i++)
        gasi_take_back(world, ((gasi_lent *)gasi_vec_items(&world->heap, lent))[i]);
}

void gasi_lend_for_run(const gasi_activation *act, gas_active_effect applied, gas_effect effect) {
    gas_world *world = act->shown.world;
    if (!applied.serial || !gasi_begin(world, act->actor)) return;
    gasi_run_extras *extras =
        gasi_is_live(&act->run->record) ? gasi_edit_extras(world, act->run) : NULL;
    if (extras) {
        gasi_lend(world, &extras->lent, applied, effect);
    } else { /* Applying it has ended the run. */
        const gasi_lent lent = {applied, gasi_id_of(effect.id)};
        count_loan(world, lent);
        gasi_take_back(world, lent);
    }
    gasi_end(world, GAS_OK);
}

gas_status gas_apply_for_run(gas_activation *shown, gas_actor target, gas_effect effect) {
    const gasi_activation *act = gasi_use_run(shown, "gas_apply_for_run");
    if (!act) return gasi_act_status(shown);
    gas_outcome outcome;
    const gas_status status = gas_apply_to(shown, target, effect, NULL, &outcome);
    gasi_lend_for_run(act, outcome.active_effect, effect);
    return shown->world->failed ? gasi_status(shown->world) : status;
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

/* ---- Actors that come and go ---- */

/* Keeping loans true while actors come and go one by one. A lender has a row for each loan, and the
 * effect counts them, so loading or copying only one of the two may leave them at odds.
 *
 * What is sure is put right at once. The rest waits for the next advance, since the other actor may
 * be about to arrive too. */

gasi_vec *gasi_lent_by(const gas_world *world, unsigned list, gasi_record *record) {
    if (list == GASI_GRANTED_SETS) return &((gasi_granted_set *)record)->lent;
    const gasi_ref extras = list == GASI_RUNS ? ((gasi_run *)record)->extras : 0;
    return extras ? &((gasi_run_extras *)gasi_at(&world->heap, extras))->lent : NULL;
}

/* Says whether the lender keeps the row. */
typedef bool loan_visitor(gas_world *world, const gasi_actor *lender, gasi_lent loan, void *user);

static void visit_rows(gas_world *world, gasi_actor *lender, unsigned list, gasi_record *record,
                       loan_visitor *visit, void *user) {
    gasi_vec *lent = gasi_lent_by(world, list, record);
    if (!lent) return;
    gasi_lent *rows = gasi_vec_items(&world->heap, lent);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lent->count; i++)
        if (visit(world, lender, rows[i], user)) rows[kept++] = rows[i];
    if (kept < lent->count) gasi_touch(world, lender);
    lent->count = kept;
}

static void visit_loans(gas_world *world, gasi_actor *lender, loan_visitor *visit, void *user) {
    GASI_EACH(gasi_record, run, world, lender, GASI_RUNS)
        visit_rows(world, lender, GASI_RUNS, run, visit, user);
    GASI_EACH(gasi_record, set, world, lender, GASI_GRANTED_SETS)
        visit_rows(world, lender, GASI_GRANTED_SETS, set, visit, user);
}

/* ---- What an actor has lent to others ---- */

/* With no items it only counts. */
typedef struct loan_list {
    gasi_lent *items;
    size_t count;
} loan_list;

static bool list_if_to_another(gas_world *world, const gasi_actor *lender, gasi_lent loan,
                               void *user) {
    (void)world;
    loan_list *list = user;
    if (loan.effect.actor.id == lender->handle.id) return true;
    if (list->items) list->items[list->count] = loan;
    list->count++;
    return true;
}

static int compare(uint64_t first, uint64_t second) {
    return (first > second) - (first < second);
}

static int by_effect(const void *a, const void *b) {
    const gasi_lent *first = a;
    const gasi_lent *second = b;
    if (first->effect.actor.id != second->effect.actor.id)
        return compare(first->effect.actor.id, second->effect.actor.id);
    if (first->effect.serial != second->effect.serial)
        return compare(first->effect.serial, second->effect.serial);
    return compare(first->def, second->def);
}

/* Sorted, and in the scratch. */
static loan_list loans_to_others(gas_world *world, gasi_actor *lender) {
    loan_list counted = {0};
    visit_loans(world, lender, list_if_to_another, &counted);
    if (!counted.count) return counted;
    loan_list list = {gasi_scratch(world, counted.count * sizeof(gasi_lent)), 0};
    if (!list.items) return list;
    visit_loans(world, lender, list_if_to_another, &list);
    qsort(list.items, list.count, sizeof(gasi_lent), by_effect);
    return list;
}

void gasi_leave_with_abilities(gasi_arrival *arrival, gasi_actor *replaced) {
    const loan_list loans = loans_to_others(arrival->world, replaced);
    arrival->old_loans = loans.items;
    arrival->old_loan_count = loans.count;
}

static bool is_arriving(const gasi_arrival *arrival, gas_actor actor) {
    for (size_t place = 0; place < gasi_arriving_count(arrival); place++)
        if (gasi_arriving_at(arrival, place).id == actor.id) return true;
    return false;
}

static bool is_to_one_arriving(gas_world *world, const gasi_actor *lender, gasi_lent loan,
                               void *arrival) {
    (void)world, (void)lender;
    return is_arriving(arrival, loan.effect.actor);
}

/* Takes back each of the replaced actor's loans that this one does not hold too. */
static void call_in_old_loans(const gasi_arrival *arrival, gasi_actor *lender) {
    const gasi_lent *old = arrival->old_loans;
    const loan_list held = loans_to_others(arrival->world, lender);
    size_t next = 0;
    for (size_t i = 0; i < arrival->old_loan_count && !arrival->world->failed; i++) {
        while (next < held.count && by_effect(&held.items[next], &old[i]) < 0)
            next++;
        if (next < held.count && by_effect(&held.items[next], &old[i]) == 0)
            next++;
        else if (!is_arriving(arrival, old[i].effect.actor))
            gasi_take_back(arrival->world, old[i]);
    }
}

/* ---- What others have lent to an actor. While rows are struck off an effect's count, what is left
 * of it is the loans that nobody holds. ---- */

static bool strike_off(gas_world *world, const gasi_actor *lender, gasi_lent loan, void *user) {
    (void)lender, (void)user;
    gasi_effect *effect = lent_effect(world, loan);
    const gasi_actor *holder = gasi_actor_of(world, loan.effect.actor);
    /* A serial that its holder has not yet given out would come to name some other effect. */
    if (!effect) return !holder || loan.effect.serial <= holder->serial;
    if (!effect->loans) return false;
    effect->loans--;
    return true;
}

static bool count_again(gas_world *world, const gasi_actor *lender, gasi_lent loan, void *user) {
    (void)lender, (void)user;
    gasi_effect *effect = lent_effect(world, loan);
    if (effect) effect->loans++;
    return true;
}

static bool strike_off_own(gas_world *world, const gasi_actor *lender, gasi_lent loan, void *user) {
    return loan.effect.actor.id != lender->handle.id || strike_off(world, lender, loan, user);
}

static bool count_own_again(gas_world *world, const gasi_actor *lender, gasi_lent loan,
                            void *user) {
    return loan.effect.actor.id != lender->handle.id || count_again(world, lender, loan, user);
}

typedef struct stranded {
    struct stranded *next;
    gasi_effect *effect;
    uint32_t loans;
} stranded;

/* Adds to the end of a list, and gives its new end. */
static stranded **add_stranded(gas_world *world, stranded **end, gasi_effect *effect) {
    *end = gasi_scratch_copy(world, &(stranded){NULL, effect, effect->loans}, sizeof **end);
    return *end ? &(*end)->next : end;
}

static void repay_all(gas_world *world, const stranded *list) {
    for (; list && !world->failed; list = list->next) {
        const gasi_record *record = &list->effect->instance.record;
        if (gasi_is_live(record))
            repay(world, gasi_owner_of(world, record), list->effect, list->loans);
    }
}

/* An aura that it stood in would otherwise be with it for ever. */
static void repay_absent_lenders(gas_world *world, gasi_actor *holder) {
    stranded *list = NULL;
    stranded **end = &list;
    visit_loans(world, holder, strike_off_own, NULL);
    GASI_EACH(gasi_effect, effect, world, holder, GASI_EFFECTS) {
        const gasi_actor *source = gasi_actor_of(world, effect->instance.source);
        if (effect->loans && (!source || source == holder)) end = add_stranded(world, end, effect);
    }
    visit_loans(world, holder, count_own_again, NULL);
    repay_all(world, list);
}

void gasi_arrive_with_abilities(const gasi_arrival *arrival, gasi_actor *actor) {
    gas_world *world = arrival->world;
    repay_absent_lenders(world, actor);
    if (actor->handle.id != arrival->handle.id) return;
    gasi_component *component = (gasi_component *)gasi_component_of(world, actor);
    if (component && component->avatar == arrival->saved_key) component->avatar = actor->key;
    /* What the actor that it was made from has lent to others is still that one's. */
    if (gasi_is_new_actor(arrival)) visit_loans(world, actor, is_to_one_arriving, (void *)arrival);
    call_in_old_loans(arrival, actor);
}

static void visit_all_loans(gas_world *world, loan_visitor *visit) {
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;)
        visit_loans(world, gasi_actor_of(world, actor), visit, NULL);
}

void gasi_reconcile_loans(gas_world *world) {
    stranded *list = NULL;
    stranded **end = &list;
    visit_all_loans(world, strike_off);
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        const gasi_actor *holder = gasi_actor_of(world, actor);
        GASI_EACH(gasi_effect, effect, world, holder, GASI_EFFECTS)
            if (effect->loans) end = add_stranded(world, end, effect);
    }
    visit_all_loans(world, count_again);
    repay_all(world, list);
}
