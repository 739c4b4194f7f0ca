/* Evaluating magnitudes. */
#include "effects/attributes.h"
#include "effects/rules.h"
#include "world/tag_counts.h"

/* What an `if_spec` is tested on. */
static bool reader_has(const void *holder, gas_tag range) {
    const gasi_application *app = holder;
    return gasi_tags_has(app->spec.def->own_tags, range) ||
           gasi_find_extra(&app->spec, GASI_EXTRA_TAG, range) || gasi_ability_has(app, range);
}

double gasi_read_capture(const gasi_application *app, const gasi_term *term) {
    const gasi_actor *actor = term->of == GAS_OF_SOURCE ? app->sender : app->target;
    if (!actor) return 0;
    if (term->kind == GASI_SOURCE_MATCHES) return gasi_matches(app->world, actor, term->query);
    gasi_attribute_row *row = gasi_attribute_of(app->world, actor, term->attribute);
    if (!row) return 0;
    if (term->read == GAS_READ_BASE) return row->base;
    const gasi_reader reader = {reader_has, app};
    const double value = term->attribute->has_if_spec
                             ? gasi_aggregate(app->world, actor, term->attribute, row, &reader)
                             : row->current;
    return term->read == GAS_READ_BONUS ? value - row->base : value;
}

static double x_of(gasi_application *app, const gasi_term *term) {
    switch (term->kind) {
    case GAS_MAGNITUDE_CURVE:
        return gasi_curve_at(term->curve, app->spec.level);
    case GAS_MAGNITUDE_ATTRIBUTE:
        return term->capture == GASI_NOT_CAPTURED ? gasi_read_capture(app, term)
                                                  : app->numbers[term->capture];
    case GAS_MAGNITUDE_CALLER:
        return gasi_caller_value(&app->spec, term->tag, 0);
    case GAS_MAGNITUDE_FUNCTION:
        return gasi_compute(app, &term->call);
    default:
        return term->value;
    }
}

double gasi_evaluate_slowly(gasi_application *app, const gasi_term *term) {
    double value = x_of(app, term);
    if (term->pre) value += gasi_evaluate(app, term->pre);
    if (term->scale) value *= gasi_evaluate(app, term->scale);
    if (term->post) value += gasi_evaluate(app, term->post);
    return value;
}

static bool is_pinned(const gasi_spec *spec, uint32_t modifier) {
    for (size_t i = 0; i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_PINNED && spec->extras[i].modifier == modifier)
            return true;
    return false;
}

bool gasi_evaluate_modifiers(gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    double *magnitudes = gasi_magnitudes(app);
    bool finite = true;
    for (uint32_t i = 0; i < def->modifier_count; i++) {
        if (is_pinned(&app->spec, i)) continue;
        const double value = gasi_evaluate(app, def->modifiers[i].magnitude);
        if (isfinite(value))
            magnitudes[i] = value;
        else
            finite = false;
    }
    return finite;
}

double gasi_stacked_slowly(unsigned op, double magnitude, uint32_t stacks) {
    if (op == GAS_OVERRIDE) return magnitude;
    if (op == GAS_ADD || op == GAS_ADD_FINAL) return stacks * magnitude;
    if (op != GAS_COMPOUND) return 1 + stacks * (magnitude - 1);
    double power = 1;
    for (; stacks; stacks /= 2) {
        if (stacks % 2) power *= magnitude;
        magnitude *= magnitude;
    }
    return power;
}
