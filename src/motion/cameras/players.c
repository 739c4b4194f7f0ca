/* The registered players, and the master camera. */
#include "motion/cameras/state.h"
#include "world/journal.h"

#include <gaskit/volumes.h>

void gasi_add_camera_volumes(gas_world *world, const gasi_camera_def *def) {
    for (size_t i = 0; def && i < def->desc.volumes.count && !world->failed; i++)
        if (!def->desc.volumes.items[i].added_by_game)
            gas_add_volume(world, (gas_actor){0}, (gas_volume){def->volumes[i]->handle});
}

/* The count of players if it is not one. */
static size_t place_of(const gas_world *world, gas_actor player) {
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    size_t place = 0;
    while (place < shared->players.count &&
           gasi_players_of(world, shared)[place].actor.id != player.id)
        place++;
    return place;
}

static uint32_t camera_of(const gas_world *world, gas_actor player) {
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    const size_t place = place_of(world, player);
    return place < shared->players.count ? gasi_players_of(world, shared)[place].camera : 0;
}

static void set_player(gas_world *world, gasi_actor *player, uint32_t camera) {
    const uint32_t before = camera_of(world, player->handle);
    const size_t place = place_of(world, player->handle);
    gasi_shared_cameras *shared = camera == before ? NULL : gasi_edit_cameras(world);
    if (!shared) return;
    if (!camera) {
        gasi_vec_remove(&world->heap, &shared->players, place, sizeof(gasi_player_row));
        gasi_announce_camera(world, player, before,
                             (gas_notice){.reason = GAS_CAMERA_UNREGISTERED});
        return;
    }
    if (!before && !gasi_insert(world, &shared->players, place, sizeof(gasi_player_row))) return;
    gasi_players_of(world, shared)[place] = (gasi_player_row){player->handle, camera};
    gasi_announce_camera(world, player, camera, (gas_notice){.reason = GAS_CAMERA_REGISTERED});
    gasi_add_camera_volumes(world, gasi_camera_def_at(world, camera));
}

gas_status gas_register_player(gas_world *world, gas_actor player, gas_camera_kind camera) {
    gasi_actor *actor = gasi_use_actor(world, player);
    if (!actor || !gasi_use_def_or_none(world, GAS_KIND_CAMERA, camera.id))
        return gasi_status(world);
    if (camera.id && place_of(world, player) == GAS_MAX_CAMERA_TARGETS)
        return gasi_fail(world, GAS_ERROR_LIMIT, "%d players are registered, which is the limit",
                         GAS_MAX_CAMERA_TARGETS);
    if (!gasi_begin(world, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REGISTER_PLAYER, player, .what = camera.id);
    set_player(world, actor, gasi_id_of(camera.id));
    return gasi_end(world, GAS_OK);
}

gas_camera_kind gas_camera_of(gas_world *world, gas_actor player) {
    if (!gasi_use_actor(world, player)) return (gas_camera_kind){0};
    return (gas_camera_kind){
        gasi_handle_at(world->defs, GAS_KIND_CAMERA, camera_of(world, player))};
}

size_t gas_registered_players(gas_world *world, gas_actor *players, size_t capacity) {
    if (!gasi_use_world(world) || (capacity && !gasi_use_pointer(world, players, "the list")))
        return 0;
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    for (size_t i = 0; i < shared->players.count && i < capacity; i++)
        players[i] = gasi_players_of(world, shared)[i].actor;
    return shared->players.count;
}

static void set_master(gas_world *world, uint32_t camera, gas_actor subject, gas_time blend) {
    const gasi_shared_cameras *before = gasi_cameras_of(world);
    if (!camera) subject.id = 0;
    gasi_shared_cameras *shared = before->master == camera && before->subject.id == subject.id
                                      ? NULL
                                      : gasi_edit_cameras(world);
    if (!shared) return;
    shared->master = camera;
    shared->master_level = 0;
    shared->subject = subject;
    shared->blend = blend;
    gasi_announce_camera(world, NULL, camera,
                         (gas_notice){.reason = GAS_CAMERA_MASTER,
                                      .source = subject,
                                      .amount = gas_to_seconds(blend)});
    gasi_add_camera_volumes(world, gasi_camera_def_at(world, camera));
}

gas_status gas_set_master_camera(gas_world *world, gas_master_camera master) {
    if (!gasi_use_actor_or_world(world, master.subject) ||
        !gasi_use_def_or_none(world, GAS_KIND_CAMERA, master.camera.id) ||
        !gasi_use_duration(world, master.blend, "the blend") || !gasi_begin(world, NULL))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_MASTER_CAMERA, master.subject, master.camera.id,
                .time = master.blend);
    set_master(world, gasi_id_of(master.camera.id), master.subject, master.blend);
    return gasi_end(world, GAS_OK);
}

gas_master_camera gas_master_camera_of(gas_world *world) {
    if (!gasi_use_world(world)) return (gas_master_camera){.blend = 0};
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    return (gas_master_camera){{gasi_handle_at(world->defs, GAS_KIND_CAMERA, shared->master)},
                               shared->subject,
                               shared->blend};
}

gas_status gas_ask_master_camera(gas_world *world, gas_actor player, gas_camera_kind camera,
                                 gas_time blend) {
    gasi_actor *actor = gasi_use_actor(world, player);
    const gasi_camera_def *def = actor ? gasi_use_def(world, GAS_KIND_CAMERA, camera.id) : NULL;
    if (!def || !gasi_use_duration(world, blend, "the blend")) return gasi_status(world);
    if (!camera_of(world, player))
        return gasi_decline(world, "only a registered player may ask for the master camera");
    if (!gasi_begin(world, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ASK_CAMERA, player, camera.id, .time = blend);
    gasi_announce_camera(world, actor, def->def.id,
                         (gas_notice){.reason = GAS_CAMERA_ASKED, .amount = gas_to_seconds(blend)});
    if (def->desc.on_request && !gasi_cameras_of(world)->master)
        set_master(world, def->def.id, player, blend);
    return gasi_end(world, GAS_OK);
}

void gasi_forget_camera_actor(gas_world *world, gasi_actor *actor) {
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    if (shared->subject.id == actor->handle.id) set_master(world, 0, (gas_actor){0}, shared->blend);
    set_player(world, actor, 0);
}
