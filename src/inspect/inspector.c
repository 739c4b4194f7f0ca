/* An inspector's life, its part in each frame, and what it may do to a game. */
#include "inspect/inspector.h"

enum {
    DEFAULT_FRAMES = 600,
    MOST_FRAMES = 100000,
    DEFAULT_BYTES = 256 << 20,
    /* A game that has rolled back counts as doing so for this many frames. */
    ROLLBACK_FRAMES = 600
};

/* ---- What it may do ---- */

static const char *objection_to_any_control(const gas_inspector *inspector) {
    const gas_world *world = inspector->world;
    if (!inspector->desc.allow_control) return "the game has not set allow_control";
    if (gasi_is_client(world)) return "the game is a client, and its server has the say";
    if (inspector->rolling_back)
        return "the game is rolling back, so it would fall out of step with its peers";
    return NULL;
}

static const char *objection_to_change(const gas_world *world) {
    if (world->failed) return "the world has failed, and needs a restore";
    if (world->replayed_calls && world->replayed_calls == world->calls)
        return "the game is playing a replay, which would no longer match";
    if (world->role != GAS_AUTHORITY) return "the world is predicting or replaying another";
    return NULL;
}

const char *gasi_objection_to(const gas_inspector *inspector, gasi_privilege privilege) {
    const gas_world *world = inspector->world;
    if (privilege == GASI_LOOK) return NULL;
    const char *objection = objection_to_any_control(inspector);
    if (objection) return objection;
    if (privilege == GASI_PAUSE)
        return world->station ? "the game is a server, whose clients would time out" : NULL;
    objection = objection_to_change(world);
    if (objection || privilege == GASI_CHANGE) return objection;
    if (!inspector->desc.reload) return "the game has given no reload function";
    if (world->station) return "the game is a server, whose clients have the old content";
    if (world->journal) return "the game is being recorded, and a replay has only one content";
    return NULL;
}

/* ---- What its world tells it ---- */

static void note_replaced(gas_world *world, uint64_t calls) {
    gas_inspector *inspector = (gas_inspector *)world->watcher;
    if (!inspector->attached) return;
    gasi_undo_log(inspector, calls);
    if (world->defs == inspector->defs) {
        /* A snapshot that was taken in this frame has whatever a request did before it. */
        inspector->went_back |= calls < inspector->calls && world->now < inspector->time;
        return;
    }
    inspector->defs = world->defs;
    inspector->stop = (gasi_stop){.node = 0};
    inspector->departure_count = 0;
    gasi_forget_frames(inspector);
    gasi_find_breakpoints(inspector);
    /* With no memory for them, actors only go by their numbers. */
    (void)gasi_list_keyed_names(inspector);
}

static void close_with_world(gas_world *world) {
    gas_inspector *inspector = (gas_inspector *)world->watcher;
    gas_inspector_detach(inspector);
    inspector->world = NULL;
    world->watcher = NULL;
}

/* ---- Its life ---- */

static bool can_inspect(const gas_world *world, const gas_inspector_desc *desc, gas_error *error) {
    if (!world)
        gasi_set_error(error, GAS_ERROR_NULL, "the world is null");
    else if (world->watcher)
        gasi_set_error(error, GAS_ERROR_DUPLICATE, "the world already has an inspector");
    else if (gasi_slice_of(desc->name).length > GAS_MAX_NAME_BYTES)
        gasi_set_error(error, GAS_ERROR_LIMIT, "the game's name is over %d bytes",
                       GAS_MAX_NAME_BYTES);
    else if (desc->history_frames > MOST_FRAMES)
        gasi_set_error(error, GAS_ERROR_LIMIT, "history_frames is over %d", MOST_FRAMES);
    else
        return true;
    return false;
}

gas_inspector *gas_inspector_create(gas_world *world, const gas_inspector_desc *desc,
                                    gas_error *error) {
    desc = GASI_OR_ZEROED(gas_inspector_desc, desc);
    if (!can_inspect(world, desc, error)) return NULL;
    gasi_memory memory = {.allocator = world->memory.allocator};
    gas_inspector *inspector = gasi_allocate_zeroed(&memory, sizeof *inspector);
    if (!inspector) {
        gasi_set_no_memory(error);
        return NULL;
    }
    inspector->watcher = (gasi_watcher){gasi_hear_notice, note_replaced, close_with_world};
    inspector->world = world;
    inspector->desc = *desc;
    if (!desc->history_frames) inspector->desc.history_frames = DEFAULT_FRAMES;
    if (!desc->history_bytes) inspector->desc.history_bytes = DEFAULT_BYTES;
    gasi_print(inspector->name, sizeof inspector->name, "%s", desc->name ? desc->name : "A game");
    inspector->memory = memory;
    inspector->reply.memory = &inspector->memory;
    world->watcher = &inspector->watcher;
    return inspector;
}

void gas_inspector_destroy(gas_inspector *inspector) {
    if (!inspector) return;
    if (inspector->world) close_with_world(inspector->world);
    gasi_buffer_free(&inspector->reply);
    gasi_release(&inspector->memory, inspector, sizeof *inspector);
}

bool gasi_attach(gas_inspector *inspector) {
    if (inspector->attached) return true;
    inspector->attached = true;
    inspector->defs = inspector->world->defs;
    if (!gasi_list_keyed_names(inspector) || !gasi_open_log(inspector)) {
        gas_inspector_detach(inspector);
        return false;
    }
    inspector->session++;
    inspector->calls = 0;
    return true;
}

void gas_inspector_detach(gas_inspector *inspector) {
    if (!inspector || !inspector->attached || inspector->answering) return;
    inspector->attached = inspector->paused = inspector->went_back = false;
    inspector->steps = inspector->rolling_back = 0;
    inspector->departure_count = 0;
    gasi_close_log(inspector);
    gasi_free_history(inspector);
    gasi_free_breakpoints(inspector);
    gasi_array_free(&inspector->memory, &inspector->keyed_names, sizeof(gasi_keyed_name));
}

/* ---- A frame ---- */

/* A game that goes back and stays there is rewinding or loading. One that has caught up again by
 * its next frame is rolling back. */
static void look_for_rollback(gas_inspector *inspector) {
    if (inspector->went_back && inspector->world->now >= inspector->time)
        inspector->rolling_back = ROLLBACK_FRAMES;
    else if (inspector->rolling_back)
        inspector->rolling_back--;
    inspector->went_back = false;
    for (size_t i = 0; i < GASI_RECENT_HITS; i++)
        if (inspector->hits[i].undone) memset(&inspector->hits[i], 0, sizeof inspector->hits[i]);
}

static bool may_go_on(gas_inspector *inspector) {
    if (inspector->paused && gasi_objection_to(inspector, GASI_PAUSE)) inspector->paused = false;
    if (!inspector->paused) return true;
    if (!inspector->steps) return false;
    inspector->steps--;
    return true;
}

bool gas_inspector_frame(gas_inspector *inspector) {
    if (!inspector || !inspector->attached) return true;
    const gas_world *world = inspector->world;
    if (inspector->answering || !gasi_is_idle(world)) return true;
    look_for_rollback(inspector);
    if (inspector->history.holding) inspector->history.holding--;
    if (!may_go_on(inspector)) return false;
    /* A game that has paused itself would otherwise push out every kept frame with the same one. */
    if (world->calls == inspector->calls) return true;
    gasi_keep_frame(inspector);
    inspector->frame++;
    inspector->calls = world->calls;
    inspector->time = world->now;
    return true;
}
