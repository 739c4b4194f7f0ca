/* Reading a struct into a layout whose fields may have changed since. */
#include "save/decoder.h"

#include "world/redirects.h"

#include <math.h>

/* Looks from `*next` on, and round, so that fields in their old order are found at once. */
static const gasi_field *claim(const gasi_layout *layout, gasi_slice name, bool *claimed,
                               size_t *next) {
    for (size_t step = 0; step < layout->count; step++) {
        const size_t i = (*next + step) % layout->count;
        const gasi_field *field = &layout->fields[i];
        const gasi_slice own = gasi_slice_of(field->name);
        /* C tells its members apart by case, and names in content ignore it. */
        if (claimed[i] || !(field->flags & GASI_GAMES ? gasi_slices_equal(name, own)
                                                      : gasi_slice_is(name, field->name)))
            continue;
        claimed[i] = true;
        *next = i + 1;
        return field;
    }
    return NULL;
}

static void bind(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_layout *layout) {
    bool *claimed = gasi_allocate_zeroed(&decoder->memory, layout->count);
    if (!claimed) {
        gasi_decoder_no_memory(decoder);
        return;
    }
    size_t next = 0;
    for (size_t i = 0; i < shape->count; i++)
        shape->fields[i].field = claim(layout, shape->fields[i].name->text, claimed, &next);
    for (gasi_saved_field *saved = shape->fields; saved < shape->fields + shape->count; saved++) {
        gasi_old_name name;
        if (!saved->field) gasi_start_old_name(&name, saved->name->text);
        while (!saved->field && gasi_redirect_name(decoder->place.world->defs, &name))
            saved->field = claim(layout, gasi_old_name_slice(&name), claimed, &next);
    }
    gasi_release(&decoder->memory, claimed, layout->count);
    shape->layout = layout;
}

static void get_field(gasi_decoder *decoder, const gasi_saved_field *saved, char *data) {
    const gasi_field *field = saved->field;
    const size_t room = !field ? 0 : field->count ? field->count : 1;
    bool left_over = false;
    for (size_t item = 0; item < saved->count && gasi_is_decoding(decoder); item++) {
        decoder->place.data = data;
        if (item < room)
            gasi_get_value(decoder, saved, field, data + field->offset + item * field->size);
        else if (gasi_get_value(decoder, saved, NULL, NULL))
            left_over = true;
    }
    if (left_over && !saved->derived)
        gasi_lose(decoder, 0, "field '%.*s' %s", GASI_SHOW(saved->name->text),
                  field ? "has fewer items now" : "is gone");
}

bool gasi_get_fields(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_layout *layout,
                     void *data) {
    bool any = false;
    if (layout && shape->layout != layout && shape->count) bind(decoder, shape, layout);
    for (size_t i = 0; layout && i < layout->count; i++)
        if (layout->fields[i].flags & GASI_DERIVED && layout->fields[i].type == GAS_FIELD_FLOAT)
            memcpy((char *)data + layout->fields[i].offset, &(double){NAN}, sizeof(double));
    for (size_t i = 0; i < shape->count && gasi_is_decoding(decoder); i++) {
        if (layout) get_field(decoder, &shape->fields[i], data);
        for (size_t item = 0; !layout && item < shape->fields[i].count && gasi_is_decoding(decoder);
             item++)
            any = gasi_get_value(decoder, &shape->fields[i], NULL, NULL) || any;
    }
    return any;
}

static size_t get_row_count(gasi_decoder *decoder, const gasi_saved_shape *shape) {
    if (!shape->count) gasi_damaged(decoder, "a list's rows are empty");
    return gasi_get_count(decoder);
}

bool gasi_skip_rows(gasi_decoder *decoder, gasi_saved_shape *shape) {
    const size_t count = get_row_count(decoder, shape);
    for (size_t i = 0; i < count && gasi_is_decoding(decoder); i++)
        gasi_get_fields(decoder, shape, NULL, NULL);
    return count;
}

void gasi_get_rows(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_layout *row,
                   gasi_vec *rows, bool (*matters)(const void *row)) {
    gas_world *world = decoder->loading.world;
    const size_t count = get_row_count(decoder, shape);
    if (!gasi_vec_reserve(&world->heap, rows, count, row->size)) gasi_decoder_no_memory(decoder);
    const gasi_doom outer = decoder->doom;
    const bool muted = decoder->muted;
    /* Nothing here may write over the reason why the record is doomed. */
    decoder->muted = muted || outer.doomed;
    for (size_t i = 0; i < count && gasi_is_decoding(decoder); i++) {
        char *item = (char *)gasi_vec_items(&world->heap, rows) + (size_t)rows->count++ * row->size;
        gasi_get_fields(decoder, shape, row, memset(item, 0, row->size));
        if (outer.doomed || !gasi_take_doom(decoder, outer, !matters || matters(item))) continue;
        gasi_free_fields(world, row, item);
        rows->count--;
    }
    decoder->muted = muted;
}
