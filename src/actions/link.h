/* Compiling a list of steps. */
#ifndef GASI_ACTIONS_LINK_H
#define GASI_ACTIONS_LINK_H

#include "actions/cells.h"

typedef GAS_LIST_OF(gas_step_desc) gasi_step_descs;
#define GASI_STEP_DESCS(list) ((gasi_step_descs){(list).items, (list).count, 0})

typedef struct gasi_options {
    const gas_option *items;
    size_t count;
} gasi_options;
#define GASI_OPTIONS_OF(step) ((gasi_options){(step)->options.items, (step)->options.count})

#define GASI_GIVEN_LATER "$later"

enum { GASI_MOST_LOCAL_BYTES = GAS_MAX_LOCALS * sizeof(double) };

/* What an interceptor's steps see. */
enum {
    GASI_A_CHANGE = 1 << 0,
    GASI_AN_APPLICATION = 1 << 1,
    GASI_AN_ACTIVATION = 1 << 2,
    GASI_WHAT_HAS_LANDED = 1 << 3
};

/* The parts of `event` that not everything has. */
enum {
    GASI_EVENT_HIT = 1 << 0,
    GASI_EVENT_LANDING = 1 << 1,
    GASI_EVENT_RESULT = 1 << 2,
    GASI_EVENT_TIMES = 1 << 3,
    GASI_EVENT_END = 1 << 4,
    GASI_EVENT_WHOLE_HIT = GASI_EVENT_HIT | GASI_EVENT_LANDING | GASI_EVENT_RESULT
};

struct gasi_step_linker {
    gasi_linker *linker;
    const char *what;   /* As "a trigger". */
    unsigned refuses;   /* Traits. */
    gasi_setting outer; /* The holder's. Its `bare` side is `self`. */
    const gasi_cells *variables;
    gasi_cells *locals;
    /* Links a step that only the holder's module can, or gives false. May be NULL. */
    bool (*link_own)(gasi_step_linker *in, const gas_step_desc *desc, gasi_step *step);

    bool fills_arguments; /* An option that is GASI_GIVEN_LATER is left blank. */
    bool takes_names;     /* What it picks is a definition, even one that is named `any`. */
    unsigned intercepts;  /* One of those above, or 0. */
    unsigned event_lacks; /* Those parts. */
    bool may_be_futile; /* The host may ask for what can have no effect, to see that it has none. */

    /* These are for the linking itself. */
    gasi_steps steps;
    uint32_t capacity;
    uint32_t loops;
    uint32_t waits;
    const gasi_cell *index; /* Of the innermost `repeat`. */
    const gasi_cell *found; /* Of the innermost `find`. It is the default in place of `target`. */
    uint32_t finds;
    bool in_body;
    gasi_step spare; /* Stands for a step that is not there. */
};

/* Adds to in->steps. */
void gasi_link_steps(gasi_step_linker *in, gasi_step_descs descs);
/* Links a whole list that has locals of its own. `in` gives the members above `locals`. */
gasi_steps gasi_link_pass(gasi_step_linker in, gasi_step_descs descs);

/* For formulas that can read the list's locals, the holder's variables, `self` and `event`. */
gasi_setting gasi_setting_of_steps(gasi_step_linker *in);
const gasi_term *gasi_link_step_formula(gasi_step_linker *in, const gasi_site *site,
                                        const char *text, gasi_term_type type);
/* A place may also be written as three numbers with commas between. */
const gasi_term *gasi_link_place(gasi_step_linker *in, const gasi_site *site, const char *text);
/* To the first comma that is in no brackets or quotes, or else to the end. */
size_t gasi_length_to_comma(const char *text);
/* For a setting that stands in front of another: resolves the name as that one would. */
bool gasi_resolve_as(const gasi_setting *outer, gasi_binder *binder, gasi_term *term,
                     gasi_term_type wanted);

/* ---- For actions that link themselves ---- */

/* The place of a new step, which goes on to the one after it. */
uint32_t gasi_emit_step(gasi_step_linker *in, const gas_step_desc *desc,
                        gasi_result (*run)(const gasi_action_call *call));
/* A step that fails unless the condition holds. With no condition it emits nothing. */
uint32_t gasi_emit_test(gasi_step_linker *in, const gas_step_desc *desc,
                        const gas_option *condition);
/* A step that only goes on to its `next`. */
uint32_t gasi_emit_jump(gasi_step_linker *in, const gas_step_desc *desc);
/* For a place that was never emitted it is a spare. It lasts until the next step is emitted. */
gasi_step *gasi_step_at(gasi_step_linker *in, uint32_t place);
/* Gives a step one argument, from this text. */
void gasi_give_formula(gasi_step_linker *in, uint32_t place, const gasi_site *site,
                       const char *text, gasi_term_type type);

/* The first option may also be named as the action is. NULL if it is not given. */
const gas_option *gasi_find_option(gasi_options given, const gasi_action *action, size_t place);
/* For "caller.Data.Amount" and the option `caller`, gives "Data.Amount". Otherwise NULL. */
const char *gasi_entry_of_option(const gas_option *given, const char *option);
/* Reports options that the action lacks, and those that it needs. Says whether all is well. */
bool gasi_check_options(gasi_step_linker *in, const gas_step_desc *desc, const gasi_action *action);
void gasi_link_arguments(gasi_step_linker *in, const gas_step_desc *desc, gasi_options given,
                         gasi_step *step);

/* The local or variable of that name, which it declares as a local if there is none. NULL, having
 * reported it, if that one is of another type or the name will not do. */
const gasi_cell *gasi_declare_local(gasi_step_linker *in, const gasi_site *site, const char *name,
                                    gasi_cell_type type);
/* NULL, having reported it, if there is none. */
const gasi_cell *gasi_link_cell(gasi_step_linker *in, const gasi_site *site, const char *name);
/* For a name such as event.amount: where that is in a gasi_passing, or 0, having reported it, if
 * the steps cannot set it. */
size_t gasi_link_event_member(gasi_step_linker *in, const gasi_site *site, const char *name);
/* Reports a name that formulas could not use for a local or a variable. */
bool gasi_is_free_name(gasi_linker *linker, const gasi_site *site, const char *name);

#endif
