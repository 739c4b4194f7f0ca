/* Every kind of spline is stored as cubic segments. Each is cut into pieces, within which another
 * cubic turns a distance into a parameter, so walking a curve needs no iteration. */
#ifndef GASI_SPLINE_H
#define GASI_SPLINE_H

#include "core/compiler.h"
#include "core/memory.h"
#include "math/wide.h"
#include "schema/rules.h"

#include <gaskit/splines.h>

typedef struct gasi_piece {
    double start, end; /* Distances from the start of its segment. */
    double terms[4];   /* The parameter, in powers of the distance past `start`. */
} gasi_piece;

/* At the start of a piece. Patrols never read these, so they are kept apart. */
typedef struct gasi_piece_frame {
    gas_vec3 tangent;
    gas_vec3 normal; /* Carried from the start of the spline. */
} gasi_piece_frame;

typedef struct gasi_segment {
    gasi_wide terms[4]; /* The position, in powers of a parameter from 0 to 1. */
    double start;       /* The distance from the start of the spline. */
    double length;
    uint32_t first_piece;
    uint32_t piece_count; /* At least 1. */
} gasi_segment;

struct gas_spline {
    gasi_memory memory;
    gas_vec3 *points;
    gasi_segment *segments; /* One point makes one segment, of no length. */
    gasi_array pieces;
    gasi_piece_frame *frames;
    uint32_t point_count;
    uint32_t segment_count;
    double length;
    double twist;   /* Radians for each unit of distance, to make a closed spline's normals meet. */
    gasi_wide up;   /* Zero if normals are carried. */
    uint64_t stamp; /* A hash of the shape. */
    bool closed;
};

typedef struct gasi_place {
    uint32_t segment;
    double parameter; /* From 0 to 1. */
} gasi_place;

static inline gasi_wide gasi_segment_position(const gasi_segment *segment, double parameter) {
    const gasi_wide *terms = segment->terms;
    gasi_wide sum = gasi_wide_step(terms[2], terms[3], parameter);
    sum = gasi_wide_step(terms[1], sum, parameter);
    return gasi_wide_step(terms[0], sum, parameter);
}

static inline gasi_wide gasi_segment_velocity(const gasi_segment *segment, double parameter) {
    const gasi_wide *terms = segment->terms;
    return gasi_wide_step(gasi_wide_step(terms[1], terms[2], 2 * parameter), terms[3],
                          3 * parameter * parameter);
}

/* The direction in which the curve leaves a place where it stands still, or reaches its end. */
gasi_wide gasi_segment_cusp_tangent(const gasi_segment *segment, double parameter);

/* Zero only if the segment has no length. */
GASI_ALWAYS_INLINE gasi_wide gasi_segment_tangent(const gasi_segment *segment, double parameter) {
    const gasi_wide velocity = gasi_segment_velocity(segment, parameter);
    const double square = gasi_wide_dot(velocity, velocity);
    if (GASI_UNLIKELY(!(square > 1e-18 * segment->length * segment->length)))
        return gasi_segment_cusp_tangent(segment, parameter);
    /* This way the division need not wait for the root. */
    return gasi_wide_scale(gasi_wide_scale(velocity, 1 / square), sqrt(square));
}

static inline const gasi_piece *gasi_pieces_of(const gas_spline *spline,
                                               const gasi_segment *segment) {
    return (const gasi_piece *)spline->pieces.items + segment->first_piece;
}

static inline double gasi_piece_parameter(const gasi_piece *piece, double distance) {
    const double past = distance - piece->start;
    const double *terms = piece->terms;
    return (terms[0] + past * terms[1]) + (past * past) * (terms[2] + past * terms[3]);
}

/* `distance` is from the start of the segment. */
static inline double gasi_parameter_at(const gas_spline *spline, const gasi_segment *segment,
                                       double distance) {
    if (distance >= segment->length) return 1;
    const gasi_piece *piece = gasi_pieces_of(spline, segment);
    for (size_t left = segment->piece_count; left > 1; left -= left / 2)
        piece = piece[left / 2].start <= distance ? piece + left / 2 : piece;
    return gasi_piece_parameter(piece, distance);
}

const gasi_piece *gasi_piece_at(const gas_spline *spline, gasi_place place);
/* From the start of the place's segment. */
double gasi_distance_at(const gas_spline *spline, gasi_place place);
gas_spline_sample gasi_sample_at(const gas_spline *spline, gasi_place place);
gasi_place gasi_nearest_place(const gas_spline *spline, gasi_wide position);

/* Fills in the pieces and the lengths. False when out of memory. */
bool gasi_measure(gas_spline *spline);
/* Fills in the frames and the twist. False when out of memory. */
bool gasi_carry_frames(gas_spline *spline, gasi_wide first_normal);
/* Sets the sample's three directions. */
void gasi_frame_at(const gas_spline *spline, gasi_place place, gas_spline_sample *sample);

/* gas_spline_create, for a descriptor that has passed its rows. */
gas_spline *gasi_build_spline(const gas_spline_desc *desc, gasi_verdict *verdict);

#endif
