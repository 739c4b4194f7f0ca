/* The shape of the level. */
#include "game.h"

#define GATE_HALF_WIDTH 0.7F
#define GATE_HEADROOM 2.0F

/* Level ground, with a rampart in the yard to give the feet a slope. */
static const struct { float x, y; } CORNERS[] = {{18, 0}, {21, 1}, {25, 1}, {28, 0}};

float ground_at(float x) {
    for (size_t i = 1; i < COUNT_OF(CORNERS); i++) {
        const float from = CORNERS[i - 1].x, to = CORNERS[i].x;
        if (x >= from && x < to)
            return gas_lerpf(CORNERS[i - 1].y, CORNERS[i].y, (x - from) / (to - from));
    }
    return 0;
}

float stop_at_walls(const struct game *game, float from, float to) {
    const gas_actor gate = gas_actor_find(game->world, gas_key_named("Gate"));
    if (position_of(game, gate).y > GATE_HEADROOM) return gas_clampf(to, LEVEL_START, LEVEL_END);
    return from < GATE_X ? gas_clampf(to, LEVEL_START, GATE_X - GATE_HALF_WIDTH)
                         : gas_clampf(to, GATE_X + GATE_HALF_WIDTH, LEVEL_END);
}
