/* Executed modifiers: those of an instant effect or a tick, which write the base. */
#include "effects/attributes.h"
#include "effects/rules.h"
#include "world/tag_counts.h"

static double executed(unsigned op, double base, double amount) {
    if (op == GAS_ADD || op == GAS_ADD_FINAL) return base + amount;
    if (op == GAS_MULTIPLY) return base * (amount > 0 ? amount : 0);
    if (op == GAS_DIVIDE) return amount > 1e-9 ? base / amount : base;
    return op == GAS_COMPOUND ? base * amount : amount;
}

static void add_to_outcome(gas_outcome *outcome, gas_attribute_outcome change) {
    size_t i = 0;
    while (i < outcome->attribute_count &&
           outcome->attributes[i].attribute.id != change.attribute.id)
        i++;
    if (i == GAS_OUTCOME_ATTRIBUTES) return;
    gas_attribute_outcome *sum = &outcome->attributes[i];
    if (i == outcome->attribute_count) {
        outcome->attribute_count++;
        *sum = change;
        return;
    }
    sum->asked += change.asked;
    sum->made += change.made;
    sum->reached_minimum = sum->reached_minimum || change.reached_minimum;
}

GASI_ALWAYS_INLINE void write_base(gasi_application *app, const gasi_attribute_def *def,
                                   gasi_attribute_row *row, double asked, double value) {
    gas_world *world = app->world;
    gasi_actor *actor = app->target;
    const double old = row->base;
    row->base = gasi_clamp(world, actor, def, value);
    const double min = gasi_bound_of(world, actor, def->min);
    const bool reached = row->base <= min && old > min;
    if (app->outcome && app->outcome->target.id == actor->handle.id)
        add_to_outcome(app->outcome,
                       (gas_attribute_outcome){{def->def.handle}, asked, row->base - old, reached});
    gas_notice *notice = gasi_spec_notice(world, actor, GAS_NOTICE_EXECUTED, &app->spec);
    if (!notice) return;
    notice->attribute.id = def->def.handle;
    notice->amount = asked;
    notice->old_value = old;
    notice->value = row->base;
    notice->reason = reached;
    gasi_announce_spec(world, actor, notice, &app->spec);
}

static double asked_by(unsigned op, double base, double amount) {
    return op == GAS_ADD || op == GAS_ADD_FINAL ? amount : executed(op, base, amount) - base;
}

/* False if the hook blocks the change, or leaves it with a number that is not finite. */
static bool run_hook(gasi_rule *rule, gasi_application *app, const gasi_call *hook,
                     gasi_power power, gas_change *change) {
    rule->app = app;
    rule->first = NULL;
    if (!hook->function) return true;
    gasi_prepare_rule(rule, app, hook, power);
    rule->shown.changes = change;
    rule->shown.change_count = 1;
    gasi_run_rule(rule);
    if (isfinite(change->amount) && !isnan(change->value)) return !rule->blocked;
    gasi_fail(app->world, GAS_ERROR_BAD_NUMBER,
              "function '%s' gave a number that is not finite, so the change was dropped",
              hook->function->def.name);
    return false;
}

/* What the hooks emit waits until the change is made, so that each sees one consistent change. */
GASI_NOINLINE static void execute_hooked(gasi_application *app, const gasi_attribute_def *def,
                                         gasi_attribute_row *row, unsigned op, double amount) {
    if (row->pending && def->desc.follows_max) gasi_settle_bound_now(app->world, app->target, def);
    const double old = row->base;
    gas_change change = {{def->def.handle}, (gas_op)op, amount, old, old};
    gasi_rule hooks[3];
    size_t ran = 0;
    bool going = run_hook(&hooks[ran++], app, &def->before_execute, GASI_MAY_BLOCK, &change);
    if (going) {
        change.value = executed(op, old, change.amount);
        const double proposed = change.value;
        going = run_hook(&hooks[ran++], app, &def->before_change, GASI_MAY_EMIT, &change);
        const double asked =
            change.value == proposed ? asked_by(op, old, change.amount) : change.value - old;
        if (going) write_base(app, def, row, asked, change.value);
    }
    if (going) {
        const double current = row->current;
        if (def->desc.meta)
            row->current = row->base;
        else
            gasi_recompute(app->world, app->target, def, row, &app->spec);
        change.value = row->base;
        run_hook(&hooks[ran++], app, &def->after_execute, GASI_MAY_EMIT, &change);
        if (def->desc.meta) {
            row->base = 0;
            row->current = current;
        }
    }
    for (size_t i = 0; i < ran; i++)
        if (hooks[i].first) gasi_apply_emissions(&hooks[i], false);
}

void gasi_execute_change(gasi_application *app, const gasi_attribute_def *attribute, unsigned op,
                         double amount) {
    gasi_attribute_row *row = gasi_attribute_of(app->world, app->target, attribute);
    if (!row) return;
    if (!app->executed) app->first_amount = amount;
    app->executed = true;
    if (GASI_UNLIKELY(app->target->proxy)) return;
    if (GASI_UNLIKELY(!attribute->plain)) {
        execute_hooked(app, attribute, row, op, amount);
        return;
    }
    write_base(app, attribute, row, asked_by(op, row->base, amount),
               executed(op, row->base, amount));
    if (row->modified)
        gasi_recompute(app->world, app->target, attribute, row, &app->spec);
    else
        gasi_set_current(app->world, app->target, attribute, row, row->base, &app->spec);
}

void gasi_execute_intercepted(gasi_application *app, const gasi_attribute_def *attribute,
                              unsigned op, double amount) {
    gasi_actor *target = app->target;

    const uint8_t redirects = app->redirects;
    gas_change change = {{attribute->def.handle}, (gas_op)op, .amount = amount};
    if (gasi_attribute_of(app->world, target, attribute) && gasi_pass_interceptors(app, &change))
        gasi_execute_change(app, attribute, op, change.amount);
    app->target = target;
    app->redirects = redirects;
}

void gasi_execute(gasi_application *app, gasi_tags own) {
    const gasi_effect_def *def = app->spec.def;
    gas_world *world = app->world;
    for (uint32_t i = 0; i < def->modifier_count && !world->failed; i++) {
        const gasi_modifier *modifier = &def->modifiers[i];
        if ((modifier->if_source && app->numbers[modifier->if_source->capture] == 0) ||
            (modifier->if_target &&
             !gasi_matches_without(world, app->target, modifier->if_target, own)))
            continue;
        (gasi_is_guarded(app) ? gasi_execute_intercepted : gasi_execute_change)(
            app, modifier->attribute, modifier->op,
            gasi_stacked(modifier->op, gasi_magnitudes(app)[i], app->spec.stacks));
    }
    for (size_t i = 0; i < def->execution_count; i++) {
        gasi_rule rule;
        gasi_prepare_rule(&rule, app, &def->executions[i], GASI_MAY_EMIT);
        gasi_run_rule(&rule);
        gasi_apply_emissions(&rule, true);
    }
    if (def->cues.count)
        gasi_announce_cues(app, GAS_NOTICE_CUE_EXECUTED, NULL,
                           app->executed ? app->first_amount : 0);
}

gas_attribute_outcome gas_outcome_for(const gas_outcome *outcome, gas_attribute attribute) {
    for (size_t i = 0; outcome && i < outcome->attribute_count && i < GAS_OUTCOME_ATTRIBUTES; i++)
        if (outcome->attributes[i].attribute.id == attribute.id) return outcome->attributes[i];
    return (gas_attribute_outcome){.attribute = attribute};
}
