/* Counting, spending and restoring charges. */
#include "abilities/charges.h"

#include "abilities/payment.h"
#include "effects/active.h"
#include "effects/numbers.h"

static gasi_effect *recharge_on(const gas_world *world, const gasi_actor *actor,
                                const gasi_ability_def *def) {
    return gasi_find_of(world, actor, GASI_EFFECTS, def->recharge->def.id);
}

/* ---- Counting ---- */

/* A hair under a whole number, as 0.1 * 30 may be, counts as that number. */
static uint32_t whole_charges(double count) {
    const double nudged = count + 1e-9;
    if (nudged >= GAS_MAX_STACKS) return GAS_MAX_STACKS;
    return nudged >= 1 ? (uint32_t)nudged : 0;
}

static uint32_t most_charges(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                             double level) {
    const gasi_term *count = def->charges.count;
    if (count->constant) return whole_charges(count->value);
    gasi_application app;
    if (!gasi_start_payment(&app, world, actor, def, def->recharge, level)) return 0;
    /* A client presumes that there is one, and leaves the rest to the server. */
    if (def->desc.execution != GAS_LOCAL_ONLY && gasi_is_unknown_to(&app, count))
        return (uint32_t)gasi_stacks_of(world, actor, &def->recharge->def) + 1;
    const double most = gasi_evaluate(&app, count);
    if (isnan(most)) gasi_report_unanswered_payment(&app, def, count);
    return whole_charges(most);
}

/* Once the count has fallen, more can be missing than there is room for. */
static gas_time time_to_next(const gas_world *world, const gasi_actor *actor,
                             const gasi_effect *recharge, uint32_t most) {
    const gas_time left = gasi_time_left(world, actor, &recharge->expiry);
    const gas_time each = recharge->instance.duration;
    const uint32_t missing = recharge->instance.stacks;
    const uint32_t owed = missing > most ? missing - most : 0;
    if (!most || left == GAS_FOREVER || (owed && each == GAS_FOREVER)) return GAS_FOREVER;
    return owed && each > (GAS_TIME_MAX - left) / owed ? GAS_TIME_MAX : left + owed * each;
}

static gas_charges charges_of(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                              double level) {
    const uint32_t most = most_charges(world, actor, def, level);
    const gasi_effect *recharge = recharge_on(world, actor, def);
    if (!recharge) return (gas_charges){most, most, most ? 0 : GAS_FOREVER, 0};
    const uint32_t missing = recharge->instance.stacks;
    return (gas_charges){most > missing ? most - missing : 0, most,
                         time_to_next(world, actor, recharge, most), recharge->instance.duration};
}

bool gasi_has_charge(gas_world *world, gasi_actor *actor, const gasi_ability_def *def, double level,
                     gas_check *details) {
    const gas_charges charges = charges_of(world, actor, def, level);
    if (!charges.left && details) details->next_charge = charges.next ? charges.next : 1;
    return charges.left;
}

static double read_charges(const gasi_scope *scope, const gasi_term *term) {
    gas_world *world = scope->world;
    gasi_actor *actor = gasi_actor_read_by(scope, term);
    const gasi_ability_def *def = term->details;
    if (!actor) return 0;
    if (!scope->application) gasi_tell_learnt(world, GAS_FOR_OWNER, actor->handle);
    return charges_of(world, actor, def, gasi_level_of_ability(world, actor, def)).left;
}

const gasi_input GASI_CHARGES_INPUT = {"charges",
                                       "actor, ability",
                                       GASI_NUMBER_TERM,
                                       read_charges,
                                       GASI_CHANGES_WITH_EFFECT,
                                       GASI_NEEDS_STATE,
                                       .bind = gasi_bind_charges};

void gasi_tell_of_charges(gas_world *world, const gasi_actor *actor, const gasi_ability_def *def) {
    if (def->recharge && !def->charges.count->constant)
        gasi_tell_of_effect(world, actor, def->recharge);
}

/* ---- Spending and restoring ---- */

/* Gives the time that one charge takes. With none, no charge is ever missing. */
static gas_time start_recharge(gasi_application *app, gas_world *world, gasi_actor *actor,
                               const gasi_ability_def *def, double level) {
    if (!gasi_start_payment(app, world, actor, def, def->recharge, level)) return 0;
    if (!def->charges.time) return GAS_FOREVER;
    if (isnan(gasi_evaluate(app, def->charges.time)) && !gasi_is_unknown_to(app, def->charges.time))
        gasi_report_unanswered_payment(app, def, def->charges.time);
    app->usual_duration = true;
    app->spec.duration = gasi_nearest_time(gasi_stretch_of(app));
    return app->spec.duration;
}

