#include "../support/stage.h"

static void define_in_order(gas_defs *into, bool reversed) {
    const char *names[] = {"Alpha", "beta.Two", "Beta", "gamma"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *name = names[reversed ? COUNT(names) - 1 - i : i];
        assert_ok(gas_define_tags(into, name));
        assert_ok(
            gas_define_effect(into, &(gas_effect_desc){name, GAS_INFINITE, .grants_tags = name}));
    }
    assert_ok(gas_defs_freeze(into));
}

TEST(the_order_of_definition_changes_no_handle) {
    open_defs(NULL);
    gas_defs *other = gas_defs_create(NULL, NULL);
    define_in_order(defs, false);
    define_in_order(other, true);
    for (size_t i = 0; i < 4; i++)
        assert_true(gas_defs_at(defs, GAS_KIND_EFFECT, i) ==
                    gas_defs_at(other, GAS_KIND_EFFECT, i));
    assert_string_equal(gas_name(defs, gas_defs_at(defs, GAS_KIND_EFFECT, 2)), "beta.Two");
    gas_defs_destroy(other);
}

TEST(a_freeze_reports_every_unknown_name_with_the_nearest_and_can_be_tried_again) {
    open_defs(NULL);
    assert_ok(gas_define_tags(defs, "State.Stunned"));
    assert_ok(gas_define_ability(
        defs, &(gas_ability_desc){"Zap", .blocked_by = "State.Stuned", .uses = "Burn"}));
    assert_status(gas_defs_freeze(defs), GAS_ERROR_UNKNOWN_NAME);
    assert_int_equal(problems.errors, 2);
    assert_contains(problems.text, "ability 'Zap', blocked_by: tag 'State.Stuned' is not declared; "
                                   "did you mean 'State.Stunned'?");
    assert_ok(gas_define_tags(defs, "State.Stuned, Burn"));
    assert_ok(gas_defs_freeze(defs));
}

TEST(a_duplicate_or_null_or_late_definition_is_refused) {
    open_defs(NULL);
    assert_ok(gas_define_effect(defs, &(gas_effect_desc){"Burn"}));
    assert_status(gas_define_effect(defs, &(gas_effect_desc){"BURN"}), GAS_ERROR_DUPLICATE);
    assert_status(gas_define_effect(defs, NULL), GAS_ERROR_NULL);
    assert_status(gas_define_effect(NULL, &(gas_effect_desc){"A"}), GAS_ERROR_NULL);
    assert_status(gas_define_effect(defs, &(gas_effect_desc){"A,B"}), GAS_ERROR_BAD_NAME);
    assert_status(gas_define_attribute_set(
                      defs, &(gas_attribute_set_desc){"S", GAS_ATTRIBUTES({"A"}, {"a"})}),
                  GAS_ERROR_DUPLICATE);
    assert_false(gas_defs_has(defs, GAS_KIND_ATTRIBUTE_SET, "S"));
    gas_error error;
    assert_null(gas_world_create(defs, NULL, &error));
    assert_status(error.status, GAS_ERROR_NOT_FROZEN);
    assert_ok(gas_defs_freeze(defs));
    assert_status(gas_define_clock(defs, "Turn"), GAS_ERROR_FROZEN);
}

TEST(a_descriptor_is_copied_with_all_that_it_points_to) {
    open_defs(NULL);
    char name[] = "Health";
    gas_magnitude scale = GAS_VALUE(2);
    gas_modifier_desc modifiers[] = {
        GAS_MODIFIER(name, GAS_ADD, GAS_ATTRIBUTE(name, .scale = &scale))};
    assert_ok(
        gas_define_effect(defs, &(gas_effect_desc){"Triple", .modifiers = GAS_ARRAY(modifiers)}));
    name[0] = 'X';
    scale.value = 100;
    modifiers[0].op = GAS_OVERRIDE;
    start("attribute_sets: {Stats: {Health: 10}}");
    apply(hero, "Triple");
    assert_near(value(hero, "Health"), 30);
}

TEST(fields_that_overlap_or_do_not_fit_are_definition_errors) {
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){
                               "S",
                               {8, GAS_LIST(gas_field, {"a", GAS_FIELD_INT, .offset = 0, .size = 8},
                                            {"b", GAS_FIELD_INT, .offset = 4, .size = 4},
                                            {"c", GAS_FIELD_INT, .offset = 8, .size = 4},
                                            {"d", GAS_FIELD_ACTOR, .offset = 0, .size = 4})}});
    assert_status(gas_defs_freeze(defs), GAS_ERROR_INVALID);
    assert_contains(problems.text, "'state.a' and 'state.b' overlap");
    assert_contains(problems.text, "lies outside the state");
    assert_contains(problems.text, "the size of field 'd', 4 bytes, does not suit");
}

TEST(a_list_with_a_stride_is_read_from_inside_larger_structs) {
    open_defs(NULL);
    const struct {
        gas_modifier_desc modifier;
        const char *designers_note;
    } rows[] = {{{"Health", GAS_ADD, GAS_VALUE(5)}, "first"},
                {{"Health", GAS_ADD, GAS_VALUE(2)}, "second"}};
    assert_ok(gas_define_effect(
        defs, &(gas_effect_desc){"Mend", .modifiers = {&rows[0].modifier, 2, sizeof *rows}}));
    start("attribute_sets: {Stats: {Health: 10}}");
    apply(hero, "Mend");
    assert_near(value(hero, "Health"), 17);
}
