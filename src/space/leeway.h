/* Leeway among volumes.
 *
 * A move within an actor's leeway takes the short way, which tests no volume. So in a game that has
 * volumes an actor has none, until a test has shown a box round it in which no touch can begin or
 * end. A volume that comes near the box takes it away again, and so does a change of cell. */
#ifndef GASI_SPACE_LEEWAY_H
#define GASI_SPACE_LEEWAY_H

#include "space/grid.h"

/* How far round an actor it is worth looking. There is a grid of actors. */
double gasi_most_leeway(const gas_world *world);
/* For an entry of the grid of actors, whose touches would be the same anywhere within `distance`.
 * That is no more than gasi_most_leeway was when the volumes were looked at. */
void gasi_give_leeway(gas_world *world, uint32_t entry, double distance);
/* From each actor that could meet the ball within its leeway. */
void gasi_take_leeway_near(gas_world *world, const gasi_ball *ball);

#endif
