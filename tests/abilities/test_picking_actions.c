#include "../support/stage.h"

#define WORLD                                                                                      \
    "tags: [Dot, Fire, Shared, Go]\nattribute_sets: {Stats: {N: 0, M: 0}}\n"                       \
    "effects:\n"                                                                                   \
    "  Burn: {duration: 10, tags: Dot, stacking: {by: source, limit: 9}}\n"                        \
    "  Rot: {duration: 4, tags: Dot, stacking: {}}\n"                                              \
    "  Tally: {modifiers: {attribute: N, add: level}}\n"

static void afflict(gas_actor source, gas_actor target, const char *effect, uint32_t count) {
    assert_ok(
        gas_apply(world, target, EFFECT(effect), &(gas_apply_desc){source, .stacks = count}, NULL));
}

static double left(gas_actor actor, const char *effect) {
    return gas_to_seconds(gas_time_left(world, actor, EFFECT(effect)));
}

static double cooldown(const char *ability) {
    return gas_to_seconds(gas_cooldown_of(world, hero, ABILITY(ability)).left);
}

TEST(remove_says_how_many_stacks_it_took_from_all_its_targets) {
    start(WORLD "abilities:\n"
                "  Reap:\n"
                "    steps: {remove: Burn, applied_by: self, stacks: 3, into: spent,\n"
                "            then: {apply: Tally, to: self, level: spent},\n"
                "            else: {apply: Tally, to: self, level: 100 + spent}}");
    const gas_actor elf = spawn(world, 3);
    afflict(hero, orc, "Burn", 5);
    afflict(orc, orc, "Burn", 1);
    afflict(hero, elf, "Burn", 2);
    grant(hero, "Reap");
    const gas_target both[] = {{.actor = orc}, {.actor = elf}};
    gas_activate(world, hero, ABILITY("Reap"), &(gas_activate_desc){.targets = {both, 2}}, NULL);
    assert_true(value(hero, "N") == 5 && stacks(orc, "Burn") == 3 && stacks(elf, "Burn") == 0);
    activate(hero, "Reap", elf);
    assert_near(value(hero, "N"), 105);
}

TEST(stacks_and_time_change_in_each_of_the_five_ways) {
    static const struct {
        const char *change;
        double stacks, seconds;
    } CASES[] = {{"to: 2", 2, 2},        {"by: -3", 2, 7},     {"by: 30", 9, 40},
                 {"at_least: 7", 7, 10}, {"at_most: 7", 5, 7}, {"times: 50%", 2, 5},
                 {"by: -30", 0, 0},      {"to: N - 1", 0, 0}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        char content[600];
        (void)snprintf(
            content, sizeof content,
            WORLD
            "abilities:\n"
            "  Count: {steps: [{change_stacks: Burn, %s, into: d}, {apply: Tally, level: d}]}\n"
            "  Time: {steps: [{change_time: any, %s, into: d}, {apply: Tally, level: d}]}",
            CASES[i].change, CASES[i].change);
        clean_up_now();
        start(content);
        afflict(hero, orc, "Burn", 5);
        afflict(hero, hero, "Burn", 5);
        activate(hero, "Count", orc);
        activate(orc, "Time", hero);
        assert_near((double)stacks(orc, "Burn"), CASES[i].stacks);
        assert_near(value(orc, "N"), CASES[i].stacks - 5);
        assert_near(left(hero, "Burn"), CASES[i].seconds);
        assert_near(value(hero, "N"), CASES[i].seconds - 10);
    }
}

TEST(an_effect_edits_itself_and_reads_its_stacks_and_time_as_they_then_are) {
    start(WORLD
          "  Fade:\n"
          "    duration: 10\n    stacking: {}\n"
          "    triggers: {kind: event, steps: [{change_stacks: this, by: -1},\n"
          "      {change_time: this, by: -1}, {apply: Tally, level: 100 * stacks + remaining}]}");
    afflict(hero, orc, "Fade", 3);
    advance(2);
    send(orc, "Go", hero);
    assert_near(value(orc, "N"), 207);
}

