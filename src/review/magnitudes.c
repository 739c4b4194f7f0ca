/* The values that a magnitude or an attribute can take. */
#include "review/review.h"

#include <math.h>

/* Many magnitudes may read one curve, so a longer one is taken to give anything. */
enum { MOST_KEYS_READ = 256 };

static const gasi_range ANYTHING = {-HUGE_VAL, HUGE_VAL};

static gasi_range range_of_curve(const gasi_curve_def *curve) {
    const size_t count = curve->desc.keys.count;
    const bool may_overshoot = curve->desc.interpolation == GAS_CUBIC && count > 2;
    if (may_overshoot || count > MOST_KEYS_READ) return ANYTHING;
    gasi_range range = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < count; i++)
        range = (gasi_range){fmin(range.low, curve->keys[i].y), fmax(range.high, curve->keys[i].y)};
    return range;
}

static bool is_bounded(gasi_range range) {
    return isfinite(range.low) && isfinite(range.high);
}

static gasi_range sum_of(gasi_range a, gasi_range b) {
    if (!is_bounded(a) || !is_bounded(b)) return ANYTHING;
    return (gasi_range){a.low + b.low, a.high + b.high};
}

static gasi_range product_of(gasi_range a, gasi_range b) {
    if (b.low == 0 && b.high == 0) return b;
    if (!is_bounded(a) || !is_bounded(b)) return ANYTHING;
    const double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (gasi_range){fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])),
                        fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3]))};
}

static gasi_range negated(gasi_range range) {
    return (gasi_range){-range.high, -range.low};
}

gasi_range gasi_range_of_term(const gasi_term *term) {
    if (term->constant) return (gasi_range){term->value, term->value};
    if (term->input == &GASI_CURVE_INPUT) return range_of_curve(term->subject);
    const gasi_term *first = term->operands;
    switch (term->op) {
    case GASI_OP_SAME:
        return gasi_range_of_term(first);
    case GASI_OP_NEGATE:
        return negated(gasi_range_of_term(first));
    case GASI_OP_ADD:
        return sum_of(gasi_range_of_term(first), gasi_range_of_term(first->next));
    case GASI_OP_SUBTRACT:
        return sum_of(gasi_range_of_term(first), negated(gasi_range_of_term(first->next)));
    case GASI_OP_MULTIPLY:
        return product_of(gasi_range_of_term(first), gasi_range_of_term(first->next));
    default:
        return ANYTHING;
    }
}

/* An attribute of another set is no bound for an actor that lacks that set. */
static const gasi_attribute_def *sibling_in(const gasi_attribute_def *attribute,
                                            const gasi_bound *bound) {
    const gasi_attribute_def *other = gasi_attribute_as_bound(bound);
    return other && other->set == attribute->set ? other : NULL;
}

static double lowest_of(const gasi_attribute_def *attribute) {
    const gasi_attribute_def *min = sibling_in(attribute, &attribute->min);
    return min ? lowest_of(min) : attribute->min.value;
}

/* Where bounds cross, min wins. So a min that is an attribute can lift it past any max. */
static double highest_of(const gasi_attribute_def *attribute) {
    if (attribute->min.reads) return HUGE_VAL;
    const gasi_attribute_def *max = sibling_in(attribute, &attribute->max);
    return fmax(max ? highest_of(max) : attribute->max.value, attribute->min.value);
}

gasi_range gasi_range_of_attribute(const gasi_attribute_def *attribute) {
    return (gasi_range){lowest_of(attribute), highest_of(attribute)};
}
