/* Hashes and snapshots whose cost follows what has changed, against ones made from nothing. */
#include "fight.h"

/* So many that the world keeps marks of its own accord. */
enum { CROWD = 1500, RING = 5, FIRST_KEY = 100 };

typedef struct purse {
    int32_t coins;
    uint8_t notes[40];
} purse;

typedef struct kept {
    gas_snapshot *snapshot;
    gas_blob save;
    uint64_t hash;
} kept;

static uint64_t dice;
static kept ring[RING];
static gas_world *other;
static purse *held_purse;

static uint32_t roll(uint32_t sides) {
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(dice >> 33) % sides;
}

static void start_with_purses(void) {
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"Purse", .state = GAS_STATE(purse)});
    gas_define_effect(defs, &(gas_effect_desc){"Charm", GAS_VALUE(50), .state = GAS_STATE(purse)});
    define_fight();
}

static void make_crowd(void) {
    start_with_purses();
    for (uint64_t key = FIRST_KEY; key < FIRST_KEY + CROWD; key++) {
        const gas_actor actor = spawn(world, key);
        apply(actor, "Focus");
        apply(actor, "Charm");
        if (key % 3 == 0) gas_store_edit(world, actor, STORE("Purse"));
        if (key % 2 == 0) place(actor, (float)(key % 40), floorf((float)key / 40));
        gas_take_notices(world);
    }
    other = another_world(NULL);
}

static gas_actor anyone(void) {
    const uint64_t key = FIRST_KEY + roll(CROWD + 20);
    const gas_actor found = gas_actor_find(world, key);
    return found.id ? found : spawn(world, key);
}

static void change_something(void) {
    const gas_actor actor = anyone();
    switch (roll(12)) {
    case 0:
        gas_grant(world, actor, ABILITY("Cast"), NULL);
        gas_activate(world, actor, ABILITY("Cast"), &(gas_activate_desc){anyone()}, NULL);
        break;
    case 1:
        apply_from(anyone(), actor, roll(2) ? "Burn" : "Bless");
        break;
    case 2:
        gas_remove_effects(world, actor, NULL);
        break;
    case 3:
        held_purse = NULL;
        gas_actor_destroy(world, actor);
        break;
    case 4:
        place(actor, (float)roll(40), (float)roll(40));
        break;
    case 5:
        gas_hold(world, actor, GAS_SECONDS(0.3));
        break;
    case 6:
        gas_set_rate(world, actor, 0.5 * roll(4));
        break;
    case 7:
        held_purse = gas_store_edit(world, actor, STORE("Purse"));
        break;
    case 8:
        gas_set_owner(world, actor, gas_actor_find(world, HERO));
        break;
    case 9:
        /* Enough to make the heap grow. */
        for (uint32_t i = roll(8) ? 0 : 100; i; i--)
            apply(actor, "Charm");
        break;
    default:
        if (held_purse) held_purse->notes[roll(40)]++;
    }
}

static void keep(kept *k) {
    if (!k->snapshot) k->snapshot = gas_snapshot_create(world);
    assert_ok(gas_snapshot_take(world, k->snapshot));
    gas_blob_free(&k->save);
    assert_ok(gas_save_world(world, &k->save));
    assert_ok(gas_restore(other, k->snapshot));
    k->hash = gas_world_hash(other);
    if (roll(2)) assert_true(gas_world_hash(world) == k->hash);
}

static void assert_is_as_kept(gas_world *in, const kept *k) {
    gas_blob save;
    assert_ok(gas_save_world(in, &save));
    const bool same = save.size == k->save.size && !memcmp(save.data, k->save.data, save.size);
    gas_blob_free(&save);
    assert_true(same);
    assert_true(gas_world_hash(in) == k->hash);
    assert_ok(gas_world_validate(in));
}

