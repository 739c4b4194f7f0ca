#include "replay/values.h"

#include "world/contexts.h"

#include <gaskit/moves.h>
#include <gaskit/transforms.h>

void gasi_put_struct(gasi_encoder *encoder, const gasi_layout *layout, const void *data) {
    gasi_put_structs(encoder, gasi_put_shape(encoder, layout), data, 1);
}

void gasi_put_items(gasi_encoder *encoder, const gasi_layout *row, gasi_items items) {
    const gasi_shape *shape = gasi_put_shape(encoder, row);
    gasi_put_number(encoder, items.count);
    /* The largest of the rows. */
    union {
        gas_matrix joint;
        gas_target target;
        gas_move_desc move;
    } item;
    for (size_t i = 0; i < items.count; i++) {
        gasi_copy_item(&item, row->size, items, i);
        gasi_put_structs(encoder, shape, &item, 1);
    }
}

void gasi_put_text(gasi_encoder *encoder, gasi_slice text) {
    gasi_put_number(encoder, text.length);
    gasi_put_bytes(encoder, text.text, text.length);
}

void *gasi_take_to_decode(gasi_decoder *decoder, gasi_arena *arena, size_t count, size_t size) {
    void *items = gasi_arena_zeroed(arena, count, size);
    if (!items) gasi_decoder_no_memory(decoder);
    return items;
}

gasi_items gasi_get_items(gasi_decoder *decoder, gasi_arena *arena, const gasi_layout *row) {
    gasi_saved_shape *shape = gasi_get_shape(decoder);
    if (!shape->count) gasi_damaged(decoder, "a list's rows are empty");
    const size_t count = gasi_get_count(decoder);
    char *items = gasi_take_to_decode(decoder, arena, count, row->size);
    for (size_t i = 0; i < count && gasi_is_decoding(decoder); i++)
        gasi_get_fields(decoder, shape, row, items + i * row->size);
    return (gasi_items){items, gasi_is_decoding(decoder) ? count : 0, 0};
}

gas_targets gasi_get_targets(gasi_decoder *decoder, gasi_arena *arena) {
    const gasi_items targets = gasi_get_items(decoder, arena, &GASI_TARGET);
    return (gas_targets){targets.items, targets.count};
}

gasi_slice gasi_get_slice(gasi_decoder *decoder) {
    const size_t size = gasi_get_count(decoder);
    const unsigned char *bytes = gasi_get_bytes(decoder, size);
    return bytes ? (gasi_slice){(const char *)bytes, size} : gasi_slice_of("");
}

const char *gasi_get_text(gasi_decoder *decoder, gasi_arena *arena) {
    const gasi_slice slice = gasi_get_slice(decoder);
    const char *text = gasi_arena_text(arena, slice.text, slice.length);
    if (!text) gasi_decoder_no_memory(decoder);
    return text ? text : "";
}
