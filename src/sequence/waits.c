/* What a graph waits for: the records, the rings that find them, and the nodes that make them. */
#include "abilities/tasks/tasks.h"
#include "sequence/signals.h"
#include "world/contexts.h"
#include "world/station.h"

/* A loop with a delay that multiplies its signals would fill the memory. A crowd may each have
 * their own, even once they are destroyed; but that is bounded too, since a loop can spawn. */
static uint64_t most_waits(const gas_world *world) {
    enum { EACH = 10, LARGEST_CROWD = 20 };
    const uint64_t limit = world->desc.max_chain_count;
    const uint64_t crowd = world->slot_count;
    return EACH * (limit + (crowd < LARGEST_CROWD * limit ? crowd : LARGEST_CROWD * limit));
}

gasi_wait *gasi_make_wait(gas_world *world, gasi_graph *instance, const gasi_graph_node *node,
                          gasi_wait_type type, const gas_signal *signal) {
    const gasi_def *def = &gasi_graph_def_of(world, &instance->record)->def;
    if (type != GASI_WAIT_EVENT && instance->waiting >= most_waits(world)) {
        gasi_runaway(world,
                     "a signal for node '%s' was dropped: its graph has %u waiting, which is all "
                     "that max_chain_count allows",
                     node->def.name, (unsigned)instance->waiting);
        return NULL;
    }
    gasi_wait *wait = gasi_record_create(world, gasi_owner_of(world, &instance->record), GASI_WAITS,
                                         def, &def->layouts[GASI_WAIT_LAYOUT]);
    if (!wait) return NULL;
    gasi_timer_init(&wait->timer, GASI_WAITS, &wait->record, 0);
    wait->signal = *signal;
    if (type != GASI_WAIT_EVENT)
        wait->audience =
            gasi_audience_of_relayed(world, gasi_owner_of(world, &wait->record)->handle);
    wait->instance = instance->record.serial;
    wait->graph = instance->record.self;
    wait->order = ++world->root.order;
    wait->node = node->number;
    wait->type = (uint8_t)type;
    return wait;
}

void gasi_set_wait_timer(gas_world *world, gasi_wait *wait, gas_time delay) {
    const gasi_actor *actor = gasi_owner_of(world, &wait->record);
    gasi_timer_set(world, actor, &wait->timer, gasi_clock_now(world, actor, 0) + delay,
                   GASI_PHASE_TASK, ++world->root.order);
}

static gasi_wait *wait_at(const gas_world *world, gasi_ref ref) {
    return gasi_at(&world->heap, ref);
}

static gasi_ref *head_of(const gasi_graph *instance, const gasi_graph_node *node) {
    return (gasi_ref *)(void *)((char *)instance + node->waits);
}

static gasi_ref *ring_of(const gas_world *world, const gasi_wait *wait) {
    gasi_graph *instance = gasi_graph_of_wait(world, wait);
    return wait->type == GASI_WAIT_SIGNAL ? &instance->delayed
                                          : head_of(instance, gasi_node_of(world, wait));
}

void gasi_link_wait(const gas_world *world, gasi_wait *wait) {
    gasi_ref *head = ring_of(world, wait);
    const gasi_ref self = wait->record.self;
    gasi_graph_of_wait(world, wait)->waiting++;
    if (!*head) {
        *head = wait->next = wait->previous = self;
        return;
    }
    wait->next = *head;
    wait->previous = wait_at(world, wait->next)->previous;
    wait_at(world, wait->previous)->next = wait_at(world, wait->next)->previous = self;
}

static void cancel_task_of_wait(gas_world *world, gasi_actor *actor, uint64_t wait) {
    gasi_task *task = gasi_record_after(world, actor, GASI_TASKS, wait);
    if (task && task->group == wait) gasi_cancel_task(world, actor, task);
}

void gasi_tell_wait_of_task(gas_world *world, gasi_record *record, const gas_task_result *result) {
    gasi_wait *wait = (gasi_wait *)record;
    if (wait->type == GASI_WAIT_LATENT) gasi_resume_wait(world, wait, result);
}

void gasi_end_wait(gas_world *world, gasi_wait *wait) {
    gasi_ref *head = ring_of(world, wait);
    wait_at(world, wait->previous)->next = wait->next;
    wait_at(world, wait->next)->previous = wait->previous;
    if (*head == wait->record.self) *head = wait->next == wait->record.self ? 0 : wait->next;
    gasi_timer_stop(world, &wait->timer);
    gasi_actor *actor = gasi_owner_of(world, &wait->record);
    gasi_record_end(world, actor, GASI_WAITS, &wait->record);
    if (gasi_count(world, actor, GASI_TASKS))
        cancel_task_of_wait(world, actor, wait->record.serial);
    gasi_stop_waiting(world, gasi_graph_of_wait(world, wait));
}

