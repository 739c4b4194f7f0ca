/* Builds the tree from libyaml's events. */
#include "content/document.h"
#include "core/numbers.h"

#include <yaml.h>

/* Aliases may add this much, and ten times the file's own size. */
enum { ALIAS_ALLOWANCE = 1000000 };

typedef struct builder {
    yaml_parser_t parser;
    yaml_event_t event;
    gasi_arena *arena;
    gasi_problems *problems;
    const char *file;
    gasi_slice text;
    gasi_cursor cursor; /* At the last scalar. */
    gasi_array stack;   /* The children of the collections that are open. */
    gasi_name_map anchors;
    uint64_t aliased;
} builder;

static gas_problem at_mark(const builder *b, yaml_mark_t mark, gas_status status) {
    return (gas_problem){.status = status,
                         .file = b->file,
                         .line = (uint32_t)mark.line + 1,
                         .column = (uint32_t)mark.column + 1};
}

static void *stop(const builder *b, gas_status status, const char *why) {
    gasi_report(b->problems, at_mark(b, b->event.start_mark, status), "%s", why);
    return NULL;
}

static void *no_memory(const builder *b) {
    return stop(b, GAS_ERROR_NO_MEMORY, "out of memory");
}

/* For unquoted text with a sign in it that means something to YAML. `line` has the problem. */
static const char *cure_by_quoting(const yaml_parser_t *parser, gasi_slice line) {
    gasi_cursor cursor = {.at = line.text};
    for (size_t i = 0; i < parser->problem_mark.column; i++)
        gasi_step_cursor(&cursor);
    const char *colon = memchr(line.text, ':', line.length);
    const bool is_in_value = colon && colon < cursor.at;
    const char *context = parser->context ? parser->context : "";
    if (strstr(context, "alias") || strstr(context, "anchor") || (is_in_value && *cursor.at == '-'))
        return "; a formula that starts with *, & or '- ' must be in quotes";
    if (is_in_value && (*cursor.at == ':' || *cursor.at == '?'))
        return "; put each key after a comma or on a line of its own, and a formula that has ': ' "
               "in quotes";
    if (is_in_value && colon[1 + strspn(colon + 1, " ")] == '"')
        return "; a formula that starts with \" must be quoted whole, as '\"Max Health\" / 2'";
    return "";
}

static void report_syntax(const builder *b) {
    const yaml_parser_t *parser = &b->parser;
    yaml_mark_t mark = parser->problem_mark;
    const char *line = b->text.text;
    const bool by_offset = parser->error == YAML_READER_ERROR;
    size_t lines = 0;
    for (size_t i = 0;
         i < b->text.length && (by_offset ? i < parser->problem_offset : lines < mark.line); i++)
        if (b->text.text[i] == '\n') {
            line = b->text.text + i + 1;
            lines++;
        }
    if (by_offset)
        mark = (yaml_mark_t){0, lines,
                             gasi_count_characters((gasi_slice){
                                 line, parser->problem_offset - (size_t)(line - b->text.text)})};
    const gasi_slice rest = {line, strcspn(line, "\n")};
    const char *cure = "";
    if (by_offset)
        cure = "; save the file as UTF-8";
    else if (line[strspn(line, " ")] == '\t')
        cure = "; YAML is indented with spaces, not tabs";
    else if (strstr(b->text.text, ":\xC2\xA0"))
        cure = "; the file has a no-break space after a colon, where YAML needs a plain one";
    else if (memchr(rest.text, '!', rest.length) ||
             (memchr(rest.text, '"', rest.length) && strcspn(line, "&|") < rest.length))
        cure = "; a condition that starts with ! or \" must be quoted whole, as '!Stunned'";
    else
        cure = cure_by_quoting(parser, rest);
    gasi_report(
        b->problems,
        at_mark(b, mark,
                parser->error == YAML_MEMORY_ERROR ? GAS_ERROR_NO_MEMORY : GAS_ERROR_SYNTAX),
        "%s%s%s%s", parser->problem ? parser->problem : "out of memory", parser->context ? " " : "",
        parser->context ? parser->context : "", cure);
}

