/* Reading any descriptor by its table. */
#include "schema/keys.h"

const gasi_key *gasi_selector_of(const gasi_keys *keys) {
    GASI_EACH_KEY(key, keys)
        if (key->selector) return key;
    return NULL;
}

const gasi_key *gasi_map_key_of(const gasi_keys *keys) {
    GASI_EACH_KEY(key, keys)
        if (key->map_key) return key;
    return NULL;
}

const gasi_key *gasi_shorthand_of(const gasi_keys *keys) {
    GASI_EACH_KEY(key, keys)
        if (key->shorthand) return key;
    return NULL;
}

static unsigned selection_of(const gasi_keys *keys, const void *desc) {
    unsigned chosen;
    memcpy(&chosen, (const char *)desc + gasi_selector_of(keys)->offset, sizeof chosen);
    return chosen;
}

bool gasi_speaks_for_member(const gasi_keys *keys, const gasi_key *key, const void *desc) {
    if (key->only_in_files) return false;
    if (!key->one_of) return true;
    const unsigned chosen = selection_of(keys, desc);
    if (key->selects == chosen) return true;
    GASI_EACH_KEY(other, keys) {
        const bool shares_member = other->one_of && other->offset == key->offset;
        if (shares_member && (other < key || other->selects == chosen)) return false;
    }
    return true;
}

static gasi_items list_at(const void *member) {
    gasi_items list;
    memcpy(&list, member, sizeof list);
    return list;
}

bool gasi_has_key(const gasi_key *key, const void *desc) {
    const char *member = (const char *)desc + key->offset;
    if (gasi_is_zeroed(member, key->size)) return false;
    if (key->type == GASI_KEY_LIST) return list_at(member).count;
    if (key->several) return gasi_list_count(*(const char *const *)(const void *)member);
    if (key->type == GASI_KEY_STRUCT || key->type == GASI_KEY_STATE)
        return gasi_has_any_key(key->keys, member);
    return true;
}

bool gasi_has_any_key(const gasi_keys *keys, const void *desc) {
    GASI_EACH_KEY(key, keys)
        if (gasi_has_key(key, desc)) return true;
    return false;
}

bool gasi_has_only_plain_keys(const gasi_keys *keys, const void *desc) {
    GASI_EACH_KEY(key, keys)
        if (!key->plain && gasi_has_key(key, desc)) return false;
    return true;
}

size_t gasi_size_within(const gasi_key *key, size_t size) {
    if (key->offset + key->size <= size) return key->size;
    const bool has_parts = key->type == GASI_KEY_VECTOR || key->type == GASI_KEY_ROTATION ||
                           key->type == GASI_KEY_STRUCT;
    return has_parts && key->offset < size ? size - key->offset : 0;
}

typedef struct walker {
    gasi_visitor *visitor;
    void *user;
    const void *goal; /* A member, or NULL. Of a list that holds it, only that item is visited. */
    size_t guesses;   /* How many lists deep the walk may go through lists that do not hold it. */
} walker;

static bool walk_member(const walker *walk, const gasi_visit *visit);

/* A caller's item may be shorter than its struct; the members that it lacks are not visited. */
static bool walk_keys(const walker *walk, const gasi_keys *keys, const gasi_visit *parent,
                      const char *desc, size_t size) {
    GASI_EACH_KEY(key, keys) {
        const size_t held = gasi_size_within(key, size);
        const bool is_wanted = walk->goal || key->required || key->inlined;
        if (!is_wanted && held && gasi_is_zeroed(desc + key->offset, held)) continue;
        if (!held || !gasi_speaks_for_member(keys, key, desc)) continue;
        const bool is_unspelled =
            key->inlined || (key->only_in_c && (key->shorthand || key->map_key));
        const bool is_unchosen = key->one_of && key->selects != selection_of(keys, desc);
        const gasi_visit visit = {parent, key, desc + key->offset, held,
                                  .is_named = !is_unspelled && !is_unchosen};
        if (!walk_member(walk, &visit)) return false;
    }
    return true;
}

