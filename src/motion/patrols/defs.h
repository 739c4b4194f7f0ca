/* Paths and patrols as definitions. */
#ifndef GASI_MOTION_PATROLS_DEFS_H
#define GASI_MOTION_PATROLS_DEFS_H

#include "motion/geometry.h"
#include "world/formulas/followers.h"

#include <gaskit/actor_patrols.h>

typedef struct gasi_path_def {
    gasi_def def;
    gas_path_desc desc;
    const gas_spline *spline;
} gasi_path_def;

typedef struct gasi_patrol_def {
    gasi_def def;
    gas_patrol_desc desc;
    const gas_route *route;
    const gas_query *paused_if;
    const gasi_input_watch *watches; /* What `paused_if` reads, if it is a formula. */
    gas_tag request;
} gasi_patrol_def;

void gasi_link_patrols(gasi_linker *linker);
void gasi_review_patrols(const struct gasi_review *review, const gasi_def *def);

#endif
