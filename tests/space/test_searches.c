#include "../support/stage.h"

#include <float.h>

static const gas_vec3 ORIGIN = {0, 0, 0};
static const gas_wall ACROSS = {{5, 0, -3}, {5, 0, 3}, .thickness = 1};
static gas_contact met[8];

static gas_actor stand(uint64_t key, float x, float z, float radius) {
    const gas_actor actor = gas_actor_create(world, key);
    assert_ok(gas_set_placement(world, actor, (gas_placement){{x, 0, z}, .radius = radius}));
    return actor;
}

static const char *keys_found(gas_search search) {
    gas_target found[8];
    const size_t count = gas_find_actors(world, &search, found, COUNT(found));
    for (size_t i = 0; i < count; i++)
        note("%u", (unsigned)gas_actor_key(world, found[i].actor));
    return take_notes();
}

static size_t sweep(gas_vec3 from, gas_vec3 to, float radius) {
    return gas_sweep(world, from, to, radius, met, COUNT(met));
}

TEST(a_sweep_for_scenery_passes_through_actors) {
    start("tags: Wet");
    stand(10, 2, 0, 1);
    assert_false(gas_sweep_scenery(world, ORIGIN, (gas_vec3){9, 0, 0}, 0.5F, met));
    assert_ok(gas_add_wall(world, (gas_actor){0}, &ACROSS));
    assert_true(gas_sweep_scenery(world, ORIGIN, (gas_vec3){9, 0, 0}, 0.5F, met));
    assert_near(met->distance, 4);
    assert_false(met->hit.actor.id);
    assert_false(gas_sweep_scenery(world, ORIGIN, (gas_vec3){3, 0, 0}, 0.5F, NULL));
}

TEST(a_sweep_that_starts_against_a_wall_still_meets_whom_it_is_touching) {
    start("tags: Wet");
    const gas_actor beside = stand(10, 4, 0.8F, 0.5F);
    assert_ok(gas_add_wall(world, (gas_actor){0}, &ACROSS));
    assert_int_equal(sweep((gas_vec3){4, 0, 0}, (gas_vec3){9, 0, 0}, 0.5F), 2);
    assert_true(met[0].hit.actor.id == beside.id && !met[1].hit.actor.id);
}

TEST(a_search_gives_the_nearest_first_and_then_the_lower_key) {
    start("tags: Wet");
    const gas_actor far = stand(10, 4, 0, 0);
    stand(12, 0, 2, 0);
    const gas_actor wet = stand(11, -2, 0, 0);
    stand(13, 5.1F, 0, 0);
    assert_ok(gas_add_tag(world, wet, TAG("Wet")));
    const gas_shape around = {.radius = 5};
    assert_string_equal(keys_found((gas_search){.shape = around}), "11 12 10");
    assert_string_equal(keys_found((gas_search){around, .limit = 2, .farthest_first = true}),
                        "10 12");
    assert_string_equal(keys_found((gas_search){around, .condition = QUERY("!Wet")}), "12 10");
    assert_string_equal(keys_found((gas_search){around, .except = &far, .except_count = 1}),
                        "11 12");
    assert_int_equal(gas_find_actors(world, &(gas_search){.shape = around}, NULL, 0), 3);
}

TEST(a_search_goes_by_relations_and_leaves_out_the_dead) {
    start("stock: combat");
    gas_actor actors[4];
    for (uint32_t i = 0; i < COUNT(actors); i++) {
        actors[i] = stand(10 + i, (float)i, 0, 0);
        assert_ok(gas_set_team(world, actors[i], (gas_team){1 + i / 2}));
        assert_ok(gas_add_attributes(world, actors[i], SET("Combat")));
    }
    assert_ok(gas_deal_hit(
        world, actors[2], &(gas_hit_desc){.attribute = ATTRIBUTE("Damage"), .amount = 1000}, NULL));
    const gas_shape around = {.radius = 5};
    assert_string_equal(keys_found((gas_search){around, .allies_of = actors[0]}), "10 11");
    assert_string_equal(keys_found((gas_search){around, .enemies_of = actors[0]}), "13");
    assert_string_equal(
        keys_found((gas_search){around, .enemies_of = actors[0], .includes_dead = true}), "12 13");
    assert_ok(gas_actor_destroy(world, actors[0]));
    assert_string_equal(keys_found((gas_search){around, .enemies_of = actors[0]}), "");
}

