/* Text to terms, by precedence climbing. Names are left for check.c to resolve.
 *
 *     formula  = operand {operator operand}     by rank: | then & then comparisons, + -, * /
 *     operand  = (- | + | !) operand | number [% [of operand]] | [=] name
 *              | name "(" [formula {, formula}] ")" | "(" [formula] ")"
 *
 * Each function gives NULL once a mistake has been reported, and parsing then stops. */
#include "formula/tokens.h"

#include <gaskit/formulas.h>

typedef struct parser {
    gasi_compiler *compiler;
    gasi_token token;  /* The next. */
    gasi_token before; /* The last that was taken. */
    unsigned nesting;
} parser;

void gasi_refuse_formula(gasi_compiler *compiler, gasi_slice at, gas_status status,
                         const char *format, ...) {
    if (compiler->stopped) return;
    char message[600];
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(message, sizeof message, format, arguments);
    va_end(arguments);
    compiler->failed = true;
    compiler->stopped = status == GAS_ERROR_LIMIT || status == GAS_ERROR_NO_MEMORY;
    compiler->report(compiler, at, status, message);
}

static void advance(parser *p) {
    p->before = p->token;
    p->token = gasi_next_token(p->compiler, p->token.text.text + p->token.text.length);
}

static bool take(parser *p, gasi_token_kind kind) {
    if (p->token.kind != kind) return false;
    advance(p);
    return true;
}

static bool take_operator(parser *p, gasi_operator op) {
    return p->token.op == op && take(p, GASI_TOKEN_OPERATOR);
}

/* ---- Mistakes ---- */

/* For a token that has come where an operator belongs. */
static const char *cure_for(const parser *p) {
    const gasi_slice text = p->token.text;
    if (gasi_slice_is(text, "and")) return "write & for and";
    if (gasi_slice_is(text, "or")) return "write | for or";
    if (gasi_slice_is(p->before.text, "not")) return "write ! for not";
    if (gasi_slice_is(text, "of")) return "a share is written as 30% of MaxHealth";
    if (gasi_slice_is(text, "x")) return "write * to multiply";
    if (gasi_slice_is(p->before.text, "if") || *text.text == '?')
        return "a choice is written as if(condition, a, b)";
    if (*text.text == '#') return "a formula has no comments";
    if (p->before.text.text[p->before.text.length - 1] == ';')
        return "put commas between arguments";
    if (gasi_slice_is(text, "has")) return "a tag is tested as has(target, Tag)";
    if (*text.text == '^') return "a power is written as pow(a, b)";
    if (p->token.kind == GASI_TOKEN_CLOSE) return "no bracket is open";
    if (p->token.kind == GASI_TOKEN_COMMA && p->before.kind == GASI_TOKEN_NUMBER)
        return "a number is written as 1500 or 0.5, with no comma";
    if (p->token.kind == GASI_TOKEN_COMMA) return "join conditions with & or |";
    if (p->token.kind == GASI_TOKEN_PERCENT || p->before.kind == GASI_TOKEN_PERCENT)
        return "% goes after a number, as in 30% of MaxHealth, and a remainder is mod(a, b)";
    if (p->token.kind == GASI_TOKEN_NAME && p->before.kind == GASI_TOKEN_NAME)
        return "put one between them, or put a name that has a space in double quotes";
    return "put one in front of it, such as * or &";
}

static gasi_term *expected_operator(const parser *p) {
    if (p->token.kind != GASI_TOKEN_MISTAKE)
        gasi_refuse_formula(p->compiler, p->token.text, GAS_ERROR_SYNTAX,
                            "expected an operator, not '%.*s'; %s", GASI_SHOW(p->token.text),
                            cure_for(p));
    return NULL;
}

static bool is_comparison(const gasi_token *token) {
    return token->kind == GASI_TOKEN_OPERATOR && token->op <= GASI_OP_NOT_EQUAL;
}

/* For two signs in a row. */
static const char *cure_for_signs(const parser *p) {
    if (p->token.op == GASI_OP_MULTIPLY && p->before.op == GASI_OP_MULTIPLY)
        return "; a power is written as pow(a, b)";
    if (is_comparison(&p->token) && is_comparison(&p->before))
        return "; the comparisons are <, <=, >, >=, == and !=";
    if (is_comparison(&p->token) && p->before.op == GASI_OP_SUBTRACT)
        return "; an actor's attribute is written as source.Power";
    return "";
}

