/* Turns a player's or a bot's controls into facing, aim, presses and releases. */
#include "game.h"

#define AIM_RANGE 9.3F /* To the edge of a body. */
#define IDLE_AIM 6.0F

static const struct {
    enum button button;
    const char *input;
} INPUTS[] = {{BUTTON_JUMP, "Jump"}, {BUTTON_ATTACK, "Attack"},   {BUTTON_SHOOT, "Shoot"},
              {BUTTON_DASH, "Dash"}, {BUTTON_CHANNEL, "Channel"}, {BUTTON_SPECIAL, "Special"}};

/* A foe is committed to a blow once it starts, so that it can be dodged. */
static void turn(struct game *game, gas_actor actor, float move) {
    if (move == 0 || meets(game, actor, "Helpless") || has(game, actor, STATE_DASHING)) return;
    if (has(game, actor, KIND_WISP)) return;
    if (is_foe(game, actor) && has(game, actor, STATE_BUSY)) return;
    gas_placement place = gas_placement_of(game->world, actor);
    place.facing = (gas_vec3){move < 0 ? -1 : 1, 0, 0};
    gas_set_placement(game->world, actor, place);
}

/* At the nearest enemy in sight ahead, or else straight on. A wisp sees all round. */
static void aim(struct game *game, gas_actor actor) {
    const gas_search ahead = {{GAS_SHAPE_CONE, .radius = AIM_RANGE,
                               .angle = GAS_DEGREES(has(game, actor, KIND_WISP) ? 360 : 180)},
                              gas_placement_of(game->world, actor),
                              .enemies_of = actor,
                              .needs_sight = true};
    gas_target target = {0};
    if (!gas_find_actors(game->world, &ahead, &target, 1)) {
        target.kind = GAS_TARGET_LOCATION;
        target.point = position_of(game, actor);
        target.point.x += IDLE_AIM * facing_of(game, actor);
    }
    gas_set_aim(game->world, actor, &target);
}

void obey_controls(struct game *game, gas_actor actor, struct controls now) {
    gas_world *world = game->world;
    struct motion *motion = gas_store_edit(world, actor, game->motion);
    if (!motion) return;
    /* The last controls are state, so that a button which was down in a rewound step is released.
     */
    const uint32_t pressed = now.buttons & ~motion->last.buttons;
    const uint32_t released = motion->last.buttons & ~now.buttons;
    motion->last = now;
    turn(game, actor, now.move);
    aim(game, actor);

    if (!(pressed | released)) return;
    gas_input down[COUNT_OF(INPUTS)];
    size_t down_count = 0;
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
        const gas_input input = gas_find_input(game->defs, INPUTS[i].input, NULL);
        if (pressed & INPUTS[i].button) gas_press(world, actor, input, NULL);
        if (now.buttons & INPUTS[i].button) down[down_count++] = input;
    }
    /* This releases the rest, even those that a loaded game or a window with no focus left down. */
    gas_set_inputs_down(world, actor, down, down_count);
    /* Holding the button aims the meteor, and letting go drops it. */
    if (released & BUTTON_SPECIAL) gas_confirm_targets(world, actor, NULL);
}
