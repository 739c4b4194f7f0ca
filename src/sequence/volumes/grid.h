/* A spatial hash of volumes and of placed actors, with a level for each power of two in size. It is
 * an index, in the hidden actor's GASI_GRID. */
#ifndef GASI_SEQUENCE_VOLUMES_GRID_H
#define GASI_SEQUENCE_VOLUMES_GRID_H

#include "sequence/state.h"

typedef enum gasi_layer { GASI_OF_VOLUMES, GASI_OF_ACTORS } gasi_layer;

typedef struct gasi_ball {
    double centre[3];
    double radius;
} gasi_ball;

/* Puts something in the grid, or moves it. `*entry` is 0 while it is not there. Its cells are no
 * smaller than those of a ball of radius `least`. */
void gasi_file_in_grid(gas_world *world, uint32_t *entry, gasi_layer layer, gasi_ref thing,
                       const gasi_ball *ball, double least);
void gasi_take_from_grid(const gas_world *world, uint32_t *entry);
/* Visits all that may meet the ball, and some more, in no useful order. `visit` may not change it.
 */
void gasi_search_grid(const gas_world *world, gasi_layer layer, const gasi_ball *ball,
                      void (*visit)(void *thing, void *user), void *user);

extern const gasi_layout GASI_GRID_ROW;

#endif
