/* Named `uses` and `numbers`, and structs that are declared once. */
#include "../support/stage.h"

#define GAME                                                                                       \
    "tags: [Data.Charge, Spell]\n"                                                                 \
    "attribute_sets: {Stats: {Health: 100, Power: 7}}\n"                                           \
    "effects: {Scorch: {modifiers: {attribute: Health, add: -25}}, Chill: {duration: 1},\n"        \
    "          Reach: {duration: 9, modifiers: {number: reach, add: 1}}}\n"
#define A(keys) GAME "abilities:\n  A: {native: Code, " keys "}\n"

GAS_DECLARE_NEEDS(spell_needs, (gas_effect, hit), (gas_number_id, wind_up),
                  (gas_tag, charge, "Data.Charge"), (gas_number_id, reach, "Power - 1"));

static void tell(gas_activation *act) {
    const spell_needs *my = act->needs;
    note("%s %s %g %g", gas_name(defs, my->hit.id), gas_tag_name(gas_defs_tags(defs), my->charge),
         gas_number(act, my->wind_up), gas_number(act, my->reach));
    assert_true(gas_uses(act, 0)->effect.id == my->hit.id);
}

static void open_game(void) {
    defs = NULL;
    open_defs(NULL);
    assert_ok(gas_define_body(
        defs, &(gas_body_desc){"Code", .routine = {tell}, .needs = GAS_NEEDS_OF(spell_needs)}));
}

static const char *told(const char *content, const char *ability) {
    open_game();
    start(content);
    activate(hero, ability, orc);
    return take_notes();
}

static const char *mistake(const char *content) {
    open_game();
    assert_int_not_equal(gas_read_content(defs, content, strlen(content), "t.yaml", NULL, NULL),
                         GAS_OK);
    assert_int_equal(problems.errors, 1);
    return problems.text;
}

TEST(needs_are_given_by_name_in_any_order_or_as_a_list_or_fall_back) {
    assert_string_equal(
        told(
            A("uses: {charge: Spell, hit: Chill}, numbers: {extra: 9, reach: extra + 1, wind_up: 2}"),
            "A"),
        "Chill Spell 2 10");
    assert_string_equal(told(A("uses: [Chill, Spell], numbers: [2, 10]"), "A"), "Chill Spell 2 10");
    assert_string_equal(told(A("uses: {hit: Scorch}, numbers: {wind_up: 0.5}"), "A"),
                        "Scorch Data.Charge 0.5 6");
    assert_string_equal(told(A("uses: Scorch, numbers: 0.5"), "A"), "Scorch Data.Charge 0.5 6");
}

TEST(a_number_that_falls_back_is_modified_and_read_by_its_name) {
    told(A("uses: Scorch, numbers: 0.5"), "A");
    apply(hero, "Reach");
    activate(hero, "A", orc);
    assert_notes("Scorch Data.Charge 0.5 7");
    assert_true(gas_read_number(world, &(gas_number_query){hero, ABILITY("A"), "reach"}) == 7);
}

TEST(an_heir_changes_some_needs_whether_either_gives_a_map_or_a_list) {
#define MAPS A("uses: {hit: Scorch, charge: Spell}, numbers: {wind_up: 1, reach: 2}")
#define LISTS A("uses: [Scorch, Spell], numbers: [1, 2]")
#define B(keys) "  B: {extends: A, " keys "}"
    assert_string_equal(told(MAPS B("uses: {hit: Chill}, numbers: {reach: 3}"), "B"),
                        "Chill Spell 1 3");
    assert_string_equal(told(LISTS B("uses: {hit: Chill}, numbers: {reach: 3}"), "B"),
                        "Chill Spell 1 3");
    assert_string_equal(told(MAPS B("uses: Chill, numbers: 5"), "B"), "Chill Data.Charge 5 6");
    assert_string_equal(told(MAPS B("drops: [uses.charge, numbers.reach]"), "B"),
                        "Scorch Data.Charge 1 6");
}

