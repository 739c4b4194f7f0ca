/* A designer's slips, each with its character and its cure; the limits; and C code that is absent.
 */
#include "formulas.h"

typedef struct slip {
    const char *text;
    unsigned character;
    const char *message;
} slip;

/* `place` is content with a %s for the formula. */
static gas_status load_in(const char *place, const char *formula, bool allow_native) {
    char content[2048] = GAME;
    const int before = (int)(strstr(place, "%s") - place);
    (void)snprintf(content + strlen(GAME), sizeof content - strlen(GAME), "%.*s'%s'%s", before,
                   place, formula, place + before + 2);
    clean_up_now();
    open_defs(NULL);
    const gas_status status =
        gas_read_content(defs, content, strlen(content), "game.yaml",
                         &(gas_content_desc){.allow_native = allow_native}, NULL);
    return status == GAS_OK ? gas_defs_freeze(defs) : status;
}

static void assert_slips(const char *place, const slip *slips, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_int_not_equal(load_in(place, slips[i].text, false), GAS_OK);
        char column[32];
        (void)snprintf(column, sizeof column,
                       ":%u: ", (unsigned)(strstr(place, "%s") - place) + 1 + slips[i].character);
        if (problems.errors != 1 || !strstr(problems.text, column) ||
            !strstr(problems.text, slips[i].message))
            fail_msg("%s\nwants column%s%s", slips[i].text, column, problems.text);
    }
}

#define assert_each(place, ...)                                                                    \
    assert_slips(place, (const slip[]){__VA_ARGS__}, COUNT(((const slip[]){__VA_ARGS__})))

#define MAGNITUDE "effects: {Bleed: {duration: 1}, E: {modifiers: {attribute: Out, add: %s}}}"
#define CONDITION_OF_EFFECT "effects: {Bleed: {duration: 1}, E: {duration: 1, active_if: %s}}"

TEST(a_slip_of_syntax_says_how_to_write_it) {
    assert_each(MAGNITUDE, {"(1 + 2", 1, "this bracket is never closed"},
                {"1 + 2)", 6, "no bracket is open"}, {"1 +", 3, "after '+', where the text ends"},
                {"min(1,)", 7, "expected a number or a name, not ')'"},
                {"2 level", 3, "put one in front of it"}, {"2 x level", 3, "write * to multiply"},
                {"level ^ 2", 7, "pow(a, b)"}, {"level ** 2", 8, "pow(a, b)"},
                {"level % 2", 7, "mod(a, b)"}, {"10% level", 5, "30% of MaxHealth"},
                {"0.1 of level", 5, "30% of MaxHealth"}, {"1,5 * level", 2, "with no comma"},
                {"level > 1 ? 2 : 3", 11, "if(condition, a, b)"},
                {"min(1; 2)", 8, "put commas between arguments"},
                {"level # rank", 7, "no comments"}, {"source->Power", 8, "as source.Power"},
                {"source.Max Mana", 12, "in double quotes"},
                {"source.\"Max Mana", 8, "this quote is never closed"});
    assert_each(CONDITION_OF_EFFECT, {"Fire and Mana > 1", 6, "write & for and"},
                {"Fire or Mana > 1", 6, "write | for or"}, {"Mana => 1", 7, "the comparisons are"},
                {"Mana <> 1", 7, "the comparisons are"}, {"target has Fire", 8, "has(target, Tag)"},
                {"not Fire", 5, "write ! for not"},
                {"Fire, Mana > 1", 5, "join conditions with & or |"});
}

