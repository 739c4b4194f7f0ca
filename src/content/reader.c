/* Reading maps and lists by their rows. */
#include "content/reader.h"

static const gasi_form *const FORMS[] = {&GASI_QUERY_FORM,
                                         &GASI_MAGNITUDE_FORM,
                                         &GASI_BOUND_FORM,
                                         &GASI_NUMBERS_FORM,
                                         &GASI_STEP_FORM,
                                         &GASI_NODE_FORM,
                                         &GASI_WIRES_FORM,
                                         &GASI_TRACK_FORM,
                                         &GASI_TRACK_KEY_FORM,
                                         &GASI_JOINT_TRACK_FORM,
                                         NULL};

static const gasi_form *find_form(const gasi_keys *keys, const gasi_form *const *forms) {
    for (; forms && *forms; forms++)
        if ((*forms)->keys == keys) return *forms;
    return NULL;
}

const gasi_form *gasi_form_for(const gasi_keys *keys, const gasi_form *const *own) {
    const gasi_form *form = find_form(keys, FORMS);
    return form ? form : find_form(keys, own);
}

/* ---- Maps ---- */

bool gasi_has_spelled_keys(const gasi_keys *keys) {
    GASI_EACH_KEY(key, keys)
        if (!key->only_in_c) return true;
    return false;
}

const gasi_key *gasi_find_key(const gasi_keys *keys, const char *name, size_t *offset) {
    GASI_EACH_KEY(key, keys) {
        if (gasi_is_spelled(key) && strcmp(key->name, name) == 0) return key;
        const gasi_key *inner = key->inlined ? gasi_find_key(key->keys, name, offset) : NULL;
        if (!inner) continue;
        *offset += key->offset;
        return inner;
    }
    return NULL;
}

/* Writes their names with commas, or only those of the `one_of` keys. */
static void write_names(gasi_writer *writer, const gasi_keys *keys, bool only_one_of) {
    GASI_EACH_KEY(key, keys) {
        if (key->inlined) write_names(writer, key->keys, only_one_of);
        if (gasi_is_spelled(key) && (key->one_of || !only_one_of))
            gasi_write(writer, "%s%s", writer->length ? ", " : "", key->name);
    }
}

gasi_key_names gasi_names_of_keys(const gasi_keys *keys, bool only_one_of) {
    gasi_key_names names;
    gasi_writer writer = gasi_writer_on(names.text, sizeof names.text);
    write_names(&writer, keys, only_one_of);
    return names;
}

static void refuse_key(gasi_reading *reading, const gasi_keys *keys, const gasi_yaml *name) {
    for (const char *const *pair = keys->cures; pair && *pair; pair += 2) {
        if (strcmp(pair[0], name->text) != 0) continue;
        gasi_complain(reading, name, GAS_ERROR_UNKNOWN_NAME, "%s has no key '%s'; %s", keys->what,
                      pair[0], pair[1]);
        return;
    }
    const gasi_key_names known = gasi_names_of_keys(keys, false);
    const gasi_hint hint = gasi_nearest_choice(name->text, known.text);
    gasi_complain(reading, name, GAS_ERROR_UNKNOWN_NAME, "%s has no key '%.*s'%s%s", keys->what,
                  GASI_SHOW(gasi_slice_of(name->text)), *hint.text ? hint.text : "; its keys are ",
                  *hint.text ? "" : known.text);
}

static void read_key(gasi_reading *reading, const gasi_keys *keys, const gasi_key *key,
                     const gasi_yaml *node, char *desc) {
    if (key->one_of)
        memcpy(desc + gasi_selector_of(keys)->offset, &key->selects, sizeof key->selects);
    if (!key->only_in_files) gasi_read_member(reading, key, node, desc + key->offset);
}