TEST(a_shape_of_no_size_finds_what_touches_it) {
    start("tags: Unused");
    stand(10, 0, 0, 0);
    stand(11, 1, 0, 1);
    stand(12, 1, 0, 0.9F);
    for (gas_shape_kind kind = GAS_SHAPE_SPHERE; kind <= GAS_SHAPE_RING; kind++)
        assert_string_equal(keys_found((gas_search){.shape = {.kind = kind}}), "10 11");
    assert_string_equal(
        keys_found((gas_search){.shape = {GAS_SHAPE_RING, .radius = 1, .inner_radius = 1.5F}}), "");
    assert_int_equal(sweep(ORIGIN, ORIGIN, 0), 2);
    assert_true(gas_can_see(world, ORIGIN, ORIGIN));
}

TEST(the_very_edge_of_a_cone_is_inside_it) {
    start("tags: Unused");
    stand(10, 3, 3, 0);
    stand(11, 3, 3.001F, 0);
    stand(12, -1, 0, 0);
    gas_search cone = {.shape = {GAS_SHAPE_CONE, 5, .angle = GAS_DEGREES(90)}};
    assert_string_equal(keys_found(cone), "10");
    cone.shape.angle = GAS_DEGREES(360);
    assert_string_equal(keys_found(cone), "12 10 11");
}

TEST(the_largest_numbers_are_searched_and_those_that_are_not_finite_are_refused) {
    start("tags: Unused");
    stand(10, FLT_MAX, 0, 0);
    stand(11, -FLT_MAX, 0, FLT_MAX);
    const gas_shape everything = {GAS_SHAPE_BOX, .length = FLT_MAX, .width = FLT_MAX};
    assert_string_equal(keys_found((gas_search){.shape = everything}), "11");
    assert_string_equal(keys_found((gas_search){.shape = {.radius = FLT_MAX}}), "10 11");
    assert_int_equal(errors, 0);

    assert_rejected(keys_found((gas_search){.shape = {.radius = NAN}}), GAS_ERROR_BAD_NUMBER,
                    "size");
    assert_rejected(keys_found((gas_search){.shape = {.width = -1}}), GAS_ERROR_BAD_NUMBER, "size");
    assert_rejected(keys_found((gas_search){.place.facing.x = INFINITY}), GAS_ERROR_BAD_NUMBER,
                    "facing");
    assert_rejected(keys_found((gas_search){.shape.kind = (gas_shape_kind)7}), GAS_ERROR_INVALID,
                    "kind");
    assert_rejected(gas_find_actors(world, NULL, NULL, 0), GAS_ERROR_NULL, "the search");
    assert_rejected(sweep(ORIGIN, ORIGIN, -1), GAS_ERROR_BAD_NUMBER, "radius");
    assert_rejected(sweep((gas_vec3){-FLT_MAX, 0, 0}, (gas_vec3){FLT_MAX, 0, 0}, 0),
                    GAS_ERROR_BAD_NUMBER, "distance");
    assert_rejected(gas_can_see(world, ORIGIN, (gas_vec3){NAN, 0, 0}), GAS_ERROR_BAD_NUMBER,
                    "points");
    assert_false(gas_shape_meets(&everything, (gas_placement){.radius = 0}, ORIGIN, ORIGIN, NAN));
}

/* ---- Walls ---- */

