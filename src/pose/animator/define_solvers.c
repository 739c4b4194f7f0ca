/* Building an animator's hands, gaze and feet. */
#include "math/limits.h"
#include "pose/animator/solvers.h"

static gas_vec3 forward_of(const gas_skeleton *skeleton) {
    return gas_quat_rotate(skeleton->standing, (gas_vec3){0, 0, 1});
}

/* From the model's space to a joint's, in the rest pose. */
static gas_vec3 into_joint(const gas_skeleton *skeleton, int joint, gas_vec3 direction) {
    gas_matrix back = gasi_matrix_under(skeleton, skeleton->rest, joint, GAS_NO_INDEX);
    gas_matrix_invert(&back, &back);
    return gas_vec3_normalize(gas_matrix_vector(&back, direction));
}

static bool is_below(const gas_skeleton *skeleton, int joint, int ancestor) {
    return joint != ancestor && gasi_is_under(skeleton, joint, ancestor);
}

/* `name` is NULL for the parent. */
static bool find_above(gasi_builder *builder, const gas_skeleton *skeleton, int joint,
                       const char *name, int *above) {
    *above = skeleton->parents[joint];
    if (name && !gasi_roster_need(builder, &skeleton->joints, name, above)) return false;
    if (*above >= 0 && is_below(skeleton, joint, *above)) return true;
    return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                       "a limb is three joints, each above the last, and %s is %sabove '%s'",
                       name ? name : "none", name ? "not " : "", gas_joint_name(skeleton, joint));
}

static bool add_limb(gasi_builder *builder, const gas_skeleton *skeleton, gasi_solved_limb *limb,
                     const gas_limb_desc *desc, gas_vec3 usual_pole) {
    gas_limb *joints = &limb->joints;
    if (!gasi_roster_need(builder, &skeleton->joints, desc->joint, &joints->tip) ||
        !find_above(builder, skeleton, joints->tip, desc->middle, &joints->middle) ||
        !find_above(builder, skeleton, joints->middle, desc->first, &joints->first))
        return false;
    limb->pole = desc->pole;
    limb->bends = into_joint(skeleton, joints->middle,
                             gasi_is_zero_vector(desc->pole) ? usual_pole : desc->pole);
    return true;
}

static bool add_hand(gasi_builder *builder, const gas_animator *animator, gasi_hand *hand,
                     const gas_hand_desc *desc) {
    const gas_skeleton *skeleton = animator->skeleton;
    gas_error error;
    hand->keep_rotation = desc->keep_rotation;
    if (!add_limb(builder, skeleton, &hand->arm, &desc->arm,
                  gas_vec3_scale(forward_of(skeleton), -1)) ||
        !gasi_build_parameter(builder, animator, desc->weight, &hand->weight))
        return false;
    if (!gasi_find_socket(animator, desc->socket, &hand->socket, &error))
        return GASI_REFUSE(builder, error.status, "%s", error.message);
    for (int set = 0; set < (int)GASI_LISTED(animator, CLIP_SETS)->count; set++) {
        const int holder = gasi_socket_in(animator, hand->socket, set).joint;
        if (holder >= 0 && gasi_is_under(skeleton, holder, hand->arm.joints.first))
            return GASI_REFUSE(
                builder, GAS_ERROR_INVALID,
                "socket '%s' is on '%s', which moves with the arm that reaches for it",
                desc->socket, gas_joint_name(skeleton, holder));
    }
    return true;
}

static bool add_gaze(gasi_builder *builder, const gas_animator *animator, gasi_gaze *gaze,
                     const gas_gaze_desc *desc) {
    const gas_skeleton *skeleton = animator->skeleton;
    gaze->count = desc->joints.count;
    gaze->max_angle = desc->max_angle > 0 ? desc->max_angle : GAS_DEGREES(70);
    for (size_t i = 0; i < gaze->count; i++) {
        const gas_mask_branch *given = &desc->joints.items[i];
        if (!gasi_roster_need(builder, &skeleton->joints, given->joint, &gaze->joints[i]))
            return false;
        if (i && !is_below(skeleton, gaze->joints[i], gaze->joints[i - 1]))
            return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                               "'%s' is not below '%s'; list a chain, with the head last",
                               given->joint, given[-1].joint);
        gaze->shares[i] = given->weight;
        gaze->front = into_joint(skeleton, gaze->joints[i], forward_of(skeleton));
    }
    return gasi_build_parameter(builder, animator, desc->weight, &gaze->weight);
}

static bool add_feet(gasi_builder *builder, const gas_animator *animator, gasi_feet *feet,
                     const gas_feet_desc *desc) {
    const gas_skeleton *skeleton = animator->skeleton;
    feet->count = desc->joints.count;
    feet->reach = desc->reach > 0 ? desc->reach : 0.5F;
    feet->max_tilt = desc->max_tilt > 0 ? desc->max_tilt : GAS_DEGREES(45);
    feet->pelvis = GAS_NO_INDEX;
    if ((desc->pelvis &&
         !gasi_roster_need(builder, &skeleton->joints, desc->pelvis, &feet->pelvis)) ||
        !gasi_build_parameter(builder, animator, desc->weight, &feet->weight))
        return false;
    for (size_t i = 0; i < feet->count; i++) {
        const gas_limb_desc *leg = &desc->joints.items[i];
        GASI_BUILD_AT(builder, *leg);
        if (!add_limb(builder, skeleton, &feet->legs[i], leg, forward_of(skeleton))) return false;
        if (desc->pelvis && !is_below(skeleton, feet->legs[i].joints.first, feet->pelvis))
            return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                               "the leg of '%s' is not below pelvis '%s'", leg->joint,
                               desc->pelvis);
    }
    return true;
}

bool gasi_build_solvers(gasi_builder *builder, gas_animator *animator,
                        const gas_animator_desc *desc) {
    if (!desc->hands.count && !desc->look.joints.count && !desc->feet.joints.count) return true;
    gasi_solvers *ik = gasi_build_keep(builder, 1, sizeof *ik);
    if (!ik) return false;
    animator->ik = ik;
    ik->hand_count = desc->hands.count;
    for (size_t i = 0; i < ik->hand_count; i++) {
        GASI_BUILD_AT(builder, desc->hands.items[i]);
        if (!add_hand(builder, animator, &ik->hands[i], &desc->hands.items[i])) return false;
    }
    GASI_BUILD_AT(builder, desc->look);
    if (!add_gaze(builder, animator, &ik->gaze, &desc->look)) return false;
    GASI_BUILD_AT(builder, desc->feet);
    return add_feet(builder, animator, &ik->feet, &desc->feet);
}
