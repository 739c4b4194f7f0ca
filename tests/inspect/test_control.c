/* Pausing, breakpoints, changes and hot reload. */
#include "asking.h"

TEST(a_paused_game_takes_only_the_steps_that_it_is_given) {
    start_inspecting(NULL);
    request("pause");
    assert_answer("game.paused", "true");
    assert_int_equal(run_frames(5), 0);
    request("step");
    request("step\nframes=2");
    assert_int_equal(run_frames(9), 3);
    request("resume");
    assert_int_equal(run_frames(4), 4);
}

TEST(a_detach_resumes_the_game_and_drops_its_breakpoints) {
    start_inspecting(NULL);
    request("break\nability=Fireball");
    request("history");
    request("pause");
    request("detach");
    activate(hero, "Fireball", orc);
    assert_int_equal(run_frames(3), 3);
    request("view\nafter=0");
    assert_answer("game.session", "2");
    assert_answer("game.breakpoints", "[]");
    assert_answer("game.history", "none");
    assert_answer("log.lines", "[]");
}

TEST(a_breakpoint_on_an_ability_stops_the_game_for_that_actor_alone) {
    start_inspecting(NULL);
    request("break\nability=fireball" ACTOR, hero.id);
    activate(orc, "Fireball", hero);
    assert_int_equal(run_frames(2), 2);
    activate(hero, "Fireball", orc);
    assert_int_equal(run_frames(2), 0);
    request("view");
    assert_answer("game.stop.text", "hero activates Fireball");
    assert_answer("game.breakpoints.0.ability", "Fireball");
    assert_answer("game.breakpoints.0.hits", "1");
    request("break\nability=Fireball" ACTOR "\non=false", hero.id);
    assert_answer("game.breakpoints", "[]");
}

TEST(a_breakpoint_on_a_node_stops_the_game_after_the_step_that_reaches_it) {
    start_inspecting(NULL);
    request("break\ngraph=Gate\nnode=inner/call");
    pull_lever();
    request("step\nframes=30");
    assert_int_equal(run_frames(30), 10);
    request("view");
    assert_answer("game.stop.node", "inner/call");
    assert_answer("game.stop.frame", "10");
    request("resume");
    assert_int_equal(run_frames(30), 30);
}

TEST(a_breakpoint_on_any_kind_of_node_is_hit_once_for_each_signal) {
    static const char *const NODES[] = {"lever", "count",       "creak",
                                        "inner", "inner/begin", "inner/say"};
    start_inspecting(&(gas_inspector_desc){0});
    for (size_t i = 0; i < COUNT(NODES); i++)
        request("break\ngraph=Gate\nnode=%s", NODES[i]);
    pull_lever();
    run_frames(20);
    request("view");
    assert_answer("game.breakpoints.*.hits", "1, 1, 1, 1, 1, 1");
}

TEST(a_breakpoint_on_an_event_is_hit_when_it_fires) {
    start_inspecting(NULL);
    request("break\ngraph=Gate\nnode=lever");
    pull_lever();
    request("view");
    assert_answer("game.paused", "true");
    assert_answer("game.stop.node", "lever");
}

TEST(a_breakpoint_needs_something_that_the_game_has) {
    start_inspecting(NULL);
    assert_contains(refusal_of("break\nability=Firebal"), "did you mean 'Fireball'?");
    assert_contains(refusal_of("break\ngraph=Gate\nnode=creek"), "did you mean 'creak'?");
    assert_contains(refusal_of("break\ngraph=Gate"), "a graph and a node");
    for (uint64_t actor = 1; actor <= GAS_MAX_BREAKPOINTS; actor++)
        request("break\nability=Fireball" ACTOR, actor);
    assert_contains(refusal_of("break\nability=Fireball"), "already 256 breakpoints");
}

TEST(effects_tags_and_bases_can_be_changed) {
    start_inspecting(NULL);
    request("apply" ACTOR "\nname=Haste\nlevel=3\nsource=%" PRIu64, hero.id, orc.id);
    request("apply" ACTOR "\nname=Wound\ncallers=Data.Damage = -30", hero.id);
    request("set" ACTOR "\nname=Mana\nvalue=7.5", hero.id);
    request("tag" ACTOR "\nname=State.Stunned", hero.id);
    assert_near(value(hero, "Speed"), 15);
    assert_near(value(hero, "Health"), 70);
    assert_near(value(hero, "Mana"), 7.5);
    assert_true(has(hero, "State.Stunned"));
    request("view" ACTOR, hero.id);
    assert_answer("actor.effects.0.level", "3");
    request("remove" ACTOR "\nserial=%s", hero.id, answer("actor.effects.0.serial"));
    request("tag" ACTOR "\nname=State.Stunned\non=false", hero.id);
    assert_near(value(hero, "Speed"), 10);
    assert_false(has(hero, "State.Stunned"));
}

TEST(an_ability_can_be_granted_activated_cancelled_and_revoked) {
    start_inspecting(NULL);
    request("grant" ACTOR "\nname=Fireball", hero.id);
    request("activate" ACTOR "\nname=Fireball\ntarget=%" PRIu64, hero.id, orc.id);
    assert_int_equal(running(hero, "Fireball"), 1);
    request("view" ACTOR, hero.id);
    request("cancel" ACTOR "\nserial=%s", hero.id, answer("actor.runs.0.serial"));
    assert_int_equal(running(hero, "Fireball"), 0);
    assert_contains(refusal_of("activate" ACTOR "\nname=Fireball", hero.id), "cooldown");
    request("view" ACTOR, hero.id);
    request("revoke" ACTOR "\nserial=%s", hero.id, answer("actor.abilities.0.serial"));
    assert_int_equal(gas_granted(world, hero, ABILITY("Fireball")), 0);
}

