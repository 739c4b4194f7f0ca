/* What the host does for a character each step: pose it, and record its hitboxes. */
#include "rifleman.h"

#include <math.h>

static gas_vec3 socket_of(gas_world *world, const soldier *one, const char *name) {
    gas_matrix socket;
    need(gas_actor_socket(world, one->actor, one->pose, name, &socket) == GAS_OK,
         gas_world_error(world));
    return gas_matrix_position(&socket);
}

static void measure_gap(gas_world *world, soldier *one, int hand, const char *socket) {
    const gas_vec3 at = placed(one->pose, hand).translation;
    one->worst_gap = fmaxf(one->worst_gap, gas_vec3_distance(at, socket_of(world, one, socket)));
}

void pose_soldier(gas_world *world, const body *made, soldier *one, figure *drawn) {
    static gas_matrix joints[MOST_JOINTS];
    need(gas_pose_actor(world, one->actor, one->pose) == GAS_OK, gas_world_error(world));
    gas_pose_to_model(drawn->joints, MOST_JOINTS, one->pose, NULL, NULL);
    drawn->butt = socket_of(world, one, "Butt");
    drawn->muzzle = socket_of(world, one, "Muzzle");
    measure_gap(world, one, made->left.tip, "Grip");
    measure_gap(world, one, made->right.tip, "Trigger");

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
                         gas_pose_create(gas_defs_skeleton(defs, "Body", NULL), NULL), 0};
    gas_set_animator(world, one.actor, gas_find_animator(defs, "Soldier", NULL));
    gas_set_position(world, one.actor, position);
    return one;
}
