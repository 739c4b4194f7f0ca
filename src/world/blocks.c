#include "world/blocks.h"

typedef struct tour {
    const gas_world *world;
    gasi_block_visitor *visit;
    void *user;
} tour;

static void visit_held(const tour *t, const gasi_layout *layout, const char *items, size_t count);

static void visit_rows(const tour *t, const gasi_layout *row, const gasi_vec *rows) {
    t->visit(rows->items, (size_t)rows->capacity * row->size, t->user);
    visit_held(t, row, gasi_vec_items(&t->world->heap, rows), rows->count);
}

GASI_ALWAYS_INLINE void visit_box(const tour *t, const gasi_layout *layout, gasi_ref box) {
    t->visit(box, layout->size, t->user);
    visit_held(t, layout, gasi_at(&t->world->heap, box), 1);
}

/* The rows and boxes of `count` structs. */
static void visit_held(const tour *t, const gasi_layout *layout, const char *items, size_t count) {
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        if (field->type < GASI_FIELD_ROWS) continue;
        for (size_t item = 0; item < count; item++) {
            /* A box is a reference, and rows start with one. */
            const gasi_ref *held = (const void *)(items + item * layout->size + field->offset);
            if (!*held) continue;
            if (field->type == GASI_FIELD_ROWS)
                visit_rows(t, field->nested, (const gasi_vec *)held);
            else
                visit_box(t, gasi_nested(t->world, field), *held);
        }
    }
}

static void visit_list(const tour *t, unsigned list, const gasi_vec *rows) {
    const gasi_list_kind *kind = t->world->defs->lists[list];
    if (kind->type != GASI_LIST_RECORDS) {
        visit_rows(t, kind->row, rows);
        return;
    }
    const gasi_entry *entries = gasi_vec_items(&t->world->heap, rows);
    t->visit(rows->items, rows->capacity * sizeof *entries, t->user);
    for (const gasi_entry *entry = entries; entry < entries + rows->count; entry++)
        if (entry->record)
            visit_box(t, &gasi_layout_of(t->world, list, entry->def)->owning, entry->record);
}

void gasi_visit_blocks(const gas_world *world, const gasi_actor *actor, gasi_block_visitor *visit,
                       void *user) {
    const tour t = {world, visit, user};
    visit(actor->self, sizeof *actor, user);
    for (unsigned list = 0; list < GASI_NEAR_LISTS; list++)
        if (actor->lists[list].items) visit_list(&t, list, &actor->lists[list]);
    if (!actor->far) return;
    visit(actor->far, GASI_FAR_BYTES, user);
    const gasi_vec *far = gasi_at(&world->heap, actor->far);
    for (unsigned list = GASI_NEAR_LISTS; list < GASI_LIST_COUNT; list++, far++)
        if (far->items) visit_list(&t, list, far);
}
