/* Writing values, with the tables of the names and shapes that they use. */
#ifndef GASI_SAVE_ENCODER_H
#define GASI_SAVE_ENCODER_H

#include "save/format.h"
#include "world/loading.h"

#include <gaskit/saves.h>

/* Numbers things in the order met. */
typedef struct gasi_numbering {
    gasi_array entries; /* Open addressing. */
    gasi_array bytes;   /* The table, as it is written. */
    size_t count;
} gasi_numbering;

/* After a failure, calls do nothing, and gasi_finish_encoding gives it. */
typedef struct gasi_encoder {
    gasi_place place;
    const gasi_actor *alone;         /* If set, other actors go by their keys... */
    const gasi_inventory *inventory; /* ...or, if they are its items, by their places. */
    gasi_memory memory;
    gasi_numbering names;
    gasi_numbering shapes;
    gasi_array data;
    gas_status status;
    const gasi_def *subject; /* That what is being put belongs to, or NULL. */
    bool without_outlines;   /* Nothing in it is state that a patch would have to move. */
    bool unchecked;          /* It takes values that a load of the same content would refuse. */
    gas_error flaw;          /* With GAS_ERROR_BAD_NUMBER: the first such value. */
} gasi_encoder;

gasi_encoder gasi_start_encoding(const gas_world *world);
/* Makes a whole file of what has been put so far. More can be put afterwards. */
gas_status gasi_finish_encoding(const gasi_encoder *encoder, gasi_save_kind kind, gas_blob *blob,
                                gas_error *error);
void gasi_free_encoder(gasi_encoder *encoder);

void gasi_put_bytes(gasi_encoder *encoder, const void *bytes, size_t size);
void gasi_put_number(gasi_encoder *encoder, uint64_t number);
void gasi_put_signed(gasi_encoder *encoder, int64_t number);
void gasi_put_name(gasi_encoder *encoder, gasi_slice name);
/* `def` may be NULL. */
void gasi_put_def(gasi_encoder *encoder, const gasi_def *def);
void gasi_put_shape(gasi_encoder *encoder, const gasi_layout *layout);

void gasi_put_fields(gasi_encoder *encoder, const gasi_layout *layout, const void *data);
void gasi_put_rows(gasi_encoder *encoder, const gasi_layout *row, const void *items, size_t count);

/* Fail the encoder, naming the value, if a load would refuse it. */
void gasi_check_saved_field(gasi_encoder *encoder, const gasi_field *field, const void *at);
void gasi_check_saved_time(gasi_encoder *encoder, const char *name, gas_time time, gas_time most);

/* The world may be in a call that has changed nothing yet. */
gas_status gasi_encode_loadable_world(const gas_world *world, gas_blob *save, gas_error *error);
gas_status gasi_encode_actor(const gas_world *world, const gasi_actor *actor, gas_blob *save,
                             gas_error *error);
/* Whatever its values, as for other content, whose ranges may be wider. */
gas_status gasi_encode_world(const gas_world *world, gas_blob *save, gas_error *error);

#endif
