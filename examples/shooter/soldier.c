/* Running, hitboxes and the recall. Their state is in a store, so a correction rewinds it. */
#include "game.h"

enum { TOP_SPEED = 6, MOMENTS = 30, MOMENTS_A_SECOND = 10 };

typedef struct soldier {
    gas_time recalled_at;
    float speed;
    uint32_t remembered; /* How many moments, of which `past` has the last. */
    moment past[MOMENTS];
} soldier;

static soldier *edit_soldier(gas_world *world, gas_actor actor) {
    return gas_store_edit(world, actor, rules_of(world)->soldier);
}

static void run(gas_world *world, gas_actor actor, const void *data, void *user) {
    (void)user;
    soldier *state = edit_soldier(world, actor);
    if (state) state->speed = ((const pace *)data)->speed;
}

/* A client runs this for proxies too. Their speed is a secret, so they stay where the server put
 * them; but hitboxes are not sent, so it must record theirs to predict its hits. */
void move_soldiers(const gas_network_step *step) {
    gas_world *world = step->world;
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        const soldier *state = gas_store_read(world, actor, rules_of(world)->soldier);
        gas_transform root = gas_transform_identity();
        root.translation = gas_placement_of(world, actor).position;
        root.translation.x += state->speed * (float)gas_to_seconds(step->length);
        gas_set_position(world, actor, root.translation);

        const gas_matrix joint = gas_matrix_from_transform(root);
        const bool teleported = gas_now(world) - state->recalled_at <= step->length;
        gas_record_hitboxes(world, actor, rules_of(world)->standing, &joint, 1, teleported);
    }
}

moment moment_of(gas_world *world, gas_actor actor) {
    return (moment){.position = gas_placement_of(world, actor).position,
                    .health = (float)gas_base(world, actor, rules_of(world)->health),
                    .magazine = (float)gas_base(world, actor, rules_of(world)->magazine)};
}

static void on_moment(gas_activation *act, const gas_task_result *result) {
    (void)result;
    soldier *state = edit_soldier(act->world, act->actor);
    if (state) state->past[state->remembered++ % MOMENTS] = moment_of(act->world, act->actor);
}

static void remember(gas_activation *act) {
    on_moment(act, NULL);
    gas_wait_repeat(act, GAS_SECOND / MOMENTS_A_SECOND, GAS_ENDLESS, on_moment);
}

static void recall(gas_activation *act) {
    soldier *state = edit_soldier(act->world, act->actor);
    if (!state || !gas_commit_or_cancel(act)) return;
    const moment then = state->past[state->remembered < MOMENTS ? 0 : state->remembered % MOMENTS];
    state->recalled_at = gas_now(act->world);
    gas_set_position(act->world, act->actor, then.position);
    gas_set_base(act->world, act->actor, rules_of(act->world)->health, then.health);
    gas_set_base(act->world, act->actor, rules_of(act->world)->magazine, then.magazine);
    gas_end(act);
}

void define_soldier(gas_defs *defs) {
    const gas_command_desc running = {
        .name = "Run",
        .data = GAS_STATE_WITH(pace, GAS_FIELD_WITHIN(pace, speed, FLOAT, -TOP_SPEED, TOP_SPEED)),
        .run = run,
        .from_clients = true,
    };
    gas_define_command(defs, &running);
    const gas_store_desc store = {
        .name = "Soldier",
        .state = GAS_STATE_WITH(
            soldier, GAS_FIELD(soldier, recalled_at, TIME), GAS_FIELD(soldier, speed, FLOAT),
            GAS_FIELD(soldier, remembered, UINT), GAS_FLOATS_FIELD(soldier, past)),
        .audience = GAS_FOR_OWNER,
    };
    gas_define_store(defs, &store);
    gas_define_body(defs, &(gas_body_desc){.name = "Remember",
                                           .activate = remember,
                                           .callbacks = GAS_CALLBACKS(on_moment)});
    gas_define_body(defs, &(gas_body_desc){.name = "Recall", .activate = recall});
}

gas_actor spawn_soldier(gas_world *world, uint64_t key, gas_vec3 position) {
    const gas_defs *defs = gas_world_defs(world);
    const gas_actor actor = gas_actor_create(world, key);
    gas_set_position(world, actor, position);
    gas_add_attributes(world, actor, gas_find_attribute_set(defs, "Soldier", NULL));
    gas_grant_set(world, actor, gas_find_ability_set(defs, "Kit", NULL), NULL);
    return actor;
}
