#include "../world/fight.h"
#include "saving.h"

TEST(a_save_at_any_frame_loads_into_the_same_future_and_saves_to_the_same_bytes) {
    start_fight();
    gas_world *other = another_world(&(gas_world_desc){.seed = 99});
    for (int frame = 0; frame < 120; frame++) {
        const gas_blob *save = save_of(world);
        assert_ok(load(other, save));
        assert_ok(gas_world_validate(other));
        const gas_blob *again = save_of(other);
        assert_int_equal(again->size, save->size);
        assert_memory_equal(again->data, save->data, save->size);
        play_frames(world, frame, frame + 30);
        play_frames(other, frame, frame + 30);
        assert_ok(gas_world_compare(world, other));
        assert_ok(load(world, save));
        play_frames(world, frame, frame + 1);
    }
    assert_true(value(orc, "Health") < 900 && errors == 0);
}

TEST(handles_live_or_stale_mean_the_same_after_a_load_and_so_do_the_next_ones) {
    start_fight();
    const gas_actor first = spawn(world, 7);
    const gas_actor second = spawn(world, 8);
    const gas_active_effect burn = apply(hero, "Burn").active_effect;
    gas_actor_destroy(world, second);
    gas_actor_destroy(world, first);
    gas_world *other = another_world(NULL);
    spawn(other, 7);
    assert_ok(load(other, save_of(world)));
    assert_int_equal(gas_take_notices(other).count, 0);
    assert_true(gas_effect_exists(other, burn) && !gas_actor_exists(other, first));
    assert_true(gas_actor_find(other, HERO).id == hero.id && !gas_actor_find(other, 7).id);
    for (uint64_t key = 20; key < 23; key++)
        assert_true(spawn(world, key).id == spawn(other, key).id);
}

TEST(every_truncation_and_every_changed_bit_is_refused_and_the_world_is_untouched) {
    start_fight();
    play_frames(world, 0, 55);
    const gas_blob *save = save_of(world);
    play_frames(world, 55, 70);
    apply(hero, "Stun");
    const uint64_t before = gas_world_hash(world);
    unsigned char *bytes = save->data;
    for (size_t size = 0; size < save->size; size++)
        assert_status(gas_load_world(world, bytes, size, NULL), GAS_ERROR_BAD_SAVE);
    assert_contains(last_error.message, "cut short");
    for (size_t bit = 0; bit < 8 * save->size; bit++) {
        bytes[bit / 8] ^= 1U << bit % 8;
        assert_status(load(world, save), GAS_ERROR_BAD_SAVE);
        bytes[bit / 8] ^= 1U << bit % 8;
    }
    assert_contains(last_error.message, "checksum");
    assert_true(gas_world_hash(world) == before);
    assert_contains(take_log(GAS_NOTICES_ALL), "Stun");
}

TEST(a_changed_save_with_a_matching_checksum_is_refused_or_gives_a_valid_world) {
    start_fight();
    play_frames(world, 0, 55);
    const gas_blob *save = save_of(world);
    unsigned char *bytes = save->data;
    uint64_t seed = 1;
    size_t loaded = 0;
    for (size_t at = 20; at < save->size - 4; at++) {
        const unsigned char original = bytes[at];
        bytes[at] =
            (unsigned char)(pick(&seed, 2) ? pick(&seed, 256) : original + pick(&seed, 3) - 1);
        reseal(bytes, save->size);
        const uint64_t before = gas_world_hash(world);
        const gas_load_desc drop = {.drop_unknown = true};
        if (gas_load_world(world, bytes, save->size, &drop) == GAS_OK) {
            loaded++;
            assert_ok(gas_reload(world, defs, NULL));
            play_frames(world, 55, 75);
            assert_ok(gas_world_validate(world));
        } else {
            assert_true(gas_world_hash(world) == before);
        }
        bytes[at] = original;
    }
    assert_true(loaded > 100 && loaded < save->size - 100);
}

