/* Linked definitions of the effects module. */
#ifndef GASI_EFFECTS_DEFS_H
#define GASI_EFFECTS_DEFS_H

#include "actions/triggers.h"
#include "effects/keys.h"
#include "effects/plans.h"

#include <gaskit/rules.h>

typedef struct gasi_effect gasi_effect;
typedef struct gasi_hit gasi_hit;
typedef struct gasi_role gasi_role;

typedef struct gasi_curve_def {
    gasi_def def;
    gas_curve_desc desc;
    const gas_curve_key *keys; /* Sorted. */
} gasi_curve_def;

typedef struct gasi_function_def {
    gasi_def def;
    gas_function_desc desc;
    gasi_uses uses;
    const void *needs;
} gasi_function_def;

/* One use of a function, with its inputs linked into the definition that uses it. */
typedef struct gasi_call {
    const gasi_function_def *function;
    const gasi_term *const *inputs; /* Its arguments come first. */
    size_t input_count;
} gasi_call;

typedef struct gasi_attribute_def gasi_attribute_def;

typedef struct gasi_bound {
    double value;                 /* Infinite where there is none. */
    const gasi_def *const *reads; /* The attributes that it reads. NULL if it is constant. */
    size_t read_count;
    const gasi_term *formula; /* NULL if it is a number, or simply one attribute. */
} gasi_bound;

/* The attribute that the bound simply is, or NULL. */
static inline const gasi_attribute_def *gasi_attribute_as_bound(const gasi_bound *bound) {
    return bound->reads && !bound->formula ? (const gasi_attribute_def *)*bound->reads : NULL;
}

typedef struct gasi_bounded {
    const gasi_attribute_def *attribute;
    const struct gasi_bounded *next;
} gasi_bounded;

struct gasi_attribute_def {
    gasi_def def;
    gas_attribute_desc desc;
    const gasi_def *set;
    gasi_bound min;
    gasi_bound max;
    const gasi_bounded *bounded; /* Those that it is a bound of. */
    gasi_call before_execute;
    gasi_call before_change;
    gasi_call after_execute;
    const gasi_attribute_def *pool; /* That it damages or heals, or NULL. */
    const gasi_role *const *rules;  /* The standing rules of its hits, in order. */
    size_t rule_count;
    const gasi_def *on_empty;
    bool is_pool;
    bool is_damaged;
    bool is_changed_by_steps;
    bool plain;            /* No hook, not meta, no pool, and its base does not follow its max. */
    bool has_fixed_bounds; /* Neither reads anything. */
    uint8_t bound_depth;
};

typedef struct gasi_set_def {
    gasi_def def;
    gas_attribute_set_desc desc;
    gasi_def_list attributes; /* By id. */
} gasi_set_def;

/* The named numbers of an effect or an ability. */
typedef struct gasi_numbers {
    const gas_named_number *items;
    size_t count;
    const gasi_term **terms; /* Each on its own; NULL for one that has a mistake. */
    size_t linked;
    gasi_scope_side bare;
    const gas_magnitude *range; /* An ability's, which goes by that name. May be NULL. */
    /* For descriptions of a running effect: each one's first use that reads what the effect has
     * captured, or NULL. These have no code. */
    const gasi_term **as_captured;
} gasi_numbers;

typedef struct gasi_modifier {
    const gasi_attribute_def *attribute; /* Or what stands in for one; see numbers.h. */
    const gasi_term *magnitude;
    const gasi_term *if_source; /* A capture of GASI_VERDICT_INPUT. */
    const gas_query *if_target;
    const gasi_term *verdict; /* Likewise, of a lasting `if_target` that is a formula. */
    const gas_query *if_spec;
    uint64_t key; /* Sorts it in an actor's index. */
    int32_t priority;
    uint8_t op;
    bool counts_stacks; /* Its formula reads them, so it is not multiplied by them. */
    bool can_be_spent;  /* It lasts, and adds to a pool. */
    bool is_choosy;     /* It counts only for some readers. */
    bool is_qualified;  /* It has a condition, or one of the last two holds. */
    /* Of one that modifies a number. */
    bool is_for_next_run; /* Its effect has `spends_stacks`. */
    struct gasi_modified_number *number;
    const gasi_attribute_def *paid_in;
    gasi_def_list of;
    gasi_line line; /* Of its magnitude. */
} gasi_modifier;