TEST(an_unknown_name_gets_the_nearest_or_the_way_to_read_it) {
    assert_each(
        MAGNITUDE, {"1 + source.Powr", 12, "did you mean 'Stats.Power'?"},
        {"sorce.Power", 1, "did you mean 'source'?"},
        {"self.Power", 1, "write source.Power or target.Power"}, {"mni(1, 2)", 1, "'min'?"},
        {"2 * Power", 5, "could be either side's; write source.Power or target.Power"},
        {"if(Fire, 1, 2)", 4, "write has(source, Fire) or has(target, Fire)"},
        {"stacks(Bleed)", 8, "write stacks(source, Bleed) or stacks(target, Bleed)"},
        {"0.6source.Power", 1, "write 0.6 * source.Power"}, {"2level", 1, "write 2 * level"},
        {"source.Power(2)", 1, "put * before the bracket"}, {"5s", 1, "has no unit"},
        {"1e999", 1, "a number is finite"}, {"1d6", 1, "rolls no dice"},
        {"random(1, 6)", 1, "rolls no dice"}, {"{level}", 1, "only round brackets"},
        {"min", 1, "needs its arguments"}, {"Rank", 1, "write curve(Rank, level)"},
        {"Rank(level)", 1, "write curve(Rank, level)"}, {"Bleed", 1, "write stacks(target, Bleed)"},
        {"Data.Amount", 1, "caller.Data.Amount"}, {"caller", 1, "put a tag after it"},
        {"caller.Amount", 8, "did you mean 'Data.Amount'?"},
        {"source.level", 8, "write level alone"}, {"level(source)", 1, "with no brackets"});
    assert_each(CONDITION_OF_EFFECT, {"target.Fire", 8, "write has(target, Fire)"},
                {"target.has(Fire)", 1, "write has(target, ...)"},
                {"has(target, Bleed)", 13, "write stacks(target, Bleed)"},
                {"has(target, Fier)", 13, "did you mean 'Fire'?"},
                {"Mana > 1 & Fier", 12, "did you mean 'Fire'?"});
}

TEST(a_wrong_type_or_count_of_arguments_is_found) {
    assert_each(MAGNITUDE, {"min(1)", 1, "min takes 2 or more arguments, not 1"},
                {"1 + clamp(1, 2)", 5, "write clamp(x, low, high)"},
                {"curve(Rank)", 1, "curve takes 2 arguments, not 1"},
                {"if(level, 2, 3)", 4, "is a number, where a condition belongs; compare it"},
                {"2 * has(target, Fire)", 5, "where a number belongs; write if(condition, 1, 0)"},
                {"target", 1, "is an actor, where a number belongs"},
                {"base(target.Health + 1)", 6, "expected the name of the attribute"},
                {"level + 1 / 0", 9, "'1 / 0' has no finite answer"});
    assert_each(CONDITION_OF_EFFECT, {"Fire & Mana", 8, "as in x > 0"},
                {"1 < Mana < 3", 1, "a < b & b < c for a range"});
}

TEST(each_place_refuses_what_it_cannot_read) {
    assert_each(MAGNITUDE, {"owner.Power", 1, "its actors are source and target"});
    assert_each("abilities: {A: {cost: {Mana: %s}}}",
                {"1 + target.Power", 5, "a cost has no target"},
                {"distance", 1, "a cost cannot read 'distance'"},
                {"stacks", 1, "a cost cannot read 'stacks'"},
                {"caller.Fire", 1, "only an effect can be given caller values"});
    assert_each("effects: {E: {modifiers: {attribute: Out, add: 1, if_source: %s}}}",
                {"target.Mana > 1", 1, "put that part in if_target"});
    assert_each("  More: {Top: {max: %s}}", {"1 + count(Fire)", 5, "a bound cannot read"},
                {"2 * level", 5, "a bound cannot read 'level'"});
    assert_each("conditions: {C: %s}", {"snapshot(Mana) > 1", 10, "nowhere to keep a snapshot"},
                {"Mana > level", 8, "cannot read 'level'"});
}

TEST(a_cycle_or_a_taken_name_is_refused) {
    assert_int_not_equal(load_in("formulas: {A: B + 1, B: %s, C: A}", "2 * A", false), GAS_OK);
    assert_contains(problems.text, "is worked out from itself");
    assert_int_equal(problems.errors, 1);
    assert_int_not_equal(load_in("effects: {E: {numbers: {a: b, b: %s}}}", "a + 1", false), GAS_OK);
    assert_contains(problems.text, "is worked out from itself");
    assert_int_not_equal(load_in("formulas: {Power: %s}", "1", false), GAS_OK);
    assert_contains(problems.text, "give it another");
}

TEST(from_c_a_mistake_gives_its_character) {
    open_defs(NULL);
    gas_define_effect(defs, &(gas_effect_desc){"E", .duration = GAS_FORMULA("2 × levl")});
    assert_status(gas_defs_freeze(defs), GAS_ERROR_UNKNOWN_NAME);
    assert_contains(problems.text, "effect 'E', duration, character 5: ");
}

/* ---- C code that is absent ---- */

