/* The formulas of a fight: what they can say, and when a bot looks at them again. */
#include "fights.h"

#define STAGE                                                                                          \
    "tags: [Wet, Wet.Soaked, '7']\n"                                                                   \
    "attribute_sets: {Stats: {Health: 10, Max Health: 20, Level: 3, Distance: 8}, Extra: {Rage: 5}}\n" \
    "effects:\n"                                                                                       \
    "  Hit: {modifiers: {attribute: Health, add: -1}}\n"                                               \
    "  Mark: {duration: 3}\n  Target: {duration: 3}\n"                                                 \
    "  Soak: {duration: 9, grants_tags: Wet}\n"                                                        \
    "abilities:\n"                                                                                     \
    "  Jab: {cooldown: 99, steps: {apply: Hit}}\n"                                                     \
    "  Late: {cooldown: 99, requires: remaining(Mark) < 2.1, steps: {apply: Hit}}\n"                   \
    "  Bully: {cooldown: 99, requires: target.Health < 7, steps: {apply: Hit}}\n"                      \
    "  Drench: {steps: [{wait: 2}, {apply: Soak}]}\n"

static void note_hit(gas_world *in, const gas_notice *notice, const char *actor, const char *source,
                     uint32_t line, void *user) {
    (void)in, (void)source, (void)line, (void)user;
    if (notice->kind == GAS_NOTICE_EXECUTED) note("%g:%s", gas_to_seconds(notice->time), actor);
}

static gas_scenario *load_with(const char *priority, const char *rules) {
    char text[2048];
    clean_up_now();
    (void)snprintf(
        text, sizeof text,
        STAGE
        "scenario:\n  fight: {time_limit: 5, step: 0.25, %s}\n"
        "  script: [{apply: Mark, actor: a}, {activate: Drench, actor: a, target: a}]\n"
        "  actors:\n"
        "    a: {sets: Stats, tags: [Wet.Soaked, '7'], at: [0, 0, 0], abilities: [Jab, Late, Bully, Drench], priorities: %s}\n"
        "    far: {sets: Stats, team: b, at: [9, 0, 0], base: {Max Health: 100}}\n"
        "    near: {sets: [Stats, Extra], team: b, at: [1, 0, 0], base: {Health: 6}}\n",
        rules, priority);
    return load_fight(text);
}

/* As "time:victim". */
static const char *hits_of(const char *priority) {
    const gas_play_desc desc = {
        .reporter = logging(&problems), .on_notice = note_hit, .via_save = true};
    assert_ok(gas_play_scenario(load_with(priority, ""), &desc, NULL, NULL));
    assert_string_equal(problems.text, "");
    return take_notes();
}

TEST(the_spellings_of_the_first_release_keep_their_meaning) {
    const char *const true_ones[] = {"!Health < 3",
                                     "!!Health > 3",
                                     "!stacks(Mark) > 1 & Wet",
                                     "!=Wet",
                                     "! = Wet",
                                     "level == 3",
                                     "distance = 8",
                                     "stacks( Mark )=1",
                                     "stacks(Target) == 0",
                                     "7",
                                     "=7",
                                     "!Rage > 0",
                                     "!Rage != 0",
                                     "Health>=50 %of \"Max Health\"",
                                     "Health > -1e+1",
                                     "Health < +11",
                                     "!()"};
    const char *const false_ones[] = {"!Health > 3", "!=Wet.Soaked", "Rage != 0",
                                      "Rage <= 0",   "()",           "Health < -50% of Level"};
    char priority[200];
    for (size_t i = 0; i < COUNT(true_ones); i++) {
        (void)snprintf(priority, sizeof priority, "{use: Jab, if: '%s'}", true_ones[i]);
        if (strcmp(hits_of(priority), "0:far") != 0) fail_msg("%s does not hold", true_ones[i]);
    }
    for (size_t i = 0; i < COUNT(false_ones); i++) {
        (void)snprintf(priority, sizeof priority, "{use: Jab, if: '%s'}", false_ones[i]);
        if (*hits_of(priority)) fail_msg("%s holds", false_ones[i]);
    }
}

TEST(the_source_is_the_bot_and_a_bare_name_is_the_targets) {
    assert_string_equal(hits_of("{use: Jab, if_target: Health + 1 < source.Health}"), "0:near");
    assert_string_equal(hits_of("{use: Jab, if_target: this.distance < 2}"), "0:near");
}

TEST(a_pick_ranks_by_a_formula_and_takes_last_one_that_has_no_answer) {
    assert_string_equal(hits_of("{use: Jab, pick: {lowest: Health}}"), "0:near");
    assert_string_equal(hits_of("{use: Jab, pick: {lowest: Health / \"Max Health\"}}"), "0:far");
    assert_string_equal(hits_of("{use: Jab, pick: {lowest: Max Health}}"), "0:near");
    assert_string_equal(hits_of("{use: Jab, pick: {lowest: Rage}}"), "0:near");
    assert_string_equal(hits_of("{use: Jab, pick: {lowest: 2 * Rage}}"), "0:near");
    assert_string_equal(hits_of("{use: Jab, pick: {highest: (Health - 10) / (10 - Health)}}"),
                        "0:near");
}

TEST(a_bot_wakes_for_a_count_and_looks_each_step_at_what_no_notice_tells_of) {
    assert_string_equal(hits_of("{use: Jab, if: count(Wet) > 1}"), "2:far");
    assert_string_equal(hits_of("{use: Jab, if: remaining(Mark) < 2.1}"), "1:far");
    assert_string_equal(hits_of("{use: Jab, if_target: 'remaining(source, Mark) < 2.1'}"), "1:far");
}

TEST(a_bot_follows_what_an_abilitys_own_requirement_reads) {
    assert_string_equal(hits_of("Late"), "1:far");
    assert_string_equal(hits_of("Bully"), "0:near");
}

TEST(a_defeat_that_no_notice_tells_of_is_found_at_the_next_step) {
    gas_play_result result;
    const gas_scenario *scenario = load_with("Jab", "defeated_if: Wet & remaining(Mark) < 2.1");
    assert_ok(gas_play_scenario(scenario, NULL, &result, NULL));
    assert_string_equal(result.winner, "b");
    assert_true(result.fight_time == GAS_SECOND);
}

TEST(threads_share_a_fights_formulas_and_get_the_same_results) {
    const gas_scenario *scenario = load_with(
        "{use: Jab, if: remaining(Mark) < 2, pick: {lowest: Health / Level}}, reaction: {max: 1}",
        "defeated_if: Health * 2 < 11");
    const char *alone =
        text_of(simulate(scenario, (gas_sim_desc){.runs = 40, .threads = 1}), GAS_SIM_JSON);
    assert_string_equal(
        text_of(simulate(scenario, (gas_sim_desc){.runs = 40, .threads = 4}), GAS_SIM_JSON), alone);
}
