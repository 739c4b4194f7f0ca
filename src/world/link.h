/* The freeze: resolving the names in descriptors. Each function reports its own problems and gives
 * something harmless, so that one pass finds them all. A NULL name gives nothing and is no error.
 */
#ifndef GASI_WORLD_LINK_H
#define GASI_WORLD_LINK_H

#include "world/defs.h"

struct gasi_linker {
    gas_defs *defs;
    gasi_def *def; /* The one that problems are reported in. */
    size_t hints;
    bool *given_tags;    /* By id: something names it outside a condition. NULL after the check. */
    gasi_name_map unmet; /* Targets of redirects that have not been met. */
    /* Stands for any member of another definition that is being linked on this one's behalf. */
    const struct gasi_site *within;
    const void *made_up; /* A descriptor that nobody wrote, and what it stands for. */
    const struct gasi_site *made_up_for;
    size_t searched;   /* Members that have been looked at to find the paths of problems. */
    gasi_arena *arena; /* For what it works out. */
    gasi_problems *problems;
    /* Where a formula is being linked inside another; see formulas/link.h. */
    const struct gasi_expansion *expansion;
    struct gasi_modified_number *modified_numbers; /* See effects/numbers.h. */
    const struct gasi_number_use *number_uses; /* Likewise: those linked so far, newest first. */
    unsigned nesting;                          /* Of a magnitude's maps. */
    size_t expanded_terms; /* That the uses of named formulas have added, in all. */
};

/* Where a problem is, in the definition that is being linked; NULL is the whole of it. It is a
 * member of the descriptor, whose row gives its name. Or else it lies below another site, where
 * only the content names it, as a node's option does. */
typedef struct gasi_site {
    const void *member;
    size_t size;
    const struct gasi_site *parent;
    const char *name; /* NULL for an item of a list. */
    size_t index;
    uint32_t character; /* In a formula that is there, from 1... */
    gasi_slice word;    /* ...and the name that could not be used. */
} gasi_site;

/* NOLINTNEXTLINE(bugprone-sizeof-expression) */
#define GASI_AT(lvalue) (&(const gasi_site){.member = &(lvalue), .size = sizeof(lvalue)})
#define GASI_BELOW(site, word) (&(const gasi_site){.parent = (site), .name = (word)})
#define GASI_ITEM(site, place) (&(const gasi_site){.parent = (site), .index = (place)})

/* `place` gives the status, and whether it is a warning or futile. */
void gasi_link_report(gasi_linker *linker, const gasi_site *site, gas_problem place,
                      const char *format, va_list arguments) GASI_PRINTF(4, 0);
void gasi_link_error(gasi_linker *linker, const gasi_site *site, gas_status status,
                     const char *format, ...) GASI_PRINTF(4, 5);
/* Reports `complaint` if the rule does not hold, and returns whether it does. */
static inline bool gasi_link_require(gasi_linker *linker, const gasi_site *site, bool holds,
                                     const char *complaint) {
    if (!holds) gasi_link_error(linker, site, GAS_ERROR_INVALID, "%s", complaint);
    return holds;
}
/* The same as a warning, for a doubt about one name. Rules that span keys are in src/review. */
void gasi_link_advise(gasi_linker *linker, const gasi_site *site, bool holds,
                      const char *complaint);

/* For what the host compiles once the definitions have been checked or frozen. */
bool gasi_defs_linked(const gas_defs *defs, gas_error *error);
/* Sets up `memory` with `wanted`, or if that is zero with the definitions' allocator, and allocates
 * from it. NULL on failure. */
void *gasi_allocate_beside(const gas_defs *defs, gas_allocator wanted, size_t size,
                           gasi_memory *memory, gas_error *error);

/* Zeroed. NULL when out of memory. */
void *gasi_link_take(gasi_linker *linker, size_t count, size_t item_size);
/* What it gives lasts as long as the link. */
static inline gas_allocator gasi_link_allocator(gasi_linker *linker) {
    return gasi_arena_allocator(linker->arena);
}
/* Visits the definitions of a kind that are not generated. */
void gasi_link_each(gasi_linker *linker, gas_kind kind, void (*link)(gasi_linker *, void *def));

/* Checks every definition against its rows. False if one is too wrong to be linked. */
bool gasi_link_rows(gasi_linker *linker);

/* These take a member of the descriptor. Tags come in the order given, without repeats. */
const void *gasi_link_def(gasi_linker *linker, gas_kind kind, const char *const *name);
uint32_t gasi_link_id(gasi_linker *linker, gas_kind kind, const char *const *name);
gasi_def_list gasi_link_defs(gasi_linker *linker, gas_kind kind, const char *const *names);
gas_tag gasi_link_tag(gasi_linker *linker, const char *const *name);
gasi_tags gasi_link_tags(gasi_linker *linker, const char *const *names);
const gas_query *gasi_link_query(gasi_linker *linker, const char *const *text);

/* These take text that is no whole member. */
const void *gasi_link_def_at(gasi_linker *linker, const gasi_site *site, gas_kind kind,
                             const char *name);
gas_tag gasi_link_tag_at(gasi_linker *linker, const gasi_site *site, const char *name);
gasi_tags gasi_join_tags(gasi_linker *linker, gasi_tags first, gasi_tags second);
const gas_query *gasi_link_query_at(gasi_linker *linker, const gasi_site *site, const char *text);

/* Only a change of a tag that has been named here makes an actor settle, or is told to followers.
 * `query` may be NULL. */
void gasi_follow_tag(gasi_linker *linker, gas_tag range);
void gasi_settle_on(gasi_linker *linker, gas_tag range);
void gasi_settle_on_query(gasi_linker *linker, const gas_query *query);

/* Formats a name that lasts as long as the link. "" when out of memory. */
const char *gasi_link_text(gasi_linker *linker, const char *format, ...) GASI_PRINTF(2, 3);

/* `base`, then `more`, whose offsets count from the end of it, then the state. Either of the last
 * two may be NULL. */
gasi_record_layout gasi_link_layout(gasi_linker *linker, const gasi_layout *base,
                                    const gasi_layout *more, const gas_state_desc *state);

#endif
