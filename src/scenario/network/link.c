#include "scenario/network/link.h"

#include "core/random.h"

enum { LOSS_PERCENT = 20, REPEAT_PERCENT = 5 };
#define DELAY (30 * GAS_MILLISECOND)

typedef struct parcel {
    gas_time due;
    gas_packet packet;
} parcel;

static uint64_t roll_below(gasi_lossy_link *link, uint64_t limit) {
    return gasi_random_next(&link->dice) % limit;
}

bool gasi_send_over(gasi_memory *memory, gasi_lossy_link *link, gas_time now,
                    const gas_packet *packet) {
    const bool is_lost =
        link->lost < GASI_MOST_LOST_IN_A_ROW && roll_below(link, 100) < LOSS_PERCENT;
    link->lost = is_lost ? link->lost + 1 : 0;
    if (is_lost) return true;
    for (int copies = 1 + (roll_below(link, 100) < REPEAT_PERCENT); copies; copies--) {
        parcel *added = gasi_array_push(memory, &link->in_flight, sizeof *added);
        if (!added) return false;
        *added = (parcel){now + DELAY + (gas_time)roll_below(link, GASI_LINK_JITTER), *packet};
    }
    return true;
}

bool gasi_take_from(gasi_lossy_link *link, gas_time now, gas_packet *packet) {
    parcel *parcels = link->in_flight.items;
    for (size_t i = 0; i < link->in_flight.count; i++) {
        if (parcels[i].due > now) continue;
        *packet = parcels[i].packet;
        parcels[i] = parcels[--link->in_flight.count];
        return true;
    }
    return false;
}

void gasi_free_lossy_link(gasi_memory *memory, gasi_lossy_link *link) {
    gasi_array_free(memory, &link->in_flight, sizeof(parcel));
}
