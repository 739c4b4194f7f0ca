/* Notices: what happened in a world. The host takes them as an array after a step, for health bars,
 * cues and logs. Game logic hears the same notices through listeners and tasks. */
#ifndef GASKIT_NOTICES_H
#define GASKIT_NOTICES_H

#include "events.h"
#include "notice_kinds.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The `reason` of a HIT. */
typedef enum gas_hit_result { GAS_HIT_DAMAGED, GAS_HIT_HEALED, GAS_HIT_KILLED } gas_hit_result;

/* notice_kinds.h says which members each kind sets. The others are zero. */
typedef struct gas_notice {
    gas_notice_kind kind;
    uint32_t reason;
    /* A replay gives the same happening the same key, even at another time, so a host that rolls
     * back can tell a repeat from news. Set only for the host. */
    uint64_t key;
    gas_time time;
    gas_actor actor;
    gas_actor source;
    gas_tag tag;
    gas_effect effect;
    gas_ability ability;
    union {
        gas_attribute attribute;
        gas_input input;
        uint64_t ticket_check;
        gas_label label;
        gas_volume volume;
        gas_timeline timeline;
        gas_graph graph;
        gas_patrol_kind patrol;
        gas_camera_kind camera;
        gas_animator_kind animator;
        gas_clip_set clip_set;
        gas_montage montage;
    };
    const gas_context *context; /* May be NULL. */
    union {
        gas_active_effect active_effect;
        gas_ability_spec spec;
        gas_run run;
        gas_task task;
        const gas_event *event;
        const struct gas_hit *hit;
        uint64_t host_key;
        gas_graph_instance instance;
        gas_playback playback;
        gas_active_montage active_montage;
        gas_vec3 position;
        /* A log's words. If `reason` is 1 they were put together in play, and last as long as the
         * notice. Otherwise they are the definitions' own, and last as long as those.
         * Or see gas_world_desc.explain_formulas: that lasts as long as the notice, or is NULL.
         * That of a STEP lasts as long as the notice. */
        const char *text;
    };
    double old_value;
    double value;
    double amount;
    double level;
    /* On a client: the server has yet to agree. A CONFIRMED or a CANCELLED follows, whose `about`
     * is this one's kind. */
    bool predicted;
    gas_notice_kind about;
} gas_notice;

/* What gas_take_notices gives. */
typedef struct gas_notices {
    const gas_notice *first; /* gas_notice_at gives each one. */
    size_t count;
    size_t stride;
    uint64_t dropped; /* How many before these were not taken in time. */
} gas_notices;

/* Takes the notices since the last call, in order. They last until the next call, and the world can
 * be changed meanwhile. A restore drops those that have not been taken. Not allowed inside a
 * callback.
 *
 * A host that takes them each frame gets them all, however many. If more than the world's
 * `max_notices` wait through 600 advances, or over 256 times as many through 600 calls, they are
 * dropped: `on_error` hears GAS_ERROR_LIMIT, and the next take counts them in `dropped`. It is no
 * error if the host has only ever had its notices through a server's or a client's `step`. */
GAS_API gas_notices gas_take_notices(gas_world *world);

/* `index` is below the count. The notice lasts until the next take. */
GAS_INLINE const gas_notice *gas_notice_at(gas_notices notices, size_t index) {
    return (const gas_notice *)(const void *)((const char *)notices.first + index * notices.stride);
}

/* One line of a combat log, with no time and no line end. */
GAS_API size_t gas_notice_text(gas_world *world, const gas_notice *notice, char *buffer,
                               size_t size);

/* One JSON object on one line, with the keys of `gaskit run --json`. It has `actor` and `source`
 * only if the world's `name_actor` names them. Like gas_notice_text, it gives the length of the
 * whole, and cuts what does not fit. */
GAS_API size_t gas_notice_json(gas_world *world, const gas_notice *notice, char *buffer,
                               size_t size);

/* ---- Listeners: reactions of the game's own ---- */

/* A function of the game's that hears notices as a reaction, so it may change the world. */
typedef struct gas_listener_desc {
    const char *name;
    /* With a tag below, the tag notices are about that tag, its descendants counted. TAG_COUNT
     * hears every change of count; TAG_ADDED and TAG_REMOVED only those to and from 0. */
    uint64_t kinds;
    void (*hear)(gas_world *world, const gas_notice *notice, void *user);
    void *user;
    /* Filters, each optional. `tag` is an event's or a cue's, or one of an effect's or ability's.
     */
    const char *tag;
    const char *attribute;
    const char *effect;
    const char *ability;
    bool as_source;              /* Hears what the actor does to others, not what happens to it. */
    bool every_actor;            /* Needs no gas_listen. */
    gas_notice_kinds more_kinds; /* It hears these too. */
} gas_listener_desc;

/* Copies the descriptor. Unless it is for every actor, gas_listen attaches it to one. */
GAS_API gas_status gas_define_listener(gas_defs *defs, const gas_listener_desc *desc);

/* Those for every actor hear first, by name; then the actor's own, in the order attached. Attaching
 * one twice, or detaching one that is not attached, does nothing. */
GAS_API gas_status gas_listen(gas_world *world, gas_actor actor, gas_listener listener);
/* Detaches it from the actor. */
GAS_API gas_status gas_unlisten(gas_world *world, gas_actor actor, gas_listener listener);
/* Whether gas_listen has attached it to the actor. */
GAS_API bool gas_is_listening(gas_world *world, gas_actor actor, gas_listener listener);

#ifdef __cplusplus
}
#endif
#endif
