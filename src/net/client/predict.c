/* Sending the host's commands, and doing them again on top of each correction. */
#include "abilities/defs.h"
#include "net/client/client.h"
#include "replay/commands.h"

#include <gaskit/server.h>

enum { MOST_WAITING_BYTES = 256 * 1024 };

static bool is_for_server(const gas_client *client, const gasi_command *command) {
    const gasi_ability_def *ability =
        gasi_def_of(client->side.world->defs, GAS_KIND_ABILITY, command->what);
    return client->standing.info.connection == GAS_JOINED && !client->side.advancing &&
           gasi_clients_may_send(command->kind) &&
           gas_client_standing_of(client, command->actor) == GAS_OWNED &&
           !(ability && ability->desc.execution == GAS_LOCAL_ONLY);
}

/* Why the server could not take it, or NULL. */
static const char *fault_of(gas_client *client, const gasi_command *command) {
    gasi_sent_command read;
    if (client->bytes.bytes.count > GASI_MAX_COMMAND_BYTES ||
        command->targets.count > GAS_MAX_COMMAND_TARGETS)
        return "it is past the limit of 16 KB or 256 targets";
    if (client->commands.bytes.count > MOST_WAITING_BYTES)
        return "256 KB of commands are waiting for the server";
    gasi_arena_reset(&client->arena);
    return gasi_in_command(gasi_in_from(&client->bytes), client->side.world, &client->arena, &read)
               ? NULL
               : "a field of its data is out of its range, or not finite";
}

uint64_t gasi_send_command(gas_world *world, const gasi_command *command) {
    gas_client *client = gasi_client_of(world);
    if (!is_for_server(client, command)) return 0;
    const gas_time behind = world->now - client->frame_time + client->view_delay;
    gasi_out *bytes = &client->bytes;
    gasi_out_clear(bytes);
    gasi_out_command(bytes, world,
                     &(gasi_sent_command){*command, client->tick,
                                          behind < GAS_TIME_MAX ? behind : GAS_TIME_MAX});
    const char *fault = bytes->failed ? NULL : fault_of(client, command);
    if (fault) {
        gasi_fail(world, GAS_ERROR_LIMIT, "a command was not sent, and will be undone: %s", fault);
        return 0;
    }
    gasi_out_number(&client->commands, bytes->bytes.count);
    gasi_out_rest(&client->commands, gasi_in_from(bytes));
    client->side.out_of_memory |= bytes->failed || client->commands.failed;
    if (client->side.out_of_memory) return 0;
    gasi_post(&client->channel, gasi_in_from(bytes));
    client->has_news = true;
    client->side.causer = command->actor;
    return gasi_asked_as(client->welcome.first_command, ++client->standing.info.commands);
}

static void forget_answered(gas_client *client) {
    gasi_in in = gasi_in_from(&client->commands);
    for (; client->commands_dropped < client->frame_commands; client->commands_dropped++)
        gasi_in_counted(&in);
    gasi_out_drop(&client->commands, client->commands.bytes.count - gasi_in_left(&in));
}

/* Does those that are stamped `tick` or earlier. One that is late goes first, as on the server. */
static void replay_commands(gas_client *client, gasi_in *waiting, uint64_t *number, uint64_t tick) {
    gas_world *world = client->side.world;
    while (gasi_in_left(waiting) && !world->failed) {
        gasi_in rest = *waiting;
        gasi_sent_command sent;
        gasi_arena_reset(&client->arena);
        const bool whole = gasi_in_command(gasi_in_counted(&rest), world, &client->arena, &sent);
        if (sent.tick > tick) return;
        *waiting = rest;
        sent.command.asked_as = gasi_asked_as(client->welcome.first_command, ++*number);
        client->side.causer = sent.command.actor;
        if (whole && gasi_fit_command(world, &sent.command)) gasi_do_command(world, &sent.command);
    }
}

static void replay(gas_client *client) {
    gas_world *world = client->side.world;
    gasi_in waiting = gasi_in_from(&client->commands);
    uint64_t number = client->commands_dropped;
    client->side.station.stepping = true;
    if (client->desc.rewound) client->desc.rewound(world, client->desc.user);
    client->side.station.stepping = false;
    for (uint64_t tick = client->frame_tick; !world->failed; tick++) {
        replay_commands(client, &waiting, &number, tick);
        if (tick == client->tick) return;
        gasi_run_step(&client->side, client->welcome.tick);
    }
}

void gasi_correct(gas_client *client) {
    gas_world *world = client->side.world;
    if (client->tick < client->frame_tick) client->tick = client->frame_tick;
    client->corrected = true;
    forget_answered(client);
    gasi_clear_outbox(client->side.gathering);
    world->role = GAS_REPLAYING;
    client->mode = GASI_REPLAYING;
    gasi_rewind(client);
    if (!client->side.out_of_memory) replay(client);
    world->role = GAS_PREDICTING;
    client->mode = GASI_GOING_ON;
    gasi_bring_local_back(client);
    if (world->failed) return;
    gasi_judge_predictions(client);
    gasi_tell_changes(client);
    gasi_tell_news(client);
    gasi_tell_departures(client);
    gasi_forget_spawns(client);
    gasi_forget_known(client);
    gasi_wake_local(client);
    gasi_clear_outbox(&client->heard);
    gasi_clear_outbox(&client->replayed);
}
