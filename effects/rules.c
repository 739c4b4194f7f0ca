#include "effects/rules.h"

#include "effects/apply.h"
#include "effects/hits.h"
#include "effects/periods.h"
#include "effects/secrets.h"
#include "world/contexts.h"
#include "world/events.h"
#include "world/random.h"

/* One of a modifier, an event, an effect and a hit. */
struct gasi_emission {
    gasi_emission *next;
    gasi_actor *actor;
    const gasi_attribute_def *attribute;
    gas_op op;
    double amount;
    const gas_event *event;
    const gasi_effect_def *effect;
    gasi_spec *spec; /* Of an effect that inherits nothing. */
    const gasi_blow *blow;
    gas_actor source; /* Of the hit, if it is a follow-up. */
};

void gasi_prepare_rule(gasi_rule *rule, gasi_application *app, const gasi_call *call,
                       gasi_power power) {
    const gasi_spec *spec = &app->spec;
    gasi_zero(rule, sizeof *rule);
    gas_rule *shown = &rule->shown;
    shown->world = app->world;
    shown->user = call->function->desc.user;
    shown->needs = call->function->needs;
    shown->source = spec->source;
    if (app->target) shown->target = app->target->handle;
    shown->effect.id = spec->def->def.handle;
    shown->ability = spec->ability;
    shown->level = spec->level;
    shown->stacks = spec->stacks;
    shown->tick = app->tick;
    shown->context = spec->context;
    shown->redirects = app->redirects;
    if (app->hit) shown->hit = gasi_show_hit(app->hit, app);
    rule->app = rule->own = app;
    rule->call = call;
    rule->power = power;
}

void gasi_run_rule(gasi_rule *rule) {
    gas_world *world = rule->app->world;
    if (world->failed) return;
    world->rules++;
    rule->call->function->desc.run(&rule->shown);
    world->rules--;
}

static double call_in(gasi_application *app, const gasi_scope *scope, const gasi_call *call,
                      bool tests) {
    const gas_function_desc *desc = &call->function->desc;
    gasi_rule rule;
    gasi_prepare_rule(&rule, app, call, GASI_MAY_READ);
    rule.scope = scope;
    app->world->rules++;
    const double value = tests ? desc->test(&rule.shown) : desc->compute(&rule.shown);
    app->world->rules--;
    return value;
}

/* What the function reads counts as read by a rule, but its answer goes to whoever has asked. */
static void tell_of_call(const gasi_application *app, const gasi_call *call) {
    const gasi_parties parties = {app->spec.source,
                                  app->target ? app->target->handle : (gas_actor){0}};
    const gasi_secret secret = gasi_secret_of_call(app->world->defs, call, parties);
    gasi_tell_learnt(app->world, secret.audience, secret.keeper);
}

double gasi_call_from_formula(const gasi_scope *scope, const gasi_call *call, bool tests) {
    if (scope->application) return call_in(scope->application, scope, call, tests);
    if (!gasi_may_run_rules(scope->world)) return tests ? 0 : NAN;
    gasi_application app;
    gasi_start(&app, scope->world, &GASI_NO_EFFECT, scope->actors[GASI_SOURCE_SIDE],
               scope->actors[GASI_TARGET_SIDE]);
    app.spec.level = scope->level;
    app.spec.stacks = scope->stacks;
    if (scope->world->station) tell_of_call(&app, call);
    return call_in(&app, scope, call, tests);
}

bool gasi_test(gasi_application *app, const gasi_call *call) {
    return call_in(app, NULL, call, true) != 0;
}