TEST(an_effect_that_has_just_ended_is_copied_with_its_time_and_variables) {
    start(WORLD "  Curse:\n"
                "    duration: 10\n    stacking: {}\n    variables: {grudge: 1}\n"
                "    modifiers: {attribute: M, add: grudge}\n"
                "    triggers: [{kind: event, steps: {set: grudge, to: 7}},\n"
                "               {kind: removed, steps: {copy: this, to: source}}]\n"
                "abilities: {Mimic: {steps: {copy: Curse, fresh: [variables, stacks, time]}}}");
    afflict(hero, orc, "Curse", 2);
    advance(3);
    send(orc, "Go", hero);
    gas_remove_effects(world, orc, NULL);
    assert_true(value(hero, "M") == 14 && left(hero, "Curse") == 7 && value(orc, "M") == 0);
    activate(hero, "Mimic", orc);
    assert_true(value(orc, "M") == 1 && left(orc, "Curse") == 10 && stacks(hero, "Curse") == 2);
}

TEST(pick_runs_its_steps_for_each_and_one_inside_leaves_the_outer_as_it_was) {
    start(WORLD
          "abilities:\n"
          "  Burst:\n"
          "    steps:\n"
          "      - pick: any\n        tags: Dot\n        order: least_time\n        into: dots\n"
          "        steps:\n"
          "          - {pick: Burn, steps: {change_stacks: picked, by: 1}}\n"
          "          - {apply: Tally, level: picked.stacks * picked.remaining, to: picked.source}\n"
          "          - {remove: picked}\n"
          "      - {apply: Tally, level: dots}");
    afflict(hero, orc, "Burn", 1);
    afflict(hero, orc, "Rot", 3);
    activate(hero, "Burst", orc);
    assert_near(value(hero, "N"), 3 * 4 + 2 * 10);
    assert_true(value(orc, "N") == 2 && !stacks(orc, "Burn") && !stacks(orc, "Rot"));
}

TEST(a_granted_ability_spends_the_effect_that_granted_it) {
    start(WORLD "  Wand: {duration: infinite, stacking: {by: source}, grants_abilities: Zap}\n"
                "abilities: {Zap: {steps: [{apply: Tally}, {remove: granter, stacks: 1}]}}");
    afflict(hero, hero, "Wand", 2);
    afflict(orc, hero, "Wand", 1);
    for (int i = 0; i < 4; i++)
        gas_activate(world, hero, ABILITY("Zap"), &(gas_activate_desc){orc}, NULL);
    assert_true(value(orc, "N") == 3 && !stacks(hero, "Wand"));
}

TEST(a_tick_tells_its_triggers_what_share_it_is) {
    start(WORLD "  Drip: {duration: 2.5, period: 1, tick_on_apply: false, partial_tick: true,\n"
                "         triggers: {kind: tick, steps: {apply: Tally, level: 10 * event.value}}}");
    apply(orc, "Drip");
    advance(3);
    assert_near(value(orc, "N"), 25);
}

#define SPELLS                                                                                     \
    "abilities:\n"                                                                                 \
    "  Bolt: {tags: Fire, cooldown: 0}\n"                                                          \
    "  Blast: {tags: Fire, cooldown: 10}\n"                                                        \
    "  Nova: {cooldown: {duration: 6, tags: Shared}}\n"

TEST(cooldowns_are_changed_by_tags_order_and_limit_or_by_their_own_run_or_effect) {
    start(
        WORLD
        "  Echo: {duration: 1, finally: {change_cooldown: this, by: -2}}\n" SPELLS
        "  Lock: {steps: {change_cooldown: any, of: target, tags: Fire, at_least: 4}}\n"
        "  Haste: {steps: {change_cooldown: any, order: most_time, limit: 2, times: 0.5}}\n"
        "  Twice: {cooldown: 9, steps: [{change_cooldown: this, to: cooldown(Nova)}, {apply: Echo}]}");
    grant(hero, "Bolt");
    activate(hero, "Blast", OWNER);
    activate(hero, "Nova", OWNER);
    activate(orc, "Lock", hero);
    activate(hero, "Haste", OWNER);
    assert_true(cooldown("Bolt") == 4 && cooldown("Blast") == 5 && cooldown("Nova") == 3);
    activate(hero, "Twice", orc);
    assert_near(cooldown("Twice"), 3);
    advance(1);
    assert_near(cooldown("Twice"), 0);
}

