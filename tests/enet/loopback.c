#include "loopback.h"

#include <enet/enet.h>

#define TICK (GAS_SECOND / 60)

hosting house;

static player players[8];
static size_t player_count;

static void fail_on_error(gas_world *world, const gas_error *error, void *user) {
    (void)world;
    (void)user;
    fail_msg("%s", error->message);
}

static void destroy_game(void *subject) {
    gas_defs *defs = (gas_defs *)gas_world_defs(subject);
    gas_world_destroy(subject);
    gas_defs_destroy(defs);
}

static gas_world *new_game(double cost) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){"Stats", GAS_ATTRIBUTES({"Health", 100}, {"Mana", 100})});
    gas_define_effect(defs, &(gas_effect_desc){.name = "Shock",
                                               .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "Health", GAS_ADD, GAS_VALUE(-25)))});
    gas_define_ability(defs,
                       &(gas_ability_desc){.name = "Zap",
                                           .cost = GAS_COSTS({"Mana", GAS_VALUE(cost)}),
                                           .steps = GAS_STEPS({GAS_STEP_APPLY, .name = "Shock"})});
    assert_ok(gas_defs_freeze(defs));
    gas_world *world = gas_world_create(
        defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL, .on_error = fail_on_error}, NULL);
    assert_non_null(world);
    after_test(destroy_game, world);
    return world;
}

static void close_house(void *subject) {
    (void)subject;
    gas_enet_listener_destroy(house.listener);
    house = (hosting){0};
}

void open_house(const gas_server_desc *server, const gas_enet_listener_desc *listener) {
    house.world = new_game(30);
    house.server = gas_server_create(house.world, server);
    house.listener = gas_enet_listener_create(house.server, listener, NULL);
    assert_non_null(house.listener);
    after_test(close_house, NULL);
}

static void remove_player(void *subject) {
    gas_enet_dialer_destroy(((player *)subject)->dialer);
    player_count--;
}

static player *add_player(double cost, gas_time timeout) {
    assert_true(player_count < COUNT(players));
    player *who = &players[player_count++];
    *who = (player){new_game(cost)};
    who->client =
        gas_client_create(who->world, &(gas_client_desc){.timeout = timeout, .seed = player_count});
    after_test(remove_player, who);
    return who;
}

player *new_player(double cost) {
    return add_player(cost, 0);
}

player *new_patient_player(gas_time timeout) {
    return add_player(30, timeout);
}

void dial(player *who) {
    const gas_enet_dialer_desc desc = {.port = gas_enet_listener_port(house.listener)};
    who->dialer = gas_enet_dialer_create(who->client, &desc, NULL);
    assert_non_null(who->dialer);
}

player *join(void) {
    player *who = new_player(30);
    dial(who);
    PLAY_UNTIL(gas_client_connection(who->client) == GAS_JOINED);
    assert_int_equal(newest_news().connection, GAS_JOINED);
    return who;
}

gas_actor new_fighter(gas_peer owner) {
    const gas_defs *defs = gas_world_defs(house.world);
    const gas_actor actor = gas_actor_create(house.world, 0);
    gas_add_attributes(house.world, actor, gas_find_attribute_set(defs, "Stats", NULL));
    gas_grant(house.world, actor, gas_find_ability(defs, "Zap", NULL), NULL);
    assert_ok(gas_server_set_owner(house.server, actor, owner));
    return actor;
}

static void run_house(void) {
    assert_ok(gas_enet_listener_receive(house.listener));
    assert_ok(gas_server_advance(house.server, TICK));
    while (gas_server_next_news(house.server, &house.news[house.news_count]))
        assert_true(++house.news_count < COUNT(house.news));
    gas_take_notices(house.world);
    assert_ok(gas_enet_listener_send(house.listener));
}

static void run_player(player *who) {
    assert_ok(gas_enet_dialer_receive(who->dialer));
    assert_ok(gas_client_advance(who->client, TICK));
    const gas_notices notices = gas_take_notices(who->world);
    for (size_t i = 0; i < notices.count; i++)
        who->heard[gas_notice_at(notices, i)->kind]++;
    assert_ok(gas_enet_dialer_send(who->dialer));
}

void frame(void) {
    if (house.listener) run_house();
    for (player *who = players; who < players + player_count; who++)
        if (who->dialer && !who->asleep) run_player(who);
    /* A millisecond's sleep, for a system whose loopback does not deliver at once. */
    enet_socketset_select(0, NULL, NULL, 1);
}

void frames(int count) {
    while (count--)
        frame();
}

gas_peer_news newest_news(void) {
    assert_true(house.news_count);
    return house.news[house.news_count - 1];
}

gas_connection_info server_view(gas_peer peer) {
    gas_connection_info info;
    assert_ok(gas_server_read_peer(house.server, peer, &info));
    return info;
}

gas_connection_info player_view(const player *who) {
    gas_connection_info info;
    assert_ok(gas_client_read(who->client, &info));
    return info;
}

double value_in(gas_world *world, gas_actor actor, const char *attribute) {
    return gas_value(world, actor, gas_find_attribute(gas_world_defs(world), attribute, NULL));
}

gas_status zap(const player *who, gas_actor caster, gas_actor target) {
    const gas_ability ability = gas_find_ability(gas_world_defs(who->world), "Zap", NULL);
    return gas_activate(who->world, caster, ability, &(gas_activate_desc){target}, NULL);
}
