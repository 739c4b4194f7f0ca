/* Applying an animator's IK to a pose. It keeps nothing, so the result follows from the animation
 * and its surroundings alone. Whatever cannot be solved is left as it was animated. */
#include "pose/animator/solvers.h"

typedef struct job {
    gas_pose *pose;
    const gas_animation *animation;
    const gas_animator *animator;
    const gas_surroundings *around;
    gas_transform place;
} job;

/* `part` is a bit of a montage's `frees`. */
static float weight_of(const job *work, int parameter, unsigned part) {
    const gas_animator *animator = work->animator;
    const gasi_play *plays = gasi_plays(work->animation);
    float freed = 0;
    for (const gasi_play *play = plays; play < plays + gasi_play_count(animator); play++)
        if (play->stage != GASI_PLAY_FREE && animator->montages[play->montage].frees & part)
            freed += gasi_play_weight(play, work->animation->now);
    const float given =
        parameter < 0 ? 1 : gasi_eased_parameter(animator, work->animation, parameter);
    return gas_clampf(given, 0, 1) * gas_clampf(1 - freed, 0, 1);
}

static gas_vec3 position_of(const gas_pose *pose, int joint) {
    const gas_matrix matrix = gas_pose_joint_matrix(pose, joint);
    return gas_matrix_position(&matrix);
}

/* From model space to the joint's. False if that has been flattened. */
static bool find_way_into(gas_matrix *back, const gas_pose *pose, int joint) {
    *back = gas_pose_joint_matrix(pose, joint);
    return gas_matrix_invert(back, back);
}

/* Turns a joint that share of the way from one direction in model space to another. */
static void swing(gas_pose *pose, int joint, gas_vec3 from, gas_vec3 to, float share) {
    gas_matrix back;
    if (!find_way_into(&back, pose, pose->skeleton->parents[joint])) return;
    const gas_quat whole =
        gas_quat_from_to(gas_matrix_vector(&back, from), gas_matrix_vector(&back, to));
    const gas_quat turn = gas_quat_slerp(gas_quat_identity(), whole, share);
    const gas_quat old = gasi_rotation_of(pose->blocks, (size_t)joint);
    gasi_set_rotation(pose->blocks, (size_t)joint,
                      gas_quat_normalize(gas_quat_multiply(turn, old)));
}

/* A limb bends further in the plane that it is bent in. As it nears straight, that plane gives way
 * smoothly to its usual one, so that no knee goes backward. */
static gas_vec3 hinge_of(const gas_pose *pose, const gasi_solved_limb *limb) {
    gas_matrix back;
    find_way_into(&back, pose, limb->joints.middle);
    const gas_vec3 upper = gas_vec3_normalize(
        gas_vec3_scale(gas_matrix_point(&back, position_of(pose, limb->joints.first)), -1));
    const gas_vec3 lower =
        gas_vec3_normalize(gas_matrix_point(&back, position_of(pose, limb->joints.tip)));
    const gas_vec3 bent = gas_vec3_cross(upper, lower);
    const float straightness = 1 - gas_clampf(4 * gas_vec3_length(bent), 0, 1);
    return gas_vec3_add_scaled(bent, gas_vec3_normalize(gas_vec3_cross(limb->bends, lower)),
                               0.25F * straightness);
}

/* ---- Feet ---- */

typedef struct foothold {
    gas_matrix animated;
    float rise;      /* Of the ground, above the model's origin. */
    gas_vec3 normal; /* Zero if no ground was found. */
} foothold;

