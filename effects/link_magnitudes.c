/* Linking magnitudes, named numbers, and the functions that they and effects call.
 *
 * A magnitude's map is a front end to formulas: it builds the terms of (x + pre) * scale + post.
 * Each attribute in a map has a capture of its own, and only a plain number counts as constant. */
#include "effects/inputs.h"
#include "effects/numbers.h"
#include "world/needs.h"

gas_status gas_define_function(gas_defs *defs, const gas_function_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_FUNCTION, sizeof(gasi_function_def),
                               &GASI_FUNCTION_KEYS, desc);
}

/* ---- Functions ---- */

static size_t first_named_input(const gas_function_desc *desc) {
    return gasi_list_count(desc->parameters) + desc->inputs.count;
}

/* Its `inputs` follow `arguments`, and the numbers of its needs follow those. A problem in them is
 * also one of the definition that calls it. */
static gasi_call link_inputs(gasi_binder *binder, const gasi_function_def *function,
                             gasi_term *arguments, gasi_slice at) {
    gasi_linker *linker = binder->linker;
    const gasi_need_list named = gasi_list_needs(linker, &function->desc.needs, NULL, NULL).numbers;
    const size_t count = first_named_input(&function->desc) + named.count;
    const gasi_term **inputs = gasi_link_take(linker, count, sizeof(void *));
    gasi_expansion expansion = {"function", function->def.name, .at = at};
    if (!inputs || !gasi_enter_expansion(binder, &expansion))
        return (gasi_call){.function = function};
    size_t filled = 0;
    for (; arguments; arguments = arguments->next)
        inputs[filled++] = arguments;

    gasi_setting setting = *binder->setting;
    setting.resolve = NULL;
    setting.offer = NULL;
    setting.has_name = NULL;
    const gasi_site *outer = linker->within;
    if (!outer) linker->within = binder->site;
    for (size_t i = 0; i < function->desc.inputs.count; i++) {
        const gas_magnitude *input = &function->desc.inputs.items[i];
        gasi_link_require(linker, GASI_AT(*input), input->kind, "the input has no kind");
        inputs[filled++] = gasi_link_term(linker, &setting, input);
    }
    for (size_t i = 0; i < named.count && named.items[i].fallback; i++) {
        const gasi_site *member = GASI_AT(*named.items[i].member);
        const gasi_site *caller = linker->within;
        if (!caller) linker->within = member;
        inputs[filled++] = gasi_link_term(linker, &setting, &named.items[i].formula);
        linker->within = caller;
    }
    linker->within = outer;
    gasi_leave_expansion(binder);
    return (gasi_call){function, inputs, filled};
}

static bool can_be_used(gasi_binder *binder, const gasi_function_def *function,
                        gasi_function_use use, gasi_slice at) {
    static const char *const FIELDS[] = {"compute", "test", "run"};
    const gas_function_desc *desc = &function->desc;
    const bool given[] = {desc->compute, desc->test, desc->run};
    if (!given[use])
        gasi_refuse_formula(&binder->compiler, at, GAS_ERROR_INVALID,
                            "function '%s' has no `%s`, which this use needs", function->def.name,
                            FIELDS[use]);
    return given[use];
}

gasi_call gasi_link_call(gasi_linker *linker, const gasi_site *site, const gasi_setting *setting,
                         const gasi_function_def *function, gasi_function_use use) {
    if (!function) return (gasi_call){0};
    gasi_binder binder = gasi_binder_for(linker, site, setting, NULL);
    can_be_used(&binder, function, use, (gasi_slice){0});
    gasi_has_arguments(&binder, &(gasi_term){0}, function->def.name, function->desc.parameters);
    return link_inputs(&binder, function, NULL, (gasi_slice){0});
}

gasi_call gasi_link_named_call(gasi_linker *linker, const gasi_setting *setting,
                               const char *const *name, gasi_function_use use) {
    return gasi_link_call(linker, GASI_AT(*name), setting,
                          gasi_link_def(linker, GAS_KIND_FUNCTION, name), use);
}

static void check_arguments(gasi_binder *binder, const gasi_term *call, const char *parameters) {
    gasi_slice list = gasi_list_of(parameters);
    gasi_slice parameter;
    GASI_EACH_OPERAND(argument, call) {
        gasi_list_next(&list, &parameter);
        const bool is_actor = strncmp(parameter.text, "actor", strlen("actor")) == 0;
        gasi_check_term(&binder->compiler, argument, is_actor ? GASI_ACTOR_TERM : GASI_NUMBER_TERM);
        gasi_finish_operand(binder, argument);
    }
}

