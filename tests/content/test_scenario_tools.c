/* What a designer tests content with: fixed rolls, and expectations of what steps keep and do. */
#include "../support/stage.h"

static gas_status play_text(const char *text, gas_play_desc desc, gas_play_result *result) {
    open_defs(NULL);
    gas_scenario *scenario = gas_read_scenario(defs, text, strlen(text), "s.yaml", NULL, NULL);
    assert_non_null(scenario);
    assert_ok(gas_defs_freeze(defs));
    desc.reporter = logging(&problems);
    const gas_status status = gas_play_scenario(scenario, &desc, result, NULL);
    gas_scenario_destroy(scenario);
    return status;
}

static void assert_passes_every_way(const char *text, size_t checks) {
    open_defs(NULL);
    gas_scenario *scenario = gas_read_scenario(defs, text, strlen(text), "s.yaml", NULL, NULL);
    assert_string_equal(problems.text, "");
    assert_ok(gas_defs_freeze(defs));
    const gas_play_desc ways[] = {{0},
                                  {.seed = 7, .step = GAS_SECONDS(0.1)},
                                  {.seed = 8, .sync_test = true},
                                  {.seed = 9, .via_save = true}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        gas_play_desc desc = ways[i];
        desc.reporter = logging(&problems);
        gas_play_result result;
        gas_play_scenario(scenario, &desc, &result, NULL);
        assert_string_equal(problems.text, "");
        assert_int_equal(result.checks, checks);
    }
    gas_scenario_destroy(scenario);
}

#define LUCK                                                                                       \
    "tags: [Event.Hit]\n"                                                                          \
    "attribute_sets: {Stats: {Health: 100}}\n"                                                     \
    "effects:\n"                                                                                   \
    "  Sting: {chance: 0.3, modifiers: {attribute: Health, add: -1}}\n"                            \
    "  Mend: {modifiers: {attribute: Health, add: 10}}\n"                                          \
    "  Lucky: {duration: infinite, triggers: {kind: event, chance: 0.5, steps: {apply: Mend}}}\n"  \
    "abilities:\n"                                                                                 \
    "  Gamble: {steps: [{wait: 1}, {roll: 0.5, then: {apply: Mend, to: self}}]}\n"

TEST(a_scenario_fixes_the_rolls_of_effects_triggers_steps_and_graphs) {
    assert_passes_every_way(
        LUCK "graphs:\n"
             "  Dice:\n"
             "    variables: {drawn: float}\n"
             "    nodes:\n"
             "      start: {kind: start, then: draw}\n"
             "      draw: {kind: random, from: 10, to: 20, into: $drawn}\n"
             "scenario:\n"
             "  actors: {hero: {sets: Stats, abilities: Gamble}, orc: {sets: Stats}}\n"
             "  script:\n"
             "  - {fix_roll: 0.3}\n"
             "  - {apply: Sting, actor: orc, source: hero, refused: true}\n"
             "  - {fix_roll: 0.29, actor: hero, times: 2}\n"
             "  - {fix_roll: fail, actor: hero, times: 1}\n"
             "  - {apply: Sting, actor: hero, source: orc, refused: true}\n"
             "  - {apply: Sting, actor: orc, source: hero}\n"
             "  - {apply: Sting, actor: orc, source: hero}\n"
             "  - {activate: Gamble, actor: hero}\n"
             "  - {advance: 1}\n"
             "  - {expect: hero, value: {Health: 100}}\n"
             "  - {activate: Gamble, actor: hero}\n"
             "  - {advance: 1}\n"
             "  - {expect: hero, value: {Health: 110}}\n"
             "  - {fix_roll: fail, effect: Lucky}\n"
             "  - {fix_roll: pass}\n"
             "  - {apply: Lucky, actor: orc}\n"
             "  - {send: Event.Hit, actor: orc}\n"
             "  - {apply: Sting, actor: orc}\n"
             "  - {expect: orc, value: {Health: 97}}\n"
             "  - {fix_roll: random}\n"
             "  - {fix_roll: 0.25}\n"
             "  - {send: Event.Hit, actor: orc}\n"
             "  - {expect: orc, value: {Health: 107}}\n"
             "  - {start_graph: Dice}\n"
             "  - {expect_level: Dice, variables: {drawn: 12.5}}\n",
        13);
}

