/* An actor's animation, laid out as a stand-alone one. A command works on this copy, so one that
 * fails changes nothing. */
#ifndef GASI_MOTION_ANIMATION_PACKING_H
#define GASI_MOTION_ANIMATION_PACKING_H

#include "motion/animation/state.h"

/* A play's serial in it is the place of its record among the actor's, from 1. */
typedef struct gasi_unpacked {
    gas_world *world;
    gasi_actor *actor;
    gasi_animated *animated;
    const gasi_animator_def *def;
    const gas_animator *animator;
    gas_animation *animation;
    gas_transform motion;
    gas_error error; /* For the calls that are made on it. */
} gasi_unpacked;

#define GASI_BOTH(unpacked) (unpacked)->animation, (unpacked)->animator

/* As it was at its last change. It writes only to `into` and `memory`. */
void gasi_unpack(gasi_unpacked *into, const gas_world *world, const gasi_actor *actor,
                 void *memory);
/* Moves its clock to the actor's, or to an event that is due and has not been delivered. */
void gasi_catch_up(gasi_unpacked *unpacked);
/* Both, in scratch memory. False, with the error, if `actor` is NULL or has no animation. */
bool gasi_open_animation(gasi_unpacked *into, gas_world *world, gasi_actor *actor);
/* Ends the records of plays that are gone. False when out of memory, which it does not report. */
bool gasi_pack(const gasi_unpacked *unpacked);

static inline gas_montage_play gasi_play_of(const gasi_unpacked *unpacked, uint64_t serial) {
    const gasi_actor *actor = unpacked->actor;
    return (gas_montage_play){
        1 + (uint32_t)gasi_entry_place(gasi_rows(unpacked->world, actor, GASI_MONTAGES),
                                       gasi_count(unpacked->world, actor, GASI_MONTAGES), serial)};
}

/* Its index in the animator, or GAS_NO_INDEX with the error in `unpacked`. */
int gasi_index_for(gasi_unpacked *unpacked, gas_animator_list list, const gasi_def *def);

/* ---- drive.c ---- */

/* Works out its formulas. A damped parameter jumps to its value if the animation `is_new`. */
void gasi_drive_animation(const gasi_unpacked *u, bool is_new);
/* When its timer should be due: at its next event, or when the host's placements grow old. */
gas_time gasi_animation_due(const gasi_unpacked *u);

/* ---- patches.c ---- */

void gasi_outline_montage(gasi_writer *writer, const gas_defs *defs, const gasi_def *def);
/* Whether it has any place to go on from where it repeats and skips none of its notifies. */
bool gasi_can_keep_notifies(gasi_loading *loading, const gasi_animated *animated,
                            const gasi_playing *playing);
/* Moves each montage's next mark to such a place. A notify that it has yet to pass, and that now
 * lies behind it, comes at once. */
void gasi_keep_between_notifies(gasi_loading *loading, const gasi_unpacked *u);

/* ---- events.c ---- */

/* Inside a call: packs it, and sees that its events come. */
void gasi_store_animation(const gasi_unpacked *unpacked);
/* The frame of a call that stores it, which begins only if changing it has given GAS_OK. */
bool gasi_begin_animation(const gasi_unpacked *unpacked, gas_status status);
gas_status gasi_end_animation(const gasi_unpacked *unpacked);
/* The end of a call that only reads. */
gas_status gasi_leave_animation(const gasi_unpacked *unpacked, gas_status status);

/* Announces the next event that is due, and says whether there was one. */
bool gasi_deliver_animation_event(gas_world *world, gasi_actor *actor);
/* Has those that are due announced, each after the reactions to the last. */
void gasi_queue_animation_events(gas_world *world, gasi_actor *actor, gasi_animated *animated);
gas_tag gasi_tag_of_notify(const gas_world *world, const char *name, gas_animation_event_kind kind);
/* Ends the window at `place` among the rows. `playing` is NULL for the state machine's. */
void gasi_end_window(gas_world *world, gasi_actor *actor, gasi_animated *animated,
                     gasi_playing *playing, size_t place);
/* For records that are going away: each tells of the ends that it owes. */
void gasi_abandon_montage(gas_world *world, gasi_actor *actor, gasi_playing *playing);
void gasi_abandon_machine(gas_world *world, gasi_actor *actor, gasi_animated *animated);
void gasi_remove_animation(gas_world *world, gasi_actor *actor);

/* ---- montages.c ---- */

/* `task` is the serial of the one that starts it, or 0. */
gas_active_montage gasi_start_montage(gas_world *world, gasi_actor *actor, gas_montage montage,
                                      const gas_start_montage_desc *desc, uint64_t task);

#endif