void gasi_bind_function(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                        gasi_term_type wanted) {
    const gasi_function_def *function = term->subject;
    const gas_function_desc *desc = &function->desc;
    const bool tests =
        binder->text && desc->test && (wanted == GASI_CONDITION_TERM || !desc->compute);
    gasi_call *call = gasi_link_take(binder->linker, 1, sizeof *call);
    if (!call ||
        !can_be_used(binder, function, tests ? GASI_USE_TEST : GASI_USE_COMPUTE, term->text) ||
        !gasi_has_arguments(binder, term, function->def.name, desc->parameters))
        return;
    check_arguments(binder, term, desc->parameters);
    *call = link_inputs(binder, function, term->operands, term->text);

    /* Its inputs are among its operands too, for whatever looks through a formula. */
    gasi_term **end = &term->operands;
    for (size_t i = 0; i < call->input_count; i++) {
        *end = (gasi_term *)call->inputs[i];
        if (*end) end = &(*end)->next;
    }
    term->details = call;
    term->side = GASI_TARGET_SIDE;
    term->type = tests ? GASI_CONDITION_TERM : GASI_NUMBER_TERM;
    binder->setting->needs->computed = true;
    gasi_bind_input(binder, term, input);
}

/* Those of its needs follow its `uses`. */
static void link_uses(gasi_linker *linker, gasi_function_def *function) {
    const gas_function_desc *desc = &function->desc;
    gasi_check_needs(linker, &desc->needs);
    for (size_t i = 0; i < desc->needs.members.count; i++)
        gasi_link_require(
            linker, GASI_AT(desc->needs.members.items[i]), desc->needs.members.items[i].fallback,
            "no content gives a function's needs, so declare this one with its value, "
            "as (gas_effect, burst, \"Burst\")");
    const gasi_code_needs needs = gasi_list_needs(linker, &desc->needs, NULL, NULL);
    const gasi_uses listed = gasi_link_uses(linker, &desc->uses);
    gas_used *items = gasi_link_take(linker, listed.count + needs.uses.count, sizeof *items);
    if (!items) return;
    for (size_t i = 0; i < listed.count; i++)
        items[i] = listed.items[i];
    for (size_t i = 0; i < needs.uses.count; i++) {
        gasi_need *need = &needs.uses.items[i];
        if (need->fallback)
            items[listed.count + i] = gasi_link_needed(linker, GASI_AT(*need->member), need,
                                                       gasi_slice_of(need->fallback));
    }
    function->uses = (gasi_uses){items, listed.count + needs.uses.count};
    function->needs =
        gasi_fill_needs(linker, &needs, items + listed.count, first_named_input(desc));
}

void gasi_link_function(gasi_linker *linker, void *def) {
    gasi_function_def *function = def;
    const gas_function_desc *desc = &function->desc;
    gasi_link_require(linker, NULL, desc->compute || desc->test || desc->run,
                      "it needs one of `compute`, `test` and `run`");
    link_uses(linker, function);
    const gasi_setting anywhere = {"a function's input", .bare = GASI_TARGET_SIDE,
                                   .needs = &(gasi_needs){0}};
    gasi_binder binder = gasi_binder_for(linker, NULL, &anywhere, NULL);
    link_inputs(&binder, function, NULL, (gasi_slice){0});
}

/* ---- Maps ---- */

static void spell(gasi_term *term, const char *text) {
    term->text = gasi_slice_of(text);
}

static void bind_attribute(gasi_binder *binder, gasi_term *term, const gas_magnitude *magnitude) {
    static const gasi_input *const READINGS[] = {&GASI_CURRENT_INPUT, &GASI_BASE_INPUT,
                                                 &GASI_BONUS_INPUT};
    const gasi_input *input = READINGS[magnitude->read];
    const char *side = magnitude->of == GAS_OF_SOURCE ? "source" : "target";
    if (magnitude->read == GAS_READ_CURRENT)
        spell(term, gasi_link_text(binder->linker, "%s.%s", side, magnitude->name));
    else
        spell(term,
              gasi_link_text(binder->linker, "%s(%s.%s)", input->name, side, magnitude->name));
    term->name = gasi_slice_of(magnitude->name);
    term->side = (uint8_t)magnitude->of;
    term->snapshot = magnitude->snapshot;
    term->subject = gasi_link_def(binder->linker, GAS_KIND_ATTRIBUTE, &magnitude->name);
    if (term->subject) gasi_bind_input(binder, term, input);
}

static void bind_curve(gasi_binder *binder, gasi_term *term, const char *const *name) {
    spell(term, gasi_link_text(binder->linker, "curve(%s, level)", *name));
    term->subject = gasi_link_def(binder->linker, GAS_KIND_CURVE, name);
    term->operands = gasi_make_term(binder->linker, GASI_OP_NAME, NULL, NULL);
    if (!term->subject || !term->operands) return;
    spell(term->operands, "level");
    term->operands->side = GASI_TARGET_SIDE;
    gasi_bind_input(binder, term->operands, &GASI_LEVEL_INPUT);
    if (gasi_finish_operand(binder, term->operands))
        gasi_bind_input(binder, term, &GASI_CURVE_INPUT);
}

