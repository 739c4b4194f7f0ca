/* One actor coming into a world. Each test is made once with a save, and once with a copy. */
#include "saving.h"

typedef struct bag {
    gas_actor slots[2];
} bag;

static bool by_copy;

#define TEST_BOTH_WAYS(sentence)                                                                   \
    static void sentence##_now(void);                                                              \
    TEST(sentence) {                                                                               \
        for (int way = 0; way < 2; way++) {                                                        \
            by_copy = way;                                                                         \
            sentence##_now();                                                                      \
            clean_up_now();                                                                        \
        }                                                                                          \
    }                                                                                              \
    static void sentence##_now(void)

static gas_blob *save_of_actor(gas_world *from, gas_actor actor) {
    gas_blob *save = new_blob();
    assert_ok(gas_save_actor(from, actor, save));
    return save;
}

static gas_actor load_as(gas_world *into, const gas_blob *save, uint64_t key) {
    const gas_actor loaded =
        gas_load_actor(into, save->data, save->size, &(gas_load_desc){.key = key});
    assert_true(loaded.id);
    assert_ok(gas_world_validate(into));
    return loaded;
}

static gas_actor carry(gas_world *into, gas_world *from, gas_actor actor) {
    if (!by_copy) return load_as(into, save_of_actor(from, actor), 0);
    const gas_actor copy = gas_actor_copy(into, from, actor);
    assert_true(copy.id);
    assert_ok(gas_world_validate(into));
    return copy;
}

static gas_world *the_world_as_it_is(void) {
    gas_world *kept = another_world(NULL);
    assert_ok(load(kept, save_of(world)));
    return kept;
}

static void lend(gas_activation *act) {
    gas_apply_for_run(act, act->target, gas_uses(act, 0)->effect);
}

static void start_game(void) {
    open_defs(NULL);
    gas_define_store(
        defs, &(gas_store_desc){"Bag", GAS_STATE_WITH(bag, GAS_ARRAY_FIELD(bag, slots, ACTOR))});
    gas_define_ability(defs, &(gas_ability_desc){"Lend", .uses = "Aura", .activate = lend});
    start(
        "tags: Rare\nattribute_sets: {Stats: {Power: 10}}\n"
        "curves: {Roll: {keys: {0: 0, 100: 100}}}\n"
        "effects:\n"
        "  Affix: {duration: infinite, stacking: {by: source}, modifiers: {attribute: Power, add: {curve: Roll}}}\n"
        "  Poison: {duration: 5, stacking: {by: source}}\n"
        "  Aura: {duration: infinite, stacking: {limit: 5}}\n"
        "abilities: {Brood: {steps: [{wait: 1}]}}");
}

/* ---- Items ---- */

static void equip(gas_world *in, gas_actor wearer, gas_actor item) {
    const gas_effect_spec affix = gas_next_effect_spec(in, item, (gas_effect_spec){{0}, 0});
    assert_ok(gas_apply_effect_spec(in, wearer, affix, NULL, NULL));
}

static void unequip(gas_world *in, gas_actor wearer, gas_actor item) {
    assert_ok(gas_remove_effects(in, wearer, &(gas_effect_filter){.source = item}));
}

static gas_actor make_item(double roll) {
    const gas_actor item = gas_actor_create(world, 0);
    gas_make_effect_spec(world, item, EFFECT("Affix"), &(gas_apply_desc){.level = roll});
    return item;
}

static gas_actor source_of(gas_world *in, gas_actor actor, int place) {
    gas_active_effect effect = {{0}, 0};
    for (int i = 0; i <= place; i++)
        effect = gas_next_effect(in, actor, NULL, effect);
    gas_effect_info info;
    assert_ok(gas_read_effect(in, effect, &info));
    return info.source;
}

static bag *bag_of(gas_world *in, gas_actor actor) {
    return gas_store_edit(in, actor, STORE("Bag"));
}

static double power(gas_world *in, gas_actor actor) {
    return gas_value(in, actor, ATTRIBUTE("Power"));
}

TEST_BOTH_WAYS(worn_items_come_along_and_can_be_taken_off_and_put_on_again) {
    start_game();
    equip(world, hero, make_item(3));
    equip(world, hero, make_item(40));
    make_item(99);
    gas_world *level = another_world(NULL);
    const gas_actor first = spawn(level, 0);
    spawn(level, 0);
    gas_actor_destroy(level, first);
    const gas_actor there = carry(level, world, hero);
    assert_int_equal(gas_actor_count(level), 4);
    const gas_actor ring = source_of(level, there, 0);
    unequip(level, there, ring);
    assert_near(power(level, there), 50);
    equip(level, there, ring);
    assert_near(power(level, there), 53);
}

