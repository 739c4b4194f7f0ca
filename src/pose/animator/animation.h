/* An animation's bytes. Times are on its own clock, and everything unused is zero, so equal
 * histories give equal bytes. No position is accumulated: each follows from an anchor that moves
 * only at an event or a command. */
#ifndef GASI_ANIMATION_H
#define GASI_ANIMATION_H

#include "pose/animator/animator.h"

#define GASI_NEVER INT64_MAX

enum { GASI_STACK_DEPTH = 4, GASI_PLAYS_PER_SLOT = 4 };

/* A layer's phase was 0 at `origin`, and a cycle takes `period`. It is the phase of the *leader*,
 * which is the heaviest clip of the current set. Other clips differ from that only by their
 * markers. */
typedef struct gasi_cycle {
    gas_time origin, period;
} gasi_cycle;

/* States or clip sets. Each fades in over all those before it; the last is the current one. */
typedef struct gasi_stack {
    struct {
        gas_time since, fade;
        gasi_cycle cycle; /* Of a state. */
        int64_t index;
    } entries[GASI_STACK_DEPTH];
    int64_t count;
} gasi_stack;

/* The current state's progress, and the notifies of its heaviest clip. */
typedef struct gasi_machine {
    uint64_t open;    /* Windows of `clip` whose begin has been reported. */
    uint64_t closing; /* Windows of `closing_clip` whose end is owed. */
    int32_t clip, closing_clip;
    uint32_t next_mark;
    uint16_t hops;    /* Transitions taken at the instant when the state was entered. */
    uint8_t announce; /* The state's event is owed. */
    uint8_t finished; /* It has played through once. */
    uint32_t fresh;   /* No mark at the clock's time has been passed yet. */
    uint32_t stuck;   /* A runaway was reported. */
} gasi_machine;

typedef enum gasi_play_stage {
    GASI_PLAY_FREE,
    GASI_PLAY_RUNNING,
    GASI_PLAY_LEAVING, /* It has reported its blend-out. */
    GASI_PLAY_ENDED,   /* It owes the ends of its windows, and then its outcome. */
    GASI_PLAY_FADING
} gasi_play_stage;

typedef struct gasi_play {
    gas_time anchor_time, anchor_position; /* The position is in the section's clip. */
    double rate;                           /* With the montage's own. Never below 0. */
    gas_time fade_start, fade_length;
    float fade_from, fade_to;
    uint64_t open;
    uint32_t serial;
    uint32_t next_mark;
    uint8_t montage;
    uint8_t set;      /* The clip set that it started with, if that has a version of its own. */
    uint8_t reversed; /* It goes toward the start, and the mark before `next_mark` is next. */
    uint8_t drives; /* A world moves its actor by its root motion, so nobody else is given that. */
    uint8_t section;
    uint8_t stage;
    uint8_t outcome;  /* A gas_animation_event_kind. */
    uint8_t announce; /* The section's event is owed. */
    int8_t successors[GAS_MAX_MONTAGE_SECTIONS];
} gasi_play;

/* A damped parameter that is on its way. It is all zero once that has arrived. */
typedef struct gasi_easing {
    gas_time since;
    gas_time read_at; /* When the parameter was last brought up to date. */
    float from, to;
} gasi_easing;

/* All that it takes to sample a layer again as it once was. */
typedef struct gasi_layer_memory {
    gasi_cycle cycle;
    gas_blend_point point;
    int32_t leader; /* The clip whose phase the cycle is. */
    uint32_t unused;
} gasi_layer_memory;

/* What inertial transitions keep for an entry of the stack of states. */
typedef struct gasi_inertia {
    gasi_layer_memory start; /* As it began. The period is 0 if it was cross-faded to. */
    gasi_layer_memory left;  /* As an inertial transition first covered it. */
} gasi_inertia;

/* It is followed by the plays of each slot, a cycle for each overlay, and the parameters. Then, as
 * far as its animator needs them, come an easing for each damper, a bit for each gate, and an
 * inertia for each entry of `states`. */
struct gas_animation {
    uint32_t stamp;
    uint32_t last_serial;
    gas_time now;
    gasi_stack states, sets;
    gasi_machine machine;
};

_Static_assert(sizeof(gasi_play) == 104 && sizeof(gas_animation) == 392, "there is no padding");

static inline size_t gasi_play_count(const gas_animator *animator) {
    return GASI_LISTED(animator, SLOTS)->count * GASI_PLAYS_PER_SLOT;
}

