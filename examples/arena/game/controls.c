/* Turns a player's or a bot's controls into facing, aim, presses and releases. */
#include "game.h"

#define AIM_RANGE 10.0F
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
    if (has(game, actor, TEAM_FOES) && has(game, actor, STATE_BUSY)) return;
    gas_placement place = gas_placement_of(game->world, actor);
    place.facing = (gas_vec3){move < 0 ? -1 : 1, 0, 0};
    gas_set_placement(game->world, actor, place);
}

/* At the nearest enemy ahead, or else straight on. */
static void aim(struct game *game, gas_actor actor) {
    gas_target target = {.actor =
                             nearest_enemy(game, actor, AIM_RANGE, !has(game, actor, KIND_WISP))};
    if (target.actor.id) {
        target.point = position_of(game, target.actor);
    } else {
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
        /* The combo's effects go to its own actor; see FirstBlow in abilities.yaml. */
        const gas_activate_desc at_self = {.target = actor};
        if (pressed & INPUTS[i].button)
            gas_press(world, actor, input, INPUTS[i].button == BUTTON_ATTACK ? &at_self : NULL);
        if (now.buttons & INPUTS[i].button) down[down_count++] = input;
    }
    /* This releases the rest, even those that a loaded game or a window with no focus left down. */
    gas_set_inputs_down(world, actor, down, down_count);
    /* Holding the button aims the meteor, and letting go drops it. */
    if (released & BUTTON_SPECIAL) gas_confirm_targets(world, actor, NULL);
}
