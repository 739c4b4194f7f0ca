/* Each reader here gives where its value ends. Or else it gives NULL, and has changed nothing: so
 * every loss and every error is found, and worded, by gasi_get_value alone. */
#include "save/get_quickly.h"

#include "world/timers.h"

typedef const unsigned char *cursor;

GASI_ALWAYS_INLINE cursor read_fixed(cursor in, const gasi_saved_field *saved, char *at,
                                     size_t size) {
    const uint64_t bits = gasi_get_fixed(in, size);
    if (GASI_UNLIKELY((bits << 1 & UINT64_MAX >> (64 - 8 * size)) > saved->shortcut.span))
        return NULL;
    gasi_write_bits(at, size, bits);
    return in + size;
}

GASI_ALWAYS_INLINE cursor read_whole(cursor in, const gasi_saved_field *saved, char *at,
                                     size_t size, bool is_signed) {
    uint64_t number;
    in = gasi_read_leb128(in, &number);
    if (is_signed) number = (uint64_t)gasi_unzigzag(number);
    if (GASI_UNLIKELY(!in || !gasi_surely_fits(&saved->shortcut, number))) return NULL;
    gasi_write_bits(at, size, number);
    return in;
}

/* Only a name that has been looked up already, and found. */
GASI_ALWAYS_INLINE cursor read_id(const gasi_decoder *decoder, cursor in,
                                  const gasi_saved_field *saved, char *at) {
    uint64_t name;
    in = gasi_read_leb128(in, &name);
    if (GASI_UNLIKELY(!in || name > decoder->name_count)) return NULL;
    const gasi_def *def = decoder->names[name].def;
    if (name && GASI_UNLIKELY(!def || def->kind != saved->field->kind)) return NULL;
    gasi_write_bits(at, sizeof(uint32_t), name ? def->id : 0);
    return in;
}

GASI_ALWAYS_INLINE cursor read_tag_id(const gasi_decoder *decoder, cursor in, char *at) {
    uint64_t name;
    in = gasi_read_leb128(in, &name);
    if (GASI_UNLIKELY(!in || name > decoder->name_count)) return NULL;
    const uint16_t id = decoder->names[name].tag.id;
    if (name && GASI_UNLIKELY(!id || *in++ > 1)) return NULL;
    gasi_write_bits(at, sizeof id, id);
    return in;
}

GASI_ALWAYS_INLINE cursor read_actor(cursor in, char *at) {
    uint64_t slot;
    uint64_t generation;
    in = gasi_read_leb128(in, &slot);
    if (GASI_UNLIKELY(!in)) return NULL;
    in = gasi_read_leb128(in, &generation);
    if (GASI_UNLIKELY(!in || (slot | generation) > UINT32_MAX)) return NULL;
    gasi_write_bits(at, sizeof(gas_actor), generation << 32 | slot);
    return in;
}

/* Only one that is on its actor's own clock. */
GASI_ALWAYS_INLINE cursor read_timer(const gasi_decoder *decoder, cursor in, gasi_timer *timer) {
    const uint8_t phase = in[1];
    if (GASI_UNLIKELY(in[0] || phase > GASI_PHASE_TASK || timer->clock)) return NULL;
    uint64_t coded = 0;
    uint64_t order = 0;
    in += 2;
    if (phase != GASI_STOPPED) {
        in = gasi_read_leb128(in, &coded);
        if (GASI_UNLIKELY(!in || coded & 1 || coded / 2 > GASI_LATEST_TIMER)) return NULL;
        in = gasi_read_leb128(in, &order);
        if (GASI_UNLIKELY(!in)) return NULL;
    }
    const gas_time due = (gas_time)(coded / 2);
    const gas_time now = gasi_clock_now(decoder->place.world, decoder->place.actor, 0);
    timer->phase = phase;
    timer->order = order;
    timer->due = due > now ? due : now;
    return in;
}

