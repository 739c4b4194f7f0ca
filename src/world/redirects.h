/* Redirects of names other than tags. Only saves use them: content must use the new name. */
#ifndef GASI_WORLD_REDIRECTS_H
#define GASI_WORLD_REDIRECTS_H

#include "world/link.h"

/* Long enough for two names and the marks between them. */
typedef struct gasi_old_name {
    size_t length;
    size_t steps;
    char text[2 * GAS_MAX_NAME_BYTES + 16];
} gasi_old_name;

/* Replaces the name with the next one that it may go by now, or gives false. A whole name is
 * redirected first, and then its parts: the attribute of "add(Stats.Health)", the ability of
 * "Dash (cooldown)", and either side of "Stats.Health" or "state.hits". */
bool gasi_redirect_name(const gas_defs *defs, gasi_old_name *name);
gasi_old_name *gasi_start_old_name(gasi_old_name *name, gasi_slice text);

static inline gasi_slice gasi_old_name_slice(const gasi_old_name *name) {
    return (gasi_slice){name->text, name->length};
}

/* Follows redirects. NULL if there is none. */
const gasi_def *gasi_find_saved_def(const gas_defs *defs, gas_kind kind, gasi_slice name);

/* A redirect that ends at no tag gets a warning, unless the link meets its target as some other
 * name: a definition, or a field, callback or node that is passed to gasi_link_member. */
void gasi_open_redirects(gasi_linker *linker);
void gasi_link_member(gasi_linker *linker, gasi_slice name);
void gasi_close_redirects(gasi_linker *linker);

#endif
