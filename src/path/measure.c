/* Arc length: cutting each segment into pieces, and fitting the parameter to the distance. */
#include "path/roots.h"
#include "path/spline.h"

/* Of a segment's length. */
#define TOLERANCE 1e-5
/* The cosine of the most that a piece may turn, so that frames can be carried across it. */
#define LEAST_ALIGNMENT 0.95
/* A piece this narrow is kept as it is: it lies at a cusp, and has next to no length. */
#define NARROWEST 0x1p-12

static double speed_at(const gasi_segment *segment, double parameter) {
    return gasi_wide_length(gasi_segment_velocity(segment, parameter));
}

/* Gauss-Legendre quadrature with five nodes. */
static double length_between(const gasi_segment *segment, double from, double to) {
    static const double NODES[] = {0.5384693101056831, 0.9061798459386640};
    static const double WEIGHTS[] = {0.4786286704993665, 0.2369268850561891};
    const double middle = (from + to) / 2;
    const double half = (to - from) / 2;
    double sum = 128.0 / 225 * speed_at(segment, middle);
    for (size_t i = 0; i < GASI_COUNT(NODES); i++)
        sum += WEIGHTS[i] * (speed_at(segment, middle - half * NODES[i]) +
                             speed_at(segment, middle + half * NODES[i]));
    return sum * half;
}

/* A cubic's slope at an end, in units of its mean slope. Up to 3, it cannot run backward. */
static double end_slope(double mean_speed, double speed) {
    return mean_speed < 3 * speed ? mean_speed / speed : 3;
}

static gasi_piece fit(const gasi_segment *segment, double from, double to, double length) {
    gasi_piece piece = {.terms = {from}};
    if (!(length > 0)) return piece;
    const double width = to - from;
    const double first = end_slope(length / width, speed_at(segment, from));
    const double last = end_slope(length / width, speed_at(segment, to));
    piece.terms[1] = width * first / length;
    piece.terms[2] = width * (3 - 2 * first - last) / (length * length);
    piece.terms[3] = width * (first + last - 2) / (length * length * length);
    return piece;
}

static bool fits(const gasi_segment *segment, const gasi_piece *piece, double to, double length) {
    const double from = piece->terms[0];
    const double tolerance = TOLERANCE * segment->length;
    const double middle = (from + to) / 2;
    const double halves =
        length_between(segment, from, middle) + length_between(segment, middle, to);
    if (fabs(halves - length) > tolerance * (to - from) / 16) return false;
    const gasi_wide tangent = gasi_segment_tangent(segment, from);
    for (int quarter = 1; quarter < 4; quarter++) {
        const double distance = length * quarter / 4;
        const double parameter = gasi_piece_parameter(piece, distance);
        if (fabs(length_between(segment, from, parameter) - distance) > tolerance ||
            gasi_wide_dot(tangent, gasi_segment_tangent(segment, parameter)) < LEAST_ALIGNMENT)
            return false;
    }
    return true;
}

/* Takes the widest piece that fits, again and again. `measured` is the distance so far. */
static bool cut(gas_spline *spline, gasi_segment *segment, double from, double end,
                double *measured) {
    double width = end - from;
    while (from < end) {
        const double to = end - from < 1.25 * width ? end : from + width;
        const double length = length_between(segment, from, to);
        gasi_piece piece = fit(segment, from, to, length);
        if (length > 0 && to - from > NARROWEST && !fits(segment, &piece, to, length)) {
            width = (to - from) / 2;
            continue;
        }
        gasi_piece *kept = gasi_array_push(&spline->memory, &spline->pieces, sizeof piece);
        if (!kept) return false;
        piece.start = *measured;
        piece.end = *measured += length;
        *kept = piece;
        width = 1.5 * (to - from);
        from = to;
    }
    return true;
}

/* Speed has a kink where it touches zero, which quadrature can step over unawares. Cutting at each
 * of its turning points leaves smooth stretches. */
static size_t turning_points(const gasi_segment *segment, double *roots) {
    const gasi_wide *t = segment->terms;
    const double terms[] = {gasi_wide_dot(t[1], t[2]),
                            3 * gasi_wide_dot(t[1], t[3]) + 2 * gasi_wide_dot(t[2], t[2]),
                            9 * gasi_wide_dot(t[2], t[3]), 9 * gasi_wide_dot(t[3], t[3])};
    return gasi_roots(terms, 3, roots);
}

static bool measure_segment(gas_spline *spline, gasi_segment *segment) {
    double cuts[4];
    const size_t count = turning_points(segment, cuts);
    cuts[count] = 1;
    /* An estimate, which sets the scale of the tolerances. */
    segment->length = length_between(segment, 0, 1);
    segment->first_piece = (uint32_t)spline->pieces.count;
    double measured = 0;
    double from = 0;
    for (size_t i = 0; i <= count; i++) {
        if (i < count && (cuts[i] - from < 1e-6 || cuts[i] > 1 - 1e-6)) continue;
        if (!cut(spline, segment, from, cuts[i], &measured)) return false;
        from = cuts[i];
    }
    segment->length = measured;
    segment->piece_count = (uint32_t)spline->pieces.count - segment->first_piece;
    return true;
}

bool gasi_measure(gas_spline *spline) {
    for (uint32_t i = 0; i < spline->segment_count; i++) {
        gasi_segment *segment = &spline->segments[i];
        if (!measure_segment(spline, segment)) return false;
        segment->start = spline->length;
        spline->length += segment->length;
    }
    return true;
}

const gasi_piece *gasi_piece_at(const gas_spline *spline, gasi_place place) {
    const gasi_segment *segment = &spline->segments[place.segment];
    const gasi_piece *piece = gasi_pieces_of(spline, segment);
    for (size_t left = segment->piece_count; left > 1; left -= left / 2)
        if (piece[left / 2].terms[0] <= place.parameter) piece += left / 2;
    return piece;
}

double gasi_distance_at(const gas_spline *spline, gasi_place place) {
    const gasi_segment *segment = &spline->segments[place.segment];
    if (place.parameter >= 1) return segment->length;
    const gasi_piece *piece = gasi_piece_at(spline, place);
    return gasi_within(piece->start + length_between(segment, piece->terms[0], place.parameter), 0,
                       segment->length);
}
