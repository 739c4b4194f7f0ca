/* Checking and building routes. */
#include "path/route.h"

#include "core/random.h"
#include "path/keys.h"

enum { RANDOM_PERIOD = 4096, WANDER_SECONDS = 5 };

static bool check_spacing(const gas_route_desc *desc, gasi_verdict *verdict) {
    if (!desc->path || desc->move_spacing == 0) return true;
    for (uint32_t i = 0; i < desc->path->segment_count; i++)
        if (desc->path->segments[i].length > (double)desc->move_spacing * GAS_MAX_MOVES_PER_LEG)
            return gasi_blame(verdict, &desc->move_spacing, GAS_ERROR_LIMIT,
                              "it cuts the leg from point %u into more than the limit of %d moves",
                              (unsigned)i, GAS_MAX_MOVES_PER_LEG);
    return true;
}

static bool check_waits(const gas_route_desc *desc, gasi_verdict *verdict) {
    const size_t points = gas_spline_point_count(desc->path);
    const gasi_items waits = GASI_ITEMS_OF(desc->waits);
    for (size_t i = 0; i < waits.count; i++) {
        gas_route_wait wait;
        GASI_COPY_ITEM(&wait, desc->waits, i);
        if (wait.point >= points)
            return gasi_blame(verdict, gasi_item_of(waits, i, sizeof wait), GAS_ERROR_INVALID,
                              "it is %zu, but the path has %zu points", wait.point, points);
    }
    return true;
}

static void fill_defaults(gas_route_desc *desc) {
    if (!gas_spline_point_count(desc->path)) desc->path = NULL;
    if (desc->speed == 0) desc->speed = 1;
    if (desc->wander_radius == 0)
        desc->wander_radius =
            (float)gasi_within((double)desc->speed * WANDER_SECONDS, 0, GAS_MAX_COORDINATE);
    if (!desc->retry_delay) desc->retry_delay = GAS_SECOND;
}

static bool goes_somewhere(const gas_route_desc *desc) {
    const gas_spline *path = desc->path;
    if (!desc->point_to_point) return path->length > 0;
    for (uint32_t i = 1; i < path->point_count; i++)
        if (gas_vec3_distance(path->points[i], path->points[0]) > 0) return true;
    return false;
}

static void describe(gas_route *route) {
    const gas_route_desc *desc = &route->desc;
    const bool travels = desc->path && goes_somewhere(desc);
    route->point_count = travels ? desc->path->point_count : 1;
    route->segment_count = travels ? desc->path->segment_count : 0;

    uint32_t lap = route->point_count;
    if (travels && desc->order == GAS_ROUTE_PING_PONG) lap = 2 * lap - 2;
    const bool random = desc->extra_wait || !desc->path;
    route->period = random ? (RANDOM_PERIOD + lap - 1) / lap * lap : 1;

    const uint64_t manner =
        (uint64_t)desc->order << 2 | (uint64_t)desc->reversed << 1 | (uint64_t)desc->point_to_point;
    route->stamp = gasi_hash_add(desc->path ? desc->path->stamp : 0, manner) << 1;
    if (desc->host_moves) route->stamp |= GASI_HOST_MOVES;
}

static void read_waits(gas_route *route) {
    gas_route_desc *desc = &route->desc;
    for (uint32_t i = 0; i < route->point_count; i++)
        route->waits[i] = desc->wait;
    for (size_t i = 0; i < desc->waits.count; i++) {
        gas_route_wait *wait = &route->listed_waits[i];
        GASI_COPY_ITEM(wait, desc->waits, i);
        if (wait->point < route->point_count) route->waits[wait->point] = wait->wait;
    }
    desc->waits.items = route->listed_waits;
    desc->waits.stride = sizeof *route->listed_waits;
}

gas_route *gasi_build_route(const gas_route_desc *desc, gasi_verdict *verdict) {
    *verdict = (gasi_verdict){.keys = &GASI_ROUTE_KEYS, .desc = desc};
    gas_route made = {.desc = *desc};
    if (!check_spacing(desc, verdict) || !check_waits(desc, verdict) ||
        !gasi_memory_init(&made.memory, desc->allocator, &verdict->error))
        return NULL;
    fill_defaults(&made.desc);
    describe(&made);

    gas_route *route = gasi_allocate(&made.memory, sizeof made);
    if (route) {
        *route = made;
        route->waits = gasi_allocate(&route->memory, made.point_count * sizeof *made.waits);
        route->listed_waits =
            gasi_allocate(&route->memory, made.desc.waits.count * sizeof *made.listed_waits);
    }
    if (route && route->waits && route->listed_waits) {
        read_waits(route);
        return route;
    }
    gasi_set_no_memory(&verdict->error);
    gas_route_destroy(route);
    return NULL;
}

gas_route *gas_route_create(const gas_route_desc *desc, gas_error *error) {
    desc = GASI_OR_ZEROED(gas_route_desc, desc);
    if (gasi_check_keys(&GASI_ROUTE_KEYS, desc, error) != GAS_OK) return NULL;
    gasi_verdict verdict;
    gas_route *route = gasi_build_route(desc, &verdict);
    if (!route) gasi_give_verdict(&verdict, error);
    return route;
}

void gas_route_destroy(gas_route *route) {
    if (!route) return;
    gasi_release(&route->memory, route->waits, route->point_count * sizeof *route->waits);
    gasi_release(&route->memory, route->listed_waits,
                 route->desc.waits.count * sizeof *route->listed_waits);
    gasi_release(&route->memory, route, sizeof *route);
}

const gas_route_desc *gas_route_definition(const gas_route *route) {
    return route ? &route->desc : NULL;
}
