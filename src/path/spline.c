/* Checking a spline's descriptor, and turning each kind into cubics. */
#include "path/spline.h"

#include "core/random.h"
#include "math/limits.h"
#include "path/keys.h"

typedef struct builder {
    gas_spline_desc desc;
    gas_transform placement;
} builder;

/* The index may run on into a second lap. */
static gas_spline_point point_at(const builder *build, size_t index) {
    if (index >= build->desc.points.count) index -= build->desc.points.count;
    gas_spline_point point;
    GASI_COPY_ITEM(&point, build->desc.points, index);
    return point;
}

static gas_vec3 placed(const builder *build, gas_vec3 point) {
    return build->desc.placement ? gas_transform_point(build->placement, point) : point;
}

static gasi_wide placed_vector(const builder *build, gasi_wide vector) {
    if (!build->desc.placement) return vector;
    return gasi_widen(gas_transform_vector(build->placement, gasi_narrow(vector)));
}

static bool check_placed_points(const builder *build, gasi_verdict *verdict) {
    const gasi_items points = GASI_ITEMS_OF(build->desc.points);
    for (size_t i = 0; i < points.count; i++) {
        if (gasi_is_within_limits(placed(build, point_at(build, i).position))) continue;
        return gasi_blame(verdict, gasi_item_of(points, i, sizeof(gas_spline_point)),
                          GAS_ERROR_BAD_NUMBER,
                          "once placed, it has a coordinate past the limit of 1e12");
    }
    return true;
}

static gasi_wide chord_from(const builder *build, size_t index) {
    return gasi_wide_sub(gasi_widen(point_at(build, index + 1).position),
                         gasi_widen(point_at(build, index).position));
}

static double knot_gap(const builder *build, gasi_wide chord) {
    if (build->desc.knots == GAS_KNOTS_UNIFORM) return 1;
    const double length = gasi_wide_length(chord);
    return build->desc.knots == GAS_KNOTS_CHORDAL ? length : sqrt(length);
}

/* The tangent where a segment's chord meets its neighbour's: that of the parabola through the three
 * points. With no neighbour, as at an end or a repeated point, it lies along the chord. */
static gasi_wide catmull_rom_tangent(const builder *build, gasi_wide chord, gasi_wide neighbour) {
    if (gasi_wide_is_zero(chord) || gasi_wide_is_zero(neighbour)) return chord;
    const double own = knot_gap(build, chord);
    const double other = knot_gap(build, neighbour);
    return gasi_wide_step(gasi_wide_scale(chord, other / (own + other)), neighbour,
                          own * own / (other * (own + other)));
}

/* At the segment's start and end, in the points' own space. */
static void find_tangents(const builder *build, size_t index, gasi_wide *first, gasi_wide *last) {
    const gas_spline_desc *desc = &build->desc;
    const size_t count = desc->points.count;
    if (desc->kind == GAS_SPLINE_CATMULL_ROM) {
        const gasi_wide none = {0, 0, 0};
        const gasi_wide chord = chord_from(build, index);
        *first = catmull_rom_tangent(
            build, chord,
            desc->closed || index ? chord_from(build, (index ? index : count) - 1) : none);
        *last = catmull_rom_tangent(
            build, chord, desc->closed || index + 2 < count ? chord_from(build, index + 1) : none);
        return;
    }
    const bool handles = desc->kind == GAS_SPLINE_BEZIER;
    *first = gasi_wide_scale(gasi_widen(point_at(build, index).leave), handles ? 3 : 1);
    *last = gasi_wide_scale(gasi_widen(point_at(build, index + 1).arrive), handles ? -3 : 1);
}

