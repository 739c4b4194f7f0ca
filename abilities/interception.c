/* The interceptors of an activation, which see it once it has passed every check. */
#include "abilities/interception.h"

#include "abilities/target_rules.h"
#include "effects/active.h"
#include "effects/interceptions.h"

static gasi_passing event_of(gas_world *world, const gasi_attempt *attempt) {
    const gasi_tags own = attempt->def->def.tags;
    const gasi_tags extra = gasi_extra_tags(world, attempt->spec);
    gasi_passing event = {attempt->actor->handle, gasi_first_target(attempt->desc),
                          .level = attempt->spec->level, .tags = own,
                          .ability = {attempt->def->def.handle}};
    gas_tag *tags =
        extra.count ? gasi_scratch(world, (own.count + extra.count) * sizeof *tags) : NULL;
    if (!tags) return event;
    for (size_t i = 0; i < own.count + extra.count; i++)
        tags[i] = i < own.count ? own.items[i] : extra.items[i - own.count];
    event.tags = (gasi_tags){tags, own.count + extra.count};
    return event;
}

static void redirect(gas_world *world, gasi_attempt *attempt, const gasi_actor *target) {
    gas_activate_desc *desc = gasi_scratch_copy(world, attempt->desc, sizeof *desc);
    if (!desc) return;
    desc->target = target->handle;
    desc->targets = (gas_targets){0};
    attempt->desc = desc;
}

uint32_t gasi_intercept_activation(gas_world *world, gasi_attempt *attempt) {
    const gas_activate_desc *checked = attempt->desc;
    gasi_index_row row = gasi_first_role(GASI_ROLE_ACTIVATIONS);
    for (gasi_effect *effect; (effect = gasi_next_role(world, attempt->actor, &row));) {
        if (!gasi_is_active(effect)) continue;
        const gasi_role *role = &gasi_effect_def_of(world, &effect->instance)->roles[row.detail];
        gasi_interception passing = {.event = event_of(world, attempt)};
        gasi_run_intercepting_steps(world, effect, role, &passing);
        /* The ability may have gone with an effect that has just ended. */
        if (attempt->spec->lapsing ||
            (attempt->spec->record.serial && !gasi_is_live(&attempt->spec->record)))
            return GAS_REFUSED_NOT_GRANTED;
        if (passing.blocked) return GAS_REFUSED_CUSTOM;
        if (passing.redirect) redirect(world, attempt, passing.redirect);
    }
    const bool is_redirected = attempt->desc != checked;
    return is_redirected && gasi_has_target_rules(attempt->def)
               ? gasi_check_targets(world, attempt, NULL)
               : 0;
}
