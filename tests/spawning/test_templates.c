/* What a spawned actor is made of, and how its life ends. */
#include "field.h"

static const char CONTENT[] =
    "stock: combat\n"
    "tags: [Pet, Inside, Done, Data.Size]\n"
    "effects:\n"
    "  Wide: {duration: infinite, modifiers: {number: reach, multiply: 2}}\n"
    "  Aegis: {duration: infinite, on_outgoing: {steps: block}}\n"
    "  Fur: {duration: infinite, modifiers: {attribute: Armour, add: 7}}\n"
    "  Prick: {modifiers: {attribute: Damage, add: level * caller.Data.Size}}\n"
    "abilities:\n"
    "  Bite: {steps: {damage: Power}}\n"
    "  Purge: {steps: {remove: any}}\n"
    "templates:\n"
    "  Wolf:\n"
    "    body: 0.5\n"
    "    limit: 2\n"
    "    attributes: {Power: source.Power / 2 + level}\n"
    "    grants_tags: Pet\n"
    "    grants_abilities: Bite\n"
    "    on_apply: Fur\n"
    "    finally: {add_tag: Done, to: source}\n"
    "  Pool:\n"
    "    duration: 2\n"
    "    numbers: {reach: 2}\n"
    "    touch: {radius: reach}\n"
    "    triggers:\n"
    "      - {kind: touch, steps: {add_tag: Inside, to: event.target}}\n"
    "      - {kind: leave, steps: {remove_tag: Inside, from: event.target}}\n"
    "  Fence: {extends: Pool, drops: touch, touch: {shape: line, length: 6}}\n"
    "  Sized: {extends: Pool, drops: touch, touch: {radius: caller.Data.Size}}\n"
    "  Mine: {touch: {radius: 2, after: 1.005}, until: {kind: touch, steps: {damage: 10, to: event.target}}}\n"
    "  Dart: {touch: {radius: 1, applies: [Prick, Fur]}, triggers: {kind: touch, if: event.target.Armour == 7, steps: {add_tag: Done, to: source}}}\n"
    "  Egg: {finally: [{spawn: Wolf, into: cub}, {spawn: Wolf, owner: cub, at: 'offset(self, 1)'}]}\n"
    "  Spark: {touch: {radius: 1, max: 1}, finally: {spawn: Spark}}\n";

TEST(a_spawned_actor_has_what_its_template_gives) {
    start_field(CONTENT);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Power"), 40));
    gas_take_notices(world);
    const gas_actor wolf = gas_spawn(world, TEMPLATE("Wolf"),
                                     &(gas_spawn_desc){{hero, .level = 3}, {1, 0, 2}, .key = 9});
    assert_string_equal(take_log(GAS_ON(SPAWNED)), "actor 9 spawns as Wolf at (1, 0, 2)");
    assert_int_equal(gas_template_of(world, wolf).id, TEMPLATE("Wolf").id);
    assert_int_equal(gas_template_of(world, hero).id, 0);
    assert_int_equal(gas_owner_of(world, wolf).id, hero.id);
    assert_int_equal(gas_team_of(world, wolf).id, 1);
    assert_near(value(wolf, "Power"), 23);
    assert_near(value(wolf, "Armour"), 7);
    assert_true(has(wolf, "Pet") && gas_granted(world, wolf, ABILITY("Bite")));
    assert_int_equal(gas_find_actors(world, &(gas_search){.place = {{1.4F, 0, 2}}}, NULL, 0), 1);
}

TEST(one_more_than_the_limit_ends_its_owners_oldest_whatever_slot_that_has) {
    start_field(CONTENT);
    const gas_actor others = gas_spawn(world, TEMPLATE("Wolf"), &(gas_spawn_desc){{orc}});
    gas_actor wolves[6];
    for (size_t i = 0; i < COUNT(wolves); i++) {
        wolves[i] = put("Wolf", 0, 0);
        for (size_t k = 0; k <= i; k++)
            assert_int_equal(gas_actor_exists(world, wolves[k]), k + 2 > i);
    }
    assert_true(gas_actor_exists(world, others));
    assert_int_equal(gas_tag_count(world, hero, TAG("Done")), 4);
}

TEST(a_life_is_neither_dispelled_nor_intercepted) {
    start_field(CONTENT);
    apply(hero, "Aegis");
    const gas_actor wolf = put("Wolf", 0, 0);
    activate(hero, "Purge", wolf);
    assert_true(gas_actor_exists(world, wolf));
    assert_ok(gas_actor_destroy(world, wolf));
    assert_int_equal(gas_tag_count(world, hero, TAG("Done")), 1);
}

