/* Bytes, numbers, names and shapes. */
#include "save/decoder.h"

#include "world/outlines.h"
#include "world/redirects.h"

enum { DEEPEST_SHAPE = 16 };

void gasi_damaged(gasi_decoder *decoder, const char *what) {
    if (gasi_is_decoding(decoder))
        gasi_set_error(&decoder->error, GAS_ERROR_BAD_SAVE, "it is damaged near byte %zu: %s",
                       (size_t)(decoder->at - decoder->start), what);
    decoder->end = decoder->at;
}

void gasi_decoder_no_memory(gasi_decoder *decoder) {
    if (gasi_is_decoding(decoder))
        gasi_set_error(&decoder->error, GAS_ERROR_NO_MEMORY, "out of memory%s; nothing changed",
                       decoder->loading.world->memory.budget ? ", or past the world's max_bytes"
                                                             : "");
    decoder->end = decoder->at;
}

const unsigned char *gasi_get_bytes(gasi_decoder *decoder, size_t size) {
    if (size > (size_t)(decoder->end - decoder->at)) gasi_damaged(decoder, "it ends too soon");
    if (!gasi_is_decoding(decoder)) return NULL;
    decoder->at += size;
    return decoder->at - size;
}

/* For one that is near the end of the save, or too long. */
GASI_NOINLINE static uint64_t get_last_number(gasi_decoder *decoder) {
    unsigned char bytes[GASI_LONGEST_NUMBER] = {0};
    size_t left = (size_t)(decoder->end - decoder->at);
    if (left > sizeof bytes) left = sizeof bytes;
    if (left) memcpy(bytes, decoder->at, left);
    uint64_t number;
    const unsigned char *end = gasi_read_leb128(bytes, &number);
    if (end && (size_t)(end - bytes) <= left) {
        decoder->at += end - bytes;
        return number;
    }
    if (left) decoder->at += left;
    gasi_damaged(decoder, "a number is cut short, or too long");
    return 0;
}

uint64_t gasi_get_long_number(gasi_decoder *decoder) {
    uint64_t number;
    const unsigned char *end = decoder->end - decoder->at >= GASI_LONGEST_NUMBER
                                   ? gasi_read_leb128(decoder->at, &number)
                                   : NULL;
    if (!end) return get_last_number(decoder);
    decoder->at = end;
    return number;
}

int64_t gasi_get_signed(gasi_decoder *decoder) {
    return gasi_unzigzag(gasi_get_number(decoder));
}

gas_time gasi_get_time(gasi_decoder *decoder, gas_time least, gas_time most) {
    const gas_time time = gasi_get_signed(decoder);
    if (time >= least && time <= most) return time;
    gasi_damaged(decoder, "a time is out of range");
    return 0;
}

size_t gasi_get_count(gasi_decoder *decoder) {
    return (size_t)gasi_get_at_most(decoder, (uint64_t)(decoder->end - decoder->at));
}

/* "effect:Burn" */
static gasi_slice split_kind(gasi_slice text, gasi_slice *kind) {
    const char *colon = text.length ? memchr(text.text, ':', text.length) : NULL;
    *kind = (gasi_slice){text.text, colon ? (size_t)(colon - text.text) : 0};
    return colon ? (gasi_slice){colon + 1, text.length - kind->length - 1} : text;
}

const gasi_def *gasi_seek_def(gasi_decoder *decoder, gasi_saved_name *name) {
    name->sought_def = true;
    gasi_slice kind_name;
    const gasi_slice text = split_kind(name->text, &kind_name);
    for (gas_kind kind = 0; kind < GAS_KIND_COUNT && !name->def; kind++)
        if (gasi_slice_is(kind_name, gas_kind_name(kind)))
            name->def = gasi_find_saved_def(decoder->loading.world->defs, kind, text);
    return name->def;
}

void gasi_write_unknown_def(gasi_writer *writer, const gasi_saved_name *name) {
    gasi_slice kind;
    const gasi_slice text = split_kind(name->text, &kind);
    gasi_write(writer, "%.*s '%.*s' is not defined", GASI_SHOW(kind), GASI_SHOW(text));
}

/* With room for one more, which is none. */
static void *take_table(gasi_decoder *decoder, size_t count, size_t item_size) {
    void *items = gasi_arena_zeroed(&decoder->loading.arena, count + 1, item_size);
    if (!items) gasi_decoder_no_memory(decoder);
    return items;
}

