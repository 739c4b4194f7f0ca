/* A dedicated server. It waits for its players, runs one match, and exits when they have all gone.
 */
#include "game.h"
#include "process.h"

#include <gaskit/enet.h>

#include <inttypes.h>

static const char USAGE[] =
    "Usage: server PORT PLAYERS DEATHS [ADDRESS]\n"
    "Port 0 is any that is free. The match ends after so many deaths in all. It listens on\n"
    "loopback, unless it is given an address such as 0.0.0.0.\n";

typedef struct match {
    gas_world *world;
    gas_server *server;
    uint16_t players, deaths;
    uint64_t joins;
    size_t present;
    enum { GATHERING, FIGHTING, FINISHED } phase;
} match;

static void welcome(match *m, const gas_peer_news *news) {
    m->present++;
    if (m->phase == FINISHED) {
        gas_server_dismiss(m->server, news->peer, "the match is over");
        return;
    }
    const gas_actor fighter = game_add_fighter(m->world, ++m->joins);
    if (m->phase == GATHERING) gas_add_tag(m->world, fighter, game_tag(m->world, WAITING));
    gas_server_set_owner(m->server, fighter, news->peer);
    char address[32];
    gas_enet_address_text(news->key, address, sizeof address);
    printf("fighter %" PRIu64 " joins from %s\n", m->joins, address);
}

/* After the match a fighter stays, so that everyone sees the same scoreboard. */
static void see_off(match *m, const gas_peer_news *news) {
    m->present--;
    gas_actor fighter;
    if (!gas_server_owned_by(m->server, news->peer, &fighter, 1)) return;
    printf("fighter %" PRIu64 " is gone: %s\n", gas_actor_key(m->world, fighter),
           gas_connection_name(news->connection));
    if (m->phase != FINISHED) gas_actor_destroy(m->world, fighter);
}

static void print_log(gas_world *world) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (notice->tag.id != game_tag(world, "State.Dead").id) continue;
        if (gas_actor_exists(world, notice->actor) &&
            !gas_has_tag(world, notice->actor, game_tag(world, OVER)))
            printf("fighter %" PRIu64 " %s\n", gas_actor_key(world, notice->actor),
                   notice->kind == GAS_NOTICE_TAG_ADDED ? "dies" : "respawns");
    }
}

static double count_deaths(gas_world *world) {
    double deaths = 0;
    for (gas_actor fighter = {0}; (fighter = gas_actor_next(world, fighter)).id;)
        deaths += game_value(world, fighter, "Deaths");
    return deaths;
}

/* Tags are replicated, so the clients need no other word of the phase. */
static void referee(match *m) {
    gas_world *world = m->world;
    if (m->phase == GATHERING && m->present >= m->players) {
        m->phase = FIGHTING;
        for (gas_actor fighter = {0}; (fighter = gas_actor_next(world, fighter)).id;)
            gas_remove_tag(world, fighter, game_tag(world, WAITING));
    } else if (m->phase == FIGHTING && (m->present < 2 || count_deaths(world) >= m->deaths)) {
        m->phase = FINISHED;
        for (gas_actor fighter = {0}; (fighter = gas_actor_next(world, fighter)).id;)
            gas_add_tag(world, fighter, game_tag(world, OVER));
        game_print_scores(world);
    }
}

static bool serve(match *m, gas_enet_listener *listener) {
    printf("listening on port %u\n", (unsigned)gas_enet_listener_port(listener));
    for (gas_time last = real_time(); m->phase != FINISHED || m->present;) {
        const gas_time elapsed = wait_for_frame(&last);
        gas_enet_listener_receive(listener);
        if (gas_server_advance(m->server, elapsed) != GAS_OK) return false;
        for (gas_peer_news news; gas_server_next_news(m->server, &news);) {
            if (news.connection == GAS_JOINED)
                welcome(m, &news);
            else if (news.had_joined)
                see_off(m, &news);
        }
        print_log(m->world);
        referee(m);
        gas_enet_listener_send(listener);
        (void)fflush(stdout);
    }
    return true;
}

int main(int count, char **arguments) {
    if (count < 4 || count > 5) {
        (void)fputs(USAGE, stderr);
        return 2;
    }
    const gas_enet_listener_desc where = {.port = number_from(arguments[1], 0),
                                          .address = arguments[4]};
    match m = {.players = number_from(arguments[2], 2), .deaths = number_from(arguments[3], 1)};
    m.world = game_create(GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED));
    m.server = gas_server_create(m.world, NULL);
    gas_error error;
    gas_enet_listener *listener = gas_enet_listener_create(m.server, &where, &error);
    if (!listener) (void)fprintf(stderr, "%s\n", error.message);
    const bool served = listener && serve(&m, listener);
    gas_enet_listener_destroy(listener);
    game_destroy(m.world);
    return !served;
}
