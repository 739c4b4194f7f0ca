/* The shapes, the grid and the walls, each against a slow way to the same answer. */
#include "../support/stage.h"

static uint64_t seed;
static const gas_vec3 UP = {0, 1, 0};

static float between(float low, float high) {
    return low + (high - low) * (float)pick(&seed, 1 << 16) / (1 << 16);
}

/* One in six is 0. */
static float size_up_to(float most) {
    return pick(&seed, 6) ? between(0, most) : 0;
}

static gas_vec3 point_within(float reach, bool flat) {
    const float x = between(-reach, reach);
    const float y = flat ? 0 : between(-reach, reach);
    return (gas_vec3){x, y, between(-reach, reach)};
}

static gas_shape any_shape(float most) {
    gas_shape shape = {.kind = (gas_shape_kind)pick(&seed, GAS_SHAPE_RING + 1)};
    shape.radius = size_up_to(most);
    shape.inner_radius = size_up_to(shape.radius);
    shape.angle = size_up_to(7);
    shape.length = size_up_to(2 * most);
    shape.width = size_up_to(most);
    shape.height = size_up_to(most);
    return shape;
}

/* ---- Shapes, against a cloud of their points ---- */

enum { STEPS = 14 };

/* For a shape at the origin that faces along x. Each share is from 0 to 1. */
static gas_vec3 point_of(const gas_shape *shape, float a, float b, float c) {
    if (shape->kind == GAS_SHAPE_BOX) {
        const float height = shape->height > 0 ? shape->height : fmaxf(shape->length, shape->width);
        return (gas_vec3){(a - 0.5F) * shape->length, (b - 0.5F) * height,
                          (c - 0.5F) * shape->width};
    }
    float ahead = a * shape->length;
    float aside = b * shape->width / 2;
    if (shape->kind != GAS_SHAPE_LINE) {
        const float inner = shape->kind == GAS_SHAPE_RING ? shape->inner_radius : 0;
        const float half =
            shape->kind == GAS_SHAPE_CONE ? fminf(shape->angle / 2, GAS_PIF) : GAS_PIF;
        const float distance = gas_lerpf(inner, shape->radius, a);
        ahead = distance * cosf(b * half);
        aside = distance * sinf(b * half);
    }
    return (gas_vec3){ahead, aside * cosf(2 * GAS_PIF * c), aside * sinf(2 * GAS_PIF * c)};
}

/* Searches a lattice of its points, and then ever finer ones round the best. */
static float distance_to(const gas_shape *shape, gas_vec3 point) {
    float best[3] = {0.5F, 0.5F, 0.5F};
    float least = INFINITY;
    for (int round = 0; round < 4; round++) {
        const float width = powf(0.25F, (float)round);
        const float around[] = {best[0], best[1], best[2]};
        const int steps = round ? STEPS / 2 : STEPS;
        for (int i = 0; i < (steps + 1) * (steps + 1) * (steps + 1); i++) {
            float shares[3];
            for (int axis = 0, rest = i; axis < 3; axis++, rest /= steps + 1) {
                shares[axis] =
                    around[axis] + width * ((float)(rest % (steps + 1)) / (float)steps - 0.5F);
                if (axis < 2 || shape->kind == GAS_SHAPE_BOX)
                    shares[axis] = gas_clampf(shares[axis], 0, 1);
            }
            const float distance =
                gas_vec3_distance(point, point_of(shape, shares[0], shares[1], shares[2]));
            if (distance < least) memcpy(best, shares, sizeof best);
            least = fminf(least, distance);
        }
    }
    return least;
}

TEST(a_sphere_meets_a_shape_just_when_it_reaches_the_nearest_of_its_points) {
    seed = 1;
    for (uint64_t round = setting("GASKIT_ROUNDS", 400); round; round--) {
        const gas_shape shape = any_shape(4);
        const gas_vec3 local =
            pick(&seed, 20) ? point_within(5, pick(&seed, 2)) : (gas_vec3){0, 0, 0};
        const float gap = distance_to(&shape, local);

        const gas_vec3 ahead = gas_vec3_normalize(point_within(1, pick(&seed, 2)));
        const gas_vec3 right = gas_vec3_normalize(gas_vec3_cross(ahead, UP));
        const gas_placement at = {point_within(50, false), .facing = gas_vec3_scale(ahead, 3)};
        gas_vec3 centre = gas_vec3_add_scaled(at.position, ahead, local.x);
        centre = gas_vec3_add_scaled(centre, gas_vec3_cross(right, ahead), local.y);
        centre = gas_vec3_add_scaled(centre, right, local.z);
        assert_true(gas_shape_meets(&shape, at, UP, centre, gap + 0.001F));
        if (gap > 0.15F) assert_false(gas_shape_meets(&shape, at, UP, centre, gap - 0.15F));
    }
}

/* ---- The grid, against a scan of everyone ---- */

enum { CROWD = 120 };

typedef struct field {
    float unit;
    gas_vec3 middle;
    bool flat;
    gas_actor actors[CROWD];
} field;

