/* Recording: what goes on the tape, and when. */
#include "replay/commands.h"

#include "replay/edits.h"
#include "replay/tape.h"
#include "replay/trails.h"
#include "space/sweeps.h"
#include "world/contexts.h"
#include "world/hash.h"
#include "world/station.h"

#include <gaskit/replays.h>
#include <gaskit/rollback.h>

/* A frame that has more than this is written before it ends. */
enum { MOST_WAITING_BYTES = 64 * 1024 };

typedef struct recorder {
    gasi_journal journal;
    gasi_tape tape;
    gasi_watches watches;
    gasi_trails trails;
    uint32_t check_every;
    bool keep_states;
    uint64_t calls; /* The world's count, as of the last that a replay will match. */
} recorder;

/* NULL once its tape has been cut. */
static recorder *running_recorder(const gas_world *world) {
    recorder *r = (recorder *)world->journal;
    return gasi_is_cut(&r->tape) ? NULL : r;
}

/* A state is only ever compared, so it need not be one that loads. */
static void put_save(recorder *r, gasi_entry_code code) {
    gasi_encoder *encoder = &r->tape.encoder;
    if (encoder->status) return;
    gas_blob save;
    encoder->status = code == GASI_ENTRY_SAVE
                          ? gasi_encode_loadable_world(r->tape.world, &save, &encoder->flaw)
                          : gasi_encode_world(r->tape.world, &save, &encoder->flaw);
    gasi_put_number(encoder, code);
    gasi_put_text(encoder, (gasi_slice){save.data, save.size});
    gas_blob_free(&save);
}

static void start_from_save(recorder *r) {
    put_save(r, GASI_ENTRY_SAVE);
    r->tape.info.saves++;
    r->calls = r->tape.world->calls;
    gasi_watch_all_stores(&r->watches);
}

/* Between calls. The replay of a game that has failed is worth having as it is. */
static void catch_up(recorder *r) {
    const gas_world *world = r->tape.world;
    if (!gasi_mark_tape(&r->tape) || world->failed) return;
    if (world->calls != r->calls)
        start_from_save(r);
    else
        gasi_put_all_edits(&r->watches);
    gasi_mark_tape(&r->tape);
}

/* A replay has no other world, so it loads the actor, which comes to the same. */
static void put_copy(gasi_encoder *encoder, const gasi_command *copy) {
    if (encoder->status) return;
    gas_blob save;
    encoder->status = gasi_encode_actor(copy->from, gasi_actor_of(copy->from, copy->source), &save,
                                        &encoder->flaw);
    gasi_put_command(encoder, &(gasi_command){copy->kind, .save = {save.data, save.size}});
    gas_blob_free(&save);
}

static void keep_command(gas_world *world, const gasi_command *command) {
    recorder *r = (recorder *)world->journal;
    gasi_tape *tape = &r->tape;
    if (!gasi_mark_tape(tape)) return;
    if (world->calls != r->calls + 1)
        start_from_save(r);
    else
        gasi_put_edits_before(&r->watches, command->kind);
    r->calls = world->calls;
    if (gasi_mark_tape(tape) && tape->encoder.data.count > MOST_WAITING_BYTES)
        gasi_flush_tape(tape);
    if (gasi_is_cut(tape)) return;
    tape->info.commands++;
    if (command->kind == GASI_DO_PLACE) {
        gasi_put_number(&tape->encoder, GASI_ENTRY_MOVE);
        gasi_put_move(&tape->encoder, &r->trails, command);
    } else {
        gasi_put_number(&tape->encoder, GASI_ENTRY_COMMAND);
        (command->from ? put_copy : gasi_put_command)(&tape->encoder, command);
    }
    gasi_check_tape(tape);
}

static void put_hash(recorder *r) {
    unsigned char hash[sizeof(uint64_t)];
    gasi_put_fixed(hash, sizeof hash, gas_world_hash(r->tape.world));
    if (r->keep_states) put_save(r, GASI_ENTRY_STATE);
    gasi_put_number(&r->tape.encoder, GASI_ENTRY_HASH);
    gasi_put_bytes(&r->tape.encoder, hash, sizeof hash);
}

static void end_frame(gas_world *world) {
    recorder *r = running_recorder(world);
    if (!r) return;
    if (++r->tape.info.frames % r->check_every)
        gasi_put_number(&r->tape.encoder, GASI_ENTRY_FRAME);
    else
        put_hash(r);
    if (gasi_mark_tape(&r->tape)) gasi_flush_tape(&r->tape);
}

/* After a load or a restore, the save comes first: the host is about to write to what that made. */
static void hand_out(gas_world *world, unsigned list, const gasi_record *record) {
    recorder *r = (recorder *)world->journal;
    if (!world->depth && world->calls != r->calls) catch_up(r);
    if (!gasi_is_cut(&r->tape) && world->calls == r->calls)
        gasi_watch_state(&r->watches, list, record);
}

static void reacted(gas_world *world) {
    recorder *r = running_recorder(world);
    if (r && world->calls == r->calls) gasi_accept_reactions(&r->watches);
}

