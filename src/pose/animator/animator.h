/* An animator's definition, with every name resolved to an index. */
#ifndef GASI_ANIMATOR_H
#define GASI_ANIMATOR_H

#include "pose/clip.h"

#include <gaskit/animations.h>

typedef struct gasi_layer {
    gas_blend_space *space;
    int x, y; /* Parameters, or GAS_NO_INDEX. */
    int *roles;
    float *rates;
    int speed;                /* The parameter that it matches, or GAS_NO_INDEX... */
    gas_blend_point *travels; /* ...and then each sample's velocity over the ground. */
    size_t sample_count;
    gas_additive additive;
    bool once;
} gasi_layer;

typedef struct gasi_parameter_check {
    int parameter;
    gas_comparison test;
    float value;
} gasi_parameter_check;

typedef struct gasi_transition {
    bool *from; /* For each state. */
    int to;
    gasi_parameter_check *checks;
    size_t check_count;
    gas_time fade, after;
    int gate; /* Its bit among the verdicts of conditions, or GAS_NO_INDEX. */
    bool at_end, keep_phase, inertial;
} gasi_transition;

typedef struct gasi_damper {
    int parameter;
    gas_time half_life;
} gasi_damper;

typedef struct gasi_overlay {
    int layer, slot; /* One is GAS_NO_INDEX. */
    int weight;
    const gas_mask *mask;
    bool in_step;
} gasi_overlay;

typedef struct gasi_section {
    const gas_clip *clip;
    gas_time start, end;
    uint32_t first_mark, end_mark;
    int next;
} gasi_section;

enum { GASI_FREES_HANDS = 1, GASI_FREES_LOOK = 2, GASI_FREES_FEET = 4 };

/* A montage as one clip set has it. Its versions differ only in their clips, times and marks. */
typedef struct gasi_montage {
    gasi_roster section_names;
    gasi_section *sections;
    gasi_marks marks; /* Those of each of its clips in turn. */
    gas_time blend_in, blend_out;
    double rate; /* Below 0 if it plays in reverse. */
    const char *warp_until;
    int slot;
    unsigned frees;
    const gas_clip *carrier; /* Of its own notifies; NULL if it has none. */
    /* In the first set's version: each set's. NULL if no set binds any of its clips. */
    const struct gasi_montage **versions;
} gasi_montage;

struct gas_animator {
    gasi_owner owner;
    const gas_skeleton *skeleton;
    gasi_roster lists[GAS_ANIMATOR_MONTAGES + 1];
    gasi_roster roles;
    uint32_t stamp; /* Of its names and sizes, to tell an animation of another animator. */
    const gas_clip **clips;
    float *initial;
    int *state_layers;
    gasi_layer *layers;
    int *bindings; /* For each set, a clip for each role. */
    gasi_transition *transitions;
    size_t transition_count;
    gasi_overlay *overlays;
    size_t overlay_count;
    gasi_montage *montages;
    gasi_damper *dampers;
    size_t damper_count;
    size_t gate_count;
    bool has_inertia;
    bool has_markers;                 /* A clip of one of its layers has some. */
    struct gasi_set_sockets *sockets; /* NULL if no clip set has any. */
    const struct gasi_solvers *ik;    /* NULL if it has no hands, look or feet. */
    /* Where the parts of an animation that not all have start, and where it ends, in bytes. */
    size_t easings_at, gates_at, inertia_at, size;
};

#define GASI_LISTED(animator, list) (&(animator)->lists[GAS_ANIMATOR_##list])

static inline int gasi_bound_clip(const gas_animator *animator, int set, int role) {
    return animator->bindings[(size_t)set * animator->roles.count + (size_t)role];
}

static inline const gasi_montage *gasi_montage_in(const gas_animator *animator, int montage,
                                                  uint32_t set) {
    const gasi_montage *first = &animator->montages[montage];
    return set && first->versions ? first->versions[set] : first;
}

static inline bool gasi_is_rate(double rate) {
    return rate >= GASI_LEAST_PLAY_RATE && rate <= GAS_MAX_PLAY_RATE;
}

static inline bool gasi_is_span(gas_time time) {
    return time >= 0 && time <= GAS_TIME_MAX;
}

#define GASI_BAD_RATE "a rate must be from 0.001 to 100"
#define GASI_BAD_SPAN "a time must be from 0 to GAS_TIME_MAX"

/* From a descriptor that has passed its rows. */
void gasi_fill_animator(gasi_builder *builder, gas_animator *animator, const gas_skeleton *skeleton,
                        const gas_animator_desc *desc);
/* Fills in the places of an animation's parts. */
void gasi_lay_out_animation(gas_animator *animator);
/* NULL gives GAS_NO_INDEX. */
bool gasi_build_parameter(gasi_builder *builder, const gas_animator *animator, const char *name,
                          int *index);
bool gasi_build_layers(gasi_builder *builder, gas_animator *animator,
                       const gas_animator_desc *desc);
bool gasi_build_sockets(gasi_builder *builder, gas_animator *animator,
                        const gas_animator_desc *desc);
bool gasi_build_solvers(gasi_builder *builder, gas_animator *animator,
                        const gas_animator_desc *desc);
bool gasi_build_montages(gasi_builder *builder, gas_animator *animator,
                         const gas_animator_desc *desc);

/* The role that a section plays, or with NULL that of the montage's notifies. */
static inline const char *gasi_role_played(const gas_montage_desc *montage,
                                           const gas_section_desc *section) {
    if (section && section->clip) return section->clip;
    return montage->clip ? montage->clip : montage->name;
}

/* The first mark from `first` on that is still to come for a play that arrives at this position. */
uint32_t gasi_mark_at(const gasi_marks *marks, uint32_t first, uint32_t end, gas_time position);

#endif
