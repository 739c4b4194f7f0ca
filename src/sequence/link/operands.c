/* A node's options: finding what each refers to, and checking its type. */
#include "core/numbers.h"
#include "sequence/nodes/of_actions.h"

static const struct {
    const char *name;
    gasi_source source;
    gas_type type;
} RESERVED[] = {{"instigator", GASI_INSTIGATOR, GAS_TYPE_ACTOR},
                {"originator", GASI_ORIGINATOR, GAS_TYPE_ACTOR},
                {"owner", GASI_OWNER, GAS_TYPE_ACTOR},
                {"targets", GASI_TARGETS, GAS_TYPE_ACTORS},
                {"value", GASI_SIGNAL_VALUE, GAS_TYPE_FLOAT},
                {"level", GASI_RUN_LEVEL, GAS_TYPE_FLOAT}};

bool gasi_is_reserved_name(gasi_slice name) {
    for (size_t i = 0; i < GASI_COUNT(RESERVED); i++)
        if (gasi_slice_is(name, RESERVED[i].name)) return true;
    return false;
}

const char *gasi_type_name(gas_type type) {
    static const char *const NAMES[] = {"a float",  "an int", "a bool",   "a vector",
                                        "a string", "a tag",  "an actor", "a list of actors"};
    return (unsigned)type < GASI_COUNT(NAMES) ? NAMES[type] : "a literal";
}

static void report_variable(gasi_graph_scope *scope, const gasi_site *site, gasi_slice name,
                            const char *advice) {
    gasi_linker *linker = scope->linker;
    /* The graphs that use it may have the variable. */
    if (scope->root && scope->root->used) {
        scope->root->borrowed = gasi_link_text(linker, "%.*s", GASI_SHOW(name));
        return;
    }
    gasi_nearest nearest = gasi_nearest_to(name);
    for (size_t i = 0; i < GASI_COUNT(RESERVED); i++)
        gasi_nearest_offer(&nearest, RESERVED[i].name);
    for (const gasi_graph_scope *in = scope; in && in->graph && linker->hints < GASI_MAX_HINTS;
         in = in->parent)
        for (uint32_t i = 0; i < in->graph->own_variables.count; i++)
            gasi_nearest_offer(&nearest, in->graph->own_variables.names[i]);
    linker->hints++;
    const gasi_hint hint = gasi_nearest_hint(&nearest);
    gasi_link_error(linker, site, GAS_ERROR_UNKNOWN_NAME, "no variable is named '%.*s'%s%s%s",
                    GASI_SHOW(name), scope->parent ? " here or in " : "",
                    scope->parent ? scope->root->def.name : "", *hint.text ? hint.text : advice);
}

static const gasi_variable *find_variable(const gasi_graph_scope *scope, gasi_slice name) {
    for (const gasi_graph_scope *in = scope; in && in->graph; in = in->parent) {
        const uint32_t place = gasi_look_up(&in->graph->own_variables, name);
        if (place != GASI_UNLISTED) return in->variables[place];
    }
    return NULL;
}

gasi_operand gasi_find_reference(const gasi_graph_scope *scope, gasi_slice name) {
    for (size_t i = 0; i < GASI_COUNT(RESERVED); i++)
        if (gasi_slice_is(name, RESERVED[i].name))
            return (gasi_operand){RESERVED[i].source, .literal = {RESERVED[i].type, .given = true}};
    const gasi_variable *variable = find_variable(scope, name);
    if (!variable) return (gasi_operand){GASI_LITERAL, .literal.type = GAS_TYPE_ANY};
    return (gasi_operand){GASI_VARIABLE, variable, .literal = {variable->type, .given = true}};
}

gasi_operand gasi_link_reference(gasi_graph_scope *scope, const gasi_site *site, gasi_slice name,
                                 const char *advice) {
    gasi_operand reference = gasi_find_reference(scope, name);
    if (!reference.literal.given)
        report_variable(scope, site, name, advice);
    else if (reference.literal.type <= GAS_TYPE_BOOL)
        gasi_give_reference_its_term(scope->linker, &reference);
    return reference;
}

static bool suits(gas_type has, const gas_option_desc *wanted) {
    return !wanted->list && (has == wanted->type || wanted->type == GAS_TYPE_ANY ||
                             (wanted->type == GAS_TYPE_FLOAT && has == GAS_TYPE_INT) ||
                             (wanted->type == GAS_TYPE_ACTORS && has == GAS_TYPE_ACTOR));
}

