/* A client: what the server has said of each actor, and what the host has been told of it. */
#ifndef GASI_NET_CLIENT_CLIENT_H
#define GASI_NET_CLIENT_CLIENT_H

#include "net/images.h"
#include "net/messages.h"
#include "net/side.h"
#include "world/actors.h"
#include "world/tag_counts.h"

#include <gaskit/client.h>

typedef enum gasi_fact_type { GASI_ATTRIBUTE_FACT, GASI_TAG_FACT, GASI_CUE_FACT } gasi_fact_type;

/* Something that the notices of GASI_STATE_NOTICES tell of. */
typedef struct gasi_fact {
    uint64_t order; /* Its type, its tag or attribute, and a cue's effect. */
    double value;   /* A value, a count, or a cue's magnitude. */
    double level;
    gas_actor source;
    uint64_t serial;
} gasi_fact;

/* One slot of the world. */
typedef struct gasi_known {
    uint32_t slot;

    /* The server's word. */
    bool present;
    gas_standing standing; /* Owned, predicted or a proxy. */
    bool changed;          /* Since the last correction. */
    bool hidden;           /* Not present, but not destroyed. */
    gas_actor handle;
    gasi_out image;
    gasi_array cues; /* Of a proxy: the server's gasi_shown_cue, and then those predicted. */
    size_t sent_cues;

    /* The host's belief. */
    bool reviewed; /* The correction under way may change it. */
    gas_actor told;
    uint64_t told_key;
    gasi_array facts; /* Sorted by `order`. */
} gasi_known;

/* An actor that prediction has made. It keeps its handle from one replay to the next. */
typedef struct gasi_spawn {
    gas_actor handle;
    uint64_t identity;
    uint64_t key;
    bool made; /* Since the last rewind. */
} gasi_spawn;

/* A notice that the host has had, and that the server has yet to answer. */
typedef struct gasi_prediction {
    gas_notice notice;
    uint64_t
        key; /* These two are as in the latest replay. The host knows it by the notice's key. */
    gas_time time;
    bool local; /* Of a local-only ability, so no answer will come. */
    bool repeated;
    bool confirmed;
} gasi_prediction;

/* A record that a local-only ability has made, while its actor is being corrected. */
typedef struct gasi_kept_record {
    gas_actor actor;
    gasi_entry entry;
    unsigned list;
} gasi_kept_record;

typedef enum gasi_client_mode {
    GASI_GOING_ON,
    GASI_LOADING, /* Notices are of the client's own work, and mean nothing. */
    GASI_REPLAYING
} gasi_client_mode;

struct gas_client {
    gasi_side side;
    gas_client_desc desc;
    gasi_standing standing;
    gasi_client_mode mode;

    /* The connection. */
    uint64_t nonce;
    gasi_welcome welcome; /* Zeroes until it comes. */
    gasi_channel channel;
    gas_time hello_at;
    gas_time packet_at;
    unsigned goodbyes; /* Still to send. */
    bool has_news;     /* The server should hear from it soon. */

    /* The newest frame. */
    bool has_frame;
    bool corrected;
    uint64_t frame_tick, frame_commands;
    gas_time frame_time;
    gasi_outbox heard; /* Its notices, and those of the frames since the last correction. */

    /* Its own time. */
    uint64_t tick;
    gas_time fraction;
    bool paced; /* It has made its first jump ahead. */
    gas_time view_delay;
    uint64_t own_dice; /* For rolls on an owned actor that the server does not make too. */

    /* Commands that no frame has answered: each has its length first. */
    gasi_out commands;
    uint64_t commands_dropped;

    gasi_array by_slot; /* Pointers, or NULLs. */
    gasi_array known;   /* The same pointers, packed. */
    gasi_array spare_known;
    uint32_t highest_slot; /* Of the server's. */
    uint32_t stamp;
    gasi_array spawns;
    uint32_t spawns_made;
    gasi_array kept;
    gasi_outbox for_local;
    bool has_local_only; /* The definitions have such an ability. */
    gasi_recount recount;
    gasi_arena tally_arena;

    gasi_array predictions;
    bool put_off; /* The latest replay has left out one whose time the server has yet to reach. */
    gasi_outbox replayed;
    uint64_t keys_made;
    struct {
        uint64_t chain;
        size_t reaction;
        bool local;
    } acting; /* Whether the ability that was last heard of is local-only. */

