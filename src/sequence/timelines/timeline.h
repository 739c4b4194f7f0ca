/* Linked timelines, and their playbacks. */
#ifndef GASI_SEQUENCE_TIMELINES_TIMELINE_H
#define GASI_SEQUENCE_TIMELINES_TIMELINE_H

#include "math/wide.h"
#include "sequence/signals.h"

/* The optional module that has paths fills this in, so a game with none does not link them. */
typedef struct gasi_rail {
    const gasi_def *path;
    /* The position, and as the facing the tangent, at a share of its length. */
    gas_placement (*place_at)(const gasi_def *path, double share);
} gasi_rail;

typedef struct gasi_playback gasi_playback;

typedef struct gasi_track {
    const gas_timeline_track *desc;
    const gas_timeline_key *keys;
    const gas_time *times;
    const uint32_t *groups; /* Of cuts or a look-at: each key's, from 1, or 0. */
    size_t count;
    uint32_t group;     /* From 1, or 0. */
    uint32_t viewer;    /* Of a camera track: the group that alone sees it, likewise. */
    uint32_t shown;     /* Of a toggle: the offset in a playback of what the host was last told. */
    uint32_t look;      /* Of a look-at: the offset of its gasi_look. */
    gas_label label;    /* A toggle's name, or the parameter that it sets... */
    gas_label material; /* ...and whose that is. */
    gasi_rail rail;
    /* Of an animation or a head's look-at: the offset of its gasi_performance. The optional module
     * of animation fills `perform` in, and without that no actor could be animated. */
    uint32_t performance;
    const gasi_def **montages; /* Each key's, or NULL. */
    void (*perform)(gas_world *world, gasi_playback *playback, const struct gasi_track *track,
                    gas_time position);
    gasi_wide up;
    bool faces; /* Its keys have facings. */
} gasi_track;

/* The tracks that say where one group is. Each may be NULL. Of two alike, the later has its way. */
typedef struct gasi_group_tracks {
    const gasi_track *mover; /* A movement or a rail. */
    const gasi_track *facer; /* One of those that gives a facing. */
    const gasi_track *looker;
} gasi_group_tracks;

typedef struct gasi_event_key {
    gas_time time;
    const gasi_track *track;
    gas_label label;
    uint32_t output; /* Its name's place in `event_names`. */
    uint32_t order;
} gasi_event_key;

typedef struct gasi_timeline_def {
    gasi_def def;
    gas_timeline_desc desc;
    gas_time length;
    gasi_track *tracks;
    const gasi_track *camera; /* May be NULL. */
    gasi_group_tracks *by_group;
    gasi_event_key *events; /* By time. */
    size_t event_count;
    gas_time *marks; /* The instants at which something happens, sorted; the ends among them. */
    size_t mark_count;
    gasi_directory track_names;
    gasi_directory group_names;
    gasi_directory event_names;
    struct gasi_actor_name *actor_names;
    uint32_t
        former; /* The offset in a playback of its gasi_former rows, or 0 if nothing is relative. */
    uint32_t travelled; /* Likewise, or 0 if nothing is moved: see gasi_travelled_of. */
    bool moves;         /* It has something to do at the end of each step. */
    bool toggles;
} gasi_timeline_def;

typedef enum gasi_motion { GASI_AT_REST, GASI_PLAYING, GASI_PAUSED } gasi_motion;

/* Its groups follow it, and then what its tracks keep. */
struct gasi_playback {
    gasi_record record;
    gasi_timer timer;
    gasi_timer step;
    gas_time at;    /* While it plays, its position is this... */
    gas_time since; /* ...and what the owner's clock has done since, times the rate. */
    double rate;
    gas_signal signal;
    uint64_t instance; /* The serial of its graph, or of its task; both may be 0. */
    uint64_t task;
    uint64_t cut_order; /* When it took the camera. */
    uint32_t cut;       /* The key that has it, from 1, or 0. */
    uint32_t node;      /* An index. */
    uint8_t motion;
    uint8_t audience; /* Of its signal's value: a gas_audience. */
    bool backward;
    bool loop;
    bool skippable;
};