static bool next_event(builder *b) {
    yaml_event_delete(&b->event);
    if (yaml_parser_parse(&b->parser, &b->event)) return true;
    report_syntax(b);
    return false;
}

/* Anchors tell case apart and the map does not, so the key is the name in hexadecimal. */
static gasi_slice anchor_key(const builder *b, const yaml_char_t *anchor) {
    const size_t length = strlen((const char *)anchor);
    char *key = gasi_arena_take(b->arena, 2 * length + 1);
    for (size_t i = 0; key && i < 2 * length; i++)
        key[i] = (char)('a' + (anchor[i / 2] >> (i % 2 * 4) & 15));
    return (gasi_slice){key, 2 * length};
}

static const gasi_yaml *read_alias(builder *b) {
    const gasi_slice key = anchor_key(b, b->event.data.alias.anchor);
    if (!key.text) return no_memory(b);
    const gasi_yaml *node = gasi_name_map_find(&b->anchors, key);
    if (!node)
        return stop(
            b, GAS_ERROR_SYNTAX,
            "the alias names no anchor that has ended before it; a formula that starts with * must be in quotes");
    b->aliased += node->weight;
    if (b->aliased > ALIAS_ALLOWANCE + 10 * (uint64_t)b->text.length)
        return stop(b, GAS_ERROR_LIMIT,
                    "the aliases multiply past the limit of 1 MB plus ten times the file");
    return node;
}

/* Scalars come in the order of the file, so the cursor passes over it once. */
static const char *text_at(builder *b, const gasi_yaml *node) {
    gasi_cursor *cursor = &b->cursor;
    while (*cursor->at && (cursor->line < node->line ||
                           (cursor->line == node->line && cursor->column < node->column)))
        gasi_step_cursor(cursor);
    return cursor->at;
}

static bool read_scalar(builder *b, gasi_yaml *node) {
    node->written = text_at(b, node);
    const char *text = (const char *)b->event.data.scalar.value;
    node->count = (uint32_t)b->event.data.scalar.length;
    node->weight += node->count;
    node->quoted = node->quoted || b->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    node->folded = !node->quoted && b->event.end_mark.line > b->event.start_mark.line;
    node->text = gasi_arena_text(b->arena, text, node->count);
    if (!node->text) return no_memory(b);
    if (strlen(text) != node->count)
        return stop(b, GAS_ERROR_SYNTAX, "the text holds a zero character");
    const bool null = !node->quoted && !node->broken &&
                      (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0);
    node->type = null ? GASI_NULL : GASI_SCALAR;
    if (null) node->count = 0;
    return true;
}

static bool push(builder *b, const gasi_yaml *node) {
    const gasi_yaml **top = gasi_array_push(b->arena->memory, &b->stack, sizeof(void *));
    if (top) *top = node;
    return top || no_memory(b);
}

static const gasi_yaml **stack_at(const builder *b, size_t index) {
    return (const gasi_yaml **)b->stack.items + index;
}

static bool is_merge(const gasi_yaml *key) {
    return !key->quoted && strcmp(key->text, "<<") == 0;
}

/* Adds the pairs of the maps that `<<` names. They come last, so the map's own win. */
static bool push_merged(builder *b, size_t start, size_t end) {
    for (size_t i = start; i < end; i += 2) {
        const gasi_yaml *sources = *stack_at(b, i + 1);
        for (size_t j = 0; is_merge(*stack_at(b, i)) && j < gasi_item_count(sources); j++) {
            const gasi_yaml *source = gasi_item_at(sources, j);
            if (source->type != GASI_MAP)
                gasi_report(b->problems, gasi_place_of(source, GAS_ERROR_INVALID),
                            "only a map can be merged with <<");
            for (size_t k = 0; source->type == GASI_MAP && k < 2 * (size_t)source->count; k++)
                if (!push(b, source->items[k])) return false;
        }
    }
    return true;
}

/* ---- Between braces a key needs no colon, so a slip there makes a key of what is left over. ----
 */

const char *gasi_cure_for_joined_pair(const char *text) {
    if (strchr(text, ':')) return "; put a plain space after the colon";
    if (strstr(text, "\xEF\xBC\x9A")) return "; write ': ' in place of the full-width colon";
    if (strchr(text, '=') || strstr(text, "\xEF\xBC\x9D")) return "; write ': ' in place of the =";
    return NULL;
}