static void apply_emission(const gasi_rule *rule, const gasi_emission *emission, bool intercepted) {
    gasi_application *app = rule->app;
    gasi_actor *target = app->target;
    if (emission->event) {
        gasi_send_event(app->world, emission->actor, emission->event);
    } else if (emission->effect) {
        gasi_follow_with(app->world, &app->spec, emission->actor, emission->effect);
    } else if (emission->spec) {
        gasi_follow_with_spec(app->world, &app->spec.def->def, emission->actor, emission->spec);
    } else if (emission->blow && emission->source.id) {
        gasi_spec cause = rule->own->spec;
        cause.source = emission->source;
        gasi_follow_with_hit(app->world, &cause, emission->actor, emission->blow);
    } else if (emission->blow) {
        gasi_blow blow = *emission->blow;
        if (intercepted) blow.amount = gasi_share_of_change(app, GAS_ADD, blow.amount);
        app->target = emission->actor;
        gasi_strike(app, &blow);
        app->target = target;
    } else {
        app->target = emission->actor;
        /* Only an execution's are intercepted. A hook has been given the share already. */
        if (intercepted)
            gasi_execute_intercepted(app, emission->attribute, emission->op,
                                     gasi_share_of_change(app, emission->op, emission->amount));
        else
            gasi_execute_change(app, emission->attribute, emission->op, emission->amount);
        app->target = target;
    }
}

void gasi_apply_emissions(const gasi_rule *rule, bool intercepted) {
    gas_world *world = rule->app->world;
    gasi_work *work = gasi_work_of(world);
    const gasi_emitter emitter = {rule, work->emitter};
    work->emitter = &emitter;
    for (const gasi_emission *next = rule->first; next && !world->failed; next = next->next) {
        gasi_cascade_step step = {.def = &rule->call->function->def, .actor = next->actor};
        if (!gasi_enter_step(world, &work->emitting, &step)) {
            gasi_runaway(
                world,
                "modifiers kept emitting one another, and were cut at function '%s' in effect '%s'",
                rule->call->function->def.name, rule->app->spec.def->def.name);
            break;
        }
        apply_emission(rule, next, intercepted);
        gasi_leave_step(&work->emitting);
    }
    work->emitter = emitter.outer;
}

static gasi_rule *use_power(gas_rule *shown, gasi_power power, const char *call) {
    static const char *const WHO[] = {"", "an execution, a hook or an interceptor",
                                      "an interceptor or a before_execute hook", "an interceptor"};
    gasi_rule *rule = (gasi_rule *)shown;
    if (!rule || rule->power >= power) return rule;
    gasi_fail(rule->app->world, GAS_ERROR_NOT_ALLOWED,
              "function '%s' cannot use %s here; only %s can", rule->call->function->def.name, call,
              WHO[power]);
    return NULL;
}

static gas_status status_of(const gas_rule *rule) {
    return gasi_status(rule ? rule->world : NULL);
}

/* NULL, with the error set, if it has none such. */
static const gasi_term *use_input(const gasi_rule *rule, size_t index, bool as_actor) {
    if (!rule) return NULL;
    const char *name = rule->call->function->def.name;
    const gasi_term *input = index < rule->call->input_count ? rule->call->inputs[index] : NULL;
    if (!input)
        gasi_fail(rule->shown.world, GAS_ERROR_INVALID,
                  "function '%s' has no input %zu; add it to `inputs`", name, index);
    else if ((input->type == GASI_ACTOR_TERM) != as_actor)
        gasi_fail(rule->shown.world, GAS_ERROR_INVALID, "input %zu of function '%s' is %s", index,
                  name,
                  as_actor ? "a number; read it with gas_rule_input"
                           : "an actor; read it with gas_rule_actor");
    else
        return input;
    return NULL;
}

double gas_rule_input(gas_rule *shown, size_t index) {
    const gasi_rule *rule = (gasi_rule *)shown;
    const gasi_term *input = use_input(rule, index, false);
    if (!input) return 0;
    return rule->scope ? gasi_evaluate_in(rule->scope, input) : gasi_evaluate(rule->own, input);
}

gas_actor gas_rule_actor(gas_rule *shown, size_t index) {
    const gasi_rule *rule = (gasi_rule *)shown;
    const gasi_term *input = use_input(rule, index, true);
    const gasi_actor *actor = input ? gasi_evaluate_actor(rule->scope, input) : NULL;
    return actor ? actor->handle : (gas_actor){0};
}

const gas_used *gas_rule_uses(gas_rule *shown, size_t index) {
    if (!shown) return &GASI_NOTHING_USED;
    const gasi_function_def *function = ((gasi_rule *)shown)->call->function;
    return gasi_use_used(shown->world, &function->def, function->uses, index);
}