static foothold find_foothold(const job *work, const gasi_feet *feet, int foot) {
    const gas_vec3 up = work->animator->skeleton->up;
    foothold hold = {.animated = gas_pose_joint_matrix(work->pose, foot)};
    const gas_vec3 level =
        gas_transform_point(work->place, gas_vec3_reject(gas_matrix_position(&hold.animated), up));
    const gas_vec3 world_up = gas_vec3_normalize(gas_transform_vector(work->place, up));
    const gas_vec3 from = gas_vec3_add_scaled(level, world_up, feet->reach);
    const gas_vec3 to = gas_vec3_add_scaled(level, world_up, -feet->reach);
    gas_vec3 point = level;
    gas_vec3 normal = world_up;
    if (!gas_vec3_is_finite(from) || !gas_vec3_is_finite(to) ||
        !work->around->ground(from, to, &point, &normal, work->around->user))
        return hold;
    const float height = gas_vec3_dot(gas_vec3_sub(point, level), world_up);
    const float rise = gas_clampf(height, -feet->reach, feet->reach) /
                       gas_vec3_length(gas_transform_vector(work->place, up));
    /* A ray that starts inside something, as a wall beside the foot, has found no ground. */
    if (!isfinite(height) || !isfinite(rise) || height >= 0.999F * feet->reach) return hold;
    hold.rise = rise;
    hold.normal = gas_vec3_normalize(gas_quat_unrotate(work->place.rotation, normal));
    return hold;
}

static void move_pelvis(gas_pose *pose, int pelvis, gas_vec3 by) {
    gas_matrix back;
    if (!find_way_into(&back, pose, pose->skeleton->parents[pelvis])) return;
    gas_transform local = gas_pose_get(pose, pelvis);
    local.translation = gas_vec3_add(local.translation, gas_matrix_vector(&back, by));
    gas_pose_set(pose, pelvis, local, NULL);
}

/* The leg has turned the foot, which goes back to how it was animated, and then tilts. */
static void level_foot(gas_pose *pose, int foot, const gas_matrix *before, const foothold *hold,
                       float max_tilt, float weight) {
    const gas_matrix after = gas_pose_joint_matrix(pose, pose->skeleton->parents[foot]);
    gas_matrix back;
    if (!gas_matrix_invert(&after, &back)) return;
    const gas_matrix undoing = gas_matrix_multiply(&back, before);
    const gas_quat level = gas_quat_multiply(gas_matrix_to_transform(&undoing).rotation,
                                             gasi_rotation_of(pose->blocks, (size_t)foot));
    gasi_set_rotation(pose->blocks, (size_t)foot, gas_quat_normalize(level));

    const gas_vec3 up = pose->skeleton->up;
    const float cosine = gas_vec3_dot(hold->normal, up);
    const float slope = gas_atan2f(gas_vec3_length(gas_vec3_cross(hold->normal, up)), cosine);
    if (cosine > 0 && slope > 0)
        swing(pose, foot, up, hold->normal, weight * fminf(1, max_tilt / slope));
}

static void place_feet(const job *work, const gasi_feet *feet) {
    const float weight = weight_of(work, feet->weight, GASI_FREES_FEET);
    if (weight == 0 || !work->around->ground) return;
    gas_pose *pose = work->pose;
    const gas_vec3 up = pose->skeleton->up;
    foothold holds[GAS_MAX_IK_ITEMS];
    float lowest = 0;
    for (size_t i = 0; i < feet->count; i++) {
        holds[i] = find_foothold(work, feet, feet->legs[i].joints.tip);
        lowest = i ? fminf(lowest, holds[i].rise) : holds[i].rise;
    }
    const float drop = feet->pelvis >= 0 ? lowest : 0;
    if (drop != 0) move_pelvis(pose, feet->pelvis, gas_vec3_scale(up, drop * weight));

    for (size_t i = 0; i < feet->count; i++) {
        const gasi_solved_limb *leg = &feet->legs[i];
        const gas_matrix shin =
            gas_pose_joint_matrix(pose, pose->skeleton->parents[leg->joints.tip]);
        if (holds[i].rise != drop) {
            const gas_two_bone_desc reach = {
                gas_vec3_add_scaled(gas_matrix_position(&holds[i].animated), up,
                                    holds[i].rise * weight),
                .hinge = hinge_of(pose, leg)};
            gas_pose_two_bone(pose, leg->joints, &reach, 1, NULL, NULL);
        }
        level_foot(pose, leg->joints.tip, &shin, &holds[i], feet->max_tilt, weight);
    }
}

/* ---- The gaze ---- */

/* It holds at its limit for half of the way round to straight behind, and then turns back. */
static float limit_turn(float angle, float most) {
    if (angle <= most) return angle;
    return most * gas_clampf(2 * (GAS_PIF - angle) / (GAS_PIF - most), 0, 1);
}

