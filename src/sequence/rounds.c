/* Sending one signal for each of a list of actors.
 *
 * An instance has one set of variables, so two actors' signals must never be under way together.
 * The next is sent only once the instance has nothing queued. A round that another's signal starts
 * goes ahead of that one, as an inner loop does; any others go in the order in which they began.
 * Rounds are in scratch memory, and none is left when the queue has drained. */
#include "sequence/signals.h"
#include "world/queue.h"

struct gasi_round {
    gasi_round *next;
    const gasi_graph_node *node;
    gas_signal signal;
    const gas_actor *actors;
    size_t count;
    size_t sent;
    uint32_t cause; /* The place in the queue of the reaction that began it, from 1. */
    bool last;
};

void gasi_fire_for_each(gas_node *node, const gas_actor *actors, size_t count) {
    const gasi_node_call *call = (gasi_node_call *)node;
    gas_world *world = node->world;
    gasi_round *round = call->instance ? gasi_scratch(world, sizeof *round) : NULL;
    if (!round) return;
    const gas_actor *kept = count ? gasi_scratch_copy(world, actors, count * sizeof *kept) : NULL;
    gasi_round **place = &call->instance->rounds;
    while (*place && !(*place)->sent)
        place = &(*place)->next;
    *round = (gasi_round){*place,
                          call->node,
                          node->signal,
                          kept,
                          .count = kept ? count : 0,
                          .cause = (uint32_t)world->chain.current,
                          .last = call->last};
    *place = round;
}

/* Its signals count as sent by the node, so a long list is no deep chain. */
static void blame_on_round(gas_world *world, const gasi_round *round, size_t first) {
    gasi_reaction *queue = world->queue.items;
    for (size_t i = first; i < world->queue.count; i++) {
        queue[i].parent = round->cause;
        queue[i].depth = queue[round->cause - 1].depth + 1;
    }
}

void gasi_go_round(gas_world *world, gasi_graph *instance) {
    enum { EACH, DONE };
    while (instance->rounds && !instance->queued) {
        gasi_round *round = instance->rounds;
        gasi_node_call call = gasi_call_on(world, instance, round->node, round->signal);
        const bool is_done = round->sent == round->count;
        call.last = round->last;
        if (is_done) {
            instance->rounds = round->next;
        } else {
            call.shown.signal.instigator = round->actors[round->sent];
            call.shown.signal.value = (double)round->sent++;
        }
        const size_t first = world->queue.count;
        gasi_send(&call, is_done ? DONE : EACH);
        blame_on_round(world, round, first);
    }
}
