/* How much of a server one address may take. Nothing here opens a socket. */
#include "../support/check.h"

#include "../../src/enet/addresses.h"

static uint32_t places(const char *caller, uint32_t max_peers, gas_enet_listener_desc settings) {
    ENetAddress address = {0};
    assert_int_equal(enet_address_set_host_ip(&address, caller), 0);
    return gasi_enet_places_for(address, &settings, max_peers);
}

TEST(by_default_an_address_gets_half_of_the_places) {
    const gas_enet_listener_desc usual = {.max_connections = 256};
    assert_int_equal(places("192.0.2.1", 64, usual), 32);
    assert_int_equal(places("192.0.2.1", 1000, usual), 128);
    assert_int_equal(places("192.0.2.127", 1, usual), 1);
    for (uint32_t max_peers = 2; max_peers < 300; max_peers++)
        assert_in_range(places("192.0.2.1", max_peers, usual), 1, max_peers - 1);
}

TEST(by_default_loopback_may_take_them_all) {
    const gas_enet_listener_desc usual = {.max_connections = 256};
    assert_true(places("127.0.0.1", 64, usual) >= 256);
    assert_true(places("127.8.9.10", 64, usual) >= 256);
}

TEST(a_limit_that_is_given_holds_for_every_address) {
    const gas_enet_listener_desc given = {.max_connections = 256, .max_per_machine = 60};
    assert_int_equal(places("192.0.2.1", 64, given), 60);
    assert_int_equal(places("127.0.0.1", 64, given), 60);
}
