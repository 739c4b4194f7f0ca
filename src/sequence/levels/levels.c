/* Starting, resetting and unloading levels. */
#include "sequence/levels/levels.h"

#include "sequence/events.h"
#include "sequence/shared_cameras.h"
#include "sequence/timelines/timeline.h"
#include "world/loading.h"

/* ---- State ---- */

typedef struct loaded_row {
    uint64_t instance; /* The serial of its own, which the world owns. */
    uint32_t graph;
    bool is_main; /* No other was loaded when it started, so graphs of no level hear of it. */
} loaded_row;

/* The one row of a spawned actor's GASI_HOME. */
typedef struct home_row {
    uint32_t level;
} home_row;

static GASI_LAYOUT(LOADED, loaded_row,
                   GASI_ID(loaded_row, graph, GRAPH, .flags = GASI_VITAL | GASI_DERIVED),
                   GASI_PLAIN(loaded_row, instance, UINT), GASI_PLAIN(loaded_row, is_main, BOOL));
GASI_LAYOUT(GASI_HOME_ROW, home_row,
            GASI_ID(home_row, level, GRAPH, .flags = GASI_VITAL | GASI_DERIVED));
GASI_LAYOUT(GASI_LEVELS_ROW, gasi_levels, GASI_PLAIN(gasi_levels, happened, UINT),
            GASI_ID(gasi_levels, sound_mode, LABEL),
            GASI_ROWS(gasi_levels, textures, &GASI_TEXTURE_ROW),
            GASI_ID(gasi_levels, sound_level, GRAPH, .flags = GASI_DERIVED),
            GASI_ROWS(gasi_levels, loaded, &LOADED), GASI_PLAIN(gasi_levels, lists_loaded, BOOL));

const gasi_levels *gasi_levels_of(const gas_world *world) {
    static const gasi_levels FRESH;
    const gasi_actor *hidden = world && !world->failed ? gasi_actor_in(world, 0) : NULL;
    return hidden && gasi_count(world, hidden, GASI_LEVEL) ? gasi_rows(world, hidden, GASI_LEVEL)
                                                           : &FRESH;
}

gasi_levels *gasi_edit_levels(gas_world *world) {
    gasi_actor *hidden = gasi_actor_in(world, 0);
    gasi_touch(world, hidden);
    if (gasi_count(world, hidden, GASI_LEVEL)) return gasi_rows(world, hidden, GASI_LEVEL);
    gasi_levels *levels =
        gasi_insert(world, gasi_open_list(world, hidden, GASI_LEVEL), 0, sizeof *levels);
    if (levels) *levels = (gasi_levels){.lists_loaded = true};
    return levels;
}

/* NULL if it is not there. */
static const loaded_row *find_loaded(const gas_world *world, const gasi_levels *levels,
                                     uint32_t graph) {
    for (size_t i = 0; i < levels->loaded.count; i++) {
        const loaded_row *row = (loaded_row *)gasi_vec_items(&world->heap, &levels->loaded) + i;
        if (row->graph == graph) return row;
    }
    return NULL;
}

/* NULL if it is not loaded, or the handle is bad. */
static const loaded_row *row_of(const gas_world *world, gas_graph level) {
    const gasi_def *def =
        world ? gasi_frozen_def(world->defs, GAS_KIND_GRAPH, level.id, NULL) : NULL;
    return def ? find_loaded(world, gasi_levels_of(world), def->id) : NULL;
}

bool gas_is_level_loaded(const gas_world *world, gas_graph level) {
    return row_of(world, level);
}

void gasi_unlist_level(gas_world *world, const gasi_graph *instance) {
    const loaded_row *row = find_loaded(world, gasi_levels_of(world), instance->level);
    if (!row || row->instance != instance->record.serial ||
        gasi_owner_of(world, &instance->record)->handle.id)
        return;
    gasi_vec *loaded = &gasi_edit_levels(world)->loaded;
    const loaded_row *first = gasi_vec_items(&world->heap, loaded);
    gasi_vec_remove(&world->heap, loaded, (size_t)(row - first), sizeof *row);
}

