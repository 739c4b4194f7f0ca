/* What has happened lately. Notices are kept as they are, and put into words only when they are
 * asked for, so that a crowd which nobody looks at costs a copy for each. Signals have a ring of
 * their own, since a busy graph would otherwise push everything else out. */
#include "inspect/inspector.h"

#include "report/notice_text.h"

enum { LOG_ENTRIES = 16384, SIGNAL_ENTRIES = 2048, MOST_LINES = 200, MOST_SIGNALS = 200 };

#define SIGNALS_SHOWN_FOR (2 * GAS_SECOND)
/* The commonest kinds that only say again what another notice does. */
#define UNHEARD (GAS_ON(ATTRIBUTE_CHANGED) | GAS_ON(HIT) | GAS_ON(STEP) | GAS_ON(CONFIRMED))

/* ---- Rings ---- */

static gasi_log_entry *entry_at(const gasi_ring *ring, size_t index) {
    return &ring->entries[(ring->first + index) & (ring->capacity - 1)];
}

static bool open_ring(gasi_memory *memory, gasi_ring *ring, size_t capacity) {
    *ring = (gasi_ring){gasi_allocate(memory, capacity * sizeof(gasi_log_entry)), capacity, 0, 0};
    return ring->entries;
}

static void free_text(gasi_memory *memory, const gasi_log_entry *entry) {
    if (entry->text) gasi_release(memory, entry->text, strlen(entry->text) + 1);
}

static void undo_ring(gasi_memory *memory, gasi_ring *ring, uint64_t call) {
    while (ring->count && (!call || entry_at(ring, ring->count - 1)->call > call))
        free_text(memory, entry_at(ring, --ring->count));
}

static void close_ring(gasi_memory *memory, gasi_ring *ring) {
    undo_ring(memory, ring, 0);
    if (ring->entries) gasi_release(memory, ring->entries, ring->capacity * sizeof(gasi_log_entry));
    *ring = (gasi_ring){NULL, 0, 0, 0};
}

/* A full ring gives up its oldest, which is in the place that comes next. */
static gasi_log_entry *next_place(const gasi_ring *ring) {
    return entry_at(ring, ring->count);
}

static bool is_full(const gasi_ring *ring) {
    return ring->count == ring->capacity;
}

bool gasi_open_log(gas_inspector *inspector) {
    if (!open_ring(&inspector->memory, &inspector->log, LOG_ENTRIES) ||
        !open_ring(&inspector->memory, &inspector->signals, SIGNAL_ENTRIES))
        return false;
    inspector->unusual = gasi_mask_holding(GASI_HOLDS_TEXT | GASI_HOLDS_EVENT) | GAS_ON(SIGNAL) |
                         GAS_ON(ABILITY_ACTIVATED) | GAS_ON(ACTOR_DESTROYED);
    gasi_watch_notices(inspector->world, GASI_NOTICE_BITS & ~UNHEARD);
    return true;
}

void gasi_close_log(gas_inspector *inspector) {
    gasi_watch_notices(inspector->world, 0);
    close_ring(&inspector->memory, &inspector->log);
    close_ring(&inspector->memory, &inspector->signals);
}

void gasi_undo_log(gas_inspector *inspector, uint64_t call) {
    undo_ring(&inspector->memory, &inspector->log, call);
    undo_ring(&inspector->memory, &inspector->signals, call);
    for (size_t i = 0; i < GASI_RECENT_HITS; i++)
        inspector->hits[i].undone |= inspector->hits[i].call > call;
}

/* ---- Hearing ---- */

static void keep_text(gasi_memory *memory, gasi_log_entry *entry) {
    const size_t length = gasi_slice_of(entry->notice.text).length;
    const size_t kept = length < GASI_LONGEST_LINE ? length : GASI_LONGEST_LINE;
    entry->text = kept ? gasi_allocate(memory, kept + 1) : NULL;
    if (entry->text) {
        memcpy(entry->text, entry->notice.text, kept);
        entry->text[kept] = '\0';
    }
    entry->notice.text = entry->text;
}

GASI_ALWAYS_INLINE void add_entry(gas_inspector *inspector, gasi_ring *ring, gasi_log_entry *entry,
                                  const gas_notice *notice) {
    if (is_full(ring))
        ring->first++;
    else
        ring->count++;
    entry->notice = *notice;
    entry->notice.context = NULL;
    entry->number = ++inspector->heard;
    entry->frame = inspector->frame;
    entry->call = inspector->world->calls;
    entry->text = NULL;
}

