/* Two worlds of one set of definitions, on a thread each. */
#include "bench.h"

#include <pthread.h>

enum { ACTORS = 1024, CASTS = 1 << 18 };

static void *cast(void *subject) {
    const game *g = subject;
    uint64_t ended = 0;
    for (size_t i = 1; i <= CASTS; i++) {
        gas_activate(g->world, g->actors[i % ACTORS], g->strike, NULL, NULL);
        if (i % 16 == 0) ended += drain(g->world, GAS_NOTICE_ABILITY_ENDED);
    }
    require(ended == CASTS, "two_worlds");
    return NULL;
}

static uint64_t side_by_side(void *subject) {
    game *games = subject;
    pthread_t other;
    require(pthread_create(&other, NULL, cast, &games[1]) == 0, "starting a thread");
    cast(&games[0]);
    return pthread_join(other, NULL) == 0;
}

static uint64_t in_turn(void *subject) {
    game *games = subject;
    return !cast(&games[0]) && !cast(&games[1]);
}

void bench_threads(void) {
    if (!wanted("two_worlds")) return;
    const game first = make_game(ACTORS);
    game games[] = {first, make_game_of(first.defs, ACTORS)};
    for (size_t i = 0; i < COUNT(games) * ACTORS; i++)
        gas_grant(games[i % 2].world, games[i % 2].actors[i / 2], games->strike, NULL);
    run_race(&(race){"two_worlds",
                     "ns",
                     COUNT(games) * CASTS,
                     1,
                     games,
                     {{NULL, side_by_side}, {"one_thread", in_turn}}});
    games[1].defs = NULL;
    free_game(&games[1]);
    free_game(&games[0]);
}
