/* Hierarchical tags: the table of names, and containers. They need no world; actor_tags.h has the
 * tags that an actor holds.
 *
 * A tag is a dotted path such as State.Control.Stun. Holding a child answers for its parents, never
 * the reverse. Names ignore ASCII case.
 */
#ifndef GASKIT_TAGS_H
#define GASKIT_TAGS_H

#include "base.h"

#if !defined(GAS_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64))
#define GAS_SSE2 1
#include <emmintrin.h>
#elif !defined(GAS_NO_SIMD) && defined(__aarch64__)
#define GAS_NEON 1
#include <arm_neon.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_TAGS 65000      /* In one table, with the parents that they imply. */
#define GAS_MAX_TAG_DEPTH 32    /* Of the levels of a tag's name. */
#define GAS_MAX_NAME_BYTES 1023 /* Of the name of a tag or a definition. */
/* Of a content file, a save, or a recording in memory. */
#define GAS_MAX_FILE_BYTES ((size_t)256 * 1024 * 1024)

/* Tags are numbered from 1 in sorted order, so a tag and its descendants are one range of ids.
 * Ids change when tags are added: never store one in a file. Zero is no tag. */
typedef struct gas_tag {
    uint16_t id;
    uint16_t span;  /* This tag and its descendants. */
    uint32_t table; /* Tells a tag of another table. */
} gas_tag;

/* True if `tag` is `parent` or one of its descendants. */
GAS_INLINE bool gas_tag_matches(gas_tag tag, gas_tag parent) {
    return (uint16_t)(tag.id - parent.id) < parent.span;
}

/* ---- The table: declare, freeze, then read from any thread ---- */

/* The names of all of a game's tags. Definitions have one of their own: gas_defs_tags. */
typedef struct gas_tag_table gas_tag_table;

/* For gas_tag_table_create. */
typedef struct gas_tag_table_desc {
    gas_allocator allocator;
    gas_reporter reporter;
} gas_tag_table_desc;

/* `desc` may be NULL. Returns NULL on failure. */
GAS_API gas_tag_table *gas_tag_table_create(const gas_tag_table_desc *desc, gas_error *error);
/* Takes NULL too. */
GAS_API void gas_tag_table_destroy(gas_tag_table *table);

/* The first error of the last call that failed. The reporter hears all of them, and warnings. */
GAS_API const gas_error *gas_tag_table_error(const gas_tag_table *table);
/* Returns the reporter that it replaces. */
GAS_API gas_reporter gas_tag_table_set_reporter(gas_tag_table *table, gas_reporter reporter);

/* Declares a tag and its parents; declaring one twice is fine. The first spelling and the first
 * comment are kept. `comment` may be NULL. */
GAS_API gas_status gas_tag_table_add(gas_tag_table *table, const char *name, const char *comment);

/* Makes look-ups of `old_name` find `new_name`, unless `old_name` is itself declared. */
GAS_API gas_status gas_tag_table_redirect(gas_tag_table *table, const char *old_name,
                                          const char *new_name);

/* Reads an Unreal tag list, such as DefaultGameplayTags.ini. A file with an error adds nothing. */
GAS_API gas_status gas_tag_table_load_ini(gas_tag_table *table, const char *path);
/* As gas_tag_table_load_ini, from memory. `name` stands for the bytes in messages. */
GAS_API gas_status gas_tag_table_read_ini(gas_tag_table *table, const void *bytes, size_t size,
                                          const char *name);

/* Numbers the tags and resolves the redirects. Everything below needs a frozen table. */
GAS_API gas_status gas_tag_table_freeze(gas_tag_table *table);

/* How many tags there are, parents included. */
GAS_API size_t gas_tag_table_count(const gas_tag_table *table);
/* Lists the tags in sorted order, each parent before its children. Past the end gives no tag. */
GAS_API gas_tag gas_tag_table_at(const gas_tag_table *table, size_t index);

/* Follows redirects. An unknown name gives no tag, and an error with the nearest name. */
GAS_API gas_tag gas_tag_table_find(const gas_tag_table *table, const char *name, gas_error *error);

/* How many redirects were declared. */
GAS_API size_t gas_tag_table_redirect_count(const gas_tag_table *table);
/* Lists them as they were declared. Returns false past the end. */
GAS_API bool gas_tag_table_redirect_at(const gas_tag_table *table, size_t index,
                                       const char **old_name, const char **new_name);

/* The whole dotted name, which lasts as long as the table. "" for a tag that is zero or from
 * another table. */
