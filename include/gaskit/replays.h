/* Recording a game, and playing it again: a save, then the host's commands, steps and answers.
 *
 * Every call of the host's that changes a world is a command, of a few bytes, as are those that the
 * game defines (commands.h), and so is what it writes to a store or to an effect's state. Only
 * loading a world and restoring one cost the recording a whole save. */
#ifndef GASKIT_REPLAYS_H
#define GASKIT_REPLAYS_H

#include "commands.h"
#include "saves.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For game code that asks the host something itself, such as the height of the ground. Pass the
 * answer through this: a recording keeps its bytes, and a replay writes them back over it. The
 * answers of gas_physics are kept without asking. */
GAS_API gas_status gas_host_answer(gas_world *world, void *answer, size_t size);

/* ---- Recording. A frame ends with each advance. ---- */

/* For gas_start_recording. A number in a comment is the default. */
typedef struct gas_record_desc {
    uint32_t check_every; /* Frames between hashes of the state: 1. */
    bool keep_states;     /* A whole save at each check, so that a replay can name the field. */
    /* A file to replace and stream to, for a recording of any length in flat memory. Each frame is
     * written as it ends, so the file still plays after a crash or a kill. NULL is memory, which
     * holds 256 MB. */
    const char *path;
} gas_record_desc;

/* It uses the world's allocator, outside its max_bytes. `desc` may be NULL.
 *
 * A recording is cut short if it runs out of memory, room or disk, or is given a number outside its
 * field's range. on_error hears why at once, the game goes on, and what came before still plays. */
GAS_API gas_status gas_start_recording(gas_world *world, const gas_record_desc *desc);
/* Gives the replay so far, of a recording in memory, even one that was cut short. The recording
 * goes on. */
GAS_API gas_status gas_save_recording(gas_world *world, gas_blob *replay);
/* Stops it, and then gives the error that cut it short, if any. Destroying the world stops it too.
 */
GAS_API gas_status gas_stop_recording(gas_world *world);

/* What gas_recording_of gives. */
typedef struct gas_recording_info {
    size_t frames;
    size_t commands;
    size_t saves; /* The first, and one for each run of loads and restores. */
    size_t bytes;
    gas_status status; /* GAS_OK until it is cut short. */
} gas_recording_info;

/* Zeroes unless it is being recorded. */
GAS_API gas_recording_info gas_recording_of(const gas_world *world);

/* ---- Replaying ---- */

/* A recording that is being played into a world. */
typedef struct gas_replay gas_replay;

/* For gas_replay_open. */
typedef struct gas_replay_desc {
    bool ignore_checks; /* To see what the same commands do to changed content. */
} gas_replay_desc;

/* Copies the bytes, and loads their first state into the world, which must outlive it. NULL on
 * failure. Errors are the world's. `desc` may be NULL. */
GAS_API gas_replay *gas_replay_open(gas_world *world, const void *bytes, size_t length,
                                    const gas_replay_desc *desc);
/* The same for a file of any size, which it reads as it plays. One that was cut short plays up to
 * its last whole frame. */
GAS_API gas_replay *gas_replay_open_path(gas_world *world, const char *path,
                                         const gas_replay_desc *desc);
/* Takes NULL too. */
GAS_API void gas_replay_close(gas_replay *replay);

/* Plays one frame. GAS_ERROR_MISMATCH names the frame if the state is not the recorded one, and the
 * field if the recording kept its states. Any error ends the replay. */
GAS_API gas_status gas_replay_step(gas_replay *replay);
/* True after its last frame, or an error. */
GAS_API bool gas_replay_has_ended(const gas_replay *replay);
/* False with ignore_checks, or if the version of gaskit that recorded it hashed states differently.
 */
GAS_API bool gas_replay_is_checked(const gas_replay *replay);
/* How many it has played. */
GAS_API size_t gas_replay_frames(const gas_replay *replay);

/* Plays two side by side, as of two players whose games have drifted apart. GAS_ERROR_MISMATCH, in
 * the first one's world, names the first frame and field that differ. */
GAS_API gas_status gas_replay_compare(gas_replay *replay, gas_replay *other);

#ifdef __cplusplus
}
#endif
#endif
