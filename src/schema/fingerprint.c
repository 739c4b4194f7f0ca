/* Hashes of descriptors. Saves hold them, so what a descriptor hashes to must never change. Each
 * key that is not zero adds a term made from its number and its value, so a new key changes nothing
 * for the content that does not use it. */
#include "core/fields.h"
#include "core/random.h"
#include "schema/keys.h"

static uint64_t sum_of_keys(const gasi_keys *keys, const char *desc, unsigned first);

static uint64_t term(unsigned number, uint64_t hash) {
    return hash ? gasi_hash_add(gasi_mix(number), hash) : 0;
}

/* The terms of a struct's parts, numbered from `first`. */
static uint64_t sum_of_parts(const gasi_key *key, const char *member, unsigned first) {
    if (key->type == GASI_KEY_STRUCT) return sum_of_keys(key->keys, member, first);
    uint64_t sum = 0;
    for (unsigned i = 0; i < key->size / sizeof(float); i++)
        sum += term(first + i, gasi_read_bits(member + i * sizeof(float), sizeof(float)));
    return sum;
}

static uint64_t hash_items(const gasi_keys *keys, gasi_items list) {
    uint64_t hash = 0;
    for (size_t i = 0; list.items && i < list.count; i++)
        hash = gasi_hash_add(hash, gasi_hash_keys(keys, gasi_item_of(list, i, keys->size)));
    return hash;
}

static uint64_t hash_member(const gasi_key *key, const void *member) {
    if (gasi_key_is_string(key)) {
        const char *text = *(const char *const *)member;
        return text ? gasi_hash_text(0, text) : 0;
    }
    gasi_items list = {.count = 1};
    switch (key->type) {
    case GASI_KEY_VECTOR:
    case GASI_KEY_ROTATION:
    case GASI_KEY_STRUCT:
        return sum_of_parts(key, member, 1);
    case GASI_KEY_STATE:
        return gasi_hash_state(member);
    case GASI_KEY_POINTER:
    case GASI_KEY_LIST:
        memcpy(&list, member, key->size);
        return hash_items(key->keys, list);
    default: {
        const uint64_t bits = gasi_read_bits(member, key->size);
        return bits == key->hashed_as_zero ? 0 : bits;
    }
    }
}

static uint64_t sum_of_keys(const gasi_keys *keys, const char *desc, unsigned first) {
    uint64_t sum = 0;
    GASI_EACH_KEY(key, keys) {
        const char *member = desc + key->offset;
        if (!key->number || gasi_is_zeroed(member, key->size)) continue;
        if (!gasi_speaks_for_member(keys, key, desc)) continue;
        const unsigned number = first - 1 + key->number;
        sum += key->spread ? sum_of_parts(key, member, number)
                           : term(number, hash_member(key, member));
    }
    return sum;
}

uint64_t gasi_hash_keys(const gasi_keys *keys, const void *desc) {
    return sum_of_keys(keys, desc, 1);
}

/* Sizes differ between platforms, so a state that has fields is hashed by those, in any order. */
uint64_t gasi_hash_state(const gas_state_desc *state) {
    const gasi_keys *field_keys = GASI_STATE_KEYS.rows[0].keys;
    uint64_t sum = state->fields.count ? 0 : state->size;
    for (size_t i = 0; i < state->fields.count; i++) {
        const gas_field *field = &state->fields.items[i];
        sum += gasi_hash_add(gasi_hash_keys(field_keys, field), field->count);
    }
    return sum;
}
