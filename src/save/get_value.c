/* Reading one value of each type. */
#include "save/get_numbers.h"
#include "world/actors.h"
#include "world/arrival.h"
#include "world/redirects.h"
#include "world/timers.h"

static bool is_blank(const unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i]) return false;
    return true;
}

/* A patch may have moved the members of a struct, and nothing would show it. Zeroes and the initial
 * state read the same either way. */
static bool may_be_misread(const gasi_decoder *decoder, const gasi_field *field,
                           const unsigned char *bytes, const char *initial) {
    return field->flags & GASI_OPAQUE && decoder->loading.other_content && !decoder->same_structs &&
           !is_blank(bytes, field->size) && memcmp(bytes, initial, field->size) != 0;
}

static bool get_bytes(gasi_decoder *decoder, size_t size, const gasi_field *field, char *at) {
    const unsigned char *bytes = gasi_get_bytes(decoder, size);
    if (!bytes) return false;
    if (!field) return !is_blank(bytes, size);
    if (!may_be_misread(decoder, field, bytes, at)) {
        memcpy(at, bytes, size);
        return true;
    }
    const gasi_record_layout *context = &decoder->place.world->defs->context_layout;
    const bool of_context = field == &context->all.fields[context->all.count - 1];
    gasi_lose_unlisted_state(decoder, gasi_slice_of(of_context ? "context" : field->name));
    return true;
}

static bool get_tag(gasi_decoder *decoder, const gasi_field *field, char *at) {
    gasi_saved_name *name = gasi_get_name(decoder);
    const bool exact = name != decoder->names && gasi_get_at_most(decoder, 1);
    if (!field) return name->text.length;
    if (!name->sought_tag)
        name->tag = gasi_table_find(decoder->place.world->defs->tags, name->text, false, NULL);
    name->sought_tag = true;
    gas_tag tag = name->tag;
    if (tag.id && exact) tag.span = 1;
    if (!tag.id && name->text.length)
        gasi_lose(decoder, field->flags, "tag '%.*s' is not declared", GASI_SHOW(name->text));
    if (field->type == GAS_FIELD_TAG)
        memcpy(at, &tag, sizeof tag);
    else
        gasi_write_bits(at, field->size, tag.id);
    return true;
}

static void lose_def(gasi_decoder *decoder, unsigned flags, const gasi_saved_name *name) {
    char text[sizeof decoder->doom_text];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write_unknown_def(&writer, name);
    gasi_lose(decoder, flags, "%s", text);
}

static bool get_definition(gasi_decoder *decoder, const gasi_field *field, char *at) {
    gasi_saved_name *name = gasi_get_name(decoder);
    if (!field) return name->text.length;
    if (field->type == GAS_FIELD_DEFINITION && gasi_slice_is(name->text, GASI_NOT_FOUND_NAME)) {
        gasi_write_bits(at, field->size, GAS_NOT_FOUND);
        return true;
    }
    const gasi_def *def = gasi_def_named(decoder, name);
    if (def && field->type == GASI_FIELD_ID && def->kind != field->kind) def = NULL;
    if (!def && name->text.length) lose_def(decoder, field->flags, name);
    gasi_write_bits(at, field->size,
                    !def                           ? 0
                    : field->type == GASI_FIELD_ID ? def->id
                                                   : def->handle);
    return true;
}

static bool get_symbol(gasi_decoder *decoder, const gasi_field *field, char *at) {
    const gasi_slice text = gasi_get_name(decoder)->text;
    if (!field || decoder->muted) return text.length;
    const gasi_symbols *symbols = field->symbols;
    const gasi_place *place = &decoder->place;
    uint32_t value;
    bool found = symbols->find(place, text, &value);
    gasi_old_name name;
    if (!found) gasi_start_old_name(&name, text);
    while (!found && gasi_redirect_name(place->world->defs, &name))
        found = symbols->find(place, gasi_old_name_slice(&name), &value);
    if (!found) {
        const gasi_def *subject = decoder->subject;
        if (symbols->scope) decoder->subject = symbols->scope(place);
        gasi_lose(decoder, field->flags, "it has no %s '%.*s'", symbols->what, GASI_SHOW(text));
        decoder->subject = subject;
        if (!symbols->find(place, gasi_slice_of(""), &value)) value = 0;
    }
    gasi_write_bits(at, field->size, value);
    return true;
}

static gas_actor get_actor(gasi_decoder *decoder) {
    const gasi_arrival *arrival = decoder->arrival;
    if (!arrival) {
        const uint64_t slot = gasi_get_at_most(decoder, UINT32_MAX);
        return (gas_actor){gasi_get_at_most(decoder, UINT32_MAX) << 32 | slot};
    }
    switch (gasi_get_at_most(decoder, GASI_BY_PLACE)) {
    case GASI_NOBODY:
        return (gas_actor){0};
    case GASI_ITSELF:
        return decoder->place.actor->handle;
    case GASI_BY_KEY:
        return gasi_find_or_miss(decoder->place.world, gasi_get_number(decoder));
    case GASI_BY_PLACE:
        return gasi_arriving_at(arrival,
                                (size_t)gasi_get_at_most(decoder, arrival->inventory.items.count));
    case GASI_GONE_AS:
        return gasi_gone_actor(gasi_get_number(decoder));
    default:
        return GASI_GONE_ACTOR;
    }
}

