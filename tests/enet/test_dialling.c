/* A server that is late. ENet's clock is moved on with the game's, so that no test has to wait. */
#include "loopback.h"

#include <enet/enet.h>

/* In steps of a tenth of a second, for as long as the player is joining. */
static void keep_dialling(const player *who, int seconds) {
    for (int step = 0; step < 10 * seconds && player_view(who).connection == GAS_JOINING; step++) {
        enet_time_set(enet_time_get() + 100);
        assert_ok(gas_enet_dialer_receive(who->dialer));
        assert_ok(gas_client_advance(who->client, GAS_SECOND / 10));
        assert_ok(gas_enet_dialer_send(who->dialer));
    }
}

static void join_a_server_that_appears_at(int seconds, int timeout) {
    open_house(NULL, NULL);
    const gas_enet_listener_desc same = {.port = gas_enet_listener_port(house.listener)};
    player *who = new_patient_player(timeout * GAS_SECOND);
    dial(who);
    gas_enet_listener_destroy(house.listener);
    house.listener = NULL;
    keep_dialling(who, seconds);

    house.listener = gas_enet_listener_create(house.server, &same, NULL);
    assert_non_null(house.listener);
    keep_dialling(who, 1);
    PLAY_UNTIL(player_view(who).connection != GAS_JOINING);
    assert_string_equal(player_view(who).why, "");
    assert_int_equal(player_view(who).connection, GAS_JOINED);
    clean_up_now();
}

TEST(a_server_that_appears_at_any_time_before_the_timeout_is_joined) {
    join_a_server_that_appears_at(17, 30);
    join_a_server_that_appears_at(28, 30);
    join_a_server_that_appears_at(3700, 3703);
}

TEST(calls_that_wait_at_a_busy_server_take_one_place) {
    open_house(NULL, &(gas_enet_listener_desc){.max_per_machine = 1});
    player *who = new_patient_player(30 * GAS_SECOND);
    dial(who);
    keep_dialling(who, 20);
    PLAY_UNTIL(player_view(who).connection != GAS_JOINING);
    assert_int_equal(player_view(who).connection, GAS_JOINED);
}

TEST(dialling_ends_with_the_timeout) {
    open_house(NULL, NULL);
    player *who = new_patient_player(30 * GAS_SECOND);
    dial(who);
    keep_dialling(who, 29);
    assert_int_equal(player_view(who).connection, GAS_JOINING);
    keep_dialling(who, 2);
    assert_int_equal(player_view(who).connection, GAS_TIMED_OUT);
}