gasi_wait *gasi_next_wait(const gas_world *world, const gasi_graph *instance,
                          const gasi_graph_node *node, const gasi_wait *after) {
    const gasi_ref head = node->waits ? *head_of(instance, node) : 0;
    if (!head || (after && after->next == head)) return NULL;
    return wait_at(world, after ? after->next : head);
}

/* NULL unless the world's next timer is that of one of the instance's signals, and is due now. */
static gasi_wait *next_signal(gas_world *world, const gasi_graph *instance) {
    const gasi_timer *timer = gasi_timer_due_now(world, 0);
    gasi_wait *wait =
        timer && timer->list == GASI_WAITS ? (gasi_wait *)gasi_record_of_timer(timer) : NULL;
    return wait && wait->type == GASI_WAIT_SIGNAL && wait->graph == instance->record.self ? wait
                                                                                          : NULL;
}

void gasi_fire_wait(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset) {
    (void)offset;
    gasi_wait *wait = (gasi_wait *)record;
    if (wait->type != GASI_WAIT_SIGNAL) {
        gasi_resume_wait(world, wait, &(gas_task_result){.status = GAS_TASK_TIMED_OUT});
        return;
    }
    /* Those that are due together go ahead of whatever the first of them sends. They then share one
     * chain's limits, so a crowd goes in batches. */
    enum { BATCH = 64 };
    gasi_graph *instance = gasi_graph_of_wait(world, wait);
    for (size_t sent = 0; wait && sent < BATCH; sent++, wait = next_signal(world, instance)) {
        gasi_tell_learnt(world, (gas_audience)wait->audience, actor->handle);
        gasi_queue_signal(world, instance,
                          &(gasi_wire){gasi_node_of(world, wait), .input = wait->input,
                                       .from = wait->from, .output = wait->output},
                          &wait->signal, false);
        gasi_end_wait(world, wait);
    }
}

/* ---- Latent nodes: starting a wait, and resuming from it ---- */

typedef struct resumption {
    gas_task_result result;
    const gasi_wait *wait;
} resumption;

static void resume(gas_world *world, const gasi_reaction *reaction) {
    const resumption *why = reaction->detail;
    gasi_graph *instance = reaction->subject;
    gasi_node_call call =
        gasi_call_on(world, instance, (const gasi_graph_node *)reaction->def, why->wait->signal);
    gasi_activation act;
    gas_task_result result = why->result;
    call.awaited = why->wait->watched;
    gasi_tell_learnt(world, (gas_audience)why->wait->audience, call.shown.owner);
    const bool unanswered =
        result.status == GAS_TASK_CANCELLED || result.status == GAS_TASK_TIMED_OUT;
    if (why->wait->request && unanswered)
        gasi_announce_request(world, call.actor, &why->wait->record, why->wait->request,
                              GAS_NOTICE_REQUEST_DROPPED, NULL);
    const bool going =
        gasi_is_live(&instance->record) && (!instance->task || gasi_join_run(&call, &act));
    if (!going && result.status != GAS_TASK_FIRED)
        result = (gas_task_result){GAS_TASK_CANCELLED, .task = result.task};
    if (going || result.status != GAS_TASK_FIRED)
        call.node->kind->desc.resume(&call.shown, &result);
    gasi_leave_graph(world, instance);
}

void gasi_resume_wait(gas_world *world, gasi_wait *wait, const gas_task_result *result) {
    /* The end of a wait is the node's clean-up, so it is never dropped. */
    static const gasi_reaction_kind ENDED = {.run = resume, .drop = resume};
    static const gasi_reaction_kind FIRED = {.run = resume, .drop = gasi_drop_signal};
    gasi_graph *instance = gasi_graph_of_wait(world, wait);
    resumption *why = gasi_scratch_copy(world, &(resumption){*result, wait}, sizeof *why);
    if (why) {
        why->result.task =
            (gas_task){gasi_owner_of(world, &wait->record)->handle, wait->record.serial};
        if (result->targets.count)
            why->result.targets.items = gasi_scratch_copy(
                world, result->targets.items, result->targets.count * sizeof(gas_target));
        instance->queued++;
        gasi_queue(world, result->status == GAS_TASK_FIRED ? &FIRED : &ENDED,
                   &gasi_node_of(world, wait)->def, NULL, instance, why);
    }
    if (result->status != GAS_TASK_FIRED) gasi_end_wait(world, wait);
}