double gas_rule_caller(gas_rule *rule, gas_tag tag, double fallback) {
    if (!rule || !gasi_use_tag(rule->world, tag)) return fallback;
    return gasi_caller_value(&((gasi_rule *)rule)->app->spec, tag, fallback);
}

bool gas_rule_has_tag(gas_rule *rule, gas_tag tag) {
    return rule && gasi_use_tag(rule->world, tag) &&
           gasi_spec_has(&((gasi_rule *)rule)->app->spec, tag);
}

double gas_rule_random(gas_rule *shown) {
    const gasi_rule *rule = use_power(shown, GASI_MAY_EMIT, "gas_rule_random");
    if (!rule) return 0;
    const bool own = shown->interceptor.serial || !rule->app->sender;
    gasi_actor *roller = own ? rule->own->target : rule->app->sender;
    /* A proxy has no ticks, hooks or interceptors, and only an execution is shown no changes. */
    const bool is_execution = rule->power == GASI_MAY_EMIT && !shown->changes;
    const bool is_standing = rule->power == GASI_MAY_INTERCEPT && !shown->interceptor.serial;
    const bool on_proxies =
        is_standing ? gasi_reaches_proxies(rule->app) : is_execution && !rule->app->tick;
    return gasi_roll_unit(shown->world, &(gasi_roll){roller, &rule->own->spec.def->def,
                                                     rule->own->target, on_proxies});
}

static gas_status emit(gasi_rule *rule, gas_actor actor, gasi_emission emission) {
    gas_world *world = rule->app->world;
    emission.actor = actor.id ? gasi_actor_of(world, actor) : gasi_use_actor(world, actor);
    if (!emission.actor) return actor.id ? GAS_OK : gasi_status(world);
    gasi_emission *kept = gasi_scratch_copy(world, &emission, sizeof emission);
    if (!kept) return gasi_status(world);
    *(rule->first ? &rule->last->next : &rule->first) = kept;
    rule->last = kept;
    return GAS_OK;
}

gas_status gas_emit(gas_rule *shown, gas_actor actor, gas_attribute attribute, gas_op op,
                    double amount) {
    gasi_rule *rule = use_power(shown, GASI_MAY_EMIT, "gas_emit");
    const gasi_attribute_def *def =
        rule ? gasi_use_def(shown->world, GAS_KIND_ATTRIBUTE, attribute.id) : NULL;
    if (!def || !gasi_use_number(shown->world, amount, "the emitted amount"))
        return status_of(shown);
    if ((unsigned)op > GAS_OVERRIDE)
        return gasi_fail(shown->world, GAS_ERROR_INVALID, "%d is not a gas_op", (int)op);
    return emit(rule, actor, (gasi_emission){.attribute = def, .op = op, .amount = amount});
}

gas_status gas_emit_event(gas_rule *shown, gas_actor actor, const gas_event *event) {
    gasi_rule *rule = use_power(shown, GASI_MAY_EMIT, "gas_emit_event");
    if (!rule || !gasi_use_pointer(shown->world, event, "the event")) return status_of(shown);
    gas_world *world = shown->world;
    event = gasi_use_event(world, event) ? gasi_copy_event(world, &world->scratch, event) : NULL;
    return event ? emit(rule, actor, (gasi_emission){.event = event}) : gasi_status(world);
}

gas_status gas_emit_effect(gas_rule *shown, gas_actor actor, gas_effect effect) {
    gasi_rule *rule = use_power(shown, GASI_MAY_EMIT, "gas_emit_effect");
    const gasi_effect_def *def =
        rule ? gasi_use_def(shown->world, GAS_KIND_EFFECT, effect.id) : NULL;
    return def ? emit(rule, actor, (gasi_emission){.effect = def}) : status_of(shown);
}

/* Its caller values are as secret as all that the rule has read. */
static void keep_callers_secret(const gasi_rule *rule, gasi_spec *spec, gas_actor target) {
    if (!rule->app->world->station) return;
    const gas_audience audience =
        gasi_audience_on(gasi_secret_of_rule(rule->app->world, rule), target);
    for (size_t i = 0; i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_CALLER)
            ((gasi_extra *)spec->extras)[i].audience = (uint8_t)audience;
}