void gasi_spend_charges(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                        double level, uint32_t count) {
    gasi_application app;
    if (!count || !start_recharge(&app, world, actor, def, level)) return;
    app.spec.stacks = count;
    gasi_apply(&app);
}

static void add_charges(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                        int64_t count) {
    const double level = gasi_level_of_ability(world, actor, def);
    const gas_charges charges = charges_of(world, actor, def, level);
    if (count < 0) {
        gasi_spend_charges(world, actor, def, level,
                           -count < charges.left ? (uint32_t)-count : charges.left);
        return;
    }
    gasi_effect *recharge = recharge_on(world, actor, def);
    if (!recharge || !count) return;
    const int64_t room = charges.most - charges.left;
    const uint32_t still_missing = count < room ? (uint32_t)(room - count) : 0;
    gasi_remove_stacks(world, actor, recharge, recharge->instance.stacks - still_missing);
}

/* ---- The game's calls ---- */

static const gasi_ability_def *use_charged(gas_world *world, const gasi_actor *owner,
                                           gas_ability ability) {
    const gasi_ability_def *def = owner ? gasi_use_def(world, GAS_KIND_ABILITY, ability.id) : NULL;
    if (!def || def->recharge) return def;
    gasi_fail(world, GAS_ERROR_INVALID, "ability '%s' has no charges", def->def.name);
    return NULL;
}

gas_charges gas_charges_of(gas_world *world, gas_actor actor, gas_ability ability) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_ability_def *def = use_charged(world, owner, ability);
    if (!def || !gasi_may_run_rules(world)) return (gas_charges){0};
    const gas_charges charges =
        charges_of(world, owner, def, gasi_level_of_ability(world, owner, def));
    gasi_done_reading(world);
    return charges;
}

gas_status gas_add_charges(gas_world *world, gas_actor actor, gas_ability ability, int32_t count) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_ability_def *def = use_charged(world, owner, ability);
    if (!def || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ADD_CHARGES, actor, ability.id, .count = (uint32_t)count);
    add_charges(world, owner, def, count);
    return gasi_end(world, GAS_OK);
}

/* ---- Saves of 1.0.0 ---- */

/* NULL unless the spec has such a time. */
static gas_time *saved_full_time(const gas_world *world, gasi_ability_spec *spec) {
    const gasi_ability_def *def = gasi_ability_of(world, &spec->record);
    const gasi_record_layout *layout = &def->def.layouts[GASI_ABILITY_SPEC_LAYOUT];
    if (!def->code.has_charges || gasi_compare_names(def->code.name, "stock.Dash") != 0 ||
        layout->state_size != sizeof(gas_time))
        return NULL;
    gas_time *full_at = gasi_state_of(layout, &spec->record);
    return *full_at ? full_at : NULL;
}

void gasi_look_for_saved_charges(gasi_loading *loading, gasi_actor *actor) {
    GASI_EACH(gasi_ability_spec, spec, loading->world, actor, GASI_SPECS)
        if (saved_full_time(loading->world, spec)) loading->changed = true;
}

static void adopt(gas_world *world, gasi_actor *actor, const gasi_ability_spec *spec,
                  gas_time until_full) {
    const gasi_ability_def *def = gasi_ability_of(world, &spec->record);
    gasi_application app;
    const gas_time each = start_recharge(&app, world, actor, def, spec->level);
    if (each <= 0 || recharge_on(world, actor, def)) return;
    const gas_time later = (until_full - 1) / each;
    app.spec.stacks = later < GAS_MAX_STACKS ? (uint32_t)later + 1 : GAS_MAX_STACKS;
    gasi_apply(&app);
    gasi_effect *recharge = recharge_on(world, actor, def);
    if (!recharge) return;
    const gas_time now = gasi_clock_now(world, actor, recharge->expiry.clock);
    gasi_set_expiry(world, actor, recharge, now + (until_full - later * each));
}

void gasi_adopt_saved_charges(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS) {
        gas_time *full_at = saved_full_time(world, spec);
        if (!full_at) continue;
        const gas_time until_full = *full_at - gasi_clock_now(world, actor, 0);
        *full_at = 0;
        gasi_touch(world, actor);
        if (until_full > 0) adopt(world, actor, spec, until_full);
    }
}
