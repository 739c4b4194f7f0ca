#include "world/walk.h"

#include "world/actors.h"
#include "world/loading.h"
#include "world/timers.h"

#include <inttypes.h>

typedef struct walker {
    const gas_world *world;
    const gasi_actor *alone;
    gasi_walk *walk;
    gasi_writer path;
    gasi_place place;
} walker;

/* Lengthens the path, and returns the length to go back to. */
static size_t enter(walker *w, const char *format, ...) GASI_PRINTF(2, 3);
static size_t enter(walker *w, const char *format, ...) {
    const size_t length = w->path.length;
    va_list arguments;
    va_start(arguments, format);
    if (w->walk->visit) gasi_write_list(&w->path, format, arguments);
    va_end(arguments);
    return length;
}

static void leave(walker *w, size_t length) {
    w->path.length = length;
    if (length < w->path.size) w->path.buffer[length] = '\0';
}

/* Hashes a value, and says whether its text is wanted. */
static bool take(walker *w, uint64_t bits) {
    gasi_walk *walk = w->walk;
    if (++walk->fields > walk->limit && walk->limit) return false;
    walk->hash = gasi_hash_add(walk->hash, bits);
    return walk->visit;
}

static void show(walker *w, const char *name, const char *format, ...) GASI_PRINTF(3, 4);
static void show(walker *w, const char *name, const char *format, ...) {
    char value[GAS_MAX_NAME_BYTES + 1];
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(value, sizeof value, format, arguments);
    va_end(arguments);
    const size_t length = enter(w, "%s", name);
    w->walk->visit(w->path.buffer + (w->path.buffer[0] == '.'), value, w->walk->user);
    leave(w, length);
}

static void walk_count(walker *w, const char *name, uint64_t count) {
    if (take(w, count)) show(w, name, "%" PRIu64, count);
}

static void walk_time(walker *w, const char *name, gas_time time) {
    if (take(w, (uint64_t)time))
        show(w, name, "%s s", gasi_format_number(gas_to_seconds(time), 16).text);
}

static void walk_float(walker *w, const char *name, const char *at, size_t size) {
    if (!take(w, gasi_read_bits(at, size))) return;
    union {
        float narrow;
        double wide;
    } number;
    memcpy(&number, at, size);
    show(w, name, "%s",
         size == 4 ? gasi_format_number(number.narrow, 9).text
                   : gasi_format_number(number.wide, 17).text);
}

/* Eight bytes make a field, so that a diff can say where in the struct. */
static void walk_bytes(walker *w, const unsigned char *at, size_t size) {
    for (size_t start = 0; start < size; start += 8) {
        const size_t count = size - start < 8 ? size - start : 8;
        uint64_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits = bits << 8 | at[start + i];
        if (!take(w, bits)) continue;
        const size_t length = enter(w, "[bytes %zu to %zu]", start, start + count - 1);
        show(w, "", "%0*" PRIx64, (int)count * 2, bits);
        leave(w, length);
    }
}

static void walk_actor_handle(walker *w, gas_actor handle) {
    const gasi_actor *actor = gasi_actor_of(w->world, handle);
    if (!handle.id) {
        if (take(w, 0)) show(w, "", "none");
    } else if (!w->alone) {
        if (take(w, handle.id))
            show(w, "", "actor %u, generation %u", (unsigned)gasi_slot_of(handle),
                 (unsigned)(handle.id >> 32));
    } else if (actor == w->alone) {
        if (take(w, 1)) show(w, "", "self");
    } else if (actor && actor->key) {
        if (take(w, gasi_hash_add(0, actor->key))) show(w, "", "key %" PRIu64, actor->key);
    } else if (take(w, 2)) {
        show(w, "", "gone");
    }
}

/* Only the time that has passed on a schedule matters, not where the schedule is. */
static void walk_clock(walker *w, const gasi_clock *clock, uint32_t schedule) {
    const gas_time elapsed = gasi_schedule_at(w->world, schedule)->now - clock->since;
    const bool plain = clock->rate == 1 && elapsed >= 0;
    walk_float(w, ".rate", (const char *)&clock->rate, sizeof clock->rate);
    walk_time(w, ".at", clock->at + (plain ? elapsed : 0));
    if (!plain) walk_time(w, ".elapsed", elapsed);
}