static gasi_term *expected_operand(const parser *p) {
    if (p->token.kind == GASI_TOKEN_END && !p->before.text.length)
        gasi_refuse_formula(p->compiler, p->token.text, GAS_ERROR_SYNTAX, "the formula is empty");
    else if (p->token.kind == GASI_TOKEN_END)
        gasi_refuse_formula(p->compiler, p->before.text, GAS_ERROR_SYNTAX,
                            "expected a number or a name after '%.*s', where the text ends",
                            GASI_SHOW(p->before.text));
    else if (p->token.kind != GASI_TOKEN_MISTAKE)
        gasi_refuse_formula(p->compiler, p->token.text, GAS_ERROR_SYNTAX,
                            "expected a number or a name, not '%.*s'%s", GASI_SHOW(p->token.text),
                            cure_for_signs(p));
    return NULL;
}

static bool close_bracket(parser *p, gasi_slice open) {
    if (take(p, GASI_TOKEN_CLOSE)) return true;
    if (p->token.kind != GASI_TOKEN_END) return expected_operator(p);
    gasi_refuse_formula(p->compiler, open, GAS_ERROR_SYNTAX,
                        "this bracket is never closed; add a ), or in YAML's {} and [] put a "
                        "formula that has a comma in quotes");
    return false;
}

/* ---- Terms ---- */

/* Its text runs from `start` to the last token taken. */
static gasi_term *make(const parser *p, gasi_operator op, const char *start, gasi_term *operands) {
    gasi_compiler *compiler = p->compiler;
    if (++compiler->terms > GAS_MAX_FORMULA_TERMS) {
        gasi_refuse_formula(compiler, p->before.text, GAS_ERROR_LIMIT,
                            "the formula is past the limit of %d terms, with the named formulas "
                            "that it uses",
                            GAS_MAX_FORMULA_TERMS);
        return NULL;
    }
    gasi_term *term = gasi_arena_take(compiler->arena, sizeof *term);
    if (!term) {
        gasi_refuse_formula(compiler, p->before.text, GAS_ERROR_NO_MEMORY, "out of memory");
        return NULL;
    }
    const char *end = p->before.text.text + p->before.text.length;
    *term = (gasi_term){.op = (uint8_t)op,
                        .operands = operands,
                        .text = {start, (size_t)(end - start)},
                        .capture = GASI_NOT_CAPTURED};
    return term;
}

static gasi_term *parse_operand(parser *p);
static gasi_term *parse_formula(parser *p, unsigned least_rank);

static gasi_term *parse_number(parser *p) {
    const gasi_token token = p->before;
    const bool percent = take(p, GASI_TOKEN_PERCENT);
    const bool share = percent && gasi_slice_is(p->token.text, "of");
    gasi_term *number = make(p, GASI_OP_NUMBER, token.text.text, NULL);
    if (!number) return NULL;
    number->name = number->text;
    number->value = percent && !share ? token.number / 100 : token.number;
    if (!share) return number;

    advance(p);
    number->next = parse_operand(p);
    return number->next ? make(p, GASI_OP_PERCENT_OF, token.text.text, number) : NULL;
}

static gasi_term *parse_name(parser *p, const char *start) {
    const gasi_slice name = p->before.name;
    const gasi_slice open = p->token.text;
    const bool is_call = take(p, GASI_TOKEN_OPEN);
    gasi_term *arguments = NULL;
    if (is_call && !take(p, GASI_TOKEN_CLOSE)) {
        gasi_term **end = &arguments;
        do {
            *end = parse_formula(p, 1);
            if (!*end) return NULL;
            end = &(*end)->next;
        } while (take(p, GASI_TOKEN_COMMA));
        if (!close_bracket(p, open)) return NULL;
    }
    gasi_term *term = make(p, is_call ? GASI_OP_CALL : GASI_OP_NAME, start, arguments);
    if (term) term->name = name;
    return term;
}

static gasi_term *parse_exact_tag(parser *p) {
    const char *start = p->before.text.text;
    /* A tag may have a name such as 7. */
    if (!take(p, GASI_TOKEN_NAME) && !take(p, GASI_TOKEN_NUMBER)) return expected_operand(p);
    gasi_term *tag = parse_name(p, start);
    if (tag) tag->exact = true;
    return tag;
}

