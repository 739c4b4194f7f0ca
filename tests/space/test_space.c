#include "../support/stage.h"

static gas_targeting targeting;
static gas_target found[4];
static size_t found_count;

static void look(gas_activation *act) {
    const gas_targets targets = gas_find_targets(act, &targeting);
    assert_true(targets.count <= COUNT(found));
    found_count = targets.count;
    for (size_t i = 0; i < targets.count; i++)
        found[i] = targets.items[i];
    gas_end(act);
}

/* The hero is at the origin, and faces along x. */
static void start_looking(void) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){.name = "Look", .activate = look});
    start("tags: Unused");
    assert_ok(gas_set_placement(world, hero, (gas_placement){.facing = {1, 0, 0}}));
}

/* Whether the shape finds the orc, as a sphere of radius 1 at this place. */
static bool finds_orc_at(gas_targeting shape, float x, float y) {
    targeting = shape;
    assert_ok(gas_set_placement(world, orc, (gas_placement){{x, y, 0}, .radius = 1}));
    assert_int_equal(activate(hero, "Look", OWNER), 0);
    return found_count == 1 && found[0].actor.id == orc.id;
}

TEST(a_position_changes_alone_and_a_placement_that_is_not_finite_is_refused) {
    start_looking();
    assert_ok(gas_set_placement(world, orc, (gas_placement){{1, 2, 3}, {0, 1, 0}, 4}));
    assert_ok(gas_set_position(world, orc, (gas_vec3){5, 6, 7}));
    const gas_placement moved = gas_placement_of(world, orc);
    assert_memory_equal(&moved, &((gas_placement){{5, 6, 7}, {0, 1, 0}, 4}), sizeof moved);
    assert_rejected(gas_set_position(world, orc, (gas_vec3){NAN, 0, 0}), GAS_ERROR_BAD_NUMBER,
                    "not finite");
    assert_rejected(gas_set_placement(world, orc, (gas_placement){.radius = -1}),
                    GAS_ERROR_BAD_NUMBER, "radius");
}

TEST(an_actor_faces_only_those_who_are_placed_within_its_cone) {
    start_looking();
    assert_false(gas_is_facing(world, hero, orc, -1));
    place(orc, 1, 1);
    assert_true(gas_is_facing(world, hero, orc, 0.7F));
    assert_false(gas_is_facing(world, hero, orc, 0.71F));
}

TEST(an_overlap_finds_a_sphere_that_only_touches_it) {
    const gas_targeting around = {GAS_SHAPE_SPHERE_AT_OWNER, .radius = 2};
    start_looking();
    assert_true(finds_orc_at(around, 3, 0));
    assert_false(finds_orc_at(around, 3.01F, 0));
}

TEST(a_ray_hits_where_it_enters_a_sphere_or_at_its_start_if_that_is_inside) {
    const gas_targeting ahead = {GAS_SHAPE_RAY, .range = 10};
    start_looking();
    assert_true(finds_orc_at(ahead, 5, 0));
    assert_near(found[0].point.x, 4);
    assert_near(found[0].normal.x, -1);
    assert_true(finds_orc_at(ahead, 0.5F, 0));
    assert_near(found[0].point.x, 0);
}

TEST(a_ray_misses_what_is_beside_it_behind_it_or_past_its_end) {
    const gas_targeting ahead = {GAS_SHAPE_RAY, .range = 10};
    start_looking();
    assert_true(finds_orc_at(ahead, 5, 1));
    assert_false(finds_orc_at(ahead, 5, 1.01F));
    assert_false(finds_orc_at(ahead, -1.01F, 0));
    assert_true(finds_orc_at(ahead, 11, 0));
    assert_false(finds_orc_at(ahead, 11.01F, 0));
}