TEST(a_wrong_name_or_kind_is_found_at_its_place_with_the_cure) {
    static const char *const ROWS[][2] = {
        {A("uses: {hti: Scorch}, numbers: 1"),
         "t.yaml:6:33: ability 'A', uses.hti: body 'Code' uses nothing called 'hti'; did you mean 'hit'?"},
        {A("uses: {payload: Scorch}, numbers: 1"), "it uses: hit (an effect), charge (a tag)"},
        {A("uses: {hit: Scorhc}, numbers: 1"), "did you mean 'Scorch'?"},
        {A("uses: {hit: Spell}, numbers: 1"),
         "'Spell' is a tag, but its C code needs an effect as hit"},
        {A("uses: [Scorch, Chill], numbers: 1"),
         "'Chill' is an effect, but its C code needs a tag as charge"},
        {A("numbers: 1"),
         "body 'Code' needs `hit`; it uses, by name or in order: hit (an effect), charge (a tag)"},
        {A("uses: Scorch"),
         "body 'Code' needs `wind_up`; its numbers are, by name or in order: wind_up, reach"},
        {A("uses: Scorch, numbers: {windup: 1}"),
         "has no number 'windup'; did you mean 'wind_up'?"},
        {"effects: {E: {}}\nabilities: {A: {native: Code, uses: E, numbers: [1, 2]}}",
         "native: no tag or definition is named 'Data.Charge'"},
        {"tags: T\neffects: {E: {}}\nabilities: {A: {native: Code, uses: [E, T], numbers: 1}}",
         "Power"}};
    for (size_t i = 0; i < COUNT(ROWS); i++)
        assert_contains(mistake(ROWS[i][0]), ROWS[i][1]);
}

TEST(a_slip_in_a_number_that_would_fall_back_gets_a_warning) {
    told(A("uses: Scorch, numbers: {wind_up: 1, raech: 9}"), "A");
    assert_contains(problems.text, "body 'Code' does not read it; did you mean 'reach'?");
}

static void tell_by_place(gas_activation *act) {
    gas_commit(act);
    note("%g %g %g", gas_number(act, 0), gas_number(act, 1), gas_number(act, 2));
}

TEST(a_map_reaches_code_that_goes_by_place_in_the_order_of_its_names) {
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){"Code", .needs_numbers = "count, recharge",
                                           .activate = tell_by_place, .has_charges = true});
    start(A("numbers: {other: 1, recharge: 8, count: 3}"));
    activate(hero, "A", orc);
    assert_notes("3 8 1");
    const gas_charges charges = gas_charges_of(world, hero, ABILITY("A"));
    assert_true(charges.most == 3 && charges.next == 8 * GAS_SECOND);
}

TEST(an_ability_in_c_has_needs_of_its_own) {
    open_defs(NULL);
    gas_define_ability(
        defs, &(gas_ability_desc){"A", .routine = {tell}, .needs = GAS_NEEDS_OF(spell_needs),
                                  .named_uses = GAS_NAMED_USES({"hit", "Chill"}),
                                  .named_numbers = GAS_NAMED_NUMBERS({"wind_up", GAS_VALUE(4)})});
    start(GAME);
    activate(hero, "A", orc);
    assert_notes("Chill Data.Charge 4 6");
}

TEST(a_stand_in_takes_any_named_use_that_exists) {
    static const char CONTENT[] = A("uses: {anything: Scorch}");
    open_defs(NULL);
    assert_ok(gas_read_content(defs, CONTENT, strlen(CONTENT), "t.yaml",
                               &(gas_content_desc){.allow_native = true}, NULL));
    assert_null(strstr(problems.text, "uses"));
}

/* ---- Functions ---- */

GAS_DECLARE_NEEDS(siphon_needs, (gas_attribute, pool, "Health"),
                  (gas_number_id, amount, "2 * source.Power"));

static void siphon(gas_rule *rule) {
    const siphon_needs *my = rule->needs;
    gas_emit(rule, rule->target, my->pool, GAS_ADD,
             -gas_rule_input(rule, my->amount) - gas_rule_input(rule, 0));
    assert_true(gas_rule_uses(rule, 0)->tag.id == TAG("Spell").id);
}

TEST(a_function_has_needs_beside_its_uses_and_inputs) {
    open_defs(NULL);
    gas_define_function(
        defs, &(gas_function_desc){"Siphon", .run = siphon, .inputs = GAS_INPUTS(GAS_VALUE(1)),
                                   .uses = "Spell", .needs = GAS_NEEDS_OF(siphon_needs)});
    gas_define_effect(defs, &(gas_effect_desc){"Drain", .executions = "Siphon"});
    start(GAME);
    apply_from(hero, orc, "Drain");
    assert_near(value(orc, "Health"), 85);
}

GAS_DECLARE_NEEDS(odd_needs, (double, reach), (gas_effect, hit));

