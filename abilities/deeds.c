/* What a run sends out: effects, hits, events and cues. */
#include "abilities/deeds.h"

#include "effects/apply.h"
#include "effects/hits.h"
#include "effects/planned.h"
#include "effects/secrets.h"
#include "world/contexts.h"
#include "world/station.h"
#include "world/tag_counts.h"
#include <gaskit/cues.h>

/* `desc` may be NULL. `view` holds the run's context. */
static gas_apply_desc with_defaults(const gasi_activation *act, const gas_apply_desc *desc,
                                    gas_context *view) {
    gas_apply_desc whole = desc ? *desc : (gas_apply_desc){.level = 0};
    if (!whole.source.id) whole.source = act->shown.actor;
    if (whole.level == 0 && !whole.zero_level) whole.level = act->shown.level;
    whole.zero_level = true;
    if (!whole.ability.id) whole.ability = act->shown.ability;
    if (!whole.context) whole.context = gasi_run_context(act, view);
    return whole;
}

static const gas_tag_container *extra_tags_of(const gasi_activation *act) {
    return act->spec->tags.count ? gasi_view_tags(act->shown.world, &act->spec->tags) : NULL;
}

static const gasi_activation *use_target(gas_activation *shown, gas_actor target) {
    const gasi_activation *act = gasi_use_owner(shown);
    if (!act || gasi_actor_of(shown->world, target)) return act;
    gasi_decline(shown->world, target.id ? "the target has been destroyed" : "there is no target");
    return NULL;
}

/* With nothing but the run's defaults, which need no checking. `context` may be NULL. */
GASI_ALWAYS_INLINE gas_status apply_as_run(const gasi_activation *act, gasi_actor *target,
                                           const gasi_effect_def *def, const gas_context *context,
                                           gas_outcome *outcome) {
    gas_world *world = act->shown.world;
    gasi_begin_inside(world);
    gasi_spec spec = {def,         act->actor->handle, act->run->level, act->shown.ability,
                      .stacks = 1, .context = context};
    if (gasi_apply_by_plan(world, &spec, act->actor, target, outcome))
        return gasi_end_inside(world);
    return gasi_apply_in_full(world, &spec, act->actor, target, outcome);
}

gas_status gas_apply_to(gas_activation *shown, gas_actor target, gas_effect effect,
                        const gas_apply_desc *desc, gas_outcome *outcome) {
    gas_context view;
    gasi_clear_outcome(outcome);
    const gasi_activation *act = use_target(shown, target);
    if (!act) return gasi_act_status(shown);
    gas_world *world = shown->world;
    if (desc || !gasi_has_only_defaults(act)) {
        const gas_apply_desc filled = with_defaults(act, desc, &view);
        return gasi_apply_for_ability(world, target, effect, &filled, extra_tags_of(act), outcome);
    }
    const gasi_effect_def *def = gasi_use_def(world, GAS_KIND_EFFECT, effect.id);
    if (!def) return gasi_status(world);
    return apply_as_run(act, gasi_actor_of(world, target), def,
                        act->run->extras ? gasi_run_context(act, &view) : NULL, outcome);
}

gas_status gas_apply_to_self(gas_activation *act, gas_effect effect) {
    return act ? gas_apply_to(act, act->actor, effect, NULL, NULL) : GAS_ERROR_NULL;
}

/* `desc` has no context, and may be NULL. */
GASI_NOINLINE static bool apply_by_desc(const gasi_activation *act, gas_actor target,
                                        const gasi_effect_def *def, const gas_apply_desc *desc,
                                        const gas_context *context) {
    gas_apply_desc whole = desc ? *desc : GASI_APPLY_DEFAULTS;
    whole.context = context;
    return gas_apply_to((gas_activation *)&act->shown, target, (gas_effect){def->def.handle},
                        &whole, NULL) == GAS_OK;
}

/* For a run that has extras. No code of the game's can change its targets meanwhile. */
GASI_NOINLINE static size_t apply_to_each(const gasi_activation *act, const gasi_effect_def *def,
                                          const gas_apply_desc *desc) {
    const gas_world *world = act->shown.world;
    const gasi_run_extras *extras = gasi_at(&world->heap, act->run->extras);
    const gas_target *target = gasi_vec_items(&world->heap, &extras->targets);
    size_t left = extras->targets.count;
    gas_target only;
    if (!left && act->run->target.id) {
        only = (gas_target){.actor = act->run->target};
        target = &only;
        left = 1;
    }
    gas_context context = {.causer = 0};
    if (extras->context) gasi_view_context(world, extras->context, &context);
    const gas_target *usual_hit = context.hit;
    size_t accepted = 0;
    for (; left; left--, target++) {
        context.hit = target->kind == GAS_TARGET_HIT ? target : usual_hit;
        const gas_context *given = context.hit || extras->context ? &context : NULL;
        gasi_actor *actor = gasi_actor_of(world, target->actor);
        if (GASI_UNLIKELY(!actor)) continue;
        if (GASI_UNLIKELY(desc || !gasi_has_only_defaults(act) || act->actor->dying))
            accepted += apply_by_desc(act, target->actor, def, desc, given);
        else
            accepted += apply_as_run(act, actor, def, given, NULL) == GAS_OK;
    }
    return accepted;
}