/* The characters between the end of unquoted text and a later node, or -1 if a line ends there. */
static long gap_between(const gasi_yaml *text, const gasi_yaml *later) {
    if (text->line != later->line) return -1;
    const size_t width = gasi_count_characters(gasi_slice_of(text->text));
    return (long)later->column - (long)text->column - (long)width;
}

/* A value that is left out lies at the next comma or brace, so ": " would leave a gap of two. */
static bool has_no_colon(const gasi_yaml *const *pair) {
    return !pair[0]->quoted && pair[1]->type == GASI_NULL && !*pair[1]->text &&
           gap_between(pair[0], pair[1]) < 2;
}

static bool is_plain_number(const gasi_yaml *node) {
    double number;
    return !node->quoted && gasi_parse_number(gasi_slice_of(node->text), &number);
}

/* As in {Health: 1,500} and {1,5: 20}. Gives the pair that the comma has made, or NULL. */
static const gasi_yaml **split_by_comma(const builder *b, const gasi_yaml **pair) {
    const gasi_yaml **next = pair + 2;
    if (has_no_colon(pair) == has_no_colon(next)) return NULL;
    const gasi_yaml *left = has_no_colon(pair) ? pair[0] : pair[1];
    const bool goes_on = !next[0]->quoted && strspn(next[0]->text, "0123456789") > 0;
    if (!is_plain_number(left) || !goes_on || gap_between(left, next[0]) != 1) return NULL;
    gasi_report(
        b->problems, gasi_place_of(left, GAS_ERROR_SYNTAX),
        "the comma in %s,%.*s ends the number; write it with a decimal point, and no mark of "
        "thousands",
        left->text, GASI_SHOW(gasi_slice_of(next[0]->text)));
    return has_no_colon(pair) ? pair : next;
}

static const gasi_yaml REFUSED = {.type = GASI_SCALAR, .broken = true, .spoiled = true, .text = ""};

static void refuse_leftover_keys(const builder *b, size_t start) {
    for (size_t i = start; i < b->stack.count; i += 2) {
        const gasi_yaml **pair = stack_at(b, i);
        const char *cure = has_no_colon(pair) ? gasi_cure_for_joined_pair(pair[0]->text) : NULL;
        if (cure) {
            gasi_report(b->problems, gasi_place_of(pair[0], GAS_ERROR_SYNTAX),
                        "'%.*s' is read as one key with no value%s",
                        GASI_SHOW(gasi_slice_of(pair[0]->text)), cure);
            pair[0] = &REFUSED;
        }
        const gasi_yaml **leftover = i + 2 < b->stack.count ? split_by_comma(b, pair) : NULL;
        if (leftover) leftover[0] = &REFUSED;
    }
}

/* ---- Between braces or square brackets, a comma ends an unquoted formula such as min(a, b). ----
 */

static long count_open_brackets(const gasi_yaml *node) {
    long open = 0;
    for (const char *at = node->text; *at; at++)
        open += (*at == '(') - (*at == ')');
    return open;
}

static bool is_unquoted_text(const gasi_yaml *node) {
    return node->type == GASI_SCALAR && !node->quoted && !node->broken;
}

/* The pieces after the first are a list's items, or a map's keys. Gives the last that it has read.
 */
static size_t refuse_split_formula(const builder *b, size_t first, bool in_map) {
    const gasi_yaml *start = *stack_at(b, first);
    long open = is_unquoted_text(start) ? count_open_brackets(start) : 0;
    size_t last = first;
    for (size_t next = first + 1; open > 0; next += in_map ? 2 : 1) {
        if (next == b->stack.count || !is_unquoted_text(*stack_at(b, next)) ||
            (in_map && !has_no_colon(stack_at(b, next))))
            return last;
        open += count_open_brackets(*stack_at(b, next));
        last = next;
    }
    if (last == first) return last;

    char whole[200];
    gasi_writer writer = gasi_writer_on(whole, sizeof whole);
    for (size_t i = first; i <= last; i++) {
        if ((*stack_at(b, i))->type == GASI_NULL) continue;
        gasi_write(&writer, "%s%s", i == first ? "" : ", ", (*stack_at(b, i))->text);
        *stack_at(b, i) = &REFUSED;
    }
    gasi_report(b->problems, gasi_place_of(start, GAS_ERROR_SYNTAX),
                "between %s, YAML splits a formula at each comma; put it in quotes, as \"%s%s\"",
                in_map ? "{ and }" : "[ and ]", whole, writer.length < sizeof whole ? "" : "...");
    return last;
}

