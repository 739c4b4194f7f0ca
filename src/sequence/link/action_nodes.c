/* Linking the step of a node that does an action. See nodes/of_actions.h. */
#include "abilities/plain_steps.h"
#include "actions/link.h"
#include "effects/free_frames.h"
#include "sequence/nodes/of_actions.h"

/* The local that is given as `into`, if the node gives no variable. */
#define RESULT "$"

/* ---- Who reads each option ---- */

static bool is_own_of_front(const gasi_node_kind *kind, size_t option) {
    return kind->built->front && option < kind->built->desc.options.count;
}

/* To a graph, a bare word is the name of an actor. */
static bool is_formula_of_actor(const char *text) {
    static const char *const WORDS[] = {"self", "source", "target", "targets"};
    for (size_t i = 0; i < GASI_COUNT(WORDS); i++)
        if (gasi_slice_is(gasi_trim(gasi_slice_of(text)), WORDS[i])) return true;
    return strchr(text, '(');
}

static bool is_in_word(char letter) {
    return letter && !strchr(" \t\r\n.,+-*/%<>=!&|()[]\"", letter);
}

bool gasi_names_actor_as_place(const gasi_node_kind *kind, size_t option, const char *text) {
    if (!kind->action || option >= kind->desc.options.count || is_own_of_front(kind, option) ||
        kind->desc.options.items[option].type != GAS_TYPE_VECTOR)
        return false;
    const gasi_slice word = gasi_trim(gasi_slice_of(text));
    for (size_t i = 0; i < word.length; i++)
        if (!is_in_word(word.text[i])) return false;
    return word.length && !strchr("$0123456789", word.text[0]) && !is_formula_of_actor(text) &&
           !gasi_is_reserved_name(word) && !gasi_slice_is(word, "aim");
}

bool gasi_is_left_to_action(const gasi_node_kind *kind, size_t option, const char *text) {
    if (!kind->action || option >= kind->desc.options.count || is_own_of_front(kind, option))
        return false;
    const gas_option_desc *wanted = &kind->desc.options.items[option];
    if (wanted->list) return true;
    if (gasi_names_actor_as_place(kind, option, text)) return false;
    if (wanted->type <= GAS_TYPE_BOOL) return !kind->built->front;
    if (wanted->type == GAS_TYPE_ACTOR || wanted->type == GAS_TYPE_ACTORS)
        return is_formula_of_actor(text);
    /* Text that an action links is a formula, a query or a name. */
    if (wanted->type == GAS_TYPE_STRING) return kind->action->link || kind->action->expand;
    return wanted->type != GAS_TYPE_TAG;
}

/* ---- Feeds ---- */

typedef struct builder {
    gasi_graph_scope *scope;
    const gasi_site *site;
    gasi_graph_node *node;
    gasi_node_step *linked;
    gasi_cells locals;
    gas_option *options; /* Of the step. */
    size_t count;
    bool is_whole;
} builder;

/* NULL when out of memory. */
static gasi_feed *add_feed(gasi_linker *linker, gasi_node_step *linked, gasi_feed feed) {
    gasi_feed *kept = gasi_link_take(linker, 1, sizeof *kept);
    if (!kept) return NULL;
    *kept = feed;
    kept->next = linked->feeds;
    linked->feeds = kept;
    linked->replaces_arguments = linked->replaces_arguments || !feed.cell;
    return kept;
}

/* False if no local can hold one. */
static bool find_cell_type(gas_type type, gasi_cell_type *found) {
    static const gasi_cell_type TYPES[] = {
        [GAS_TYPE_FLOAT] = GASI_NUMBER_CELL,   [GAS_TYPE_INT] = GASI_NUMBER_CELL,
        [GAS_TYPE_BOOL] = GASI_CONDITION_CELL, [GAS_TYPE_VECTOR] = GASI_PLACE_CELL,
        [GAS_TYPE_ACTOR] = GASI_ACTOR_CELL,    [GAS_TYPE_ACTORS] = GASI_SET_CELL};
    if (type > GAS_TYPE_ACTORS || type == GAS_TYPE_STRING || type == GAS_TYPE_TAG) return false;
    *found = TYPES[type];
    return true;
}

