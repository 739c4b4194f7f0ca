/* Targets and contexts as bytes, for commands and notices. */
#include "net/fields.h"
#include "world/contexts.h"

enum { HAS_CONTEXT = 1, HAS_HIT = 2, HAS_DATA = 4 };

void gasi_out_targets(gasi_out *out, gasi_coding *coding, gas_targets targets) {
    gasi_out_number(out, targets.count);
    for (size_t i = 0; i < targets.count; i++)
        gasi_out_fields(out, coding, &GASI_TARGET, &targets.items[i]);
}

gas_targets gasi_in_targets(gasi_in *in, gasi_coding *coding, gasi_arena *arena, size_t most) {
    const size_t left = gasi_in_left(in);
    const size_t count = (size_t)gasi_in_at_most(in, most < left ? most : left);
    gas_target *items = count ? gasi_in_take(in, coding, arena, count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < count; i++)
        gasi_in_fields(in, coding, &GASI_TARGET, &items[i]);
    return (gas_targets){items, items ? count : 0};
}

/* The game's fields, which come last in a stored context. Their offsets count from its start. */
static gasi_layout data_layout(const gas_defs *defs) {
    const gasi_layout *all = &defs->context_layout.all;
    return (gasi_layout){all->size, all->count - GASI_CONTEXT.count,
                         all->fields + GASI_CONTEXT.count};
}

static void put_data(gasi_out *out, gasi_coding *coding, const void *data) {
    const gas_defs *defs = coding->place.world->defs;
    const gasi_layout layout = data_layout(defs);
    for (size_t i = 0; i < layout.count; i++) {
        gasi_field field = layout.fields[i];
        field.offset -= defs->context_layout.state_offset;
        gasi_out_fields(out, coding, &(gasi_layout){0, 1, &field}, data);
    }
}

void gasi_out_context(gasi_out *out, gasi_coding *coding, const gas_context *context) {
    gasi_out_number(out, !context ? 0U
                                  : HAS_CONTEXT | (context->hit ? HAS_HIT : 0U) |
                                        (context->data ? HAS_DATA : 0U));
    if (!context) return;
    gasi_out_actor(out, context->instigator);
    gasi_out_number(out, context->causer);
    if (context->hit) gasi_out_fields(out, coding, &GASI_TARGET, context->hit);
    if (context->data) put_data(out, coding, context->data);
}

static const void *get_data(gasi_in *in, gasi_coding *coding, gasi_arena *arena) {
    const gas_defs *defs = coding->place.world->defs;
    const gasi_layout layout = data_layout(defs);
    gasi_in_require(in, defs->context.size);
    char *stored = gasi_in_take(in, coding, arena, 1, layout.size);
    if (!stored) return NULL;
    gasi_start_record_state(&defs->context_layout, stored);
    gasi_in_fields(in, coding, &layout, stored);
    return stored + defs->context_layout.state_offset;
}

const gas_context *gasi_in_context(gasi_in *in, gasi_coding *coding, gasi_arena *arena) {
    const uint64_t parts = gasi_in_at_most(in, 2 * HAS_DATA - 1);
    gas_context *context = parts ? gasi_in_take(in, coding, arena, 1, sizeof *context) : NULL;
    if (!context) return NULL;
    context->instigator = gasi_in_actor(in);
    context->causer = gasi_in_number(in);
    gas_target *hit = parts & HAS_HIT ? gasi_in_take(in, coding, arena, 1, sizeof *hit) : NULL;
    if (hit) gasi_in_fields(in, coding, &GASI_TARGET, hit);
    context->hit = hit;
    if (parts & HAS_DATA) context->data = get_data(in, coding, arena);
    return context;
}
