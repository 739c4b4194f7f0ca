/* Replaying, and finding where two runs part. */
#include "replay/commands.h"

#include "core/paths.h"
#include "replay/edits.h"
#include "replay/parts.h"
#include "replay/trails.h"
#include "save/load.h"
#include "world/hash.h"
#include "world/snapshot.h"
#include "world/station.h"

#include <gaskit/replays.h>
#include <gaskit/targeting.h>

#include <errno.h>

struct gas_replay {
    gasi_journal journal;
    gasi_parts parts;
    gasi_decoder decoder; /* Of one part. */
    gasi_trails trails;
    gas_replay_desc desc;
    gas_world *world;
    const gas_defs *defs;
    gasi_memory memory;
    gasi_arena arena; /* Lasts for one command. */
    size_t frames;
    size_t size;      /* Of all this. */
    gasi_slice state; /* That the next hash is of, if it was kept. */
    bool begun;       /* The command that is being played has got past its checks. */
    unsigned char bytes[];
};

/* Takes the next entry's code if it is this one. */
static bool comes_next(gasi_decoder *decoder, gasi_entry_code code) {
    if (decoder->at == decoder->end || *decoder->at != code) return false;
    decoder->at++;
    return true;
}

static void note_beginning(gas_world *world, const gasi_command *command) {
    (void)command;
    ((gas_replay *)world->journal)->begun = true;
}

static bool recall_hits(gas_world *world, gas_hits *hits) {
    gas_replay *replay = (gas_replay *)world->journal;
    if (world->reporting || !comes_next(&replay->decoder, GASI_ENTRY_HITS)) return false;
    const gas_targets targets = gasi_get_targets(&replay->decoder, &replay->arena);
    for (size_t i = 0; i < targets.count; i++)
        gas_add_hit(hits, &targets.items[i]);
    return true;
}

static void recall_answer(gas_world *world, void *bytes, size_t size) {
    gasi_decoder *decoder = &((gas_replay *)world->journal)->decoder;
    if (world->reporting || !comes_next(decoder, GASI_ENTRY_ANSWER)) return;
    const gasi_slice answer = gasi_get_slice(decoder);
    if (size && answer.length == size) memcpy(bytes, answer.text, size);
}

/* Ends the replay. */
static void part(gas_replay *replay, size_t frame, const char *how) {
    gasi_decoder *decoder = &replay->decoder;
    if (gasi_is_decoding(decoder))
        gasi_set_error(
            &decoder->error, GAS_ERROR_MISMATCH, "the runs part in frame %zu, at %s s%s: %s", frame,
            GASI_NUMBER(gas_to_seconds(replay->world->now)),
            decoder->loading.other_content ? ", and the content has changed since the recording"
                                           : "",
            how);
    decoder->end = decoder->at;
}

static void stop_with(gas_replay *replay, const gas_error *error) {
    if (gasi_is_decoding(&replay->decoder)) replay->decoder.error = *error;
    replay->decoder.end = replay->decoder.at;
}

/* Loading the state of other content would run the game's callbacks, in a world that is not its. */
static void report_mismatch(gas_replay *replay) {
    gas_world *world = replay->world;
    const gas_world_desc desc = {.allocator = world->desc.allocator};
    const gasi_slice state = replay->state;
    gas_world *recorded = state.length && !replay->decoder.loading.other_content
                              ? gas_world_create(world->defs, &desc, NULL)
                              : NULL;
    gas_error difference;
    gasi_set_error(&difference, GAS_ERROR_MISMATCH, "the state is not the recorded one%s",
                   state.length || replay->decoder.loading.other_content
                       ? ""
                       : "; record with keep_states to find the field");
    if (recorded && gas_load_world(recorded, state.text, state.length, NULL) == GAS_OK)
        gasi_find_difference(recorded, world, "in the recording", "in the replay", &difference);
    gas_world_destroy(recorded);
    part(replay, replay->frames, difference.message);
}

/* Fails the decoder if the entry has named something that the content lacks. */
static bool has_lost_nothing(gasi_decoder *decoder) {
    gasi_take_doom(decoder, (gasi_doom){0}, true);
    return gasi_judge_losses(decoder, &(gas_load_desc){.key = 0}, "add a redirect") == GAS_OK;
}

/* Only a call that had begun was recorded. Whatever became of it then is for the hash to judge. */
static void play_command(gas_replay *replay, const gasi_command *command) {
    gas_world *world = replay->world;
    if (!has_lost_nothing(&replay->decoder)) return;
    replay->begun = false;
    world->error.status = GAS_OK;
    world->journal = &replay->journal;
    gasi_do_command(world, command);
    world->journal = NULL;
    if (replay->begun && !world->failed) return;
    if (!gasi_use_world(world) || gasi_status(world) == GAS_ERROR_NO_MEMORY)
        stop_with(replay, gas_world_error(world));
    else if (gasi_status(world) != GAS_OK && gasi_status(world) != GAS_REFUSED &&
             !replay->desc.ignore_checks)
        part(replay, replay->frames + 1, gas_world_error(world)->message);
}

