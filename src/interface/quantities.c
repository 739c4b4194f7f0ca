/* A quantity is read through the terms that play uses, so that a tooltip cannot disagree with play,
 * and a description adds nothing to its definition. */
#include "interface/quantities.h"

#include "abilities/number_calls.h"
#include "effects/numbers.h"
#include "effects/scripts.h"
#include "world/formulas/vocabulary.h"

typedef enum quantity_kind {
    NONE,
    /* Of an ability. */
    ABILITY_NUMBER,
    CHARGES,
    /* Of an effect. These three have a `place`. */
    EFFECT_NUMBER,
    VARIABLE,
    MODIFIER,
    DURATION,
    REMAINING,
    PERIOD,
    CHANCE,
    MAX_STACKS
} quantity_kind;

typedef struct quantity {
    quantity_kind kind;
    const gasi_effect_def *effect; /* Whose application works it out. */
    uint32_t place;
    gasi_found_number found; /* Of an ability. */
} quantity;

static const quantity NOTHING = {.kind = NONE};

static const char *const ABILITY_WORDS[] = {"cost",    "cooldown", "cooldown_rate", "range",
                                            "charges", "recharge", "recharge_rate"};
static const char *const EFFECT_WORDS[] = {[DURATION] = "duration",
                                           [REMAINING] = "remaining",
                                           [PERIOD] = "period",
                                           [CHANCE] = "chance",
                                           [MAX_STACKS] = "max_stacks"};

/* ---- Finding one ---- */

/* As `level` does, such a word gives way to an attribute that is spelled otherwise. */
static bool is_word(gasi_slice name, const char *word) {
    return gasi_slices_equal(name, gasi_slice_of(word));
}

/* Takes "cost." or the like off the name, and says whether it was there. */
static bool take_word(gasi_slice *name, const char *word) {
    gasi_slice rest = *name;
    gasi_slice prefix;
    if (!gasi_take_prefix(&rest, &prefix) || !is_word(prefix, word)) return false;
    *name = rest;
    return true;
}

static quantity number_of_ability(const gasi_ability_def *ability, gas_number_query query) {
    const gasi_found_number found = gasi_find_number(&ability->def, &query);
    if (!found.effect) return NOTHING;
    const bool is_count = ability->recharge && found.term == ability->charges.count;
    return (quantity){is_count ? CHARGES : ABILITY_NUMBER, found.effect, .found = found};
}

static quantity find_in_ability(const gas_defs *defs, const gasi_ability_def *ability,
                                gasi_slice name) {
    for (size_t i = 0; i < ability->number_count; i++)
        if (ability->number_names[i] && gasi_slice_is(name, ability->number_names[i]))
            return number_of_ability(ability, (gas_number_query){.name = ability->number_names[i]});
    for (size_t i = 0; i < GASI_COUNT(ABILITY_WORDS); i++)
        if (is_word(name, ABILITY_WORDS[i]))
            return number_of_ability(ability, (gas_number_query){.name = ABILITY_WORDS[i]});
    const gasi_def *paid_in = take_word(&name, "cost")
                                  ? gasi_defs_find(defs, GAS_KIND_ATTRIBUTE, name, false, NULL)
                                  : NULL;
    if (!paid_in) return NOTHING;
    return number_of_ability(ability,
                             (gas_number_query){.name = "cost", .attribute = {paid_in->handle}});
}

static bool has_word(const gasi_effect_def *effect, quantity_kind word) {
    if (word == PERIOD) return effect->period;
    if (word == CHANCE) return effect->chance;
    if (word == MAX_STACKS) return effect->desc.stacking.by;
    return effect->lasting;
}

static quantity find_modifier(const gas_defs *defs, const gasi_effect_def *effect,
                              gasi_slice name) {
    const gasi_def *attribute = gasi_defs_find(defs, GAS_KIND_ATTRIBUTE, name, false, NULL);
    for (uint32_t i = 0; i < effect->modifier_count; i++) {
        const gasi_def *modified = &effect->modifiers[i].attribute->def;
        if (modified == attribute ||
            (effect->modifiers[i].number && gasi_slice_is(name, modified->name)))
            return (quantity){MODIFIER, effect, .place = i};
    }
    return NOTHING;
}