TEST(with_stand_ins_a_call_of_an_unknown_function_gives_zero_or_true) {
    const char *formula = "if(Seen(source, target) & Night, 5, 1) + Falloff(distance, 8) * Hour()";
    assert_int_not_equal(load_in("formulas: {Night: IsNight()}\n" MAGNITUDE, formula, false),
                         GAS_OK);
    assert_ok(load_in("formulas: {Night: IsNight()}\n" MAGNITUDE, formula, true));
    world = another_world(NULL);
    orc = spawn(world, ORC);
    apply(orc, "E");
    assert_near(value(orc, "Out"), 5);
    assert_ok(load_in(CONDITION_OF_EFFECT, "IsNight() & Hour() == 3", true));
}

TEST(with_stand_ins_other_slips_are_still_found) {
    static const slip SLIPS[] = {{"Falloff(source.Powr)", 0, "did you mean"},
                                 {"TimeOfDay", 0, "if it is a C function, write TimeOfDay()"},
                                 {"source.Power(2)", 0, "put * before the bracket"}};
    for (size_t i = 0; i < COUNT(SLIPS); i++) {
        assert_status(load_in(MAGNITUDE, SLIPS[i].text, true), GAS_ERROR_UNKNOWN_NAME);
        assert_contains(problems.text, SLIPS[i].message);
        assert_false(gas_defs_allow_native(defs, false));
    }
}

/* ---- Limits ---- */

static char long_text[2 * GAS_MAX_FORMULA_BYTES];

/* `before` and `after` are each repeated round `middle`. */
static const char *repeated(const char *before, const char *middle, const char *after,
                            size_t times) {
    size_t length = 0;
    for (size_t i = 0; i <= 2 * times; i++) {
        const char *part = i < times ? before : after;
        if (i == times) part = middle;
        length += (size_t)snprintf(long_text + length, sizeof long_text - length, "%s", part);
        assert_true(length < sizeof long_text);
    }
    return long_text;
}

static void assert_past_limit(const char *text, const char *words) {
    gas_error error;
    assert_null(gas_formula_create(defs, &(gas_formula_desc){text}, &error));
    assert_status(error.status, GAS_ERROR_LIMIT);
    assert_contains(error.message, words);
    assert_null(strstr(error.message, "more)"));
}

TEST(a_formula_at_each_limit_works_and_one_past_it_is_refused) {
    start(GAME);
    assert_near(number(repeated("", "1", " ", GAS_MAX_FORMULA_BYTES - 1)), 1);
    assert_past_limit(repeated("", "1", " ", GAS_MAX_FORMULA_BYTES), "16384 bytes");
    assert_near(number(repeated("lerp(level,level,", "level", ")", 64)), 1);
    assert_near(number(repeated("level+level*(", "level", ")", 64)), 65);
    assert_past_limit(repeated("(", "1", ")", 65), "64 levels");
    assert_past_limit(repeated("-", "1", "", 16000), "64 levels");
    assert_near(number(repeated("level+", "level", "", 511)), 512);
    assert_past_limit(repeated("level+", "level", "", 513), "512 operators in a row");

    char call[sizeof long_text + 8];
    (void)snprintf(call, sizeof call, "max(%s)",
                   repeated("1,", "2", "", GAS_MAX_FORMULA_TERMS - 2));
    assert_near(number(call), 2);
    (void)snprintf(call, sizeof call, "max(%s)",
                   repeated("1,", "2", "", GAS_MAX_FORMULA_TERMS - 1));
    assert_past_limit(call, "2048 terms");
}

/* Each uses the next, once or twice. */
static gas_status freeze_chain(unsigned length, bool twice) {
    clean_up_now();
    open_defs(NULL);
    for (unsigned i = 0; i < length; i++) {
        char name[16];
        char text[40];
        (void)snprintf(name, sizeof name, "F%u", i);
        (void)snprintf(text, sizeof text, "F%u + F%u", i + 1, twice ? i + 1 : length);
        gas_define_formula(defs, name, text);
    }
    char last[16];
    (void)snprintf(last, sizeof last, "F%u", length);
    gas_define_constant(defs, last, 1);
    return gas_defs_freeze(defs);
}

TEST(named_formulas_count_toward_the_limits_of_those_that_use_them) {
    assert_ok(freeze_chain(60, false));
    assert_status(freeze_chain(2000, false), GAS_ERROR_LIMIT);
    assert_ok(freeze_chain(9, true));
    assert_status(freeze_chain(60, true), GAS_ERROR_LIMIT);
    assert_int_equal(problems.errors, 1);

    clean_up_now();
    open_defs(NULL);
    gas_define_formula(defs, "Padded", repeated("", "1", " ", GAS_MAX_FORMULA_BYTES / 2));
    start("");
    assert_past_limit("Padded + Padded", "16384 bytes, with the named formulas");
}
