#include "loopback.h"

static void assert_ends(const player *who, gas_connection how, const char *why) {
    PLAY_UNTIL(player_view(who).connection > GAS_JOINED);
    assert_string_equal(gas_connection_name(player_view(who).connection), gas_connection_name(how));
    assert_contains(player_view(who).why, why);
}

TEST(each_caller_joins_as_a_peer_whose_key_is_its_address) {
    open_house(NULL, NULL);
    const player *first = join(), *second = join();
    assert_int_equal(gas_enet_listener_connections(house.listener), 2);
    assert_true(house.news[0].key != house.news[1].key);
    char text[32];
    gas_enet_address_text(house.news[1].key, text, sizeof text);
    assert_contains(text, "127.0.0.1:");

    const gas_actor actor = new_fighter(house.news[1].peer);
    PLAY_UNTIL(gas_client_standing_of(first->client, actor) == GAS_PROXY);
    PLAY_UNTIL(gas_client_standing_of(second->client, actor) == GAS_OWNED);
}

TEST(a_predicted_cast_is_confirmed) {
    open_house(NULL, NULL);
    const player *who = join();
    const gas_actor mage = new_fighter(newest_news().peer), orc = new_fighter((gas_peer){0});
    PLAY_UNTIL(gas_actor_count(who->world) == 2);

    assert_ok(zap(who, mage, orc));
    assert_near(value_in(who->world, mage, "Mana"), 70);
    assert_near(value_in(house.world, mage, "Mana"), 100);
    PLAY_UNTIL(who->heard[GAS_NOTICE_CONFIRMED] && value_in(who->world, orc, "Health") == 75);
    assert_near(value_in(who->world, mage, "Mana"), 70);
    assert_near(value_in(house.world, mage, "Mana"), 70);
    assert_int_equal(who->heard[GAS_NOTICE_CANCELLED], 0);
}

TEST(a_large_world_arrives_with_no_packet_lost) {
    open_house(NULL, NULL);
    for (int i = 0; i < 2000; i++)
        new_fighter((gas_peer){0});
    const player *who = join();
    PLAY_UNTIL(gas_actor_count(who->world) == 2000);
    const gas_connection_info sent = server_view(newest_news().peer);
    assert_true(sent.bytes_sent > (uint64_t)20 * GAS_MAX_PACKET_BYTES);
    PLAY_UNTIL(player_view(who).packets_received >= sent.packets_sent);
    assert_near(server_view(newest_news().peer).loss, 0);
}

TEST(a_client_that_leaves_is_heard_and_its_connection_dropped) {
    open_house(NULL, NULL);
    const player *who = join();
    assert_ok(gas_client_leave(who->client));
    PLAY_UNTIL(newest_news().connection == GAS_LEFT);
    assert_ends(who, GAS_LEFT, "has left");
    PLAY_UNTIL(!gas_enet_listener_connections(house.listener));
}

TEST(destroying_a_dialer_says_goodbye) {
    open_house(NULL, NULL);
    player *who = join();
    gas_enet_dialer_destroy(who->dialer);
    who->dialer = NULL;
    assert_int_equal(gas_client_connection(who->client), GAS_LEFT);
    PLAY_UNTIL(newest_news().connection == GAS_LEFT);
}

TEST(a_client_that_leaves_before_its_welcome_closes_the_connection) {
    open_house(NULL, NULL);
    player *who = new_player(30);
    dial(who);
    PLAY_UNTIL(player_view(who).packets_sent);
    assert_ok(gas_client_leave(who->client));
    assert_ok(gas_enet_dialer_send(who->dialer));
    frames(30);
    assert_int_equal(gas_enet_listener_connections(house.listener), 0);
}

TEST(a_dismissed_client_learns_why_however_late_it_looks) {
    open_house(NULL, NULL);
    player *who = join();
    who->asleep = true;
    assert_ok(gas_server_dismiss(house.server, newest_news().peer, "no camping"));
    PLAY_UNTIL(!gas_enet_listener_connections(house.listener));
    who->asleep = false;
    assert_ends(who, GAS_DISMISSED, "no camping");
}

TEST(destroying_a_listener_tells_its_clients) {
    open_house(NULL, NULL);
    const player *who = join();
    gas_enet_listener_destroy(house.listener);
    house.listener = NULL;
    assert_ends(who, GAS_DISMISSED, "the server has shut down");
}

TEST(a_full_server_says_so_and_has_room_once_a_peer_has_gone) {
    open_house(&(gas_server_desc){.max_peers = 1}, NULL);
    const player *first = join();
    player *second = new_player(30);
    dial(second);
    assert_ends(second, GAS_DISMISSED, "the server is full");
    assert_int_equal(gas_client_connection(first->client), GAS_JOINED);
    assert_int_equal(house.news_count, 1);

    assert_ok(gas_client_leave(first->client));
    PLAY_UNTIL(!gas_enet_listener_connections(house.listener));
    assert_ok(gas_enet_dialer_rejoin(second->dialer, NULL));
    PLAY_UNTIL(player_view(second).connection == GAS_JOINED);
}

TEST(a_caller_past_max_per_machine_gets_no_answer) {
    open_house(NULL, &(gas_enet_listener_desc){.max_per_machine = 1});
    join();
    player *second = new_player(30);
    dial(second);
    assert_ends(second, GAS_TIMED_OUT, "did not answer");
    assert_int_equal(house.news_count, 1);
}

TEST(a_client_with_other_content_learns_what_differs) {
    open_house(NULL, NULL);
    player *who = new_player(5);
    dial(who);
    assert_ends(who, GAS_MISMATCH, "ability 'Zap' differs");
    assert_int_equal(newest_news().connection, GAS_MISMATCH);
    assert_false(newest_news().had_joined);
}

TEST(a_silent_client_times_out_and_can_rejoin) {
    open_house(&(gas_server_desc){.timeout = GAS_SECOND}, NULL);
    player *who = join();
    who->asleep = true;
    PLAY_UNTIL(newest_news().connection == GAS_TIMED_OUT);
    const gas_actor newcomer = new_fighter((gas_peer){0});
    who->asleep = false;
    assert_ends(who, GAS_TIMED_OUT, "heard nothing");
    assert_ok(gas_enet_dialer_rejoin(who->dialer, NULL));
    PLAY_UNTIL(gas_actor_exists(who->world, newcomer));
}

TEST(rejoining_in_mid_game_leaves_first) {
    open_house(NULL, NULL);
    const player *who = join();
    assert_ok(gas_enet_dialer_rejoin(who->dialer, NULL));
    PLAY_UNTIL(gas_client_connection(who->client) == GAS_JOINED);
    assert_int_equal(house.news_count, 3);
    assert_int_equal(house.news[1].connection, GAS_LEFT);
    assert_true(house.news[1].peer.id == house.news[0].peer.id);
    assert_true(house.news[2].peer.id != house.news[0].peer.id);
}