GASI_ALWAYS_INLINE cursor read_value(const gasi_decoder *decoder, cursor in,
                                     const gasi_saved_field *saved, gasi_handling handling,
                                     char *at) {
    switch (handling) {
    case GASI_AS_BOOL:
    case GASI_AS_UINT8:
        return read_whole(in, saved, at, 1, false);
    case GASI_AS_UINT16:
        return read_whole(in, saved, at, 2, false);
    case GASI_AS_UINT32:
        return read_whole(in, saved, at, 4, false);
    case GASI_AS_UINT64:
        return read_whole(in, saved, at, 8, false);
    case GASI_AS_INT32:
        return read_whole(in, saved, at, 4, true);
    case GASI_AS_INT64:
        return read_whole(in, saved, at, 8, true);
    case GASI_AS_FLOAT:
        return read_fixed(in, saved, at, sizeof(float));
    case GASI_AS_DOUBLE:
        return read_fixed(in, saved, at, sizeof(double));
    case GASI_AS_ID:
        return read_id(decoder, in, saved, at);
    case GASI_AS_TAG_ID:
        return read_tag_id(decoder, in, at);
    case GASI_AS_ACTOR:
        return read_actor(in, at);
    case GASI_AS_TIMER:
        return read_timer(decoder, in, (void *)at);
    case GASI_AS_BOX:
    case GASI_AS_ROWS:
        return *in ? NULL : in + 1;
    case GASI_GENERALLY:
        return NULL;
    }
    GASI_ASSUME(false);
    return NULL;
}

/* How many values are sure to lie within the save. */
static size_t values_left(const gasi_decoder *decoder) {
    return (size_t)(decoder->end - decoder->at) / GASI_LONGEST_SHORTCUT;
}

const gasi_saved_field *gasi_get_quickly(gasi_decoder *decoder, const gasi_saved_field *saved,
                                         const gasi_saved_field *end, char *data) {
    /* A field takes more room than any shortcut reads, so this is a quick first test. */
    if (GASI_UNLIKELY(decoder->end - decoder->at < (const char *)end - (const char *)saved) &&
        values_left(decoder) < (size_t)(end - saved))
        end = saved + values_left(decoder);
    cursor in = decoder->at;
    for (; saved != end; saved++) {
        cursor next =
            read_value(decoder, in, saved, saved->shortcut.handling, data + saved->offset);
        if (!next) break;
        in = next;
    }
    decoder->at = in;
    return saved;
}

_Static_assert(sizeof(gasi_saved_field) >= GASI_LONGEST_SHORTCUT, "see the first test above");

size_t gasi_get_rows_quickly(gasi_decoder *decoder, const gasi_saved_shape *shape, char *rows,
                             size_t count) {
    const gasi_saved_field *const end = shape->fields + shape->count;
    const size_t size = shape->layout->size;
    const size_t fitting = values_left(decoder) / shape->count;
    if (count > fitting) count = fitting;
    cursor in = decoder->at;
    for (size_t done = 0; done < count; done++, rows += size) {
        for (const gasi_saved_field *saved = shape->fields; saved != end; saved++) {
            in = read_value(decoder, in, saved, saved->shortcut.handling, rows + saved->offset);
            if (GASI_UNLIKELY(!in)) return done;
        }
        decoder->at = in;
    }
    return count;
}

size_t gasi_get_items_quickly(gasi_decoder *decoder, const gasi_saved_field *saved, size_t room,
                              char *data) {
    const size_t count = saved->count < room ? saved->count : room;
    const size_t size = saved->field->size;
    cursor in = decoder->at;
    size_t done = 0;
    for (; done < count && decoder->end - in > GASI_LONGEST_SHORTCUT; done++) {
        cursor next = read_value(decoder, in, saved, saved->each_handling,
                                 data + saved->offset + done * size);
        if (!next) break;
        in = next;
    }
    decoder->at = in;
    return done;
}