/* Any name will do for an actor, so a forgotten dollar sign would pass in silence. */
static void check_actor_name(gasi_graph_scope *scope, const gasi_site *site, gasi_slice name) {
    const gasi_variable *variable = find_variable(scope, name);
    if (gasi_is_reserved_name(name) || (variable && variable->initial.source != GASI_NAMED))
        gasi_link_advise(scope->linker, site, false,
                         gasi_link_text(scope->linker,
                                        "this is the actor of that name; did you mean $%.*s?",
                                        GASI_SHOW(name)));
}

gasi_operand gasi_link_operand(gasi_graph_scope *scope, const gasi_site *site,
                               const gas_option_desc *wanted, const char *text) {
    gasi_linker *linker = scope->linker;
    const gasi_operand nothing = {GASI_LITERAL, .literal = {wanted->type, .text = ""}};
    if (gasi_is_formula_text(scope, wanted, text))
        return gasi_link_option_formula(scope, site, wanted, text);
    if (wanted->type == GAS_TYPE_CONDITION) return gasi_link_literal(scope, site, wanted, text);

    const bool refers = text[0] == '$' && text[1] != '$';
    if (!refers && !wanted->written && wanted->type != GAS_TYPE_ANY)
        return gasi_link_literal(scope, site, wanted, text + (text[0] == '$'));
    const char *advice = wanted->type == GAS_TYPE_STRING ? "; write $$ for a dollar sign" : "";
    gasi_operand operand =
        refers ? gasi_link_reference(scope, site, gasi_trim(gasi_slice_of(text + 1)), advice)
               : nothing;
    if (refers && !operand.literal.given) return nothing;
    if (!refers || (wanted->written && operand.source != GASI_VARIABLE)) {
        gasi_link_error(linker, site, GAS_ERROR_INVALID,
                        "expected a variable, as $name, not '%.*s'",
                        GASI_SHOW(gasi_slice_of(text)));
        return nothing;
    }
    if (operand.variable && wanted->written && wanted->name)
        ((gasi_variable *)operand.variable)->is_written = true;
    /* A signal's value has no type of its own, so it serves as an int too. */
    if (operand.source == GASI_SIGNAL_VALUE && wanted->type == GAS_TYPE_INT)
        operand.literal.type = GAS_TYPE_INT;
    if (!suits(operand.literal.type, wanted)) {
        const bool has_fraction = operand.literal.type == GAS_TYPE_FLOAT &&
                                  wanted->type == GAS_TYPE_INT && !wanted->list && !wanted->written;
        gasi_link_error(linker, site, GAS_ERROR_INVALID, "%.*s is %s, where %s is needed%s",
                        GASI_SHOW(gasi_slice_of(text)), gasi_type_name(operand.literal.type),
                        gasi_type_name(wanted->list ? GAS_TYPE_ANY : wanted->type),
                        has_fraction ? "; put round(...) or floor(...) round it" : "");
        return nothing;
    }
    if (wanted->type != GAS_TYPE_ANY) operand.literal.type = wanted->type;
    return operand;
}

void gasi_extend_pins(gasi_linker *linker, const gasi_site *site, gasi_directory *pins,
                      const gasi_directory *more) {
    const gasi_directory own = *pins;
    if (!gasi_open_directory(linker, pins, (size_t)own.count + more->count)) return;
    for (uint32_t i = 0; i < own.count + more->count; i++)
        gasi_add_listing(pins, i < own.count ? own.names[i] : more->names[i - own.count]);
    gasi_link_directory(linker, site, pins);
}

static void add_pins(gasi_linker *linker, const gasi_site *site, gasi_directory *pins,
                     gas_variant *option) {
    double count;
    gasi_directory more;
    const bool numbered = gasi_parse_number(gasi_trim(gasi_slice_of(option->text)), &count);
    if (!numbered) count = (double)gasi_list_count(option->text);
    if (!gasi_link_require(linker, site, count >= 1 && count <= GAS_MAX_PINS && count == (int)count,
                           "expected from 1 to 64 pins, as their names or their count") ||
        !gasi_open_directory(linker, &more, (size_t)count))
        return;
    if (!numbered) gasi_add_listings(linker, &more, option->text);
    while (more.count < count)
        gasi_add_listing(&more, gasi_link_text(linker, "%u", (unsigned)more.count + 1));
    for (uint32_t i = 0; !numbered && i < more.count; i++) {
        if (gasi_link_member_name(linker, site, more.names[i]))
            gasi_link_punctuation(linker, site, gasi_slice_of(more.names[i]));
        gasi_link_require(linker, site,
                          option->type == GAS_TYPE_INPUTS || strcmp(more.names[i], "to") != 0,
                          "an output cannot be named `to`, which `then` keeps for a wire");
    }
    option->count = more.count;
    gasi_extend_pins(linker, site, pins, &more);
}

