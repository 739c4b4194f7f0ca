/* Readers of the values that files are made of. Each reports what is wrong. */
#ifndef GASI_CONTENT_VALUES_H
#define GASI_CONTENT_VALUES_H

#include "content/loader.h"
#include "core/punctuation.h"

/* Nothing at all counts as an empty map. */
bool gasi_expect_map(gasi_reading *reading, const gasi_yaml *node, const char *what);
/* `choices` has commas between. */
gasi_hint gasi_nearest_choice(const char *word, const char *choices);
/* False if it is not a finite number, or is in quotes. */
bool gasi_parse_scalar(const gasi_yaml *node, double *number);
bool gasi_is_number(const gasi_yaml *node);
/* "a list", or the text in quotes. */
gasi_hint gasi_describe(const gasi_yaml *node);

/* Leaves `value` alone if it is not one. */
void gasi_read_bool(gasi_reading *reading, const gasi_yaml *node, bool *value);

/* These give NULL for one that is wrong. */
const char *gasi_read_name(gasi_reading *reading, const gasi_yaml *node);
const char *gasi_read_condition(gasi_reading *reading, const gasi_yaml *node);
/* A name that is declared here, as a value or as a map's key, is checked for stray punctuation. */
const char *gasi_read_new_name(gasi_reading *reading, const gasi_yaml *node);
const char *gasi_read_new_key(gasi_reading *reading, const gasi_yaml *node);
const char *gasi_declared_name(gasi_reading *reading, const gasi_yaml *node, gasi_intent intent);
void gasi_check_punctuation(gasi_reading *reading, const gasi_yaml *node, gasi_intent intent);

/* Whether the kind is C code, which a file can name but not define. */
bool gasi_is_code(gas_kind kind);
/* It needs a loader. With `allow_native`, it defines a stand-in for code that is not linked. */
const char *gasi_read_code_name(gasi_reading *reading, gas_kind kind, const gasi_yaml *node);

#endif
