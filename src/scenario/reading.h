/* What the readers of a scenario's lines share. */
#ifndef GASI_SCENARIO_READING_H
#define GASI_SCENARIO_READING_H

#include "content/values.h"
#include "scenario/script.h"

typedef struct gasi_script_reader {
    gasi_reading *reading;
    const gas_defs *defs;
    gasi_name_map by_name;
    gasi_script script;
} gasi_script_reader;

/* Follows the kinds of definition. */
enum { GASI_KIND_TAG = GAS_KIND_COUNT };

gasi_named gasi_look_up_name(const gasi_script_reader *c, const gasi_yaml *node, unsigned kind);
/* NULL for a NULL node. */
const gasi_cast_member *gasi_actor_named(const gasi_script_reader *c, const gasi_yaml *node);
/* False if a name that it would need has been complained of. */
bool gasi_lacks_set(const gasi_script_reader *c, const gasi_cast_member *member,
                    uint64_t attribute);
gas_time gasi_read_time(const gasi_script_reader *c, const gasi_yaml *node, bool signed_time);

/* After the cast. `node` may be NULL. Gives NULL if the scenario has no fight. */
const struct gasi_fight_plan *gasi_read_fight(const gasi_script_reader *c, const gasi_yaml *node);

/* For a verb from GASI_START_LEVEL on. `value` is the verb's own. */
void gasi_read_level_line(const gasi_script_reader *c, gasi_line *line, const gasi_yaml *value);

#endif
