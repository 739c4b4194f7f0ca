/* Holds each table of keys against its struct. The tables are private, so this links a copy. */
#include "camera/keys.h"
#include "motion/cameras/keys.h"
#include "motion/patrols/keys.h"
#include "path/keys.h"
#include "pose/keys.h"
#include "schema/inherit.h"
#include "sequence/keys.h"
#include "world/keys.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const gasi_keys *const DESCRIPTORS[] = {
    &GASI_DEFS_KEYS,          &GASI_NAME_KEYS,      &GASI_CONDITION_KEYS,  &GASI_LISTENER_KEYS,
    &GASI_STORE_KEYS,         &GASI_COMMAND_KEYS,   &GASI_CURVE_KEYS,      &GASI_FUNCTION_KEYS,
    &GASI_ATTRIBUTE_SET_KEYS, &GASI_EFFECT_KEYS,    &GASI_ABILITY_KEYS,    &GASI_BODY_KEYS,
    &GASI_ABILITY_SET_KEYS,   &GASI_TASK_KIND_KEYS, &GASI_GRAPH_KEYS,      &GASI_NODE_KIND_KEYS,
    &GASI_VOLUME_KEYS,        &GASI_TIMELINE_KEYS,  &GASI_SPLINE_KEYS,     &GASI_ROUTE_KEYS,
    &GASI_PATH_KEYS,          &GASI_PATROL_KEYS,    &GASI_RIG_KEYS,        &GASI_SHAKE_KEYS,
    &GASI_CAMERA_KEYS,        &GASI_SKELETON_KEYS,  &GASI_CLIP_KEYS,       &GASI_ANIMATOR_KEYS,
    &GASI_CLIP_SET_KEYS,      &GASI_MONTAGE_KEYS,   &GASI_HITBOX_SET_KEYS, &GASI_HITBOXES_KEYS,
    &GASI_BLEND_SPACE_KEYS,   &GASI_MASK_KEYS};

enum { LARGEST_STRUCT = 2048, MOST_NUMBERS = 128 };

static size_t faults;

static void require(bool holds, const gasi_keys *keys, const char *what, const char *detail) {
    if (holds) return;
    print_error("%s: %s %s\n", keys->what, what, detail);
    faults++;
}

/* A group is some of its parent's members, and is checked as part of that. */
static bool is_group(const gasi_keys *parent, const gasi_key *key) {
    return key->type == GASI_KEY_STRUCT && key->spread && key->size == parent->size;
}

/* What only files have is no part of a descriptor. */
static void check_tables(const gasi_keys *keys, void (*check)(const gasi_keys *)) {
    check(keys);
    GASI_EACH_KEY(key, keys) {
        if (!key->keys || key->only_in_files || is_group(keys, key)) continue;
        if (key->keys->rows != keys->rows) check_tables(key->keys, check);
    }
}

static void check_every_table(void (*check)(const gasi_keys *)) {
    faults = 0;
    for (size_t i = 0; i < GASI_COUNT(DESCRIPTORS); i++)
        check_tables(DESCRIPTORS[i], check);
    assert_int_equal(faults, 0);
}

static bool suits_type(const gasi_key *key) {
    switch (key->type) {
    case GASI_KEY_OPAQUE:
        return !key->number || key->size <= sizeof(uint64_t);
    case GASI_KEY_BOOL:
        return key->size == sizeof(bool);
    case GASI_KEY_CHOICE:
    case GASI_KEY_ANGLE:
        return key->size == 4;
    case GASI_KEY_INTEGER:
        return key->size == 4 || (key->size == 8 && key->least >= 0);
    case GASI_KEY_NUMBER:
        return key->size == sizeof(float) || key->size == sizeof(double);
    case GASI_KEY_TIME:
        return key->size == sizeof(gas_time);
    case GASI_KEY_VECTOR:
        return key->size == 3 * sizeof(float);
    case GASI_KEY_ROTATION:
        return key->size == 4 * sizeof(float);
    case GASI_KEY_STRUCT:
    case GASI_KEY_STATE:
        return key->size == key->keys->size;
    case GASI_KEY_LIST:
        return key->size == sizeof(gasi_items);
    default:
        return key->size == sizeof(void *);
    }
}

