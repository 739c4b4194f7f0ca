/* What `event` tells a trigger or an interceptor, and the steps that go with hits. */
#include "actions.h"

static void fight(const char *effects) {
    char content[2000];
    (void)snprintf(content, sizeof content,
                   "stock: rpg\ntags: [Spell.Fire, Control, Extra]\nclocks: Turn\n"
                   "attribute_sets: {Stats: {Mana: 50}}\n%s",
                   effects);
    open_game();
    start(content);
    gas_add_attributes(world, hero, SET("Combat"));
    gas_add_attributes(world, orc, SET("Combat"));
}

#define WATCH(triggers) "effects:\n  Watch: {duration: infinite, " triggers "}\n"

TEST(a_hit_has_the_tags_of_whatever_holds_its_step) {
    fight(WATCH(
        "triggers: [{kind: dealt, tags: Spell, steps: {say: spell}},\n"
        "    {kind: dealt, tags: Extra, steps: {say: extra}},\n"
        "    {kind: dealt, if: event.ability.Spell, steps: {say: of_spell}}]") "  Burn: {duration: 1, triggers: {kind: expired, steps: {damage: 1}}}\n"
                                                                               "abilities: {A: {tags: Spell.Fire, steps: [{damage: 1}, {apply: Burn, tags: Extra}]}, B: {steps: {damage: 1}}}");
    apply(hero, "Watch");
    activate(hero, "B", orc);
    assert_notes("");
    activate(hero, "A", orc);
    assert_notes("spell of_spell");
    advance(1);
    assert_notes("extra of_spell");
    assert_ok(gas_deal_hit(
        world, orc, &(gas_hit_desc){ATTRIBUTE("Damage"), 1, hero, .ability = ABILITY("A")}, NULL));
    assert_notes("spell of_spell");
}

TEST(an_effect_that_lands_shows_its_extra_tags_and_its_stacks) {
    fight(WATCH(
        "triggers: {kind: effect_received, tags: Extra, steps: {say: got, n: event.amount}}") "  Lasting: {duration: 1, stacking: {}}\n"
                                                                                              "  Plain: {modifiers: {attribute: Mana, add: 1}}\n"
                                                                                              "abilities: {A: {steps: [{apply: Lasting}, {apply: Lasting, tags: Extra, stacks: 3}, {apply: Plain, tags: Extra}]}}");
    apply(orc, "Watch");
    activate(hero, "A", orc);
    assert_notes("got=3 got=0");
}

TEST(an_end_says_whether_it_was_cut_short) {
    fight(WATCH(
        "triggers: [{kind: ended, steps: {say: run, n: 'if(event.cancelled, 1, 0)'}},\n"
        "    {kind: effect_removed, steps: {say: effect, n: 'if(event.cancelled, 1, 0)'}}]") "  Brief: {duration: 1}\n"
                                                                                             "abilities: {A: {steps: {apply: Brief}}, B: {steps: [{remove: Brief}, {end: cancelled}]}}");
    apply(hero, "Watch");
    activate(hero, "A", hero);
    advance(1);
    assert_notes("run=0 effect=0");
    apply(hero, "Brief");
    activate(hero, "B", hero);
    assert_notes("effect=1 run=1");
}

TEST(an_activation_and_a_commit_have_the_target_of_their_run) {
    fight(WATCH(
        "triggers: [{kind: activated, steps: {change: Mana, by: 1, of: event.target}},\n"
        "    {kind: committed, steps: {change: Mana, by: 10, of: event.target}}]") "abilities: {A: {cooldown: 1, steps: commit}}");
    apply(hero, "Watch");
    activate(hero, "A", orc);
    assert_true(value(orc, "Mana") == 61 && value(hero, "Mana") == 50);
}

TEST(an_early_removal_is_from_whoever_has_done_it) {
    fight(WATCH(
        "finally: {change: Mana, by: 1, of: event.source, else: {say: nobody}}") "abilities: {A: {steps: {transfer: Watch}}}");
    apply(orc, "Watch");
    activate(hero, "A", orc);
    assert_true(value(hero, "Mana") == 51 && value(orc, "Mana") == 50);
    gas_remove_effects(world, hero, NULL);
    assert_notes("nobody");
}

