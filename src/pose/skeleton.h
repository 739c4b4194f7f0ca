/* Skeletons, masks and poses from the inside. */
#ifndef GASI_POSE_SKELETON_H
#define GASI_POSE_SKELETON_H

#include "pose/builder.h"
#include "pose/kernels.h"

#include <gaskit/ik.h>
#include <gaskit/poses.h>

#include <math.h>

typedef struct gasi_socket {
    int joint;
    gas_transform offset;
} gasi_socket;

struct gas_skeleton {
    gasi_owner owner;
    const gasi_kernels *kernels;
    gasi_roster joints;
    size_t block_count;
    int *parents;
    gasi_block *rest; /* Lanes past the last joint hold the identity. */
    int *leaves;
    size_t leaf_count;
    gasi_roster socket_names;
    gasi_socket *sockets;
    gas_vec3 up;       /* Of unit length. */
    gas_quat standing; /* Turns +Y to `up`, and +Z to the way that the model faces. */
    float scale;
};

struct gas_mask {
    gasi_owner owner;
    const gas_skeleton *skeleton;
    float *weights;
};

/* Rotations are always of unit length, and other numbers bounded, so no job need check them. */
struct gas_pose {
    const gas_skeleton *skeleton;
    gasi_block *blocks;
    gas_quat *spare; /* One for each joint, for the job that is writing this pose. */
    void *allocation;
    gas_additive additive;
};

static inline gas_quat gasi_rotation_of(const gasi_block *blocks, size_t joint) {
    const float(*rows)[GASI_BLOCK] = &blocks[joint / GASI_BLOCK].rows[GASI_ROTATION_ROW];
    const size_t lane = joint % GASI_BLOCK;
    return (gas_quat){rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
}

static inline void gasi_set_rotation(gasi_block *blocks, size_t joint, gas_quat rotation) {
    const float parts[] = {rotation.x, rotation.y, rotation.z, rotation.w};
    for (size_t i = 0; i < 4; i++)
        blocks[joint / GASI_BLOCK].rows[GASI_ROTATION_ROW + i][joint % GASI_BLOCK] = parts[i];
}

static inline gas_transform gasi_local_of(const gasi_block *blocks, size_t joint) {
    const float(*rows)[GASI_BLOCK] = blocks[joint / GASI_BLOCK].rows;
    const float(*scale)[GASI_BLOCK] = &rows[GASI_SCALE_ROW];
    const size_t lane = joint % GASI_BLOCK;
    return (gas_transform){{rows[0][lane], rows[1][lane], rows[2][lane]},
                           gasi_rotation_of(blocks, joint),
                           {scale[0][lane], scale[1][lane], scale[2][lane]}};
}

/* A joint counts as under itself. */
static inline bool gasi_is_under(const gas_skeleton *skeleton, int joint, int ancestor) {
    while (joint > ancestor)
        joint = skeleton->parents[joint];
    return joint == ancestor;
}

/* Bounds the numbers, and normalises the rotation. */
void gasi_set_local(gasi_block *blocks, size_t joint, gas_transform local);

static inline bool gasi_vector_fits(gas_vec3 v) {
    return fabsf(v.x) <= GAS_MAX_POSE_VALUE && fabsf(v.y) <= GAS_MAX_POSE_VALUE &&
           fabsf(v.z) <= GAS_MAX_POSE_VALUE;
}

static inline bool gasi_transform_fits(gas_transform transform) {
    return gasi_vector_fits(transform.translation) && gasi_vector_fits(transform.scale) &&
           gas_quat_is_finite(transform.rotation);
}

#define GASI_UNFIT "a number is not finite, or is past the limit of 1e9"

/* Starts an object that uses the skeleton's allocator. */
void *gasi_build_for(gasi_builder *builder, size_t size, const gas_skeleton *skeleton);
/* A pose that lasts as long as the object being built. */
gas_pose *gasi_build_pose(gasi_builder *builder, const gas_skeleton *skeleton);
/* These fill an object that has been begun, from a descriptor that has passed its rows. */
void gasi_fill_skeleton(gasi_builder *builder, gas_skeleton *skeleton,
                        const gas_skeleton_desc *desc);
bool gasi_fill_mask(gasi_builder *builder, gas_mask *mask, const gas_skeleton *skeleton,
                    const gas_mask_branch *branches, size_t count);

/* That it is there, and holds joints rather than a difference. */
gas_status gasi_check_whole_pose(const gas_pose *pose, gas_error *error);
gas_status gasi_check_joint(const gas_skeleton *skeleton, int joint, gas_error *error);
gas_status gasi_check_matrices(const gas_skeleton *skeleton, const gas_matrix *matrices,
                               size_t count, gas_error *error);
/* The joint in the space of an ancestor, or of the model for GAS_NO_INDEX. */
gas_matrix gasi_matrix_under(const gas_skeleton *skeleton, const gasi_block *blocks, int joint,
                             int ancestor);

#endif