static quantity find_in_effect(const gas_defs *defs, const gasi_effect_def *effect,
                               gasi_slice name) {
    for (uint32_t i = 0; i < effect->named_numbers.count; i++)
        if (gasi_slice_is(name, effect->named_numbers.items[i].name))
            return (quantity){EFFECT_NUMBER, effect, .place = i};
    const gasi_cell *variable = gasi_find_cell(&effect->variables, name);
    if (variable)
        return (quantity){VARIABLE, effect, .place = (uint32_t)gasi_capture_of_variable(variable)};
    for (unsigned word = DURATION; word <= MAX_STACKS; word++)
        if (is_word(name, EFFECT_WORDS[word]) && has_word(effect, (quantity_kind)word))
            return (quantity){(quantity_kind)word, .effect = effect};
    return take_word(&name, "modifier") ? find_modifier(defs, effect, name) : NOTHING;
}

static quantity find_in(const gas_defs *defs, const gasi_def *def, gasi_slice name) {
    if (def->kind == GAS_KIND_ABILITY) return find_in_ability(defs, (const void *)def, name);
    const gasi_effect_def *effect = gasi_effect_within(def);
    return effect ? find_in_effect(defs, effect, name) : NOTHING;
}

/* What the ability gives its code under this name, or else the name itself. */
static gasi_slice through_uses(const gasi_def *def, gasi_slice name) {
    if (def->kind != GAS_KIND_ABILITY) return name;
    const gasi_need_list uses = ((const gasi_ability_def *)def)->code_needs.uses;
    for (size_t i = 0; i < uses.count; i++)
        if (uses.items[i].name && uses.items[i].given && gasi_slice_is(name, uses.items[i].name))
            return gasi_slice_of(uses.items[i].given);
    const gas_ability_desc *desc = &((const gasi_ability_def *)def)->desc;
    for (size_t i = 0; i < desc->named_uses.count; i++)
        if (gasi_slice_is(name, desc->named_uses.items[i].name))
            return gasi_slice_of(desc->named_uses.items[i].value);
    return name;
}

/* For a name such as Burn.damage, where the effect's own name may have dots too. `quoted` gets the
 * effect, the template or the ability, even if that has no such number. */
static quantity find_quoted(const gas_defs *defs, const gasi_def *def, gasi_slice name,
                            const gasi_def **quoted, gasi_slice *rest) {
    static const gas_kind KINDS[] = {GAS_KIND_EFFECT, GAS_KIND_TEMPLATE, GAS_KIND_ABILITY};
    for (size_t dot = 1; dot < name.length && dot <= GAS_MAX_NAME_BYTES; dot++) {
        if (name.text[dot] != '.') continue;
        const gasi_slice holder = through_uses(def, (gasi_slice){name.text, dot});
        for (size_t i = 0; i < GASI_COUNT(KINDS); i++) {
            const gasi_def *other = gasi_defs_find(defs, KINDS[i], holder, false, NULL);
            if (!other) continue;
            *quoted = other;
            *rest = (gasi_slice){name.text + dot + 1, name.length - dot - 1};
            const quantity found = find_in(defs, other, *rest);
            if (found.kind) return found;
        }
    }
    return NOTHING;
}

/* ---- Working one out ---- */

static bool is_rate(const gasi_term *term, void *user) {
    (void)user;
    const gasi_number_use *use = gasi_number_read_by(term);
    return use && use->is_rate;
}

static double read_of_ability(gasi_application *app, gasi_found_number found) {
    const gasi_term *term =
        found.form == GASI_A_RATE ? gasi_find_term(found.term, is_rate, NULL) : found.term;
    if (!term) return 1;
    return (found.form == GASI_NEGATED ? -1 : 1) * gasi_shown_value(app, term);
}

/* For a term that is no whole formula, and so has no code of its own. */
static double read_part(gasi_binder *binder, gasi_application *app, gasi_term part) {
    return gasi_finish_operand(binder, &part) ? gasi_shown_value(app, &part) : NAN;
}

static double read_time(const gasi_subject *subject, quantity_kind kind) {
    gas_effect_info info;
    gas_read_effect(subject->world, gasi_handle_of_effect(subject->target, subject->running),
                    &info);
    gas_time time = info.duration;
    if (kind == REMAINING) time = info.time_left;
    if (kind == PERIOD) time = info.period;
    return time == GAS_FOREVER ? HUGE_VAL : gas_to_seconds(time);
}

