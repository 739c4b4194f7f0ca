/* Starting, reading and changing cooldowns. */
#include "abilities/runs.h"
#include "effects/active.h"
#include "world/tag_counts.h"

#include <math.h>

bool gasi_is_cooling(const gas_world *world, const gasi_actor *actor, const gasi_ability_def *def) {
    if (def->cooldown_tags.count) return gasi_has_any(world, actor, def->cooldown_tags);
    return def->cooldown && gasi_find_of(world, actor, GASI_EFFECTS, def->cooldown->def.id);
}

static bool cools(const gas_world *world, const gasi_effect *effect, const gasi_ability_def *def) {
    const gasi_effect_def *its = gasi_effect_def_of(world, &effect->instance);
    return its == def->cooldown ||
           gasi_tags_has_any(gasi_own_tags(its, effect), def->cooldown_tags);
}

gas_cooldown gasi_cooldown_of(const gas_world *world, const gasi_actor *actor,
                              const gasi_ability_def *def) {
    gas_cooldown longest = {0, 0};
    uint64_t unexplained = 0; /* Counts of its tags that no effect grants. */
    for (size_t i = 0; i < def->cooldown_tags.count; i++)
        unexplained += gasi_tag_count(world, actor, def->cooldown_tags.items[i]);
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        if (!cools(world, effect, def)) continue;
        const gasi_tags own = gasi_own_tags(gasi_effect_def_of(world, &effect->instance), effect);
        for (size_t i = 0; i < own.count * def->cooldown_tags.count; i++)
            unexplained -=
                gas_tag_matches(own.items[i % own.count], def->cooldown_tags.items[i / own.count]);
        const gas_time left = gasi_time_left(world, actor, &effect->expiry);
        if (gasi_longer(left, longest.left) == left)
            longest = (gas_cooldown){left, effect->instance.duration};
    }
    return unexplained ? (gas_cooldown){GAS_FOREVER, GAS_FOREVER} : longest;
}

void gasi_start_cooldown(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                         double level, gas_time length) {
    gasi_application app;
    if (!gasi_start(&app, world, def->cooldown, actor, actor)) return;
    app.spec.level = level;
    app.spec.ability.id = def->def.handle;
    gasi_capture(&app, GAS_OF_SOURCE);
    gasi_capture(&app, GAS_OF_TARGET);
    app.usual_duration = !length;
    if (!length) {
        const double seconds = gasi_evaluate(&app, def->cooldown->duration);
        if (isnan(seconds))
            gasi_fail(world, GAS_ERROR_BAD_NUMBER,
                      "the cooldown of ability '%s' is NaN, so it was skipped", def->def.name);
        length = gasi_nearest_time(seconds);
    }
    app.spec.duration = length;
    if (length > 0) gasi_apply(&app);
}

static const gasi_ability_def *use_ability(gas_world *world, gas_actor actor, gas_ability ability,
                                           gasi_actor **owner) {
    *owner = gasi_use_actor(world, actor);
    return *owner ? gasi_use_def(world, GAS_KIND_ABILITY, ability.id) : NULL;
}

gas_cooldown gas_cooldown_of(gas_world *world, gas_actor actor, gas_ability ability) {
    gasi_actor *owner;
    const gasi_ability_def *def = use_ability(world, actor, ability, &owner);
    return def ? gasi_cooldown_of(world, owner, def) : (gas_cooldown){0, 0};
}

typedef gas_status time_change(gas_world *world, gas_active_effect effect, gas_time time);

/* Unlike one expiry, this ends all of its stacks. */
static gas_status reset(gas_world *world, gas_active_effect effect, gas_time time) {
    (void)time;
    gasi_actor *owner = gasi_actor_of(world, effect.actor);
    if (owner)
        gasi_remove_effect(world, owner, gasi_find(world, owner, GASI_EFFECTS, effect.serial),
                           GAS_EXPIRED);
    return GAS_OK;
}

/* Says whether there were any. */
static bool change_effects(gas_world *world, gasi_actor *owner, const gasi_ability_def *def,
                           time_change *change, gas_time time) {
    bool any = false;
    GASI_EACH(gasi_effect, effect, world, owner, GASI_EFFECTS) {
        if (!cools(world, effect, def)) continue;
        change(world, gasi_handle_of_effect(owner, effect), time);
        any = true;
    }
    return any;
}

gas_status gas_set_cooldown(gas_world *world, gas_actor actor, gas_ability ability, gas_time left) {
    gasi_actor *owner;
    const gasi_ability_def *def = use_ability(world, actor, ability, &owner);
    if (!def || !gasi_use_duration(world, left, "the time left")) return gasi_status(world);
    if (left && !def->cooldown)
        return gasi_fail(world, GAS_ERROR_INVALID, "ability '%s' has no cooldown to set",
                         def->def.name);
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_COOLDOWN, actor, ability.id, .time = left);
    if (!change_effects(world, owner, def, left ? gas_set_time_left : reset, left) && left)
        gasi_start_cooldown(world, owner, def, 1, left);
    return gasi_end(world, GAS_OK);
}

gas_status gas_shift_cooldown(gas_world *world, gas_actor actor, gas_ability ability, gas_time by) {
    gasi_actor *owner;
    const gasi_ability_def *def = use_ability(world, actor, ability, &owner);
    if (!def || !gasi_use_shift(world, by) || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SHIFT_COOLDOWN, actor, ability.id, .time = by);
    change_effects(world, owner, def, gas_shift_time_left, by);
    return gasi_end(world, GAS_OK);
}
