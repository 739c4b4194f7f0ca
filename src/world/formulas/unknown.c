/* Names that mean nothing where they stand. Most are a thing that exists, written as it would be in
 * some other language, so each gets the way to write it here. Failing that, it gets the nearest
 * name. */
#include "world/formulas/vocabulary.h"

#include "core/numbers.h"

static bool wants_hint(const gasi_binder *binder) {
    return binder->linker->hints++ < GASI_MAX_HINTS;
}

GASI_PRINTF(1, 2) static gasi_hint cure(const char *format, ...) {
    gasi_hint hint;
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(hint.text, sizeof hint.text, format, arguments);
    va_end(arguments);
    return hint;
}

static const gasi_hint NO_CURE = {""};
#define NO_DICE "; a formula rolls no dice, so give the effect a `chance`, or use the step `random`"

/* For the name of something that only a function can read. */
static gasi_hint cure_by_function(const gasi_binder *binder, gasi_slice name) {
    if (gasi_definition_named(binder, GAS_KIND_CURVE, name))
        return cure("; for the curve, write curve(%.*s, level)", GASI_SHOW(name));
    if (gasi_definition_named(binder, GAS_KIND_EFFECT, name))
        return cure("; for the effect, write stacks(target, %.*s)", GASI_SHOW(name));
    if (gasi_names_tag(binder, name))
        return cure("; for the tag, write has(target, %.*s), count(...) or caller.%.*s",
                    GASI_SHOW(name), GASI_SHOW(name));
    return NO_CURE;
}

/* ---- Arguments, and what follows an actor's dot ---- */

static void refuse_argument(gasi_binder *binder, gasi_slice name, gasi_slice at,
                            const gas_error *error) {
    gasi_hint hint = cure_by_function(binder, name);
    if (gasi_word_named(binder->linker->defs, name))
        hint = cure("; write %.*s alone, with no actor", GASI_SHOW(name));
    if (gasi_side_named(name) != GASI_NO_SIDE) hint = cure("; the actor is the first argument");
    gasi_refuse_formula(&binder->compiler, at, error->status, "%s%s", error->message, hint.text);
}

void gasi_refuse_tag(gasi_binder *binder, gasi_slice name, gasi_slice at) {
    gas_error error;
    gasi_table_find(binder->linker->defs->tags, name, wants_hint(binder), &error);
    refuse_argument(binder, name, at, &error);
}

void gasi_refuse_definition(gasi_binder *binder, gas_kind kind, gasi_slice name, gasi_slice at) {
    gas_error error;
    gasi_defs_find(binder->linker->defs, kind, name, wants_hint(binder), &error);
    refuse_argument(binder, name, at, &error);
}

/* ---- Calls ---- */

static gasi_hint cure_for_call(gasi_binder *binder, gasi_slice name) {
    const gas_defs *defs = binder->linker->defs;
    if (gasi_word_named(defs, name)) return cure("; write it with no brackets");
    const gasi_hint by_function = cure_by_function(binder, name);
    if (*by_function.text) return by_function;
    if (gasi_is_known_name(&binder->compiler, name))
        return cure("; to multiply, put * before the bracket");
    if (gasi_slice_is(name, "random") || gasi_slice_is(name, "rand") || gasi_slice_is(name, "roll"))
        return cure(NO_DICE);

    gasi_slice rest = name;
    gasi_slice actor;
    if (gasi_take_prefix(&rest, &actor) && gasi_function_named(defs, rest))
        return cure("; write %.*s(%.*s, ...)", GASI_SHOW(rest), GASI_SHOW(actor));

    gasi_nearest nearest = gasi_nearest_to(name);
    if (wants_hint(binder)) {
        gasi_offer_built_in_functions(&nearest);
        gasi_offer_inputs(defs, &nearest);
        gasi_nearest_offer_map(&nearest, &defs->kinds[GAS_KIND_FUNCTION].by_name);
    }
    return gasi_nearest_hint(&nearest);
}

void gasi_refuse_call(gasi_binder *binder, const gasi_term *call) {
    gasi_refuse_formula(&binder->compiler, (gasi_slice){call->text.text, call->name.length},
                        GAS_ERROR_UNKNOWN_NAME, "no function is named '%.*s'%s",
                        GASI_SHOW(call->name), cure_for_call(binder, call->name).text);
}

/* ---- Names ---- */

