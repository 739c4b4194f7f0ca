/* Parameters and transitions that follow formulas. */
#include "../patching.h"
#include "rig.h"

#define PARAMETERS "[Speed, {name: Mood, initial: 2}]"
#define TRANSITIONS "[{to: Move, when: Speed}, {to: Idle, when: {parameter: Speed, at_most: 0}}]"
#define DRIVEN(parameters, transitions, ...)                                                       \
    RIG_WITH(PARAMETERS, parameters, TRANSITIONS, transitions, __VA_ARGS__)
#define AND(sections) "tags: [Dead]", ("tags: [Dead]\n" sections)
#define BY_SPEED                                                                                   \
    "[{to: Move, if: Speed > 1 & !Dead, fade: 0.3, inertial: true}, {to: Idle, if: Speed <= 1 | Dead, fade: 0.2}]"
#define WAYS                                                                                       \
    ("[{name: Speed, value: speed}, {name: Ahead, value: speed_ahead},"                            \
     " {name: Right, value: speed_right}, {name: Up, value: speed_up}]")
#define ROUND                                                                                      \
    "paths: {Yard: {points: [[0, 0, 0], [3, 0, 0], [3, 0, 2]], closed: true}}\n"                   \
    "patrols: {Round: {path: Yard, speed: 2, wait: 0.4}}"

static void start_driven(const char *content) {
    start(content);
    assert_ok(gas_set_animator(world, hero, ANIMATOR("Biped")));
}

static float parameter(const char *name) {
    return gas_parameter_of(world, hero, name);
}

static void start_round(void) {
    assert_ok(
        gas_start_patrol(world, hero, (gas_patrol_kind){handle_of(GAS_KIND_PATROL, "Round")}));
}

static void place_at(gas_vec3 position) {
    assert_ok(gas_set_placement(world, hero, (gas_placement){position, .facing = {0, 5, 1}}));
}

TEST(the_hosts_placements_give_a_speed_along_the_actors_own_upright_axes) {
    start_driven(DRIVEN(WAYS, BY_SPEED, AND("")));
    place_at((gas_vec3){100, 0, 0});
    advance(0.125);
    assert_true(parameter("Speed") == 0);
    place_at((gas_vec3){99.5F, 0, 0});
    assert_ok(gas_set_position(world, hero, (gas_vec3){99.625F, 1, 0.5F}));
    assert_near(parameter("Ahead"), 4);
    assert_near(parameter("Right"), 3);
    assert_near(parameter("Up"), 8);
    assert_near(parameter("Speed"), 5);
    advance(0.25);
    assert_string_equal(animation_of(hero).state, "Move");
    advance(0.001);
    assert_string_equal(animation_of(hero).state, "Idle");
    place_at((gas_vec3){0, 0, 0});
    assert_true(parameter("Speed") == 0);
    assert_sound();
}

TEST(a_turn_between_two_moves_changes_no_speed_and_a_placement_that_is_due_stops_it) {
    start_driven(DRIVEN(WAYS, BY_SPEED, AND("")));
    for (int step = 0; step < 4; step++) {
        const gas_vec3 at = {0.125F * (float)step, 0, 0};
        place_at(at);
        assert_near(parameter("Speed"), step > 0);
        advance(0.12);
        if (step) assert_ok(gas_set_placement(world, hero, (gas_placement){at, .facing.x = 1}));
        advance(0.005);
    }
    place_at((gas_vec3){0.375F, 0, 0});
    assert_true(parameter("Speed") == 0);
}

TEST(a_speed_is_in_the_actors_own_time_and_follows_a_patrols_rate) {
    start_driven(DRIVEN(WAYS, BY_SPEED, AND(ROUND)));
    start_round();
    gas_set_rate(world, hero, 0.5);
    advance(1);
    assert_true(parameter("Speed") == 2 && parameter("Ahead") == 2);
    gas_set_patrol_rate(world, hero, 0.25);
    assert_true(parameter("Speed") == 0.5F);
    gas_stop_patrol(world, hero);
    assert_true(parameter("Speed") == 0);
}

TEST(a_forced_move_outranks_a_patrol_and_gives_it_back_when_it_is_halted) {
    start_driven(DRIVEN(WAYS, BY_SPEED, AND(ROUND)));
    start_round();
    advance(0.5);
    assert_ok(gas_propel(world, hero,
                         &(gas_move_desc){.direction = {0, 0, 1}, .speed = 9, .distance = 5}));
    assert_near(parameter("Speed"), 9);
    gas_halt(world, hero);
    assert_near(parameter("Speed"), 2);
}

