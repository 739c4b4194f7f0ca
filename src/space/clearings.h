/* Clearings: balls that no wall is in. What sweeps a short way at every beat keeps one, and so
 * seldom has to look for walls. A clearing never changes a result. */
#ifndef GASI_SPACE_CLEARINGS_H
#define GASI_SPACE_CLEARINGS_H

#include "space/grid.h"

/* Zero holds nothing. */
typedef struct gasi_clearing {
    gas_vec3 centre;
    float radius;
    uint32_t walls_filed; /* The grid's, when it was found. */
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

/* True only if a sphere that goes that way would meet no wall. `grid` is the world's. */
static inline bool gasi_is_free_of_walls(const gas_world *world, const gasi_grid *grid,
                                         gasi_clearing *clearing, const gasi_short_way *way,
                                         float radius) {
    if (!grid->layers[GASI_OF_WALLS].count ||
        (clearing->walls_filed == grid->walls_filed && gasi_is_in_clearing(clearing, way, radius)))
        return true;
    *clearing = gasi_find_clearing(world, way, radius);
    return gasi_is_in_clearing(clearing, way, radius);
}

#endif
