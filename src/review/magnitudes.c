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

gasi_range gasi_range_of_term(const gasi_term *term) {
    gasi_range range = ANYTHING;
    if (term->kind == GAS_MAGNITUDE_VALUE) range = (gasi_range){term->value, term->value};
    if (term->kind == GAS_MAGNITUDE_CURVE) range = range_of_curve(term->curve);
    if (term->pre) range = sum_of(range, gasi_range_of_term(term->pre));
    if (term->scale) range = product_of(range, gasi_range_of_term(term->scale));
    if (term->post) range = sum_of(range, gasi_range_of_term(term->post));
    return range;
}

/* An attribute of another set is no bound for an actor that lacks that set. */
static bool is_sibling(const gasi_attribute_def *attribute, gasi_bound bound) {
    return bound.attribute && bound.attribute->set == attribute->set;
}

static double lowest_of(const gasi_attribute_def *attribute) {
    while (is_sibling(attribute, attribute->min))
        attribute = attribute->min.attribute;
    return attribute->min.value;
}

/* Where bounds cross, min wins. So a min that is an attribute can lift it past any max. */
static double highest_of(const gasi_attribute_def *attribute) {
    if (attribute->min.attribute) return HUGE_VAL;
    const double max = is_sibling(attribute, attribute->max) ? highest_of(attribute->max.attribute)
                                                             : attribute->max.value;
    return fmax(max, attribute->min.value);
}

gasi_range gasi_range_of_attribute(const gasi_attribute_def *attribute) {
    return (gasi_range){lowest_of(attribute), highest_of(attribute)};
}
