#include "actions.h"

static gas_step *compile(gas_step_desc step) {
    const gas_host_step_desc desc = {step, .actors = "orc", .reporter = logging(&problems)};
    return gas_step_create(defs, &desc, NULL);
}

static gas_status take(gas_step_desc desc, gas_step_scope scope) {
    gas_step *step = compile(desc);
    assert_non_null(step);
    const gas_status status = gas_take_step(world, step, &scope);
    gas_step_destroy(step);
    return status;
}

#define STEP(...) ((gas_step_desc)GAS_DO(__VA_ARGS__))
#define SAP "effects: {Sap: {modifiers: {attribute: Health, add: -source.Power}}}"

TEST(a_step_is_about_self_unless_its_scope_says_otherwise) {
    play(SAP);
    assert_ok(gas_set_base(world, orc, ATTRIBUTE("Power"), 3));
    assert_ok(take(STEP("apply", "Sap"), (gas_step_scope){.self = hero}));
    assert_ok(take(STEP("apply", "Sap"), (gas_step_scope){hero, .source = orc}));
    assert_ok(take(STEP("apply", "Sap"), (gas_step_scope){hero, .target = orc}));
    assert_true(gas_value(world, hero, ATTRIBUTE("Health")) == 87);
    assert_true(gas_value(world, orc, ATTRIBUTE("Health")) == 90);
}

TEST(a_step_that_fails_is_refused_and_takes_its_else) {
    play("");
    gas_step_desc step = GAS_DO("remove_tag", "State.Wet");
    const gas_step_desc dry = GAS_DO("say", "dry", {"n", "Mana + 1"});
    step.otherwise.items = &dry;
    step.otherwise.count = 1;
    assert_status(take(step, (gas_step_scope){.self = hero}), GAS_REFUSED);
    assert_notes("dry=51");
    assert_ok(gas_add_tag(world, hero, TAG("State.Wet")));
    assert_ok(take(step, (gas_step_scope){.self = hero}));
    assert_notes("");
}

TEST(a_step_gives_the_error_that_it_has_raised) {
    play("");
    assert_status(take(STEP("say", "x", {"n", "1 / Zero"}), (gas_step_scope){.self = hero}),
                  GAS_ERROR_BAD_NUMBER);
    assert_notes("");
    assert_ok(take(STEP("say", "nobody"), (gas_step_scope){.from_nobody = true}));
    assert_notes("nobody");
    assert_ok(gas_actor_destroy(world, orc));
    assert_status(take(STEP("say", "x"), (gas_step_scope){.self = orc}), GAS_ERROR_STALE_HANDLE);
    assert_status(gas_take_step(world, NULL, NULL), GAS_ERROR_NULL);
}

TEST(a_step_that_cannot_be_compiled_says_where_and_why) {
    play("");
    assert_null(compile(STEP("say", "x", {"n", "2 * Mama"})));
    assert_contains(problems.text, "n, character 5: ");
    assert_contains(problems.text, "did you mean");
    assert_null(compile(STEP("wait", "1")));
    assert_contains(problems.text, "a step of the host's cannot `wait`");
    gas_error error;
    assert_null(gas_step_create(defs, NULL, &error));
    assert_status(error.status, GAS_ERROR_NULL);
}
