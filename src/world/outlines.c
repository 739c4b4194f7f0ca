#include "world/outlines.h"

#include <stdlib.h>

static const char DIGITS[] = "0123456789abcdef";

/* Puts a space and the number before `end`, and gives where they start. */
static char *prepend_number(char *end, uint64_t number) {
    do
        *--end = DIGITS[number % 16];
    while (number /= 16);
    *--end = ' ';
    return end;
}

static void write_text(gasi_writer *writer, const char *text, size_t length) {
    if (length && writer->length + length < writer->size)
        memcpy(writer->buffer + writer->length, text, length);
    writer->length += length;
}

/* Every save writes these, and printf is slow. */
void gasi_write_fact(gasi_writer *writer, const char *key, uint64_t first, uint64_t second,
                     const char *name) {
    char numbers[] = " ffffffffffffffff ffffffffffffffff ";
    char *const last_space = numbers + sizeof numbers - 2;
    const char *start = prepend_number(prepend_number(last_space, second), first);
    write_text(writer, key, strlen(key));
    write_text(writer, start, (size_t)(last_space + 1 - start));
    write_text(writer, name, name ? strlen(name) : 0);
    write_text(writer, "\n", 1);
}

static void write_outline(gasi_writer *writer, const gas_defs *defs, const gasi_def *def) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (defs->modules[i]->outline) defs->modules[i]->outline(writer, defs, def);
}

gasi_slice gasi_make_outline(gasi_arena *arena, const gas_defs *defs, const gasi_def *def) {
    gasi_writer measure = {0};
    write_outline(&measure, defs, def);
    if (!measure.length) return gasi_slice_of("");
    char *text = gasi_arena_take(arena, measure.length + 1);
    if (!text) return (gasi_slice){0};
    gasi_writer writer = gasi_writer_on(text, measure.length + 1);
    write_outline(&writer, defs, def);
    return (gasi_slice){text, writer.length};
}

/* Takes what comes before the next `mark` off the text, and the mark. False if there is none. */
static bool take_until(gasi_slice *text, char mark, gasi_slice *part) {
    const char *end = text->length ? memchr(text->text, mark, text->length) : NULL;
    if (!end) return false;
    *part = (gasi_slice){text->text, (size_t)(end - text->text)};
    *text = (gasi_slice){end + 1, text->length - part->length - 1};
    return true;
}

static bool take_number(gasi_slice *text, uint64_t *number) {
    gasi_slice word;
    if (!take_until(text, ' ', &word)) return false;
    *number = 0;
    for (size_t i = 0; i < word.length; i++) {
        const char *digit = memchr(DIGITS, word.text[i], sizeof DIGITS - 1);
        if (!digit) return false;
        *number = *number << 4 | (uint64_t)(digit - DIGITS);
    }
    return true;
}

static bool take_fact(gasi_slice *text, gasi_fact *fact) {
    return take_until(text, '\n', &fact->name) && take_until(&fact->name, ' ', &fact->key) &&
           take_number(&fact->name, &fact->first) && take_number(&fact->name, &fact->second);
}

static bool read_facts(gasi_loading *loading, gasi_outline *outline, gasi_slice text) {
    gasi_fact fact;
    gasi_slice rest = text;
    for (; rest.length; outline->count++)
        if (!take_fact(&rest, &fact)) return false;
    gasi_fact *facts = gasi_take_for_load(loading, outline->count, sizeof *facts);
    for (size_t i = 0; facts && i < outline->count; i++)
        take_fact(&text, &facts[i]);
    outline->facts = facts;
    return true;
}

/* These two are never written to. */
static const gasi_outline SAME = {.same = true};
static const gasi_outline JOINED;

bool gasi_take_outline(gasi_loading *loading, const gasi_def *def, gasi_slice text) {
    const gas_defs *defs = loading->world->defs;
    if (!loading->outlines[def->kind])
        loading->outlines[def->kind] =
            gasi_take_for_load(loading, defs->kinds[def->kind].count + 1U, sizeof(void *));
    if (loading->out_of_memory) return true;
    gasi_outline **kept = &loading->outlines[def->kind][def->id];
    if (*kept) {
        *kept = (gasi_outline *)&JOINED;
        return true;
    }
    const gasi_slice now = gasi_make_outline(&loading->arena, defs, def);
    if (!now.text) {
        loading->out_of_memory = true;
        return true;
    }
    if (gasi_slices_equal(now, text)) {
        *kept = (gasi_outline *)&SAME;
        return true;
    }
    *kept = gasi_take_for_load(loading, 1, sizeof **kept);
    return !*kept || read_facts(loading, *kept, text);
}

gasi_outline *gasi_saved_outline(const gasi_loading *loading, const gasi_def *def) {
    if (!loading->other_content) return (gasi_outline *)&SAME;
    gasi_outline *const *of_kind = loading->outlines[def->kind];
    return of_kind && of_kind[def->id] != &JOINED ? of_kind[def->id] : NULL;
}

const gasi_fact *gasi_next_fact(const gasi_outline *outline, const char *key,
                                const gasi_fact *after) {
    for (size_t i = after ? (size_t)(after - outline->facts) + 1 : 0; i < outline->count; i++)
        if (gasi_slice_is(outline->facts[i].key, key)) return &outline->facts[i];
    return NULL;
}

gasi_fact gasi_fact_of(const gasi_outline *outline, const char *key) {
    const gasi_fact *fact = gasi_next_fact(outline, key, NULL);
    return fact ? *fact : (gasi_fact){.name = gasi_slice_of("")};
}

typedef struct deed {
    uint64_t identity;
    size_t index; /* Among the old ones, and then the new. */
} deed;

static int by_identity(const void *left, const void *right) {
    const deed *a = left;
    const deed *b = right;
    if (a->identity != b->identity) return a->identity < b->identity ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* `like` has all the deeds of one identity, in order. */
static void narrow(gasi_places *fair, const deed *like, size_t count, size_t place,
                   size_t old_count) {
    size_t done = 0;
    size_t owed = 0;
    for (size_t i = 0; i < count; i++) {
        if (like[i].index < old_count) {
            done += like[i].index < place;
            owed += like[i].index >= place;
            continue;
        }
        const size_t index = like[i].index - old_count;
        const bool is_done = i - (done + owed) < done;
        const bool is_owed = count - i <= owed;
        if (is_done && !is_owed && index >= fair->first) fair->first = index + 1;
        if (is_owed && !is_done && index < fair->last) fair->last = index;
    }
}

gasi_places gasi_fair_places(gasi_loading *loading, gasi_deeds old, size_t place, gasi_deeds now) {
    gasi_places fair = {0, now.count};
    const size_t count = old.count + now.count;
    gasi_arena arena = {.memory = loading->arena.memory};
    deed *deeds = gasi_arena_zeroed(&arena, count, sizeof *deeds);
    if (!deeds) {
        loading->out_of_memory = true;
        return fair;
    }
    for (size_t i = 0; i < count; i++)
        deeds[i] = (deed){i < old.count ? old.items[i] : now.items[i - old.count], i};
    qsort(deeds, count, sizeof *deeds, by_identity);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && deeds[end].identity == deeds[start].identity)
            end++;
        if (deeds[start].identity) narrow(&fair, deeds + start, end - start, place, old.count);
    }
    gasi_arena_free(&arena);
    return fair;
}

bool gasi_was_described_as(const gasi_loading *loading, const gasi_def *def, const void *desc) {
    const uint64_t others = loading->world->defs->fingerprint - def->fingerprint;
    return others + gasi_fingerprint_of(def, desc) == loading->fingerprint;
}
