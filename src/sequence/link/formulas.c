/* Options that are formulas, and the names that a graph or a step adds to the language. One that
 * turns out to be constant becomes a literal, so that it is checked, reviewed and patched as one.
 */
#include "sequence/formulas.h"

#include "core/numbers.h"
#include "sequence/link/scope.h"
#include "world/formulas/link.h"

/* ---- Names ---- */

static const gasi_input *const INPUTS[] = {
    [GASI_VARIABLE] = &GASI_VARIABLE_INPUT,         [GASI_INSTIGATOR] = &GASI_INSTIGATOR_INPUT,
    [GASI_ORIGINATOR] = &GASI_ORIGINATOR_INPUT,     [GASI_OWNER] = &GASI_OWNER_INPUT,
    [GASI_SIGNAL_VALUE] = &GASI_SIGNAL_VALUE_INPUT, [GASI_RUN_LEVEL] = &GASI_RUN_LEVEL_INPUT};

/* These need no dollar sign. */
static const char *const ACTORS[] = {"owner", "instigator", "originator"};

static bool is_actor_word(gasi_slice name) {
    for (size_t i = 0; i < GASI_COUNT(ACTORS); i++)
        if (gasi_slice_is(name, ACTORS[i])) return true;
    return false;
}

static bool has_dollar(gasi_slice name) {
    return name.length && name.text[0] == '$';
}

/* Of `$boss.Health`, it is `boss`. */
static gasi_slice variable_in(gasi_slice name) {
    const char *dot = memchr(name.text, '.', name.length);
    return (gasi_slice){name.text + 1, (dot ? (size_t)(dot - name.text) : name.length) - 1};
}

/* GASI_ANY_TERM if formulas have no such values. */
static gasi_term_type type_in_formulas(gas_type type) {
    if (type <= GAS_TYPE_INT) return GASI_NUMBER_TERM;
    if (type == GAS_TYPE_BOOL) return GASI_CONDITION_TERM;
    return type == GAS_TYPE_ACTOR ? GASI_ACTOR_TERM : GASI_ANY_TERM;
}

/* NULL unless it is a step, and its ability has a number of that name. */
static const gasi_term **find_ability_number(const gasi_graph_scope *scope, gasi_slice name) {
    const gasi_numbers *numbers = scope->ability ? &scope->ability->named_numbers : NULL;
    for (size_t i = 0; numbers && i < numbers->count; i++)
        if (gasi_slice_is(name, numbers->items[i].name)) return &numbers->terms[i];
    return NULL;
}

static void bind_reference(gasi_binder *binder, gasi_term *term, const gasi_operand *reference) {
    term->type = (uint8_t)type_in_formulas(reference->literal.type);
    term->details = reference->variable;
    gasi_bind_input(binder, term, INPUTS[reference->source]);
}

/* False for `$boss.Health`, of which the language will next ask for `$boss` alone. */
static bool resolve_variable(gasi_binder *binder, gasi_term *term) {
    const gasi_slice name = variable_in(term->name);
    gasi_site site = *binder->site;
    site.character = (uint32_t)gasi_count_characters(
                         (gasi_slice){binder->text, (size_t)(term->text.text - binder->text)}) +
                     1;
    const gasi_operand reference =
        gasi_link_reference((gasi_graph_scope *)binder->setting->own, &site, name, "");
    if (!reference.literal.given) return true;

    const gasi_term_type type = type_in_formulas(reference.literal.type);
    const bool has_attribute = name.length + 1 < term->name.length;
    if (has_attribute && type == GASI_ACTOR_TERM) return false;
    if (type && !has_attribute)
        bind_reference(binder, term, &reference);
    else
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID, "$%.*s is %s; %s",
                            GASI_SHOW(name), gasi_type_name(reference.literal.type),
                            has_attribute ? "only one actor has attributes"
                                          : "a formula reads numbers, bools and single actors");
    return true;
}

static void bind_ability_number(gasi_binder *binder, gasi_term *term, const gasi_term *number) {
    if (!number || number->constant) {
        gasi_stand_for(binder, term,
                       number ? gasi_make_number(binder->linker, number->value) : NULL);
        return;
    }
    term->details = number;
    gasi_bind_input(binder, term, &GASI_ABILITY_NUMBER_INPUT);
}

static bool resolve(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    const gasi_graph_scope *scope = binder->setting->own;
    /* A named formula means the same here as anywhere, whatever names the place adds. */
    const bool is_own_text = binder->linker->expansion == binder->outside;
    if (is_own_text && has_dollar(term->name)) return resolve_variable(binder, term);

    const gasi_term **number = find_ability_number(scope, term->name);
    if (number && wanted != GASI_ACTOR_TERM) {
        bind_ability_number(binder, term, *number);
        return true;
    }
    const bool is_games = gasi_is_known_name(&binder->compiler, term->name);
    if (!is_actor_word(term->name) || (is_games && wanted != GASI_ACTOR_TERM)) return false;
    const gasi_operand reference = gasi_find_reference(scope, term->name);
    bind_reference(binder, term, &reference);
    return true;
}

static bool has_name(const void *scope, gasi_slice word) {
    if (has_dollar(word)) return gasi_find_reference(scope, variable_in(word)).literal.given;
    return find_ability_number(scope, word);
}