void gasi_cancel_waits(gas_world *world, gasi_graph *instance, const gasi_graph_node *node,
                       bool stopped) {
    for (gasi_wait *wait; (wait = gasi_next_wait(world, instance, node, NULL));)
        gasi_resume_wait(world, wait, &(gas_task_result){GAS_TASK_CANCELLED, .index = stopped});
}

static const gasi_node_call *use_latent(gas_node *node) {
    const gasi_node_call *call = (gasi_node_call *)node;
    if (!call || !gasi_may_act(node->world)) return NULL;
    if (!call->node->kind->desc.resume)
        gasi_fail(node->world, GAS_ERROR_INVALID,
                  "node '%s' cannot wait, as its kind has no `resume`", call->node->kind->def.name);
    else if (!gasi_is_live(&call->instance->record))
        gasi_decline(node->world, "the graph has ended");
    else
        return call;
    return NULL;
}

static gasi_wait *start_wait(const gasi_node_call *call, gas_time timeout) {
    gas_world *world = call->shown.world;
    if ((timeout != GAS_FOREVER && !gasi_use_duration(world, timeout, "the time-out")) ||
        !gasi_use_number(world, call->shown.signal.value, "the signal's value") ||
        !gasi_may_start(world))
        return NULL;
    gasi_wait *wait =
        gasi_make_wait(world, call->instance, call->node, GASI_WAIT_LATENT, &call->shown.signal);
    if (!wait) return NULL;
    wait->kind = call->node->kind->def.id;
    gasi_link_wait(world, wait);
    if (timeout > 0)
        gasi_set_wait_timer(world, wait, timeout < GAS_MILLISECOND ? GAS_MILLISECOND : timeout);
    return wait;
}

static gas_ticket finish_starting(const gasi_node_call *call, gasi_wait *wait, gas_time timeout) {
    if (!timeout)
        gasi_resume_wait(call->shown.world, wait, &(gas_task_result){.status = GAS_TASK_TIMED_OUT});
    return (gas_ticket){{call->shown.owner, wait->record.serial}, wait->check};
}

static gas_ticket wait_for_answer(gas_node *node, gas_time timeout, gas_actor watched) {
    const gasi_node_call *call = use_latent(node);
    gasi_wait *wait = call ? start_wait(call, timeout) : NULL;
    if (!wait) return (gas_ticket){.check = 0};
    wait->check = gasi_hash_add(node->world->chain.key, wait->record.seed);
    wait->watched = watched;
    return finish_starting(call, wait, timeout);
}

gas_ticket gas_node_wait(gas_node *node, gas_time timeout) {
    return wait_for_answer(node, timeout, (gas_actor){0});
}

gas_ticket gasi_wait_on(gas_node *node, gas_actor actor) {
    return wait_for_answer(node, GAS_FOREVER, actor);
}

gasi_wait *gasi_find_wait_on(const gas_world *world, gas_ticket ticket, const gasi_actor *actor) {
    gasi_wait *wait = gasi_record_of(world, GASI_WAITS, ticket.task.actor, ticket.task.serial);
    if (!wait || wait->type != GASI_WAIT_LATENT || wait->check != ticket.check) return NULL;
    return wait->watched.id == actor->handle.id ? wait : NULL;
}

void gasi_fail_forsaken_waits(gas_world *world, const char *kind,
                              bool (*will_answer)(const gas_world *world, const gasi_actor *actor,
                                                  const gasi_wait *wait)) {
    const gasi_def *def =
        gasi_defs_find(world->defs, GAS_KIND_NODE, gasi_slice_of(kind), false, NULL);
    /* The first is the world's own. */
    gas_actor owner = {0};
    do {
        GASI_EACH(gasi_wait, wait, world, gasi_actor_or_world(world, owner), GASI_WAITS) {
            if (wait->type != GASI_WAIT_LATENT || wait->kind != def->id) continue;
            const gasi_actor *actor = gasi_actor_of(world, wait->watched);
            if (!actor || !will_answer(world, actor, wait))
                gasi_resume_wait(world, wait, &(gas_task_result){.status = GAS_TASK_FAILED});
        }
        owner = gas_actor_next(world, owner);
    } while (owner.id && !world->failed);
}

