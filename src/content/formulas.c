/* Magnitudes as files write them. Text that is no number is a formula, which the freeze reads. */
#include "content/schema.h"
#include "content/sections.h"
#include "effects/keys.h"

#include <gaskit/abilities.h>

static bool is_formula(const gasi_yaml *node) {
    return node->type == GASI_SCALAR && !node->broken && !gasi_is_number(node);
}

/* As `infinit` or `forever`, for a duration. */
static bool is_misspelt_word(const gasi_key *key, const gasi_yaml *node) {
    static const char *const GUESSES[] = {"forever", "permanent", "inf", ".inf", ".nan"};
    if (strpbrk(node->text, "(,")) return false;
    for (size_t i = 0; key->words && i < GASI_COUNT(GUESSES); i++)
        if (gasi_slice_is(gasi_slice_of(node->text), GUESSES[i])) return true;
    for (const gasi_word *word = key->words; word && word->name; word++)
        if (*gasi_nearest_choice(node->text, word->name).text) return true;
    return false;
}

static void read_magnitude(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                           void *into) {
    if (is_formula(node) && !is_misspelt_word(key, node))
        *(gas_magnitude *)into = (gas_magnitude)GAS_FORMULA(node->text);
    else
        gasi_read_struct(reading, key, node, into);
}

static void describe_magnitude(gasi_schema *schema, const gasi_keys *keys) {
    gasi_begin_alternatives(schema);
    gasi_describe_map(schema, keys);
    gasi_next_alternative(schema);
    GASI_SCHEMA_TEXT(schema, "type", "[\"number\", \"string\"]");
    gasi_end_alternatives(schema);
}

const gasi_form GASI_MAGNITUDE_FORM = {&GASI_MAGNITUDE_KEYS, false, read_magnitude,
                                       describe_magnitude};

/* ---- Bounds ---- */

/* A name is kept as an attribute's, as fingerprints have it. The freeze takes either for either. */
static void read_bound(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                       void *into) {
    gas_magnitude *bound = into;
    if (gasi_is_number(node)) {
        gasi_read_struct(reading, key, node, bound);
    } else if (is_formula(node) && (strpbrk(node->text, "+*/(%\"") || strstr(node->text, "- "))) {
        *bound = (gas_magnitude)GAS_FORMULA(node->text);
    } else {
        bound->name = gasi_read_name(reading, node);
        if (bound->name) bound->kind = GAS_MAGNITUDE_ATTRIBUTE;
    }
}

static void describe_bound(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    gasi_json_string(&schema->json, "$ref", "#/definitions/text");
}

const gasi_form GASI_BOUND_FORM = {&GASI_BOUND_KEYS, false, read_bound, describe_bound};

/* ---- An ability's numbers ---- */

static const gasi_key IN_ORDER = {"numbers", .type = GASI_KEY_LIST, .keys = &GASI_MAGNITUDE_KEYS};
static const gasi_key BY_NAME = {"numbers", .type = GASI_KEY_LIST, .keys = &GASI_NAMED_NUMBER_KEYS};

/* One magnitude may stand alone for the list, and may itself be a map. */
static bool has_names(const gasi_yaml *node) {
    GASI_EACH_KEY(key, &GASI_MAGNITUDE_KEYS)
        if (key->one_of && gasi_is_spelled(key) && gasi_member(node, key->name)) return false;
    return node->type == GASI_MAP;
}

static void read_numbers(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                         void *into) {
    gas_ability_desc *ability = (void *)((char *)into - key->offset);
    if (has_names(node))
        gasi_read_member(reading, &BY_NAME, node, &ability->named_numbers);
    else
        gasi_read_member(reading, &IN_ORDER, node, &ability->numbers);
}

static void describe_numbers(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    gasi_begin_alternatives(schema);
    gasi_describe_value(schema, &IN_ORDER);
    gasi_next_alternative(schema);
    gasi_describe_value(schema, &BY_NAME);
    gasi_end_alternatives(schema);
}

const gasi_form GASI_NUMBERS_FORM = {&GASI_NUMBERS_KEYS, true, read_numbers, describe_numbers};
