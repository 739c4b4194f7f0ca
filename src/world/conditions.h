/* Tag queries that have a name, so that state can refer to them. */
#ifndef GASI_WORLD_CONDITIONS_H
#define GASI_WORLD_CONDITIONS_H

#include "world/link.h"

typedef struct gasi_condition_def {
    gasi_def def;
    gasi_condition_desc desc;
    const gas_query *query;
} gasi_condition_def;

void gasi_link_condition(gasi_linker *linker, void *def);

#endif
