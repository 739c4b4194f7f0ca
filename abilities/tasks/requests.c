/* Tasks that wait for the host's answer. */
#include "abilities/tasks/tasks.h"
#include "world/contexts.h"

typedef struct request_arguments {
    gas_tag what;
    double amount;
    const gas_target *target;
} request_arguments;

void gasi_announce_request(gas_world *world, gasi_actor *actor, const gasi_record *asker,
                           gasi_ref box, gas_notice_kind kind, const gasi_def *ability) {
    const gasi_request *request = gasi_at(&world->heap, box);
    const gasi_component *component = gasi_component_of(world, actor);
    const gas_context context = {.causer = component ? component->avatar : actor->key,
                                 .hit = request->target ? gasi_at(&world->heap, request->target)
                                                        : NULL};
    gas_notice *notice = gasi_notice(world, actor, kind);
    if (!notice) return;
    notice->tag = gasi_tag_at(world, request->tag);
    notice->amount = request->amount;
    notice->ability.id = ability ? ability->handle : 0;
    notice->context = &context;
    notice->task = (gas_task){actor->handle, asker->serial};
    notice->ticket_check = request->check;
    gasi_announce(world, actor, notice, ability);
}

/* A restore rewinds handles, so a ticket also carries what was asked, and by which chain. */
uint64_t gasi_ticket_check(const gas_world *world, const gasi_record *asker, gas_tag what,
                           double amount, const gas_target *aim) {
    const gas_target target = aim ? *aim : (gas_target){.part = 0};
    const double numbers[] = {amount, what.id, target.point.x, target.point.y, target.point.z};
    uint64_t bits[GASI_COUNT(numbers)];
    memcpy(bits, numbers, sizeof bits);
    uint64_t check = gasi_hash_add(gasi_hash_add(world->chain.key, asker->seed), target.actor.id);
    for (size_t i = 0; i < GASI_COUNT(bits); i++)
        check = gasi_hash_add(check, bits[i]);
    return check;
}

gas_status gas_task_request(gas_task_call *shown, gas_tag what, double amount,
                            const gas_target *target) {
    const gasi_task_call *call = (gasi_task_call *)shown;
    if (!call) return GAS_ERROR_NULL;
    gas_world *world = shown->world;
    gasi_task *task = call->task;
    if (!gasi_prepare(world, 0) || !gasi_use_tag(world, what) ||
        !gasi_use_number(world, amount, "the request's amount") ||
        !gasi_use_targets(world, (gas_targets){target, target != NULL}))
        return gasi_status(world);
    if (task->request)
        return gasi_fail(world, GAS_ERROR_INVALID, "the task has already made its request");
    if (!gasi_is_waiting(task)) return GAS_OK;
    task->request = gasi_make_box(world, sizeof(gasi_request));
    if (!task->request) return gasi_status(world);
    const gasi_ref stored = gasi_store_target(world, target);
    *(gasi_request *)gasi_at(&world->heap, task->request) = (gasi_request){
        amount, gasi_ticket_check(world, &task->record, what, amount, target), stored, what.id};
    gasi_run *run = gasi_run_of(world, call->actor, task);
    if (run) {
        run->needs_avatar = true;
        gasi_touch(world, call->actor);
    }
    gasi_announce_request(world, call->actor, &task->record, task->request, GAS_NOTICE_REQUEST,
                          run ? &gasi_ability_of(world, &run->record)->def : NULL);
    return gasi_world_status(world);
}

static gas_status start(gas_task_call *task, const void *given) {
    const request_arguments *arguments = given;
    return gas_task_request(task, arguments->what, arguments->amount, arguments->target);
}

const gas_task_kind_desc GASI_REQUEST_TASK = {.name = "gas.request", .start = start};

gas_task gas_wait_request(gas_activation *act, gas_tag what, double amount,
                          const gas_target *target, gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_REQUEST, &(request_arguments){what, amount, target},
                               callback);
}

gas_status gas_answer_request(gas_world *world, gas_ticket ticket, const gas_answer *answer) {
    answer = GASI_OR_ZEROED(gas_answer, answer);
    if (!gasi_use_world(world) || !gasi_use_number(world, answer->value, "the answer's value") ||
        !gasi_use_targets(world, answer->targets))
        return gasi_status(world);
    if (!ticket.task.serial) return gasi_fail(world, GAS_ERROR_ZERO_HANDLE, "the ticket is zero");
    gasi_task *task = gasi_record_of(world, GASI_TASKS, ticket.task.actor, ticket.task.serial);
    gas_status status;
    for (size_t i = 0; !task && i < GASI_MODULE_COUNT; i++) {
        const gasi_module *module = world->defs->modules[i];
        if (module->answer && module->answer(world, &ticket, answer, &status)) return status;
    }
    if (!task || task->ending || !task->request ||
        ((gasi_request *)gasi_at(&world->heap, task->request))->check != ticket.check)
        return gasi_decline(world, "nothing waits for this answer: it is late or repeated, or its "
                                   "request was rolled back");
    gasi_actor *owner = gasi_begin_on(world, &task->record);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ANSWER, owner->handle, .serial = ticket.task.serial,
                .check = ticket.check, .value = answer->value, .flag = answer->failed,
                .targets = answer->targets);
    const gasi_task_def *kind = gasi_kind_of(world, task);
    const gasi_layout *special = &kind->def.layouts->special;
    if (answer->failed || !kind->desc.outlasts_answer)
        gasi_report_task(world, owner, task,
                         &(gas_task_result){answer->failed ? GAS_TASK_FAILED : GAS_TASK_COMPLETED,
                                            .value = answer->value, .targets = answer->targets});
    gasi_free_fields(world, special, task);
    return gasi_end(world, GAS_OK);
}