static void shape(const builder *build, gas_spline *spline, uint32_t index) {
    gasi_wide *terms = spline->segments[index].terms;
    terms[0] = gasi_widen(spline->points[index]);
    terms[1] =
        gasi_wide_sub(gasi_widen(spline->points[(index + 1) % spline->point_count]), terms[0]);
    if (build->desc.kind == GAS_SPLINE_LINEAR || spline->point_count == 1) return;
    const gasi_wide chord = terms[1];
    gasi_wide first;
    gasi_wide last;
    find_tangents(build, index, &first, &last);
    first = placed_vector(build, first);
    last = placed_vector(build, last);
    terms[1] = first;
    terms[2] = gasi_wide_sub(gasi_wide_step(gasi_wide_scale(chord, 3), first, -2), last);
    terms[3] = gasi_wide_step(gasi_wide_add(first, last), chord, -2);
}

static uint64_t stamp_of(const gas_spline *spline) {
    uint64_t hash = gasi_hash_add(spline->point_count, spline->closed);
    for (uint32_t i = 0; i < spline->segment_count; i++) {
        uint64_t words[sizeof spline->segments->terms / (sizeof(uint64_t))];
        memcpy(words, spline->segments[i].terms, sizeof words);
        for (size_t j = 0; j < GASI_COUNT(words); j++)
            hash = gasi_hash_add(hash, words[j]);
    }
    return hash;
}

/* False when out of memory. */
static bool fill(const builder *build, gas_spline *spline) {
    const uint32_t count = (uint32_t)build->desc.points.count;
    spline->closed = build->desc.closed;
    spline->point_count = count;
    spline->segment_count = spline->closed || count < 2 ? count : count - 1;
    spline->points = gasi_allocate(&spline->memory, count * sizeof *spline->points);
    spline->segments =
        gasi_allocate_zeroed(&spline->memory, spline->segment_count * sizeof *spline->segments);
    if (!spline->points || !spline->segments) return false;

    for (uint32_t i = 0; i < count; i++)
        spline->points[i] = placed(build, point_at(build, i).position);
    for (uint32_t i = 0; i < spline->segment_count; i++)
        shape(build, spline, i);

    const gasi_wide up = gasi_wide_unit(placed_vector(build, gasi_widen(build->desc.up)));
    if (!gasi_measure(spline) || !gasi_carry_frames(spline, up)) return false;
    if (!build->desc.rolls) spline->up = up;
    spline->stamp = stamp_of(spline);
    return true;
}

gas_spline *gasi_build_spline(const gas_spline_desc *desc, gasi_verdict *verdict) {
    *verdict = (gasi_verdict){.keys = &GASI_SPLINE_KEYS, .desc = desc};
    builder build = {.desc = *desc};
    if (desc->placement) {
        build.placement = gas_transform_or_default(*desc->placement);
        build.placement.rotation = gas_quat_normalize(build.placement.rotation);
    }
    gasi_memory memory;
    if (!check_placed_points(&build, verdict) ||
        !gasi_memory_init(&memory, desc->allocator, &verdict->error))
        return NULL;

    gas_spline *spline = gasi_allocate_zeroed(&memory, sizeof *spline);
    if (spline) spline->memory = memory;
    if (spline && fill(&build, spline)) return spline;
    gasi_set_no_memory(&verdict->error);
    gas_spline_destroy(spline);
    return NULL;
}

gas_spline *gas_spline_create(const gas_spline_desc *desc, gas_error *error) {
    desc = GASI_OR_ZEROED(gas_spline_desc, desc);
    if (gasi_check_keys(&GASI_SPLINE_KEYS, desc, error) != GAS_OK) return NULL;
    gasi_verdict verdict;
    gas_spline *spline = gasi_build_spline(desc, &verdict);
    if (!spline) gasi_give_verdict(&verdict, error);
    return spline;
}

void gas_spline_destroy(gas_spline *spline) {
    if (!spline) return;
    gasi_memory *memory = &spline->memory;
    gasi_release(memory, spline->frames, spline->pieces.count * sizeof *spline->frames);
    gasi_array_free(memory, &spline->pieces, sizeof(gasi_piece));
    gasi_release(memory, spline->segments, spline->segment_count * sizeof *spline->segments);
    gasi_release(memory, spline->points, spline->point_count * sizeof *spline->points);
    gasi_release(memory, spline, sizeof *spline);
}
