/* One character's animation: its parameters, its place in the state machine, and its montages.
 *
 * It is plain data in memory of yours, with no pointers and no padding. Copy it to roll back, and
 * hash it to compare. It has a clock of its own, and changes only at commands and at events, so how
 * a step is sliced changes nothing. A command takes effect at the clock's time; the events that it
 * causes come from the next advance. A command that fails changes nothing.
 */
#ifndef GASKIT_ANIMATIONS_H
#define GASKIT_ANIMATIONS_H

#include "animators.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One character's animation, in memory of yours; see gas_animation_place. */
typedef struct gas_animation gas_animation;

/* The bytes that gas_animation_place needs for this animator. */
GAS_API size_t gas_animation_size(const gas_animator *animator);
/* `memory` must be aligned to 8 bytes. The clock starts at `now`. Returns NULL on failure. */
GAS_API gas_animation *gas_animation_place(const gas_animator *animator, void *memory, size_t size,
                                           gas_time now, gas_error *error);
/* For bytes from a file or a network: whether every other call can safely be given them. */
GAS_API gas_status gas_animation_check(const gas_animation *animation, const gas_animator *animator,
                                       size_t size, gas_error *error);

/* ---- Time and events ---- */

/* One playing of a montage. Zero is none. */
typedef struct gas_montage_play {
    uint32_t serial;
} gas_montage_play;

/* What has happened in an animation. It is the `reason` of an ANIMATION or a MONTAGE notice. */
typedef enum gas_animation_event_kind {
    GAS_ANIMATION_STATE, /* The machine entered the state named. */
    GAS_ANIMATION_NOTIFY,
    GAS_ANIMATION_WINDOW_BEGIN, /* Also on starting or jumping into the middle of one. */
    GAS_ANIMATION_WINDOW_END,   /* One for each begin, whatever happens. */
    GAS_ANIMATION_RUNAWAY,      /* Transitions went round in a circle, and wait for a parameter to
                                   change. */
    GAS_MONTAGE_SECTION,
    GAS_MONTAGE_BLEND_OUT,
    /* Each play ends with exactly one of these. */
    GAS_MONTAGE_COMPLETED,
    GAS_MONTAGE_INTERRUPTED,
    GAS_MONTAGE_CANCELLED,
    /* Only a world's notices have these. */
    GAS_MONTAGE_STARTED,
    GAS_ANIMATION_LINKED
} gas_animation_event_kind;

/* What gas_animation_advance stops at. */
typedef struct gas_animation_event {
    gas_animation_event_kind kind;
    gas_time time;
    const char *name; /* Of the state, notify, section or montage. It lasts as the animator does. */
    gas_montage_play play; /* Zero for the state machine's. */
    int montage;           /* Or GAS_NO_INDEX. */
} gas_animation_event;

/* Moves the clock toward `until`, and stops at each event. You may give commands between calls.
 *
 *     while (gas_animation_advance(animation, animator, now, &event, NULL)) ...
 *
 * It returns false once it is there, and also for a time that is past, or past GAS_TIME_MAX, and
 * for an animation of another animator. With `event` NULL it passes over them all. `motion`, which
 * may be NULL, is composed with the root motion on the way: give it the actor's transform. */
GAS_API bool gas_animation_advance(gas_animation *animation, const gas_animator *animator,
                                   gas_time until, gas_animation_event *event,
                                   gas_transform *motion);
/* The reading of its clock. */
GAS_API gas_time gas_animation_now(const gas_animation *animation);
/* Unless a command comes, nothing happens before this time. GAS_FOREVER if nothing ever will. */
GAS_API gas_time gas_animation_next_event(const gas_animation *animation,
                                          const gas_animator *animator);

/* ---- The state machine and its layers. A bad index reads as 0 ---- */

/* A damped parameter sets out for the value. The pose follows it smoothly, while transitions and
 * the pace of layers read it sixty times a second. */
GAS_API gas_status gas_animation_set(gas_animation *animation, const gas_animator *animator,
                                     int parameter, float value, gas_error *error);
/* Of a damped parameter, where it has got to. */
GAS_API float gas_animation_get(const gas_animation *animation, const gas_animator *animator,
                                int parameter);
/* Enters a state from its start, whatever the transitions say. */
GAS_API gas_status gas_animation_enter(gas_animation *animation, const gas_animator *animator,
                                       int state, gas_time fade, gas_error *error);
/* GAS_NO_INDEX if there are no states. */
GAS_API int gas_animation_state(const gas_animation *animation);
/* Of the current state's layer, from 0 to 1. */
GAS_API float gas_animation_phase(const gas_animation *animation, const gas_animator *animator);

/* Cross-fades every layer to a clip set, and keeps their phases. */
GAS_API gas_status gas_animation_link(gas_animation *animation, const gas_animator *animator,
                                      int clip_set, gas_time fade, gas_error *error);
