/* Recent frames, for scrubbing. Each is a whole copy that the world knows nothing of, so the game's
 * own snapshots stay as quick as they were, and a server or a client may have them too. A past
 * frame is read in a world of its own, which lasts for one request; the live one is never restored.
 */
#include "inspect/inspector.h"

/* For how many of the game's frames one that has been looked at is not dropped. */
enum { HOLD_FRAMES = 300 };

static gasi_kept_frame *moment_at(const gas_inspector *inspector, size_t index) {
    const gasi_kept_frames *history = &inspector->history;
    return &history->moments[(history->first + index) % inspector->desc.history_frames];
}

/* The caller now owns it. */
static gas_snapshot *take_oldest(gas_inspector *inspector) {
    gasi_kept_frames *history = &inspector->history;
    gas_snapshot *state = moment_at(inspector, 0)->state;
    history->bytes -= gas_snapshot_bytes(state);
    history->first = (history->first + 1) % inspector->desc.history_frames;
    history->count--;
    return state;
}

void gasi_forget_frames(gas_inspector *inspector) {
    while (inspector->history.count)
        gas_snapshot_destroy(take_oldest(inspector));
}

void gasi_free_history(gas_inspector *inspector) {
    gasi_forget_frames(inspector);
    if (inspector->history.moments)
        gasi_release(&inspector->memory, inspector->history.moments,
                     inspector->desc.history_frames * sizeof(gasi_kept_frame));
    inspector->history = (gasi_kept_frames){.moments = NULL};
}

bool gasi_answer_history(gasi_asking *request) {
    gas_inspector *inspector = request->inspector;
    gasi_kept_frames *history = &inspector->history;
    bool on = true;
    if (!gasi_bool_argument(request, "on", &on)) return false;
    if (!on) gasi_free_history(inspector);
    if (!on || history->moments) return true;
    history->moments =
        gasi_allocate(&inspector->memory, inspector->desc.history_frames * sizeof(gasi_kept_frame));
    return history->moments || gasi_refuse(request, "out of memory");
}

static bool is_full(const gas_inspector *inspector, size_t more_bytes) {
    const gasi_kept_frames *history = &inspector->history;
    return history->count == inspector->desc.history_frames ||
           history->bytes + more_bytes > inspector->desc.history_bytes;
}

/* A frame that there is no room or no memory for is left out. */
void gasi_keep_frame(gas_inspector *inspector) {
    gasi_kept_frames *history = &inspector->history;
    gas_world *world = inspector->world;
    if (!history->moments || world->failed) return;
    const size_t bytes = gasi_snapshot_bytes_of(world);
    gas_snapshot *state = NULL;
    while (history->count && is_full(inspector, bytes)) {
        if (history->holding && moment_at(inspector, 0)->frame == history->viewed) break;
        gas_snapshot_destroy(state);
        state = take_oldest(inspector);
    }
    if (is_full(inspector, bytes) || !gasi_snapshot_aside(world, &state)) {
        gas_snapshot_destroy(state);
        return;
    }
    *moment_at(inspector, history->count++) = (gasi_kept_frame){state, inspector->frame};
    history->bytes += gas_snapshot_bytes(state);
}

/* The latest that is not after that frame, or else the oldest. */
static const gasi_kept_frame *moment_for(const gas_inspector *inspector, uint64_t frame) {
    size_t index = inspector->history.count - 1;
    while (index && moment_at(inspector, index)->frame > frame)
        index--;
    return moment_at(inspector, index);
}

bool gasi_open_past(gasi_asking *request, uint64_t frame) {
    gas_inspector *inspector = request->inspector;
    const gas_world *live = inspector->world;
    if (!inspector->history.count) return gasi_refuse(request, "no earlier frame has been kept");
    const gasi_kept_frame *moment = moment_for(inspector, frame);
    const gas_world_desc desc = {.name_actor = gasi_name_for_request,
                                 .callback_user = request,
                                 .user = live->desc.user,
                                 .allocator = live->memory.allocator};
    gas_world *past = gas_world_create(live->defs, &desc, NULL);
    if (!past || gas_restore(past, moment->state) != GAS_OK) {
        gas_world_destroy(past);
        return gasi_refuse(request, "out of memory");
    }
    request->world = past;
    request->frame = inspector->history.viewed = moment->frame;
    inspector->history.holding = HOLD_FRAMES;
    return true;
}

void gasi_put_history(gasi_asking *request) {
    const gas_inspector *inspector = request->inspector;
    const gasi_kept_frames *history = &inspector->history;
    gasi_json_writer *json = &request->json;
    if (!history->moments) return;
    gasi_json_open_object(json, "history");
    gasi_json_count(json, "count", history->count);
    if (history->count) {
        gasi_json_count(json, "first", moment_at(inspector, 0)->frame);
        gasi_json_count(json, "last", moment_at(inspector, history->count - 1)->frame);
    }
    gasi_json_count(json, "bytes", history->bytes);
    gasi_json_close_object(json);
}