/* Makes a local of that name, which starts as the variable or the part of the signal. */
static void feed_reference(builder *b, const gasi_site *site, gasi_slice word) {
    gasi_linker *linker = b->scope->linker;
    const size_t sign = word.text[0] == '$';
    const gasi_operand reference =
        gasi_link_reference(b->scope, site, (gasi_slice){word.text + sign, word.length - sign}, "");
    gasi_cell_type type = GASI_NUMBER_CELL;
    const bool fits = reference.literal.given && find_cell_type(reference.literal.type, &type);
    if (reference.literal.given && !fits)
        gasi_link_error(linker, site, GAS_ERROR_INVALID, "%.*s is %s, which this option cannot use",
                        GASI_SHOW(word), gasi_type_name(reference.literal.type));
    b->is_whole = b->is_whole && fits;
    if (!fits || gasi_find_cell(&b->locals, word)) return;
    const gasi_cell *cell = gasi_add_cell(
        linker, &b->locals, gasi_link_text(linker, "%.*s", (int)word.length, word.text), type);
    if (cell) add_feed(linker, b->linked, (gasi_feed){reference, .cell = cell});
}

static void feed_references_in(builder *b, const gasi_site *site, const char *text) {
    for (const char *at = text; *at;) {
        gasi_slice word = {at, 0};
        while (is_in_word(at[word.length]))
            word.length++;
        const bool is_member = at > text && at[-1] == '.';
        if (word.length && !is_member &&
            (*at == '$' || gasi_slice_is(word, "instigator") || gasi_slice_is(word, "originator")))
            feed_reference(b, site, word);
        at += word.length ? word.length : 1;
    }
}

/* No local of a designer's has a dot in its name. */
static const gasi_cell *add_local(builder *b, const char *name, gasi_cell_type type) {
    gasi_linker *linker = b->scope->linker;
    const gasi_cell *cell =
        gasi_add_cell(linker, &b->locals, gasi_link_text(linker, "node.%s", name), type);
    b->is_whole = b->is_whole && cell;
    return cell;
}

/* Traces show it. A game's option may have any name, which a formula could misread. */
static const char *local_for(const builder *b, uint32_t place) {
    const gasi_node_kind *kind = b->node->kind;
    return kind->built->front ? kind->action->desc.options.items[place].name
                              : gasi_link_text(b->scope->linker, "option%u", place);
}

/* Gives the text by which the step reads an option that the graph has linked. */
static const char *feed_option(builder *b, const gasi_operand *option, uint32_t place,
                               const char *text) {
    gasi_linker *linker = b->scope->linker;
    const gas_type type = option->literal.type;
    gasi_cell_type cell_type = GASI_ACTOR_CELL;
    if (option->source == GASI_LITERAL && type <= GAS_TYPE_INT)
        return gasi_link_text(linker, "%s", gasi_format_number(option->literal.number, 17).text);
    if (option->source == GASI_LITERAL && type == GAS_TYPE_BOOL)
        return option->literal.number != 0 ? "true" : "false";
    if (option->source == GASI_LITERAL && type != GAS_TYPE_STRING) return text;
    if (type != GAS_TYPE_ACTORS && !find_cell_type(type, &cell_type)) {
        add_feed(linker, b->linked, (gasi_feed){.option = option, .argument = (uint8_t)place});
        return GASI_GIVEN_LATER;
    }
    const gasi_cell *cell = add_local(b, local_for(b, place), cell_type);
    if (!cell) return NULL;
    if (type == GAS_TYPE_ACTORS) {
        b->linked->recipients = option;
        b->linked->recipient = cell;
    } else {
        add_feed(linker, b->linked, (gasi_feed){.option = option, .cell = cell});
    }
    return cell->name;
}

/* ---- The step's options ---- */

static bool is_passed_on(const builder *b, size_t option) {
    const gasi_front *front = b->node->kind->built->front;
    return !front || !front->passes_on || front->passes_on(b->scope, b->node, option);
}

/* The signal carries it, whether or not a variable is to keep it. */
static bool is_result(const gasi_node_kind *kind, const gas_option_desc *option) {
    return !kind->built->front && option->type == GAS_TYPE_STRING &&
           strcmp(option->name, "into") == 0;
}

static void pass_on_option(builder *b, size_t option, const char *written) {
    const gasi_node_kind *kind = b->node->kind;
    const gas_option_desc *own = &kind->desc.options.items[option];
    const gasi_operand *operand = &b->node->options[option];
    const uint32_t place = gasi_place_in_action(kind, option);
    if (place == GASI_UNLISTED || !is_passed_on(b, option)) return;
    const gas_option_desc *wanted = &kind->action->desc.options.items[place];
    const char *text = written ? written : own->fallback;
    if (text && gasi_is_left_to_action(kind, option, text)) {
        if (!written && is_result(kind, own)) b->options[b->count++] = (gas_option){"into", RESULT};
        if (!written) return;
        feed_references_in(b, GASI_BELOW(b->site, own->name), text);
    } else if (!operand->literal.given) {
        b->is_whole = b->is_whole && own->fallback;
        return;
    } else if (operand->source == GASI_RUN_LEVEL && strcmp(wanted->name, "level") == 0) {
        return;
    } else {
        text = feed_option(b, operand, place, text);
    }
    /* An action may refuse recipients that are of no use, so default ones are given afterwards. */
    if (written || own->type != GAS_TYPE_ACTORS || !wanted->fallback)
        b->options[b->count++] = (gas_option){wanted->name, text};
}

