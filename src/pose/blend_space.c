/* Samples are snapped to a fine grid, where every test of sides and crossings is exact, and joined
 * shortest edge first. With an axis that wraps, that is done on a cylinder, so there is no seam. */
#include "pose/blend_space.h"

#include <math.h>
#include <stdlib.h>

/* An axis's range, or its period, is GRID steps. An edge may span MOST_LAPS periods. */
enum { GRID = 1 << 24, MOST_LAPS = 2 };

typedef struct corner {
    int64_t x, y;
    int sample;
} corner;

typedef struct edge {
    corner from, to;
} edge;

typedef struct triangle {
    corner corners[3]; /* Counter-clockwise. */
} triangle;

struct gas_blend_space {
    gasi_owner owner;
    bool swapped; /* So that the axis that wraps is always x. */
    int laps;     /* How many copies to look at on each side. */
    double low[2], range[2];
    corner *corners;
    edge *edges;
    triangle *triangles;
    size_t corner_count, edge_count, triangle_count;
};

/* Twice the area; above 0 if c is to the left of the line from a to b. */
static int64_t area(corner a, corner b, corner c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* The dot product of a to b and a to c. */
static int64_t along(corner a, corner b, corner c) {
    return (b.x - a.x) * (c.x - a.x) + (b.y - a.y) * (c.y - a.y);
}

static corner shifted(corner point, int laps) {
    point.x += (int64_t)laps * GRID;
    return point;
}

static corner snap(const gas_blend_space *space, float x, float y) {
    const double given[] = {space->swapped ? y : x, space->swapped ? x : y};
    int64_t steps[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const bool wraps = !axis && space->laps;
        double offset = (isfinite(given[axis]) ? given[axis] : 0) - space->low[axis];
        if (wraps) offset = fmod(offset, space->range[axis]);
        const double share = fmax(-32, fmin(32, offset / space->range[axis]));
        steps[axis] = (int64_t)floor(share * GRID + 0.5);
        if (wraps) steps[axis] = (steps[axis] + GRID) % GRID;
    }
    return (corner){steps[0], steps[1], 0};
}

static bool add_corners(gasi_builder *builder, gas_blend_space *space,
                        const gas_blend_point *samples, size_t count, float period) {
    double high[2] = {0};
    for (size_t i = 0; i < count; i++) {
        const double given[] = {space->swapped ? samples[i].y : samples[i].x,
                                space->swapped ? samples[i].x : samples[i].y};
        for (size_t axis = 0; axis < 2; axis++) {
            if (!i || given[axis] < space->low[axis]) space->low[axis] = given[axis];
            if (!i || given[axis] > high[axis]) high[axis] = given[axis];
        }
    }
    for (size_t axis = 0; axis < 2; axis++)
        space->range[axis] = high[axis] > space->low[axis] ? high[axis] - space->low[axis] : 1;
    if (space->laps) space->range[0] = period;
    for (size_t i = 0; i < count; i++) {
        corner point = snap(space, samples[i].x, samples[i].y);
        point.sample = (int)i;
        const corner *same = space->corners;
        while (same < space->corners + space->corner_count &&
               (same->x != point.x || same->y != point.y))
            same++;
        if (same == space->corners + space->corner_count)
            space->corners[space->corner_count++] = point;
        else if (!space->laps || (samples[same->sample].x == samples[i].x &&
                                  samples[same->sample].y == samples[i].y))
            return GASI_REFUSE(builder, GAS_ERROR_DUPLICATE,
                               "samples %d and %zu are at the same place", same->sample, i);
    }
    return true;
}

static int compare_edges(const void *first, const void *second) {
    const edge *a = first;
    const edge *b = second;
    const int64_t gaps[] = {along(a->from, a->to, a->to) - along(b->from, b->to, b->to),
                            a->from.x - b->from.x, a->from.y - b->from.y, a->to.x - b->to.x,
                            a->to.y - b->to.y};
    for (size_t i = 0; i < GASI_COUNT(gaps); i++)
        if (gaps[i]) return gaps[i] < 0 ? -1 : 1;
    return 0;
}

static bool straddles(corner a, corner b, corner c, corner d) {
    const int64_t first = area(a, b, c);
    const int64_t second = area(a, b, d);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static bool is_clear(const gas_blend_space *space, edge line) {
    for (int lap = -space->laps; lap <= space->laps; lap++) {
        for (size_t i = 0; i < space->edge_count; i++) {
            const corner from = shifted(space->edges[i].from, lap);
            const corner to = shifted(space->edges[i].to, lap);
            if (straddles(line.from, line.to, from, to) && straddles(from, to, line.from, line.to))
                return false;
        }
        for (size_t i = 0; i < space->corner_count; i++) {
            const corner point = shifted(space->corners[i], lap);
            if (!area(line.from, line.to, point) && along(point, line.from, line.to) < 0)
                return false;
        }
    }
    return true;
}

static bool precedes(corner a, corner b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

/* Each edge starts on the first lap, and runs toward greater x. */
static bool add_edges(gasi_builder *builder, gas_blend_space *space) {
    const size_t corners = space->corner_count;
    edge *offered = gasi_build_borrow(builder, corners * corners * (MOST_LAPS + 1), sizeof(edge));
    space->edges = gasi_build_keep(builder, 3 * corners, sizeof(edge));
    if (!offered || !space->edges) return false;
    size_t count = 0;
    for (size_t i = 0; i < corners * corners; i++) {
        for (int lap = 0; lap <= space->laps; lap++) {
            const edge line = {space->corners[i / corners],
                               shifted(space->corners[i % corners], lap)};
            if (precedes(line.from, line.to)) offered[count++] = line;
        }
    }
    qsort(offered, count, sizeof *offered, compare_edges);
    for (size_t i = 0; i < count && space->edge_count < 3 * corners; i++)
        if (is_clear(space, offered[i])) space->edges[space->edge_count++] = offered[i];
    return true;
}

static bool are_joined(const gas_blend_space *space, corner a, corner b) {
    const edge line = precedes(a, b) ? (edge){a, b} : (edge){b, a};
    for (const edge *known = space->edges; known < space->edges + space->edge_count; known++)
        if (known->from.sample == line.from.sample && known->to.sample == line.to.sample &&
            known->to.x - known->from.x == line.to.x - line.from.x)
            return true;
    return false;
}

/* A triangle is found from its first corner, as the smallest to the left of its lower edge. */
static bool add_triangles(gasi_builder *builder, gas_blend_space *space) {
    space->triangles = gasi_build_keep(builder, space->edge_count, sizeof(triangle));
    for (size_t i = 0; space->triangles && i < space->edge_count; i++) {
        const edge base = space->edges[i];
        triangle *found = &space->triangles[space->triangle_count];
        int64_t smallest = INT64_MAX;
        for (const edge *side = space->edges; side < space->edges + space->edge_count; side++) {
            const int64_t size = area(base.from, base.to, side->to);
            if (side->from.sample != base.from.sample || size <= 0 || size >= smallest ||
                !are_joined(space, base.to, side->to))
                continue;
            smallest = size;
            *found = (triangle){{base.from, base.to, side->to}};
        }
        space->triangle_count += smallest < INT64_MAX;
    }
    return space->triangles != NULL;
}

static bool build(gasi_builder *builder, gas_blend_space *space, const gas_blend_space_desc *desc) {
    const float period = desc->x_period + desc->y_period;
    if (desc->x_period > 0 && desc->y_period > 0)
        return GASI_REFUSE(builder, GAS_ERROR_INVALID, "only one axis may wrap");
    space->swapped = desc->y_period > 0;
    space->laps = period > 0 ? MOST_LAPS : 0;
    space->corners = gasi_build_keep(builder, desc->samples.count, sizeof(corner));
    return space->corners &&
           add_corners(builder, space, desc->samples.items, desc->samples.count, period) &&
           add_edges(builder, space) && add_triangles(builder, space);
}

gas_blend_space *gasi_build_blend_space(gasi_builder *builder, const gas_blend_space_desc *desc) {
    gas_blend_space *space = gasi_build_keep(builder, 1, sizeof *space);
    return space && build(builder, space, desc) ? space : NULL;
}

gas_blend_space *gas_blend_space_create(const gas_blend_space_desc *desc, gas_error *error) {
    gasi_builder builder = {0};
    const gas_allocator allocator = GASI_OR_ZEROED(gas_blend_space_desc, desc)->allocator;
    gas_blend_space *space = gasi_build_begin(&builder, sizeof *space, allocator);
    const gas_blend_space_desc *own = gasi_build_accept(&builder, &GASI_BLEND_SPACE_KEYS, desc);
    if (own) build(&builder, space, own);
    return gasi_build_end(&builder, error);
}

void gas_blend_space_destroy(gas_blend_space *space) {
    gasi_owner_destroy(space);
}

/* ---- Weights ---- */

/* One sample can be at two corners, a lap apart. */
static void add_weight(gas_blend_weights *result, int sample, double weight) {
    if (weight <= 0) return;
    size_t at = 0;
    while (at < result->count && result->samples[at] < sample)
        at++;
    if (at == result->count || result->samples[at] != sample) {
        for (size_t i = result->count++; i > at; i--) {
            result->samples[i] = result->samples[i - 1];
            result->weights[i] = result->weights[i - 1];
        }
        result->samples[at] = sample;
        result->weights[at] = 0;
    }
    result->weights[at] += (float)weight;
}

static gas_blend_weights on_nearest_edge(const gas_blend_space *space, corner point) {
    edge nearest = {space->corners[0], space->corners[0]};
    double nearest_share = 0;
    double least = INFINITY;
    for (int lap = space->laps ? -1 : 0; lap <= space->laps; lap++) {
        const corner at = shifted(point, lap);
        for (const edge *line = space->edges; line < space->edges + space->edge_count; line++) {
            const double length = (double)along(line->from, line->to, line->to);
            const double share = fmax(0, fmin(1, (double)along(line->from, line->to, at) / length));
            const double x =
                (double)(line->from.x - at.x) + share * (double)(line->to.x - line->from.x);
            const double y =
                (double)(line->from.y - at.y) + share * (double)(line->to.y - line->from.y);
            if (x * x + y * y >= least) continue;
            least = x * x + y * y;
            nearest = *line;
            nearest_share = share;
        }
    }
    gas_blend_weights result = {0};
    add_weight(&result, nearest.from.sample, 1 - nearest_share);
    add_weight(&result, nearest.to.sample, nearest_share);
    return result;
}

gas_blend_weights gas_blend_space_weights(const gas_blend_space *space, float x, float y) {
    gas_blend_weights result = {0};
    if (!space) return result;
    const corner point = snap(space, x, y);
    for (int lap = 0; lap <= space->laps; lap++) {
        const corner at = shifted(point, lap);
        for (size_t i = 0; i < space->triangle_count; i++) {
            const corner *corners = space->triangles[i].corners;
            const int64_t areas[] = {area(corners[1], corners[2], at),
                                     area(corners[2], corners[0], at),
                                     area(corners[0], corners[1], at)};
            if (areas[0] < 0 || areas[1] < 0 || areas[2] < 0) continue;
            for (size_t k = 0; k < 3; k++)
                add_weight(&result, corners[k].sample,
                           (double)areas[k] / (double)(areas[0] + areas[1] + areas[2]));
            return result;
        }
    }
    return on_nearest_edge(space, point);
}
