/* What a patch to each key of an effect or an attribute does to a game under way. */
#include "patching.h"

#define E(keys) "effects: {E: {" keys "}}"
#define WITH_F(keys) "effects: {E: {" keys "}, F: {tags: Go, modifiers: {attribute: Gold, add: 1}}}"
#define DRAIN "modifiers: {attribute: Health, add: -1}"

TEST(a_changed_duration_counts_the_time_that_has_passed) {
    CHECK_PATCHES(
        {E("duration: <10|5>"), "apply E, wait 2, patch", AS_NEW},
        {E("duration: <5|10>"), "apply E, wait 2, patch", AS_NEW},
        {E("duration: <5|infinite>"), "apply E, wait 2, patch", AS_NEW},
        {WITH_F("duration: <10|1>, on_expire: F"), "apply E, wait 2, patch", AS_NEW},
        {E("duration: <10|5>"), "apply E, shift E 3, wait 2, patch", AS_NEW},
        {E("duration: <3|2>, stacking: {duration: extend}"),
         "apply E, apply E, apply E, wait 5, patch", AS_NEW},
        {E("duration: <3|2>, stacking: {expiry: drop_one}"), "apply E, apply E, wait 1, patch",
         AS_NEW},
        {"curves: {K: {keys: {1: <10|4>}}}\n" E("duration: {curve: K}"), "apply E, wait 2, patch",
         AS_NEW},
        {E("duration: {attribute: Mana, scale: <0.1|0.05>}"), "apply E, wait 2, patch", AS_NEW},
        {E("duration: <infinite|5>"), "apply E, wait 60, patch", SHOWS, "E x1 for 5;"});
}

TEST(a_duration_or_a_period_that_the_patch_did_not_touch_is_not_worked_out_again) {
    CHECK_PATCHES({E("duration: <10|5>"), "apply E 8, wait 2, patch", AS_OLD},
                  {E("duration: <10|5>"), "apply E 10, wait 2, patch", AS_OLD},
                  {E("duration: {attribute: Mana, scale: 0.1}, period: <1|1>, cues: <Go|Stop>"),
                   "apply E, set Mana 10, wait 2, patch", AS_OLD},
                  {E("duration: 9, period: {attribute: Mana, scale: 0.02}, " DRAIN),
                   "apply E, set Mana 10, wait 1, patch", AS_OLD});
}

TEST(an_effect_that_restarts_counts_every_lap_of_its_new_duration) {
    CHECK_PATCHES(
        {E("duration: <10|2>, stacking: {expiry: drop_one}"),
         "apply E, apply E, apply E, apply E, wait 5, patch", AS_NEW},
        {WITH_F("duration: <10|2>, stacking: {expiry: drop_one}, on_expire: F"),
         "apply E, apply E, wait 9, patch", AS_NEW},
        {E("duration: <10|2>, stacking: {expiry: refresh}"), "apply E, wait 5, patch", AS_NEW});
}

TEST(a_callers_time_that_outlasted_a_refresh_is_kept) {
    CHECK_PATCHES({E("duration: <10|4>, stacking: {limit: 3}"),
                   "apply E 20, wait 3, apply E, wait 1, patch", AS_NEW},
                  {E("duration: <10|4>, stacking: {limit: 3}"),
                   "apply E 5, wait 3, apply E, wait 1, patch", AS_NEW},
                  {E("duration: <10|4>, stacking: {duration: keep}"),
                   "apply E 8, wait 3, apply E, patch", AS_NEW});
}

TEST(an_effect_moves_to_its_new_clock_with_its_time_left) {
    CHECK_PATCHES({E("duration: 3<|, clock: Turn>, period: 1, " DRAIN),
                   "apply E, patch, wait 5, turn 1", AS_NEW},
                  {E("duration: 3<, clock: Turn|>"), "wait 7, apply E, turn 1, patch, wait 1",
                   SHOWS, "E x1 for 1;"});
}

TEST(instances_that_a_patch_makes_stack_become_one_stack) {
    CHECK_PATCHES(
        {E("duration: infinite<|, stacking: {limit: 1}>, " DRAIN),
         "apply E, apply E, apply E, patch", AS_NEW},
        {E("duration: 5<|, stacking: {limit: 2}>, grants_tags: Lit, " DRAIN),
         "apply E, wait 1, apply E, wait 1, apply E, patch", AS_NEW},
        {E("duration: 5<|, stacking: {by: source, limit: 1}>, " DRAIN),
         "apply E, from_orc E, apply E, from_orc E, patch", AS_NEW},
        {E("duration: 5, stacking: {by: <source|target>, limit: 3}, " DRAIN),
         "apply E, from_orc E, apply E, from_orc E, patch", AS_NEW},
        {E("duration: 5, stacking: {limit: <5|2>}, " DRAIN), "apply E, apply E, apply E, patch",
         AS_NEW},
        {WITH_F("duration: 5<|, stacking: {limit: 1}>, on_early_removal: F, on_expire: F"),
         "apply E, apply E, patch", AS_NEW},
        {"abilities: {A: }\n" E("duration: 5<|, stacking: {limit: 1}>, grants_abilities: A"),
         "apply E, apply E, patch", AS_NEW});
}

