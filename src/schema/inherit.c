#include "schema/inherit.h"

/* ---- Paths ---- */

gasi_slice gasi_take_step(gasi_slice *path) {
    gasi_slice step = {path->text, 0};
    while (step.length < path->length && !strchr(".[", path->text[step.length]))
        step.length++;
    const size_t taken =
        step.length + (step.length < path->length && step.text[step.length] == '.');
    *path = (gasi_slice){path->text + taken, path->length - taken};
    return step;
}

const gasi_key *gasi_row_for_step(const gasi_keys *keys, gasi_slice step, size_t *offset) {
    const gasi_key *found = NULL;
    GASI_EACH_KEY(key, keys) {
        const gasi_key *inner = key->inlined ? gasi_row_for_step(key->keys, step, offset) : NULL;
        if (inner) {
            *offset += key->offset;
            return inner;
        }
        if (gasi_slice_is(step, key->name) && (!found || gasi_merges_by_entry(key))) found = key;
    }
    return found;
}

static const char **text_named(const gasi_keys *keys, const void *desc, const char *name) {
    size_t offset = 0;
    const gasi_key *key = gasi_row_for_step(keys, gasi_slice_of(name), &offset);
    return key ? (const char **)(void *)((char *)desc + offset + key->offset) : NULL;
}

gasi_extending gasi_extending_of(const gasi_keys *keys, const void *desc) {
    if (!gasi_is_extensible(keys)) return (gasi_extending){0};
    return (gasi_extending){text_named(keys, desc, "extends"), text_named(keys, desc, "drops"),
                            text_named(keys, desc, "gives")};
}

/* ---- Entries ---- */

static gasi_items list_in(const void *member) {
    gasi_items list;
    memcpy(&list, member, sizeof list);
    return list;
}

const char *gasi_name_of_entry(const gasi_key *key, const void *member, size_t index) {
    const gasi_items list = list_in(member);
    if (index >= list.count) return NULL;
    const char *item = gasi_item_of(list, index, key->keys->size);
    const char *name;
    memcpy(&name, item + gasi_map_key_of(key->keys)->offset, sizeof name);
    return name ? name : "";
}

static gasi_slice without_set(gasi_slice name) {
    size_t start = name.length;
    while (start && name.text[start - 1] != '.')
        start--;
    return (gasi_slice){name.text + start, name.length - start};
}

/* An attribute may be named with its set in one place, and without it in another. */
static bool names_entry(const gasi_key *key, gasi_slice name, const char *entry) {
    const gasi_key *map_key = gasi_map_key_of(key->keys);
    if (gasi_slice_is(name, entry)) return true;
    if (map_key->type != GASI_KEY_DEFINITION || map_key->kind != GAS_KIND_ATTRIBUTE) return false;
    return gasi_slice_is(without_set(name), entry) ||
           gasi_slice_is(name, without_set(gasi_slice_of(entry)).text);
}

/* The list's count if it has none such. */
static size_t find_entry(const gasi_key *key, const void *member, gasi_slice name) {
    size_t place = 0;
    for (const char *entry; (entry = gasi_name_of_entry(key, member, place)); place++)
        if (names_entry(key, name, entry)) break;
    return place;
}

/* ---- Merging ---- */

typedef struct heir {
    gasi_arena *arena;
    const char *drops;
    const char *gives;
} heir;

/* The keys that lead to a key, innermost first. */
typedef struct trail {
    const gasi_key *key;
    const struct trail *outer;
} trail;

/* Says whether the path starts with the trail, and takes that off it. */
static bool follows(gasi_slice *path, const trail *to) {
    if (!to) return true;
    return follows(path, to->outer) && gasi_slice_is(gasi_take_step(path), to->key->name);
}

/* `entry` is NULL to ask of the key itself. */
static bool is_listed(const char *paths, const trail *to, const char *entry) {
    for (gasi_slice list = gasi_list_of(paths), path; gasi_list_next(&list, &path);)
        if (follows(&path, to) && (entry ? names_entry(to->key, path, entry) : !path.length))
            return true;
    return false;
}

