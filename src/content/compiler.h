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

gasi_named gasi_look_up_name(const gasi_compiler *c, const gasi_node *node, unsigned kind);
/* NULL for a NULL node. */
const gasi_cast_member *gasi_actor_named(const gasi_compiler *c, const gasi_node *node);

/* For a verb from GASI_START_LEVEL on. `value` is the verb's own. */
void gasi_read_level_line(const gasi_compiler *c, gasi_line *line, const gasi_node *value);

#endif
