/* Timelines: keyed tracks that play forward and backward, for doors, fades and cut scenes.
 *
 * Travel fires the keys after its start, up to and including its end, each at its own instant.
 * Starting from a stop at an end also fires a key that lies there. Tracks move their actors and set
 * materials' parameters at each such instant and at the end of each step.
 */
#ifndef GASKIT_TIMELINES_H
#define GASKIT_TIMELINES_H

#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a track does. Beside each are the members of its keys that it reads. */
typedef enum gas_track_kind {
    GAS_TRACK_FLOAT,    /* value */
    GAS_TRACK_VECTOR,   /* vector */
    GAS_TRACK_COLOUR,   /* vector is red, green and blue, and value alpha */
    GAS_TRACK_MOVEMENT, /* vector, facing */
    GAS_TRACK_TOGGLE,   /* value, 0 or 1; off before its first key */
    GAS_TRACK_EVENT,    /* name */
    GAS_TRACK_CAMERA,   /* name, of a group or NULL for the game's own camera; blend; value */
    GAS_TRACK_RAIL,     /* value, a share of the length of the track's `path`; facing */
    GAS_TRACK_LOOK_AT,  /* name, of a group or NULL to stop looking; vector, an offset; blend */
    GAS_TRACK_ANIMATION /* name, of a montage or NULL to stop the last; section; value, a rate or 0
                           for 1 */
} gas_track_kind;

/* One key of a track. */
typedef struct gas_timeline_key {
    double time;  /* In seconds, in order. */
    double value; /* Of a cut: a field of view in degrees, or 0 to keep it. */
    gas_vec3 vector;
    gas_vec3 facing; /* Of any length. Zero in every key leaves it to the actor, or the rail. */
    /* From this key to the next. Cubic is level at the ends. A number never overshoots a key;
     * a movement rounds a corner without stopping. */
    gas_interpolation interpolation;
    const char *name;
    double blend;        /* In seconds. */
    const char *section; /* Of a montage: the one to start in, or NULL for the first. */
} gas_timeline_key;

/* Keys that change one thing over time, usually of one group's actor. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): programs initialise it by place. */
typedef struct gas_timeline_track {
    const char *name;
    gas_track_kind kind;
    bool
        relative; /* Movement or rail: from where the actor stood when the timeline first played. */
    bool fires_on_seek; /* Events: also when a seek or a skip jumps forward over them. */
    const char *group;
    GAS_LIST_OF(gas_timeline_key) keys;
    const char *viewer; /* Cuts: the group whose actor alone sees them. NULL is everyone. */
    const char *path;   /* Rail: what it runs along. */
    bool keeps_facing;  /* Rail: the actor does not turn to face along the path. */
    bool head;          /* Look-at: it turns the animator's `look`, and not the whole actor. */
    /* Float, vector or colour: with either of these labels, it sets a parameter for
     * gas_material_values. With no `parameter`, that is the track's name. */
    const char *material;
    const char *parameter;
} gas_timeline_track;

/* A part that some actor plays in a timeline, such as the door. */
typedef struct gas_timeline_group {
    const char *name;
    const char *actor; /* Unless the play binds another: a name for gas_key_named, or "$owner". */
} gas_timeline_group;

/* The list of a track's keys. */
#define GAS_TIMELINE_KEYS(...) GAS_LIST(gas_timeline_key, __VA_ARGS__)
/* The list of a group's tracks. */
#define GAS_TIMELINE_TRACKS(...) GAS_LIST(gas_timeline_track, __VA_ARGS__)
/* The list of a timeline's groups. */
#define GAS_TIMELINE_GROUPS(...) GAS_LIST(gas_timeline_group, __VA_ARGS__)

/* A timeline. */
typedef struct gas_timeline_desc {
    const char *name;
    double length; /* In seconds; 0 is the time of the last key. */
    GAS_LIST_OF(gas_timeline_track) tracks;
    GAS_LIST_OF(gas_timeline_group) groups;
} gas_timeline_desc;

/* Copies the descriptor, with its tracks and keys. */
GAS_API gas_status gas_define_timeline(gas_defs *defs, const gas_timeline_desc *desc);
/* Lasts as long as the definitions. NULL for a bad handle. */
GAS_API const gas_timeline_desc *gas_timeline_definition(const gas_defs *defs,
                                                         gas_timeline timeline);
/* Its place in the timeline's `tracks`, or SIZE_MAX. */
GAS_API size_t gas_find_track(const gas_defs *defs, gas_timeline timeline, const char *name,
                              gas_error *error);

/* ---- Playing ---- */

