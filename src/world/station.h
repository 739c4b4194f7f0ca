/* What a server or a client plugs into its world. */
#ifndef GASI_WORLD_STATION_H
#define GASI_WORLD_STATION_H

#include "world/formulas/inputs.h"
#include "world/random.h"
#include "world/watcher.h"

#include <gaskit/cues.h>

struct gasi_command;
struct gasi_step_rules;

typedef struct gasi_station {
    bool is_client;
    gasi_notice_set wanted; /* The notices that the host asked for. The world may now make more. */
    bool has_step;          /* The host is handed them at each tick too. */
    /* Hears each notice, which has its key, and says whether the host gets it. */
    bool (*hear)(gas_world *world, gas_notice *notice);
    void (*close)(gas_world *world); /* The world is being destroyed. */
    /* One of the record's timers is about to fire. */
    void (*begin_timer)(gas_world *world, unsigned list, const gasi_record *record);
    gasi_foresight (*foresee)(gas_world *world, const gasi_roll *roll);
    const struct gasi_step_rules *steps; /* See actions/cells.h. */

    /* A server's. */
    uint64_t spare_seed; /* For the dice of a world that has none. */
    /* The game's code has been given an attribute or a store of the actor's, which may be secret.
     */
    void (*has_read)(gas_world *world, const gasi_def *def, gas_actor actor);
    /* It has been given a number for that audience, where the owner is that of `keeper`. */
    void (*has_learnt)(gas_world *world, gas_audience audience, gas_actor keeper);
    /* It is about to be given the numbers of the notice that is being announced. */
    void (*has_heard)(gas_world *world, const gas_notice *notice);
    /* Who may know all that it has been given in this chain, where the owner is the actor's. */
    gas_audience (*audience_of_chain)(const gas_world *world, gas_actor actor);
    /* The same for the magnitude of the event that is being sent. */
    gas_audience (*audience_of_event)(const gas_world *world, gas_actor actor);
    bool relaying; /* See gasi_set_relaying. */
    bool (*is_owned)(const gas_world *world, const gasi_actor *actor);
    /* Changes `position` to where clients were shown the actor that long ago, if it knows. */
    void (*recall_place)(const gas_world *world, const gasi_actor *actor, gas_time ago,
                         gas_vec3 *position);
    /* A save or a snapshot has been made of the actor or, for NULL, of them all. */
    void (*copied)(gas_world *world, const gasi_actor *actor);
    /* The whole state has been replaced, which undoes the host's calls after number `calls`. */
    void (*replaced)(gas_world *world, uint64_t calls);
    /* An actor has been loaded or copied in, as a new one or in the place of one with its key. */
    void (*arrived)(gas_world *world, const gasi_actor *actor);

    /* The rest are a client's. */
    bool stepping;  /* The host's calls are those that the server's host makes too. */
    gas_time shown; /* The server's time as its proxies show it. */
    /* The host's call has begun. Gives what to do it under, or 0 if it is not for the server. */
    uint64_t (*send)(gas_world *world, const struct gasi_command *command);
    /* The handle for an actor that prediction makes. Zero when out of memory. */
    gas_actor (*name_spawn)(gas_world *world, uint64_t identity, uint64_t key);
    size_t (*list_cues)(const gas_world *world, const gasi_actor *proxy, gas_cue *cues,
                        size_t capacity);
    /* Whether a lasting effect's cue on a proxy would be news. */
    bool (*lacks_cue)(const gas_world *world, const gas_notice *added, bool any_source);
    /* See gasi_is_unknown. */
    bool (*cannot_know)(const gasi_scope *scope, const gasi_term *term);
} gasi_station;

static inline bool gasi_is_client(const gas_world *world) {
    return world->station && world->station->is_client;
}

/* True only on a client, where the answer hangs on something that it is not sent. `term` may be
 * NULL. */
static inline bool gasi_is_unknown(const gasi_scope *scope, const gasi_term *term) {
    return term && gasi_is_client(scope->world) && scope->world->station->cannot_know(scope, term);
}

static inline void gasi_tell_read(gas_world *world, const gasi_def *def, gas_actor actor) {
    if (world->station && world->station->has_read) world->station->has_read(world, def, actor);
}

static inline void gasi_tell_learnt(gas_world *world, gas_audience audience, gas_actor keeper) {
    if (audience && world->station && world->station->has_learnt)
        world->station->has_learnt(world, audience, keeper);
}

static inline void gasi_tell_heard(gas_world *world, const gas_notice *notice) {
    if (world->station && world->station->has_heard) world->station->has_heard(world, notice);
}

/* Goes round a call in which a number that the chain was given may be passed on, such as a graph's
 * `$value`. That may be a secret, which the game has not chosen to publish. */
static inline void gasi_set_relaying(gas_world *world, bool relaying) {
    if (world->station) world->station->relaying = relaying;
}

/* For such a number, which the actor is to keep. */
static inline uint8_t gasi_audience_of_relayed(const gas_world *world, gas_actor actor) {
    if (!world->station || !world->station->audience_of_chain) return GAS_FOR_EVERYONE;
    return (uint8_t)world->station->audience_of_chain(world, actor);
}

static inline void gasi_tell_copied(gas_world *world, const gasi_actor *actor) {
    if (world->station && world->station->copied) world->station->copied(world, actor);
}

static inline void gasi_tell_replaced(gas_world *world, uint64_t calls) {
    if (world->station && world->station->replaced) world->station->replaced(world, calls);
    if (world->watcher) world->watcher->replaced(world, calls);
}

static inline void gasi_tell_arrived(gas_world *world, const gasi_actor *actor) {
    if (world->station && world->station->arrived) world->station->arrived(world, actor);
}

/* Before a call begins: whether it is one that a client would send to its server. */
static inline bool gasi_is_clients_own_call(const gas_world *world) {
    return gasi_is_client(world) && !world->depth && !world->rules && !world->station->stepping;
}

/* True in a command of a client's, on either side, until its reactions start. */
static inline bool gasi_client_is_asking(const gas_world *world) {
    return world->asked_chain == world->chain.number && world->depth == 1 && !world->chain.current;
}

/* What a local-only ability makes has a serial above this, so the server's cannot meet it. */
#define GASI_LOCAL_SERIALS ((uint64_t)1 << 61)

/* For a call that a client's world cannot take, since it holds only a part of the game. */
bool gasi_use_whole_world(gas_world *world, const char *call);

#endif
