/* What animation keeps on an actor. It goes by names, so that a save outlives a patch; to work on
 * it, packing.c lays it out as a stand-alone gas_animation. */
#ifndef GASI_MOTION_ANIMATION_STATE_H
#define GASI_MOTION_ANIMATION_STATE_H

#include "motion/animation/defs.h"
#include "placeholders/placeholders.h"
#include "world/formulas/followers.h"

extern const gasi_module GASI_ANIMATION_MODULE;

/* The first clip set of an animator that names none. No definition can have this name. */
#define GASI_NO_CLIP_SET "\"none\""

/* A state, or a clip set, which has no cycle. */
typedef struct gasi_fade_row {
    uint32_t index;
    gas_time since, fade;
    gasi_cycle cycle;
} gasi_fade_row;

/* For each damped parameter that is on its way. */
typedef struct gasi_easing_row {
    uint32_t parameter;
    gasi_easing easing;
} gasi_easing_row;

/* The host's latest placements: those made at `at` moved the actor so far, `span` after the ones
 * before. The span is 0 if there were none, lately. */
typedef struct gasi_stride_row {
    gas_time at, span;
    gas_vec3 moved;
} gasi_stride_row;

typedef enum gasi_gaze_kind { GASI_AT_NOTHING, GASI_AT_POINT, GASI_AT_ACTOR } gasi_gaze_kind;

/* Each fades in over all those before it. */
typedef struct gasi_gaze_row {
    gas_actor target;
    gas_time since, fade;
    gas_vec3 point;
    uint8_t kind;
} gasi_gaze_row;

/* The state that only some animators need. */
typedef struct gasi_animation_extras {
    gasi_vec easings;
    gasi_vec gates;    /* 64 to a row. */
    gasi_vec inertias; /* For each of `states`, while an inertial transition is among them. */
    gasi_vec gazes;
    gasi_vec stride; /* At most one. */
} gasi_animation_extras;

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
    gasi_animation_extras extras;
    bool queued; /* Its events that are due have a reaction waiting. */
    bool stale;  /* An input of its formulas has changed, and a reaction is waiting. */
} gasi_animated;

/* Where the game has changed a section's successor. Each counts from 1, and 0 is none. */
typedef struct gasi_successor_row {
    uint8_t section, next;
} gasi_successor_row;

/* How a move bends a montage's root motion; see root_moves.c. */
typedef struct gasi_warp {
    gas_vec3 origin; /* Where the actor was when it began. */
    gas_vec3 goal;   /* Unless the move has a target, whose place is read afresh. */
    gas_vec3 aim;    /* The level way from the one to the other, of length 1; or zero. */
    float reach;     /* The furthest from `origin` that it may end, or 0. */
    float turn;      /* Radians about up, which the actor has yet to turn. */
    gas_time turned_at;
    gas_time until; /* When it was last expected to arrive. */
    bool has_goal;  /* If not, it only turns. */
    bool glides;    /* The root stands still, so the actor goes at an even speed. */
} gasi_warp;

/* A record of GASI_MONTAGES. Its definition is the montage. */
typedef struct gasi_playing {
    gasi_record record;
    gasi_play play;    /* Its serial, montage, set and successors are not used. */
    uint64_t task;     /* The serial of the one that started it, or 0. */
    gas_ticket ticket; /* Of the node that waits for it, or zero. */
    uint32_t clip_set; /* The definition whose version it plays, or 0 for the first set's. */
    gasi_vec successors;
    gasi_vec windows;
    gasi_ref warp; /* A gasi_warp, or 0. */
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

/* The set whose version of the montage it plays, as an index in the animator. */
uint32_t gasi_set_of_play(const gasi_animator_def *animator, const gasi_playing *playing);
/* That version, for a montage that its actor's animator has. */
const gasi_montage *gasi_version_of(const gas_world *world, const gasi_animated *animated,
                                    const gasi_playing *playing);

/* A fast clock can pass the last time that an animation can. */
static inline gas_time gasi_animation_clock(const gas_world *world, const gasi_actor *actor) {
    const gas_time now = gasi_clock_now(world, actor, 0);
    return now < GAS_TIME_MAX ? now : GAS_TIME_MAX;
}

/* ---- drive.c ---- */

/* Starts or stops its hearing of whatever its formulas read. */
void gasi_follow_inputs(gas_world *world, const gasi_animated *animated, bool present);
/* One of those things has changed. These two only queue. */
void gasi_queue_drive(gas_world *world, gasi_record *animated, uint32_t topic);
void gasi_hear_velocity(gas_world *world, gasi_actor *actor, const gas_vec3 *hosts_move);
/* The inputs that only an animator's formulas have. The `value` of a term says which part of the
 * velocity, or which parameter, it reads. */
extern const gasi_input GASI_SPEED_INPUT, GASI_PARAMETER_INPUT;
enum { GASI_GROUND_SPEED, GASI_SPEED_AHEAD, GASI_SPEED_RIGHT, GASI_SPEED_UP };

/* ---- gaze.c ---- */

/* Fills in `targets` and `weights`, which start at zero. */
void gasi_find_gaze_targets(const gas_world *world, const gasi_actor *actor,
                            const gasi_animated *animated, gas_surroundings *around);

/* ---- actions.c ---- */

bool gasi_do_animation_action(const struct gasi_action_call *call, unsigned action);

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
/* Cancels each montage whose node has gone, and interrupts each node whose montage has. */
void gasi_reconcile_montages(gas_world *world);

/* ---- events.c, task.c and bodies.c ---- */

const char *gasi_name_state_or_section(const gas_defs *defs, const gas_notice *notice);
extern const gas_task_kind_desc GASI_MONTAGE_TASK_CODE;
extern const gas_body_desc GASI_MONTAGE_BODY, GASI_EQUIP_BODY, GASI_ANIMATE_BODY;

#endif
