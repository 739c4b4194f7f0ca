/* What a machine's routes can do to a server's datagrams. ENet sends through sendmsg, and this
 * program has its own, which fails or sends from another loopback address when a test says so. */
#include "loopback.h"

#include <enet/enet.h>

#include <errno.h>
#include <sys/socket.h>

static struct {
    uint16_t unreachable; /* A port that has no route. */
    size_t refused;
    uint16_t diverted; /* What is sent from this port goes out through `other_socket`. */
    ENetSocket other_socket;
} routes;

static bool is_bound_to(ENetSocket socket, uint16_t port) {
    ENetAddress own;
    return enet_socket_get_address(socket, &own) == 0 && own.port == port;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
ssize_t sendmsg(int socket, const struct msghdr *message, int flags) {
    const struct sockaddr_in *to = message->msg_name;
    if (ntohs(to->sin_port) == routes.unreachable) {
        routes.refused++;
        errno = ENETUNREACH;
        return -1;
    }
    char bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    size_t size = 0;
    for (size_t i = 0; i < message->msg_iovlen; i++) {
        memcpy(bytes + size, message->msg_iov[i].iov_base, message->msg_iov[i].iov_len);
        size += message->msg_iov[i].iov_len;
    }
    if (routes.diverted && is_bound_to(socket, routes.diverted)) socket = routes.other_socket;
    return sendto(socket, bytes, size, flags, message->msg_name, message->msg_namelen);
}

static void restore_routes(void *subject) {
    (void)subject;
    if (routes.diverted) enet_socket_destroy(routes.other_socket);
    memset(&routes, 0, sizeof routes);
}

static void answer_from(const char *address) {
    ENetAddress other = {.port = gas_enet_listener_port(house.listener)};
    restore_routes(NULL);
    routes.other_socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    routes.diverted = other.port;
    assert_int_equal(enet_address_set_host_ip(&other, address), 0);
    assert_int_equal(enet_socket_bind(routes.other_socket, &other), 0);
}

TEST(a_peer_that_cannot_be_sent_to_does_not_hold_up_the_others) {
    after_test(restore_routes, NULL);
    open_house(NULL, NULL);
    join();
    routes.unreachable = (uint16_t)newest_news().key;
    const player *second = join();
    const gas_peer peer = newest_news().peer;

    /* So many that each peer is sent several datagrams at once. */
    for (int i = 0; i < 1000; i++)
        new_fighter((gas_peer){0});
    routes.refused = 0;
    assert_ok(gas_server_advance(house.server, GAS_SECOND / 20));
    assert_ok(gas_enet_listener_send(house.listener));
    const uint64_t sent = server_view(peer).packets_sent;

    /* The server makes no further call, so all must have gone in that one. */
    for (int waited = 0; waited < 1000 && player_view(second).packets_received < sent; waited++) {
        enet_socketset_select(0, NULL, NULL, 1);
        assert_ok(gas_enet_dialer_receive(second->dialer));
    }
    assert_int_equal(player_view(second).packets_received, sent);
    assert_true(routes.refused > 1);
}

TEST(a_server_that_answers_from_another_of_its_addresses_is_joined_and_played_on) {
    after_test(restore_routes, NULL);
    open_house(NULL, NULL);
    answer_from("127.0.0.2");
    const player *who = join();
    const gas_actor mage = new_fighter(newest_news().peer);
    PLAY_UNTIL(gas_actor_exists(who->world, mage));
    assert_ok(zap(who, mage, mage));
    PLAY_UNTIL(who->heard[GAS_NOTICE_CONFIRMED]);
}

TEST(an_address_that_did_not_accept_the_call_is_not_heard) {
    after_test(restore_routes, NULL);
    open_house(NULL, NULL);
    const player *who = join();
    answer_from("127.0.0.2");
    const gas_actor mage = new_fighter(newest_news().peer);
    frames(30);
    assert_false(gas_actor_exists(who->world, mage));
    restore_routes(NULL);
    PLAY_UNTIL(gas_actor_exists(who->world, mage));
}