/* Like strchr, these serve both readers and writers. */
static inline gasi_play *gasi_plays(const gas_animation *animation) {
    return (gasi_play *)(animation + 1);
}

static inline gasi_play *gasi_slot_plays(const gas_animation *animation, int slot) {
    return gasi_plays(animation) + (size_t)slot * GASI_PLAYS_PER_SLOT;
}

static inline gasi_cycle *gasi_overlay_cycles(const gas_animator *animator,
                                              const gas_animation *animation) {
    return (gasi_cycle *)(gasi_plays(animation) + gasi_play_count(animator));
}

static inline float *gasi_parameters(const gas_animator *animator, const gas_animation *animation) {
    return (float *)(gasi_overlay_cycles(animator, animation) + animator->overlay_count);
}

static inline gasi_easing *gasi_easings(const gas_animator *animator,
                                        const gas_animation *animation) {
    return (gasi_easing *)((char *)animation + animator->easings_at);
}

/* A gate is open while its transition's condition holds. Only a world can work those out. */
static inline uint64_t *gasi_gates(const gas_animator *animator, const gas_animation *animation) {
    return (uint64_t *)((char *)animation + animator->gates_at);
}

static inline size_t gasi_gate_words(const gas_animator *animator) {
    return (animator->gate_count + 63) / 64;
}

static inline gasi_inertia *gasi_inertias(const gas_animator *animator,
                                          const gas_animation *animation) {
    return (gasi_inertia *)((char *)animation + animator->inertia_at);
}

#define GASI_LAST(stack) ((stack).entries[(stack).count - 1])

static inline bool gasi_belongs(const gas_animator *animator, const gas_animation *animation) {
    return animator && animation && animation->stamp == animator->stamp;
}

/* To the nearest unit, and no further from 0 than GAS_TIME_MAX. */
static inline gas_time gasi_scale_time(gas_time time, double by) {
    const double scaled = floor((double)time * by + 0.5);
    return fabs(scaled) < (double)GAS_TIME_MAX ? (gas_time)scaled
           : scaled < 0                        ? -GAS_TIME_MAX
                                               : GAS_TIME_MAX;
}

static inline float gasi_fade_share(gas_time start, gas_time length, gas_time time) {
    return time - start >= length ? 1 : (float)((double)(time - start) / (double)length);
}

gas_status gasi_check_animation(const gas_animator *animator, const gas_animation *animation,
                                gas_error *error);
/* Checks the animation too. */
gas_status gasi_check_listed(const gas_animator *animator, const gas_animation *animation,
                             gas_animator_list list, int index, gas_error *error);

/* Those that read the parameter, or all for GAS_NO_INDEX. A state that fades out keeps its pace. */
void gasi_retime_layers(const gas_animator *animator, gas_animation *animation, int parameter);
/* Gives a parameter a value at once, whether or not it is damped. */
void gasi_put_parameter(const gas_animator *animator, gas_animation *animation, int parameter,
                        float value);
void gasi_set_gate(const gas_animator *animator, gas_animation *animation, int gate, bool open);
/* Moves the clock on, with no event between. `motion` may be NULL. */
void gasi_move_animation(const gas_animator *animator, gas_animation *animation, gas_time time,
                         gas_transform *motion);

static inline bool gasi_is_playing(const gasi_play *play) {
    return play->stage == GASI_PLAY_RUNNING || play->stage == GASI_PLAY_LEAVING;
}

/* NULL if there is none. */
gasi_play *gasi_find_play(const gas_animator *animator, const gas_animation *animation,
                          gas_montage_play handle);

/* ---- layers.c ---- */

/* `inertias` is NULL, or has one for each entry, and is kept in step with them. */
void gasi_stack_push(gasi_stack *stack, gasi_inertia *inertias, int index, gas_time now,
                     gas_time fade);
void gasi_stack_weights(const gasi_stack *stack, gas_time time, float weights[GASI_STACK_DEPTH]);

static inline gas_blend_point gasi_layer_point(const gasi_layer *layer, const float *parameters) {
    return (gas_blend_point){layer->x < 0 ? 0 : parameters[layer->x],
                             layer->y < 0 ? 0 : parameters[layer->y]};
}

static inline gas_blend_weights gasi_layer_weights(const gasi_layer *layer, gas_blend_point point) {
    if (layer->sample_count == 1) return (gas_blend_weights){1, {0}, {1}};
    return gas_blend_space_weights(layer->space, point.x, point.y);
}

