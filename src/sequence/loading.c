/* Fitting loaded graphs and playbacks to the content as it is now. */
#include "sequence/loading.h"
#include "abilities/tasks/tasks.h"
#include "sequence/events.h"
#include "sequence/levels/levels.h"
#include "sequence/timelines/timeline.h"
#include "sequence/variables.h"
#include "world/outlines.h"

void gasi_outline_sequences(gasi_writer *writer, const gas_defs *defs, const gasi_def *def) {
    if (def->kind == GAS_KIND_GRAPH) gasi_outline_graph(writer, defs, (const gasi_graph_def *)def);
    if (def->kind == GAS_KIND_TIMELINE)
        gasi_outline_timeline(writer, (const gasi_timeline_def *)def);
}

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

static bool can_keep_wait(gasi_loading *loading, const gasi_actor *actor, const gasi_wait *wait) {
    const gasi_graph *instance = gasi_find(loading->world, actor, GASI_GRAPHS, wait->instance);
    if (!instance || instance->record.def != wait->record.def || !wait->node) return false;
    const gasi_graph_node *node = gasi_node_of(loading->world, wait);
    if (suits_node(wait, node) && !wait->timer.clock)
        return gasi_may_go_on(loading, actor, instance, node);
    gasi_note_loss(loading, NULL, "node '%s' is now of another kind", node->def.name);
    return false;
}

static void mend_wait(gasi_loading *loading, gasi_actor *actor, gasi_wait *wait) {
    if (wait->node && gasi_node_of(loading->world, wait)->kind->built->topic != GASI_TOPIC_TOUCH)
        wait->touching.count = 0;
    if (!can_keep_wait(loading, actor, wait)) {
        gasi_drop_record(loading, actor, GASI_WAITS, &wait->record, NULL);
        return;
    }
    if (wait->type == GASI_WAIT_EVENT || (wait->paused && wait->type == GASI_WAIT_LATENT))
        wait->timer.phase = GASI_STOPPED;
    gasi_retime_wait(loading, actor, wait);
}

static bool can_play_on(gasi_loading *loading, const gasi_actor *actor, gasi_playback *playback) {
    const gas_world *world = loading->world;
    const gasi_graph *instance = gasi_find(world, actor, GASI_GRAPHS, playback->instance);
    if (instance && playback->node && playback->motion &&
        !gasi_may_go_on(loading, actor, instance,
                        &gasi_graph_def_of(world, &instance->record)->nodes[playback->node - 1]))
        return false;
    return gasi_keep_between_events(loading, actor, playback);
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
    playback->rate = gasi_usable_rate(def, playback->rate, playback->loop);
    if (!can_play_on(loading, actor, playback)) {
        gasi_drop_record(loading, actor, GASI_PLAYBACKS, &playback->record, NULL);
        return;
    }
    gasi_mend_looks(world, playback);
    if (playback->at > def->length) playback->at = def->length;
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
        gasi_check_node_kinds(loading, instance);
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
    gasi_mend_levels(loading, actor);
}

void gasi_orphan_sequence(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record) {
    gasi_record *wait =
        list == GASI_TASKS ? gasi_node_wait_of(world, actor, (gasi_task *)record) : NULL;
    if (wait) gasi_tell_wait_of_task(world, wait, &(gas_task_result){.status = GAS_TASK_FAILED});
    const uint64_t serial = list == GASI_GRAPHS      ? ((gasi_graph *)record)->task
                            : list == GASI_PLAYBACKS ? ((gasi_playback *)record)->task
                                                     : 0;
    gasi_task *task = gasi_find(world, actor, GASI_TASKS, serial);
    if (task) gasi_report_status(world, actor, task, GAS_TASK_FAILED);
}

void gasi_refresh_sequences(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_adopt_sequences(world, actor);
    GASI_EACH(gasi_playback, playback, world, actor, GASI_PLAYBACKS) {
        const gasi_outline *was =
            gasi_saved_outline(loading, &gasi_timeline_of(world, playback)->def);
        if (!was || !was->same) gasi_refresh_playback(world, playback);
    }
    GASI_EACH(gasi_graph, instance, world, actor, GASI_GRAPHS) {
        instance->waiting++;
        gasi_take_settings(loading, instance);
        gasi_find_named_actors(world, instance);
        gasi_unsettle_moved_events(loading, instance);
        gasi_attach_events(world, instance, (gas_signal){.originator = actor->handle});
        gasi_stop_waiting(world, instance);
    }
}
