/* The sequence module, as the world sees it. */
#include "sequence/actor_names.h"
#include "sequence/attachments.h"
#include "sequence/events.h"
#include "sequence/levels/levels.h"
#include "sequence/loading.h"
#include "sequence/nodes/of_actions.h"
#include "sequence/timelines/timeline.h"
#include "sequence/volumes/volumes.h"

#define RECORDS(of, layout)                                                                        \
    .type = GASI_LIST_RECORDS, .kind = GAS_KIND_##of, .row = &(layout), .on_world = true
static const gasi_list_kind LISTS[] = {
    {GASI_GRAPHS, "graphs", RECORDS(GRAPH, GASI_GRAPH), .layout = GASI_GRAPH_LAYOUT,
     .crowded = true},
    {GASI_WAITS, "graph_waits", RECORDS(GRAPH, GASI_WAIT), .layout = GASI_WAIT_LAYOUT,
     .crowded = true, .fire = gasi_fire_wait},
    {GASI_PLAYBACKS, "playbacks", RECORDS(TIMELINE, GASI_PLAYBACK), .crowded = true,
     .fire = gasi_fire_playback},
    {GASI_VOLUMES, "volumes", RECORDS(VOLUME, GASI_VOLUME)},
    {GASI_TOUCHES, "touches", .type = GASI_LIST_ROWS, .row = &GASI_TOUCH_ROW},
    {GASI_LEVEL, "level", .type = GASI_LIST_ROWS, .row = &GASI_LEVELS_ROW, .on_world = true},
    {GASI_WATCHES, "watches", .type = GASI_LIST_INBOUND, .row = &GASI_INDEX_PAGE},
    {GASI_HOME, "home", .type = GASI_LIST_ROWS, .row = &GASI_HOME_ROW, .rare = true},
    {GASI_ATTACHMENT, "attachment", .type = GASI_LIST_ROWS, .row = &GASI_ATTACHMENT_ROW,
     .rare = true},
    {GASI_MATERIALS, "materials", .type = GASI_LIST_ROWS, .row = &GASI_MATERIAL_ROW,
     .on_world = true, .rare = true},
    {GASI_LAST_VALUES, "last_values", .type = GASI_LIST_ROWS, .row = &GASI_LAST_VALUE_ROW,
     .on_world = true, .rare = true},
};

static gas_status define(gas_defs *defs) {
    gas_status status = gas_define_task_kind(defs, &GASI_GRAPH_TASK);
    if (status == GAS_OK) status = gas_define_task_kind(defs, &GASI_TIMELINE_TASK);
    if (status == GAS_OK) status = gasi_define_nodes(defs);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_LEVEL_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_ATTACHMENT_ACTIONS);
    return status == GAS_OK ? gasi_define_actions(defs, &GASI_SEQUENCE_ACTIONS) : status;
}

static void plug_into_task(gasi_linker *linker, void *def) {
    (void)linker;
    ((gasi_task_def *)def)->tell_node = gasi_tell_wait_of_task;
}

static void link_sequences(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_TASK, plug_into_task);
    gasi_link_volumes(linker);
    gasi_link_each(linker, GAS_KIND_TIMELINE, gasi_link_timeline);
    gasi_link_node_kinds(linker);
    gasi_link_graphs(linker);
    gasi_link_graph_bodies(linker);
    gasi_link_actor_names(linker);
}

static void hear(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                 const gasi_def *subject, bool as_source) {
    (void)subject;
    if (!as_source && gasi_count(world, actor, GASI_WATCHES))
        gasi_tell_events(world, actor, gasi_topic_key(GASI_TOPIC_ACTOR, 0), notice);
}

/* Its children go first, so that its volumes find them where they belong. */
static void moved(gas_world *world, gasi_actor *actor, const gas_vec3 *from) {
    gasi_move_attached(world, actor, !from);
    gasi_move_volumes(world, actor, from);
}

static void destroy(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_graph, instance, world, actor, GASI_GRAPHS) {
        instance->parting = !instance->task;
        gasi_end_graph(world, instance, NULL);
    }
    GASI_EACH(gasi_playback, playback, world, actor, GASI_PLAYBACKS)
        gasi_end_playback(world, playback);
    gasi_end_attachments(world, actor);
    gasi_end_touches(world, actor);
    gasi_lose_watched(world, actor);
}

const gasi_module GASI_SEQUENCE_MODULE = {.place = GASI_MODULE_SEQUENCE,
                                          .lists = LISTS,
                                          .list_count = GASI_COUNT(LISTS),
                                          .scratch_bytes = sizeof(gasi_replacement),
                                          .define = define,
                                          .action_defined = gasi_define_node_of_action,
                                          .declare = gasi_declare_labels,
                                          .link = link_sequences,
                                          .hear = hear,
                                          .answer = gasi_answer_wait,
                                          .moved = moved,
                                          .named = gasi_attach_named,
                                          .destroy = destroy,
                                          .forget = gasi_forget_sequences,
                                          .index = gasi_index_sequences,
                                          .adopt = gasi_adopt_sequences,
                                          .outline = gasi_outline_sequences,
                                          .mend = gasi_mend_sequences,
                                          .refresh = gasi_refresh_sequences,
                                          .orphaned = gasi_orphan_sequence,
                                          .validate = gasi_validate_sequences};