#define STOPS_STACKING "<, stacking: {limit: 3}|>"

TEST(a_stack_that_a_patch_stops_stacking_becomes_an_instance_for_each) {
    CHECK_PATCHES(
        {E("duration: 5, grants_tags: Lit, " DRAIN STOPS_STACKING),
         "apply E, apply E, apply E, wait 1, patch, remove E", AS_NEW},
        {E("duration: <5|7>, period: 1, tick_on_apply: false, " DRAIN STOPS_STACKING),
         "apply E, apply E, wait 1.5, patch", AS_NEW},
        {E("duration: 5, active_if: Go, grants_tags: Lit, " DRAIN STOPS_STACKING),
         "apply E, apply E, patch, tag Go", AS_NEW},
        {E("duration: 5, modifiers: {attribute: Gold, add: {attribute: Mana}}" STOPS_STACKING),
         "apply E, apply E, patch, set Mana 7", AS_NEW},
        {WITH_F("duration: 5, on_apply: F, on_expire: F" STOPS_STACKING), "apply E, apply E, patch",
         AS_NEW},
        {"abilities: {A: }\n" E("duration: 5, grants_abilities: A" STOPS_STACKING),
         "apply E, apply E, patch, remove E", AS_NEW},
        {"attribute_sets: {Stats: {Max: 10, Health: {base: 10, max: Max}}}\n" E(
             "duration: 5, modifiers: {attribute: Max, add: 10}" STOPS_STACKING),
         "apply E, apply E, apply E, set Health 40, patch", AS_NEW});
}

TEST(a_stack_that_is_too_tall_to_split_fails_the_load_by_name) {
    const patch_row row = {E("duration: 5<, stacking: {limit: 2000}|>")};
    start_version(row.content, false);
    assert_ok(gas_apply(world, hero, EFFECT("E"), &(gas_apply_desc){.stacks = 1001}, NULL));
    assert_int_not_equal(carry_over(&row, BY_WORLD), GAS_OK);
    assert_non_null(strstr(gas_world_error(world)->message, "effect 'E' no longer stacks"));
}

#define TWO_KITS "ability_sets: {Kit: {effects: E}, Spare: {effects: E}}\n"

TEST(a_stack_that_was_lent_lasts_until_its_last_lender_takes_it_back) {
    CHECK_PATCHES({TWO_KITS E("duration: infinite<|, stacking: {limit: 1}>"),
                   "equip Kit, equip Spare, patch, unequip Kit, unequip Spare", AS_NEW},
                  {TWO_KITS E("duration: infinite" STOPS_STACKING),
                   "equip Kit, equip Spare, apply E, patch, unequip Kit, unequip Spare", AS_NEW},
                  {TWO_KITS E("duration: infinite<, stacking: {limit: 1}|>"),
                   "equip Kit, equip Spare, patch, unequip Spare, unequip Kit", AS_NEW},
                  {TWO_KITS E("duration: infinite, stacking: {limit: <2|1>}"),
                   "equip Kit, equip Spare, patch, unequip Kit, unequip Spare", AS_NEW});
}

