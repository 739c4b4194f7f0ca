/* The numbers of abilities and effects, as an actor's effects have modified them: for a tooltip,
 * and to find out why. A gas_modifier_desc that has a `number` modifies one. */
#ifndef GASKIT_NUMBERS_H
#define GASKIT_NUMBERS_H

#include "explain.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Names one number of an ability or of an effect. Beside those in `numbers`, there are:
 *
 * | name          | of                     | is                                          |
 * |---------------|------------------------|---------------------------------------------|
 * | cost          | an ability             | what a commit takes from `attribute`        |
 * | cooldown      | an ability             | its seconds, at a rate of 1                 |
 * | cooldown_rate | an ability             | how fast its cooldown runs; 1 if unmodified |
 * | charges       | an ability             | the most that it holds                      |
 * | recharge      | an ability             | the seconds to regain one, at a rate of 1   |
 * | recharge_rate | an ability             | how fast it regains them; 1 if unmodified   |
 * | duration      | an effect that has one | its seconds                                 |
 */
typedef struct gas_number_query {
    gas_actor owner;     /* Who has the ability, or would apply the effect. */
    gas_ability ability; /* Beside an `effect`, the ability that would apply it, or zero. */
    const char *name;
    gas_effect effect;       /* Zero for a number of the ability itself. */
    gas_attribute attribute; /* For "cost". Zero is the first of its cost. */
    double level;            /* 0 is that of the owner's spec of the ability, or else 1. */
} gas_number_query;

/* Its value now, with no target. 0, with an error, if there is no such number. */
GAS_API double gas_read_number(gas_world *world, const gas_number_query *query);
/* Visits its base, each modifier of that name on the owner, and its result, as gas_explain does. */
GAS_API gas_status gas_explain_number(gas_world *world, const gas_number_query *query,
                                      gas_reason_visitor *visit, void *user);
/* A line for each step. */
GAS_API size_t gas_explain_number_text(gas_world *world, const gas_number_query *query,
                                       char *buffer, size_t size);

#ifdef __cplusplus
}
#endif
#endif
