#include "manual.h"

#include <gaskit/simulator.h>

#include "readme-1.inc"

#define SCORCH                                                                                     \
    STATS "tags: State.Stunned\neffects: {Scorch: {modifiers: {attribute: Health, add: -25}}}\n"

static void start_casting(void) {
    open_defs(NULL);
    gas_define_ability(defs, &FIREBALL);
    start(SCORCH);
    assert_int_equal(activate(hero, "Fireball", orc), 0);
}

TEST(the_readmes_fireball_winds_up_pays_and_burns) {
    start_casting();
    advance(0.4);
    assert_near(value(orc, "Health"), 100);
    advance(0.1);
    assert_near(value(orc, "Health"), 75);
    assert_near(value(hero, "Mana"), 20);
}

static size_t commits_shown;

static void define_everything(gas_defs *in) {
    static const char TEXT[] = "abilities: {Fireball: {input: fire, steps: [{wait: 0.5}, commit]}}";
    assert_ok(gas_read_content(in, TEXT, sizeof TEXT - 1, "game.yaml", NULL, NULL));
}

static void show(const gas_notice *notice) {
    commits_shown += notice->kind == GAS_NOTICE_ABILITY_COMMITTED;
}

TEST(the_game_loop_turns_a_press_into_notices) {
    const uint64_t entity_id = 7;
#include "game-loop-1a.inc"
    for (int frame = 0; frame < 60; frame++) {
        const gas_vec3 position = {(float)frame, 0, 0};
        const bool fire_pressed = frame == 0;
        const bool fire_released = frame == 10;
        const bool fire_is_down = frame < 10;
        const bool loaded = false;
        const bool focus_changed = frame == 5;
        const double elapsed = 1.0 / 60;
#include "game-loop-1b.inc"
    }
    assert_int_equal(commits_shown, 1);
    gas_world_destroy(world);
    gas_defs_destroy(defs);
}

TEST(a_store_holds_the_games_own_state) {
    open_defs(NULL);
#include "concepts-1a.inc"
    start(STATS);
#include "concepts-1b.inc"
    const motion *kept = gas_store_read(world, hero, STORE("Motion"));
    assert_int_equal(kept->jumps, 1);
}

TEST(the_dash_has_two_charges) {
    read_more("tags: Fast\neffects: {Burst: {duration: infinite, grants_tags: Fast}}");
    load_block("abilities-2.yaml");
    start(STATS);
    for (int i = 0; i < 3; i++) {
        activate(hero, "Dash", OWNER);
        assert_int_equal(has(hero, "Fast"), i < 2);
        advance(0.25);
    }
}

TEST(a_snapshot_undoes_a_cast) {
    start_casting();
    const uint64_t before = gas_world_hash(world);
#include "saves-1.inc"
    assert_true(gas_world_hash(world) == before);
    assert_int_equal(running(hero, "Fireball"), 1);
    gas_snapshot_destroy(snapshot);
}

TEST(a_save_keeps_a_cast) {
    start_casting();
#include "saves-2.inc"
    assert_int_equal(errors, 0);
    world = another_world(NULL);
    assert_ok(gas_load_from_path(world, "slot1.gsave", NULL));
    advance(1);
    assert_near(value(gas_actor_find(world, ORC), "Health"), 75);
}

static void draw(gas_world *shown) {
    note("%g", gas_value(shown, gas_actor_find(shown, ORC), ATTRIBUTE("Health")));
}

TEST(a_recording_plays_in_another_world) {
    start_casting();
    gas_world *other_world = another_world(NULL);
    const gas_time step = GAS_SECOND;
#include "saves-3.inc"
    assert_contains(take_notes(), "75");
    gas_replay_close(replay);
    gas_blob_free(&blob);
}

TEST(a_recording_streams_to_a_file) {
    start_casting();
    gas_world *other_world = another_world(NULL);
    const gas_time step = GAS_SECOND;
#include "saves-4.inc"
    assert_ok(gas_replay_step(replay));
    assert_ok(gas_world_compare(world, other_world));
    gas_replay_close(replay);
    assert_int_equal(remove("match.greplay"), 0);
}

TEST(a_report_is_written_with_its_title_and_note) {
    start_casting();
#include "report-1a.inc"
    (void)remove("fight.html");
    advance(1);
#include "report-1b.inc"
    gas_report_destroy(report);

    static char page[1 << 20];
    FILE *file = fopen("fight.html", "rb");
    assert_non_null(file);
    page[fread(page, 1, sizeof page - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    assert_contains(page, "Boss, try 3");
    assert_contains(page, "phase 2");
    assert_contains(page, "Scorch");
}

TEST(the_first_scenario_passes_its_six_checks) {
    gas_error error;
    gas_play_result result;
    open_defs(NULL);
    gas_scenario *scenario = gas_load_scenario(defs, "scenarios-1.yaml", NULL, &error);
    if (!scenario) fail_msg("%s", error.message);
    assert_ok(gas_defs_freeze(defs));
    assert_ok(gas_play_scenario(scenario, NULL, &result, NULL));
    assert_int_equal(result.checks, 6);
    gas_scenario_destroy(scenario);
}

TEST(the_simulators_mage_always_beats_a_dummy) {
    gas_error error;
    read_more("stock: combat\ntags: State.Burning\n"
              "effects: {Hit: {modifiers: {attribute: Damage, add: 1000}}}\n"
              "abilities: {Fireball: {steps: [{wait: 1}, {apply: Hit}]},\n"
              "  Ignite: {cooldown: 9, steps: commit}, Barrier: {cooldown: 9, steps: commit}}");
    gas_scenario *scenario = gas_load_scenario(defs, "simulator-1.yaml", NULL, &error);
    if (!scenario) fail_msg("%s", error.message);
    assert_ok(gas_defs_freeze(defs));
#include "simulator-1.inc"
    assert_near(wins.mean, 1);
    gas_sim_results_destroy(results);
    gas_scenario_destroy(scenario);
}
