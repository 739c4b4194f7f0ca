/* The names in a scenario. A definition's names are text until the freeze, but a scenario is read
 * after the check, so each of its names is looked up as it is read. It keeps its place in the file,
 * for the message of an expectation that fails. */
#ifndef GASI_SCENARIO_NAMES_H
#define GASI_SCENARIO_NAMES_H

#include "content/reader.h"

/* `node` is NULL if the file does not give it. The rest is zero if it has been complained of. */
typedef struct gasi_named {
    const gasi_yaml *node;
    uint64_t id;
    gas_tag tag;
} gasi_named;

typedef GAS_LIST_OF(gasi_named) gasi_names;

/* An entry of a map such as {Health: 100}. */
typedef struct gasi_amount {
    gasi_named name;
    double number;
} gasi_amount;

typedef GAS_LIST_OF(gasi_amount) gasi_amounts;

typedef struct gasi_script_reader {
    gasi_reading *reading;
    const gas_defs *defs;
    const struct gasi_script *script; /* As much as has been read. */
    gasi_name_map cast_by_name;
    const char *cast_names; /* With commas between, once the cast has been read. */
} gasi_script_reader;

/* For the forms of a scenario. */
static inline const gasi_script_reader *gasi_script_reader_of(const gasi_reading *reading) {
    return reading->form_context;
}

/* Follows the kinds of definition. */
enum { GASI_KIND_TAG = GAS_KIND_COUNT };

/* Complains of a name that is not defined. */
gasi_named gasi_look_up_name(const gasi_script_reader *reader, const gasi_yaml *node,
                             unsigned kind);

/* Reads a gasi_named, or gasi_names for a row with `several`. A tag or a definition is looked up.
 * A plain NAME only keeps its place, for whoever knows what it may be. */
extern const gasi_keys GASI_NAMED_KEYS;
extern const gasi_form GASI_NAMED_FORM;

/* Reads the name of an actor into a pointer to its gasi_cast_member. */
extern const gasi_keys GASI_CAST_NAME_KEYS;
extern const gasi_form GASI_CAST_NAME_FORM;

#endif
