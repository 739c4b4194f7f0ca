/* Compiling an effect's plan. */
#include "effects/periods.h"
#include "formula/machine.h"

/* ---- Lines ---- */

static gasi_line_input input_of(const gasi_term *term) {
    if (term->constant) return GASI_LINE_CONSTANT;
    const gasi_instruction *first = term->code;
    if (first && first->op == GASI_CODE_CAPTURED) return GASI_LINE_OF_ATTRIBUTE;
    if (first && first->op == GASI_OP_INPUT && first->input->input == &GASI_LEVEL_INPUT)
        return GASI_LINE_OF_LEVEL;
    return GASI_NO_LINE;
}

static bool is_input(const gasi_term *term, void *capture) {
    return term->op == GASI_OP_INPUT && term->capture == *(int32_t *)capture;
}

/* Whether the input is simply an attribute's current value. */
static bool is_plain_attribute(const gasi_term *input) {
    return input->is_plain && !((const gasi_def *)input->subject)->has_if_spec;
}

static const gasi_attribute_def *attribute_in(const gasi_term *term, int32_t capture) {
    const gasi_term *input = gasi_find_term(term, is_input, &capture);
    return input && is_plain_attribute(input) ? input->subject : NULL;
}

gasi_line gasi_line_of(const gasi_term *term) {
    const gasi_line none = {GASI_NO_LINE, .term = term};
    gasi_line line = {term ? input_of(term) : GASI_NO_LINE, .term = term};
    if (line.input == GASI_NO_LINE) return none;
    line.value = term->value;
    if (line.input == GASI_LINE_CONSTANT) return line;
    if (line.input == GASI_LINE_OF_ATTRIBUTE) {
        line.capture = term->code->count;
        line.attribute = attribute_in(term, (int32_t)line.capture);
        if (!line.attribute) return none;
    }
    const gasi_instruction *next = term->code;
    for (size_t i = 0; i < GASI_LINE_STEPS; i++) {
        const bool is_step = i == 0 || next->op == GASI_OP_SAME;
        line.steps[i].times = is_step ? next->times : 1;
        line.steps[i].plus = is_step ? next->plus : -0.0;
        if (is_step) next++;
    }
    return next->op >= GASI_CODE_GIVE ? line : none;
}

gasi_line gasi_negated_line(gasi_line line) {
    line.value = -line.value;
    if (line.input == GASI_LINE_CONSTANT || line.input == GASI_NO_LINE) return line;
    const size_t last = GASI_LINE_STEPS - 1;
    const bool is_spare =
        line.steps[last].times == 1 && line.steps[last].plus == 0 && signbit(line.steps[last].plus);
    line.steps[last].times = -1;
    if (!is_spare) line.input = GASI_NO_LINE;
    return line;
}

/* ---- Plans ---- */

static bool is_plain_modifier(const gasi_effect_def *effect, uint32_t index) {
    const gasi_modifier *modifier = &effect->modifiers[index];
    if (effect->lasting_modifiers ? modifier->can_be_spent : !modifier->attribute->plain)
        return false;
    return effect->def.generated ||
           gasi_has_only_plain_keys(&GASI_MODIFIER_KEYS, &effect->desc.modifiers.items[index]);
}

/* What its formulas need, and what other definitions have done to it, is in none of its keys. */
static bool is_plain(const gasi_effect_def *effect) {
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        if (!is_plain_modifier(effect, i)) return false;
    return gasi_has_only_plain_keys(&GASI_EFFECT_KEYS, &effect->desc) && !effect->needs.computed &&
           !effect->needs.drifts && !effect->def.followed && !effect->ending && !effect->stretch;
}

static bool has_only_lines(const gasi_effect_def *effect) {
    for (const gasi_term_list *each = effect->needs.captures; each; each = each->next)
        if (!is_plain_attribute(each->term)) return false;
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        if (effect->modifiers[i].line.input == GASI_NO_LINE) return false;
    return true;
}

static const double *list_constants(gasi_linker *linker, const gasi_effect_def *effect) {
    double *numbers = gasi_link_take(linker, effect->modifier_count + 1, sizeof *numbers);
    for (uint32_t i = 0; numbers && i < effect->modifier_count; i++) {
        if (effect->modifiers[i].line.input != GASI_LINE_CONSTANT) return NULL;
        numbers[i] = effect->modifiers[i].line.value;
    }
    return numbers;
}

static void list_captures(gasi_linker *linker, gasi_effect_def *effect, gas_side side) {
    const gasi_term **terms = gasi_link_take(linker, effect->needs.capture_count, sizeof(void *));
    uint32_t count = 0;
    for (const gasi_term_list *each = effect->needs.captures; terms && each; each = each->next)
        if (each->term->side == side) terms[count++] = each->term;
    effect->plan.captures[side] = terms;
    effect->plan.capture_counts[side] = count;
}

static gas_time constant_time(const gasi_term *term, gas_time least) {
    const gas_time time = term && term->constant ? gasi_nearest_time(term->value) : 0;
    return time >= least ? time : 0;
}

static void plan_effect(gasi_linker *linker, gasi_effect_def *effect) {
    gasi_effect_plan *plan = &effect->plan;
    *plan = (gasi_effect_plan){0};
    list_captures(linker, effect, GAS_OF_SOURCE);
    list_captures(linker, effect, GAS_OF_TARGET);
    plan->duration = effect->duration ? constant_time(effect->duration, 1) : GAS_FOREVER;
    plan->period = constant_time(effect->period, GAS_MILLISECOND);
    plan->has_times = plan->duration && (plan->period || !effect->period);
    plan->duration = gasi_with_last_tick(plan->duration, plan->period);
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        ((gasi_modifier *)effect->modifiers)[i].line = gasi_line_of(effect->modifiers[i].magnitude);
    plan->magnitudes = list_constants(linker, effect);
    plan->numbers = effect->needs.captures || effect->needs.callers ? NULL : plan->magnitudes;
    plan->has_lines = has_only_lines(effect) && !effect->needs.callers;
    plan->lives = is_plain(effect);
    plan->applies = plan->lives && effect->number_count <= GASI_PLANNED_NUMBERS;
}

static bool any_intercepts_outgoing(const gasi_registry *effects) {
    for (uint32_t id = 1; id <= effects->count; id++)
        if (((const gasi_effect_def *)effects->by_id[id])->desc.on_outgoing.count) return true;
    return false;
}

void gasi_plan_effects(gasi_linker *linker) {
    const gasi_registry *attributes = &linker->defs->kinds[GAS_KIND_ATTRIBUTE];
    for (uint32_t id = 1; id <= attributes->count; id++) {
        gasi_attribute_def *attribute = (gasi_attribute_def *)attributes->by_id[id];
        attribute->has_fixed_bounds = !attribute->min.reads && !attribute->max.reads;
    }
    const gasi_registry *effects = &linker->defs->kinds[GAS_KIND_EFFECT];
    const bool may_be_intercepted = any_intercepts_outgoing(effects);
    for (uint32_t id = 1; id <= effects->count; id++) {
        gasi_effect_def *effect = (gasi_effect_def *)effects->by_id[id];
        plan_effect(linker, effect);
        effect->plan.may_be_intercepted = may_be_intercepted;
    }
}
