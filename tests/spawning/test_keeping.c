/* Flights come out the same however they are stepped, rolled back, saved or replayed. */
#include "../save/saving.h"
#include "field.h"

#define BATTLE(damage)                                                                             \
    "stock: combat\n"                                                                              \
    "templates:\n"                                                                                 \
    "  Arrow:\n"                                                                                   \
    "    touch: {radius: 0.2, max: 2, once: volley}\n"                                             \
    "    triggers:\n"                                                                              \
    "      kind: touch\n"                                                                          \
    "      steps:\n"                                                                               \
    "        - {damage: " damage ", to: event.target}\n"                                           \
    "        - {propel: event.target, away_from: self, distance: 2, time: 0.3}\n"                  \
    "    finally: {spawn: Puddle}\n"                                                               \
    "  Puddle:\n"                                                                                  \
    "    {duration: 0.7, touch: {radius: 1}, triggers: {kind: leave, steps: {damage: 1, to: event.target}}}\n"

static float between(uint64_t *seed, float least, float most) {
    return least + (most - least) * (float)pick(seed, 10001) / 10000;
}

static void set_up_battle(uint64_t seed) {
    gas_actor foes[12];
    for (size_t i = 0; i < COUNT(foes); i++) {
        const float x = between(&seed, -7, 7);
        foes[i] = foe(x, between(&seed, -7, 7));
    }
    wall_at(8);
    wall_at(-8);
    for (int i = 0; i < 12; i++) {
        gas_move_desc flight = {(gas_move_path)pick(&seed, 4), .distance = 14, .height = 0.5F};
        flight.speed = between(&seed, 5, 60);
        flight.turn = between(&seed, -3, 3);
        flight.turn_rate = between(&seed, 0, 9);
        if (flight.path == GAS_MOVE_HOMING) flight.target = foes[pick(&seed, COUNT(foes))];
        gas_spawn(world, TEMPLATE("Arrow"),
                  &(gas_spawn_desc){{hero}, .move = &flight, .volley = 1 + pick(&seed, 4)});
    }
}

static void advance_by_steps(gas_world *in, gas_time total, gas_time step) {
    for (; total > 0; total -= step)
        assert_ok(gas_advance(in, step < total ? step : total));
    assert_ok(gas_world_validate(in));
}

static double harm_done(void) {
    double harm = 0;
    for (gas_actor each = {0}; (each = gas_actor_next(world, each)).id;)
        if (gas_has_attribute(world, each, ATTRIBUTE("Health"))) harm += 100 - health(each);
    return harm;
}

TEST(a_battle_ends_the_same_at_any_step_and_through_a_save_at_any_moment) {
    static const gas_time STEPS[] = {GAS_SECOND / 7, GAS_SECOND / 60, GAS_SECOND / 144 + 1};
    double harm = 0;
    for (uint64_t seed = 1; seed <= setting("GASKIT_ROUNDS", 12); seed++) {
        start_field(BATTLE("3"));
        set_up_battle(seed);
        const gas_time moment = (gas_time)seed * 43 * GAS_MILLISECOND % GAS_SECOND;
        const gas_blob *at_start = save_of(world);
        assert_ok(gas_advance(world, moment));
        const gas_blob *in_flight = save_of(world);
        assert_ok(gas_advance(world, 3 * GAS_SECOND - moment));
        harm += harm_done();
        for (size_t i = 0; i < COUNT(STEPS); i++) {
            gas_world *other = another_world(NULL);
            assert_ok(load(other, i ? in_flight : at_start));
            advance_by_steps(other, 3 * GAS_SECOND - gas_now(other), STEPS[i]);
            assert_ok(gas_world_compare(other, world));
        }
        clean_up_now();
    }
    assert_true(harm > 100);
}

static void cast_no_ray(gas_world *in, gas_vec3 from, gas_vec3 to, gas_hits *hits, void *user) {
    (void)in, (void)from, (void)to, (void)hits, (void)user;
}

static gas_vec3 point_near(uint64_t *seed, float centre, float size) {
    const float x = between(seed, -size, size);
    const float y = between(seed, 0, size / 20);
    return (gas_vec3){centre + x, y, between(seed, -size, size) - centre};
}