static const char *map_of(const gasi_action *action) {
    for (size_t i = 0; i < action->desc.options.count; i++) {
        const gas_option_desc *option = &action->desc.options.items[i];
        if (option->type == GAS_TYPE_FLOAT && option->list) return option->name;
    }
    return NULL;
}

static void pass_on_entry(builder *b, const gas_option *given) {
    const char *map = map_of(b->node->kind->action);
    const gasi_site *site = GASI_BELOW(b->site, given->name);
    if (!gasi_link_require(b->scope->linker, site, map, "this kind of node takes no `with`"))
        return;
    const char *text = given->value ? given->value : "";
    feed_references_in(b, site, text);
    b->options[b->count++] =
        (gas_option){gasi_link_text(b->scope->linker, "%s.%s", map, gasi_with_name(given)), text};
}

static void pass_on_options(builder *b, const gas_option *written, size_t count) {
    const gasi_node_kind *kind = b->node->kind;
    const gasi_front *front = kind->built->front;
    for (size_t i = 0; i < kind->desc.options.count; i++)
        pass_on_option(b, i, gasi_option_text(written, count, kind->desc.options.items[i].name));
    for (size_t i = 0; i < count; i++)
        if (gasi_with_name(&written[i])) pass_on_entry(b, &written[i]);
    if (front && front->sets) b->options[b->count++] = (gas_option){front->sets, "true"};
}

/* ---- The step ---- */

/* Its `steps` only note whose turn it is, so that the node can fire for each. */
static void give_body(gasi_step_linker *in) {
    gasi_emit_step(in, NULL, gasi_note_turn);
    gasi_step *step = gasi_step_at(in, 0);
    step->next = step->otherwise = step->body_end = in->steps.count;
}

static void give_recipient(builder *b, gasi_step_linker *in, gasi_step *step) {
    gasi_node_step *linked = b->linked;
    if (step->recipients == GASI_NO_RECIPIENTS) linked->recipients = NULL;
    if (!linked->recipients) return;
    ((gasi_argument *)step->arguments)[step->recipients].term =
        gasi_link_step_formula(in, b->site, linked->recipient->name, GASI_ACTOR_TERM);
    const char *usual = step->action->desc.options.items[step->recipients].fallback;
    linked->recipient_is_target =
        !b->node->kind->built->front && gasi_slice_is(gasi_slice_of(usual), "target");
}

static const gasi_variable *variable_in(const builder *b, const gasi_cell *cell) {
    for (const gasi_feed *feed = b->linked->feeds; feed; feed = feed->next)
        if (feed->cell == cell) return feed->operand.variable;
    return NULL;
}

/* A local would be gone before any other node could read it. */
static void link_results(builder *b) {
    const gasi_action *action = b->node->kind->action;
    for (const gas_option *option = b->options; option < b->options + b->count; option++) {
        const gasi_cell *cell = gasi_find_cell(&b->locals, gasi_slice_of(option->value));
        if (!cell || !cell->assigned) continue;
        gasi_variable *variable = (gasi_variable *)variable_in(b, cell);
        if (variable) variable->is_written = true;
        gasi_link_require(b->scope->linker, GASI_BELOW(b->site, option->name),
                          variable || strcmp(cell->name, RESULT) == 0,
                          "expected a variable, as $name");
        if (cell->type == GASI_ACTOR_CELL && !(action->traits & GASI_HAS_BODY))
            b->linked->made = cell;
    }
}

/* A trace leaves out an option whose text is its fallback. */
static void hide_result(gasi_step *step) {
    for (size_t i = 0; step->arguments && i < step->action->desc.options.count; i++) {
        gasi_argument *argument = (gasi_argument *)&step->arguments[i];
        const gas_option_desc *option = &step->action->desc.options.items[i];
        if (gasi_slice_is(gasi_slice_of(option->name), "into") &&
            gasi_slice_is(gasi_slice_of(argument->text), RESULT))
            argument->text = option->fallback;
    }
}

