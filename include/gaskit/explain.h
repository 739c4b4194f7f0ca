/* Why an attribute has its value, as data and as text. For why an effect was refused see
 * gas_outcome, and for an ability gas_check_activation. */
#ifndef GASKIT_EXPLAIN_H
#define GASKIT_EXPLAIN_H

#include "effects.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What one line of an explanation is about. */
typedef enum gas_reason_kind {
    GAS_REASON_BASE,
    GAS_REASON_MODIFIER,
    GAS_REASON_CHANNEL, /* The result of the modifiers before it. */
    GAS_REASON_MAXIMUM,
    GAS_REASON_MINIMUM,
    GAS_REASON_RESULT
} gas_reason_kind;

/* Whether a modifier or a bound counts and, if not, why. */
typedef enum gas_verdict {
    GAS_COUNTS,
    GAS_NOT_REACHED, /* A bound that the value is within. */
    GAS_INHIBITED,
    GAS_IF_SOURCE_FAILS,
    GAS_IF_TARGET_FAILS,
    GAS_IF_SPEC_FAILS,
    GAS_OUTDONE, /* By another of its group. */
    GAS_OVERRIDDEN,
    GAS_FOR_OTHERS /* It modifies a number, but its `of` or its `attribute` names another. */
} gas_verdict;

/* One line of an explanation. */
typedef struct gas_reason {
    gas_reason_kind kind;
    gas_verdict verdict;
    double value; /* A modifier's includes its stacks. */
    int32_t channel;
    gas_attribute bound; /* If the bound is an attribute. */
    /* Of a modifier. */
    gas_op op;
    int32_t priority;
    const char *group; /* Or "". */
    gas_effect effect;
    gas_active_effect active_effect;
    gas_actor source;
    uint32_t stacks;
    /* The formula of a modifier or a bound, with its inputs filled in; "" for a plain number. It
     * lasts until the visitor returns. */
    const char *formula;
} gas_reason;

/* Visits the steps in order. With `tags`, explains gas_value_for; they may be NULL. */
typedef void gas_reason_visitor(const gas_reason *reason, void *user);
/* Visits the base, each modifier, the bounds and the result, in order. With `tags`, which may be
 * NULL, it explains gas_value_for. */
GAS_API gas_status gas_explain(gas_world *world, gas_actor actor, gas_attribute attribute,
                               const gas_tag_container *tags, gas_reason_visitor *visit,
                               void *user);
/* A line for each step. */
GAS_API size_t gas_explain_text(gas_world *world, gas_actor actor, gas_attribute attribute,
                                const gas_tag_container *tags, char *buffer, size_t size);

/* One line, with the variables: "Barrier x1, with 2 left, left = 40". */
GAS_API size_t gas_explain_effect(gas_world *world, gas_active_effect effect, char *buffer,
                                  size_t size);
/* One line, with the variables, the locals that it keeps, and the step that it is in: "Drain, ticks
 * = 3, at wait: 0.5". */
GAS_API size_t gas_explain_run(gas_world *world, gas_run run, char *buffer, size_t size);

#ifdef __cplusplus
}
#endif
#endif
