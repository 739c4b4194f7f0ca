/* What the host does for a character each step: pose it, put its hand on the grip, and record its
 * hitboxes. */
#include "rifleman.h"

#include <math.h>

/* While one weapon fades into another, so does its grip. */
static fitting current_fitting(gas_world *world, const body *made, gas_actor actor) {
    fitting fit = made->fittings[0];
    float total = 0;
    for (int i = 0; i < WEAPONS; i++) {
        const fitting *next = &made->fittings[i];
        const float weight =
            gas_clip_set_weight(world, actor, gas_find_clip_set(made->defs, next->name, NULL));
        if (weight == 0) continue;
        total += weight;
        fit = (fitting){next->name, gas_transform_lerp(fit.grip, next->grip, weight / total),
                        gas_vec3_lerp(fit.butt, next->butt, weight / total),
                        gas_vec3_lerp(fit.muzzle, next->muzzle, weight / total)};
    }
    return fit;
}

static float gap_to_grip(const body *made, const gas_pose *pose, const fitting *fit,
                         figure *drawn) {
    gas_error error;
    need(gas_pose_to_model(drawn->joints, MOST_JOINTS, pose, NULL, &error) == GAS_OK, &error);
    const gas_matrix *right = &drawn->joints[made->right.tip];
    drawn->butt = gas_matrix_point(right, fit->butt);
    drawn->muzzle = gas_matrix_point(right, fit->muzzle);
    return gas_vec3_distance(gas_matrix_point(right, fit->grip.translation),
                             gas_matrix_position(&drawn->joints[made->left.tip]));
}

void pose_soldier(gas_world *world, const body *made, soldier *one, figure *drawn) {
    static gas_matrix joints[MOST_JOINTS];
    gas_error error;
    const fitting fit = current_fitting(world, made, one->actor);
    const gas_grip_desc grip = grip_for(made, fit.grip);
    need(gas_pose_actor(world, one->actor, one->pose) == GAS_OK, gas_world_error(world));
    one->worst_before = fmaxf(one->worst_before, gap_to_grip(made, one->pose, &fit, drawn));
    need(gas_pose_grip(one->pose, &grip, 1, NULL, &error) == GAS_OK, &error);
    one->worst_after = fmaxf(one->worst_after, gap_to_grip(made, one->pose, &fit, drawn));

    gas_transform place = gas_transform_identity();
    place.translation = gas_placement_of(world, one->actor).position;
    const gas_matrix root = gas_matrix_from_transform(place);
    gas_pose_to_model(joints, MOST_JOINTS, one->pose, &root, NULL);
    gas_record_hitboxes(world, one->actor, gas_find_hitbox_set(made->defs, "Standing", NULL),
                        joints, MOST_JOINTS, false);
}

soldier enlist(gas_world *world, uint64_t key, gas_vec3 position) {
    const gas_defs *defs = gas_world_defs(world);
    const soldier one = {spawn(world, key),
                         gas_pose_create(gas_defs_skeleton(defs, "Body", NULL), NULL), 0, 0};
    gas_set_animator(world, one.actor, gas_find_animator(defs, "Soldier", NULL));
    gas_set_position(world, one.actor, position);
    return one;
}
