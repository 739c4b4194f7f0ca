/* Volumes that turn with their holder, and moves that pass right through one. */
#include "level.h"

#include <math.h>

#define TOUCHES (GAS_ON(TOUCHED) | GAS_ON(UNTOUCHED))

static void go(gas_actor actor, float x, float y, float z) {
    assert_ok(gas_set_position(world, actor, (gas_vec3){x, y, z}));
}

static void add_volumes(gas_actor holder, const char *letters) {
    for (; *letters; letters++)
        assert_ok(gas_add_volume(world, holder, VOLUME(((const char[]){*letters, '\0'}))));
    (void)gas_take_notices(world);
}

TEST(a_fast_actor_touches_and_leaves_each_volume_in_the_order_of_its_way) {
    play(
        "volumes: {A: {centre: [20, 0, 0], radius: 1}, B: {centre: [10, 0, 0], size: [0.01, 9, 9]}, C: {radius: 1}, "
        "D: {centre: [30, 0, 0], radius: 1}, E: {centre: [15, 0, 0], radius: 1, ignores_crossings: true}}");
    go(hero, 0, 0, 0);
    add_volumes(NOBODY, "ABCDE");
    go(hero, 30, 0, 0);
    assert_string_equal(
        take_log(TOUCHES),
        "hero leaves C; hero touches B; hero leaves B; hero touches A; hero leaves A; hero touches D");
    assert_ok(gas_teleport(world, hero, (gas_placement){{-5, 0, 0}}));
    assert_string_equal(take_log(TOUCHES), "hero leaves D");
    go(orc, 25, 0, 0);
    assert_ok(gas_player_spawned(world, hero, orc));
    assert_string_equal(take_log(TOUCHES), "");
}

TEST(a_fast_volume_touches_those_whom_it_passes_and_a_graph_hears_it) {
    play("volumes: {A: {size: [1, 1, 1]}}\n" G(SAY(in) SAY(
        out) "t: {kind: touch, volume: A, on: 2, then: {touched: in, untouched: out}}"));
    go(hero, 0, 0, 0);
    go(orc, -9, 0, 0);
    go(orc, 9, 0, 0);
    assert_notes("in@1 out@1");
}

static double unit_roll(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) / 9007199254740992.0;
}

static gas_vec3 any_point(uint64_t *seed) {
    const float x = (float)(16 * unit_roll(seed) - 8);
    const float y = (float)(4 * unit_roll(seed) - 2);
    return (gas_vec3){x, y, (float)(16 * unit_roll(seed) - 8)};
}

/* From a point to the volume A or B of the test below, whose holder has turned so far from x to z.
 */
static double gap_to(bool is_box, double angle, gas_vec3 point) {
    const double x = point.x * cos(angle) + point.z * sin(angle) - 3;
    const double z = point.z * cos(angle) - point.x * sin(angle) - 1;
    if (!is_box) return hypot(hypot(x, point.y), z) - 1.5;
    return hypot(hypot(fmax(fabs(x) - 2, 0), fmax(fabs((double)point.y) - 1, 0)),
                 fmax(fabs(z) - 0.25, 0));
}

TEST(turned_and_swept_touches_agree_with_a_walk_in_small_steps) {
    enum { STEPS = 2000 };
    const double radius = 0.4;
    uint64_t seed = 1;
    size_t crossings = 0;
    play(
        "volumes: {A: {centre: [3, 0, 1], size: [4, 2, 0.5]}, B: {centre: [3, 0, 1], radius: 1.5}}");
    add_volumes(orc, "AB");
    for (int round = 0; round < 400; round++) {
        const double angle = 7 * unit_roll(&seed);
        const gas_vec3 from = any_point(&seed);
        const gas_vec3 to = any_point(&seed);
        assert_ok(gas_set_placement(
            world, orc, (gas_placement){.facing = {(float)cos(angle), 0, (float)sin(angle)}}));
        assert_ok(gas_teleport(world, hero, (gas_placement){from, .radius = (float)radius}));
        (void)gas_take_notices(world);
        assert_ok(gas_set_position(world, hero, to));
        const char *log = take_log(TOUCHES);
        for (int is_box = 0; is_box < 2; is_box++) {
            double least = HUGE_VAL;
            for (int i = 0; i <= STEPS; i++)
                least =
                    fmin(least, gap_to(is_box, angle, gas_vec3_lerp(from, to, (float)i / STEPS)));
            if (fabs(least - radius) < 0.01) continue;
            const bool began_in = gap_to(is_box, angle, from) <= radius;
            const bool ended_in = gap_to(is_box, angle, to) <= radius;
            assert_int_equal(strstr(log, is_box ? "touches orc's A" : "touches orc's B") != NULL,
                             least < radius && !began_in);
            assert_int_equal(strstr(log, is_box ? "leaves orc's A" : "leaves orc's B") != NULL,
                             least < radius && !ended_in);
            crossings += least < radius && !began_in && !ended_in;
        }
    }
    assert_true(crossings > 50);
}