/* In front of an operand, != is the two signs: not exactly this tag. */
static gasi_term *parse_denied_exact_tag(parser *p) {
    const char *start = p->before.text.text++;
    gasi_term *tag = parse_exact_tag(p);
    return tag ? make(p, GASI_OP_NOT, start, tag) : NULL;
}

/* As in a tag query, empty brackets are false. */
static gasi_term *parse_brackets(parser *p) {
    const gasi_slice open = p->before.text;
    if (take(p, GASI_TOKEN_CLOSE)) {
        gasi_term *never = make(p, GASI_OP_NAME, open.text, NULL);
        if (never) never->name = gasi_slice_of("false");
        return never;
    }
    gasi_term *inner = parse_formula(p, 1);
    return inner && close_bracket(p, open) ? inner : NULL;
}

static gasi_term *parse_prefixed(parser *p, gasi_operator op) {
    const char *start = p->before.text.text;
    gasi_term *operand = parse_operand(p);
    return operand ? make(p, op, start, operand) : NULL;
}

static gasi_term *parse_by_first_token(parser *p) {
    if (take(p, GASI_TOKEN_NUMBER)) return parse_number(p);
    if (take(p, GASI_TOKEN_NAME)) return parse_name(p, p->before.text.text);
    if (take(p, GASI_TOKEN_OPEN)) return parse_brackets(p);
    if (take_operator(p, GASI_OP_SUBTRACT)) return parse_prefixed(p, GASI_OP_NEGATE);
    if (take_operator(p, GASI_OP_NOT)) return parse_prefixed(p, GASI_OP_NOT);
    if (take_operator(p, GASI_OP_ADD)) return parse_operand(p);
    if (*p->token.text.text == '!' && take_operator(p, GASI_OP_NOT_EQUAL))
        return parse_denied_exact_tag(p);
    if (p->token.text.length == 1 && take_operator(p, GASI_OP_EQUAL)) return parse_exact_tag(p);
    return expected_operand(p);
}

static gasi_term *parse_operand(parser *p) {
    if (p->nesting > GAS_MAX_NESTING) {
        gasi_refuse_formula(p->compiler, p->before.text, GAS_ERROR_LIMIT,
                            "the formula is past the limit of %d levels of nesting",
                            GAS_MAX_NESTING);
        return NULL;
    }
    p->nesting++;
    gasi_term *operand = parse_by_first_token(p);
    p->nesting--;
    return operand;
}

/* The higher binds the tighter. 0 is a token that joins nothing. */
static unsigned rank_of(const gasi_token *token) {
    return token->kind == GASI_TOKEN_OPERATOR ? gasi_rank_of(token->op) : 0;
}

/* `left` starts at `start`. No condition can be compared, so a ! in front of a comparison denies
 * the whole of it: !Health < 3 is !(Health < 3). */
static gasi_term *join(parser *p, gasi_operator op, const char *start, gasi_term *left,
                       gasi_term *right) {
    if (op > GASI_OP_NOT_EQUAL || left->op != GASI_OP_NOT || left->text.text != start) {
        left->next = right;
        return make(p, op, start, left);
    }
    gasi_term *comparison = join(p, op, left->operands->text.text, left->operands, right);
    return comparison ? make(p, GASI_OP_NOT, start, comparison) : NULL;
}

static gasi_term *parse_formula(parser *p, unsigned least_rank) {
    const char *start = p->token.text.text;
    gasi_term *left = parse_operand(p);
    while (left && rank_of(&p->token) >= least_rank) {
        const gasi_token sign = p->token;
        advance(p);
        gasi_term *right = parse_formula(p, rank_of(&sign) + 1);
        left = right ? join(p, sign.op, start, left, right) : NULL;
    }
    return left;
}

gasi_term *gasi_parse_formula(gasi_compiler *compiler, const char *text) {
    compiler->bytes += strlen(text);
    if (compiler->bytes > GAS_MAX_FORMULA_BYTES) {
        gasi_refuse_formula(
            compiler, (gasi_slice){text, 0}, GAS_ERROR_LIMIT,
            "the formula is past the limit of %d bytes, with the named formulas that it uses",
            GAS_MAX_FORMULA_BYTES);
        return NULL;
    }
    parser p = {compiler, .token.text = {text, 0}};
    advance(&p);
    gasi_term *formula = parse_formula(&p, 1);
    return !formula || p.token.kind == GASI_TOKEN_END ? formula : expected_operator(&p);
}
