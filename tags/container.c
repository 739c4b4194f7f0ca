/* Up to eight tags sit in the lanes, with zeroes after them. More sit in the spill: `capacity` ids,
 * then as many spans. A spill is kept when the count falls, so that it need not be made again. */
#include "tags/table.h"

#include <string.h>

/* Sits before the spill, so that a container can outlive its table. */
typedef gas_allocator spill_header;

static const uint16_t *ids_of(const gas_tag_container *tags) {
    return tags->count > GAS_TAG_LANES ? tags->spill : tags->ids;
}

static gas_tag tag_at(const gas_tag_container *tags, size_t index) {
    if (tags->count > GAS_TAG_LANES)
        return (gas_tag){tags->spill[index], tags->spill[tags->capacity + index], tags->table};
    return (gas_tag){tags->ids[index], tags->spans[index], tags->table};
}

static size_t lower_bound(const gas_tag_container *tags, uint16_t id) {
    const uint16_t *ids = ids_of(tags);
    size_t low = 0;
    for (size_t high = tags->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (ids[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static size_t spill_bytes(size_t capacity) {
    return sizeof(spill_header) + capacity * 2 * sizeof(uint16_t);
}

static void release_spill(gas_tag_container *tags) {
    if (!tags->spill) return;
    spill_header *header = (spill_header *)(void *)tags->spill - 1;
    header->release(header, spill_bytes(tags->capacity), header->user);
}

static bool make_room(const gas_tag_table *table, gas_tag_container *tags, size_t count) {
    if (count <= GAS_TAG_LANES || count <= tags->capacity) return true;
    const size_t capacity = count * 2 < GAS_MAX_TAGS ? count * 2 : GAS_MAX_TAGS;
    const gas_allocator allocator = table->memory.allocator;
    spill_header *header = allocator.allocate(spill_bytes(capacity), allocator.user);
    if (!header) return false;
    *header = allocator;
    uint16_t *spill = (uint16_t *)(header + 1);
    if (tags->count > GAS_TAG_LANES) {
        memcpy(spill, tags->spill, tags->count * sizeof *spill);
        memcpy(spill + capacity, tags->spill + tags->capacity, tags->count * sizeof *spill);
    }
    release_spill(tags);
    tags->spill = spill;
    tags->capacity = (uint16_t)capacity;
    return true;
}

/* An edit works on these arrays, which have room for `count` tags and hold the present ones. */
typedef struct edit {
    uint16_t *ids;
    uint16_t *spans;
} edit;

static edit begin_edit(gas_tag_container *tags, size_t count) {
    if (count <= GAS_TAG_LANES || !tags->spill) return (edit){tags->ids, tags->spans};
    const edit spill = {tags->spill, tags->spill + tags->capacity};
    if (tags->count <= GAS_TAG_LANES) {
        memcpy(spill.ids, tags->ids, sizeof tags->ids);
        memcpy(spill.spans, tags->spans, sizeof tags->spans);
    }
    return spill;
}

static void end_edit(gas_tag_container *tags, edit arrays, size_t count) {
    tags->count = (uint16_t)count;
    if (!count) tags->table = 0;
    for (size_t i = 0; i < GAS_TAG_LANES; i++) {
        tags->ids[i] = i < count ? arrays.ids[i] : 0;
        tags->spans[i] = i < count ? arrays.spans[i] : 0;
    }
}

static gas_status check(const gas_tag_table *table, const gas_tag_container *tags) {
    if (!table || !tags) return GAS_ERROR_NULL;
    if (!table->frozen) return GAS_ERROR_NOT_FROZEN;
    return tags->count && tags->table != table->stamp ? GAS_ERROR_FOREIGN_HANDLE : GAS_OK;
}

gas_status gas_tags_add(const gas_tag_table *table, gas_tag_container *tags, gas_tag tag) {
    const gas_status status = check(table, tags);
    if (status != GAS_OK) return status;
    if (!gasi_table_owns(table, tag))
        return tag.id ? GAS_ERROR_FOREIGN_HANDLE : GAS_ERROR_ZERO_HANDLE;
    const size_t count = tags->count;
    const size_t at = lower_bound(tags, tag.id);
    if (at < count && ids_of(tags)[at] == tag.id) return GAS_OK;
    if (!make_room(table, tags, count + 1)) return GAS_ERROR_NO_MEMORY;
    const edit arrays = begin_edit(tags, count + 1);
    memmove(arrays.ids + at + 1, arrays.ids + at, (count - at) * sizeof(uint16_t));
    memmove(arrays.spans + at + 1, arrays.spans + at, (count - at) * sizeof(uint16_t));
    arrays.ids[at] = tag.id;
    arrays.spans[at] = table->tags[tag.id].span;
    tags->table = table->stamp;
    end_edit(tags, arrays, count + 1);
    return GAS_OK;
}

gas_status gas_tags_union(const gas_tag_table *table, gas_tag_container *tags,
                          const gas_tag_container *more) {
    gas_status status = check(table, tags);
    if (status == GAS_OK) status = check(table, more);
    if (status != GAS_OK) return status;
    const size_t count =
        (size_t)tags->count + more->count - gas_private_count_matches(tags, more, true);
    if (count == tags->count) return GAS_OK;
    if (!make_room(table, tags, count)) return GAS_ERROR_NO_MEMORY;
    /* Merging from the back overwrites nothing that is still to be read. */
    const edit arrays = begin_edit(tags, count);
    size_t ours = tags->count;
    for (size_t theirs = more->count, to = count; theirs; to--) {
        gas_tag next = tag_at(more, theirs - 1);
        const uint16_t own = ours ? arrays.ids[ours - 1] : 0;
        theirs -= next.id >= own;
        if (ours && own >= next.id) next = (gas_tag){own, arrays.spans[--ours], 0};
        arrays.ids[to - 1] = next.id;
        arrays.spans[to - 1] = next.span;
    }
    tags->table = table->stamp;
    end_edit(tags, arrays, count);
    return GAS_OK;
}

bool gasi_tags_reset(const gas_tag_table *table, gas_tag_container *tags, size_t count) {
    if (!make_room(table, tags, count)) return false;
    end_edit(tags, begin_edit(tags, 0), 0);
    return true;
}

const gas_tag_container *gasi_tags_copy_in(gasi_arena *arena, const gas_tag_container *tags) {
    gas_tag_container *copy = gasi_arena_copy(arena, tags, sizeof *tags);
    if (!copy) return NULL;
    copy->spill = NULL;
    if (tags->count <= GAS_TAG_LANES) return copy;
    copy->spill = gasi_arena_copy(arena, tags->spill, sizeof(uint16_t) * 2 * tags->capacity);
    return copy->spill ? copy : NULL;
}

gas_status gas_tags_copy(const gas_tag_table *table, gas_tag_container *to,
                         const gas_tag_container *from) {
    const gas_status status = to ? check(table, from) : GAS_ERROR_NULL;
    if (status != GAS_OK || to == from) return status;
    if (!gasi_tags_reset(table, to, from->count)) return GAS_ERROR_NO_MEMORY;
    return gas_tags_union(table, to, from);
}

gas_status gas_tags_parse(const gas_tag_table *table, gas_tag_container *tags, const char *names,
                          gas_error *error) {
    gas_status status = names ? check(table, tags) : GAS_ERROR_NULL;
    if (status != GAS_OK) return gasi_set_error(error, status, "%s", gas_status_text(status));
    gas_error unknown = {0};
    gas_tag_container parsed = {0};
    for (gasi_slice list = gasi_list_of(names), name;
         status == GAS_OK && gasi_list_next(&list, &name);) {
        const gas_tag tag = gasi_table_find(table, name, error != NULL, &unknown);
        status = tag.id ? gas_tags_add(table, &parsed, tag) : unknown.status;
    }
    if (status == GAS_OK) status = gas_tags_union(table, tags, &parsed);
    gas_tags_free(&parsed);
    if (status == GAS_ERROR_NO_MEMORY) return gasi_set_no_memory(error);
    if (status != GAS_OK && error) *error = unknown;
    return status;
}

bool gas_tags_remove(gas_tag_container *tags, gas_tag tag) {
    if (!tags || tag.table != tags->table) return false;
    const size_t count = tags->count;
    const size_t at = lower_bound(tags, tag.id);
    if (at == count || ids_of(tags)[at] != tag.id) return false;
    const edit arrays = begin_edit(tags, count);
    memmove(arrays.ids + at, arrays.ids + at + 1, (count - at - 1) * sizeof(uint16_t));
    memmove(arrays.spans + at, arrays.spans + at + 1, (count - at - 1) * sizeof(uint16_t));
    end_edit(tags, arrays, count - 1);
    return true;
}

/* Both are sorted, so it is enough to know how far the ranges that have begun reach. */
static void filter(gas_tag_container *tags, const gas_tag_container *wanted, bool exact) {
    if (!tags || !wanted || tags == wanted) return;
    const edit arrays = begin_edit(tags, tags->count);
    const size_t ranges = wanted->table == tags->table ? wanted->count : 0;
    size_t kept = 0;
    uint32_t reach = 0;
    for (size_t i = 0, next = 0; i < tags->count; i++) {
        for (; next < ranges && ids_of(wanted)[next] <= arrays.ids[i]; next++) {
            const gas_tag range = tag_at(wanted, next);
            const uint32_t end = range.id + (exact ? 1U : range.span);
            if (end > reach) reach = end;
        }
        if (arrays.ids[i] >= reach) continue;
        arrays.ids[kept] = arrays.ids[i];
        arrays.spans[kept++] = arrays.spans[i];
    }
    end_edit(tags, arrays, kept);
}

void gas_tags_filter(gas_tag_container *tags, const gas_tag_container *wanted) {
    filter(tags, wanted, false);
}

void gas_tags_filter_exact(gas_tag_container *tags, const gas_tag_container *wanted) {
    filter(tags, wanted, true);
}

void gas_tags_free(gas_tag_container *tags) {
    if (!tags) return;
    release_spill(tags);
    *tags = (gas_tag_container){0};
}

gas_tag gas_tags_at(const gas_tag_container *tags, size_t index) {
    return tags && index < tags->count ? tag_at(tags, index) : (gas_tag){0};
}

bool gas_tags_equal(const gas_tag_container *a, const gas_tag_container *b) {
    return a && b && a->count == b->count && a->table == b->table &&
           memcmp(ids_of(a), ids_of(b), a->count * sizeof(uint16_t)) == 0;
}

size_t gas_tags_text(const gas_tag_table *table, const gas_tag_container *tags, char *buffer,
                     size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    for (size_t i = 0; tags && i < tags->count; i++)
        gasi_write(&writer, "%s%s", i ? ", " : "", gas_tag_name(table, tag_at(tags, i)));
    return writer.length;
}

size_t gas_private_count_matches(const gas_tag_container *tags, const gas_tag_container *wanted,
                                 bool exact) {
    size_t matches = 0;
    for (size_t i = 0; i < wanted->count; i++) {
        gas_tag tag = tag_at(wanted, i);
        if (exact) tag.span = 1;
        matches += gas_tags_has(tags, tag);
    }
    return matches;
}

/* Asking about an id's own lane alone makes the test exact. */
static unsigned exact_lanes(const gas_tag_container *tags, const gas_tag_container *wanted) {
    static const uint16_t ONES[GAS_TAG_LANES] = {1, 1, 1, 1, 1, 1, 1, 1};
    return gas_private_match_lanes(tags->ids, wanted->ids, ONES) & ((1U << wanted->count) - 1);
}

bool gas_tags_has_any_exact(const gas_tag_container *tags, const gas_tag_container *wanted) {
    if (tags->count > GAS_TAG_LANES || wanted->count > GAS_TAG_LANES)
        return gas_private_count_matches(tags, wanted, true) != 0;
    return exact_lanes(tags, wanted) != 0;
}

bool gas_tags_has_all_exact(const gas_tag_container *tags, const gas_tag_container *wanted) {
    if (tags->count > GAS_TAG_LANES || wanted->count > GAS_TAG_LANES)
        return gas_private_count_matches(tags, wanted, true) == wanted->count;
    return exact_lanes(tags, wanted) == (1U << wanted->count) - 1;
}