TEST(a_fixed_roll_leaves_the_stream_where_it_was) {
    start(LUCK);
    gas_world *twin = another_world(NULL);
    const gas_actor other = spawn(twin, HERO);
    assert_ok(gas_fix_roll(world, hero, &(gas_fixed_roll){0.3, 2}));
    assert_ok(gas_fix_roll(world, hero, &(gas_fixed_roll){1, 1}));
    assert_true(gas_random(world, hero) == 0.3);
    assert_int_equal(gas_random_below(world, hero, 20), 6);
    assert_int_equal(gas_random_below(world, hero, 20), 19);
    assert_true(gas_random(world, hero) == gas_random(twin, other));

    assert_ok(gas_fix_roll(world, orc, &(gas_fixed_roll){0.5}));
    assert_ok(gas_free_rolls(world, (gas_actor){0}));
    assert_true(gas_random(world, orc) != 0.5);
    assert_rejected(gas_fix_roll(world, hero, &(gas_fixed_roll){1.5}), GAS_ERROR_BAD_NUMBER,
                    "from 0 to 1");
    assert_rejected(gas_fix_roll(world, hero, NULL), GAS_ERROR_NULL, "null");
}

#define KEEPERS                                                                                           \
    "tags: [Event.Hit.Hard, Cue.Boom, State.Low]\n"                                                       \
    "attribute_sets: {Stats: {Armour: 0}}\n"                                                              \
    "effects:\n"                                                                                          \
    "  Barrier:\n"                                                                                        \
    "    duration: infinite\n"                                                                            \
    "    variables: {left: 100}\n"                                                                        \
    "    modifiers: {attribute: Armour, add: left}\n"                                                     \
    "    triggers:\n"                                                                                     \
    "    - {kind: event, steps: [{set: left, to: left - event.amount}, {cue: Cue.Boom, amount: left}]}\n" \
    "    - {if: left < 10, steps: {add_tag: State.Low}}\n"                                                \
    "abilities:\n"                                                                                        \
    "  Count:\n"                                                                                          \
    "    charges: {count: 3, recharge: 9}\n"                                                              \
    "    cooldown: 5\n"                                                                                   \
    "    variables: {ticks: 0}\n"                                                                         \
    "    until: ticks > 50\n"                                                                             \
    "    steps: {repeat: forever, every: 1, steps: {set: ticks, to: ticks + 1}}\n"

#define KEEPING                                                                                    \
    KEEPERS "scenario:\n"                                                                          \
            "  actors: {hero: {sets: Stats, abilities: Count}}\n"                                  \
            "  script:\n"                                                                          \
            "  - {apply: Barrier}\n"                                                               \
            "  - {activate: Count}\n"                                                              \
            "  - {send: Event.Hit, magnitude: 20}\n"                                               \
            "  - {send: Event.Hit.Hard, magnitude: 40}\n"                                          \
            "  - {advance: 1.5}\n"

TEST(a_scenario_expects_cooldowns_variables_events_and_cues) {
    assert_passes_every_way(
        KEEPING
        "  - {expect: hero, cooldown: {Count: 3.5}, charges: {Count: 2}, variables: {Barrier.left: 40, Count.ticks: 2}}\n"
        "  - {expect: hero, events: {Event.Hit: 2, Event.Hit.Hard: 1, Cue: 0}, cues: {Cue: 2}}\n"
        "  - {expect: hero, event_amount: {Event: 40}, cue_amount: {Cue.Boom: Armour}}\n",
        12);
}

TEST(those_expectations_explain_their_failures) {
    gas_play_result result;
    play_text(KEEPING "  - {expect: hero, cooldown: {Count: 0}, variables: {Barrier.lefy: 40}}\n"
                      "  - {expect: hero, events: {Event: 1}, cue_amount: {State: 0}}\n",
              (gas_play_desc){0}, &result);
    assert_int_equal(result.failures, 4);
    assert_contains(problems.text, "expected the cooldown of Count to be 0, but found 3.5");
    assert_contains(problems.text,
                    "found none\neffect 'Barrier' has no variable 'lefy'; did you mean 'left'?");
    assert_contains(problems.text, "events of Event to be 1, but found 2\n"
                                   "it has had Event.Hit x1, the last with 20\n"
                                   "it has had Event.Hit.Hard x1, the last with 40");
    assert_contains(problems.text, "last amount of State to be 0, but found none");
}

