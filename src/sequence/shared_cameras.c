#include "sequence/shared_cameras.h"

#include "sequence/levels/levels.h"
#include "sequence/nodes/table.h"
#include "world/journal.h"
#include "world/loading.h"

static GASI_LAYOUT(PLAYER, gasi_player_row, GASI_PLAIN(gasi_player_row, actor, ACTOR),
                   GASI_ID(gasi_player_row, camera, CAMERA, .flags = GASI_VITAL));
static GASI_LAYOUT(SHARED, gasi_shared_cameras, GASI_ID(gasi_shared_cameras, master, CAMERA),
                   GASI_PLAIN(gasi_shared_cameras, subject, ACTOR),
                   GASI_PLAIN(gasi_shared_cameras, blend, TIME, GASI_WITHIN(0, GAS_TIME_MAX)),
                   GASI_PLAIN(gasi_shared_cameras, manual, BOOL),
                   GASI_ROWS(gasi_shared_cameras, players, &PLAYER,
                             GASI_WITHIN(0, GAS_MAX_CAMERA_TARGETS)),
                   GASI_ID(gasi_shared_cameras, master_level, GRAPH, .flags = GASI_DERIVED),
                   GASI_ID(gasi_shared_cameras, manual_level, GRAPH, .flags = GASI_DERIVED));

const gasi_list_kind GASI_CAMERAS_LIST = {GASI_CAMERAS, "cameras", .type = GASI_LIST_ROWS,
                                          .row = &SHARED, .on_world = true};

const gasi_shared_cameras *gasi_cameras_of(const gas_world *world) {
    static const gasi_shared_cameras NONE = {.blend = 0};
    const gasi_actor *owner = gasi_actor_in(world, 0);
    return gasi_count(world, owner, GASI_CAMERAS) ? gasi_rows(world, owner, GASI_CAMERAS) : &NONE;
}

gasi_shared_cameras *gasi_edit_cameras(gas_world *world) {
    gasi_actor *owner = gasi_actor_in(world, 0);
    gasi_touch(world, owner);
    if (gasi_count(world, owner, GASI_CAMERAS)) return gasi_rows(world, owner, GASI_CAMERAS);
    gasi_shared_cameras *shared =
        gasi_insert(world, gasi_open_list(world, owner, GASI_CAMERAS), 0, sizeof *shared);
    return shared ? memset(shared, 0, sizeof *shared) : NULL;
}

void gasi_announce_camera(gas_world *world, gasi_actor *actor, uint32_t camera, gas_notice notice) {
    notice.kind = GAS_NOTICE_CAMERA;
    notice.camera.id = gasi_handle_at(world->defs, GAS_KIND_CAMERA, camera);
    gasi_publish(world, actor ? actor : gasi_actor_in(world, 0), &notice);
}

/* ---- The two switches ---- */

gas_status gas_set_automatic_camera(gas_world *world, bool on) {
    if (!gasi_use_world(world) || !gasi_begin(world, NULL)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_AUTOMATIC_CAMERA, .flag = on);
    gasi_shared_cameras *shared =
        gasi_cameras_of(world)->manual == on ? gasi_edit_cameras(world) : NULL;
    if (shared) {
        shared->manual = !on;
        shared->manual_level = 0;
        gasi_announce_camera(world, NULL, 0,
                             (gas_notice){.reason = GAS_CAMERA_AUTOMATIC, .value = on});
    }
    return gasi_end(world, GAS_OK);
}

bool gas_is_camera_automatic(gas_world *world) {
    return gasi_use_world(world) && !gasi_cameras_of(world)->manual;
}

gas_status gas_suggest_camera_mode(gas_world *world, gas_actor player, gas_camera_mode mode,
                                   gas_time blend) {
    gasi_actor *actor = gasi_use_actor_or_world(world, player);
    if (!actor || !gasi_use_duration(world, blend, "the blend")) return gasi_status(world);
    if ((unsigned)mode > GAS_CAMERA_GROUP)
        return gasi_fail(world, GAS_ERROR_INVALID, "the mode is not a gas_camera_mode");
    if (!gasi_begin(world, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SUGGEST_CAMERA_MODE, player, .count = mode, .time = blend);
    gasi_announce_camera(
        world, actor, 0,
        (gas_notice){.reason = GAS_CAMERA_MODE, .value = mode, .amount = gas_to_seconds(blend)});
    return gasi_end(world, GAS_OK);
}

/* ---- What a level has asked for ---- */

void gasi_claim_master_camera(gas_node *node) {
    if (!gasi_cameras_of(node->world)->master) return;
    gasi_edit_cameras(node->world)->master_level = gasi_level_of_node(gasi_inside(node));
}

void gasi_claim_manual_camera(gas_node *node) {
    if (!gasi_cameras_of(node->world)->manual) return;
    gasi_edit_cameras(node->world)->manual_level = gasi_level_of_node(gasi_inside(node));
}

void gasi_release_cameras(gas_world *world, uint32_t level) {
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    if (shared->manual_level == level) gas_set_automatic_camera(world, true);
    if (shared->master && shared->master_level == level)
        world->defs->modules[GASI_MODULE_CAMERAS]->perform(
            world, &(gasi_command){GASI_DO_SET_MASTER_CAMERA, .time = shared->blend});
}

/* ---- Loads and checks ---- */

static bool is_misplaced(const gas_world *world, const gasi_actor *actor) {
    return gasi_count(world, actor, GASI_CAMERAS) > (actor->handle.id ? 0U : 1U);
}

static bool is_sound(const gasi_player_row *players, size_t place) {
    for (size_t i = 0; i < place; i++)
        if (players[i].actor.id == players[place].actor.id) return false;
    return players[place].camera && players[place].actor.id;
}

void gasi_mend_cameras(gasi_loading *loading, gasi_actor *actor) {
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

const char *gasi_validate_cameras(gas_world *world, gasi_actor *actor) {
    if (is_misplaced(world, actor)) return "it has cameras' state that is not the world's";
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    for (size_t i = 0; !actor->handle.id && i < shared->players.count; i++)
        if (!is_sound(gasi_players_of(world, shared), i))
            return "a player is registered twice, or with no camera";
    return NULL;
}
