/* The graph nodes of cameras. One whose actor has been destroyed does nothing, and goes on. */
#include "motion/cameras/state.h"

#include <gaskit/nodes.h>

enum { WHAT, ACTOR, BLEND };

#define CAMERA_OPTION                                                                              \
    { .name = "camera", .type = GAS_TYPE_DEFINITION, .kind = GAS_KIND_CAMERA }
#define BLEND_OPTION                                                                               \
    { .name = "blend", .type = GAS_TYPE_FLOAT, .fallback = "0" }

/* The second input takes the camera away. */
static gas_camera_kind camera_of(gas_node *node) {
    return (gas_camera_kind){node->input ? 0 : gas_node_read(node, WHAT).id};
}

static gas_time blend_of(gas_node *node) {
    return gas_seconds_clamped(gas_node_read(node, BLEND).number);
}

static bool is_gone(const gas_node *node, gas_actor actor) {
    return actor.id && !gas_actor_exists(node->world, actor);
}

static void master_camera(gas_node *node) {
    const gas_actor subject = node->input ? (gas_actor){0} : gas_node_read(node, ACTOR).actor;
    if (!is_gone(node, subject))
        gas_set_master_camera(node->world,
                              (gas_master_camera){camera_of(node), subject, blend_of(node)});
    gas_node_fire(node, 0);
}

static void register_player(gas_node *node) {
    const gas_actor player = gas_node_read(node, ACTOR).actor;
    if (gas_actor_exists(node->world, player))
        gas_register_player(node->world, player, camera_of(node));
    gas_node_fire(node, 0);
}

static void automatic_camera(gas_node *node) {
    gas_set_automatic_camera(node->world, node->input == 0);
    gas_node_fire(node, 0);
}

static void camera_mode(gas_node *node) {
    const gas_actor player = gas_node_read(node, ACTOR).actor;
    const unsigned mode = (unsigned)gas_node_read(node, WHAT).number;
    if (!is_gone(node, player))
        gas_suggest_camera_mode(node->world, player, (gas_camera_mode)mode, blend_of(node));
    gas_node_fire(node, 0);
}

gas_status gasi_define_camera_nodes(gas_defs *defs) {
    static const gas_option_desc MASTER[] = {
        CAMERA_OPTION, {.name = "subject", .type = GAS_TYPE_ACTOR, .fallback = ""}, BLEND_OPTION};
    static const gas_option_desc PLAYER[] = {
        CAMERA_OPTION, {.name = "actor", .type = GAS_TYPE_ACTOR, .fallback = "$instigator"}};
    static const gas_option_desc MODE[] = {
        {.name = "mode", .type = GAS_TYPE_CHOICE, .choices = "default, follow, group"},
        {.name = "actor", .type = GAS_TYPE_ACTOR, .fallback = ""},
        BLEND_OPTION};
    static const gas_node_kind_desc KINDS[] = {
        {.name = "master_camera",
         .inputs = "take, release",
         .options = GAS_ARRAY(MASTER),
         .run = master_camera},
        {.name = "register_player",
         .inputs = "add, remove",
         .options = GAS_ARRAY(PLAYER),
         .run = register_player},
        {.name = "automatic_camera", .inputs = "on, off", .run = automatic_camera},
        {.name = "camera_mode", .options = GAS_ARRAY(MODE), .run = camera_mode}};
    gas_status status = GAS_OK;
    for (size_t i = 0; i < GASI_COUNT(KINDS) && status == GAS_OK; i++)
        status = gas_define_node_kind(defs, &KINDS[i]);
    return status;
}
