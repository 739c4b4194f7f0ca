/* Executed modifiers: those of an instant effect or a tick, which write the base. */
#include "effects/execute.h"

#include "effects/hits.h"
#include "effects/pools.h"
#include "effects/rules.h"
#include "effects/workings.h"
#include "world/tag_counts.h"

void gasi_add_to_outcome(gas_outcome *outcome, gas_attribute attribute, double asked, double made,
                         bool reached_minimum) {
    const gas_attribute_outcome change = {attribute, asked, made, reached_minimum};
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

/* NULL if the change has been sent elsewhere. */
static gas_outcome *outcome_of(const gasi_application *app) {
    return app->outcome && app->outcome->target.id == app->target->handle.id ? app->outcome : NULL;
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

static bool is_addition(unsigned op) {
    return op == GAS_ADD || op == GAS_ADD_FINAL;
}

static gasi_written write_change(gasi_application *app, const gasi_attribute_def *def,
                                 gasi_attribute_row *row, const gas_change *change, double asked) {
    if (def->is_pool && is_addition(change->op))
        return gasi_write_pool(app, def, row, asked, change->value, outcome_of(app));
    gasi_write_base(app->world, app->target, def, row, &app->spec, asked, change->value,
                    outcome_of(app));
    return (gasi_written){row->base, row->base - change->old_value};
}

/* What the hooks emit waits until the change is made, so that each sees one consistent change. */
GASI_NOINLINE static gasi_written execute_hooked(gasi_application *app,
                                                 const gasi_attribute_def *def,
                                                 gasi_attribute_row *row, unsigned op,
                                                 double amount) {
    if (row->pending && def->desc.follows_max) gasi_settle_bound_now(app->world, app->target, def);
    const double old = row->base;
    gas_change change = {{def->def.handle}, (gas_op)op, amount, old, old};
    gasi_written written = {old, 0};
    gasi_rule hooks[3];
    size_t ran = 0;
    bool going = run_hook(&hooks[ran++], app, &def->before_execute, GASI_MAY_BLOCK, &change);
    if (going) {
        change.value = gasi_executed(op, old, change.amount);
        const double proposed = change.value;
        going = run_hook(&hooks[ran++], app, &def->before_change, GASI_MAY_EMIT, &change);
        const double asked =
            change.value == proposed ? gasi_asked_by(op, old, change.amount) : change.value - old;
        if (going) written = write_change(app, def, row, &change, asked);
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
            gasi_touch(app->world, app->target); /* It may no longer be `as_defined`. */
        }
    }
    for (size_t i = 0; i < ran; i++)
        if (hooks[i].first) gasi_apply_emissions(&hooks[i], false);
    return written;
}

GASI_ALWAYS_INLINE void note_change(gasi_application *app, const gasi_attribute_def *attribute,
                                    const gasi_attribute_row *row, unsigned op, double amount) {
    if (!app->executed)
        app->first_change = (gasi_first_change){amount, row->base, app->target, attribute, op};
    app->executed = true;
}

void gasi_keep_for_cues(gasi_application *app, const gasi_attribute_def *attribute, unsigned op,
                        double amount) {
    note_change(app, attribute, gasi_attribute_of(app->world, app->target, attribute), op, amount);
}

gasi_written gasi_change_attribute(gasi_application *app, const gasi_attribute_def *attribute,
                                   unsigned op, double amount) {
    gasi_attribute_row *row = gasi_attribute_of(app->world, app->target, attribute);
    note_change(app, attribute, row, op, amount);
    if (app->target->proxy || (attribute->on_empty && is_addition(op) && amount > 0 &&
                               gasi_is_past_healing(app, attribute)))
        return (gasi_written){row->base, 0};
    return execute_hooked(app, attribute, row, op, amount);
}

void gasi_execute_change(gasi_application *app, const gasi_attribute_def *attribute, unsigned op,
                         double amount) {
    gasi_attribute_row *row = gasi_attribute_of(app->world, app->target, attribute);
    if (!row) return;
    if (GASI_UNLIKELY(!attribute->plain)) {
        if (gasi_is_hit(attribute, op, amount))
            gasi_strike(app, &(gasi_blow){attribute, op, amount, GAS_STAGE_ABSORB, .bare = true});
        else
            gasi_change_attribute(app, attribute, op, amount);
        return;
    }
    note_change(app, attribute, row, op, amount);
    if (GASI_UNLIKELY(app->target->proxy)) return;
    gasi_execute_plain(app->world, app->target, attribute, row, &app->spec, op, amount,
                       outcome_of(app));
}

void gasi_execute_intercepted(gasi_application *app, const gasi_attribute_def *attribute,
                              unsigned op, double amount) {
    if (gasi_is_hit(attribute, op, amount)) {
        gasi_strike(app, &(gasi_blow){attribute, op, amount, .bare = true});
        return;
    }
    gasi_actor *target = app->target;
    const uint8_t redirects = app->redirects;
    gas_change change = {{attribute->def.handle}, (gas_op)op, .amount = amount};
    if (gasi_attribute_of(app->world, target, attribute) && gasi_pass_interceptors(app, &change))
        gasi_execute_change(app, attribute, op, change.amount);
    app->target = target;
    app->redirects = redirects;
}

/* `workings` is NULL unless the world explains its formulas. */
GASI_ALWAYS_INLINE void execute_modifiers(gasi_application *app, gasi_tags own,
                                          const char **workings) {
    const gasi_effect_def *def = app->spec.def;
    gas_world *world = app->world;
    for (uint32_t i = 0; i < def->modifier_count && !world->failed; i++) {
        const gasi_modifier *modifier = &def->modifiers[i];
        if ((modifier->if_source && app->numbers[modifier->if_source->capture] == 0) ||
            (modifier->if_target && !gasi_target_meets_or(app, modifier->if_target, own, false)))
            continue;
        const size_t notice = gasi_next_notice(world);
        (gasi_is_guarded(app) || modifier->attribute->pool ? gasi_execute_intercepted
                                                           : gasi_execute_change)(
            app, modifier->attribute, modifier->op,
            gasi_stacked(modifier, gasi_magnitudes(app)[i], app->spec.stacks));
        if (workings) gasi_show_working(app, workings, i, notice);
    }
}

GASI_COLD static void execute_with_workings(gasi_application *app, gasi_tags own) {
    execute_modifiers(app, own, gasi_write_workings(app));
}

void gasi_execute(gasi_application *app, gasi_tags own) {
    const gasi_effect_def *def = app->spec.def;
    if (GASI_UNLIKELY(app->world->desc.explain_formulas))
        execute_with_workings(app, own);
    else
        execute_modifiers(app, own, NULL);
    for (size_t i = 0; i < def->execution_count; i++) {
        gasi_rule rule;
        gasi_prepare_rule(&rule, app, &def->executions[i], GASI_MAY_EMIT);
        gasi_run_rule(&rule);
        gasi_apply_emissions(&rule, true);
    }
    if (def->cues.count)
        gasi_announce_cues(app, GAS_NOTICE_CUE_EXECUTED, NULL,
                           app->executed ? app->first_change.amount : 0);
}

gas_attribute_outcome gas_outcome_for(const gas_outcome *outcome, gas_attribute attribute) {
    for (size_t i = 0; outcome && i < outcome->attribute_count && i < GAS_OUTCOME_ATTRIBUTES; i++)
        if (outcome->attributes[i].attribute.id == attribute.id) return outcome->attributes[i];
    return (gas_attribute_outcome){.attribute = attribute};
}