TEST_BOTH_WAYS(what_a_store_names_comes_along_and_so_do_the_items_of_items) {
    start_game();
    const gas_actor pouch = gas_actor_create(world, 0);
    const gas_actor gem = make_item(7);
    gas_add_tag(world, gem, TAG("Rare"));
    *bag_of(world, hero) = (bag){{pouch, orc}};
    *bag_of(world, pouch) = (bag){{gem, hero}};
    *bag_of(world, gem) = (bag){{pouch, gem}};
    gas_world *level = another_world(NULL);
    const gas_actor orc_there = spawn(level, ORC);
    const gas_actor there = carry(level, world, hero);
    assert_int_equal(gas_actor_count(level), 4);
    const bag carried = *bag_of(level, there);
    const bag in_pouch = *bag_of(level, carried.slots[0]);
    assert_true(carried.slots[1].id == orc_there.id && in_pouch.slots[1].id == there.id);
    assert_true(gas_has_tag(level, in_pouch.slots[0], TAG("Rare")));
    assert_true(bag_of(level, in_pouch.slots[0])->slots[0].id == carried.slots[0].id);
}

TEST_BOTH_WAYS(enemies_stay_behind_and_are_still_told_apart) {
    start_game();
    const gas_actor witch = spawn(world, 0);
    grant(witch, "Brood");
    apply_from(witch, hero, "Affix");
    apply_from(spawn(world, 0), hero, "Poison");
    apply_from(orc, hero, "Affix");
    apply_from(spawn(world, 3), hero, "Affix");
    gas_world *level = another_world(NULL);
    gas_world *next = another_world(NULL);
    const gas_actor there = carry(next, level, carry(level, world, hero));
    assert_int_equal(gas_actor_count(next), 1);
    for (int left = 4; left; left--) {
        assert_int_equal(gas_stacks(next, there, EFFECT("Affix")) +
                             gas_stacks(next, there, EFFECT("Poison")),
                         left);
        assert_false(gas_actor_exists(next, source_of(next, there, 0)));
        unequip(next, there, source_of(next, there, 0));
    }
}

TEST_BOTH_WAYS(replacing_an_actor_with_its_own_past_does_not_double_its_items) {
    start_game();
    const gas_actor ring = make_item(3);
    equip(world, hero, ring);
    gas_world *past = the_world_as_it_is();
    gas_add_tag(world, ring, TAG("Rare"));
    for (int times = 0; times < 3; times++)
        carry(world, past, hero);
    assert_int_equal(gas_actor_count(world), 3);
    assert_true(source_of(world, hero, 0).id == ring.id && !has(ring, "Rare"));
}

TEST_BOTH_WAYS(an_item_that_was_put_down_since_is_taken_up_again_and_not_doubled) {
    start_game();
    const gas_actor ring = make_item(3);
    equip(world, hero, ring);
    gas_world *past = the_world_as_it_is();
    unequip(world, hero, ring);
    gas_add_tag(world, ring, TAG("Rare"));
    carry(world, past, hero);
    assert_int_equal(gas_actor_count(world), 3);
    assert_true(source_of(world, hero, 0).id == ring.id && !has(ring, "Rare"));

    gas_world *level = another_world(NULL);
    const gas_actor there = carry(level, past, hero);
    unequip(level, there, source_of(level, there, 0));
    carry(level, past, hero);
    assert_int_equal(gas_actor_count(level), 2);
    assert_near(power(level, there), 13);
}

TEST_BOTH_WAYS(an_item_never_replaces_what_another_level_made_by_the_same_calls) {
    start_game();
    gas_world *level = the_world_as_it_is();
    gas_world *twin_level = the_world_as_it_is();
    equip(world, hero, make_item(3));
    const gas_actor barrel = gas_actor_create(level, 0);
    gas_add_tag(level, barrel, TAG("Rare"));
    carry(level, world, hero);
    assert_ok(gas_actor_destroy(level, source_of(level, hero, 0)));
    carry(level, world, hero);
    assert_true(gas_has_tag(level, barrel, TAG("Rare")));

    const gas_actor loot = gas_actor_create(twin_level, 0);
    gas_make_effect_spec(twin_level, loot, EFFECT("Affix"), &(gas_apply_desc){.level = 3});
    carry(twin_level, world, hero);
    assert_true(source_of(twin_level, hero, 0).id != loot.id);
}

