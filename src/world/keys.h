/* The keys of the world's own definitions. */
#ifndef GASI_WORLD_KEYS_H
#define GASI_WORLD_KEYS_H

#include "schema/keys.h"

/* A definition that has nothing but a name, such as a clock. */
typedef struct gasi_name_desc {
    const char *name;
} gasi_name_desc;

/* A constant has no text. */
typedef struct gasi_named_formula_desc {
    const char *name;
    const char *text;
    double value;
} gasi_named_formula_desc;
extern const gasi_keys GASI_NAMED_FORMULA_KEYS;

typedef struct gasi_condition_desc {
    const char *name;
    const char *query;
} gasi_condition_desc;

extern const gasi_keys GASI_DEFS_KEYS, GASI_NAME_KEYS, GASI_CONDITION_KEYS, GASI_LISTENER_KEYS,
    GASI_STORE_KEYS, GASI_COMMAND_KEYS;
extern const gasi_keys GASI_TEAM_KEYS, GASI_NEEDS_KEYS;

#endif
