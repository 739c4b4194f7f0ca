#include "net/fields.h"

#include "net/censor.h"
#include "world/timers.h"

static bool is_sent(const gasi_coding *coding, const gasi_field *field) {
    if (field->flags & GASI_GAMES)
        return field->audience <= coding->audience && !coding->hides_state;
    return field->audience <= (coding->predicts ? GAS_FOR_OWNER : coding->audience);
}

/* A context is passed from actor to actor, so it has no owner. */
static gas_audience audience_within(const gasi_coding *coding, const gasi_field *field) {
    return field->nested ? coding->audience : GAS_FOR_EVERYONE;
}

/* ---- Writing ---- */

/* One that is not of these definitions could do nothing, and is sent as none. */
void gasi_out_tag(gasi_out *out, const gas_defs *defs, gas_tag tag) {
    const bool known = gasi_table_owns(defs->tags, tag);
    gasi_out_number(out, known ? (uint64_t)tag.id << 1 | (tag.span != defs->tags->tags[tag.id].span)
                               : 0);
}

void gasi_out_def(gasi_out *out, const gas_defs *defs, uint64_t handle) {
    const gasi_def *def = gasi_any_def(defs, handle);
    gasi_out_number(out, def ? def->id : 0);
    if (def) gasi_out_number(out, def->kind);
}

static void put_timer(gasi_out *out, const gasi_timer *timer) {
    const uint32_t clock = timer->clock == GASI_STEP_CLOCK ? 0 : timer->clock;
    gasi_out_number(out, clock << 2 | timer->phase);
    if (timer->phase == GASI_STOPPED) return;
    gasi_out_time(out, timer->due);
    gasi_out_number(out, timer->order);
}

static void put_nested(gasi_out *out, gasi_coding *coding, const gasi_field *field,
                       const void *at) {
    const gas_world *world = coding->place.world;
    const gasi_layout *row = gasi_nested(world, field);
    /* A box is a reference, and rows start with one. */
    const gasi_ref ref = *(const gasi_ref *)at;
    const size_t count = field->type == GASI_FIELD_BOX ? ref != 0 : ((const gasi_vec *)at)->count;
    const char *parts = count ? gasi_at(&world->heap, ref) : NULL;
    size_t shown = count;
    for (size_t i = 0; coding->censor && i < count; i++)
        shown -= gasi_is_left_out(coding->censor, at, parts + i * row->size);
    gasi_out_number(out, shown);
    gasi_coding inner = *coding;
    inner.audience = audience_within(coding, field);
    for (size_t i = 0; i < count; i++) {
        const void *part = parts + i * row->size;
        if (shown != count && gasi_is_left_out(coding->censor, at, part)) continue;
        if (coding->censor) part = gasi_censor_part(coding->censor, at, part);
        if (part)
            gasi_out_fields(out, &inner, row, part);
        else
            out->failed = true;
    }
}

static void put_float(gasi_out *out, const void *at, size_t size) {
    float narrow;
    double wide;
    if (size == sizeof narrow)
        gasi_out_float(out, *(float *)memcpy(&narrow, at, sizeof narrow));
    else
        gasi_out_double(out, *(double *)memcpy(&wide, at, sizeof wide));
}

/* Only a name can be checked on arrival. */
static void put_symbol(gasi_out *out, const gasi_coding *coding, const gasi_field *field,
                       const void *at) {
    const gasi_slice name =
        field->symbols->name(&coding->place, (uint32_t)gasi_read_bits(at, field->size));
    gasi_out_number(out, name.length);
    gasi_out_bytes(out, name.text, name.length);
}

static void put_value(gasi_out *out, gasi_coding *coding, const gasi_field *field, const char *at) {
    gas_tag tag;
    const gasi_clock *clock = (const void *)at;
    switch (field->type) {
    case GAS_FIELD_BYTES:
        gasi_out_bytes(out, at, field->size);
        break;
    case GAS_FIELD_BOOL:
        gasi_out_number(out, *at != 0);
        break;
    case GAS_FIELD_INT:
        gasi_out_number(out, gasi_zigzag(gasi_read_signed(at, field->size)));
        break;
    case GAS_FIELD_FLOAT:
        put_float(out, at, field->size);
        break;
    case GAS_FIELD_TIME:
        gasi_out_time(out, (gas_time)gasi_read_bits(at, 8));
        break;
    case GAS_FIELD_TAG:
        gasi_out_tag(out, coding->place.world->defs, *(gas_tag *)memcpy(&tag, at, sizeof tag));
        break;
    case GAS_FIELD_DEFINITION:
        gasi_out_def(out, coding->place.world->defs, gasi_read_bits(at, 8));
        break;
    case GAS_FIELD_ACTOR:
    case GAS_FIELD_INSTANCE:
        gasi_out_actor(out, (gas_actor){gasi_read_bits(at, 8)});
        if (field->type == GAS_FIELD_INSTANCE) gasi_out_number(out, gasi_read_bits(at + 8, 8));
        break;
    case GASI_FIELD_SYMBOL:
        put_symbol(out, coding, field, at);
        break;
    case GASI_FIELD_CLOCK:
        gasi_out_time(out, clock->at);
        gasi_out_time(out, clock->since - clock->at);
        gasi_out_double(out, clock->rate);
        break;
    case GASI_FIELD_TIMER:
        put_timer(out, (const void *)at);
        break;
    case GASI_FIELD_ROWS:
    case GASI_FIELD_BOX:
        put_nested(out, coding, field, at);
        break;
    default:
        gasi_out_number(out, gasi_read_bits(at, field->size));
    }
}

