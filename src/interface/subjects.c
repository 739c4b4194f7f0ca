#include "interface/subjects.h"

#include "abilities/state.h"
#include "effects/apply.h"
#include "effects/inputs.h"
#include "effects/work.h"
#include "spawning/templates.h"

/* ---- The game's descriptor ---- */

static bool use_running(gas_world *world, gas_active_effect handle, gasi_subject *subject) {
    subject->running = gasi_use_record(world, GASI_EFFECTS, handle.actor, handle.serial, "effect");
    if (!subject->running) return false;
    gasi_application app;
    gasi_view_effect(&app, world, gasi_owner_of(world, &subject->running->instance.record),
                     subject->running);
    const gasi_def *def = &app.spec.def->def;
    subject->def = def->part_of ? def->part_of : def;
    subject->owner = app.sender;
    subject->target = app.target;
    subject->spec = gasi_inherited_spec(world, &app.spec, app.spec.def);
    return true;
}

static const gasi_def *use_definition(gas_world *world, const gas_subject *given) {
    if (given->effect.id) return gasi_use_def(world, GAS_KIND_EFFECT, given->effect.id);
    if (given->attribute.id) return gasi_use_def(world, GAS_KIND_ATTRIBUTE, given->attribute.id);
    if (given->actor_template.id)
        return gasi_use_def(world, GAS_KIND_TEMPLATE, given->actor_template.id);
    return gasi_use_def(world, GAS_KIND_ABILITY, given->ability.id);
}

static bool use_actor_or_none(gas_world *world, gas_actor actor, gasi_actor **found) {
    *found = actor.id ? gasi_use_actor(world, actor) : NULL;
    return *found || !actor.id;
}

/* The owner's spec of the ability gives a level, and tags that `if_spec` modifiers see. */
static bool take_grant(gasi_subject *subject, const gas_subject *given) {
    if (!subject->owner || !given->ability.id) return true;
    const gasi_ability_spec *grant =
        gasi_spec_for(subject->world, subject->owner, gasi_id_of(given->ability.id));
    if (!grant) return true;
    if (given->level == 0 && !given->zero_level) subject->spec.level = grant->level;
    const gasi_tags tags = gasi_extra_tags(subject->world, grant);
    if (!tags.count) return true;
    gasi_extra *extras = gasi_add_extras(subject->world, &subject->spec, tags.count);
    for (size_t i = 0; extras && i < tags.count; i++)
        extras[i] = (gasi_extra){GASI_EXTRA_ABILITY_TAG, .tag = tags.items[i].id};
    return extras;
}

static bool use_imagined(gas_world *world, const gas_subject *given, gasi_subject *subject) {
    const gas_apply_desc desc = {
        .level = given->level,
        .zero_level = given->zero_level,
        .callers = {given->callers.items, given->callers.count, given->callers.stride},
        .ability = given->ability};
    gasi_application app;
    subject->def = use_definition(world, given);
    if (!subject->def || !use_actor_or_none(world, given->owner, &subject->owner) ||
        !use_actor_or_none(world, given->target, &subject->target) ||
        !gasi_start(&app, world, &GASI_NO_EFFECT, subject->owner, NULL) ||
        !gasi_use_all_but_source(world, &GASI_NO_EFFECT, &desc, &app.spec.level) ||
        !gasi_take_callers(&app, &desc))
        return false;
    subject->spec = app.spec;
    subject->spec.ability = given->ability;
    if (given->stacks) subject->spec.stacks = given->stacks;
    return take_grant(subject, given);
}

bool gasi_use_subject(gas_world *world, const gas_subject *given, gasi_subject *subject) {
    *subject = (gasi_subject){.world = world};
    if (!gasi_use_world(world) || !gasi_use_pointer(world, given, "the subject") ||
        !gasi_may_run_rules(world))
        return false;
    GASI_ASSUME(given);
    const bool is_running = given->running.serial || given->running.actor.id;
    const int others =
        (given->effect.id != 0) + (given->actor_template.id != 0) + (given->attribute.id != 0);
    if (others + is_running > 1 || !(others || is_running || given->ability.id)) {
        gasi_fail(world, GAS_ERROR_INVALID,
                  "a subject needs exactly one of `ability`, `effect`, `actor_template`, "
                  "`attribute` and `running`");
        return false;
    }
    return is_running ? use_running(world, given->running, subject)
                      : use_imagined(world, given, subject);
}

bool gasi_turn_to_ability(gasi_subject *subject, const gasi_def *ability) {
    if (subject->def == ability) return true;
    subject->def = ability;
    subject->running = NULL;
    subject->spec.ability = (gas_ability){ability->handle};
    subject->spec.extra_count = 0;
    return take_grant(subject, &(gas_subject){.ability = subject->spec.ability});
}

/* ---- Applications ---- */

const gasi_effect_def *gasi_effect_within(const gasi_def *def) {
    if (def->kind == GAS_KIND_TEMPLATE) return ((const gasi_template_def *)def)->life;
    return def->kind == GAS_KIND_EFFECT ? (const gasi_effect_def *)def : NULL;
}

bool gasi_is_running(const gasi_subject *subject, const gasi_effect_def *effect) {
    return subject->running && effect == gasi_effect_within(subject->def);
}

bool gasi_imagine(gasi_application *app, const gasi_subject *subject,
                  const gasi_effect_def *effect) {
    if (gasi_is_running(subject, effect)) {
        gasi_view_effect(app, subject->world, subject->target, subject->running);
        return true;
    }
    /* A payment is its owner's own effect. */
    gasi_actor *target = effect->bypass ? subject->owner : subject->target;
    if (!gasi_start(app, subject->world, effect, subject->owner, target)) return false;
    app->spec = subject->spec;
    app->spec.def = effect;
    if (effect != gasi_effect_within(subject->def)) app->spec.stacks = 1;
    /* As in play, caller values and a grant's tags reach only the effects that an ability applies.
     */
    if (effect->bypass || !effect->def.handle) app->spec.extra_count = 0;
    gasi_capture(app, GAS_OF_SOURCE);
    gasi_capture(app, GAS_OF_TARGET);
    return true;
}

static bool is_missing_caller(const gasi_term *term, void *app) {
    return term->input == &GASI_CALLER_INPUT &&
           isnan(gasi_caller_value(&((gasi_application *)app)->spec, term->tag, NAN));
}

double gasi_shown_value(gasi_application *app, const gasi_term *term) {
    if (gasi_is_unknown_to(app, term) || gasi_find_term(term, is_missing_caller, app)) return NAN;
    return gasi_evaluate(app, term);
}

double gasi_shown_magnitude(const gasi_subject *subject, gasi_application *app, uint32_t modifier) {
    const gasi_modifier *linked = &app->spec.def->modifiers[modifier];
    if (gasi_is_unknown_to(app, linked->magnitude)) return NAN;
    const double magnitude = gasi_is_running(subject, app->spec.def)
                                 ? gasi_magnitudes(app)[modifier]
                                 : gasi_shown_value(app, linked->magnitude);
    return gasi_stacked(linked, magnitude, app->spec.stacks);
}