TEST(a_bad_change_changes_nothing_and_is_no_error_of_the_games) {
    start_inspecting(NULL);
    gas_actor_destroy(world, orc);
    gas_advance(world, -1);
    const gas_error games_own = *gas_world_error(world);
    const uint64_t hash = gas_world_hash(world);
    errors = 0;
    assert_contains(refusal_of("apply" ACTOR "\nname=Bern", hero.id), "did you mean 'Burn'?");
    assert_contains(refusal_of("apply" ACTOR "\nname=Burn", orc.id), "no longer in the game");
    assert_contains(refusal_of("apply\nname=Burn"), "needs an actor");
    assert_contains(refusal_of("apply" ACTOR "\nname=Wound", hero.id), "Data.Damage");
    assert_contains(refusal_of("apply" ACTOR "\nname=Wound\ncallers=3", hero.id), "caller value");
    assert_contains(refusal_of("set" ACTOR "\nname=Mana\nvalue=1e999", hero.id), "a number");
    assert_contains(refusal_of("tag" ACTOR "\nname=State.Stuned", hero.id), "State.Stunned");
    assert_string_not_equal(refusal_of("remove" ACTOR "\nserial=99", hero.id), "");
    assert_true(gas_world_hash(world) == hash);
    assert_int_equal(errors, 0);
    assert_string_equal(gas_world_error(world)->message, games_own.message);
}

/* ---- Hot reload ---- */

typedef struct content {
    const char *text;
    gas_defs *defs; /* The latest that have been reloaded. */
} content;

static gas_status reload(gas_world *live, gas_reporter reporter, gas_error *error, void *user) {
    content *file = user;
    gas_defs *fresh = gas_defs_create(&(gas_defs_desc){.reporter = reporter}, error);
    gas_status status =
        gas_read_content(fresh, file->text, strlen(file->text), "game.yaml", NULL, error);
    if (status == GAS_OK) status = gas_defs_freeze(fresh);
    if (status == GAS_OK) {
        status = gas_reload(live, fresh, &(gas_load_desc){.reporter = reporter});
        if (status != GAS_OK) *error = *gas_world_error(live);
    }
    gas_defs_destroy(status == GAS_OK ? file->defs : fresh);
    if (status == GAS_OK) file->defs = fresh;
    return status;
}

static void end_content(void *file) {
    gas_defs_destroy(((content *)file)->defs);
}

static content *start_reloadable(void) {
    static content file;
    file = (content){GAME, NULL};
    after_test(end_content, &file);
    start_inspecting(&(gas_inspector_desc){.allow_control = true, .reload = reload, .user = &file});
    return &file;
}

TEST(a_reload_reaches_the_running_game_and_keeps_its_breakpoints) {
    content *file = start_reloadable();
    request("history");
    request("break\ngraph=Gate\nnode=inner");
    apply(hero, "Haste");
    pull_lever();
    run_frames(3);
    request("reload");
    assert_answer("reload", "{'problems': [], 'changed': false}");
    file->text = GAME_WITH("3") "  Added: {nodes: {begin: start}}\n";
    run_frames(3);
    request("reload");
    assert_answer("reload.changed", "true");
    assert_answer("game.history.count", "0");
    assert_null(gas_defs_set_reporter(file->defs, (gas_reporter){0}).report);
    request("view" ACTOR "\nafter=0", hero.id);
    assert_answer("actor.attributes.2.value", "30");
    assert_int_equal(run_frames(20), 4);
}

TEST(a_bad_file_leaves_the_game_running_and_says_why) {
    content *file = start_reloadable();
    request("history");
    apply(hero, "Haste");
    run_frames(3);
    const uint64_t hash = gas_world_hash(world);
    file->text = GAME_WITH("Sped");
    request("reload");
    assert_answer("reload.problems.0.file", "game.yaml");
    assert_answer("reload.problems.0.line", "8");
    assert_contains(answer("reload.failure"), "Sped");
    file->text = "attribute_sets: {Stats: {Health: 1}}";
    request("reload");
    assert_contains(answer("reload.problems.*.text"), "Haste");
    assert_answer("reload.changed", "false");
    assert_true(gas_world_hash(world) == hash);
    assert_int_equal(errors, 0);
    request("view\nframe=1");
    assert_int_equal(run_frames(3), 3);
}

TEST(a_breakpoint_whose_node_a_reload_removes_says_so) {
    content *file = start_reloadable();
    file->text = GAME "  Added: {nodes: {begin: start}}\n";
    request("reload");
    request("break\ngraph=Added\nnode=begin");
    file->text = GAME;
    request("reload");
    assert_answer("game.breakpoints.0.exists", "false");
    request("break\ngraph=Added\nnode=begin\non=false");
    assert_answer("game.breakpoints", "[]");
}

TEST(a_game_that_is_being_recorded_is_not_reloaded) {
    start_reloadable();
    gas_start_recording(world, NULL);
    assert_contains(refusal_of("reload"), "being recorded");
    assert_ok(gas_stop_recording(world));
    request("reload");
}
