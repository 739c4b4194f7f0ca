#include "scenario/formulas.h"

#include "content/schema.h"
#include "schema/rows.h"

/* ---- Compiling ---- */

typedef struct mistakes {
    gasi_reading *reading;
    const gasi_yaml *node;
    bool any;
} mistakes;

static void place_mistake(const gas_problem *problem, void *user) {
    mistakes *found = user;
    found->any = true;
    found->reading->hints++;
    if (problem->status == GAS_ERROR_NO_MEMORY) gasi_out_of_memory(found->reading);
    if (found->reading->stopped || found->node->broken) return;
    gasi_report(&found->reading->problems,
                gasi_place_in_formula(found->node, problem->character, problem->status), "%s",
                problem->message);
}

const gas_formula *gasi_compile_formula(const gasi_script_reader *reader, const gasi_yaml *node,
                                        gas_formula_desc desc) {
    gasi_reading *reading = reader->reading;
    if (!desc.text || reading->stopped) return NULL;
    mistakes found = {reading, node, false};
    desc.reporter = (gas_reporter){place_mistake, &found};
    desc.allocator = gasi_arena_allocator(&reading->arena);
    desc.only_actors = true;
    desc.may_give_nan = true;
    gas_error error;
    const gas_formula *formula = gas_formula_create(reader->defs, &desc, &error);
    if (!formula && !found.any)
        place_mistake(&(gas_problem){.status = error.status, .message = error.message}, &found);
    return formula;
}

const gas_formula *gasi_compile_measure(const gasi_script_reader *reader, gasi_measure what,
                                        const gasi_named *name) {
    if (!name->id && !name->tag.id) return NULL;
    const char *subject =
        name->id ? gas_name(reader->defs, name->id) : gasi_read_name(reader->reading, name->node);
    if (!subject) return NULL;
    char text[4 * GAS_MAX_NAME_BYTES + 100];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    if (what == GASI_VALUE) gasi_write(&writer, "target.\"%s\"", subject);
    if (what == GASI_BASE) gasi_write(&writer, "base(target.\"%s\")", subject);
    if (what == GASI_TAG_COUNT) gasi_write(&writer, "count(target, \"%s\")", subject);
    if (what == GASI_STACKS) gasi_write(&writer, "stacks(target, \"%s\")", subject);
    /* An effect with no end has -1 left. */
    if (what == GASI_REMAINING)
        gasi_write(&writer, "if(remaining(target, \"%s\") > 1e300, -1, remaining(target, \"%s\"))",
                   subject, subject);
    return gasi_compile_formula(reader, name->node, (gas_formula_desc){.text = text});
}

/* ---- A fight's conditions ---- */

static void read_condition(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                           void *into) {
    (void)key;
    const gas_formula_desc desc = {.text = gasi_read_condition(reading, node), .condition = true};
    *(const gas_formula **)into = gasi_compile_formula(gasi_script_reader_of(reading), node, desc);
}

static void describe_condition(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    gasi_refer_to(schema, &GASI_QUERY_KEYS);
}

const gasi_keys GASI_FIGHT_CONDITION_KEYS = {.what = "a condition of a fight"};
const gasi_form GASI_FIGHT_CONDITION_FORM = {&GASI_FIGHT_CONDITION_KEYS, false, read_condition,
                                             describe_condition};

/* ---- What a pick ranks by ---- */

/* An attribute's name alone needs no quotes of its own, whatever spaces or signs it has. */
static void read_ranking(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                         void *into) {
    (void)key;
    const gasi_script_reader *reader = gasi_script_reader_of(reading);
    gas_formula_desc desc = {0};
    gasi_read_plain_value(reading, &(gasi_key){FORMULA}, node, &desc.text);
    if (!desc.text) return;
    const gasi_named attribute = {node, .id = gas_find_attribute(reader->defs, desc.text, NULL).id};
    const bool is_attribute = attribute.id && attribute.id != GAS_NOT_FOUND;
    *(const gas_formula **)into = is_attribute
                                      ? gasi_compile_measure(reader, GASI_VALUE, &attribute)
                                      : gasi_compile_formula(reader, node, desc);
}

static void describe_ranking(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    gasi_describe_value(schema, &(gasi_key){FORMULA});
}

const gasi_keys GASI_RANKING_KEYS = {.what = "a formula to pick by"};
const gasi_form GASI_RANKING_FORM = {&GASI_RANKING_KEYS, false, read_ranking, describe_ranking};
