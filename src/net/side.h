/* What a server and a client both are to their world. */
#ifndef GASI_NET_SIDE_H
#define GASI_NET_SIDE_H

#include "net/joining.h"
#include "world/notices.h"
#include "world/station.h"

#include <gaskit/client.h>

typedef struct gasi_side {
    gasi_station station;
    gas_world *world;
    gasi_memory memory;
    gas_time clock; /* The real time that it has been given. */
    bool advancing;
    bool out_of_memory;

    gas_network_step_callback *step;
    void *user;
    gasi_outbox steps[2]; /* One gathers notices for the next step while the other is shown. */
    gasi_outbox *gathering;

    /* For foresight.c. A client is the one peer that it knows of. */
    gasi_cause phase; /* Of the tick under way: its timers, or then `step`. */
    gas_actor causer; /* Whose command or timer was the last to begin. */
    /* The peer whose client runs the actor's abilities and timers too, or zero. */
    gas_peer (*predictor_of)(const struct gasi_side *side, gas_actor actor);
    gas_standing (*standing_for)(const struct gasi_side *side, gas_actor actor, gas_peer peer);
    gasi_array gathered_calls; /* A server's: the world's `calls` at each notice in `gathering`. */
} gasi_side;

/* Allocates a struct of this size that starts with a side, and plugs it in. NULL on failure. */
void *gasi_open_side(gas_world *world, size_t size, gasi_station station);
void gasi_close_side(gasi_side *side, size_t size);
/* Keeps a seed that the host has given, and otherwise takes one from the operating system. False,
 * with the error set, if that fails. */
bool gasi_choose_seed(gas_world *world, uint64_t *seed);
/* For a call that is not allowed in a callback. It takes NULL. */
bool gasi_use_side(gasi_side *side, const char *call);

static inline gas_status gasi_side_status(const gasi_side *side) {
    return gasi_status(side ? side->world : NULL);
}

/* NULL when out of memory, which it notes. */
void *gasi_side_push(gasi_side *side, gasi_array *array, size_t item_size);
/* A copy in the outbox, with what it points to. NULL likewise. */
gas_notice *gasi_side_keep(gasi_side *side, gasi_outbox *outbox, const gas_notice *notice);

/* Keeps it for the step callback, if that wants it. */
void gasi_gather(gasi_side *side, const gas_notice *notice);
/* Takes back those that came after the host's call number `calls`. */
void gasi_ungather(gasi_side *side, uint64_t calls);
/* Advances the world, and calls the host. */
gas_status gasi_run_step(gasi_side *side, gas_time length);

/* For a packet that has come: why its size will not do, or GASI_TAKEN. */
gas_drop gasi_check_size(size_t size);
/* Counts it, and gives the call's status. */
gas_status gasi_count_received(gasi_side *side, gasi_standing *standing, size_t size,
                               gas_drop drop);

static inline bool gasi_count_sent(gasi_standing *standing, const gas_packet *packet) {
    standing->info.packets_sent++;
    standing->info.bytes_sent += packet->size;
    return true;
}

#endif
