/* Reading values that may be damaged, or of other content. After a failure every call gives zero,
 * so a reader need check only where it would loop or allocate. */
#ifndef GASI_SAVE_DECODER_H
#define GASI_SAVE_DECODER_H

#include "save/format.h"
#include "world/loading.h"

#include <gaskit/saves.h>

/* What it stands for is looked up when it is first needed. */
typedef struct gasi_saved_name {
    gasi_slice text;
    const gasi_def *def;
    gas_tag tag;
    unsigned list; /* 1 more than its number. */
    bool sought_def;
    bool sought_tag;
} gasi_saved_name;

typedef struct gasi_saved_field {
    const gasi_saved_name *name;
    struct gasi_saved_shape *nested;
    const gasi_field *field;     /* In the layout that its shape is bound to; NULL if it is gone. */
    const gasi_field *successor; /* If it is gone: a new one that it may have become, or NULL. */
    gasi_shortcut shortcut;      /* If it is one value, saved just as `field` would be... */
    gasi_handling each_handling; /* ...or if it is an array of those, in place of the shortcut's. */
    size_t offset;               /* Of `field`. */
    size_t count;
    size_t size; /* Of bytes. */
    gasi_code code;
    bool derived;
} gasi_saved_field;

typedef struct gasi_saved_shape {
    gasi_saved_field *fields;
    size_t count;
    size_t depth;
    const gasi_layout *layout; /* That it was last read into. */
    bool lacks_derived;        /* It may leave one of that layout's derived floats unset. */
} gasi_saved_shape;

/* The first vital loss of the row or record that is being read. */
typedef struct gasi_doom {
    bool doomed;
    bool silent;
} gasi_doom;

typedef struct gasi_decoder {
    gasi_loading loading;
    gasi_place place;
    const unsigned char *start;
    const unsigned char *at;
    const unsigned char *end;
    gasi_saved_name *names; /* From 1. */
    size_t name_count;
    gasi_saved_shape *shapes; /* From 1. */
    size_t shape_count;
    gasi_arrival *arrival; /* Of an actor that is read alone; otherwise NULL. */
    bool same_structs;     /* As in gas_load_desc. */

    const gasi_def *subject;                 /* That losses are reported in, or NULL. */
    const gasi_record_layout *record_layout; /* Of the record that is being read, or NULL. */
    bool muted;   /* What is being read will be dropped, so its losses are not news. */
    bool brittle; /* Any loss is vital. */
    gasi_doom doom;
    char doom_text[400];

    gasi_memory memory;
    gas_error error;
} gasi_decoder;

/* Checks the frame, and reads the names and shapes. Free the decoder whatever this gives. */
gas_status gasi_start_decoding(gasi_decoder *decoder, gas_world *world, const void *bytes,
                               size_t size, gasi_save_kind kind);
void gasi_free_decoder(gasi_decoder *decoder);

static inline bool gasi_is_decoding(const gasi_decoder *decoder) {
    return decoder->error.status == GAS_OK;
}

/* The bytes break the format, although their checksum is right. */
GASI_COLD void gasi_damaged(gasi_decoder *decoder, const char *what);
GASI_COLD void gasi_decoder_no_memory(gasi_decoder *decoder);
/* Reports the losses so far, and fails if there are any that may not be dropped. */
gas_status gasi_judge_losses(gasi_decoder *decoder, const gas_load_desc *desc, const char *cure);

/* NULL on failure. */
const unsigned char *gasi_get_bytes(gasi_decoder *decoder, size_t size);
uint64_t gasi_get_long_number(gasi_decoder *decoder);

static inline uint64_t gasi_get_number(gasi_decoder *decoder) {
    if (decoder->at < decoder->end && *decoder->at < 0x80) return *decoder->at++;
    return gasi_get_long_number(decoder);
}

static inline uint64_t gasi_get_at_most(gasi_decoder *decoder, uint64_t most) {
    const uint64_t number = gasi_get_number(decoder);
    if (!GASI_UNLIKELY(number > most)) return number;
    gasi_damaged(decoder, "a number is out of range");
    return 0;
}

int64_t gasi_get_signed(gasi_decoder *decoder);
gas_time gasi_get_time(gasi_decoder *decoder, gas_time least, gas_time most);
/* Of things that take a byte or more each, so it is no more than the bytes that are left. */
size_t gasi_get_count(gasi_decoder *decoder);

/* Never NULL. None has no text. */
static inline gasi_saved_name *gasi_get_name(gasi_decoder *decoder) {
    return &decoder->names[gasi_get_at_most(decoder, decoder->name_count)];
}

/* Never NULL. */
static inline gasi_saved_shape *gasi_get_shape(gasi_decoder *decoder) {
    return &decoder->shapes[gasi_get_at_most(decoder, decoder->shape_count)];
}

const gasi_def *gasi_seek_def(gasi_decoder *decoder, gasi_saved_name *name);

/* NULL for none, or for one that these definitions lack. */
static inline const gasi_def *gasi_def_named(gasi_decoder *decoder, gasi_saved_name *name) {
    return name->sought_def ? name->def : gasi_seek_def(decoder, name);
}

/* As "effect 'Burn' is not defined". */
void gasi_write_unknown_def(gasi_writer *writer, const gasi_saved_name *name);

/* Gives each of the shape's fields its `field` in the layout. */
void gasi_bind_shape(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_layout *layout);
/* Reads one struct. A field that the save lacks keeps the value that `data` has. With no layout it
 * passes over the struct, and says whether there was anything in it but zeroes. */
bool gasi_get_fields(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_layout *layout,
                     void *data);
/* Appends to `rows`. One that is doomed is left out; that is a loss unless `matters` says no. */
void gasi_get_rows(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_layout *row,
                   gasi_vec *rows, bool (*matters)(const void *row));
bool gasi_skip_rows(gasi_decoder *decoder, gasi_saved_shape *shape);
/* `flags` are those of the field, or 0. */
void gasi_lose(gasi_decoder *decoder, unsigned flags, const char *format, ...) GASI_PRINTF(3, 4);
/* For a state that gave only its size, and that cannot be taken as it is. */
void gasi_lose_unlisted_state(gasi_decoder *decoder, gasi_slice field);
/* Ends a row or a record: says whether it is doomed, and notes why. */
bool gasi_take_doom(gasi_decoder *decoder, gasi_doom outer, bool matters);

/* Reads one value into its field. With no field it passes over it, and says whether it held
 * anything. */
bool gasi_get_value(gasi_decoder *decoder, const gasi_saved_field *saved, const gasi_field *field,
                    char *at);

/* These read into the world's heap, and mend what they read. A world's must be empty. */
void gasi_get_world(gasi_decoder *decoder);
/* Reads an actor and its items, and plans their arrival, which needs only its `world` and any new
 * `key`. They are in no slots, but have the handles that they will get. The list of them ends with
 * NULL, and lasts as long as the load; whatever it has must be freed. NULL when out of memory. */
gasi_actor **gasi_get_arriving_actors(gasi_decoder *decoder, gasi_arrival *arrival,
                                      uint64_t *order);

#endif
