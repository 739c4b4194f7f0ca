/* Hitboxes and their histories from the inside. */
#ifndef GASI_POSE_HITBOXES_H
#define GASI_POSE_HITBOXES_H

#include "pose/skeleton.h"

#include <gaskit/hitboxes.h>

/* Every shape is a core, which is a point, a line or a box, and all that is within a radius of it.
 */
typedef struct gasi_hitbox {
    gas_hitbox_desc desc;
    int joint;
    float reach; /* From the joint's origin, at a scale of 1. */
} gasi_hitbox;

typedef struct gasi_hitbox_set {
    gasi_hitbox *items;
    size_t count;
} gasi_hitbox_set;

struct gas_hitboxes {
    gasi_owner owner;
    const gas_skeleton *skeleton;
    gasi_roster set_names;
    gasi_hitbox_set *sets;
    size_t widest; /* The most hitboxes in a set. */
    uint32_t steps;
    uint32_t stamp;
};

/* A joint's matrix without its last row. It is taken apart only if a shot comes near it. */
typedef struct gasi_past_joint {
    gas_vec3 axes[3];
    gas_vec3 position;
} gasi_past_joint;

typedef struct gasi_bounds {
    gas_vec3 low, high;
} gasi_bounds;

/* It is followed by a gasi_past_joint for each hitbox. */
typedef struct gasi_hitbox_frame {
    gas_time time;
    gasi_bounds bounds;  /* They hold every hitbox, however its joint is turned. */
    float largest_scale; /* Of any of the joints, on any axis. */
    uint32_t set;
    uint32_t teleported;
    uint32_t unused; /* So that there is no padding. */
} gasi_hitbox_frame;

/* It is followed by a ring of frames. */
struct gas_hitbox_history {
    uint32_t stamp;
    uint16_t oldest;
    uint16_t count;
};

static inline gasi_past_joint *gasi_frame_joints(const gasi_hitbox_frame *frame) {
    return (gasi_past_joint *)(frame + 1);
}

static inline gasi_past_joint gasi_past_joint_of(const gas_matrix *matrix) {
    const float *m = matrix->m;
    return (gasi_past_joint){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}},
                             {m[12], m[13], m[14]}};
}

/* Unlike fminf and fmaxf, each of these is one instruction. */
static inline float gasi_lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float gasi_greater(float a, float b) {
    return a > b ? a : b;
}

static inline gasi_bounds gasi_join_bounds(gasi_bounds a, gasi_bounds b) {
    return (gasi_bounds){{gasi_lesser(a.low.x, b.low.x), gasi_lesser(a.low.y, b.low.y),
                          gasi_lesser(a.low.z, b.low.z)},
                         {gasi_greater(a.high.x, b.high.x), gasi_greater(a.high.y, b.high.y),
                          gasi_greater(a.high.z, b.high.z)}};
}

/* The hitboxes at a time: a share of the way from one frame to another of the same set. */
typedef struct gasi_moment {
    const gasi_hitbox_frame *from, *to; /* NULL if the history is empty. */
    float share;
    gas_time time;
    const gasi_past_joint *from_joints, *to_joints;
} gasi_moment;

/* The time is clamped to the two frames. It leaves the joints to the caller. */
gasi_moment gasi_moment_between(const gasi_hitbox_frame *from, const gasi_hitbox_frame *to,
                                gas_time time);
/* Checks the matrices of a step, and fills in its frame's bounds and largest scale. */
gas_status gasi_measure_hitboxes(const gas_hitboxes *hitboxes, int set, const gas_matrix *joints,
                                 size_t count, gasi_hitbox_frame *frame, gas_error *error);
/* The same for joints that are in a history already. */
void gasi_measure_frame(gasi_hitbox_frame *frame, const gasi_hitbox_set *set,
                        const gasi_past_joint *joints);

extern const gas_hitbox_hit GASI_MISS;
gas_status gasi_check_shot(const gas_shot *shot, gas_error *error);
/* It may miss what is further off than `limit`. */
gas_hitbox_hit gasi_cast_at(const gas_hitboxes *hitboxes, int set, const gasi_moment *moment,
                            const gas_shot *shot, double limit);

gas_status gasi_find_moment(const gas_hitboxes *hitboxes, const gas_hitbox_history *history,
                            gas_time time, gasi_moment *moment, gas_error *error);
gas_transform gasi_joint_at_moment(const gasi_moment *moment, size_t hitbox);

/* From a descriptor that has passed its rows. */
void gasi_fill_hitboxes(gasi_builder *builder, gas_hitboxes *hitboxes, const gas_skeleton *skeleton,
                        const gas_hitboxes_desc *desc);

#endif
