#include "fights.h"

static void note_victim(gas_world *in, const gas_notice *notice, const char *actor,
                        const char *source, uint32_t line, void *user) {
    (void)in, (void)source, (void)line, (void)user;
    if (notice->kind == GAS_NOTICE_EXECUTED) note("%s", actor);
}

static gas_play_result play_with(const char *text, gas_play_desc desc) {
    gas_play_result result;
    desc.reporter = logging(&problems);
    assert_ok(gas_play_scenario(load_fight(text), &desc, &result, NULL));
    assert_true(result.fought);
    return result;
}

static gas_play_result play(const char *text) {
    return play_with(text, (gas_play_desc){.on_notice = note_use});
}

#define DUMMY "    dummy: {sets: Stats, team: b}\n"

TEST(a_bot_uses_the_first_priority_that_the_rules_and_its_conditions_allow) {
    const gas_play_result result = play(
        ARMS "  Jab: &a {owns_tags: Busy, blocked_by: Busy, steps: [{wait: 1}, {apply: Hit}]}\n"
             "  Big: {<<: *a, cooldown: 3}\n"
             "  Finish: {<<: *a, steps: [{wait: 1}, {apply: Hit}, {apply: Hit}]}\n"
             "scenario:\n  actors:\n" DUMMY
             "    a: {sets: Stats, abilities: [Jab, Big, Finish], priorities:\n"
             "      [{use: Finish, if_target: Health <= 40% of Max}, Big, Jab]}\n");
    assert_notes("0:a:Big 1:a:Jab 2:a:Jab 3:a:Big 4:a:Jab 5:a:Jab 6:a:Finish 7:a:Finish");
    assert_string_equal(result.winner, "a");
    assert_true(result.fight_time == GAS_SECONDS(8) && !result.timed_out);
}

TEST(a_reaction_counts_from_when_something_can_be_used) {
    play(ARMS JAB "scenario:\n  fight: {time_limit: 3}\n  actors:\n" DUMMY
                  "    a: {sets: Stats, abilities: Jab, priorities: Jab, reaction: 0.25}\n");
    assert_notes("0.25:a:Jab 1.5:a:Jab 2.75:a:Jab");
}

static bool holds(const char *condition) {
    char text[1024];
    clean_up_now();
    (void)snprintf(text, sizeof text,
                   ARMS JAB "scenario:\n  fight: {time_limit: 0.5}\n"
                            "  script: {apply: Mark, actor: a, stacks: 3}\n  actors:\n" DUMMY
                            "    a: {sets: Stats, base: {Health: 3, Mana: -2}, tags: Wet.Soaked, "
                            "abilities: Jab, priorities: {use: Jab, if: %s}}\n",
                   condition);
    play(text);
    return *take_notes();
}

TEST(a_condition_mixes_tags_with_comparisons_of_attributes_and_stacks) {
    const char *const true_ones[] = {"Wet",
                                     "'=Wet.Soaked & !=Wet'",
                                     "Health<4",
                                     "Health <= 30% of Max",
                                     "Health == 3 && Health = 3",
                                     "Mana > -2.5",
                                     "Max >= Stats.Health",
                                     "stacks(Mark) != 2",
                                     "Stunned | Wet & Health > 2",
                                     "'!(Stunned || Health > 3)'",
                                     "'\"Health\" < \"Max\"'",
                                     "{all: [Wet, Mana < 0], none: Health > stacks(Mark)}"};
    const char *const false_ones[] = {
        "=Wet",        "Health < 3",      "Health < 30% of Max",
        "Health != 3", "stacks(Hit) > 0", "(Wet | Stunned) & Mana >= 0",
        "'!!Stunned'", "{any: []}"};
    for (size_t i = 0; i < COUNT(true_ones); i++)
        if (!holds(true_ones[i])) fail_msg("%s does not hold", true_ones[i]);
    for (size_t i = 0; i < COUNT(false_ones); i++)
        if (holds(false_ones[i])) fail_msg("%s holds", false_ones[i]);
}

