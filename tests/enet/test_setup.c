#include "loopback.h"

static gas_error error;

static void assert_failed(const void *made, gas_status status, const char *words) {
    assert_null(made);
    assert_string_equal(gas_status_name(error.status), gas_status_name(status));
    assert_contains(error.message, words);
    error = (gas_error){0};
}

static gas_enet_listener *try_listening(gas_enet_listener_desc desc) {
    return gas_enet_listener_create(house.server, &desc, &error);
}

TEST(by_default_it_listens_on_loopback_at_a_free_port) {
    open_house(NULL, NULL);
    const unsigned port = gas_enet_listener_port(house.listener);
    assert_true(port);
    char text[32], expected[32];
    gas_enet_address_text(gas_enet_listener_address(house.listener), text, sizeof text);
    (void)snprintf(expected, sizeof expected, "127.0.0.1:%u", port);
    assert_string_equal(text, expected);
}

TEST(a_port_in_use_is_named_and_is_free_once_its_listener_has_gone) {
    open_house(NULL, NULL);
    const gas_enet_listener_desc same = {"127.0.0.1", gas_enet_listener_port(house.listener)};
    char words[48];
    (void)snprintf(words, sizeof words, "127.0.0.1:%u is in use", (unsigned)same.port);
    assert_failed(try_listening(same), GAS_ERROR_DUPLICATE, words);

    gas_enet_listener_destroy(house.listener);
    house.listener = try_listening(same);
    assert_int_equal(gas_enet_listener_port(house.listener), same.port);
    join();
}

TEST(both_sides_take_a_name) {
    open_house(NULL, &(gas_enet_listener_desc){.address = "localhost"});
    player *who = new_player(30);
    const gas_enet_dialer_desc desc = {"localhost", gas_enet_listener_port(house.listener)};
    who->dialer = gas_enet_dialer_create(who->client, &desc, NULL);
    PLAY_UNTIL(gas_client_connection(who->client) == GAS_JOINED);
    assert_int_equal(gas_enet_listener_address(house.listener) >> 40, 127);
}

TEST(a_bad_address_is_refused_with_no_look_up) {
    open_house(NULL, NULL);
    gas_client *client = new_player(30)->client;
    const char *const bad[] = {"", "127.0.0.1:7777", "127.0.0.256", "::1", "no such place"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_failed(try_listening((gas_enet_listener_desc){bad[i]}), GAS_ERROR_BAD_NAME, bad[i]);
        const gas_enet_dialer_desc desc = {bad[i], gas_enet_listener_port(house.listener)};
        assert_failed(gas_enet_dialer_create(client, &desc, &error), GAS_ERROR_BAD_NAME, bad[i]);
    }
}

TEST(bad_numbers_are_refused) {
    open_house(NULL, &(gas_enet_listener_desc){.max_connections = GAS_ENET_MAX_CONNECTIONS});
    join();
    assert_failed(
        try_listening((gas_enet_listener_desc){.max_connections = GAS_ENET_MAX_CONNECTIONS + 1}),
        GAS_ERROR_BAD_NUMBER, "4,095");
    assert_failed(gas_enet_dialer_create(new_player(30)->client, NULL, &error),
                  GAS_ERROR_BAD_NUMBER, "the port is 0");
}

TEST(a_client_that_has_ended_needs_a_rejoin_before_a_new_dialer) {
    open_house(NULL, NULL);
    player *who = new_player(30);
    assert_ok(gas_client_leave(who->client));
    const gas_enet_dialer_desc desc = {.port = gas_enet_listener_port(house.listener)};
    assert_failed(gas_enet_dialer_create(who->client, &desc, &error), GAS_ERROR_INVALID,
                  "gas_client_rejoin");
    assert_ok(gas_client_rejoin(who->client));
    dial(who);
    PLAY_UNTIL(gas_client_connection(who->client) == GAS_JOINED);
}

TEST(null_is_an_error_or_nothing) {
    assert_failed(gas_enet_listener_create(NULL, NULL, &error), GAS_ERROR_NULL, "server");
    assert_failed(gas_enet_dialer_create(NULL, NULL, &error), GAS_ERROR_NULL, "client");
    assert_status(gas_enet_listener_receive(NULL), GAS_ERROR_NULL);
    assert_status(gas_enet_listener_send(NULL), GAS_ERROR_NULL);
    assert_status(gas_enet_dialer_receive(NULL), GAS_ERROR_NULL);
    assert_status(gas_enet_dialer_send(NULL), GAS_ERROR_NULL);
    assert_status(gas_enet_dialer_rejoin(NULL, NULL), GAS_ERROR_NULL);
    assert_int_equal(gas_enet_listener_address(NULL), 0);
    assert_int_equal(gas_enet_listener_port(NULL), 0);
    assert_int_equal(gas_enet_listener_connections(NULL), 0);
    gas_enet_listener_destroy(NULL);
    gas_enet_dialer_destroy(NULL);
}

TEST(an_address_is_written_as_snprintf_would) {
    char text[8];
    assert_int_equal(gas_enet_address_text(0xC0A801FE1E61, text, sizeof text), 18);
    assert_string_equal(text, "192.168");
    assert_int_equal(gas_enet_address_text(UINT64_MAX, NULL, 0), strlen("255.255.255.255:65535"));
}