static void bind_named(gasi_binder *binder, gasi_term *term, const gas_magnitude *magnitude) {
    gasi_linker *linker = binder->linker;
    if (magnitude->kind == GAS_MAGNITUDE_ATTRIBUTE) {
        bind_attribute(binder, term, magnitude);
    } else if (magnitude->kind == GAS_MAGNITUDE_CURVE) {
        bind_curve(binder, term, &magnitude->name);
    } else if (magnitude->kind == GAS_MAGNITUDE_CALLER) {
        spell(term, gasi_link_text(linker, "caller.%s", magnitude->name));
        term->tag = gasi_link_tag(linker, &magnitude->name);
        if (term->tag.id) gasi_bind_input(binder, term, &GASI_CALLER_INPUT);
    } else {
        spell(term, magnitude->name);
        term->subject = gasi_link_def(linker, GAS_KIND_FUNCTION, &magnitude->name);
        if (term->subject) gasi_bind_function(binder, term, &GASI_FUNCTION_INPUT, GASI_NUMBER_TERM);
    }
}

/* The x of a map. NULL after a mistake. */
static gasi_term *build_unshaped(gasi_linker *linker, const gasi_setting *setting,
                                 const gas_magnitude *magnitude) {
    const gasi_site *site = GASI_AT(*magnitude);
    if (magnitude->kind == GAS_MAGNITUDE_VALUE) return gasi_make_number(linker, magnitude->value);
    if (!gasi_link_require(linker, site, magnitude->kind != GAS_MAGNITUDE_INFINITE,
                           "only an effect's whole duration can be infinite") ||
        !gasi_link_require(linker, site, magnitude->name, "the magnitude has no name"))
        return NULL;
    if (magnitude->kind == GAS_MAGNITUDE_FORMULA)
        return (gasi_term *)gasi_link_formula(linker, site, setting, magnitude->name,
                                              GASI_NUMBER_TERM);
    gasi_term *term = gasi_make_term(linker, GASI_OP_NAME, NULL, NULL);
    const gasi_site *named = GASI_AT(magnitude->name);
    gasi_binder binder = gasi_binder_for(linker, named, setting, NULL);
    if (term) bind_named(&binder, term, magnitude);
    return term && term->op == GASI_OP_INPUT ? term : NULL;
}

static gasi_term *shaped(gasi_linker *linker, gasi_term *term, gasi_operator op, gasi_term *by) {
    return term && by ? gasi_make_term(linker, op, term, by) : term;
}

/* It has no code yet. NULL for none, or after a mistake. */
static gasi_term *build(gasi_linker *linker, const gasi_setting *setting,
                        const gas_magnitude *magnitude) {
    if (!magnitude) return NULL;
    const gasi_site *site = GASI_AT(*magnitude);
    if (!magnitude->kind) {
        gasi_link_require(linker, site,
                          !gasi_is_shaped(magnitude) && !magnitude->name && magnitude->value == 0,
                          "the magnitude has no kind; write it as GAS_VALUE(x) or the like");
        return NULL;
    }
    gasi_binder binder = gasi_binder_for(linker, site, setting, NULL);
    if (linker->nesting > GAS_MAX_NESTING)
        gasi_refuse_formula(&binder.compiler, (gasi_slice){0}, GAS_ERROR_LIMIT,
                            "its magnitudes are past the limit of %d levels of nesting",
                            GAS_MAX_NESTING);
    if (!gasi_count_terms(&binder, 1)) return NULL;

    linker->nesting++;
    gasi_term *term = build_unshaped(linker, setting, magnitude);
    /* Captures take their places in this order. */
    gasi_term *scale = build(linker, setting, magnitude->scale);
    gasi_term *pre = build(linker, setting, magnitude->pre);
    gasi_term *post = build(linker, setting, magnitude->post);
    linker->nesting--;
    term = shaped(linker, term, GASI_OP_ADD, pre);
    term = shaped(linker, term, GASI_OP_MULTIPLY, scale);
    return shaped(linker, term, GASI_OP_ADD, post);
}

const gasi_term *gasi_link_term(gasi_linker *linker, const gasi_setting *setting,
                                const gas_magnitude *magnitude) {
    gasi_term *term = build(linker, setting, magnitude);
    if (!term || term->code || term->constant) return term;
    gasi_binder binder = gasi_binder_for(linker, GASI_AT(*magnitude), setting, NULL);
    return gasi_finish_operand(&binder, term) ? term : NULL;
}

/* ---- Named numbers ---- */

