/* Splines and routes that last for a test, and a patrol's events as text. */
#ifndef TEST_PATHS_H
#define TEST_PATHS_H

#include "../math/close.h"

#define POINTS(...) .points = GAS_LIST(gas_spline_point, __VA_ARGS__)
#define SQUARE POINTS({{0, 0, 0}}, {{10, 0, 0}}, {{10, 10, 0}}, {{0, 10, 0}})
#define SPLINE(...) new_spline(&(gas_spline_desc){__VA_ARGS__})
#define ROUTE(...) new_route(&(gas_route_desc){__VA_ARGS__})
#define assert_error(error, code, part) check_error(error, code, part, __FILE__, __LINE__)

static inline void check_error(gas_error error, gas_status status, const char *part,
                               const char *file, int line) {
    check_contains(error.message, part, file, line);
    check_contains(gas_status_name(error.status), gas_status_name(status), file, line);
}

static inline void end_spline(void *spline) {
    gas_spline_destroy(spline);
}

static inline void end_route(void *route) {
    gas_route_destroy(route);
}

static inline const gas_spline *new_spline(const gas_spline_desc *desc) {
    gas_error error = {0};
    gas_spline *spline = gas_spline_create(desc, &error);
    assert_string_equal(error.message, "");
    after_test(end_spline, spline);
    return spline;
}

static inline const gas_route *new_route(const gas_route_desc *desc) {
    gas_error error = {0};
    gas_route *route = gas_route_create(desc, &error);
    assert_string_equal(error.message, "");
    after_test(end_route, route);
    return route;
}

/* Of any kind, with some points repeated. A flat one lies along a line, so it has cusps. */
static inline const gas_spline *any_spline(uint64_t *seed, float scale) {
    gas_spline_point points[7] = {0};
    gas_spline_desc desc = {.points = {points, 2 + pick(seed, COUNT(points) - 1)}};
    const gas_vec3 spread = pick(seed, 4) ? VEC(scale, scale, scale) : VEC(scale, 0, 0);
    for (size_t i = 0; i < desc.points.count; i++) {
        points[i].position = gas_vec3_multiply(any_vector(seed, -1, 1), spread);
        points[i].arrive = gas_vec3_multiply(any_vector(seed, -1, 1), spread);
        if (pick(seed, 4)) points[i].leave = gas_vec3_multiply(any_vector(seed, -1, 1), spread);
        if (i > 1 && !pick(seed, 6)) points[i].position = points[i - 1].position;
    }
    desc.kind = (gas_spline_kind)pick(seed, 4);
    desc.knots = (gas_spline_knots)pick(seed, 3);
    desc.closed = pick(seed, 2);
    if (pick(seed, 2)) desc.up = any_vector(seed, -1, 1);
    return new_spline(&desc);
}

typedef struct guard {
    const gas_route *route;
    gas_patrol patrol;
    gas_patrol_event events[256];
    size_t count; /* Of the last step. */
} guard;

static inline guard start_at(const gas_route *route, gas_vec3 position) {
    guard made = {.route = route};
    assert_ok(gas_patrol_start(&made.patrol, route, position, 7, NULL));
    return made;
}

static inline void walk(guard *walker, double seconds) {
    gas_patrol_log log = {walker->events, COUNT(walker->events)};
    assert_ok(gas_patrol_advance(&walker->patrol, walker->route, gas_seconds(seconds), &log, NULL));
    assert_int_equal(log.dropped, 0);
    walker->count = log.count;
}

/* Takes a step. Arrivals are shown as the point; then >1 departed, ?1 move, !1 failed, and "." for
 * finished. `timed` adds the departures, and each event's time. */
static inline const char *story(guard *walker, double seconds, bool timed) {
    static const char *const MARKS[] = {">", "?", "", "!", "."};
    static char text[4096];
    size_t length = 0;
    walk(walker, seconds);
    text[0] = text[1] = 0;
    for (const gas_patrol_event *event = walker->events; event < walker->events + walker->count;
         event++) {
        if (event->kind == GAS_PATROL_DEPARTED && !timed) continue;
        length += (size_t)sprintf(text + length, " %s", MARKS[event->kind]);
        if (event->kind != GAS_PATROL_FINISHED)
            length += (size_t)sprintf(text + length, "%u", (unsigned)event->point);
        if (timed) length += (size_t)sprintf(text + length, "@%g", gas_to_seconds(event->time));
    }
    return text + 1;
}

#define assert_passes(walker, seconds, text) assert_string_equal(story(walker, seconds, 0), text)
#define assert_story(walker, seconds, text) assert_string_equal(story(walker, seconds, 1), text)

/* The fields must tile the struct: a member that is left out would be missing from saves. */
static inline void assert_fields_cover(gas_state_desc state) {
    size_t end = 0;
    for (size_t i = 0; i < state.fields.count; i++) {
        const gas_field *field = &state.fields.items[i];
        assert_int_equal(field->offset, end);
        end += field->size * (field->count ? field->count : 1);
    }
    assert_int_equal(end, state.size);
    gas_defs *defs = gas_defs_create(NULL, NULL);
    assert_ok(gas_define_store(defs, &(gas_store_desc){.name = "Kept", .state = state}));
    assert_ok(gas_defs_freeze(defs));
    gas_defs_destroy(defs);
}

#endif