/* Moves a foe, shoots, and now and then builds a wall. Gives the seed that is left. */
static uint64_t stir(gas_world *in, uint64_t seed, float centre, float size) {
    const gas_vec3 points[] = {point_near(&seed, centre, size), point_near(&seed, centre, size)};
    const float radius = pick(&seed, 9) ? size / 40 : size / 4;
    const gas_actor moved = gas_actor_find(in, 100 + 2 + pick(&seed, 30));
    assert_ok(gas_set_placement(in, moved, (gas_placement){points[0], .radius = radius}));
    if (!pick(&seed, 20))
        assert_ok(
            gas_add_wall(in, OWNER, &(gas_wall){points[0], points[1], .thickness = radius / 4}));
    gas_move_desc flight = {(gas_move_path)pick(&seed, 4), .distance = size, .height = size / 20,
                            .target = moved};
    flight.speed = between(&seed, size / 2, 4 * size);
    flight.turn = between(&seed, -1, 1);
    gas_spawn(in, TEMPLATE("Arrow"), &(gas_spawn_desc){{hero}, points[1], .move = &flight});
    assert_ok(gas_advance(in, GAS_SECOND / 25));
    return seed;
}

/* A world with any physics of the host's sweeps every leg in full. */
TEST(the_quick_tests_of_a_way_change_nothing_at_any_scale) {
    static const float SCALES[][2] = {{0, 10}, {0, 300}, {5000, 20}, {0, 1}, {-3e6F, 1000}};
    for (uint64_t round = 0; round < setting("GASKIT_ROUNDS", 10); round++) {
        const float *scale = SCALES[round % COUNT(SCALES)];
        start_field(BATTLE("0.1"));
        for (int i = 0; i < 30; i++)
            assert_ok(gas_set_team(world, foe(scale[0], -scale[0]), (gas_team){i % 4 ? 2 : 1}));
        gas_world *slow = another_world(NULL);
        assert_ok(load(slow, save_of(world)));
        assert_ok(gas_set_physics(slow, &(gas_physics){.ray = cast_no_ray}));
        uint64_t seed = round + 1;
        for (int frame = 0; frame < 100; frame++) {
            stir(slow, seed, scale[0], scale[1]);
            seed = stir(world, seed, scale[0], scale[1]);
        }
        assert_ok(gas_world_compare(slow, world));
        assert_true(harm_done() > 0);
        clean_up_now();
    }
}

static void advance_a_little(gas_world *in, void *user) {
    (void)user;
    gas_advance(in, GAS_SECOND / 11);
}

TEST(a_battle_rolls_back) {
    start_field(BATTLE("3"));
    set_up_battle(5);
    for (int i = 0; i < 20; i++)
        assert_ok(gas_sync_test(world, advance_a_little, NULL));
}

TEST(a_patch_changes_what_a_projectile_in_flight_will_do) {
    start_field(BATTLE("3"));
    const gas_actor target = foe(10, 0);
    shoot("Arrow", (gas_move_desc){.speed = 10, .distance = 20});
    advance(0.5);
    const gas_blob *save = save_of(world);
    defs = NULL;
    start(BATTLE("30"));
    assert_ok(load(world, save));
    advance(0.5);
    assert_near(health(target), 70);
}

TEST(a_renamed_template_flies_on_and_a_dropped_one_takes_its_actors_along) {
    start_field(BATTLE("3"));
    const gas_actor arrow = shoot("Arrow", (gas_move_desc){.speed = 10, .distance = 20});
    advance(0.5);
    const gas_blob *save = save_of(world);
    defs = NULL;
    start("{stock: combat, redirects: {Arrow: Dart}, templates: {Dart: {touch: {radius: 1}}}}");
    assert_ok(load(world, save));
    advance(0.5);
    assert_at(arrow, 10, 0, 0);

    defs = NULL;
    start("stock: combat");
    assert_int_not_equal(load(world, save), GAS_OK);
    assert_ok(
        gas_load_world(world, save->data, save->size, &(gas_load_desc){.drop_unknown = true}));
    assert_false(gas_actor_exists(world, arrow));
    assert_ok(gas_world_validate(world));
}

TEST(a_patch_can_give_a_template_a_body) {
    start_field("{stock: combat, templates: {Totem: {}}}");
    put("Totem", 5, 0);
    const gas_blob *save = save_of(world);
    defs = NULL;
    start("{stock: combat, templates: {Totem: {body: 1}}}");
    assert_ok(load(world, save));
    assert_int_equal(gas_find_actors(world, &(gas_search){.place = {{5, 0, 0}}}, NULL, 0), 1);
}