static void go_back(const kept *k) {
    held_purse = NULL;
    if (roll(12))
        assert_ok(gas_restore(world, k->snapshot));
    else
        assert_ok(gas_load_world(world, k->save.data, k->save.size, NULL));
    assert_is_as_kept(world, k);
}

/* Another world takes it, and so it is no longer the first one's. */
static void lend(const kept *k) {
    assert_ok(gas_restore(other, k->snapshot));
    assert_is_as_kept(other, k);
    assert_ok(gas_snapshot_take(other, k->snapshot));
}

static void free_ring(void *unused) {
    (void)unused;
    for (kept *k = ring; k < ring + RING; k++) {
        gas_snapshot_destroy(k->snapshot);
        gas_blob_free(&k->save);
        *k = (kept){0};
    }
}

TEST(a_ring_of_snapshots_and_the_hash_miss_no_change_in_any_order_of_takes_and_restores) {
    make_crowd();
    after_test(free_ring, NULL);
    dice = 22;
    for (kept *k = ring; k < ring + RING; k++)
        keep(k);
    for (int round = 0; round < 150; round++) {
        for (uint32_t i = roll(30) ? roll(20) : CROWD; i; i--)
            change_something();
        if (roll(2)) advance(0.1 * roll(5));
        if (roll(8) == 0) gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND);
        gas_take_notices(world);
        kept *k = &ring[roll(RING)];
        const uint32_t choice = roll(16);
        if (choice < 8) keep(k);
        if (choice >= 8 && choice < 15) go_back(k);
        if (choice == 15) lend(k);
    }
    assert_int_equal(errors, 0);
}

TEST(a_write_through_a_kept_pointer_is_hashed_and_rolled_back) {
    make_crowd();
    const gas_actor actor = gas_actor_find(world, FIRST_KEY);
    const gas_active_effect charm = apply(actor, "Charm").active_effect;
    purse *const states[] = {gas_store_edit(world, hero, STORE("Purse")),
                             gas_effect_state(world, charm)};
    gas_snapshot *snapshot = gas_snapshot_create(world);
    const uint64_t before = gas_world_hash(world);
    for (int round = 0; round < 4; round++) {
        states[round / 2]->coins = 7;
        assert_true(gas_world_hash(world) != before);
        assert_ok(gas_restore(world, snapshot));
        assert_int_equal(states[round / 2]->coins, 0);
        assert_true(gas_world_hash(world) == before);
    }
    gas_snapshot_destroy(snapshot);
}

TEST(a_hold_that_has_run_out_hashes_as_it_does_in_a_save) {
    start_fight();
    gas_hold(world, hero, GAS_SECOND);
    gas_world_hash(world);
    play_frames(world, 4, 16);
    gas_hold(world, orc, GAS_SECOND);
    gas_world_hash(world);
    advance(2);
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    other = another_world(NULL);
    assert_ok(gas_load_world(other, save.data, save.size, NULL));
    gas_blob_free(&save);
    assert_true(gas_world_hash(world) == gas_world_hash(other));
}

TEST(a_restore_into_a_hold_that_has_run_out_gives_the_hash_that_it_had) {
    start_fight();
    gas_hold(world, hero, GAS_SECOND);
    const uint64_t held = gas_world_hash(world);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    for (int round = 0; round < 2; round++) {
        advance(2);
        gas_world_hash(world);
        assert_ok(gas_restore(world, snapshot));
        assert_true(gas_world_hash(world) == held);
    }
    gas_snapshot_destroy(snapshot);
}

