/* The table of strings. It is keyed by their JSON, so that each is kept in one form only. */
#include "report/report.h"

#include "core/random.h"

typedef struct entry {
    size_t offset;
    size_t length;
    uint32_t hash;
    uint32_t number; /* 0 in a free one. */
} entry;

static uint32_t hash_of(const char *bytes, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001B3U + 1;
    return (uint32_t)gasi_mix(hash);
}

/* The entry with the same text, or else the free one where it belongs. */
static entry *find(const gasi_array *table, const char *json, entry wanted) {
    for (size_t place = wanted.hash;; place++) {
        entry *found = (entry *)table->items + (place & (table->count - 1));
        if (!found->number ||
            (found->hash == wanted.hash && found->length == wanted.length &&
             memcmp(json + found->offset, json + wanted.offset, wanted.length) == 0))
            return found;
    }
}

static bool grow(gasi_strings *strings) {
    const entry *old = strings->table.items;
    const size_t count = old ? 2 * strings->table.count : 256;
    const gasi_array grown = {gasi_allocate_zeroed(strings->json.memory, count * sizeof *old),
                              count, count};
    if (!grown.items) return false;
    for (size_t i = 0; old && i < strings->table.count; i++)
        if (old[i].number) *find(&grown, strings->json.bytes.items, old[i]) = old[i];
    gasi_array_free(strings->json.memory, &strings->table, sizeof *old);
    strings->table = grown;
    return true;
}

uint32_t gasi_string_number(gasi_strings *strings, const char *text) {
    gasi_buffer *json = &strings->json;
    if (!text || !*text || json->failed) return 0;
    json->failed = strings->count >= strings->table.count / 2 && !grow(strings);
    entry wanted = {.offset = json->bytes.count};
    gasi_json_string(&(gasi_json_writer){.buffer = json, .in_html = true, .has_items = true}, NULL,
                     text);
    wanted.length = json->bytes.count - wanted.offset;
    json->bytes.count = wanted.offset;
    if (json->failed) return 0;
    wanted.hash = hash_of((const char *)json->bytes.items + wanted.offset, wanted.length);
    entry *found = find(&strings->table, json->bytes.items, wanted);
    if (!found->number) {
        wanted.number = ++strings->count;
        *found = wanted;
        json->bytes.count += wanted.length;
    }
    return found->number;
}

void gasi_strings_free(gasi_strings *strings) {
    gasi_array_free(strings->json.memory, &strings->table, sizeof(entry));
    gasi_buffer_free(&strings->json);
}
