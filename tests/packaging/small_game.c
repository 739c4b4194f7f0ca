/* A game of effects, abilities and graphs that saves, records, serves and reports. With PATROLS,
 * CAMERAS or ANIMATION defined, it uses that too. */
#include <gaskit/gaskit.h>

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(holds) ((holds) ? (void)0 : fail(#holds))

static void fail(const char *what) {
    (void)fprintf(stderr, "not so: %s\n", what);
    exit(1);
}

static void define_content(gas_defs *defs) {
    static const gas_option BURN[] = {{"effect", "Burn"}, {"to", "$owner"}};
    static const gas_wire_desc TO_HIT[] = {{.to = "hit"}};
    static const gas_node_desc NODES[] = {{"go", "start", .then = GAS_ARRAY(TO_HIT)},
                                          {"hit", "apply", .options = GAS_ARRAY(BURN)}};
    gas_define_effect(defs, &(gas_effect_desc){"Burn", .duration = GAS_VALUE(5)});
    gas_define_graph(defs, &(gas_graph_desc){"Cast", .nodes = GAS_ARRAY(NODES)});
    gas_define_ability(defs, &(gas_ability_desc){"Fire", .graph = "Cast"});
    gas_define_stock_abilities(defs);
#ifdef PATROLS
    gas_define_patrol(defs, &(gas_patrol_desc){"Round", .speed = 1, .wander_radius = 1});
#endif
#ifdef CAMERAS
    gas_define_camera(defs, &(gas_camera_desc){.name = "Near"});
#endif
#ifdef ANIMATION
    static const gas_joint_desc JOINTS[] = {{.name = "Hips"}};
    gas_define_skeleton(defs, &(gas_skeleton_desc){"Body", .joints = GAS_ARRAY(JOINTS)});
    gas_define_animator(defs, &(gas_animator_desc){.name = "Fighter"});
#endif
}

static void play(gas_world *world) {
    const gas_defs *defs = gas_world_defs(world);
    const gas_actor hero = gas_actor_create(world, 1);
    gas_activate_once(world, hero, gas_find_ability(defs, "Fire", NULL), 1, NULL, NULL);
    REQUIRE(gas_stacks(world, hero, gas_find_effect(defs, "Burn", NULL)) == 1);
#ifdef PATROLS
    REQUIRE(gas_start_patrol(world, hero, gas_find_patrol(defs, "Round", NULL)) == GAS_OK);
#endif
#ifdef CAMERAS
    REQUIRE(gas_register_player(world, hero, gas_find_camera(defs, "Near", NULL)) == GAS_OK);
#endif
#ifdef ANIMATION
    REQUIRE(gas_set_animator(world, hero, gas_find_animator(defs, "Fighter", NULL)) == GAS_OK);
#endif
    REQUIRE(gas_advance(world, GAS_SECOND) == GAS_OK);
}

static void record_and_replay(gas_world *world, gas_world *other) {
    gas_blob recording;
    REQUIRE(gas_start_recording(world, NULL) == GAS_OK);
    play(world);
    REQUIRE(gas_save_recording(world, &recording) == GAS_OK);
    gas_stop_recording(world);
    gas_replay *replay = gas_replay_open(other, recording.data, recording.size, NULL);
    REQUIRE(gas_replay_step(replay) == GAS_OK);
    REQUIRE(gas_world_hash(other) == gas_world_hash(world));
    gas_replay_close(replay);
    gas_blob_free(&recording);
}

static void save_and_load(gas_world *world) {
    gas_blob save;
    REQUIRE(gas_save_world(world, &save) == GAS_OK);
    REQUIRE(gas_load_world(world, save.data, save.size, NULL) == GAS_OK);
    gas_blob_free(&save);
}

static void report(gas_world *world) {
    gas_blob page;
    gas_report *fight = gas_report_create(NULL, NULL);
    const gas_notices notices = gas_take_notices(world);
    REQUIRE(gas_notice_text(world, gas_notice_at(notices, 0), NULL, 0) > 0);
    REQUIRE(gas_report_add(fight, world, notices) == GAS_OK);
    REQUIRE(gas_report_page(fight, &page) == GAS_OK);
    gas_blob_free(&page);
    gas_report_destroy(fight);
}

static void serve(gas_world *world, gas_world *players) {
    gas_server *server = gas_server_create(world, NULL);
    gas_client *client = gas_client_create(players, NULL);
    const gas_peer peer = gas_server_add_peer(server, 1);
    for (int tick = 0; tick < 60; tick++) {
        gas_packet packet;
        gas_client_advance(client, GAS_SECOND / 60);
        while (gas_client_next_packet(client, &packet))
            gas_server_receive(server, peer, packet.bytes, packet.size);
        gas_server_advance(server, GAS_SECOND / 60);
        while (gas_server_next_packet(server, &packet))
            gas_client_receive(client, packet.bytes, packet.size);
    }
    REQUIRE(gas_actor_find(players, 1).id);
    gas_client_destroy(client);
    gas_server_destroy(server);
}

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    define_content(defs);
    if (gas_defs_freeze(defs) != GAS_OK) fail(gas_defs_error(defs)->message);
    gas_world *worlds[3];
    for (size_t i = 0; i < 3; i++)
        worlds[i] = gas_world_create(defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL);
    record_and_replay(worlds[0], worlds[1]);
    report(worlds[0]);
    save_and_load(worlds[0]);
    serve(worlds[0], worlds[2]);
    for (size_t i = 0; i < 3; i++)
        gas_world_destroy(worlds[i]);
    gas_defs_destroy(defs);
    return 0;
}
