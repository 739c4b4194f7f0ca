/* Whether an ability can be activated, and if not, why. */
#include "abilities/check.h"

#include "abilities/policies.h"
#include "effects/active.h"

bool gasi_is_blocked(const gas_world *world, const gasi_actor *actor, const gasi_ability_spec *spec,
                     gas_check *details) {
    const gasi_entry *runs = gasi_rows(world, actor, GASI_RUNS);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_RUNS); i++) {
        const gasi_ability_def *running = gasi_def_at(world->defs, GAS_KIND_ABILITY, runs[i].def);
        if (!running->blocks.count || !gasi_spec_has_any(world, spec, running->blocks)) continue;
        if (details) details->blocking_ability.id = running->def.handle;
        return true;
    }
    if (!gasi_count(world, actor, GASI_ROLES)) return false;
    const gasi_effect *effect =
        gasi_blocking_effect(world, actor, gasi_ability_of(world, &spec->record)->def.tags);
    if (!effect) effect = gasi_blocking_effect(world, actor, gasi_extra_tags(world, spec));
    if (effect && details)
        details->blocking_effect.id = gasi_effect_def_of(world, &effect->instance)->def.handle;
    return effect;
}

bool gasi_must_wait(const gas_world *world, const gasi_actor *actor,
                    const gasi_ability_spec *spec) {
    const gas_ability_desc *desc = &gasi_ability_of(world, &spec->record)->desc;
    if (desc->instancing != GAS_PER_ACTOR) return false;
    if (!desc->retrigger) return true;
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        if (run->spec == spec->record.serial) return run->declines;
    return false;
}

static uint32_t check_others(const gas_world *world, const gasi_attempt *attempt) {
    const gasi_actor *source = gasi_actor_of(world, attempt->desc->source);
    const gasi_actor *target = gasi_actor_of(world, gasi_first_target(attempt->desc));
    uint32_t refusals = 0;
    if (source && !gasi_passes(world, source, attempt->def->source_required))
        refusals |= GAS_REFUSED_SOURCE_TAGS;
    if (target && !gasi_passes(world, target, attempt->def->target_required))
        refusals |= GAS_REFUSED_TARGET_TAGS;
    return refusals;
}

static uint32_t ask_game(gas_world *world, const gasi_attempt *attempt) {
    gasi_activation act;
    gasi_show_attempt(&act, world, attempt);
    const uint32_t refusals = gasi_can_pay(&act) ? 0 : GAS_REFUSED_COST;
    world->rules++;
    const bool can =
        !attempt->def->code.can_activate || attempt->def->code.can_activate(&act.shown);
    world->rules--;
    return can ? refusals : refusals | GAS_REFUSED_CUSTOM;
}

uint32_t gasi_check_rarely(gas_world *world, const gasi_attempt *attempt) {
    const gasi_ability_def *def = attempt->def;
    uint32_t refusals = check_others(world, attempt);
    if (def->has_policy && gasi_policy_forbids(world, attempt)) refusals |= GAS_REFUSED_NETWORK;
    const bool asks = (def->code.can_activate || def->code.can_pay) && !gasi_is_inert(world, def);
    return asks ? refusals | ask_game(world, attempt) : refusals;
}

uint32_t gasi_check(gas_world *world, const gasi_attempt *attempt, gas_check *details) {
    return gasi_check_inline(world, *attempt, details);
}
