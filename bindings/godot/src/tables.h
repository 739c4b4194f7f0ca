/* uthash, for keys that are made of 64-bit words. */
#ifndef GODOT_TABLES_H
#define GODOT_TABLES_H

#include <stdint.h>
#include <string.h>

static inline unsigned hash_of_words(const void *key, size_t size) {
    uint64_t hash = 0;
    for (size_t offset = 0; offset < size; offset += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)key + offset, sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    }
    return (unsigned)(hash >> 32);
}

#define HASH_FUNCTION(key, size, hash) ((hash) = hash_of_words(key, size))
#include <uthash.h>

#endif
