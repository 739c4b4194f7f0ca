/* The host's physics for a fighter: running, jumping and falling. A dash or a knock-back is the
 * library's move, and the host then only keeps the fighter on the ground. */
#include "game.h"

#include <math.h>

#define GRAVITY 30.0F
#define GRIP 55.0F /* Metres a second, each second. */
#define AIR_GRIP 30.0F
#define STEP_DOWN 0.3F /* A slope that falls by less in one step is still underfoot. */
#define ELBOW_ROOM 1.3F

static float approach(float value, float goal, float most) {
    return value + gas_clampf(goal - value, -most, most);
}

/* Guards that chase one hero would otherwise stand in one place. */
static float jostle(const struct game *game, gas_actor actor) {
    if (!has(game, actor, KIND_GUARD)) return 0;
    float push = 0;
    EACH_ACTOR(other, game->world) {
        const float gap = position_of(game, actor).x - position_of(game, other).x;
        if (other.id != actor.id && fabsf(gap) < ELBOW_ROOM && has(game, other, KIND_GUARD) &&
            !has(game, other, STATE_DEAD))
            push += copysignf(2, gap);
    }
    return push;
}

/* Gives how far it goes along the level in this step. */
static float run(const struct game *game, gas_actor actor, struct motion *motion, bool airborne) {
    gas_motion forced;
    if (gas_motion_of(game->world, actor, &forced)) {
        motion->across = forced.velocity.x; /* So it slides on when the move ends. */
        return 0;
    }
    const float speed = attribute_of(game, actor, "Speed");
    const float wanted =
        meets(game, actor, "Helpless") ? 0 : motion->last.move * speed + jostle(game, actor);
    const float grip = airborne && fabsf(motion->across) <= speed ? AIR_GRIP : GRIP;
    motion->across = approach(motion->across, wanted, grip * STEP_SECONDS);
    const float stride = motion->across * STEP_SECONDS, room = room_for(game, actor, stride);
    if (room != stride) motion->across = 0;
    return room;
}

static void animate(const struct game *game, gas_actor actor, const struct motion *motion,
                    bool airborne) {
    gas_world *world = game->world;
    const float pace = motion->across * facing_of(game, actor) / size_of(game, actor);
    gas_set_parameter(world, actor, "Speed", fmaxf(pace, 0));
    gas_set_parameter(world, actor, "Airborne", airborne);
    gas_set_parameter(world, actor, "Dashing", has(game, actor, STATE_DASHING));
    gas_set_parameter(world, actor, "Alive", has(game, actor, STATE_DEAD) ? 0 : 1);
}

void move_fighter(struct game *game, gas_actor actor) {
    gas_world *world = game->world;
    struct motion *motion = gas_store_edit(world, actor, game->motion);
    if (!motion || gas_hold_left(world, actor) > 0) return;
    const gas_tag in_air = game->tags[STATE_AIRBORNE];
    const bool was_airborne = gas_has_tag(world, actor, in_air);

    /* stock.Jump needs no answer: it ends when the tag goes. */
    gas_task_info jump;
    if (!was_airborne && find_request(game, actor, REQUEST_JUMP, &jump))
        motion->up = (float)jump.amount;
    const bool launched = motion->up > 0;
    if (was_airborne) motion->up -= GRAVITY * STEP_SECONDS;
    if (has(game, actor, STATE_DASHING)) motion->up = 0;

    gas_placement place = gas_placement_of(world, actor);
    gas_vec3 *at = &place.position;
    at->x += run(game, actor, motion, was_airborne);
    at->y += motion->up * STEP_SECONDS;

    const float standing = ground_at(at->x) + place.radius;
    const bool airborne = launched || at->y > standing + (was_airborne ? 0 : STEP_DOWN);
    at->y = airborne ? fmaxf(at->y, standing) : standing;
    if (!airborne) motion->up = 0;
    gas_set_placement(world, actor, place);
    animate(game, actor, motion, airborne);
    if (airborne && !was_airborne) gas_add_tag(world, actor, in_air);
    if (!airborne && was_airborne) gas_remove_tag(world, actor, in_air);
}
