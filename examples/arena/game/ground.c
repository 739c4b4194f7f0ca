/* The shape of the level. */
#include "game.h"

#include <math.h>

/* More than the actors that the level ever has, since a sweep lists them before its wall. */
enum { MOST_CONTACTS = 32 };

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

float room_for(const struct game *game, gas_actor actor, float stride) {
    const gas_placement place = gas_placement_of(game->world, actor);
    const gas_vec3 goal = {place.position.x + stride, place.position.y, place.position.z};
    gas_contact met[MOST_CONTACTS];
    const size_t count =
        gas_sweep(game->world, place.position, goal, place.radius, met, MOST_CONTACTS);
    for (size_t i = 0; i < count && i < MOST_CONTACTS; i++)
        if (!met[i].hit.actor.id) return copysignf(met[i].distance, stride);
    return stride;
}
