/* Cameras' content, and what all players share. */
#include "views.h"

/* ---- What all players share ---- */

TEST(players_are_listed_in_order_until_they_are_taken_off_or_destroyed) {
    start(CONTENT);
    gas_actor players[2];
    gas_register_player(world, orc, CAMERA("Near"));
    gas_register_player(world, hero, CAMERA("Near"));
    gas_register_player(world, hero, CAMERA("Near"));
    gas_register_player(world, orc, CAMERA("Wide"));
    assert_changes("orc is a player, with camera Near; hero is a player, with camera Near; "
                   "orc is a player, with camera Wide");
    assert_int_equal(gas_registered_players(world, players, 2), 2);
    assert_true(players[0].id == orc.id && players[1].id == hero.id);
    assert_true(gas_camera_of(world, orc).id == CAMERA("Wide").id);
    gas_register_player(world, hero, (gas_camera_kind){0});
    gas_actor_destroy(world, orc);
    assert_changes("hero is no longer a player; orc is no longer a player");
    assert_int_equal(gas_registered_players(world, NULL, 0), 0);
    assert_false(gas_camera_of(world, hero).id);
}

TEST(a_thirty_third_player_is_refused_though_the_others_may_change_cameras) {
    start_with("Near");
    for (int i = 1; i < GAS_MAX_CAMERA_TARGETS; i++)
        assert_ok(gas_register_player(world, spawn(world, 0), CAMERA("Near")));
    assert_rejected(gas_register_player(world, orc, CAMERA("Near")), GAS_ERROR_LIMIT, "32 players");
    assert_ok(gas_register_player(world, hero, CAMERA("Wide")));
}

TEST(there_is_one_master_and_it_ends_with_its_subject) {
    start_with("Near");
    set_master("Wide", hero, 0);
    set_master("Chase", orc, 2);
    set_master("Chase", orc, 2);
    const gas_master_camera master = gas_master_camera_of(world);
    assert_true(master.camera.id == CAMERA("Chase").id && master.subject.id == orc.id &&
                master.blend == 2 * GAS_SECOND);
    gas_actor_destroy(world, orc);
    assert_changes("the master camera is Wide; the master camera is Chase; "
                   "the master camera is none");
    assert_false(gas_master_camera_of(world).camera.id || gas_master_camera_of(world).subject.id);
}

TEST(a_player_who_asks_gets_the_master_only_if_it_is_on_request_and_free) {
    start_with("Near");
    assert_rejected(gas_ask_master_camera(world, orc, CAMERA("Wide"), 0), GAS_REFUSED,
                    "only a registered player");
    assert_ok(gas_ask_master_camera(world, hero, CAMERA("Chase"), 0));
    assert_changes("hero asks for Chase as the master camera");
    assert_ok(gas_ask_master_camera(world, hero, CAMERA("Wide"), 0));
    assert_changes("hero asks for Wide as the master camera; the master camera is Wide");
    gas_register_player(world, orc, CAMERA("Near"));
    assert_ok(gas_ask_master_camera(world, orc, CAMERA("Wide"), 0));
    assert_true(gas_master_camera_of(world).subject.id == hero.id);
}

static void grant_the_master(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    if (notice->reason == GAS_CAMERA_ASKED)
        gas_set_master_camera(in, (gas_master_camera){notice->camera, notice->actor});
}

TEST(a_listener_of_the_servers_can_grant_what_a_player_asks) {
    open_defs(NULL);
    gas_define_listener(defs, &(gas_listener_desc){"Server", GAS_ON(CAMERA), grant_the_master,
                                                   .every_actor = true});
    start_with("Near");
    gas_ask_master_camera(world, hero, CAMERA("Chase"), 0);
    assert_true(gas_master_camera_of(world).camera.id == CAMERA("Chase").id);
}

TEST(graph_nodes_change_the_players_the_master_the_switch_and_the_mode) {
    start(CONTENT);
    const gas_graph_instance show = gas_start_graph(world, OWNER, GRAPH("Show"), NULL);
    gas_enter_graph(world, show, "begin", (gas_signal){.instigator = hero});
    assert_changes("hero is a player, with camera Near; the master camera is Wide; "
                   "the automatic camera is off; everyone's camera goes to group mode");
    assert_true(gas_master_camera_of(world).subject.id == hero.id);
    assert_true(gas_master_camera_of(world).blend == 2 * GAS_SECOND);
    gas_enter_graph(world, show, "end", (gas_signal){.instigator = hero});
    assert_changes("the master camera is none; the automatic camera is on; "
                   "hero is no longer a player");
    assert_int_equal(errors, 0);
}