static void read_names(gasi_decoder *decoder) {
    const size_t count = gasi_get_count(decoder);
    decoder->names = take_table(decoder, count, sizeof *decoder->names);
    if (decoder->names) decoder->names[0].text = gasi_slice_of("");
    while (decoder->name_count < count && gasi_is_decoding(decoder)) {
        const size_t length = gasi_get_count(decoder);
        const unsigned char *text = gasi_get_bytes(decoder, length);
        if (text)
            decoder->names[++decoder->name_count].text = (gasi_slice){(const char *)text, length};
    }
}

static void read_outlines(gasi_decoder *decoder) {
    for (size_t i = 2; i <= decoder->name_count && gasi_is_decoding(decoder); i++) {
        const gasi_slice text = decoder->names[i].text;
        if (!text.length || text.text[0] != GASI_OUTLINE_MARK[0]) continue;
        const gasi_def *def = gasi_def_named(decoder, &decoder->names[i - 1]);
        const gasi_slice outline = {text.text + 1, text.length - 1};
        if (def && !gasi_take_outline(&decoder->loading, def, outline))
            gasi_damaged(decoder, "an outline is malformed");
        if (decoder->loading.out_of_memory) gasi_decoder_no_memory(decoder);
    }
}

/* Every value takes a byte or more, so that reading is no slower than the save is long. */
static void read_field(gasi_decoder *decoder, gasi_saved_shape *shape, gasi_saved_field *field) {
    field->name = gasi_get_name(decoder);
    const uint64_t code = gasi_get_at_most(decoder, 'z');
    if (!code || !strchr("biufdtxgnsahcwro", (int)code))
        gasi_damaged(decoder, "a field's type is unknown");
    field->code = (gasi_code)code;
    field->derived = gasi_get_number(decoder) & 1;
    field->count = (size_t)gasi_get_at_most(decoder, GAS_MAX_STATE_BYTES);
    field->size =
        code == GASI_CODE_BYTES ? (size_t)gasi_get_at_most(decoder, GAS_MAX_STATE_BYTES) : 1;
    if (!field->count || !field->size) gasi_damaged(decoder, "a field has no size");
    if (code != GASI_CODE_ROWS && code != GASI_CODE_BOX) return;
    field->nested = gasi_get_shape(decoder);
    if (field->nested->depth >= shape->depth) shape->depth = field->nested->depth + 1;
    if (!field->nested->count || shape->depth > DEEPEST_SHAPE)
        gasi_damaged(decoder, "a shape is empty, or nested too deeply");
}

static void read_shapes(gasi_decoder *decoder) {
    const size_t count = gasi_get_count(decoder);
    decoder->shapes = take_table(decoder, count, sizeof *decoder->shapes);
    for (; decoder->shape_count < count && gasi_is_decoding(decoder); decoder->shape_count++) {
        gasi_saved_shape *shape = &decoder->shapes[decoder->shape_count + 1];
        const size_t fields =
            (size_t)gasi_get_at_most(decoder, (size_t)(decoder->end - decoder->at) / 4);
        shape->fields = take_table(decoder, fields, sizeof *shape->fields);
        while (shape->count < fields && gasi_is_decoding(decoder))
            read_field(decoder, shape, &shape->fields[shape->count++]);
    }
}

gas_status gasi_start_decoding(gasi_decoder *decoder, gas_world *world, const void *bytes,
                               size_t size, gasi_save_kind kind) {
    *decoder = (gasi_decoder){
        .loading.world = world, .place.world = world, .memory.allocator = world->memory.allocator};
    decoder->loading.arena.memory = &decoder->memory;
    gasi_slice body;
    uint64_t fingerprint;
    if (gasi_unseal(bytes, size, kind, &body, &fingerprint, &decoder->error) != GAS_OK)
        return decoder->error.status;
    decoder->loading.fingerprint = fingerprint;
    decoder->loading.other_content = fingerprint != world->defs->fingerprint;
    decoder->loading.changed = decoder->loading.other_content;
    decoder->start = bytes;
    decoder->at = (const unsigned char *)body.text;
    decoder->end = decoder->at + body.length;
    read_names(decoder);
    if (decoder->loading.other_content) read_outlines(decoder);
    if (gasi_is_decoding(decoder)) read_shapes(decoder);
    return decoder->error.status;
}

void gasi_free_decoder(gasi_decoder *decoder) {
    gasi_end_loading(&decoder->loading);
}