TEST(every_touch_ends_in_a_leave) {
    start_field(CONTENT);
    const gas_actor walker = foe(5, 0);
    const gas_actor turncoat = foe(5, 1);
    const gas_actor dying = foe(6, 0);
    const gas_actor last = foe(4, 0);
    put("Pool", 5, 0);
    const gas_actor destroyed = put("Pool", 5, 0);
    advance(0.1);
    assert_int_equal(gas_tag_count(world, last, TAG("Inside")), 2);
    assert_ok(gas_actor_destroy(world, destroyed));
    assert_ok(gas_set_position(world, walker, (gas_vec3){9, 0, 0}));
    assert_ok(gas_set_team(world, turncoat, (gas_team){1}));
    kill(dying);
    advance(0.1);
    assert_false(has(walker, "Inside") || has(turncoat, "Inside") || has(dying, "Inside"));
    assert_ok(gas_set_position(world, walker, (gas_vec3){7, 0, 0}));
    advance(1.7);
    assert_true(has(walker, "Inside") && has(last, "Inside"));
    advance(0.1);
    assert_false(has(walker, "Inside") || has(last, "Inside"));
}

TEST(a_shape_has_its_owners_talents_its_caller_values_and_its_facing) {
    start_field(CONTENT);
    const gas_actor aside = foe(0, 4);
    apply(hero, "Wide");
    put("Pool", 0, 0);
    put("Fence", 0, 0);
    gas_spawn(world, TEMPLATE("Fence"), &(gas_spawn_desc){{hero}, .facing = {0, 0, 1}});
    for (int size = 3; size <= 4; size++)
        gas_spawn(world, TEMPLATE("Sized"),
                  &(gas_spawn_desc){{hero, .callers = GAS_CALLERS({TAG("Data.Size"), size})}});
    advance(0.1);
    assert_int_equal(gas_tag_count(world, aside, TAG("Inside")), 3);
}

TEST(what_ends_at_a_touch_touches_only_the_nearest_and_only_once_it_is_armed) {
    start_field(CONTENT);
    const gas_actor far = foe(6.5F, 0);
    const gas_actor near = foe(5, 1);
    const gas_actor mine = put("Mine", 5, 0);
    advance(1.004);
    assert_true(gas_actor_exists(world, mine));
    advance(0.001);
    assert_false(gas_actor_exists(world, mine));
    assert_near(health(near), 90);
    assert_near(health(far), 100);
}

TEST(a_pool_touches_a_whole_crowd_at_one_instant) {
    start_field(CONTENT);
    gas_actor crowd[600];
    for (size_t i = 0; i < COUNT(crowd); i++)
        crowd[i] = foe(5, 0);
    put("Pool", 5, 0);
    advance(0.001);
    for (size_t i = 0; i < COUNT(crowd); i++)
        assert_true(has(crowd[i], "Inside"));
    assert_int_equal(errors, 0);
}

TEST(time_goes_on_though_each_touch_spawns_another) {
    start_field(CONTENT);
    foe(5, 0);
    put("Spark", 5, 0);
    advance(0.1);
    assert_int_equal(gas_actor_count(world), 4);
    assert_int_equal(errors, 0);
}

TEST(the_finally_of_a_destroyed_actor_has_its_last_place_though_its_slot_is_taken) {
    start_field(CONTENT);
    assert_ok(gas_actor_destroy(world, put("Egg", 5, 7)));
    const gas_actor first = gas_actor_next(world, orc);
    assert_at(first, 5, 0, 7);
    assert_at(gas_actor_next(world, first), 6, 0, 7);
}

TEST(what_a_touch_applies_has_the_spawns_level_and_caller_values_and_comes_before_its_triggers) {
    start_field(CONTENT);
    const gas_actor foes[] = {foe(0, 1), foe(1, 0)};
    gas_spawn(world, TEMPLATE("Dart"),
              &(gas_spawn_desc){{hero, 3, .callers = GAS_CALLERS({TAG("Data.Size"), 4})}});
    advance(1);
    assert_true(health(foes[0]) == 88 && health(foes[1]) == 88);
    assert_int_equal(gas_tag_count(world, hero, TAG("Done")), 2);
}
