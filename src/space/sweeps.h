/* Finding what lies in a shape or along a path. The host's physics answers if it has been given,
 * and otherwise the grid does. A recording keeps the host's answers. */
#ifndef GASI_SPACE_SWEEPS_H
#define GASI_SPACE_SWEEPS_H

#include "space/shapes.h"
#include "world/calls.h"

typedef struct gasi_ranked_hit {
    float distance; /* From the origin; or, in a sweep, how far the sphere had gone. */
    uint64_t key;   /* Its actor's, once a sort has needed that. */
    gas_target target;
} gasi_ranked_hit;

/* Its items are in scratch memory. */
struct gas_hits {
    gas_world *world;
    gas_vec3 origin;
    gasi_ranked_hit *items;
    size_t count;
    size_t capacity;
};

/* These two give the nearest first, and each actor once. Their arguments are finite. */

/* The host may also give hits that have no actor. */
gas_hits gasi_overlap_shape(gas_world *world, const gas_shape *shape, gas_placement place);

typedef enum gasi_meets { GASI_MEETS_ALL, GASI_MEETS_SCENERY, GASI_MEETS_ACTORS } gasi_meets;
/* As gas_sweep. A way that is too long for a float meets nothing. */
gas_hits gasi_sweep_sphere(gas_world *world, gas_vec3 from, gas_vec3 to, float radius,
                           gasi_meets meets);

bool gasi_can_see(gas_world *world, gas_vec3 from, gas_vec3 to);

#endif
