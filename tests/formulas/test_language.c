/* What each form of the language means, and how it is explained. */
#include "formulas.h"

typedef struct sum {
    const char *text;
    double answer;
} sum;

static void assert_sums(const sum *sums, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double answer = number(sums[i].text);
        if (answer != sums[i].answer || errors)
            fail_msg("%s gives %.17g, not %.17g", sums[i].text, answer, sums[i].answer);
    }
}

#define assert_each(...)                                                                           \
    assert_sums((const sum[]){__VA_ARGS__}, COUNT(((const sum[]){__VA_ARGS__})))

TEST(numbers_have_points_exponents_and_shares) {
    start(GAME);
    assert_each({"12", 12}, {"0.5", 0.5}, {".5", 0.5}, {"5.", 5}, {"1e3", 1000}, {"1E-3", 0.001},
                {"2e+2-1", 199}, {"30%", 0.3}, {"30 %", 0.3}, {"30% of MaxHealth", 60},
                {"50% of 50% of MaxHealth", 50}, {"10% of Health + 1", 11},
                {"10% of (Health + 10)", 11}, {"-10% of Health", -10}, {"+3", 3});
}

TEST(operators_bind_by_rank_and_equal_ranks_go_left_to_right) {
    start(GAME);
    assert_each({"2 + 3 * 4", 14}, {"(2 + 3) * 4", 20}, {"Health - 30 - 20", 50},
                {"Health / 10 / 5", 2}, {"Health / 10 * 5", 50}, {"-Health + 1", -99},
                {"2 - -Health", 102}, {"Health-Armour", 60},
                {"Health \xC3\x97 2 \xC3\xB7 4 \xE2\x88\x92 1", 49});
    assert_true(holds("1 + 1 < 3 & 2 * 2 >= 4"));
    assert_true(holds("true | false & false"));
    assert_false(holds("!true & false"));
    assert_true(holds("Health <= 100 && Health >= 100 && Health == 100 && Health = 100"));
    assert_false(holds("Health < 100 || Health > 100 || Health != 100"));
    assert_true(holds("1 \xE2\x89\xA4 1 & 1 \xE2\x89\xA5 1 & 1 \xE2\x89\xA0 2"));
}

TEST(arithmetic_is_done_in_the_order_written) {
    start(GAME);
    set(orc, "Out", 0.1);
    assert_each({"Out + 0.2 + 0.3", 0.6000000000000001}, {"Out + (0.2 + 0.3)", 0.6},
                {"Out + 1e16 - 1e16", 0}, {"Out * 10 - 1", 0});
}

TEST(each_function_gives_its_value) {
    start(GAME);
    assert_each({"min(Health, 7)", 7}, {"min(9, Health, 4, Armour)", 4}, {"min(9, 3, 4, 5)", 3},
                {"max(1, Health, 4)", 100}, {"max(1, 2, 8, 4)", 8}, {"clamp(Health, 0, 10)", 10},
                {"clamp(-Health, 0, 10)", 0}, {"clamp(5, 0, 10)", 5}, {"clamp(5, 9, 1)", 9},
                {"abs(-Health)", 100}, {"floor(-1.5)", -2}, {"ceil(-1.5)", -1}, {"round(2.5)", 3},
                {"round(-2.5)", -3}, {"round(0.49999999999999994)", 0}, {"sqrt(Health)", 10},
                {"pow(Health, 2)", 10000}, {"mod(Health, 30)", 10}, {"mod(-7, 3)", -1},
                {"lerp(10, 20, 25%)", 12.5}, {"lerp(10, 20, 2)", 30}, {"lerp(1e17, 0.1, 1)", 0.1},
                {"if(Health > 1, 2, 3)", 2}, {"if(Health < 1, 2, 3)", 3}, {"curve(Rank, 2)", 20},
                {"curve(Rank, Health)", 50}, {"MAX(1, 2)", 2});
}