static gas_vec3 spot_in(const field *in) {
    /* Some are at whole numbers, so that they coincide and lie on the edges of cells. */
    gas_vec3 spot = point_within(40, in->flat);
    if (!pick(&seed, 4)) spot = (gas_vec3){8 * roundf(spot.x / 8), 0, 8 * roundf(spot.z / 8)};
    return gas_vec3_add_scaled(in->middle, spot, in->unit);
}

static void stir(field *in) {
    const size_t which = pick(&seed, CROWD);
    gas_actor *actor = &in->actors[which];
    if (!gas_actor_exists(world, *actor)) *actor = gas_actor_create(world, 100 + which);
    gas_placement next = gas_placement_of(world, *actor);
    const uint32_t move = next.facing.x == 0 ? 0 : pick(&seed, 8);
    if (move < 2) {
        const float radius = size_up_to(pick(&seed, 10) ? 1 : 30) * in->unit;
        next = (gas_placement){spot_in(in), {1, 0, 0}, radius};
        if (!pick(&seed, 200)) next.position.x = -3e37F;
        assert_ok(gas_set_placement(world, *actor, next));
    } else if (move == 2) {
        assert_ok(gas_actor_destroy(world, *actor));
    } else {
        const gas_vec3 step = point_within(2 * in->unit, in->flat);
        assert_ok(gas_set_position(world, *actor, gas_vec3_add(next.position, step)));
    }
}

static void check_overlap(const field *in) {
    gas_search search = {.shape = any_shape((pick(&seed, 20) ? 8.0F : 200.0F) * in->unit)};
    search.place.position = spot_in(in);
    search.place.facing = point_within(size_up_to(1), in->flat);
    gas_target found[CROWD];
    const size_t count = gas_find_actors(world, &search, found, CROWD);
    size_t expected = 0;
    for (size_t i = 0; i < CROWD; i++) {
        if (!gas_actor_exists(world, in->actors[i])) continue;
        const gas_placement body = gas_placement_of(world, in->actors[i]);
        expected += gas_shape_meets(&search.shape, search.place, UP, body.position, body.radius);
    }
    assert_int_equal(count, expected);
    for (size_t i = 0; i < count; i++) {
        const gas_placement body = gas_placement_of(world, found[i].actor);
        assert_true(gas_shape_meets(&search.shape, search.place, UP, body.position, body.radius));
        if (!i) continue;
        const float before = gas_vec3_distance(search.place.position, found[i - 1].point);
        const float now = gas_vec3_distance(search.place.position, found[i].point);
        assert_true(before < now || (before == now && gas_actor_key(world, found[i - 1].actor) <
                                                          gas_actor_key(world, found[i].actor)));
    }
}