/* 1.0.0 did not say which of the world's graphs were levels, so each is taken for one. */
static void list_old_levels(gasi_loading *loading, gasi_actor *hidden, gasi_levels *levels) {
    gas_world *world = loading->world;
    levels->lists_loaded = true;
    if (!(levels->happened & 1U << GAS_LEVEL_STARTUP)) return;
    GASI_EACH(gasi_graph, instance, world, hidden, GASI_GRAPHS) {
        if (find_loaded(world, levels, instance->record.def)) continue;
        const loaded_row added = {instance->record.serial, instance->record.def,
                                  !levels->loaded.count};
        loaded_row *row =
            gasi_vec_insert(&world->heap, &levels->loaded, levels->loaded.count, sizeof *row);
        if (!row) {
            loading->out_of_memory = true;
            return;
        }
        *row = added;
        instance->level = instance->record.def;
    }
}

void gasi_mend_levels(gasi_loading *loading, gasi_actor *actor) {
    const gas_world *world = loading->world;
    if (actor->handle.id || actor->proxy || !gasi_count(world, actor, GASI_LEVEL)) return;
    gasi_levels *levels = gasi_rows(world, actor, GASI_LEVEL);
    if (!levels->lists_loaded) list_old_levels(loading, actor, levels);
    loaded_row *rows = gasi_vec_items(&world->heap, &levels->loaded);
    const uint32_t count = levels->loaded.count;
    levels->loaded.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const gasi_graph *instance = gasi_find(world, actor, GASI_GRAPHS, rows[i].instance);
        if (instance && rows[i].graph && instance->level == rows[i].graph &&
            !find_loaded(world, levels, rows[i].graph))
            rows[levels->loaded.count++] = rows[i];
    }
}

/* ---- Spawned actors ---- */

static uint32_t home_of(const gas_world *world, const gasi_actor *actor) {
    if (!gasi_count(world, actor, GASI_HOME)) return 0;
    return ((const home_row *)gasi_rows(world, actor, GASI_HOME))->level;
}

void gasi_claim_for_level(const gasi_node_call *call, gas_actor spawned) {
    gas_world *world = call->shown.world;
    const uint32_t level = gasi_level_of_node(call);
    gasi_actor *actor = level ? gasi_actor_of(world, spawned) : NULL;
    if (!actor || call->instance->parting || gasi_count(world, actor, GASI_HOME)) return;
    home_row *row = gasi_insert(world, gasi_open_list(world, actor, GASI_HOME), 0, sizeof *row);
    if (row) row->level = level;
    gasi_touch(world, actor);
}

gas_graph gas_level_of(gas_world *world, gas_actor actor) {
    const gasi_actor *found = gasi_use_actor(world, actor);
    return (gas_graph){found ? gasi_handle_at(world->defs, GAS_KIND_GRAPH, home_of(world, found))
                             : 0};
}

gas_status gas_outlast_level(gas_world *world, gas_actor actor) {
    gasi_actor *found = gasi_use_actor(world, actor);
    if (!found || !gasi_begin(world, found)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_OUTLAST_LEVEL, .actor = actor);
    if (gasi_count(world, found, GASI_HOME)) gasi_used_list(world, found, GASI_HOME)->count = 0;
    gasi_touch(world, found);
    return gasi_end(world, GAS_OK);
}

/* ---- Events ---- */

const char *gas_level_event_name(gas_level_event event) {
    static const char *const NAMES[] = {"startup", "loaded",     "beginning",
                                        "reset",   "game_ended", "unloaded"};
    return (unsigned)event < GASI_COUNT(NAMES) ? NAMES[event] : "(not a level event)";
}

bool gas_level_event_has_happened(const gas_world *world, gas_level_event event) {
    return (unsigned)event <= GAS_LEVEL_UNLOADED && gasi_levels_of(world)->happened >> event & 1;
}

static bool is_for_all(const gas_world *world, const gas_notice *notice) {
    const loaded_row *row = row_of(world, notice->graph);
    return !notice->graph.id || (row && row->is_main);
}