TEST_BOTH_WAYS(a_monster_that_a_store_only_names_stays_behind) {
    start_game();
    const gas_actor rat = spawn(world, 0);
    const gas_actor key = gas_actor_create(world, 0);
    place(rat, 1, 0);
    place(key, 2, 0);
    *bag_of(world, hero) = (bag){{rat, key}};
    gas_world *level = another_world(NULL);
    const bag carried = *bag_of(level, carry(level, world, hero));
    assert_int_equal(gas_actor_count(level), 2);
    assert_false(gas_actor_exists(level, carried.slots[0]));
    assert_true(gas_actor_exists(level, carried.slots[1]));
}

TEST(each_actor_from_a_template_has_items_of_its_own) {
    start_game();
    equip(world, orc, make_item(3));
    const gas_blob *template = save_of_actor(world, orc);
    const gas_actor first = load_as(world, template, 10);
    const gas_actor second = load_as(world, template, 11);
    load_as(world, template, 11);
    assert_int_equal(gas_actor_count(world), 7);
    assert_true(gas_random(world, source_of(world, first, 0)) !=
                gas_random(world, source_of(world, second, 0)));
}

TEST_BOTH_WAYS(running_out_of_memory_anywhere_leaks_nothing_and_leaves_no_half_of_an_arrival) {
    start_game();
    for (int i = 0; i < 300; i++)
        equip(world, hero, make_item(1));
    const gas_blob *save = save_of_actor(world, hero);
    for (size_t allowed = 0, arrived = 0; !arrived; allowed++) {
        counted_memory memory = {0};
        gas_world *level =
            gas_world_create(defs, &(gas_world_desc){.allocator = counting(&memory)}, NULL);
        memory.fail_from = memory.allocations + 1 + allowed;
        arrived = (by_copy ? gas_actor_copy(level, world, hero)
                           : gas_load_actor(level, save->data, save->size, NULL))
                      .id != 0;
        memory.fail_from = 0;
        if (!gas_world_has_failed(level)) {
            assert_ok(gas_world_validate(level));
            assert_int_equal(gas_actor_count(level), arrived ? 301 : 0);
        }
        gas_world_destroy(level);
        assert_int_equal(memory.bytes, 0);
    }
}

/* ---- Dice ---- */

TEST_BOTH_WAYS(an_actor_that_keeps_its_key_keeps_its_dice) {
    start_game();
    gas_world *level = another_world(&(gas_world_desc){.seed = 5});
    const gas_actor there = carry(level, world, hero);
    const gas_actor reloaded = load_as(world, save_of_actor(world, hero), HERO);
    assert_true(gas_random(level, there) == gas_random(world, reloaded));
}

static void assert_fair(size_t heads) {
    assert_in_range(heads, 70, 130);
}

TEST_BOTH_WAYS(each_copy_of_a_keyless_actor_rolls_for_itself) {
    start_game();
    const gas_actor goblin = spawn(world, 0);
    gas_world *level = another_world(NULL);
    size_t heads = 0;
    for (int i = 0; i < 200; i++) {
        const gas_actor copy = carry(level, world, goblin);
        heads += gas_random_below(level, copy, 2);
        gas_actor_destroy(level, copy);
    }
    assert_fair(heads);
}

TEST(a_new_key_gives_new_dice_for_each_key_each_seed_and_each_time) {
    start_game();
    const gas_blob *template = save_of_actor(world, orc);
    size_t heads[3] = {0};
    for (uint64_t i = 0; i < 200; i++) {
        gas_world *match = gas_world_create(defs, &(gas_world_desc){.seed = i}, NULL);
        heads[0] += gas_random_below(match, load_as(match, template, 50), 2);
        gas_world_destroy(match);
        heads[1] += gas_random_below(world, load_as(world, template, 100 + i), 2);
        heads[2] += gas_random_below(world, load_as(world, template, 50), 2);
    }
    for (size_t i = 0; i < COUNT(heads); i++)
        assert_fair(heads[i]);
}

TEST(the_timers_of_two_copies_give_notices_of_different_keys) {
    start_game();
    activate(orc, "Brood", orc);
    const gas_blob *template = save_of_actor(world, orc);
    load_as(world, template, 10);
    load_as(world, template, 11);
    gas_take_notices(world);
    advance(1);
    const gas_notices notices = gas_take_notices(world);
    assert_true(notices.count >= 3);
    for (size_t i = 0; i < notices.count; i++)
        for (size_t j = 0; j < i; j++)
            assert_true(gas_notice_at(notices, i)->key != gas_notice_at(notices, j)->key);
}

