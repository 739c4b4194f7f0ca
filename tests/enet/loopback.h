/* A server and its players in one thread, over real sockets on loopback. The game's time moves a
 * tick a frame, however long the frame took. An error in any world fails the test. */
#ifndef TEST_LOOPBACK_H
#define TEST_LOOPBACK_H

#include "../support/check.h"

#include <gaskit/enet.h>

typedef struct player {
    gas_world *world;
    gas_client *client;
    gas_enet_dialer *dialer;
    bool asleep;
    size_t heard[GAS_NOTICE_KIND_COUNT];
} player;

typedef struct hosting {
    gas_world *world;
    gas_server *server;
    gas_enet_listener *listener;
    gas_peer_news news[16];
    size_t news_count;
} hosting;

extern hosting house;

/* The game has Health and Mana of 100, and Zap, which costs 30 mana and takes 25 health. */
void open_house(const gas_server_desc *server, const gas_enet_listener_desc *listener);
/* It has no dialer. Its Zap has this cost, so any but 30 is other content. */
player *new_player(double cost);
player *new_patient_player(gas_time timeout);
void dial(player *who);
/* The newest of the server's news is then of its joining. */
player *join(void);
gas_actor new_fighter(gas_peer owner);

void frame(void);
void frames(int count);
/* The bound is generous, and only a failing test reaches it. */
#define PLAY_UNTIL(condition)                                                                      \
    for (int played = 0; !(condition); played++) {                                                 \
        if (played == 5000) fail_msg("never came true: %s", #condition);                           \
        frame();                                                                                   \
    }

gas_peer_news newest_news(void);
gas_connection_info server_view(gas_peer peer);
gas_connection_info player_view(const player *who);
double value_in(gas_world *world, gas_actor actor, const char *attribute);
gas_status zap(const player *who, gas_actor caster, gas_actor target);

#endif
