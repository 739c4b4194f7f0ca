/* Playing a script through a server and its clients, over links in memory that lose packets.
 *
 * The play's world is the server's, and the script's expectations are of that. The players own the
 * cast between them, and one more client only watches. Each player runs ahead, as any client does,
 * and gives its actors' commands when its own clock reads their time. The server does each when the
 * script comes to its line. So the script means what it does with no network, while the clients
 * know nothing of what the host is about to do, mispredict, and are corrected. */
#ifndef GASI_SCENARIO_NETWORK_NETWORK_H
#define GASI_SCENARIO_NETWORK_NETWORK_H

#include "scenario/network/link.h"
#include "scenario/network/pictures.h"

#include <gaskit/server.h>

/* The server sends a frame this often, whatever its tick. */
#define GASI_FRAME_TIME (50 * GAS_MILLISECOND)
/* For the clients to join before the script, and to hear the last of it afterwards. No client is
 * further than this from the server. */
#define GASI_LULL (4 * GAS_SECOND)
enum { GASI_FRAMES_KEPT = GASI_LULL / GASI_FRAME_TIME };

typedef struct gasi_seat {
    gas_world *world;
    gas_client *client;
    gas_peer peer;
    gasi_lossy_link up;
    gasi_lossy_link down;
    size_t line;         /* The next that it will look at... */
    gas_time line_time;  /* ...and when that is due. */
    int64_t predictions; /* That have had no verdict. */
} gasi_seat;

/* What a player's world was at a time that the server has yet to reach. */
typedef struct gasi_forecast {
    gasi_picture picture;
    gas_time basis; /* The time of the last frame that it had. */
} gasi_forecast;

typedef struct gasi_network {
    gas_server *server;
    gas_time tick;
    gas_time clock;
    bool *sent;      /* For each line. */
    bool *is_played; /* For each of the cast: a player owns it. */
    size_t seat_count;
    gasi_seat seats[1 + GAS_MAX_SCENARIO_PLAYERS]; /* The watcher's is the first. */

    gasi_picture frames[GASI_FRAMES_KEPT];     /* By their times, round and round. */
    gasi_forecast forecasts[GASI_FRAMES_KEPT]; /* Likewise. */
    gasi_picture latest;                       /* Room for those that are compared at once. */
    gasi_picture counterpart;
    gas_time meddled_at; /* When the host last did what no client could foresee. */
    gas_time watched_to; /* The time of the last frame that was checked. */
    bool has_disagreed;
} gasi_network;

/* ---- network.c. Each of these reports its failure, and stops the play. ---- */

/* Once the cast is made. Sets the play's `network`, and lets the clients join. */
void gasi_open_network(gasi_play *play);
void gasi_advance_network(gasi_play *play, gas_time time);
/* Does the line that is being played, if a client has sent it and may, and gives its `status`.
 * False leaves the line to the host. */
bool gasi_obey_client(gasi_play *play, gas_status *status);
/* Checks that the clients come to agree with the server, and leaves its world as it was, alone. */
void gasi_close_network(gasi_play *play);

/* ---- agreement.c ---- */

/* After each of the server's ticks. It keeps a picture of each frame, and judges a forecast. */
void gasi_follow_server(gasi_play *play);
/* Checks the watcher's world against the frame that it last had. */
void gasi_check_watcher(gasi_play *play);
/* After a player's tick, and before its commands. */
void gasi_take_forecast(gasi_play *play, const gasi_seat *seat);
/* Checks each player's world against the server's, unless that has changed in the lull. */
void gasi_check_players(gasi_play *play);
void gasi_free_pictures(gasi_play *play);

#endif
