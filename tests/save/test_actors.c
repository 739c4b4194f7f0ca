#include "../world/fight.h"
#include "saving.h"

static gas_blob *save_of_actor(gas_actor actor) {
    gas_blob *save = new_blob();
    assert_ok(gas_save_actor(world, actor, save));
    return save;
}

static gas_actor carry(gas_world *into, gas_actor actor, uint64_t key) {
    const gas_blob *save = save_of_actor(actor);
    const gas_actor carried =
        gas_load_actor(into, save->data, save->size, &(gas_load_desc){.key = key});
    assert_true(carried.id);
    assert_ok(gas_world_validate(into));
    return carried;
}

TEST(actors_carried_in_mid_cast_to_a_level_of_another_time_have_the_same_future) {
    start_fight();
    play_frames(world, 0, 55);
    assert_true(running(hero, "Cast") && running(orc, "Cast") && stacks(hero, "Burn"));
    gas_world *level = another_world(&(gas_world_desc){.seed = 99});
    for (uint64_t key = 10; key < 30; key++)
        gas_apply(level, spawn(level, key), EFFECT("Burn"), NULL, NULL);
    gas_advance(level, GAS_SECONDS(1.234));
    gas_advance_clock(level, CLOCK("Turn"), 7 * GAS_SECOND);
    const gas_actor hero_there = spawn(level, HERO);
    const gas_actor orc_there = carry(level, orc, 0);
    assert_true(carry(level, hero, 0).id == hero_there.id);
    for (int frame = 55; frame < 300; frame++) {
        assert_true(gas_actor_hash(world, hero) == gas_actor_hash(level, hero_there));
        assert_true(gas_actor_hash(world, orc) == gas_actor_hash(level, orc_there));
        play_frames(world, frame, frame + 1);
        play_frames(level, frame, frame + 1);
    }
}

TEST(an_actor_may_take_a_new_key_and_what_it_said_of_itself_follows) {
    start_fight();
    place(hero, 1, 2);
    const gas_active_effect bless = apply(hero, "Bless").active_effect;
    const gas_actor twin = carry(world, hero, 500);
    assert_true(twin.id != hero.id && gas_actor_find(world, 500).id == twin.id);
    gas_effect_info info;
    assert_ok(gas_read_effect(world, (gas_active_effect){twin, bless.serial}, &info));
    assert_true(info.source.id == twin.id && gas_avatar_of(world, twin) == 500);
}

static void lend(gas_activation *act) {
    gas_apply_for_run(act, act->target, gas_uses(act, 0)->effect);
}

TEST(an_aura_stays_behind_with_its_caster_and_the_actors_own_comes_along) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Lend", .uses = "Aura", .activate = lend});
    start("effects: {Aura: {duration: infinite, stacking: {limit: 5}}}");
    activate(hero, "Lend", hero);
    activate(orc, "Lend", hero);
    apply_from(orc, hero, "Aura");
    gas_world *level = another_world(NULL);
    gas_actor there = carry(level, hero, 0);
    assert_int_equal(gas_stacks(level, there, EFFECT("Aura")), 2);
    gas_cancel(level, there, ABILITY("Lend"));
    assert_int_equal(gas_stacks(level, there, EFFECT("Aura")), 1);

    const gas_actor orc_there = carry(level, orc, 0);
    there = carry(level, hero, 0);
    assert_int_equal(gas_stacks(level, there, EFFECT("Aura")), 3);
    gas_cancel(level, orc_there, ABILITY("Lend"));
    assert_int_equal(gas_stacks(level, there, EFFECT("Aura")), 2);
}

TEST(a_changed_actor_with_a_matching_checksum_changes_nothing_or_gives_a_valid_world) {
    start_fight();
    play_frames(world, 0, 55);
    const gas_blob *whole = save_of(world);
    const gas_blob *save = save_of_actor(hero);
    const uint64_t before = gas_world_hash(world);
    unsigned char *bytes = save->data;
    uint64_t seed = 2;
    size_t refused = 0;
    for (size_t at = 28; at < save->size - 4; at++) {
        const unsigned char original = bytes[at];
        bytes[at] = (unsigned char)pick(&seed, 256);
        reseal(bytes, save->size);
        if (gas_load_actor(world, bytes, save->size, NULL).id) {
            assert_ok(gas_reload(world, defs, NULL));
            play_frames(world, 55, 65);
        } else {
            refused++;
            assert_true(gas_world_hash(world) == before);
        }
        assert_ok(gas_world_validate(world));
        assert_ok(load(world, whole));
        bytes[at] = original;
    }
    assert_true(refused > 100);
}
