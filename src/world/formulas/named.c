/* The game's constants, named formulas and named conditions. Each is checked once on its own, so
 * that a mistake in it is reported there and nowhere else. It is then linked afresh wherever it is
 * used, since what it reads, captures and follows depends on the place. */
#include "world/formulas/link.h"

#include <gaskit/formulas.h>

static gas_status define(gas_defs *defs, gasi_named_formula_desc desc) {
    return gasi_add_definition(defs, GAS_KIND_FORMULA, sizeof(gasi_formula_def),
                               &GASI_NAMED_FORMULA_KEYS, &desc);
}

gas_status gas_define_constant(gas_defs *defs, const char *name, double value) {
    return define(defs, (gasi_named_formula_desc){name, .value = value});
}

gas_status gas_define_formula(gas_defs *defs, const char *name, const char *text) {
    return define(defs, (gasi_named_formula_desc){name, .text = text ? text : ""});
}

gas_status gas_define_condition(gas_defs *defs, const char *name, const char *query) {
    const gasi_condition_desc desc = {name, query};
    return gasi_add_definition(defs, GAS_KIND_CONDITION, sizeof(gasi_condition_def),
                               &GASI_CONDITION_KEYS, &desc);
}

const gas_query *gas_condition_query(const gas_defs *defs, gas_condition condition) {
    /* It is of no table, so every call refuses it. A filter would read NULL as "all". */
    static const gas_query NOT_FOUND = {.tabled = true, .table = GASI_NO_TABLE};
    if (condition.id == GAS_NOT_FOUND) return &NOT_FOUND;
    const gasi_condition_def *def = gasi_frozen_def(defs, GAS_KIND_CONDITION, condition.id, NULL);
    return def ? def->query : NULL;
}

/* ---- Each on its own ---- */

static bool check_formula(gasi_linker *linker, const gasi_formula_def *formula) {
    const gasi_slice name = gasi_slice_of(formula->def.name);
    const bool is_taken = gasi_is_reserved_word(linker->defs, name) ||
                          gasi_name_map_find(&linker->defs->short_names, name);
    gasi_link_require(linker, NULL, !is_taken,
                      "in a formula, that name is an attribute or a word of the language; give it "
                      "another");
    const gasi_setting anywhere = {"a formula", .bare = GASI_TARGET_SIDE,
                                   .needs = &(gasi_needs){0}};
    return !formula->desc.text || gasi_link_formula(linker, GASI_AT(formula->desc.text), &anywhere,
                                                    formula->desc.text, GASI_ANY_TERM);
}

static bool check_condition(gasi_linker *linker, gasi_condition_def *condition) {
    const gasi_setting setting = {"a named condition",
                                  GASI_NEEDS_LEVEL | GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS,
                                  "its target is the actor that is tested, and its source the one "
                                  "who asks",
                                  GASI_TARGET_SIDE,
                                  .lasts = true,
                                  .needs = &condition->needs};
    condition->query = gasi_link_condition(linker, &setting, &condition->desc.query);
    return condition->query;
}

static gasi_soundness *soundness_of(gasi_def *def) {
    return def->kind == GAS_KIND_FORMULA ? &((gasi_formula_def *)def)->soundness
                                         : &((gasi_condition_def *)def)->soundness;
}

/* One that is used before its turn is checked then, in the middle of linking something else. */
static void check(gasi_linker *linker, gasi_def *def, uint32_t terms_above) {
    gasi_soundness *soundness = soundness_of(def);
    if (*soundness != GASI_UNCHECKED) return;
    *soundness = GASI_BEING_CHECKED;
    const gasi_linker outer = *linker;
    const gasi_expansion itself = {gas_kind_name(def->kind), def->name, .outer = outer.expansion,
                                   .depth = outer.expansion ? outer.expansion->depth + 1 : 1,
                                   .terms_above = terms_above};
    linker->def = def;
    linker->within = NULL;
    linker->expansion = &itself;
    const bool is_sound = def->kind == GAS_KIND_FORMULA ? check_formula(linker, (void *)def)
                                                        : check_condition(linker, (void *)def);
    *soundness = is_sound ? GASI_SOUND : GASI_FAULTY;
    linker->def = outer.def;
    linker->within = outer.within;
    linker->expansion = outer.expansion;
}

static void check_in_turn(gasi_linker *linker, void *def) {
    check(linker, def, 0);
}

void gasi_link_named_formulas(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_FORMULA, check_in_turn);
    gasi_link_each(linker, GAS_KIND_CONDITION, check_in_turn);
}

/* ---- Where it is used ---- */

bool gasi_expand_named(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    gasi_linker *linker = binder->linker;
    const gasi_formula_def *formula =
        (const void *)gasi_defs_find(linker->defs, GAS_KIND_FORMULA, term->name, false, NULL);
    const gasi_condition_def *condition =
        (const void *)gasi_defs_find(linker->defs, GAS_KIND_CONDITION, term->name, false, NULL);
    if (condition && wanted == GASI_CONDITION_TERM) formula = NULL;
    if (!formula && !condition) return false;

    gasi_def *def = (gasi_def *)(formula ? &formula->def : &condition->def);
    if (!linker->expansion || linker->expansion->depth < GAS_MAX_NESTING)
        check(linker, def, binder->compiler.depth);
    if (*soundness_of(def) == GASI_FAULTY)
        gasi_stand_for(binder, term, NULL);
    else if (formula && !formula->desc.text)
        gasi_stand_for(binder, term, gasi_make_number(linker, formula->desc.value));
    else
        gasi_expand_text(binder, term,
                         (gasi_expansion){gas_kind_name(def->kind), .name = def->name},
                         formula ? formula->desc.text : condition->desc.query, wanted);
    return true;
}
