#include "scenario/fight/fight.h"

#include "core/random.h"

#include <gaskit/teams.h>

/* A lasting effect on a fighter. */
typedef struct instance {
    uint64_t serial;
    size_t owner;
    uint64_t id;
    bool active;
} instance;

void gasi_open_ledger(gasi_ledger *ledger, gasi_memory *memory, size_t fighter_count) {
    *ledger = (gasi_ledger){memory, .fighter_count = fighter_count};
    ledger->firsts = gasi_allocate_zeroed(memory, (fighter_count + 1) * sizeof *ledger->firsts);
    ledger->holding = gasi_allocate_zeroed(memory, fighter_count * sizeof *ledger->holding);
    ledger->failed = !ledger->firsts || !ledger->holding;
}

void gasi_close_ledger(gasi_ledger *ledger) {
    gasi_memory *memory = ledger->memory;
    for (size_t i = 0; ledger->holding && i < ledger->fighter_count; i++)
        gasi_array_free(memory, &ledger->holding[i], sizeof(instance));
    gasi_release(memory, ledger->holding, ledger->fighter_count * sizeof *ledger->holding);
    gasi_release(memory, ledger->firsts, (ledger->fighter_count + 1) * sizeof *ledger->firsts);
    gasi_array_free(memory, &ledger->accounts, sizeof(gasi_account));
}

/* Opens it if it is new. Gives its place from 1, or 0 when out of memory. */
GASI_NOINLINE static size_t find_account(gasi_ledger *ledger, size_t owner, uint64_t id,
                                         bool is_effect) {
    const gasi_account *accounts = ledger->accounts.items;
    for (size_t next = ledger->firsts[owner]; next; next = accounts[next - 1].next)
        if (accounts[next - 1].id == id) return next;
    gasi_account *account = gasi_array_push(ledger->memory, &ledger->accounts, sizeof *account);
    ledger->failed = ledger->failed || !account;
    if (!account) return 0;
    *account = (gasi_account){owner, id, is_effect, .next = ledger->firsts[owner]};
    return ledger->firsts[owner] = ledger->accounts.count;
}

/* It lasts until the next call. */
static inline gasi_account *account_of(gasi_ledger *ledger, size_t owner, uint64_t id,
                                       bool is_effect) {
    size_t *recent =
        &ledger->recent[(id + (owner << 12)) * GASI_GOLDEN >> (64 - GASI_RECENT_ACCOUNT_BITS)];
    gasi_account *accounts = ledger->accounts.items;
    if (*recent && accounts[*recent - 1].id == id && accounts[*recent - 1].owner == owner)
        return &accounts[*recent - 1];
    *recent = find_account(ledger, owner, id, is_effect);
    return *recent ? (gasi_account *)ledger->accounts.items + *recent - 1 : &ledger->spare;
}

/* Time counts once, however many instances are active. */
static void count_active(gasi_account *account, bool more, gas_time now) {
    if (more && !account->active++) account->since = now;
    if (!more && account->active && !--account->active)
        account->figures.uptime += now - account->since;
}

/* The source or, for a summon that is no fighter, the nearest of its owners that is. NULL if there
 * is none. */
static gasi_fighter *fighter_behind(const gasi_fight *fight, gas_actor source) {
    gas_world *world = fight->play->world;
    gasi_fighter *fighter = gasi_fighter_of(fight, source);
    while (!fighter && gas_actor_exists(world, source)) {
        source = gas_owner_of(world, source);
        fighter = gasi_fighter_of(fight, source);
    }
    return fighter;
}

static size_t owner_of(const gasi_fight *fight, gas_actor source) {
    const gasi_fighter *fighter = fighter_behind(fight, source);
    return fighter ? fighter->index : fight->plan->fighter_count;
}

static void set_active(gasi_ledger *ledger, instance *effect, bool active, gas_time now) {
    if (effect->active != active)
        count_active(account_of(ledger, effect->owner, effect->id, true), active, now);
    effect->active = active;
}

static instance *find_instance(const gasi_array *holding, uint64_t serial) {
    instance *instances = holding->items;
    for (size_t i = holding->count; i--;)
        if (instances[i].serial == serial) return &instances[i];
    return NULL;
}

static instance *add_instance(gasi_ledger *ledger, const gasi_fighter *holder, instance effect) {
    instance *added =
        gasi_array_push(ledger->memory, &ledger->holding[holder->index], sizeof effect);
    if (added) *added = effect;
    ledger->failed = ledger->failed || !added;
    return added;
}

/* A stack belongs to whoever applied it last. */
static void enter_application(gasi_fight *fight, const gasi_fighter *holder,
                              const gas_notice *notice) {
    gasi_ledger *ledger = &fight->ledger;
    const instance applied = {notice->active_effect.serial, owner_of(fight, notice->source),
                              notice->effect.id, false};
    account_of(ledger, applied.owner, applied.id, true)->figures.uses++;
    if (!applied.serial) return;
    instance *old = notice->old_value > 0
                        ? find_instance(&ledger->holding[holder->index], applied.serial)
                        : NULL;
    const bool active = !old || old->active;
    if (old) set_active(ledger, old, false, notice->time);
    instance *effect = old ? old : add_instance(ledger, holder, applied);
    if (!effect) return;
    *effect = applied;
    set_active(ledger, effect, active, notice->time);
}

