/* Linking a formula into a definition.
 *
 * A setting describes the place that the formula stands in: whom it can read, which inputs are kept
 * in the state, and which are followed. A binder compiles one text for one setting, and adds what
 * it reads to the needs of the definition. */
#ifndef GASI_WORLD_FORMULAS_LINK_H
#define GASI_WORLD_FORMULAS_LINK_H

#include "world/formulas/followers.h"
#include "world/link.h"

typedef struct gasi_term_list {
    const gasi_term *term;
    const char *name; /* Of a capture, in a save. */
    struct gasi_term_list *next;
} gasi_term_list;

/* What the formulas of one definition need. */
typedef struct gasi_needs {
    gasi_term_list *captures; /* In the order of their places, so each is after its operands. */
    gasi_term_list *last_capture;
    gasi_term_list *callers;
    const gasi_input_watch *watches;
    uint32_t capture_count;
    uint32_t terms;
    bool computed;       /* They call a function of the game's. */
    bool reads_stacks;   /* Its own. */
    bool captures_drift; /* One of the captures drifts... */
    bool drifts;         /* ...and something that lasts reads such an input. */
} gasi_needs;

typedef enum gasi_capturing {
    GASI_CAPTURES_NOTHING,
    GASI_CAPTURES_FOR_STEPS, /* The source's attributes, which may outlast it, and snapshots. */
    GASI_CAPTURES_SOURCE,    /* And snapshots, and what drifts. */
    GASI_CAPTURES_ALL
} gasi_capturing;

typedef struct gasi_setting {
    const char *what; /* As "a cost". */
    unsigned lacks;   /* Bits of GASI_NEEDS. */
    const char *cure; /* For reading what it lacks. May be NULL. */
    /* Whose a bare attribute or tag is. With GASI_NO_SIDE, it could be either side's. */
    gasi_scope_side bare;
    const char
        *bare_actor;      /* If it is not NULL, they are instead of the actor that has this name. */
    bool has_owner_apart; /* Otherwise `owner` is another word for the source. */
    bool tests_holder;    /* A bare tag is looked for in the scope's `holder`. */
    bool has_event;       /* A name that starts with "event." is its own, even if a tag has it. */
    gasi_capturing capturing;
    bool lasts; /* Its answer is kept up to date. */
    gasi_needs *needs;
    const gasi_def *set; /* An attribute set that short names are looked for in first, or NULL. */
    /* For names of its own, which come first: binds the term as gasi_compiler's `resolve` does, or
     * gives false and reports nothing. It is also asked for the actor in `name.Health`. */
    bool (*resolve)(gasi_binder *binder, gasi_term *term, gasi_term_type wanted);
    void (*offer)(const struct gasi_setting *setting, gasi_nearest *nearest);
    const void *own; /* For those two. */
    /* Whether a word with a sign in it, such as max-hits, is one of them. May be NULL. It has its
     * own data, since a setting that stands in front of another replaces only the three above. */
    bool (*has_name)(const void *names, gasi_slice word);
    const void *names;
} gasi_setting;

/* These give NULL for NULL text, or having reported a mistake. */
const gasi_term *gasi_link_formula(gasi_linker *linker, const gasi_site *site,
                                   const gasi_setting *setting, const char *text,
                                   gasi_term_type type);
/* A condition of tags alone is a plain query. Any other is a query that has a `formula`. */
const gas_query *gasi_link_condition_at(gasi_linker *linker, const gasi_site *site,
                                        const gasi_setting *setting, const char *text);

static inline const gas_query *gasi_link_condition(gasi_linker *linker, const gasi_setting *setting,
                                                   const char *const *text) {
    return gasi_link_condition_at(linker, GASI_AT(*text), setting, *text);
}

/* Follows the tags of a condition that has no formula, on the target. It may be NULL. */
void gasi_follow_query(gasi_linker *linker, gasi_needs *needs, const gas_query *query);

/* For a condition that is tested on one actor, by gasi_matches, and is not followed. */
const gas_query *gasi_link_actor_condition(gasi_linker *linker, const gasi_site *site,
                                           const char *text);
/* The same for a number, to be worked out in gasi_scope_of_actor. `text` is a descriptor's. */
const gasi_term *gasi_link_actor_number(gasi_linker *linker, const char *const *text);

/* ---- For other front ends, and for rows that bind themselves ---- */

