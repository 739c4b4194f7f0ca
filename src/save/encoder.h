/* Writing values, with the tables of the names and shapes that they use. */
#ifndef GASI_SAVE_ENCODER_H
#define GASI_SAVE_ENCODER_H

#include "save/format.h"
#include "world/loading.h"

#include <gaskit/saves.h>

/* The names or the shapes, numbered in the order met. */
typedef struct gasi_numbering {
    gasi_array bytes; /* The table, as it is written. */
    size_t count;
} gasi_numbering;

/* One value, or a long array of them. */
typedef struct gasi_put_step {
    gasi_shortcut shortcut;
    uint32_t offset;
    uint32_t count;
    const gasi_field *field;
    const struct gasi_shape *nested; /* Of its rows or its box. */
} gasi_put_step;

/* A layout as one encoder writes it. */
typedef struct gasi_shape {
    uint64_t number;
    size_t size; /* Of the struct. */
    const gasi_put_step *steps;
    const gasi_put_step *end;
    size_t most_bytes; /* That its steps write by their shortcuts. */
} gasi_shape;

/* A definition, a layout or a name that has been met, by its address. */
typedef struct gasi_met {
    const void *address;
    const gasi_shape *shape;
    uint32_t number;
    uint32_t length; /* Of a name. */
} gasi_met;

/* After a failure, calls do nothing, and gasi_finish_encoding gives it. */
typedef struct gasi_encoder {
    gasi_place place;
    const gasi_actor *alone;         /* If set, other actors go by their keys... */
    const gasi_inventory *inventory; /* ...or, if they are its items, by their places. */
    gasi_memory memory;
    gasi_numbering names;
    gasi_numbering shapes;
    gasi_array data;
    size_t data_room;   /* How far `data` may go with no more memory, and within the limit. */
    gasi_array by_text; /* Finds names. This and the next use open addressing. */
    gasi_met *met;      /* Never NULL, and never full. */
    size_t met_mask;    /* 1 less than their number. */
    size_t met_count;
    gasi_arena arena; /* Has the shapes. */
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

/* Room for so many bytes at the end of the data, or NULL. */
unsigned char *gasi_grow_data(gasi_encoder *encoder, size_t size);

static inline unsigned char *gasi_open_data(gasi_encoder *encoder, size_t size) {
    if (GASI_UNLIKELY(encoder->data.count + size >= encoder->data_room))
        return gasi_grow_data(encoder, size);
    return (unsigned char *)encoder->data.items + encoder->data.count;
}

/* Keeps what has been written there, up to `end`. */
static inline void gasi_close_data(gasi_encoder *encoder, const unsigned char *end) {
    encoder->data.count = (size_t)(end - (unsigned char *)encoder->data.items);
    /* Names that were met meanwhile may have taken it past the limit. */
    if (GASI_UNLIKELY(encoder->data.count > encoder->data_room)) gasi_grow_data(encoder, 0);
}

/* Where it is, or the free place where it would go. */
static inline gasi_met *gasi_find_met(const gasi_encoder *encoder, const void *address) {
    for (size_t place = (size_t)((uintptr_t)address * GASI_GOLDEN >> 40);; place++) {
        gasi_met *met = &encoder->met[place & encoder->met_mask];
        if (met->address == address || !met->address) return met;
    }
}

uint64_t gasi_meet_name(gasi_encoder *encoder, gasi_slice name);
uint64_t gasi_meet_def(gasi_encoder *encoder, const gasi_def *def);
const gasi_shape *gasi_meet_layout(gasi_encoder *encoder, const gasi_layout *layout);

/* These three give the file an entry for it, if it has none. What they are given lasts, unchanged,
 * as long as the encoder. None writes to the data. */
static inline uint64_t gasi_number_of_name(gasi_encoder *encoder, const char *name) {
    const gasi_met *met = gasi_find_met(encoder, name);
    if (met->address && !name[met->length]) return met->number;
    return gasi_meet_name(encoder, gasi_slice_of(name));
}

/* `def` may be NULL. */
static inline uint64_t gasi_number_of_def(gasi_encoder *encoder, const gasi_def *def) {
    if (!def) return 0;
    const gasi_met *met = gasi_find_met(encoder, def);
    return met->address ? met->number : gasi_meet_def(encoder, def);
}

/* After a failure it has no steps. */
static inline const gasi_shape *gasi_shape_of(gasi_encoder *encoder, const gasi_layout *layout) {
    const gasi_met *met = gasi_find_met(encoder, layout);
    return met->address ? met->shape : gasi_meet_layout(encoder, layout);
}

void gasi_put_bytes(gasi_encoder *encoder, const void *bytes, size_t size);
void gasi_put_number(gasi_encoder *encoder, uint64_t number);
void gasi_put_signed(gasi_encoder *encoder, int64_t number);
void gasi_put_def(gasi_encoder *encoder, const gasi_def *def);
/* Puts its number, and gives it. */
const gasi_shape *gasi_put_shape(gasi_encoder *encoder, const gasi_layout *layout);

/* The values of `count` structs. */
void gasi_put_structs(gasi_encoder *encoder, const gasi_shape *shape, const void *items,
                      size_t count);
/* Of so many items of one field, which holds no rows or box. */
void gasi_put_values(gasi_encoder *encoder, const gasi_field *field, const void *at, size_t count);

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
