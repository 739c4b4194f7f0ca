/* Retraces the formula for one attribute or number, step by step. */
#include "actions/traces.h"
#include "effects/numbers.h"

#include <gaskit/explain.h>

typedef struct explainer {
    gas_world *world;
    const gasi_actor *actor;
    const gasi_reader *reader;
    gas_reason_visitor *visit;
    void *user;
} explainer;

static void tell(const explainer *e, gas_reason reason) {
    if (!reason.group) reason.group = "";
    if (!reason.formula) reason.formula = "";
    e->visit(&reason, e->user);
}

static gas_verdict verdict_of(const explainer *e, const gasi_modifier_row *row, bool used,
                              bool overridden) {
    if (used) return GAS_COUNTS;
    if (row->flags & GASI_OFF_INHIBITED) return GAS_INHIBITED;
    if (row->flags & GASI_OFF_SOURCE) return GAS_IF_SOURCE_FAILS;
    if (row->flags & GASI_OFF_TARGET) return GAS_IF_TARGET_FAILS;
    const gasi_modifier *modifier =
        &gasi_effect_def_of(e->world, gasi_at(&e->world->heap, row->effect))->modifiers[row->index];
    if (modifier->number && !gasi_is_meant_for(modifier, e->reader)) return GAS_FOR_OTHERS;
    if (!gasi_modifier_counts(e->world, row, e->reader)) return GAS_IF_SPEC_FAILS;
    return overridden ? GAS_OVERRIDDEN : GAS_OUTDONE;
}

typedef struct formula_text {
    char text[1024];
} formula_text;

static formula_text explain_magnitude(const explainer *e, gasi_effect *effect, uint32_t index) {
    formula_text filled;
    gasi_writer writer = gasi_writer_on(filled.text, sizeof filled.text);
    gasi_application app;
    gasi_view_effect(&app, e->world, (gasi_actor *)e->actor, effect);
    gasi_explain_modifier(&writer, &app, index);
    return filled;
}

static double explain_channel(const explainer *e, gasi_modifier_rows *rows, double input,
                              bool *used) {
    const gasi_modifier_row *first = rows->first;
    const double value = gasi_fold_channel(e->world, rows, input, e->reader, used);
    bool overridden = false;
    for (const gasi_modifier_row *row = first; row < rows->first; row++)
        overridden = overridden || (row->op == GAS_OVERRIDE && used[row - first]);
    int32_t channel = 0;
    for (const gasi_modifier_row *row = first; row < rows->first; row++) {
        gasi_effect *effect = gasi_at(&e->world->heap, row->effect);
        const gasi_effect_def *def = gasi_effect_def_of(e->world, &effect->instance);
        const gas_modifier_desc *desc = &def->desc.modifiers.items[row->index];
        channel = desc->channel;
        const formula_text formula = explain_magnitude(e, effect, row->index);
        tell(e, (gas_reason){.kind = GAS_REASON_MODIFIER,
                             .verdict = verdict_of(e, row, used[row - first], overridden),
                             .value = row->value,
                             .channel = channel,
                             .op = desc->op,
                             .priority = desc->priority,
                             .group = desc->group,
                             .effect = {def->def.handle},
                             .active_effect = gasi_handle_of_effect(e->actor, effect),
                             .source = effect->instance.source,
                             .stacks = effect->instance.stacks,
                             .formula = formula.text});
    }
    tell(e, (gas_reason){.kind = GAS_REASON_CHANNEL, .value = value, .channel = channel});
    return value;
}

static double explain_bound(const explainer *e, gas_reason_kind kind, const gasi_bound *bound,
                            double value) {
    const double limit = gasi_bound_of(e->world, e->actor, bound);
    if (isinf(limit)) return value;
    const bool clamps = kind == GAS_REASON_MAXIMUM ? value > limit : value < limit;
    formula_text filled;
    gasi_writer writer = gasi_writer_on(filled.text, sizeof filled.text);
    const gasi_scope scope = gasi_scope_of_actor(e->world, e->actor);
    if (bound->formula) gasi_explain_term(&writer, &scope, bound->formula);
    const gasi_attribute_def *attribute = gasi_attribute_as_bound(bound);
    tell(e, (gas_reason){.kind = kind,
                         .verdict = clamps ? GAS_COUNTS : GAS_NOT_REACHED,
                         .value = limit,
                         .bound = {attribute ? attribute->def.handle : 0},
                         .formula = filled.text});
    return clamps ? limit : value;
}

/* Visits the base and the channels, and leaves their result in `value`. False when out of memory.
 */
static bool explain_channels(const explainer *e, gasi_modifier_rows rows, double *value) {
    const gasi_modifier_row *first = rows.first;
    bool *used = gasi_arena_zeroed(&e->world->scratch, (size_t)(rows.end - first), sizeof *used);
    if (!used) return false;
    tell(e, (gas_reason){.kind = GAS_REASON_BASE, .value = *value});
    while (rows.first < rows.end)
        *value = explain_channel(e, &rows, *value, used + (rows.first - first));
    return true;
}

static gas_status end_explanation(gas_world *world, bool is_whole) {
    world->rules--;
    gasi_done_reading(world);
    return is_whole ? GAS_OK
                    : gasi_fail(world, GAS_ERROR_NO_MEMORY, "out of memory; nothing changed");
}

