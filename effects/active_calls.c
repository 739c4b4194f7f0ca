/* Reading, finding and changing active effects through their handles. */
#include "effects/active.h"
#include "effects/attributes.h"
#include "world/journal.h"

static gasi_effect *use_effect(gas_world *world, gas_active_effect effect) {
    return gasi_use_record(world, GASI_EFFECTS, effect.actor, effect.serial, "active effect");
}

static gas_effect_info info_of(const gas_world *world, const gasi_instance *instance) {
    gasi_spec spec;
    gas_context view = {.causer = 0};
    gasi_view_spec(world, instance, &spec, &view);
    return (gas_effect_info){.effect = {spec.def->def.handle},
                             .source = spec.source,
                             .ability = spec.ability,
                             .level = spec.level,
                             .stacks = spec.stacks,
                             .inhibited = instance->inhibited,
                             .duration = spec.duration,
                             .time_left = GAS_FOREVER,
                             .period = GAS_FOREVER,
                             .next_tick = GAS_FOREVER,
                             .context = view};
}

gas_status gas_read_effect(gas_world *world, gas_active_effect effect, gas_effect_info *info) {
    const gasi_effect *active = use_effect(world, effect);
    if (!gasi_use_output(world, active, info, sizeof *info)) return gasi_status(world);
    const gasi_actor *owner = gasi_owner_of(world, &active->instance.record);
    gas_effect_info ours = info_of(world, &active->instance);
    ours.time_left = gasi_time_left(world, owner, &active->expiry);
    if (active->period) {
        ours.period = active->period;
        ours.next_tick = gasi_time_left(world, owner, &active->tick);
    }
    *info = ours;
    return GAS_OK;
}

gas_status gas_read_effect_spec(gas_world *world, gas_effect_spec spec, gas_effect_info *info) {
    const gasi_instance *kept =
        gasi_use_record(world, GASI_EFFECT_SPECS, spec.actor, spec.serial, "effect spec");
    if (!gasi_use_output(world, kept, info, sizeof *info)) return gasi_status(world);
    *info = info_of(world, kept);
    return GAS_OK;
}

bool gas_effect_exists(const gas_world *world, gas_active_effect effect) {
    return gasi_record_of(world, GASI_EFFECTS, effect.actor, effect.serial);
}

void *gas_effect_state(gas_world *world, gas_active_effect effect) {
    gasi_effect *active = use_effect(world, effect);
    if (!active) return NULL;
    const gasi_def *def = &gasi_effect_def_of(world, &active->instance)->def;
    if (def->layouts->state_size) gasi_hand_out(world, GASI_EFFECTS, &active->instance.record);
    return gasi_use_state(world, def, def->layouts, &active->instance.record);
}

gas_status gas_remove_stacks(gas_world *world, gas_active_effect effect, uint32_t stacks) {
    gasi_effect *active = use_effect(world, effect);
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)active);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REMOVE_STACKS, effect.actor, .serial = effect.serial,
                .count = stacks);
    gasi_remove_stacks(world, owner, active, stacks);
    return gasi_end(world, GAS_OK);
}

gas_status gas_remove_effect(gas_world *world, gas_active_effect effect) {
    return gas_remove_stacks(world, effect, UINT32_MAX);
}

gas_status gas_set_time_left(gas_world *world, gas_active_effect effect, gas_time left) {
    gasi_effect *active = use_effect(world, effect);
    if (!active || (left != GAS_FOREVER && !gasi_use_duration(world, left, "the time left")))
        return gasi_status(world);
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)active);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_TIME_LEFT, effect.actor, .serial = effect.serial, .time = left);
    const gas_time now = gasi_clock_now(world, owner, active->expiry.clock);
    if (left)
        gasi_set_expiry(world, owner, active, left == GAS_FOREVER ? left : now + left);
    else
        gasi_expire(world, owner, active, now);
    gasi_tell_of_effect(world, owner, gasi_effect_def_of(world, &active->instance));
    return gasi_end(world, GAS_OK);
}

gas_status gas_shift_time_left(gas_world *world, gas_active_effect effect, gas_time by) {
    const gasi_effect *active = use_effect(world, effect);
    if (!active || !gasi_use_shift(world, by)) return gasi_status(world);
    const gas_time left =
        gasi_time_left(world, gasi_owner_of(world, &active->instance.record), &active->expiry);
    if (left == GAS_FOREVER) return gas_set_time_left(world, effect, left);
    const gas_time shifted = left + by < GAS_TIME_MAX ? left + by : GAS_TIME_MAX;
    return gas_set_time_left(world, effect, shifted > 0 ? shifted : 0);
}

