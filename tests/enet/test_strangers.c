/* What is not a dialer or a listener, against the test's own. */
#include "loopback.h"

#include <enet/enet.h>

static void destroy_stranger(void *host) {
    enet_host_destroy(host);
    enet_deinitialize();
}

static ENetAddress loopback_at(uint16_t port) {
    ENetAddress address = {.port = port};
    assert_int_equal(enet_address_set_host_ip(&address, "127.0.0.1"), 0);
    return address;
}

/* An ENet host with ENet's defaults. */
static ENetHost *new_stranger(void) {
    assert_int_equal(enet_initialize(), 0);
    const ENetAddress address = loopback_at(0);
    ENetHost *host = enet_host_create(&address, 1, 1, 0, 0);
    assert_non_null(host);
    after_test(destroy_stranger, host);
    return host;
}

static bool hears(ENetHost *host, ENetEventType type, ENetEvent *event) {
    return enet_host_service(host, event, 0) > 0 && event->type == type;
}

static ENetPeer *call_the_house(ENetHost *host) {
    const ENetAddress address = loopback_at(gas_enet_listener_port(house.listener));
    ENetPeer *connection = enet_host_connect(host, &address, 1, 0);
    ENetEvent event;
    PLAY_UNTIL(hears(host, ENET_EVENT_TYPE_CONNECT, &event));
    enet_host_flush(host);
    return connection;
}

static gas_peer wait_for_a_peer(void) {
    PLAY_UNTIL(gas_enet_listener_connections(house.listener));
    return gas_server_next_peer(house.server, (gas_peer){0});
}

static void say(ENetPeer *connection, size_t size, enet_uint32 flags) {
    static const char zeroes[8192];
    assert_int_equal(enet_peer_send(connection, 0, enet_packet_create(zeroes, size, flags)), 0);
    enet_host_flush(connection->host);
}

static void send_junk(const ENetHost *from, size_t size, uint64_t *seed) {
    unsigned char bytes[8192];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)pick(seed, 256);
    const ENetAddress address = loopback_at(gas_enet_listener_port(house.listener));
    const ENetBuffer buffer = {.data = bytes, .dataLength = size};
    assert_int_equal(enet_socket_send(from->socket, &address, &buffer, 1), size);
}

TEST(junk_datagrams_change_nothing) {
    open_house(NULL, NULL);
    const player *who = join();
    const gas_peer peer = newest_news().peer;
    const gas_actor mage = new_fighter(peer);
    PLAY_UNTIL(gas_actor_exists(who->world, mage));
    assert_ok(gas_enet_listener_receive(house.listener));

    const ENetHost *stranger = new_stranger();
    const uint64_t hash = gas_world_hash(house.world);
    const size_t bytes = gas_server_bytes(house.server);
    uint64_t seed = 1;
    for (size_t i = 0; i < 2000; i++) {
        send_junk(stranger, i % 2 ? i % 64 : pick(&seed, 8192), &seed);
        if (i % 10 == 9) assert_ok(gas_enet_listener_receive(house.listener));
    }
    assert_true(gas_world_hash(house.world) == hash);
    assert_int_equal(gas_server_bytes(house.server), bytes);
    assert_int_equal(gas_enet_listener_connections(house.listener), 1);
    assert_int_equal(server_view(peer).dropped[GAS_DROP_MALFORMED], 0);

    assert_ok(zap(who, mage, mage));
    PLAY_UNTIL(value_in(house.world, mage, "Health") == 75);
    assert_int_equal(house.news_count, 1);
}

TEST(empty_and_overlong_datagrams_do_not_hold_up_what_is_behind_them) {
    open_house(NULL, NULL);
    ENetPeer *connection = call_the_house(new_stranger());
    const gas_peer peer = wait_for_a_peer();
    uint64_t seed = 1;
    for (int i = 0; i < 60; i++)
        send_junk(connection->host, i % 10 ? 0 : 5000, &seed);
    say(connection, 20, ENET_PACKET_FLAG_UNSEQUENCED);
    frames(5);
    assert_int_equal(server_view(peer).dropped[GAS_DROP_MALFORMED], 1);
}

