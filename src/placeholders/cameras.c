/* Cameras, in a game that defines none. The two switches of sequence/shared_cameras.h work all the
 * same, and so do their nodes. */
#include "placeholders/placeholders.h"
#include "sequence/shared_cameras.h"
#include "world/journal.h"

static void automatic_camera(gas_node *node) {
    gas_set_automatic_camera(node->world, node->input == 0);
    gasi_claim_manual_camera(node);
    gas_node_fire(node, 0);
}

/* If its actor has been destroyed it does nothing, and goes on. */
static void camera_mode(gas_node *node) {
    enum { MODE, ACTOR, BLEND };
    const gas_actor player = gas_node_read(node, ACTOR).actor;
    const unsigned mode = (unsigned)gas_node_read(node, MODE).number;
    if (!player.id || gas_actor_exists(node->world, player))
        gas_suggest_camera_mode(node->world, player, (gas_camera_mode)mode,
                                gas_seconds_clamped(gas_node_read(node, BLEND).number));
    gas_node_fire(node, 0);
}

#define CAMERA_OPTION                                                                              \
    {                                                                                              \
        .name = "camera", .type = GAS_TYPE_DEFINITION, .kind = GAS_KIND_CAMERA,                    \
        .description = "The camera to show."                                                       \
    }
#define BLEND_OPTION                                                                               \
    {                                                                                              \
        .name = "blend", .type = GAS_TYPE_FLOAT, .fallback = "0", .unit = "seconds",               \
        .description = "How long the change takes. 0 is a cut."                                    \
    }

static const gas_option_desc MASTER_OPTIONS[] = {
    [GASI_CAMERA_OPTION_CAMERA] = CAMERA_OPTION,
    [GASI_CAMERA_OPTION_ACTOR] =
        {.name = "subject",
         .type = GAS_TYPE_ACTOR,
         .fallback = "",
         .description =
             "The camera's main target. The master camera ends if this actor is destroyed."},
    [GASI_CAMERA_OPTION_BLEND] = BLEND_OPTION};
static const gas_option_desc PLAYER_OPTIONS[] = {
    [GASI_CAMERA_OPTION_CAMERA] = CAMERA_OPTION,
    [GASI_CAMERA_OPTION_ACTOR] = {.name = "actor",
                                  .type = GAS_TYPE_ACTOR,
                                  .fallback = "$instigator",
                                  .description = "The player."}};
static const gas_option_desc MODE_OPTIONS[] = {
    {.name = "mode",
     .type = GAS_TYPE_CHOICE,
     .choices = "default, follow, group",
     .description = "The mode to change to. `default` leaves it to the camera."},
    {.name = "actor",
     .type = GAS_TYPE_ACTOR,
     .fallback = "",
     .description = "The player whose viewer changes. By default, everyone."},
    BLEND_OPTION};

static const gas_node_kind_desc NODES[] = {
    {.name = "master_camera",
     .category = "Cameras",
     .description = "Makes every viewer show one camera, until it is released.",
     .inputs = "take, release",
     .options = GAS_ARRAY(MASTER_OPTIONS),
     .run = gasi_absent_run},
    {.name = "register_player",
     .category = "Cameras",
     .description = "Gives a player a camera, and makes that player a target of every camera.",
     .inputs = "add, remove",
     .options = GAS_ARRAY(PLAYER_OPTIONS),
     .run = gasi_absent_run},
    {.name = "automatic_camera",
     .category = "Cameras",
     .description =
         "Switches the automatic camera. While it is off, players' own cameras hold still.",
     .inputs = "on, off",
     .run = automatic_camera},
    {.name = "camera_mode",
     .category = "Cameras",
     .description = "Changes a viewer's mode, which its player may change back.",
     .options = GAS_ARRAY(MODE_OPTIONS),
     .run = camera_mode}};

static gas_status define(gas_defs *defs) {
    gas_status status = GAS_OK;
    for (size_t i = 0; i < GASI_COUNT(NODES) && status == GAS_OK; i++)
        status = gas_define_node_kind(defs, &NODES[i]);
    return status;
}

/* Taking away a camera that is not there is no error. */
static void perform(gas_world *world, const gasi_command *command) {
    if (command->what || command->kind == GASI_DO_ASK_CAMERA) {
        gasi_refuse_command(world, GAS_KIND_CAMERA);
    } else if (command->kind == GASI_DO_SET_MASTER_CAMERA) {
        gasi_perform_nothing(world, command, NULL);
    } else {
        gasi_actor *player = gasi_use_actor(world, command->actor);
        if (player) gasi_perform_nothing(world, command, player);
    }
}

const gasi_module GASI_CAMERAS_PLACEHOLDER = {.place = GASI_MODULE_CAMERAS,
                                              .lists = &GASI_CAMERAS_LIST,
                                              .list_count = 1,
                                              .define = define,
                                              .perform = perform,
                                              .mend = gasi_mend_cameras,
                                              .validate = gasi_validate_cameras};
