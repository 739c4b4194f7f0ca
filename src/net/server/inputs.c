/* What each player really holds down. The world's idea of that is state, so it outlasts the player
 * and goes back with a restore; the server keeps its own, and puts the world's right. */
#include "abilities/state.h"
#include "net/server/server.h"

static void note_up(gasi_tracked *tracked, uint64_t input) {
    gas_input *down = tracked->inputs_down.items;
    size_t kept = 0;
    for (size_t i = 0; i < tracked->inputs_down.count; i++)
        if (down[i].id != input) down[kept++] = down[i];
    tracked->inputs_down.count = kept;
}

static void note_down(gas_server *server, gasi_tracked *tracked, uint64_t input) {
    note_up(tracked, input);
    if (tracked->inputs_down.count == GAS_MAX_INPUTS_DOWN) return;
    gas_input *added = gasi_side_push(&server->side, &tracked->inputs_down, sizeof *added);
    if (added) added->id = input;
}

void gasi_note_inputs(gas_server *server, gasi_tracked *tracked, const gasi_command *command) {
    if (command->kind == GASI_DO_PRESS) {
        note_down(server, tracked, command->what);
    } else if (command->kind == GASI_DO_RELEASE) {
        note_up(tracked, command->what);
    } else if (command->kind == GASI_DO_INPUTS_DOWN) {
        tracked->inputs_down.count = 0;
        const gas_input *inputs = command->inputs.items;
        for (size_t i = 0; i < command->inputs.count; i++)
            note_down(server, tracked, inputs[i].id);
    } else {
        return;
    }
    tracked->inputs_call = server->side.world->calls + 1;
}

void gasi_doubt_inputs(gas_server *server, gasi_tracked *tracked) {
    tracked->inputs_in_doubt = true;
    server->inputs_in_doubt = true;
}

static void settle(gas_server *server, gasi_tracked *tracked) {
    gas_world *world = server->side.world;
    const gasi_actor *actor = gasi_actor_of(world, tracked->handle);
    tracked->inputs_in_doubt = false;
    tracked->inputs_call = world->calls;
    if (!actor || (!tracked->inputs_down.count && !gasi_holds_any_input(world, actor))) return;
    tracked->inputs_call++;
    const gas_status status = gas_set_inputs_down(
        world, tracked->handle, tracked->inputs_down.items, tracked->inputs_down.count);
    if (status == GAS_ERROR_NO_MEMORY) gasi_doubt_inputs(server, tracked);
}

void gasi_release_inputs(gas_server *server, gasi_tracked *tracked) {
    tracked->inputs_down.count = 0;
    if (server->side.world->rules)
        gasi_doubt_inputs(server, tracked);
    else
        settle(server, tracked);
}

void gasi_abandon_inputs(gas_server *server, const gasi_peer *peer) {
    for (uint32_t slot = 0; slot < server->tracked.count; slot++) {
        gasi_tracked *tracked = gasi_tracked_in(server, slot);
        if (!gasi_owns(tracked, peer)) continue;
        tracked->inputs_down.count = 0;
        gasi_doubt_inputs(server, tracked);
    }
}

void gasi_settle_inputs(gas_server *server) {
    const gas_world *world = server->side.world;
    if (!server->inputs_in_doubt || world->failed) return;
    server->inputs_in_doubt = false;
    for (uint32_t slot = 0; slot < server->tracked.count; slot++) {
        gasi_tracked *tracked = gasi_tracked_in(server, slot);
        if (tracked && tracked->inputs_in_doubt) settle(server, tracked);
    }
}