/* The ways in which an active effect takes part in other things. */
typedef enum gasi_role_kind {
    GASI_ROLE_OUTGOING,
    GASI_ROLE_INCOMING,
    GASI_ROLE_IMMUNITY,
    GASI_ROLE_CONDITIONAL,
    GASI_ROLE_BLOCKER,
    GASI_ROLE_ACTIVATIONS,
    GASI_ROLE_OUTGOING_HITS, /* These two are interceptors that have a stage. */
    GASI_ROLE_INCOMING_HITS,
    GASI_ROLE_TEAM
} gasi_role_kind;

/* Bits of an actor's `roles`. One that is set for nothing costs only time. */
enum {
    GASI_GUARDS_OUTGOING = 1 << 0,
    GASI_GUARDS_INCOMING = 1 << 1, /* Or is immune to something. */
    GASI_GUARDS_ACTIVATIONS = 1 << 2,
    GASI_GUARDS_HITS = 1 << 3
};

struct gasi_role {
    uint64_t key; /* Its kind, then its priority, falling. */
    gasi_call call;
    const gas_query *condition;
    gasi_steps steps;       /* In place of the call... */
    const gasi_term *guard; /* ...and then of the condition. */
    /* The rest are of an interceptor. */
    const gasi_def *holder;              /* An effect, or a standing rule. */
    const gasi_attribute_def *attribute; /* May be NULL. */
    int32_t priority;
    gas_stage stage;
    gas_pick_order order;
    bool each_change;
};

typedef struct gasi_granted {
    uint32_t ability;
    uint32_t input;
    const gasi_term *level;
    gas_on_removal on_removal;
} gasi_granted;

typedef enum gasi_granting { GASI_TAKE_BACK, GASI_GRANT, GASI_UPDATE_LEVELS } gasi_granting;

/* A spec's numbers are its captures, then one magnitude for each modifier. */
typedef struct gasi_effect_def {
    gasi_def def;
    gas_effect_desc desc;
    gasi_effect_plan plan;
    bool lasting;
    bool lasting_modifiers;
    bool follows_target; /* One of those has `if_target`. */
    bool settles_late;   /* One of its lasting conditions is a formula. */
    bool indexed;        /* It has roles, triggers, or inputs to follow. */
    bool bypass;         /* A cost or a cooldown: it passes by immunity and interceptors. */
    bool fills_pools;    /* One of its modifiers can be spent. */
    bool may_hit;        /* By its ticks or its follow-ups, if it lasts. */
    uint32_t clock;
    uint32_t stack_limit;
    uint32_t modifier_count;
    uint32_t number_count;
    const gasi_modifier *modifiers;
    const gasi_field *magnitude_fields;
    gasi_needs needs;
    const gasi_term *duration;
    const gasi_term *period;
    const gasi_term *chance;
    /* Of a cooldown or a recharge whose pace can change: the capture that its duration has been
     * multiplied by. Its operand is what that should be now. */
    const gasi_term *stretch;
    gasi_numbers named_numbers;
    const gasi_term *carry_over;
    const gasi_term *strength;
    const gasi_term *team; /* Gives the id of the one that it puts its target on. May be NULL. */
    gasi_call requirement;
    const gasi_call *executions;
    size_t execution_count;
    const gasi_role *roles;
    size_t role_count;
    gasi_tags own_tags; /* `def.tags` has these and the granted ones. */
    gasi_tags grants;
    gasi_tags blocks;
    gasi_tags cues;
    const gas_query *apply_if;
    const gas_query *active_if;
    const gas_query *remove_if;
    const gas_query *removes;
    const gas_query *immune_to;
    const gas_query *immune_to_source;
    gasi_def_list on_apply;
    gasi_def_list on_expire;
    gasi_def_list on_early_removal;
    gasi_def_list on_overflow;
    gasi_cells variables; /* Each is one of its captures. */
    gasi_script script;   /* Its cells follow its numbers. */
    const gasi_granted *granted;
    /* The abilities module plugs this in. */
    void (*grant_abilities)(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                            gasi_granting what);
    /* Only a template's life has this. It is called before anything else is told of the end. */
    void (*ending)(gas_world *world, gasi_actor *actor, const gasi_effect *effect);
} gasi_effect_def;