GAS_API const char *gas_tag_name(const gas_tag_table *table, gas_tag tag);
/* The comment that it was declared with, or "". */
GAS_API const char *gas_tag_comment(const gas_tag_table *table, gas_tag tag);
/* State.Control for State.Control.Stun. No tag for one at the top, or one that is zero or from
 * another table. */
GAS_API gas_tag gas_tag_parent(const gas_tag_table *table, gas_tag tag);

/* ---- Containers ---- */

/* How many tags a container holds with no memory of its own. */
#define GAS_TAG_LANES 8

/* A sorted set of tags of one table. Zeroed, it is empty. Up to eight tags need no memory; past
 * that, copy it with gas_tags_copy and end it with gas_tags_free. Its fields are private. */
typedef struct gas_tag_container {
    uint16_t ids[GAS_TAG_LANES];
    uint16_t count;
    uint16_t capacity;
    uint32_t table;
    uint16_t *spill;
    uint16_t spans[GAS_TAG_LANES];
} gas_tag_container;

/* The table checks the tags and lends its allocator. A call that fails changes nothing. */
GAS_API gas_status gas_tags_add(const gas_tag_table *table, gas_tag_container *tags, gas_tag tag);
/* Adds the tags of a comma-separated list, such as "State.Wet, State.Cold". */
GAS_API gas_status gas_tags_parse(const gas_tag_table *table, gas_tag_container *tags,
                                  const char *names, gas_error *error);
/* Adds each tag of `more`. */
GAS_API gas_status gas_tags_union(const gas_tag_table *table, gas_tag_container *tags,
                                  const gas_tag_container *more);
/* Replaces the tags of `to`, which is zeroed or in use. */
GAS_API gas_status gas_tags_copy(const gas_tag_table *table, gas_tag_container *to,
                                 const gas_tag_container *from);
/* Removes exactly that tag, and says whether it was held. */
GAS_API bool gas_tags_remove(gas_tag_container *tags, gas_tag tag);
/* Keeps the tags that match one of `wanted`. */
GAS_API void gas_tags_filter(gas_tag_container *tags, const gas_tag_container *wanted);
/* Keeps the tags that are themselves in `wanted`. */
GAS_API void gas_tags_filter_exact(gas_tag_container *tags, const gas_tag_container *wanted);
/* Leaves it empty and usable. The table need not exist any more. */
GAS_API void gas_tags_free(gas_tag_container *tags);

/* Past the end gives no tag. */
GAS_API gas_tag gas_tags_at(const gas_tag_container *tags, size_t index);
/* Whether they hold exactly the same tags. */
GAS_API bool gas_tags_equal(const gas_tag_container *a, const gas_tag_container *b);
/* Writes the list that gas_tags_parse reads. */
GAS_API size_t gas_tags_text(const gas_tag_table *table, const gas_tag_container *tags,
                             char *buffer, size_t size);

/* ---- Reading a container: inline and unchecked. No pointer may be NULL. ---- */

/* The three functions named gas_private are only for the inline ones below. This one gives how many
 * of `wanted` a container of any size has. */
GAS_API size_t gas_private_count_matches(const gas_tag_container *tags,
                                         const gas_tag_container *wanted, bool exact);

/* Bit i of the result is set if one of the eight ids lies in the range that starts at firsts[i]
 * and is spans[i] long. The building block of the tests below, and of queries. */
GAS_INLINE unsigned gas_private_match_lanes(const uint16_t *ids, const uint16_t *firsts,
                                            const uint16_t *spans) {
#if defined(GAS_SSE2)
    /* Each lane meets all eight ids and keeps the least distance from its range's start. SSE2 has
     * only a signed minimum, hence the bias. */
    const __m128i bias = _mm_set1_epi16(-0x8000);
    const __m128i first = _mm_xor_si128(_mm_loadu_si128((const __m128i *)firsts), bias);
    const __m128i span = _mm_xor_si128(_mm_loadu_si128((const __m128i *)spans), bias);
    const __m128i a = _mm_loadu_si128((const __m128i *)ids);
    const __m128i b = _mm_shufflehi_epi16(_mm_shufflelo_epi16(a, 0xB1), 0xB1);
#define GAS_NEAREST(turn)                                                                          \
    _mm_min_epi16(_mm_sub_epi16(_mm_shuffle_epi32(a, turn), first),                                \
                  _mm_sub_epi16(_mm_shuffle_epi32(b, turn), first))
    const __m128i nearest = _mm_min_epi16(_mm_min_epi16(GAS_NEAREST(0xE4), GAS_NEAREST(0x39)),
                                          _mm_min_epi16(GAS_NEAREST(0x4E), GAS_NEAREST(0x93)));
#undef GAS_NEAREST
    const __m128i hits = _mm_cmpgt_epi16(span, nearest);
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(hits, _mm_setzero_si128()));
#elif defined(GAS_NEON)
    const uint16_t bits[GAS_TAG_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint16x8_t first = vld1q_u16(firsts);
    uint16x8_t nearest = vdupq_n_u16(0xFFFF);
    for (int i = 0; i < GAS_TAG_LANES; i++)
        nearest = vminq_u16(nearest, vsubq_u16(vld1q_dup_u16(ids + i), first));
    return vaddvq_u16(vandq_u16(vcltq_u16(nearest, vld1q_u16(spans)), vld1q_u16(bits)));
#else
    unsigned hits = 0;
    for (int lane = 0; lane < GAS_TAG_LANES; lane++)
        for (int i = 0; i < GAS_TAG_LANES; i++)
            hits |= (unsigned)((uint16_t)(ids[i] - firsts[lane]) < spans[lane]) << lane;
    return hits;
#endif
}