/* `quoted` is NULL for one of the subject's own. */
static double read_quantity(gasi_binder *binder, gasi_subject about, const gasi_def *quoted,
                            quantity wanted) {
    const gasi_subject *subject = &about;
    const bool is_of_ability = quoted && quoted->kind == GAS_KIND_ABILITY;
    const gasi_effect_def *effect = wanted.effect;
    gasi_application app;
    if ((is_of_ability && !gasi_turn_to_ability(&about, quoted)) ||
        !gasi_imagine(&app, subject, effect)) {
        gasi_refuse_formula(&binder->compiler, (gasi_slice){0}, GAS_ERROR_NO_MEMORY,
                            "out of memory");
        return NAN;
    }
    const bool is_running = gasi_is_running(subject, effect);
    switch (wanted.kind) {
    case ABILITY_NUMBER:
        return read_of_ability(&app, wanted.found);
    case CHARGES:
        return floor(read_of_ability(&app, wanted.found));
    case EFFECT_NUMBER: {
        const gasi_term *captured = effect->named_numbers.as_captured[wanted.place];
        if (is_running && captured) return read_part(binder, &app, *captured);
        return gasi_shown_value(&app, effect->named_numbers.terms[wanted.place]);
    }
    case VARIABLE:
        return read_part(binder, &app,
                         (gasi_term){GASI_OP_INPUT, GASI_NUMBER_TERM,
                                     .capture = (int32_t)wanted.place, .side = GASI_TARGET_SIDE,
                                     .input = &GASI_OWN_VARIABLE_INPUT});
    case MODIFIER:
        return gasi_shown_magnitude(subject, &app, wanted.place);
    case CHANCE:
        return gasi_shown_value(&app, effect->chance);
    case MAX_STACKS:
        return effect->desc.stacking.limit ? effect->stack_limit : HUGE_VAL;
    default:
        if (is_running) return read_time(subject, wanted.kind);
        if (wanted.kind == PERIOD) return gasi_shown_value(&app, effect->period);
        return effect->duration ? gasi_shown_value(&app, effect->duration) : HUGE_VAL;
    }
}

/* ---- Names ---- */

typedef void name_visitor(const char *prefix, const char *name, void *user);

static void visit_names_of_effect(const gasi_effect_def *effect, name_visitor *visit, void *user) {
    for (size_t i = 0; i < effect->named_numbers.count; i++)
        visit("", effect->named_numbers.items[i].name, user);
    for (const gasi_cell *cell = effect->variables.newest; cell; cell = cell->next)
        if (!cell->hidden) visit("", cell->name, user);
    for (unsigned word = DURATION; word <= MAX_STACKS; word++)
        if (has_word(effect, (quantity_kind)word)) visit("", EFFECT_WORDS[word], user);
    for (uint32_t i = 0; i < effect->modifier_count; i++) {
        const gas_modifier_desc *modifier = &effect->desc.modifiers.items[i];
        visit("modifier.", modifier->number ? modifier->number : modifier->attribute, user);
    }
}

static void visit_names(const gasi_def *def, name_visitor *visit, void *user) {
    const gasi_effect_def *effect = gasi_effect_within(def);
    if (effect) visit_names_of_effect(effect, visit, user);
    if (def->kind != GAS_KIND_ABILITY) return;
    const gasi_ability_def *ability = (const void *)def;
    for (size_t i = 0; i < ability->number_count; i++)
        if (ability->number_names[i]) visit("", ability->number_names[i], user);
    for (size_t i = 0; i < GASI_COUNT(ABILITY_WORDS); i++)
        if (number_of_ability(ability, (gas_number_query){.name = ABILITY_WORDS[i]}).kind)
            visit("", ABILITY_WORDS[i], user);
    for (size_t i = 0; i < ability->desc.cost.count; i++)
        visit("cost.", ability->desc.cost.items[i].attribute, user);
}

static void list_name(const char *prefix, const char *name, void *user) {
    gasi_writer *writer = user;
    gasi_write(writer, "%s%s%s", writer->length ? ", " : "", prefix, name);
}

static void offer_name(const char *prefix, const char *name, void *nearest) {
    if (!*prefix) gasi_nearest_offer(nearest, name);
}

static void offer(const gasi_setting *setting, gasi_nearest *nearest) {
    visit_names(((const gasi_quantities *)setting->own)->def, offer_name, nearest);
}

