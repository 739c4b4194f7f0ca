/* A client's commands as bytes. */
#include "abilities/state.h"
#include "net/messages.h"

/* What a packet may hold, after its tick, its actor and how far behind the player was. */
enum {
    WHAT = 1 << 0,
    OR_ALL = 1 << 1, /* With no `what` and no `serial`, it is for every ability. */
    SPEC = 1 << 2,   /* `serial`. If that spec has gone, the ability itself will do. */
    RUN = 1 << 3,    /* `serial`. If the ability has no run now, the command is stale. */
    FLAG = 1 << 4,
    TIME = 1 << 5,
    TARGETS = 1 << 6,
    ONE_TARGET = 1 << 7,
    INPUTS = 1 << 8,
    DATA = 1 << 9,
    ATTEMPT = 1 << 10 /* `target`, `source` and `context`. */
};

const gasi_client_command GASI_CLIENT_COMMANDS[GASI_COMMAND_KINDS] = {
#define GASI_COMMAND(...)
#define GASI_CLIENT_COMMAND(kind, call, ...) [GASI_DO_##kind] = {__VA_ARGS__},
#include "world/command_list.h"
};

static gasi_coding coding_for(const gas_world *world) {
    return (gasi_coding){{.world = world}, GAS_FOR_SERVER, .wary = true};
}

static void put_inputs(gasi_out *out, const gasi_command *command) {
    const gas_input *inputs = command->inputs.items;
    gasi_out_number(out, command->inputs.count);
    for (size_t i = 0; i < command->inputs.count; i++)
        gasi_out_number(out, gasi_id_of(inputs[i].id));
}

void gasi_out_command(gasi_out *out, const gas_world *world, const gasi_sent_command *sent) {
    const gasi_command *c = &sent->command;
    const unsigned parts = GASI_CLIENT_COMMANDS[c->kind].parts;
    gasi_coding coding = coding_for(world);
    gasi_out_number(out, sent->tick);
    gasi_out_number(out, c->kind);
    gasi_out_actor(out, c->actor);
    gasi_out_time(out, sent->behind);
    if (parts & WHAT) gasi_out_number(out, gasi_id_of(c->what));
    if (parts & (SPEC | RUN)) gasi_out_number(out, c->serial);
    if (parts & FLAG) gasi_out_number(out, c->flag);
    if (parts & TIME) gasi_out_time(out, c->time);
    if (parts & (TARGETS | ONE_TARGET)) gasi_out_targets(out, &coding, c->targets);
    if (parts & INPUTS) put_inputs(out, c);
    if (parts & DATA)
        gasi_out_fields(out, &coding, &gasi_any_def(world->defs, c->what)->layouts->all, c->data);
    if (!(parts & ATTEMPT)) return;
    gasi_out_actor(out, c->target);
    gasi_out_actor(out, c->source);
    gasi_out_context(out, &coding, c->context);
}

static void get_data(gasi_in *in, gasi_coding *coding, gasi_arena *arena, gasi_command *c) {
    const gasi_def *def = gasi_any_def(coding->place.world->defs, c->what);
    void *data = def ? gasi_in_take(in, coding, arena, 1, def->layouts->all.size + 1) : NULL;
    if (!data) return;
    gasi_start_record_state(def->layouts, data);
    gasi_in_fields(in, coding, &def->layouts->all, data);
    c->data = data;
}

static void get_inputs(gasi_in *in, gasi_coding *coding, gasi_arena *arena, gasi_command *command) {
    const gas_defs *defs = coding->place.world->defs;
    const size_t count = (size_t)gasi_in_at_most(in, GAS_MAX_INPUTS_DOWN);
    gas_input *inputs = count ? gasi_in_take(in, coding, arena, count, sizeof *inputs) : NULL;
    if (!inputs) return;
    for (size_t i = 0; i < count; i++) {
        inputs[i].id = gasi_handle_at(defs, GAS_KIND_INPUT, gasi_in_id(in, defs, GAS_KIND_INPUT));
        gasi_in_require(in, inputs[i].id);
    }
    command->inputs = (gasi_items){inputs, count, 0};
}

bool gasi_in_command(gasi_in in, const gas_world *world, gasi_arena *arena,
                     gasi_sent_command *sent) {
    gasi_coding coding = coding_for(world);
    gasi_command *c = &sent->command;
    *sent = (gasi_sent_command){.tick = gasi_in_at_most(&in, GASI_MAX_TICKS)};
    c->kind = (gasi_command_kind)gasi_in_at_most(&in, GASI_COMMAND_KINDS - 1);
    c->actor = gasi_in_actor(&in);
    sent->behind = gasi_in_time(&in, 0, GAS_TIME_MAX);
    const unsigned parts = GASI_CLIENT_COMMANDS[c->kind].parts;
    const gas_kind kind = GASI_CLIENT_COMMANDS[c->kind].what;
    if (parts & WHAT)
        c->what = gasi_handle_at(world->defs, kind, gasi_in_id(&in, world->defs, kind));
    if (parts & (SPEC | RUN)) c->serial = gasi_in_number(&in);
    if (parts & FLAG) c->flag = gasi_in_at_most(&in, 1);
    if (parts & TIME) c->time = gasi_in_time(&in, 0, GAS_TIME_MAX);
    if (parts & (TARGETS | ONE_TARGET))
        c->targets =
            gasi_in_targets(&in, &coding, arena, parts & ONE_TARGET ? 1 : GAS_MAX_COMMAND_TARGETS);
    if (parts & INPUTS) get_inputs(&in, &coding, arena, c);
    if (parts & DATA) get_data(&in, &coding, arena, c);
    if (parts & ATTEMPT) {
        c->target = gasi_in_actor(&in);
        c->source = gasi_in_actor(&in);
        c->context = gasi_in_context(&in, &coding, arena);
    }
    const bool named = c->what || !(parts & WHAT) || (parts & OR_ALL && !c->serial);
    return !in.bad && !gasi_in_left(&in) && named && !(c->target.id && c->targets.count);
}

/* That record if it is of the ability; otherwise the ability's newest, or 0. */
static uint64_t serial_meant(const gas_world *world, const gasi_actor *actor, unsigned list,
                             const gasi_command *command) {
    uint64_t newest = 0;
    GASI_EACH(gasi_record, record, world, actor, list) {
        if (record->def != gasi_id_of(command->what)) continue;
        newest = record->serial;
        if (newest == command->serial) break;
    }
    return newest;
}

bool gasi_fit_command(const gas_world *world, gasi_command *command) {
    const gasi_actor *actor = gasi_actor_of(world, command->actor);
    if (!actor || actor->proxy || (command->target.id && !gasi_actor_of(world, command->target)) ||
        (command->source.id && !gasi_actor_of(world, command->source)))
        return false;
    if (!command->serial) return true;
    const bool is_of_run = GASI_CLIENT_COMMANDS[command->kind].parts & RUN;
    command->serial = serial_meant(world, actor, is_of_run ? GASI_RUNS : GASI_SPECS, command);
    return command->serial || !is_of_run;
}