static void enter_change(gasi_ledger *ledger, const gasi_fighter *holder,
                         const gas_notice *notice) {
    gasi_array *holding = &ledger->holding[holder->index];
    instance *effect = find_instance(holding, notice->active_effect.serial);
    if (!effect) return;
    set_active(ledger, effect, notice->kind == GAS_NOTICE_EFFECT_RESUMED, notice->time);
    if (notice->kind == GAS_NOTICE_EFFECT_REMOVED)
        *effect = ((instance *)holding->items)[--holding->count];
}

static bool is_health(const gasi_fight_plan *plan, gas_attribute attribute) {
    for (size_t i = 0; i < plan->health.count; i++)
        if (plan->health.items[i].id == attribute.id) return true;
    return false;
}

static void add_amounts(gasi_figures *figures, double damage, double healing) {
    figures->damage += damage;
    figures->healing += healing;
}

/* Harm to one's own team is taken but not dealt, and help to another's is no healing. */
static void enter_execution(gasi_fight *fight, gasi_fighter *target, const gas_notice *notice) {
    if (!is_health(fight->plan, notice->attribute) || target->defeated) return;
    gasi_fighter *source = fighter_behind(fight, notice->source);
    const double change = notice->value - notice->old_value;
    const bool friendly = source && source->plan->team == target->plan->team;
    const double damage = change < 0 && !friendly ? -change : 0;
    const double healing = change > 0 && (friendly || !source) ? change : 0;
    const size_t owner = source ? source->index : fight->plan->fighter_count;
    if (change < 0) target->damage_taken -= change;
    if (source) add_amounts(&source->figures, damage, healing);
    if (notice->effect.id)
        add_amounts(&account_of(&fight->ledger, owner, notice->effect.id, true)->figures, damage,
                    healing);
    if (notice->ability.id)
        add_amounts(&account_of(&fight->ledger, owner, notice->ability.id, false)->figures, damage,
                    healing);
}

static void enter_run(gasi_ledger *ledger, const gasi_fighter *fighter, const gas_notice *notice) {
    const bool begins = notice->kind == GAS_NOTICE_ABILITY_ACTIVATED;
    gasi_account *account = account_of(ledger, fighter->index, notice->ability.id, false);
    account->figures.uses += begins;
    count_active(account, begins, notice->time);
}

void gasi_enter_notice(gasi_fight *fight, gasi_fighter *fighter, const gas_notice *notice) {
    switch (notice->kind) {
    case GAS_NOTICE_EXECUTED:
        enter_execution(fight, fighter, notice);
        break;
    case GAS_NOTICE_EFFECT_APPLIED:
        enter_application(fight, fighter, notice);
        break;
    case GAS_NOTICE_EFFECT_REMOVED:
    case GAS_NOTICE_EFFECT_INHIBITED:
    case GAS_NOTICE_EFFECT_RESUMED:
        enter_change(&fight->ledger, fighter, notice);
        break;
    case GAS_NOTICE_ABILITY_ACTIVATED:
    case GAS_NOTICE_ABILITY_ENDED:
        enter_run(&fight->ledger, fighter, notice);
        break;
    default:
        break;
    }
}

static void enter_holdings(gasi_fight *fight, const gasi_fighter *fighter) {
    gas_world *world = fight->play->world;
    gasi_ledger *ledger = &fight->ledger;
    gas_run_info run;
    for (gas_run next = {{0}, 0};
         (next = gas_next_run(world, fighter->actor, (gas_ability){0}, next)).serial;)
        if (gas_read_run(world, next, &run) == GAS_OK)
            count_active(account_of(ledger, fighter->index, run.ability.id, false), true,
                         fight->start);
    gas_effect_info info;
    for (gas_active_effect next = {{0}, 0};
         (next = gas_next_effect(world, fighter->actor, NULL, next)).serial;) {
        gas_read_effect(world, next, &info);
        instance *effect = add_instance(
            ledger, fighter,
            (instance){next.serial, owner_of(fight, info.source), info.effect.id, false});
        if (effect) set_active(ledger, effect, !info.inhibited, fight->start);
    }
}

void gasi_start_ledger(gasi_fight *fight) {
    gasi_ledger *ledger = &fight->ledger;
    for (size_t i = 0; i < ledger->accounts.count; i++) {
        gasi_account *account = (gasi_account *)ledger->accounts.items + i;
        account->active = 0;
        account->figures = (gasi_figures){0};
    }
    for (size_t i = 0; i < ledger->fighter_count; i++) {
        const gasi_fighter *fighter = &fight->fighters[i];
        ledger->holding[i].count = 0;
        /* So that one which is never used is seen not to be. */
        for (size_t k = 0; k < fighter->plan->priorities.count; k++)
            account_of(ledger, i, fighter->plan->priorities.items[k].ability.id, false);
        if (gas_actor_exists(fight->play->world, fighter->actor)) enter_holdings(fight, fighter);
    }
}

void gasi_end_ledger(gasi_ledger *ledger, gas_time now) {
    for (size_t i = 0; i < ledger->accounts.count; i++) {
        gasi_account *account = (gasi_account *)ledger->accounts.items + i;
        if (account->active) account->figures.uptime += now - account->since;
    }
}
