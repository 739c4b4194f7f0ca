/* 10,000 patrols on 100 closed curves of 8 points, a sixtieth of a second at a time: as plain
 * data, and as actors of a world whose host takes every notice. */
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum { PATROLS = 10000, ROUTES = 100, POINTS = 8, STEPS = 120, SLICES = 500, SPEED = 4 };
enum { LONGEST_HEAD_START = 60 };

/* The model: a fine polyline through the curve, by Barry and Goldman's pyramid of blends. */
typedef struct polyline {
    gas_vec3 corners[POINTS * SLICES + 1];
    double distances[POINTS * SLICES + 1];
} polyline;

typedef struct town {
    gas_defs *defs;
    gas_patrol_kind kinds[ROUTES];
    const gas_route *routes[ROUTES];
    polyline models[ROUTES];
    size_t beat_of[PATROLS];
    gas_time head_starts[PATROLS];
    gas_vec3 expected[PATROLS];

    const gas_route *route_of[PATROLS];
    gas_patrol at_first[PATROLS];
    gas_patrol patrols[PATROLS];

    gas_world *world;
    gas_snapshot *world_at_first;
    gas_actor guards[PATROLS];
} town;

static gas_vec3 model_position(const gas_spline_point *points, size_t side, float amount) {
    gas_vec3 at[4];
    float knots[4] = {0};
    for (size_t i = 0; i < 4; i++) {
        at[i] = points[(side + POINTS - 1 + i) % POINTS].position;
        if (i) knots[i] = knots[i - 1] + sqrtf(gas_vec3_distance(at[i - 1], at[i]));
    }
    const float time = gas_lerpf(knots[1], knots[2], amount);
    for (size_t level = 1; level < 4; level++) {
        for (size_t i = 0; i + level < 4; i++) {
            const float from = level < 3 ? knots[i] : knots[1];
            const float to = level < 3 ? knots[i + level] : knots[2];
            at[i] = gas_vec3_lerp(at[i], at[i + 1], (time - from) / (to - from));
        }
    }
    return at[0];
}

static const char *name_of(size_t route) {
    static char name[32];
    (void)snprintf(name, sizeof name, "Beat%zu", route);
    return name;
}

static void define_route(town *t, size_t index) {
    gas_spline_point points[POINTS] = {0};
    for (size_t i = 0; i < POINTS; i++) {
        const float angle = 2 * GAS_PIF * (float)i / POINTS;
        const float radius = 10 + (float)pick(200) / 10;
        points[i].position =
            (gas_vec3){radius * gas_cosf(angle), (float)pick(30) / 10, radius * gas_sinf(angle)};
    }
    const char *name = name_of(index);
    gas_define_path(t->defs, &(gas_path_desc){name, GAS_ARRAY(points), .closed = true});
    gas_define_patrol(t->defs, &(gas_patrol_desc){name, .path = name, .speed = SPEED});

    polyline *model = &t->models[index];
    for (size_t i = 0; i < COUNT(model->corners); i++) {
        model->corners[i] = model_position(points, i / SLICES, (float)(i % SLICES) / SLICES);
        if (i)
            model->distances[i] = model->distances[i - 1] +
                                  gas_vec3_distance(model->corners[i - 1], model->corners[i]);
    }
}

/* The corner at or before a distance, counting on through further laps. */
static size_t model_walk(const polyline *model, double distance, gas_vec3 *position) {
    const size_t count = COUNT(model->corners) - 1;
    const size_t laps = (size_t)(distance / model->distances[count]);
    distance -= (double)laps * model->distances[count];
    size_t i = 0;
    while (i + 1 < count && model->distances[i + 1] <= distance)
        i++;
    const double amount =
        (distance - model->distances[i]) / (model->distances[i + 1] - model->distances[i]);
    *position = gas_vec3_lerp(model->corners[i], model->corners[i + 1], (float)amount);
    return laps * count + i;
}

/* So near that the model's own error could put it on the wrong side. */
static bool beside_a_point(size_t corner) {
    return (corner + 1) % SLICES < 2;
}

