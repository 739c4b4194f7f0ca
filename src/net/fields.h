/* Structs as bytes, by their field tables. Both sides have the same definitions, so ids stand for
 * names and no table is sent. */
#ifndef GASI_NET_FIELDS_H
#define GASI_NET_FIELDS_H

#include "net/wire.h"
#include "world/loading.h"

typedef struct gasi_coding {
    gasi_place place;
    gas_audience audience; /* Fields for a narrower one are left out. */
    bool hides_state;      /* So are all of the game's own. */
    bool predicts;         /* The library's own fields for the owner are there all the same. */
    bool wary;             /* The game's own numbers must be finite too. */
    bool out_of_memory;
    const struct gasi_censor *censor; /* For the rows and boxes of a record. May be NULL. */
} gasi_coding;

void gasi_out_fields(gasi_out *out, gasi_coding *coding, const gasi_layout *layout,
                     const void *data);
/* A field that is left out keeps its value. Rows and boxes go in the world's heap, and `data` owns
 * them even if it fails. */
void gasi_in_fields(gasi_in *in, gasi_coding *coding, const gasi_layout *layout, void *data);

void gasi_out_tag(gasi_out *out, const gas_defs *defs, gas_tag tag);
gas_tag gasi_in_tag(gasi_in *in, const gas_defs *defs);
/* A handle of any kind. */
void gasi_out_def(gasi_out *out, const gas_defs *defs, uint64_t handle);
uint64_t gasi_in_def(gasi_in *in, const gas_defs *defs);
/* An id of this kind, or 0. */
uint32_t gasi_in_id(gasi_in *in, const gas_defs *defs, gas_kind kind);

/* What these give is in the arena. */
void gasi_out_targets(gasi_out *out, gasi_coding *coding, gas_targets targets);
gas_targets gasi_in_targets(gasi_in *in, gasi_coding *coding, gasi_arena *arena, size_t most);
void gasi_out_context(gasi_out *out, gasi_coding *coding, const gas_context *context);
const gas_context *gasi_in_context(gasi_in *in, gasi_coding *coding, gasi_arena *arena);
/* Zeroed. NULL when out of memory, which fails the reader. */
void *gasi_in_take(gasi_in *in, gasi_coding *coding, gasi_arena *arena, size_t count, size_t size);

#endif
