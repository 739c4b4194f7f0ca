/* Making an immutable object from a descriptor: its memory, its lists, its names, its one error. */
#ifndef GASI_POSE_BUILDER_H
#define GASI_POSE_BUILDER_H

#include "core/names.h"
#include "core/problems.h"

#include <gaskit/skeletons.h>

/* Names of one kind, by index. */
typedef struct gasi_roster {
    const char *kind;
    const char **names;
    size_t count;
    gasi_name_map map;
    struct gasi_roster *next;
} gasi_roster;

/* The first member of each object. */
typedef struct gasi_owner {
    gasi_memory memory;
    gasi_arena arena;
    gasi_roster *rosters;
    size_t size;
} gasi_owner;

/* Its functions report what goes wrong, and return false or NULL. */
typedef struct gasi_builder {
    gasi_owner *owner;
    gasi_arena scratch; /* Freed at the end. */
    gasi_problems problems;
    const char *kind;
    const char *name;
    char key[96];
    const char *word; /* A name that was not found, for the report that follows. */
} gasi_builder;

/* Reports a descriptor that is NULL. */
void gasi_build_needs(gasi_builder *builder, const void *desc);
/* The object, zeroed. */
void *gasi_build_begin(gasi_builder *builder, size_t size, gas_allocator allocator);
/* The object, or NULL after freeing it if anything was reported. */
void *gasi_build_end(gasi_builder *builder, gas_error *error);
void gasi_owner_destroy(void *object);

/* Whether the caller's memory can hold plain data of this size. */
bool gasi_check_room(const void *memory, size_t size, size_t needed, gas_error *error);

/* Sets the place that the next problem is reported at. */
void gasi_build_at(gasi_builder *builder, const char *format, ...) GASI_PRINTF(2, 3);
void gasi_build_report(gasi_builder *builder, gas_status status, const char *format, ...)
    GASI_PRINTF(3, 4);
#define GASI_REFUSE(...) (gasi_build_report(__VA_ARGS__), false)

/* Zeroed, and aligned to a cache line if it is at least that long. */
void *gasi_build_keep(gasi_builder *builder, size_t count, size_t item_size);
void *gasi_build_borrow(gasi_builder *builder, size_t count, size_t item_size);
const char *gasi_build_text(gasi_builder *builder, const char *text);

/* A packed copy of a descriptor's list, which lasts until the end of the build. */
void *gasi_build_items(gasi_builder *builder, const char *what, const void *items, size_t count,
                       size_t stride, size_t item_size, size_t limit);
#define GASI_ITEMS(builder, desc, list, limit)                                                     \
    gasi_build_items(builder, #list, (desc)->list.items, (desc)->list.count, (desc)->list.stride,  \
                     sizeof *(desc)->list.items, limit)

bool gasi_roster_begin(gasi_builder *builder, gasi_roster *roster, const char *kind,
                       size_t capacity);
bool gasi_roster_add(gasi_builder *builder, gasi_roster *roster, const char *name);
/* `roster` may be NULL. */
int gasi_roster_find(const gasi_roster *roster, gasi_slice name, gas_error *error);
bool gasi_roster_need(gasi_builder *builder, const gasi_roster *roster, const char *name,
                      int *index);

static inline bool gasi_roster_has(const gasi_roster *roster, int index) {
    return index >= 0 && (size_t)index < roster->count;
}

static inline const char *gasi_roster_name(const gasi_roster *roster, int index) {
    return roster && gasi_roster_has(roster, index) ? roster->names[index] : "";
}

#endif
