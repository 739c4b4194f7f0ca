/* The nearest place on a spline. */
#include "path/roots.h"
#include "path/spline.h"

static double squared_gap(gasi_wide a, gasi_wide b) {
    const gasi_wide gap = gasi_wide_sub(a, b);
    return gasi_wide_dot(gap, gap);
}

static uint32_t nearest_point(const gas_spline *spline, gasi_wide position) {
    uint32_t best = 0;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < spline->point_count; i++) {
        const double gap = squared_gap(gasi_widen(spline->points[i]), position);
        if (!(gap < least)) continue;
        least = gap;
        best = i;
    }
    return best;
}

/* Where the line to the position is square to the curve: a quintic. */
static size_t feet(const gasi_segment *segment, gasi_wide position, double *roots) {
    double terms[GASI_MAX_DEGREE + 1] = {0};
    for (size_t i = 0; i < 4; i++) {
        const gasi_wide term = i ? segment->terms[i] : gasi_wide_sub(segment->terms[0], position);
        for (size_t j = 1; j < 4; j++)
            terms[i + j - 1] += (double)j * gasi_wide_dot(term, segment->terms[j]);
    }
    return gasi_roots(terms, GASI_MAX_DEGREE, roots);
}

gasi_place gasi_nearest_place(const gas_spline *spline, gasi_wide position) {
    const uint32_t point = nearest_point(spline, position);
    gasi_place best = {point, 0};
    if (point == spline->segment_count) best = (gasi_place){point - 1, 1};
    double least = gasi_wide_distance(gasi_widen(spline->points[point]), position);
    for (uint32_t i = 0; i < spline->segment_count; i++) {
        const gasi_segment *segment = &spline->segments[i];
        /* A place's distances to the two ends add up to no more than the length. */
        const double ends = gasi_wide_distance(segment->terms[0], position) +
                            gasi_wide_distance(gasi_segment_position(segment, 1), position);
        if ((ends - 1.0001 * segment->length) / 2 > least) continue;
        double roots[GASI_MAX_DEGREE];
        const size_t count = feet(segment, position, roots);
        for (size_t j = 0; j < count; j++) {
            const double gap =
                gasi_wide_distance(gasi_segment_position(segment, roots[j]), position);
            /* Rounding must not win over a point itself. */
            if (gap >= least - 1e-12 * segment->length) continue;
            least = gap;
            best = (gasi_place){i, roots[j]};
        }
    }
    return best;
}

gas_spline_sample gas_spline_nearest(const gas_spline *spline, gas_vec3 position) {
    if (!gas_spline_point_count(spline) || !gas_vec3_is_finite(position))
        return gas_spline_at_point(spline, 0);
    return gasi_sample_at(spline, gasi_nearest_place(spline, gasi_widen(position)));
}

size_t gas_spline_nearest_point(const gas_spline *spline, gas_vec3 position) {
    return spline ? nearest_point(spline, gasi_widen(position)) : 0;
}
