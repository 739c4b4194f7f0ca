/* Names, sorted, each with the place of what it names. It ignores ASCII case. */
#ifndef GASI_SEQUENCE_DIRECTORY_H
#define GASI_SEQUENCE_DIRECTORY_H

#include "world/link.h"

typedef struct gasi_listing {
    const char *name;
    uint32_t place;
} gasi_listing;

typedef struct gasi_directory {
    const char **names; /* In the order in which they were added. */
    gasi_listing *sorted;
    uint32_t count;
} gasi_directory;

#define GASI_UNLISTED UINT32_MAX

/* False when out of memory. */
bool gasi_open_directory(gasi_linker *linker, gasi_directory *directory, size_t capacity);

static inline void gasi_add_listing(gasi_directory *directory, const char *name) {
    directory->names[directory->count++] = name ? name : "";
}

/* Adds each item of a list with commas. */
void gasi_add_listings(gasi_linker *linker, gasi_directory *directory, const char *names);
/* Call it before any search. Gives the place of a name that repeats an earlier one, or
 * GASI_UNLISTED. */
uint32_t gasi_close_directory(gasi_directory *directory);

uint32_t gasi_look_up(const gasi_directory *directory, gasi_slice name);
/* The nearest name or, for a short directory with none near, all of them. */
gasi_hint gasi_directory_hint(const gasi_directory *directory, gasi_slice name);

#endif
