/* Readers of one value. Each reports what is wrong, and leaves something harmless in its field. */
#ifndef GASI_CONTENT_VALUES_H
#define GASI_CONTENT_VALUES_H

#include "content/loader.h"
#include "core/punctuation.h"

typedef void gasi_value_reader(gasi_reading *reading, const gasi_yaml *node, void *field);

typedef struct gasi_content_key {
    const char *name;
    size_t offset;
    gasi_value_reader *read; /* NULL for an enum... */
    const char *choices;     /* ...whose values are these, from 0, with commas between. */
} gasi_content_key;

typedef struct gasi_content_map {
    const char *what; /* As "an effect". */
    const gasi_content_key *keys;
    size_t count;
} gasi_content_map;

#define GASI_KEY_AS(name, type, member, reader)                                                    \
    { name, offsetof(type, member), reader, NULL }
#define GASI_KEY_OF(type, member, reader) GASI_KEY_AS(#member, type, member, reader)
#define GASI_CHOICE(type, member, choices)                                                         \
    { #member, offsetof(type, member), NULL, choices }
/* Defines the map `name`. */
#define GASI_CONTENT_MAP(name, what, ...)                                                          \
    const gasi_content_map name = {what, (const gasi_content_key[]){__VA_ARGS__},                  \
                                   GASI_COUNT(((const gasi_content_key[]){__VA_ARGS__}))}

/* Nothing at all counts as an empty map. */
bool gasi_expect_map(gasi_reading *reading, const gasi_yaml *node, const char *what);
/* Says whether it was a map. */
bool gasi_read_map(gasi_reading *reading, const gasi_yaml *node, const gasi_content_map *map,
                   void *into);
/* Fills a descriptor's list, with `read` for each item. */
void gasi_read_list(gasi_reading *reading, const gasi_yaml *node, size_t item_size,
                    gasi_value_reader *read, void *list);
/* `choices` has commas between. */
gasi_hint gasi_nearest_choice(const char *word, const char *choices);
/* 0 if it is none of them. */
unsigned gasi_choose(gasi_reading *reading, const gasi_yaml *node, const char *choices);
/* False if it is not a finite number, or is in quotes. */
bool gasi_parse_scalar(const gasi_yaml *node, double *number);
bool gasi_is_number(const gasi_yaml *node);
/* "a list", or the text in quotes. */
gasi_hint gasi_describe(const gasi_yaml *node);

gasi_value_reader gasi_read_yaml;     /* const gasi_yaml * */
gasi_value_reader gasi_read_number;   /* double */
gasi_value_reader gasi_read_integer;  /* int32_t */
gasi_value_reader gasi_read_count;    /* uint32_t, from 0 */
gasi_value_reader gasi_read_positive; /* uint32_t, from 1 */
gasi_value_reader gasi_read_bool;
gasi_value_reader gasi_read_float;
gasi_value_reader gasi_read_vector;    /* gas_vec3, from [x, y, z] */
gasi_value_reader gasi_read_name;      /* const char * */
gasi_value_reader gasi_read_names;     /* const char *, with commas between */
gasi_value_reader gasi_read_condition; /* const char * */

/* A name that is declared here, as a value or as a map's key, is checked for stray punctuation. */
gasi_value_reader gasi_read_new_name, gasi_read_new_key; /* const char * */
/* NULL if it is no name. */
const char *gasi_declared_name(gasi_reading *reading, const gasi_yaml *node, gasi_intent intent);
void gasi_check_punctuation(gasi_reading *reading, const gasi_yaml *node, gasi_intent intent);

/* Whether the kind is C code, which a file can name but not define. */
bool gasi_is_code(gas_kind kind);
/* It needs a loader. With `allow_native`, it defines a stand-in for code that is not linked. */
const char *gasi_read_code_name(gasi_reading *reading, gas_kind kind, const gasi_yaml *node);

#define GASI_INTERPOLATIONS "linear, step, cubic"

#endif