static bool has_any(const gasi_yaml *map, const char *names) {
    for (gasi_slice list = gasi_list_of(names), name; gasi_list_next(&list, &name);)
        for (size_t i = 0; i < map->count; i++)
            if (gasi_slices_equal(name, gasi_slice_of(gasi_key_at(map, i)->text))) return true;
    return false;
}

/* Whether a base may supply what the map lacks. */
static bool is_partial(const gasi_reading *reading, const gasi_keys *keys, const gasi_yaml *map) {
    const gasi_yaml *heir = reading->heir;
    for (size_t i = 0; heir && !gasi_selector_of(keys) && i < heir->count; i++)
        if (gasi_value_at(heir, i) == map) return true;
    return heir == map;
}

/* What is missing from a map that has an unknown key may be that very key, so is not reported. */
static void check_together(gasi_reading *reading, const gasi_keys *keys, const gasi_yaml *map,
                           bool may_lack) {
    size_t alternatives = 0;
    GASI_EACH_KEY(key, keys)
        alternatives += key->one_of && gasi_is_spelled(key) && gasi_member(map, key->name);
    const gasi_key *selector = gasi_selector_of(keys);
    if (selector && (alternatives > 1 || (!alternatives && selector->required && !may_lack))) {
        gasi_complain(reading, map, GAS_ERROR_INVALID, "%s %s one of %s", keys->what,
                      selector->required ? "needs exactly" : "can have only",
                      gasi_names_of_keys(keys, true).text);
        return;
    }
    GASI_EACH_KEY(key, keys) {
        if (!gasi_is_spelled(key) || may_lack || !(key->required || key->only_with)) continue;
        const gasi_yaml *value = gasi_member(map, key->name);
        if (!value && key->required)
            gasi_complain(reading, map, GAS_ERROR_INVALID, "%s needs `%s`", keys->what, key->name);
        if (value && key->only_with && !has_any(map, key->only_with))
            gasi_complain(reading, map, GAS_ERROR_INVALID, "`%s` goes only with %s`%s`", key->name,
                          strchr(key->only_with, ',') ? "one of " : "", key->only_with);
    }
}

bool gasi_read_keys(gasi_reading *reading, const gasi_keys *keys, const gasi_yaml *node,
                    void *into) {
    const size_t before = reading->problems.count;
    if (!gasi_expect_map(reading, node, keys->what)) return false;
    if (keys->initial) memcpy(into, keys->initial, keys->size);
    bool has_unknown = false;
    for (size_t i = 0; i < node->count && !reading->stopped; i++) {
        size_t offset = 0;
        const gasi_key *key = gasi_find_key(keys, gasi_key_at(node, i)->text, &offset);
        if (key) {
            read_key(reading, keys, key, gasi_value_at(node, i), (char *)into + offset);
        } else {
            refuse_key(reading, keys, gasi_key_at(node, i));
            has_unknown = true;
        }
    }
    if (!reading->stopped)
        check_together(reading, keys, node, has_unknown || is_partial(reading, keys, node));
    /* Complaints about a broken map are not made, and so are not counted. */
    return reading->problems.count == before && !node->broken && !reading->stopped;
}

/* A shorthand may itself be a map, as a cooldown's magnitude is. Its keys then tell it apart. */
bool gasi_is_shorthand(const gasi_keys *keys, const gasi_key *shorthand, const gasi_yaml *node) {
    if (node->type == GASI_NULL) return !shorthand->may_be_blank;
    if (node->type != GASI_MAP || !gasi_has_spelled_keys(keys)) return true;
    if (!shorthand->keys || gasi_member(node, shorthand->name)) return false;
    for (size_t i = 0; i < node->count; i++)
        if (gasi_find_key(shorthand->keys, gasi_key_at(node, i)->text, &(size_t){0})) return true;
    return false;
}