GASI_NOINLINE static void hear_any(gas_inspector *inspector, const gas_notice *notice) {
    const gas_notice_kind kind = notice->kind;
    gasi_ring *ring = kind == GAS_NOTICE_SIGNAL ? &inspector->signals : &inspector->log;
    gasi_log_entry *entry = next_place(ring);
    if (is_full(ring)) free_text(&inspector->memory, entry);
    add_entry(inspector, ring, entry, notice);
    if (gasi_holds(notice, GASI_HOLDS_TEXT)) keep_text(&inspector->memory, entry);
    if (gasi_holds(notice, GASI_HOLDS_EVENT)) entry->notice.event = NULL;
    if (kind == GAS_NOTICE_ACTOR_DESTROYED) gasi_note_departure(inspector, notice->actor);
    if (kind == GAS_NOTICE_SIGNAL || kind == GAS_NOTICE_ABILITY_ACTIVATED)
        gasi_test_breakpoints(inspector, entry);
}

/* The fast path, for a notice that needs only to be copied, into a place that owns no text. */
void gasi_hear_notice(gas_world *world, const gas_notice *notice) {
    gas_inspector *inspector = (gas_inspector *)world->watcher;
    gasi_log_entry *entry = next_place(&inspector->log);
    if (GASI_UNLIKELY(gasi_mask_has(inspector->unusual, notice->kind) ||
                      (is_full(&inspector->log) && entry->text)))
        hear_any(inspector, notice);
    else
        add_entry(inspector, &inspector->log, entry, notice);
}

/* ---- Telling ---- */

void gasi_put_entry(gasi_asking *request, const gasi_log_entry *entry) {
    const gas_notice *notice = &entry->notice;
    gasi_json_writer *json = &request->json;
    char text[GASI_LONGEST_LINE];
    gas_notice_text(request->world, notice, text, sizeof text);
    gasi_json_count(json, "number", entry->number);
    gasi_json_count(json, "frame", entry->frame);
    gasi_put_time(request, "time", notice->time);
    gasi_json_string(json, "kind", gas_notice_kind_name(notice->kind));
    gasi_json_string(json, "text", text);
    gasi_put_id(request, "actor", notice->actor.id);
    if (gasi_has_trait(notice->kind, GASI_TRAIT_MINOR)) gasi_json_bool(json, "minor", true);
}

static bool is_about(const gasi_log_entry *entry, gas_actor actor) {
    return entry->notice.actor.id == actor.id || entry->notice.source.id == actor.id || !actor.id;
}

/* The index of the first entry whose number is above `after`. */
static size_t first_after(const gasi_ring *ring, uint64_t after) {
    size_t low = 0;
    for (size_t high = ring->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (entry_at(ring, middle)->number > after)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Of the lines up to `after`, which the asker has, a restore may have undone those above this. */
static uint64_t last_standing(const gasi_ring *log, size_t first_new, uint64_t after) {
    if (first_new) return entry_at(log, first_new - 1)->number;
    /* A ring that has been full has lost the older lines only to age. */
    return is_full(log) ? after : 0;
}

void gasi_put_log(gasi_asking *request, gas_actor actor, uint64_t after) {
    const gasi_ring log = request->inspector->log;
    gasi_json_writer *json = &request->json;
    const size_t first_new = first_after(&log, after);
    const gasi_log_entry *lines[MOST_LINES];
    size_t count = 0;
    size_t index = log.count;
    while (index > first_new && count < MOST_LINES) {
        const gasi_log_entry *entry = entry_at(&log, --index);
        if (is_about(entry, actor)) lines[count++] = entry;
    }
    gasi_json_open_object(json, "log");
    gasi_json_count(json, "standing", last_standing(&log, first_new, after));
    gasi_json_count(json, "last", request->inspector->heard);
    gasi_json_bool(json, "gap", index > first_new || (!first_new && is_full(&log)));
    gasi_json_open_array(json, "lines");
    while (count) {
        gasi_json_open_object(json, NULL);
        gasi_put_entry(request, lines[--count]);
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
    gasi_json_close_object(json);
}

static void put_signal(gasi_asking *request, const gas_notice *signal) {
    const gas_defs *defs = request->world->defs;
    gasi_json_writer *json = &request->json;
    const gas_wire wire = gas_read_wire(defs, signal);
    gasi_json_open_object(json, NULL);
    gasi_json_string(json, "graph", gas_name(defs, signal->graph.id));
    gasi_json_string(json, "from", wire.from);
    gasi_json_string(json, "output", wire.output);
    gasi_json_string(json, "to", wire.to);
    gasi_json_string(json, "input", wire.input);
    gasi_put_time(request, "age", request->world->now - signal->time);
    gasi_json_close_object(json);
}

void gasi_put_signals(gasi_asking *request, gas_actor owner) {
    const gasi_ring *signals = &request->inspector->signals;
    const gas_time now = request->world->now;
    size_t count = 0;
    gasi_json_open_array(&request->json, "signals");
    for (size_t index = signals->count; index-- && count < MOST_SIGNALS;) {
        const gasi_log_entry *entry = entry_at(signals, index);
        if (entry->frame > request->frame || entry->notice.time > now) continue;
        if (now - entry->notice.time > SIGNALS_SHOWN_FOR) break;
        if (entry->notice.actor.id != owner.id) continue;
        put_signal(request, &entry->notice);
        count++;
    }
    gasi_json_close_array(&request->json);
}
