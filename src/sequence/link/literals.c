/* Reading the text of an option or a variable as a value. */
#include "core/numbers.h"
#include "sequence/link/scope.h"
#include "sequence/variables.h"

#include <float.h>
#include <math.h>

typedef struct reader {
    gasi_linker *linker;
    const gasi_site *site;
    const gas_option_desc *wanted;
    const gasi_graph_scope *scope;
} reader;

static void expected(const reader *r, const char *what, gasi_slice text) {
    gasi_link_error(r->linker, r->site, GAS_ERROR_INVALID, "expected %s, not '%.*s'", what,
                    GASI_SHOW(text));
}

static const char *terminated(const reader *r, gasi_slice text) {
    return gasi_link_text(
        r->linker, "%.*s",
        (int)(text.length > GAS_MAX_NAME_BYTES ? GAS_MAX_NAME_BYTES + 1 : text.length), text.text);
}

static void refuse(const reader *r, const gasi_key *row, gasi_slice text) {
    char words[600];
    gasi_writer writer = gasi_writer_on(words, sizeof words);
    gasi_write_expected(&writer, row);
    const bool may_be_formula = r->wanted->type <= GAS_TYPE_BOOL && !r->wanted->list;
    gasi_link_error(r->linker, r->site, GAS_ERROR_INVALID, "expected %s, not '%.*s'%s", words,
                    GASI_SHOW(text),
                    may_be_formula ? gasi_hint_at_formula(r->scope, text).text : "");
}

/* `number` is NaN if the text is none. */
static double check_number(const reader *r, double number, gasi_slice text) {
    const gasi_key row = gasi_key_of_option(r->wanted);
    if (isnan(number) || !gasi_is_in_range(&row, number) ||
        (row.type == GASI_KEY_INTEGER && number != trunc(number)))
        refuse(r, &row, text);
    else if (row.type == GASI_KEY_INTEGER && fabs(number) > GASI_LARGEST_INT)
        expected(r, "a whole number within 2^53 of zero", text);
    else
        return number;
    return row.least;
}

static double read_number(const reader *r, gasi_slice text) {
    double number;
    return check_number(r, gasi_parse_number(text, &number) ? number : NAN, text);
}

double gasi_link_constant(gasi_graph_scope *scope, const gasi_site *site,
                          const gas_option_desc *wanted, const gasi_term *formula) {
    if (wanted->type == GAS_TYPE_BOOL) return formula->value;
    char text[200];
    gasi_print(text, sizeof text, "%.*s = %s", GASI_SHOW(formula->text),
               gasi_format_number(formula->value, 17).text);
    return check_number(&(reader){scope->linker, site, wanted, scope}, formula->value + 0.0,
                        gasi_slice_of(text));
}

static bool read_bool(const reader *r, gasi_slice text) {
    const gasi_key row = gasi_key_of_option(r->wanted);
    bool value = false;
    if (!gasi_parse_bool(text, &value)) refuse(r, &row, text);
    return value;
}

static unsigned read_choice(const reader *r, gasi_slice text) {
    const gasi_key row = gasi_key_of_option(r->wanted);
    unsigned place = 0;
    if (!gasi_find_choice(&row, terminated(r, text), &place)) refuse(r, &row, text);
    return place;
}

static gas_vec3 read_vector(const reader *r, const char *text) {
    double axes[3];
    size_t count = 0;
    bool fine = gasi_list_count(text) == GASI_COUNT(axes);
    for (gasi_slice list = gasi_list_of(text), item; fine && gasi_list_next(&list, &item); count++)
        fine = gasi_parse_number(item, &axes[count]) && fabs(axes[count]) <= FLT_MAX;
    if (fine && count == GASI_COUNT(axes))
        return (gas_vec3){(float)axes[0], (float)axes[1], (float)axes[2]};
    expected(r, "three numbers, as x, y, z", gasi_slice_of(text));
    return (gas_vec3){0, 0, 0};
}

