/* Fitting loaded graphs and playbacks to the content as it is now. */
#include "abilities/tasks/tasks.h"
#include "sequence/events.h"
#include "sequence/loading.h"
#include "sequence/timelines/timeline.h"
#include "sequence/variables.h"
#include "world/loading.h"

static bool has_task(const gas_world *world, const gasi_actor *actor, uint64_t serial,
                     size_t kind) {
    const gasi_record *task = gasi_find(world, actor, GASI_TASKS, serial);
    return task && task->def == gasi_sequence_task(world->defs, kind)->id;
}

static bool suits_node(const gasi_wait *wait, const gasi_graph_node *node) {
    const gasi_node_role role = gasi_role_of(node);
    if (wait->type == GASI_WAIT_SIGNAL)
        return node->input_names.count && role != GASI_SUBGRAPH &&
               wait->timer.phase != GASI_STOPPED;
    if (wait->type == GASI_WAIT_LATENT)
        return node->kind->desc.resume && wait->kind == node->kind->def.id;
    return role == GASI_EVENT && (gasi_is_of_actors(node) || !wait->watched.id);
}

static void mend_wait(gasi_loading *loading, gasi_actor *actor, gasi_wait *wait) {
    const gas_world *world = loading->world;
    const gasi_record *instance = gasi_find(world, actor, GASI_GRAPHS, wait->instance);
    if (wait->node && gasi_node_of(world, wait)->kind->built->topic != GASI_TOPIC_TOUCH)
        wait->touching.count = 0;
    if (!instance || instance->def != wait->record.def || !wait->node) {
        gasi_drop_record(loading, actor, GASI_WAITS, &wait->record, NULL);
    } else if (!suits_node(wait, gasi_node_of(world, wait)) || wait->timer.clock) {
        gasi_note_loss(loading, NULL, "node '%s' is now of another kind",
                       gasi_node_of(world, wait)->def.name);
        gasi_drop_record(loading, actor, GASI_WAITS, &wait->record, NULL);
    } else if (wait->type == GASI_WAIT_EVENT || (wait->paused && wait->type == GASI_WAIT_LATENT)) {
        wait->timer.phase = GASI_STOPPED;
    }
}

static void mend_playback(gasi_loading *loading, gasi_actor *actor, gasi_playback *playback) {
    const gas_world *world = loading->world;
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    const bool owned =
        playback->instance
            ? playback->node && !playback->task
            : playback->motion &&
                  (!playback->task || has_task(world, actor, playback->task, GASI_TASK_TIMELINE));
    if ((!owned && !actor->proxy) || playback->timer.clock) {
        if (playback->motion && gasi_find(world, actor, GASI_GRAPHS, playback->instance))
            gasi_note_loss(loading, NULL,
                           "the node that is playing timeline '%s' is gone, or has another",
                           def->def.name);
        gasi_drop_record(loading, actor, GASI_PLAYBACKS, &playback->record, NULL);
        return;
    }
    if (playback->at > def->length) playback->at = def->length;
    playback->rate = gasi_usable_rate(def, playback->rate, playback->loop);
    if (playback->motion != GASI_PLAYING) playback->timer.phase = GASI_STOPPED;
    if (playback->motion != GASI_PLAYING || !def->moves) playback->step.phase = GASI_STOPPED;
    if (!playback->motion || !def->camera || playback->cut > def->camera->count ||
        (playback->cut && !def->camera->groups[playback->cut - 1]))
        playback->cut = 0;
}

void gasi_mend_sequences(gasi_loading *loading, gasi_actor *actor) {
    const gas_world *world = loading->world;
    GASI_EACH(gasi_graph, instance, world, actor, GASI_GRAPHS) {
        if (instance->task && !has_task(world, actor, instance->task, GASI_TASK_GRAPH)) {
            gasi_drop_record(loading, actor, GASI_GRAPHS, &instance->record, NULL);
            continue;
        }
        const gasi_node_list timelines = gasi_graph_def_of(world, &instance->record)->timelines;
        for (size_t i = 0; i < timelines.count; i++) {
            gasi_playback *playback = gasi_playback_of_node(world, instance, timelines.items[i]);
            if (playback) playback->node = timelines.items[i]->number;
        }
    }
    GASI_EACH(gasi_wait, wait, world, actor, GASI_WAITS)
        mend_wait(loading, actor, wait);
    GASI_EACH(gasi_playback, playback, world, actor, GASI_PLAYBACKS)
        mend_playback(loading, actor, playback);
}

void gasi_orphan_sequence(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record) {
    const uint64_t serial = list == GASI_GRAPHS      ? ((gasi_graph *)record)->task
                            : list == GASI_PLAYBACKS ? ((gasi_playback *)record)->task
                                                     : 0;
    gasi_task *task = gasi_find(world, actor, GASI_TASKS, serial);
    if (task) gasi_report_status(world, actor, task, GAS_TASK_FAILED);
}

/* They are as much content as a node's options are, so a patch reaches them. */
static void take_arguments(gas_world *world, gasi_graph *instance) {
    const gasi_graph_def *def = gasi_graph_def_of(world, &instance->record);
    for (size_t i = 0; i < def->variable_names.count; i++)
        if (def->variables[i].is_argument)
            gasi_write_variable(world, instance, &def->variables[i],
                                &def->variables[i].initial.literal);
}

void gasi_refresh_sequences(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_adopt_sequences(world, actor);
    GASI_EACH(gasi_playback, playback, world, actor, GASI_PLAYBACKS)
        gasi_refresh_playback(world, playback);
    GASI_EACH(gasi_graph, instance, world, actor, GASI_GRAPHS) {
        instance->waiting++;
        take_arguments(world, instance);
        gasi_find_named_actors(world, instance);
        gasi_attach_events(world, instance, (gas_signal){.originator = actor->handle});
        gasi_stop_waiting(world, instance);
    }
}
