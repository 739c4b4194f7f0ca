/* The last ten seconds, a snapshot a step. */
#ifndef ARENA_HISTORY_H
#define ARENA_HISTORY_H

#include "game/game.h"

enum { HISTORY_STEPS = 10 * STEPS_A_SECOND };

struct history {
    struct moment {
        gas_snapshot *world;
        gas_viewer viewer; /* It is the host's, so the world's snapshot does not have it. */
    } moments[HISTORY_STEPS];
    size_t next, count;
};

/* Past ten seconds, the oldest moment is lost. Zeroed, a history is empty. */
void history_keep(struct history *history, gas_world *world, const gas_viewer *viewer);
/* Goes back to the moment that was kept last, and forgets it. False if there is none. */
bool history_go_back(struct history *history, gas_world *world, gas_viewer *viewer);
void history_free(struct history *history);

#endif
