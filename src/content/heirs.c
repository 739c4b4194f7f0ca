#include "content/heirs.h"

#include "schema/inherit.h"

#include <stdlib.h>

/* The row that a struct's value stands for, or NULL if that spells its keys out. */
static const gasi_key *shorthand_in(const gasi_key *key, const gasi_yaml *value) {
    const gasi_key *shorthand = gasi_shorthand_of(key->keys);
    return shorthand && gasi_is_shorthand(key->keys, shorthand, value) ? shorthand : NULL;
}

static void write_given(gasi_writer *writer, const char *outer, const gasi_keys *keys,
                        const gasi_yaml *map) {
    for (size_t i = 0; map->type == GASI_MAP && i < map->count; i++) {
        const gasi_yaml *value = gasi_value_at(map, i);
        const gasi_key *key = gasi_find_key(keys, gasi_key_at(map, i)->text, &(size_t){0});
        if (!key) continue;
        if (!gasi_merges_by_key(key)) {
            gasi_write(writer, "%s%s%s", writer->length ? ", " : "", outer, key->name);
            continue;
        }
        char inner[200];
        gasi_print(inner, sizeof inner, "%s%s.", outer, key->name);
        const gasi_key *shorthand = shorthand_in(key, value);
        if (shorthand)
            gasi_write(writer, "%s%s%s", writer->length ? ", " : "", inner, shorthand->name);
        else
            write_given(writer, inner, key->keys, value);
    }
}

const char *gasi_list_given_keys(gasi_reading *reading, const gasi_keys *keys,
                                 const gasi_yaml *map) {
    gasi_writer measure = gasi_writer_on(NULL, 0);
    write_given(&measure, "", keys, map);
    char *text = gasi_take(reading, measure.length + 1, 1);
    if (!text) return NULL;
    gasi_writer writer = gasi_writer_on(text, measure.length + 1);
    write_given(&writer, "", keys, map);
    return text;
}

/* An entry's name may have dots in it, so it is matched against the start of the path. */
static bool has_entry(const gasi_yaml *map, const char *path) {
    for (size_t i = 0; i < map->count; i++) {
        const char *name = gasi_key_at(map, i)->text;
        const size_t length = strlen(name);
        if (strncmp(path, name, length) == 0 && strchr(".[", path[length])) return true;
    }
    return false;
}

bool gasi_gives_path(const gasi_keys *keys, const gasi_yaml *map, const char *path) {
    gasi_slice rest = gasi_slice_of(path);
    const gasi_key *key = gasi_row_for_step(keys, gasi_take_step(&rest), &(size_t){0});
    if (!key) return true;
    const gasi_yaml *value = gasi_member(map, key->name);
    if (!value || !rest.length) return value;
    if (gasi_merges_by_entry(key) && value->type == GASI_MAP) return has_entry(value, rest.text);
    if (!gasi_merges_by_key(key)) return true;
    const gasi_key *shorthand = shorthand_in(key, value);
    if (shorthand) return gasi_slice_is(gasi_take_step(&rest), shorthand->name);
    return gasi_gives_path(key->keys, value, rest.text);
}

void gasi_write_path_by_names(gasi_writer *writer, const gasi_keys *keys, const void *desc,
                              const char *path) {
    gasi_slice rest = gasi_slice_of(path);
    size_t offset = 0;
    const gasi_key *key = gasi_row_for_step(keys, gasi_take_step(&rest), &offset);
    char *end = NULL;
    const char *name = NULL;
    if (key && gasi_merges_by_entry(key) && *rest.text == '[' &&
        !gasi_map_key_of(key->keys)->declares)
        name = gasi_name_of_entry(key, (const char *)desc + offset + key->offset,
                                  strtoul(rest.text + 1, &end, 10));
    if (name)
        gasi_write(writer, "%s.%s%s", key->name, name, end + 1);
    else
        gasi_write(writer, "%s", path);
}