TEST(what_reads_a_variable_follows_when_the_game_sets_it) {
    start(KEEPERS);
    const gas_active_effect barrier = apply(hero, "Barrier").active_effect;
    assert_near(gas_effect_variable(world, barrier, "left"), 100);
    assert_ok(gas_set_effect_variable(world, barrier, "left", 5));
    assert_near(value(hero, "Armour"), 5);
    assert_true(has(hero, "State.Low"));

    activate(hero, "Count", orc);
    const gas_run run = gas_next_run(world, hero, ABILITY("Count"), (gas_run){{0}, 0});
    assert_near(gas_run_variable(world, run, "ticks"), 1);
    assert_rejected(gas_set_run_variable(world, run, "ticks", NAN), GAS_ERROR_BAD_NUMBER, "finite");
    assert_rejected(gas_set_run_variable(world, run, "index", 1), GAS_ERROR_UNKNOWN_NAME,
                    "ability 'Count' has no variable 'index'");
    assert_ok(gas_set_run_variable(world, run, "ticks", 51));
    assert_int_equal(running(hero, "Count"), 0);
    assert_rejected(gas_run_variable(world, run, "ticks"), GAS_ERROR_STALE_HANDLE, "run");
}

/* The last state must be the recorded one, with no save but the first. */
static void assert_replays(void) {
    advance(1);
    gas_blob tape;
    assert_ok(gas_save_recording(world, &tape));
    assert_int_equal(gas_recording_of(world).saves, 1);
    gas_world *other = another_world(NULL);
    gas_replay *replay = gas_replay_open(other, tape.data, tape.size, NULL);
    assert_non_null(replay);
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    assert_true(gas_world_hash(other) == gas_world_hash(world));
    gas_replay_close(replay);
    gas_blob_free(&tape);
}

TEST(a_recording_has_fixed_rolls) {
    start(LUCK);
    assert_ok(gas_start_recording(world, NULL));
    assert_ok(gas_fix_roll(world, (gas_actor){0}, &(gas_fixed_roll){0, .effect = EFFECT("Sting")}));
    assert_ok(gas_fix_roll(world, hero, &(gas_fixed_roll){0.4, 2, .ability = ABILITY("Gamble")}));
    assert_ok(gas_fix_roll(world, orc, &(gas_fixed_roll){1}));
    assert_ok(gas_free_rolls(world, orc));
    for (int i = 0; i < 20; i++)
        apply(orc, "Sting");
    activate(hero, "Gamble", orc);
    assert_replays();
    assert_near(value(orc, "Health"), 80);
    assert_near(value(hero, "Health"), 110);
}

TEST(a_recording_has_variables_that_the_game_sets) {
    start(KEEPERS);
    assert_ok(gas_start_recording(world, NULL));
    assert_ok(gas_set_effect_variable(world, apply(hero, "Barrier").active_effect, "left", 5));
    activate(hero, "Count", orc);
    const gas_run run = gas_next_run(world, hero, ABILITY("Count"), (gas_run){{0}, 0});
    assert_ok(gas_set_run_variable(world, run, "ticks", 7));
    assert_replays();
    assert_near(gas_run_variable(world, run, "ticks"), 8);
}

TEST(any_action_is_a_verb_whose_options_may_name_the_cast) {
    assert_passes_every_way(
        "stock: combat\n"
        "tags: [Buff, Event.Ping]\n"
        "effects: {Might: {duration: 10, tags: Buff, stacking: {by: target, limit: 5}}}\n"
        "abilities: {Zap: }\n"
        "scenario:\n"
        "  actors: {mage: {sets: Combat}, old troll: {sets: Combat}, target: {sets: Combat}}\n"
        "  script:\n"
        "  - {damage: 30% of mage.Health, actor: old troll, source: mage}\n"
        "  - {heal: 5, to: old troll}\n"
        "  - {damage: 1, actor: mage, to: old troll, if: Health > 99, else: {destroy: self}}\n"
        "  - {expect: old troll, value: {Health: 74}}\n"
        "  - {transfer: any, tags: Buff, actor: mage, target: old troll, refused: true}\n"
        "  - {apply: Might, actor: old troll, stacks: 1 + 2}\n"
        "  - {shift: Might, actor: old troll, by: -.5}\n"
        "  - {change_time: Might, of: old troll, by: +1.5e0}\n"
        "  - {transfer: any, tags: Buff, actor: mage, target: old troll, refused: false}\n"
        "  - {expect: mage, stacks: {Might: 3}, remaining: {Might: 11}}\n"
        "  - {remove: Might, actor: mage, stacks: all}\n"
        "  - {repeat: 3, actor: mage, steps: {grant: Zap}}\n"
        "  - {revoke: Zap, actor: mage, all: false}\n"
        "  - {expect: mage, stacks: {Might: 0}, granted: {Zap: 2}}\n"
        "  - {revoke: Zap, actor: mage}\n"
        "  - {destroy: target}\n"
        "  - {send: Event.Ping, actor: mage, source: target, magnitude: 4}\n"
        "  - {expect: mage, granted: {Zap: 0}, event_amount: {Event.Ping: 4}}\n"
        "  - {expect: target, exists: false}\n",
        11);
}

