/* Commands as bytes, and as calls. */
#ifndef GASI_REPLAY_COMMANDS_H
#define GASI_REPLAY_COMMANDS_H

#include "replay/values.h"

/* What a replay is a series of. */
typedef enum gasi_entry_code {
    GASI_ENTRY_SAVE = 'L',
    GASI_ENTRY_COMMAND = 'C',
    GASI_ENTRY_MOVE = 'M',
    GASI_ENTRY_EDIT = 'E',
    GASI_ENTRY_HITS = 'Q',
    GASI_ENTRY_ANSWER = 'A',
    GASI_ENTRY_FRAME = 'F',
    GASI_ENTRY_HASH = 'H',
    GASI_ENTRY_STATE = 'S'
} gasi_entry_code;

void gasi_put_command(gasi_encoder *encoder, const gasi_command *command);
/* What it points to is in the arena. */
gasi_command gasi_get_command(gasi_decoder *decoder, gasi_arena *arena);
/* One part of those. */
void gasi_put_variables(gasi_encoder *encoder, const gasi_command *command);
gasi_items gasi_get_variables(gasi_decoder *decoder, gasi_arena *arena);

/* Makes the call that the host made. */
void gasi_do_command(gas_world *world, const gasi_command *command);

#endif
