/* The records of what a graph waits for, and the rings that find them. */
#include "sequence/signals.h"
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
    gasi_graph *instance = gasi_instance_of(world, wait);
    return wait->type == GASI_WAIT_SIGNAL ? &instance->delayed
                                          : head_of(instance, gasi_node_of(world, wait));
}

void gasi_link_wait(const gas_world *world, gasi_wait *wait) {
    gasi_ref *head = ring_of(world, wait);
    const gasi_ref self = wait->record.self;
    gasi_instance_of(world, wait)->waiting++;
    if (!*head) {
        *head = wait->next = wait->previous = self;
        return;
    }
    wait->next = *head;
    wait->previous = wait_at(world, wait->next)->previous;
    wait_at(world, wait->previous)->next = wait_at(world, wait->next)->previous = self;
}

void gasi_end_wait(gas_world *world, gasi_wait *wait) {
    gasi_ref *head = ring_of(world, wait);
    wait_at(world, wait->previous)->next = wait->next;
    wait_at(world, wait->next)->previous = wait->previous;
    if (*head == wait->record.self) *head = wait->next == wait->record.self ? 0 : wait->next;
    gasi_timer_stop(world, &wait->timer);
    gasi_record_end(world, gasi_owner_of(world, &wait->record), GASI_WAITS, &wait->record);
    gasi_stop_waiting(world, gasi_instance_of(world, wait));
}

gasi_wait *gasi_next_wait(const gas_world *world, const gasi_graph *instance,
                          const gasi_graph_node *node, const gasi_wait *after) {
    const gasi_ref head = node->waits ? *head_of(instance, node) : 0;
    if (!head || (after && after->next == head)) return NULL;
    return wait_at(world, after ? after->next : head);
}

/* NULL unless the world's next timer is that of one of the instance's signals, and is due now. */
static gasi_wait *next_signal(gas_world *world, const gasi_graph *instance) {
    const gasi_timer *timer = gasi_timer_due_now(world);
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
    gasi_graph *instance = gasi_instance_of(world, wait);
    for (size_t sent = 0; wait && sent < BATCH; sent++, wait = next_signal(world, instance)) {
        gasi_tell_learnt(world, (gas_audience)wait->audience, actor->handle);
        gasi_queue_signal(world, instance,
                          &(gasi_wire){gasi_node_of(world, wait), .input = wait->input},
                          &wait->signal, false);
        gasi_end_wait(world, wait);
    }
}