typedef struct gasi_group {
    gas_actor actor;
    gas_vec3 origin;
    bool bound;
} gasi_group;

/* An actor that a group has had before, so that a relative track finds the same origin again. */
typedef struct gasi_former {
    gas_actor actor;
    gas_vec3 origin;
    gas_vec3 left_at;
    uint32_t group;
} gasi_former;

/* What a look-at keeps. */
typedef struct gasi_look {
    gas_vec3 facing; /* The actor's own, as it began to look. */
    uint32_t key;    /* The one that was last in force, from 1, or 0. */
} gasi_look;

/* What a track has had its actor's animator do. */
typedef struct gasi_performance {
    uint64_t montage; /* The serial of the one that it has started, or 0. */
    uint32_t key;     /* The one that it has acted on, from 1, or 0. */
    int8_t way;       /* That the montage is going: 1, -1, or 0 if it is paused. */
    bool has_jumped;  /* The playback has, so the key is to be acted on afresh. */
} gasi_performance;

extern const gasi_layout GASI_PLAYBACK, GASI_MATERIAL_ROW, GASI_LAST_VALUE_ROW;
extern const gas_task_kind_desc GASI_TIMELINE_TASK;

static inline const gasi_timeline_def *gasi_timeline_of(const gas_world *world,
                                                        const gasi_playback *playback) {
    return gasi_def_at(world->defs, GAS_KIND_TIMELINE, playback->record.def);
}

static inline gasi_group *gasi_groups_of(const gasi_playback *playback) {
    return (gasi_group *)(playback + 1);
}

static inline gasi_vec *gasi_formers_of(const gasi_timeline_def *def,
                                        const gasi_playback *playback) {
    return (gasi_vec *)(void *)((char *)playback + def->former);
}

/* The position at which its actors were last placed, plus 1. It is 0 if they are next to jump. */
static inline gas_time *gasi_travelled_of(const gasi_timeline_def *def,
                                          const gasi_playback *playback) {
    return (gas_time *)(void *)((char *)playback + def->travelled);
}

static inline gasi_performance *gasi_performance_of(const gasi_playback *playback,
                                                    const gasi_track *track) {
    return (gasi_performance *)(void *)((char *)playback + track->performance);
}

static inline bool gasi_is_performed(const gas_timeline_track *track) {
    return track->kind == GAS_TRACK_ANIMATION || track->head;
}

/* Its keys happen at an instant, and nothing lies between them. */
static inline bool gasi_is_stepped(gas_track_kind kind) {
    return kind >= GAS_TRACK_TOGGLE && kind != GAS_TRACK_RAIL;
}

static inline bool gasi_is_mover(gas_track_kind kind) {
    return kind == GAS_TRACK_MOVEMENT || kind == GAS_TRACK_RAIL;
}

/* NULL unless it sets a material's. */
static inline const char *gasi_parameter_of_track(const gas_timeline_track *track) {
    return track->material && !track->parameter ? track->name : track->parameter;
}

void gasi_link_timeline(gasi_linker *linker, void *def);

/* ---- Sampling ---- */

/* How many of the times are before `time` or, if `inclusive`, at it. */
size_t gasi_count_before(const gas_time *times, size_t count, size_t stride, gas_time time,
                         bool inclusive);
/* The key of a toggle or a camera track that is in force, from 1, or 0. */
size_t gasi_key_in_force(const gasi_track *track, gas_time position, bool backward);
/* A look-at needs the world, so for that use gasi_read_track. */
gas_track_value gasi_sample_track(const gasi_playback *playback, const gasi_track *track,
                                  gas_time position);
/* A share of the shorter way round from one unit vector to another. A half turn is to the right. */
gasi_wide gasi_turn_between(gasi_wide from, gasi_wide to, gasi_wide up, double share);

