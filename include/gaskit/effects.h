/* Gameplay effects: defining them, applying them, and working with those that last. */
#ifndef GASKIT_EFFECTS_H
#define GASKIT_EFFECTS_H

#include "actions.h"
#include "attributes.h"
#include "notices.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Lasting modifiers act channel by channel, in rising order:
 *   (input + sum(add)) * (1 + sum(multiply - 1)) / (1 + sum(divide - 1)) * product(compound)
 *   + sum(add_final)
 * and an override replaces its channel's result. Executed ones act on the base, one by one. */
typedef enum gas_op {
    GAS_ADD,
    GAS_MULTIPLY,
    GAS_DIVIDE,
    GAS_COMPOUND,
    GAS_ADD_FINAL,
    GAS_OVERRIDE
} gas_op;

/* As content files spell it: "add_final". */
GAS_API const char *gas_op_name(gas_op op);

#define GAS_MAX_CHANNEL 1000     /* A modifier's channel is from minus this to this. */
#define GAS_MAX_MODIFIERS 1000   /* In one effect. */
#define GAS_MAX_STACKS INT32_MAX /* An effect's stacks stop here. */
/* How deeply effects may follow from one another, before it counts as a runaway. */
#define GAS_MAX_FOLLOW_UP_DEPTH 32

/* One change that an effect makes to an attribute, or to a number of an ability. */
typedef struct gas_modifier_desc {
    const char *attribute;
    gas_op op;
    gas_magnitude magnitude;
    int32_t channel;       /* From -GAS_MAX_CHANNEL to GAS_MAX_CHANNEL. */
    int32_t priority;      /* Among overrides the highest wins, then the newest. */
    const char *group;     /* Any name. In a group, only the furthest from neutral counts. */
    const char *if_source; /* A condition on the source when the spec was made. */
    const char *if_target; /* A condition that follows the target. */
    const char *if_spec;   /* Counts only when captured for an effect whose tags match, with
 those of its ability. */

    /* In place of an attribute, it may modify a number of its owner's abilities, and of the effects
     * that its owner applies; see numbers.h. Beside "cost", an `attribute` picks one part. */
    const char *number;
    const char *of; /* Only of these abilities and effects, and of what those abilities apply. */
} gas_modifier_desc;

/* .modifiers = GAS_MODIFIERS(GAS_MODIFIER("Speed", GAS_MULTIPLY, GAS_VALUE(0.5), .group = "slow"))
 */
#define GAS_MODIFIERS(...) GAS_LIST(gas_modifier_desc, __VA_ARGS__)
/* A gas_modifier_desc: GAS_MODIFIER("Health", ADD, GAS_VALUE(-30)). */
#define GAS_MODIFIER(name, operation, ...)                                                         \
    { .attribute = (name), .op = (operation), .magnitude = __VA_ARGS__ }
/* GAS_NUMBER_MODIFIER("radius", GAS_MULTIPLY, GAS_VALUE(1.2), .if_spec = "Spell.Fire") */
#define GAS_NUMBER_MODIFIER(name, operation, ...)                                                  \
    { .number = (name), .op = (operation), .magnitude = __VA_ARGS__ }

/* Which applications of an effect join one instance. */
typedef enum gas_stack_by {
    GAS_NO_STACKING,
    GAS_STACK_BY_TARGET,
    GAS_STACK_BY_SOURCE
} gas_stack_by;
/* What a new stack does to the time left. */
typedef enum gas_stack_duration {
    GAS_DURATION_REFRESH, /* The new duration, unless more than that is left. */
    GAS_DURATION_KEEP,
    GAS_DURATION_EXTEND, /* By the whole of the new duration. */
    GAS_DURATION_REPLACE /* The new duration, even if it is shorter. */
} gas_stack_duration;
/* Whether a new stack starts the period again. */
typedef enum gas_stack_period { GAS_PERIOD_KEEP, GAS_PERIOD_RESET } gas_stack_period;
/* What happens when the time of a stacked effect runs out. */
typedef enum gas_stack_expiry {
    GAS_EXPIRY_CLEAR,
    GAS_EXPIRY_DROP_ONE,
    GAS_EXPIRY_REFRESH
} gas_stack_expiry;
/* What an application does at the limit: it counts but adds no stack, is refused, or removes the
 * effect. */