static void start_mid_round(void) {
    start_driven(DRIVEN("[{name: Speed, value: speed, half_life: 0.1}]", BY_SPEED, AND(ROUND)));
    start_round();
    advance(0.55);
    gas_take_notices(world);
}

TEST(slicing_a_patrol_changes_no_bit_of_its_animation) {
    uint64_t hash = 0;
    for (uint64_t round = 0; round < 8; round++) {
        uint64_t seed = round;
        start_mid_round();
        for (gas_time left = 5 * GAS_SECOND, step; left; left -= step) {
            step = round ? 1 + pick(&seed, GAS_SECOND / 5) : left;
            step = step < left ? step : left;
            gas_advance(world, step);
        }
        if (!round) hash = gas_world_hash(world);
        assert_true(gas_world_hash(world) == hash);
        assert_contains(timed_log(GAS_ON(ANIMATION)), "enters state Idle");
        clean_up_now();
    }
}

TEST(a_save_in_the_middle_of_an_inertial_transition_goes_on_alike_and_still_follows) {
    start_mid_round();
    gas_world *other = another_world(NULL);
    assert_ok(load(other, save_of(world)));
    assert_ok(gas_world_compare(world, other));
    assert_true(root_x(other, hero) == root_x(world, hero));
    assert_true(root_x(world, hero) > 0 && root_x(world, hero) < 1);
    gas_add_tag(other, hero, TAG("Dead"));
    gas_add_tag(world, hero, TAG("Dead"));
    assert_string_equal(animation_of(hero).state, "Idle");
    assert_ok(gas_world_compare(world, other));
}

static void pose_if_animated(void) {
    if (gas_actor_exists(world, hero) && gas_animator_of(world, hero).id)
        assert_true(isfinite(root_x(world, hero)));
}

TEST(a_damaged_save_of_a_driven_animation_is_refused_or_sound) {
    start_mid_round();
    gas_set_position(world, hero, gas_placement_of(world, hero).position);
    check_damaged_saves(1500, pose_if_animated);
}

TEST(a_patch_that_changes_a_formula_or_a_constant_takes_effect_at_the_load) {
    start_driven(
        DRIVEN("[{name: Speed, value: Mana - Least}]", BY_SPEED, AND("constants: {Least: 10}")));
    assert_string_equal(animation_of(hero).state, "Idle");
    assert_ok(patch(
        DRIVEN("[{name: Speed, value: Mana - Least}]", BY_SPEED, AND("constants: {Least: 4}")),
        false));
    assert_true(parameter("Speed") == 6);
    assert_string_equal(animation_of(hero).state, "Move");
    assert_ok(patch(DRIVEN("[Speed]", "[{to: Idle, if: Speed > 7}, {to: Move, if: Dead}]", AND("")),
                    false));
    assert_string_equal(animation_of(hero).state, "Move");
    assert_ok(gas_set_parameter(world, hero, "Speed", 8));
    assert_string_equal(animation_of(hero).state, "Idle");
}

TEST(a_parameter_has_arrived_once_a_patch_takes_its_damping_away) {
    start_mid_round();
    gas_stop_patrol(world, hero);
    advance(0.05);
    assert_true(parameter("Speed") > 0);
    assert_ok(patch(DRIVEN("[Speed]", TRANSITIONS, AND(ROUND)), false));
    assert_true(parameter("Speed") == 0);
    assert_string_equal(animation_of(hero).state, "Idle");
}

TEST(a_damped_formula_starts_at_its_value_and_cannot_be_set) {
    start_driven(DRIVEN("[{name: Speed, value: Health, half_life: 1}]", BY_SPEED, AND("")));
    assert_true(parameter("Speed") == 100);
    assert_rejected(gas_set_parameter(world, hero, "Speed", 1), GAS_ERROR_INVALID,
                    "follows its `value`");
}

TEST(a_formula_with_no_answer_is_reported_and_leaves_its_parameter) {
    start_driven(DRIVEN("[{name: Speed, value: Health / Mana}]", BY_SPEED, AND("")));
    gas_set_base(world, hero, ATTRIBUTE("Mana"), 0);
    assert_contains(last_error.message, "a formula of animator 'Biped' has no finite answer");
    advance(3);
    assert_true(parameter("Speed") == 10);
    assert_int_equal(errors, 1);
}

