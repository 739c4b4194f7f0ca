/* IK over the animated pose: feet on the ground, eyes and a casting hand on the aim, a second hand
 * on a long weapon, and a cloak that trails. */
#include "figure.h"

#include <math.h>

/* A fighter being posed. The solvers work in model space, where it faces +X and is person-sized. */
struct posing {
    const struct game *game;
    gas_actor actor;
    gas_pose *pose;
    gas_transform root;
};

static gas_limb limb_from(int first) {
    return (gas_limb){first, first + 1, first + 2};
}

static gas_vec3 joint_position(const gas_pose *pose, int joint) {
    const gas_matrix matrix = gas_pose_joint_matrix(pose, joint);
    return gas_matrix_position(&matrix);
}

/* The clips take the ground to be level. The hips sink so that the lower foot can reach it. */
static void plant_feet(const struct posing *body) {
    const gas_limb legs[] = {limb_from(BACK_THIGH), limb_from(FRONT_THIGH)};
    gas_vec3 goals[2];
    float sink = 0;
    for (size_t i = 0; i < 2; i++) {
        goals[i] = joint_position(body->pose, legs[i].tip);
        const float ground = ground_at(gas_transform_point(body->root, goals[i]).x);
        const float rise = (ground - body->root.translation.y) / body->root.scale.y;
        goals[i].y = fmaxf(goals[i].y, ANKLE_HEIGHT) + rise;
        sink = fminf(sink, rise);
    }
    gas_transform hips = gas_pose_get(body->pose, HIPS);
    hips.translation.y += sink;
    gas_pose_set(body->pose, HIPS, hips, NULL);
    for (size_t i = 0; i < 2; i++) {
        const gas_two_bone_desc leg = {goals[i], .pole = {1, 0.2F, 0}, .hinge = {0, 0, -1}};
        gas_pose_two_bone(body->pose, legs[i], &leg, 1, NULL, NULL);
    }
}

static void follow_aim(const struct posing *body) {
    gas_target aim;
    if (!gas_aim_of(body->game->world, body->actor, &aim)) return;
    gas_vec3 target = gas_transform_point_back(body->root, aim.point);
    target = (gas_vec3){fmaxf(target.x, 1.5F), target.y + 0.5F, 0};
    const gas_aim_desc eyes = {target, .forward = {1, 0, 0}, .max_angle = GAS_DEGREES(30)};
    gas_pose_aim(body->pose, HEAD, &eyes, 1, NULL, NULL);

    if (!has(body->game, body->actor, STATE_CASTING)) return;
    if (has(body->game, body->actor, STATE_CASTING_METEOR)) target = (gas_vec3){0.8F, 3, 0};
    const gas_two_bone_desc hand = {target, .pole = {0.3F, -1, 0}, .hinge = {0, 0, 1}};
    gas_pose_two_bone(body->pose, limb_from(BACK_ARM), &hand, 1, NULL, NULL);
}

static void grip_weapon(const struct posing *body) {
    gas_grip_desc grip = {.arm = limb_from(BACK_ARM),
                          .holder = FRONT_HAND,
                          .grip = gas_transform_identity(),
                          .pole = {-0.3F, -1, 0},
                          .hinge = {0, 0, 1}};
    grip.grip.translation.x = has(body->game, body->actor, KIND_BOSS) ? -0.16F : 0.3F;
    gas_pose_grip(body->pose, &grip, 1, NULL, NULL);
}

static void trail_cloak(const struct posing *body) {
    const struct motion motion = motion_of(body->game, body->actor);
    const float pace = gas_clampf(fabsf(motion.across) / 6, 0, 1);
    const float time = (float)gas_to_seconds(gas_now(body->game->world));
    const float lift = 0.35F + 0.75F * pace - gas_clampf(motion.up / 20, -0.6F, 0.2F) +
                       0.06F * gas_sinf(3 * time) + 0.12F * pace * gas_sinf(17 * time);
    const gas_vec3 hang = has(body->game, body->actor, STATE_DEAD)
                              ? (gas_vec3){1, 0, 0}
                              : (gas_vec3){-gas_sinf(lift), -gas_cosf(lift), 0};
    const gas_chain_desc chain = {gas_vec3_add(joint_position(body->pose, CLOAK), hang), 0.01F, 8};
    gas_chain_link links[CLOAK_HEM - CLOAK + 1] = {0};
    gas_pose_fabrik(body->pose, CLOAK_HEM, links, COUNT_OF(links), &chain, 1, NULL, NULL);
}

static gas_transform root_of(const struct game *game, gas_actor actor) {
    const float size = size_of(game, actor), facing = facing_of(game, actor);
    const gas_vec3 feet = feet_of(game, actor);
    gas_quat turn = facing < 0 ? (gas_quat){0, 1, 0, 0} : gas_quat_identity();
    if (has(game, actor, STATE_DEAD)) { /* It lies along the slope. */
        const gas_vec3 slope = {2, ground_at(feet.x + 1) - ground_at(feet.x - 1), 0};
        turn = gas_quat_multiply(gas_quat_from_to((gas_vec3){1, 0, 0}, slope), turn);
    }
    return (gas_transform){feet, turn, {size, size, size}};
}

void pose_figure(const struct game *game, gas_actor actor, struct figure *figure) {
    const struct posing body = {game, actor, game->pose, root_of(game, actor)};
    gas_pose_actor(game->world, actor, body.pose);
    if (!has(game, actor, STATE_DEAD)) {
        if (!has(game, actor, STATE_AIRBORNE)) plant_feet(&body);
        follow_aim(&body);
        if (is_foe(game, actor)) grip_weapon(&body);
    }
    trail_cloak(&body);
    const gas_matrix root = gas_matrix_from_transform(body.root);
    gas_pose_to_model(figure->joints, JOINT_COUNT, body.pose, &root, NULL);
}

/* Posing is most of the cost of a step, and only the trail of a blow reads the result. */
void record_hand(const struct game *game, gas_actor actor) {
    if (!has(game, actor, STATE_BUSY)) {
        gas_forget_hitboxes(game->world, actor);
        return;
    }
    struct figure figure;
    pose_figure(game, actor, &figure);
    gas_record_hitboxes(game->world, actor, gas_find_hitbox_set(game->defs, "Hand", NULL),
                        figure.joints, JOINT_COUNT, false);
}

gas_pose *create_figure_pose(const gas_defs *defs, gas_error *error) {
    const gas_skeleton *skeleton = gas_defs_skeleton(defs, "Body", error);
    return skeleton ? gas_pose_create(skeleton, error) : NULL;
}
