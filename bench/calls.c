/* Single calls. The host takes its notices after every 16. */
#include "bench.h"

enum { CALLS = 1 << 17, BETWEEN_TAKES = 16, OTHER_EFFECTS = 8 };

static double total(const game *g, gas_attribute attribute) {
    double sum = 0;
    for (size_t i = 0; i < g->count; i++)
        sum += gas_value(g->world, g->actors[i], attribute);
    return sum;
}

/* The number of actors is a power of two. */
static uint64_t activate(void *subject) {
    const game *g = subject;
    const double mana = total(g, g->mana);
    uint64_t ended = 0;
    for (size_t i = 1; i <= CALLS; i++) {
        gas_activate(g->world, g->actors[i & (g->count - 1)], g->strike, NULL, NULL);
        if (i % BETWEEN_TAKES == 0) ended += drain(g->world, GAS_NOTICE_ABILITY_ENDED);
    }
    return mana - total(g, g->mana) == CALLS ? ended : 0;
}

static uint64_t refuse(void *subject) {
    const game *g = subject;
    uint64_t blocked = 0;
    for (size_t i = 1; i <= CALLS; i++) {
        gas_attempt attempt;
        gas_activate(g->world, g->actors[0], g->blocked, NULL, &attempt);
        blocked += attempt.refusals == GAS_REFUSED_BLOCKED_BY_TAGS;
        if (i % BETWEEN_TAKES == 0) drain(g->world, GAS_NOTICE_ABILITY_REFUSED);
    }
    return blocked;
}

static uint64_t instant(void *subject) {
    const game *g = subject;
    const double health = total(g, g->health);
    for (size_t i = 1; i <= CALLS; i++) {
        gas_apply(g->world, g->actors[0], g->hit, NULL, NULL);
        if (i % BETWEEN_TAKES == 0) drain(g->world, GAS_NOTICE_EXECUTED);
    }
    return (uint64_t)(health - total(g, g->health));
}

static uint64_t apply_remove(void *subject) {
    const game *g = subject;
    uint64_t hasted = 0;
    for (size_t i = 1; i <= CALLS; i++) {
        gas_outcome outcome;
        gas_apply(g->world, g->actors[0], g->haste, NULL, &outcome);
        if (i % BETWEEN_TAKES == 0)
            hasted += gas_value(g->world, g->actors[0], g->speed) == (100 + OTHER_EFFECTS) * 1.5;
        gas_remove_effect(g->world, outcome.active_effect);
        if (i % BETWEEN_TAKES == 0) drain(g->world, GAS_NOTICE_EFFECT_REMOVED);
    }
    return total(g, g->speed) == 100 + OTHER_EFFECTS ? hasted * BETWEEN_TAKES : 0;
}

static void measure(const char *name, size_t actors, uint64_t (*batch)(void *)) {
    if (!wanted(name)) return;
    game g = make_game(actors);
    for (size_t i = 0; i < actors; i++)
        gas_grant(g.world, g.actors[i], batch == refuse ? g.blocked : g.strike, NULL);
    for (size_t i = 0; batch == apply_remove && i < OTHER_EFFECTS; i++)
        gas_apply(g.world, g.actors[0], g.buff, NULL, NULL);
    run_race(&(race){name, "ns", CALLS, CALLS, &g, {{NULL, batch}}});
    free_game(&g);
}

void bench_calls(void) {
    measure("activate", 1, activate);
    measure("activate_1k", 1024, activate);
    measure("refuse", 1, refuse);
    measure("instant", 1, instant);
    measure("apply_remove", 1, apply_remove);
}
