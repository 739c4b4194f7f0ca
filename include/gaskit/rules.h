/* Rules: C functions that effects and attributes run inline, in mid-change.
 *
 * A rule reads the world, edits what is proposed, and emits. Any call that changes the world gives
 * GAS_ERROR_NOT_ALLOWED. What it emits happens, in order, when it returns.
 */
#ifndef GASKIT_RULES_H
#define GASKIT_RULES_H

#include "declarations.h"
#include "hits.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One modifier on its way. A rule may edit:
 * - `amount`, in an interceptor or before_execute;
 * - `value`, in before_change. It is then clamped. */
typedef struct gas_change {
    gas_attribute attribute;
    gas_op op;
    double amount;
    double old_value; /* The base. Set in hooks. */
    double value;     /* The new base. Set in before_change and after_execute. */
} gas_change;

/* The effect that the rule runs for. It lasts until the rule returns. */
typedef struct gas_rule {
    gas_world *world;
    void *user;
    gas_actor source; /* May have been destroyed. */
    gas_actor target;
    gas_effect effect;
    gas_ability ability;
    double level;
    uint32_t stacks;
    bool tick;
    const gas_context *context; /* May be NULL. */

    /* A hook, or an interceptor with each_change, has one. Another interceptor has the effect's
     * modifiers; those of a periodic effect come with each tick, not when it is applied. An edited
     * lasting modifier keeps that amount, and no longer follows its captures. */
    gas_change *changes;
    size_t change_count;

    /* For an interceptor. */
    gas_time duration; /* It may edit these as a lasting effect is applied. GAS_FOREVER stays. */
    gas_time period;
    uint32_t redirects;            /* So far. */
    gas_active_effect interceptor; /* For gas_effect_caller and its kin. Zero in a standing rule. */
    void *state;                   /* The interceptor's own, which it may change. */
    /* NULL unless the change is a hit. To edit its amount, edit that of the change. */
    const gas_hit *hit;
    const void *needs; /* Its function's struct of needs, filled in. NULL if it has none. */
} gas_rule;

/* A rule in C, with a name by which effects, attributes and formulas use it. */
typedef struct gas_function_desc {
    const char *name;
    /* Give the one that suits its use. */
    double (*compute)(gas_rule *rule); /* A magnitude. */
    bool (*test)(gas_rule *rule);      /* A requirement. */
    void (*run)(gas_rule *rule);       /* An execution, a hook or an interceptor. */
    /* What it captures. An interceptor's are those of its own effect, not of the one passing. */
    GAS_LIST_OF(gas_magnitude) inputs;
    const char *uses; /* Names of tags and definitions, for gas_rule_uses. */
    /* As an interceptor, runs for each executed modifier, those of executions too, and not for the
     * effect as a whole. This suits shields and damage bonuses. */
    bool each_change;
    gas_state_desc state; /* As an interceptor, for an effect that describes no state of its own. */
    void *user;

    /* A formula can call any function that has `compute` or `test`, as Falloff(target, 8), or just
     * as TimeOfDay. These are the names of its arguments, as "actor, radius". One whose name starts
     * with `actor` is an actor, and the rest are numbers. They come before `inputs`. */
    const char *parameters;
    /* It reads something beside its arguments and inputs, such as a store, and the game calls
     * gas_function_changed when that changes. */
    bool varies;
    /* In place of `uses` and `inputs`, by name. Each member needs a fallback, since no content
     * gives it. A number's formula is an input, for gas_rule_input. */
    gas_needs_desc needs;
} gas_function_desc;

/* The list of the numbers that a function reads with gas_rule_input. */
#define GAS_INPUTS(...) GAS_LIST(gas_magnitude, __VA_ARGS__)

/* Copies the descriptor. Define a function before loading the content that names it. */
GAS_API gas_status gas_define_function(gas_defs *defs, const gas_function_desc *desc);
/* Brings up to date the live formulas that call a function that `varies`: those whose source or
 * target is the actor, or with a zero actor all of them. */
GAS_API gas_status gas_function_changed(gas_world *world, gas_function function, gas_actor actor);

/* ---- Reading. An index past the end gives zeroes, and an error. ---- */

/* Its arguments, and then its `inputs`. */
GAS_API double gas_rule_input(gas_rule *rule, size_t index);
/* An argument that is an actor. Zero if that does not exist. */
GAS_API gas_actor gas_rule_actor(gas_rule *rule, size_t index);
/* The name at `index` in the function's `uses`, as a handle of each kind that has it. */
GAS_API const gas_used *gas_rule_uses(gas_rule *rule, size_t index);
/* The caller value that the effect was given under exactly this tag, or else `fallback`. */
GAS_API double gas_rule_caller(gas_rule *rule, gas_tag tag, double fallback);
/* Among the effect's own, extra and granted tags. */
GAS_API bool gas_rule_has_tag(gas_rule *rule, gas_tag tag);

/* ---- For executions, hooks and interceptors ---- */

/* From the source's stream; in an interceptor, from its owner's. */
GAS_API double gas_rule_random(gas_rule *rule);
/* Executes a modifier as part of this effect. A destroyed actor is passed over. */
GAS_API gas_status gas_emit(gas_rule *rule, gas_actor actor, gas_attribute attribute, gas_op op,
                            double amount);
/* Sends a gameplay event to the actor, once the rule has returned. */
GAS_API gas_status gas_emit_event(gas_rule *rule, gas_actor actor, const gas_event *event);
/* Applies an effect as a follow-up of this one, with its source, level and caller values. */
GAS_API gas_status gas_emit_effect(gas_rule *rule, gas_actor actor, gas_effect effect);
/* A follow-up that inherits nothing. By default an interceptor's is from the interceptor's owner,
 * and any other from this effect's source. `desc` may be NULL. */
GAS_API gas_status gas_emit_effect_with(gas_rule *rule, gas_actor actor, gas_effect effect,
                                        const gas_apply_desc *desc);
/* Deals a hit. An execution's or a hook's is a part of this effect, and has its source, ability and
 * context. An interceptor's is a follow-up, which by default comes from the interceptor's owner. */
GAS_API gas_status gas_emit_hit(gas_rule *rule, gas_actor actor, const gas_hit_desc *desc);

/* Stops the effect, the tick or the one change. For interceptors and before_execute. */
GAS_API gas_status gas_rule_block(gas_rule *rule);
/* For interceptors: sends it to another actor instead. If that one is destroyed, this blocks it. */
GAS_API gas_status gas_rule_redirect(gas_rule *rule, gas_actor target);
/* For interceptors: adds a tag to the hit, or else to the effect, for all that come after. */
GAS_API gas_status gas_rule_mark(gas_rule *rule, gas_tag tag);
/* For interceptors: spends their own stacks. */
GAS_API gas_status gas_rule_spend(gas_rule *rule, uint32_t stacks);

#ifdef __cplusplus
}
#endif
#endif
