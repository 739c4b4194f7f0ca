/* The game's own commands and answers. */
#include "world/journal.h"
#include "world/queue.h"
#include "world/station.h"

#include <gaskit/replays.h>

typedef struct command_def {
    gasi_def def;
    gas_command_desc desc;
    const void *initial;
} command_def;

typedef struct submission {
    gas_actor actor;
    const void *data;
} submission;

bool gasi_is_for_clients(const gasi_def *def) {
    return ((const command_def *)def)->desc.from_clients;
}

void gasi_note_command(gas_world *world, gasi_command *command) {
    command->asked_as = world->asked_as;
    if (!command->asked_as && gasi_is_client(world) && !world->station->stepping)
        command->asked_as = world->station->send(world, command);
    if (world->journal) world->journal->command(world, command);
    gasi_actor *origin = world->chain.origin;
    if (!command->asked_as || !origin) return;
    origin->chains = command->asked_as;
    gasi_touch(world, origin);
    world->chain.key = gasi_hash_add(origin->identity, origin->chains);
    world->asked_chain = world->chain.number;
}

gas_status gas_define_command(gas_defs *defs, const gas_command_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_COMMAND, sizeof(command_def), &GASI_COMMAND_KEYS,
                               desc);
}

void gasi_link_command(gasi_linker *linker, void *def) {
    command_def *command = def;
    const gas_state_desc *data = &command->desc.data;
    command->def.layouts[0] = gasi_link_layout(linker, &(gasi_layout){0}, NULL, data);
    command->initial = data->initial ? data->initial : gasi_link_take(linker, 1, data->size);
}

static void run_command(gas_world *world, const gasi_reaction *reaction) {
    const gas_command_desc *desc = &((const command_def *)reaction->def)->desc;
    const submission *given = reaction->detail;
    desc->run(world, given->actor, desc->data.size ? given->data : NULL, desc->user);
}

gas_status gas_submit(gas_world *world, gas_actor actor, gas_command command, const void *data) {
    static const gasi_reaction_kind RUN = {.run = run_command};
    const command_def *def =
        gasi_use_world(world) ? gasi_use_def(world, GAS_KIND_COMMAND, command.id) : NULL;
    gasi_actor *owner = def && actor.id ? gasi_use_actor(world, actor) : NULL;
    if (def && gasi_is_clients_own_call(world) && !(def->desc.from_clients && actor.id))
        return gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
                         "a client can submit command '%s' only if it is `from_clients`, and only "
                         "for an actor that it owns",
                         def->def.name);
    if (!def || (actor.id && !owner) || !gasi_may_start(world) || !gasi_begin(world, owner))
        return gasi_status(world);
    if (!data) data = def->initial;
    GASI_RECORD(world, GASI_DO_SUBMIT, actor, command.id, .data = data);
    const submission given = {actor, gasi_scratch_copy(world, data, def->desc.data.size)};
    const submission *kept = gasi_scratch_copy(world, &given, sizeof given);
    if (kept) gasi_queue(world, &RUN, &def->def, NULL, NULL, kept);
    return gasi_end(world, GAS_OK);
}

gas_status gas_host_answer(gas_world *world, void *answer, size_t size) {
    if (!gasi_use_world(world) || !gasi_use_pointer(world, answer, "the answer"))
        return gasi_status(world);
    if (world->journal && world->journal->answer) world->journal->answer(world, answer, size);
    return GAS_OK;
}
