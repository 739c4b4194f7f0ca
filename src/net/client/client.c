/* Making a client, advancing it, and reading it. */
#include "net/client/client.h"

#include "net/foresight.h"
#include "net/steps.h"
#include "world/selection.h"

static void start_joining(gas_client *client) {
    client->nonce = gasi_hash_add(client->nonce, client->desc.seed);
    client->standing = (gasi_standing){.info.connection = GAS_JOINING};
    client->welcome = (gasi_welcome){0};
    client->hello_at = -GAS_SECOND;
    client->goodbyes = 0;
    client->has_frame = client->paced = false;
    client->frame_tick = client->frame_commands = 0;
    client->frame_time = 0;
    client->commands_dropped = client->tick = 0;
    gasi_out_clear(&client->commands);
    gasi_clear_outbox(&client->heard);
    gasi_open_channel(&client->channel, &client->side.memory, 0, client->side.clock);
    for (size_t i = 0; i < client->known.count; i++) {
        gasi_known *known = gasi_known_at(client, i);
        known->hidden = known->hidden || known->present;
        known->present = false;
    }
}

static void free_client(gas_world *world) {
    gas_client *client = gasi_client_of(world);
    gasi_memory *memory = &client->side.memory;
    gasi_free_channel(&client->channel);
    gasi_free_known(client);
    gasi_array_free(memory, &client->spawns, sizeof(gasi_spawn));
    gasi_array_free(memory, &client->kept, sizeof(gasi_kept_record));
    gasi_array_free(memory, &client->predictions, sizeof(gasi_prediction));
    gasi_array_free(memory, &client->facts, sizeof(gasi_fact));
    gasi_free_outbox(&client->heard);
    gasi_free_outbox(&client->for_local);
    gasi_free_outbox(&client->replayed);
    gasi_out_free(&client->commands);
    gasi_out_free(&client->bytes);
    gasi_arena_free(&client->arena);
    gasi_arena_free(&client->tally_arena);
    world->role = GAS_AUTHORITY;
    gasi_close_side(&client->side, sizeof *client);
}

static const gasi_step_rules STEP_RULES = {gasi_predict_step, gasi_secrecy_on_client,
                                           gasi_client_foresees_trigger,
                                           gasi_client_leaves_to_server};

static gas_standing standing_for(const gasi_side *side, gas_actor actor, gas_peer peer) {
    (void)peer;
    return gasi_standing_of((const gas_client *)side, actor);
}

static gas_peer predictor_of(const gasi_side *side, gas_actor actor) {
    const gas_standing standing = gasi_standing_of((const gas_client *)side, actor);
    return (gas_peer){.id = standing != GAS_ABSENT && standing != GAS_PROXY};
}

static gasi_foresight foresee_roll(gas_world *world, const gasi_roll *roll) {
    gas_client *client = gasi_client_of(world);
    gasi_foresight sight = gasi_foresee_roll(world, roll);
    if (gasi_standing_of(client, roll->roller->handle) == GAS_OWNED)
        sight.aside = &client->own_dice;
    return sight;
}

static bool use_settings(gas_world *world, const gas_client_desc *desc) {
    if (!gasi_use_duration(world, desc->timeout, "the timeout") ||
        !gasi_use_duration(world, desc->margin, "the margin"))
        return false;
    if (!world->root.actor_count && !world->journal) return true;
    gasi_fail(world, GAS_ERROR_INVALID,
              "a client needs a world that has no actors, and is not being recorded");
    return false;
}

gas_client *gas_client_create(gas_world *world, const gas_client_desc *desc) {
    desc = GASI_OR_ZEROED(gas_client_desc, desc);
    if (!gasi_use_idle(world, "gas_client_create") || !gasi_use_world(world) ||
        !use_settings(world, desc))
        return NULL;
    uint64_t seed = desc->seed;
    if (!gasi_choose_seed(world, &seed)) return NULL;
    const gasi_station station = {.is_client = true,
                                  .has_step = desc->step,
                                  .hear = gasi_client_hear,
                                  .close = free_client,
                                  .foresee = foresee_roll,
                                  .send = gasi_send_command,
                                  .name_spawn = gasi_name_spawn,
                                  .list_cues = gasi_list_proxy_cues,
                                  .lacks_cue = gasi_proxy_lacks_cue,
                                  .steps = &STEP_RULES,
                                  .cannot_know = gasi_client_cannot_know};
    gas_client *client = gasi_open_side(world, sizeof *client, station);
    if (!client) return NULL;
    gasi_memory *memory = &client->side.memory;
    client->desc = *desc;
    client->desc.seed = seed;
    if (!desc->timeout) client->desc.timeout = 10 * GAS_SECOND;
    client->side.step = desc->step;
    client->side.user = desc->user;
    client->side.predictor_of = predictor_of;
    client->side.standing_for = standing_for;
    client->own_dice = world->root.seed;
    client->heard.arena.memory = client->replayed.arena.memory = client->arena.memory = memory;
    client->commands.memory = client->bytes.memory = client->tally_arena.memory = memory;
    client->for_local.arena.memory = memory;
    client->corrected = true;
    client->has_local_only = gasi_defines_local_only(world);
    gasi_join_sets(&world->wanted, gasi_set_of_mask(GAS_NOTICES_ALL));
    world->role = GAS_PREDICTING;
    start_joining(client);
    return client;
}

