/* Dice. An actor has one stream, and in a world that has never had a server every roll is the next
 * number of it.
 *
 * A served world has two more things to see to. A client must not be able to work out the rolls
 * that it takes no part in, so those pass through a keyed hash. And it must be able to predict the
 * rest, whatever the server has rolled meanwhile. Those foreseen rolls come from other streams,
 * which start from a number that the actor's owner is sent. An actor has one for each definition
 * that rolls and each way of setting it off, so a roll that one side alone has made upsets no other
 * kind. Only rolling moves a stream, so a client cannot skip a roll that it does not like. */
#ifndef GASI_WORLD_RANDOM_H
#define GASI_WORLD_RANDOM_H

#include "world/records.h"

typedef struct gasi_roll {
    gasi_actor *roller;
    const gasi_def *subject; /* What rolls. NULL is the running reaction, or else the host. */
    const gasi_actor *place; /* The actor that this work is being done on... */
    bool on_proxies;         /* ...and whether a client does it even if that is a proxy. */
} gasi_roll;

/* What has set off the work under way, as a client would know it. */
typedef enum gasi_cause {
    GASI_UNFORESEEN,
    GASI_BY_COMMAND,
    GASI_BY_TIMER,
    GASI_BY_STEP
} gasi_cause;

/* What a server or a client says of a roll. */
typedef struct gasi_foresight {
    gasi_cause cause;
    bool on_proxy;
    /* An actor that a client's actor has made borrows that one's streams, since the client has none
     * for it until the server has made it too. Otherwise NULL. */
    gasi_actor *lender;
    /* On a client: a stream for a roll that the server will not make. Otherwise NULL. */
    uint64_t *aside;
} gasi_foresight;

/* It has the one list of foreseen streams, and must be the last module. */
extern const gasi_layout GASI_STREAM_ROW;

extern const gasi_layout GASI_FIXED_ROLL_ROW;

/* Says whether gas_fix_roll has decided this roll, and uses that up. */
bool gasi_take_fixed_roll(gas_world *world, const gasi_roll *roll, double *value);
/* The definition that is rolling, or NULL. */
const gasi_def *gasi_subject_of_roll(const gas_world *world, const gasi_roll *roll);

/* These need a call that has begun. The second is from 0 up to, but not including, 1. */
uint64_t gasi_roll_bits(gas_world *world, const gasi_roll *roll);
double gasi_roll_unit(gas_world *world, const gasi_roll *roll);

/* Makes it a served world, if it is not one yet. That is state, so that its recordings play in any
 * world. False when out of memory. */
bool gasi_serve_dice(gas_world *world);
/* What the actor's foreseen streams start from. A client keeps it as the actor's `random`. */
uint64_t gasi_foreseen_seed(const gas_world *world, const gasi_actor *actor);

#endif