static double distance_from_segment(gas_vec3 point, gas_vec3 from, gas_vec3 to) {
    const double way[] = {(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
    const double off[] = {(double)point.x - from.x, (double)point.y - from.y,
                          (double)point.z - from.z};
    const double squared = way[0] * way[0] + way[1] * way[1] + way[2] * way[2];
    const double along = off[0] * way[0] + off[1] * way[1] + off[2] * way[2];
    const double share = squared > 0 ? fmin(fmax(along / squared, 0), 1) : 0;
    return hypot(hypot(off[0] - share * way[0], off[1] - share * way[1]), off[2] - share * way[2]);
}

static void check_sweep(const field *in) {
    const gas_vec3 from = spot_in(in);
    const gas_vec3 to = pick(&seed, 20) ? spot_in(in) : from;
    const float radius = pick(&seed, 2) ? size_up_to(3) * in->unit : 0;
    const double rounding = 1e-3 * in->unit + 1e-6 * gas_vec3_length(in->middle);
    gas_contact met[CROWD];
    const size_t count = gas_sweep(world, from, to, radius, met, CROWD);
    for (size_t i = 0; i < CROWD; i++) {
        if (!gas_actor_exists(world, in->actors[i])) continue;
        const gas_placement body = gas_placement_of(world, in->actors[i]);
        const double gap = distance_from_segment(body.position, from, to) - body.radius - radius;
        size_t times = 0;
        for (size_t k = 0; k < count; k++)
            times += met[k].hit.actor.id == in->actors[i].id;
        if (fabs(gap) > rounding) assert_int_equal(times, gap < 0);
    }
    for (size_t k = 0; k < count; k++) {
        const gas_placement body = gas_placement_of(world, met[k].hit.actor);
        const gas_vec3 then =
            gas_vec3_add_scaled(from, gas_vec3_direction(from, to), met[k].distance);
        const double gap = gas_vec3_distance(then, body.position) - body.radius - radius;
        assert_true(gap < rounding && (gap > -rounding || met[k].distance < rounding));
        assert_true(!k || met[k - 1].distance <= met[k].distance);
    }
}

TEST(the_grid_finds_what_a_scan_does_in_any_unit_and_however_far_out) {
    static const float UNITS[] = {1, 100, 1e-3F, 1e-9F, 1e7F, 1e30F};
    for (uint64_t game = 0; game < setting("GASKIT_ROUNDS", 24); game++) {
        seed = game + 1;
        field in = {UNITS[game % COUNT(UNITS)], .flat = game / COUNT(UNITS) % 2};
        in.middle.x = game / COUNT(UNITS) % 4 > 1 ? -3000 * in.unit : 0;
        start("tags: Unused");
        for (size_t round = 0; round < 600; round++) {
            stir(&in);
            if (round % 3 == 1) check_overlap(&in);
            if (round % 3 == 2) check_sweep(&in);
        }
        assert_ok(gas_world_validate(world));
        assert_int_equal(errors, 0);
        clean_up_now();
    }
}

TEST(what_is_aimed_at_an_actor_of_no_size_meets_it_from_anywhere) {
    seed = 1;
    start("tags: Unused");
    for (uint64_t round = setting("GASKIT_ROUNDS", 2000); round; round--) {
        const gas_vec3 from = point_within(pick(&seed, 2) ? 10 : 5000, false);
        const gas_vec3 at = gas_vec3_add(from, point_within(50, pick(&seed, 2)));
        const gas_vec3 facing = gas_vec3_direction(from, at);
        const float length = gas_vec3_distance(from, at) * (pick(&seed, 2) ? 1 : between(1, 9));
        assert_ok(gas_set_position(world, orc, at));
        const gas_vec3 to = gas_vec3_add_scaled(from, facing, length);
        assert_int_equal(gas_sweep(world, from, to, 0, NULL, 0), 1);
        gas_search search = {{GAS_SHAPE_LINE, .length = length}, {from, .facing = facing}};
        assert_int_equal(gas_find_actors(world, &search, NULL, 0), 1);
        search.shape = (gas_shape){GAS_SHAPE_BOX, .length = 2 * length};
        assert_int_equal(gas_find_actors(world, &search, NULL, 0), 1);
    }
}

/* ---- Walls, against small steps ---- */

static double distance_to_wall(const gas_wall *wall, gas_vec3 point) {
    const double x = point.x - (wall->from.x + wall->to.x) / 2.0;
    const double z = point.z - (wall->from.z + wall->to.z) / 2.0;
    const double turn = atan2((double)wall->to.z - wall->from.z, (double)wall->to.x - wall->from.x);
    const double length = gas_vec3_distance(wall->from, wall->to) + wall->thickness;
    const double along = fmax(fabs(x * cos(turn) + z * sin(turn)) - length / 2, 0);
    const double across = fmax(fabs(z * cos(turn) - x * sin(turn)) - wall->thickness / 2.0, 0);
    const double above = wall->height > 0 ? fmaxf(fmaxf(point.y - wall->height, -point.y), 0) : 0;
    return hypot(hypot(along, across), above);
}

static double distance_to_walls(const gas_wall *walls, size_t count, gas_vec3 point) {
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        least = fmin(least, distance_to_wall(&walls[i], point));
    return least;
}

TEST(a_sweep_stops_where_small_steps_first_touch_a_wall) {
    gas_wall walls[30];
    seed = 7;
    start("tags: Unused");
    for (gas_wall *wall = walls; wall < walls + COUNT(walls); wall++) {
        wall->from = point_within(40, true);
        wall->to = gas_vec3_add(wall->from, point_within(size_up_to(15), true));
        wall->thickness = size_up_to(2);
        wall->height = pick(&seed, 2) ? between(1, 4) : 0;
        assert_ok(gas_add_wall(world, OWNER, wall));
    }
    size_t stopped = 0;
    for (uint64_t round = setting("GASKIT_ROUNDS", 600); round; round--) {
        gas_vec3 from = point_within(40, true);
        from.y = between(-1, 5);
        gas_vec3 to = gas_vec3_add(from, point_within(25, true));
        to.y = pick(&seed, 2) ? from.y : between(-1, 5);
        const float radius = size_up_to(2);
        if (distance_to_walls(walls, COUNT(walls), from) < radius + 0.01) continue;

        gas_contact met;
        const bool is_stopped = gas_sweep(world, from, to, radius, &met, 1);
        const gas_vec3 way = gas_vec3_direction(from, to);
        const double end = is_stopped ? met.distance : gas_vec3_distance(from, to);
        /* A step as long as the gap passes through nothing, so these come up to the first wall. */
        double gone = 0;
        double gap = 1;
        for (size_t step = 0; step < 2000 && gone < end && gap > 1e-4; step++) {
            gap = distance_to_walls(walls, COUNT(walls),
                                    gas_vec3_add_scaled(from, way, (float)gone)) -
                  radius;
            gone += gap;
        }
        assert_true(gone > end - 0.05);
        if (radius == 0) assert_int_equal(gas_can_see(world, from, to), !is_stopped);
        if (!is_stopped) continue;
        stopped++;
        const gas_vec3 centre = gas_vec3_add_scaled(from, way, met.distance);
        assert_true(fabs(distance_to_walls(walls, COUNT(walls), centre) - radius) < 1e-3);
        assert_true(distance_to_walls(walls, COUNT(walls), met.hit.point) < 1e-3);
        assert_true(gas_vec3_dot(met.hit.normal, way) <= 0);
    }
    assert_true(stopped > 50);
}
