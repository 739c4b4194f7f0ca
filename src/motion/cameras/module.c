/* Cameras, as the world sees them. */
#include "motion/cameras/state.h"
#include "world/loading.h"

static GASI_LAYOUT(PLAYER, gasi_player_row, GASI_PLAIN(gasi_player_row, actor, ACTOR),
                   GASI_ID(gasi_player_row, camera, CAMERA, .flags = GASI_VITAL));
static GASI_LAYOUT(SHARED, gasi_shared_cameras, GASI_ID(gasi_shared_cameras, master, CAMERA),
                   GASI_PLAIN(gasi_shared_cameras, subject, ACTOR),
                   GASI_PLAIN(gasi_shared_cameras, blend, TIME, GASI_WITHIN(0, GAS_TIME_MAX)),
                   GASI_PLAIN(gasi_shared_cameras, manual, BOOL),
                   GASI_ROWS(gasi_shared_cameras, players, &PLAYER,
                             GASI_WITHIN(0, GAS_MAX_CAMERA_TARGETS)));

static const gasi_list_kind LISTS[] = {
    {.name = "cameras", .type = GASI_LIST_ROWS, .row = &SHARED, .on_world = true}};

static bool is_misplaced(const gas_world *world, const gasi_actor *actor) {
    return gasi_count(world, actor, GASI_CAMERAS) > (actor->handle.id ? 0U : 1U);
}

static bool is_sound(const gasi_player_row *players, size_t place) {
    for (size_t i = 0; i < place; i++)
        if (players[i].actor.id == players[place].actor.id) return false;
    return players[place].camera && players[place].actor.id;
}

static void mend(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    if (is_misplaced(world, actor)) {
        gasi_note_loss(loading, NULL, "the cameras' state is damaged");
        gasi_free_list(world, actor, GASI_CAMERAS);
    }
    if (!gasi_count(world, actor, GASI_CAMERAS)) return;
    gasi_shared_cameras *shared = gasi_rows(world, actor, GASI_CAMERAS);
    if (!shared->master) shared->subject.id = 0;
    for (size_t i = shared->players.count; i--;)
        if (!is_sound(gasi_players_of(world, shared), i))
            gasi_vec_remove(&world->heap, &shared->players, i, sizeof(gasi_player_row));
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

static const char *validate(gas_world *world, gasi_actor *actor) {
    if (is_misplaced(world, actor)) return "it has cameras' state that is not the world's";
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    for (size_t i = 0; !actor->handle.id && i < shared->players.count; i++)
        if (!is_sound(gasi_players_of(world, shared), i))
            return "a player is registered twice, or with no camera";
    return NULL;
}

static bool describe(gasi_writer *writer, gas_world *world, const gas_notice *notice) {
    if (notice->kind != GAS_NOTICE_CAMERA) return false;
    const gasi_def *def = gasi_def_of(world->defs, GAS_KIND_CAMERA, notice->camera.id);
    const char *name = def ? def->name : "none";
    if (notice->actor.id) gasi_write_actor(writer, world, notice->actor);
    if (notice->reason == GAS_CAMERA_REGISTERED)
        gasi_write(writer, " is a player, with camera %s", name);
    else if (notice->reason == GAS_CAMERA_UNREGISTERED)
        gasi_write(writer, " is no longer a player");
    else if (notice->reason == GAS_CAMERA_ASKED)
        gasi_write(writer, " asks for %s as the master camera", name);
    else if (notice->reason == GAS_CAMERA_MASTER)
        gasi_write(writer, "the master camera is %s", name);
    else if (notice->reason == GAS_CAMERA_AUTOMATIC)
        gasi_write(writer, "the automatic camera is %s", notice->value != 0 ? "on" : "off");
    else
        gasi_write(writer, "%s's camera goes to %s mode", notice->actor.id ? "" : "everyone",
                   notice->value == GAS_CAMERA_GROUP    ? "group"
                   : notice->value == GAS_CAMERA_FOLLOW ? "follow"
                                                        : "its default");
    return true;
}

const gasi_module GASI_CAMERAS_MODULE = {.lists = LISTS,
                                         .list_count = GASI_COUNT(LISTS),
                                         .define = gasi_define_camera_nodes,
                                         .link = gasi_link_cameras,
                                         .describe = describe,
                                         .destroy = gasi_forget_camera_actor,
                                         .mend = mend,
                                         .refresh = refresh,
                                         .validate = validate};
