#include "fight.h"

TEST(a_restore_at_any_frame_replays_to_the_same_hash_here_or_in_another_world) {
    start_fight();
    gas_world *other = another_world(NULL);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    for (int frame = 0; frame < 120; frame++) {
        assert_ok(gas_snapshot_take(world, snapshot));
        const uint64_t before = gas_world_hash(world);
        play_frames(world, frame, frame + 30);
        assert_true(gas_world_hash(world) != before);
        assert_ok(gas_restore(other, snapshot));
        play_frames(other, frame, frame + 30);
        assert_ok(gas_world_compare(world, other));
        assert_ok(gas_restore(world, snapshot));
        assert_true(gas_world_hash(world) == before);
        play_frames(world, frame, frame + 1);
    }
    assert_true(value(orc, "Health") < 900 && errors == 0);
    gas_snapshot_destroy(snapshot);
}

/* When this changes after a release, raise GASI_HASH_VERSION too. */
TEST(the_fight_has_one_hash_in_every_build) {
    start_fight();
    play_frames(world, 0, 300);
    assert_int_equal(gas_world_hash(world), 0xb907027424f07decU);
}

TEST(an_actor_copied_in_mid_cast_among_other_actors_at_another_time_has_the_same_future) {
    start_fight();
    play_frames(world, 0, 55);
    assert_true(running(hero, "Cast") && running(orc, "Cast") && stacks(hero, "Burn"));
    gas_world *other = another_world(&(gas_world_desc){.seed = 99});
    for (uint64_t key = 10; key < 30; key++)
        gas_apply(other, spawn(other, key), EFFECT("Burn"), NULL, NULL);
    gas_advance(other, GAS_SECONDS(1.234));
    gas_advance_clock(other, CLOCK("Turn"), 7 * GAS_SECOND);
    /* Each names the other, so both keys are there first. */
    const gas_actor orc_there = spawn(other, ORC);
    const gas_actor hero_there = spawn(other, HERO);
    assert_true(gas_actor_copy(other, world, orc).id == orc_there.id);
    assert_true(gas_actor_copy(other, world, hero).id == hero_there.id);
    for (int frame = 55; frame < 300; frame++) {
        assert_true(gas_actor_hash(world, hero) == gas_actor_hash(other, hero_there));
        assert_true(gas_actor_hash(world, orc) == gas_actor_hash(other, orc_there));
        play_frames(world, frame, frame + 1);
        play_frames(other, frame, frame + 1);
    }
}

TEST(an_actor_copied_alone_finishes_its_cast_as_it_would_have) {
    start_fight();
    apply_from(orc, hero, "Burn");
    activate(hero, "Cast", hero);
    advance(0.5);
    gas_world *other = another_world(NULL);
    spawn(other, 77);
    const gas_actor copy = gas_actor_copy(other, world, hero);
    gas_actor_destroy(world, orc);
    advance(2.5);
    gas_advance(other, GAS_SECONDS(2.5));
    assert_int_equal(stacks(hero, "Burn"), 2);
    assert_true(gas_actor_hash(world, hero) == gas_actor_hash(other, copy));
}

static void one_frame(gas_world *in, void *frame) {
    play_frames(in, *(int *)frame, *(int *)frame + 1);
}

static void keep_a_count_outside(gas_world *in, void *count) {
    gas_set_base(in, orc, ATTRIBUTE("Mana"), ++*(int *)count);
}

static void announce_a_count_from_outside(gas_world *in, void *count) {
    gas_execute_cue(in, orc, &(gas_cue){TAG("Cue"), .magnitude = ++*(int *)count}, NULL);
}

TEST(the_sync_test_passes_a_sound_game_and_names_the_first_field_of_one_that_is_not) {
    start_fight();
    for (int frame = 0; frame < 60; frame++)
        assert_ok(gas_sync_test(world, one_frame, &frame));
    assert_status(gas_sync_test(world, keep_a_count_outside, &(int){0}), GAS_ERROR_MISMATCH);
    assert_string_equal(
        gas_world_error(world)->message,
        "actors[2].attributes[1 Stats.Mana].base is 1 the first time, and 2 after the rollback");
    assert_status(gas_sync_test(world, announce_a_count_from_outside, &(int){0}),
                  GAS_ERROR_MISMATCH);
    assert_contains(gas_world_error(world)->message, "notices differ");
}

static void note_victim(const char *path, const char *text, void *user) {
    if (strstr(path, user)) note("%s=%s", path, text);
}

TEST(a_dump_names_the_games_own_fields) {
    start_fight();
    activate(hero, "Cast", orc);
    assert_ok(gas_actor_walk(world, hero, note_victim, "victim"));
    assert_notes("specs[0 Cast].state.victim=key 2");
}
