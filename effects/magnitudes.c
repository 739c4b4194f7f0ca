/* Working out an application's magnitudes and conditions. */
#include "effects/application.h"
#include "world/tag_counts.h"

double gasi_evaluate_slowly(gasi_application *app, const gasi_term *term) {
    const gasi_scope scope = gasi_scope_of(app);
    return gasi_run_code(term->code, &scope);
}

double gasi_capture_slowly(gasi_application *app, const gasi_term *term) {
    const gasi_scope scope = gasi_scope_of(app);
    return gasi_read_for_capture(&scope, term);
}

bool gasi_target_meets(gasi_application *app, const gas_query *condition, gasi_tags own) {
    if (!condition->formula) return gasi_matches_without(app->world, app->target, condition, own);
    gasi_scope scope = gasi_scope_of(app);
    scope.own = own;
    return gasi_evaluate_in(&scope, condition->formula) != 0;
}

bool gasi_holder_meets(gasi_application *app, const gas_query *condition, gasi_has_fn *has,
                       const void *holder) {
    if (!condition->formula) return gasi_query_test(condition, has, holder);
    gasi_scope scope = gasi_scope_of(app);
    scope.has = has;
    scope.holder = holder;
    return gasi_evaluate_in(&scope, condition->formula) != 0;
}

static bool is_pinned(const gasi_spec *spec, uint32_t modifier) {
    for (size_t i = 0; i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_PINNED && spec->extras[i].modifier == modifier)
            return true;
    return false;
}

GASI_ALWAYS_INLINE bool evaluate_modifier(gasi_application *app, uint32_t modifier) {
    if (is_pinned(&app->spec, modifier)) return true;
    const gasi_term *magnitude = app->spec.def->modifiers[modifier].magnitude;
    const double value = gasi_evaluate(app, magnitude);
    if (!isfinite(value)) {
        app->unanswered = magnitude;
        return false;
    }
    gasi_magnitudes(app)[modifier] = value;
    return true;
}

bool gasi_evaluate_modifier(gasi_application *app, uint32_t modifier) {
    return evaluate_modifier(app, modifier);
}

bool gasi_evaluate_modifiers(gasi_application *app) {
    const uint32_t count = app->spec.def->modifier_count;
    bool finite = true;
    for (uint32_t i = 0; i < count; i++)
        if (!evaluate_modifier(app, i)) finite = false;
    return finite;
}

void gasi_explain_modifier(gasi_writer *writer, gasi_application *app, uint32_t modifier) {
    const gasi_term *magnitude = app->spec.def->modifiers[modifier].magnitude;
    const gasi_term *unsigned_part =
        magnitude->op == GASI_OP_NEGATE ? magnitude->operands : magnitude;
    if (unsigned_part->op == GASI_OP_NUMBER || is_pinned(&app->spec, modifier)) return;
    const gasi_scope scope = gasi_scope_of(app);
    gasi_explain_term(writer, &scope, magnitude);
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
