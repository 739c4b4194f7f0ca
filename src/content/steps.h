/* What the form of a step shares with nodes and with a scenario's lines. */
#ifndef GASI_CONTENT_STEPS_H
#define GASI_CONTENT_STEPS_H

#include "content/reader.h"

#include <gaskit/actions.h>

void gasi_read_node_step(gasi_reading *reading, const gasi_yaml *map, gas_step_desc *step);
void gasi_describe_node_step(gasi_schema *schema);

/* Reads a map as a step of an action. */
void gasi_read_action(gasi_reading *reading, const gasi_yaml *map, gas_step_desc *step);
/* The key that names the map's action, or that is meant to. NULL if none could. */
const gasi_yaml *gasi_find_verb(gasi_reading *reading, const gasi_yaml *map);
/* NULL if the key names no action. */
const gas_action_desc *gasi_action_named(const gas_defs *defs, const gasi_yaml *key);
/* Whether a step of that action may have the key. */
bool gasi_action_takes(const gas_action_desc *action, const gasi_yaml *key);
/* Whether the option is a map from names to formulas. */
bool gasi_takes_a_map(const gas_option_desc *option);

#endif
