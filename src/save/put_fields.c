/* Writing a struct by its shape. One loop takes the usual values by their shortcuts, and hands the
 * rest to put_value, which can write any. */
#include "save/encoder.h"

#include "world/items.h"
#include "world/timers.h"

static void put_float(gasi_encoder *encoder, const void *at, size_t size) {
    unsigned char *out = gasi_open_data(encoder, size);
    if (!out) return;
    gasi_put_fixed(out, size, gasi_read_bits(at, size));
    gasi_close_data(encoder, out + size);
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
    gasi_put_number(encoder, gasi_number_of_name(encoder, gasi_table_name(table, tag.id)));
    if (tag.id) gasi_put_number(encoder, tag.span != table->tags[tag.id].span);
}

static void put_definition(gasi_encoder *encoder, const gasi_field *field, const char *at) {
    const gas_defs *defs = encoder->place.world->defs;
    const uint64_t bits = gasi_read_bits(at, field->size);
    if (field->type == GAS_FIELD_DEFINITION && bits == GAS_NOT_FOUND) {
        gasi_put_number(encoder, gasi_number_of_name(encoder, GASI_NOT_FOUND_NAME));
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

static void put_nested(gasi_encoder *encoder, const gasi_put_step *step, const void *at) {
    /* A box is a reference, and rows start with one. */
    const gasi_ref ref = *(const gasi_ref *)at;
    const size_t count =
        step->field->type == GASI_FIELD_BOX ? ref != 0 : ((const gasi_vec *)at)->count;
    gasi_put_number(encoder, count);
    gasi_put_structs(encoder, step->nested, gasi_at(&encoder->place.world->heap, ref), count);
}

static void put_symbol(gasi_encoder *encoder, const gasi_field *field, const void *at) {
    const gasi_slice name =
        field->symbols->name(&encoder->place, (uint32_t)gasi_read_bits(at, field->size));
    gasi_put_number(encoder, gasi_meet_name(encoder, name));
}

static void put_value(gasi_encoder *encoder, const gasi_put_step *step, const char *at) {
    const gasi_field *field = step->field;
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
        put_symbol(encoder, field, at);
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
        put_nested(encoder, step, at);
    }
}

/* ---- Shortcuts. Each gives where its bytes end, or NULL to leave the value to put_value. ---- */

GASI_ALWAYS_INLINE unsigned char *write_fixed(unsigned char *out, const gasi_put_step *step,
                                              const char *at, size_t size) {
    const uint64_t bits = gasi_read_bits(at, size);
    if (GASI_UNLIKELY((bits << 1 & UINT64_MAX >> (64 - 8 * size)) > step->shortcut.span))
        return NULL;
    gasi_put_fixed(out, size, bits);
    return out + size;
}

GASI_ALWAYS_INLINE unsigned char *write_unsigned(unsigned char *out, const gasi_put_step *step,
                                                 uint64_t number) {
    if (GASI_UNLIKELY(!gasi_surely_fits(&step->shortcut, number))) return NULL;
    return gasi_write_leb128(out, number);
}

GASI_ALWAYS_INLINE unsigned char *write_signed(unsigned char *out, const gasi_put_step *step,
                                               int64_t number) {
    if (GASI_UNLIKELY(!gasi_surely_fits(&step->shortcut, (uint64_t)number))) return NULL;
    return gasi_write_leb128(out, gasi_zigzag(number));
}

GASI_ALWAYS_INLINE unsigned char *write_zero(unsigned char *out) {
    *out = 0;
    return out + 1;
}

GASI_ALWAYS_INLINE unsigned char *write_timer(unsigned char *out, const gasi_timer *timer) {
    if (GASI_UNLIKELY(timer->clock && timer->clock != GASI_STEP_CLOCK)) return NULL;
    out[0] = 0;
    out[1] = timer->phase;
    if (timer->phase == GASI_STOPPED) return out + 2;
    if (GASI_UNLIKELY((uint64_t)timer->due > GASI_LATEST_TIMER)) return NULL;
    return gasi_write_leb128(gasi_write_leb128(out + 2, gasi_zigzag(timer->due)), timer->order);
}

GASI_ALWAYS_INLINE unsigned char *write_id(gasi_encoder *encoder, unsigned char *out,
                                           const gasi_put_step *step, uint32_t id) {
    if (!id) return write_zero(out);
    const gasi_def *def = gasi_def_at(encoder->place.world->defs, step->field->kind, id);
    return gasi_write_leb128(out, gasi_number_of_def(encoder, def));
}

GASI_ALWAYS_INLINE unsigned char *write_tag_id(gasi_encoder *encoder, unsigned char *out,
                                               uint16_t id) {
    if (!id) return write_zero(out);
    const char *name = gasi_table_name(encoder->place.world->defs->tags, id);
    return write_zero(gasi_write_leb128(out, gasi_number_of_name(encoder, name)));
}

GASI_ALWAYS_INLINE unsigned char *write_quickly(gasi_encoder *encoder, unsigned char *out,
                                                const gasi_put_step *step, const char *at) {
    switch (step->shortcut.handling) {
    case GASI_AS_BOOL:
        return write_unsigned(out, step, *at != 0);
    case GASI_AS_UINT8:
        return write_unsigned(out, step, gasi_read_bits(at, 1));
    case GASI_AS_UINT16:
        return write_unsigned(out, step, gasi_read_bits(at, 2));
    case GASI_AS_UINT32:
        return write_unsigned(out, step, gasi_read_bits(at, 4));
    case GASI_AS_UINT64:
        return write_unsigned(out, step, gasi_read_bits(at, 8));
    case GASI_AS_INT32:
        return write_signed(out, step, gasi_read_signed(at, 4));
    case GASI_AS_INT64:
        return write_signed(out, step, gasi_read_signed(at, 8));
    case GASI_AS_FLOAT:
        return write_fixed(out, step, at, sizeof(float));
    case GASI_AS_DOUBLE:
        return write_fixed(out, step, at, sizeof(double));
    case GASI_AS_ID:
        return write_id(encoder, out, step, (uint32_t)gasi_read_bits(at, 4));
    case GASI_AS_TAG_ID:
        return write_tag_id(encoder, out, (uint16_t)gasi_read_bits(at, 2));
    case GASI_AS_ACTOR:
        out = gasi_write_leb128(out, gasi_read_bits(at, 8) & UINT32_MAX);
        return gasi_write_leb128(out, gasi_read_bits(at, 8) >> 32);
    case GASI_AS_TIMER:
        return write_timer(out, (const void *)at);
    case GASI_AS_BOX:
        return gasi_read_bits(at, sizeof(gasi_ref)) ? NULL : write_zero(out);
    case GASI_AS_ROWS:
        return ((const gasi_vec *)(const void *)at)->count ? NULL : write_zero(out);
    case GASI_GENERALLY:
        return NULL;
    }
    GASI_ASSUME(false);
    return NULL;
}

void gasi_put_values(gasi_encoder *encoder, const gasi_field *field, const void *at, size_t count) {
    gasi_put_step step = {{0}, 0, 1, field, NULL};
    if (!(encoder->alone && field->type == GAS_FIELD_ACTOR))
        step.shortcut = gasi_shortcut_for(field);
    gasi_put_structs(
        encoder, &(gasi_shape){0, field->size, &step, &step + 1, GASI_LONGEST_SHORTCUT}, at, count);
}

GASI_NOINLINE static void put_generally(gasi_encoder *encoder, const gasi_put_step *step,
                                        const char *data) {
    encoder->place.data = data;
    if (step->count == 1)
        put_value(encoder, step, data + step->offset);
    else
        gasi_put_values(encoder, step->field, data + step->offset, step->count);
}

void gasi_put_structs(gasi_encoder *encoder, const gasi_shape *shape, const void *items,
                      size_t count) {
    const gasi_put_step *const end = shape->end;
    for (const char *data = items; count; count--, data += shape->size) {
        unsigned char *out = gasi_open_data(encoder, shape->most_bytes);
        if (!out) return;
        for (const gasi_put_step *step = shape->steps; step != end; step++) {
            unsigned char *const next = write_quickly(encoder, out, step, data + step->offset);
            if (next) {
                out = next;
                continue;
            }
            gasi_close_data(encoder, out);
            put_generally(encoder, step, data);
            out = gasi_open_data(encoder, shape->most_bytes);
            if (!out) return;
        }
        gasi_close_data(encoder, out);
    }
}
