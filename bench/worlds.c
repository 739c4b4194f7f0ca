/* Whole worlds: steps, memory, snapshots and rollback. */
#include "bench.h"

enum { COPIES = 50, FIGHTERS = 100, REPLAYED = 8, ROLLBACKS = 500 };

static uint64_t one_second(void *subject) {
    const game *g = subject;
    uint64_t ticks = 0;
    for (size_t frame = 0; frame < HERTZ; frame++) {
        gas_advance(g->world, FRAME);
        ticks += drain(g->world, GAS_NOTICE_EXECUTED);
    }
    return ticks;
}

static void bench_ticks(const char *name, size_t actors, bool with_bytes) {
    if (!wanted(name) && !with_bytes) return;
    game g = make_crowd(actors);
    run_race(&(race){name, "us", HERTZ, actors, &g, {{NULL, one_second}}});
    require(one_second(&g) == actors, name);
    if (with_bytes)
        report("actor_bytes", NULL, (double)gas_world_bytes(g.world) / (double)actors, "B");
    free_game(&g);
}

typedef struct rewinder {
    game game;
    gas_snapshot *snapshot;
    char *buffers[2];
    size_t bytes;
    size_t frame;
} rewinder;

static uint64_t take(void *subject) {
    rewinder *r = subject;
    uint64_t done = 0;
    for (size_t i = 0; i < COPIES; i++)
        done += gas_snapshot_take(r->game.world, r->snapshot) == GAS_OK;
    return done;
}

static uint64_t restore(void *subject) {
    rewinder *r = subject;
    uint64_t done = 0;
    for (size_t i = 0; i < COPIES; i++)
        done += gas_restore(r->game.world, r->snapshot) == GAS_OK;
    return done;
}

/* Through a volatile pointer, so that the compiler keeps every copy. */
static uint64_t copy_bytes(void *subject) {
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    rewinder *r = subject;
    uint64_t done = 0;
    for (size_t i = 0; i < COPIES; i++)
        done += *(char *)copy(r->buffers[0], r->buffers[1], r->bytes) == 1;
    return done;
}

static void bench_snapshots(void) {
    if (!wanted("snapshot") && !wanted("restore")) return;
    rewinder r = {.game = make_crowd(1000)};
    const uint64_t hash = gas_world_hash(r.game.world);
    r.snapshot = gas_snapshot_create(r.game.world);
    r.bytes = gas_snapshot_bytes(r.snapshot);
    r.buffers[0] = allocate(r.bytes, 1);
    r.buffers[1] = memset(allocate(r.bytes, 1), 1, r.bytes);
    run_race(&(race){"snapshot", "us", COPIES, COPIES, &r, {{NULL, take}, {"memcpy", copy_bytes}}});
    one_second(&r.game);
    run_race(
        &(race){"restore", "us", COPIES, COPIES, &r, {{NULL, restore}, {"memcpy", copy_bytes}}});
    require(gas_restore(r.game.world, r.snapshot) == GAS_OK && gas_world_hash(r.game.world) == hash,
            "restore");
    free(r.buffers[0]);
    free(r.buffers[1]);
    gas_snapshot_destroy(r.snapshot);
    free_game(&r.game);
}

/* Each fighter casts at the next one, once a second. Gives how many hits landed. */
static uint64_t fight(const game *g, size_t from, size_t frames) {
    uint64_t hits = 0;
    for (size_t frame = from; frame < from + frames; frame++) {
        for (size_t i = frame % HERTZ; i < FIGHTERS; i += HERTZ)
            gas_activate(g->world, g->actors[i], g->fireball,
                         &(gas_activate_desc){.target = g->actors[(i + 1) % FIGHTERS]}, NULL);
        gas_advance(g->world, FRAME);
        hits += drain(g->world, GAS_NOTICE_ABILITY_COMMITTED);
    }
    return hits;
}

static uint64_t roll_back(void *subject) {
    const rewinder *r = subject;
    uint64_t hits = 0;
    for (size_t i = 0; i < ROLLBACKS; i++) {
        gas_restore(r->game.world, r->snapshot);
        hits += fight(&r->game, r->frame, REPLAYED);
    }
    return hits;
}

static void bench_rollback(void) {
    if (!wanted("rollback")) return;
    /* In these frames two fighters start a cast and two land one, each frame. */
    rewinder r = {.game = make_crowd(FIGHTERS), .frame = 2 * HERTZ + 20};
    for (size_t i = 0; i < FIGHTERS; i++)
        gas_grant(r.game.world, r.game.actors[i], r.game.fireball, NULL);
    fight(&r.game, 0, r.frame);
    r.snapshot = gas_snapshot_create(r.game.world);
    fight(&r.game, r.frame, REPLAYED);
    const uint64_t hash = gas_world_hash(r.game.world);
    run_race(&(race){
        "rollback", "us", ROLLBACKS, (uint64_t)ROLLBACKS * REPLAYED * 2, &r, {{NULL, roll_back}}});
    require(gas_world_hash(r.game.world) == hash, "rollback");
    gas_snapshot_destroy(r.snapshot);
    free_game(&r.game);
}

void bench_worlds(void) {
    bench_ticks("tick_10k", 10000, wanted("actor_bytes"));
    bench_ticks("tick_100k", 100000, false);
    bench_snapshots();
    bench_rollback();
}