static const char *victims_of(const char *priority, uint64_t seed) {
    char text[1024];
    clean_up_now();
    (void)snprintf(text, sizeof text,
                   ARMS JAB "  Soak: {cooldown: 1, target_requires: Wet, steps: {apply: Hit}}\n"
                            "scenario:\n  fight: {time_limit: 3}\n  actors:\n"
                            "    a: {sets: Stats, team: a, abilities: [Jab, Soak], at: [0, 0, 0], "
                            "priorities: %s}\n"
                            "    pal: {sets: Stats, team: a, base: {Health: 5}}\n"
                            "    far: {sets: Stats, team: b, at: [9, 0, 0]}\n"
                            "    near: {sets: Stats, team: b, at: [1, 0, 0], tags: Wet}\n"
                            "    weak: {sets: Stats, team: c, at: [5, 0, 0], base: {Health: 2}}\n"
                            "    bystander: {sets: Stats, base: {Health: 1}}\n",
                   priority);
    play_with(text, (gas_play_desc){seed, .on_notice = note_victim});
    return take_notes();
}

TEST(a_target_is_picked_among_those_on_the_side_who_stand_and_will_do) {
    assert_string_equal(victims_of("Jab", 0), "far far far");
    assert_string_equal(victims_of("Soak", 0), "near near near");
    assert_string_equal(victims_of("{use: Jab, pick: nearest}", 0), "near near near");
    assert_string_equal(victims_of("Jab, pick: {lowest: Health}", 0), "weak weak far");
    assert_string_equal(victims_of("{use: Jab, pick: {highest: Health}}", 0), "far near far");
    assert_string_equal(victims_of("{use: Jab, if_target: Health < 5}", 0), "weak weak");
    assert_string_equal(victims_of("{use: Jab, target: self}", 0), "a a a");
    assert_string_equal(victims_of("{use: Jab, target: ally, pick: {lowest: Health}}", 0),
                        "pal pal pal");
    unsigned firsts[3] = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        const char first = *victims_of("{use: Jab, pick: random}", seed);
        firsts[first == 'f' ? 0 : first == 'n' ? 1 : 2]++;
    }
    assert_true(firsts[0] > 9 && firsts[1] > 9 && firsts[2] > 9);
}

TEST(a_team_is_out_when_its_vital_actor_falls_and_the_fallen_stop_casting) {
    const gas_play_result result =
        play(ARMS JAB "  Doom: {steps: [{wait: 2.5}, {apply: Mend}]}\n"
                      "scenario:\n  actors:\n"
                      "    a: {sets: Stats, abilities: Jab, priorities: Jab, reaction: 0.5}\n"
                      "    add: {sets: Stats, team: b, base: {Health: 1}, abilities: Doom,\n"
                      "          priorities: {use: Doom, target: ally, if_target: Max > 10}}\n"
                      "    boss: {sets: Stats, team: b, base: {Health: 3, Max: 20}, vital: true}\n"
                      "    last: {sets: Stats, team: b}\n");
    assert_notes("0:add:Doom 0.5:a:Jab 2:a:Jab 3.5:a:Jab 5:a:Jab");
    assert_string_equal(result.winner, "a");
}

static const char *winner_with(const char *rules) {
    char text[1024];
    clean_up_now();
    (void)snprintf(text, sizeof text,
                   ARMS JAB
                   "scenario:\n  fight: {time_limit: 3, %s}\n  actors:\n" DUMMY
                   "    a: {sets: Stats, base: {Health: 2}, abilities: Jab, priorities: Jab}\n",
                   rules);
    const gas_play_result result = play(text);
    take_notes();
    note("%s %g%s", result.winner ? result.winner : "nobody", gas_to_seconds(result.fight_time),
         result.timed_out ? " limit" : "");
    return take_notes();
}

TEST(the_fight_says_what_a_defeat_is_and_who_wins_at_the_limit) {
    assert_string_equal(winner_with(""), "nobody 3 limit");
    assert_string_equal(winner_with("at_limit: {winner: B}"), "b 3 limit");
    assert_string_equal(winner_with("at_limit: most_health"), "a 3 limit");
    assert_string_equal(winner_with("defeated_if: Health == 8"), "a 1");
    assert_string_equal(winner_with("defeated_if: Max > 0"), "nobody 0");
}

