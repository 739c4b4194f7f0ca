/* A server: its peers, the actors that it tracks, and who watches which. */
#ifndef GASI_NET_SERVER_SERVER_H
#define GASI_NET_SERVER_SERVER_H

#include "net/images.h"
#include "net/messages.h"
#include "net/side.h"

#include <gaskit/server.h>

/* Peers that were last sent the same state of an actor share its image, and so its next delta. */
typedef struct gasi_image {
    gasi_out bytes;
    gasi_out delta;
    uint64_t serial;
    uint64_t delta_from; /* The serial of the image that `delta` starts from. 0 is nothing. */
    bool has_delta;
    size_t holders;
    struct gasi_image *next_spare;
} gasi_image;

typedef struct gasi_watch {
    gasi_image *sent; /* NULL if the peer does not have the actor. */
    uint16_t peer;
    bool relevant;
    uint8_t sent_as; /* A gas_standing. */
    bool listed;     /* Among the peer's `changed`. */
} gasi_watch;

/* What tells an actor from another that has had its handle. */
typedef struct gasi_actor_name {
    uint64_t key;
    uint64_t identity;
} gasi_actor_name;

static inline gasi_actor_name gasi_name_of_actor(const gasi_actor *actor) {
    return (gasi_actor_name){actor->key, actor->identity};
}

typedef struct gasi_memento gasi_memento;

/* Where frames have shown an actor, from a time on. */
typedef struct gasi_footprint {
    gas_time since;
    gas_vec3 position;
} gasi_footprint;

typedef struct gasi_tracked {
    gas_actor handle;
    gasi_array watches;    /* Sorted by peer. */
    gasi_image *images[2]; /* For the others, and for the one that predicts it... */
    bool fresh[2];         /* ...and whether it has not changed since. */
    gas_peer owner;
    gas_peer maker; /* Whose prediction made it too, and goes on until the host names an owner. */
    gas_replication mode;
    bool for_everyone;
    bool may_return; /* It is in a save or a snapshot, so it leaves a memento when it goes. */
    gasi_actor_name name;
    gasi_array trail; /* gasi_footprint, oldest first. */

    gasi_array inputs_down; /* gas_input: those that its player really holds. */
    uint64_t
        inputs_call; /* The world's `calls` when they last changed. 0 if it was never played. */
    bool inputs_in_doubt; /* The world may have others. */

    struct gasi_tracked *next; /* Among those that have gone, or the spares. */
} gasi_tracked;

typedef struct gasi_peer {
    gas_peer handle;
    uint64_t key;
    uint64_t nonce;
    gasi_notice_set notices; /* The kinds that its host takes. */
    gasi_standing standing;
    gasi_channel channel;
    bool greeted;
    bool had_joined;
    bool owes_answer; /* A welcome, or its ending. */
    unsigned news;    /* How many of its join and its end the host has had. */
    enum { GASI_STAYING, GASI_OWED_LAST_FRAME, GASI_SENT_LAST_FRAME } dismissal;
    char farewell[GASI_MAX_WHY_BYTES + 8]; /* Longer than is sent, so that is cut at a character. */
    gas_time ended_at;                     /* Or when it was dismissed. */
    double packet_credit;                  /* What is left of a second's allowance. */
    double command_credit;
    uint64_t first_command; /* As in its welcome. */
    uint64_t commands_read;

    /* What its next frame will hold. */
    gasi_array changed; /* Slots. */
    gasi_out departures;
    gasi_out rumours;

    /* As of its last frame. */
    bool has_frame;
    uint64_t frame_tick, frame_commands;
    gas_time frame_time;
} gasi_peer;

/* What the clients may know of a notice's amount. Those who may know neither are told zero. */
typedef struct gasi_disclosure {
    gasi_secret of_amount;
    gasi_secret of_stand_in;
    double stand_in;
    bool needs_source; /* The amount tells of the notice's source, so is for those who have that. */
} gasi_disclosure;

/* A notice that waits for the next frame. */
typedef struct gasi_rumour {
    gasi_tracked *about;
    const gasi_tracked *source;    /* NULL unless its predictor may hear of what it has done. */
    const gasi_tracked *made_from; /* NULL, or an actor that its amount tells of. */
    gas_peer foreseer;             /* Whose client has made it too, as a prediction... */
    bool from_step;                /* ...or else whether any may have. */
    uint64_t key;
    gas_time time;
    uint64_t call;     /* The world's `calls`, which tells a restore whether it is undone. */
    size_t start, end; /* Of its body. */
    gas_notice_kind kind;
    gas_audience audience; /* Of the whole notice. */
    double amount;         /* Its body is without it. */
    gasi_disclosure disclosure;
} gasi_rumour;