/* Whom what it emits is from, unless it says. */
static gas_actor author_of(const gas_rule *shown) {
    return shown->interceptor.serial ? shown->interceptor.actor : shown->source;
}

gas_status gas_emit_effect_with(gas_rule *shown, gas_actor actor, gas_effect effect,
                                const gas_apply_desc *desc) {
    gasi_rule *rule = use_power(shown, GASI_MAY_EMIT, "gas_emit_effect_with");
    const gasi_effect_def *def =
        rule ? gasi_use_def(shown->world, GAS_KIND_EFFECT, effect.id) : NULL;
    if (!def) return status_of(shown);
    gas_world *world = shown->world;
    gas_apply_desc given = desc ? *desc : GASI_APPLY_DEFAULTS;
    const gas_actor source = given.source.id ? given.source : author_of(shown);
    /* The source may have been destroyed, so the target stands in for it in the checks. */
    given.source = shown->target;
    double level;
    gasi_application app;
    if (!gasi_use_apply_desc(world, def, &given, rule->app->target, &level) ||
        !gasi_start(&app, world, def, gasi_actor_of(world, source), NULL) ||
        !gasi_take_apply_desc(&app, &given, level, NULL))
        return gasi_status(world);
    app.spec.source = source;
    app.spec.context = gasi_copy_context(world, &world->scratch, given.context);
    keep_callers_secret(rule, &app.spec, actor);
    gasi_spec *spec = gasi_scratch_copy(world, &app.spec, sizeof app.spec);
    return spec ? emit(rule, actor, (gasi_emission){.spec = spec}) : gasi_status(world);
}

gas_status gas_emit_hit(gas_rule *shown, gas_actor actor, const gas_hit_desc *desc) {
    gasi_rule *rule = use_power(shown, GASI_MAY_EMIT, "gas_emit_hit");
    if (!rule || !gasi_use_hit_desc(shown->world, desc)) return status_of(shown);
    const gasi_blow blow = gasi_blow_of(shown->world, desc);
    gasi_emission emission = {.blow = gasi_scratch_copy(shown->world, &blow, sizeof blow),
                              .source = desc->source};
    if (!emission.source.id && rule->power == GASI_MAY_INTERCEPT)
        emission.source = author_of(shown);
    return emission.blow ? emit(rule, actor, emission) : status_of(shown);
}

gas_status gas_rule_mark(gas_rule *shown, gas_tag tag) {
    gasi_rule *rule = use_power(shown, GASI_MAY_INTERCEPT, "gas_rule_mark");
    if (!rule || !gasi_use_tag(shown->world, tag)) return status_of(shown);
    gasi_mark_passing(rule->app, tag);
    if (rule->app->hit) gasi_show_hit(rule->app->hit, rule->app);
    return shown->world->failed ? status_of(shown) : GAS_OK;
}

gas_status gas_rule_block(gas_rule *shown) {
    gasi_rule *rule = use_power(shown, GASI_MAY_BLOCK, "gas_rule_block");
    if (!rule) return status_of(shown);
    rule->blocked = true;
    return GAS_OK;
}

gas_status gas_rule_redirect(gas_rule *shown, gas_actor target) {
    gasi_rule *rule = use_power(shown, GASI_MAY_INTERCEPT, "gas_rule_redirect");
    if (!rule || (!target.id && !gasi_use_actor(shown->world, target))) return status_of(shown);
    rule->redirect = gasi_actor_of(shown->world, target);
    if (!rule->redirect) rule->blocked = true;
    return GAS_OK;
}

gas_status gas_rule_spend(gas_rule *shown, uint32_t stacks) {
    gasi_rule *rule = use_power(shown, GASI_MAY_INTERCEPT, "gas_rule_spend");
    if (!rule) return status_of(shown);
    rule->spent = stacks > UINT32_MAX - rule->spent ? UINT32_MAX : rule->spent + stacks;
    return GAS_OK;
}