gas_status gas_client_destroy(gas_client *client) {
    if (!client) return GAS_OK;
    if (!gasi_use_side(&client->side, "gas_client_destroy")) return gasi_side_status(&client->side);
    gas_world *world = client->side.world;
    start_joining(client);
    gasi_rewind(client);
    free_client(world);
    if (world->failed) return GAS_OK;
    gasi_actor_in(world, 0)->proxy = false;
    world->root.slots.count = 1;
    world->root.free_slot = 0;
    gasi_refresh_caches(world);
    gasi_forget_columns(world);
    return GAS_OK;
}

gas_world *gas_client_world(const gas_client *client) {
    return client ? client->side.world : NULL;
}

gas_status gas_client_leave(gas_client *client) {
    enum { GOODBYES = 3 };
    gasi_side *side = (gasi_side *)client;
    if (!gasi_use_side(side, "gas_client_leave")) return gasi_side_status(side);
    if (client->welcome.tick && !gasi_has_ended(&client->standing)) client->goodbyes = GOODBYES;
    gasi_end_connection(&client->standing, GAS_LEFT, "the client has left");
    gasi_cancel_predictions(client);
    return GAS_OK;
}

gas_status gas_client_end(gas_client *client, gas_connection how, const char *why) {
    gasi_side *side = (gasi_side *)client;
    if (!gasi_use_side(side, "gas_client_end") || !gasi_use_ending(side->world, how))
        return gasi_side_status(side);
    gasi_end_connection(&client->standing, how, "%s", why ? why : "the connection has closed");
    gasi_cancel_predictions(client);
    return GAS_OK;
}

gas_status gas_client_rejoin(gas_client *client) {
    gasi_side *side = (gasi_side *)client;
    if (!gasi_use_side(side, "gas_client_rejoin") || !gasi_use_world(side->world))
        return gasi_side_status(side);
    gasi_cancel_predictions(client);
    start_joining(client);
    client->corrected = true;
    return GAS_OK;
}

static gas_status run(gas_client *client, gas_time elapsed) {
    gas_world *world = client->side.world;
    gasi_read_frames(client);
    if (client->standing.info.connection != GAS_JOINED) return GAS_OK;
    gasi_move_shown_time(client, elapsed);
    if (!client->corrected) gasi_correct(client);
    gas_status status = GAS_OK;
    for (uint64_t left = gasi_keep_pace(client, elapsed); left && !world->failed; left--) {
        const gas_status step = gasi_run_step(&client->side, client->welcome.tick);
        if (step != GAS_OK) status = step;
        client->tick++;
    }
    return status;
}

gas_status gas_client_advance(gas_client *client, gas_time elapsed) {
    gasi_side *side = (gasi_side *)client;
    if (!gasi_use_side(side, "gas_client_advance") || !gasi_use_world(side->world) ||
        !gasi_use_duration(side->world, elapsed, "the time elapsed"))
        return gasi_side_status(side);
    if (elapsed > GAS_SECOND) elapsed = GAS_SECOND;
    side->clock += elapsed;
    if (side->clock - client->channel.heard_at > client->desc.timeout)
        gasi_end_connection(&client->standing, GAS_TIMED_OUT, "%s",
                            client->has_frame ? "the server has fallen silent"
                                              : "the server did not answer");
    side->advancing = true;
    gasi_age_notices(side->world);
    const gas_status status = gasi_has_ended(&client->standing) ? GAS_OK : run(client, elapsed);
    side->advancing = false;
    /* No step will come for what the host does while there is no game. */
    if (client->standing.info.connection != GAS_JOINED) gasi_clear_outbox(side->gathering);
    const bool starved =
        side->out_of_memory || client->channel.out_of_memory || side->world->failed;
    if (starved) gasi_end_connection(&client->standing, GAS_BROKEN, "the client ran out of memory");
    if (gasi_has_ended(&client->standing)) gasi_cancel_predictions(client);
    side->out_of_memory = client->channel.out_of_memory = false;
    if (side->world->failed) return gasi_no_memory(side->world);
    return starved ? gasi_fail(side->world, GAS_ERROR_NO_MEMORY,
                               "the client ran out of memory, and has ended its connection")
                   : status;
}

gas_connection gas_client_connection(const gas_client *client) {
    return client ? client->standing.info.connection : GAS_BROKEN;
}

gas_status gas_client_read(gas_client *client, gas_connection_info *info) {
    gas_world *world = gas_client_world(client);
    if (!gasi_use_output(world, client, info, sizeof *info) || !client) return gasi_status(world);
    *info = gasi_describe_connection(&client->standing, &client->channel);
    return GAS_OK;
}

gas_standing gas_client_standing_of(const gas_client *client, gas_actor actor) {
    const gasi_actor *found = client ? gasi_actor_of(client->side.world, actor) : NULL;
    if (!found) return GAS_ABSENT;
    return found->proxy ? GAS_PROXY : gasi_standing_of(client, found->handle);
}

size_t gas_client_owned(const gas_client *client, gas_actor *actors, size_t capacity) {
    size_t count = 0;
    for (gas_actor actor = {0}; (actor = gas_actor_next(gas_client_world(client), actor)).id;) {
        if (gas_client_standing_of(client, actor) != GAS_OWNED) continue;
        if (actors && count < capacity) actors[count] = actor;
        count++;
    }
    return count;
}

gas_time gas_client_confirmed_time(const gas_client *client) {
    return client ? client->frame_time : 0;
}

double gas_client_tick_fraction(const gas_client *client) {
    return client && client->has_frame ? (double)client->fraction / (double)client->welcome.tick
                                       : 0;
}

gas_status gas_client_set_view_delay(gas_client *client, gas_time delay) {
    gas_world *world = gas_client_world(client);
    if (!world || !gasi_use_duration(world, delay, "the delay")) return gasi_status(world);
    client->view_delay = delay;
    return GAS_OK;
}
