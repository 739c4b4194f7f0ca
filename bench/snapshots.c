/* Snapshots of a large world of which little changes. A baseline uses another world's snapshot,
 * which is copied whole. Only the snapshots and the restores are timed. */
#include "busy.h"

enum { ACTORS = 10000, CHANGED = ACTORS / 100, RING = 8 };

typedef struct recorder {
    busy_game game;
    gas_world *other;
    gas_snapshot *ring[RING];
    gas_snapshot *foreign;
    gas_effect hit;
    size_t frames;
} recorder;

static void change_some(recorder *r) {
    gas_world *world = r->game.world;
    for (size_t i = 0; i < CHANGED; i++)
        gas_apply(world, r->game.actors[pick(ACTORS)], r->hit, NULL, NULL);
    gas_advance(world, FRAME);
    require(drain(world, GAS_NOTICE_EXECUTED) == CHANGED, "a frame");
}

/* The world loses track of it when the other takes it. */
static gas_status take_whole(recorder *r) {
    return gas_snapshot_take(r->game.world, r->foreign);
}

static gas_status take_again(recorder *r) {
    return gas_snapshot_take(r->game.world, r->ring[0]);
}

static gas_status take_in_ring(recorder *r) {
    return gas_snapshot_take(r->game.world, r->ring[r->frames++ % RING]);
}

static gas_status restore_again(recorder *r) {
    return gas_restore(r->game.world, r->ring[0]);
}

/* Each call follows a frame. The first few fill the ring, and are left out. */
static double time_each_frame(recorder *r, gas_status (*call)(recorder *)) {
    double samples[RING + BATCHES];
    for (size_t i = 0; i < COUNT(samples); i++) {
        if (call == take_whole) gas_snapshot_take(r->other, r->foreign);
        change_some(r);
        const double start = nanoseconds();
        require(call(r) == GAS_OK, "a snapshot");
        samples[i] = (nanoseconds() - start) / 1000;
    }
    return median_of(samples + RING);
}

/* The other world hashes all of what it is given. */
static bool holds_world(const recorder *r, const gas_snapshot *snapshot) {
    return gas_restore(r->other, snapshot) == GAS_OK &&
           gas_world_hash(r->other) == gas_world_hash(r->game.world) &&
           gas_world_validate(r->other) == GAS_OK;
}

void bench_large_snapshots(void) {
    if (!wanted("snapshot_10k") && !wanted("restore_10k")) return;
    recorder r = {.game = make_busy_game(ACTORS)};
    r.hit = gas_find_effect(r.game.defs, "Hit", NULL);
    r.other = gas_world_create(r.game.defs, NULL, NULL);
    r.foreign = gas_snapshot_create(r.game.world);
    for (size_t i = 0; i < RING; i++)
        r.ring[i] = gas_snapshot_create(r.game.world);
    if (wanted("snapshot_10k")) {
        report("snapshot_10k", NULL, time_each_frame(&r, take_again), "us");
        report("snapshot_10k", "ring", time_each_frame(&r, take_in_ring), "us");
        require(holds_world(&r, r.ring[(r.frames - 1) % RING]), "snapshot_10k");
        report("snapshot_10k", "whole", time_each_frame(&r, take_whole), "us");
    }
    if (wanted("restore_10k")) {
        report("restore_10k", NULL, time_each_frame(&r, restore_again), "us");
        require(holds_world(&r, r.ring[0]) && hashes_as_its_save(&r.game), "restore_10k");
    }
    for (size_t i = 0; i < RING; i++)
        gas_snapshot_destroy(r.ring[i]);
    gas_snapshot_destroy(r.foreign);
    gas_world_destroy(r.other);
    free_busy_game(&r.game);
}
