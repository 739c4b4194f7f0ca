/* What a run sends out: effects, hits, events and cues. */
#include "abilities/runs.h"
#include "effects/apply.h"
#include "effects/hits.h"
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

gas_status gas_apply_to(gas_activation *shown, gas_actor target, gas_effect effect,
                        const gas_apply_desc *desc, gas_outcome *outcome) {
    gas_context view;
    if (outcome) memset(outcome, 0, offsetof(gas_outcome, attributes));
    const gasi_activation *act = use_target(shown, target);
    if (!act) return gasi_act_status(shown);
    const gas_apply_desc filled = with_defaults(act, desc, &view);
    return gasi_apply_for_ability(shown->world, target, effect, &filled, extra_tags_of(act),
                                  outcome);
}

gas_status gas_apply_to_self(gas_activation *act, gas_effect effect) {
    return act ? gas_apply_to(act, act->actor, effect, NULL, NULL) : GAS_ERROR_NULL;
}

/* `desc` has no context. */
static size_t apply_to_targets(gas_activation *shown, gas_effect effect, gas_apply_desc desc) {
    const gasi_activation *act = gasi_use_owner(shown);
    if (!act || !gasi_use_def(shown->world, GAS_KIND_EFFECT, effect.id)) return 0;
    if (!act->run->extras)
        return gasi_actor_of(shown->world, act->run->target) &&
               gas_apply_to(shown, act->run->target, effect, &desc, NULL) == GAS_OK;
    const gas_targets targets = gas_targets_of(shown);
    gas_context view = {.causer = 0};
    const bool has_context = gasi_run_context(act, &view);
    size_t accepted = 0;
    for (const gas_target *target = targets.items; target < targets.items + targets.count;
         target++) {
        gas_context context = view;
        if (target->kind == GAS_TARGET_HIT) context.hit = target;
        desc.context = has_context || context.hit ? &context : NULL;
        accepted += gas_apply_to(shown, target->actor, effect, &desc, NULL) == GAS_OK;
    }
    return accepted;
}

size_t gas_apply_to_targets(gas_activation *act, gas_effect effect) {
    return apply_to_targets(act, effect, (gas_apply_desc){.level = 0});
}

size_t gas_apply_to_targets_with(gas_activation *act, gas_effect effect, gas_tag caller,
                                 double value) {
    if (!act) return 0;
    gasi_set_relaying(act->world, true);
    const size_t applied =
        apply_to_targets(act, effect, (gas_apply_desc){.callers = GAS_CALLERS({caller, value})});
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