static uint64_t read_key(const reader *r, gasi_slice text) {
    gasi_name name;
    gas_error error;
    if (gasi_name_read(&name, text, "actor", &error) != GAS_OK)
        gasi_link_error(r->linker, r->site, error.status, "%s", error.message);
    else if (name.text[0] == '$')
        expected(r, "names of actors, or one variable", text);
    else
        gasi_link_punctuation(r->linker, r->site, text);
    return gas_key_named(name.text);
}

static gas_variant read_item(const reader *r, gasi_slice text) {
    gas_variant value = {r->wanted->type, .given = true};
    if (value.type <= GAS_TYPE_INT) {
        value.number = read_number(r, text);
    } else if (value.type == GAS_TYPE_BOOL) {
        value.number = read_bool(r, text);
    } else if (value.type == GAS_TYPE_CHOICE) {
        value.number = read_choice(r, text);
    } else if (value.type == GAS_TYPE_TAG) {
        value.tag = gasi_link_tag_at(r->linker, r->site, terminated(r, text));
    } else if (value.type == GAS_TYPE_DEFINITION) {
        const gasi_def *def =
            gasi_link_def_at(r->linker, r->site, r->wanted->kind, terminated(r, text));
        value.id = def ? def->handle : 0;
        if (def && def->kind == GAS_KIND_LABEL) gasi_link_punctuation(r->linker, r->site, text);
    } else {
        value.id = read_key(r, text);
    }
    return value;
}

static void read_items(const reader *r, const char *text, gas_variant *value) {
    gas_variant *items = gasi_link_take(r->linker, gasi_list_count(text), sizeof *items);
    value->items = items;
    for (gasi_slice list = gasi_list_of(text), item; items && gasi_list_next(&list, &item);)
        items[value->count++] = read_item(r, item);
}

static const gasi_graph_node *read_event(gasi_graph_scope *scope, const gasi_site *site,
                                         gasi_slice name) {
    if (!scope->graph) {
        gasi_link_error(scope->linker, site, GAS_ERROR_INVALID, "a step has no events to name");
        return NULL;
    }
    const uint32_t place =
        gasi_link_listed(scope->linker, site, &scope->graph->own_nodes, name, "the graph", "node");
    const gasi_node_kind *kind = place == GASI_UNLISTED ? NULL : scope->graph->kinds[place];
    return kind && gasi_link_require(scope->linker, site, kind->built->role == GASI_EVENT,
                                     "that node is not an event")
               ? &scope->nodes[place]
               : NULL;
}

gasi_operand gasi_link_literal(gasi_graph_scope *scope, const gasi_site *site,
                               const gas_option_desc *wanted, const char *text) {
    const reader r = {scope->linker, site, wanted, scope};
    const gasi_slice whole = gasi_trim(gasi_slice_of(text));
    gasi_operand operand = {GASI_LITERAL, .literal = {wanted->type, true, .text = text}};
    gas_variant *value = &operand.literal;
    if (wanted->type == GAS_TYPE_ACTOR || wanted->type == GAS_TYPE_ACTORS) {
        operand.source = GASI_NAMED;
        read_items(&r, text, value);
        if (wanted->type == GAS_TYPE_ACTOR && value->count > 1) expected(&r, "one actor", whole);
    } else if (wanted->list) {
        read_items(&r, text, value);
    } else if (wanted->type == GAS_TYPE_VECTOR) {
        value->vector = read_vector(&r, text);
    } else if (wanted->type == GAS_TYPE_CONDITION) {
        value->query = gasi_link_option_condition(scope, site, text);
        if (gasi_is_formula(value->query)) operand.source = GASI_CONDITION_FORMULA;
    } else if (wanted->type == GAS_TYPE_EVENT) {
        const gasi_graph_node *event = read_event(scope, site, whole);
        value->id = event ? event->number : 0;
    } else if (wanted->type != GAS_TYPE_STRING && wanted->type != GAS_TYPE_INPUTS &&
               wanted->type != GAS_TYPE_OUTPUTS) {
        *value = read_item(&r, whole);
    }
    return operand;
}
