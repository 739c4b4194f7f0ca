/* Moves as a few bytes. Each actor that the host places has a *trail*: its last two placements on
 * the tape. A move is written as how far it is from where the trail points. The recorder and the
 * replay keep the same trails, from the tape alone, so a replay whose game has gone another way
 * still makes the very calls that the host did. */
#ifndef GASI_REPLAY_TRAILS_H
#define GASI_REPLAY_TRAILS_H

#include "save/decoder.h"
#include "save/encoder.h"
#include "world/journal.h"

/* Set only its allocator. */
typedef struct gasi_trails {
    gasi_memory memory;
    gasi_array items;   /* In the order in which they were begun. */
    gasi_array by_slot; /* Of a recorder: 1 more than the place of each slot's trail, or 0. */
    size_t next;        /* The place after that of the last move. */
} gasi_trails;

/* The command is a GASI_DO_PLACE. */
void gasi_put_move(gasi_encoder *encoder, gasi_trails *trails, const gasi_command *command);
gasi_command gasi_get_move(gasi_decoder *decoder, gasi_trails *trails);
void gasi_free_trails(gasi_trails *trails);

#endif
