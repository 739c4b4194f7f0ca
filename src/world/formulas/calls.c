/* Formulas that the game compiles and works out for itself. */
#include "world/formulas/link.h"

#include <gaskit/formulas.h>

struct gas_formula {
    const gasi_term *term;
    const gas_defs *defs;
    uint64_t notices;
    bool changes_unnoticed;
    bool may_give_nan;
    gasi_memory memory;
    gasi_arena arena;
};

/* ---- Names that its descriptor gives a meaning ---- */

static double read_named_actor(const gasi_scope *scope, const gasi_term *term) {
    uint64_t key;
    memcpy(&key, &term->value, sizeof key);
    return gasi_actor_as_number(gasi_actor_of(scope->world, gas_actor_find(scope->world, key)));
}

/* On the left of ==, an actor named shield gives way to an attribute named Shield. */
static bool may_be_actor(gasi_binder *binder, const gasi_term *term, gasi_term_type wanted) {
    return wanted == GASI_ACTOR_TERM ||
           (wanted == GASI_ANY_TERM && !gasi_is_known_name(&binder->compiler, term->name));
}

bool gasi_bind_named_actor(gasi_binder *binder, gasi_term *term, gasi_term_type wanted,
                           const char *names) {
    static const gasi_input NAMED_ACTOR = {"actor", .type = GASI_ACTOR_TERM,
                                           .read = read_named_actor};
    if (!may_be_actor(binder, term, wanted)) return false;
    for (gasi_slice list = gasi_list_of(names), name; gasi_list_next(&list, &name);) {
        if (name.length != term->name.length) continue;
        const char *whole = gasi_link_text(binder->linker, "%.*s", (int)name.length, name.text);
        if (!gasi_slice_is(term->name, whole)) continue;
        const uint64_t key = gas_key_named(whole);
        memcpy(&term->value, &key, sizeof key);
        gasi_bind_input(binder, term, &NAMED_ACTOR);
        return true;
    }
    return false;
}

/* An attribute wins over a word of the language by taking its full name, which is no word. */
static bool resolve_own_name(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    const gas_formula_desc *desc = binder->setting->own;
    const gas_defs *defs = binder->linker->defs;
    if (gasi_bind_named_actor(binder, term, wanted, desc->actors)) return true;
    if (gasi_slice_is(term->name, "self") && may_be_actor(binder, term, wanted)) {
        term->name = gasi_slice_of("source");
        return false;
    }
    if (!desc->only_actors || wanted == GASI_ACTOR_TERM || !gasi_is_reserved_word(defs, term->name))
        return false;
    const gasi_def *attribute = gasi_defs_find(defs, GAS_KIND_ATTRIBUTE, term->name, false, NULL);
    if (attribute) term->name = gasi_slice_of(attribute->name);
    return false;
}

/* ---- Compiling ---- */

static bool note_input(const gasi_term *term, void *user) {
    gas_formula *formula = user;
    const gasi_input *input = term->op == GASI_OP_INPUT ? term->input : NULL;
    if (!input || !input->changes || input->changes == GASI_CHANGES_WITH_SCOPE) return false;
    formula->notices |= input->notices;
    if (!input->notices || input->needs & GASI_NEEDS_TIME) formula->changes_unnoticed = true;
    return false;
}

static const gasi_term *link_text(gasi_linker *linker, const gasi_setting *setting,
                                  const gas_formula_desc *desc, const char *text) {
    if (desc->condition || !desc->may_give_nan)
        return gasi_link_formula(linker, NULL, setting, text,
                                 desc->condition ? GASI_CONDITION_TERM : GASI_NUMBER_TERM);
    /* As an operand of a comparison would be: what is missing is NaN, and an infinity is kept. */
    gasi_binder binder = gasi_binder_for(linker, NULL, setting, text);
    binder.in_condition = true;
    gasi_term *term = gasi_parse_formula(&binder.compiler, text);
    if (term) gasi_check_term(&binder.compiler, term, GASI_NUMBER_TERM);
    return gasi_finish_operand(&binder, term) ? term : NULL;
}

