/* The stage's world as a server, and players at the far end of links. After each frame it checks
 * that every client's world is sound, and is what its notices have said. It ends with the test. */
#ifndef TEST_MATCH_H
#define TEST_MATCH_H

#include "../support/belief.h"
#include "../support/link.h"
#include "../support/stage.h"

#define FRAME (GAS_SECOND / 60)
#define NO_LAG ((weather){0})
/* Both have a round trip of 100 ms. */
#define FAIR ((weather){.delay = 50 * GAS_MILLISECOND})
#define FOUL ((weather){30 * GAS_MILLISECOND, 40 * GAS_MILLISECOND, .loss = 20, .repeats = 5})

typedef struct player {
    gas_world *world;
    gas_client *client;
    gas_peer peer;
    lossy_link up, down;
    belief mind;
    bool asleep;                       /* Its host does nothing. */
    void (*play)(struct player *self); /* Its input, each frame. */
    gas_notice *heard;                 /* All of them, without what they pointed to. */
    size_t heard_count;
} player;

extern gas_server *server;
extern gas_time wall_clock;
extern uint64_t dice; /* Seeds the links of the players that come. */

/* After `start`. `desc` may be NULL. */
void serve(const gas_server_desc *desc);
/* Adds one, which has yet to join. It owns the actor, unless that is zero. */
player *add_player(weather sky, gas_actor owned, const gas_client_desc *desc);
/* The same, and plays until it has joined and is keeping pace. It has then heard nothing. */
player *join(weather sky, gas_actor owned);
void set_weather(player *who, weather sky);
/* For a new connection of the transport. */
void reconnect(player *who);

void frame(void);
void play_for(double seconds);
/* Takes the notices that its world has now. */
void take_in_notices(player *who);

/* Those of these kinds that it has heard, with "; " between, and "?" after a prediction. A verdict
 * counts if it is asked for and is about one of the other kinds. They are then forgotten. */
const char *told(player *who, uint64_t kinds);
#define VERDICTS (GAS_ON(CONFIRMED) | GAS_ON(CANCELLED))
size_t times_heard(const player *who, gas_notice_kind kind);
/* The same of the server's world, since the last call. */
size_t times_served(gas_notice_kind kind);

double seen(const player *who, gas_actor actor, const char *attribute);
bool sees_tag(const player *who, gas_actor actor, const char *tag);
/* Gives the refusals. */
uint32_t ask(player *who, const char *ability, gas_actor target);
gas_connection_info server_view(const player *who);
gas_connection_info client_view(const player *who);
/* Every actor that is relevant has the same attributes, tags, cues and place on both sides. */
void assert_agrees(const player *who);

/* Runs the body on a fair link, and on foul ones with many seeds. */
#define IN_ALL_WEATHERS(sentence)                                                                  \
    static void sentence##_in(weather sky);                                                        \
    TEST(sentence) {                                                                               \
        in_all_weathers(sentence##_in);                                                            \
    }                                                                                              \
    static void sentence##_in(weather sky)
void in_all_weathers(void (*body)(weather sky));

#endif
