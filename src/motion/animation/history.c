/* Keeping an actor's hitbox history. A recording copies the joints' matrices over the oldest frame
 * of a ring, and keeps up a digest of the frames, so that hashing the world need not read them. */
#include "motion/animation/history.h"

#include "world/journal.h"
#include "world/loading.h"

#include <gaskit/shots.h>

/* ---- Fields ---- */

/* A scale is the length of a column whose parts are each within the limit. */
#define PLACE(member)                                                                              \
    GASI_PLAIN(gas_transform, member, FLOAT,                                                       \
               GASI_WITHIN(-2 * GAS_MAX_POSE_VALUE, 2 * GAS_MAX_POSE_VALUE))
#define TURN(member) GASI_PLAIN(gas_transform, rotation.member, FLOAT, GASI_WITHIN(-2, 2))
static GASI_LAYOUT(JOINT, gas_transform, PLACE(translation.x), PLACE(translation.y),
                   PLACE(translation.z), TURN(x), TURN(y), TURN(z), TURN(w), PLACE(scale.x),
                   PLACE(scale.y), PLACE(scale.z));

enum { CELLS = sizeof(gasi_past_joint) / sizeof(float) };
static GASI_LAYOUT(MATRIX, gasi_past_joint,
                   {.name = "cells",
                    .size = sizeof(float),
                    .count = CELLS,
                    .type = GAS_FIELD_FLOAT,
                    GASI_WITHIN(-3 * GAS_MAX_POSE_VALUE, 3 * GAS_MAX_POSE_VALUE)});

static GASI_LAYOUT(
    FRAME, gasi_past_frame,
    GASI_ID(gasi_past_frame, frame.set, HITBOX_SET, .flags = GASI_VITAL | GASI_DERIVED),
    GASI_PLAIN(gasi_past_frame, frame.time, TIME),
    GASI_PLAIN(gasi_past_frame, frame.teleported, UINT), GASI_PLAIN(gasi_past_frame, basis, UINT),
    GASI_ROWS(gasi_past_frame, joints, &JOINT), GASI_ROWS(gasi_past_frame, matrices, &MATRIX));

GASI_LAYOUT(GASI_HISTORY, gasi_history,
            GASI_ROWS(gasi_history, frames, &FRAME, .flags = GASI_UNHASHED),
            GASI_SPECIAL(gasi_history, clock, CLOCK),
            GASI_PLAIN(gasi_history, digest, UINT, .flags = GASI_DERIVED));

/* ---- What is worked out from the frames ---- */

static gasi_past_frame *frames_of(const gas_world *world, const gasi_history *history) {
    return gasi_vec_items(&world->heap, &history->frames);
}

static gasi_past_joint *matrices_of(const gas_world *world, const gasi_past_frame *past) {
    return gasi_vec_items(&world->heap, &past->matrices);
}

/* Folds in two floats. It is a bijection of either argument, so no single change can be lost. */
GASI_ALWAYS_INLINE uint64_t fold(uint64_t hash, const char *floats) {
    uint32_t bits[2];
    memcpy(bits, floats, sizeof bits);
    hash ^= (uint64_t)bits[1] << 32 | bits[0];
    return (hash << 29 | hash >> 35) * GASI_GOLDEN;
}

/* Three hashes run side by side, so that none waits for another's multiplication. */
static uint64_t digest_of(const gas_world *world, const gasi_past_frame *past) {
    const char *at = (const char *)matrices_of(world, past);
    const char *end = at + past->matrices.count * sizeof(gasi_past_joint);
    uint64_t a = gasi_mix((uint64_t)past->frame.time);
    uint64_t b = gasi_mix((uint64_t)past->frame.set << 32 | past->frame.teleported);
    uint64_t c = past->basis;
    for (; at < end; at += sizeof(gasi_past_joint)) {
        a = fold(fold(a, at), at + 24);
        b = fold(fold(b, at + 8), at + 32);
        c = fold(fold(c, at + 16), at + 40);
    }
    return gasi_hash_add(gasi_hash_add(a, b), c);
}

/* It has at least one frame. */
static gasi_bounds bounds_of_frames(const gas_world *world, const gasi_history *history) {
    const gasi_past_frame *frames = frames_of(world, history);
    gasi_bounds bounds = frames->frame.bounds;
    for (size_t i = 1; i < history->frames.count; i++)
        bounds = gasi_join_bounds(bounds, frames[i].frame.bounds);
    return bounds;
}

/* ---- Recording ---- */

static void free_frame(gas_world *world, gasi_past_frame *past) {
    gasi_vec_free(&world->heap, &past->matrices, sizeof(gasi_past_joint));
    gasi_vec_free(&world->heap, &past->joints, sizeof(gas_transform));
}

static void drop_oldest(gas_world *world, gasi_history *history) {
    gasi_past_frame *oldest = &frames_of(world, history)[history->oldest];
    history->digest -= oldest->digest;
    history->dropped++;
    free_frame(world, oldest);
    gasi_vec_remove(&world->heap, &history->frames, history->oldest, sizeof *oldest);
    if (history->oldest == history->frames.count) history->oldest = 0;
}