TEST(an_animation_that_is_taken_away_follows_nothing) {
    start_driven(DRIVEN("[{name: Speed, value: Mana}]", BY_SPEED, AND("")));
    assert_ok(gas_set_animator(world, orc, ANIMATOR("Biped")));
    assert_ok(gas_set_animator(world, hero, ANIMATOR("Statue")));
    assert_ok(gas_actor_destroy(world, orc));
    gas_set_base(world, hero, ATTRIBUTE("Mana"), 1);
    assert_sound();
}

TEST(a_step_that_its_actors_animator_cannot_take_fails_with_no_error) {
    start(DRIVEN(
        PARAMETERS, TRANSITIONS, "abilities:\n",
        "abilities:\n  Try: {steps: [{set_parameter: Mood, to: 1, else: {add_tag: Dead, to: self}}]}\n"));
    gas_set_animator(world, orc, ANIMATOR("Statue"));
    activate(hero, "Try", OWNER);
    activate(orc, "Try", OWNER);
    assert_true(has(hero, "Dead") && has(orc, "Dead"));
    assert_int_equal(errors, 0);
}

static void assert_refuses(const char *content, const char *words) {
    open_defs(NULL);
    assert_true(gas_read_content(defs, content, strlen(content), "rig.yaml", NULL, NULL) != GAS_OK);
    assert_contains(problems.text, words);
    clean_up_now();
}

TEST(mistakes_in_an_animators_formulas_and_actions_are_named) {
    assert_refuses(DRIVEN("[{name: Speed, value: sped}]", BY_SPEED, AND("")),
                   "did you mean 'speed'");
    assert_refuses(DRIVEN("[Pace]", "{to: Move, if: Pase > 1}", AND("")), "did you mean 'Pace'");
    assert_refuses(DRIVEN("[{name: Speed, value: remaining(Cut)}]", BY_SPEED, AND("")),
                   "it reads only what its own actor has");
    assert_refuses(DRIVEN("[{name: Speed, value: Mana}]", BY_SPEED, "Mana: 10",
                          "Mana: {base: 1, audience: owner}"),
                   "all who see an actor have its parameters");
    assert_refuses(DRIVEN(PARAMETERS, "{to: Move, if: Health > 1}", "Health: 100",
                          "Health: {base: 1, audience: server}"),
                   "only for the server");
    assert_refuses(
        RIG_WITH("abilities:\n", "abilities:\n  Try: {steps: {set_parameter: Mode, to: 1}}\n"),
        "no animator has a parameter 'Mode'");
    assert_refuses(DRIVEN(WAYS, BY_SPEED, "abilities:\n",
                          "abilities:\n  Try: {steps: {set_parameter: Up, to: 1}}\n"),
                   "follows its `value`");
    assert_refuses(RIG_WITH("abilities:\n", "abilities:\n  Try: {steps: {enter_state: Mov}}\n"),
                   "did you mean 'Move'");
    assert_refuses(RIG_WITH("[Idle, Walk]", "[Idle, {name: Walk, match_speed: Speed}]"),
                   "give each that moves a `speed`");
}

TEST(a_montage_whose_rate_works_out_at_nothing_does_not_play_at_the_usual_one) {
    start(
        "skeletons: {B: {joints: Root}}\n"
        "clips: {Dash: {root_joint: Root, tracks: {joint: Root, translation: {0: [0, 0, 0], 1: [0, 0, 3]}}}}\n"
        "animators: {A: {overlays: {slot: X}}}\n"
        "montages: {Dash: {moves: true}}\n"
        "abilities:\n"
        "  Start: {steps: {start_montage: Dash, play_rate: level - 1}}\n"
        "  Wait: {steps: {wait_montage: Dash, rate: level - 1}}\n");
    place(hero, 0, 0);
    assert_ok(gas_set_animator(world, hero, ANIMATOR("A")));
    static const char *const ABILITIES[] = {"Start", "Wait"};
    for (size_t i = 0; i < COUNT(ABILITIES); i++) {
        grant(hero, ABILITIES[i]);
        activate(hero, ABILITIES[i], hero);
        assert_contains(gas_world_error(world)->message, "a rate must be");
        advance(0.5);
        assert_true(gas_vec3_length(gas_placement_of(world, hero).position) == 0);
    }
}
