/* Commands as bytes, and as calls. */
#ifndef GASI_REPLAY_COMMANDS_H
#define GASI_REPLAY_COMMANDS_H

#include "save/decoder.h"
#include "save/encoder.h"
#include "world/journal.h"

/* What a replay is a series of. */
typedef enum gasi_entry_code {
    GASI_ENTRY_SAVE = 'L',
    GASI_ENTRY_COMMAND = 'C',
    GASI_ENTRY_HITS = 'Q',
    GASI_ENTRY_ANSWER = 'A',
    GASI_ENTRY_FRAME = 'F',
    GASI_ENTRY_HASH = 'H',
    GASI_ENTRY_STATE = 'S'
} gasi_entry_code;

void gasi_put_command(gasi_encoder *encoder, const gasi_command *command);
/* What these point to is in the arena. */
gasi_command gasi_get_command(gasi_decoder *decoder, gasi_arena *arena);
gas_targets gasi_get_targets(gasi_decoder *decoder, gasi_arena *arena);

/* Makes the call that the host made. */
gas_status gasi_do_command(gas_world *world, const gasi_command *command);

#endif