/* True if one of the eight ids is `tag` or a descendant. */
GAS_INLINE bool gas_private_match_ids(const uint16_t *ids, gas_tag tag) {
#if defined(GAS_SSE2)
    const __m128i range = _mm_cvtsi32_si128((int)(tag.id | (uint32_t)tag.span << 16));
    const __m128i pairs = _mm_unpacklo_epi16(range, range);
    const __m128i distance =
        _mm_sub_epi16(_mm_loadu_si128((const __m128i *)ids), _mm_shuffle_epi32(pairs, 0x00));
    const __m128i room = _mm_subs_epu16(_mm_shuffle_epi32(pairs, 0x55), distance);
    return _mm_movemask_epi8(_mm_cmpeq_epi16(room, _mm_setzero_si128())) != 0xFFFF;
#elif defined(GAS_NEON)
    return vminvq_u16(vsubq_u16(vld1q_u16(ids), vdupq_n_u16(tag.id))) < tag.span;
#else
    unsigned hits = 0;
    for (int i = 0; i < GAS_TAG_LANES; i++)
        hits |= (unsigned)((uint16_t)(ids[i] - tag.id) < tag.span);
    return hits != 0;
#endif
}

/* How many it holds. Their parents do not count. */
GAS_INLINE size_t gas_tags_count(const gas_tag_container *tags) {
    return tags->count;
}

/* True if it holds `tag` or a descendant. */
GAS_INLINE bool gas_tags_has(const gas_tag_container *tags, gas_tag tag) {
    if (tags->count <= GAS_TAG_LANES) return gas_private_match_ids(tags->ids, tag);
    /* A call here would make every caller set up its arguments, and reload after it. */
    const uint16_t *id = tags->spill;
    for (size_t left = tags->count; left > 1; left -= left / 2)
        if (id[left / 2 - 1] < tag.id) id += left / 2;
    return (uint16_t)(*id - tag.id) < tag.span;
}

/* True if it holds that very tag. */
GAS_INLINE bool gas_tags_has_exact(const gas_tag_container *tags, gas_tag tag) {
    tag.span = tag.span != 0;
    return gas_tags_has(tags, tag);
}

/* Any of nothing is false. */
GAS_INLINE bool gas_tags_has_any(const gas_tag_container *tags, const gas_tag_container *wanted) {
    if (tags->count > GAS_TAG_LANES || wanted->count > GAS_TAG_LANES)
        return gas_private_count_matches(tags, wanted, false) != 0;
    return gas_private_match_lanes(tags->ids, wanted->ids, wanted->spans) != 0;
}

/* All of nothing is true. */
GAS_INLINE bool gas_tags_has_all(const gas_tag_container *tags, const gas_tag_container *wanted) {
    if (tags->count > GAS_TAG_LANES || wanted->count > GAS_TAG_LANES)
        return gas_private_count_matches(tags, wanted, false) == wanted->count;
    return (gas_private_match_lanes(tags->ids, wanted->ids, wanted->spans) + 1) >> wanted->count !=
           0;
}

/* As gas_tags_has_any, where a descendant does not count. */
GAS_API bool gas_tags_has_any_exact(const gas_tag_container *tags, const gas_tag_container *wanted);
/* As gas_tags_has_all, where a descendant does not count. */
GAS_API bool gas_tags_has_all_exact(const gas_tag_container *tags, const gas_tag_container *wanted);

#ifdef __cplusplus
}
#endif
#endif