TEST(a_scenario_gives_teams_and_owners_and_aims_faces_and_confirms) {
    open_defs(NULL);
    assert_ok(gas_define_stock_abilities(defs));
    static const char TEXT[] =
        "attribute_sets: {Stats: {Health: 100}}\n"
        "conditions: {Foe: 'enemies(source, target)'}\n"
        "effects: {Hurt: {modifiers: {attribute: Health, add: -10}}}\n"
        "abilities:\n"
        "  Blast: {native: stock.Blast, uses: [Hurt, Foe], numbers: [20, 2]}\n"
        "  Beam: {native: stock.Beam, uses: [Hurt, Foe], numbers: [1, 20], input: fire}\n"
        "scenario:\n"
        "  actors:\n"
        "    mage: {sets: Stats, team: 0, abilities: [Blast, Beam], at: [0, 0, 0]}\n"
        "    pet: {sets: Stats, owner: mage, at: [9, 0, 0], radius: 0.5}\n"
        "    orc: {sets: Stats, team: 1, at: [10, 0, 0], radius: 0.5}\n"
        "    imp: {sets: Stats, team: 1, at: [0, 0, 5], radius: 0.5}\n"
        "  script:\n"
        "    - {confirm: mage, refused: true}\n"
        "    - {activate: Blast, actor: mage}\n"
        "    - {aim: orc, actor: mage}\n"
        "    - {confirm: mage}\n"
        "    - {activate: Blast, actor: mage}\n"
        "    - {aim: [0, 0, 4], actor: mage}\n"
        "    - {confirm: mage}\n"
        "    - {aim: , actor: mage}\n"
        "    - {face: orc, actor: mage}\n"
        "    - {press: fire, actor: mage}\n"
        "    - {expect: orc, formula: {Health: 80, pet.Health: 100, imp.Health: 90}}\n"
        "    - {expect: pet, matches: 'allies(pet, mage) & enemies(pet, imp)'}\n";
    gas_scenario *scenario = gas_read_scenario(defs, TEXT, strlen(TEXT), "s.yaml", NULL, NULL);
    assert_string_equal(problems.text, "");
    assert_ok(gas_defs_freeze(defs));
    gas_play_result result;
    gas_play_scenario(scenario, &(gas_play_desc){.reporter = logging(&problems)}, &result, NULL);
    gas_scenario_destroy(scenario);
    assert_string_equal(problems.text, "");
    assert_true(result.checks == 9 && !result.fought);
}

TEST(a_definition_that_is_named_as_a_word_of_picking_can_be_named_in_a_script) {
    assert_passes_every_way(
        "effects: {any: {duration: 9}, this: {duration: 9}, Other: {duration: 9}}\n"
        "abilities: {Purge: {steps: {remove: Any, from: self}}}\n"
        "scenario:\n"
        "  actors: {a: {abilities: Purge}}\n"
        "  script: [{apply: any}, {apply: this}, {apply: Other}, {remove: any}, {shift: this, by: -1},\n"
        "    {expect: a, remaining: {any: 0, this: 8, Other: 9}}, {apply: any}, {activate: Purge},\n"
        "    {remove: this}, {expect: a, remaining: {any: 0, this: 0, Other: 9}}]\n",
        11);
}

