/* Finding what lies along a ray or within a sphere. The host's physics answers if it has been
 * given, and otherwise the spheres of actors' placements do. A recording keeps the host's answers.
 */
#ifndef GASI_SPACE_SWEEPS_H
#define GASI_SPACE_SWEEPS_H

#include "world/calls.h"

typedef struct gasi_ranked_hit {
    float distance;
    uint64_t key;
    gas_target target;
} gasi_ranked_hit;

/* Its items are in scratch memory, and their distances are from `origin`. */
struct gas_hits {
    gas_world *world;
    gas_vec3 origin;
    gasi_ranked_hit *items;
    size_t count;
    size_t capacity;
};

/* Adds the hits of a ray to `*to` or, for NULL, of an overlap, each from the hits' origin. The
 * caller raises `rules` around it. */
void gasi_sweep(gas_hits *hits, const gas_vec3 *to, float radius);
/* Nearest first. */
void gasi_sort_hits(gas_hits *hits);

/* What the host's physics finds in the sphere, in any order and in scratch memory. */
gas_targets gasi_overlap(gas_world *world, gas_vec3 centre, float radius);

#endif
