/* Usual values are written and read by shortcuts, and the rest in a general way. The last bytes of
 * a save are always read the general way, so each value here is read both ways. */
#include "../support/reseal.h"
#include "saving.h"

#include <math.h>

GAS_DECLARE_STATE(numbers, (bool, flag), (uint8_t, u8), (uint16_t, u16), (uint32_t, u32),
                  (uint64_t, u64), (int8_t, i8), (int32_t, i32), (int64_t, i64), (float, narrow),
                  (double, wide));

typedef struct one_number {
    uint64_t value;
} one_number;

typedef struct many_numbers {
    int64_t values[40];
} many_numbers;

static uint64_t dice;

/* Of any length, and often just beside a power of two. */
static uint64_t any_bits(void) {
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    const uint64_t mixed = (dice ^ dice >> 29) * 0xBF58476D1CE4E5B9U;
    const unsigned shift = (unsigned)(dice >> 58);
    return dice >> 56 & 1 ? mixed >> shift : ((uint64_t)1 << shift) - (dice >> 57 & 1);
}

static void start_with_numbers(void) {
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"Numbers", .state = GAS_STATE_OF(numbers)});
    gas_define_store(
        defs, &(gas_store_desc){
                  "One", .state = GAS_STATE_WITH(one_number, GAS_FIELD(one_number, value, UINT))});
    gas_define_store(
        defs,
        &(gas_store_desc){"Many", .state = GAS_STATE_WITH(
                                      many_numbers, GAS_ARRAY_FIELD(many_numbers, values, INT))});
    start("");
}

static void fill(gas_actor actor, uint64_t bits) {
    numbers *n = gas_store_edit(world, actor, STORE("Numbers"));
    *n = (numbers){0};
    n->flag = bits & 1;
    n->u8 = (uint8_t)bits, n->u16 = (uint16_t)bits, n->u32 = (uint32_t)bits, n->u64 = bits;
    n->i8 = (int8_t)bits, n->i32 = (int32_t)~bits, n->i64 = (int64_t)~bits;
    n->narrow = bits % 7 ? (float)bits : -INFINITY;
    n->wide = bits % 5 ? -(double)bits : NAN;
    many_numbers *many = gas_store_edit(world, actor, STORE("Many"));
    for (size_t i = 0; i < COUNT(many->values); i++)
        many->values[i] = (int64_t)(i % 2 ? any_bits() : ~any_bits());
    ((one_number *)gas_store_edit(world, actor, STORE("One")))->value = bits;
}

TEST(every_number_comes_back_from_a_save_whose_checksum_is_the_plain_one) {
    start_with_numbers();
    gas_world *other = another_world(NULL);
    dice = 5;
    for (int round = 0; round < 600; round++) {
        const uint64_t bits = any_bits();
        fill(hero, bits);
        fill(orc, bits);
        if (round % 8 == 0) fill(spawn(world, 10 + (uint64_t)round), bits);
        gas_blob save;
        assert_ok(gas_save_world(world, &save));
        reseal(save.data, save.size);
        const gas_status status = gas_load_world(other, save.data, save.size, NULL);
        gas_blob_free(&save);
        assert_ok(status);
        assert_true(gas_world_hash(world) == gas_world_hash(other));
    }
    assert_ok(gas_world_compare(world, other));
}

/* ---- Moves ---- */

static void close_replay(void *replay) {
    gas_replay_close(replay);
}

static void assert_replays(void) {
    gas_blob *tape = new_blob();
    assert_ok(gas_save_recording(world, tape));
    gas_world *other = another_world(NULL);
    gas_replay *replay = gas_replay_open(other, tape->data, tape->size, NULL);
    after_test(close_replay, replay);
    assert_true(gas_replay_is_checked(replay));
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    assert_ok(gas_world_compare(world, other));
}

static float any_float(void) {
    const uint32_t bits = (uint32_t)(any_bits() ^ dice >> 32);
    float number;
    memcpy(&number, &bits, sizeof number);
    return isfinite(number) ? number : -0.0F;
}

TEST(any_moves_of_actors_that_come_and_go_replay_bit_for_bit) {
    start("");
    assert_ok(gas_start_recording(world, NULL));
    dice = 9;
    for (int frame = 0; frame < 300; frame++) {
        for (int moves = 0; moves < 5; moves++) {
            const uint64_t key = 1 + any_bits() % 7;
            const gas_actor actor = gas_actor_find(world, key);
            if (!actor.id)
                spawn(world, key);
            else if (dice >> 60 == 0)
                gas_actor_destroy(world, actor);
            else if (dice >> 63)
                assert_ok(gas_set_position(world, actor, (gas_vec3){(float)frame, 0, -1}));
            else
                assert_ok(gas_set_placement(world, actor,
                                            (gas_placement){{any_float(), any_float(), any_float()},
                                                            {any_float(), 0, any_float()},
                                                            fabsf(any_float())}));
        }
        advance(0.1);
    }
    assert_replays();
}

TEST(a_step_at_an_even_pace_is_recorded_in_four_bytes) {
    enum { WALKERS = 50, FRAMES = 100 };
    start("");
    gas_actor walkers[WALKERS];
    for (size_t i = 0; i < WALKERS; i++)
        walkers[i] = spawn(world, 10 + i);
    assert_ok(gas_start_recording(world, NULL));
    const size_t before = gas_recording_of(world).bytes;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < WALKERS; i++)
            place(walkers[i], 20 + (float)i + 0.03F * (float)frame, -50 - 0.07F * (float)frame);
        advance(0.1);
    }
    assert_true(gas_recording_of(world).bytes - before <= (size_t)4 * WALKERS * FRAMES);
    assert_replays();
}
