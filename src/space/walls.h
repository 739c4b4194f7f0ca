/* Walls: rows of whoever holds them, each with an entry in the grid. */
#ifndef GASI_SPACE_WALLS_H
#define GASI_SPACE_WALLS_H

#include "space/grid.h"

typedef struct gasi_wall_row {
    gas_wall wall;
    uint32_t filed; /* An index: its entry in the grid. */
} gasi_wall_row;

extern const gasi_layout GASI_WALL_ROW;

/* Gives `meet` each wall that the ray meets, in no useful order. */
void gasi_meet_walls(const gas_world *world, const gasi_ray *ray,
                     void (*meet)(const gas_target *hit, void *user), void *user);

/* For a holder whose state has been copied or loaded, and one that is going. */
void gasi_file_walls(gas_world *world, const gasi_actor *holder);
void gasi_unfile_walls(const gas_world *world, const gasi_actor *holder);
bool gasi_are_walls_filed(const gas_world *world, const gasi_actor *holder);

#endif