/* The secrets that the game's code has been given in one chain. */
typedef struct gasi_knowledge {
    uint64_t chain;
    gasi_secret by_reactions;
    gasi_secret by_rules;
} gasi_knowledge;

struct gas_server {
    gasi_side side;
    gas_server_desc desc;
    uint64_t tick;
    uint64_t frame_tick;
    uint64_t frame_call; /* The world's `calls` at the last frame. */
    uint64_t peers_added;
    uint64_t images_made;
    gasi_notice_set wanted; /* The kinds of notice that any peer has asked for. */
    uint32_t stamp;
    bool rescans; /* The last scan ran out of memory, so the stamps do not tell what it missed. */
    size_t next_sender;
    gasi_peer **peers; /* max_peers of them, or NULLs. */

    gasi_array tracked; /* Pointers, by slot. */
    gasi_tracked *gone;
    gasi_tracked *spare_tracked;
    gasi_memento *mementos;    /* A hash table, oldest first. */
    bool has_forgotten_hidden; /* It has had no room for the memento of a hidden actor. */
    bool inputs_in_doubt;      /* Those of some actor are. */
    gasi_image *spare_images;
    gasi_knowledge read;
    gasi_array rumours;
    gasi_out rumour_bodies;
    gasi_out frame;
    gasi_arena arena; /* Lasts for one command, or one image. */
};

static inline gas_server *gasi_server_of(const gas_world *world) {
    return (gas_server *)world->station;
}

static inline uint16_t gasi_place_of_peer(gas_peer peer) {
    return (uint16_t)peer.id;
}

static inline bool gasi_is_joined(const gasi_peer *peer) {
    return peer && peer->standing.info.connection == GAS_JOINED;
}

/* ---- peers.c ---- */

/* What a call gives when it has no peer to give. */
#define GASI_NO_PEER ((gas_peer){.nobody = true})

/* NULL if there is none. The second sets the error. */
gasi_peer *gasi_peer_of(const gas_server *server, gas_peer peer);
gasi_peer *gasi_use_peer(gas_server *server, gas_peer peer);
/* `why` is for both hosts. */
void gasi_end_peer(gas_server *server, gasi_peer *peer, gas_connection how, const char *why);
void gasi_free_peer(gas_server *server, gasi_peer *peer);
/* Tops up allowances, and ends or frees those whose time has come. */
void gasi_tend_peers(gas_server *server, gas_time elapsed);

/* ---- tracking.c ---- */

/* For a slot below `tracked.count`. NULL if nothing there is tracked. */
static inline gasi_tracked *gasi_tracked_in(const gas_server *server, uint32_t slot) {
    return ((gasi_tracked **)server->tracked.items)[slot];
}

/* NULL if it is not tracked yet. */
gasi_tracked *gasi_tracked_of(const gas_server *server, gas_actor actor);
/* NULL when out of memory, or if its slot is past the limit. */
gasi_tracked *gasi_track(gas_server *server, gas_actor actor);
/* The actor in this slot has gone. Its record stays whole until the notices about it are spread. */
void gasi_lose_tracked(gas_server *server, uint32_t slot);
/* NULL if it has none. The second makes one, and gives NULL when out of memory. */
gasi_watch *gasi_watch_of(const gasi_tracked *tracked, uint16_t peer);
gasi_watch *gasi_add_watch(gas_server *server, gasi_tracked *tracked, uint16_t peer);
void gasi_drop_watch(gas_server *server, gasi_tracked *tracked, gasi_watch *watch);
/* Has the peer's next frame look at it. */
void gasi_list_watch(gas_server *server, const gasi_tracked *tracked, gasi_watch *watch);
void gasi_note_change(gas_server *server, gasi_tracked *tracked);
/* Finds the actors that have come, changed or gone since the last call. */
void gasi_scan_world(gas_server *server);
/* Tells the peers of those that have gone. */
void gasi_bury_tracked(gas_server *server);
/* For a peer that has joined, and for one that has ended. */
void gasi_show_world_to(gas_server *server, const gasi_peer *peer);
void gasi_hide_world_from(gas_server *server, const gasi_peer *peer, bool disown);
void gasi_free_tracking(gas_server *server);

static inline bool gasi_owns(const gasi_tracked *tracked, const gasi_peer *peer) {
    return tracked && tracked->owner.id == peer->handle.id;
}

