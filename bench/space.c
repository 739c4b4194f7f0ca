/* Overlaps and rays in a crowd on a plane, and in one ten times as large at the same density. */
#include "bench.h"

#include <math.h>

enum { USUAL = 1000, SEARCHES = 4096, AREA_EACH = 16 };
static const float BODY = 0.5F;
static const float REACH = 6;
static const float RAY = 20;

typedef struct probe {
    gas_vec3 from;
    gas_vec3 to;
    size_t near; /* These two are by the model. */
    size_t in_line;
} probe;

typedef struct crowd {
    gas_world *world;
    probe probes[SEARCHES];
} crowd;

static float between(float least, float most) {
    return least + (most - least) * (float)pick(1 << 24) / (1 << 24);
}

static gas_vec3 point_between(float least, float most) {
    const float x = between(least, most);
    return (gas_vec3){x, 0, between(least, most)};
}

static float distance_from_ray(const probe *ray, gas_vec3 point) {
    const gas_vec3 way = gas_vec3_sub(ray->to, ray->from);
    const float share = gas_vec3_dot(gas_vec3_sub(point, ray->from), way) / gas_vec3_dot(way, way);
    return gas_vec3_distance(point, gas_vec3_add_scaled(ray->from, way, gas_clampf(share, 0, 1)));
}

/* False if anyone is so close to an edge that rounding would decide. */
static bool count_by_scan(probe *asked, const gas_vec3 *places, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float from_sphere = gas_vec3_distance(asked->from, places[i]) - REACH - BODY;
        if (from_sphere > RAY) continue;
        const float from_ray = distance_from_ray(asked, places[i]) - BODY;
        if (fabsf(from_sphere) < 0.001F || fabsf(from_ray) < 0.001F) return false;
        asked->near += from_sphere < 0;
        asked->in_line += from_ray < 0;
    }
    return true;
}

/* No search reaches the crowd's edge, so both sizes find as many. */
static void gather_crowd(crowd *c, const gas_defs *defs, size_t count) {
    const float side = sqrtf((float)(count * AREA_EACH));
    gas_vec3 *places = allocate(count, sizeof *places);
    c->world = gas_world_create(defs, NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        places[i] = point_between(0, side);
        gas_set_placement(c->world, gas_actor_create(c->world, 1 + i),
                          (gas_placement){places[i], .radius = BODY});
    }
    for (probe *asked = c->probes; asked < c->probes + SEARCHES;) {
        const gas_vec3 from = point_between(RAY, side - RAY);
        const float angle = between(0, 2 * GAS_PIF);
        const gas_vec3 way = {cosf(angle), 0, sinf(angle)};
        *asked = (probe){from, .to = gas_vec3_add_scaled(from, way, RAY)};
        asked += count_by_scan(asked, places, count);
    }
    free(places);
}

/* These two give how many searches agree with the model. */

static uint64_t overlap_in(const crowd *c) {
    uint64_t right = 0;
    gas_target found[32];
    for (const probe *asked = c->probes; asked < c->probes + SEARCHES; asked++) {
        const gas_search search = {{.radius = REACH}, .place.position = asked->from};
        right += gas_find_actors(c->world, &search, found, COUNT(found)) == asked->near;
    }
    return right;
}

static uint64_t cast_in(const crowd *c) {
    uint64_t right = 0;
    gas_contact met[32];
    for (const probe *asked = c->probes; asked < c->probes + SEARCHES; asked++)
        right += gas_sweep(c->world, asked->from, asked->to, 0, met, COUNT(met)) == asked->in_line;
    return right;
}

static uint64_t overlap_usual(void *crowds) {
    return overlap_in(crowds);
}

static uint64_t overlap_ten_times(void *crowds) {
    return overlap_in((crowd *)crowds + 1);
}

static uint64_t ray_usual(void *crowds) {
    return cast_in(crowds);
}

static uint64_t ray_ten_times(void *crowds) {
    return cast_in((crowd *)crowds + 1);
}

void bench_space(void) {
    static const struct {
        const char *name;
        uint64_t (*usual)(void *crowds);
        uint64_t (*ten_times)(void *crowds);
    } JOBS[] = {{"grow_overlap", overlap_usual, overlap_ten_times},
                {"grow_ray", ray_usual, ray_ten_times}};
    for (size_t i = 0; i < COUNT(JOBS); i++) {
        if (!wanted(JOBS[i].name)) continue;
        gas_defs *defs = gas_defs_create(NULL, NULL);
        require(gas_defs_freeze(defs) == GAS_OK, gas_defs_error(defs)->message);
        crowd *crowds = allocate(2, sizeof *crowds);
        gather_crowd(&crowds[0], defs, USUAL);
        gather_crowd(&crowds[1], defs, 10 * (size_t)USUAL);
        run_race(&(race){JOBS[i].name,
                         "ns",
                         SEARCHES,
                         SEARCHES,
                         crowds,
                         {{NULL, JOBS[i].usual}, {"x10", JOBS[i].ten_times}}});
        gas_world_destroy(crowds[0].world);
        gas_world_destroy(crowds[1].world);
        gas_defs_destroy(defs);
        free(crowds);
    }
}
