/* Linked timelines, and their playbacks. */
#ifndef GASI_SEQUENCE_TIMELINES_TIMELINE_H
#define GASI_SEQUENCE_TIMELINES_TIMELINE_H

#include "sequence/signals.h"

typedef struct gasi_track {
    const gas_timeline_track *desc;
    const gas_timeline_key *keys;
    const gas_time *times;
    const uint32_t *groups; /* Of a camera track: each key's, from 1, or 0. */
    size_t count;
    uint32_t group;  /* From 1, or 0. */
    uint32_t viewer; /* Of a camera track: the group that alone sees it, likewise. */
    uint32_t shown;  /* Of a toggle: the offset in a playback of what the host was last told. */
    gas_label label;
    bool faces;
} gasi_track;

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
    gasi_event_key *events;   /* By time. */
    size_t event_count;
    gas_time *marks; /* The instants at which something happens, sorted; the ends among them. */
    size_t mark_count;
    gasi_directory track_names;
    gasi_directory group_names;
    gasi_directory event_names;
    bool moves;
    bool toggles;
} gasi_timeline_def;

typedef enum gasi_motion { GASI_AT_REST, GASI_PLAYING, GASI_PAUSED } gasi_motion;

/* Its groups follow it, and then its toggles. */
typedef struct gasi_playback {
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
} gasi_playback;

typedef struct gasi_group {
    gas_actor actor;
    gas_vec3 origin;
    bool bound;
} gasi_group;

extern const gasi_layout GASI_PLAYBACK;
extern const gas_task_kind_desc GASI_TIMELINE_TASK;

static inline const gasi_timeline_def *gasi_timeline_of(const gas_world *world,
                                                        const gasi_playback *playback) {
    return gasi_def_at(world->defs, GAS_KIND_TIMELINE, playback->record.def);
}

static inline gasi_group *gasi_groups_of(const gasi_playback *playback) {
    return (gasi_group *)(playback + 1);
}

void gasi_link_timeline(gasi_linker *linker, void *def);

/* ---- Sampling ---- */

/* How many of the times are before `time` or, if `inclusive`, at it. */
size_t gasi_count_before(const gas_time *times, size_t count, size_t stride, gas_time time,
                         bool inclusive);
/* The key of a toggle or a camera track that is in force, from 1, or 0. */
size_t gasi_key_in_force(const gasi_track *track, gas_time position, bool backward);
gas_track_value gasi_sample_track(const gasi_playback *playback, const gasi_track *track,
                                  gas_time position);

/* ---- Playing ---- */

gas_time gasi_position_of(const gas_world *world, const gasi_playback *playback);
/* At rest. NULL when out of memory. */
gasi_playback *gasi_make_playback(gas_world *world, gasi_actor *owner,
                                  const gasi_timeline_def *def);
/* A zero actor gives the group's own. Binding the actor that it has already keeps its origin. */
void gasi_bind_group(const gas_world *world, gasi_playback *playback, size_t group,
                     gas_actor actor);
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

/* NULL until the node has played. */
gasi_playback *gasi_playback_of_node(const gas_world *world, const gasi_graph *instance,
                                     const gasi_graph_node *node);

#endif