typedef enum gas_stack_overflow {
    GAS_OVERFLOW_ALLOW,
    GAS_OVERFLOW_DENY,
    GAS_OVERFLOW_CLEAR
} gas_stack_overflow;

/* How applications of an effect add up. Zeroed, each is an instance of its own. */
typedef struct gas_stacking_desc {
    gas_stack_by by;
    uint32_t limit;              /* 0 is none. */
    gas_stack_duration duration; /* What a new application does to the timers. */
    gas_stack_period period;
    gas_stack_expiry expiry;
    gas_stack_overflow overflow; /* For an application when it is already at the limit. */
    const char *on_overflow;     /* Effects. */
    /* Refreshing or replacing keeps the time left too, up to this share of the new duration. */
    gas_magnitude carry_over;
    /* An application that is weaker than the running one is refused. A stronger one never cuts the
     * time left. Usually the formula of its modifier's size. */
    gas_magnitude strength;
} gas_stacking_desc;

/* What the period does when inhibition ends. */
typedef enum gas_resume { GAS_RESUME_KEEP, GAS_RESUME_RESET, GAS_RESUME_TICK } gas_resume;

/* What becomes of a granted ability when its effect ends or is inhibited. */
typedef enum gas_on_removal {
    GAS_REMOVAL_CANCELS,
    GAS_REMOVAL_LETS_FINISH,
    GAS_REMOVAL_KEEPS
} gas_on_removal;

/* An ability that an effect or an ability set grants. */
typedef struct gas_granted_desc {
    const char *ability;
    gas_magnitude level; /* By default the effect's. */
    const char *input;
    gas_on_removal on_removal;
} gas_granted_desc;

/* The stages of a hit, in order; see hits.h. */
typedef enum gas_stage {
    GAS_NO_STAGE,
    GAS_STAGE_BONUS,
    GAS_STAGE_CRITICAL,
    GAS_STAGE_AVOID,      /* A parry, or an immunity. */
    GAS_STAGE_MITIGATE,   /* Armour. */
    GAS_STAGE_SHARE,      /* A part goes to another actor. */
    GAS_STAGE_DEFER,      /* A part is paid later. */
    GAS_STAGE_ABSORB,     /* Shields. */
    GAS_STAGE_LAST_STAND, /* The last say before the pool is written. */
    GAS_STAGE_AFTER       /* It has been. The hit can no longer be changed. */
} gas_stage;

/* An order of running things. Ties go to the oldest. */
typedef enum gas_pick_order {
    GAS_OLDEST_FIRST, /* By when it began. Adding a stack makes nothing newer. */
    GAS_NEWEST_FIRST,
    GAS_LEAST_TIME_FIRST, /* By the time left. What has no end has the most. */
    GAS_MOST_TIME_FIRST,
    GAS_FEWEST_STACKS_FIRST,
    GAS_MOST_STACKS_FIRST
} gas_pick_order;

/* Sees effects, hits or activations on their way, and may change, block or redirect them. */
typedef struct gas_interceptor_desc {
    const char *function;
    const char *condition; /* On the other effect's own, extra and granted tags. */
    int32_t priority;      /* The highest goes first, then the oldest effect. */
    /* With either of these, it sees each executed change of one attribute. With a stage alone, that
     * is any attribute that `damages` a pool. */
    const char *attribute;
    gas_stage stage;
    gas_pick_order order; /* Of the effects in one stage that have the same priority. */
    /* In place of a function. Its condition can then read `event`. */
    GAS_LIST_OF(gas_step_desc) steps;
} gas_interceptor_desc;

/* The list of the abilities that an effect grants. */
#define GAS_GRANTED(...) GAS_LIST(gas_granted_desc, __VA_ARGS__)
/* The list of an effect's interceptors. */
#define GAS_INTERCEPTORS(...) GAS_LIST(gas_interceptor_desc, __VA_ARGS__)

/* An effect: instant, lasting or periodic. Only `name` is needed. A member that holds several names
 * separates them with commas. */
