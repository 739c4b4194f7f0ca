/* Whether an ability can be activated, and if not, why. */
#include "abilities/policies.h"
#include "effects/active.h"
#include "world/tag_counts.h"

static uint32_t check_tags(const gas_world *world, const gasi_attempt *attempt,
                           gas_check *details) {
    const gasi_ability_def *def = attempt->def;
    uint32_t refusals =
        gasi_passes(world, attempt->actor, def->required) ? 0 : GAS_REFUSED_MISSING_TAGS;
    for (size_t i = 0; i < def->blocked_by.count; i++) {
        if (!gasi_has(world, attempt->actor, def->blocked_by.items[i])) continue;
        refusals |= GAS_REFUSED_BLOCKED_BY_TAGS;
        if (details) details->blocking_tag = def->blocked_by.items[i];
        break;
    }
    if (!def->source_required && !def->target_required) return refusals;
    const gasi_actor *source = gasi_actor_of(world, attempt->desc->source);
    const gasi_actor *target = gasi_actor_of(world, gasi_first_target(attempt->desc));
    if (source && !gasi_passes(world, source, def->source_required))
        refusals |= GAS_REFUSED_SOURCE_TAGS;
    if (target && !gasi_passes(world, target, def->target_required))
        refusals |= GAS_REFUSED_TARGET_TAGS;
    return refusals;
}

static bool is_blocked(const gas_world *world, const gasi_attempt *attempt, gas_check *details) {
    const gasi_actor *actor = attempt->actor;
    const gasi_entry *runs = gasi_rows(world, actor, GASI_RUNS);
    for (size_t i = 0; i < gasi_count(actor, GASI_RUNS); i++) {
        const gasi_ability_def *running = gasi_def_at(world->defs, GAS_KIND_ABILITY, runs[i].def);
        if (!running->blocks.count || !gasi_spec_has_any(world, attempt->spec, running->blocks))
            continue;
        if (details) details->blocking_ability.id = running->def.handle;
        return true;
    }
    if (!gasi_count(actor, GASI_ROLES)) return false;
    const gasi_effect *effect = gasi_blocking_effect(world, actor, attempt->def->def.tags);
    if (!effect) effect = gasi_blocking_effect(world, actor, gasi_extra_tags(world, attempt->spec));
    if (effect && details)
        details->blocking_effect.id = gasi_effect_def_of(world, &effect->instance)->def.handle;
    return effect;
}

static bool must_wait(const gas_world *world, const gasi_attempt *attempt) {
    if (attempt->def->desc.instancing != GAS_PER_ACTOR) return false;
    if (!attempt->def->desc.retrigger) return true;
    GASI_EACH(gasi_run, run, world, attempt->actor, GASI_RUNS)
        if (run->spec == attempt->spec->record.serial) return run->declines;
    return false;
}

GASI_NOINLINE static uint32_t ask_game(gas_world *world, const gasi_attempt *attempt) {
    gasi_activation act;
    gasi_show_attempt(&act, world, attempt);
    const uint32_t refusals = gasi_can_pay(&act) ? 0 : GAS_REFUSED_COST;
    world->rules++;
    const bool can =
        !attempt->def->code.can_activate || attempt->def->code.can_activate(&act.shown);
    world->rules--;
    return can ? refusals : refusals | GAS_REFUSED_CUSTOM;
}

GASI_NOINLINE static uint32_t check_policy(gas_world *world, const gasi_attempt *attempt) {
    const gasi_ability_def *def = attempt->def;
    const uint32_t refusals = gasi_policy_forbids(world, attempt) ? GAS_REFUSED_NETWORK : 0;
    const bool asks = (def->code.can_activate || def->code.can_pay) && !gasi_is_inert(world, def);
    return asks ? refusals | ask_game(world, attempt) : refusals;
}

uint32_t gasi_check(gas_world *world, const gasi_attempt *attempt, gas_check *details) {
    const gasi_ability_def *def = attempt->def;
    uint32_t refusals = check_tags(world, attempt, details);
    if (is_blocked(world, attempt, details)) refusals |= GAS_REFUSED_BLOCKED_BY_ABILITY;
    if ((def->cooldown || def->cooldown_tags.count) &&
        gasi_is_cooling(world, attempt->actor, def)) {
        refusals |= GAS_REFUSED_COOLDOWN;
        if (details) details->cooldown_left = gasi_cooldown_of(world, attempt->actor, def).left;
    }
    if (def->cost && !gasi_can_afford(world, attempt->actor, def, attempt->spec->level, details))
        refusals |= GAS_REFUSED_COST;
    if (attempt->spec->runs && must_wait(world, attempt)) {
        refusals |= GAS_REFUSED_ALREADY_RUNNING;
    } else if (attempt->spec->lapsing) {
        /* It is kept only for the runs that it has. */
        if (details) *details = (gas_check){.refusals = 0};
        return GAS_REFUSED_NOT_GRANTED;
    }
    if (GASI_UNLIKELY(def->has_policy)) return refusals | check_policy(world, attempt);
    if (def->code.can_activate || def->code.can_pay) refusals |= ask_game(world, attempt);
    return refusals;
}