    gasi_array facts; /* These three are scratch. */
    gasi_out bytes;
    gasi_arena arena;
};

static inline gas_client *gasi_client_of(const gas_world *world) {
    return (gas_client *)world->station;
}

static inline bool gasi_is_spawn(gas_actor actor) {
    return actor.id >> 32 >= GASI_LOCAL_GENERATION;
}

static inline gasi_known *gasi_known_at(const gas_client *client, size_t index) {
    return ((gasi_known **)client->known.items)[index];
}

static inline gasi_known *gasi_known_in(const gas_client *client, uint32_t slot) {
    return slot < client->by_slot.count ? ((gasi_known **)client->by_slot.items)[slot] : NULL;
}

/* The actor in its slot, whichever that is, or NULL. */
static inline gasi_actor *gasi_seated(const gas_world *world, const gasi_known *known) {
    return !world->failed && known->slot <= world->slot_count &&
                   gasi_is_slot_alive(world, known->slot)
               ? gasi_actor_in(world, known->slot)
               : NULL;
}

/* ---- known.c ---- */

/* By the server's word, or as a spawn. It need not be in the world any more. */
gas_standing gasi_standing_of(const gas_client *client, gas_actor actor);
/* NULL when out of memory. */
gasi_known *gasi_know(gas_client *client, uint32_t slot);
/* Lets go of those that hold nothing. */
void gasi_forget_known(gas_client *client);
void gasi_free_known(gas_client *client);
gas_actor gasi_name_spawn(gas_world *world, uint64_t identity, uint64_t key);
/* The spawn that the server's actor takes the place of, or zero. */
gas_actor gasi_stand_in_for(const gas_client *client, const gasi_actor *actor);
void gasi_forget_spawns(gas_client *client);
size_t gasi_list_proxy_cues(const gas_world *world, const gasi_actor *proxy, gas_cue *cues,
                            size_t capacity);
bool gasi_proxy_lacks_cue(const gas_world *world, const gas_notice *added, bool any_source);
/* Gives the notice a handle to go by. */
void gasi_guess_cue(gas_client *client, gas_notice *added);

/* ---- frames.c, rewind.c and predict.c ---- */

/* Reads those that have come. The world does not change until the next correction. */
void gasi_read_frames(gas_client *client);
/* Makes the world what the server last said. */
void gasi_rewind(gas_client *client);
/* Rewinds, replays up to the client's tick, and tells the host what that has changed. */
void gasi_correct(gas_client *client);
uint64_t gasi_send_command(gas_world *world, const gasi_command *command);

/* ---- local_only.c ---- */

bool gasi_defines_local_only(const gas_world *world);
/* For an actor that is about to be emptied, and stays the client's. */
void gasi_set_local_aside(gas_client *client, gasi_actor *actor);
void gasi_bring_local_back(gas_client *client);
/* Keeps a notice of the correction's, for local-only abilities to hear... */
void gasi_keep_for_local(gas_client *client, const gas_notice *notice);
/* ...once it is over. */
void gasi_wake_local(gas_client *client);

/* ---- predictions.c and facts.c ---- */

bool gasi_client_hear(gas_world *world, gas_notice *notice);
/* Gives the host a notice, if it takes that kind. */
void gasi_tell_host(gas_client *client, const gas_notice *notice);
/* For one that the client has worked out. */
uint64_t gasi_new_key(gas_client *client);
/* After a replay: confirms, cancels, and finds which of the notices heard and replayed are news. */
void gasi_judge_predictions(gas_client *client);
void gasi_tell_news(gas_client *client);
void gasi_cancel_predictions(gas_client *client);

/* For a notice that the host is about to get. It may change a cue's handle to the one told. */
void gasi_note_told(gas_client *client, gas_notice *notice);
/* These tell the host how the reviewed actors differ from what it believes. */
void gasi_tell_changes(gas_client *client);
void gasi_tell_departures(gas_client *client);

/* ---- pace.c ---- */

/* How many ticks this much real time makes. */
uint64_t gasi_keep_pace(gas_client *client, gas_time elapsed);
void gasi_move_shown_time(gas_client *client, gas_time elapsed);

#endif
