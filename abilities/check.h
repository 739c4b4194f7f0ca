/* The checks that every activation makes, inline. check.c has those that few need. */
#ifndef GASI_ABILITIES_CHECK_H
#define GASI_ABILITIES_CHECK_H

#include "abilities/costs.h"
#include "world/tag_counts.h"

bool gasi_is_blocked(const gas_world *world, const gasi_actor *actor, const gasi_ability_spec *spec,
                     gas_check *details);
bool gasi_must_wait(const gas_world *world, const gasi_actor *actor, const gasi_ability_spec *spec);
/* Gives further refusals. */
uint32_t gasi_check_rarely(gas_world *world, const gasi_attempt *attempt);

GASI_ALWAYS_INLINE uint32_t gasi_check_own_tags(const gas_world *world, const gasi_actor *actor,
                                                const gasi_ability_def *def, gas_check *details) {
    const uint32_t refusals =
        gasi_passes(world, actor, def->required) ? 0 : GAS_REFUSED_MISSING_TAGS;
    const gas_tag *tag = def->blocked_by.items;
    for (size_t left = def->blocked_by.count; left; left--, tag++) {
        if (!gasi_has(world, actor, *tag)) continue;
        if (details) details->blocking_tag = *tag;
        return refusals | GAS_REFUSED_BLOCKED_BY_TAGS;
    }
    return refusals;
}

/* As gasi_check. */
GASI_ALWAYS_INLINE uint32_t gasi_check_inline(gas_world *world, const gasi_attempt attempt,
                                              gas_check *details) {
    const gasi_ability_def *def = attempt.def;
    gasi_actor *actor = attempt.actor;
    uint32_t refusals = gasi_check_own_tags(world, actor, def, details);
    if ((actor->listening & GASI_LISTEN_BLOCKERS || gasi_count(world, actor, GASI_ROLES)) &&
        gasi_is_blocked(world, actor, attempt.spec, details))
        refusals |= GAS_REFUSED_BLOCKED_BY_ABILITY;
    if (def->cools && gasi_is_cooling(world, actor, def)) {
        refusals |= GAS_REFUSED_COOLDOWN;
        if (details) details->cooldown_left = gasi_cooldown_of(world, actor, def).left;
    }
    if (!gasi_can_afford(world, actor, def, attempt.spec->level, details))
        refusals |= GAS_REFUSED_COST;
    if (attempt.spec->runs && gasi_must_wait(world, actor, attempt.spec)) {
        refusals |= GAS_REFUSED_ALREADY_RUNNING;
    } else if (GASI_UNLIKELY(attempt.spec->lapsing)) {
        /* It is kept only for the runs that it has. */
        if (details) *details = (gas_check){.refusals = 0};
        return GAS_REFUSED_NOT_GRANTED;
    }
    if (!def->rare_checks) return refusals;
    const gasi_attempt shown = attempt;
    return refusals | gasi_check_rarely(world, &shown);
}

#endif
