/* Cameras, as the world sees them. */
#include "motion/cameras/state.h"
#include "world/journal.h"
#include "world/loading.h"

static void perform(gas_world *world, const gasi_command *command) {
    const gas_actor actor = command->actor;
    const gas_camera_kind camera = {command->what};
    if (command->kind == GASI_DO_REGISTER_PLAYER) gas_register_player(world, actor, camera);
    if (command->kind == GASI_DO_SET_MASTER_CAMERA)
        gas_set_master_camera(world, (gas_master_camera){camera, actor, command->time});
    if (command->kind == GASI_DO_ASK_CAMERA)
        gas_ask_master_camera(world, actor, camera, command->time);
}

/* A patch may have given the cameras that are in use more volumes. */
static void refresh(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    if (!gasi_count(world, actor, GASI_CAMERAS)) return;
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    gasi_add_camera_volumes(world, gasi_camera_def_at(world, shared->master));
    for (size_t i = 0; i < shared->players.count; i++)
        gasi_add_camera_volumes(
            world, gasi_camera_def_at(world, gasi_players_of(world, shared)[i].camera));
}

const gasi_module GASI_CAMERAS_MODULE = {.place = GASI_MODULE_CAMERAS,
                                         .lists = &GASI_CAMERAS_LIST,
                                         .list_count = 1,
                                         .join = gasi_join_camera_nodes,
                                         .link = gasi_link_cameras,
                                         .review = gasi_review_cameras,
                                         .review_node = gasi_review_cuts_of_node,
                                         .perform = perform,
                                         .destroy = gasi_forget_camera_actor,
                                         .mend = gasi_mend_cameras,
                                         .refresh = refresh,
                                         .validate = gasi_validate_cameras};
