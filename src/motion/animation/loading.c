/* Fitting a loaded animation to the content as it is now. */
#include "world/loading.h"

#include "abilities/state.h"
#include "motion/animation/history.h"
#include "motion/animation/packing.h"
#include "pose/animator/plays.h"

typedef struct slot_use {
    uint8_t plays;
    bool playing;
} slot_use;

/* Gives why the play cannot stay, or NULL. */
static const char *seat(gasi_loading *loading, const gasi_animated *animated,
                        const gasi_playing *playing, slot_use *slots) {
    const gas_world *world = loading->world;
    const gas_animator *animator = gasi_animator_def_of(world, animated)->built;
    const int index = gas_animator_find(animator, GAS_ANIMATOR_MONTAGES,
                                        gasi_montage_def_of(world, playing)->def.name, NULL);
    if (index < 0) return "is not for its actor's animator";
    const bool is_playing = gasi_is_playing(&playing->play);
    slot_use *slot = &slots[animator->montages[index].slot];
    if (!is_playing && playing->play.stage != GASI_PLAY_FADING) return "is damaged";
    if (slot->plays == GASI_PLAYS_PER_SLOT || (is_playing && slot->playing))
        return "has no room in its slot";
    if (!gasi_can_keep_notifies(loading, animated, playing)) return "would repeat or skip a notify";
    slot->plays++;
    slot->playing = slot->playing || is_playing;
    return NULL;
}

/* `animated` is NULL if the actor has none. */
static void mend_montages(gasi_loading *loading, gasi_actor *actor, const gasi_animated *animated) {
    slot_use slots[GAS_MAX_ANIMATOR_ITEMS] = {{0}};
    GASI_EACH(gasi_playing, playing, loading->world, actor, GASI_MONTAGES) {
        const char *why = animated ? seat(loading, animated, playing, slots) : NULL;
        if (why || !animated)
            gasi_drop_record(loading, actor, GASI_MONTAGES, &playing->record,
                             animated ? why : "has no animator to play it");
    }
}

/* Forgets all that counts marks, which a patch may have moved. */
static void forget_marks(const gasi_unpacked *u) {
    gasi_play *plays = gasi_plays(u->animation);
    u->animation->machine.next_mark = 0;
    u->animation->machine.open = 0;
    for (gasi_play *play = plays; play < plays + gasi_play_count(u->animator); play++) {
        if (!play->serial) continue;
        const gasi_section *section = &gasi_montage_of(u->animator, play)->sections[play->section];
        if (play->anchor_position < section->start) play->anchor_position = section->start;
        if (play->anchor_position > section->end) play->anchor_position = section->end;
        play->next_mark = play->reversed ? section->end_mark : section->first_mark;
        play->open = 0;
    }
}

/* Goes on from now, with the phases and positions that it had. Marks before those are past. */
static void find_marks(gasi_unpacked *u, gas_time now) {
    gasi_play *plays = gasi_plays(u->animation);
    gasi_move_animation(u->animator, u->animation, now,
                        u->def->has_root_motion ? &u->motion : NULL);
    u->animation->machine.fresh = u->animation->machine.announce;
    if (u->animation->states.count) u->animation->machine.clip = GAS_NO_INDEX;
    gasi_retime_layers(u->animator, u->animation, GAS_NO_INDEX);
    for (gasi_play *play = plays; play < plays + gasi_play_count(u->animator); play++) {
        if (!play->serial) continue;
        gasi_skip_marks(u->animator, play, gasi_play_position(u->animator, play, now));
    }
}

/* False if it is beyond mending. An overdue event would make up every lap that it has missed. */
static bool refit(gasi_loading *loading, gasi_unpacked *u) {
    const gas_time now = gasi_animation_clock(u->world, u->actor);
    const bool patched = u->animated->basis != u->def->basis;
    if (patched) forget_marks(u);
    if (u->animation->now > now ||
        gas_animation_check(GASI_BOTH(u), gas_animation_size(u->animator), NULL) != GAS_OK)
        return false;
    const float norm = gas_quat_dot(u->motion.rotation, u->motion.rotation);
    if (!(norm > 0.99F && norm < 1.01F)) u->motion = gas_transform_identity();
    const gas_time next = gas_animation_next_event(GASI_BOTH(u));
    if (!patched && (next == GAS_FOREVER || next > now)) return true;
    forget_marks(u);
    find_marks(u, now);
    if (patched) gasi_keep_between_notifies(loading, u);
    loading->changed = true;
    return true;
}

void *gasi_keep_one_record(gasi_loading *loading, gasi_actor *actor, unsigned list) {
    gasi_record *first = gasi_only_record(loading->world, actor, list);
    GASI_EACH(gasi_record, record, loading->world, actor, list)
        if (record != first) gasi_drop_record(loading, actor, list, record, "is on an actor twice");
    return first;
}

