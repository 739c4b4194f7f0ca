/* What the host writes through the pointers of gas_store_edit and gas_effect_state. No call tells
 * of those writes, so each such state is watched: it is compared with a shadow of what a replay
 * would have there, and the differences become an entry.
 *
 * A state is compared before each of the next few commands after the host was handed it. A store's
 * pointer lasts, so before each advance the stores of every marked actor are compared too; and the
 * world marks whoever has a store that the host has written to. */
#ifndef GASI_REPLAY_EDITS_H
#define GASI_REPLAY_EDITS_H

#include "save/decoder.h"
#include "save/encoder.h"
#include "world/journal.h"

/* It takes its memory from the tape's allocator, and fails the encoder when there is none. */
typedef struct gasi_watches {
    gas_world *world;
    gasi_encoder *encoder;
    gasi_memory memory;
    gasi_array by_slot;       /* For each actor, the first of a chain. */
    gasi_array with_host;     /* Those that it has been handed lately. */
    gasi_array with_reaction; /* Those that a reaction may be changing. */
} gasi_watches;

/* Starts again from the world as it is, as after a whole save. */
void gasi_watch_all_stores(gasi_watches *watches);
void gasi_free_watches(gasi_watches *watches);

/* The state of a store or an effect is being handed to the host, or to a reaction. */
void gasi_watch_state(gasi_watches *watches, unsigned list, const gasi_record *record);
/* A replay runs the reactions too, so what they have written needs no entry. */
void gasi_accept_reactions(gasi_watches *watches);
/* The actor is being replaced. */
void gasi_unwatch_actor(gasi_watches *watches, const gasi_actor *actor);

/* These put an entry for each state that has changed. */
void gasi_put_edits_before(gasi_watches *watches, gasi_command_kind command);
void gasi_put_all_edits(gasi_watches *watches);

/* Reads an entry, after its code, into the world. False if any of it had no place there. */
bool gasi_play_edit(gasi_decoder *decoder);

#endif