TEST(a_restore_brings_back_all_of_a_block_that_a_smaller_one_has_taken_over) {
    enum { LARGE = 4000, SMALLER = 3600 };
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"Large", .state = {LARGE}});
    gas_define_store(defs, &(gas_store_desc){"Smaller", .state = {SMALLER}});
    start("");
    gas_world *audited = another_world(&(gas_world_desc){.audit_changes = true});
    const gas_actor first = spawn(audited, HERO);
    const gas_actor second = spawn(audited, ORC);
    unsigned char *large = gas_store_edit(audited, first, STORE("Large"));
    gas_snapshot *snapshot = gas_snapshot_create(audited);
    memset(large, 1, LARGE);
    gas_actor_destroy(audited, first);
    assert_ptr_equal(gas_store_edit(audited, second, STORE("Smaller")), large);
    assert_ok(gas_restore(audited, snapshot));
    gas_snapshot_destroy(snapshot);
    assert_memory_equal(gas_store_read(audited, first, STORE("Large")), (char[LARGE]){0}, LARGE);
}

TEST(every_byte_of_a_state_is_in_the_hash) {
    start_with_purses();
    unsigned char *bytes = gas_store_edit(world, hero, STORE("Purse"));
    uint64_t hashes[1 + sizeof(purse)] = {gas_world_hash(world)};
    for (size_t i = 0; i < sizeof(purse); i++) {
        bytes[i] = 0x80;
        hashes[i + 1] = gas_world_hash(world);
        bytes[i] = 0;
        for (size_t earlier = 0; earlier <= i; earlier++)
            assert_true(hashes[earlier] != hashes[i + 1]);
    }
    assert_true(gas_world_hash(world) == hashes[0]);
}

static cast_state *stale_state;

static void keep_state(gas_activation *act) {
    stale_state = act->state;
}

TEST(validation_finds_a_write_through_a_pointer_that_was_kept_too_long) {
    open_defs(NULL);
    gas_define_ability(
        defs, &(gas_ability_desc){"Keep", .activate = keep_state, .state = GAS_STATE(cast_state)});
    start("");
    gas_world *audited = another_world(&(gas_world_desc){.audit_changes = true});
    const gas_actor actor = spawn(audited, HERO);
    gas_grant(audited, actor, ABILITY("Keep"), NULL);
    gas_activate(audited, actor, ABILITY("Keep"), NULL, NULL);
    assert_ok(gas_world_validate(audited));
    stale_state->roll = 1;
    assert_status(gas_world_validate(audited), GAS_ERROR_MISMATCH);
    assert_contains(last_error.message, "actors[1]: a snapshot would miss a change");

    activate(hero, "Keep", orc);
    gas_world_hash(world);
    stale_state->roll = 1;
    assert_status(gas_world_validate(world), GAS_ERROR_MISMATCH);
    assert_contains(last_error.message,
                    "actors[1]: it has changed, and the world's hash has missed");
}

/* Its lists grow and are freed between two looks, so large blocks pass from one owner to the next.
 */
TEST(a_crowd_in_one_anothers_volumes_leaves_no_change_unmarked) {
    enum { THRONG = 150 };
    start("volumes: {Near: {radius: 5}}");
    const gas_volume near = {handle_of(GAS_KIND_VOLUME, "Near")};
    for (uint64_t round = 1; round <= 8; round++) {
        uint64_t seed = round;
        gas_world *audited = another_world(&(gas_world_desc){.audit_changes = true});
        for (uint64_t turn = 0; turn < THRONG + 60; turn++) {
            const uint64_t key = 1 + (turn < THRONG ? turn : pick(&seed, THRONG));
            if (turn >= THRONG && !pick(&seed, 3))
                assert_ok(gas_actor_destroy(audited, gas_actor_find(audited, key)));
            if (!gas_actor_find(audited, key).id) gas_actor_create(audited, key);
            const gas_actor actor = gas_actor_find(audited, key);
            const float x = (float)pick(&seed, 3 + 2 * (uint32_t)round);
            assert_ok(gas_set_position(audited, actor, (gas_vec3){x, 0, (float)pick(&seed, 9)}));
            if (turn < THRONG) continue;
            assert_ok(gas_add_volume(audited, actor, near));
            if (!pick(&seed, 4)) assert_ok(gas_world_validate(audited));
        }
    }
}