static bool get_handle(gasi_decoder *decoder, gasi_code code, const gasi_field *field, char *at) {
    gas_task handle = {get_actor(decoder), 0};
    if (code == GASI_CODE_INSTANCE) handle.serial = gasi_get_number(decoder);
    if (field) memcpy(at, &handle, field->size);
    return handle.actor.id || handle.serial;
}

static bool get_clock(gasi_decoder *decoder, gasi_clock *clock) {
    const double rate = gasi_get_double(decoder);
    const gas_time at = gasi_get_time(decoder, 0, GASI_LATEST_READING);
    const gas_time elapsed =
        gasi_get_time(decoder, -GAS_TIME_MAX, rate == 1 ? 0 : 2 * GAS_TIME_MAX);
    if (!(rate >= 0 && rate <= GAS_MAX_RATE))
        gasi_damaged(decoder, "a clock's rate is out of range");
    else if (clock)
        *clock = (gasi_clock){at, decoder->place.world->now - elapsed, rate};
    return true;
}

static bool get_timer(gasi_decoder *decoder, const gasi_field *field, gasi_timer *timer) {
    gasi_saved_name *name = gasi_get_name(decoder);
    const uint64_t phase = gasi_get_at_most(decoder, GASI_PHASE_TASK);
    const gas_time due = phase ? gasi_get_time(decoder, 0, GASI_LATEST_TIMER) : 0;
    const uint64_t order = phase ? gasi_get_number(decoder) : 0;
    if (!field) return phase;
    timer->phase = (uint8_t)phase;
    timer->order = order;
    if (field->flags & GASI_EACH_STEP) return true;
    const gasi_def *clock = gasi_def_named(decoder, name);
    if (clock && clock->kind == GAS_KIND_CLOCK)
        timer->clock = (uint16_t)clock->id;
    else if (phase && name->text.length)
        lose_def(decoder, GASI_VITAL, name);
    /* An overdue period would make up every tick that it has missed. */
    const gas_time now = gasi_clock_now(decoder->place.world, decoder->place.actor, timer->clock);
    timer->due = due > now ? due : now;
    return true;
}

static bool get_box(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_field *field,
                    gasi_ref *box) {
    gas_world *world = decoder->loading.world;
    if (!gasi_get_at_most(decoder, 1)) return false;
    const gasi_layout *layout = field ? gasi_nested(world, field) : NULL;
    void *data = NULL;
    if (field) {
        *box = gasi_heap_take(&world->heap, layout->size);
        if (!*box) {
            gasi_decoder_no_memory(decoder);
            return true;
        }
        data = memset(gasi_at(&world->heap, *box), 0, layout->size);
        if (!field->nested) gasi_start_record_state(&world->defs->context_layout, data);
    }
    gasi_get_fields(decoder, shape, layout, data);
    return true;
}

static bool get_rows(gasi_decoder *decoder, gasi_saved_shape *shape, const gasi_field *field,
                     gasi_vec *rows) {
    if (!field) return gasi_skip_rows(decoder, shape);
    gasi_get_rows(decoder, shape, field->nested, rows, NULL);
    if (field->most != 0 && rows->count > field->most) gasi_damaged(decoder, "a list is too long");
    return true;
}

static bool converts(const gasi_saved_field *saved, const gasi_field *field) {
    const gasi_code code = gasi_code_of(field);
    if (saved->code != code) return gasi_numbers_convert(saved->code, code);
    return code != GASI_CODE_BYTES || saved->size == field->size;
}

bool gasi_get_value(gasi_decoder *decoder, const gasi_saved_field *saved, const gasi_field *field,
                    char *at) {
    if (field && !converts(saved, field)) {
        if (gasi_get_value(decoder, saved, NULL, NULL))
            gasi_lose(decoder, field->flags, "field '%s' has changed its %s", field->name,
                      saved->code == gasi_code_of(field) ? "size" : "type");
        return true;
    }
    switch (saved->code) {
    case GASI_CODE_BYTES:
        return get_bytes(decoder, saved->size, field, at);
    case GASI_CODE_TAG:
        return get_tag(decoder, field, at);
    case GASI_CODE_DEFINITION:
        return get_definition(decoder, field, at);
    case GASI_CODE_SYMBOL:
        return get_symbol(decoder, field, at);
    case GASI_CODE_ACTOR:
    case GASI_CODE_INSTANCE:
        return get_handle(decoder, saved->code, field, at);
    case GASI_CODE_CLOCK:
        return get_clock(decoder, (void *)at);
    case GASI_CODE_TIMER:
        return get_timer(decoder, field, (void *)at);
    case GASI_CODE_ROWS:
        return get_rows(decoder, saved->nested, field, (void *)at);
    case GASI_CODE_BOX:
        return get_box(decoder, saved->nested, field, (void *)at);
    default:
        return gasi_get_numeric(decoder, saved->code, field, at);
    }
}
