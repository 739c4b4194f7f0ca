/* What C code is given from content: `uses`, and the struct of needs that names them. */
#ifndef GASI_WORLD_NEEDS_H
#define GASI_WORLD_NEEDS_H

#include "world/link.h"

#include <gaskit/declarations.h>
#include <gaskit/magnitudes.h>

gasi_uses gasi_link_uses(gasi_linker *linker, const char *const *names);
/* One name, as a handle of each kind that has it. */
gas_used gasi_link_used(gasi_linker *linker, const gasi_site *site, gasi_slice name);

/* A need that has been linked. */
typedef struct gasi_need {
    const char *name;               /* NULL for one that goes only by its place. */
    const char *kind;               /* As "effect", "tag" or "number". */
    const struct gasi_usable *type; /* NULL for a number, and for a kind that does not exist. */
    const gas_need *member;         /* NULL if no struct has it. */
    const char *fallback;
    gas_magnitude formula; /* A number's fallback. */
    const char *given;     /* The name that a use has been linked to, if that is sound. */
} gasi_need;

typedef struct gasi_need_list {
    gasi_need *items;
    size_t count;
} gasi_need_list;

typedef struct gasi_code_needs {
    gasi_need_list uses;
    gasi_need_list numbers;
    size_t size; /* Of the struct; 0 if there is none. */
} gasi_code_needs;

/* Reports what is wrong with the struct's description. */
void gasi_check_needs(gasi_linker *linker, const gas_needs_desc *desc);
/* Its sound members or, if it has none, those of the two lists in gas_body_desc. */
gasi_code_needs gasi_list_needs(gasi_linker *linker, const gas_needs_desc *desc, const char *kinds,
                                const char *numbers);
/* The list's count if none has the name. */
size_t gasi_find_need(gasi_need_list list, const char *name);
/* Writes "hit (an effect), charge (a tag)", or just the kinds of those that have no name. */
void gasi_write_needs(gasi_writer *writer, gasi_need_list list);

/* Sets its `given`, or reports at `site` that the name is of nothing, or of the wrong kind. */
gas_used gasi_link_needed(gasi_linker *linker, const gasi_site *site, gasi_need *need,
                          gasi_slice name);
/* Makes the struct, or gives NULL if there is none. `used` has an item for each of its uses, and
 * its numbers count from `first_number`. */
const void *gasi_fill_needs(gasi_linker *linker, const gasi_code_needs *needs, const gas_used *used,
                            size_t first_number);

#endif
