/* Signs may also be those that a word processor, or an explanation, writes. */
#include "formula/tokens.h"

#include "core/numbers.h"

typedef struct sign {
    const char *text;
    gasi_token_kind kind;
    gasi_operator op;
} sign;

#define OPERATOR(text, op)                                                                         \
    { (text), GASI_TOKEN_OPERATOR, GASI_OP_##op }
/* Of two that start alike, the longer is first. */
static const sign SIGNS[] = {{"(", GASI_TOKEN_OPEN, 0},
                             {")", GASI_TOKEN_CLOSE, 0},
                             {",", GASI_TOKEN_COMMA, 0},
                             {"%", GASI_TOKEN_PERCENT, 0},
                             OPERATOR("+", ADD),
                             OPERATOR("-", SUBTRACT),
                             OPERATOR("*", MULTIPLY),
                             OPERATOR("/", DIVIDE),
                             OPERATOR("<=", AT_MOST),
                             OPERATOR(">=", AT_LEAST),
                             OPERATOR("==", EQUAL),
                             OPERATOR("!=", NOT_EQUAL),
                             OPERATOR("<", BELOW),
                             OPERATOR(">", ABOVE),
                             OPERATOR("=", EQUAL),
                             OPERATOR("!", NOT),
                             OPERATOR("&&", AND),
                             OPERATOR("&", AND),
                             OPERATOR("||", OR),
                             OPERATOR("|", OR),
                             OPERATOR("\xC3\x97", MULTIPLY),
                             OPERATOR("\xC3\xB7", DIVIDE),
                             OPERATOR("\xE2\x88\x92", SUBTRACT),
                             OPERATOR("\xE2\x80\x93", SUBTRACT),
                             OPERATOR("\xE2\x89\xA4", AT_MOST),
                             OPERATOR("\xE2\x89\xA5", AT_LEAST),
                             OPERATOR("\xE2\x89\xA0", NOT_EQUAL)};

static const sign *sign_at(const char *at) {
    for (const sign *each = SIGNS; each < SIGNS + GASI_COUNT(SIGNS); each++)
        if (*at == *each->text && strncmp(at, each->text, strlen(each->text)) == 0) return each;
    return NULL;
}

static size_t space_at(const char *at) {
    static const char NO_BREAK_SPACE[] = "\xC2\xA0";
    return strncmp(at, NO_BREAK_SPACE, 2) == 0 ? 2 : gasi_is_space(*at);
}

static bool ends_word(const char *at) {
    return !*at || strchr("\"^?", *at) || space_at(at) || sign_at(at);
}

bool gasi_is_one_word(gasi_slice text) {
    for (size_t i = 0; i < text.length; i++)
        if (ends_word(text.text + i)) return false;
    return true;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static gasi_slice word_at(const char *at) {
    const char *end = at + 1;
    while (!ends_word(end))
        end++;
    /* The sign of an exponent, as in 1e-3. */
    const bool is_numeral = end - at > 1 && strspn(at, "0123456789.") == (size_t)(end - at - 1);
    if (is_numeral && gasi_fold(end[-1]) == 'e' && (*end == '-' || *end == '+') && is_digit(end[1]))
        end += 1 + strspn(end + 1, "0123456789");
    return (gasi_slice){at, (size_t)(end - at)};
}

/* A name such as State.On-Fire needs no quotes, if something is called that. It ends where a tag
 * query's name would, or else at one of the first few signs before there, as in Fire-Res*2. */
static gasi_slice longest_name(gasi_compiler *compiler, gasi_slice word) {
    enum { MOST_SIGNS = 8 };
    gasi_slice whole = word;
    while (whole.length <= GAS_MAX_NAME_BYTES &&
           !strchr("&|!()=<>%,\" \t\r\n", whole.text[whole.length]))
        whole.length++;
    if (whole.length == word.length) return word;
    if (compiler->is_name(compiler, whole)) return whole;

    gasi_slice longest = word;
    gasi_slice part = {word.text, word.length + 1};
    for (unsigned signs = 0; part.length < whole.length && signs < MOST_SIGNS; part.length++) {
        if (!ends_word(part.text + part.length)) continue;
        signs++;
        if (compiler->is_name(compiler, part)) longest = part;
    }
    return longest;
}

static gasi_token read_word(gasi_compiler *compiler, const char *at) {
    gasi_token token = {GASI_TOKEN_NAME, .text = longest_name(compiler, word_at(at))};
    token.name = token.text;
    if (gasi_parse_number(token.text, &token.number)) token.kind = GASI_TOKEN_NUMBER;
    return token;
}

/* Either "Max Health", or source."Max Health". The name has its parts joined. */
static gasi_token read_quoted(gasi_compiler *compiler, gasi_slice prefix) {
    const char *open = prefix.text + prefix.length;
    const char *close = strchr(open + 1, '"');
    if (!close) {
        gasi_refuse_formula(compiler, (gasi_slice){open, 1}, GAS_ERROR_SYNTAX,
                            "this quote is never closed");
        return (gasi_token){GASI_TOKEN_MISTAKE, .text = prefix};
    }
    const size_t inside = (size_t)(close - open - 1);
    char *name = gasi_arena_text(compiler->arena, prefix.text, prefix.length + inside + 1);
    if (!name) {
        gasi_refuse_formula(compiler, prefix, GAS_ERROR_NO_MEMORY, "out of memory");
        return (gasi_token){GASI_TOKEN_MISTAKE, .text = prefix};
    }
    memcpy(name + prefix.length, open + 1, inside);
    return (gasi_token){GASI_TOKEN_NAME,
                        {prefix.text, prefix.length + inside + 2},
                        .name = {name, prefix.length + inside}};
}

gasi_token gasi_next_token(gasi_compiler *compiler, const char *at) {
    while (space_at(at))
        at += space_at(at);
    if (!*at) return (gasi_token){GASI_TOKEN_END, .text = {at, 0}};
    const sign *found = sign_at(at);
    if (found) return (gasi_token){found->kind, {at, strlen(found->text)}, .op = found->op};
    if (*at == '"') return read_quoted(compiler, (gasi_slice){at, 0});

    const gasi_token word = read_word(compiler, at);
    const char *end = at + word.text.length;
    return *end == '"' && end[-1] == '.' ? read_quoted(compiler, word.text) : word;
}