/* The place in `blend` of the first of its heaviest samples. */
static inline size_t gasi_heaviest(const gas_blend_weights *blend) {
    size_t heaviest = 0;
    for (size_t i = 1; i < blend->count; i++)
        if (blend->weights[i] > blend->weights[heaviest]) heaviest = i;
    return heaviest;
}

/* From 0 to the period. */
gas_time gasi_cycle_position(gasi_cycle cycle, const gasi_layer *layer, gas_time time);
/* Gives the cycle the period that the parameters and the clip set now call for, and keeps its
 * phase. Returns the heaviest clip. */
int gasi_retime(const gas_animator *animator, const gas_animation *animation,
                const gasi_layer *layer, gasi_cycle *cycle);

static inline const gasi_layer *gasi_state_layer(const gas_animator *animator, int64_t state) {
    return &animator->layers[animator->state_layers[state]];
}

/* ---- sync.c: for an animator that `has_markers` ---- */

/* By the parameters that the animation holds. */
int gasi_leader_of(const gas_animator *animator, const gas_animation *animation,
                   const gasi_layer *layer);
/* A leader, and whether its layer plays once. */
typedef struct gasi_lead {
    const gas_clip *clip;
    bool once;
} gasi_lead;
/* Makes the cycle the phase of another clip, at the same gait. */
void gasi_change_lead(gasi_cycle *cycle, gas_time now, gasi_lead from, gasi_lead to);
/* Does that for each layer whose leader has just changed: either the parameter had this `value`, or
 * it is GAS_NO_INDEX; and this was the clip set. */
void gasi_keep_gaits(const gas_animator *animator, gas_animation *animation, int parameter,
                     float value, int set);

/* ---- easing.c ---- */

/* NULL if the parameter is not damped. */
gasi_easing *gasi_easing_of(const gas_animator *animator, const gas_animation *animation,
                            int parameter);
/* What a parameter was last set to, which a damped one may not have reached. */
float gasi_parameter_goal(const gas_animator *animator, const gas_animation *animation,
                          int parameter);
/* Where it is at the clock's time. The animation holds where it was at the last beat. */
float gasi_eased_parameter(const gas_animator *animator, const gas_animation *animation,
                           int parameter);
/* The same for all. Gives `room`, filled in, or the animation's own if none is damped. */
const float *gasi_eased_parameters(const gas_animator *animator, const gas_animation *animation,
                                   float room[GAS_MAX_ANIMATOR_ITEMS]);
gas_time gasi_easing_due(const gas_animator *animator, const gas_animation *animation);
void gasi_easing_step(const gas_animator *animator, gas_animation *animation);

/* ---- inertia.c ---- */

/* For a state that has just been entered. */
void gasi_begin_inertia(const gas_animator *animator, gas_animation *animation);
/* Of the first `count` states, the last whose inertia has yet to die away; or else 0. */
int64_t gasi_inertial_base(const gas_animator *animator, const gas_animation *animation,
                           int64_t count, gas_time time);
/* Adds what is left of it to a pose of the states from `base` on, where that has this weight. */
void gasi_add_inertia(gas_pose *pose, const gas_animator *animator, const gas_animation *animation,
                      int64_t base, float weight);

/* ---- machine.c and montages.c. A step does what is due at the clock's time, and returns false if
 * that was nothing to report ---- */

/* It reads only how the transition enters its state, and not when. */
void gasi_machine_enter(const gas_animator *animator, gas_animation *animation,
                        const gasi_transition *way);
void gasi_machine_retime(const gas_animator *animator, gas_animation *animation);
gas_time gasi_machine_due(const gas_animator *animator, const gas_animation *animation);
bool gasi_machine_step(const gas_animator *animator, gas_animation *animation,
                       gas_animation_event *event);

gas_time gasi_play_due(const gas_animator *animator, const gasi_play *play, gas_time now);
bool gasi_play_step(const gas_animator *animator, gasi_play *play, gas_time now,
                    gas_animation_event *event);
gas_time gasi_play_position(const gas_animator *animator, const gasi_play *play, gas_time time);
float gasi_play_weight(const gasi_play *play, gas_time time);

/* These fill in an event's kind and name. Toggles one of the windows in `which`, which is not 0. */
void gasi_toggle_window(const gasi_marks *marks, uint64_t *open, uint64_t which,
                        gas_animation_event *event);
void gasi_pass_mark(const gasi_marks *marks, uint32_t *next, uint64_t *open,
                    gas_animation_event *event);

/* ---- evaluate.c: from the clock's time to `until`, with no event between ---- */

gas_transform gasi_root_motion(const gas_animator *animator, const gas_animation *animation,
                               gas_time until);

#endif