bool gasi_hears_level(const gas_world *world, const gasi_graph *instance,
                      const gas_notice *notice) {
    if (!instance->level) return is_for_all(world, notice);
    return !notice->graph.id || instance->level == gasi_id_of(notice->graph.id);
}

/* The hidden actor comes first. NULL follows the last. */
static gasi_actor *actor_after(const gas_world *world, gas_actor actor) {
    return gasi_actor_of(world, gas_actor_next(world, actor));
}

static void reset_graphs(gas_world *world, const gas_notice *notice) {
    for (gasi_actor *actor = gasi_actor_in(world, 0); actor;
         actor = actor_after(world, actor->handle)) {
        GASI_EACH(gasi_graph, instance, world, actor, GASI_GRAPHS) {
            /* An ability's graph lasts only for one run, which no reset starts again. */
            if (instance->task || !gasi_hears_level(world, instance, notice)) continue;
            const gasi_graph_def *def = gasi_graph_def_of(world, &instance->record);
            for (size_t i = 0; i < def->events.count; i++)
                gasi_rearm_event(world, instance, def->events.items[i]);
            for (size_t i = 0; i < def->timelines.count; i++)
                gasi_rearm_cut_scene(world, instance, def->timelines.items[i]);
        }
    }
}

/* A zero level is all of them. */
static void raise_event(gas_world *world, gas_graph level, gas_level_event event) {
    const gas_notice notice = {GAS_NOTICE_LEVEL, .reason = event, .graph = level};
    gasi_levels *levels = gasi_edit_levels(world);
    if (!levels) return;
    levels->happened |= 1U << event;
    if ((event == GAS_LEVEL_RESET || event == GAS_LEVEL_UNLOADED) && is_for_all(world, &notice))
        levels->happened &= ~(1U << GAS_GAME_ENDED);
    if (event == GAS_LEVEL_RESET) reset_graphs(world, &notice);
    gasi_actor *hidden = gasi_actor_in(world, 0);
    gasi_raise(world, hidden, hidden, gasi_topic_key(GASI_TOPIC_LEVEL, 0), &notice);
}

static bool use_event(gas_world *world, gas_level_event event) {
    if ((unsigned)event <= GAS_GAME_ENDED) return true;
    gasi_fail(world, GAS_ERROR_INVALID, "%d is not a gas_level_event that can be raised",
              (int)event);
    return false;
}

gas_status gas_raise_level_event(gas_world *world, gas_level_event event) {
    if (!gasi_use_world(world) || !use_event(world, event) || !gasi_begin(world, NULL))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_LEVEL_EVENT, .serial = event);
    raise_event(world, (gas_graph){0}, event);
    return gasi_end(world, GAS_OK);
}

/* Says whether a call on a loaded level has begun. If not, the error is set. */
static bool begin_on_level(gas_world *world, gas_graph level) {
    const gasi_def *def =
        gasi_use_world(world) ? gasi_use_def(world, GAS_KIND_GRAPH, level.id) : NULL;
    if (!def) return false;
    if (row_of(world, level)) return gasi_begin(world, gasi_actor_in(world, 0));
    gasi_decline(world, "the level is not loaded");
    return false;
}

gas_status gasi_tell_level(gas_world *world, gas_graph level, gas_level_event event) {
    if (!gasi_use_world(world) || !use_event(world, event) || !begin_on_level(world, level))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_TELL_LEVEL, .what = level.id, .count = event);
    raise_event(world, level, event);
    return gasi_end(world, GAS_OK);
}

gas_status gas_reset_level(gas_world *world, gas_graph level) {
    return gasi_tell_level(world, level, GAS_LEVEL_RESET);
}

/* ---- Starting ---- */

