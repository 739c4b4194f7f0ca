/* One way of a connection, in memory. It delays, reorders, repeats and loses packets by its own
 * dice, so one seed always gives the same weather. */
#ifndef GASI_SCENARIO_NETWORK_LINK_H
#define GASI_SCENARIO_NETWORK_LINK_H

#include "core/memory.h"

#include <gaskit/packets.h>

/* These two bound how late a message can be, so that a client can keep far enough ahead. */
#define GASI_LINK_JITTER (40 * GAS_MILLISECOND)
enum { GASI_MOST_LOST_IN_A_ROW = 2 };

typedef struct gasi_lossy_link {
    uint64_t dice;
    unsigned lost; /* In a row. */
    gasi_array in_flight;
} gasi_lossy_link;

/* False when out of memory. */
bool gasi_send_over(gasi_memory *memory, gasi_lossy_link *link, gas_time now,
                    const gas_packet *packet);
/* False when no more have come. */
bool gasi_take_from(gasi_lossy_link *link, gas_time now, gas_packet *packet);
void gasi_free_lossy_link(gasi_memory *memory, gasi_lossy_link *link);

#endif
