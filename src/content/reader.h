/* The one reader of descriptors from files. The rows of src/schema drive it.
 *
 * It reports what is wrong, leaves that member zero, and reads on. The few things that files write
 * in a way that no row can say each have a form: a reader and a schema, side by side. */
#ifndef GASI_CONTENT_READER_H
#define GASI_CONTENT_READER_H

#include "content/values.h"
#include "schema/keys.h"

typedef struct gasi_schema gasi_schema;

typedef struct gasi_form {
    const gasi_keys *keys; /* The table that it stands in for. */
    bool whole_list;       /* It reads a list of these at once, and not each item. */
    /* `key` is the row that has the table. `into` is the struct, or the GAS_LIST_OF. It is NULL if
     * the form of its parent reads it. */
    void (*read)(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node, void *into);
    /* Fills the table's definition in a JSON Schema; see content/schema.h. */
    void (*describe)(gasi_schema *schema, const gasi_keys *keys);
} gasi_form;

/* Looks among the forms of definitions, and then among `own`, which ends with NULL and may be NULL.
 */
const gasi_form *gasi_form_for(const gasi_keys *keys, const gasi_form *const *own);
extern const gasi_form GASI_QUERY_FORM, GASI_MAGNITUDE_FORM, GASI_BOUND_FORM, GASI_NUMBERS_FORM,
    GASI_STEP_FORM, GASI_NODE_FORM, GASI_WIRES_FORM, GASI_TRACK_FORM, GASI_TRACK_KEY_FORM,
    GASI_JOINT_TRACK_FORM;

/* A rotation as files may give it. */
typedef struct gasi_turn {
    gas_vec3 axis;
    float degrees;
} gasi_turn;
extern const gasi_keys GASI_TURN_KEYS;
/* A condition as a map of all, any and none. */
extern const gasi_keys GASI_QUERY_KEYS;

/* Reads the value of a key into its member, which is zeroed. */
void gasi_read_member(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                      void *member);
/* Reads one struct of `key->keys` by its rows alone, as a map or its shorthand. */
void gasi_read_struct(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                      void *into);
/* Whether the node is the value of the table's `shorthand` row, and not a map of its keys. */
bool gasi_is_shorthand(const gasi_keys *keys, const gasi_key *shorthand, const gasi_yaml *node);
/* Reads a map. Says whether all was well. */
bool gasi_read_keys(gasi_reading *reading, const gasi_keys *keys, const gasi_yaml *node,
                    void *into);
/* Reads the key of a map's entry. Says whether it can be used. */
bool gasi_read_entry_key(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                         void *member);
/* Reads a value that has no table: anything from a bool to a condition. */
void gasi_read_plain_value(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                           void *member);
/* Any finite number, where there is no row: in a table, or in results. */
double gasi_read_number(gasi_reading *reading, const gasi_yaml *node);
/* Reports that the node is not what the key takes. */
void gasi_refuse_value(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node);

/* Whether a file may give the key by its name. */
static inline bool gasi_is_spelled(const gasi_key *key) {
    return !key->only_in_c && !key->inlined;
}

typedef struct gasi_key_names {
    char text[600];
} gasi_key_names;
/* The keys that files may give, or only the `one_of` ones, with commas between. */
gasi_key_names gasi_names_of_keys(const gasi_keys *keys, bool only_one_of);
/* Whether files can write one as a map. Otherwise it is always its shorthand. */
bool gasi_has_spelled_keys(const gasi_keys *keys);
/* The row with that name, which may be in an inlined struct; `offset` then moves on to that struct.
 */
const gasi_key *gasi_find_key(const gasi_keys *keys, const char *name, size_t *offset);

#endif
