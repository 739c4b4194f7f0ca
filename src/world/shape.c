#include "world/shape.h"

#include "core/fields.h"
#include "core/problems.h"
#include "core/random.h"

#include <gaskit/query.h>

#include <string.h>

enum { MOST_ITEMS = 1 << 20 };

typedef GAS_LIST_OF(char) any_list;

typedef struct copier {
    gasi_arena *arena;
    gas_error *error;
    size_t depth;
    size_t items; /* Terms that share operands would multiply without this count. */
} copier;

static gas_status copy_parts(copier *c, const gasi_shape *shape, char *desc);

static gas_status copy_items(copier *c, const gasi_shape *shape, any_list *list) {
    if (list->count && !list->items)
        return gasi_set_error(c->error, GAS_ERROR_NULL, "a list has a count but no items");
    if (list->count > MOST_ITEMS - c->items)
        return gasi_set_error(c->error, GAS_ERROR_LIMIT, "it is past the limit of %d items",
                              MOST_ITEMS);
    if (c->depth > GAS_MAX_NESTING)
        return gasi_set_error(c->error, GAS_ERROR_LIMIT,
                              "it is past the limit of %d levels of nesting", GAS_MAX_NESTING);
    c->items += list->count;
    char *items = gasi_arena_take(c->arena, list->count * shape->size);
    if (!items) return gasi_set_no_memory(c->error);
    gas_status status = GAS_OK;
    c->depth++;
    for (size_t i = 0; i < list->count && status == GAS_OK; i++) {
        char *item = items + i * shape->size;
        gasi_copy_item(item, shape->size, (gasi_items)GASI_ITEMS_OF(*list), i);
        status = copy_parts(c, shape, item);
    }
    c->depth--;
    *list = (any_list){items, list->count, shape->size};
    return status;
}

static gas_status copy_list(copier *c, const gasi_shape *shape, void *member) {
    any_list list;
    memcpy(&list, member, sizeof list);
    const gas_status status = list.count ? copy_items(c, shape, &list) : GAS_OK;
    memcpy(member, &list, sizeof list);
    return status;
}

static gas_status copy_pointer(copier *c, const gasi_shape *shape, void *member) {
    any_list one = {.count = 1};
    memcpy(&one.items, member, sizeof one.items);
    const gas_status status = one.items ? copy_items(c, shape, &one) : GAS_OK;
    memcpy(member, &one.items, sizeof one.items);
    return status;
}

static gas_status copy_text(copier *c, const char **text) {
    if (!*text) return GAS_OK;
    *text = gasi_arena_text(c->arena, *text, strlen(*text));
    return *text ? GAS_OK : gasi_set_no_memory(c->error);
}

static gas_status copy_part(copier *c, const gasi_part *part, void *member) {
    switch (part->type) {
    case GASI_PART_TEXT:
        return copy_text(c, member);
    case GASI_PART_NUMBER:
        return GAS_OK;
    case GASI_PART_STRUCT:
        return copy_parts(c, part->shape, member);
    case GASI_PART_POINTER:
        return copy_pointer(c, part->shape, member);
    default:
        return copy_list(c, part->shape, member);
    }
}

static gas_status copy_parts(copier *c, const gasi_shape *shape, char *desc) {
    gas_status status = GAS_OK;
    for (size_t i = 0; i < shape->count && status == GAS_OK; i++)
        status = copy_part(c, &shape->parts[i], desc + shape->parts[i].offset);
    return status;
}

gas_status gasi_copy_desc(gasi_arena *arena, const gasi_shape *shape, void *copy,
                          gas_error *error) {
    copier c = {arena, error, 0, 0};
    return copy_parts(&c, shape, copy);
}

static uint64_t hash_part(const gasi_part *part, const void *member) {
    if (part->type == GASI_PART_NUMBER) {
        const uint64_t value = gasi_read_bits(member, part->size);
        return value == part->also_zero ? 0 : value;
    }
    if (part->type == GASI_PART_STRUCT) return gasi_hash_desc(part->shape, member);
    any_list list = {.count = 1};
    memcpy(&list, member, part->type == GASI_PART_LIST ? sizeof list : sizeof list.items);
    if (part->type == GASI_PART_TEXT) return list.items ? gasi_hash_text(0, list.items) : 0;
    uint64_t hash = 0;
    for (size_t i = 0; list.items && i < list.count; i++)
        hash = gasi_hash_add(hash, gasi_hash_desc(part->shape, list.items + i * part->shape->size));
    return hash;
}

uint64_t gasi_hash_desc(const gasi_shape *shape, const void *desc) {
    uint64_t sum = 0;
    for (size_t i = 0; i < shape->count; i++) {
        const uint64_t hash =
            hash_part(&shape->parts[i], (const char *)desc + shape->parts[i].offset);
        if (hash) sum += gasi_hash_add(gasi_mix(i + 1), hash);
    }
    return sum;
}
