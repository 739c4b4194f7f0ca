/* Pools: what a lasting effect adds to one can be spent. */
#include "../support/stage.h"

static const char CONTENT[] =
    "tags: [Data.Amount, Silenced]\n"
    "attribute_sets: {Stats: {Max: 100, Life: {base: 100, min: 0, max: Max, pool: true},\n"
    "                         Ward: {min: 0, pool: true}}}\n"
    "effects:\n"
    "  Drain: {modifiers: {attribute: Ward, add: -caller.Data.Amount}}\n"
    "  Wound: {modifiers: {attribute: Life, add: -caller.Data.Amount}}\n"
    "  Long: {duration: 5, modifiers: {attribute: Ward, add: 100}}\n"
    "  Short: {duration: 2, modifiers: {attribute: Ward, add: 60}}\n"
    "  Endless: {duration: infinite, active_if: '!Silenced', modifiers: {attribute: Ward, add: 10}}\n"
    "  Layers: {duration: 1, stacking: {limit: 2, expiry: drop_one},\n"
    "           modifiers: {attribute: Ward, add: 30}}\n"
    "  Big: {duration: 1, modifiers: {attribute: Ward, add: 50, group: wards}}\n"
    "  Small: {duration: 9, modifiers: {attribute: Ward, add: 30, group: wards}}\n"
    "  Rally: {duration: 3, modifiers: [{attribute: Max, add: 50}, {attribute: Life, add: 50}]}\n"
    "abilities: {Burst: {cost: {Ward: 70}, steps: commit}}\n";

static gas_outcome take(const char *effect, double amount) {
    gas_outcome outcome;
    const gas_apply_desc desc = {.callers = GAS_CALLERS({TAG("Data.Amount"), amount})};
    assert_ok(gas_apply(world, hero, EFFECT(effect), &desc, &outcome));
    assert_ok(gas_world_validate(world));
    return outcome;
}

TEST(the_soonest_to_expire_is_spent_first_and_an_end_takes_only_what_is_left) {
    start(CONTENT);
    gas_set_base(world, hero, ATTRIBUTE("Ward"), 7);
    const gas_active_effect endless = apply(hero, "Endless").active_effect;
    const gas_active_effect lengthy = apply(hero, "Long").active_effect;
    const gas_active_effect brief = apply(hero, "Short").active_effect;
    take("Drain", 40);
    assert_true(gas_unspent(world, brief) == 20 && gas_unspent(world, lengthy) == 100);
    advance(2);
    assert_true(value(hero, "Ward") == 117);

    const gas_outcome outcome = take("Drain", 104);
    assert_true(gas_outcome_for(&outcome, ATTRIBUTE("Ward")).made == -104);
    assert_true(gas_unspent(world, endless) == 6 && base(hero, "Ward") == 7);
    advance(3);
    assert_true(value(hero, "Ward") == 13);
    const gas_outcome last = take("Drain", 50);
    const gas_attribute_outcome emptied = gas_outcome_for(&last, ATTRIBUTE("Ward"));
    assert_true(emptied.made == -13 && emptied.reached_minimum && value(hero, "Ward") == 0);
}

TEST(an_inhibited_addition_is_not_spent_and_comes_back_as_it_was) {
    start(CONTENT);
    apply(hero, "Endless");
    take("Drain", 4);
    gas_add_tag(world, hero, TAG("Silenced"));
    take("Drain", 4);
    gas_remove_tag(world, hero, TAG("Silenced"));
    assert_true(value(hero, "Ward") == 6);
}

TEST(a_new_stack_adds_to_what_is_left_and_the_oldest_stack_is_the_one_that_goes) {
    start(CONTENT);
    apply(hero, "Layers");
    take("Drain", 20);
    apply(hero, "Layers");
    assert_true(value(hero, "Ward") == 40);
    take("Drain", 15);
    apply(hero, "Layers");
    assert_true(value(hero, "Ward") == 55);
    advance(1);
    assert_true(value(hero, "Ward") == 30);
}

TEST(additions_of_one_group_overlap) {
    start(CONTENT);
    apply(hero, "Big");
    apply(hero, "Small");
    take("Drain", 20);
    assert_true(value(hero, "Ward") == 30);
    advance(1);
    assert_true(value(hero, "Ward") == 10);
}

TEST(a_gain_stops_where_the_base_and_the_additions_fill_the_pool) {
    start(CONTENT);
    apply(hero, "Rally");
    take("Wound", 10);
    take("Wound", -40);
    assert_true(value(hero, "Life") == 150);
    take("Wound", 5);
    assert_true(value(hero, "Life") == 145);
    advance(3);
    assert_true(value(hero, "Life") == 100);
}

TEST(a_cost_can_be_paid_from_additions) {
    start(CONTENT);
    apply(hero, "Long");
    assert_int_equal(activate(hero, "Burst", hero), 0);
    assert_true(value(hero, "Ward") == 30);
    assert_int_equal(activate(hero, "Burst", hero), GAS_REFUSED_COST);
}

TEST(what_has_been_spent_survives_a_save_and_a_patch_of_the_magnitude) {
    start(CONTENT);
    apply(hero, "Long");
    take("Drain", 45);
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    clean_up_now();
    start("attribute_sets: {Stats: {Max: 100, Life: 100, Ward: {min: 0, pool: true}}}\n"
          "effects: {Long: {duration: 5, modifiers: [{attribute: Life, add: 1},\n"
          "                                          {attribute: Ward, add: 80}]}}");
    const gas_status status = gas_load_world(world, save.data, save.size, NULL);
    gas_blob_free(&save);
    assert_ok(status);
    assert_true(value(gas_actor_find(world, HERO), "Ward") == 35);
}
