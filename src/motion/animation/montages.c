/* Starting and steering an actor's montages. */
#include "motion/animation/root_moves.h"
#include "world/journal.h"
#include "world/queue.h"

/* Zero, with the error in `u`, on failure. */
static gas_montage_play play_in(gasi_unpacked *u, const gasi_def *montage,
                                const gas_start_montage_desc *desc) {
    const int index = gasi_index_for(u, GAS_ANIMATOR_MONTAGES, montage);
    const int section = index >= 0 && desc->section
                            ? gas_find_section(u->animator, index, desc->section, &u->error)
                            : 0;
    if (index < 0 || section < 0) return (gas_montage_play){0};
    return gas_montage_start(
        GASI_BOTH(u), index,
        &(gas_montage_play_desc){desc->rate, section, desc->start, desc->section != NULL},
        &u->error);
}

/* A slot is full only of plays whose events are waiting, so delivering those makes room. */
static bool make_room_and_play(gasi_unpacked *u, const gasi_def *montage,
                               const gas_start_montage_desc *desc) {
    while (gasi_deliver_animation_event(u->world, u->actor))
        continue;
    return gasi_open_animation(u, u->world, u->actor) && play_in(u, montage, desc).serial;
}

gas_active_montage gasi_start_montage(gas_world *world, gasi_actor *actor, gas_montage montage,
                                      const gas_start_montage_desc *desc, uint64_t task) {
    const gas_active_montage none = {{0}, 0};
    const gasi_def *def = gasi_use_def(world, GAS_KIND_MONTAGE, montage.id);
    gasi_unpacked u;
    if (!def || !gasi_may_start(world) || !gasi_open_animation(&u, world, actor)) return none;
    const bool played = play_in(&u, def, desc).serial;
    if (!played && u.error.status != GAS_ERROR_LIMIT) {
        gasi_leave_animation(&u, u.error.status);
        return none;
    }
    if (!gasi_begin(world, actor)) return none;
    GASI_RECORD(world, GASI_DO_START_MONTAGE, actor->handle, montage.id, .value = desc->rate,
                .name = desc->section, .time = desc->start);
    gasi_playing *playing = played || make_room_and_play(&u, def, desc)
                                ? gasi_record_create(world, actor, GASI_MONTAGES, def, def->layouts)
                                : NULL;
    const gas_active_montage handle = {actor->handle, actor->serial};
    if (playing) {
        playing->task = task;
        playing->outlives_task = task && desc->outlives_task;
        playing->unannounced = true;
        gasi_store_animation(&u);
        gasi_start_root_move(world, actor, playing);
    }
    gasi_end(world, GAS_OK);
    return playing && !world->failed ? handle : none;
}

gas_active_montage gas_start_montage(gas_world *world, gas_actor actor, gas_montage montage,
                                     const gas_start_montage_desc *desc) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner) return (gas_active_montage){{0}, 0};
    return gasi_start_montage(world, owner, montage, GASI_OR_ZEROED(gas_start_montage_desc, desc),
                              0);
}

/* Zero, with the world's error, on failure. */
static gas_montage_play open_play(gasi_unpacked *u, gas_world *world, gas_active_montage montage) {
    const gasi_record *record =
        gasi_use_record(world, GASI_MONTAGES, montage.actor, montage.serial, "montage");
    return record && gasi_open_animation(u, world, gasi_owner_of(world, record))
               ? gasi_play_of(u, montage.serial)
               : (gas_montage_play){0};
}

/* The end of a call that has changed where a montage goes. */
static gas_status end_steering(const gasi_unpacked *u, gas_active_montage montage) {
    gasi_store_animation(u);
    gasi_relay_move(u->world, u->actor, montage.serial);
    return gasi_end(u->world, GAS_OK);
}

static int find_section(gasi_unpacked *u, gas_montage_play play, const char *name) {
    return gas_find_section(u->animator, gas_montage_read(GASI_BOTH(u), play).montage, name,
                            &u->error);
}

gas_status gas_cancel_montage(gas_world *world, gas_active_montage montage, gas_time fade) {
    gasi_unpacked u;
    const gas_montage_play play = open_play(&u, world, montage);
    if (!play.serial) return gasi_status(world);
    const gas_status status = gas_montage_cancel(GASI_BOTH(&u), play, fade, &u.error);
    if (!gasi_begin_animation(&u, status)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_CANCEL_MONTAGE, montage.actor, .serial = montage.serial,
                .time = fade);
    return end_steering(&u, montage);
}

gas_status gas_set_montage_rate(gas_world *world, gas_active_montage montage, double rate) {
    gasi_unpacked u;
    const gas_montage_play play = open_play(&u, world, montage);
    if (!play.serial) return gasi_status(world);
    const gas_status status = gas_montage_set_rate(GASI_BOTH(&u), play, rate, &u.error);
    if (!gasi_begin_animation(&u, status)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_MONTAGE_RATE, montage.actor, .serial = montage.serial,
                .value = rate);
    return end_steering(&u, montage);
}

gas_status gas_jump_to_section(gas_world *world, gas_active_montage montage, const char *section) {
    gasi_unpacked u;
    const gas_montage_play play = open_play(&u, world, montage);
    if (!play.serial) return gasi_status(world);
    const int index = find_section(&u, play, section);
    const gas_status status =
        index < 0 ? u.error.status : gas_montage_jump(GASI_BOTH(&u), play, index, &u.error);
    if (!gasi_begin_animation(&u, status)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_JUMP_TO_SECTION, montage.actor, .serial = montage.serial,
                .name = section);
    return end_steering(&u, montage);
}

gas_status gas_set_next_section(gas_world *world, gas_active_montage montage, const char *section,
                                const char *next) {
    gasi_unpacked u;
    const gas_montage_play play = open_play(&u, world, montage);
    if (!play.serial) return gasi_status(world);
    const int from = find_section(&u, play, section);
    const int to = next ? find_section(&u, play, next) : GAS_NO_INDEX;
    if (u.error.status == GAS_OK) gas_montage_set_next(GASI_BOTH(&u), play, from, to, &u.error);
    if (!gasi_begin_animation(&u, u.error.status)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_NEXT_SECTION, montage.actor, .serial = montage.serial,
                .name = section, .other_name = next);
    return end_steering(&u, montage);
}
