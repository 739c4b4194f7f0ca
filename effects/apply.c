/* gas_apply: from the game's descriptor to an application, which application.c lands. */
#include "effects/apply.h"

#include "effects/planned.h"
#include "world/contexts.h"
#include "world/journal.h"
#include "world/station.h"
#include "world/tag_counts.h"

const gas_apply_desc GASI_APPLY_DEFAULTS;

bool gasi_use_level(gas_world *world, double level, bool zero_level, double *meant) {
    *meant = level != 0 ? level : zero_level ? 0 : 1;
    return isfinite(level) || gasi_use_number(world, level, "the level");
}

static bool use_callers(gas_world *world, const gas_apply_desc *desc) {
    if (!gasi_use_pointer(world, desc->callers.items, "the list of caller values")) return false;
    for (size_t i = 0; i < desc->callers.count; i++) {
        gas_caller_value caller;
        GASI_COPY_ITEM(&caller, desc->callers, i);
        if (!gasi_use_tag(world, caller.tag) ||
            !gasi_use_number(world, caller.value, "a caller value"))
            return false;
    }
    return true;
}

static bool use_duration(gas_world *world, const gasi_effect_def *def, gas_time duration) {
    if (def->lasting)
        return duration == GAS_FOREVER || gasi_use_duration(world, duration, "the duration");
    gasi_fail(world, GAS_ERROR_INVALID, "effect '%s' is instant, so it takes no duration",
              def->def.name);
    return false;
}

/* Gives the source, or NULL with the error set. */
GASI_ALWAYS_INLINE bool use_all_but_source(gas_world *world, const gasi_effect_def *def,
                                           const gas_apply_desc *desc, double *level) {
    return gasi_use_level(world, desc->level, desc->zero_level, level) &&
           (!desc->callers.count || use_callers(world, desc)) &&
           (!desc->tags || gasi_use_container(world, desc->tags)) &&
           (!desc->duration || use_duration(world, def, desc->duration)) &&
           gasi_use_def_or_none(world, GAS_KIND_ABILITY, desc->ability.id) &&
           (!desc->context || gasi_use_context(world, desc->context));
}

bool gasi_use_all_but_source(gas_world *world, const gasi_effect_def *def,
                             const gas_apply_desc *desc, double *level) {
    return use_all_but_source(world, def, desc, level);
}

GASI_ALWAYS_INLINE gasi_actor *use_desc(gas_world *world, const gasi_effect_def *def,
                                        const gas_apply_desc *desc, gasi_actor *fallback,
                                        double *level) {
    if (!use_all_but_source(world, def, desc, level)) return NULL;
    return desc->source.id || !fallback->handle.id ? gasi_use_actor(world, desc->source) : fallback;
}

/* `target` may be NULL. */
static bool take_callers(gas_world *world, gasi_spec *spec, const gasi_actor *target,
                         const gas_apply_desc *desc) {
    gasi_extra *extra = gasi_add_extras(world, spec, desc->callers.count);
    if (!extra) return false;
    const uint8_t audience = world->station && world->station->relaying && target
                                 ? gasi_audience_of_relayed(world, target->handle)
                                 : GAS_FOR_EVERYONE;
    for (size_t i = 0; i < desc->callers.count; i++) {
        gas_caller_value caller;
        GASI_COPY_ITEM(&caller, desc->callers, i);
        *extra++ = (gasi_extra){GASI_EXTRA_CALLER, caller.tag.id, .audience = audience,
                                .value = caller.value};
    }
    return true;
}

static bool take_tags(gas_world *world, gasi_spec *spec, gasi_extra_kind kind,
                      const gas_tag_container *tags) {
    gasi_extra *extras = gasi_add_extras(world, spec, tags->count);
    for (size_t i = 0; extras && i < tags->count; i++)
        extras[i] = (gasi_extra){(uint8_t)kind, .tag = gas_tags_at(tags, i).id};
    return extras;
}

GASI_ALWAYS_INLINE bool take_desc(gas_world *world, gasi_spec *spec, const gasi_actor *target,
                                  const gas_apply_desc *desc, double level,
                                  const gas_tag_container *ability_tags) {
    spec->level = level;
    spec->stacks = desc->stacks ? desc->stacks : 1;
    spec->duration = desc->duration;
    spec->ability = desc->ability;
    spec->context = desc->context;
    return (!desc->callers.count || take_callers(world, spec, target, desc)) &&
           (!desc->tags || take_tags(world, spec, GASI_EXTRA_TAG, desc->tags)) &&
           (!ability_tags || take_tags(world, spec, GASI_EXTRA_ABILITY_TAG, ability_tags));
}

gasi_actor *gasi_use_apply_desc(gas_world *world, const gasi_effect_def *def,
                                const gas_apply_desc *desc, gasi_actor *fallback, double *level) {
    return use_desc(world, def, desc, fallback, level);
}

bool gasi_take_callers(gasi_application *app, const gas_apply_desc *desc) {
    return !desc->callers.count || take_callers(app->world, &app->spec, app->target, desc);
}

bool gasi_take_apply_desc(gasi_application *app, const gas_apply_desc *desc, double level,
                          const gas_tag_container *ability_tags) {
    if (!take_desc(app->world, &app->spec, app->target, desc, level, ability_tags)) return false;
    gasi_capture(app, GAS_OF_SOURCE);
    return true;
}

GASI_ALWAYS_INLINE gas_status apply(gas_world *world, gas_actor target, gas_effect effect,
                                    const gas_apply_desc *desc,
                                    const gas_tag_container *ability_tags, gas_outcome *outcome) {
    double level = 1;
    gasi_clear_outcome(outcome);
    gasi_actor *actor = gasi_use_actor(world, target);
    const gasi_effect_def *def = actor ? gasi_use_def(world, GAS_KIND_EFFECT, effect.id) : NULL;
    if (!def) return gasi_status(world);
    gasi_actor *sender = desc ? use_desc(world, def, desc, actor, &level) : actor;
    if (!sender || !gasi_begin_application(world, def, sender, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_APPLY, target, effect.id,
                GASI_APPLICATION_OF(desc ? desc : &GASI_APPLY_DEFAULTS));
    gasi_spec spec = {def, sender->handle, .level = 1, .stacks = 1};
    if (desc && !take_desc(world, &spec, actor, desc, level, ability_tags))
        return gasi_end(world, GAS_OK);
    if (desc && desc->tags) return gasi_apply_in_full(world, &spec, sender, actor, outcome);
    return gasi_apply_spec(world, &spec, sender, actor, outcome);
}

gas_status gas_apply(gas_world *world, gas_actor target, gas_effect effect,
                     const gas_apply_desc *desc, gas_outcome *outcome) {
    if (desc) return gasi_apply_for_ability(world, target, effect, desc, NULL, outcome);
    return apply(world, target, effect, NULL, NULL, outcome);
}

GASI_NOINLINE gas_status gasi_apply_for_ability(gas_world *world, gas_actor target,
                                                gas_effect effect, const gas_apply_desc *desc,
                                                const gas_tag_container *ability_tags,
                                                gas_outcome *outcome) {
    return apply(world, target, effect, desc, ability_tags, outcome);
}