/* The base's entries keep their places, since C code may go by those. New ones follow. */
static bool merge_entries(const heir *by, const trail *to, void *member, const void *of_base) {
    const gasi_key *key = to->key;
    const size_t size = key->keys->size;
    const gasi_items own = list_in(member);
    const gasi_items base = list_in(of_base);
    if (!base.count) return true;
    char *items = gasi_arena_zeroed(by->arena, own.count + base.count, size);
    if (!items) return false;

    gasi_items merged = {items, 0, size};
    for (size_t i = 0; i < base.count; i++) {
        const char *name = gasi_name_of_entry(key, of_base, i);
        const size_t place = find_entry(key, member, gasi_slice_of(name));
        const bool is_repeat = find_entry(key, of_base, gasi_slice_of(name)) < i;
        if (place < own.count ? is_repeat : is_listed(by->drops, to, name)) continue;
        memcpy(items + size * merged.count++,
               place < own.count ? gasi_item_of(own, place, size) : gasi_item_of(base, i, size),
               size);
    }
    for (size_t i = 0; i < own.count; i++) {
        const gasi_slice name = gasi_slice_of(gasi_name_of_entry(key, member, i));
        if (find_entry(key, of_base, name) == base.count || find_entry(key, member, name) < i)
            memcpy(items + size * merged.count++, gasi_item_of(own, i, size), size);
    }
    memcpy(member, &merged, sizeof merged);
    return true;
}

static bool is_given(const gasi_key *key, const char *desc) {
    return !gasi_is_zeroed(desc + key->offset, key->size);
}

/* An ability's `uses` and `numbers` are each two rows: a list in order, and then a map by name. */
static bool is_followed_by_its_map(const gasi_keys *keys, const gasi_key *key) {
    return key + 1 < keys->rows + keys->count && gasi_merges_by_entry(key + 1) &&
           strcmp(key->name, key[1].name) == 0;
}

static bool gives_own(const heir *by, const trail *to, const gasi_keys *keys, const char *desc) {
    const gasi_key *key = to->key;
    /* A map changes some of the base's list, and leaves the rest. */
    const bool gives_map = is_followed_by_its_map(keys, key) && is_given(key + 1, desc);
    if (by->gives && !key->only_in_c && !gives_map) return is_listed(by->gives, to, NULL);
    return is_given(key, desc);
}

static bool merge_keys(const heir *by, const trail *outer, const gasi_keys *keys, char *desc,
                       const char *base) {
    const gasi_key *replaced_map = NULL;
    GASI_EACH_KEY(key, keys) {
        const trail to = {key, outer};
        if (key->only_in_files || key == replaced_map || is_listed(by->drops, &to, NULL)) continue;
        if (is_followed_by_its_map(keys, key) && is_given(key, desc)) replaced_map = key + 1;
        char *member = desc + key->offset;
        const char *of_base = base + key->offset;
        if (gasi_merges_by_key(key)) {
            if (!merge_keys(by, key->inlined ? outer : &to, key->keys, member, of_base))
                return false;
        } else if (gasi_merges_by_entry(key)) {
            if (!merge_entries(by, &to, member, of_base)) return false;
        } else if (!gives_own(by, &to, keys, desc) && is_given(key, base)) {
            memcpy(member, of_base, key->size);
        }
    }
    return true;
}

bool gasi_inherit(gasi_arena *arena, const gasi_keys *keys, void *desc, const void *base) {
    const gasi_extending members = gasi_extending_of(keys, desc);
    GASI_ASSUME(members.extends && members.drops && members.gives);
    const char *extends = *members.extends;
    const heir by = {arena, *members.drops, *members.gives};
    const bool has_memory = merge_keys(&by, NULL, keys, desc, base);
    *members.extends = extends;
    *members.drops = by.drops;
    *members.gives = by.gives;
    return has_memory;
}

bool gasi_can_drop(const gasi_keys *keys, const void *base, gasi_slice path, gasi_hint *hint) {
    const gasi_slice step = gasi_take_step(&path);
    size_t offset = 0;
    const gasi_key *key = gasi_row_for_step(keys, step, &offset);
    if (key && !path.length) return !key->map_key;
    const char *member = key ? (const char *)base + offset + key->offset : NULL;
    if (key && gasi_merges_by_key(key)) return gasi_can_drop(key->keys, member, path, hint);

    gasi_nearest nearest = gasi_nearest_to(key ? path : step);
    if (!key) {
        GASI_EACH_KEY(other, keys)
            gasi_nearest_offer(&nearest, other->name);
    } else if (gasi_merges_by_entry(key)) {
        if (find_entry(key, member, path) < list_in(member).count) return true;
        for (size_t i = 0; i < list_in(member).count; i++)
            gasi_nearest_offer(&nearest, gasi_name_of_entry(key, member, i));
    }
    *hint = gasi_nearest_hint(&nearest);
    return false;
}