/* ---- Loans ---- */

TEST_BOTH_WAYS(replacing_a_lender_takes_back_only_what_it_no_longer_holds) {
    start_game();
    const gas_actor ally = spawn(world, 3);
    activate(orc, "Lend", ally);
    gas_world *before = the_world_as_it_is();
    activate(hero, "Lend", ally);
    carry(world, the_world_as_it_is(), hero);
    advance(1);
    assert_int_equal(stacks(ally, "Aura"), 2);
    carry(world, before, hero);
    assert_int_equal(stacks(ally, "Aura"), 1);
    advance(1);
    assert_int_equal(stacks(ally, "Aura"), 1);
    gas_cancel_all(world, orc);
    assert_int_equal(stacks(ally, "Aura"), 0);
}

TEST_BOTH_WAYS(a_loan_whose_run_has_ended_since_is_taken_back_before_time_passes) {
    start_game();
    activate(orc, "Lend", hero);
    gas_world *before = the_world_as_it_is();
    gas_cancel_all(world, orc);
    carry(world, before, hero);
    /* That is still so after a save. */
    gas_world *loaded = the_world_as_it_is();
    advance(0);
    gas_advance(loaded, 0);
    assert_int_equal(stacks(hero, "Aura"), 0);
    assert_ok(gas_world_compare(world, loaded));
}

TEST_BOTH_WAYS(a_loan_whose_lender_stays_behind_is_taken_back_at_once) {
    start_game();
    activate(orc, "Lend", hero);
    gas_world *level = another_world(NULL);
    assert_int_equal(gas_stacks(level, carry(level, world, hero), EFFECT("Aura")), 0);
}

TEST_BOTH_WAYS(a_loan_lasts_if_its_lender_comes_too_in_either_order) {
    start_game();
    activate(orc, "Lend", hero);
    for (int order = 0; order < 2; order++) {
        gas_world *level = another_world(NULL);
        const gas_actor hero_there = spawn(level, HERO);
        const gas_actor orc_there = spawn(level, ORC);
        carry(level, world, order ? hero : orc);
        carry(level, world, order ? orc : hero);
        gas_advance(level, GAS_SECOND);
        assert_int_equal(gas_stacks(level, hero_there, EFFECT("Aura")), 1);
        gas_cancel_all(level, orc_there);
        assert_int_equal(gas_stacks(level, hero_there, EFFECT("Aura")), 0);
    }
}

TEST_BOTH_WAYS(a_lender_does_not_take_back_an_effect_that_has_come_to_have_its_loans_handle) {
    start_game();
    gas_world *before = the_world_as_it_is();
    activate(orc, "Lend", hero);
    carry(world, before, hero);
    advance(1);
    apply(hero, "Aura");
    gas_cancel_all(world, orc);
    assert_int_equal(stacks(hero, "Aura"), 1);
}

TEST(a_twin_does_not_take_back_what_its_original_has_lent) {
    start_game();
    activate(orc, "Lend", hero);
    gas_cancel_all(world, load_as(world, save_of_actor(world, orc), 10));
    advance(1);
    assert_int_equal(stacks(hero, "Aura"), 1);
}

TEST(an_actor_that_takes_its_sources_key_follows_its_own_values) {
    start(
        "attribute_sets: {Stats: {Power: 10, Speed: 0}}\n"
        "effects: {Bond: {duration: infinite, modifiers: {attribute: Speed, add: source.Power}}}");
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Power"), 7));
    apply_from(orc, hero, "Bond");
    const gas_actor loaded = load_as(world, save_of_actor(world, hero), ORC);
    assert_true(value(loaded, "Speed") == 10);
}

TEST_BOTH_WAYS(a_wait_ends_when_the_actor_that_it_watches_arrives_without_a_tag) {
    start("tags: Wet\nconditions: {Dry: '!Wet'}\n"
          "abilities: {A: {steps: {wait_condition: Dry, of: target}},\n"
          "            B: {steps: {wait_tag_removed: Wet, of: target}}}");
    gas_world *before = the_world_as_it_is();
    assert_ok(gas_add_tag(world, orc, TAG("Wet")));
    activate(hero, "A", orc);
    activate(hero, "B", orc);
    assert_int_equal(running(hero, "A") + running(hero, "B"), 2);
    carry(world, before, orc);
    advance(0.1);
    assert_int_equal(running(hero, "A") + running(hero, "B"), 0);
}