/* The index of the clip set that was linked last. */
GAS_API int gas_animation_linked(const gas_animation *animation);
/* Its share of the pose, for fading something else along with it, such as a grip. */
GAS_API float gas_animation_link_weight(const gas_animation *animation, int clip_set);

/* ---- Montages ---- */

/* How to play a montage. Zeroed, it plays from the start at its own rate. */
typedef struct gas_montage_play_desc {
    double rate; /* Multiplies the montage's own. By default, 1. Below 0 plays it in reverse. */
    int section; /* To start in. In reverse, 0 is the one that it would otherwise end with... */
    /* How far from that section's start, as for a play that is heard of late. In reverse, 0 is the
     * section's end. */
    gas_time start;
    bool has_section; /* ...unless this is set. */
} gas_montage_play_desc;

/* Interrupts what plays in its slot, which fades out as this fades in. `desc` may be NULL. A slot
 * has room for four plays whose events have not been taken. Returns zero on failure. */
GAS_API gas_montage_play gas_montage_start(gas_animation *animation, const gas_animator *animator,
                                           int montage, const gas_montage_play_desc *desc,
                                           gas_error *error);

/* For a fade: the montage's own blend_out. */
#define GAS_OWN_FADE ((gas_time)-1)

/* A play that has ended is a stale handle. */
GAS_API gas_status gas_montage_cancel(gas_animation *animation, const gas_animator *animator,
                                      gas_montage_play play, gas_time fade, gas_error *error);
/* 0 pauses it. A change of sign turns it round, and gives GAS_REFUSED once it is blending out. */
GAS_API gas_status gas_montage_set_rate(gas_animation *animation, const gas_animator *animator,
                                        gas_montage_play play, double rate, gas_error *error);
/* Goes to the start of that section. GAS_REFUSED once it is blending out. */
GAS_API gas_status gas_montage_jump(gas_animation *animation, const gas_animator *animator,
                                    gas_montage_play play, int section, gas_error *error);
/* Says what follows a section in this play; GAS_NO_INDEX ends the montage there. GAS_REFUSED once
 * it is blending out. */
GAS_API gas_status gas_montage_set_next(gas_animation *animation, const gas_animator *animator,
                                        gas_montage_play play, int section, int next,
                                        gas_error *error);

/* What gas_montage_read gives. */
typedef struct gas_montage_view {
    int montage; /* GAS_NO_INDEX once it has ended and faded out. */
    int section;
    gas_time position; /* In the section's clip. */
    double rate;
    float weight;
    bool playing; /* It has not ended. */
} gas_montage_view;

/* Tells how one play of a montage stands. */
GAS_API gas_montage_view gas_montage_read(const gas_animation *animation,
                                          const gas_animator *animator, gas_montage_play play);
/* The play that has not ended, or zero. */
GAS_API gas_montage_play gas_montage_in_slot(const gas_animation *animation,
                                             const gas_animator *animator, int slot);

/* ---- The pose ---- */

/* The pose at the clock's time. It changes only `pose` and the two `scratch` poses, which are three
 * different poses of the animator's skeleton, so threads need share nothing. */
GAS_API gas_status gas_animation_evaluate(gas_pose *pose, const gas_animation *animation,
                                          const gas_animator *animator, gas_pose *const scratch[2],
                                          gas_error *error);

/* ---- IK ---- */

#define GAS_MAX_GAZE_TARGETS 4 /* How many gazes one animation blends between. */

/* What IK needs to know of the world. Zeroed, the character looks at nothing, on flat ground. */
typedef struct gas_surroundings {
    gas_transform place; /* From the model's space to the world's; see gas_transform_or_default. */
    /* Points in the world to look at. Their weights add up to 1 at most. */
    gas_vec3 targets[GAS_MAX_GAZE_TARGETS];
    float weights[GAS_MAX_GAZE_TARGETS];
    /* Finds the first ground on a way down through the world, and says whether there is any. */
    bool (*ground)(gas_vec3 from, gas_vec3 to, gas_vec3 *point, gas_vec3 *normal, void *user);
    void *user;
} gas_surroundings;

/* Applies the animator's `feet`, `look` and `hands`, in that order, to a pose that has just been
 * evaluated. It changes only `pose`. `around` may be NULL. A target or a piece of ground that is
 * not finite is passed over. */
GAS_API gas_status gas_animation_solve(gas_pose *pose, const gas_animation *animation,
                                       const gas_animator *animator, const gas_surroundings *around,
                                       gas_error *error);
/* Where a socket of the linked clip set, or else of the skeleton, is in the model. While one set
 * fades into another, so does the socket. It gives GAS_REFUSED, and the identity, if only sets that
 * are not linked have it. */
GAS_API gas_status gas_animation_socket(gas_matrix *matrix, const gas_pose *pose,
                                        const gas_animation *animation,
                                        const gas_animator *animator, const char *name,
                                        gas_error *error);

#ifdef __cplusplus
}
#endif
#endif