static void replace(gas_world *world, const gasi_actor *actor) {
    gasi_unwatch_actor(&((recorder *)world->journal)->watches, actor);
}

/* What is asked outside a command, a replay will not ask. */
static gasi_tape *start_answer(gas_world *world, gasi_entry_code code) {
    recorder *r = running_recorder(world);
    if (!r || !world->depth || world->calls != r->calls || world->reporting) return NULL;
    gasi_put_number(&r->tape.encoder, code);
    return &r->tape;
}

static void keep_hits(gas_world *world, const gas_hits *hits) {
    gasi_tape *tape = start_answer(world, GASI_ENTRY_HITS);
    if (!tape) return;
    const gasi_shape *shape = gasi_put_shape(&tape->encoder, &GASI_TARGET);
    gasi_put_number(&tape->encoder, hits->count);
    for (size_t i = 0; i < hits->count; i++)
        gasi_put_structs(&tape->encoder, shape, &hits->items[i].target, 1);
    gasi_check_tape(tape);
}

static void keep_answer(gas_world *world, void *bytes, size_t size) {
    gasi_tape *tape = start_answer(world, GASI_ENTRY_ANSWER);
    if (!tape) return;
    gasi_put_text(&tape->encoder, (gasi_slice){bytes, size});
    gasi_check_tape(tape);
}

static void free_recorder(recorder *r) {
    gasi_free_watches(&r->watches);
    gasi_free_trails(&r->trails);
    gasi_free_tape(&r->tape);
    gasi_release(&(gasi_memory){.allocator = r->watches.memory.allocator, .used = sizeof *r}, r,
                 sizeof *r);
}

/* Gives the error that has cut it short, if any. */
static gas_error stop(recorder *r) {
    if (r->tape.file) {
        catch_up(r);
        gasi_flush_tape(&r->tape);
    }
    const gas_error failure = r->tape.failure;
    r->tape.world->journal = NULL;
    free_recorder(r);
    return failure;
}

static void close_with_world(gas_world *world) {
    stop((recorder *)world->journal);
}

static const gasi_journal RECORDING = {.command = keep_command,
                                       .end_frame = end_frame,
                                       .hand_out = hand_out,
                                       .reacted = reacted,
                                       .replace = replace,
                                       .keep_hits = keep_hits,
                                       .answer = keep_answer,
                                       .close = close_with_world};

static recorder *recorder_of(const gas_world *world) {
    if (!world || !world->journal || world->journal->close != close_with_world) return NULL;
    return (recorder *)world->journal;
}

static gas_status put_beginning(recorder *r, const char *path, gas_error *error) {
    gasi_put_number(&r->tape.encoder, GASI_HASH_VERSION);
    start_from_save(r);
    if (r->tape.encoder.status)
        return gasi_finish_encoding(&r->tape.encoder, GASI_REPLAY_SAVE, &(gas_blob){0}, error);
    gasi_mark_tape(&r->tape);
    return path ? gasi_move_tape_to_file(&r->tape, path, error) : GAS_OK;
}

gas_status gas_start_recording(gas_world *world, const gas_record_desc *desc) {
    desc = GASI_OR_ZEROED(gas_record_desc, desc);
    if (!gasi_use_whole_world(world, "gas_start_recording") || !gasi_use_world(world))
        return gasi_status(world);
    if (world->journal)
        return gasi_fail(world, GAS_ERROR_NOT_ALLOWED, "the world is already being recorded");
    const gas_allocator allocator = world->memory.allocator;
    recorder *r = gasi_allocate(&(gasi_memory){.allocator = allocator}, sizeof *r);
    if (!r) return gasi_no_memory(world);
    *r = (recorder){RECORDING, .watches = {world, &r->tape.encoder, .memory.allocator = allocator},
                    .trails.memory.allocator = allocator,
                    .check_every = desc->check_every ? desc->check_every : 1,
                    .keep_states = desc->keep_states};
    gasi_start_tape(&r->tape, world);
    gas_error error;
    if (put_beginning(r, desc->path, &error) != GAS_OK) {
        free_recorder(r);
        return gasi_fail_with(world, &error);
    }
    world->journal = &r->journal;
    return GAS_OK;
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
    if (r->tape.file)
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "the recording is in %s; play it with gas_replay_open_path", r->tape.path);
    catch_up(r);
    gas_error error;
    if (gasi_finish_encoding(&r->tape.encoder, GASI_REPLAY_SAVE, replay, &error) != GAS_OK)
        return gasi_fail_with(world, &error);
    return GAS_OK;
}

gas_status gas_stop_recording(gas_world *world) {
    if (!gasi_use_idle(world, "gas_stop_recording")) return gasi_status(world);
    if (!recorder_of(world)) return GAS_OK;
    const gas_error failure = stop(recorder_of(world));
    return failure.status ? gasi_fail_with(world, &failure) : GAS_OK;
}

gas_recording_info gas_recording_of(const gas_world *world) {
    const recorder *r = recorder_of(world);
    if (!r) return (gas_recording_info){0};
    gas_recording_info info = r->tape.info;
    info.status = r->tape.failure.status;
    if (!r->tape.file || !info.status) info.bytes += r->tape.encoder.data.count;
    return info;
}