TEST(a_lasting_formula_follows_a_cooldown_whatever_holds_its_tag) {
    start(
        WORLD
        "  Jam: {duration: 20, grants_tags: Shared}\n"
        "  Gauge: {duration: infinite, modifiers: {attribute: N, add: 'min(cooldown(target, Nova), 99)'}}\n" SPELLS);
    apply(hero, "Gauge");
    activate(hero, "Nova", OWNER);
    assert_near(value(hero, "N"), 6);
    advance(2);
    assert_near(value(hero, "N"), 4);
    const gas_active_effect jam = apply(hero, "Jam").active_effect;
    assert_near(value(hero, "N"), 20);
    gas_shift_time_left(world, jam, -5 * GAS_SECOND);
    assert_near(value(hero, "N"), 15);
    gas_add_tag(world, hero, TAG("Shared"));
    assert_near(value(hero, "N"), 99);
    gas_remove_tag(world, hero, TAG("Shared"));
    gas_set_cooldown(world, hero, ABILITY("Nova"), 0);
    assert_near(value(hero, "N"), 0);
}

TEST(a_cast_is_pushed_back_by_its_own_trigger_and_finished_by_another) {
    start(WORLD
          "abilities:\n"
          "  Cast:\n    tags: Fire\n    steps: [{wait: 2}, {apply: Tally, to: self}]\n"
          "    triggers: {kind: event, max: 2, steps: {change_wait: this, by: remaining / 2}}\n"
          "  Rush: {steps: {change_wait: any, tags: Fire, to: 0, else: {apply: Rot, to: self}}}");
    activate(hero, "Cast", OWNER);
    for (int i = 0; i < 3; i++)
        send(hero, "Go", orc);
    assert_true(gas_wait_left(world, gas_next_run(world, hero, ABILITY("Cast"), (gas_run){0})) ==
                gas_seconds(4.5));
    activate(hero, "Rush", OWNER);
    assert_true(value(hero, "N") == 1 && !stacks(hero, "Rot"));
    activate(hero, "Rush", OWNER);
    assert_int_equal(stacks(hero, "Rot"), 1);
}

TEST(a_step_that_could_never_pick_rightly_is_refused) {
    static const char *const CASES[][2] = {
        {"remove: Brun", "'Burn'?"},
        {"remove: Tally", "instant"},
        {"remove: this", "only an effect's steps have `this`"},
        {"remove: picked", "only the `steps` of a `pick`"},
        {"remove: granter, from: self", "leave `from` out"},
        {"remove: any, tags: Dto", "'Dot'?"},
        {"change_time: Burn", "exactly one of"},
        {"change_time: Burn, to: 1, by: 2", "exactly one of"},
        {"change_stacks: Burn, to: -1", "it is negative"},
        {"copy: Burn, fresh: tiem", "expected any of stacks, time"},
        {"change_cooldown: Odd, to: 1", "has no cooldown"},
        {"apply: Tally, level: cooldown(Odd)", "has no cooldown"},
        {"pick: Burn, steps: {wait: 1}", "wait"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        char content[600];
        (void)snprintf(content, sizeof content, WORLD "abilities: {Odd: {steps: {%s}}}",
                       CASES[i][0]);
        clean_up_now();
        open_defs(NULL);
        assert_int_not_equal(
            gas_read_content(defs, content, strlen(content), "odd.yaml", NULL, NULL), GAS_OK);
        assert_contains(problems.text, "odd.yaml:7:");
        assert_contains(problems.text, CASES[i][1]);
    }
}