gas_status gas_set_effect_level(gas_world *world, gas_active_effect effect, double level) {
    gasi_effect *active = use_effect(world, effect);
    gasi_actor *owner = active && gasi_use_number(world, level, "the level")
                            ? gasi_begin_on(world, (gasi_record *)active)
                            : NULL;
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_EFFECT_LEVEL, effect.actor, .serial = effect.serial,
                .level = level);
    active->instance.level = level;
    gasi_application app;
    gasi_view_effect(&app, world, owner, active);
    gasi_reevaluate(&app, active);
    if (app.spec.def->grant_abilities && gasi_is_active(active))
        app.spec.def->grant_abilities(world, owner, active, GASI_UPDATE_LEVELS);
    return gasi_end(world, GAS_OK);
}

static gasi_actor *use_filter(gas_world *world, gas_actor actor, gas_effect_filter *filter,
                              const gas_effect_filter *given) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner) return NULL;
    *filter = *GASI_OR_ZEROED(gas_effect_filter, given);
    const bool usable = gasi_use_def_or_none(world, GAS_KIND_EFFECT, filter->effect.id) &&
                        gasi_use_def_or_none(world, GAS_KIND_ABILITY, filter->ability.id) &&
                        (!filter->tags || gasi_use_query(world, filter->tags));
    return usable ? owner : NULL;
}

static bool is_blank(const gas_effect_filter *filter) {
    return !filter->effect.id && !filter->tags && !filter->source.id && !filter->ability.id;
}

static bool passes(const gas_world *world, const gasi_instance *instance,
                   const gas_effect_filter *filter) {
    if (is_blank(filter)) return true;
    gasi_spec spec;
    gas_context view;
    gasi_view_spec(world, instance, &spec, &view);
    return (!filter->effect.id || filter->effect.id == spec.def->def.handle) &&
           (!filter->source.id || filter->source.id == spec.source.id) &&
           (!filter->ability.id || filter->ability.id == spec.ability.id) &&
           (!filter->tags || gasi_spec_matches(&spec, filter->tags));
}

gas_active_effect gas_next_effect(gas_world *world, gas_actor actor, const gas_effect_filter *given,
                                  gas_active_effect after) {
    gas_effect_filter filter;
    const gasi_actor *owner = use_filter(world, actor, &filter, given);
    uint64_t serial = after.serial;
    for (const gasi_instance *next;
         owner && (next = gasi_record_after(world, owner, GASI_EFFECTS, serial));) {
        serial = next->record.serial;
        if (passes(world, next, &filter)) return (gas_active_effect){actor, serial};
    }
    return (gas_active_effect){{0}, 0};
}

gas_status gas_remove_effects(gas_world *world, gas_actor actor, const gas_effect_filter *given) {
    gas_effect_filter filter;
    gasi_actor *owner = use_filter(world, actor, &filter, given);
    if (owner && given && is_blank(&filter))
        return gasi_fail(world, GAS_ERROR_ZERO_HANDLE,
                         "every field of the filter is zero; was a name not found? To remove all "
                         "the effects, give NULL");
    if (!owner || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REMOVE_EFFECTS, actor, filter.effect.id, .query = filter.tags,
                .source = filter.source, .other = filter.ability.id, .flag = given);
    GASI_EACH(gasi_effect, effect, world, owner, GASI_EFFECTS)
        if (passes(world, &effect->instance, &filter))
            gasi_remove_effect(world, owner, effect, GAS_REMOVED_EARLY);
    return gasi_end(world, GAS_OK);
}

uint64_t gasi_stacks_of(const gas_world *world, const gasi_actor *actor, const gasi_def *effect) {
    uint64_t sum = 0;
    GASI_EACH(gasi_instance, active, world, actor, GASI_EFFECTS)
        if (active->record.def == effect->id) sum += active->stacks;
    return sum;
}

gas_time gasi_longest_left(const gas_world *world, const gasi_actor *actor,
                           const gasi_def *effect) {
    gas_time longest = 0;
    GASI_EACH(gasi_effect, active, world, actor, GASI_EFFECTS)
        if (active->instance.record.def == effect->id)
            longest = gasi_longer(longest, gasi_time_left(world, actor, &active->expiry));
    return longest;
}

uint64_t gas_stacks(gas_world *world, gas_actor actor, gas_effect effect) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_def *def = owner ? gasi_use_def(world, GAS_KIND_EFFECT, effect.id) : NULL;
    return def ? gasi_stacks_of(world, owner, def) : 0;
}

gas_time gas_time_left(gas_world *world, gas_actor actor, gas_effect effect) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_def *def = owner ? gasi_use_def(world, GAS_KIND_EFFECT, effect.id) : NULL;
    return def ? gasi_longest_left(world, owner, def) : 0;
}