void gasi_read_struct(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                      void *into) {
    const gasi_keys *keys = key->keys;
    const gasi_key *shorthand = gasi_shorthand_of(keys);
    const bool is_short = shorthand && gasi_is_shorthand(keys, shorthand, node);
    if (key->words && node->type != GASI_MAP && !(is_short && gasi_is_number(node))) {
        gasi_refuse_value(reading, key, node);
    } else if (is_short) {
        read_key(reading, keys, shorthand, node, into);
    } else {
        gasi_read_keys(reading, keys, node, into);
    }
}

/* ---- Values and lists ---- */

/* Reads what the key has one of: its whole value, an item of its list, or what it points to. */
static void read_one(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                     void *into) {
    if (key->may_be_blank && !key->shorthand && node->type == GASI_NULL) return;
    for (const gasi_word *word = key->words; word && word->name; word++) {
        if (!gasi_slice_is(gasi_slice_of(node->text), word->name)) continue;
        if (word->means) memcpy(into, word->means, key->keys ? key->keys->size : key->size);
        return;
    }
    if (!key->keys) {
        gasi_read_plain_value(reading, key, node, into);
        return;
    }
    const gasi_form *form = gasi_form_for(key->keys, reading->own_forms);
    if (form)
        form->read(reading, key, node, into);
    else
        gasi_read_struct(reading, key, node, into);
}

static gasi_items read_entries(gasi_reading *reading, const gasi_key *key, const gasi_yaml *map) {
    const gasi_keys *keys = key->keys;
    const gasi_key *map_key = gasi_map_key_of(keys);
    char what[200];
    gasi_print(what, sizeof what, "`%s`%s%s", key->name, keys->example ? ", such as " : "",
               keys->example ? keys->example : "");
    char *items =
        gasi_expect_map(reading, map, what) ? gasi_take(reading, map->count, keys->size) : NULL;
    size_t count = 0;
    for (size_t i = 0; items && i < map->count && !reading->stopped; i++) {
        char *item = items + count * keys->size;
        if (!gasi_read_entry_key(reading, map_key, gasi_key_at(map, i), item + map_key->offset))
            continue;
        read_one(reading, key, gasi_value_at(map, i), item);
        count++;
    }
    return (gasi_items){items, count, keys->size};
}

/* One point may stand alone for a list of points, though it is itself a list. */
static bool is_lone_vector(const gasi_keys *keys, const gasi_yaml *node) {
    const gasi_key *shorthand = gasi_shorthand_of(keys);
    return shorthand && shorthand->type == GASI_KEY_VECTOR && node->type == GASI_LIST &&
           node->count && node->items[0]->type == GASI_SCALAR;
}

static gasi_items read_items(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node) {
    const size_t size = key->keys->size;
    const bool is_lone = is_lone_vector(key->keys, node);
    const size_t count = is_lone ? 1 : gasi_item_count(node);
    char *items = gasi_take(reading, count, size);
    if (!items) return (gasi_items){0};
    for (size_t i = 0; i < count && !reading->stopped; i++)
        read_one(reading, key, is_lone ? node : gasi_item_at(node, i), items + i * size);
    return (gasi_items){items, count, size};
}

static void read_list(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                      void *member) {
    const gasi_form *form = gasi_form_for(key->keys, reading->own_forms);
    if (form && form->whole_list) {
        form->read(reading, key, node, member);
        return;
    }
    const gasi_items list = gasi_map_key_of(key->keys) ? read_entries(reading, key, node)
                                                       : read_items(reading, key, node);
    memcpy(member, &list, sizeof list);
}

void gasi_read_member(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                      void *member) {
    if (key->or_map && node->type == GASI_MAP) {
        read_list(reading, key + 1, node, (char *)member - key->offset + key[1].offset);
    } else if (key->type == GASI_KEY_LIST) {
        read_list(reading, key, node, member);
    } else if (key->type == GASI_KEY_POINTER) {
        void *value = gasi_take(reading, 1, key->keys->size);
        if (value) read_one(reading, key, node, value);
        *(const void **)member = value;
    } else {
        read_one(reading, key, node, member);
    }
}