void gasi_out_fields(gasi_out *out, gasi_coding *coding, const gasi_layout *layout,
                     const void *data) {
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        if (!is_sent(coding, field)) continue;
        coding->place.data = data;
        for (size_t item = 0; !item || item < field->count; item++)
            put_value(out, coding, field, (const char *)data + field->offset + item * field->size);
    }
}

/* ---- Reading ---- */

gas_tag gasi_in_tag(gasi_in *in, const gas_defs *defs) {
    const uint64_t code = gasi_in_at_most(in, (uint64_t)defs->tags->count << 1 | 1);
    if (code < 2) return (gas_tag){0};
    gas_tag tag = defs->tags->tags[code >> 1];
    if (code & 1) tag.span = 1;
    return tag;
}

uint32_t gasi_in_id(gasi_in *in, const gas_defs *defs, gas_kind kind) {
    return (uint32_t)gasi_in_at_most(in, defs->kinds[kind].count);
}

uint64_t gasi_in_def(gasi_in *in, const gas_defs *defs) {
    const uint64_t id = gasi_in_number(in);
    const gas_kind kind = id ? (gas_kind)gasi_in_at_most(in, GAS_KIND_COUNT - 1) : 0;
    return gasi_in_require(in, id <= defs->kinds[kind].count)
               ? gasi_handle_at(defs, kind, (uint32_t)id)
               : 0;
}

/* A server's own state is the truth, even where the game has let it leave its range. */
static bool is_fit(const gasi_coding *coding, const gasi_field *field, double value) {
    if (field->flags & GASI_GAMES && !coding->wary) return true;
    return gasi_fits_range(value, field) && (isfinite(value) || !coding->wary);
}

static void get_whole(gasi_in *in, const gasi_coding *coding, const gasi_field *field, char *at) {
    const uint64_t most = field->type == GAS_FIELD_BOOL ? 1 : UINT64_MAX >> (64 - 8 * field->size);
    uint64_t bits = field->type == GAS_FIELD_TIME ? (uint64_t)gasi_in_time(in, INT64_MIN, INT64_MAX)
                                                  : gasi_in_at_most(in, most);
    if (field->type == GAS_FIELD_INT) bits = (uint64_t)gasi_unzigzag(bits);
    const bool is_signed = field->type == GAS_FIELD_INT || field->type == GAS_FIELD_TIME;
    if (gasi_in_require(in,
                        is_fit(coding, field, is_signed ? (double)(int64_t)bits : (double)bits)))
        gasi_write_bits(at, field->size, bits);
}

static void get_float(gasi_in *in, const gasi_coding *coding, const gasi_field *field, char *at) {
    const float narrow = field->size == sizeof narrow ? gasi_in_float(in) : 0;
    const double wide = field->size == sizeof narrow ? narrow : gasi_in_double(in);
    if (gasi_in_require(in, is_fit(coding, field, wide)))
        memcpy(at, field->size == sizeof narrow ? (const void *)&narrow : &wide, field->size);
}

static void get_symbol(gasi_in *in, const gasi_coding *coding, const gasi_field *field, char *at) {
    const gasi_in text = gasi_in_counted(in);
    const gasi_slice name = {in->bad ? "" : (const char *)text.at, gasi_in_left(&text)};
    uint32_t value;
    if (gasi_in_require(in, field->symbols->find(&coding->place, name, &value)))
        gasi_write_bits(at, field->size, value);
}

static void get_clock(gasi_in *in, gasi_clock *clock) {
    const gas_time at = gasi_in_time(in, 0, 2 * GAS_TIME_MAX);
    const gas_time since = at + gasi_in_time(in, -4 * GAS_TIME_MAX, 2 * GAS_TIME_MAX);
    const double rate = gasi_in_double(in);
    if (gasi_in_require(in, rate >= 0 && rate <= GAS_MAX_RATE && since <= 2 * GAS_TIME_MAX &&
                                since >= (rate == 1 ? at : 0) - 2 * GAS_TIME_MAX))
        *clock = (gasi_clock){at, since, rate};
}

