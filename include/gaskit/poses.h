/* Poses, and the jobs that fill them. A job allocates nothing and writes only to its first
 * argument, which may also be one of its inputs. One that fails leaves a pose as it was.
 *
 * Local space is relative to a joint's parent, and model space to the skeleton as a whole. An array
 * of model matrices has one for each joint; `count` is the room in it. A weight is clamped to
 * between 0 and 1, and one that is not a number is refused.
 */
#ifndef GASKIT_POSES_H
#define GASKIT_POSES_H

#include "clips.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A pose holds each joint's local transform, and starts at rest. Returns NULL on failure. */
GAS_API gas_pose *gas_pose_create(const gas_skeleton *skeleton, gas_error *error);
/* Takes NULL too. */
GAS_API void gas_pose_destroy(gas_pose *pose);
/* The bytes that gas_pose_place needs for this skeleton. */
GAS_API size_t gas_pose_size(const gas_skeleton *skeleton);
/* As gas_pose_create, in memory of yours, with any alignment. Destroying such a pose does nothing.
 */
GAS_API gas_pose *gas_pose_place(const gas_skeleton *skeleton, void *memory, size_t size,
                                 gas_error *error);

/* The skeleton that it was made for. */
GAS_API const gas_skeleton *gas_pose_skeleton(const gas_pose *pose);
/* Whether it now holds joints or a difference. */
GAS_API gas_additive gas_pose_additive(const gas_pose *pose);
/* The identity for a joint that is out of range. */
GAS_API gas_transform gas_pose_get(const gas_pose *pose, int joint);
/* Sets one joint's transform, relative to its parent. */
GAS_API gas_status gas_pose_set(gas_pose *pose, int joint, gas_transform local, gas_error *error);
/* Back to rest. */
GAS_API void gas_pose_reset(gas_pose *pose);
/* Both are poses of one skeleton. */
GAS_API gas_status gas_pose_copy(gas_pose *pose, const gas_pose *from, gas_error *error);

/* The time is clamped to the clip. Nothing is kept between calls, so any order is as fast. */
GAS_API gas_status gas_pose_sample(gas_pose *pose, const gas_clip *clip, gas_time time,
                                   gas_error *error);

/* By the short arc. A joint of weight 0 is exactly `from`, and of 1 exactly `to`. `mask` may be
 * NULL. Two differences of one kind blend too. */
GAS_API gas_status gas_pose_blend(gas_pose *pose, const gas_pose *from, const gas_pose *to,
                                  float weight, const gas_mask *mask, gas_error *error);

/* Gives what must be added to `reference` to get `of`. */
GAS_API gas_status gas_pose_subtract(gas_pose *difference, const gas_pose *of,
                                     const gas_pose *reference, gas_additive space,
                                     gas_error *error);
/* Translations add, and scales multiply. `mask` may be NULL. */
GAS_API gas_status gas_pose_add(gas_pose *pose, const gas_pose *difference, float weight,
                                const gas_mask *mask, gas_error *error);

/* ---- Model space ---- */

/* `root` places the whole skeleton, as in the world, and may be NULL. If scales multiply past what
 * a float holds, that is an error, and those joints get the identity. */
GAS_API gas_status gas_pose_to_model(gas_matrix *model, size_t count, const gas_pose *pose,
                                     const gas_matrix *root, gas_error *error);
/* One joint in model space, at a cost of its depth. The identity for one that is out of range. */
GAS_API gas_matrix gas_pose_joint_matrix(const gas_pose *pose, int joint);
/* As gas_pose_joint_matrix, for a socket. */
GAS_API gas_matrix gas_pose_socket_matrix(const gas_pose *pose, int socket);

/* The joints that a mesh's vertices name, in the mesh's order. */
typedef struct gas_skin {
    size_t count;
    const int *joints;               /* NULL for 0, 1, 2 and so on. */
    const gas_matrix *inverse_binds; /* From the mesh to each joint's space. */
} gas_skin;

/* Fills `skinning` with a matrix for each of the skin's joints. It must not overlap `model`. */
GAS_API gas_status gas_skinning_matrices(gas_matrix *skinning, const gas_skin *skin,
                                         const gas_skeleton *skeleton, const gas_matrix *model,
                                         size_t count, gas_error *error);

/* ---- Followers: a face or an outfit with a skeleton of its own ---- */

/* Which of one skeleton's joints follow which of another's. */
typedef struct gas_follower gas_follower;

/* Matches joints by name. Returns NULL on failure, which includes no match at all. */
GAS_API gas_follower *gas_follower_create(const gas_skeleton *own, const gas_skeleton *leader,
                                          gas_error *error);
/* Takes NULL too. */
GAS_API void gas_follower_destroy(gas_follower *follower);
/* The leader's joint that this one follows, or GAS_NO_INDEX. */
GAS_API int gas_follower_match(const gas_follower *follower, int joint);
/* A matched joint takes the leader's matrix. Any other keeps its rest offset from its parent, or
 * from `root`, which may be NULL. */
GAS_API gas_status gas_follower_to_model(gas_matrix *model, size_t count,
                                         const gas_follower *follower, const gas_matrix *leader,
                                         size_t leader_count, const gas_matrix *root,
                                         gas_error *error);

/* ---- Ragdolls ---- */

/* A joint that the host's physics simulates, in the space that `root` leads to. */
typedef struct gas_ragdoll_body {
    int joint;
    gas_transform transform;
    gas_vec3 velocity; /* Of the joint's origin, per second. */
    gas_vec3 spin;     /* The axis, times radians per second. */
} gas_ragdoll_body;

/* Fills each body, whose joint you set, from the model matrices of two frames. */
GAS_API gas_status gas_ragdoll_hand_over(gas_ragdoll_body *bodies, size_t body_count,
                                         const gas_matrix *before, const gas_matrix *now,
                                         size_t count, gas_time elapsed, gas_error *error);
/* Moves and turns the bodies' joints to where they are, in any order. Scales, and the local
 * transforms of other joints, stay. Blend the result with animation to get up again. */
GAS_API gas_status gas_ragdoll_take_back(gas_pose *pose, const gas_ragdoll_body *bodies,
                                         size_t body_count, const gas_matrix *root,
                                         gas_error *error);

#ifdef __cplusplus
}
#endif
#endif