static void play_edit(gas_replay *replay) {
    const bool whole = gasi_play_edit(&replay->decoder);
    if (has_lost_nothing(&replay->decoder) && !whole && !replay->desc.ignore_checks)
        part(replay, replay->frames + 1, "the host wrote to a state that this game does not have");
}

static void play_save(gas_replay *replay, bool keep_notices) {
    const gasi_slice save = gasi_get_slice(&replay->decoder);
    gas_error error;
    if (gasi_is_decoding(&replay->decoder) &&
        !gasi_load_world(replay->world, &(gasi_load){save, .keep_notices = keep_notices}, &error))
        stop_with(replay, &error);
}

/* Says whether the entry ends a frame. */
static bool play_entry(gas_replay *replay) {
    gasi_decoder *decoder = &replay->decoder;
    const uint64_t code = gasi_get_number(decoder);
    gasi_arena_reset(&replay->arena);
    replay->frames += code == GASI_ENTRY_FRAME || code == GASI_ENTRY_HASH;
    if (code == GASI_ENTRY_SAVE) {
        play_save(replay, true);
    } else if (code == GASI_ENTRY_COMMAND || code == GASI_ENTRY_MOVE) {
        const gasi_command command = code == GASI_ENTRY_MOVE
                                         ? gasi_get_move(decoder, &replay->trails)
                                         : gasi_get_command(decoder, &replay->arena);
        play_command(replay, &command);
    } else if (code == GASI_ENTRY_EDIT) {
        play_edit(replay);
    } else if (code == GASI_ENTRY_STATE) {
        replay->state = gasi_get_slice(decoder);
    } else if (code == GASI_ENTRY_HASH) {
        const unsigned char *hash = gasi_get_bytes(decoder, sizeof(uint64_t));
        if (hash && !replay->desc.ignore_checks &&
            gasi_get_fixed(hash, sizeof(uint64_t)) != gas_world_hash(replay->world))
            report_mismatch(replay);
    } else if (code == GASI_ENTRY_HITS || code == GASI_ENTRY_ANSWER) {
        if (code == GASI_ENTRY_HITS) gasi_get_targets(decoder, &replay->arena);
        if (code == GASI_ENTRY_ANSWER) gasi_get_slice(decoder);
        if (!replay->desc.ignore_checks)
            part(replay, replay->frames + 1,
                 "the recorded game asked its host something that this one has not");
    } else if (code != GASI_ENTRY_FRAME) {
        gasi_damaged(decoder, "an entry's type is unknown");
    }
    return code == GASI_ENTRY_FRAME || code == GASI_ENTRY_HASH;
}

static void start_part(gas_replay *replay, gasi_slice bytes) {
    gasi_free_decoder(&replay->decoder);
    gasi_start_decoding(&replay->decoder, replay->world, bytes.text, bytes.length,
                        GASI_REPLAY_SAVE);
    replay->state = (gasi_slice){0};
}

/* Moves on if this part has been played, so that the replay has ended only when no entry is left.
 * A part that was still being written is no part of it. */
static void find_next_entry(gas_replay *replay) {
    gasi_decoder *decoder = &replay->decoder;
    while (gasi_is_decoding(decoder) && decoder->at == decoder->end) {
        gasi_replay_part next;
        if (gasi_take_part(&replay->parts, &replay->memory, &next, &decoder->error) != GAS_OK ||
            next.torn)
            return;
        start_part(replay, next.bytes);
    }
}

/* It has room for `length` bytes. NULL, with the world's error, on failure. */
static gas_replay *make_replay(gas_world *world, size_t length, const gas_replay_desc *desc) {
    gasi_memory memory = {.allocator = world->memory.allocator};
    gas_replay *replay = gasi_allocate(&memory, sizeof *replay + length);
    if (!replay) {
        gasi_no_memory(world);
        return NULL;
    }
    *replay = (gas_replay){
        {.command = note_beginning, .recall_hits = recall_hits, .answer = recall_answer},
        .decoder.loading.arena.memory = &replay->memory,
        .trails.memory.allocator = memory.allocator,
        .desc = *desc,
        .world = world,
        .defs = world->defs,
        .memory = memory,
        .arena.memory = &replay->memory,
        .size = sizeof *replay + length};
    return replay;
}

/* Loads the first state. Closes the replay, and gives NULL, on failure. */
static gas_replay *begin(gas_replay *replay) {
    gasi_decoder *decoder = &replay->decoder;
    gasi_replay_part first;
    if (gasi_take_part(&replay->parts, &replay->memory, &first, &decoder->error) == GAS_OK)
        start_part(replay, first.bytes);
    if (gasi_get_number(decoder) != GASI_HASH_VERSION) replay->desc.ignore_checks = true;
    if (!comes_next(decoder, GASI_ENTRY_SAVE))
        gasi_damaged(decoder, "it does not start with a save");
    play_save(replay, false);
    find_next_entry(replay);
    if (gasi_is_decoding(decoder)) {
        replay->world->replayed_calls = replay->world->calls;
        return replay;
    }
    gasi_fail_with(replay->world, &decoder->error);
    gas_replay_close(replay);
    return NULL;
}