TEST(blows_that_land_together_make_a_draw) {
    const gas_play_result result = play(
        ARMS "  Cast: {steps: [{wait: 1}, {apply: Hit}]}\n"
             "scenario: {actors: {a: &a {sets: Stats, abilities: Cast, priorities: Cast}, b: *a}}");
    assert_true(!result.winner && !result.timed_out && result.fight_time == GAS_SECONDS(10));
}

TEST(named_clocks_move_as_the_fight_says) {
    play("clocks: Turn\n" ARMS "  Jab: {cooldown: {duration: 2, clock: Turn}}\n"
         "scenario:\n  fight: {time_limit: 13, clocks: {Turn: 3}}\n  actors:\n" DUMMY
         "    a: {sets: Stats, abilities: Jab, priorities: Jab}\n");
    assert_notes("0:a:Jab 6:a:Jab 12:a:Jab");
}

TEST(a_fighter_that_is_absent_keeps_its_team_in_and_joins_when_it_is_spawned) {
    play(ARMS JAB "graphs: {Wave: {nodes: {go: {kind: start, then: wait}, wait: {kind: delay, "
                  "seconds: 2, then: make}, make: {kind: spawn, name: late}}}}\n"
                  "scenario:\n  fight: {time_limit: 9, defeated_if: Stunned}\n"
                  "  script: {start_level: Wave}\n  actors:\n"
                  "    late: {team: b, absent: true}\n"
                  "    a: {sets: Stats, abilities: Jab, priorities: Jab, reaction: 2}\n");
    assert_notes("4:a:Jab 7:a:Jab");
}

/* ---- The game's own C code ---- */

static bool is_late(gas_activation *act) {
    ++*(int *)gas_world_user(act->world);
    return gas_now(act->world) > GAS_SECONDS(0.6);
}

static void note_frame(gas_activation *act, const gas_task_result *tick) {
    note("%g", gas_to_seconds(tick->time));
    if (gas_now(act->world) > GAS_SECOND) gas_end(act);
}

static void channel(gas_activation *act) {
    gas_commit(act);
    gas_wait_ticks(act, note_frame);
}

TEST(c_code_is_asked_and_ticked_each_frame_but_only_while_it_needs_to_be) {
    int asked = 0;
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Channel", .cooldown = GAS_VALUE(1000),
                                                 .activate = channel, .can_activate = is_late,
                                                 .callbacks = GAS_CALLBACKS(note_frame)});
    play_with(ARMS "scenario:\n  fight: {time_limit: 500, step: 0.25}\n  actors:\n" DUMMY
                   "    a: {sets: Stats, abilities: Channel, priorities: Channel}\n",
              (gas_play_desc){.on_notice = note_use, .user = &asked});
    assert_notes("0.75:a:Channel 0.25 0.25");
    assert_in_range(asked, 4, 8);
}

/* ---- Against a host that tries every priority in every frame ---- */

