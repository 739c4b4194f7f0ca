/* Tables of content that can never work, each with its cure.
 *
 * A row's content is one line of YAML, in which <this~that> is `this` in the faulty file and `that`
 * in the cured one. Every file may use the definitions of COMMON. */
#ifndef TEST_AUDIT_H
#define TEST_AUDIT_H

#include "../support/stage.h"

typedef struct finding {
    const char *content;
    const char *key;   /* Where it is reported... */
    const char *words; /* ...and a part of the message. */
} finding;

static const char COMMON[] =
    "stock: combat\n"
    "tags: [Wet, Oiled, Hurt.Badly, Data.Amount, Data.Other, Cue.Hit]\n"
    "clocks: Turn\n"
    "curves: {Sinking: {keys: {1: 0, 5: -2}}, Rising: {keys: {1: 0, 5: 200}}}\n"
    "conditions: {Foes: Wet}\n"
    "attribute_sets: {Stats: {Mana: {base: 50, min: 0, max: 100}, Speed: 5}}\n"
    "effects:\n"
    "  Hit: {modifiers: {attribute: Health, add: -1}}\n"
    "  Slow: {duration: 5, modifiers: {attribute: Speed, add: -1}}\n"
    "  Scaled: {modifiers: {attribute: Health, add: {caller: Data.Amount}}}\n"
    "skeletons: {Body: {joints: [Hips]}}\n"
    "clips: {Idle: {duration: 2}, Walk: {duration: 2}}\n";

/* Gives the status of loading it, with the problems in `problems`. */
static inline gas_status load_content(const char *content, bool strict) {
    static char file[8192];
    clean_up_now();
    open_defs(&(gas_defs_desc){.strict = strict});
    assert_ok(gas_read_content(defs, COMMON, strlen(COMMON), "common.yaml", NULL, NULL));
    (void)snprintf(file, sizeof file, "# Line 1.\n{%s}\n", content);
    const gas_status status = gas_read_content(defs, file, strlen(file), "game.yaml",
                                               &(gas_content_desc){.allow_native = true}, NULL);
    return status == GAS_OK ? gas_defs_freeze(defs) : status;
}

static inline const char *version_of(const char *content, bool cured) {
    static char text[4096];
    size_t length = 0;
    bool kept = true;
    for (const char *c = content; *c; c++) {
        if (*c == '<') kept = !cured;
        if (*c == '~') kept = cured;
        if (*c == '>') kept = true;
        if (kept && !strchr("<~>", *c)) text[length++] = *c;
    }
    text[length] = '\0';
    return text;
}

/* Loading gives one problem, at its place and with its words, and the cure gives none. */
static inline bool is_found(const finding *row, bool strict, bool refused) {
    char place[200];
    (void)snprintf(place, sizeof place, "%s: ", row->key);
    const gas_status status = load_content(version_of(row->content, false), strict);
    const bool right = (status != GAS_OK) == refused && problems.errors == refused &&
                       problems.warnings == !refused && strstr(problems.text, "game.yaml:2:") &&
                       strstr(problems.text, place) && strstr(problems.text, row->words);
    if (right && load_content(version_of(row->content, true), strict) == GAS_OK &&
        !problems.warnings)
        return true;
    print_error("%s %s\n  gave: %s\n", right ? "The cure of" : "The fault", row->content,
                problems.text);
    return false;
}

static inline size_t count_missed(const finding *rows, size_t count, bool futile) {
    size_t missed = 0;
    for (const finding *row = rows; row < rows + count; row++)
        missed += !is_found(row, false, false) || !is_found(row, true, futile);
    return missed;
}

/* Each loads with a warning, and strict definitions refuse it. */
#define assert_futile(rows) assert_int_equal(count_missed(rows, COUNT(rows), true), 0)
/* Each is a warning even for strict definitions. */
#define assert_doubtful(rows) assert_int_equal(count_missed(rows, COUNT(rows), false), 0)

static inline void assert_sound(const char *content) {
    const gas_status status = load_content(content, true);
    assert_string_equal(problems.text, "");
    assert_ok(status);
}

#endif