static bool is_part_of_signal_or_run(const gasi_operand *actors) {
    return actors && actors->source >= GASI_INSTIGATOR && actors->source <= GASI_TARGETS;
}

static void link_step(builder *b, const gas_step_desc *desc) {
    gasi_linker *linker = b->scope->linker;
    const gasi_action *action = b->node->kind->action;
    gasi_needs *needs = gasi_link_take(linker, 1, sizeof *needs);
    if (!needs) return;
    gasi_step_linker in = gasi_linker_of_free_steps(linker, "a node", needs);
    in.locals = &b->locals;
    in.fills_arguments = true;
    in.takes_names = b->node->kind->built->front;
    if (b->linked->needs_run || b->scope->ability) in.refuses &= ~(unsigned)GASI_NEEDS_RUN;
    gasi_link_steps(&in, (gasi_step_descs){desc, 1, 0});
    if (!in.steps.count) return;
    if (action->traits & GASI_HAS_BODY) give_body(&in);
    gasi_step *step = gasi_step_at(&in, 0);
    step->has_else = true;
    if (step->arguments) give_recipient(b, &in, step);
    link_results(b);
    hide_result(step);
    b->linked->is_plain = in.steps.count == 1 && gasi_only_applies(step) &&
                          is_part_of_signal_or_run(b->linked->recipients);
    b->linked->steps = in.steps;
    b->linked->steps.local_bytes = b->locals.bytes;
    gasi_link_require(linker, b->site, b->locals.bytes + sizeof(double) <= GASI_MOST_LOCAL_BYTES,
                      "the node reads more variables than a step can have locals");
}

void gasi_link_node_step(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node,
                         const gas_option *options, size_t count) {
    gasi_linker *linker = scope->linker;
    const gasi_action *action = node->kind->action;
    const gasi_front *front = node->kind->built->front;
    gas_step_desc *desc = gasi_link_take(linker, 1, sizeof *desc);
    builder b = {scope,
                 site,
                 node,
                 gasi_link_take(linker, 1, sizeof *b.linked),
                 .options = gasi_link_take(linker, node->kind->desc.options.count + count + 1,
                                           sizeof *b.options),
                 .is_whole = true};
    if (!desc || !b.linked || !b.options || !is_passed_on(&b, 0)) return;
    b.linked->needs_run = action->traits & GASI_NEEDS_RUN || (front && front->sets);
    b.linked->tells_hit = !front;
    b.linked->spawns = strcmp(action->desc.name, "spawn") == 0;
    pass_on_options(&b, options, count);
    if (!b.is_whole) return;

    *desc = (gas_step_desc){GAS_STEP_ACTION, .name = action->desc.name,
                            .options = {b.options, b.count, sizeof *b.options}};
    linker->made_up = desc;
    linker->made_up_for = site;
    link_step(&b, desc);
    linker->made_up = NULL;
    if (b.linked->steps.count) node->step = b.linked;
}

void gasi_add_node_entry(gasi_graph_scope *scope, gasi_graph_node *node, const gasi_operand *tag,
                         const gasi_operand *number) {
    gasi_linker *linker = scope->linker;
    gasi_node_step *linked = node->step;
    gasi_step *step = linked->steps.items;
    const uint8_t place = step->argument_count;
    gasi_argument *arguments = gasi_link_take(linker, place + 1U, sizeof *arguments);
    if (!arguments || !step->arguments ||
        !gasi_link_require(linker, NULL, place < GAS_MAX_ACTION_OPTIONS,
                           "a node has more caller values than a step can"))
        return;
    gasi_cells locals = {.bytes = linked->steps.local_bytes};
    const gasi_cell *cell = gasi_add_cell(linker, &locals, "node.amount", GASI_NUMBER_CELL);
    if (!cell) return;
    gasi_step_linker in = gasi_linker_of_free_steps(linker, "a node", &(gasi_needs){0});
    in.locals = &locals;
    memcpy(arguments, step->arguments, place * sizeof *arguments);
    arguments[place] = (gasi_argument){true, GAS_TYPE_FLOAT, .tag = tag->literal.tag};
    arguments[place].term = number->source == GASI_LITERAL
                                ? gasi_make_number(linker, number->literal.number)
                                : gasi_link_step_formula(&in, NULL, cell->name, GASI_NUMBER_TERM);
    step->arguments = arguments;
    step->argument_count++;
    linked->is_plain = false;
    linked->steps.local_bytes = locals.bytes;
    add_feed(linker, linked, (gasi_feed){.option = number, .cell = cell});
    if (tag->source != GASI_LITERAL)
        add_feed(linker, linked, (gasi_feed){.option = tag, .argument = place});
}
