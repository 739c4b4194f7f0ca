#include "sequence/directory.h"

#include <stdlib.h>

bool gasi_open_directory(gasi_linker *linker, gasi_directory *directory, size_t capacity) {
    directory->names = gasi_link_take(linker, capacity, sizeof *directory->names);
    directory->sorted = gasi_link_take(linker, capacity, sizeof *directory->sorted);
    directory->count = 0;
    return directory->names && directory->sorted;
}

void gasi_add_listings(gasi_linker *linker, gasi_directory *directory, const char *names) {
    for (gasi_slice list = gasi_list_of(names), name; gasi_list_next(&list, &name);)
        gasi_add_listing(directory, gasi_link_text(linker, "%.*s", (int)name.length, name.text));
}

static int compare(gasi_slice a, const char *b) {
    for (size_t i = 0;; i++) {
        const int first = i < a.length ? (unsigned char)gasi_fold(a.text[i]) + 1 : 0;
        const int second = b[i] ? (unsigned char)gasi_fold(b[i]) + 1 : 0;
        if (first != second || !first) return first - second;
    }
}

static int by_name(const void *left, const void *right) {
    const gasi_listing *a = left;
    const gasi_listing *b = right;
    const int order = compare(gasi_slice_of(a->name), b->name);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

uint32_t gasi_close_directory(gasi_directory *directory) {
    gasi_listing *sorted = directory->sorted;
    for (uint32_t i = 0; i < directory->count; i++)
        sorted[i] = (gasi_listing){directory->names[i], i};
    if (directory->count) qsort(sorted, directory->count, sizeof *sorted, by_name);
    for (uint32_t i = 1; i < directory->count; i++)
        if (!compare(gasi_slice_of(sorted[i - 1].name), sorted[i].name)) return sorted[i].place;
    return GASI_UNLISTED;
}

uint32_t gasi_look_up(const gasi_directory *directory, gasi_slice name) {
    for (uint32_t low = 0, high = directory->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const int order = compare(name, directory->sorted[middle].name);
        if (!order) return directory->sorted[middle].place;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return GASI_UNLISTED;
}

gasi_hint gasi_directory_hint(const gasi_directory *directory, gasi_slice name) {
    enum { MOST_SHOWN = 12 };
    gasi_nearest nearest = gasi_nearest_to(name);
    for (uint32_t i = 0; i < directory->count; i++)
        gasi_nearest_offer(&nearest, directory->names[i]);
    gasi_hint hint = gasi_nearest_hint(&nearest);
    if (*hint.text || directory->count > MOST_SHOWN) return hint;
    gasi_writer writer = gasi_writer_on(hint.text, sizeof hint.text);
    gasi_write(&writer, "; it has%s", directory->count ? "" : " none");
    for (uint32_t i = 0; i < directory->count; i++)
        gasi_write(&writer, "%s %s", i ? "," : "", directory->names[i]);
    return hint;
}
