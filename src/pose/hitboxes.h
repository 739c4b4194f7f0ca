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

/* It is followed by the transform of each hitbox's joint. */
typedef struct gasi_hitbox_frame {
    gas_time time;
    gas_vec3 centre; /* Of a sphere that holds every hitbox, however its joint is turned. */
    float radius;
    uint32_t set;
    uint32_t teleported;
} gasi_hitbox_frame;

/* It is followed by a ring of frames. */
struct gas_hitbox_history {
    uint32_t stamp;
    uint16_t oldest;
    uint16_t count;
};

static inline gas_transform *gasi_frame_joints(const gasi_hitbox_frame *frame) {
    return (gas_transform *)(frame + 1);
}

static inline float gasi_largest_scale(gas_vec3 scale) {
    return fmaxf(fabsf(scale.x), fmaxf(fabsf(scale.y), fabsf(scale.z)));
}

/* The hitboxes at a time: a share of the way from one frame to another of the same set. */
typedef struct gasi_moment {
    const gasi_hitbox_frame *from, *to; /* NULL if the history is empty. */
    float share;
    gas_time time;
    const gas_transform *from_joints, *to_joints;
} gasi_moment;

/* The time is clamped to the two frames. It leaves the joints to the caller. */
gasi_moment gasi_moment_between(const gasi_hitbox_frame *from, const gasi_hitbox_frame *to,
                                gas_time time);
gas_status gasi_check_hitbox_joints(const gas_hitboxes *hitboxes, int set, const gas_matrix *joints,
                                    size_t count, gas_error *error);
/* Works out the frame's sphere. */
void gasi_bound_frame(gasi_hitbox_frame *frame, const gasi_hitbox_set *set,
                      const gas_transform *joints);

extern const gas_hitbox_hit GASI_MISS;
gas_status gasi_check_shot(const gas_shot *shot, gas_error *error);
gas_hitbox_hit gasi_cast_at(const gas_hitboxes *hitboxes, int set, const gasi_moment *moment,
                            const gas_shot *shot);

gas_status gasi_find_moment(const gas_hitboxes *hitboxes, const gas_hitbox_history *history,
                            gas_time time, gasi_moment *moment, gas_error *error);
gas_transform gasi_joint_at_moment(const gasi_moment *moment, size_t hitbox);

/* From a descriptor that has passed its rows. */
void gasi_fill_hitboxes(gasi_builder *builder, gas_hitboxes *hitboxes, const gas_skeleton *skeleton,
                        const gas_hitboxes_desc *desc);

#endif
