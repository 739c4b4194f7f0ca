/* Where a recording's entries go: into memory, or part by part into a file.
 *
 * A failure cuts the tape. It is wound back to where it was last whole, the host is told, and it
 * takes nothing more. So whatever it holds can be played. */
#ifndef GASI_REPLAY_TAPE_H
#define GASI_REPLAY_TAPE_H

#include "save/encoder.h"

#include <gaskit/replays.h>

#include <stdio.h>

/* How much an encoder had. */
typedef struct gasi_tape_mark {
    size_t data;
    size_t names;
    size_t name_bytes;
    size_t shapes;
    size_t shape_bytes;
    gas_recording_info info;
} gasi_tape_mark;

typedef struct gasi_tape {
    gas_world *world;
    gasi_encoder encoder; /* Has all that is not in the file. */
    gas_recording_info info;
    gasi_tape_mark whole;
    FILE *file;                 /* NULL in memory. */
    gas_recording_info in_file; /* What has reached it. */
    char path[200];             /* For messages. */
    gas_error failure;          /* Why it was cut. */
} gasi_tape;

static inline bool gasi_is_cut(const gasi_tape *tape) {
    return tape->failure.status != GAS_OK;
}

void gasi_start_tape(gasi_tape *tape, gas_world *world);
/* Replaces the file with what the tape has, and goes on there. */
gas_status gasi_move_tape_to_file(gasi_tape *tape, const char *path, gas_error *error);
/* Writes nothing more. */
void gasi_free_tape(gasi_tape *tape);

/* Cuts it if a put has failed, and says whether it goes on. */
bool gasi_check_tape(gasi_tape *tape);
/* The same, at a place where a replay could end. */
bool gasi_mark_tape(gasi_tape *tape);
/* Straight after a mark: hands its file, if it has one, what is new. */
void gasi_flush_tape(gasi_tape *tape);

#endif
