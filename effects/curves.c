/* Curves. */
#include "effects/defs.h"

#include <math.h>
#include <stdlib.h>

gas_status gas_define_curve(gas_defs *defs, const gas_curve_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_CURVE, sizeof(gasi_curve_def), &GASI_CURVE_KEYS,
                               desc);
}

static int by_x(const void *a, const void *b) {
    const double first = ((const gas_curve_key *)a)->x;
    const double second = ((const gas_curve_key *)b)->x;
    return (first > second) - (first < second);
}

void gasi_link_curve(gasi_linker *linker, void *def) {
    gasi_curve_def *curve = def;
    const size_t count = curve->desc.keys.count;
    gas_curve_key *keys = gasi_link_take(linker, count, sizeof *keys);
    if (!keys || !count) return;
    for (size_t i = 0; i < count; i++) {
        keys[i] = curve->desc.keys.items[i];
        if (isnan(keys[i].x)) return;
    }
    qsort(keys, count, sizeof *keys, by_x);
    for (size_t i = 1; i < count; i++)
        if (keys[i - 1].x == keys[i].x)
            gasi_link_error(linker, GASI_AT(curve->desc.keys), GAS_ERROR_DUPLICATE,
                            "two keys are at %s", GASI_NUMBER(keys[i].x));
    curve->keys = keys;
}

static double slope_at(const gas_curve_key *keys, size_t count, size_t i) {
    if (!i || i + 1 == count) return 0;
    return (keys[i + 1].y - keys[i - 1].y) / (keys[i + 1].x - keys[i - 1].x);
}

double gasi_curve_at(const gasi_curve_def *curve, double x) {
    const gas_curve_key *keys = curve->keys;
    const size_t count = curve->desc.keys.count;
    if (x <= keys[0].x) return keys[0].y;
    if (x >= keys[count - 1].x) return keys[count - 1].y;
    size_t low = 0;
    for (size_t high = count - 1; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (keys[middle].x <= x)
            low = middle;
        else
            high = middle;
    }
    if (curve->desc.interpolation == GAS_STEP) return keys[low].y;
    const double width = keys[low + 1].x - keys[low].x;
    const double rise = keys[low + 1].y - keys[low].y;
    const double t = (x - keys[low].x) / width;
    if (curve->desc.interpolation == GAS_LINEAR) return keys[low].y + rise * t;
    const double out = slope_at(keys, count, low) * width;
    const double in = slope_at(keys, count, low + 1) * width;
    return keys[low].y + t * (out + t * (3 * rise - 2 * out - in + t * (out + in - 2 * rise)));
}

double gas_curve_value(const gas_defs *defs, gas_curve curve, double x, gas_error *error) {
    const gasi_curve_def *def = gasi_frozen_def(defs, GAS_KIND_CURVE, curve.id, error);
    if (def && isnan(x)) gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "x is NaN");
    return def && !isnan(x) ? gasi_curve_at(def, x) : 0;
}
