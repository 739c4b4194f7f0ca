/* The numbers and conditions of a running node.
 *
 * Every numeric option that is no literal is a formula, even a plain `$name`. A node's formulas are
 * worked out together as a signal reaches its first input, so that the node does all of its work or
 * none. At any other time each is worked out as it is read. No read ever gives NaN. */
#ifndef GASI_SEQUENCE_FORMULAS_H
#define GASI_SEQUENCE_FORMULAS_H

#include "sequence/signals.h"

/* What a node's formulas can read beside the modules' inputs. Their scope's `host` is the call. */
extern const gasi_input GASI_VARIABLE_INPUT; /* Its `details` is a gasi_variable. */
extern const gasi_input GASI_SIGNAL_VALUE_INPUT, GASI_RUN_LEVEL_INPUT, GASI_OWNER_INPUT,
    GASI_INSTIGATOR_INPUT, GASI_ORIGINATOR_INPUT;
extern const gasi_input GASI_ABILITY_NUMBER_INPUT; /* Its `details` is the number's term. */

/* A node's `owner` is an input of its own, which leaves this side for the actor that is tested. */
#define GASI_TESTED_SIDE GASI_OWNER_SIDE

/* For a variable that is a float, an int or a bool. */
static inline double gasi_number_in(const gasi_graph *instance, const gasi_variable *variable) {
    const void *at = (const char *)instance + variable->offset;
    if (variable->type == GAS_TYPE_FLOAT) return *(const double *)at;
    if (variable->type == GAS_TYPE_INT) return (double)*(const int64_t *)at;
    return *(const bool *)at;
}

/* For an option of the call's node that has a `formula`. With no finite answer it reports that,
 * sets the call's `unanswered`, and gives 0. */
double gasi_work_out(gasi_node_call *call, const gasi_operand *option);

/* Before a node that `has_formulas` runs. False if it must not run, because one has no answer. That
 * has been reported, and its `failed` output has fired if it has one. */
bool gasi_work_out_options(gasi_node_call *call);

/* Whether a condition option has a bare tag or attribute, and so cannot hold with no actor to test.
 * It may be NULL. */
bool gasi_needs_tested_actor(const gas_query *condition);

/* For an option that is a condition. One that was left out holds. `tested` may be NULL. */
bool gasi_meets_option(const gasi_node_call *call, size_t option, gasi_actor *tested);

/* A condition option's formula, as a query that the game's node can test any actor on until the
 * call ends. NULL when out of memory. */
const gas_query *gasi_bind_query_to_call(const gasi_node_call *call, const gas_query *query);

#endif