TEST(a_sweep_meets_actors_in_order_and_ends_at_the_first_wall) {
    start("tags: Unused");
    stand(10, 8, 0, 0.5F);
    const gas_actor near = stand(11, 3, 0, 0.5F);
    assert_ok(gas_add_wall(world, OWNER, &ACROSS));
    assert_int_equal(sweep(ORIGIN, (gas_vec3){1000, 0, 0}, 0.25F), 2);
    assert_true(met[0].hit.actor.id == near.id && !met[1].hit.actor.id);
    assert_near(met[0].distance, 2.25);
    assert_near(met[0].hit.point.x, 2.5);
    assert_near(met[1].distance, 4.25);
    assert_near(met[1].hit.point.x, 4.5);
    assert_near(met[1].hit.normal.x, -1);
}

TEST(a_sphere_against_a_wall_can_leave_it_or_slide_along_it) {
    start("tags: Unused");
    assert_ok(gas_add_wall(world, OWNER, &ACROSS));
    const gas_vec3 against = {4, 0, 0};
    assert_int_equal(sweep(against, ORIGIN, 0.5F), 0);
    assert_int_equal(sweep(against, (gas_vec3){4, 0, 9}, 0.5F), 0);
    assert_int_equal(sweep(against, (gas_vec3){9, 0, 0}, 0.5F), 1);
    assert_near(met[0].distance, 0);
    assert_int_equal(sweep((gas_vec3){4.9F, 0, 0}, ORIGIN, 0.5F), 0);
}

TEST(walls_block_sight_and_actors_do_not) {
    start("tags: Unused");
    stand(10, 2, 0, 1);
    stand(11, 8, 0, 1);
    assert_ok(gas_add_wall(world, OWNER, &(gas_wall){ACROSS.from, ACROSS.to, 1, 2}));
    assert_true(gas_can_see(world, ORIGIN, (gas_vec3){4.5F, 0, 0}));
    assert_false(gas_can_see(world, ORIGIN, (gas_vec3){8, 1, 0}));
    assert_true(gas_can_see(world, (gas_vec3){0, 2.1F, 0}, (gas_vec3){8, 2.1F, 0}));
    assert_string_equal(keys_found((gas_search){{.radius = 9}, .needs_sight = true}), "10");
}

TEST(a_wall_goes_with_its_holder_and_comes_back_with_a_restore) {
    const gas_vec3 beyond = {9, 0, 0};
    start("tags: Unused");
    const uint64_t without = gas_world_hash(world);
    assert_ok(gas_add_wall(world, orc, &ACROSS));
    assert_true(gas_world_hash(world) != without);
    gas_snapshot *before = gas_snapshot_create(world);
    assert_ok(gas_actor_destroy(world, orc));
    assert_true(gas_can_see(world, ORIGIN, beyond));
    assert_ok(gas_restore(world, before));
    gas_snapshot_destroy(before);
    assert_false(gas_can_see(world, ORIGIN, beyond));

    gas_wall listed;
    assert_int_equal(gas_walls_of(world, orc, &listed, 1), 1);
    assert_memory_equal(&listed, &ACROSS, sizeof listed);
    assert_ok(gas_remove_walls(world, orc));
    assert_true(gas_can_see(world, ORIGIN, beyond));
}

TEST(a_game_on_the_xy_plane_says_that_z_is_up) {
    const gas_wall on_the_screen = {{5, -3, 0}, {5, 3, 0}, .thickness = 1};
    start("tags: Unused");
    assert_rejected(gas_add_wall(world, OWNER, &on_the_screen), GAS_ERROR_BAD_NUMBER, "z as up");
    assert_rejected(gas_add_wall(world, OWNER, &(gas_wall){.height = NAN}), GAS_ERROR_BAD_NUMBER,
                    "height");
    clean_up_now();

    open_defs(NULL);
    assert_ok(gas_define_up(defs, GAS_Z_UP));
    assert_status(gas_define_up(defs, GAS_Y_UP), GAS_ERROR_DUPLICATE);
    problems = (problem_log){.errors = 0};
    start("up: z");
    assert_ok(gas_add_wall(world, OWNER, &on_the_screen));
    assert_false(gas_can_see(world, ORIGIN, (gas_vec3){9, 5, 0}));
    assert_true(gas_can_see(world, ORIGIN, (gas_vec3){9, 9, 0}));
}

