/* The graph node `patrol`. */
#include "motion/patrols/state.h"
#include "sequence/signals.h"

#include <gaskit/nodes.h>

enum { START, PAUSE };
enum { STARTED, ARRIVED, FINISHED, INTERRUPTED };

/* A variable may have changed since the start, so only the signal's own actor picks one walker. */
static void pause_walkers(gas_node *node) {
    const gasi_source source =
        ((gasi_node_call *)node)->node->options[GASI_PATROL_OPTION_ACTOR].source;
    const gas_actor actor = gas_node_read(node, GASI_PATROL_OPTION_ACTOR).actor;
    if (actor.id && (source == GASI_INSTIGATOR || source == GASI_ORIGINATOR))
        gasi_stop_waits_on(node, actor);
    else
        gas_node_stop(node);
}

static void run(gas_node *node) {
    gas_world *world = node->world;
    if (node->input == PAUSE) {
        pause_walkers(node);
        return;
    }
    gasi_actor *actor = gasi_actor_of(world, gas_node_read(node, GASI_PATROL_OPTION_ACTOR).actor);
    const gasi_patrol_def *def = gasi_def_of(world->defs, GAS_KIND_PATROL,
                                             gas_node_read(node, GASI_PATROL_OPTION_PATROL).id);
    if (!actor || !def) {
        gas_node_fire(node, INTERRUPTED);
        return;
    }
    const gas_ticket ticket = gasi_wait_on(node, actor->handle);
    if (!ticket.task.serial) return;
    gas_node_fire(node, STARTED);
    /* The server walks a proxy, and a correction brings the node's outcome. */
    if (actor->proxy) return;
    gasi_start_patrol(world, actor, def, &(gasi_patrol_driver){.node = ticket, .fires = true});
}

static void pause_patrol_of(gas_node *node, gas_task wait) {
    gas_world *world = node->world;
    gasi_patrolling *patrol =
        gasi_patrol_of(world, gasi_actor_of(world, ((gasi_node_call *)node)->awaited));
    const gas_task *own = patrol ? &patrol->driver.node.task : NULL;
    if (own && own->actor.id == wait.actor.id && own->serial == wait.serial)
        gasi_abandon_patrol(world, patrol);
}

static void resume(gas_node *node, const gas_task_result *result) {
    if (result->status == GAS_TASK_CANCELLED) {
        pause_patrol_of(node, result->task);
        return;
    }
    node->signal.value = result->value;
    gas_node_fire(node, result->status == GAS_TASK_FIRED       ? ARRIVED
                        : result->status == GAS_TASK_COMPLETED ? FINISHED
                                                               : INTERRUPTED);
}

gasi_wait *gasi_wait_of_patrol(const gas_world *world, const gasi_patrolling *patrol) {
    gasi_wait *wait =
        gasi_find_wait_on(world, patrol->driver.node, gasi_owner_of(world, &patrol->record));
    return wait && gasi_node_of(world, wait)->kind->desc.resume == resume ? wait : NULL;
}

static bool will_answer(const gas_world *world, const gasi_actor *actor, const gasi_wait *wait) {
    const gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    return patrol && gasi_wait_of_patrol(world, patrol) == wait;
}

void gasi_reconcile_patrols(gas_world *world) {
    gasi_fail_forsaken_waits(world, "patrol", will_answer);
    for (gas_actor actor = {0}; !world->failed && (actor = gas_actor_next(world, actor)).id;) {
        gasi_patrolling *patrol = gasi_patrol_of(world, gasi_actor_of(world, actor));
        if (patrol && patrol->driver.node.task.serial && !gasi_wait_of_patrol(world, patrol))
            gasi_abandon_patrol(world, patrol);
    }
}

void gasi_join_patrol_node(gas_defs *defs) {
    gasi_give_node_code(defs, &(gas_node_kind_desc){"patrol", .run = run, .resume = resume});
}