TEST(the_players_the_master_and_the_switch_are_hashed_saved_and_rolled_back) {
    start_with("Near");
    gas_snapshot *snapshot = gas_snapshot_create(world);
    const uint64_t hash = gas_world_hash(world);
    gas_register_player(world, orc, CAMERA("Wide"));
    set_master("Chase", orc, 1);
    assert_ok(gas_set_automatic_camera(world, false));
    assert_true(gas_world_hash(world) != hash);
    gas_world *client = another_world(NULL);
    assert_ok(load(client, save_of(world)));
    assert_ok(gas_restore(world, snapshot));
    gas_snapshot_destroy(snapshot);

    assert_true(gas_camera_of(client, orc).id == CAMERA("Wide").id);
    assert_true(gas_master_camera_of(client).subject.id == orc.id);
    assert_false(gas_is_camera_automatic(client));
    assert_false(gas_camera_of(world, orc).id || gas_master_camera_of(world).camera.id);
    assert_true(gas_is_camera_automatic(world));
}

TEST(a_patch_that_removes_a_camera_in_use_fails_the_load_or_drops_its_master_and_players) {
    for (int drop = 0; drop < 2; drop++) {
        start_with("Near");
        gas_register_player(world, orc, CAMERA("Chase"));
        set_master("Chase", orc, 0);
        assert_int_equal(patch(SCENERY "cameras: {Near: {}}", drop) == GAS_OK, drop);
        if (!drop) assert_contains(gas_world_error(world)->message, "'Chase'");
        assert_int_equal(gas_registered_players(world, NULL, 0), drop);
        assert_false(gas_master_camera_of(world).camera.id);
        assert_false(gas_master_camera_of(world).subject.id);
        clean_up_now();
    }
}

/* ---- Content ---- */

TEST(a_mistake_in_a_camera_is_reported_once_with_its_place) {
    static const char *const CASES[][3] = {
        {"cameras: {C: {settings: {field_of_view: 180}}}", "bad.yaml:1:41", "to 179.91"},
        {"cameras: {C: {settings: {distance: -1}}}", "bad.yaml:1:36", "a number from 0"},
        {"cameras: {C: {settings: {margin: 1}}}", "bad.yaml:1:34", "0.9"},
        {"cameras: {C: {settings: {smoothing: .nan}}}", "bad.yaml:1:37", "nan"},
        {"cameras: {C: {settings: {mode: grup}}}", "bad.yaml:1:32", "group"},
        {"cameras: {C: {own_forward: [0, 1, 0], own_up: [0, 1, 0]}}", "bad.yaml:1:", "own_"},
        {"cameras: {C: {targets: Bos}}\ntags: Boss", "bad.yaml:1:24", "'Boss'"},
        {"cameras: {C: {volumes: [{volume: V}]}}", "bad.yaml:1:34", "'V'"},
        {"cameras: {C: {volumes: [{blend: 1}]}}", "bad.yaml:1:25", "needs `volume`"},
        {"cameras: {C: {volumes: [{volume: V}, {volume: V}]}}\nvolumes: {V: {radius: 1}}",
         "bad.yaml:1:47", "already has"},
        {"cameras: {C: {volumes: [{volume: V, settings: {size: -1}}]}}\nvolumes: {V: {radius: 1}}",
         "bad.yaml:1:54", "a number from 0"},
        {"cameras: {C: {shakes: [{cue: Q}]}}\ntags: Q", "bad.yaml:1:24",
         "a shake needs `duration`"},
        {"cameras: {C: {shakes: [{duration: 1}]}}", "bad.yaml:1:24", "needs `cue`"},
        {"cameras: {C: {shakes: [{cue: Q, duration: 1, reach: -1}]}}\ntags: Q", "bad.yaml:1:53",
         "a number from 0"}};
    assert_each_refused(CASES, COUNT(CASES));
}

TEST(a_volume_in_a_file_can_set_any_setting_to_zero) {
    start("volumes: {V: {radius: 1}}\n"
          "cameras:\n"
          "  C:\n"
          "    settings: {lead: 1, never_lags: true, smoothing: 4, padding: 3}\n"
          "    volumes:\n"
          "      volume: V\n"
          "      settings: {lead: 0, never_lags: false, smoothing: 0, mode: default}\n");
    viewer = (gas_viewer){.seen = 0};
    stand(hero, 0, 0);
    gas_register_player(world, hero, CAMERA("C"));
    look(0);
    gas_camera_settings settings;
    assert_ok(gas_camera_read_settings(&viewer.camera, gas_defs_camera_rig(defs, CAMERA("C"), NULL),
                                       &settings, NULL));
    assert_true(!settings.lead && !settings.never_lags && settings.smoothing == 0);
    assert_true(settings.padding == 3);
}