/* Blends the turns to each target, and gives the point that the head then faces. False if none has
 * any weight. */
static bool find_focus(const job *work, const gasi_gaze *gaze, gas_vec3 *focus) {
    const gas_matrix head = gas_pose_joint_matrix(work->pose, gaze->joints[gaze->count - 1]);
    const gas_vec3 eye = gas_matrix_position(&head);
    const gas_vec3 front = gas_vec3_normalize(gas_matrix_vector(&head, gaze->front));
    const float whole = weight_of(work, gaze->weight, GASI_FREES_LOOK);
    gas_vec3 turn = {0, 0, 0};
    float nearness = 0;
    for (size_t i = 0; i < GAS_MAX_GAZE_TARGETS; i++) {
        const float weight = whole * gas_clampf(work->around->weights[i], 0, 1);
        const gas_vec3 target = gas_transform_point_back(work->place, work->around->targets[i]);
        const float distance = gas_vec3_distance(eye, target);
        if (weight == 0 || !gas_vec3_is_finite(work->around->targets[i]) ||
            !(distance > 0 && isfinite(distance)))
            continue;
        const gas_vec3 way = gas_vec3_direction(eye, target);
        const gas_vec3 axis = gas_vec3_cross(front, way);
        const float angle = gas_atan2f(gas_vec3_length(axis), gas_vec3_dot(front, way));
        turn = gas_vec3_add_scaled(turn, gas_vec3_normalize(axis),
                                   weight * limit_turn(angle, gaze->max_angle));
        nearness += weight / distance;
    }
    if (nearness == 0) return false;
    /* The head moves as the joints above it turn, so a focus that is nearer than this would spin
     * it. */
    const float least = 2 * gas_vec3_distance(eye, position_of(work->pose, gaze->joints[0]));
    const gas_quat whole_turn = gas_quat_from_axis_angle(turn, gas_vec3_length(turn));
    *focus =
        gas_vec3_add_scaled(eye, gas_quat_rotate(whole_turn, front), fmaxf(1 / nearness, least));
    return gas_vec3_is_finite(*focus);
}

static void turn_head(const job *work, const gasi_gaze *gaze) {
    gas_vec3 focus;
    if (!find_focus(work, gaze, &focus)) return;
    for (size_t i = 0; i < gaze->count; i++) {
        const gas_matrix head = gas_pose_joint_matrix(work->pose, gaze->joints[gaze->count - 1]);
        swing(work->pose, gaze->joints[i], gas_matrix_vector(&head, gaze->front),
              gas_vec3_direction(gas_matrix_position(&head), focus), gaze->shares[i]);
    }
}

/* ---- Hands ---- */

static void place_hand(const job *work, const gasi_hand *hand) {
    gasi_socket grip;
    const float weight =
        weight_of(work, hand->weight, GASI_FREES_HANDS) *
        gasi_place_socket(&grip, work->pose, work->animation, work->animator, hand->socket);
    if (weight == 0) return;
    const gas_grip_desc desc = {hand->arm.joints,
                                grip.joint,
                                grip.offset,
                                hand->arm.pole,
                                hinge_of(work->pose, &hand->arm),
                                .keep_rotation = hand->keep_rotation};
    gas_pose_grip(work->pose, &desc, weight, NULL, NULL);
}

gas_status gas_animation_solve(gas_pose *pose, const gas_animation *animation,
                               const gas_animator *animator, const gas_surroundings *around,
                               gas_error *error) {
    static const gas_surroundings NOTHING;
    const gas_status status = gasi_check_posed(pose, animation, animator, error);
    if (status != GAS_OK || !animator->ik) return status;
    if (!around) around = &NOTHING;
    if (!gas_transform_is_finite(around->place))
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "the character's place is not finite");
    job work = {pose, animation, animator, around, gas_transform_or_default(around->place)};
    work.place.rotation = gas_quat_normalize(work.place.rotation);
    const gasi_solvers *ik = animator->ik;
    if (ik->feet.count) place_feet(&work, &ik->feet);
    if (ik->gaze.count) turn_head(&work, &ik->gaze);
    for (size_t i = 0; i < ik->hand_count; i++)
        place_hand(&work, &ik->hands[i]);
    return GAS_OK;
}
