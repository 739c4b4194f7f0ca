/* What a client may know, and what it must predict rightly, in the midst of a game of dice. */
#include "probes.h"

/* A cue at this level is a toss. */
enum { TOSS_LEVEL = 77 };
#define MARKED_POWER 12.34375

/* Random moves submit these too, to no effect. */
static void probe(gas_world *world, gas_actor actor, const void *data, void *user) {
    (void)data, (void)user;
    if (!((const referee *)gas_world_user(world))->probing) return;
    const gas_cue toss = {any_tag(world, 0), .level = TOSS_LEVEL,
                          .magnitude = gas_random(world, actor)};
    gas_execute_cue(world, actor, &toss, NULL);
    gas_actor_create(world, 0);
}

void define_probe(gas_defs *defs) {
    gas_define_command(defs, &(gas_command_desc){"Probe", .run = probe, .from_clients = true});
}

void send_probe(gas_client *client) {
    gas_world *world = gas_client_world(client);
    gas_actor own;
    if (gas_client_owned(client, &own, 1))
        gas_submit(world, own, gas_find_command(gas_world_defs(world), "Probe", NULL), NULL);
}

void roll_for_everyone(gas_world *world) {
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;)
        gas_random(world, actor);
}

const char *fault_in_prediction(const gas_client *client, gas_notices notices, double *tossed) {
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        /* One that has a key takes over from a spawn with that key, whoever has made it. */
        if (notice->kind == GAS_NOTICE_ACTOR_CREATED && *tossed != 0 && notice->source.id &&
            gas_client_standing_of(client, notice->actor) == GAS_PROXY &&
            !gas_actor_key(gas_client_world(client), notice->actor))
            return "an actor that was predicted has gone back to the server's time";
        if (notice->level != TOSS_LEVEL) continue;
        if (notice->predicted) *tossed = notice->amount;
        if (notice->kind == GAS_NOTICE_CONFIRMED && notice->amount != *tossed)
            return "a predicted roll was upset by the server's";
    }
    return NULL;
}

void mark_power(gas_world *world, gas_actor actor) {
    gas_set_base(world, actor, gas_find_attribute(gas_world_defs(world), "Power", NULL),
                 MARKED_POWER);
}

static void look_for_mark(const char *path, const char *value, void *found) {
    const bool is_capture = strstr(path, ".source_") || strstr(path, ".target_");
    if (is_capture && strstr(path, "Power") && strtod(value, NULL) == MARKED_POWER)
        *(bool *)found = true;
}

bool has_captured_mark(gas_world *world, gas_actor actor) {
    bool found = false;
    gas_actor_walk(world, actor, look_for_mark, &found);
    return found;
}

static void read_dice(const char *path, const char *value, void *dice) {
    if (strcmp(path, "random") == 0) *(uint64_t *)dice = strtoull(value, NULL, 0);
}

uint64_t own_dice_of(gas_world *world, gas_actor actor) {
    uint64_t dice = 0;
    gas_actor_walk(world, actor, read_dice, &dice);
    return dice;
}
