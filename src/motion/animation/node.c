/* The graph node play_montage. */
#include "motion/animation/packing.h"
#include "sequence/signals.h"
#include "world/queue.h"

#include <gaskit/nodes.h>

enum { STARTED, COMPLETED, INTERRUPTED };

static void play(gas_node *node) {
    gas_world *world = node->world;
    const gas_variant section = gas_node_read(node, GASI_MONTAGE_OPTION_SECTION);
    const gas_start_montage_desc desc = {.rate =
                                             gas_node_read(node, GASI_MONTAGE_OPTION_RATE).number,
                                         .section = section.given ? section.text : NULL};
    const gas_actor actor = gas_node_read(node, GASI_MONTAGE_OPTION_ACTOR).actor;
    const gas_montage montage = {gas_node_read(node, GASI_MONTAGE_OPTION_MONTAGE).id};
    const gasi_actor *player = gasi_actor_of(world, actor);
    /* The server animates a proxy, and a correction brings the node's outcome. */
    if (player && player->proxy) {
        gasi_wait_on(node, actor);
        gas_node_fire(node, STARTED);
        return;
    }
    const uint64_t serial = player ? gas_start_montage(world, actor, montage, &desc).serial : 0;
    gasi_playing *playing = gasi_record_of(world, GASI_MONTAGES, actor, serial);
    if (playing) playing->ticket = gasi_wait_on(node, actor);
    gas_node_fire(node, playing ? STARTED : INTERRUPTED);
}

static void cancel_montage_of(gas_node *node, gas_task wait) {
    gas_world *world = node->world;
    const gasi_actor *actor = gasi_actor_of(world, ((gasi_node_call *)node)->awaited);
    if (!actor) return;
    GASI_EACH(gasi_playing, playing, world, actor, GASI_MONTAGES) {
        const gas_task own = playing->ticket.task;
        if (own.actor.id == wait.actor.id && own.serial == wait.serial &&
            gasi_is_playing(&playing->play))
            gas_cancel_montage(world, (gas_active_montage){actor->handle, playing->record.serial},
                               GAS_OWN_FADE);
    }
}

static void resume(gas_node *node, const gas_task_result *result) {
    if (result->status == GAS_TASK_CANCELLED)
        cancel_montage_of(node, result->task);
    else
        gas_node_fire(node, result->status == GAS_TASK_COMPLETED ? COMPLETED : INTERRUPTED);
}

void gasi_join_montage_node(gas_defs *defs) {
    gasi_give_node_code(defs, &(gas_node_kind_desc){"play_montage", .run = play, .resume = resume});
}

typedef struct outcome {
    gas_ticket ticket;
    bool failed;
} outcome;

static bool is_awaited(const gas_world *world, gas_ticket ticket) {
    return gasi_record_of(world, GASI_WAITS, ticket.task.actor, ticket.task.serial);
}

static const gasi_wait *wait_of(const gas_world *world, const gasi_playing *playing) {
    return gasi_find_wait_on(world, playing->ticket, gasi_owner_of(world, &playing->record));
}

static void answer(gas_world *world, const gasi_reaction *reaction) {
    const outcome *given = reaction->detail;
    if (is_awaited(world, given->ticket))
        gas_answer_request(world, given->ticket, &(gas_answer){.failed = given->failed});
}

void gasi_answer_node(gas_world *world, const gasi_playing *playing, bool completed) {
    static const gasi_reaction_kind ANSWER = {.run = answer, .drop = answer};
    if (!wait_of(world, playing)) return;
    const outcome *given =
        gasi_scratch_copy(world, &(outcome){playing->ticket, !completed}, sizeof *given);
    const gasi_def *kind =
        gasi_defs_find(world->defs, GAS_KIND_NODE, gasi_slice_of("play_montage"), false, NULL);
    if (given) gasi_queue(world, &ANSWER, kind, NULL, NULL, given);
}

static bool will_answer(const gas_world *world, const gasi_actor *actor, const gasi_wait *wait) {
    GASI_EACH(gasi_playing, playing, world, actor, GASI_MONTAGES)
        if (playing->play.stage != GASI_PLAY_FADING && wait_of(world, playing) == wait) return true;
    return false;
}

void gasi_reconcile_montages(gas_world *world) {
    gasi_fail_forsaken_waits(world, "play_montage", will_answer);
    for (gas_actor actor = {0}; !world->failed && (actor = gas_actor_next(world, actor)).id;)
        GASI_EACH(gasi_playing, playing, world, gasi_actor_of(world, actor), GASI_MONTAGES)
            if (playing->ticket.task.serial && gasi_is_playing(&playing->play) &&
                !wait_of(world, playing))
                gas_cancel_montage(world, (gas_active_montage){actor, playing->record.serial},
                                   GAS_OWN_FADE);
}
