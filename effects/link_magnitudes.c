/* Linking magnitudes, and the functions that they and effects call. */
#include "effects/defs.h"

enum { MOST_TERMS = 1 << 18 };

gas_status gas_define_function(gas_defs *defs, const gas_function_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_FUNCTION, sizeof(gasi_function_def),
                               &GASI_FUNCTION_KEYS, desc);
}

static void add_capture(gasi_needs *needs, gasi_term *term) {
    if (!needs->captured) return;
    term->capture = (int32_t)needs->capture_count++;
    term->next = needs->captures;
    needs->captures = term;
    needs->live = needs->live || !term->snapshot;
}

/* A problem in them is also one of the definition that calls the function at `site`. */
static const gasi_term *const *link_inputs(gasi_linker *linker, const gasi_site *site,
                                           gasi_needs *needs, gasi_function_def *function) {
    const size_t count = function->desc.inputs.count;
    const gasi_term **inputs = gasi_link_take(linker, count, sizeof(void *));
    if (!inputs || !gasi_link_require(linker, site, !function->linking,
                                      "the function is one of its own inputs"))
        return NULL;
    const gasi_site *outer = linker->within;
    if (!outer) linker->within = site;
    function->linking = true;
    for (size_t i = 0; i < count; i++) {
        const gas_magnitude *input = &function->desc.inputs.items[i];
        gasi_link_require(linker, GASI_AT(*input), input->kind, "the input has no kind");
        inputs[i] = gasi_link_term(linker, needs, input);
    }
    function->linking = false;
    linker->within = outer;
    return inputs;
}

gasi_call gasi_link_call(gasi_linker *linker, const gasi_site *site, gasi_needs *needs,
                         const gasi_function_def *function, gasi_function_use use) {
    static const char *const FIELDS[] = {"compute", "test", "run"};
    if (!function) return (gasi_call){0};
    const gas_function_desc *desc = &function->desc;
    const bool given[] = {desc->compute, desc->test, desc->run};
    if (!given[use])
        gasi_link_error(linker, site, GAS_ERROR_INVALID,
                        "function '%s' has no `%s`, which this use needs", function->def.name,
                        FIELDS[use]);
    return (gasi_call){function, link_inputs(linker, site, needs, (gasi_function_def *)function)};
}

gasi_call gasi_link_named_call(gasi_linker *linker, gasi_needs *needs, const char *const *name,
                               gasi_function_use use) {
    return gasi_link_call(linker, GASI_AT(*name), needs,
                          gasi_link_def(linker, GAS_KIND_FUNCTION, name), use);
}

void gasi_link_function(gasi_linker *linker, void *def) {
    gasi_function_def *function = def;
    const gas_function_desc *desc = &function->desc;
    gasi_link_require(linker, NULL, desc->compute || desc->test || desc->run,
                      "it needs one of `compute`, `test` and `run`");
    function->uses = gasi_link_uses(linker, &desc->uses);
    link_inputs(linker, NULL, &(gasi_needs){0}, function);
}

static void link_named(gasi_linker *linker, const gasi_site *site, gasi_needs *needs,
                       gasi_term *term, const char *const *name) {
    if (!gasi_link_require(linker, site, *name, "the magnitude has no name")) return;
    if (term->kind == GAS_MAGNITUDE_CURVE) {
        term->curve = gasi_link_def(linker, GAS_KIND_CURVE, name);
    } else if (term->kind == GAS_MAGNITUDE_ATTRIBUTE) {
        term->attribute = gasi_link_def(linker, GAS_KIND_ATTRIBUTE, name);
        add_capture(needs, term);
    } else if (term->kind == GAS_MAGNITUDE_CALLER) {
        term->tag = gasi_link_tag(linker, name);
        term->next = needs->callers;
        needs->callers = term;
    } else {
        term->call = gasi_link_named_call(linker, needs, name, GASI_USE_COMPUTE);
        needs->computed = true;
    }
}

/* Functions that share inputs could otherwise multiply without end. */
static bool within_limits(gasi_linker *linker, const gasi_site *site, gasi_needs *needs) {
    if (needs->terms > MOST_TERMS) return false;
    if (++needs->terms <= MOST_TERMS && needs->depth <= GAS_MAX_NESTING) return true;
    gasi_link_error(linker, site, GAS_ERROR_LIMIT,
                    "its magnitudes are past the limit of %d levels of nesting, or of %d terms",
                    GAS_MAX_NESTING, MOST_TERMS);
    needs->terms = MOST_TERMS + 1;
    return false;
}

const gasi_term *gasi_link_term(gasi_linker *linker, gasi_needs *needs,
                                const gas_magnitude *magnitude) {
    if (!magnitude) return NULL;
    const gasi_site *site = GASI_AT(*magnitude);
    const bool shaped = magnitude->scale || magnitude->pre || magnitude->post;
    if (!magnitude->kind) {
        gasi_link_require(linker, site, !shaped && !magnitude->name && magnitude->value == 0,
                          "the magnitude has no kind; write it as GAS_VALUE(x) or the like");
        return NULL;
    }
    gasi_term *term =
        within_limits(linker, site, needs) ? gasi_link_take(linker, 1, sizeof *term) : NULL;
    if (!term || !gasi_link_require(linker, site, magnitude->kind != GAS_MAGNITUDE_INFINITE,
                                    "only an effect's whole duration can be infinite"))
        return NULL;
    *term = (gasi_term){.kind = (uint8_t)magnitude->kind,
                        .of = (uint8_t)magnitude->of,
                        .read = (uint8_t)magnitude->read,
                        .snapshot = magnitude->snapshot,
                        .constant = magnitude->kind == GAS_MAGNITUDE_VALUE && !shaped,
                        .capture = GASI_NOT_CAPTURED,
                        .value = magnitude->value};
    needs->depth++;
    if (term->kind != GAS_MAGNITUDE_VALUE) link_named(linker, site, needs, term, &magnitude->name);
    term->scale = gasi_link_term(linker, needs, magnitude->scale);
    term->pre = gasi_link_term(linker, needs, magnitude->pre);
    term->post = gasi_link_term(linker, needs, magnitude->post);
    needs->depth--;
    return term;
}

const gasi_term *gasi_link_source_condition(gasi_linker *linker, gasi_needs *needs,
                                            const char *const *text) {
    const gas_query *query = gasi_link_query(linker, text);
    gasi_term *term = query ? gasi_link_take(linker, 1, sizeof *term) : NULL;
    if (!term) return NULL;
    *term = (gasi_term){.kind = GASI_SOURCE_MATCHES, .snapshot = true, .query = query};
    add_capture(needs, term);
    return term;
}
