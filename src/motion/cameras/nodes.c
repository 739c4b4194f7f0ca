/* The graph nodes of cameras. One whose actor has been destroyed does nothing, and goes on. */
#include "motion/cameras/state.h"

#include <gaskit/nodes.h>

/* The second input takes the camera away. */
static gas_camera_kind camera_of(gas_node *node) {
    return (gas_camera_kind){node->input ? 0 : gas_node_read(node, GASI_CAMERA_OPTION_CAMERA).id};
}

static void master_camera(gas_node *node) {
    const gas_actor subject =
        node->input ? (gas_actor){0} : gas_node_read(node, GASI_CAMERA_OPTION_ACTOR).actor;
    const gas_time blend =
        gas_seconds_clamped(gas_node_read(node, GASI_CAMERA_OPTION_BLEND).number);
    if (!subject.id || gas_actor_exists(node->world, subject)) {
        gas_set_master_camera(node->world, (gas_master_camera){camera_of(node), subject, blend});
        gasi_claim_master_camera(node);
    }
    gas_node_fire(node, 0);
}

static void register_player(gas_node *node) {
    const gas_actor player = gas_node_read(node, GASI_CAMERA_OPTION_ACTOR).actor;
    if (gas_actor_exists(node->world, player))
        gas_register_player(node->world, player, camera_of(node));
    gas_node_fire(node, 0);
}

void gasi_join_camera_nodes(gas_defs *defs) {
    gasi_give_node_code(defs, &(gas_node_kind_desc){"master_camera", .run = master_camera});
    gasi_give_node_code(defs, &(gas_node_kind_desc){"register_player", .run = register_player});
}
