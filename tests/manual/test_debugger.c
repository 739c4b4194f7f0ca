/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _XOPEN_SOURCE 700
#include "manual.h"

#include "debugger-1a.inc"

struct game {
    gas_defs *defs;
    gas_attribute health;
};

static const char *content;

static gas_status define_game(gas_defs *fresh) {
    const gas_status status =
        gas_read_content(fresh, content, strlen(content), "game.yaml", NULL, NULL);
    return status == GAS_OK ? gas_defs_freeze(fresh) : status;
}

static void find_handles(struct game *game) {
    game->health = gas_find_attribute(game->defs, "Health", NULL);
}

#include "debugger-2.inc"

TEST(a_game_that_nobody_watches_plays_on) {
    start(STATS);
#ifndef _WIN32
    setenv("GASKIT_GAMES", "games", 1);
#endif
    gas_error error;
    struct game *game = &(struct game){defs};
    const gas_time step = GAS_SECOND;
#include "debugger-1b.inc"
    assert_non_null(debugger);
#include "debugger-1c.inc"
#include "debugger-1d.inc"
    assert_true(gas_now(world) == step);
}

TEST(a_reload_takes_a_good_file_and_reports_a_bad_one) {
    content = STATS;
    struct game game = {gas_defs_create(NULL, NULL)};
    assert_ok(define_game(game.defs));
    gas_world *live = gas_world_create(game.defs, NULL, NULL);
    const gas_actor actor = gas_actor_create(live, 0);
    gas_add_attributes(live, actor, gas_find_attribute_set(game.defs, "Stats", NULL));
    gas_inspector *inspector = gas_inspector_create(
        live, &(gas_inspector_desc){.allow_control = true, .reload = reload, .user = &game}, NULL);
    content = "attribute_sets: {Stats: {Health: {bsae: 1}}}";
    assert_contains(gas_inspector_ask(inspector, "reload", 6), "did you mean 'base'?");
    content = "attribute_sets: {Stats: {Health: {base: 100, max: 60}, Mana: 50}}";
    assert_contains(gas_inspector_ask(inspector, "reload", 6), "\"changed\":true");
    assert_near(gas_value(live, actor, game.health), 60);
    gas_inspector_destroy(inspector);
    gas_world_destroy(live);
    gas_defs_destroy(game.defs);
}

TEST(a_request_finds_the_stunned) {
    start("tags: [State.Stunned]");
    gas_add_tag(world, orc, TAG("State.Stunned"));
    gas_error error;
#include "debugger-3.inc"
    assert_contains(json, "\"name\":\"orc\"}],\"total\":1");
    gas_inspector_destroy(inspector);
}