GASI_ALWAYS_INLINE size_t apply_to_targets(gas_activation *shown, gas_effect effect,
                                           const gas_apply_desc *desc) {
    const gasi_activation *act = gasi_use_owner(shown);
    const gasi_effect_def *def =
        act ? gasi_use_def(shown->world, GAS_KIND_EFFECT, effect.id) : NULL;
    if (!def) return 0;
    if (act->run->extras) return apply_to_each(act, def, desc);
    gasi_actor *target = gasi_actor_of(shown->world, act->run->target);
    if (!target) return 0;
    if (desc || GASI_UNLIKELY(!gasi_has_only_defaults(act)))
        return apply_by_desc(act, target->handle, def, desc, NULL);
    return apply_as_run(act, target, def, NULL, NULL) == GAS_OK;
}

bool gasi_apply_plainly(const gasi_activation *act, gasi_actor *target, const gasi_effect_def *def,
                        const gas_target *hit) {
    if (!target || target->dying) return false;
    gas_context view;
    const gas_context *context = act->run->extras ? gasi_run_context(act, &view) : NULL;
    if (hit) {
        if (!context) view = (gas_context){.causer = 0};
        view.hit = hit;
        context = &view;
    }
    return apply_as_run(act, target, def, context, NULL) == GAS_OK;
}

bool gasi_apply_plainly_to_targets(const gasi_activation *act, const gasi_effect_def *def) {
    if (act->run->extras) return apply_to_each(act, def, NULL);
    return gasi_apply_plainly(act, gasi_actor_of(act->shown.world, act->run->target), def, NULL);
}

size_t gas_apply_to_targets(gas_activation *act, gas_effect effect) {
    return apply_to_targets(act, effect, NULL);
}

size_t gas_apply_to_targets_with(gas_activation *act, gas_effect effect, gas_tag caller,
                                 double value) {
    if (!act) return 0;
    gasi_set_relaying(act->world, true);
    const size_t applied =
        apply_to_targets(act, effect, &(gas_apply_desc){.callers = GAS_CALLERS({caller, value})});
    gasi_set_relaying(act->world, false);
    return applied;
}

gas_effect_spec gas_prepare_effect_spec(gas_activation *shown, gas_actor owner, gas_effect effect) {
    gas_context view;
    const gasi_activation *act = gasi_use_owner(shown);
    if (!act) return (gas_effect_spec){{0}, 0};
    const gas_apply_desc desc = with_defaults(act, NULL, &view);
    return gasi_make_spec_for_ability(shown->world, owner, effect, &desc, extra_tags_of(act));
}

static double deal(gas_activation *shown, gas_actor target, double amount, gas_tag type,
                   bool heals) {
    const gasi_activation *act = use_target(shown, target);
    const gasi_def *attribute = act ? gasi_use_sole_attribute(shown->world, heals) : NULL;
    if (!attribute) return 0;
    gas_context context = {.causer = 0};
    const bool has_context = gasi_run_context(act, &context);
    const gas_target *struck = gasi_hit_on(act, target);
    if (struck) context.hit = struck;
    const gas_hit_desc desc = {{attribute->handle},
                               amount,
                               shown->actor,
                               extra_tags_of(act),
                               .ability = shown->ability,
                               .context = has_context || struck ? &context : NULL,
                               .type = type};
    gas_hit hit;
    gasi_deal_at_level(shown->world, target, &desc, shown->level, &hit);
    return hit.dealt;
}

double gas_damage(gas_activation *act, gas_actor target, double amount, gas_tag type) {
    return deal(act, target, amount, type, false);
}

double gas_heal(gas_activation *act, gas_actor target, double amount, gas_tag type) {
    return deal(act, target, amount, type, true);
}

gas_status gas_send_to(gas_activation *shown, gas_actor target, gas_tag tag, double magnitude) {
    gas_context view;
    const gasi_activation *act = use_target(shown, target);
    if (!act) return gasi_act_status(shown);
    return gas_send_event(shown->world, target,
                          &(gas_event){tag, shown->actor, .magnitude = magnitude,
                                       .context = gasi_run_context(act, &view)});
}

gas_status gas_execute_cue_on(gas_activation *shown, gas_actor actor, gas_tag tag,
                              double magnitude) {
    gas_context view;
    const gasi_activation *act = use_target(shown, actor);
    if (!act) return gasi_act_status(shown);
    return gas_execute_cue(shown->world, actor,
                           &(gas_cue){tag, shown->actor, shown->level, .magnitude = magnitude},
                           gasi_run_context(act, &view));
}