static bool walk_items(const walker *walk, const gasi_visit *owner, gasi_items list) {
    const gasi_keys *keys = owner->key->keys;
    const size_t size = list.stride && list.stride < keys->size ? list.stride : keys->size;
    /* A goal that lies before the items wraps round, to a place past them. */
    const uintptr_t place =
        ((uintptr_t)walk->goal - (uintptr_t)list.items) / (list.stride ? list.stride : keys->size);
    const bool holds_goal = walk->goal && place < list.count;
    if (!list.items || (!holds_goal && !walk->guesses)) return true;

    walker inner = *walk;
    if (!holds_goal) inner.guesses--;
    const size_t end = holds_goal ? place + 1 : list.count;
    for (size_t i = holds_goal ? place : 0; i < end; i++) {
        const gasi_visit item = {owner, owner->key,      gasi_item_of(list, i, keys->size),
                                 size,  .is_item = true, .index = i};
        if (!walk_member(&inner, &item)) return false;
    }
    return true;
}

static bool walk_member(const walker *walk, const gasi_visit *visit) {
    const gasi_step_on next = walk->visitor(visit, walk->user);
    const gasi_key *key = visit->key;
    if (next != GASI_GO_IN || !key->keys) return next != GASI_STOP_WALKING;
    if (visit->is_item || key->type == GASI_KEY_STRUCT || key->type == GASI_KEY_STATE)
        return walk_keys(walk, key->keys, visit, visit->member, visit->size);
    if (key->type == GASI_KEY_LIST) return walk_items(walk, visit, list_at(visit->member));
    return walk_items(walk, visit, (gasi_items){*(const void *const *)visit->member, 1, 0});
}

bool gasi_walk_desc(const gasi_keys *keys, const void *desc, gasi_visitor *visitor, void *user) {
    return walk_keys(&(walker){visitor, user, NULL, SIZE_MAX}, keys, NULL, desc, keys->size);
}

/* The name that an item declares as the key of its entry, or NULL. */
static const char *name_of_item(const gasi_visit *item) {
    const gasi_key *key = gasi_map_key_of(item->key->keys);
    if (!key || !key->declares || key->offset + key->size > item->size) return NULL;
    return *(const char *const *)(const void *)((const char *)item->member + key->offset);
}

void gasi_write_path(gasi_writer *writer, const gasi_visit *visit) {
    if (!visit) return;
    gasi_write_path(writer, visit->parent);
    const char *dot = writer->length ? "." : "";
    if (visit->is_named) gasi_write(writer, "%s%s", dot, visit->key->name);
    if (!visit->is_item || visit->key->type != GASI_KEY_LIST) return;
    const char *name = name_of_item(visit);
    if (name)
        gasi_write(writer, "%s%s", dot, name);
    else
        gasi_write(writer, "[%zu]", visit->index);
}

/* After this many steps, which only a flood of problems takes, lists are no longer searched. */
enum { MOST_SEARCHED = 1 << 25 };

typedef struct search {
    gasi_member_search wanted;
    gasi_writer *path;
} search;

static gasi_step_on find_member(const gasi_visit *visit, void *user) {
    const search *finding = user;
    const gasi_member_search *wanted = &finding->wanted;
    const bool is_meant = wanted->size ? visit->size == wanted->size : !visit->key->keys;
    if (visit->member == wanted->member && is_meant) {
        gasi_write_path(finding->path, visit);
        return GASI_STOP_WALKING;
    }
    const bool is_weary = wanted->searched && ++*wanted->searched > MOST_SEARCHED;
    return is_weary && visit->key->type == GASI_KEY_LIST ? GASI_PASS_OVER : GASI_GO_IN;
}

/* Nearer places are tried first, so that the way to an item of the descriptor's own lists is as
 * short as if they had no other items. */
bool gasi_write_path_to(gasi_writer *writer, const gasi_keys *keys, const void *desc,
                        gasi_member_search wanted) {
    static const size_t GUESSES[] = {0, 1, SIZE_MAX};
    for (size_t i = 0; wanted.member && i < GASI_COUNT(GUESSES); i++) {
        const walker walk = {find_member, &(search){wanted, writer}, wanted.member, GUESSES[i]};
        if (!walk_keys(&walk, keys, NULL, desc, keys->size)) return true;
    }
    return false;
}
