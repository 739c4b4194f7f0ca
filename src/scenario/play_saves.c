/* A scenario's saves. */
#include "scenario/play.h"

#include <gaskit/rollback.h>
#include <gaskit/saves.h>

static void stop(gasi_play *play, const char *path, const gas_error *error) {
    gasi_report(&play->reading.problems, (gas_problem){error->status, .file = path}, "%s",
                error->message);
    play->pending.status = GAS_OK;
    play->reading.stopped = true;
}

static void report_loss(const gas_problem *problem, void *user) {
    gasi_play *play = user;
    gasi_report(&play->reading.problems,
                (gas_problem){problem->status, problem->warning, .file = play->desc.load}, "%s",
                problem->message);
}

void gasi_start_from_save(gasi_play *play) {
    gas_blob save;
    gas_error error;
    if (gas_read_file(play->desc.load, &play->world_desc.allocator, &save, &error) != GAS_OK) {
        stop(play, NULL, &error);
        return;
    }
    const gas_load_desc desc = {play->desc.drop_unknown, .reporter = {report_loss, play}};
    const gas_status status = gas_load_world(play->world, save.data, save.size, &desc);
    gas_blob_free(&save);
    if (status != GAS_OK && status != GAS_ERROR_RUNAWAY) {
        if (!play->reading.problems.count)
            stop(play, play->desc.load, gas_world_error(play->world));
        play->pending.status = GAS_OK;
        play->reading.stopped = true;
    }
    for (size_t i = 0; i < play->script.cast_count; i++)
        play->actors[i] = gas_actor_find(play->world, play->script.cast[i].key);
}

void gasi_move_via_save(gasi_play *play) {
    gas_error error = {GAS_OK, ""};
    gas_blob save = {0};
    gas_world *fresh = gas_world_create(gas_world_defs(play->world), &play->world_desc, &error);
    if (fresh && play->desc.prepare) play->desc.prepare(fresh, play->desc.user);
    if (fresh && gas_save_world(play->world, &save) != GAS_OK)
        error = *gas_world_error(play->world);
    else if (fresh && (gas_load_world(fresh, save.data, save.size, NULL) != GAS_OK ||
                       gas_world_compare(fresh, play->world) != GAS_OK))
        error = *gas_world_error(fresh);
    gas_blob_free(&save);
    gas_world_destroy(error.status == GAS_OK ? play->world : fresh);
    if (error.status == GAS_OK) {
        play->world = fresh;
        return;
    }
    play->pending.status = GAS_OK;
    play->result.failures += error.status == GAS_ERROR_MISMATCH;
    play->reading.stopped = error.status != GAS_ERROR_MISMATCH;
    gasi_complain(&play->reading, play->at, error.status, "the move through a save failed: %s",
                  error.message);
}

void gasi_write_final_save(gasi_play *play) {
    if (gas_save_to_path(play->world, play->desc.save) != GAS_OK)
        stop(play, NULL, gas_world_error(play->world));
}
