/* The part of a step's form that nodes.c has. */
#ifndef GASI_CONTENT_STEPS_H
#define GASI_CONTENT_STEPS_H

#include "content/reader.h"

#include <gaskit/actions.h>

void gasi_read_node_step(gasi_reading *reading, const gasi_yaml *map, gas_step_desc *step);
void gasi_describe_node_step(gasi_schema *schema);

/* NULL if the key names no action. */
const gas_action_desc *gasi_action_named(const gas_defs *defs, const gasi_yaml *key);
/* Whether a step of that action may have the key. */
bool gasi_action_takes(const gas_action_desc *action, const gasi_yaml *key);

#endif
