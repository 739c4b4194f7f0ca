/* A name is first reduced to its shape, which has one ASCII byte for each character. The rules then
 * look at that. */
#include "core/punctuation.h"

#include <gaskit/tags.h>

#include <string.h>

/* In a shape, these stand for what ASCII lacks. */
#define INVISIBLE "\1"
#define NO_BREAK_SPACE "\2"
#define WIDE_SPACE "\3"
#define WIDE_STOP "\4"
#define BULLET "\5"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

typedef struct shape {
    char marks[GAS_MAX_NAME_BYTES + 1]; /* Any letter past ASCII is an x. */
    size_t length;
    bool has_wide_mark;
    bool has_foreign_letter;
} shape;

enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E, FIRST_WIDE = 0x3000 };

/* The mark that a character past ASCII stands for, or x. */
static char mark_of(uint32_t character) {
    static const struct {
        uint32_t first;
        const char *marks; /* Of it, and of those that follow it. */
    } RUNS[] = {{0x00A0, NO_BREAK_SPACE},
                {0x00AD, INVISIBLE},
                {0x00B4, "'"},
                {0x060C, ","},
                {0x061B, ";"},
                {0x2000, "\2\2\2\2\2\2\2\2\2\2\2" INVISIBLE},
                {0x200E, INVISIBLE INVISIBLE "------"},
                {0x2018, "''''\"\"\"\"xx" BULLET},
                {0x2028, "\1\1\1\1\1\1\1" NO_BREAK_SPACE},
                {0x2060, INVISIBLE},
                {0x2066, "\1\1\1\1"},
                {0x2212, "-"},
                {0x3000, WIDE_SPACE "," WIDE_STOP},
                {0x3008, "()()()()()xx()"},
                {0x301D, "\"\"\""},
                {0x30FB, BULLET},
                {0xFE50, ",," WIDE_STOP "x;:"},
                {0xFEFF, INVISIBLE},
                {0xFF0E, WIDE_STOP},
                {0xFF61, WIDE_STOP "()," BULLET}};
    for (size_t i = 0; i < GASI_COUNT(RUNS); i++)
        if (character >= RUNS[i].first && character - RUNS[i].first < strlen(RUNS[i].marks))
            return RUNS[i].marks[character - RUNS[i].first];
    if (character < FULL_WIDTH_FIRST || character > FULL_WIDTH_LAST) return 'x';
    return gasi_fold((char)(character - FULL_WIDTH_FIRST + '!'));
}

static bool is_among(char mark, const char *marks) {
    return mark && strchr(marks, mark);
}

static void read_shape(shape *name, gasi_slice text) {
    *name = (shape){.length = 0};
    while (text.length && name->length < GAS_MAX_NAME_BYTES) {
        const uint32_t character = gasi_take_character(&text);
        if (character < 0x80) {
            name->marks[name->length++] = gasi_fold((char)character);
            continue;
        }
        const char mark = mark_of(character);
        name->marks[name->length++] = mark;
        if (is_among(mark, LETTERS DIGITS))
            name->has_foreign_letter = true;
        else if (character >= FIRST_WIDE)
            name->has_wide_mark = true;
    }
}

static char first_of(const shape *name) {
    return name->marks[0];
}

static char last_of(const shape *name) {
    return name->marks[name->length - 1];
}

static bool holds(const shape *name, const char *marks) {
    return strpbrk(name->marks, marks) != NULL;
}

static size_t count_of(const shape *name, char mark) {
    size_t count = 0;
    for (size_t i = 0; i < name->length; i++)
        count += name->marks[i] == mark;
    return count;
}

/* ---- The rules ---- */

static bool has_unseen_edge(const shape *name) {
    for (size_t i = 0; i < name->length; i++) {
        if (!is_among(name->marks[i], INVISIBLE NO_BREAK_SPACE WIDE_SPACE)) continue;
        if (i == 0 || i + 1 == name->length) return true;
        if (name->marks[i - 1] == '.' || name->marks[i + 1] == '.') return true;
    }
    return false;
}

static bool has_no_letter(const shape *name) {
    return !holds(name, LETTERS DIGITS);
}

static bool has_separator_at_edge(const shape *name) {
    return is_among(first_of(name), ",;:" WIDE_STOP) || is_among(last_of(name), ",;:");
}

static bool is_in_quotes(const shape *name) {
    return is_among(first_of(name), "'\"`") && is_among(last_of(name), "'\"`");
}

static bool is_unpaired(const shape *name) {
    return count_of(name, '(') != count_of(name, ')') ||
           count_of(name, '[') != count_of(name, ']') ||
           count_of(name, '{') != count_of(name, '}') || count_of(name, '"') % 2;
}

static bool is_a_collection(const shape *name) {
    return is_among(first_of(name), "[{") && strcspn(name->marks, "]}") + 1 == name->length;
}