/* As 2Power, 1d6 or 5s. */
static gasi_hint cure_for_numeral(gasi_binder *binder, gasi_slice name) {
    gasi_slice digits = {name.text, 0};
    while (digits.length < name.length && strchr("0123456789.", name.text[digits.length]))
        digits.length++;
    if (!digits.length) return NO_CURE;
    const gasi_slice rest = {name.text + digits.length, name.length - digits.length};
    if (gasi_is_known_name(&binder->compiler, rest) || gasi_word_named(binder->linker->defs, rest))
        return cure("; to multiply, write %.*s * %.*s", GASI_SHOW(digits), GASI_SHOW(rest));
    double faces;
    if (rest.length && gasi_fold(*rest.text) == 'd' &&
        gasi_parse_number((gasi_slice){rest.text + 1, rest.length - 1}, &faces))
        return cure(NO_DICE);
    return cure("; a number is finite, has no unit, and is written as 12, 0.5 or 1e3");
}

static gasi_hint cure_for_name(gasi_binder *binder, gasi_slice name) {
    if (gasi_is_built_in_function(name) || gasi_function_named(binder->linker->defs, name))
        return cure("; the function needs its arguments, in brackets");
    if (gasi_slice_is(name, "caller")) return cure("; put a tag after it, as caller.Data.Amount");
    for (size_t i = 0; i < name.length; i++)
        if (strchr("[]{}", name.text[i])) return cure("; a formula has only round brackets");
    const gasi_hint by_function = cure_by_function(binder, name);
    return *by_function.text ? by_function : cure_for_numeral(binder, name);
}

static gasi_hint nearest_name(const gasi_binder *binder, gasi_slice name, gasi_term_type wanted) {
    static const gas_kind KINDS[] = {GAS_KIND_FORMULA, GAS_KIND_CONDITION, GAS_KIND_FUNCTION,
                                     GAS_KIND_ATTRIBUTE};
    const gas_defs *defs = binder->linker->defs;
    gasi_nearest nearest = gasi_nearest_to(name);
    if (!wants_hint(binder)) return gasi_nearest_hint(&nearest);
    for (size_t side = 0; side < GASI_SIDES; side++)
        gasi_nearest_offer(&nearest, GASI_SIDE_NAMES[side]);
    if (binder->setting->offer) binder->setting->offer(binder->setting, &nearest);
    if (wanted == GASI_ACTOR_TERM) return gasi_nearest_hint(&nearest);

    gasi_offer_inputs(defs, &nearest);
    for (size_t i = 0; i < GASI_COUNT(KINDS); i++)
        gasi_nearest_offer_map(&nearest, &defs->kinds[KINDS[i]].by_name);
    gasi_nearest_offer_map(&nearest, &defs->short_names);
    if (wanted != GASI_NUMBER_TERM) gasi_nearest_offer_map(&nearest, &defs->tags->nodes_by_name);
    return gasi_nearest_hint(&nearest);
}

static void refuse_as(gasi_binder *binder, const gasi_term *term, const char *what, gasi_slice name,
                      gasi_hint hint) {
    gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_UNKNOWN_NAME,
                        "no %s is named '%.*s'%s", what, GASI_SHOW(name), hint.text);
}

void gasi_refuse_name(gasi_binder *binder, const gasi_term *term, gasi_term_type wanted) {
    gasi_hint hint = cure_for_name(binder, term->name);
    gasi_slice attribute = term->name;
    gasi_slice actor;
    if (!*hint.text && gasi_take_prefix(&attribute, &actor) &&
        gasi_names_attribute(binder, attribute)) {
        hint = nearest_name(binder, actor, GASI_ACTOR_TERM);
        if (!*hint.text)
            hint = cure("; write source.%.*s or target.%.*s", GASI_SHOW(attribute),
                        GASI_SHOW(attribute));
        refuse_as(binder, term, "actor", actor, hint);
        return;
    }
    if (!*hint.text) hint = nearest_name(binder, term->name, wanted);
    if (!*hint.text && binder->linker->defs->allows_native && wanted != GASI_ACTOR_TERM)
        hint = cure("; if it is a C function, write %.*s()", GASI_SHOW(term->name));
    const char *what = "attribute, constant or formula";
    if (wanted == GASI_CONDITION_TERM) what = "tag or condition";
    if (wanted == GASI_ACTOR_TERM) what = "actor";
    refuse_as(binder, term, what, term->name, hint);
}