gas_graph_instance gasi_open_level(gas_world *world, gas_graph level, bool is_main) {
    const gas_graph_instance none = {{0}, 0};
    const gasi_graph_def *def = gasi_use_world(world) ? gasi_use_graph(world, level) : NULL;
    if (!def || row_of(world, level)) return none;
    gasi_actor *hidden = gasi_actor_in(world, 0);
    if (!gasi_may_start(world) ||
        !gasi_prepare_record(world, hidden, GASI_GRAPHS, def->def.layouts) ||
        !gasi_begin(world, hidden))
        return none;
    GASI_RECORD(world, GASI_DO_OPEN_LEVEL, .what = level.id, .flag = is_main);
    gasi_graph *instance = gasi_make_graph(world, hidden, def);
    gasi_levels *levels = instance ? gasi_edit_levels(world) : NULL;
    loaded_row *row =
        levels ? gasi_insert(world, &levels->loaded, levels->loaded.count, sizeof *row) : NULL;
    const gas_graph_instance handle = {{0}, row ? instance->record.serial : 0};
    if (row) {
        *row = (loaded_row){handle.serial, def->def.id, is_main};
        instance->level = def->def.id;
        gasi_launch_graph(world, instance, (gas_signal){.value = 0});
    }
    gasi_end(world, GAS_OK);
    return world->failed ? none : handle;
}

static gas_graph_instance start(gas_world *world, gas_graph level, bool is_main) {
    const loaded_row *row = row_of(world, level);
    if (row) return (gas_graph_instance){{0}, row->instance};
    const gas_graph_instance instance = gasi_open_level(world, level, is_main);
    if (!instance.serial) return instance;
    for (unsigned event = GAS_LEVEL_STARTUP; event <= GAS_LEVEL_BEGINNING; event++) {
        /* What it has set off may have unloaded it, or started it again. */
        row = row_of(world, level);
        if (row && row->instance == instance.serial)
            gasi_tell_level(world, level, (gas_level_event)event);
    }
    return world->failed ? (gas_graph_instance){{0}, 0} : instance;
}

gas_graph_instance gas_start_level(gas_world *world, gas_graph level) {
    return start(world, level, !gasi_levels_of(world)->loaded.count);
}

/* ---- Unloading ---- */

typedef void graph_visitor(gas_world *world, gasi_graph *instance);

static void visit_graphs(gas_world *world, uint32_t level, graph_visitor *visit) {
    for (gasi_actor *actor = gasi_actor_in(world, 0); actor;
         actor = actor_after(world, actor->handle))
        GASI_EACH(gasi_graph, instance, world, actor, GASI_GRAPHS)
            if (instance->level == level && !actor->proxy) visit(world, instance);
}

static void stop_graph(gas_world *world, gasi_graph *instance) {
    instance->parting = true;
    gasi_take_back_timelines(world, instance);
    gasi_end_graph(world, instance, &(gas_task_result){.status = GAS_TASK_FAILED});
}

gas_status gas_unload_level(gas_world *world, gas_graph level) {
    if (!begin_on_level(world, level)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_UNLOAD_LEVEL, .what = level.id);
    const uint32_t id = gasi_id_of(level.id);
    raise_event(world, level, GAS_LEVEL_UNLOADED);
    /* None of its events is to hear of the moves and the deaths that follow. */
    visit_graphs(world, id, gasi_detach_events);
    visit_graphs(world, id, stop_graph);
    for (gas_actor each = {0}; !world->failed && (each = gas_actor_next(world, each)).id;) {
        const gasi_actor *actor = gasi_actor_of(world, each);
        if (home_of(world, actor) == id && !actor->dying) gas_actor_destroy(world, each);
    }
    gasi_release_renderer(world, id);
    gasi_release_cameras(world, id);
    return gasi_end(world, GAS_OK);
}

gas_graph_instance gas_restart_level(gas_world *world, gas_graph level) {
    const loaded_row *row = row_of(world, level);
    if (!row) return gas_start_level(world, level);
    const bool is_main = row->is_main;
    const gas_status status = gas_unload_level(world, level);
    if (status != GAS_OK && status != GAS_ERROR_RUNAWAY) return (gas_graph_instance){{0}, 0};
    return start(world, level, is_main);
}