gas_status gas_explain(gas_world *world, gas_actor actor, gas_attribute attribute,
                       const gas_tag_container *tags, gas_reason_visitor *visit, void *user) {
    const gasi_attribute_row *row = gasi_use_attribute(world, actor, attribute);
    if (!row || !gasi_use_container(world, tags)) return gasi_status(world);
    if (!visit) return gasi_fail(world, GAS_ERROR_NULL, "the visitor is null");
    const gasi_attribute_def *def = gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, row->attribute);
    const gasi_reader reader = gasi_container_reader(tags);
    const explainer e = {world, gasi_actor_in(world, gasi_slot_of(actor)), tags ? &reader : NULL,
                         visit, user};
    world->rules++;
    double value = row->base;
    if (!explain_channels(&e, gasi_modifiers_on(world, e.actor, row->attribute), &value))
        return end_explanation(world, false);
    explain_bound(&e, GAS_REASON_MINIMUM, &def->min,
                  explain_bound(&e, GAS_REASON_MAXIMUM, &def->max, value));
    tell(&e,
         (gas_reason){.kind = GAS_REASON_RESULT, .value = gasi_clamp(world, e.actor, def, value)});
    return end_explanation(world, true);
}

gas_status gasi_explain_number(gas_world *world, const gasi_actor *owner,
                               const gasi_number_reading *reading, double base,
                               gas_reason_visitor *visit, void *user) {
    const gasi_reader reader = gasi_number_reader(reading);
    const explainer e = {world, owner, &reader, visit, user};
    /* No attribute has the id 0. */
    const uint32_t id = reading ? reading->use->number->def.id : 0;
    world->rules++;
    double value = base;
    if (!explain_channels(&e, gasi_modifiers_on(world, owner, id), &value))
        return end_explanation(world, false);
    if (reading) {
        const gasi_bound least = {.value = gasi_least_of_number(reading->use, base)};
        explain_bound(&e, GAS_REASON_MINIMUM, &least, value);
        value = gasi_modify_number(world, owner, reading, base);
    }
    tell(&e, (gas_reason){.kind = GAS_REASON_RESULT, .value = value});
    return end_explanation(world, true);
}

static void narrate_modifier(gasi_narrator *n, const gas_reason *reason) {
    static const char *const VERDICTS[] = {[GAS_INHIBITED] = "its effect is inhibited",
                                           [GAS_IF_SOURCE_FAILS] = "its if_source is not met",
                                           [GAS_IF_TARGET_FAILS] = "its if_target is not met",
                                           [GAS_IF_SPEC_FAILS] = "its if_spec is not met",
                                           [GAS_OUTDONE] = "a stronger one is in its group",
                                           [GAS_OVERRIDDEN] = "an override wins",
                                           [GAS_FOR_OTHERS] = "it is for another"};
    gasi_writer *writer = &n->writer;
    gasi_write(writer, "  %s %s from %s", gas_op_name(reason->op), GASI_NUMBER(reason->value),
               gas_name(n->world->defs, reason->effect.id));
    if (reason->stacks > 1) gasi_write(writer, " x%u", (unsigned)reason->stacks);
    gasi_write(writer, ", by ");
    gasi_write_actor(writer, n->world, reason->source);
    const gasi_record *record = gasi_record_of(n->world, GASI_EFFECTS, reason->active_effect.actor,
                                               reason->active_effect.serial);
    if (record) gasi_write_variables(writer, n->world, GASI_EFFECTS, record);
    if (*reason->group) gasi_write(writer, ", group %s", reason->group);
    if (reason->priority) gasi_write(writer, ", priority %d", (int)reason->priority);
    if (reason->verdict != GAS_COUNTS)
        gasi_write(writer, " (does not count: %s)", VERDICTS[reason->verdict]);
}

void gasi_narrate_reason(const gas_reason *reason, void *user) {
    gasi_narrator *n = user;
    gasi_writer *writer = &n->writer;
    const gasi_number_text value = gasi_format_number(reason->value, 12);
    if (reason->kind == GAS_REASON_BASE) {
        gasi_write(writer, "%s has base %s", n->subject, value.text);
    } else if (reason->kind == GAS_REASON_MODIFIER) {
        narrate_modifier(n, reason);
    } else if (reason->kind == GAS_REASON_CHANNEL) {
        gasi_write(writer, "  channel %d gives %s", (int)reason->channel, value.text);
    } else if (reason->kind == GAS_REASON_RESULT) {
        gasi_write(writer, "%s is %s", n->subject, value.text);
    } else {
        gasi_write(writer, "  %s %s", reason->kind == GAS_REASON_MAXIMUM ? "max" : "min",
                   value.text);
        if (reason->bound.id)
            gasi_write(writer, " (%s)", gas_attribute_name(n->world->defs, reason->bound));
        gasi_write(writer, "%s",
                   reason->verdict == GAS_COUNTS ? " clamps it" : " does not clamp it");
    }
    if (*reason->formula) gasi_write(writer, "\n    %s", reason->formula);
    gasi_write(writer, "\n");
}

size_t gas_explain_text(gas_world *world, gas_actor actor, gas_attribute attribute,
                        const gas_tag_container *tags, char *buffer, size_t size) {
    gasi_narrator n = {world, gasi_writer_on(buffer, size),
                       gas_attribute_name(gas_world_defs(world), attribute)};
    gas_explain(world, actor, attribute, tags, gasi_narrate_reason, &n);
    return n.writer.length;
}

size_t gas_explain_effect(gas_world *world, gas_active_effect effect, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    gas_effect_info info;
    if (gas_read_effect(world, effect, &info) != GAS_OK) return 0;
    gasi_write(&writer, "%s x%u%s", gas_name(world->defs, info.effect.id), (unsigned)info.stacks,
               info.inhibited ? ", inhibited" : "");
    if (info.time_left != GAS_FOREVER)
        gasi_write(&writer, ", with %s left", GASI_NUMBER(gas_to_seconds(info.time_left)));
    gasi_write_variables(&writer, world, GASI_EFFECTS,
                         gasi_record_of(world, GASI_EFFECTS, effect.actor, effect.serial));
    return writer.length;
}
