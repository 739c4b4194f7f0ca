/* Notices: what happened in a world. The host takes them as an array after a step, for health bars,
 * cues and logs. Game logic hears the same notices through listeners and tasks. */
#ifndef GASKIT_NOTICES_H
#define GASKIT_NOTICES_H

#include "events.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each has `actor`. The comments give the other fields that it sets. Those of effects, cues and
 * attributes also set `source`, `effect`, `ability`, `level` and `context`, where there is one. */
#define GAS_NOTICE_LIST(X)                                                                         \
    X(ACTOR_CREATED, "actor_created")         /* host_key */                                       \
    X(ACTOR_DESTROYED, "actor_destroyed")     /* host_key */                                       \
    X(TAG_ADDED, "tag_added")                 /* tag; old_value and value count exactly it */      \
    X(TAG_REMOVED, "tag_removed")             /* likewise */                                       \
    X(TAG_COUNT, "tag_count")                 /* likewise, for a change between counts above 0 */  \
    X(EVENT, "event")                         /* tag, source, amount, event, context */            \
    X(ATTRIBUTE_CHANGED, "attribute_changed") /* attribute; old_value and value are current */     \
    X(EXECUTED, "executed") /* attribute; amount asked; old_value and value of the base; reason    \
                               is 1 if it reached its minimum */                                   \
    X(EFFECT_APPLIED, "effect_applied")       /* active_effect; value is its stacks */             \
    X(EFFECT_REFUSED, "effect_refused")       /* reason, a gas_effect_refusal */                   \
    X(EFFECT_REMOVED, "effect_removed")       /* active_effect; reason, a gas_removal */           \
    X(EFFECT_STACKS, "effect_stacks")         /* active_effect, old_value, value */                \
    X(EFFECT_INHIBITED, "effect_inhibited")   /* active_effect */                                  \
    X(EFFECT_RESUMED, "effect_resumed")       /* active_effect */                                  \
    X(CUE_EXECUTED, "cue_executed")           /* tag, amount */                                    \
    X(CUE_ADDED, "cue_added")                 /* tag, amount, active_effect */                     \
    X(CUE_REMOVED, "cue_removed")             /* likewise */                                       \
    X(ABILITY_GRANTED, "ability_granted")     /* ability, spec, level */                           \
    X(ABILITY_REVOKED, "ability_revoked")     /* likewise */                                       \
    X(ABILITY_ACTIVATED, "ability_activated") /* ability, run, level */                            \
    X(ABILITY_REFUSED, "ability_refused") /* ability, spec; reason, gas_refusal bits; amount, the  \
seconds of cooldown left, or -1 for no end */                                                      \
    X(ABILITY_COMMITTED, "ability_committed") /* ability, run, level */                            \
    X(ABILITY_ENDED, "ability_ended")         /* likewise; reason, a gas_end_reason */             \
    X(INPUT_PRESSED, "input_pressed")         /* input */                                          \
    X(INPUT_RELEASED, "input_released")       /* input */                                          \
    X(REQUEST, "request")                 /* tag, amount, ability, context; see gas_ticket_of */   \
    X(REQUEST_DROPPED, "request_dropped") /* likewise: it needs no answer now */                   \
    X(LEVEL, "level")                     /* no actor; reason, a gas_level_event */                \
    X(SPAWNED, "spawned") /* label, what it is; position; source, the spawn point; reason is 1 for \
                             a player */                                                           \
    X(TELEPORTED, "teleported") /* position */                                                     \
    X(TOUCHED, "touched") /* source came in; volume, unless the host said so; actor may be none */ \
    X(UNTOUCHED, "untouched")       /* likewise */                                                 \
    X(USED, "used")                 /* source, who used it */                                      \
    X(REMOTE_EVENT, "remote_event") /* no actor; label, source, amount */                          \
    X(SIGNAL, "signal") /* graph, instance; source, the instigator; reason, for gas_read_wire */   \
    X(LOGGED, "logged") /* graph, text, reason, source, value */                                   \
    X(TEXTURES, "textures")     /* see gas_textures_of */                                          \
    X(SOUND_MODE, "sound_mode") /* no actor; label, which is zero for the default */               \
    X(TIMELINE,                                                                                    \
      "timeline") /* timeline, playback; reason, a gas_timeline_change; value, the position */     \
    X(TIMELINE_KEY, "timeline_key") /* label; playback; source, the group's actor; reason, a       \
                                       gas_track_kind; value */                                    \
    X(CAMERA_CUT, "camera_cut")     /* timeline; source, the camera, or none for the game's own;   \
                                       amount, the blend */                                        \
    X(PATROL, "patrol") /* patrol, position; reason, a gas_patrol_event_kind; value, the point */  \
    X(CAMERA, "camera") /* camera; reason says what has changed */                                 \
    X(ANIMATION, "animation") /* reason, a gas_animation_event_kind; animator, or the clip_set     \
                                 that was linked; value, the state; tag, a notify's */             \
    X(MONTAGE, "montage") /* reason and tag likewise; montage, active_montage; value, the section; \
                             amount, the rate */                                                   \
    X(CONFIRMED, "confirmed") /* a copy of a predicted notice, with its key; see `about` */        \
    X(CANCELLED, "cancelled") /* likewise */

#define GAS_NOTICE_ENUMERATOR(code, text) GAS_NOTICE_##code,
typedef enum gas_notice_kind {
    GAS_NOTICE_LIST(GAS_NOTICE_ENUMERATOR) GAS_NOTICE_KIND_COUNT
} gas_notice_kind;
#undef GAS_NOTICE_ENUMERATOR

/* Sets of kinds: GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED). */
#define GAS_ON(kind) ((uint64_t)1 << GAS_NOTICE_##kind)
#define GAS_NOTICES_CUES (GAS_ON(CUE_EXECUTED) | GAS_ON(CUE_ADDED) | GAS_ON(CUE_REMOVED))
/* All but the trace of graphs, which is GAS_ON(SIGNAL). */
#define GAS_NOTICES_ALL (~GAS_ON(SIGNAL))

GAS_API const char *gas_notice_kind_name(gas_notice_kind kind);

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
        uint64_t host_key;
        gas_graph_instance instance;
        gas_playback playback;
        gas_active_montage active_montage;
        gas_vec3 position;
        /* A log's words. If `reason` is 1 they were put together in play, and last as long as the
         * notice. Otherwise they are the definitions' own, and last as long as those. */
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

GAS_INLINE const gas_notice *gas_notice_at(gas_notices notices, size_t index) {
    return (const gas_notice *)(const void *)((const char *)notices.first + index * notices.stride);
}

/* One line of a combat log, with no time and no line end. */
GAS_API size_t gas_notice_text(gas_world *world, const gas_notice *notice, char *buffer,
                               size_t size);

/* ---- Listeners: reactions of the game's own ---- */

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
    bool as_source;   /* Hears what the actor does to others, not what happens to it. */
    bool every_actor; /* Needs no gas_listen. */
} gas_listener_desc;

GAS_API gas_status gas_define_listener(gas_defs *defs, const gas_listener_desc *desc);

/* Those for every actor hear first, by name; then the actor's own, in the order attached. Attaching
 * one twice, or detaching one that is not attached, does nothing. */
GAS_API gas_status gas_listen(gas_world *world, gas_actor actor, gas_listener listener);
GAS_API gas_status gas_unlisten(gas_world *world, gas_actor actor, gas_listener listener);
GAS_API bool gas_is_listening(gas_world *world, gas_actor actor, gas_listener listener);

#ifdef __cplusplus
}
#endif
#endif