TEST(attributes_are_read_by_side_set_base_and_bonus) {
    start(GAME "effects: {Up: {duration: infinite, modifiers: {attribute: Power, add: 7}}}");
    apply(hero, "Up");
    assert_each({"source.Power", 57}, {"target.Power", 50}, {"Power", 50}, {"SOURCE.power", 57},
                {"source.Stats.Power", 57}, {"base(source.Power)", 50}, {"bonus(source.Power)", 7},
                {"\"Max Mana\"", 80}, {"source.\"Max Mana\"", 80}, {"Fire-Res", 25},
                {"target.Fire-Res - 1", 24}, {"Fire-Res*2", 50}, {"2*Fire-Res/5", 10},
                {"min(Fire-Res,30)", 25}, {"Fire-Res-1", 24}, {"2*target.Health", 200},
                {"level+source.Power-target.Armour", 18});
}

TEST(tags_effects_and_places_are_read) {
    start(GAME "effects: {Bleed: {duration: 5, stacking: {limit: 9}}, Aura: {duration: infinite}}");
    add_tag(orc, "State.Wet.Soaked");
    add_tag(orc, "State.Wet.Soaked");
    apply(orc, "Bleed");
    apply(orc, "Bleed");
    apply(orc, "Aura");
    advance(1.25);
    assert_each({"distance", 0});
    assert_false(holds("distance < 5 | distance >= 5"));
    place(hero, 1, 1);
    place(orc, 4, 5);
    assert_each({"count(target, State.Wet)", 2}, {"count(source, State.Wet)", 0},
                {"count(=State.Wet)", 0}, {"stacks(target, Bleed)", 2}, {"stacks(Bleed)", 2},
                {"remaining(target, Bleed)", 3.75}, {"remaining(source, Bleed)", 0},
                {"min(remaining(Aura), 99)", 99}, {"distance", 5});
    assert_true(holds("has(target, State.Wet) & has(State) & State.Wet & =State.Wet.Soaked"));
    assert_false(holds("has(source, State.Wet) | has(target, =State.Wet) | =State.Wet"));
    assert_true(holds("source != target & target == target"));
}

TEST(level_and_stacks_come_from_the_scope_and_give_way_to_attributes_of_other_case) {
    start("attribute_sets: {Stats: {Level: 30}}");
    const gas_formula_scope scope = {hero, orc, .level = 4, .stacks = 3};
    assert_near(gas_evaluate(world, compile("level * 10 + stacks", false), &scope), 43);
    assert_near(gas_evaluate(world, compile("Level + this.level", false), &scope), 34);
    assert_near(gas_evaluate(world, compile("level + stacks", false), NULL), 2);
}

TEST(a_missing_attribute_is_zero_in_a_number_and_fails_any_comparison_in_a_condition) {
    start(GAME);
    assert_each({"Rage + 1", 1}, {"base(source.Rage)", 0}, {"if(Rage == 0, 1, 2)", 1});
    assert_false(holds("Rage < 1 | Rage >= 1 | Rage == 0 | Rage != 0 | max(Rage, 5) > 1"));
    assert_true(holds("!(Rage < 1)"));
    assert_int_equal(errors, 0);
}

TEST(named_formulas_constants_and_conditions_stand_in_brackets) {
    start(GAME "constants: {Two: 2, Crit Bonus: 3}\n"
               "formulas: {Sum: Later + 1, Later: Two * Armour, Hurt: Health < MaxHealth}\n"
               "conditions: {Dry: \"!State.Wet\"}");
    assert_each({"2 * Sum", 162}, {"\"Crit Bonus\"", 3}, {"if(Hurt & Dry, 1, 0)", 1});
}

TEST(a_constant_guard_keeps_what_it_guards_from_being_refused) {
    start(GAME "constants: {Rate: 0}");
    assert_each({"if(Rate > 0, 1 / Rate, 7)", 7}, {"if(Rate == 0, 7, sqrt(-1) + Health)", 7});
    assert_false(holds("Rate != 0 & 1 / Rate > 2"));
    assert_true(holds("Rate == 0 | 1 / Rate > 2"));
    assert_null(gas_formula_create(defs, &(gas_formula_desc){"if(Rate == 0, 1 / Rate, 7)"}, NULL));
}