TEST(a_holder_that_only_turns_brings_its_volume_round_unless_that_ignores_turns) {
    play(
        "up: z\nvolumes: {A: {centre: [3, 1, 0], radius: 0.5}, B: {centre: [3, 1, 0], radius: 0.5, ignores_turns: true}}");
    go(hero, -1, 3, 0);
    go(orc, 0, 0, 0);
    add_volumes(orc, "AB");
    assert_ok(gas_set_placement(world, orc, (gas_placement){.facing = {0, 5, 0}}));
    assert_string_equal(take_log(TOUCHES), "hero touches orc's A");
    move_through_save();
}

TEST(a_rider_stays_in_its_parents_volume_and_crosses_only_others) {
    play(
        "volumes: {A: {centre: [2, 0, 0], radius: 1}, B: {centre: [5, 0, 0], radius: 1}, C: {centre: [50, 3, 0], radius: 1}}");
    go(orc, 0, 0, 0);
    go(hero, 2, 0, 0);
    const gas_actor lamp = make_named("Lamp", (gas_vec3){0, 3, 0});
    assert_ok(gas_attach(world, hero, orc, NULL));
    assert_ok(gas_attach(world, lamp, hero, NULL));
    add_volumes(orc, "AB");
    add_volumes(NOBODY, "C");
    assert_ok(gas_teleport(world, orc, (gas_placement){{100, 0, 0}}));
    assert_string_equal(take_log(TOUCHES), "");
    go(orc, 0, 0, 0);
    const char *log = take_log(TOUCHES);
    assert_true(strstr(log, "touches C") && !strstr(log, "orc's"));
}

TEST(a_track_takes_its_actor_by_way_of_each_key_but_a_start_a_step_and_a_seek_jump) {
    play(
        "volumes: {A: {centre: [5, 0, 0], radius: 1}, B: {centre: [5, 0, 5], radius: 1}, C: {centre: [15, 0, 10], radius: 1}}\n"
        "timelines:\n"
        "  T:\n"
        "    groups: {Orc: 2}\n"
        "    tracks:\n"
        "      Go: {kind: movement, group: Orc, keys: {0: [0, 0, 0], 1: [10, 0, 0], 2: {value: [10, 0, 10], interpolation: step}, 3: [20, 0, 10]}}\n" G(
            IN(p, "t") IN(r, "t.reverse") IN(s, "t.seek") "t: {kind: timeline, timeline: T}"));
    go(orc, 9, 0, 9);
    add_volumes(NOBODY, "ABC");
    enter("p");
    advance(5);
    assert_string_equal(take_log(TOUCHES), "orc touches A; orc leaves A");
    enter("r");
    advance(5);
    assert_string_equal(take_log(TOUCHES), "orc touches A; orc leaves A");
    enter("p");
    enter_with("s", NOBODY, 1);
    assert_string_equal(take_log(TOUCHES), "");
}

TEST(a_way_as_long_as_floats_allow_is_defined) {
    play("volumes: {A: {size: [1, 1, 1]}, B: {radius: 1}}");
    go(hero, -3e38F, 0, 0);
    add_volumes(NOBODY, "AB");
    go(hero, 3e38F, 0, 0);
    go(hero, -1e9F, 0, 0);
    (void)gas_take_notices(world);
    go(hero, 1e9F, 0, 0);
    assert_contains(take_log(TOUCHES), "touches A");
    assert_int_equal(gas_touches_of(world, hero, NULL, 0), 0);
}
