/* Patrols through rollbacks, saves and patches. */
#include "walks.h"

TEST(a_rollback_or_a_load_in_mid_patrol_has_the_same_future) {
    start(yard(RING, ROUND ", extra_wait: 1", DUTY));
    activate(hero, "Duty", OWNER);
    gas_start_patrol(world, orc, PATROL("Other"));
    skip_ahead(1.7);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    gas_world *loaded = another_world(NULL);
    assert_ok(load(loaded, save_of(world)));
    gas_stop_patrol(world, hero);
    advance(3);
    assert_ok(gas_restore(world, snapshot));
    gas_snapshot_destroy(snapshot);
    advance(20);
    gas_advance(loaded, 20 * GAS_SECOND);
    assert_ok(gas_world_compare(world, loaded));
    assert_true(running(hero, "Duty") && patrol_of(hero).patrol.id);
}

TEST(an_actor_takes_its_patrol_to_a_world_of_another_time) {
    for (int by_save = 0; by_save < 2; by_save++) {
        set_out(SQUARE, ROUND);
        advance(1.5);
        gas_world *first = world;
        gas_blob *save = new_blob();
        assert_ok(gas_save_actor(first, hero, save));
        world = another_world(NULL);
        advance(100);
        const gas_actor copy = by_save ? gas_load_actor(world, save->data, save->size, NULL)
                                       : gas_actor_copy(world, first, hero);
        advance(1);
        assert_story("2@100.5");
        assert_at(copy, "5 10 0");
        clean_up_now();
    }
}

/* The hero is on duty at (5, 10), heading for point 3. */
static void start_duty(void) {
    start(yard(SQUARE, ROUND, DUTY));
    activate(hero, "Duty", OWNER);
    advance(2.5);
}

TEST(after_a_patch_it_carries_on_from_where_it_is) {
    static const char *const CASES[][3] = {
        {SQUARE, "path: Yard, speed: 5", "3@3.5 0@5.5"},
        {"{points: [[0, 0, 0], [10, 0, 0]], kind: linear}", ROUND, "1@4 0@5"},
        {"{points: [5, 0, 0]}", ROUND, "0@3.5 finished@3.5"},
        {SQUARE, ROUND ", reversed: true", "2@3 1@4 0@5"},
        {SQUARE, ROUND ", request: Walk", "go(5 10 0)@2.5"},
        {SQUARE, ROUND ", paused_if: '!Stunned'", "paused@2.5"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        start_duty();
        assert_ok(patch(yard(CASES[i][0], CASES[i][1], DUTY), false));
        assert_at(hero, "5 10 0");
        advance(3);
        assert_story(CASES[i][2]);
        assert_int_equal(running(hero, "Duty"), patrol_of(hero).patrol.id != 0);
        clean_up_now();
    }
}

TEST(a_patrol_whose_path_a_patch_removes_wanders_near_where_it_started) {
    start_duty();
    assert_ok(patch("tags: Idle\npatrols: {Round: {speed: 10, wander_radius: 1}}\n" DUTY, false));
    advance(2);
    assert_true(gas_vec3_length(gas_placement_of(world, hero).position) <= 1);
    assert_int_equal(running(hero, "Duty"), 1);
}

TEST(a_patch_that_removes_a_patrol_in_use_fails_the_load_or_stops_it_and_its_ability) {
    static const char CONTENT[] = "tags: Idle\npatrols: {Other: {}}\n"
                                  "abilities: {Duty: {native: stock.Patrol, uses: Other}}";
    start_duty();
    assert_int_not_equal(patch(CONTENT, false), GAS_OK);
    assert_contains(gas_world_error(world)->message, "'Round'");
    clean_up_now();
    start_duty();
    assert_ok(patch(CONTENT, true));
    assert_false(patrol_of(hero).patrol.id);
    assert_int_equal(running(hero, "Duty"), 0);
}

TEST(a_patch_that_removes_the_ability_pauses_its_patrol) {
    start_duty();
    assert_ok(patch(yard(SQUARE, ROUND, ""), true));
    assert_story("paused@2.5");
}

static void assert_placed(void) {
    assert_true(gas_vec3_is_finite(gas_placement_of(world, hero).position));
}

TEST(a_save_of_patrols_with_any_bit_changed_is_refused_or_gives_a_sound_world) {
    start(yard(RING, ROUND ", extra_wait: 0.1", ""));
    gas_start_patrol(world, hero, PATROL("Round"));
    advance(0.7);
    check_damaged_saves(1500, assert_placed);
}