/* Makes the newest frame one that can be written over: that of this same time, the oldest, or a new
 * one. NULL when out of memory. */
static gasi_past_frame *make_way(gas_world *world, gasi_history *history, size_t steps,
                                 gasi_hitbox_frame *added) {
    while (history->frames.count > steps)
        drop_oldest(world, history);
    const size_t count = history->frames.count;
    gasi_past_frame *frames = frames_of(world, history);
    gasi_past_frame *newest = count ? &frames[gasi_place_in_ring(history, count - 1)] : NULL;
    if (newest && newest->frame.time == added->time) {
        added->teleported |= newest->frame.teleported != 0;
        history->dropped++;
        return newest;
    }
    if (count == steps) {
        gasi_past_frame *oldest = &frames[history->oldest];
        history->oldest = (uint32_t)gasi_place_in_ring(history, 1);
        history->dropped++;
        return oldest;
    }
    const size_t place = history->oldest ? history->oldest++ : count;
    gasi_past_frame *past = gasi_insert(world, &history->frames, place, sizeof *past);
    return past ? memset(past, 0, sizeof *past) : NULL;
}

/* False, having reported it, when out of memory. */
static bool size_frame(gas_world *world, gasi_past_frame *past, size_t hitboxes) {
    past->matrices.count = 0;
    if (!gasi_vec_reserve(&world->heap, &past->matrices, hitboxes, sizeof(gasi_past_joint))) {
        gasi_no_memory(world);
        return false;
    }
    past->matrices.count = (uint32_t)hitboxes;
    return true;
}

/* Bounds only grow, until a quarter of the frames that they were fitted to have gone. */
static void widen_bounds(const gas_world *world, gasi_history *history, gasi_bounds added) {
    if (history->filed && history->dropped <= history->frames.count / 4) {
        history->bounds = gasi_join_bounds(history->bounds, added);
        return;
    }
    history->bounds = bounds_of_frames(world, history);
    history->dropped = 0;
}

static void add_frame(gas_world *world, gasi_actor *actor, gasi_history *history,
                      const gasi_hitbox_set_def *set, const gas_matrix *joints,
                      gasi_hitbox_frame *added) {
    const gasi_hitbox_set *hitboxes = set->built->sets;
    gasi_touch(world, actor);
    added->time = gasi_history_now(world, history);
    gasi_past_frame *past = make_way(world, history, set->built->steps, added);
    if (!past || !size_frame(world, past, hitboxes->count)) return;

    gasi_past_joint *matrices = matrices_of(world, past);
    for (size_t i = 0; i < hitboxes->count; i++)
        matrices[i] = gasi_past_joint_of(&joints[hitboxes->items[i].joint]);
    past->frame = *added;
    past->basis = set->basis;
    history->digest -= past->digest;
    past->digest = digest_of(world, past);
    history->digest += past->digest;
    widen_bounds(world, history, added->bounds);
    gasi_file_history(world, actor, history);
}

static void end_history(gas_world *world, gasi_actor *actor) {
    gasi_history *history = gasi_history_of(world, actor);
    if (!history) return;
    gasi_unfile_history(world, actor);
    gasi_record_end(world, actor, GASI_HISTORIES, &history->record);
}

/* NULL when out of memory. A history is of one skeleton, so another starts it again. */
static gasi_history *history_for(gas_world *world, gasi_actor *actor, const gasi_def *skeleton) {
    gasi_history *history = gasi_history_of(world, actor);
    if (history && history->record.def == skeleton->id) return history;
    end_history(world, actor);
    history = gasi_record_create(world, actor, GASI_HISTORIES, skeleton, skeleton->layouts);
    if (history) history->clock = (gasi_clock){0, world->now, 1};
    return history;
}

static size_t bytes_to_record(const gas_world *world, const gasi_actor *actor,
                              const gas_hitboxes *hitboxes) {
    const gasi_history *history = gasi_history_of(world, actor);
    const size_t ring =
        hitboxes->widest * sizeof(gasi_past_joint) + hitboxes->steps * sizeof(gasi_past_frame);
    return 3 * ring + (history && history->filed ? 0 : gasi_bytes_to_file_history(world));
}

gas_status gas_record_hitboxes(gas_world *world, gas_actor actor, gas_hitbox_set set,
                               const gas_matrix *joints, size_t count, bool teleported) {
    gas_error error;
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_hitbox_set_def *def =
        owner ? gasi_use_def(world, GAS_KIND_HITBOX_SET, set.id) : NULL;
    if (!def) return gasi_status(world);
    gasi_hitbox_frame added = {.set = def->def.id, .teleported = teleported};
    if (gasi_measure_hitboxes(def->built, 0, joints, count, &added, &error) != GAS_OK)
        return gasi_fail_with(world, &error);
    if (!gasi_prepare(world, bytes_to_record(world, owner, def->built)) ||
        !gasi_begin_even_on_proxy(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_RECORD_HITBOXES, actor, set.id, .joints = {joints, count, 0},
                .flag = teleported);
    gasi_history *history = history_for(world, owner, &def->skeleton->def);
    if (history) add_frame(world, owner, history, def, joints, &added);
    return gasi_end(world, GAS_OK);
}

gas_status gas_forget_hitboxes(gas_world *world, gas_actor actor) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_begin_even_on_proxy(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_FORGET_HITBOXES, .actor = actor);
    end_history(world, owner);
    return gasi_end(world, GAS_OK);
}