#define FILMED                                                                                                            \
    "tags: Cue.Boom\n"                                                                                                    \
    "cameras:\n"                                                                                                          \
    "  Chase: {settings: {distance: 10, smoothing: 5, arm_radius: 0.5}, numbers: {blur: 2},\n"                            \
    "          shakes: {cue: Cue.Boom, intensity: 1, duration: 0.5}}\n"                                                   \
    "timelines:\n"                                                                                                        \
    "  Pan: {groups: {Lens: }, tracks: {Cuts: {kind: camera, keys: {0.5: {value: Lens, blend: 1, field_of_view: 30}}},\n" \
    "        Go: {kind: movement, group: Lens, keys: {0: [0, 9, 0], 9: [0, 9, 0]}}}}\n"                                   \
    "graphs:\n"                                                                                                           \
    "  Set: {nodes: {go: {kind: start, then: join}, join: {kind: register_player, camera: Chase},\n"                      \
    "                cue: {kind: remote_event, name: Roll, then: pan}, pan: {kind: timeline, timeline: Pan}}}\n"          \
    "scenario:\n"                                                                                                         \
    "  actors: {hero: {at: [100, 0, 0], team: A}, orc: {at: [0, 0, 5]}}\n"                                                \
    "  script:\n"

TEST(a_scenario_checks_views) {
    static const char TEXT[] = FILMED
        "  - {start_graph: Set, source: hero}\n"
        "  - {expect_view: hero, at: [100, 0, -10], facing: [0, 0, 3], sees: hero, misses: orc}\n"
        "  - {move: [0, 0, 0], actor: hero}\n"
        "  - advance: 0.5\n"
        "  - {expect_view: hero, at: [8.2085, 0, -10], numbers: {blur: 2}, sees: [hero, orc]}\n"
        "  - {wall: [-9, 0, 2], to: [9, 0, 2], actor: orc}\n"
        "  - {wall: [-9, 0, -4], to: [9, 0, -4], actor: orc}\n"
        "  - advance: 100\n"
        "  - {cue: Cue.Boom, actor: hero}\n"
        "  - {expect_view: hero, at: [0, 0, -3.5], blocked: true, shaking: true, misses: orc}\n"
        "  - remote: Roll\n"
        "  - advance: 1\n"
        "  - {expect_view: hero, cut: true, shaking: false, field_of_view: 45, within: 0.8}\n"
        "  - advance: 1\n"
        "  - {expect_view: hero, at: [0, 9, 0], field_of_view: 30, size: 0}\n";
    assert_passes_every_way(TEXT, 18);
    assert_ok(play_text(TEXT, (gas_play_desc){.via_network = true}, NULL));
}

TEST(a_scenarios_actors_can_have_cameras_and_keep_their_views_when_they_are_destroyed) {
    assert_passes_every_way(
        "cameras: {Flat: {orthographic: true, settings: {size: 4, distance: 9}}}\n"
        "scenario:\n"
        "  actors: {a: {at: [0, 0, 0], camera: Flat}, b: {at: [7, 4, 0], camera: Flat}, c: {at: [7.2, 0, 0]}}\n"
        "  script:\n"
        "  - {expect_view: a, at: [0, 0, -9], size: 4, sees: b, misses: c}\n"
        "  - destroy: a\n"
        "  - {expect_view: a, at: [7, 4, -9], sees: c, misses: a}\n",
        7);
}

TEST(a_view_that_is_not_as_expected_is_described) {
    gas_play_result result;
    play_text(FILMED "  - {expect_view: hero, cut: false}\n"
                     "  - {start_graph: Set, source: hero}\n"
                     "  - {expect_view: hero, at: [0, 0, 0], facing: [1, 0, 0], field_of_view: 9,\n"
                     "     numbers: {blur: 1}, sees: orc, misses: hero, cut: true}\n",
              (gas_play_desc){0}, &result);
    assert_int_equal(result.failures, 8);
    assert_contains(problems.text, "hero has no camera");
    assert_contains(problems.text, "its view is at [100, 0, -10]");
    assert_contains(problems.text, "its view is facing [0, 0, 1]");
    assert_contains(problems.text, "field_of_view to be 9, but found 60");
    assert_contains(problems.text, "blur to be 1, but found 2");
    assert_contains(problems.text, "to see orc, which is outside the picture");
    assert_contains(problems.text, "to miss hero, which is in the picture");
    assert_contains(problems.text, "expected its view to be cut");
}

TEST(a_wrong_expectation_of_a_view_is_reported_when_it_is_read) {
    static const char TEXT[] = FILMED "  - {expect_view: hero, within: 1}\n"
                                      "  - {expect_view: hero, sees: ork, facing: [0, 0, 0]}\n";
    open_defs(NULL);
    assert_null(gas_read_scenario(defs, TEXT, strlen(TEXT), "s.yaml", NULL, NULL));
    assert_contains(problems.text, "checks nothing");
    assert_contains(problems.text, "no actor is named 'ork'");
    assert_contains(problems.text, "a facing needs a length");
}
