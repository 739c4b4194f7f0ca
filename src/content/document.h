/* A YAML or JSON file as a tree of nodes that know their places. */
#ifndef GASI_CONTENT_DOCUMENT_H
#define GASI_CONTENT_DOCUMENT_H

#include "core/names.h"
#include "core/problems.h"

#include <gaskit/query.h>

#define GASI_TOO_DEEP "the file is past the limit of 64 levels of nesting"

typedef enum gasi_yaml_type { GASI_NULL, GASI_SCALAR, GASI_LIST, GASI_MAP } gasi_yaml_type;

typedef struct gasi_yaml {
    uint8_t type;
    bool quoted;
    bool from_json; /* Where quotes are not the writer's choice. */
    bool folded;    /* It is unquoted, and runs over several lines. */
    bool broken;    /* It has been reported already. */
    bool spoiled;   /* It is what is left of a slip with a comma, or has that below it. */
    uint8_t height; /* Of the tree below it. */
    uint32_t line;
    uint32_t column;
    uint32_t count;  /* Of a list's items, a map's pairs, or a scalar's bytes. */
    uint64_t weight; /* Its size with aliases expanded. */
    const char *file;
    const char *written;                  /* Where a scalar starts in the file's text, or NULL. */
    const char *text;                     /* Never NULL. */
    const struct gasi_yaml *const *items; /* A map's are key, value, key, value. */
} gasi_yaml;

static inline const gasi_yaml *gasi_key_at(const gasi_yaml *map, size_t index) {
    return map->items[2 * index];
}

static inline const gasi_yaml *gasi_value_at(const gasi_yaml *map, size_t index) {
    return map->items[2 * index + 1];
}

/* Where a list is expected, one item may stand alone. Both take NULL for nothing. */
static inline size_t gasi_item_count(const gasi_yaml *node) {
    return !node || node->type == GASI_NULL ? 0 : node->type == GASI_LIST ? node->count : 1;
}

static inline const gasi_yaml *gasi_item_at(const gasi_yaml *node, size_t index) {
    return node->type == GASI_LIST ? node->items[index] : node;
}

/* NULL if `map` is not a map, or lacks the key. */
const gasi_yaml *gasi_member(const gasi_yaml *map, const char *key);
gas_problem gasi_place_of(const gasi_yaml *node, gas_status status);
/* The place of one character of a scalar's text, counted from 1. */
gas_problem gasi_place_in_scalar(const gasi_yaml *scalar, uint32_t character, gas_status status);
/* The same for a formula, where `node` may also be a condition's map of all, any and none.
 * `character` is a gas_problem's. With 0, or any other node, it gives the node's own place. */
gas_problem gasi_place_in_formula(const gasi_yaml *node, uint32_t character, gas_status status);

/* A place in a file's text. */
typedef struct gasi_cursor {
    const char *at;
    uint32_t line;
    uint32_t column;
    bool in_json;
} gasi_cursor;

/* Moves it on by one character, unless the text has ended. */
void gasi_step_cursor(gasi_cursor *cursor);

/* For a parser, which has a map's keys and values in `items`. Keeps the first pair with each key,
 * whatever its case, and reports a repeat among the first `own_pairs`. False when out of memory. */
bool gasi_drop_repeated_keys(gasi_arena *arena, gasi_problems *problems, const gasi_yaml **items,
                             size_t *pairs, size_t own_pairs);

/* For unquoted YAML that looks like a key and its value in one, as Health:100. Otherwise NULL. */
const char *gasi_cure_for_joined_pair(const char *text);

/* NULL if it cannot be parsed. Lesser problems, such as a repeated key, are reported and passed. */
const gasi_yaml *gasi_parse_yaml(gasi_arena *arena, gasi_slice text, const char *file,
                                 gasi_problems *problems);
const gasi_yaml *gasi_parse_json(gasi_arena *arena, gasi_slice text, const char *file,
                                 gasi_problems *problems);

#endif