/* Returns how many points the model says that it will pass. */
static uint64_t place_patrol(town *t, size_t index) {
    const size_t route = pick(ROUTES);
    const polyline *model = &t->models[route];
    double head_start;
    size_t first;
    size_t last;
    do {
        head_start = pick((size_t)LONGEST_HEAD_START * 1000) / 1000.0;
        first = model_walk(model, SPEED * head_start, &t->expected[index]);
        last = model_walk(model, SPEED * (head_start + STEPS / 60.0), &t->expected[index]);
    } while (beside_a_point(first) || beside_a_point(last));
    t->beat_of[index] = route;
    t->head_starts[index] = gas_seconds(head_start);
    t->route_of[index] = t->routes[route];
    gas_patrol_start(&t->at_first[index], t->routes[route], model->corners[0], index, NULL);
    gas_patrol_advance(&t->at_first[index], t->routes[route], t->head_starts[index], NULL, NULL);
    return last / SLICES - first / SLICES;
}

static uint64_t patrol(void *subject) {
    town *t = subject;
    uint64_t arrivals = 0;
    gas_patrol_event events[8];
    memcpy(t->patrols, t->at_first, sizeof t->patrols);
    for (size_t step = 0; step < STEPS; step++) {
        for (size_t i = 0; i < PATROLS; i++) {
            gas_patrol_log log = {.events = events, .capacity = COUNT(events)};
            gas_patrol_advance(&t->patrols[i], t->route_of[i], GAS_SECOND / 60, &log, NULL);
            for (size_t j = 0; j < log.count; j++)
                arrivals += events[j].kind == GAS_PATROL_ARRIVED;
        }
    }
    return arrivals;
}

/* Each guard is held until its head start is all that is left of the longest. */
static void populate(town *t) {
    const gas_time longest = LONGEST_HEAD_START * GAS_SECOND;
    t->world = gas_world_create(t->defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL);
    require(t->world, "making a world");
    for (size_t i = 0; i < PATROLS; i++) {
        t->guards[i] = gas_actor_create(t->world, 0);
        gas_set_position(t->world, t->guards[i], t->models[t->beat_of[i]].corners[0]);
        gas_hold(t->world, t->guards[i], longest - t->head_starts[i]);
        gas_start_patrol(t->world, t->guards[i], t->kinds[t->beat_of[i]]);
    }
    gas_advance(t->world, longest);
    t->world_at_first = gas_snapshot_create(t->world);
    require(t->world_at_first, "a snapshot");
}

static uint64_t patrol_world(void *subject) {
    town *t = subject;
    uint64_t arrivals = 0;
    gas_restore(t->world, t->world_at_first);
    for (size_t step = 0; step < STEPS; step++) {
        gas_advance(t->world, GAS_SECOND / 60);
        const gas_notices notices = gas_take_notices(t->world);
        for (size_t i = 0; i < notices.count; i++) {
            const gas_notice *notice = gas_notice_at(notices, i);
            arrivals += notice->kind == GAS_NOTICE_PATROL && notice->reason == GAS_PATROL_ARRIVED;
        }
    }
    return arrivals;
}

static void require_position(const town *t, size_t index, gas_vec3 position) {
    require(gas_vec3_distance(position, t->expected[index]) < 0.005F, "a patrol's position");
}

void bench_patrols(void) {
    if (!wanted("patrol_10k") && !wanted("patrol_world_10k")) return;
    town *t = allocate(1, sizeof *t);
    uint64_t arrivals = 0;
    t->defs = gas_defs_create(NULL, NULL);
    for (size_t i = 0; i < ROUTES; i++)
        define_route(t, i);
    require(gas_defs_freeze(t->defs) == GAS_OK, "making the routes");
    for (size_t i = 0; i < ROUTES; i++) {
        t->kinds[i] = (gas_patrol_kind){gas_defs_find(t->defs, GAS_KIND_PATROL, name_of(i), NULL)};
        t->routes[i] = gas_defs_route(t->defs, t->kinds[i], NULL);
    }
    for (size_t i = 0; i < PATROLS; i++)
        arrivals += place_patrol(t, i);
    if (wanted("patrol_10k")) {
        run_race(&(race){"patrol_10k", "us", STEPS, arrivals, t, {{NULL, patrol}}});
        for (size_t i = 0; i < PATROLS; i++)
            require_position(t, i, t->patrols[i].position);
    }
    if (wanted("patrol_world_10k")) {
        populate(t);
        run_race(&(race){"patrol_world_10k", "us", STEPS, arrivals, t, {{NULL, patrol_world}}});
        for (size_t i = 0; i < PATROLS; i++)
            require_position(t, i, gas_placement_of(t->world, t->guards[i]).position);
        gas_snapshot_destroy(t->world_at_first);
        gas_world_destroy(t->world);
    }
    gas_defs_destroy(t->defs);
    free(t);
}
