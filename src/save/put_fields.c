/* Writing a struct by its field table. */
#include "save/encoder.h"

#include "world/items.h"
#include "world/timers.h"

static void put_float(gasi_encoder *encoder, const void *at, size_t size) {
    unsigned char bytes[sizeof(double)];
    gasi_put_fixed(bytes, size, gasi_read_bits(at, size));
    gasi_put_bytes(encoder, bytes, size);
}

/* One that is not of these definitions could do nothing, and is saved as none. */
static void put_tag(gasi_encoder *encoder, const gasi_field *field, const char *at) {
    const gas_tag_table *table = encoder->place.world->defs->tags;
    gas_tag tag = {0};
    if (field->type == GAS_FIELD_TAG)
        memcpy(&tag, at, sizeof tag);
    else
        tag = table->tags[gasi_read_bits(at, field->size)];
    if (!gasi_table_owns(table, tag)) tag = (gas_tag){0};
    gasi_put_name(encoder, gasi_slice_of(gasi_table_name(table, tag.id)));
    if (tag.id) gasi_put_number(encoder, tag.span != table->tags[tag.id].span);
}

static void put_definition(gasi_encoder *encoder, const gasi_field *field, const char *at) {
    const gas_defs *defs = encoder->place.world->defs;
    const uint64_t bits = gasi_read_bits(at, field->size);
    if (field->type == GAS_FIELD_DEFINITION && bits == GAS_NOT_FOUND) {
        gasi_put_name(encoder, gasi_slice_of(GASI_NOT_FOUND_NAME));
        return;
    }
    gasi_put_def(encoder, field->type == GASI_FIELD_ID
                              ? gasi_def_at(defs, field->kind, (uint32_t)bits)
                              : gasi_any_def(defs, bits));
}

static void put_coded(gasi_encoder *encoder, unsigned code, uint64_t number) {
    gasi_put_number(encoder, code);
    gasi_put_number(encoder, number);
}

static void put_actor_for_any_world(gasi_encoder *encoder, gas_actor handle) {
    const gasi_actor *actor = gasi_actor_of(encoder->place.world, handle);
    const gasi_item *item = actor ? gasi_find_item(encoder->inventory, handle) : NULL;
    if (!handle.id)
        gasi_put_number(encoder, GASI_NOBODY);
    else if (actor == encoder->place.actor)
        gasi_put_number(encoder, GASI_ITSELF);
    else if (actor == encoder->alone)
        put_coded(encoder, GASI_BY_PLACE, 0);
    else if (item)
        put_coded(encoder, GASI_BY_PLACE, 1 + (size_t)(item - gasi_items_in(encoder->inventory)));
    else if (actor && actor->key)
        put_coded(encoder, GASI_BY_KEY, actor->key);
    else
        put_coded(encoder, GASI_GONE_AS, handle.id);
}

static void put_actor(gasi_encoder *encoder, gas_actor handle) {
    if (encoder->alone) {
        put_actor_for_any_world(encoder, handle);
        return;
    }
    gasi_put_number(encoder, gasi_slot_of(handle));
    gasi_put_number(encoder, handle.id >> 32);
}

/* As it is seen from now, so that it can go on in a world whose time is different. */
static void put_clock(gasi_encoder *encoder, const gasi_clock *clock) {
    const gas_time elapsed = encoder->place.world->now - clock->since;
    const gas_time counted = clock->rate == 1 && elapsed > 0 ? elapsed : 0;
    gasi_check_saved_time(encoder, "clock", clock->at + counted, GASI_LATEST_READING);
    put_float(encoder, &clock->rate, sizeof clock->rate);
    gasi_put_signed(encoder, clock->at + counted);
    gasi_put_signed(encoder, elapsed - counted);
}

static void put_timer(gasi_encoder *encoder, const gasi_timer *timer) {
    const uint32_t clock = timer->clock == GASI_STEP_CLOCK ? 0 : timer->clock;
    gasi_put_def(encoder, gasi_def_at(encoder->place.world->defs, GAS_KIND_CLOCK, clock));
    gasi_put_number(encoder, timer->phase);
    if (timer->phase == GASI_STOPPED) return;
    gasi_check_saved_time(encoder, "timer", timer->due, GASI_LATEST_TIMER);
    gasi_put_signed(encoder, timer->due);
    gasi_put_number(encoder, timer->order);
}

void gasi_put_rows(gasi_encoder *encoder, const gasi_layout *row, const void *items, size_t count) {
    gasi_put_number(encoder, count);
    for (size_t i = 0; i < count; i++)
        gasi_put_fields(encoder, row, (const char *)items + i * row->size);
}

static void put_nested(gasi_encoder *encoder, const gasi_field *field, const void *at) {
    const gas_world *world = encoder->place.world;
    /* A box is a reference, and rows start with one. */
    const gasi_ref ref = *(const gasi_ref *)at;
    gasi_put_rows(encoder, gasi_nested(world, field), gasi_at(&world->heap, ref),
                  field->type == GASI_FIELD_BOX ? ref != 0 : ((const gasi_vec *)at)->count);
}

static void put_value(gasi_encoder *encoder, const gasi_field *field, const char *at) {
    gasi_check_saved_field(encoder, field, at);
    switch (gasi_code_of(field)) {
    case GASI_CODE_BOOL:
        gasi_put_number(encoder, *at != 0);
        break;
    case GASI_CODE_INT:
    case GASI_CODE_TIME:
        gasi_put_signed(encoder, gasi_read_signed(at, field->size));
        break;
    case GASI_CODE_UINT:
        gasi_put_number(encoder, gasi_read_bits(at, field->size));
        break;
    case GASI_CODE_FLOAT:
    case GASI_CODE_DOUBLE:
        put_float(encoder, at, field->size);
        break;
    case GASI_CODE_BYTES:
        gasi_put_bytes(encoder, at, field->size);
        break;
    case GASI_CODE_TAG:
        put_tag(encoder, field, at);
        break;
    case GASI_CODE_DEFINITION:
        put_definition(encoder, field, at);
        break;
    case GASI_CODE_SYMBOL:
        gasi_put_name(encoder, field->symbols->name(&encoder->place,
                                                    (uint32_t)gasi_read_bits(at, field->size)));
        break;
    case GASI_CODE_ACTOR:
    case GASI_CODE_INSTANCE:
        put_actor(encoder, (gas_actor){gasi_read_bits(at, 8)});
        if (field->type == GAS_FIELD_INSTANCE) gasi_put_number(encoder, gasi_read_bits(at + 8, 8));
        break;
    case GASI_CODE_CLOCK:
        put_clock(encoder, (const void *)at);
        break;
    case GASI_CODE_TIMER:
        put_timer(encoder, (const void *)at);
        break;
    default:
        put_nested(encoder, field, at);
    }
}

void gasi_put_fields(gasi_encoder *encoder, const gasi_layout *layout, const void *data) {
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        encoder->place.data = data;
        for (size_t item = 0; !item || item < field->count; item++)
            put_value(encoder, field, (const char *)data + field->offset + item * field->size);
    }
}
