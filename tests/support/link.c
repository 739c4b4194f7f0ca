#include "link.h"

#include <stdlib.h>

static uint64_t roll_below(lossy_link *way, uint64_t limit) {
    way->dice = way->dice * 6364136223846793005U + 1442695040888963407U;
    return (way->dice >> 24) % limit;
}

static void launch(lossy_link *way, const gas_packet *packet, gas_time now) {
    if (way->count == way->capacity) {
        way->capacity = 2 * way->capacity + 16;
        in_flight *larger = realloc(way->packets, way->capacity * sizeof *larger);
        if (!larger) abort();
        way->packets = larger;
    }
    const gas_time wait = (gas_time)roll_below(way, (uint64_t)way->weather.jitter + 1);
    way->packets[way->count++] = (in_flight){now + way->weather.delay + wait, *packet};
}

void link_send(lossy_link *way, const gas_packet *packet, gas_time now) {
    if (packet->size > way->largest) way->largest = packet->size;
    if (roll_below(way, 100) < way->weather.loss) return;
    launch(way, packet, now);
    if (roll_below(way, 100) < way->weather.repeats) launch(way, packet, now);
}

bool link_receive(lossy_link *way, gas_packet *packet, gas_time now) {
    size_t first = 0;
    for (size_t i = 1; i < way->count; i++)
        if (way->packets[i].due < way->packets[first].due) first = i;
    if (!way->count || way->packets[first].due > now) return false;
    *packet = way->packets[first].packet;
    for (way->count--; first < way->count; first++)
        way->packets[first] = way->packets[first + 1];
    return true;
}

void link_close(lossy_link *way) {
    free(way->packets);
    *way = (lossy_link){way->weather, way->dice, NULL, 0, 0, 0};
}
