/* Bad templates, steps and calls. */
#include "field.h"

#include <float.h>
#include <gaskit/content.h>

static const char *problems_of(const char *content) {
    open_defs(NULL);
    problems = (problem_log){0};
    if (gas_read_content(defs, content, strlen(content), "game.yaml", NULL, NULL) == GAS_OK)
        gas_defs_freeze(defs);
    return problems.text;
}

#define TEMPLATE_OF(keys) "templates: {Orb: {" keys "}}"
#define STEP_OF(step)                                                                              \
    "{templates: {Orb: {}, Fence: {touch: {shape: line, length: 2}}}, effects: {Poke: {}},\n"      \
    " abilities: {Cast: {steps: " step "}}}"

TEST(a_mistake_in_a_template_or_a_step_is_named_with_its_place) {
    static const char *const ROWS[][2] = {
        {TEMPLATE_OF("cues: Nope"), "game.yaml:1:25: template 'Orb', cues"},
        {TEMPLATE_OF("triggers: {kind: tuch, steps: end}"), "did you mean 'touch'"},
        {TEMPLATE_OF("touch: {radius: -1}"), "touch.radius: it is below 0"},
        {TEMPLATE_OF("touch: {shape: cone, radius: 1}"), "touch.angle: this shape needs it"},
        {TEMPLATE_OF("touch: {width: 1}"), "touch.width: this shape has no such size"},
        {TEMPLATE_OF("attributes: {Powr: 1}"), "Powr"},
        {TEMPLATE_OF("limit: 0.5"), "limit: it is below 1"},
        {TEMPLATE_OF("triggers: {kind: touch, steps: end}"), "it has no `touch`"},
        {TEMPLATE_OF("touch: {applies: Nope}"), "touch.applies"},
        {STEP_OF("{spawn: Orbb}"), "did you mean 'Orb'"},
        {STEP_OF("{spawn: Orb, distance: 3}"), "a move needs `speed` or `time`"},
        {STEP_OF("{spawn: Fence, speed: 3}"), "only a sphere can be swept"},
        {STEP_OF("{spawn: Orb, speed: 3, path: homing}"), "an actor to go `to`"},
        {STEP_OF("{spawn: Orb, speed: 3, path: arc}"), "this path needs an end"},
        {STEP_OF("{propel: self, time: 1}"), "it goes nowhere"},
        {STEP_OF("{propel: self, speed: 0, time: 1}"), "speed: it is not above 0"},
        {STEP_OF("{propel: self, speed: 1, to: target, toward: target}"), "has said where it goes"},
        {STEP_OF("{propel: self, speed: 1, time: 1, height: 2}"), "it needs `path: arc`"},
        {STEP_OF("{propel: self, speed: 1, time: 1, with: Poke}"), "the effect is instant"}};
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        assert_contains(problems_of(ROWS[i][0]), ROWS[i][1]);
        clean_up_now();
    }
}

static const char CONTENT[] = "stock: combat\n"
                              "effects: {Poke: {modifiers: {attribute: Health, add: 1}}}\n"
                              "templates:\n"
                              "  Orb: {stays: true, touch: {radius: 1}}\n"
                              "  Fence: {touch: {shape: line, length: 2}}\n"
                              "  Odd: {touch: {radius: 1 / source.Armour}}\n"
                              "  Brief: {duration: source.Armour}\n";

#define PROPEL(actor, ...) gas_propel(world, actor, &(gas_move_desc){__VA_ARGS__})
#define SPAWN(name, ...) gas_spawn(world, TEMPLATE(name), &(gas_spawn_desc){__VA_ARGS__})

TEST(a_bad_call_changes_nothing_and_says_why) {
    start_field(CONTENT);
    assert_rejected(gas_propel(world, hero, NULL), GAS_ERROR_NULL, "the move");
    assert_rejected(PROPEL(hero, .speed = NAN), GAS_ERROR_BAD_NUMBER, "speed");
    assert_rejected(PROPEL(hero, .speed = 1, .distance = -1), GAS_ERROR_BAD_NUMBER, "distance");
    assert_rejected(PROPEL(hero, .time = -1), GAS_ERROR_BAD_NUMBER, "time");
    assert_rejected(PROPEL(hero, .speed = 1, .goal = {INFINITY}), GAS_ERROR_BAD_NUMBER, "goal");
    assert_rejected(PROPEL(hero, .distance = 1), GAS_ERROR_INVALID, "a speed or a time");
    assert_rejected(PROPEL(hero, 9, .speed = 1), GAS_ERROR_INVALID, "path");
    assert_rejected(PROPEL(hero, GAS_MOVE_HOMING, .speed = 1), GAS_ERROR_INVALID, "a target");
    assert_rejected(PROPEL(hero, .speed = 1, .target = orc), GAS_ERROR_INVALID, "has no place");
    assert_rejected(PROPEL(orc, .speed = 1), GAS_ERROR_INVALID, "has no place");
    assert_rejected(PROPEL(hero, .speed = 1, .effect = EFFECT("Poke")), GAS_ERROR_INVALID,
                    "instant");
    assert_rejected(SPAWN("Orb", .position = {NAN}), GAS_ERROR_BAD_NUMBER, "position");
    assert_rejected(SPAWN("Orb", .key = HERO), GAS_ERROR_DUPLICATE, "key");
    assert_rejected(SPAWN("Fence", .move = &(gas_move_desc){.speed = 1}), GAS_ERROR_INVALID,
                    "sphere");
}

TEST(a_spawn_whose_numbers_will_not_do_makes_nothing) {
    start_field(CONTENT);
    assert_int_equal(SPAWN("Odd", {hero}).id, 0);
    assert_contains(gas_world_error(world)->message, "Odd");
    assert_int_equal(SPAWN("Brief", {hero}).id, 0);
    assert_int_equal(gas_actor_count(world), 2);
}

TEST(moves_of_no_length_and_of_huge_ones_end) {
    start_field(CONTENT);
    assert_ok(PROPEL(hero, GAS_MOVE_ARC, .speed = 1, .has_goal = true));
    assert_ok(PROPEL(foe(0, 0), GAS_MOVE_HOMING, .speed = 1, .target = hero));
    assert_ok(PROPEL(foe(0, 0), GAS_MOVE_OUT_AND_BACK, .time = 1));
    const gas_actor far = foe(FLT_MAX, -FLT_MAX);
    assert_ok(PROPEL(far, GAS_MOVE_OUT_AND_BACK, .speed = GAS_MAX_COORDINATE, .time = GAS_SECOND));
    advance(3);
    assert_int_equal(gas_next_timer(world), GAS_FOREVER);
    assert_at(hero, 0, 0, 0);
    assert_true(gas_vec3_is_finite(where(far)));

    assert_ok(PROPEL(hero, .speed = 1, .time = GAS_TIME_MAX));
    advance(601);
    assert_at(hero, 600, 0, 0);
    assert_false(gas_motion_of(world, hero, NULL));
}
