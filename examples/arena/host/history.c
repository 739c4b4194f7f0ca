#include "history.h"

void history_keep(struct history *history, gas_world *world, const gas_viewer *viewer) {
    struct moment *moment = &history->moments[history->next];
    if (moment->world)
        gas_snapshot_take(world, moment->world);
    else
        moment->world = gas_snapshot_create(world);
    moment->viewer = *viewer;
    history->next = (history->next + 1) % HISTORY_STEPS;
    if (history->count < HISTORY_STEPS) history->count++;
}

bool history_go_back(struct history *history, gas_world *world, gas_viewer *viewer) {
    if (!history->count) return false;
    history->count--;
    history->next = (history->next + HISTORY_STEPS - 1) % HISTORY_STEPS;
    gas_restore(world, history->moments[history->next].world);
    *viewer = history->moments[history->next].viewer;
    return true;
}

void history_free(struct history *history) {
    for (size_t i = 0; i < HISTORY_STEPS; i++)
        gas_snapshot_destroy(history->moments[i].world);
}
