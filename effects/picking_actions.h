/* What the actions that pick and edit have in common, whether of effects or of abilities. */
#ifndef GASI_EFFECTS_PICKING_ACTIONS_H
#define GASI_EFFECTS_PICKING_ACTIONS_H

#include "actions/rows.h"
#include "effects/picking.h"

extern const gasi_actions GASI_EFFECT_PICKING_ACTIONS;

/* Each such action's options start with these. */
enum { GASI_WHICH, GASI_WHOSE, GASI_WITH_TAGS, GASI_IN_ORDER, GASI_UP_TO, GASI_PICKING_OPTIONS };

#define ORDER_AND_LIMIT                                                                            \
    OPTION(CHOICE, "order", OR("oldest"),                                                          \
           .choices = "oldest, newest, least_time, most_time, fewest_stacks, most_stacks",         \
           ABOUT("Which come first.")),                                                            \
        OPTION(INT, "limit", OPTIONAL, ABOUT("How many to pick, if not all."))

/* A step gives one of these. They are in the order of gas_retiming. */
#define CHANGES(...)                                                                               \
    OPTION(FLOAT, "to", OPTIONAL, __VA_ARGS__, ABOUT("Sets it.")),                                 \
        OPTION(FLOAT, "by", OPTIONAL, __VA_ARGS__, ABOUT("Adds to it. It may be negative.")),      \
        OPTION(FLOAT, "at_least", OPTIONAL, __VA_ARGS__, ABOUT("Sets it, unless it is more.")),    \
        OPTION(FLOAT, "at_most", OPTIONAL, __VA_ARGS__, ABOUT("Sets it, unless it is less.")),     \
        OPTION(FLOAT, "times", OPTIONAL, ABOUT("Multiplies it."))
enum { GASI_CHANGE_OPTIONS = GAS_RETIME_TIMES + 1 };

/* What the first option says. Only a definition's name, or `any`, searches an actor. */
typedef enum gasi_which {
    GASI_WHICHEVER,
    GASI_THIS,
    GASI_GRANTER,
    GASI_PICKED,
    GASI_NAMED
} gasi_which;

typedef struct gasi_picker {
    gasi_which which;
    const gasi_def *def; /* If it is named. */
    const gas_query *tags;
    gas_retiming change;             /* Which of CHANGES the step gives, if it has those. */
    uint32_t fresh;                  /* Of a copy. */
    const struct gasi_cell **picked; /* The locals of `pick`. */
} gasi_picker;

/* Makes the step's `linked`. `last` is the last word that may stand for a name. NULL when out of
 * memory. */
gasi_picker *gasi_link_picker(gasi_step_linker *in, const gasi_site *site, gasi_step *step,
                              gas_kind kind, gasi_which last);
/* `first` is the place of CHANGES among its options. `picker` may be NULL. */
void gasi_link_change(gasi_step_linker *in, const gasi_site *site, const gasi_step *step,
                      gasi_picker *picker, size_t first);

size_t gasi_limit_in(const gasi_action_call *call);
/* What goes with the picker's `change`, for gasi_retimed. */
gas_time gasi_time_in(const gasi_action_call *call, size_t first);

#endif