/* ---- The host's physics ---- */

static gas_target hosts[4];
static size_t host_count;

static void answer(gas_hits *hits) {
    for (size_t i = 0; i < host_count; i++)
        assert_ok(gas_add_hit(hits, &hosts[i]));
}

static void host_overlap(gas_world *in, gas_vec3 centre, float radius, gas_hits *hits, void *user) {
    (void)in, (void)user;
    note("overlap(%g, %g)", (double)centre.x, (double)radius);
    answer(hits);
}

static void host_ray(gas_world *in, gas_vec3 from, gas_vec3 to, gas_hits *hits, void *user) {
    (void)in, (void)from, (void)to, (void)user;
    note("ray");
    answer(hits);
}

static void host_sweep(gas_world *in, gas_vec3 from, gas_vec3 to, float radius, gas_hits *hits,
                       void *user) {
    (void)in, (void)from, (void)to, (void)user;
    note("sweep(%g)", (double)radius);
    answer(hits);
}

TEST(the_host_is_asked_for_a_sphere_round_the_shape_and_its_answer_is_trimmed_and_sorted) {
    start("tags: Unused");
    stand(10, 1, 0, 0);
    assert_ok(gas_set_physics(world, &(gas_physics){.overlap = host_overlap}));
    hosts[0] = (gas_target){orc, .point = {7, 0, 0}};
    hosts[1] = (gas_target){gas_actor_create(world, 11), .point = {4, 0, 4}};
    hosts[2] = (gas_target){hero, .point = {2, 0, 1}};
    hosts[3] = (gas_target){orc, .point = {6, 0, 0}};
    host_count = 4;
    assert_string_equal(
        keys_found((gas_search){.shape = {GAS_SHAPE_LINE, .length = 8, .width = 6}}),
        "overlap(4, 5) 1 2");
}

TEST(the_host_is_asked_for_sweeps_and_sight_and_walls_count_beside_it) {
    start("tags: Unused");
    assert_ok(gas_set_physics(world, &(gas_physics){.ray = host_ray, .sweep = host_sweep}));
    hosts[0] = (gas_target){orc, GAS_TARGET_HIT, .point = {9, 0, 0}, .normal = {-1, 0, 0}};
    hosts[1] = (gas_target){.kind = GAS_TARGET_HIT, .point = {7, 0, 0}, .normal = {-1, 0, 0}};
    hosts[2] = (gas_target){hero, GAS_TARGET_HIT, .point = {3, 0, 1}, .normal = {0, 0, -1}};
    host_count = 3;
    const gas_vec3 end = {10, 0, 0};
    assert_int_equal(sweep(ORIGIN, end, 1), 2);
    assert_near(met[0].distance, 3);
    assert_near(met[1].distance, 6);
    assert_false(gas_can_see(world, ORIGIN, end));
    assert_ok(gas_add_wall(world, OWNER, &ACROSS));
    assert_int_equal(sweep(ORIGIN, end, 1), 2);
    assert_near(met[1].distance, 3.5);
    assert_notes("sweep(1) ray sweep(1)");
}

TEST(a_host_with_only_rays_still_stops_a_sphere_at_its_scenery) {
    start("tags: Unused");
    stand(10, 3, 1, 0);
    assert_ok(gas_set_physics(world, &(gas_physics){.ray = host_ray}));
    hosts[0] = (gas_target){.kind = GAS_TARGET_HIT, .point = {7, 0, 0}, .normal = {-1, 0, 0}};
    host_count = 1;
    assert_int_equal(sweep(ORIGIN, (gas_vec3){10, 0, 0}, 1), 2);
    assert_near(met[1].distance, 6);
    assert_notes("ray");
}
