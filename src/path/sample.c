/* Reading a spline by point, parameter or distance. */
#include "path/spline.h"

size_t gas_spline_point_count(const gas_spline *spline) {
    return spline ? spline->point_count : 0;
}

bool gas_spline_is_closed(const gas_spline *spline) {
    return spline && spline->closed;
}

double gas_spline_length(const gas_spline *spline) {
    return spline ? spline->length : 0;
}

/* fmod is exact, so it is the same in every C library. */
static double bring_within(const gas_spline *spline, double value, double end) {
    if (spline->closed && end > 0 && !(value >= 0 && value < end)) {
        value = isfinite(value) ? fmod(value, end) : 0;
        if (value < 0) value += end;
    }
    return gasi_within(value, 0, end);
}

static gasi_place place_at_distance(const gas_spline *spline, double distance) {
    const gasi_segment *segment = spline->segments;
    for (size_t left = spline->segment_count; left > 1; left -= left / 2)
        if (segment[left / 2].start <= distance) segment += left / 2;
    const double past = distance < spline->length ? distance - segment->start : segment->length;
    const double parameter = spline->length > 0 ? gasi_parameter_at(spline, segment, past) : 0;
    return (gasi_place){(uint32_t)(segment - spline->segments), gasi_within(parameter, 0, 1)};
}

static gas_vec3 position_at(const gas_spline *spline, gasi_place place) {
    if (place.parameter >= 1) return spline->points[(place.segment + 1) % spline->point_count];
    return gasi_narrow(gasi_segment_position(&spline->segments[place.segment], place.parameter));
}

static gas_spline_sample sample_of(const gas_spline *spline, gasi_place place, double distance) {
    gas_spline_sample sample = {.parameter = place.segment + place.parameter,
                                .distance = distance,
                                .position = position_at(spline, place)};
    if (spline->length > 0) gasi_frame_at(spline, place, &sample);
    return sample;
}

gas_spline_sample gasi_sample_at(const gas_spline *spline, gasi_place place) {
    return sample_of(spline, place,
                     spline->segments[place.segment].start + gasi_distance_at(spline, place));
}

gas_spline_sample gas_spline_at_parameter(const gas_spline *spline, double parameter) {
    if (!gas_spline_point_count(spline)) return (gas_spline_sample){0};
    const uint32_t count = spline->segment_count;
    parameter = bring_within(spline, parameter, spline->point_count > 1 ? count : 0);
    const uint32_t segment = parameter < count ? (uint32_t)parameter : count - 1;
    return gasi_sample_at(spline, (gasi_place){segment, parameter - segment});
}

gas_spline_sample gas_spline_at_point(const gas_spline *spline, size_t index) {
    if (gas_spline_is_closed(spline) && spline->point_count) index %= spline->point_count;
    return gas_spline_at_parameter(spline, (double)index);
}

gas_spline_sample gas_spline_at_distance(const gas_spline *spline, double distance) {
    if (!gas_spline_point_count(spline)) return (gas_spline_sample){0};
    distance = bring_within(spline, distance, spline->length);
    return sample_of(spline, place_at_distance(spline, distance), distance);
}

gas_vec3 gas_spline_position(const gas_spline *spline, double distance) {
    if (!gas_spline_point_count(spline)) return (gas_vec3){0, 0, 0};
    distance = bring_within(spline, distance, spline->length);
    return position_at(spline, place_at_distance(spline, distance));
}
