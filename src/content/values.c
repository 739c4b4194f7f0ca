#include "content/values.h"

#include "core/numbers.h"

#include <float.h>

typedef GAS_LIST_OF(char) any_list;

gasi_hint gasi_describe(const gasi_yaml *node) {
    static const char *const TYPES[] = {"nothing", "", "a list", "a map"};
    gasi_hint words;
    gasi_writer writer = gasi_writer_on(words.text, sizeof words.text);
    if (node->type != GASI_SCALAR)
        gasi_write(&writer, "%s", TYPES[node->type]);
    else
        gasi_write(&writer, "%s'%.*s'", node->quoted ? "the quoted text " : "",
                   GASI_SHOW(gasi_slice_of(node->text)));
    return words;
}

static bool expected(gasi_reading *reading, const gasi_yaml *node, const char *what) {
    return gasi_complain(reading, node, GAS_ERROR_INVALID, "expected %s, not %s", what,
                         gasi_describe(node).text);
}

bool gasi_expect_map(gasi_reading *reading, const gasi_yaml *node, const char *what) {
    if (node->type == GASI_NULL || node->type == GASI_MAP) return true;
    const char *cure = node->quoted ? NULL : gasi_cure_for_joined_pair(node->text);
    return gasi_complain(reading, node, GAS_ERROR_INVALID, "expected a map for %s, not %s%s", what,
                         gasi_describe(node).text, cure ? cure : "");
}

static void report_key(gasi_reading *reading, const gasi_yaml *key, const gasi_content_map *map) {
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(key->text));
    char known[600];
    gasi_writer writer = gasi_writer_on(known, sizeof known);
    for (size_t i = 0; i < map->count; i++) {
        gasi_nearest_offer(&nearest, map->keys[i].name);
        gasi_write(&writer, "%s%s", i ? ", " : "; its keys are ", map->keys[i].name);
    }
    const gasi_hint hint = gasi_nearest_hint(&nearest);
    gasi_complain(reading, key, GAS_ERROR_UNKNOWN_NAME, "%s has no key '%.*s'%s", map->what,
                  GASI_SHOW(gasi_slice_of(key->text)), *hint.text ? hint.text : known);
}

bool gasi_read_map(gasi_reading *reading, const gasi_yaml *node, const gasi_content_map *map,
                   void *into) {
    if (!gasi_expect_map(reading, node, map->what)) return false;
    for (size_t i = 0; i < node->count && !reading->stopped; i++) {
        const gasi_content_key *key = map->keys;
        while (key < map->keys + map->count && strcmp(key->name, gasi_key_at(node, i)->text) != 0)
            key++;
        if (key == map->keys + map->count)
            report_key(reading, gasi_key_at(node, i), map);
        else if (key->read)
            key->read(reading, gasi_value_at(node, i), (char *)into + key->offset);
        else
            memcpy((char *)into + key->offset,
                   &(unsigned){gasi_choose(reading, gasi_value_at(node, i), key->choices)},
                   sizeof(unsigned));
    }
    return true;
}

void gasi_read_list(gasi_reading *reading, const gasi_yaml *node, size_t item_size,
                    gasi_value_reader *read, void *list) {
    const size_t count = gasi_item_count(node);
    char *items = gasi_take(reading, count, item_size);
    if (!items) return;
    for (size_t i = 0; i < count && !reading->stopped; i++)
        read(reading, gasi_item_at(node, i), items + i * item_size);
    memcpy(list, &(any_list){items, count, item_size}, sizeof(any_list));
}

gasi_hint gasi_nearest_choice(const char *word, const char *choices) {
    char names[512];
    gasi_writer writer = gasi_writer_on(names, sizeof names);
    gasi_write(&writer, "%s", choices);
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(word));
    for (char *name = names; *name; name += strspn(name, " ")) {
        const size_t length = strcspn(name, ",");
        const bool more = name[length];
        name[length] = '\0';
        gasi_nearest_offer(&nearest, name);
        name += length + more;
    }
    return gasi_nearest_hint(&nearest);
}

unsigned gasi_choose(gasi_reading *reading, const gasi_yaml *node, const char *choices) {
    unsigned index = 0;
    for (gasi_slice list = gasi_list_of(choices), choice; gasi_list_next(&list, &choice); index++)
        if (gasi_slice_is(choice, node->text)) return index;
    gasi_complain(reading, node, GAS_ERROR_UNKNOWN_NAME, "expected one of %s, not %s%s", choices,
                  gasi_describe(node).text, gasi_nearest_choice(node->text, choices).text);
    return 0;
}

