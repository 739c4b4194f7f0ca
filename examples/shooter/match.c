#include "match.h"

#include <gaskit/content.h>
#include <stdio.h>
#include <stdlib.h>

static void fail(const char *why) {
    (void)fprintf(stderr, "%s\n", why);
    exit(EXIT_FAILURE);
}

static void on_problem(const gas_problem *problem, void *user) {
    (void)user;
    fail(problem->text);
}

static void on_error(gas_world *world, const gas_error *error, void *user) {
    (void)world;
    (void)user;
    fail(error->message);
}

static game load_game(void) {
    gas_error error = {.status = GAS_OK};
    gas_defs *defs = gas_defs_create(&(gas_defs_desc){.reporter = {.report = on_problem}}, &error);
    if (!defs) fail(error.message);
    define_rifle(defs);
    define_soldier(defs);
    gas_load_content(defs, EXAMPLES_FOLDER "/shooter/shooter.yaml", NULL, &error);
    gas_defs_freeze(defs);
    const game rules = {
        .defs = defs,
        .health = gas_find_attribute(defs, "Health", &error),
        .magazine = gas_find_attribute(defs, "Magazine", &error),
        .reserve = gas_find_attribute(defs, "Reserve", &error),
        .score = gas_find_attribute(defs, "Score", &error),
        .soldier = gas_find_store(defs, "Soldier", &error),
        .run = gas_find_command(defs, "Run", &error),
        .standing = gas_find_hitbox_set(defs, "Standing", &error),
    };
    if (error.status != GAS_OK) fail(error.message);
    return rules;
}

static gas_world *create_world(game *rules) {
    const gas_world_desc desc = {.notices = GAS_NOTICES_ALL, .on_error = on_error, .user = rules};
    gas_error error;
    gas_world *world = gas_world_create(rules->defs, &desc, &error);
    if (!world) fail(error.message);
    return world;
}

void match_open(match *playing, uint32_t seed) {
    playing->rules = load_game();
    playing->world = create_world(&playing->rules);
    playing->server =
        gas_server_create(playing->world, &(gas_server_desc){.tick = TICK, .step = move_soldiers});
    for (uint32_t who = 0; who < PLAYERS; who++) {
        player *each = &playing->players[who];
        each->world = create_world(&playing->rules);
        each->client = gas_client_create(each->world, &(gas_client_desc){.step = move_soldiers});
        each->peer = gas_server_add_peer(playing->server, who + 1);
        each->up.random = seed * 4 + who;
        each->down.random = seed * 4 + who + 2;
    }
}

static void tick_server(match *playing) {
    gas_server *server = playing->server;
    for (player *each = playing->players; each < playing->players + PLAYERS; each++)
        for (const gas_packet *packet; (packet = link_receive(&each->up, playing->now));)
            gas_server_receive(server, each->peer, packet->bytes, packet->size);
    gas_server_advance(server, TICK);
    for (gas_peer_news news; gas_server_next_news(server, &news);) {
        if (news.connection != GAS_JOINED) fail(gas_connection_name(news.connection));
        const gas_vec3 start = {.y = 10 * (float)news.key};
        gas_server_set_owner(server, spawn_soldier(playing->world, news.key, start), news.peer);
    }
    for (gas_packet packet; gas_server_next_packet(server, &packet);)
        link_send(&playing->players[packet.key - 1].down, playing->now, &packet);
}

void match_tick(match *playing) {
    for (player *each = playing->players; each < playing->players + PLAYERS; each++)
        for (gas_packet packet; gas_client_next_packet(each->client, &packet);)
            link_send(&each->up, playing->now, &packet);
    playing->now += TICK;
    tick_server(playing);
    for (player *each = playing->players; each < playing->players + PLAYERS; each++) {
        for (const gas_packet *packet; (packet = link_receive(&each->down, playing->now));)
            gas_client_receive(each->client, packet->bytes, packet->size);
        gas_client_advance(each->client, TICK);
    }
}

void match_close(match *playing) {
    for (int who = 0; who < PLAYERS; who++)
        gas_world_destroy(playing->players[who].world);
    gas_world_destroy(playing->world);
    gas_defs_destroy(playing->rules.defs);
}

gas_actor soldier_in(const gas_world *world, int who) {
    return gas_actor_find(world, (uint64_t)who + 1);
}
