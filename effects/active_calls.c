/* Reading and changing active effects through their handles. */
#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/picking.h"
#include "effects/secrets.h"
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

static double read_caller(gas_world *world, const gasi_instance *instance, gas_tag tag,
                          double fallback) {
    if (!instance || !gasi_use_tag(world, tag)) return fallback;
    gasi_spec spec;
    gas_context view;
    gasi_view_spec(world, instance, &spec, &view);
    const gasi_extra *caller = gasi_find_extra(&spec, GASI_EXTRA_CALLER, (gas_tag){tag.id, 1, 0});
    if (!caller) return fallback;
    if (world->station) {
        const gas_actor holder = gasi_owner_of(world, &instance->record)->handle;
        gasi_tell_learnt(world, (gas_audience)caller->audience, holder);
        gasi_tell_learnt(world, gasi_audience_of_caller(world->defs, spec.def, tag.id), holder);
    }
    return caller->value;
}

double gas_effect_caller(gas_world *world, gas_active_effect effect, gas_tag tag, double fallback) {
    return read_caller(world, (const gasi_instance *)use_effect(world, effect), tag, fallback);
}

double gas_effect_spec_caller(gas_world *world, gas_effect_spec spec, gas_tag tag,
                              double fallback) {
    const gasi_instance *kept =
        gasi_use_record(world, GASI_EFFECT_SPECS, spec.actor, spec.serial, "effect spec");
    return read_caller(world, kept, tag, fallback);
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

gas_status gas_set_stacks(gas_world *world, gas_active_effect effect, uint32_t stacks) {
    gasi_effect *active = use_effect(world, effect);
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)active);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_STACKS, effect.actor, .serial = effect.serial, .count = stacks);
    gasi_set_stacks(world, owner, active, stacks);
    return gasi_end(world, GAS_OK);
}

gas_status gas_add_stacks(gas_world *world, gas_active_effect effect, uint32_t stacks) {
    const gasi_effect *active = use_effect(world, effect);
    if (!active) return gasi_status(world);
    const uint32_t old = active->instance.stacks;
    return gas_set_stacks(world, effect, stacks < UINT32_MAX - old ? old + stacks : UINT32_MAX);
}

gas_status gas_remove_effect(gas_world *world, gas_active_effect effect) {
    if (!world) return gasi_status(world);
    gasi_actor *owner = gasi_actor_of(world, effect.actor);
    gasi_effect *active = owner ? gasi_find(world, owner, GASI_EFFECTS, effect.serial) : NULL;
    /* That call has the words for each mistake. */
    if (GASI_UNLIKELY(!active)) return gas_remove_stacks(world, effect, UINT32_MAX);
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REMOVE_STACKS, effect.actor, .serial = effect.serial,
                .count = UINT32_MAX);
    gasi_remove_effect(world, owner, active, GAS_REMOVED_EARLY);
    return gasi_end(world, GAS_OK);
}

gas_status gas_set_time_left(gas_world *world, gas_active_effect effect, gas_time left) {
    gasi_effect *active = use_effect(world, effect);
    if (!active || (left != GAS_FOREVER && !gasi_use_duration(world, left, "the time left")))
        return gasi_status(world);
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)active);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_TIME_LEFT, effect.actor, .serial = effect.serial, .time = left);
    gasi_set_time_left(world, owner, active, left);
    return gasi_end(world, GAS_OK);
}

gas_status gas_shift_time_left(gas_world *world, gas_active_effect effect, gas_time by) {
    const gasi_effect *active = use_effect(world, effect);
    if (!active || !gasi_use_shift(world, by)) return gasi_status(world);
    const gas_time left =
        gasi_time_left(world, gasi_owner_of(world, &active->instance.record), &active->expiry);
    return gas_set_time_left(world, effect, gasi_retimed(left, GAS_RETIME_BY, by));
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
    gasi_test_trigger_conditions(world, GASI_EFFECTS, &active->instance.record);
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