/* How to play a timeline. Zeroed, it plays forward once. */
typedef struct gas_playback_desc {
    double rate;    /* 0 is 1; otherwise from 0.001 to GAS_MAX_RATE. */
    gas_time start; /* The position. Backward, 0 is the end. */
    bool backward;
    bool loop;
    bool skippable;
    GAS_LIST_OF(gas_actor) actors; /* For its groups, in order. A zero one is the group's own. */
} gas_playback_desc;

/* On the owner's clock; a zero owner is the world. The playback is gone once it stops or reaches an
 * end. `desc` may be NULL. */
GAS_API gas_playback gas_play_timeline(gas_world *world, gas_actor owner, gas_timeline timeline,
                                       const gas_playback_desc *desc);

/* The same as a task. It fires for each event key, with its TIMELINE_KEY as `notice`; completes at
 * an end, with `index` 1 for the start; and fails if it is stopped. `time` is the position. */
GAS_API gas_task gas_wait_timeline(gas_activation *act, gas_timeline timeline,
                                   const gas_playback_desc *desc, gas_callback callback);
/* The playback that a task of gas_wait_timeline has started. */
GAS_API gas_playback gas_playback_of(gas_world *world, gas_task task);

/* Each is an input of the node, and the reason of a TIMELINE notice. */
typedef enum gas_timeline_change {
    GAS_TIMELINE_PLAY,
    GAS_TIMELINE_REVERSE,
    GAS_TIMELINE_PAUSE, /* A second one resumes. */
    GAS_TIMELINE_STOP,
    GAS_TIMELINE_TURN,
    GAS_TIMELINE_SEEK,
    GAS_TIMELINE_SKIP, /* To the end that it is heading for. Refused unless it is skippable. */
    /* These two are only reasons. */
    GAS_TIMELINE_COMPLETED,
    GAS_TIMELINE_REVERSED
} gas_timeline_change;

/* `position` is for a seek, and is kept within the length. */
GAS_API gas_status gas_control_timeline(gas_world *world, gas_playback playback,
                                        gas_timeline_change change, gas_time position);

/* ---- Reading. Values are worked out when asked for, so they are right after a load too. ---- */

/* What gas_read_playback gives. */
typedef struct gas_playback_info {
    gas_timeline timeline;
    gas_time position;
    gas_time length;
    double rate;
    bool playing;
    bool paused;
    bool backward;
    bool loop;
    bool skippable;
} gas_playback_info;

/* Oldest first: start from a zero `after`, and stop at a zero serial. That of a node stays,
 * stopped, as long as its graph does. */
GAS_API gas_playback gas_next_playback(gas_world *world, gas_actor owner, gas_playback after);
/* Tells where a playback is, and which way it is going. */
GAS_API gas_status gas_read_playback(gas_world *world, gas_playback playback,
                                     gas_playback_info *info);

/* What gas_read_track gives. */
typedef struct gas_track_value {
    gas_actor actor; /* Its group's. */
    double value;
    gas_vec3 vector; /* In the world: where a movement or a rail is, or what a look-at is on. */
    gas_vec3 facing; /* Of length 1, or zero if the track turns nothing. */
} gas_track_value;

/* A playback that has gone still gives the values that it ended with: for at least a second, and
 * until its owner next ends that timeline. So the frame in which a fade completes has its last key.
 */
GAS_API gas_track_value gas_read_track(gas_world *world, gas_playback playback, size_t track);

/* What gas_material_values gives. */
typedef struct gas_material_value {
    gas_label material; /* Zero for all of the actor's materials. */
    gas_label parameter;
    gas_track_kind kind; /* Float, vector or colour, which says what the next two hold. */
    double value;
    gas_vec3 vector;
} gas_material_value;

/* The parameters that timelines have set on an actor's materials or, for a zero actor, on those
 * that tracks with no group name. Each keeps its last value, in saves and on clients too. Gives how
 * many there are, and writes as many as fit. */
GAS_API size_t gas_material_values(gas_world *world, gas_actor actor, gas_material_value *values,
                                   size_t capacity);

/* Where a timeline has put the camera. */
typedef struct gas_cut {
    gas_playback playback;
    gas_actor actor;   /* The group's, if it has one. */
    gas_vec3 position; /* From the group's movement track, or else from its actor. */
    gas_vec3 facing;
    double field_of_view;
    double blend;
    size_t key; /* Its place in its track, to tell one cut from the next. */
} gas_cut;

/* The cut of the last timeline to have taken everyone's camera, while that plays or is paused.
 * False if the game has its own camera. It passes over a cut whose place went with a destroyed
 * actor. */
GAS_API bool gas_current_cut(gas_world *world, gas_cut *cut);
/* The one that a player's viewer shows, which may be for that player alone. It passes over any cut
 * that has no place. `player` may be zero or destroyed. */
GAS_API bool gas_current_cut_for(gas_world *world, gas_actor player, gas_cut *cut);

#ifdef __cplusplus
}
#endif
#endif