static void get_timer(gasi_in *in, const gasi_coding *coding, const gasi_field *field,
                      gasi_timer *timer) {
    const gas_world *world = coding->place.world;
    const uint64_t code =
        gasi_in_at_most(in, (uint64_t)world->defs->kinds[GAS_KIND_CLOCK].count << 2 | 3);
    timer->phase = code & 3;
    if (!(field->flags & GASI_EACH_STEP)) timer->clock = (uint16_t)(code >> 2);
    if (timer->phase == GASI_STOPPED) return;
    timer->due = gasi_in_time(in, 0, 4 * GAS_TIME_MAX);
    timer->order = gasi_in_number(in);
    if (field->flags & GASI_EACH_STEP) return;
    /* An overdue period would make up every tick that it has missed. */
    const gas_time now = gasi_clock_now(world, coding->place.actor, timer->clock);
    if (timer->due < now) timer->due = now;
}

static void starve(gasi_in *in, gasi_coding *coding) {
    coding->out_of_memory = true;
    gasi_in_require(in, false);
}

static void get_box(gasi_in *in, gasi_coding *coding, const gasi_field *field, gasi_ref *box) {
    gas_world *world = (gas_world *)coding->place.world;
    const gasi_layout *layout = gasi_nested(world, field);
    if (!gasi_in_at_most(in, 1)) return;
    *box = gasi_heap_take(&world->heap, layout->size);
    if (!*box) {
        starve(in, coding);
        return;
    }
    void *data = memset(gasi_at(&world->heap, *box), 0, layout->size);
    if (!field->nested) gasi_start_record_state(&world->defs->context_layout, data);
    const gas_audience outer = coding->audience;
    coding->audience = audience_within(coding, field);
    gasi_in_fields(in, coding, layout, data);
    coding->audience = outer;
}

static void get_rows(gasi_in *in, gasi_coding *coding, const gasi_field *field, gasi_vec *rows) {
    gas_world *world = (gas_world *)coding->place.world;
    const gasi_layout *row = field->nested;
    const size_t count = (size_t)gasi_in_at_most(in, gasi_in_left(in));
    if (!gasi_in_require(in, field->most == 0 || (double)count <= field->most)) return;
    if (!gasi_vec_reserve(&world->heap, rows, count, row->size)) starve(in, coding);
    while (rows->count < count && !in->bad) {
        char *item = (char *)gasi_vec_items(&world->heap, rows) + (size_t)rows->count++ * row->size;
        gasi_in_fields(in, coding, row, memset(item, 0, row->size));
    }
}

static void get_handle(gasi_in *in, const gasi_field *field, char *at) {
    gas_task handle = {gasi_in_actor(in), 0};
    if (field->type == GAS_FIELD_INSTANCE) handle.serial = gasi_in_number(in);
    memcpy(at, &handle, field->size);
}

static void get_value(gasi_in *in, gasi_coding *coding, const gasi_field *field, char *at) {
    const gas_defs *defs = coding->place.world->defs;
    gasi_in bytes;
    switch (field->type) {
    case GAS_FIELD_BYTES:
        bytes = gasi_in_bytes(in, field->size);
        if (!bytes.bad) memcpy(at, bytes.at, field->size);
        break;
    case GAS_FIELD_FLOAT:
        get_float(in, coding, field, at);
        break;
    case GAS_FIELD_TAG:
        memcpy(at, (const gas_tag[]){gasi_in_tag(in, defs)}, sizeof(gas_tag));
        break;
    case GAS_FIELD_DEFINITION:
        gasi_write_bits(at, field->size, gasi_in_def(in, defs));
        break;
    case GAS_FIELD_ACTOR:
    case GAS_FIELD_INSTANCE:
        get_handle(in, field, at);
        break;
    case GASI_FIELD_ID:
        gasi_write_bits(at, field->size, gasi_in_id(in, defs, field->kind));
        break;
    case GASI_FIELD_TAG_ID:
        gasi_write_bits(at, field->size, gasi_in_at_most(in, defs->tags->count));
        break;
    case GASI_FIELD_SYMBOL:
        get_symbol(in, coding, field, at);
        break;
    case GASI_FIELD_CLOCK:
        get_clock(in, (void *)at);
        break;
    case GASI_FIELD_TIMER:
        get_timer(in, coding, field, (void *)at);
        break;
    case GASI_FIELD_ROWS:
        get_rows(in, coding, field, (void *)at);
        break;
    case GASI_FIELD_BOX:
        get_box(in, coding, field, (void *)at);
        break;
    default:
        get_whole(in, coding, field, at);
    }
}

void gasi_in_fields(gasi_in *in, gasi_coding *coding, const gasi_layout *layout, void *data) {
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        if (!is_sent(coding, field)) continue;
        for (size_t item = 0; (!item || item < field->count) && !in->bad; item++) {
            coding->place.data = data;
            get_value(in, coding, field, (char *)data + field->offset + item * field->size);
        }
    }
}

void *gasi_in_take(gasi_in *in, gasi_coding *coding, gasi_arena *arena, size_t count, size_t size) {
    void *items = in->bad ? NULL : gasi_arena_zeroed(arena, count, size);
    if (!items && !in->bad) starve(in, coding);
    return items;
}