static void check_sizes(const gasi_keys *keys) {
    GASI_EACH_KEY(key, keys) {
        require(key->only_in_files || suits_type(key), keys, key->name,
                "has a member of another type");
        if (is_group(keys, key)) check_sizes(key->keys);
    }
}

static void each_row_has_the_type_of_its_member(void **state) {
    (void)state;
    check_every_table(check_sizes);
}

/* Notes each byte that a row covers, as the size of that row's member. */
static void cover(const gasi_keys *keys, size_t *sizes) {
    GASI_EACH_KEY(key, keys) {
        if (is_group(keys, key)) cover(key->keys, sizes);
        for (size_t i = 0; i < key->size && !is_group(keys, key); i++)
            sizes[key->offset + i] = key->size;
    }
}

/* A gap can be padding only if it is shorter than the alignment of what follows it. */
static void check_coverage(const gasi_keys *keys) {
    size_t sizes[LARGEST_STRUCT + 1] = {0};
    assert_true(keys->size <= LARGEST_STRUCT);
    cover(keys, sizes);
    sizes[keys->size] = sizeof(uint64_t);
    size_t gap = 0;
    for (size_t at = 0; at <= keys->size; at++) {
        if (!sizes[at]) {
            gap++;
            continue;
        }
        size_t alignment = sizeof(uint64_t);
        while (sizes[at] % alignment || at % alignment)
            alignment /= 2;
        require(gap < alignment, keys, "no row has the member at byte",
                gasi_format_number((double)(at - gap), 6).text);
        gap = 0;
    }
}

static void each_member_has_a_row(void **state) {
    (void)state;
    check_every_table(check_coverage);
}

static void take_numbers(const gasi_keys *keys, unsigned first, const gasi_key **owners) {
    GASI_EACH_KEY(key, keys) {
        if (!key->number) continue;
        const unsigned number = first - 1 + key->number;
        if (key->spread && key->keys) {
            take_numbers(key->keys, number, owners);
            continue;
        }
        const size_t count = key->spread ? key->size / sizeof(float) : 1;
        assert_true(number + count < MOST_NUMBERS);
        for (size_t i = number; i < number + count; i++) {
            const bool is_shared = owners[i] && key->one_of && owners[i]->offset == key->offset;
            require(!owners[i] || is_shared, keys, key->name, "has the number of another key");
            owners[i] = key;
        }
    }
}

static void check_numbers(const gasi_keys *keys) {
    const gasi_key *owners[MOST_NUMBERS] = {NULL};
    take_numbers(keys, 1, owners);
}

static void no_two_members_share_a_place_in_the_fingerprint(void **state) {
    (void)state;
    check_every_table(check_numbers);
}

static void check_words(const gasi_keys *keys) {
    GASI_EACH_KEY(key, keys) {
        if (is_group(keys, key)) check_words(key->keys);
        if (key->only_in_c || key->inlined) continue;
        require(key->about && gasi_ends_with(gasi_slice_of(key->about), "."), keys, key->name,
                "has no description");
        /* The keys that these two come to are in it. */
        const bool is_merged_away =
            gasi_is_extensible(keys) &&
            (strcmp(key->name, "extends") == 0 || strcmp(key->name, "drops") == 0);
        if (keys == &GASI_DISPLAY_KEYS)
            require(!key->number, keys, key->name, "would make a patch of rewording");
        else
            require(key->number || key->only_in_files || is_merged_away, keys, key->name,
                    "is left out of the fingerprint");
    }
}

static void each_key_that_files_can_give_is_described_and_fingerprinted(void **state) {
    (void)state;
    check_every_table(check_words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_has_the_type_of_its_member),
        cmocka_unit_test(each_member_has_a_row),
        cmocka_unit_test(no_two_members_share_a_place_in_the_fingerprint),
        cmocka_unit_test(each_key_that_files_can_give_is_described_and_fingerprinted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
