/* Checking a client's commands, and doing those that pass. */
#include "abilities/policies.h"
#include "net/server/server.h"
#include "replay/commands.h"

static bool is_own_or_none(const gas_server *server, const gasi_peer *peer, gas_actor actor) {
    return !actor.id || gasi_owns(gasi_tracked_of(server, actor), peer);
}

/* It may not act in another's name either. */
static bool is_own(const gas_server *server, const gasi_peer *peer, const gasi_command *command) {
    return command->actor.id && is_own_or_none(server, peer, command->actor) &&
           is_own_or_none(server, peer, command->source) &&
           (!command->context || is_own_or_none(server, peer, command->context->instigator));
}

/* A press, or a cancellation of everything, meets the policies of each ability that it reaches. */
static bool is_allowed(const gas_world *world, const gasi_command *command) {
    if (!gasi_clients_may_send(command->kind)) return false;
    const gasi_def *def = gasi_any_def(world->defs, command->what);
    if (def && def->kind == GAS_KIND_COMMAND) return gasi_is_for_clients(def);
    if (!def || def->kind != GAS_KIND_ABILITY) return true;
    return gasi_client_may_ask(world, gasi_actor_of(world, command->actor),
                               (const gasi_ability_def *)def,
                               GASI_CLIENT_COMMANDS[command->kind].policy);
}

static bool is_valid(gas_server *server, const gasi_peer *peer, const gasi_command *command,
                     gas_time lag) {
    gas_world *world = server->side.world;
    const gas_target target = {.actor = command->target};
    gas_asked asked = {GASI_CLIENT_COMMANDS[command->kind].asked,
                       peer->handle,
                       command->actor,
                       lag,
                       target.actor.id ? (gas_targets){&target, 1} : command->targets,
                       command->context,
                       .data = command->data};
    const gasi_def *def = gasi_any_def(world->defs, command->what);
    if (def && def->kind == GAS_KIND_INPUT) asked.input.id = def->handle;
    if (def && def->kind == GAS_KIND_ABILITY) asked.ability.id = def->handle;
    if (def && def->kind == GAS_KIND_COMMAND) asked.command.id = def->handle;
    if (def && def->kind == GAS_KIND_CAMERA) asked.camera.id = def->handle;
    world->rules++;
    const bool valid = server->desc.validate(world, &asked, server->desc.user);
    world->rules--;
    gasi_done_reading(world);
    return valid;
}

static gas_time lag_of(const gas_server *server, const gasi_sent_command *sent) {
    if (server->desc.ignores_lag) return 0;
    const gas_time lag = sent->behind + (gas_time)(server->tick - sent->tick) * server->desc.tick;
    return lag < server->desc.max_lag ? lag : server->desc.max_lag;
}

static gas_drop judge(gas_server *server, gasi_peer *peer, gasi_sent_command *sent) {
    gasi_command *command = &sent->command;
    const uint64_t window = (uint64_t)(server->desc.window / server->desc.tick);
    const bool lets_go = GASI_CLIENT_COMMANDS[command->kind].lets_go;
    if (peer->command_credit < (lets_go ? 1.0 - server->desc.max_commands : 1))
        return GAS_DROP_FLOODING;
    peer->command_credit--;
    if (sent->tick > server->tick || (server->tick - sent->tick > window && !lets_go))
        return GAS_DROP_UNTIMELY;
    if (!is_own(server, peer, command)) return GAS_DROP_FOREIGN;
    if (!is_allowed(server->side.world, command)) return GAS_DROP_FORBIDDEN;
    if (!gasi_fit_command(server->side.world, command)) return GAS_DROP_STALE;
    return !server->desc.validate || is_valid(server, peer, command, lag_of(server, sent))
               ? GASI_TAKEN
               : GAS_DROP_REJECTED;
}

static void carry_out(gas_server *server, gasi_peer *peer, gasi_sent_command *sent) {
    gas_world *world = server->side.world;
    const gas_time lag = lag_of(server, sent);
    if (gas_lag_of(world, sent->command.actor) != lag) gas_set_lag(world, sent->command.actor, lag);
    sent->command.asked_as = gasi_asked_as(peer->first_command, peer->commands_read);
    gasi_note_inputs(server, gasi_tracked_of(server, sent->command.actor), &sent->command);
    server->side.causer = sent->command.actor;
    gasi_do_command(world, &sent->command);
    peer->standing.info.commands++;
}

static bool is_yet_to_come(const gas_server *server, gasi_in message) {
    const uint64_t tick = gasi_in_number(&message);
    return tick > server->tick &&
           tick - server->tick <= (uint64_t)(server->desc.window / server->desc.tick);
}

/* False if none is due. */
static bool take_next(gas_server *server, gasi_peer *peer, gas_drop *drop) {
    const gas_world *world = server->side.world;
    gasi_in message;
    if (world->failed || peer->dismissal || !gasi_peek_message(&peer->channel, &message))
        return false;
    if (message.bad) {
        peer->standing.info.dropped[GAS_DROP_OVERSIZED]++;
        gasi_end_peer(server, peer, GAS_BROKEN, "a command was past the limit of 16 KB");
        return false;
    }
    if (is_yet_to_come(server, message)) return false;
    gasi_sent_command sent;
    gasi_arena_reset(&server->arena);
    const bool whole = gasi_in_command(message, world, &server->arena, &sent);
    gasi_pop_message(&peer->channel, message);
    peer->commands_read++;
    *drop = whole ? judge(server, peer, &sent) : GAS_DROP_MALFORMED;
    if (*drop == GASI_TAKEN)
        carry_out(server, peer, &sent);
    else
        peer->standing.info.dropped[*drop]++;
    return true;
}

void gasi_obey(gas_server *server, gasi_peer *peer) {
    gas_drop drop;
    while (take_next(server, peer, &drop))
        continue;
}

gas_status gas_server_obey_next(gas_server *server, gas_peer peer) {
    gasi_side *side = (gasi_side *)server;
    gasi_peer *found = gasi_use_side(side, "gas_server_obey_next") && gasi_use_world(side->world)
                           ? gasi_use_peer(server, peer)
                           : NULL;
    if (!found) return gasi_side_status(side);
    gas_drop drop = GASI_TAKEN;
    side->advancing = true;
    gasi_settle_inputs(server);
    const bool was_due = gasi_is_joined(found) && take_next(server, found, &drop);
    side->advancing = false;
    if (side->world->failed) return gasi_no_memory(side->world);
    if (!was_due) return gasi_decline(side->world, "no command of that client's is due");
    if (drop != GASI_TAKEN) return gasi_decline(side->world, "the client's command was dropped");
    return GAS_OK;
}