/* Something with a name, whose text is being linked in the place of that name. */
typedef struct gasi_expansion {
    const char *kind;
    const char *name;
    gasi_slice at; /* Where it is used. */
    const struct gasi_expansion *outer;
    unsigned depth;
    bool in_snapshot;
    uint32_t terms_above;
} gasi_expansion;

struct gasi_binder {
    gasi_compiler compiler;
    gasi_linker *linker;
    const gasi_site *site;
    const gasi_setting *setting;
    const char *text; /* NULL if the terms are not from text. */
    const gasi_expansion *outside;
    bool in_condition;
    gasi_term_list *first_shared; /* The captures that its inputs may share start after this. */
};

gasi_binder gasi_binder_for(gasi_linker *linker, const gasi_site *site, const gasi_setting *setting,
                            const char *text);
/* An operation on those operands that are not NULL, or an input to be. NULL when out of memory. */
gasi_term *gasi_make_term(gasi_linker *linker, gasi_operator op, gasi_term *first,
                          gasi_term *second);
gasi_term *gasi_make_number(gasi_linker *linker, double value);
/* Makes the term an input. Its side, subject, tag and operands are set, and its `snapshot` if it is
 * not from text. */
void gasi_bind_input(gasi_binder *binder, gasi_term *term, const gasi_input *input);
/* The `bind` of an input that gives an actor, which no capture can hold. */
void gasi_bind_found_actor(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                           gasi_term_type wanted);
/* Gives it a place among the captures, under this name in saves. */
void gasi_add_capture(gasi_linker *linker, gasi_needs *needs, gasi_term *term, const char *name);
/* Adds to the terms of the definition. False, having reported it once, past any limit. */
bool gasi_count_terms(gasi_binder *binder, uint32_t terms);
/* Gives its code to a checked term that is not a whole text, such as an operand of an input. False
 * if the binder has had a mistake. */
bool gasi_finish_operand(gasi_binder *binder, gasi_term *operand);

/* False, having reported it, for a cycle or for nesting past the limit. Otherwise leave it after.
 */
bool gasi_enter_expansion(gasi_binder *binder, gasi_expansion *expansion);
void gasi_leave_expansion(const gasi_binder *binder);
/* Makes the term stand for this text. `name` is the same pointer for each use of one thing. */
void gasi_expand_text(gasi_binder *binder, gasi_term *term, gasi_expansion of, const char *text,
                      gasi_term_type wanted);
/* Makes the term stand for `meaning`, which may be NULL after a mistake. */
void gasi_stand_for(gasi_binder *binder, gasi_term *term, gasi_term *meaning);

/* Reports a wrong count of arguments, and says whether it is right. */
bool gasi_has_arguments(gasi_binder *binder, const gasi_term *call, const char *name,
                        const char *parameters);

/* ---- names.c and vocabulary.c ---- */

void gasi_resolve_name(gasi_compiler *compiler, gasi_term *term, gasi_term_type wanted);
bool gasi_is_known_name(gasi_compiler *compiler, gasi_slice word);
/* Whether the language has a word of that name, so that nothing else may take it. */
bool gasi_is_reserved_word(const gas_defs *defs, gasi_slice name);
/* The first row that is spelled so. */
const gasi_input *gasi_input_spelled(const gas_defs *defs, gasi_spelling spelling);

/* ---- calls.c ---- */

/* For a setting's `resolve`: binds the term if it is one of the names, as "hero, boss", each of
 * which stands for the actor that has its key. */
bool gasi_bind_named_actor(gasi_binder *binder, gasi_term *term, gasi_term_type wanted,
                           const char *names);

/* ---- named.c ---- */

typedef enum gasi_soundness {
    GASI_UNCHECKED,
    GASI_BEING_CHECKED,
    GASI_SOUND,
    GASI_FAULTY /* Its mistakes have been reported. */
} gasi_soundness;

typedef struct gasi_formula_def {
    gasi_def def;
    gasi_named_formula_desc desc;
    gasi_soundness soundness;
} gasi_formula_def;

/* A condition that has a name, so that state can refer to it. */
typedef struct gasi_condition_def {
    gasi_def def;
    gasi_condition_desc desc;
    gasi_soundness soundness;
    const gas_query *query;
    gasi_needs needs;
} gasi_condition_def;

void gasi_link_named_formulas(gasi_linker *linker);
/* False if no constant, formula or condition has the term's name. */
bool gasi_expand_named(gasi_binder *binder, gasi_term *term, gasi_term_type wanted);

#endif
