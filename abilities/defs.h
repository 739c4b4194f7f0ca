/* Linked definitions of the abilities module. */
#ifndef GASI_ABILITIES_DEFS_H
#define GASI_ABILITIES_DEFS_H

#include "abilities/keys.h"
#include "effects/defs.h"
#include "world/needs.h"
#include "world/notices.h"

#include <gaskit/abilities.h>
#include <gaskit/component.h>
#include <gaskit/task_kinds.h>

typedef struct gasi_body_def {
    gasi_def def;
    gas_body_desc desc;
    gasi_uses uses;
} gasi_body_def;

/* One part of a cost, as a change of its attribute. */
typedef struct gasi_price {
    const gasi_attribute_def *attribute;
    gasi_line line;
    double floor; /* See gasi_floor_for. */
} gasi_price;

enum { GASI_MOST_PRICES = 4 };

/* What the freeze works out about an ability's payments; see effects/plans.h. */
typedef struct gasi_payment_plan {
    /* Each part of its cost is a line, and is paid from a plain attribute whose minimum is
     * constant. So `prices` has them all, and it needs no application. True if it has no cost. */
    bool is_priced;
    bool is_modifiable; /* Those are the prices only for an actor that has no modifiers of numbers.
                         */
    bool has_constant_cooldown;
    bool commits_in_full; /* It has charges, code of its own for its cost, or the like. */
    uint32_t price_count;
    gasi_price prices[GASI_MOST_PRICES];
    gasi_line cooldown;
} gasi_payment_plan;

typedef struct gasi_charges_def {
    const gasi_term *count;
    const gasi_term *time;           /* NULL if they never come back. */
    const gasi_input_watch *watches; /* Of the count, whose source is the owner. */
    gasi_soundness linking;
} gasi_charges_def;

/* See target_rules.h. */
typedef struct gasi_picking {
    unsigned whom;          /* Its `targets`. 0 if it has none of the three keys. */
    const gasi_term *range; /* May be NULL. */
    gasi_def_list rules;    /* The standing ones that hold for it. */
} gasi_picking;

typedef struct gasi_ability_def {
    gasi_def def;
    gas_ability_desc desc;
    gasi_tags owns;
    gasi_tags blocked_by; /* Has `cancelled_by` too. */
    gasi_tags cancelled_by;
    gasi_tags blocks;
    gasi_tags cancels;
    gasi_tags cooldown_tags;
    const gas_query *required;    /* If that is of tags alone... */
    const gas_query *requirement; /* ...and otherwise this. */
    const gas_query *source_required;
    const gas_query *target_required;
    const gasi_effect_def *cost; /* One modifier for each attribute. These two may be NULL. */
    const gasi_effect_def *cooldown;
    const gasi_effect_def *recharge; /* NULL if it has no charges. */
    gasi_charges_def charges;
    gasi_layout receipt;                       /* See receipts.h. */
    const struct gasi_number_use *number_uses; /* Those of its numbers that effects modify. */
    gas_body_desc code;
    const void *fresh_state; /* What its rules see before a per-execution run has its own. */
    gasi_uses uses;
    const void *needs;                /* Its code's struct, filled in. */
    const char *const *continuations; /* The names of its waits, and then of its callbacks. */
    uint32_t wait_count;
    uint32_t continuation_count;
    gasi_code_needs code_needs;
    const gasi_term *const *numbers; /* See link_needs.c for their order. */
    const char *const *number_names; /* NULL for one that neither it nor its body names. */
    size_t number_count;
    gasi_numbers named_numbers;
    const gasi_effect_def *numbers_effect; /* Stands in for an effect while they are evaluated. */
    gasi_steps body;                       /* A graph's has only its commit, if it needs one. */
    const gasi_term **first_values;        /* Of its variables. */
    gasi_script script;                    /* Its cells include the locals of its body. */
    const gasi_def *graph;
    gasi_filter trigger;
    gasi_picking picking;
    gas_time input_buffer;
    uint32_t input;
    bool has_policy;          /* For the network, other than the default. */
    bool cools;               /* It has a cooldown, or cooldown tags. */
    bool cooldown_is_formula; /* So it may have no answer. */
    bool rare_checks;         /* It has a policy, rules of its own, or conditions on others. */
    bool has_script;          /* It has cells or triggers. */
    bool runs_in_full;        /* See starting.h. */
    gasi_payment_plan plan;
} gasi_ability_def;

