/* What the entries of a replay are made of, beyond a save's values. */
#ifndef GASI_REPLAY_VALUES_H
#define GASI_REPLAY_VALUES_H

#include "save/decoder.h"
#include "save/encoder.h"
#include "world/journal.h"

void gasi_put_struct(gasi_encoder *encoder, const gasi_layout *layout, const void *data);
void gasi_put_items(gasi_encoder *encoder, const gasi_layout *row, gasi_items items);
/* Any bytes, after their count. */
void gasi_put_text(gasi_encoder *encoder, gasi_slice text);

/* Zeroed. NULL, having failed the decoder, when out of memory. */
void *gasi_take_to_decode(gasi_decoder *decoder, gasi_arena *arena, size_t count, size_t size);
gasi_items gasi_get_items(gasi_decoder *decoder, gasi_arena *arena, const gasi_layout *row);
gas_targets gasi_get_targets(gasi_decoder *decoder, gasi_arena *arena);
/* What gasi_put_text wrote: where it lies, or as a terminated copy. */
gasi_slice gasi_get_slice(gasi_decoder *decoder);
const char *gasi_get_text(gasi_decoder *decoder, gasi_arena *arena);

#endif