/* Any other list may be of names, which can have brackets in them. Its key lies below it. */
static bool is_list_of_formulas(const builder *b, size_t start) {
    static const char *const KEYS[] = {"all", "any", "none", "numbers"};
    for (size_t i = 0; start && i < GASI_COUNT(KEYS); i++)
        if (strcmp((*stack_at(b, start - 1))->text, KEYS[i]) == 0) return true;
    return false;
}

static void refuse_split_formulas(const builder *b, size_t start, bool in_map) {
    if (!in_map && !is_list_of_formulas(b, start)) return;
    for (size_t i = start; i < b->stack.count; i++)
        if (!in_map || (i - start) % 2) i = refuse_split_formula(b, i, in_map);
}

/* ---- Collections ---- */

static bool is_usable_key(const builder *b, const gasi_yaml *key) {
    if (key->type <= GASI_SCALAR) return !key->broken && !is_merge(key);
    gasi_report(b->problems, gasi_place_of(key, GAS_ERROR_INVALID), "a key must be text");
    return false;
}

/* Leaves on the stack the pairs that the map has, merged ones included. */
static bool tidy_map(builder *b, size_t start) {
    const size_t own_end = b->stack.count;
    if (own_end == start) return true;
    if (!push_merged(b, start, own_end)) return false;
    size_t pairs = 0;
    size_t own_pairs = 0;
    const gasi_yaml **items = stack_at(b, start);
    for (size_t i = start; i < b->stack.count; i += 2) {
        if (!is_usable_key(b, *stack_at(b, i))) continue;
        items[2 * pairs] = *stack_at(b, i);
        items[2 * pairs + 1] = *stack_at(b, i + 1);
        pairs++;
        own_pairs += i < own_end;
    }
    if (!gasi_drop_repeated_keys(b->arena, b->problems, items, &pairs, own_pairs))
        return no_memory(b);
    b->stack.count = start + 2 * pairs;
    return true;
}

static const gasi_yaml *read_node(builder *b, unsigned depth);

static bool read_children(builder *b, gasi_yaml *node, unsigned depth) {
    const size_t start = b->stack.count;
    node->type = b->event.type == YAML_MAPPING_START_EVENT ? GASI_MAP : GASI_LIST;
    node->height = 1;
    const bool is_map = node->type == GASI_MAP;
    const bool is_flow = is_map ? b->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                                : b->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    for (;;) {
        if (!next_event(b)) return false;
        if (b->event.type == YAML_MAPPING_END_EVENT || b->event.type == YAML_SEQUENCE_END_EVENT)
            break;
        const gasi_yaml *child = read_node(b, depth + 1);
        if (!child || !push(b, child)) return false;
        node->weight += child->weight;
        if (child->height >= node->height) node->height = (uint8_t)(child->height + 1);
    }
    if (is_flow) refuse_split_formulas(b, start, is_map);
    if (is_flow && is_map) refuse_leftover_keys(b, start);
    for (size_t i = start; i < b->stack.count; i++)
        if ((*stack_at(b, i))->spoiled) node->spoiled = true;
    if (is_map && !tidy_map(b, start)) return false;
    const size_t count = b->stack.count - start;
    node->items =
        gasi_arena_copy(b->arena, count ? stack_at(b, start) : NULL, count * sizeof(void *));
    node->count = (uint32_t)(node->type == GASI_MAP ? count / 2 : count);
    b->stack.count = start;
    return node->items || no_memory(b);
}

