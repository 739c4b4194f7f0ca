#include "core/names.h"
#include "core/random.h"

static unsigned folded_hash(const void *key, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)gasi_fold(((const char *)key)[i])) * 0x100000001B3U + 1;
    return (unsigned)gasi_mix(hash);
}

static int folded_differ(const void *a, const void *b, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (gasi_fold(((const char *)a)[i]) != gasi_fold(((const char *)b)[i])) return 1;
    return 0;
}

/* uthash's macros use the `memory` and `failed` of the function that they expand in. */
#define HASH_NONFATAL_OOM 1
#define HASH_FUNCTION(key, length, hash) ((hash) = folded_hash(key, length))
#define HASH_KEYCMP(a, b, length) folded_differ(a, b, length)
#define uthash_malloc(size) gasi_allocate(memory, size)
#define uthash_free(block, size) gasi_release(memory, block, size)
#define uthash_nonfatal_oom(entry) (failed = true)
#include <uthash.h>

struct gasi_name_entry {
    void *value;
    UT_hash_handle hh;
};

static gasi_name_entry *find_entry(const gasi_name_map *map, gasi_slice key) {
    gasi_name_entry *entry = NULL;
    HASH_FIND(hh, map->entries, key.text, (unsigned)key.length, entry);
    return entry;
}

void *gasi_name_map_find(const gasi_name_map *map, gasi_slice key) {
    const gasi_name_entry *entry = find_entry(map, key);
    return entry ? entry->value : NULL;
}

bool gasi_name_map_add(gasi_name_map *map, gasi_arena *arena, gasi_slice key, void *value) {
    gasi_name_entry *entry = gasi_arena_zeroed(arena, 1, sizeof *entry);
    if (!entry) return false;
    gasi_memory *memory = arena->memory;
    bool failed = false;
    entry->value = value;
    HASH_ADD_KEYPTR(hh, map->entries, key.text, (unsigned)key.length, entry);
    return !failed;
}

void gasi_name_map_remove(gasi_name_map *map, gasi_memory *memory, gasi_slice key) {
    gasi_name_entry *entry = find_entry(map, key);
    if (entry) HASH_DELETE(hh, map->entries, entry);
}

void gasi_name_map_free(gasi_name_map *map, gasi_memory *memory) {
    HASH_CLEAR(hh, map->entries);
}

/* The keys must be terminated. */
void gasi_nearest_offer_map(gasi_nearest *nearest, const gasi_name_map *map) {
    for (const gasi_name_entry *entry = map->entries; entry; entry = entry->hh.next)
        gasi_nearest_offer(nearest, entry->hh.key);
}