typedef struct gas_effect_desc { /* NOLINT(clang-analyzer-optin.performance.Padding) */
    const char *name;
    gas_magnitude duration; /* In seconds, or GAS_INFINITE. With none, the effect is instant. */
    gas_magnitude period; /* With one, the modifiers are executed on each tick, and do not last. */
    bool skip_first_tick;
    gas_resume resume;
    const char *clock; /* By default the owner's own. */
    GAS_LIST_OF(gas_modifier_desc) modifiers;
    const char *executions; /* Functions, run when it is instant or ticks. */

    const char *tags; /* What it is. */
    const char *grants_tags;
    const char *blocks_abilities; /* By their tags. */
    const char *cues;
    GAS_LIST_OF(gas_granted_desc) grants_abilities;

    /* Conditions on the target. The last two leave out the tags that this instance grants. */
    const char *apply_if;
    const char *active_if; /* While it fails, the effect is inhibited. */
    const char *remove_if;
    const char *requirement; /* A function with `test`. */
    gas_magnitude chance;    /* From 0 to 1. */

    /* Conditions on another effect's own, extra and granted tags, and on the tags of its source
     * and of its ability. */
    const char *removes;
    const char *immune_to;
    const char *immune_to_source;
    uint32_t spends_stacks; /* For each effect that its immunity stops, and each run that takes its
                               modifiers of numbers. */
    GAS_LIST_OF(gas_interceptor_desc) on_incoming;
    GAS_LIST_OF(gas_interceptor_desc) on_outgoing;
    gas_state_desc state; /* Of each instance, for its interceptors. */

    gas_stacking_desc stacking;
    /* Effects. They inherit target, source, level, caller values and context. */
    const char *on_apply;
    const char *on_expire;
    const char *on_early_removal;

    GAS_LIST_OF(gas_named_number) named_numbers; /* For its formulas. */

    /* The period follows its formula while it runs. The tick under way keeps its progress. */
    bool live_period;
    /* If its time runs out between ticks, a last one deals the share of a period that has passed.
     * That scales its modifiers, and those that its executions emit. */
    bool partial_tick;

    gas_script_desc script;

    /* It has every key of this other effect that it leaves zero. `stacking`, named numbers and
     * variables are merged key by key. The other may be defined later. */
    const char *extends;
    const char *drops; /* Keys not to take, as files spell them: "period, stacking.limit". */
    /* NULL, or all the keys that it gives itself, even as zero. A file's reader fills this in. */
    const char *gives;

    /* Steps that see each activation of its owner's that has passed every check. */
    GAS_LIST_OF(gas_interceptor_desc) on_activation;
    /* The team that its target is on while it is active: the name of a gas_team_desc, "source" for
     * whichever its source is on, or "none". The newest such effect wins. */
    const char *team;

    gas_display_desc display; /* What a player is shown of it. */
} gas_effect_desc;

/* Copies the descriptor. The names in it are checked at the freeze, so they may be defined later.
 */
GAS_API gas_status gas_define_effect(gas_defs *defs, const gas_effect_desc *desc);

/* ---- Applying ---- */

/* A number that an effect's formulas read as caller.Tag. Unreal calls this set by caller. */
typedef struct gas_caller_value {
    gas_tag tag;
    double value;
} gas_caller_value;

/* The list of the numbers that a caller gives to an effect. */
#define GAS_CALLERS(...) GAS_LIST(gas_caller_value, __VA_ARGS__)

/* What makes one application of an effect differ from another. Every member is optional. */
typedef struct gas_apply_desc {
    gas_actor source; /* By default the target. */
    double level;     /* 0 is the default, 1... */
    bool zero_level;  /* ...unless this is set. */
    uint32_t stacks;  /* 0 is 1. */
    GAS_LIST_OF(gas_caller_value) callers;
    const gas_tag_container *tags; /* Join the effect's own. */
    gas_time duration;             /* Replaces a lasting effect's, unless 0. May be GAS_FOREVER. */
    gas_ability ability;           /* That it comes from. Its tags count for `if_spec`. */
    const gas_context *context;
} gas_apply_desc;

