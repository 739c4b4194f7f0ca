/* Clearings: balls that no wall is in. What sweeps a short way at every beat keeps one, and so
 * seldom has to look for walls. A clearing never changes a result. */
#ifndef GASI_SPACE_CLEARINGS_H
#define GASI_SPACE_CLEARINGS_H

#include "space/grid.h"

typedef struct gasi_short_way {
    gas_vec3 from;
    gas_vec3 to;
    gas_vec3 middle;
    float half; /* Of its length, or a little more where the square would underflow. */
} gasi_short_way;

static inline gasi_short_way gasi_way_between(gas_vec3 from, gas_vec3 to) {
    const gas_vec3 half = gas_vec3_scale(gas_vec3_sub(to, from), 0.5F);
    return (gasi_short_way){from, to, gas_vec3_add(from, half),
                            sqrtf(gas_vec3_dot(half, half) + FLT_MIN)};
}

/* Zero holds nothing. */
typedef struct gasi_clearing {
    gas_vec3 centre;
    float radius;
    uint32_t walls_filed; /* How many there had ever been, when it was found. */
} gasi_clearing;

/* One around the way, with room for many more such if no wall is near. */
gasi_clearing gasi_find_clearing(const gas_world *world, const gasi_short_way *way, float radius);

/* Floats will do, since a clearing leaves room for their rounding. */
static inline bool gasi_is_in_clearing(const gasi_clearing *clearing, const gasi_short_way *way,
                                       float radius) {
    const float room = clearing->radius - radius - way->half;
    const gas_vec3 out = gas_vec3_sub(way->middle, clearing->centre);
    return room > 0 && gas_vec3_dot(out, out) < room * room;
}

/* True only if a sphere that goes that way would meet no wall. */
static inline bool gasi_is_free_of_walls(const gas_world *world, gasi_clearing *clearing,
                                         const gasi_short_way *way, float radius) {
    const gasi_grid *grid = gasi_grid_if_any(world, GASI_OF_WALLS);
    if (!grid || !grid->count ||
        (clearing->walls_filed == grid->ever_filed && gasi_is_in_clearing(clearing, way, radius)))
        return true;
    *clearing = gasi_find_clearing(world, way, radius);
    return gasi_is_in_clearing(clearing, way, radius);
}

#endif