TEST(no_finite_answer_gives_zero_and_an_error_with_the_inputs) {
    static const char *const TEXTS[] = {"1 / Zero",       "Zero / Zero",        "sqrt(-Health)",
                                        "mod(1, Zero)",   "pow(Zero, -1)",      "pow(-Health, 0.5)",
                                        "Health * 1e308", "min(Zero / Zero, 1)"};
    start(GAME);
    for (size_t i = 0; i < COUNT(TEXTS); i++) {
        assert_near(number(TEXTS[i]), 0);
        assert_int_equal(errors, i + 1);
        assert_status(last_error.status, GAS_ERROR_BAD_NUMBER);
    }
    assert_contains(last_error.message, "min(Zero 0 / Zero 0, 1)");
}

/* ---- C functions ---- */

static double scaled_health(gas_rule *rule) {
    note("called");
    const double health = gas_value(rule->world, gas_rule_actor(rule, 0), ATTRIBUTE("Health"));
    return health * gas_rule_input(rule, 1) + gas_rule_input(rule, 2);
}

static double noon(gas_rule *rule) {
    (void)rule;
    return 12;
}

static bool never(gas_rule *rule) {
    (void)rule;
    return false;
}

static void start_with_functions(void) {
    open_defs(NULL);
    gas_define_function(defs,
                        &(gas_function_desc){"Scaled", scaled_health, .parameters = "actor, by",
                                             .inputs = GAS_INPUTS(GAS_FORMULA("source.Power"))});
    gas_define_function(defs, &(gas_function_desc){"Hour", noon});
    gas_define_function(defs, &(gas_function_desc){"Both", noon, never});
    start(GAME "formulas: {Either: Both()}");
    set(hero, "Health", 1);
}

TEST(a_function_of_the_games_takes_actors_numbers_and_then_its_inputs) {
    start_with_functions();
    assert_each({"Scaled(target, 1 + 1)", 250}, {"Scaled(source, Hour)", 62}, {"Hour() + Hour", 24},
                {"Scaled(if(Health > 5, source, target), 2)", 52}, {"Both", 12}, {"Either", 12});
    assert_false(holds("Both"));
    assert_false(holds("Either"));
}

TEST(choices_and_logic_work_out_only_what_they_need) {
    start_with_functions();
    assert_each({"if(Zero == 0, 1, Scaled(target, 1))", 1}, {"if(Zero != 0, 1 / Zero, 2)", 2});
    assert_false(holds("Zero > 0 & Scaled(target, 1) > 0"));
    assert_true(holds("Zero == 0 | Scaled(target, 1) > 0"));
    assert_notes("");
    assert_true(holds("Zero == 0 & Scaled(target, 1) > 0"));
    assert_notes("called");
}

TEST(working_a_formula_out_changes_nothing) {
    start_with_functions();
    const uint64_t before = gas_world_hash(world);
    assert_each({"Scaled(target, curve(Rank, level)) + count(State)", 1050});
    assert_true(gas_world_hash(world) == before);
}

/* ---- pow ---- */

static double power(double x, double exponent) {
    static const gas_formula *formula;
    static const gas_defs *compiled_for;
    if (compiled_for != defs) formula = compile("pow(Out, Zero)", false);
    compiled_for = defs;
    set(orc, "Out", x);
    set(orc, "Zero", exponent);
    return gas_evaluate(world, formula, &(gas_formula_scope){hero, orc});
}

