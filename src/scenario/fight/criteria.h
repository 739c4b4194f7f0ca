/* A criterion is a condition whose operands may also be comparisons:
 * !State.Stunned & (Health < 30% of MaxHealth | stacks(Burn) >= 3) */
#ifndef GASI_FIGHT_CRITERIA_H
#define GASI_FIGHT_CRITERIA_H

#include "scenario/names.h"

typedef enum gasi_quantity_kind {
    GASI_CONSTANT,
    GASI_OF_ATTRIBUTE,
    GASI_OF_STACKS
} gasi_quantity_kind;

typedef struct gasi_quantity {
    gasi_quantity_kind kind;
    uint64_t id;
    double number; /* The constant, or else a percentage. */
} gasi_quantity;

typedef enum gasi_criterion_kind {
    GASI_ALL_OF,
    GASI_ANY_OF,
    GASI_HAS_TAG,
    GASI_HAS_EXACT_TAG,
    GASI_COMPARES
} gasi_criterion_kind;

enum { GASI_LESS = 1, GASI_EQUAL = 2, GASI_GREATER = 4 };

typedef struct gasi_criterion {
    gasi_criterion_kind kind;
    bool negated;
    const struct gasi_criterion *operands;
    const struct gasi_criterion *next;
    gas_tag tag;
    gasi_quantity left;
    gasi_quantity right;
    unsigned passes; /* The orders of `left` against `right` that meet it. */
} gasi_criterion;

/* Reads a pointer to a criterion, which stays NULL if it is complained of. */
extern const gasi_keys GASI_CRITERION_KEYS;
extern const gasi_form GASI_CRITERION_FORM;

/* The actor must exist. A comparison of an attribute that it lacks does not hold. */
bool gasi_meets(gas_world *world, gas_actor actor, const gasi_criterion *criterion);
/* The notices of an actor after which its answer may differ. None for NULL. */
uint64_t gasi_kinds_that_change(const gasi_criterion *criterion);
/* NaN if the actor lacks it. */
double gasi_value_or_nan(gas_world *world, gas_actor actor, gas_attribute attribute);

#endif