/* So that bytes which are no replay are not copied first. */
static bool use_first_part(gas_world *world, const void *bytes, size_t length) {
    gas_error error;
    gasi_replay_part first = {{bytes, length}, false};
    if (bytes) gasi_take_part(&(gasi_parts){.rest = first.bytes}, NULL, &first, &error);
    if (gasi_unseal((const unsigned char *)first.bytes.text, first.bytes.length, GASI_REPLAY_SAVE,
                    &(gasi_slice){0}, &(uint64_t){0}, &error) == GAS_OK)
        return true;
    gasi_fail_with(world, &error);
    return false;
}

gas_replay *gas_replay_open(gas_world *world, const void *bytes, size_t length,
                            const gas_replay_desc *desc) {
    desc = GASI_OR_ZEROED(gas_replay_desc, desc);
    if (!gasi_use_whole_world(world, "gas_replay_open") || !use_first_part(world, bytes, length))
        return NULL;
    gas_replay *replay = make_replay(world, length, desc);
    if (!replay) return NULL;
    replay->parts.rest = (gasi_slice){memcpy(replay->bytes, bytes, length), length};
    return begin(replay);
}

gas_replay *gas_replay_open_path(gas_world *world, const char *path, const gas_replay_desc *desc) {
    if (!gasi_use_whole_world(world, "gas_replay_open_path") ||
        !gasi_use_pointer(world, path, "the path"))
        return NULL;
    gas_replay *replay = make_replay(world, 0, desc ? desc : &(gas_replay_desc){false});
    if (!replay) return NULL;
    replay->parts.file = gasi_open_file(path, "rb");
    if (replay->parts.file) return begin(replay);
    gasi_fail(world, GAS_ERROR_FILE, "%s: %s", path, strerror(errno));
    gas_replay_close(replay);
    return NULL;
}

void gas_replay_close(gas_replay *replay) {
    if (!replay) return;
    gasi_free_decoder(&replay->decoder);
    gasi_free_parts(&replay->parts, &replay->memory);
    gasi_free_trails(&replay->trails);
    gasi_arena_free(&replay->arena);
    gasi_release(&replay->memory, replay, replay->size);
}

bool gas_replay_has_ended(const gas_replay *replay) {
    return !replay || !gasi_is_decoding(&replay->decoder) ||
           replay->decoder.at == replay->decoder.end;
}

bool gas_replay_is_checked(const gas_replay *replay) {
    return replay && !replay->desc.ignore_checks;
}

size_t gas_replay_frames(const gas_replay *replay) {
    return replay ? replay->frames : 0;
}

gas_status gas_replay_step(gas_replay *replay) {
    if (!replay) return GAS_ERROR_NULL;
    gas_world *world = replay->world;
    if (!gasi_use_idle(world, "gas_replay_step")) return gasi_status(world);
    gas_error error;
    if (world->journal || world->defs != replay->defs) {
        gasi_set_error(&error, GAS_ERROR_NOT_ALLOWED,
                       "a replay's world cannot be recorded or reloaded");
        stop_with(replay, &error);
    }
    for (bool frame_over = false; !frame_over && !gas_replay_has_ended(replay);) {
        frame_over = play_entry(replay);
        find_next_entry(replay);
    }
    world->replayed_calls = world->calls;
    return gasi_is_decoding(&replay->decoder) ? GAS_OK
                                              : gasi_fail_with(world, &replay->decoder.error);
}

gas_status gas_replay_compare(gas_replay *replay, gas_replay *other) {
    if (!replay) return GAS_ERROR_NULL;
    gas_world *world = replay->world;
    if (!gasi_use_pointer(world, other, "the other replay")) return gasi_status(world);
    if (other->world == world)
        return gasi_fail(world, GAS_ERROR_INVALID, "the two replays need a world each");
    while (gas_world_hash(world) == gas_world_hash(other->world)) {
        if (gas_replay_has_ended(replay) || gas_replay_has_ended(other)) return GAS_OK;
        if (gas_replay_step(replay) != GAS_OK) return gasi_status(world);
        if (gas_replay_step(other) != GAS_OK)
            return gasi_fail_with(world, gas_world_error(other->world));
    }
    if (!gasi_use_world(world)) return gasi_status(world);
    if (other->world->failed)
        return gasi_fail(world, GAS_ERROR_WORLD_FAILED, "the other world has failed");
    gas_error difference;
    gasi_find_difference(world, other->world, "in the first", "in the second", &difference);
    part(replay, replay->frames, difference.message);
    return gasi_fail_with(world, &replay->decoder.error);
}