static void read_type_tag(const builder *b, gasi_yaml *node, const char *tag) {
    static const char STANDARD[] = "tag:yaml.org,2002:";
    if (!tag) return;
    node->quoted = strcmp(tag, "tag:yaml.org,2002:str") == 0;
    if (strncmp(tag, STANDARD, sizeof STANDARD - 1) == 0) return;
    node->broken = true;
    gasi_report(b->problems, gasi_place_of(node, GAS_ERROR_SYNTAX),
                "YAML reads %.*s as a type tag; quote the whole condition, as \"%.*s%s\"",
                GASI_SHOW(gasi_slice_of(tag)), GASI_SHOW(gasi_slice_of(tag)),
                tag[0] && tag[1] ? "" : "Stunned");
}

static const gasi_yaml *read_node(builder *b, unsigned depth) {
    const yaml_event_t *event = &b->event;
    if (event->type == YAML_ALIAS_EVENT) {
        const gasi_yaml *node = read_alias(b);
        return node && depth + node->height > GAS_MAX_NESTING
                   ? stop(b, GAS_ERROR_LIMIT, GASI_TOO_DEEP)
                   : node;
    }
    const bool scalar = event->type == YAML_SCALAR_EVENT;
    if (!scalar && depth == GAS_MAX_NESTING) return stop(b, GAS_ERROR_LIMIT, GASI_TOO_DEEP);
    /* The three kinds of event start with the same two members. */
    const yaml_char_t *anchor = event->data.scalar.anchor;
    const gasi_slice key = anchor ? anchor_key(b, anchor) : gasi_slice_of(NULL);
    gasi_yaml *node = key.text ? gasi_arena_take(b->arena, sizeof *node) : NULL;
    if (!node) return no_memory(b);
    const gas_problem place = at_mark(b, event->start_mark, GAS_OK);
    *node = (gasi_yaml){
        .line = place.line, .column = place.column, .weight = 1, .file = b->file, .text = ""};
    const char *tag = (const char *)event->data.scalar.tag;
    /* The rest of such a condition would be misread as other keys. */
    if (tag && strchr(tag, '('))
        return stop(
            b, GAS_ERROR_SYNTAX,
            "YAML reads a ! here as a type tag; quote the whole condition, as \"!has(target, Tag)\"");
    read_type_tag(b, node, tag);
    if (!(scalar ? read_scalar(b, node) : read_children(b, node, depth))) return NULL;
    if (!key.length) return node;
    if (gasi_name_map_find(&b->anchors, key))
        gasi_name_map_remove(&b->anchors, b->arena->memory, key);
    return gasi_name_map_add(&b->anchors, b->arena, key, node) ? node : no_memory(b);
}

/* Empty documents, such as a last `---` leaves, do not count. */
static const gasi_yaml *read_stream(builder *b) {
    static const gasi_yaml NOTHING = {.text = ""};
    const gasi_yaml *root = &NOTHING;
    while (next_event(b)) {
        if (b->event.type == YAML_STREAM_END_EVENT) return root;
        if (b->event.type != YAML_DOCUMENT_START_EVENT) continue;
        const gasi_yaml *node = next_event(b) ? read_node(b, 0) : NULL;
        if (!node) return NULL;
        if (node->type == GASI_NULL) continue;
        if (root != &NOTHING) {
            gasi_report(b->problems, gasi_place_of(node, GAS_ERROR_SYNTAX),
                        "a second document starts here; join the two, or move it to a file and "
                        "include that");
            return NULL;
        }
        root = node;
    }
    return NULL;
}

const gasi_yaml *gasi_parse_yaml(gasi_arena *arena, gasi_slice text, const char *file,
                                 gasi_problems *problems) {
    builder b = {.arena = arena,
                 .problems = problems,
                 .file = file,
                 .text = text,
                 .cursor = {text.text, .line = 1, .column = 1}};
    if (!yaml_parser_initialize(&b.parser)) return no_memory(&b);
    yaml_parser_set_input_string(&b.parser, (const unsigned char *)text.text, text.length);
    const gasi_yaml *root = read_stream(&b);
    yaml_event_delete(&b.event);
    yaml_parser_delete(&b.parser);
    gasi_array_free(arena->memory, &b.stack, sizeof(void *));
    gasi_name_map_free(&b.anchors, arena->memory);
    return root;
}
