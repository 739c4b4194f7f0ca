#include "manual.h"

#include <gaskit/enet.h>

static gas_server *server;

static void handle(const gas_peer_news *news) {
    if (news->connection == GAS_JOINED) gas_server_set_owner(server, hero, news->peer);
}

TEST(a_press_crosses_udp) {
    start(ZAP);
    grant(hero, "Zap");
    gas_world *const served = world;
    const gas_actor champion = hero;
    server = gas_server_create(served, NULL);
    world = another_world(NULL);
    gas_client *client = gas_client_create(world, NULL);

    gas_error error;
    const char *own_address = "127.0.0.1", *server_name = own_address;
    const gas_time elapsed = GAS_SECOND / 60;
    const gas_input fire = INPUT("fire");
    uint16_t port = 0;
#include "transport-1a.inc"
    assert_non_null(listener);
    port = gas_enet_listener_port(listener);
#include "transport-2a.inc"
    assert_non_null(dialer);
    for (int frame = 0; frame < 5000 && mana_in(served, champion) == 50; frame++) {
        gas_actor hero;
        const bool fire_pressed = gas_client_owned(client, &hero, 1);
#include "transport-1b.inc"
#include "transport-2b.inc"
    }
    assert_near(mana_in(served, champion), 20);
    gas_enet_dialer_destroy(dialer);
    gas_enet_listener_destroy(listener);
}
