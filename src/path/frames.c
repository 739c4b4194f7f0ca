/* Tangents, and the normals that go with them. */
#include "path/spline.h"

gasi_wide gasi_segment_cusp_tangent(const gasi_segment *segment, double parameter) {
    const gasi_wide bend = gasi_wide_step(segment->terms[2], segment->terms[3], 3 * parameter);
    if (gasi_wide_length(bend) <= 1e-6 * segment->length) return gasi_wide_unit(segment->terms[3]);
    return gasi_wide_unit(gasi_wide_scale(bend, parameter > 1 - 1e-6 ? -1 : 1));
}

/* Turns a normal by the least rotation that takes one tangent to another. */
static gasi_wide carry(gasi_wide normal, gasi_wide from, gasi_wide to) {
    const double alignment = 1 + gasi_wide_dot(from, to);
    if (alignment > 1e-6)
        normal =
            gasi_wide_step(normal, gasi_wide_add(from, to), -gasi_wide_dot(normal, to) / alignment);
    normal = gasi_wide_square_to(to, normal);
    return gasi_wide_is_zero(normal) ? gasi_wide_any_square_to(to) : normal;
}

typedef struct frame {
    gasi_wide tangent;
    gasi_wide normal;
} frame;

static void turn(frame *moving, gasi_wide tangent) {
    *moving = (frame){tangent, carry(moving->normal, moving->tangent, tangent)};
}

static void keep(gasi_piece_frame *kept, frame moving) {
    *kept = (gasi_piece_frame){gasi_narrow(moving.tangent), gasi_narrow(moving.normal)};
}

static void carry_frames(gas_spline *spline, gasi_wide first_normal) {
    const gasi_piece *pieces = spline->pieces.items;
    const gasi_segment *segment = spline->segments;
    const gasi_segment *end = segment + spline->segment_count;
    while (segment < end && !(segment->length > 0))
        segment++;
    if (segment == end) return;
    const gasi_wide first_tangent = gasi_segment_tangent(segment, 0);
    const frame first = {first_tangent, carry(first_normal, first_tangent, first_tangent)};

    frame moving = first;
    size_t next = 0;
    for (; segment < end; segment++) {
        if (!(segment->length > 0)) continue;
        /* A repeated point takes the frame of the side that follows it. */
        turn(&moving, gasi_segment_tangent(segment, 0));
        while (next <= segment->first_piece)
            keep(&spline->frames[next++], moving);
        for (; next < segment->first_piece + segment->piece_count; next++) {
            turn(&moving, gasi_segment_tangent(segment, pieces[next].terms[0]));
            keep(&spline->frames[next], moving);
        }
        turn(&moving, gasi_segment_tangent(segment, 1));
    }
    while (next < spline->pieces.count)
        keep(&spline->frames[next++], moving);

    if (!spline->closed) return;
    turn(&moving, first.tangent);
    const double sine = gasi_wide_dot(gasi_wide_cross(moving.normal, first.normal), first.tangent);
    spline->twist = gas_atan2(sine, gasi_wide_dot(moving.normal, first.normal)) / spline->length;
}

bool gasi_carry_frames(gas_spline *spline, gasi_wide first_normal) {
    spline->frames =
        gasi_allocate_zeroed(&spline->memory, spline->pieces.count * sizeof *spline->frames);
    if (spline->frames) carry_frames(spline, first_normal);
    return spline->frames != NULL;
}

static void set_frame(gas_spline_sample *sample, frame given) {
    sample->tangent = gasi_narrow(given.tangent);
    sample->normal = gasi_narrow(given.normal);
    sample->binormal = gasi_narrow(gasi_wide_cross(given.normal, given.tangent));
}

void gasi_frame_at(const gas_spline *spline, gasi_place place, gas_spline_sample *sample) {
    const gasi_segment *segment = &spline->segments[place.segment];
    const gasi_wide tangent = segment->length > 0
                                  ? gasi_segment_tangent(segment, place.parameter)
                                  : gasi_widen(spline->frames[segment->first_piece].tangent);
    gasi_wide normal = gasi_wide_square_to(tangent, spline->up);
    if (gasi_wide_is_zero(normal)) {
        const gasi_piece *pieces = spline->pieces.items;
        const gasi_piece_frame *start = &spline->frames[gasi_piece_at(spline, place) - pieces];
        const double angle = spline->twist * sample->distance;
        normal = carry(gasi_widen(start->normal), gasi_widen(start->tangent), tangent);
        if (angle != 0)
            normal = gasi_wide_step(gasi_wide_scale(normal, gas_cos(angle)),
                                    gasi_wide_cross(tangent, normal), gas_sin(angle));
    }
    set_frame(sample, (frame){tangent, normal});
}

static gasi_wide carried_direction(gas_transform carrier, gas_vec3 direction) {
    return gasi_widen(gas_vec3_normalize(gas_transform_vector(carrier, direction)));
}

gas_spline_sample gas_spline_carry(gas_spline_sample sample, gas_transform carrier) {
    if (!gas_transform_is_finite(carrier)) return sample;
    carrier = gas_transform_or_default(carrier);
    const gas_vec3 position = gas_transform_point(carrier, sample.position);
    if (!gas_vec3_is_finite(position)) return sample;
    sample.position = position;
    frame carried = {carried_direction(carrier, sample.tangent), {0, 0, 0}};
    if (!gasi_wide_is_zero(carried.tangent))
        carried.normal =
            carry(carried_direction(carrier, sample.normal), carried.tangent, carried.tangent);
    set_frame(&sample, carried);
    return sample;
}
