/* The part of a step's form that nodes.c has. */
#ifndef GASI_CONTENT_STEPS_H
#define GASI_CONTENT_STEPS_H

#include "content/reader.h"

#include <gaskit/actions.h>

void gasi_read_node_step(gasi_reading *reading, const gasi_yaml *map, gas_step_desc *step);
void gasi_describe_node_step(gasi_schema *schema);

#endif
