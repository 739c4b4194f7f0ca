/* Deep copies of descriptors. */
#include "schema/keys.h"

#include <gaskit/query.h>

enum { MOST_ITEMS = 1 << 20 };

typedef struct copier {
    gasi_arena *arena;
    gas_error *error;
    size_t depth;
    size_t items; /* Terms that share operands would multiply without this count. */
} copier;

static gas_status own_keys(copier *c, const gasi_keys *keys, char *copy);

/* Copies the members that have rows, as far as the `size` that the caller's struct has. */
static void take_members(const gasi_keys *keys, char *copy, const char *given, size_t size) {
    GASI_EACH_KEY(key, keys) {
        const size_t held = gasi_size_within(key, size);
        if (!held || gasi_is_zeroed(given + key->offset, held)) continue;
        if (key->type == GASI_KEY_STRUCT)
            take_members(key->keys, copy + key->offset, given + key->offset, held);
        else
            memcpy(copy + key->offset, given + key->offset, held);
    }
}

static gas_status own_items(copier *c, const gasi_keys *keys, gasi_items *list) {
    if (!list->items)
        return gasi_set_error(c->error, GAS_ERROR_NULL, "a list has a count but no items");
    if (list->count > MOST_ITEMS - c->items)
        return gasi_set_error(c->error, GAS_ERROR_LIMIT, "it is past the limit of %d items",
                              MOST_ITEMS);
    if (c->depth > GAS_MAX_NESTING)
        return gasi_set_error(c->error, GAS_ERROR_LIMIT,
                              "it is past the limit of %d levels of nesting", GAS_MAX_NESTING);
    c->items += list->count;
    char *items = gasi_arena_zeroed(c->arena, list->count, keys->size);
    if (!items) return gasi_set_no_memory(c->error);

    gas_status status = GAS_OK;
    c->depth++;
    for (size_t i = 0; i < list->count && status == GAS_OK; i++) {
        char *item = items + i * keys->size;
        take_members(keys, item, gasi_item_of(*list, i, keys->size),
                     list->stride ? list->stride : keys->size);
        status = own_keys(c, keys, item);
    }
    c->depth--;
    *list = (gasi_items){items, list->count, keys->size};
    return status;
}

static gas_status own_list(copier *c, const gasi_keys *keys, void *member) {
    gasi_items list;
    memcpy(&list, member, sizeof list);
    const gas_status status = list.count ? own_items(c, keys, &list) : GAS_OK;
    memcpy(member, &list, sizeof list);
    return status;
}

static gas_status own_pointer(copier *c, const gasi_keys *keys, const void **member) {
    gasi_items one = {*member, 1, 0};
    const gas_status status = one.items ? own_items(c, keys, &one) : GAS_OK;
    *member = one.items;
    return status;
}

static gas_status own_text(copier *c, const char **text) {
    if (!*text) return GAS_OK;
    *text = gasi_arena_text(c->arena, *text, strlen(*text));
    return *text ? GAS_OK : gasi_set_no_memory(c->error);
}

static gas_status own_state(copier *c, gas_state_desc *state) {
    if (state->size > GAS_MAX_STATE_BYTES)
        return gasi_set_error(c->error, GAS_ERROR_LIMIT, "its state is past the limit of 16 MB");
    if (state->initial) {
        state->initial = gasi_arena_copy(c->arena, state->initial, state->size);
        if (!state->initial) return gasi_set_no_memory(c->error);
    }
    return own_keys(c, &GASI_STATE_KEYS, (char *)state);
}

/* Replaces what the member points to with a copy. */
static gas_status own_member(copier *c, const gasi_key *key, void *member) {
    switch (key->type) {
    case GASI_KEY_STRUCT:
        return own_keys(c, key->keys, member);
    case GASI_KEY_STATE:
        return own_state(c, member);
    case GASI_KEY_POINTER:
        return own_pointer(c, key->keys, member);
    case GASI_KEY_LIST:
        return own_list(c, key->keys, member);
    default:
        return gasi_key_is_string(key) ? own_text(c, member) : GAS_OK;
    }
}

static gas_status own_keys(copier *c, const gasi_keys *keys, char *copy) {
    GASI_EACH_KEY(key, keys) {
        if (gasi_is_zeroed(copy + key->offset, key->size) ||
            !gasi_speaks_for_member(keys, key, copy))
            continue;
        const gas_status status = own_member(c, key, copy + key->offset);
        if (status != GAS_OK) return status;
    }
    return GAS_OK;
}

gas_status gasi_copy_keys(gasi_arena *arena, const gasi_keys *keys, void *copy, const void *given,
                          gas_error *error) {
    take_members(keys, copy, given, keys->size);
    return own_keys(&(copier){.arena = arena, .error = error}, keys, copy);
}