static void refuse_quantity(gasi_binder *binder, const gasi_term *term, const gasi_def *holder,
                            gasi_slice name) {
    char names[300];
    gasi_writer writer = gasi_writer_on(names, sizeof names);
    visit_names(holder, list_name, &writer);
    gasi_mark_if_cut(&writer);
    gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_UNKNOWN_NAME,
                        "%s '%s' has no number '%.*s'; %s%s", gas_kind_name(holder->kind),
                        holder->name, GASI_SHOW(name),
                        writer.length ? "it has " : "give it one in `numbers`", names);
}

/* Whether it is spelled as the quantities of some abilities or effects are. */
static bool looks_like_quantity(gasi_slice name) {
    for (size_t i = 0; i < GASI_COUNT(ABILITY_WORDS); i++)
        if (is_word(name, ABILITY_WORDS[i])) return true;
    for (unsigned word = DURATION; word <= MAX_STACKS; word++)
        if (is_word(name, EFFECT_WORDS[word])) return true;
    return take_word(&name, "cost") || take_word(&name, "modifier");
}

static bool means_something_else(gasi_binder *binder, gasi_slice name) {
    gasi_slice rest = name;
    gasi_slice prefix;
    if (gasi_take_prefix(&rest, &prefix) &&
        (gasi_side_named(prefix) != GASI_NO_SIDE || gasi_slice_is(prefix, "caller")))
        return true;
    return gasi_names_attribute(binder, name) ||
           gasi_definition_named(binder, GAS_KIND_FORMULA, name) ||
           gasi_definition_named(binder, GAS_KIND_FUNCTION, name);
}

static double read_bound_value(const gasi_scope *scope, const gasi_term *term) {
    (void)scope;
    return term->value;
}

static bool resolve(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    /* As an input it is not folded, so having no finite value is no mistake in the text. */
    static const gasi_input QUANTITY = {"quantity", .type = GASI_NUMBER_TERM,
                                        .read = read_bound_value};
    const gasi_quantities *of = binder->setting->own;
    const gas_defs *defs = binder->linker->defs;
    if (wanted == GASI_ACTOR_TERM || wanted == GASI_PLACE_TERM) return false;
    const gasi_def *holder = NULL;
    gasi_slice name = term->name;
    quantity found = find_in(defs, of->def, term->name);
    if (!found.kind && means_something_else(binder, term->name)) return false;
    if (!found.kind) found = find_quoted(defs, of->def, term->name, &holder, &name);
    if (found.kind) {
        if (of->subject) term->value = read_quantity(binder, *of->subject, holder, found);
        term->side = GASI_TARGET_SIDE;
        gasi_bind_input(binder, term, &QUANTITY);
        return true;
    }
    if (!holder && of->def->kind != GAS_KIND_ATTRIBUTE && looks_like_quantity(name))
        holder = of->def;
    if (!holder || gasi_names_tag(binder, term->name)) return false;
    refuse_quantity(binder, term, holder, name);
    return true;
}

typedef struct name_search {
    gasi_slice word;
    bool is_found;
} name_search;

static void compare_name(const char *prefix, const char *name, void *user) {
    name_search *search = user;
    if (!*prefix && gasi_slice_is(search->word, name)) search->is_found = true;
}

static bool has_name(const void *def, gasi_slice word) {
    name_search search = {word, false};
    visit_names(def, compare_name, &search);
    return search.is_found;
}

gasi_setting gasi_setting_of_description(const gasi_quantities *quantities, gasi_needs *needs) {
    const gasi_def *def = quantities->def;
    gasi_setting setting = {"an effect's description",
                            GASI_NEEDS_OWNER,
                            "its actors are source and target",
                            GASI_NO_SIDE,
                            .needs = needs,
                            .resolve = resolve,
                            .offer = offer,
                            .own = quantities,
                            .has_name = has_name,
                            .names = def};
    if (gasi_effect_within(def)) return setting;
    setting.what = "an ability's description";
    setting.lacks = GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS;
    setting.cure = "for those of an effect, write stacks(owner, Effect)";
    setting.bare = GASI_SOURCE_SIDE;
    if (def->kind == GAS_KIND_ABILITY) return setting;
    setting.what = "an attribute's description";
    setting.set = ((const gasi_attribute_def *)def)->set;
    return setting;
}
