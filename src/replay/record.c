/* Recording. */
#include "replay/commands.h"

#include "abilities/targeting.h"
#include "world/events.h"
#include "world/station.h"
#include "world/walk.h"

#include <gaskit/replays.h>
#include <gaskit/rollback.h>

typedef struct recorder {
    gasi_journal journal;
    gasi_encoder encoder;
    gas_record_desc desc;
    gas_recording_info info;
    uint64_t calls; /* The world's count, as of the last that a replay will match. */
} recorder;

static void put_save(recorder *r, gasi_entry_code code) {
    gasi_encoder *encoder = &r->encoder;
    gas_blob save = {0};
    if (!encoder->status) encoder->status = gasi_encode_world(encoder->place.world, &save, NULL);
    gasi_put_number(encoder, code);
    gasi_put_number(encoder, save.size);
    gasi_put_bytes(encoder, save.data, save.size);
    gas_blob_free(&save);
    r->info.saves += code == GASI_ENTRY_SAVE;
}

static void keep_command(gas_world *world, const gasi_command *command) {
    recorder *r = (recorder *)world->journal;
    if (world->calls != r->calls + 1) put_save(r, GASI_ENTRY_SAVE);
    r->calls = world->calls;
    r->info.commands++;
    gasi_put_number(&r->encoder, GASI_ENTRY_COMMAND);
    gasi_put_command(&r->encoder, command);
}

static void end_frame(gas_world *world) {
    recorder *r = (recorder *)world->journal;
    if (++r->info.frames % r->desc.check_every || r->encoder.status) {
        gasi_put_number(&r->encoder, GASI_ENTRY_FRAME);
        return;
    }
    unsigned char hash[sizeof(uint64_t)];
    gasi_put_fixed(hash, sizeof hash, gas_world_hash(world));
    if (r->desc.keep_states) put_save(r, GASI_ENTRY_STATE);
    gasi_put_number(&r->encoder, GASI_ENTRY_HASH);
    gasi_put_bytes(&r->encoder, hash, sizeof hash);
}

/* What is asked outside a command, a replay will not ask. */
static gasi_encoder *start_answer(gas_world *world, gasi_entry_code code) {
    recorder *r = (recorder *)world->journal;
    if (!world->depth || world->calls != r->calls || world->reporting) return NULL;
    gasi_put_number(&r->encoder, code);
    return &r->encoder;
}

static void keep_hits(gas_world *world, const gas_hits *hits) {
    gasi_encoder *encoder = start_answer(world, GASI_ENTRY_HITS);
    if (!encoder) return;
    gasi_put_shape(encoder, &GASI_TARGET);
    gasi_put_number(encoder, gasi_hit_count(hits));
    for (size_t i = 0; i < gasi_hit_count(hits); i++)
        gasi_put_fields(encoder, &GASI_TARGET, gasi_hit_at(hits, i));
}

static void keep_answer(gas_world *world, void *bytes, size_t size) {
    gasi_encoder *encoder = start_answer(world, GASI_ENTRY_ANSWER);
    if (!encoder) return;
    gasi_put_number(encoder, size);
    gasi_put_bytes(encoder, bytes, size);
}

static void stop(gas_world *world) {
    recorder *r = (recorder *)world->journal;
    world->journal = NULL;
    gasi_free_encoder(&r->encoder);
    gasi_release(&r->encoder.memory, r, sizeof *r);
}

static recorder *recorder_of(const gas_world *world) {
    return world && world->journal && world->journal->close == stop ? (recorder *)world->journal
                                                                    : NULL;
}

gas_status gas_start_recording_sized(gas_world *world, const gas_record_desc *desc, size_t size) {
    gas_record_desc spare;
    desc = gasi_use_whole_world(world, "gas_start_recording") && gasi_use_world(world)
               ? gasi_use_sized(world, &spare, sizeof spare, desc, size)
               : NULL;
    if (!desc) return gasi_status(world);
    if (world->journal)
        return gasi_fail(world, GAS_ERROR_NOT_ALLOWED, "the world is already being recorded");
    gasi_encoder encoder = gasi_start_encoding(world);
    recorder *r = gasi_allocate(&encoder.memory, sizeof *r);
    if (!r) return gasi_no_memory(world);
    *r = (recorder){{keep_command, end_frame, NULL, keep_hits, keep_answer, stop},
                    encoder,
                    *desc,
                    .calls = world->calls};
    if (!r->desc.check_every) r->desc.check_every = 1;
    world->journal = &r->journal;
    gasi_put_number(&r->encoder, GASI_HASH_VERSION);
    put_save(r, GASI_ENTRY_SAVE);
    if (!r->encoder.status) return GAS_OK;
    gas_error error;
    gasi_finish_encoding(&r->encoder, GASI_REPLAY_SAVE, &(gas_blob){0}, &error);
    stop(world);
    return gasi_fail_with(world, &error);
}

gas_status gas_save_recording(gas_world *world, gas_blob *replay) {
    if (replay) *replay = (gas_blob){0};
    if (!gasi_use_idle(world, "gas_save_recording") ||
        !gasi_use_pointer(world, replay, "the blob to fill in"))
        return gasi_status(world);
    recorder *r = recorder_of(world);
    if (!r)
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "the world is not being recorded; call gas_start_recording");
    /* The replay of a game that has failed is worth having. */
    if (world->calls != r->calls && !world->failed) {
        put_save(r, GASI_ENTRY_SAVE);
        r->calls = world->calls;
    }
    gas_error error;
    return gasi_finish_encoding(&r->encoder, GASI_REPLAY_SAVE, replay, &error) == GAS_OK
               ? GAS_OK
               : gasi_fail_with(world, &error);
}

gas_status gas_stop_recording(gas_world *world) {
    if (!gasi_use_idle(world, "gas_stop_recording")) return gasi_status(world);
    if (recorder_of(world)) stop(world);
    return GAS_OK;
}

gas_recording_info gas_recording_of(const gas_world *world) {
    const recorder *r = recorder_of(world);
    gas_recording_info info = r ? r->info : (gas_recording_info){0};
    if (r) info.bytes = r->encoder.data.count;
    return info;
}