TEST(only_whole_unsequenced_packets_reach_the_server) {
    open_house(NULL, NULL);
    ENetPeer *connection = call_the_house(new_stranger());
    const gas_peer peer = wait_for_a_peer();
    say(connection, 20, 0);
    say(connection, 20, ENET_PACKET_FLAG_RELIABLE);
    say(connection, 5000, ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    say(connection, GAS_MAX_PACKET_BYTES + 1, ENET_PACKET_FLAG_UNSEQUENCED);
    say(connection, GAS_MAX_PACKET_BYTES, ENET_PACKET_FLAG_UNSEQUENCED);
    PLAY_UNTIL(server_view(peer).dropped[GAS_DROP_MALFORMED]);
    frames(5);
    assert_int_equal(server_view(peer).dropped[GAS_DROP_MALFORMED], 1);
    assert_int_equal(server_view(peer).dropped[GAS_DROP_OVERSIZED], 0);
}

TEST(a_connection_that_closes_ends_its_peer) {
    open_house(NULL, NULL);
    ENetPeer *connection = call_the_house(new_stranger());
    const gas_peer peer = wait_for_a_peer();
    enet_peer_disconnect_now(connection, 0);
    PLAY_UNTIL(house.news_count);
    assert_int_equal(newest_news().connection, GAS_LEFT);
    assert_contains(server_view(peer).why, "connection has closed");
    assert_int_equal(gas_enet_listener_connections(house.listener), 0);
}

TEST(a_machine_that_calls_and_hangs_up_cannot_fill_the_server_with_ended_peers) {
    open_house(NULL, &(gas_enet_listener_desc){.max_per_machine = 1});
    ENetPeer *connection = call_the_house(new_stranger());
    wait_for_a_peer();
    enet_peer_disconnect_now(connection, 0);
    player *who = new_player(30);
    dial(who);
    PLAY_UNTIL(player_view(who).connection != GAS_JOINING);
    assert_contains(player_view(who).why, "too many players from this address");

    PLAY_UNTIL(!gas_server_next_peer(house.server, (gas_peer){0}).id);
    assert_ok(gas_enet_dialer_rejoin(who->dialer, NULL));
    PLAY_UNTIL(player_view(who).connection == GAS_JOINED);
}

TEST(by_default_there_is_a_connection_for_each_of_the_servers_places) {
    enum { CALLERS = 300 };
    open_house(&(gas_server_desc){.max_peers = CALLERS}, NULL);
    assert_int_equal(enet_initialize(), 0);
    const ENetAddress own = loopback_at(0);
    const ENetAddress server = loopback_at(gas_enet_listener_port(house.listener));
    ENetHost *crowd = enet_host_create(&own, CALLERS, 1, 0, 0);
    assert_non_null(crowd);
    after_test(destroy_stranger, crowd);
    for (size_t called = 0; called < CALLERS;) {
        for (int i = 0; i < 20; i++, called++)
            assert_non_null(enet_host_connect(crowd, &server, 1, 0));
        ENetEvent event;
        PLAY_UNTIL(enet_host_service(crowd, &event, 0) == 0 &&
                   gas_enet_listener_connections(house.listener) == called);
    }
}

TEST(a_caller_whose_mtu_would_split_packets_is_turned_away) {
    open_house(NULL, NULL);
    ENetHost *stranger = new_stranger();
    stranger->peers[0].mtu = GAS_MAX_PACKET_BYTES;
    call_the_house(stranger);
    ENetEvent event;
    PLAY_UNTIL(hears(stranger, ENET_EVENT_TYPE_DISCONNECT, &event));
    assert_false(gas_server_next_peer(house.server, (gas_peer){0}).id);
}

TEST(a_listener_turns_the_throttle_off) {
    open_house(NULL, NULL);
    ENetPeer *connection = call_the_house(new_stranger());
    assert_true(connection->packetThrottleDeceleration);
    PLAY_UNTIL(enet_host_service(connection->host, NULL, 0) == 0 &&
               !connection->packetThrottleDeceleration);
}

TEST(a_dialer_sends_unsequenced_and_unthrottled_and_hears_a_close) {
    ENetHost *stranger = new_stranger();
    player *who = new_player(30);
    who->dialer = gas_enet_dialer_create(
        who->client, &(gas_enet_dialer_desc){.port = stranger->address.port}, NULL);
    ENetEvent event;
    PLAY_UNTIL(hears(stranger, ENET_EVENT_TYPE_RECEIVE, &event));
    const enet_uint32 flags = event.packet->flags;
    enet_packet_destroy(event.packet);
    assert_int_equal(flags, ENET_PACKET_FLAG_UNSEQUENCED);
    assert_int_equal(event.peer->packetThrottleDeceleration, 0);

    enet_peer_disconnect_now(event.peer, 0);
    PLAY_UNTIL(player_view(who).connection == GAS_DISMISSED);
    assert_contains(player_view(who).why, "closed the connection");
}