#define RESTLESS                                                                                   \
    "tags: [Busy, Stunned, Open, Hot]\n"                                                           \
    "attribute_sets: {Stats: {Health: 1000, Mana: {base: 5, min: 0}}}\n"                           \
    "effects:\n"                                                                                   \
    "  Stun: {chance: 0.15, duration: 0.7, grants_tags: Stunned}\n"                                \
    "  Drip: {chance: 0.4, modifiers: {attribute: Mana, add: 1}}\n"                                \
    "  Gift: {chance: 0.1, duration: 1.5, grants_abilities: Bonus}\n"                              \
    "  Heat: {chance: 0.1, duration: 2, grants_tags: Hot, active_if: '!Stunned'}\n"                \
    "  Guard: {chance: 0.3, duration: 0.4, grants_tags: Open}\n"                                   \
    "  Mark: {duration: 1.3, stacking: {expiry: drop_one}}\n"                                      \
    "abilities:\n"                                                                                 \
    "  Luck: {trigger: {tag_present: Busy}, steps: [{apply: Stun, to: self}, {apply: Drip, to: "   \
    "self}, {apply: Gift, to: self}, {apply: Heat, to: self}]}\n"                                  \
    "  Jab: &a {owns_tags: Busy, blocked_by: Busy, cancelled_by: Stunned,\n"                       \
    "           steps: [{wait: 0.3}, {apply: Guard}, {apply: Mark}]}\n"                            \
    "  Bolt: {<<: *a, cost: {Mana: 3}}\n"                                                          \
    "  Bonus: {cooldown: 0.6}\n"                                                                   \
    "  Vent: {cooldown: {duration: 1.1, tags: Hot}}\n"                                             \
    "  Pierce: {target_requires: Open, steps: {wait: 0.9}}\n"                                      \
    "  Burst: {cooldown: 0.8}\n"                                                                   \
    "scenario:\n  fight: {time_limit: 30}\n  actors:\n" DUMMY                                      \
    "    a: {sets: Stats, abilities: [Luck, Jab, Bolt, Vent, Pierce, Burst], priorities: [Bonus, " \
    "Vent, Pierce, {use: Burst, if: Mana < 2, if_target: stacks(Mark) > 4}, Bolt, Jab]}\n"

static bool try_priorities(gas_world *in, gas_actor bot, gas_actor dummy) {
    const char *const order[] = {"Bonus", "Vent", "Pierce", "Burst", "Bolt", "Jab"};
    for (size_t i = 0; i < COUNT(order); i++) {
        if (i == 3 && !(gas_value(in, bot, ATTRIBUTE("Mana")) < 2 &&
                        gas_stacks(in, dummy, EFFECT("Mark")) > 4))
            continue;
        gas_check check;
        const gas_activate_desc desc = {.target = dummy};
        const gas_ability_spec spec = gas_find_spec(in, bot, ABILITY(order[i]));
        gas_check_activation(in, spec, &desc, &check);
        if (!check.refusals) return gas_activate_spec(in, spec, &desc, NULL) == GAS_OK;
    }
    return false;
}

static gas_actor spawn_on_team(gas_world *in, const char *name, const char *team) {
    const gas_actor actor = gas_actor_create(in, gas_key_named(name));
    gas_set_team(in, actor, gas_team_named(team));
    gas_add_attributes(in, actor, SET("Stats"));
    return actor;
}

static uint64_t poll_every_frame(uint64_t seed) {
    const char *const granted[] = {"Luck", "Jab", "Bolt", "Vent", "Pierce", "Burst"};
    gas_world *in = another_world(&(gas_world_desc){.seed = seed});
    const gas_actor dummy = spawn_on_team(in, "dummy", "b");
    const gas_actor bot = spawn_on_team(in, "a", "a");
    for (size_t i = 0; i < COUNT(granted); i++)
        gas_grant(in, bot, ABILITY(granted[i]), NULL);
    gas_set_aim(in, bot, &(gas_target){dummy});
    for (int frame = 0; frame < 300; frame++) {
        while (try_priorities(in, bot, dummy)) {
        }
        gas_advance(in, GAS_SECOND / 10);
    }
    return gas_world_hash(in);
}

TEST(waking_on_events_plays_the_same_fight_as_looking_every_frame) {
    const gas_scenario *scenario = load_fight(RESTLESS);
    for (uint64_t seed = 0; seed < 20; seed++) {
        gas_play_result result;
        assert_ok(gas_play_scenario(scenario, &(gas_play_desc){seed}, &result, NULL));
        assert_true(result.hash == poll_every_frame(seed));
    }
    const gas_sim_results *results = simulate(scenario, (gas_sim_desc){20});
    const char *const used[] = {"Bonus", "Vent", "Pierce", "Burst", "Bolt", "Jab"};
    for (size_t i = 0; i < COUNT(used); i++)
        assert_true(MEAN(results, ABILITY, "a", used[i], USES) > 1);
}