static bool starts_as_list_item(const shape *name) {
    return is_among(first_of(name), BULLET) ||
           (is_among(first_of(name), "-*") && is_among(name->marks[1], " " WIDE_SPACE));
}

static bool holds_comment(const shape *name) {
    return strstr(name->marks, "//") || strstr(name->marks, "/*");
}

static bool holds_semicolon(const shape *name) {
    return holds(name, ";");
}

static bool holds_wide_stop(const shape *name) {
    return strcspn(name->marks, WIDE_STOP) + 1 < name->length;
}

static bool holds_comma(const shape *name) {
    return holds(name, ",");
}

static bool holds_invisible(const shape *name) {
    return holds(name, INVISIBLE);
}

/* A keyboard that was left in its Chinese, Japanese or Korean mode types these. */
static bool mixes_widths(const shape *name) {
    return name->has_wide_mark && !name->has_foreign_letter;
}

static bool holds_no_break_space(const shape *name) {
    return holds(name, NO_BREAK_SPACE);
}

static bool holds_a_value(const shape *name) {
    const char *rest = name->marks + strcspn(name->marks, ":=");
    rest += strspn(rest, ":= -" WIDE_SPACE);
    return *rest && !rest[strspn(rest, DIGITS ".")];
}

static bool starts_with_mark(const shape *name) {
    const bool is_negative = first_of(name) == '-' && is_among(name->marks[1], DIGITS);
    return !is_negative && !is_among(first_of(name), LETTERS DIGITS "_+$([");
}

static bool ends_with_mark(const shape *name) {
    const gasi_slice marks = {name->marks, name->length};
    const bool is_possessive = gasi_ends_with(marks, "s'");
    return !is_possessive && !is_among(last_of(name), LETTERS DIGITS "_+!?%#*)]\"");
}

static bool holds_syntax(const shape *name) {
    return strcspn(name->marks, ":=|#\\") + 1 < name->length;
}

enum { NEVER = GASI_BARE_ITEM, ALWAYS = GASI_QUOTED_KEY + 1 };

/* The first that has something to say decides. */
static const struct rule {
    bool (*applies)(const shape *name);
    unsigned refused_below; /* Both are intents. */
    unsigned doubted_below;
    const char *cause;
} RULES[] = {
    {has_unseen_edge, ALWAYS, ALWAYS,
     "starts or ends with an invisible character, or a no-break or full-width space"},
    /* An input can be named for its key. */
    {has_no_letter, NEVER, ALWAYS, "is nothing but punctuation"},
    {has_separator_at_edge, ALWAYS, ALWAYS, "starts or ends with a comma, a semicolon or a colon"},
    {is_in_quotes, ALWAYS, ALWAYS, "is in quotes that are read as part of it"},
    {is_unpaired, GASI_BARE_KEY, ALWAYS, "holds a bracket or a quote that has no partner"},
    {is_a_collection, GASI_BARE_KEY, ALWAYS, "is in brackets that are read as part of it"},
    {starts_as_list_item, GASI_BARE_KEY, ALWAYS, "starts with the dash or bullet of a list"},
    {holds_comment, GASI_BARE_KEY, ALWAYS, "holds // or /*, which start no comment here"},
    {holds_semicolon, GASI_BARE_KEY, GASI_QUOTED_KEY,
     "holds a semicolon, which separates nothing here"},
    {holds_wide_stop, GASI_BARE_KEY, ALWAYS,
     "holds a full-width full stop, which does not separate as '.' does"},
    {holds_comma, GASI_BARE_KEY, GASI_ROW_NAME,
     "holds a full-width comma, which does not separate as ',' does"},
    {holds_invisible, NEVER, ALWAYS, "holds an invisible character"},
    {mixes_widths, NEVER, ALWAYS, "holds full-width punctuation among plain letters"},
    {holds_no_break_space, NEVER, GASI_QUOTED_KEY, "holds a no-break space"},
    {holds_a_value, NEVER, GASI_QUOTED_KEY, "ends with a number that is not read as its value"},
    {starts_with_mark, NEVER, GASI_QUOTED_KEY, "starts with punctuation"},
    {ends_with_mark, NEVER, GASI_QUOTED_KEY, "ends with punctuation"},
    {holds_syntax, NEVER, GASI_QUOTED_ITEM,
     "holds one of : = | # and \\, which is only text here"}};

gasi_stray gasi_find_stray(gasi_slice name, gasi_intent intent) {
    shape read;
    read_shape(&read, gasi_trim(name));
    for (size_t i = 0; read.length && i < GASI_COUNT(RULES); i++) {
        const struct rule *rule = &RULES[i];
        if (intent < rule->doubted_below && rule->applies(&read))
            return (gasi_stray){rule->cause, intent < rule->refused_below};
    }
    return (gasi_stray){NULL, false};
}
