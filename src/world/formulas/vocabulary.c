#include "world/formulas/vocabulary.h"

const char *const GASI_SIDE_NAMES[GASI_SIDES] = {"source", "target", "owner"};

gasi_scope_side gasi_side_named(gasi_slice name) {
    for (unsigned side = 0; side < GASI_SIDES; side++)
        if (gasi_slice_is(name, GASI_SIDE_NAMES[side])) return (gasi_scope_side)side;
    return GASI_NO_SIDE;
}

/* ---- The rows of the modules ---- */

typedef bool input_test(const gasi_input *input, void *user);

static const gasi_input *find_input(const gas_defs *defs, input_test *is_it, void *user) {
    for (size_t place = 0; place < GASI_MODULE_COUNT; place++) {
        const gasi_inputs *inputs = defs->modules[place]->inputs;
        for (size_t i = 0; inputs && i < inputs->count; i++)
            if (is_it(inputs->items[i], user)) return inputs->items[i];
    }
    return NULL;
}

static bool is_spelled(const gasi_input *input, void *user) {
    return input->spelling == *(gasi_spelling *)user;
}

const gasi_input *gasi_input_spelled(const gas_defs *defs, gasi_spelling spelling) {
    return find_input(defs, is_spelled, &spelling);
}

static bool is_named(const gasi_input *input, void *user) {
    return input->spelling == GASI_BY_ITS_NAME && gasi_slice_is(*(gasi_slice *)user, input->name);
}

static bool is_word(const gasi_input *input, void *user) {
    return !input->parameters && is_named(input, user);
}

static bool is_function(const gasi_input *input, void *user) {
    return input->parameters && is_named(input, user);
}

const gasi_input *gasi_word_named(const gas_defs *defs, gasi_slice name) {
    return find_input(defs, is_word, &name);
}

const gasi_input *gasi_function_named(const gas_defs *defs, gasi_slice name) {
    return find_input(defs, is_function, &name);
}

static bool offer_input(const gasi_input *input, void *user) {
    if (input->spelling == GASI_BY_ITS_NAME) gasi_nearest_offer(user, input->name);
    return false;
}

void gasi_offer_inputs(const gas_defs *defs, gasi_nearest *nearest) {
    find_input(defs, offer_input, nearest);
}

bool gasi_is_reserved_word(const gas_defs *defs, gasi_slice name) {
    return gasi_side_named(name) != GASI_NO_SIDE || gasi_word_named(defs, name) ||
           gasi_slice_is(name, "true") || gasi_slice_is(name, "false");
}

/* ---- The game's names ---- */

const gasi_def *gasi_definition_named(const gasi_binder *binder, gas_kind kind, gasi_slice name) {
    return gasi_defs_find(binder->linker->defs, kind, name, false, NULL);
}

bool gasi_names_tag(const gasi_binder *binder, gasi_slice name) {
    return gasi_table_find(binder->linker->defs->tags, name, false, NULL).id;
}

bool gasi_names_attribute(const gasi_binder *binder, gasi_slice name) {
    return gasi_definition_named(binder, GAS_KIND_ATTRIBUTE, name) ||
           gasi_name_map_find(&binder->linker->defs->short_names, name);
}

bool gasi_take_prefix(gasi_slice *name, gasi_slice *prefix) {
    const char *dot = name->length ? memchr(name->text, '.', name->length) : NULL;
    if (!dot) return false;
    *prefix = (gasi_slice){name->text, (size_t)(dot - name->text)};
    *name = (gasi_slice){dot + 1, name->length - prefix->length - 1};
    return true;
}

static bool is_settings_own(const gasi_binder *binder, gasi_slice name) {
    const gasi_setting *setting = binder->setting;
    return setting->has_name && setting->has_name(setting->names, name);
}

bool gasi_is_known_name(gasi_compiler *compiler, gasi_slice word) {
    static const gas_kind KINDS[] = {GAS_KIND_FORMULA, GAS_KIND_CONDITION, GAS_KIND_FUNCTION,
                                     GAS_KIND_EFFECT,  GAS_KIND_CURVE,     GAS_KIND_ABILITY};
    const gasi_binder *binder = (gasi_binder *)compiler;
    if (gasi_names_tag(binder, word) || gasi_names_attribute(binder, word) ||
        is_settings_own(binder, word))
        return true;
    for (size_t i = 0; i < GASI_COUNT(KINDS); i++)
        if (gasi_definition_named(binder, KINDS[i], word)) return true;

    gasi_slice prefix;
    if (!gasi_take_prefix(&word, &prefix)) return false;
    if (gasi_slice_is(prefix, "caller")) return gasi_names_tag(binder, word);
    /* It is a slip, but that of a formula and not of a tag query. */
    if (gasi_side_named(prefix) != GASI_NO_SIDE && gasi_names_tag(binder, word)) return true;
    /* In 2*target.Health, what is in front of the dot is no actor. */
    const bool may_be_actor = gasi_is_one_word(prefix) || is_settings_own(binder, prefix);
    return may_be_actor && gasi_names_attribute(binder, word);
}