/* ---- Where groups are: places.c. They count from 1. ---- */

gas_track_value gasi_read_track(const gas_world *world, const gasi_playback *playback,
                                const gasi_track *track, gas_time position);
/* Its actor's placement, with whatever its tracks say instead. False if neither gives it a place.
 */
bool gasi_place_of_group(const gas_world *world, const gasi_playback *playback, uint32_t group,
                         gas_time position, gas_placement *place);
/* Part of gasi_show_playback, for a movement, a rail or a look-at. */
void gasi_show_place(gas_world *world, gasi_playback *playback, const gasi_track *track,
                     gas_time position);
/* Part of `mend`: a look-at that a patch has added has no facing yet. */
void gasi_mend_looks(const gas_world *world, gasi_playback *playback);
/* Stops the graph's timelines, and returns what they have changed to how it is at their start. */
void gasi_take_back_timelines(gas_world *world, gasi_graph *instance);

/* ---- What outlasts a playback: kept_values.c ---- */

void gasi_set_material(gas_world *world, const gasi_track *track, const gas_track_value *value);
/* It is ending. */
void gasi_keep_last_values(gas_world *world, const gasi_playback *playback);
/* False if the playback has left nothing for that track. */
bool gasi_read_last_value(const gas_world *world, gas_playback playback, size_t track,
                          gas_track_value *value);

/* ---- Playing ---- */

gas_time gasi_position_of(const gas_world *world, const gasi_playback *playback);
/* At rest. NULL when out of memory. */
gasi_playback *gasi_make_playback(gas_world *world, gasi_actor *owner,
                                  const gasi_timeline_def *def);
/* A zero actor gives the group's own. An actor that it has had before keeps its origin. */
void gasi_bind_group(gas_world *world, gasi_playback *playback, size_t group, gas_actor actor);
/* Keeps one round of a loop at 1 ms or more. */
double gasi_usable_rate(const gasi_timeline_def *def, double rate, bool loop);
void gasi_control_playback(gas_world *world, gasi_playback *playback, gas_timeline_change change,
                           gas_time position);
void gasi_fire_playback(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset);
/* After a patch. */
void gasi_refresh_playback(gas_world *world, gasi_playback *playback);
void gasi_end_playback(gas_world *world, gasi_playback *playback);

/* ---- Patches ---- */

void gasi_outline_timeline(gasi_writer *writer, const gasi_timeline_def *def);
/* Part of `mend`: moves it as little as will leave the same events behind it. False, having noted
 * the loss, if no position does. */
bool gasi_keep_between_events(gasi_loading *loading, const gasi_actor *actor,
                              gasi_playback *playback);

/* ---- What it does to the world ---- */

/* Moves its actors, and announces the toggles and the cut that have changed. */
void gasi_show_playback(gas_world *world, gasi_playback *playback, gas_time position);
void gasi_index_cut(gas_world *world, const gasi_playback *playback, bool present);
/* Takes the camera or gives it back, as its camera track says. */
void gasi_show_cut(gas_world *world, gasi_playback *playback, gas_time position);
gas_notice gasi_notice_of_playback(const gas_world *world, const gasi_playback *playback,
                                   gas_notice_kind kind, uint32_t reason);
void gasi_announce_playback(gas_world *world, const gasi_playback *playback,
                            gas_timeline_change change);
/* These tell its node or its task. */
void gasi_fire_event_key(gas_world *world, gasi_playback *playback, const gasi_event_key *key);
void gasi_report_rest(gas_world *world, gasi_playback *playback, gas_timeline_change why);

/* If the node has played a cut scene to its end, its next play is from the start. */
void gasi_rearm_cut_scene(gas_world *world, gasi_graph *instance, const gasi_graph_node *node);
/* NULL until the node has played. */
gasi_playback *gasi_playback_of_node(const gas_world *world, const gasi_graph *instance,
                                     const gasi_graph_node *node);

#endif
