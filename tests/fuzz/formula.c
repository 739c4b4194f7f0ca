/* Any text, as a number and as a condition: on its own, and in the places of definitions. */
#include "fuzz.h"

#include <math.h>

static double add_arguments(gas_rule *rule) {
    return gas_rule_input(rule, 1) + gas_rule_input(rule, 2);
}

static bool is_high_level(gas_rule *rule) {
    return rule->level > 1;
}

static gas_defs *define_names(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_tags(defs, "T.x, T.y, On-Fire, Odd name, 7");
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){"S", GAS_ATTRIBUTES({"A", 3}, {"B", -0.5}, {"Zero", 0},
                                                            {"Max A", 1e300}, {"Level", 2})});
    gas_define_attribute_set(defs, &(gas_attribute_set_desc){"R", GAS_ATTRIBUTES({"B"}, {"No"})});
    gas_define_curve(defs, &(gas_curve_desc){"C", .keys = GAS_LIST(gas_curve_key, {1, 2}, {3, 8})});
    gas_define_constant(defs, "K", 2);
    gas_define_formula(defs, "F", "K * target.A + snapshot(source.A)");
    gas_define_formula(defs, "G", "F / F + F");
    gas_define_condition(defs, "Low", "A < 5 & !T.y");
    gas_define_function(defs, &(gas_function_desc){"Add", add_arguments, .parameters = "actor, x",
                                                   .inputs = GAS_INPUTS(GAS_FORMULA("source.A"))});
    gas_define_function(defs, &(gas_function_desc){"High", .test = is_high_level});
    gas_define_effect(defs, &(gas_effect_desc){"E", .duration = GAS_VALUE(0.25)});
    return defs;
}

typedef struct scene {
    gas_world *world;
    gas_actor source;
    gas_actor target;
} scene;

static scene set_scene(const gas_defs *defs) {
    gas_world *world = gas_world_create(defs, NULL, NULL);
    const scene made = {world, gas_actor_create(world, 1), gas_actor_create(world, 2)};
    gas_add_attributes(world, made.source, gas_find_attribute_set(defs, "S", NULL));
    gas_add_attributes(world, made.target, gas_find_attribute_set(defs, "S", NULL));
    gas_add_tag(world, made.target, gas_find_tag(defs, "T.x", NULL));
    gas_apply(world, made.target, gas_find_effect(defs, "E", NULL), NULL, NULL);
    return made;
}

static void check_place(const gas_problem *problem, void *text) {
    require(*problem->message, "a mistake says why");
    require(problem->character <= strlen(text) + 1, "a mistake lies in the text");
}

/* Gives whether it compiles. */
static bool work_out(const gas_defs *defs, const scene *in, char *text, bool condition) {
    gas_error error = {GAS_OK, ""};
    const gas_formula_desc desc = {text, condition, "boss", {check_place, text}};
    gas_formula *formula = gas_formula_create(defs, &desc, &error);
    require(formula || error.status != GAS_OK, "a refusal has a status");
    if (!formula) return false;
    const gas_formula_scope scope = {in->source, in->target, .level = 2};
    const double answer = gas_evaluate(in->world, formula, &scope);
    require(isfinite(answer), "an answer is finite");
    require(!condition || answer == 0 || answer == 1, "a condition is true or false");
    require(isfinite(gas_evaluate(in->world, formula, NULL)), "so is one about nobody");
    char explanation[64];
    require(gas_explain_formula(in->world, formula, &scope, explanation, sizeof explanation),
            "it has an explanation");
    gas_formula_destroy(formula);
    return true;
}

static void play(const gas_defs *defs) {
    const scene in = set_scene(defs);
    const gas_attribute attribute = gas_find_attribute(defs, "A", NULL);
    const gas_caller_value given = {gas_find_tag(defs, "T.x", NULL), 4};
    const gas_apply_desc desc = {in.source, .callers = {&given, 1, sizeof given}};
    gas_apply(in.world, in.target, gas_find_effect(defs, "Tried", NULL), &desc, NULL);
    gas_set_base(in.world, in.source, attribute, 0);
    gas_add_tag(in.world, in.target, gas_find_tag(defs, "T.y", NULL));
    gas_advance(in.world, GAS_SECONDS(0.3));
    gas_explain_text(in.world, in.target, attribute, NULL, NULL, 0);
    gas_actor_destroy(in.world, in.source);
    gas_set_base(in.world, in.target, attribute, -1);
    require(isfinite(gas_value(in.world, in.target, attribute)), "no NaN enters the state");
    require(gas_world_validate(in.world) == GAS_OK, "the world is valid");
    gas_world_destroy(in.world);
}

static void try_effect(const gas_effect_desc *effect) {
    gas_defs *defs = define_names();
    gas_define_effect(defs, effect);
    if (gas_defs_freeze(defs) == GAS_OK) play(defs);
    gas_defs_destroy(defs);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    if (size) memcpy(text, bytes, size);
    /* Formulas change nothing, so one world serves every run. */
    static gas_defs *defs;
    static scene in;
    if (!defs) {
        defs = define_names();
        require(gas_defs_freeze(defs) == GAS_OK, "the names can be defined");
        in = set_scene(defs);
    }
    /* A freeze is slow, so it is kept for text that compiles, or has what only an effect offers. */
    const bool is_for_effect = strstr(text, "caller") || strstr(text, "own");
    const bool is_number = work_out(defs, &in, text, false);
    const bool is_condition = work_out(defs, &in, text, true);
    if (is_number || is_for_effect)
        try_effect(&(gas_effect_desc){
            "Tried", .duration = GAS_INFINITE,
            .modifiers = GAS_MODIFIERS(GAS_MODIFIER("A", GAS_ADD, GAS_FORMULA(text))),
            .named_numbers = GAS_NAMED_NUMBERS({"own", GAS_FORMULA("level + target.Zero")})});
    if (is_condition || is_for_effect)
        try_effect(&(gas_effect_desc){
            "Tried", .duration = GAS_INFINITE, .active_if = text, .immune_to = text,
            .modifiers = GAS_MODIFIERS({"A", GAS_ADD, GAS_VALUE(5), .if_target = text})});
    free(text);
    return 0;
}