static void check_names(gasi_linker *linker, const gasi_site *site, const gasi_node_kind *kind,
                        const gas_option *options, size_t count) {
    const bool binds =
        kind->built->role == GASI_SUBGRAPH || kind->built->role == GASI_TIMELINE || kind->action;
    gasi_directory given;
    if (!gasi_open_directory(linker, &given, count)) return;
    for (size_t i = 0; i < count; i++) {
        gasi_add_listing(&given, options[i].name);
        if (!binds || !gasi_with_name(&options[i]))
            gasi_link_listed(linker, GASI_BELOW(site, given.names[i]), &kind->options,
                             gasi_slice_of(options[i].name), gasi_short_kind_name(kind), "option");
    }
    gasi_link_directory(linker, site, &given);
}

/* An event finds its ability's run only if it has formulas, and `$level` needs that. */
static bool needs_scope(const gasi_graph_node *node, const gasi_operand *option) {
    if (option->source == GASI_RUN_LEVEL) return gasi_role_of(node) == GASI_EVENT;
    return option->source == GASI_FORMULA || option->source == GASI_CONDITION_FORMULA;
}

void gasi_link_options(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node,
                       const gas_option *options, size_t count) {
    gasi_linker *linker = scope->linker;
    const gasi_node_kind *kind = node->kind;
    const size_t errors = linker->defs->tags->problems.count;
    node->input_names = kind->inputs;
    node->output_names = kind->outputs;
    node->options = gasi_link_take(linker, kind->desc.options.count + 1, sizeof *node->options);
    if (!node->options) return;
    if (!kind->desc.stand_in) check_names(linker, site, kind, options, count);
    /* One that is missing may be one that is misspelt. */
    const bool misspelt = linker->defs->tags->problems.count > errors;
    gas_type any = GAS_TYPE_ANY;
    bool untyped = false; /* The variable that gives `any` is in error. */
    for (size_t i = 0; i < kind->options.count; i++) {
        gas_option_desc wanted =
            i < kind->desc.options.count ? kind->desc.options.items[i] : GASI_AGAIN_OPTION;
        const gasi_site *at = GASI_BELOW(site, wanted.name);
        const char *text = gasi_option_text(options, count, wanted.name);
        gasi_operand *operand = &node->options[i];
        if (!text && !wanted.fallback && !misspelt)
            gasi_link_error(linker, site, GAS_ERROR_INVALID, "%s needs the option `%s`",
                            gasi_short_kind_name(kind), wanted.name);
        if (!text && wanted.fallback && *wanted.fallback) text = wanted.fallback;
        const bool takes_any = wanted.type == GAS_TYPE_ANY;
        if (takes_any && untyped) text = NULL;
        if (takes_any) wanted.type = any;
        if (text && gasi_names_actor_as_place(kind, i, text)) wanted.type = GAS_TYPE_ACTOR;
        operand->literal = (gas_variant){wanted.type, .text = ""};
        if (text && gasi_is_left_to_action(kind, i, text)) continue;
        if (text) *operand = gasi_link_operand(scope, at, &wanted, text);
        if (text && operand->source == GASI_NAMED)
            check_actor_name(scope, at, gasi_trim(gasi_slice_of(text)));
        if (needs_scope(node, operand)) node->has_formulas = true;
        if (takes_any) any = operand->literal.type;
        untyped = untyped || (takes_any && any == GAS_TYPE_ANY);
        if (operand->literal.given &&
            (wanted.type == GAS_TYPE_INPUTS || wanted.type == GAS_TYPE_OUTPUTS))
            add_pins(linker, at,
                     wanted.type == GAS_TYPE_INPUTS ? &node->input_names : &node->output_names,
                     &operand->literal);
    }
    if (kind->desc.resume)
        node->again = (gasi_again)node->options[kind->desc.options.count].literal.number;
    if (kind->action && linker->defs->tags->problems.count == errors)
        gasi_link_node_step(scope, site, node, options, count);
    if (kind->built->link) kind->built->link(scope, site, node);
}
