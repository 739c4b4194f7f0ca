/* A spatial hash of volumes and of placed actors, with a level for each power of two in size. It is
 * an index, in the hidden actor's GASI_GRID. */
#ifndef GASI_SPACE_GRID_H
#define GASI_SPACE_GRID_H

#include "space/shapes.h"
#include "world/records.h"

typedef enum gasi_layer { GASI_OF_VOLUMES, GASI_OF_ACTORS } gasi_layer;

/* Puts something in the grid, or moves it. `*entry` is 0 while it is not there. Its cells are no
 * smaller than those of a ball of radius `least`. */
void gasi_file_in_grid(gas_world *world, uint32_t *entry, gasi_layer layer, gasi_ref thing,
                       const gasi_ball *ball, double least);
void gasi_take_from_grid(const gas_world *world, uint32_t *entry);
/* Visits all that may meet the ball, and some more, in no useful order. `visit` may not change it.
 */
void gasi_search_grid(const gas_world *world, gasi_layer layer, const gasi_ball *ball,
                      void (*visit)(void *thing, void *user), void *user);

/* The grid is its one list. */
extern const gasi_module GASI_SPACE_MODULE;

#endif