enum { GASI_EFFECT_LAYOUT, GASI_SPEC_LAYOUT };

/* A modifier's key is its attribute, its channel, and then its group and operation if grouped. */
enum { GASI_KEY_ATTRIBUTE_SHIFT = 40, GASI_KEY_CHANNEL_SHIFT = 28, GASI_KEY_GROUP_SHIFT = 3 };

static inline bool gasi_is_shaped(const gas_magnitude *magnitude) {
    return magnitude->scale || magnitude->pre || magnitude->post;
}

/* An effect that has no period uses its tick to read again what drifts. */
static inline bool gasi_ticks_to_follow_time(const gasi_effect_def *def) {
    return def->needs.drifts && !def->period;
}

/* It takes a member of the descriptor. NULL for none. It may not be infinite. */
const gasi_term *gasi_link_term(gasi_linker *linker, const gasi_setting *setting,
                                const gas_magnitude *magnitude);
/* Links each on its own, in `setting`, and fills in `numbers`, which is zeroed but for its `range`.
 */
void gasi_link_named_numbers(gasi_linker *linker, gasi_setting setting, gasi_numbers *numbers,
                             const gas_named_number *items, size_t count);
/* The same setting, in which formulas can use the numbers. */
gasi_setting gasi_with_numbers(gasi_setting setting, const gasi_numbers *numbers);

/* Reports a name that will not do for the variable at that place. */
bool gasi_check_variable(gasi_linker *linker, const gas_script_desc *script, size_t place,
                         const gasi_numbers *numbers);

/* The names that an effect's formulas have. */
typedef struct gasi_effect_names {
    gasi_numbers numbers;
    const gasi_cells *variables;
    const gas_named_number *starting; /* The variable whose first value is being linked, or NULL. */
} gasi_effect_names;

gasi_setting gasi_with_names(gasi_setting setting, const gasi_effect_names *names);
/* `setting` is for their first values. */
void gasi_link_variables(gasi_linker *linker, gasi_effect_def *effect, gasi_setting setting,
                         gasi_effect_names *names);

typedef enum gasi_function_use { GASI_USE_COMPUTE, GASI_USE_TEST, GASI_USE_RUN } gasi_function_use;
gasi_call gasi_link_call(gasi_linker *linker, const gasi_site *site, const gasi_setting *setting,
                         const gasi_function_def *function, gasi_function_use use);
gasi_call gasi_link_named_call(gasi_linker *linker, const gasi_setting *setting,
                               const char *const *name, gasi_function_use use);

const gasi_granted *gasi_link_granted(gasi_linker *linker, const gasi_setting *setting,
                                      const gas_granted_desc *descs, size_t count);

/* It takes a member of the descriptor. NULL for none. */
const gasi_term *gasi_link_effects_team(gasi_linker *linker, const gasi_setting *setting,
                                        const char *const *name);

void gasi_link_curve(gasi_linker *linker, void *def);
void gasi_link_function(gasi_linker *linker, void *def);
void gasi_link_attributes(gasi_linker *linker);
void gasi_link_effect(gasi_linker *linker, void *def);
/* The last step of linking an effect, once its terms are all known. */
void gasi_lay_out_effect(gasi_linker *linker, gasi_effect_def *effect);
/* An effect with only a name, which another definition links. NULL, having reported, on failure. */
gasi_effect_def *gasi_define_generated_effect(gas_defs *defs, const char *name);

double gasi_curve_at(const gasi_curve_def *curve, double x);

#endif