static const char RANGE[] = "range";

static void expand_number(gasi_binder *binder, gasi_term *term, const char *name,
                          const gas_magnitude *value, gasi_term_type wanted) {
    gasi_expansion expansion = {"number", name, .at = term->text};
    if (value->kind == GAS_MAGNITUDE_FORMULA && value->name && !gasi_is_shaped(value)) {
        gasi_expand_text(binder, term, expansion, value->name, wanted);
    } else if (gasi_enter_expansion(binder, &expansion)) {
        gasi_stand_for(binder, term, build(binder->linker, binder->setting, value));
        gasi_leave_expansion(binder);
    }
    if (term->op != GASI_OP_SAME) return;
    const gasi_number_use use = {.name = name};
    gasi_stand_for(binder, term, gasi_bind_modifiable(binder, term->operands, use));
}

/* A bare attribute in one means the same wherever the number is used. */
static bool resolve_number(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    const gasi_setting *outer = binder->setting;
    const gasi_numbers *numbers = outer->own;
    size_t place = 0;
    while (place < numbers->count && !gasi_slice_is(term->name, numbers->items[place].name))
        place++;
    /* As `level` does, it gives way to an attribute that is spelled otherwise. */
    const bool is_range = numbers->range && gasi_slices_equal(term->name, gasi_slice_of(RANGE));
    if ((place == numbers->count && !is_range) || wanted == GASI_ACTOR_TERM) return false;
    gasi_setting setting = *outer;
    setting.bare = numbers->bare;
    setting.tests_holder = false;
    binder->setting = &setting;
    if (is_range)
        expand_number(binder, term, RANGE, numbers->range, wanted);
    else if (place < numbers->linked && !numbers->terms[place])
        gasi_stand_for(binder, term, NULL);
    else
        expand_number(binder, term, numbers->items[place].name, &numbers->items[place].value,
                      wanted);
    binder->setting = outer;
    if (!is_range && outer->capturing && !binder->in_condition && !numbers->as_captured[place])
        numbers->as_captured[place] = term;
    return true;
}

static void offer_numbers(const gasi_setting *setting, gasi_nearest *nearest) {
    const gasi_numbers *numbers = setting->own;
    for (size_t i = 0; i < numbers->count; i++)
        gasi_nearest_offer(nearest, numbers->items[i].name);
}

static bool has_number(const void *names, gasi_slice word) {
    const gasi_numbers *numbers = names;
    for (size_t i = 0; i < numbers->count; i++)
        if (gasi_slice_is(word, numbers->items[i].name)) return true;
    return false;
}

gasi_setting gasi_with_numbers(gasi_setting setting, const gasi_numbers *numbers) {
    if (!numbers->count && !numbers->range) return setting;
    setting.resolve = resolve_number;
    setting.offer = offer_numbers;
    setting.has_name = has_number;
    setting.own = setting.names = numbers;
    return setting;
}

static bool has_good_name(gasi_linker *linker, const gas_named_number *items, size_t place) {
    const gasi_site *site = GASI_AT(items[place]);
    const gasi_slice name = gasi_slice_of(items[place].name);
    bool is_repeat = false;
    for (size_t i = 0; i < place; i++)
        is_repeat = is_repeat || gasi_slice_is(name, items[i].name);
    return gasi_link_require(linker, site, name.length, "the number has no name") &&
           gasi_link_require(linker, site, !is_repeat, "another number has this name") &&
           gasi_link_require(linker, site, !gasi_is_reserved_word(linker->defs, name),
                             "that name is a word of formulas; give the number another");
}

void gasi_link_named_numbers(gasi_linker *linker, gasi_setting setting, gasi_numbers *numbers,
                             const gas_named_number *items, size_t count) {
    numbers->bare = setting.bare;
    if (!count) return;
    for (size_t i = 0; i < count; i++)
        if (!has_good_name(linker, items, i)) return;
    const gasi_term **terms = gasi_link_take(linker, 2 * count, sizeof(void *));
    if (!terms) return;
    *numbers = (gasi_numbers){items,
                              count,
                              terms,
                              .bare = setting.bare,
                              .range = numbers->range,
                              .as_captured = terms + count};
    setting = gasi_with_numbers(setting, numbers);
    for (; numbers->linked < count; numbers->linked++) {
        const gas_named_number *number = &items[numbers->linked];
        const gasi_expansion itself = {"number", number->name, .depth = 1};
        gasi_link_require(linker, GASI_AT(*number), number->value.kind, "the number has no kind");
        linker->expansion = &itself;
        terms[numbers->linked] =
            gasi_link_modifiable(linker, &setting, gasi_link_term(linker, &setting, &number->value),
                                 (gasi_number_use){.name = number->name});
        linker->expansion = NULL;
    }
}