/* ---- sharing.c. A peer may be NULL, or have ended. ---- */

void gasi_hand_over(gas_server *server, gasi_tracked *tracked, gas_peer owner);
void gasi_share_with(gas_server *server, gasi_tracked *tracked, const gasi_peer *peer,
                     bool relevant);
void gasi_share_with_all(gas_server *server, gasi_tracked *tracked, bool relevant);

/* ---- mementos.c ---- */

void gasi_remember(gas_server *server, const gasi_tracked *tracked);
/* The caller frees it. NULL if there is none. */
gasi_memento *gasi_take_memento(gas_server *server, gasi_actor_name name);
void gasi_share_as_before(gas_server *server, gasi_tracked *tracked, const gasi_memento *memento);
/* It takes NULL. */
void gasi_free_memento(gas_server *server, gasi_memento *memento);
void gasi_free_mementos(gas_server *server);

/* ---- loads.c and trails.c: the station's hooks ---- */

void gasi_server_copied(gas_world *world, const gasi_actor *actor);
void gasi_server_replaced(gas_world *world, uint64_t calls);
void gasi_server_arrived(gas_world *world, const gasi_actor *actor);
void gasi_server_recall_place(const gas_world *world, const gasi_actor *actor, gas_time ago,
                              gas_vec3 *position);
/* For each frame in which the actor has changed. */
void gasi_extend_trail(gas_server *server, gasi_tracked *tracked, const gasi_actor *actor);

/* ---- inputs.c ---- */

/* For a command that is about to be done. */
void gasi_note_inputs(gas_server *server, gasi_tracked *tracked, const gasi_command *command);
/* At once, unless a rule is running. */
void gasi_release_inputs(gas_server *server, gasi_tracked *tracked);
/* These two leave the world alone until the third, which runs the game's reactions. */
void gasi_doubt_inputs(gas_server *server, gasi_tracked *tracked);
void gasi_abandon_inputs(gas_server *server, const gasi_peer *peer);
void gasi_settle_inputs(gas_server *server);

static inline gas_peer gasi_predictor_of(const gasi_tracked *tracked) {
    if (!tracked) return (gas_peer){0};
    return tracked->owner.id ? tracked->owner : tracked->maker;
}

/* What it is to the peer's client, as of the next frame. `tracked` may be NULL. */
gas_standing gasi_standing_for(const gasi_tracked *tracked, gas_peer peer);

/* ---- image_store.c ---- */

/* As the actor is now. NULL when out of memory. */
gasi_image *gasi_image_of(gas_server *server, gasi_tracked *tracked, bool for_predictor);
/* `from` may be NULL. */
const gasi_out *gasi_delta_between(const gasi_image *from, gasi_image *to);
/* Points the holder at another image. Either may be NULL. */
void gasi_hold_image(gas_server *server, gasi_image **holder, gasi_image *image);
void gasi_free_spare_images(gas_server *server);

/* ---- disclosure.c. These are for a notice that is being announced. ---- */

/* Where the owner is that of the notice's actor. */
gas_audience gasi_audience_of_notice(const gas_world *world, const gas_notice *notice);
gasi_disclosure gasi_disclose(const gas_world *world, const gas_notice *notice);
/* The station's hooks. */
void gasi_note_read(gas_world *world, const gasi_def *def, gas_actor actor);
void gasi_note_learnt(gas_world *world, gas_audience audience, gas_actor keeper);
/* Of all that the game's code and steps have been given in the chain under way. */
gasi_secret gasi_secret_of_chain(const gas_world *world);
/* Of the amount that the effect asks to change the attribute by. */
gasi_secret gasi_secret_of_amount(const gas_world *world, const gasi_effect_def *effect,
                                  const gasi_attribute_def *attribute, gasi_parties parties);
void gasi_note_heard(gas_world *world, const gas_notice *notice);
gasi_foresight gasi_note_roll(gas_world *world, const gasi_roll *roll);
gas_audience gasi_audience_of_chain(const gas_world *world, gas_actor actor);
gas_audience gasi_audience_of_event(const gas_world *world, gas_actor actor);

/* ---- rumours.c, frames.c and obey.c ---- */

bool gasi_server_hear(gas_world *world, gas_notice *notice);
void gasi_spread_rumours(gas_server *server);
void gasi_send_frames(gas_server *server);
/* Does the peer's commands that are due. */
void gasi_obey(gas_server *server, gasi_peer *peer);

#endif
