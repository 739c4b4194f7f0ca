/* A server and two clients in one process. */
#ifndef SHOOTER_MATCH_H
#define SHOOTER_MATCH_H

#include "game.h"
#include "link.h"

#define TICK (GAS_SECOND / 60)

/* A player's peer and soldier have its number plus one as their key, since 0 is none. */
enum { ANA, BO, PLAYERS };

typedef struct player {
    gas_world *world;
    gas_client *client;
    gas_peer peer;
    one_way up, down;
} player;

typedef struct match {
    game rules;
    gas_world *world;
    gas_server *server;
    player players[PLAYERS];
    gas_time now;
} match;

/* `playing` must be zeroed. It exits on any error, now or later. */
void match_open(match *playing, uint32_t seed);
/* Sends what the players have done since the last call, and runs every machine for a tick. */
void match_tick(match *playing);
void match_close(match *playing);
/* Zero until that world has heard of it. */
gas_actor soldier_in(const gas_world *world, int who);

#endif