/* In the order in which they are tested, but that the last three come before overflow. */
#define GAS_EFFECT_REFUSAL_LIST(X)                                                                 \
    X(GAS_EFFECT_ACCEPTED, "accepted")                                                             \
    X(GAS_EFFECT_APPLY_IF, "apply_if")                                                             \
    X(GAS_EFFECT_REMOVE_IF, "remove_if")                                                           \
    X(GAS_EFFECT_MISSING_CALLER, "missing_caller")                                                 \
    X(GAS_EFFECT_BAD_MAGNITUDE, "bad_magnitude")                                                   \
    X(GAS_EFFECT_BAD_DURATION, "bad_duration")                                                     \
    X(GAS_EFFECT_BAD_PERIOD, "bad_period")                                                         \
    X(GAS_EFFECT_REQUIREMENT, "requirement")                                                       \
    X(GAS_EFFECT_CHANCE, "chance")                                                                 \
    X(GAS_EFFECT_INTERCEPTED, "intercepted")                                                       \
    X(GAS_EFFECT_IMMUNE, "immune")                                                                 \
    X(GAS_EFFECT_OVERFLOW, "overflow")                                                             \
    X(GAS_EFFECT_WEAKER, "weaker")                                                                 \
    X(GAS_EFFECT_LENT, "lent")                                                                     \
    X(GAS_EFFECT_RUNAWAY, "runaway")

#define GAS_REFUSAL_ENUMERATOR(code, text) code,
/* Why an effect was refused. It is the `reason` of an EFFECT_REFUSED notice. */
typedef enum gas_effect_refusal {
    GAS_EFFECT_REFUSAL_LIST(GAS_REFUSAL_ENUMERATOR)
} gas_effect_refusal;
#undef GAS_REFUSAL_ENUMERATOR

/* As "apply_if" or "immune". The text is static. */
GAS_API const char *gas_effect_refusal_name(gas_effect_refusal refusal);

/* What an application did to one base of its target, summed. */
typedef struct gas_attribute_outcome {
    gas_attribute attribute;
    double asked;         /* After interceptors and hooks, before clamps. */
    double made;          /* Asked minus made is overkill, or overhealing. */
    bool reached_minimum; /* From above it. */
} gas_attribute_outcome;

/* How many attributes a gas_outcome lists. Notices give them all. */
#define GAS_OUTCOME_ATTRIBUTES 16

/* On a client, one for a proxy has no attributes and no active effect. */
typedef struct gas_outcome {
    gas_effect_refusal refusal;
    gas_effect stopped_by; /* The immunity or interceptor that refused it. */
    gas_tag missing;       /* The caller value that it lacked. */
    gas_actor target;      /* Where it ended up, after any redirect. */
    gas_active_effect active_effect;
    size_t attribute_count; /* Only the first 16 are here; EXECUTED notices give them all. */
    gas_attribute_outcome attributes[GAS_OUTCOME_ATTRIBUTES];
} gas_outcome;

/* Zeroes if that attribute was not executed on. */
GAS_API gas_attribute_outcome gas_outcome_for(const gas_outcome *outcome, gas_attribute attribute);

/* Gives GAS_REFUSED if the rules refuse it, and gas_world_error says why. `desc` and `outcome` may
 * be NULL. */
GAS_API gas_status gas_apply(gas_world *world, gas_actor target, gas_effect effect,
                             const gas_apply_desc *desc, gas_outcome *outcome);

/* ---- Specs: an effect prepared now, to be applied later, any number of times ---- */

/* Takes the snapshots of the source, which is by default `owner`. The spec lasts until it is
 * released or its owner destroyed; with a zero owner it is the world's. */
GAS_API gas_effect_spec gas_make_effect_spec(gas_world *world, gas_actor owner, gas_effect effect,
                                             const gas_apply_desc *desc);
/* A new source gives new snapshots. A zero one keeps the source, and its snapshots. */
GAS_API gas_effect_spec gas_clone_effect_spec(gas_world *world, gas_actor owner,
                                              gas_effect_spec spec, gas_actor source);
/* `hit`, if not NULL, replaces the one in its context for this application. */
GAS_API gas_status gas_apply_effect_spec(gas_world *world, gas_actor target, gas_effect_spec spec,
                                         const gas_target *hit, gas_outcome *outcome);
/* Ends the spec. What has been applied from it stays. */
GAS_API gas_status gas_release_effect_spec(gas_world *world, gas_effect_spec spec);
/* False once it has been released, or its owner destroyed. It never gives an error. */
GAS_API bool gas_effect_spec_exists(const gas_world *world, gas_effect_spec spec);
/* Lists an owner's specs: start from a zero `after`, and stop at a zero serial. */
GAS_API gas_effect_spec gas_next_effect_spec(gas_world *world, gas_actor owner,
                                             gas_effect_spec after);