static gas_status compile(gas_formula *formula, const gas_formula_desc *desc, gas_error *error) {
    gasi_problems problems = {.reporter = desc->reporter};
    /* Nothing is captured or followed here, so the definitions are only read. */
    gasi_linker linker = {(gas_defs *)formula->defs, .arena = &formula->arena,
                          .problems = &problems};
    const unsigned of_effects = desc->only_actors ? GASI_NEEDS_LEVEL | GASI_NEEDS_STACKS : 0;
    const gasi_setting setting = {"this formula",
                                  GASI_NEEDS_OWNER | GASI_NEEDS_CALLERS | of_effects,
                                  .bare = GASI_TARGET_SIDE,
                                  .needs = &(gasi_needs){0},
                                  .resolve = resolve_own_name,
                                  .own = desc};
    const char *text = gasi_arena_text(&formula->arena, desc->text, strlen(desc->text));
    if (!text) return gasi_set_no_memory(error);
    formula->term = link_text(&linker, &setting, desc, text);
    if (!formula->term && !problems.count)
        gasi_report(&problems, (gas_problem){.status = GAS_ERROR_INVALID},
                    "it uses a named formula that has a mistake; mend that first");
    const gas_status status = gasi_problems_end(&problems);
    if (status != GAS_OK && error) *error = problems.error;
    gasi_find_term(formula->term, note_input, formula);
    return status;
}

gas_formula *gas_formula_create(const gas_defs *defs, const gas_formula_desc *desc,
                                gas_error *error) {
    if (!gasi_defs_linked(defs, error)) return NULL;
    if (!desc || !desc->text) {
        gasi_set_error(error, GAS_ERROR_NULL, "the formula's text is null");
        return NULL;
    }
    gasi_memory memory;
    gas_formula *formula =
        gasi_allocate_beside(defs, desc->allocator, sizeof *formula, &memory, error);
    if (!formula) return NULL;
    *formula = (gas_formula){.defs = defs,
                             .may_give_nan = desc->may_give_nan,
                             .memory = memory,
                             .arena.memory = &formula->memory};
    if (compile(formula, desc, error) == GAS_OK) return formula;
    gas_formula_destroy(formula);
    return NULL;
}

void gas_formula_destroy(gas_formula *formula) {
    if (!formula) return;
    gasi_arena_free(&formula->arena);
    gasi_memory memory = formula->memory;
    gasi_release(&memory, formula, sizeof *formula);
}

uint64_t gas_formula_notices(const gas_formula *formula) {
    return formula ? formula->notices : 0;
}

bool gas_formula_changes_unnoticed(const gas_formula *formula) {
    return formula && formula->changes_unnoticed;
}

/* ---- Working one out ---- */

GASI_COLD static bool refuse_formula(gas_world *world, const gas_formula *formula) {
    if (gasi_use_pointer(world, formula, "the formula"))
        gasi_fail(world, GAS_ERROR_FOREIGN_HANDLE,
                  "the formula is from other definitions; create it again from these");
    return false;
}

GASI_ALWAYS_INLINE bool use_side(gas_world *world, gas_actor actor, gasi_actor **found) {
    *found = gasi_actor_of(world, actor);
    return !GASI_UNLIKELY(!*found) ||
           (actor.id ? gasi_use_actor(world, actor) != NULL : gasi_use_world(world));
}

GASI_ALWAYS_INLINE bool use_scope(gas_world *world, const gas_formula *formula,
                                  const gas_formula_scope *given, gasi_scope *scope) {
    static const gas_formula_scope NOBODY;
    if (GASI_UNLIKELY(!world)) return false;
    if (GASI_UNLIKELY(!formula || formula->defs != world->defs))
        return refuse_formula(world, formula);
    if (!given) given = &NOBODY;
    *scope =
        (gasi_scope){world, .level = given->level, .stacks = given->stacks ? given->stacks : 1};
    if (given->level == 0) scope->level = given->zero_level ? 0 : 1;
    return use_side(world, given->source, &scope->actors[GASI_SOURCE_SIDE]) &&
           use_side(world, given->target, &scope->actors[GASI_TARGET_SIDE]);
}

GASI_COLD static double refuse_answer(const gasi_scope *scope, const gasi_term *term) {
    char text[400];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write_term(&writer, term, scope, NULL);
    gasi_fail(scope->world, GAS_ERROR_BAD_NUMBER, "the formula has no finite answer: %s", text);
    return 0;
}

double gas_evaluate(gas_world *world, const gas_formula *formula, const gas_formula_scope *scope) {
    gasi_scope ours;
    if (!use_scope(world, formula, scope, &ours)) return 0;
    const double answer = gasi_evaluate_in(&ours, formula->term);
    if (GASI_UNLIKELY(isnan(answer)) && !formula->may_give_nan)
        return refuse_answer(&ours, formula->term);
    return answer;
}

size_t gas_explain_formula(gas_world *world, const gas_formula *formula,
                           const gas_formula_scope *scope, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    gasi_scope ours;
    if (use_scope(world, formula, scope, &ours)) gasi_explain_term(&writer, &ours, formula->term);
    return writer.length;
}
