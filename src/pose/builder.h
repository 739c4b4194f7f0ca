/* Making an immutable object from a descriptor: its memory, its names, and its one error.
 *
 * Ranges, choices and the lengths of lists are the business of the rows in keys.c. Whatever fills
 * an object is given a copy of the descriptor that has passed them, and whose lists are packed:
 * gasi_build_accept makes one for a stand-alone call, and a definition already is one.
 */
#ifndef GASI_POSE_BUILDER_H
#define GASI_POSE_BUILDER_H

#include "core/names.h"
#include "pose/keys.h"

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
    const gasi_keys *keys;
    const void *desc;
    gasi_member_search site; /* The member or item of `desc` that the next problem is in, if any. */
    const char *word;        /* A name that was not found, for the report that follows. */
} gasi_builder;

/* The object, zeroed. */
void *gasi_build_begin(gasi_builder *builder, size_t size, gas_allocator allocator);
/* Checks a caller's descriptor against its rows, and gives a copy that lasts until the end. It
 * gives NULL if gasi_build_begin failed. */
const void *gasi_build_accept(gasi_builder *builder, const gasi_keys *keys, const void *desc);
/* The object, or NULL after freeing it if anything was reported. */
void *gasi_build_end(gasi_builder *builder, gas_error *error);
void gasi_owner_destroy(void *object);

/* Whether the caller's memory can hold plain data of this size. */
bool gasi_check_room(const void *memory, size_t size, size_t needed, gas_error *error);

/* Sets the site. Its key is looked up only if there is a problem. */
/* NOLINTBEGIN(bugprone-sizeof-expression) */
#define GASI_BUILD_AT(builder, lvalue)                                                             \
    ((builder)->site = (gasi_member_search){&(lvalue), sizeof(lvalue), NULL})
/* NOLINTEND(bugprone-sizeof-expression) */
void gasi_build_report(gasi_builder *builder, gas_status status, const char *format, ...)
    GASI_PRINTF(3, 4);
#define GASI_REFUSE(...) (gasi_build_report(__VA_ARGS__), false)

/* Zeroed, and aligned to a cache line if it is at least that long. */
void *gasi_build_keep(gasi_builder *builder, size_t count, size_t item_size);
void *gasi_build_borrow(gasi_builder *builder, size_t count, size_t item_size);
const char *gasi_build_text(gasi_builder *builder, const char *text);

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