static void offer(const gasi_setting *setting, gasi_nearest *nearest) {
    const gasi_graph_scope *scope = setting->own;
    for (size_t i = 0; i < GASI_COUNT(ACTORS); i++)
        gasi_nearest_offer(nearest, ACTORS[i]);
    for (size_t i = 0; scope->ability && i < scope->ability->named_numbers.count; i++)
        gasi_nearest_offer(nearest, scope->ability->named_numbers.items[i].name);
    if (is_actor_word(nearest->wanted)) return;
    if (gasi_find_reference(scope, nearest->wanted).literal.given)
        gasi_nearest_offer(nearest,
                           gasi_link_text(scope->linker, "$%.*s", GASI_SHOW(nearest->wanted)));
}

/* In a step, as in the rest of an ability, a bare attribute is the owner's. */
static gasi_setting setting_of(const gasi_graph_scope *scope, gasi_needs *needs) {
    return (gasi_setting){scope->ability ? "a step" : "a node",
                          GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS,
                          "for those of an effect, write stacks(target, Effect)",
                          scope->ability ? GASI_SOURCE_SIDE : GASI_NO_SIDE,
                          .needs = needs,
                          .resolve = resolve,
                          .has_name = has_name,
                          .offer = offer,
                          .own = scope,
                          .names = scope};
}

/* ---- Numbers and bools ---- */

/* A lone word that means nothing is more likely a wrong literal or a misspelt variable, and so is
 * left to be reported as one. */
bool gasi_is_formula_text(const gasi_graph_scope *scope, const gas_option_desc *wanted,
                          const char *text) {
    if (wanted->type > GAS_TYPE_BOOL || wanted->list || wanted->written) return false;
    const gasi_slice whole = gasi_trim(gasi_slice_of(text));
    if (gasi_parse_number(whole, &(double){0})) return false;
    if (wanted->type == GAS_TYPE_BOOL && gasi_parse_bool(whole, &(bool){false})) return false;
    if (text[0] == '$' &&
        gasi_find_reference(scope, gasi_trim(gasi_slice_of(text + 1))).literal.given)
        return false;

    for (size_t i = 0; i < whole.length; i++)
        if (strchr("+-*/()<>=!&|%.\" ", whole.text[i]) || whole.text[i] & 0x80) return true;
    const gasi_setting setting = setting_of(scope, &(gasi_needs){0});
    gasi_binder binder = gasi_binder_for(scope->linker, NULL, &setting, text);
    return gasi_is_known_name(&binder.compiler, whole) ||
           gasi_is_reserved_word(scope->linker->defs, whole);
}

gasi_hint gasi_hint_at_formula(const gasi_graph_scope *scope, gasi_slice word) {
    const gas_defs *defs = scope->linker->defs;
    if (!word.length || scope->linker->hints++ >= GASI_MAX_HINTS) return (gasi_hint){""};
    const gasi_setting setting = setting_of(scope, NULL);
    gasi_nearest nearest = gasi_nearest_to(word);
    offer(&setting, &nearest);
    gasi_nearest_offer_map(&nearest, &defs->kinds[GAS_KIND_FORMULA].by_name);
    return nearest.best ? gasi_nearest_hint(&nearest) : (gasi_hint){""};
}

gasi_operand gasi_link_option_formula(gasi_graph_scope *scope, const gasi_site *site,
                                      const gas_option_desc *wanted, const char *text) {
    const gasi_setting setting = setting_of(scope, &(gasi_needs){0});
    const gasi_term *formula =
        gasi_link_formula(scope->linker, site, &setting, text, type_in_formulas(wanted->type));
    gasi_operand operand = {GASI_LITERAL, .literal = {wanted->type, true, .text = ""}};
    if (formula && formula->constant) {
        operand.literal.number = gasi_link_constant(scope, site, wanted, formula);
        return operand;
    }
    /* After a mistake it has no terms, but no check takes it for a literal 0. */
    operand.source = GASI_FORMULA;
    operand.formula = formula;
    return operand;
}

void gasi_give_reference_its_term(gasi_linker *linker, gasi_operand *reference) {
    gasi_term *term = gasi_make_term(linker, GASI_OP_INPUT, NULL, NULL);
    if (!term) return;
    term->input = INPUTS[reference->source];
    term->read = term->input->read;
    term->details = reference->variable;
    reference->formula = term;
}

/* ---- Conditions ---- */

/* Files give a list as its items, with commas between them. */
static bool is_bare_list(const char *text) {
    int depth = 0;
    bool quoted = false;
    for (; *text; text++) {
        if (*text == '"') quoted = !quoted;
        if (quoted) continue;
        depth += (*text == '(') - (*text == ')');
        if (*text == ',' && !depth) return true;
    }
    return false;
}

const gas_query *gasi_link_option_condition(gasi_graph_scope *scope, const gasi_site *site,
                                            const char *text) {
    if (!gasi_link_require(scope->linker, site, !is_bare_list(text),
                           "a bare list is no condition; write {all: [...]} or {any: [...]}"))
        return NULL;
    gasi_setting setting = setting_of(scope, &(gasi_needs){0});
    setting.bare = GASI_TESTED_SIDE;
    return gasi_link_condition_at(scope->linker, site, &setting, text);
}
