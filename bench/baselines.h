/* Two other ways to hold tags, inline as gaskit's tests are.
 * - arrays: the tags and their parents, scanned. This is how Unreal's containers are described; the
 *   code is ours.
 * - bitset: the tags and their parents as bits. It is the floor for reads, at a bit for each tag in
 *   the table. */
#ifndef BENCH_BASELINES_H
#define BENCH_BASELINES_H

#include "bench.h"

enum { BITSET_TAGS = 1024, WANTED = 4 };

typedef struct arrays {
    uint32_t tags[HELD];
    uint32_t parents[HELD * (DEPTH - 1)];
    size_t tag_count;
    size_t parent_count;
} arrays;

typedef struct bitset {
    uint64_t words[BITSET_TAGS / 64];
} bitset;

static inline bool arrays_has(const arrays *set, uint32_t tag) {
    for (size_t i = 0; i < set->tag_count; i++)
        if (set->tags[i] == tag) return true;
    for (size_t i = 0; i < set->parent_count; i++)
        if (set->parents[i] == tag) return true;
    return false;
}

static inline bool arrays_has_any(const arrays *set, const uint16_t *tags, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (arrays_has(set, tags[i])) return true;
    return false;
}

static inline bool arrays_has_all(const arrays *set, const uint16_t *tags, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!arrays_has(set, tags[i])) return false;
    return true;
}

static inline unsigned bitset_has(const bitset *set, uint32_t tag) {
    return set->words[tag / 64] >> tag % 64 & 1;
}

static inline unsigned bitset_count(const bitset *set, const uint16_t *tags, size_t count) {
    unsigned sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += bitset_has(set, tags[i]);
    return sum;
}

static inline void fill_baselines(const tag_tree *tree, const uint16_t *held, arrays *list,
                                  bitset *bits) {
    for (size_t i = 0; i < HELD; i++)
        list->tags[list->tag_count++] = held[i];
    for (size_t i = 0; i < HELD; i++) {
        for (int at = held[i]; at != NO_PARENT; at = tree->parents[at]) {
            if (!arrays_has(list, (uint32_t)at)) list->parents[list->parent_count++] = (uint32_t)at;
            if (at < BITSET_TAGS) bits->words[at / 64] |= (uint64_t)1 << at % 64;
        }
    }
}

#endif
