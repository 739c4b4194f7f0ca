/* Inverse kinematics. Solvers only turn joints, so bone lengths and scales never change.
 *
 * Each comes in two forms: one for any engine's data, and one that edits a gas_pose. A weight is
 * clamped to between 0 and 1, and 0 changes nothing at all. A number that is not finite is refused;
 * any other input has a finite answer. `result` may be NULL in the forms that edit something.
 */
#ifndef GASKIT_IK_H
#define GASKIT_IK_H

#include "skeletons.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a solver has done. */
typedef struct gas_ik_result {
    /* Corrections for the first and the middle joint, in their own spaces: the new local rotation
     * is gas_quat_multiply(old, correction). The identity where there is no such joint. */
    gas_quat first, middle;
    float error;         /* The distance left to the target; for an aim, the angle. */
    bool reached;        /* The error is within rounding, or within a chain's tolerance. */
    uint32_t iterations; /* Of a chain. */
} gas_ik_result;

/* ---- Two bones, in closed form: arms and legs ---- */

/* Where a limb's tip is to go, and how the limb bends. */
typedef struct gas_two_bone_desc {
    gas_vec3 target; /* In model space. */
    /* The direction in model space that the elbow points toward; the bones roll with it. Zero, or
     * one along the line to the target, turns the limb as little as possible. The elbow swaps sides
     * as a target crosses that line, so choose a direction in which targets never lie. */
    gas_vec3 pole;
    /* The axis in the middle joint's space about which a positive turn bends it. Zero keeps the
     * plane that it is bent in, and so suits only a limb that is never straight. */
    gas_vec3 hinge;
    float twist;     /* About the line to the target, after the pole. */
    float softening; /* The share of the reach, from 0 to 1, over which it eases to straight. */
} gas_two_bone_desc;

/* From the model matrices of the three joints. Uneven scale above them makes it inexact. */
GAS_API gas_status gas_ik_two_bone(const gas_matrix *first, const gas_matrix *middle,
                                   const gas_matrix *tip, const gas_two_bone_desc *desc,
                                   float weight, gas_ik_result *result, gas_error *error);

/* Each joint is a descendant of the one before. Twist joints may lie between them. */
typedef struct gas_limb {
    int first, middle, tip;
} gas_limb;

/* As gas_ik_two_bone, and applies the corrections to the pose. */
GAS_API gas_status gas_pose_two_bone(gas_pose *pose, gas_limb limb, const gas_two_bone_desc *desc,
                                     float weight, gas_ik_result *result, gas_error *error);

/* ---- A hand on a weapon that the other hand holds ---- */

/* For gas_pose_grip. */
typedef struct gas_grip_desc {
    gas_limb arm;
    int holder;         /* The joint that carries the weapon. The arm must not move it. */
    gas_transform grip; /* Where the arm's tip goes, relative to the holder: a socket's offset. */
    gas_vec3 pole;      /* These three are as in gas_two_bone_desc. */
    gas_vec3 hinge;
    float softening;
    bool keep_rotation; /* Leaves the wrist as it was animated. */
} gas_grip_desc;

/* Finds the grip in this very pose, so that the hand never lags. Call it last. */
GAS_API gas_status gas_pose_grip(gas_pose *pose, const gas_grip_desc *desc, float weight,
                                 gas_ik_result *result, gas_error *error);

/* ---- Aiming one joint ---- */

/* What a joint is to point at, and how. */
typedef struct gas_aim_desc {
    gas_vec3 target;  /* In model space. */
    gas_vec3 forward; /* What to point at it, in the joint's space. Not zero. */
    gas_vec3 offset;  /* Where that ray starts, in the joint's space: an eye, a muzzle. */
    /* Rolls `own_up`, in the joint's space, toward `up`, in model space. With either zero it turns
     * as little as possible, and can then aim straight up and over. */
    gas_vec3 own_up, up;
    float twist;     /* About the line to the target. */
    float max_angle; /* The most that it may swing. 0 is no limit. */
} gas_aim_desc;

/* From the joint's model matrix. The correction is the result's `first`. */
GAS_API gas_status gas_ik_aim(const gas_matrix *joint, const gas_aim_desc *desc, float weight,
                              gas_ik_result *result, gas_error *error);

/* As gas_ik_aim, and applies the correction to the pose. */
GAS_API gas_status gas_pose_aim(gas_pose *pose, int joint, const gas_aim_desc *desc, float weight,
                                gas_ik_result *result, gas_error *error);

/* ---- FABRIK, for a chain of any length: tails, spines, tentacles ---- */

#define GAS_MAX_IK_ITERATIONS 10000 /* Of one solve. */

/* How a joint of a chain may turn. */
typedef enum gas_limit_kind {
    GAS_LIMIT_NONE,
    GAS_LIMIT_CONE, /* The bone stays within `most` of its direction at rest. It may twist. */
    GAS_LIMIT_HINGE /* The joint turns only about `axis`, from `least` to `most` past rest. */
} gas_limit_kind;

/* The limit of one joint of a chain, in radians. */
typedef struct gas_joint_limit {
    gas_limit_kind kind;
    gas_vec3 axis;     /* In the joint's space. */
    float least, most; /* From -pi to pi. */
} gas_joint_limit;

/* One joint of a chain. The last is the tip, which is not turned. */
typedef struct gas_chain_link {
    gas_transform local; /* Relative to the link before. The solver changes its rotation. */
    gas_joint_limit limit;
    gas_quat rest;   /* The local rotation that the limit is measured from. Zero is none. */
    double work[32]; /* The solver's own, so that it allocates nothing. */
} gas_chain_link;

/* Where a chain's tip is to go, and how hard to try. */
typedef struct gas_chain_desc {
    gas_vec3 target; /* In the space that the first link is relative to; for a pose, the model's. */
    float tolerance; /* By default, a ten-thousandth of the chain's length. */
    uint32_t max_iterations; /* By default, 256. */
} gas_chain_desc;

/* It is slow near full reach, so use two bones for a limb. A chain with limits is finished by
 * damped least squares, which gets past the limits on which FABRIK alone sticks. */
GAS_API gas_status gas_ik_fabrik(gas_chain_link *links, size_t count, const gas_chain_desc *desc,
                                 float weight, gas_ik_result *result, gas_error *error);

/* The chain is `tip` and its nearest ancestors, `count` in all. Set only the links' limits. */
GAS_API gas_status gas_pose_fabrik(gas_pose *pose, int tip, gas_chain_link *links, size_t count,
                                   const gas_chain_desc *desc, float weight, gas_ik_result *result,
                                   gas_error *error);

#ifdef __cplusplus
}
#endif
#endif
