#include "fight.h"

static gas_world *world_with(counted_memory *memory, size_t budget) {
    return gas_world_create(defs,
                            &(gas_world_desc){.notices = GAS_NOTICES_ALL,
                                              .allocator = counting(memory),
                                              .max_bytes = budget},
                            NULL);
}

TEST(steady_play_allocates_nothing_and_all_is_given_back) {
    start_fight();
    counted_memory memory = {0};
    gas_world *counted = world_with(&memory, 0);
    gas_actor_copy(counted, world, hero);
    gas_actor_copy(counted, world, orc);
    play_frames(counted, 0, 600);
    gas_snapshot *snapshot = gas_snapshot_create(counted);
    const size_t allocations = memory.allocations;
    for (int frame = 600; frame < 6000; frame += 20) {
        gas_snapshot_take(counted, snapshot);
        play_frames(counted, frame, frame + 8);
        gas_restore(counted, snapshot);
        play_frames(counted, frame, frame + 20);
        gas_actor_destroy(counted, spawn(counted, 0));
    }
    assert_int_equal(memory.allocations, allocations);
    gas_snapshot_destroy(snapshot);
    assert_int_equal(memory.bytes, gas_world_bytes(counted));
    gas_world_destroy(counted);
    assert_int_equal(memory.bytes, 0);
}

TEST(a_call_whose_first_allocation_fails_changes_nothing) {
    start_fight();
    counted_memory memory = {0};
    gas_world *tight = world_with(&memory, 200000);
    uint64_t hash = 0;
    size_t made = 0;
    for (gas_actor actor = {1}; actor.id; made++) {
        hash = made > 150 ? gas_world_hash(tight) : 0;
        actor = gas_actor_create(tight, made + 1);
        gas_take_notices(tight);
    }
    assert_status(gas_world_error(tight)->status, GAS_ERROR_NO_MEMORY);
    assert_contains(gas_world_error(tight)->message, "max_bytes");
    assert_true(gas_world_hash(tight) == hash && memory.bytes <= 200000 &&
                !gas_world_has_failed(tight));
    gas_world_destroy(tight);
}

/* Enough at once that memory runs out in mid-change too. */
static void crowd(gas_world *in) {
    for (uint64_t key = 100; key < 180; key++) {
        const gas_actor actor = spawn(in, key);
        gas_grant(in, actor, ABILITY("Cast"), NULL);
        gas_activate(in, actor, ABILITY("Cast"),
                     &(gas_activate_desc){.target = gas_actor_find(in, ORC),
                                          .context = &(gas_context){.causer = key}},
                     NULL);
        gas_apply(in, actor, EFFECT("Bless"), &(gas_apply_desc){.source = gas_actor_find(in, HERO)},
                  NULL);
        gas_apply(in, actor, EFFECT("Burn"), NULL, NULL);
    }
    gas_advance(in, 4 * GAS_SECOND);
    play_frames(in, 0, 20);
}

TEST(running_out_at_any_allocation_leaves_a_world_that_a_restore_makes_whole) {
    start_fight();
    gas_snapshot *snapshot = gas_snapshot_create(world);
    crowd(world);
    size_t failed_worlds = 0;
    for (size_t fail_from = 1;; fail_from++) {
        counted_memory memory = {.fail_from = fail_from};
        gas_world *frail = world_with(&memory, 0);
        if (frail && gas_restore(frail, snapshot) == GAS_OK) crowd(frail);
        const bool ran_out = memory.allocations >= fail_from;
        if (gas_world_has_failed(frail)) {
            failed_worlds++;
            assert_status(gas_advance(frail, 1), GAS_ERROR_WORLD_FAILED);
            assert_status(gas_add_tag(frail, hero, TAG("Cue")), GAS_ERROR_WORLD_FAILED);
        }
        memory.fail_from = 0;
        if (frail) {
            assert_ok(gas_restore(frail, snapshot));
            crowd(frail);
            assert_ok(gas_world_compare(frail, world));
        }
        gas_world_destroy(frail);
        assert_int_equal(memory.bytes, 0);
        if (!ran_out) break;
    }
    assert_true(failed_worlds > 0);
    gas_snapshot_destroy(snapshot);
}