TEST(every_other_key_of_an_effect_counts_from_the_load) {
    CHECK_PATCHES(
        {E("duration: 9, period: <2|1>, " DRAIN), "apply E, patch", AS_NEW},
        {E("duration: 9, period: 2, tick_on_apply: <true|false>, " DRAIN), "apply E, patch",
         AS_OLD},
        {E("duration: 9, modifiers: {attribute: <Health|Mana>, <add|multiply>: <1|2>}"),
         "apply E, patch", AS_NEW},
        {E("duration: 9, modifiers: {attribute: Mana, add: 1<|, if_target: Lit>}"),
         "apply E, patch, tag Lit", AS_NEW},
        {E("duration: 9, modifiers: {attribute: Mana, add: 1<|, if_source: Lit>}"),
         "apply E, patch", AS_NEW},
        {E("duration: 9, modifiers: {attribute: Mana, add: 1<|, group: g>}"),
         "apply E, apply E, patch", AS_NEW},
        {E("duration: 9, modifiers: [{attribute: Mana, add: 1, channel: <0|1>}, "
           "{attribute: Mana, multiply: 2}]"),
         "apply E, patch", AS_NEW},
        {E("duration: 9, grants_tags: <Lit|Prize>"), "apply E, patch", AS_NEW},
        {E("duration: 9<|, active_if: Go>, grants_tags: Lit"), "apply E, patch, tag Go", AS_NEW},
        {E("duration: 9<, active_if: Go|>, grants_tags: Lit"), "apply E, patch", AS_NEW},
        {E("duration: 9<|, remove_if: Go>"), "apply E, tag Go, patch", AS_NEW},
        {E("duration: 9<|, apply_if: Go, chance: 0.001>"), "apply E, patch", AS_OLD},
        {WITH_F("duration: 9<|, immune_to: Go>"), "apply E, patch, apply F", AS_NEW},
        {WITH_F("duration: 9<|, on_expire: F>"), "apply E, patch", AS_NEW},
        {WITH_F("duration: 9<|, on_early_removal: F>"), "apply E, patch, remove E", AS_NEW},
        {WITH_F("duration: <9|8>, on_apply: F"), "apply E, patch", AS_NEW},
        {"abilities: {A: {tags: Go, steps: {wait: 1}}}\n" E("duration: 9<|, blocks_abilities: Go>"),
         "apply E, patch, use A", AS_NEW},
        {E("<duration: 9|>"), "apply E, patch", REFUSED, "effect 'E' no longer lasts"});
}

#define STATS(attributes) "attribute_sets: {Stats: {" attributes "}}\n"
#define HURT_AND_HEAL "effects: {Hurt: {" DRAIN "}, Heal: {modifiers: {attribute: Health, add: 1}}}"

TEST(a_retuned_base_reaches_an_actor_only_if_play_has_never_changed_it) {
    CHECK_PATCHES(
        {STATS("Health: <100|150>"), "patch", AS_NEW},
        {STATS("Health: <100|150>") E("duration: 5, " DRAIN), "apply E, patch", AS_NEW},
        {STATS("Health: {base: <100|150>, max: <100|150>}") HURT_AND_HEAL, "apply Heal, patch",
         SHOWS, "Health 150;"},
        {STATS("Max: <100|150>, Health: {base: 999, max: Max}"), "patch", AS_NEW},
        {STATS("Max: <100|150>, Health: {base: <80|90>, max: Max, follows_max: ratio}"), "patch",
         AS_NEW},
        {STATS("Health: <100|150>") HURT_AND_HEAL, "apply Hurt, patch", AS_OLD},
        {STATS("Health: <100|150>") HURT_AND_HEAL, "apply Hurt, apply Heal, patch", AS_OLD},
        {STATS("Health: <100|150>"), "set Health 100, patch", AS_OLD},
        {STATS("Max: <100|200>, Health: {base: 100, max: Max, follows_max: ratio}"),
         "set Health 50, patch", SHOWS, "Health 100; Max 200;"},
        {STATS("Max: 100, Health: {base: 100, max: Max}"), "set Max 40, set Max 100, patch",
         AS_OLD},
        {STATS("Max: 80, Health: {base: 100, max: Max}"), "set Max 120, patch", AS_OLD},
        {STATS("Health: {base: 100, min: <0|20>}"), "set Health 5, patch", AS_NEW});
}

#define COOLING(keys) "abilities: {A: {" keys "}}"

TEST(a_cooldown_follows_the_patch_and_removing_it_loses_nothing) {
    CHECK_PATCHES({COOLING("<cooldown: 5|>"), "use A, wait 1, patch", AS_NEW},
                  {COOLING("<cooldown: {duration: 5, tags: Lit}|>"), "use A, patch", AS_NEW},
                  {COOLING("cooldown: <5|0>"), "use A, wait 1, patch", AS_NEW},
                  {COOLING("cooldown: <5|2>"), "use A, wait 1, patch", AS_NEW},
                  {COOLING("cooldown: <5|8>"), "use A, wait 1, patch", AS_NEW},
                  {COOLING("cooldown: {duration: 5<|, tags: Lit>}"), "use A, patch", AS_NEW},
                  {COOLING("cooldown: <5|8>"), "cool A 3, patch", AS_OLD},
                  {COOLING("<|cooldown: 5>"), "use A, patch", AS_OLD},
                  {"abilities: {<A: {cooldown: 5}|B: >}<|\nredirects: {A: B}>", "use A, patch",
                   SHOWS, "Prize 0; B granted 1"});
}
