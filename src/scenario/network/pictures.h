/* A picture is all that one client should have of a world at one instant, as a list of numbers. It
 * can be taken of the client's world or of the server's, so that the two can be compared. */
#ifndef GASI_SCENARIO_NETWORK_PICTURES_H
#define GASI_SCENARIO_NETWORK_PICTURES_H

#include "scenario/play.h"

#include <gaskit/client.h>

typedef struct gasi_picture {
    gas_time time;
    gasi_array details; /* Those that are 0 are left out. */
    gasi_array actors;  /* Those that it shows, and how fully. */
} gasi_picture;

/* Replaces what it held. `viewer` says which actors are owned, and so show more; with NULL none is.
 * An actor that only a prediction has made has no handle of the server's yet, so it is only
 * counted.
 */
void gasi_take_picture(gasi_play *play, gasi_picture *picture, gas_world *world,
                       const gas_client *viewer);
/* Takes the server's counterpart of a client's picture: the same actors, as fully. */
void gasi_take_counterpart(gasi_play *play, gasi_picture *picture, const gasi_picture *of_client);
void gasi_free_picture(gasi_play *play, gasi_picture *picture);
/* Writes the first way in which they differ, and says whether there is one. */
bool gasi_write_difference(gasi_writer *writer, gasi_play *play, const gasi_picture *of_server,
                           const gasi_picture *of_client);

#endif