static void walk_timer(walker *w, const gasi_timer *timer) {
    walk_count(w, ".phase", timer->phase);
    if (timer->phase == GASI_STOPPED) return;
    walk_count(w, ".clock", timer->clock);
    walk_time(w, ".due", timer->due);
    if (!w->alone) walk_count(w, ".order", timer->order);
}

static void show_symbol(walker *w, gasi_slice name) {
    if (!name.length) name = gasi_slice_of("its default");
    show(w, "", "%.*s", GASI_SHOW(name));
}

static void walk_number(walker *w, const gasi_field *field, const char *at) {
    const gas_defs *defs = w->world->defs;
    const uint64_t bits = gasi_read_bits(at, field->type == GAS_FIELD_TAG ? 2 : field->size);
    if (!take(w, bits)) return;

    if (field->type == GAS_FIELD_TAG || field->type == GASI_FIELD_TAG_ID)
        show(w, "", "%s", gasi_table_name(defs->tags, (uint32_t)bits));
    else if (field->type == GASI_FIELD_ID)
        show(w, "", "%s", gasi_name_at(defs, field->kind, (uint32_t)bits));
    else if (field->type == GAS_FIELD_DEFINITION)
        show(w, "", "%s", gas_name(defs, bits));
    else if (field->type == GASI_FIELD_SYMBOL)
        show_symbol(w, field->symbols->name(&w->place, (uint32_t)bits));
    else if (field->type == GAS_FIELD_INT)
        show(w, "", "%" PRId64, gasi_read_signed(at, field->size));
    else
        show(w, "", "%" PRIu64, bits);
}

static void walk_fields(walker *w, const gasi_layout *layout, const char *data, uint32_t row);

/* A row that starts with a definition or a tag goes by its name. */
static const char *name_of_row(const walker *w, const gasi_layout *row, const char *data) {
    const gasi_field *first = row->fields;
    if (!w->walk->visit || (first->type != GASI_FIELD_ID && first->type != GASI_FIELD_TAG_ID))
        return "";
    const uint32_t id = (uint32_t)gasi_read_bits(data + first->offset, first->size);
    return first->type == GASI_FIELD_ID ? gasi_name_at(w->world->defs, first->kind, id)
                                        : gasi_table_name(w->world->defs->tags, id);
}

static void walk_rows(walker *w, const gasi_layout *row, const gasi_vec *rows) {
    const char *items = gasi_vec_items(&w->world->heap, rows);
    walk_count(w, ".count", rows->count);
    for (uint32_t i = 0; i < rows->count; i++) {
        const char *name = name_of_row(w, row, items + (size_t)i * row->size);
        const size_t length = enter(w, "[%u%s%s]", (unsigned)i, *name ? " " : "", name);
        walk_fields(w, row, items + (size_t)i * row->size, i + 1);
        leave(w, length);
    }
}

static void walk_box(walker *w, const gasi_layout *layout, gasi_ref box) {
    walk_count(w, ".count", box != 0);
    if (box) walk_fields(w, layout, gasi_at(&w->world->heap, box), 0);
}

/* `row` counts from 1 in a list, and is 0 elsewhere. That makes it a clock's schedule. */
static void walk_value(walker *w, const gasi_field *field, const char *at, uint32_t row) {
    switch (field->type) {
    case GAS_FIELD_BYTES:
        walk_bytes(w, (const unsigned char *)at, field->size);
        break;
    case GAS_FIELD_FLOAT:
        walk_float(w, "", at, field->size);
        break;
    case GAS_FIELD_TIME:
        walk_time(w, "", (gas_time)gasi_read_bits(at, 8));
        break;
    case GAS_FIELD_ACTOR:
    case GAS_FIELD_INSTANCE:
        walk_actor_handle(w, (gas_actor){gasi_read_bits(at, 8)});
        if (field->type == GAS_FIELD_INSTANCE) walk_count(w, ".serial", gasi_read_bits(at + 8, 8));
        break;
    case GASI_FIELD_CLOCK:
        walk_clock(w, (const void *)at, row);
        break;
    case GASI_FIELD_TIMER:
        walk_timer(w, (const void *)at);
        break;
    case GASI_FIELD_ROWS:
        walk_rows(w, field->nested, (const void *)at);
        break;
    case GASI_FIELD_BOX:
        walk_box(w, gasi_nested(w->world, field), (gasi_ref)gasi_read_bits(at, 4));
        break;
    default:
        if (field->type != GASI_FIELD_LOCAL || !w->alone) walk_number(w, field, at);
    }
}

