/* Criteria from text. The grammar is that of tag queries, with comparisons added. */
#include "scenario/fight/criteria.h"

#include "content/schema.h"
#include "core/numbers.h"

static const char SIGNS[] = "&|!()=<>%\" \t\r\n";

typedef struct parser {
    const gasi_script_reader *reader;
    const gasi_yaml *node;
    const char *text;
    const char *at;
    size_t depth;
} parser;

static char peek(parser *p) {
    while (gasi_is_space(*p->at))
        p->at++;
    return *p->at;
}

static bool take(parser *p, const char *sign) {
    const bool found = peek(p) && strncmp(p->at, sign, strlen(sign)) == 0;
    if (found) p->at += strlen(sign);
    return found;
}

static bool expected(const parser *p, const char *what) {
    const size_t done = gasi_count_characters((gasi_slice){p->text, (size_t)(p->at - p->text)});
    return gasi_complain(p->reader->reading, p->node, GAS_ERROR_SYNTAX,
                         "expected %s at character %zu of '%.*s'", what, done + 1,
                         GASI_SHOW(gasi_slice_of(p->text)));
}

/* A word as a node of its own, at the place of the whole, for the look-ups that take one. */
static bool read_word(parser *p, const char *what, gasi_yaml *word) {
    const bool quoted = take(p, "\"");
    const size_t length = strcspn(p->at, quoted ? "\"" : SIGNS);
    *word = (gasi_yaml){GASI_SCALAR,
                        quoted,
                        .line = p->node->line,
                        .column = p->node->column,
                        .count = (uint32_t)length,
                        .file = p->node->file,
                        .text = gasi_arena_text(&p->reader->reading->arena, p->at, length)};
    p->at += length;
    if (!word->text) return gasi_out_of_memory(p->reader->reading);
    if (!length) return expected(p, what);
    return !quoted || take(p, "\"") || expected(p, "a closing quote");
}

/* `word` has been read: an attribute, or the start of stacks(Effect). */
static bool read_measured(parser *p, gasi_yaml word, double percent, gasi_quantity *quantity) {
    const bool stacks = !word.quoted && strcmp(word.text, "stacks") == 0 && take(p, "(");
    if (stacks && !(read_word(p, "an effect", &word) && (take(p, ")") || expected(p, ")"))))
        return false;
    const gas_kind kind = stacks ? GAS_KIND_EFFECT : GAS_KIND_ATTRIBUTE;
    *quantity = (gasi_quantity){stacks ? GASI_OF_STACKS : GASI_OF_ATTRIBUTE,
                                gasi_look_up_name(p->reader, &word, kind).id, percent};
    return quantity->id;
}

static bool read_right(parser *p, gasi_quantity *quantity) {
    gasi_yaml word;
    double number;
    if (!read_word(p, "a number or an attribute", &word)) return false;
    if (word.quoted || !gasi_parse_number(gasi_slice_of(word.text), &number))
        return read_measured(p, word, 100, quantity);
    *quantity = (gasi_quantity){GASI_CONSTANT, .number = number};
    if (!take(p, "%")) return true;
    if (!take(p, "of ")) return expected(p, "what it is a share of, as in '30% of MaxHealth',");
    return read_word(p, "an attribute", &word) && read_measured(p, word, number, quantity);
}

static bool read_comparison(parser *p, gasi_yaml word, gasi_criterion *criterion) {
    static const struct {
        const char *sign;
        unsigned passes;
    } COMPARISONS[] = {{"<=", GASI_LESS | GASI_EQUAL},
                       {">=", GASI_GREATER | GASI_EQUAL},
                       {"!=", GASI_LESS | GASI_GREATER},
                       {"==", GASI_EQUAL},
                       {"=", GASI_EQUAL},
                       {"<", GASI_LESS},
                       {">", GASI_GREATER}};
    criterion->kind = GASI_COMPARES;
    if (!read_measured(p, word, 100, &criterion->left)) return false;
    for (size_t i = 0; i < GASI_COUNT(COMPARISONS) && !criterion->passes; i++)
        if (take(p, COMPARISONS[i].sign)) criterion->passes = COMPARISONS[i].passes;
    return criterion->passes ? read_right(p, &criterion->right)
                             : expected(p, "<, <=, >, >=, == or !=");
}

static gasi_criterion *read_test(parser *p) {
    gasi_criterion *criterion = gasi_take(p->reader->reading, 1, sizeof *criterion);
    const bool exact = take(p, "=");
    gasi_yaml word;
    if (!criterion || !read_word(p, "a tag or a comparison", &word)) return NULL;
    if (!exact && peek(p) && strchr("<>=!(", *p->at))
        return read_comparison(p, word, criterion) ? criterion : NULL;
    criterion->kind = exact ? GASI_HAS_EXACT_TAG : GASI_HAS_TAG;
    criterion->tag = gasi_look_up_name(p->reader, &word, GASI_KIND_TAG).tag;
    return criterion->tag.id ? criterion : NULL;
}

static gasi_criterion *make_group(const parser *p, gasi_criterion_kind kind,
                                  const gasi_criterion *operands) {
    gasi_criterion *group = gasi_take(p->reader->reading, 1, sizeof *group);
    if (group) *group = (gasi_criterion){kind, .operands = operands};
    return group;
}

static gasi_criterion *read_group(parser *p, gasi_criterion_kind kind);

static gasi_criterion *read_brackets(parser *p) {
    if (++p->depth > GAS_MAX_NESTING) {
        gasi_complain(p->reader->reading, p->node, GAS_ERROR_LIMIT,
                      "the condition is past the limit of %d levels of nesting", GAS_MAX_NESTING);
        return NULL;
    }
    gasi_criterion *inner =
        peek(p) == ')' ? make_group(p, GASI_ANY_OF, NULL) : read_group(p, GASI_ANY_OF);
    p->depth--;
    return inner && (take(p, ")") || expected(p, "&, | or )")) ? inner : NULL;
}

static gasi_criterion *read_operand(parser *p) {
    bool negated = false;
    while (take(p, "!"))
        negated = !negated;
    gasi_criterion *operand = take(p, "(") ? read_brackets(p) : read_test(p);
    if (operand) operand->negated = operand->negated != negated;
    return operand;
}

static gasi_criterion *read_group(parser *p, gasi_criterion_kind kind) {
    const bool any = kind == GASI_ANY_OF;
    gasi_criterion *first = NULL;
    gasi_criterion *last = NULL;
    do {
        gasi_criterion *operand = any ? read_group(p, GASI_ALL_OF) : read_operand(p);
        if (!operand) return NULL;
        if (last) last->next = operand;
        first = first ? first : operand;
        last = operand;
    } while (take(p, any ? "||" : "&&") || take(p, any ? "|" : "&"));
    return first == last ? first : make_group(p, kind, first);
}

static void read_criterion(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                           void *into) {
    (void)key;
    const char *text = NULL;
    text = gasi_read_condition(reading, node);
    if (!text) return;
    parser p = {gasi_script_reader_of(reading), node, text, text, 0};
    const gasi_criterion *criterion = read_group(&p, GASI_ANY_OF);
    if (!criterion) return;
    if (peek(&p))
        expected(&p, "&, | or the end");
    else
        *(const gasi_criterion **)into = criterion;
}

static void describe_criterion(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    gasi_refer_to(schema, &GASI_QUERY_KEYS);
}

const gasi_keys GASI_CRITERION_KEYS = {.what = "a criterion"};
const gasi_form GASI_CRITERION_FORM = {&GASI_CRITERION_KEYS, false, read_criterion,
                                       describe_criterion};
