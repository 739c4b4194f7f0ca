#include "content/sequence/options.h"

typedef GAS_LIST_OF(char) any_list;

void gasi_read_option_text(gasi_reading *reading, const gasi_yaml *node, void *field) {
    const char **text = field;
    *text = node->text;
    if (gasi_member(node, "all") || gasi_member(node, "any") || gasi_member(node, "none"))
        gasi_read_condition(reading, node, field);
    else if (node->type == GASI_MAP)
        gasi_complain(
            reading, node, GAS_ERROR_INVALID,
            "expected a value, a list such as [1, 2, 3] or a condition of all, any and none, not this map");
    if (node->type != GASI_LIST) return;
    size_t size = 1;
    for (size_t i = 0; i < node->count; i++)
        size += strlen(node->items[i]->text) + 2;
    gasi_writer writer = gasi_writer_on(gasi_take(reading, size, 1), size);
    for (size_t i = 0; i < node->count; i++) {
        const gasi_yaml *item = node->items[i];
        if (item->type == GASI_SCALAR && !strchr(item->text, ','))
            gasi_write(&writer, "%s%s", writer.length ? ", " : "", item->text);
        else
            gasi_complain(reading, item, GAS_ERROR_INVALID, "expected a name or a number, not %s",
                          gasi_describe(item).text);
    }
    if (writer.length && writer.buffer) *text = writer.buffer;
}

static bool is_among(const char *word, const char *words) {
    for (gasi_slice list = gasi_list_of(words), item; gasi_list_next(&list, &item);)
        if (gasi_slices_equal(item, gasi_slice_of(word))) return true;
    return false;
}

static const char *with_name(gasi_reading *reading, const gasi_yaml *key) {
    const size_t size = strlen(key->text) + sizeof "with.";
    gasi_writer writer = gasi_writer_on(gasi_take(reading, size, 1), size);
    gasi_write(&writer, "with.%s", key->text);
    return writer.buffer;
}

void gasi_read_options(gasi_reading *reading, const gasi_yaml *map, const char *skipped,
                       void *list) {
    const gasi_yaml *with = gasi_member(map, "with");
    const size_t bound = with && gasi_expect_map(reading, with, "`with`") ? with->count : 0;
    gas_option *options = gasi_take(reading, map->count + bound, sizeof *options);
    size_t count = 0;
    for (size_t i = 0; options && i < map->count + bound; i++) {
        const gasi_yaml *from = i < map->count ? map : with;
        const size_t place = i < map->count ? i : i - map->count;
        const gasi_yaml *key = gasi_key_at(from, place);
        const gasi_yaml *value = gasi_value_at(from, place);
        if (from == map && (value == with || is_among(key->text, skipped))) continue;
        options[count].name = from == map ? key->text : with_name(reading, key);
        gasi_read_option_text(reading, value, (void *)&options[count++].value);
    }
    memcpy(list, &(any_list){(const char *)options, count, sizeof *options}, sizeof(any_list));
}

void gasi_read_named(gasi_reading *reading, const gasi_yaml *map, const char *what,
                     size_t item_size, gasi_value_reader *read, void *list) {
    char *items =
        gasi_expect_map(reading, map, what) ? gasi_take(reading, map->count, item_size) : NULL;
    size_t count = 0;
    for (size_t i = 0; items && i < map->count && !reading->stopped; i++) {
        const char *name;
        gasi_read_new_key(reading, gasi_key_at(map, i), (void *)&name);
        if (!name) continue;
        char *item = items + count++ * item_size;
        memcpy(item, (const void *)&name, sizeof name);
        read(reading, gasi_value_at(map, i), item);
    }
    memcpy(list, &(any_list){items, count, item_size}, sizeof(any_list));
}
