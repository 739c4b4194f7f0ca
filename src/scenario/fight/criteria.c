/* Testing an actor against a criterion. */
#include "scenario/fight/criteria.h"

#include <math.h>

double gasi_value_or_nan(gas_world *world, gas_actor actor, gas_attribute attribute) {
    return gas_has_attribute(world, actor, attribute) ? gas_value(world, actor, attribute) : NAN;
}

static double measure(gas_world *world, gas_actor actor, const gasi_quantity *quantity) {
    if (quantity->kind == GASI_CONSTANT) return quantity->number;
    const double whole = quantity->kind == GASI_OF_STACKS
                             ? (double)gas_stacks(world, actor, (gas_effect){quantity->id})
                             : gasi_value_or_nan(world, actor, (gas_attribute){quantity->id});
    return quantity->number == 100 ? whole : whole * quantity->number / 100;
}

static bool holds(gas_world *world, gas_actor actor, const gasi_criterion *criterion) {
    if (criterion->kind == GASI_HAS_TAG) return gas_has_tag(world, actor, criterion->tag);
    if (criterion->kind == GASI_HAS_EXACT_TAG)
        return gas_has_tag_exact(world, actor, criterion->tag);
    if (criterion->kind == GASI_COMPARES) {
        const double left = measure(world, actor, &criterion->left);
        const double right = measure(world, actor, &criterion->right);
        return criterion->passes & (left < right    ? GASI_LESS
                                    : left > right  ? GASI_GREATER
                                    : left == right ? GASI_EQUAL
                                                    : 0U);
    }
    const bool decisive = criterion->kind == GASI_ANY_OF;
    for (const gasi_criterion *operand = criterion->operands; operand; operand = operand->next)
        if (gasi_meets(world, actor, operand) == decisive) return decisive;
    return !decisive;
}

bool gasi_meets(gas_world *world, gas_actor actor, const gasi_criterion *criterion) {
    return holds(world, actor, criterion) != criterion->negated;
}

static uint64_t kinds_that_move(const gasi_quantity *quantity) {
    if (quantity->kind == GASI_OF_STACKS)
        return GAS_ON(EFFECT_APPLIED) | GAS_ON(EFFECT_STACKS) | GAS_ON(EFFECT_REMOVED);
    return quantity->kind == GASI_OF_ATTRIBUTE ? GAS_ON(ATTRIBUTE_CHANGED) : 0;
}

uint64_t gasi_kinds_that_change(const gasi_criterion *criterion) {
    if (!criterion) return 0;
    uint64_t kinds = kinds_that_move(&criterion->left) | kinds_that_move(&criterion->right);
    if (criterion->tag.id) kinds |= GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED);
    for (const gasi_criterion *operand = criterion->operands; operand; operand = operand->next)
        kinds |= gasi_kinds_that_change(operand);
    return kinds;
}