void gasi_mend_animation(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_animated *animated = gasi_keep_one_record(loading, actor, GASI_ANIMATIONS);
    const gas_animator *animator = animated ? gasi_animator_def_of(world, animated)->built : NULL;
    gasi_mend_history(loading, actor);
    mend_montages(loading, actor, animated);
    if (!animated) return;
    gasi_unpacked u;
    void *memory = gasi_arena_take(&loading->arena, gas_animation_size(animator));
    if (!memory) {
        loading->out_of_memory = true;
        return;
    }
    gasi_unpack(&u, world, actor, memory);
    if (!refit(loading, &u)) {
        gasi_drop_record(loading, actor, GASI_ANIMATIONS, &animated->record,
                         "has a damaged animation");
        mend_montages(loading, actor, NULL);
        return;
    }
    const gasi_stride_row *stride = gasi_vec_items(&world->heap, &animated->extras.stride);
    if (animated->extras.stride.count &&
        (!u.def->drive || stride->at > gasi_animation_clock(world, actor)))
        animated->extras.stride.count = 0;
    const gas_time next = gasi_animation_due(&u);
    animated->timer.clock = 0;
    animated->timer.phase = next == GAS_FOREVER ? GASI_STOPPED : GASI_PHASE_TASK;
    const gas_time now = gasi_clock_now(world, actor, 0);
    animated->timer.due = next == GAS_FOREVER || next > now ? next : now;
    if (!gasi_pack(&u)) loading->out_of_memory = true;
}

/* Of the windows that should be open, gives those that have begun. It ends any other that has. */
static uint64_t match_windows(gas_world *world, gasi_actor *actor, gasi_animated *animated,
                              gasi_playing *playing, const gasi_marks *marks, uint64_t wanted) {
    const gasi_vec *rows = playing ? &playing->windows : &animated->windows;
    uint64_t open = 0;
    for (size_t place = 0; place < rows->count;) {
        const uint16_t end = ((uint16_t *)gasi_vec_items(&world->heap, rows))[place];
        uint64_t left = wanted & ~open;
        while (left && gasi_tag_of_notify(world, marks->windows[gasi_lowest_bit(left)],
                                          GAS_ANIMATION_WINDOW_END)
                               .id != end)
            left &= left - 1;
        open |= left & (0 - left);
        if (left)
            place++;
        else
            gasi_end_window(world, actor, animated, playing, place);
    }
    return open;
}

/* A task that the load has left out had no clean-up. A node's graph may be yet to arrive. */
static bool is_abandoned(const gas_world *world, const gasi_actor *actor,
                         const gasi_playing *playing) {
    return playing->task && !playing->outlives_task &&
           !gasi_find(world, actor, GASI_TASKS, playing->task);
}

void gasi_refresh_animation(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_animated *animated = gasi_only_record(world, actor, GASI_ANIMATIONS);
    if (!animated) return;
    gasi_machine *machine = &animated->machine;
    const gasi_marks *marks =
        animated->states.count
            ? &gasi_animator_def_of(world, animated)->built->clips[machine->clip]->marks
            : NULL;
    machine->open = match_windows(world, actor, animated, NULL, marks,
                                  marks ? gasi_marks_open(marks, machine->next_mark) : 0);
    GASI_EACH(gasi_playing, playing, world, actor, GASI_MONTAGES) {
        gasi_play *play = &playing->play;
        marks = &gasi_version_of(world, animated, playing)->marks;
        play->open =
            match_windows(world, actor, animated, playing, marks,
                          gasi_is_playing(play) ? gasi_marks_open(marks, play->next_mark) : 0);
    }
    GASI_EACH(gasi_playing, playing, world, actor, GASI_MONTAGES)
        if (gasi_is_playing(&playing->play) && is_abandoned(world, actor, playing))
            gas_cancel_montage(world, (gas_active_montage){actor->handle, playing->record.serial},
                               GAS_OWN_FADE);
    if (gasi_animator_def_of(world, animated)->drive)
        gasi_queue_drive(world, &animated->record, GASI_ANY_TOPIC);
    gasi_queue_animation_events(world, actor, animated);
}

void gasi_orphan_animation(gas_world *world, gasi_actor *actor, unsigned list,
                           gasi_record *record) {
    if (list == GASI_ANIMATIONS) gasi_abandon_machine(world, actor, (gasi_animated *)record);
    if (list != GASI_MONTAGES) return;
    gasi_playing *playing = (gasi_playing *)record;
    if (playing->play.stage != GASI_PLAY_FADING) playing->play.stage = GASI_PLAY_RUNNING;
    gasi_abandon_montage(world, actor, playing);
}
