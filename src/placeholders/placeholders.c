#include "placeholders/placeholders.h"

#include "world/journal.h"

static void *built_in(gas_defs *defs, gas_kind kind, const char *name) {
    return gasi_name_map_find(&defs->kinds[kind].by_name, gasi_slice_of(name));
}

void gasi_give_node_code(gas_defs *defs, const gas_node_kind_desc *code) {
    gasi_node_kind *kind = built_in(defs, GAS_KIND_NODE, code->name);
    kind->desc.run = code->run;
    kind->desc.resume = code->resume;
}

void gasi_give_body_code(gas_defs *defs, const gas_body_desc *code) {
    gasi_body_def *body = built_in(defs, GAS_KIND_BODY, code->name);
    body->desc.activate = code->activate;
    body->desc.callbacks.functions.items = code->callbacks.functions.items;
}

void gasi_give_task_code(gas_defs *defs, const gas_task_kind_desc *code) {
    gasi_task_def *kind = built_in(defs, GAS_KIND_TASK, code->name);
    kind->desc.start = code->start;
    kind->desc.clean_up = code->clean_up;
}

void gasi_absent_run(gas_node *node) {
    (void)node;
}

void gasi_absent_resume(gas_node *node, const gas_task_result *result) {
    (void)node, (void)result;
}

void gasi_absent_activate(gas_activation *act) {
    (void)act;
}

void gasi_absent_callback(gas_activation *act, const gas_task_result *result) {
    (void)act, (void)result;
}

gas_status gasi_refuse_task(gas_task_call *task, gas_kind kind, const void *arguments) {
    if (gasi_use_pointer(task->world, arguments, "the task's arguments"))
        gasi_bad_def(task->world, kind, gasi_read_bits(arguments, sizeof(uint64_t)));
    return gasi_status(task->world);
}

void gasi_perform_nothing(gas_world *world, const gasi_command *command, gasi_actor *origin) {
    if (!gasi_begin(world, origin)) return;
    GASI_RECORD(world, command->kind, command->actor, .time = command->time);
    gasi_end(world, GAS_OK);
}

void gasi_refuse_command(gas_world *world, gas_kind kind) {
    gasi_fail(world, GAS_ERROR_MISSING, "the command cannot be done, as no %s is defined",
              gas_kind_name(kind));
}
