/* What the readers of a scenario's lines share. */
#ifndef GASI_CONTENT_COMPILER_H
#define GASI_CONTENT_COMPILER_H

#include "content/script.h"
#include "content/values.h"

typedef struct gasi_compiler {
    gasi_reading *reading;
    const gas_defs *defs;
    gasi_name_map by_name;
    gasi_script script;
} gasi_compiler;

/* Follows the kinds of definition. */
enum { GASI_KIND_TAG = GAS_KIND_COUNT };

gasi_named gasi_look_up_name(const gasi_compiler *c, const gasi_node *node, unsigned kind);
/* NULL for a NULL node. */
const gasi_cast_member *gasi_actor_named(const gasi_compiler *c, const gasi_node *node);
/* False if a name that it would need has been complained of. */
bool gasi_lacks_set(const gasi_compiler *c, const gasi_cast_member *member, uint64_t attribute);
gas_time gasi_read_time(const gasi_compiler *c, const gasi_node *node, bool signed_time);

/* After the cast. `node` may be NULL. Gives NULL if the scenario has no fight. */
const struct gasi_fight_plan *gasi_read_fight(const gasi_compiler *c, const gasi_node *node);

/* For a verb from GASI_START_LEVEL on. `value` is the verb's own. */
void gasi_read_level_line(const gasi_compiler *c, gasi_line *line, const gasi_node *value);

#endif
