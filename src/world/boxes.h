/* Freeing the rows and boxes that a record owns, by their field tables. Given a table that it can
 * see, the compiler unrolls these to a test for each field that may own something. */
#ifndef GASI_WORLD_BOXES_H
#define GASI_WORLD_BOXES_H

#include "world/contexts.h"

GASI_ALWAYS_INLINE void gasi_free_rows(gas_world *world, const gasi_layout *row, gasi_vec *rows) {
    if (row != &GASI_TARGET && row != &GASI_ONE_TAG && row->count) {
        char *items = gasi_vec_items(&world->heap, rows);
        for (size_t i = 0; i < rows->count; i++)
            gasi_free_fields(world, row, items + i * row->size);
    }
    gasi_heap_give(&world->heap, rows->items, (size_t)rows->capacity * row->size);
    *rows = (gasi_vec){0};
}

/* A context owns nothing. */
GASI_ALWAYS_INLINE void gasi_free_context(gas_world *world, gasi_ref *box) {
    gasi_heap_give(&world->heap, *box, world->defs->context_layout.all.size);
    *box = 0;
}

GASI_ALWAYS_INLINE void gasi_free_box(gas_world *world, const gasi_layout *layout, gasi_ref *box) {
    char *data = gasi_at(&world->heap, *box);
    GASI_UNROLLED
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        gasi_ref *ref = (void *)(data + field->offset); /* Rows start with one too. */
        if (field->type < GASI_FIELD_ROWS || !*ref) continue;
        if (field->type == GASI_FIELD_ROWS)
            gasi_free_rows(world, field->nested, (gasi_vec *)ref);
        else if (!field->nested)
            gasi_free_context(world, ref);
        else
            gasi_free_fields(world, &(gasi_layout){layout->size, 1, field}, data);
    }
    gasi_heap_give(&world->heap, *box, layout->size);
    *box = 0;
}

#endif
