/* Reading an actor's animation and its montages. */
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
    const gasi_montage *built = gasi_montage_in(u.animator, view.montage, play->set);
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