void gasi_read_yaml(gasi_reading *reading, const gasi_yaml *node, void *field) {
    (void)reading;
    *(const gasi_yaml **)field = node;
}

bool gasi_parse_scalar(const gasi_yaml *node, double *number) {
    return node->type == GASI_SCALAR && !node->quoted &&
           gasi_parse_number(gasi_slice_of(node->text), number);
}

bool gasi_is_number(const gasi_yaml *node) {
    double number;
    return gasi_parse_scalar(node, &number);
}

void gasi_read_number(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (gasi_parse_scalar(node, field)) return;
    *(double *)field = 1;
    expected(reading, node, "a finite number, such as 1.5");
}

void gasi_read_float(gasi_reading *reading, const gasi_yaml *node, void *field) {
    double number;
    gasi_read_number(reading, node, &number);
    const bool fits = number >= -FLT_MAX && number <= FLT_MAX;
    *(float *)field = fits ? (float)number : 1;
    if (!fits) expected(reading, node, "a number that fits a float");
}

void gasi_read_vector(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_vec3 *vector = field;
    if (node->type != GASI_LIST || node->count != 3) {
        expected(reading, node, "three numbers, as [x, y, z]");
        return;
    }
    gasi_read_float(reading, node->items[0], &vector->x);
    gasi_read_float(reading, node->items[1], &vector->y);
    gasi_read_float(reading, node->items[2], &vector->z);
}

static int32_t read_whole(gasi_reading *reading, const gasi_yaml *node, double least,
                          const char *what) {
    double number;
    if (gasi_parse_scalar(node, &number) && number >= least && number <= INT32_MAX &&
        number == (int32_t)number)
        return (int32_t)number;
    expected(reading, node, what);
    return least > 0;
}

void gasi_read_integer(gasi_reading *reading, const gasi_yaml *node, void *field) {
    *(int32_t *)field = read_whole(reading, node, INT32_MIN, "a whole number that fits 32 bits");
}

void gasi_read_count(gasi_reading *reading, const gasi_yaml *node, void *field) {
    *(uint32_t *)field =
        (uint32_t)read_whole(reading, node, 0, "a whole number from 0 to 2147483647");
}

void gasi_read_positive(gasi_reading *reading, const gasi_yaml *node, void *field) {
    *(uint32_t *)field =
        (uint32_t)read_whole(reading, node, 1, "a whole number from 1 to 2147483647");
}

void gasi_read_bool(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (node->quoted || !gasi_parse_bool(gasi_slice_of(node->text), field))
        expected(reading, node, "true or false");
}

void gasi_read_name(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_name name;
    gas_error error;
    const char **text = field;
    *text = NULL;
    if (node->type != GASI_SCALAR || node->broken) {
        expected(reading, node, "a name");
    } else if (node->folded) {
        gasi_complain(
            reading, node, GAS_ERROR_BAD_NAME,
            "%s runs over several lines; in a list, start each line with '- ' at one indent",
            gasi_describe(node).text);
    } else if (strncmp(node->text, "\xE2\x80\x9C", 3) == 0 ||
               strncmp(node->text, "\xE2\x80\x98", 3) == 0) {
        gasi_complain(reading, node, GAS_ERROR_BAD_NAME,
                      "%s starts with a curly quote; use a straight one, or none",
                      gasi_describe(node).text);
    } else if (gasi_name_read(&name, gasi_slice_of(node->text), "item", &error) != GAS_OK) {
        gasi_complain(reading, node, error.status, "%s%s", error.message,
                      strchr(node->text, ',') ? "; a list is written [A, B]" : "");
    } else {
        *text = name.length == node->count
                    ? node->text
                    : gasi_arena_text(&reading->arena, name.text, name.length);
        if (!*text) gasi_out_of_memory(reading);
    }
}

void gasi_read_names(gasi_reading *reading, const gasi_yaml *node, void *field) {
    size_t size = 1;
    for (size_t i = 0; i < gasi_item_count(node); i++)
        size += strlen(gasi_item_at(node, i)->text) + 1;
    gasi_writer writer = gasi_writer_on(gasi_take(reading, size, 1), size);
    for (size_t i = 0; i < gasi_item_count(node); i++) {
        const char *name;
        gasi_read_name(reading, gasi_item_at(node, i), (void *)&name);
        if (name) gasi_write(&writer, "%s%s", writer.length ? "," : "", name);
    }
    *(const char **)field = writer.length ? writer.buffer : NULL;
}
