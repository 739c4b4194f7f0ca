#include "replay/tape.h"

#include "core/paths.h"

#include <errno.h>

/* The saves among its entries have outlines of their own. */
static void start_encoding(gasi_tape *tape) {
    tape->encoder = gasi_start_encoding(tape->world);
    tape->encoder.without_outlines = true;
}

void gasi_start_tape(gasi_tape *tape, gas_world *world) {
    *tape = (gasi_tape){.world = world};
    start_encoding(tape);
}

/* The call that is under way has not failed, so the world's error stays as it was. */
static void cut(gasi_tape *tape, const gas_error *cause, gas_recording_info kept) {
    gas_world *world = tape->world;
    tape->info = kept;
    gasi_set_error(&tape->failure, cause->status, "the recording ends after frame %zu: %s",
                   kept.frames, cause->message);
    const gas_error before = *gas_world_error(world);
    gasi_fail_with(world, &tape->failure);
    world->error = before;
}

static gas_status fail_to_write(const gasi_tape *tape, gas_error *error) {
    return gasi_set_error(error, GAS_ERROR_FILE, "%s: it cannot be written: %s", tape->path,
                          strerror(errno));
}

static void mark(gasi_tape *tape) {
    const gasi_encoder *encoder = &tape->encoder;
    tape->whole = (gasi_tape_mark){encoder->data.count,         encoder->names.count,
                                   encoder->names.bytes.count,  encoder->shapes.count,
                                   encoder->shapes.bytes.count, tape->info};
}

/* The encoder's look-ups are left wrong, so it is good only for finishing. */
static void wind_back(gasi_tape *tape) {
    gasi_encoder *encoder = &tape->encoder;
    encoder->status = GAS_OK;
    encoder->data.count = tape->whole.data;
    encoder->names.count = tape->whole.names;
    encoder->names.bytes.count = tape->whole.name_bytes;
    encoder->shapes.count = tape->whole.shapes;
    encoder->shapes.bytes.count = tape->whole.shape_bytes;
    tape->info = tape->whole.info;
}

/* Each part has names and shapes of its own, so nothing grows with the recording. */
static void start_next_part(gasi_tape *tape, size_t bytes_written) {
    tape->info.bytes += bytes_written;
    tape->in_file = tape->info;
    gasi_free_encoder(&tape->encoder);
    start_encoding(tape);
    mark(tape);
}

gas_status gasi_move_tape_to_file(gasi_tape *tape, const char *path, gas_error *error) {
    gasi_print(tape->path, sizeof tape->path, "%s", path);
    gas_blob part;
    gas_status status = gasi_finish_encoding(&tape->encoder, GASI_REPLAY_SAVE, &part, error);
    if (status == GAS_OK) status = gas_write_file(path, part.data, part.size, error);
    start_next_part(tape, part.size);
    gas_blob_free(&part);
    if (status != GAS_OK) return status;
    tape->file = gasi_open_file(path, "ab");
    if (!tape->file) return fail_to_write(tape, error);
    /* A buffer would try again, when the file is closed, after bytes that were lost. */
    (void)setvbuf(tape->file, NULL, _IONBF, 0);
    return GAS_OK;
}

static gas_status write_part(gasi_tape *tape, gas_error *error) {
    if (!tape->file || !tape->encoder.data.count) return GAS_OK;
    gas_blob part;
    gas_status status = gasi_finish_encoding(&tape->encoder, GASI_REPLAY_SAVE, &part, error);
    if (status != GAS_OK) return status;
    errno = EIO;
    if (fwrite(part.data, 1, part.size, tape->file) == part.size)
        start_next_part(tape, part.size);
    else
        status = fail_to_write(tape, error);
    gas_blob_free(&part);
    return status;
}

void gasi_flush_tape(gasi_tape *tape) {
    gas_error error;
    if (!gasi_is_cut(tape) && write_part(tape, &error) != GAS_OK) cut(tape, &error, tape->in_file);
}

bool gasi_check_tape(gasi_tape *tape) {
    if (gasi_is_cut(tape) || !tape->encoder.status) return !gasi_is_cut(tape);
    gas_error cause;
    gasi_finish_encoding(&tape->encoder, GASI_REPLAY_SAVE, &(gas_blob){0}, &cause);
    wind_back(tape);
    const bool written = write_part(tape, NULL) == GAS_OK;
    cut(tape, &cause, written ? tape->info : tape->in_file);
    return false;
}

bool gasi_mark_tape(gasi_tape *tape) {
    if (!gasi_check_tape(tape)) return false;
    mark(tape);
    return true;
}

void gasi_free_tape(gasi_tape *tape) {
    if (tape->file) (void)fclose(tape->file);
    gasi_free_encoder(&tape->encoder);
}
