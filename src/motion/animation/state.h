/* What animation keeps on an actor. It goes by names, so that a save outlives a patch; to work on
 * it, packing.c lays it out as a stand-alone gas_animation. */
#ifndef GASI_MOTION_ANIMATION_STATE_H
#define GASI_MOTION_ANIMATION_STATE_H

#include "motion/animation/defs.h"
#include "placeholders/placeholders.h"
#include "world/timers.h"

extern const gasi_module GASI_ANIMATION_MODULE;

/* The first clip set of an animator that names none. No definition can have this name. */
#define GASI_NO_CLIP_SET "\"none\""

/* A state, or a clip set, which has no cycle. */
typedef struct gasi_fade_row {
    uint32_t index;
    gas_time since, fade;
    gasi_cycle cycle;
} gasi_fade_row;

typedef struct gasi_parameter_row {
    uint32_t parameter;
    float value;
} gasi_parameter_row;

/* For each overlay that keeps its own time. */
typedef struct gasi_overlay_row {
    uint32_t layer;
    gasi_cycle cycle;
} gasi_overlay_row;

/* The one record of GASI_ANIMATIONS. Its definition is the animator. */
typedef struct gasi_animated {
    gasi_record record;
    gasi_timer timer; /* For its next event, or that of a montage. */
    gas_time now;     /* Of its last event or command. */
    uint64_t basis;   /* The animator's, when the indices of marks were worked out. */
    gasi_machine machine;
    gas_transform motion; /* Up to `now`. */
    gasi_vec states, sets, parameters, overlays;
    gasi_vec windows; /* The tag that will end each notify window that is open. */
    bool queued;      /* Its events that are due have a reaction waiting. */
} gasi_animated;

/* Where the game has changed a section's successor. Each counts from 1, and 0 is none. */
typedef struct gasi_successor_row {
    uint8_t section, next;
} gasi_successor_row;

/* A record of GASI_MONTAGES. Its definition is the montage. */
typedef struct gasi_playing {
    gasi_record record;
    gasi_play play;    /* Its serial, montage and successors are not used. */
    uint64_t task;     /* The serial of the one that started it, or 0. */
    gas_ticket ticket; /* Of the node that waits for it, or zero. */
    gasi_vec successors;
    gasi_vec windows;
    bool outlives_task;
    bool unannounced;
} gasi_playing;

extern const gasi_layout GASI_ANIMATED, GASI_MONTAGE_FIELDS;

/* For a list that has at most one record. NULL if it has none. */
static inline void *gasi_only_record(const gas_world *world, const gasi_actor *actor,
                                     unsigned list) {
    return gasi_record_after(world, actor, list, 0);
}

static inline const gasi_animator_def *gasi_animator_def_of(const gas_world *world,
                                                            const gasi_animated *animated) {
    return gasi_def_at(world->defs, GAS_KIND_ANIMATOR, animated->record.def);
}

/* NULL for an orphan that has none. */
static inline const gasi_montage_def *gasi_montage_def_of(const gas_world *world,
                                                          const gasi_playing *playing) {
    return gasi_def_at(world->defs, GAS_KIND_MONTAGE, playing->record.def);
}

/* A fast clock can pass the last time that an animation can. */
static inline gas_time gasi_animation_clock(const gas_world *world, const gasi_actor *actor) {
    const gas_time now = gasi_clock_now(world, actor, 0);
    return now < GAS_TIME_MAX ? now : GAS_TIME_MAX;
}

/* ---- loading.c ---- */

/* For `mend`: drops all but the first. */
void *gasi_keep_one_record(gasi_loading *loading, gasi_actor *actor, unsigned list);
void gasi_mend_animation(gasi_loading *loading, gasi_actor *actor);
void gasi_refresh_animation(gasi_loading *loading, gasi_actor *actor);
void gasi_orphan_animation(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record);

/* ---- node.c ---- */

void gasi_join_montage_node(gas_defs *defs);
/* The montage has had its outcome. */
void gasi_answer_node(gas_world *world, const gasi_playing *playing, bool completed);
bool gasi_has_lost_its_node(const gas_world *world, const gasi_playing *playing);

/* ---- events.c, task.c and bodies.c ---- */

const char *gasi_name_state_or_section(const gas_defs *defs, const gas_notice *notice);
extern const gas_task_kind_desc GASI_MONTAGE_TASK_CODE;
extern const gas_body_desc GASI_MONTAGE_BODY, GASI_EQUIP_BODY, GASI_ANIMATE_BODY;

#endif