/* ---- Loads and copies ---- */

/* 1.0.0 saved each joint as a transform. */
static void convert_transforms(gasi_loading *loading, gasi_past_frame *past) {
    gasi_heap *heap = &loading->world->heap;
    const size_t count = past->joints.count;
    if (count) past->matrices.count = 0;
    if (gasi_vec_reserve(heap, &past->matrices, count, sizeof(gasi_past_joint))) {
        for (size_t i = 0; i < count; i++) {
            gas_transform joint = ((gas_transform *)gasi_vec_items(heap, &past->joints))[i];
            joint.rotation = gas_quat_normalize(joint.rotation);
            const gas_matrix matrix = gas_matrix_from_transform(joint);
            matrices_of(loading->world, past)[past->matrices.count++] = gasi_past_joint_of(&matrix);
        }
    } else {
        loading->out_of_memory = true;
    }
    gasi_vec_free(heap, &past->joints, sizeof(gas_transform));
}

/* A history is soon made again, so frames that a patch has made meaningless are no loss. */
static void keep_sound_frames(gasi_loading *loading, gasi_history *history) {
    gas_world *world = loading->world;
    gasi_past_frame *frames = frames_of(world, history);
    const gas_time now = gasi_history_now(world, history);
    uint32_t kept = 0;
    for (size_t i = 0; i < history->frames.count; i++) {
        gasi_past_frame past = frames[i];
        const gasi_hitbox_set_def *set =
            gasi_def_at(world->defs, GAS_KIND_HITBOX_SET, past.frame.set);
        convert_transforms(loading, &past);
        if (!set || past.basis != set->basis || past.matrices.count != set->built->sets->count ||
            past.frame.time < 0 || past.frame.time > now) {
            free_frame(world, &past);
            continue;
        }
        gasi_measure_frame(&past.frame, set->built->sets, matrices_of(world, &past));
        past.digest = digest_of(world, &past);
        frames[kept++] = past;
    }
    history->frames.count = kept;
}

/* The ring starts at the one place where time does not go forward. False if there are more. */
static bool find_oldest(const gas_world *world, gasi_history *history) {
    const gasi_past_frame *frames = frames_of(world, history);
    const uint32_t count = history->frames.count;
    size_t starts = 0;
    history->oldest = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (frames[i].frame.time > frames[i ? i - 1 : count - 1].frame.time) continue;
        history->oldest = i;
        starts++;
    }
    return starts <= 1;
}

static uint64_t sum_digests(const gas_world *world, const gasi_history *history) {
    uint64_t sum = 0;
    for (size_t i = 0; i < history->frames.count; i++)
        sum += frames_of(world, history)[i].digest;
    return sum;
}

void gasi_mend_history(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_history *history = gasi_keep_one_record(loading, actor, GASI_HISTORIES);
    if (!history) return;
    if (history->clock.rate != 1 || history->clock.since > world->now ||
        history->clock.at > GAS_TIME_MAX)
        history->clock = (gasi_clock){0, world->now, 1};
    keep_sound_frames(loading, history);
    if (!find_oldest(world, history))
        while (history->frames.count)
            drop_oldest(world, history);
    history->digest = sum_digests(world, history);
    history->filed = 0;
}

void gasi_index_history(gas_world *world, gasi_actor *actor) {
    gasi_history *history = gasi_history_of(world, actor);
    if (!history) return;
    history->filed = history->dropped = 0;
    if (!history->frames.count) return;
    history->bounds = bounds_of_frames(world, history);
    gasi_file_history(world, actor, history);
}

const char *gasi_fault_in_history(const gas_world *world, const gasi_actor *actor) {
    const gasi_history *history = gasi_history_of(world, actor);
    if (!history || !history->frames.count) return NULL;
    const gasi_past_frame *frames = frames_of(world, history);
    gasi_history fresh = *history;
    if (!find_oldest(world, &fresh) || fresh.oldest != history->oldest)
        return "its hitbox history is out of order";
    for (size_t i = 0; i < history->frames.count; i++)
        fresh.digest -= digest_of(world, &frames[i]);
    if (fresh.digest) return "the digest of its hitbox history is not that of the frames";

    fresh.bounds = gasi_join_bounds(history->bounds, bounds_of_frames(world, history));
    return gasi_is_history_filed(world, actor, &fresh)
               ? NULL
               : "the broad phase does not hold its hitbox history";
}