TEST(pow_is_exact_for_whole_numbers_and_within_its_stated_error_of_libm) {
    start(GAME);
    for (int x = -20; x <= 20; x++) {
        int64_t product = 1;
        for (int times = 0; times < 60 && llabs(product) <= 1LL << 53; times++, product *= x)
            assert_true(power(x, times) == (double)product);
    }
    assert_true(power(2, -1022) == 0x1p-1022);
    assert_true(power(2, 1023) == 0x1p1023);
    assert_true(power(10, -2) == 0.01);
    assert_true(power(49, 0.5) == 7 && power(4, 1.5) == 8 && power(4, -0.5) == 0.5);
    assert_true(power(0, 0.3) == 0 && power(1, 1e300) == 1 && power(0.5, 1e9) == 0);

    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        const double x = exp((pick(&seed, 2000001) - 1e6) / 1e6 * (round % 2 ? 0.5 : 14));
        const double exponent = (pick(&seed, 8001) - 4000.0) / (round % 2 ? 7 : 100);
        const double error = fabs(power(x, exponent) / pow(x, exponent) - 1);
        if (error > 1e-15 * (4 + fabs(exponent) + fabs(log(x))))
            fail_msg("pow(%.17g, %.17g) is out by %g", x, exponent, error);
    }
    assert_int_equal(errors, 0);
}

/* ---- Explanations ---- */

static const char *explained(const char *text, bool condition) {
    static char buffer[300];
    const size_t length = gas_explain_formula(
        world, compile(text, condition), &(gas_formula_scope){hero, orc}, buffer, sizeof buffer);
    assert_int_equal(length, strlen(buffer));
    return buffer;
}

TEST(an_explanation_fills_in_the_inputs) {
    static const char *const NUMBERS[][2] = {
        {"-(40 + 0.6 * source.Power) * 100 / (100 + target.Armour)",
         "-(40 + 0.6 × Power 50) × 100 / (100 + Armour 40) = -50"},
        {"source.Power - target.Power", "source.Power 50 - target.Power 50 = 0"},
        {"Health - (Mana - 1)", "Health 100 - (Mana 60 - 1) = 41"},
        {"((Health)) + (2 * Mana)", "Health 100 + 2 × Mana 60 = 220"},
        {"Two * Half", "Two 2 × (Health 100 / Two 2) = 100"},
        {"30% of MaxHealth + 5%", "30% of MaxHealth 200 + 5% = 60.05"},
        {"if(has(Fire), 2, max(level, 3))", "if(has(Fire) false, 2, max(level 1, 3)) = 3"},
        {"base(Health)", "base(Health) 100"},
        {"1 / Zero", "1 / Zero 0 = none"}};
    start(GAME "constants: {Two: 2}\nformulas: {Half: Health / Two}");
    for (size_t i = 0; i < COUNT(NUMBERS); i++)
        assert_string_equal(explained(NUMBERS[i][0], false), NUMBERS[i][1]);
    assert_string_equal(explained("!Fire & Rage < 3", true),
                        "!(Fire false) & Rage none < 3 is false");
}

TEST(creating_a_formula_survives_each_failed_allocation) {
    static counted_memory memory;
    open_defs(&(gas_defs_desc){.allocator = counting(&memory)});
    start(GAME "formulas: {Half: Health / 2}");
    char text[4000] = "boss.\"Max Mana\"";
    for (size_t length = strlen(text); length < sizeof text - 100; length = strlen(text))
        (void)snprintf(text + length, sizeof text - length, " + curve(Rank, source.Power + Half)");

    const size_t bytes = memory.bytes;
    gas_formula *formula = NULL;
    size_t allowed = 0;
    for (; !formula; allowed++) {
        gas_error error;
        memory.fail_from = memory.allocations + 1 + allowed;
        formula = gas_formula_create(defs, &(gas_formula_desc){text, .actors = "boss"}, &error);
        if (!formula) assert_status(error.status, GAS_ERROR_NO_MEMORY);
        gas_formula_destroy(formula);
        assert_int_equal(memory.bytes, bytes);
    }
    memory.fail_from = 0;
    assert_true(allowed > 3);
}
