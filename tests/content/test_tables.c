#include "loading.h"

TEST(a_curve_table_reads_the_same_however_a_spreadsheet_saves_it) {
    static const char *const FORMS[] = {
        "Name,1,2.5,10\nHeal,0.5,1250.25,4\nShort,7\n",
        "\xEF\xBB\xBF---,1,2.5,10,,\r\n\r\n\"Heal\",\"0.5\",\"1,250.25\",4,,\r\n,,,,,\r\nShort,7,,",
        "Healing by rank;;;\r;1;2,5;10\rHeal;0,5;1.250,25;4\rShort;7",
        "Balance, draft\n\nName\t1\t2,5\t10\nHeal\t0,5\t1250,25\t4\nName\t1\t2,5\t10\nShort\t7\n",
        "sep=|\n|Name|1|2.5|10\n| Heal |5e-1|1250.25|+4\n|Short|7"};
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        assert_ok(LOAD("t.csv", FORMS[i]));
        assert_true(curve_at("Heal", 1) == 0.5 && curve_at("Heal", 2.5) == 1250.25 &&
                    curve_at("Heal", 10) == 4 && curve_at("Short", 9) == 7);
        assert_int_equal(gas_defs_count(defs, GAS_KIND_CURVE), 2);
    }
    assert_ok(LOAD("t.json", "[{\"Name\": \"Heal\", \"14.9\": 18, \"0.9\": 4}]"));
    assert_near(curve_at("Heal", 7.9), 11);
}

TEST(a_table_that_could_be_read_two_ways_is_refused_with_the_cause) {
    static const char *const CASES[][2] = {
        {"Name,1\nA,\"1,500\"",
         "t.csv:2:3: '1,500' could have a decimal mark or a mark of thousands"},
        {"Name;1\nA;1.500", "'1.500' could have"},
        {"Name,1,2\nA,1.125,2\nB,\"2,5\",3", "'1.125' could have"},
        {"Name,1,2\nA,1,5,2,5", "no key above it"},
        {"Name,Level 1,Level 2\nA,10,20\nB,100,200",
         "t.csv:1:6: a curve table's keys are plain numbers, not 'Level 1'"},
        {"Name,1,2\nA,5,6\n\nName,10,20\nB,7,8", "a second header"},
        {"Name,1\nA,50%", "expected a plain number, not '50%'"},
        {"Name,1\nA,1\na,2", "t.csv:3:1: curve 'a': it is already defined"},
        {"Tag,DevComment\nA.B,\"5 inch\nC.D,x\nE.F,\"a, b\"",
         "t.csv:2:5: the quote that opens here never closes"},
        {"Name,BaseValue\nHealth,5", "named Set.Attribute"},
        {"just,some,words", "it has no header"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_int_not_equal(LOAD("t.csv", CASES[i][0]), GAS_OK);
        assert_contains(problems.text, CASES[i][1]);
    }
}

TEST(a_table_with_one_named_column_holds_constants) {
    static const char *const FORMS[][2] = {
        {"t.csv", "Stat,Value\nJump,1.5\nRun,600\n"},
        {"t.csv", "Movement\n\n---;Amount;\nJump;1,5;\n---;Amount\nRun;600"},
        {"t.csv", ",Value\nJump,1.5\nRun,600"},
        {"t.tsv", "\tStat\tLevel 1\n\tJump\t1.5\n\tRun\t600"},
        {"t.json", "[{\"Name\": \"Jump\", \"Value\": 1.5}, {\"Value\": 600, \"Name\": \"Run\"}]"}};
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        assert_ok(LOAD(FORMS[i][0], FORMS[i][1]));
        assert_string_equal(problems.text, "");
        assert_true(curve_at("Jump", -4) == 1.5 && curve_at("Run", 0) == 600 &&
                    curve_at("Run", 30) == 600);
        assert_int_equal(gas_defs_count(defs, GAS_KIND_CURVE), 2);
    }
}

TEST(no_row_of_constants_is_lost_or_mistaken_in_silence) {
    static const char *const CASES[][2] = {
        {"Stat,Value\nJump,high\nRun,600", "t.csv:2:6: expected a plain number, not 'high'"},
        {"Stat,Value\nJump,\nRun,600", "t.csv:2:1: the row has no value"},
        {"Stat,Value\nRun,600\nJump,1,5", "t.csv:3:1: the row is longer than the header"},
        {"Name,BaseValeu\nStats.Health,5", "did you mean 'BaseValue'?"},
        {"Jump,120\nRun,600", "t.csv:1:1: warning: this row is taken for the header"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        LOAD("t.csv", CASES[i][0]);
        assert_contains(problems.text, CASES[i][1]);
    }
}

TEST(a_tag_table_gives_tags_and_comments) {
    assert_ok(
        LOAD("t.csv",
             "Our tags\n---;DevComment;Tag\n0;\"Two\nlines; \"\"quoted\"\"\";State.Wet\n1;;Other"));
    assert_string_equal(gas_tag_comment(gas_defs_tags(defs), TAG("State.Wet")),
                        "Two\nlines; \"quoted\"");
    assert_int_equal(gas_tag_table_count(gas_defs_tags(defs)), 3);
}

TEST(an_attribute_table_gives_bases_to_new_sets_and_to_declared_ones_and_a_near_miss_is_flagged) {
    static const char TABLE[] = "---,Base Value,MinValue,MaxValue,bCanStack\n"
                                "Stats.Health,90,0,1,False\n"
                                "Stats.Speed,2.5,0,1,False\n"
                                "Stats.Mna,1,0,1,False\n"
                                "Other.Luck,1,0,1,False";
    assert_ok(LOAD("a.yaml",
                   "include: t.csv\nattribute_sets: {Stats: {Health: {max: 80}, Mana: {min: 0}}}",
                   "t.csv", TABLE));
    assert_string_equal(
        problems.text,
        "t.csv:4:1: warning: this row makes a new attribute; did you mean 'Stats.Mana'?\n");
    world = another_world(NULL);
    hero = spawn(world, HERO);
    assert_true(value(hero, "Health") == 80 && value(hero, "Speed") == 2.5 && SET("Other").id);
}

TEST(public_curve_tables_load) {
    const char *path = public_data("tables/Narxim_Narxim-GAS-Example__Attributes_Player.csv");
    open_defs(NULL);
    assert_ok(gas_load_content(defs, path, NULL, NULL));
    assert_ok(gas_load_content(
        defs, public_data("tables/Narxim_Narxim-GAS-Example__CRL_Weapons.csv"), NULL, NULL));
    assert_ok(gas_load_content(defs, public_data("tables/Narxim_Narxim-GAS-Example__Global.csv"),
                               NULL, NULL));
    assert_ok(gas_defs_freeze(defs));
    assert_true(curve_at("Player.MaxHealth", 2.5) == 225 &&
                curve_at("Primary.Punch.Damage", 9) == 25 &&
                curve_at("Global.EffectPeriod.Base", 3) == 0.5);
}