TEST(an_actor_that_has_a_dot_in_its_name_can_stand_wherever_another_can) {
    fight(WATCH(
        "triggers: {kind: dealt, steps: [{say: base, n: base(event.target.Armour)},\n"
        "    {say: bonus, n: bonus(event.target.Combat.Armour)},\n"
        "    {pick: Plate, of: event.target, steps: {say: mana, n: picked.source.Mana}}]}") "  Plate: {duration: 9, modifiers: {attribute: Armour, add: 5}}\n"
                                                                                            "abilities: {A: {steps: {damage: 1}}}");
    gas_set_base(world, orc, ATTRIBUTE("Armour"), 7);
    gas_set_base(world, orc, ATTRIBUTE("Mana"), 3);
    apply(orc, "Plate");
    apply(hero, "Watch");
    activate(hero, "A", orc);
    assert_notes("base=7 bonus=5 mana=3");
}

TEST(two_mirrors_each_reflect_once) {
    fight(WATCH(
        "on_incoming: [{stage: avoid, steps: [{say: hit}, {redirect: source}]},\n"
        "    {if: Control, steps: [{say: stun}, {redirect: source}]}]") "  Stun: {duration: 1, tags: Control}\n"
                                                                        "abilities: {Guard: {steps: {apply: Watch}}, A: {steps: [{damage: 5}, {damage: 1}, {apply: Stun}]}}");
    activate(hero, "Guard", orc);
    activate(orc, "Guard", hero);
    activate(hero, "A", orc);
    assert_notes("hit hit hit hit stun stun");
    assert_true(value(orc, "Health") == 94 && value(hero, "Health") == 100);
    assert_int_equal(stacks(orc, "Stun"), 1);
}

TEST(a_gap_is_timed_by_its_effects_clock) {
    fight(WATCH("clock: Turn, triggers: {kind: event, gap: 100, steps: {say: heard}}"));
    apply(hero, "Watch");
    const gas_event event = {TAG("Extra")};
    gas_send_event(world, hero, &event);
    advance(1000);
    gas_send_event(world, hero, &event);
    assert_notes("heard");
    assert_ok(gas_advance_clock(world, gas_find_clock(defs, "Turn", NULL), gas_seconds(100)));
    gas_send_event(world, hero, &event);
    assert_notes("heard");
}

TEST(a_change_may_give_the_new_base_and_is_then_no_hit) {
    fight(WATCH(
        "triggers: {kind: healed, steps: {say: healed}}") "abilities: {A: {steps: [{change: Health, to: 5}, {change: Health, to: 500}, {change: Mana, to: Mana / 2}]}}");
    apply(hero, "Watch");
    activate(hero, "A", hero);
    assert_true(value(hero, "Health") == 100 && value(hero, "Mana") == 25);
    assert_notes("");
}

TEST(a_random_number_is_even_and_within_its_range) {
    fight(
        "abilities:\n"
        "  A: {variables: {sixes: 0, sum: 0, strays: 0}, steps: [{repeat: 6000, steps: [\n"
        "    {random: die, from: 0.5, to: 6.5, whole: true}, {random: part, from: -1, to: 3},\n"
        "    {if: die == 6, set: sixes, to: sixes + 1}, {set: sum, to: sum + part},\n"
        "    {if: die < 1 | die > 6 | die != floor(die) | part < -1 | part > 3, set: strays, to: 1}]},\n"
        "    {if: strays == 0 & abs(sixes - 1000) < 120 & abs(sum - 6000) < 360, say: even}]}\n"
        "  B: {steps: [{random: n, from: 0.2, to: Mana / 60, whole: true, else: {say: none, n: n}},\n"
        "    {random: n, from: -1e308, to: 1e308}, {if: abs(n) < 1e308, say: finite}]}");
    activate(hero, "A", hero);
    activate(hero, "B", hero);
    assert_notes("even none=0 finite");
}