static void walk_fields(walker *w, const gasi_layout *layout, const char *data, uint32_t row) {
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        if (field->flags & GASI_SECRECY) continue;
        for (uint32_t item = 0; !item || item < field->count; item++) {
            const size_t length = !w->walk->visit ? 0
                                  : field->count  ? enter(w, ".%s[%u]", field->name, (unsigned)item)
                                                  : enter(w, ".%s", field->name);
            w->place.data = data;
            walk_value(w, field, data + field->offset + (size_t)item * field->size, row);
            leave(w, length);
        }
    }
}

static void walk_records(walker *w, const gasi_actor *actor, unsigned list) {
    size_t place = 0;
    walk_count(w, ".count", gasi_count_records(w->world, actor, list));
    GASI_EACH(const gasi_record, record, w->world, actor, list) {
        const gas_defs *defs = w->world->defs;
        const char *name = gasi_name_at(defs, defs->lists[list]->kind, record->def);
        const size_t length = enter(w, "[%zu %s]", place++, name);
        w->place = (gasi_place){w->world, actor, record, record};
        if (take(w, record->def)) show(w, ".definition", "%s", name);
        walk_fields(w, &gasi_layout_of(w->world, list, record->def)->all, (const char *)record, 0);
        walk_count(w, ".serial", record->serial);
        if (!w->alone) walk_count(w, ".seed", record->seed);
        leave(w, length);
    }
}

/* Counters come last, so that a diff names what the game would recognise. */
static void walk_actor(walker *w, const gasi_actor *actor) {
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        const gasi_list_kind *kind = w->world->defs->lists[list];
        if (kind->rare && !gasi_count(w->world, actor, list)) continue;
        const size_t length = enter(w, ".%s", kind->name);
        if (kind->type == GASI_LIST_ROWS) walk_rows(w, kind->row, gasi_list(w->world, actor, list));
        if (kind->type == GASI_LIST_RECORDS) walk_records(w, actor, list);
        leave(w, length);
    }
    walk_fields(w, &GASI_ACTOR, (const char *)actor, 0);
}

static void walk_world(walker *w) {
    const gasi_root *root = &w->world->root;
    walk_time(w, "now", w->world->now);
    walk_count(w, "actors.count", root->slots.count - 1);
    for (uint32_t slot = 1; slot < root->slots.count; slot++) {
        const gasi_slot *entry = &w->world->slots[slot];
        const size_t length = enter(w, "actors[%u]", (unsigned)slot);
        walk_count(w, ".generation", entry->generation);
        if (entry->generation & 1)
            walk_actor(w, gasi_actor_in(w->world, slot));
        else
            walk_count(w, ".next_free", entry->generation ? entry->actor : 0);
        leave(w, length);
    }
    enter(w, "world");
    walk_actor(w, gasi_actor_in(w->world, 0));
    walk_count(w, ".seed", root->seed);
    walk_count(w, ".order", root->order);
    walk_count(w, ".destroyed", root->destroyed);
    walk_count(w, ".first_free", root->free_slot);
}

void gasi_walk_state(const gas_world *world, const gasi_actor *actor, gasi_walk *walk) {
    char path[3 * GAS_MAX_NAME_BYTES];
    walker w = {world, actor, walk, gasi_writer_on(path, sizeof path), {.world = world}};
    if (actor)
        walk_actor(&w, actor);
    else
        walk_world(&w);
}