TEST(what_is_not_this_kind_of_save_is_refused_in_words_that_say_why) {
    start_fight();
    const gas_blob *save = save_of(world);
    unsigned char bytes[4096] = {0};
    assert_true(save->size < sizeof bytes - 2);
    assert_rejected(gas_load_world(world, "tags: [A]", 9, NULL), GAS_ERROR_BAD_SAVE,
                    "not a gaskit save");
    assert_rejected(gas_load_world(world, NULL, 0, NULL), GAS_ERROR_BAD_SAVE, "empty");
    assert_rejected(gas_load_world(world, NULL, 5, NULL), GAS_ERROR_NULL, "null");
    assert_rejected(gas_load_world(world, bytes, GAS_MAX_FILE_BYTES + 1, NULL), GAS_ERROR_LIMIT,
                    "256 MB");
    assert_rejected(gas_load_actor(world, save->data, save->size, NULL), GAS_ERROR_BAD_SAVE,
                    "this is a world's save, not an actor's save");
    memcpy(bytes, save->data, save->size);
    assert_rejected(gas_load_world(world, bytes, save->size + 1, NULL), GAS_ERROR_BAD_SAVE,
                    "after its end");
    bytes[8] = 2;
    reseal(bytes, save->size);
    assert_rejected(gas_load_world(world, bytes, save->size, NULL), GAS_ERROR_BAD_SAVE,
                    "of format 2");
    memmove(bytes + 4, bytes + 5, save->size - 5);
    assert_rejected(gas_load_world(world, bytes, save->size - 1, NULL), GAS_ERROR_BAD_SAVE,
                    "converted as text");
    assert_rejected(gas_save_world(world, NULL), GAS_ERROR_NULL, "blob");
    assert_status(gas_load_world(NULL, save->data, save->size, NULL), GAS_ERROR_NULL);
}

TEST(running_out_of_memory_at_any_point_of_a_save_or_a_load_changes_and_leaks_nothing) {
    start_fight();
    play_frames(world, 0, 55);
    const gas_blob *save = save_of(world);
    counted_memory memory = {0};
    gas_world *other =
        gas_world_create(defs, &(gas_world_desc){.allocator = counting(&memory)}, NULL);
    spawn(other, 77);
    const uint64_t before = gas_world_hash(other);
    const size_t bytes = memory.bytes;
    size_t failures = 0;
    for (;; failures++) {
        memory.fail_from = memory.allocations + failures + 1;
        if (load(other, save) == GAS_OK) break;
        assert_status(gas_world_error(other)->status, GAS_ERROR_NO_MEMORY);
        assert_true(gas_world_hash(other) == before && memory.bytes == bytes);
    }
    assert_true(failures > 5);
    gas_blob again;
    for (failures = 0; memory.fail_from = memory.allocations + failures + 1,
        gas_save_world(other, &again) != GAS_OK;
         failures++)
        assert_null(again.data);
    assert_true(failures > 3 && again.size == save->size);
    gas_blob_free(&again);
    gas_world_destroy(other);
    assert_int_equal(memory.bytes, 0);
}

static void fill_memory(gas_world *in, const gas_notice *notice, void *user) {
    (void)notice, (void)user;
    while (gas_actor_create(in, 0).id) {
    }
}

TEST(a_load_brings_back_a_failed_world_and_fits_a_budget_that_has_room_for_one_state) {
    open_defs(NULL);
    gas_define_listener(
        defs, &(gas_listener_desc){"Greedy", GAS_ON(TAG_ADDED), fill_memory, .every_actor = true});
    start("tags: A");
    gas_world *tight = another_world(&(gas_world_desc){.max_bytes = 600000});
    for (uint64_t key = 1; gas_world_bytes(tight) < 400000; key++)
        spawn(tight, key);
    const gas_blob *save = save_of(tight);
    const size_t actors = gas_actor_count(tight);
    gas_add_tag(tight, gas_actor_find(tight, 1), TAG("A"));
    assert_status(gas_load_world(tight, "x", 1, NULL), GAS_ERROR_BAD_SAVE);
    assert_true(gas_world_has_failed(tight));
    assert_ok(load(tight, save));
    assert_int_equal(gas_actor_count(tight), actors);
    assert_true(gas_world_bytes(tight) <= 600000);
}

static void save_from_listener(gas_world *in, const gas_notice *notice, void *user) {
    (void)notice, (void)user;
    gas_blob save;
    note("%s", gas_status_name(gas_save_world(in, &save)));
    note("%s", gas_status_name(gas_load_world(in, "", 0, NULL)));
    note("%s", gas_status_name(gas_reload(in, defs, NULL)));
}

TEST(a_callback_can_neither_save_nor_load) {
    open_defs(NULL);
    gas_define_listener(defs, &(gas_listener_desc){"Saver", GAS_ON(TAG_ADDED), save_from_listener,
                                                   .every_actor = true});
    start("tags: A");
    gas_add_tag(world, hero, TAG("A"));
    assert_notes("GAS_ERROR_NOT_ALLOWED GAS_ERROR_NOT_ALLOWED GAS_ERROR_NOT_ALLOWED");
}