/* ---- Active effects ---- */

/* Why an effect has gone. It is the `reason` of an EFFECT_REMOVED notice. */
typedef enum gas_removal { GAS_EXPIRED, GAS_REMOVED_EARLY, GAS_REMOVED_WITH_ACTOR } gas_removal;

/* What gas_read_effect gives. */
typedef struct gas_effect_info {
    gas_effect effect;
    gas_actor source;
    gas_ability ability;
    double level;
    uint32_t stacks;
    bool inhibited;
    gas_time duration; /* These are GAS_FOREVER where there is none... */
    gas_time time_left;
    gas_time period;
    gas_time next_tick;  /* ...and this is the time until it. */
    gas_context context; /* Its pointers last until the world changes. */
} gas_effect_info;

/* Zeroes `info` on failure. */
GAS_API gas_status gas_read_effect(gas_world *world, gas_active_effect effect,
                                   gas_effect_info *info);
/* The same of a spec. Its duration is 0 unless one was given. */
GAS_API gas_status gas_read_effect_spec(gas_world *world, gas_effect_spec spec,
                                        gas_effect_info *info);

/* The caller value that it was given under exactly this tag, or else `fallback`. */
GAS_API double gas_effect_caller(gas_world *world, gas_active_effect effect, gas_tag tag,
                                 double fallback);
/* The same of a spec. */
GAS_API double gas_effect_spec_caller(gas_world *world, gas_effect_spec spec, gas_tag tag,
                                      double fallback);

/* Never gives an error. */
GAS_API bool gas_effect_exists(const gas_world *world, gas_active_effect effect);
/* The struct that its `state` describes, to read or change until the world next changes. */
GAS_API void *gas_effect_state(gas_world *world, gas_active_effect effect);

/* Removes it early, with all its stacks. Its `on_early_removal` effects follow. */
GAS_API gas_status gas_remove_effect(gas_world *world, gas_active_effect effect);
/* Leaves the timers alone. Losing the last stack is an early removal. */
GAS_API gas_status gas_remove_stacks(gas_world *world, gas_active_effect effect, uint32_t stacks);
/* Adds stacks up to its limit. It is no application: the timers stay, and nothing overflows. */
GAS_API gas_status gas_add_stacks(gas_world *world, gas_active_effect effect, uint32_t stacks);
/* Adds or removes stacks, as those two do, until it has this many. */
GAS_API gas_status gas_set_stacks(gas_world *world, gas_active_effect effect, uint32_t stacks);
/* 0 is one natural expiry, at once. May be GAS_FOREVER. */
GAS_API gas_status gas_set_time_left(gas_world *world, gas_active_effect effect, gas_time left);
/* Adds to it; `by` may be negative. An infinite effect stays so. */
GAS_API gas_status gas_shift_time_left(gas_world *world, gas_active_effect effect, gas_time by);
/* Recomputes its magnitudes. Its timers stay as they are. */
GAS_API gas_status gas_set_effect_level(gas_world *world, gas_active_effect effect, double level);

/* Picks among an actor's effects. A zero field, or a NULL filter, passes them all. */
typedef struct gas_effect_filter {
    gas_effect effect;
    const gas_query *tags; /* On its own, extra and granted tags. */
    gas_actor source;
    gas_ability ability;
} gas_effect_filter;

/* Lists them, oldest first: start from a zero `after`, and stop at a zero serial. `after` may have
 * been removed since. */
GAS_API gas_active_effect gas_next_effect(gas_world *world, gas_actor actor,
                                          const gas_effect_filter *filter, gas_active_effect after);
/* To remove them all, give NULL: a filter that is all zeroes is an error. */
GAS_API gas_status gas_remove_effects(gas_world *world, gas_actor actor,
                                      const gas_effect_filter *filter);
/* The sum of the stacks of the actor's instances of one effect. */
GAS_API uint64_t gas_stacks(gas_world *world, gas_actor actor, gas_effect effect);
/* The longest time left among them: 0 if there is none, or GAS_FOREVER. */
GAS_API gas_time gas_time_left(gas_world *world, gas_actor actor, gas_effect effect);

#ifdef __cplusplus
}
#endif
#endif