gas_ticket gas_node_request(gas_node *node, gas_tag what, double amount, const gas_target *target,
                            gas_time timeout) {
    const gasi_node_call *call = use_latent(node);
    gas_world *world = call ? node->world : NULL;
    gasi_wait *wait = call && gasi_use_tag(world, what) &&
                              gasi_use_number(world, amount, "the request's amount") &&
                              gasi_use_targets(world, (gas_targets){target, target != NULL})
                          ? start_wait(call, timeout)
                          : NULL;
    if (wait) wait->request = gasi_make_box(world, sizeof(gasi_request));
    if (!wait || !wait->request) return (gas_ticket){.check = 0};
    wait->check = gasi_ticket_check(world, &wait->record, what, amount, target);
    const gasi_ref stored = gasi_store_target(world, target);
    *(gasi_request *)gasi_at(&world->heap, wait->request) =
        (gasi_request){amount, wait->check, stored, what.id};
    gasi_announce_request(world, call->actor, &wait->record, wait->request, GAS_NOTICE_REQUEST,
                          NULL);
    return finish_starting(call, wait, timeout);
}

gas_status gas_node_stop(gas_node *node) {
    const gasi_node_call *call = use_latent(node);
    if (!call) return gasi_status(node ? node->world : NULL);
    gasi_cancel_waits(node->world, call->instance, call->node, true);
    return gasi_world_status(node->world);
}

void gasi_stop_waits_on(gas_node *node, gas_actor actor) {
    const gasi_node_call *call = use_latent(node);
    if (!call) return;
    gas_world *world = node->world;
    for (gasi_wait *wait = gasi_next_wait(world, call->instance, call->node, NULL), *next; wait;
         wait = next) {
        next = gasi_next_wait(world, call->instance, call->node, wait);
        if (wait->watched.id == actor.id)
            gasi_resume_wait(world, wait, &(gas_task_result){GAS_TASK_CANCELLED, .index = true});
    }
}

size_t gas_node_pause(gas_node *node, bool paused) {
    const gasi_node_call *call = use_latent(node);
    size_t changed = 0;
    for (gasi_wait *wait = NULL;
         call && (wait = gasi_next_wait(node->world, call->instance, call->node, wait));) {
        /* A pause takes them all, so the paused ones are the oldest. */
        if (!paused && !wait->paused) break;
        if (wait->paused == paused) continue;
        changed++;
        wait->paused = paused;
        gasi_touch(node->world, call->actor);
        if (!paused && wait->mark != GAS_FOREVER)
            gasi_set_wait_timer(node->world, wait, wait->mark);
        wait->mark = paused ? gasi_time_left(node->world, call->actor, &wait->timer) : 0;
        if (paused) gasi_timer_stop(node->world, &wait->timer);
    }
    return changed;
}

bool gasi_answer_wait(gas_world *world, const gas_ticket *ticket, const gas_answer *answer,
                      gas_status *status) {
    gasi_wait *wait = gasi_record_of(world, GASI_WAITS, ticket->task.actor, ticket->task.serial);
    if (!wait || wait->type != GASI_WAIT_LATENT || wait->check != ticket->check) return false;
    if (!gasi_begin_on(world, &wait->record)) {
        *status = gasi_status(world);
        return true;
    }
    GASI_RECORD(world, GASI_DO_ANSWER, ticket->task.actor, .serial = ticket->task.serial,
                .check = ticket->check, .value = answer->value, .flag = answer->failed,
                .targets = answer->targets);
    gasi_resume_wait(world, wait,
                     &(gas_task_result){answer->failed ? GAS_TASK_FAILED : GAS_TASK_COMPLETED,
                                        .value = answer->value, .targets = answer->targets});
    *status = gasi_end(world, GAS_OK);
    return true;
}

gas_node_request_info gas_next_node_request(gas_world *world, gas_actor owner, gas_ticket after) {
    const gasi_actor *actor = gasi_use_actor_or_world(world, owner);
    gas_node_request_info info = {.amount = 0};
    const gasi_wait *wait =
        actor ? gasi_record_after(world, actor, GASI_WAITS, after.task.serial) : NULL;
    while (wait && !wait->request)
        wait = gasi_record_after(world, actor, GASI_WAITS, wait->record.serial);
    if (!wait) return info;
    const gasi_request *request = gasi_at(&world->heap, wait->request);
    info.ticket = (gas_ticket){{owner, wait->record.serial}, wait->check};
    info.what = gasi_tag_at(world, request->tag);
    info.amount = request->amount;
    if (request->target) info.target = *(gas_target *)gasi_at(&world->heap, request->target);
    return info;
}
