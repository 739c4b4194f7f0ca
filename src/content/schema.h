/* The JSON Schema of content files (draft 7), from the same rows and forms that read them.
 *
 * Each table becomes a definition, named for its `what`: "an attribute set" is "attribute_set".
 * A key's "title" is what it takes; the manual's tables are made from that, "x-unit" and
 * "x-default". "x-key-title" is the same for a map's own keys, where they name tags or definitions.
 *
 * Of the shapes that would validate alike, these are the ones for which the YAML language server
 * gives the best completions and messages. "errorMessage" is its extension. */
#ifndef GASI_CONTENT_SCHEMA_H
#define GASI_CONTENT_SCHEMA_H

#include "content/reader.h"
#include "core/json_writer.h"

#include <gaskit/actions.h>

enum { GASI_MOST_SCHEMA_TABLES = 256 };

struct gasi_schema {
    gasi_json_writer json;
    const gas_defs *stock; /* Has all the library's own C code. */
    const gas_defs *game;  /* May be NULL. */
    bool allow_native;
    const gasi_form *const *own_forms;
    const gasi_keys *tables[GASI_MOST_SCHEMA_TABLES]; /* Those that have been referred to. */
    size_t table_count;
};

/* Writes the whole document. */
void gasi_write_schema(gasi_schema *schema, const gasi_keys *file);

/* ---- For forms. Each writes members of the schema object that is open. ---- */

/* One whose value is given as JSON text. */
#define GASI_SCHEMA_TEXT(schema, name, text)                                                       \
    gasi_json_raw(&(schema)->json, name, gasi_slice_of(text))
void gasi_refer_to(gasi_schema *schema, const gasi_keys *keys);
/* What a file may give as the key's value. */
void gasi_describe_value(gasi_schema *schema, const gasi_key *key);
/* The key's description, unit and default. */
void gasi_describe_meaning(gasi_schema *schema, const gasi_key *key);
/* A member of "properties", with both. */
void gasi_describe_key(gasi_schema *schema, const gasi_key *key);
/* What gasi_read_keys accepts, and what gasi_read_struct does. */
void gasi_describe_map(gasi_schema *schema, const gasi_keys *keys);
void gasi_describe_struct(gasi_schema *schema, const gasi_keys *keys);

/* An "if" and a "then": a map has no more than one of these keys, which have commas between. */
void gasi_describe_one_of(gasi_schema *schema, const char *names, bool is_required);

/* An "anyOf", and each of the schemas in it. */
void gasi_begin_alternatives(gasi_schema *schema);
void gasi_next_alternative(gasi_schema *schema);
void gasi_end_alternatives(gasi_schema *schema);

/* An "if" that holds of a map whose key has that value. */
void gasi_describe_if(gasi_schema *schema, const char *key, gasi_slice value);

/* ---- The C code that files may name ---- */

typedef struct gasi_code_cursor {
    gas_kind kind;
    bool in_game;
    size_t place;
} gasi_code_cursor;

/* Gives each descriptor once, the library's first, and then NULL. */
const void *gasi_next_code(const gasi_schema *schema, gasi_code_cursor *cursor);
/* Members of "definitions": a step of each action. */
void gasi_describe_actions(gasi_schema *schema);
/* Members of "properties": the keys of a step of one action. */
void gasi_describe_options_of(gasi_schema *schema, const gas_action_desc *action);
/* Beside those: which it must have, and that it has no others. */
void gasi_require_options_of(gasi_schema *schema, const gas_action_desc *action);
/* An alternative: a word, or a map that has a key, that names none of the known actions. */
void gasi_describe_unlinked_action(gasi_schema *schema);
/* Holds a step to one of the actions. */
void gasi_describe_any_action(gasi_schema *schema);
/* Holds steps, and all that are inside them, to having no `do`. */
#define GASI_WITHOUT_DO "{\"$ref\": \"#/definitions/without_do\"}"
/* The name of the definition that lists the code of a kind. */
const char *gasi_code_definition(gas_kind kind);
/* Members of "definitions": the names of each kind of code, and the options of each kind of node.
 */
void gasi_describe_code(gasi_schema *schema);
/* Holds a map to the options of the kind of node that its key `kind_key` names. */
void gasi_describe_options_by(gasi_schema *schema, const char *kind_key);

#endif