TEST(a_need_that_nothing_can_give_is_refused_at_the_freeze) {
    open_defs(NULL);
    gas_define_function(
        defs, &(gas_function_desc){"Odd", .run = siphon, .needs = GAS_NEEDS_OF(odd_needs)});
    assert_int_not_equal(gas_defs_freeze(defs), GAS_OK);
    assert_contains(problems.text,
                    "content cannot give 'reach' as a double; make it a gas_number_id");
    assert_contains(problems.text, "declare this one with its value");
}

/* ---- State ---- */

typedef enum stance { LOW, HIGH } stance;
enum { VICTIMS = 3 };

GAS_DECLARE_STATE(everything, (bool, armed), (gas_time, since), (int64_t, score), (stance, guard),
                  (unsigned char, small), (float, lean), (double, pool), (gas_vec3, home),
                  (gas_quat, turn), (gas_vec3, path, [2]), (gas_tag, school), (gas_team, side),
                  (gas_actor, struck, [VICTIMS]), (gas_effect, last), (gas_task, pending),
                  GAS_MEMBER_FOR(int32_t, bluff, GAS_FOR_OWNER),
                  GAS_MEMBER_WITHIN(uint32_t, count, 0, VICTIMS));

TEST(a_declared_state_has_the_fields_that_a_list_by_hand_would_have) {
    const gas_state_desc declared = GAS_STATE_OF(everything);
#define FIELD(member, type) GAS_FIELD(everything, member, type)
    const gas_state_desc by_hand = GAS_STATE_WITH(
        everything, FIELD(armed, BOOL), FIELD(since, TIME), FIELD(score, INT), FIELD(guard, UINT),
        FIELD(small, UINT), FIELD(lean, FLOAT), FIELD(pool, FLOAT),
        GAS_FLOATS_FIELD(everything, home), GAS_FLOATS_FIELD(everything, turn),
        GAS_FLOATS_FIELD(everything, path), FIELD(school, TAG), FIELD(side, UINT),
        GAS_ARRAY_FIELD(everything, struck, ACTOR), FIELD(last, DEFINITION),
        FIELD(pending, INSTANCE), GAS_FIELD_FOR(everything, bluff, INT, GAS_FOR_OWNER),
        GAS_FIELD_WITHIN(everything, count, UINT, 0, VICTIMS));
    assert_int_equal(declared.fields.count, by_hand.fields.count);
    for (size_t i = 0; i < by_hand.fields.count; i++) {
        const gas_field *ours = &declared.fields.items[i];
        const gas_field *theirs = &by_hand.fields.items[i];
        assert_string_equal(ours->name, theirs->name);
        assert_memory_equal(&ours->type, &theirs->type, sizeof *ours - offsetof(gas_field, type));
    }
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"All", .state = declared});
    assert_ok(gas_defs_freeze(defs));
}

typedef struct nested {
    bool flag;
    struct {
        double far;
        int32_t near;
    } inner;
    int32_t after;
    _Alignas(16) float aligned;
} nested;

static gas_status freeze_with(gas_state_desc state) {
    defs = NULL;
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"A", .activate = tell_by_place, .state = state});
    return gas_defs_freeze(defs);
}

TEST(a_field_that_is_left_out_is_told_from_padding) {
    assert_ok(freeze_with((gas_state_desc)GAS_STATE_WITH(
        nested, GAS_FIELD(nested, flag, BOOL), GAS_FIELD(nested, inner.far, FLOAT),
        GAS_FIELD(nested, inner.near, INT), GAS_FIELD(nested, after, INT),
        GAS_FIELD(nested, aligned, FLOAT))));
    assert_status(freeze_with((gas_state_desc)GAS_STATE_WITH(
                      gas_vec3, GAS_FIELD(gas_vec3, x, FLOAT), GAS_FIELD(gas_vec3, y, FLOAT))),
                  GAS_ERROR_INVALID);
    assert_contains(
        problems.text,
        "ability 'A': a member is left out after 'state.y', where 4 bytes would not be saved");
    assert_status(freeze_with((gas_state_desc)GAS_STATE_WITH(
                      gas_vec3, GAS_FIELD(gas_vec3, z, FLOAT), GAS_FIELD(gas_vec3, y, FLOAT))),
                  GAS_ERROR_INVALID);
    assert_contains(problems.text, "left out before 'state.y'");
}
