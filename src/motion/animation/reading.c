/* Reading an actor's animation, its montages and its pose. */
#include "motion/animation/packing.h"
#include "pose/animator/plays.h"

gas_animator_kind gas_animator_of(gas_world *world, gas_actor actor) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_animated *animated = owner ? gasi_only_record(world, owner, GASI_ANIMATIONS) : NULL;
    return (gas_animator_kind){animated ? gasi_animator_def_of(world, animated)->def.handle : 0};
}

float gas_parameter_of(gas_world *world, gas_actor actor, const char *name) {
    gasi_unpacked u;
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor))) return 0;
    const float value = gas_animation_get(
        GASI_BOTH(&u), gas_animator_find(u.animator, GAS_ANIMATOR_PARAMETERS, name, &u.error));
    gasi_leave_animation(&u, u.error.status);
    return value;
}

float gas_clip_set_weight(gas_world *world, gas_actor actor, gas_clip_set set) {
    gasi_unpacked u;
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_def *def = owner && set.id ? gasi_use_def(world, GAS_KIND_CLIP_SET, set.id) : NULL;
    if ((set.id && !def) || !gasi_open_animation(&u, world, owner)) return 0;
    const float weight = gas_animation_link_weight(
        u.animation, def ? gasi_index_for(&u, GAS_ANIMATOR_CLIP_SETS, def) : 0);
    gasi_leave_animation(&u, u.error.status);
    return weight;
}

gas_status gas_read_animation(gas_world *world, gas_actor actor, gas_animation_info *info) {
    gasi_unpacked u;
    const bool opened = gasi_open_animation(&u, world, gasi_use_actor(world, actor));
    if (!gasi_use_output(world, opened ? &u : NULL, info, sizeof *info) || !opened)
        return gasi_status(world);
    const gasi_def *linked = u.def->clip_sets[gas_animation_linked(u.animation)];
    const gas_animation_info ours = {
        .animator = {u.def->def.handle},
        .skeleton = u.animator->skeleton,
        .state =
            gas_animator_name(u.animator, GAS_ANIMATOR_STATES, gas_animation_state(u.animation)),
        .phase = gas_animation_phase(GASI_BOTH(&u)),
        .linked = {linked ? linked->handle : 0},
        .next_event_in = gasi_time_left(world, u.actor, &u.animated->timer)};
    *info = ours;
    return gasi_leave_animation(&u, GAS_OK);
}

gas_active_montage gas_next_montage(gas_world *world, gas_actor actor, gas_active_montage after) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_record *next =
        owner ? gasi_record_after(world, owner, GASI_MONTAGES, after.serial) : NULL;
    return next ? (gas_active_montage){actor, next->serial} : (gas_active_montage){{0}, 0};
}

gas_active_montage gas_playing_montage(gas_world *world, gas_actor actor, gas_montage montage) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_def *def = owner ? gasi_use_def(world, GAS_KIND_MONTAGE, montage.id) : NULL;
    if (!def) return (gas_active_montage){{0}, 0};
    GASI_EACH(gasi_playing, playing, world, owner, GASI_MONTAGES)
        if (playing->record.def == def->id && gasi_is_playing(&playing->play))
            return (gas_active_montage){actor, playing->record.serial};
    return (gas_active_montage){{0}, 0};
}

gas_status gas_read_montage(gas_world *world, gas_active_montage montage, gas_montage_info *info) {
    gasi_unpacked u;
    const gasi_playing *playing =
        gasi_use_record(world, GASI_MONTAGES, montage.actor, montage.serial, "montage");
    if (!gasi_use_output(world, playing, info, sizeof *info) ||
        !gasi_open_animation(&u, world, gasi_owner_of(world, &playing->record)))
        return gasi_status(world);
    const gas_montage_play handle = gasi_play_of(&u, montage.serial);
    const gasi_play *play = gasi_find_play(u.animator, u.animation, handle);
    const gas_montage_view view = gas_montage_read(GASI_BOTH(&u), handle);
    const gasi_montage *built = &u.animator->montages[view.montage];
    const char *const *names = built->section_names.names;
    const int next = gasi_following_section(u.animator, play);
    const gas_montage_info ours = {
        .montage = {u.def->montages[view.montage]->handle},
        .slot = gas_animator_name(u.animator, GAS_ANIMATOR_SLOTS, built->slot),
        .section = names[view.section],
        .next_section = next < 0 ? NULL : names[next],
        .position = view.position - built->sections[view.section].start,
        .rate = view.rate,
        .weight = view.weight,
        .playing = view.playing,
        .blending_out = play->stage != GASI_PLAY_RUNNING,
        .task = {{playing->task ? montage.actor.id : 0}, playing->task}};
    *info = ours;
    return gasi_leave_animation(&u, GAS_OK);
}

/* A proxy has no timer, so its pose would stop at each event until the server's word of it came. */
static void run_ahead(const gasi_unpacked *u) {
    enum { MOST_EVENTS = 64 };
    const gas_time now = gasi_animation_clock(u->world, u->actor);
    gas_animation_event event;
    for (int i = 0; u->actor->proxy && i < MOST_EVENTS; i++)
        if (!gas_animation_advance(GASI_BOTH(u), now, &event, NULL)) return;
}

gas_status gas_pose_actor(gas_world *world, gas_actor actor, gas_pose *pose) {
    gasi_unpacked u;
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor))) return gasi_status(world);
    run_ahead(&u);
    const gas_skeleton *skeleton = u.animator->skeleton;
    const size_t size = gas_pose_size(skeleton);
    char *memory = gasi_scratch(world, 2 * size);
    if (!memory) return gasi_status(world);
    gas_pose *const scratch[2] = {gas_pose_place(skeleton, memory, size, NULL),
                                  gas_pose_place(skeleton, memory + size, size, NULL)};
    return gasi_leave_animation(&u, gas_animation_evaluate(pose, GASI_BOTH(&u), scratch, &u.error));
}

gas_transform gas_actor_transform(gas_world *world, gas_actor actor) {
    gasi_unpacked u;
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor)))
        return gas_transform_identity();
    gasi_leave_animation(&u, GAS_OK);
    const gas_placement place = gas_placement_of(world, actor);
    return gas_model_to_world(u.animator->skeleton, place.position, place.facing,
                              gas_up(world->defs));
}

gas_animation *gas_copy_animation(const gas_world *world, gas_actor actor, void *memory,
                                  size_t size, gas_error *error) {
    gasi_unpacked u;
    const gasi_actor *owner = world ? gasi_actor_of(world, actor) : NULL;
    const gasi_animated *animated = owner ? gasi_only_record(world, owner, GASI_ANIMATIONS) : NULL;
    if (!world)
        gasi_set_error(error, GAS_ERROR_NULL, "the world is null");
    else if (!owner)
        gasi_set_error(error, actor.id ? GAS_ERROR_STALE_HANDLE : GAS_ERROR_ZERO_HANDLE,
                       "the world has no such actor");
    else if (!animated)
        gasi_set_error(error, GAS_ERROR_MISSING, "the actor has no animator");
    if (!animated ||
        !gasi_check_room(memory, size,
                         gas_animation_size(gasi_animator_def_of(world, animated)->built), error))
        return NULL;
    gasi_unpack(&u, world, owner, memory);
    gasi_catch_up(&u);
    run_ahead(&u);
    return u.animation;
}
