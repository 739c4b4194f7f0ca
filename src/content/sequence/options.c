#include "content/sequence/options.h"

typedef GAS_LIST_OF(char) any_list;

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