enum { GASI_ABILITY_SPEC_LAYOUT, GASI_RUN_LAYOUT };

typedef struct gasi_ability_set_def {
    gasi_def def;
    gas_ability_set_desc desc;
    const gasi_granted *granted;
    const gasi_effect_def *levels_effect;
    gasi_def_list effects;
} gasi_ability_set_def;

typedef struct gasi_task_def {
    gasi_def def;
    gas_task_kind_desc desc;
    /* The sequence module's. `wait` is a node's, and is to hear of its task's result. */
    void (*tell_node)(gas_world *world, gasi_record *wait, const gas_task_result *result);
} gasi_task_def;

/* In the order in which they are defined. */
typedef enum gasi_built_in {
    GASI_CONFIRM,
    GASI_CANCEL,
    GASI_TASK_DELAY,
    GASI_TASK_REPEAT,
    GASI_TASK_TICKS,
    GASI_TASK_INPUT,
    GASI_TASK_NOTICE,
    GASI_TASK_TAG,
    GASI_TASK_CONDITION,
    GASI_TASK_THRESHOLD,
    GASI_TASK_GROUP,
    GASI_TASK_REQUEST,
    GASI_TASK_TARGETS
} gasi_built_in;

static inline const gasi_def *gasi_built_in_def(const gas_defs *defs, gasi_built_in which) {
    return ((const gasi_def *const *)
                defs->all.items)[defs->first_built_in[GASI_MODULE_ABILITIES] + which];
}

void gasi_link_body(gasi_linker *linker, void *def);
void gasi_link_ability(gasi_linker *linker, void *def);
/* For one that is wholly linked, once effects have their plans. */
void gasi_plan_ability(gasi_linker *linker, void *def);
void gasi_link_ability_set(gasi_linker *linker, void *def);
void gasi_link_task(gasi_linker *linker, void *def);

/* For a formula of the ability that is worked out afresh each time, through gasi_evaluate_for. */
gasi_setting gasi_setting_of_ability(const gasi_ability_def *ability, gasi_needs *needs);

/* Parts of linking an ability. */
void gasi_link_code(gasi_linker *linker, gasi_ability_def *ability);
void gasi_link_script(gasi_linker *linker, gasi_ability_def *ability, const gasi_setting *setting);
void gasi_link_steps_of_body(gasi_step_linker *in, const gasi_ability_def *ability);
void gasi_link_payments(gasi_linker *linker, gasi_ability_def *ability);
/* The effects "Name (cost)" and "Name (cooldown)", where the ability has them. */
bool gasi_define_payments(gas_defs *defs, const gasi_ability_def *ability);
/* The same for those that abilities have taken from their bases. */
bool gasi_declare_inherited_payments(gas_defs *defs);
/* NULL if it names none, or one that is not defined. */
const gasi_body_def *gasi_body_named_by(const gas_defs *defs, const gas_ability_desc *desc);

/* For linking one of those effects, or "Name (recharge)". `what` is the word in brackets. */
typedef struct gasi_payment_name {
    char text[GAS_MAX_NAME_BYTES + sizeof " (cooldown)"];
} gasi_payment_name;
gasi_payment_name gasi_name_of_payment(const gasi_ability_def *ability, const char *what);
gasi_effect_def *gasi_open_payment(gasi_linker *linker, const gasi_ability_def *ability,
                                   const char *what);
/* Here `what` is for messages, as "a cost". */
gasi_setting gasi_setting_of_payment(const gasi_ability_def *ability, const char *what,
                                     gasi_effect_def *effect);
void gasi_close_payment(gasi_linker *linker, const gasi_ability_def *ability,
                        gasi_effect_def *effect);

#endif
