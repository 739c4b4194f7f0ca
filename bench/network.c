/* A server and its clients in one process, over links with a round trip of 100 ms. */
#include "bench.h"

enum { CLIENTS = 64, SEEN = 100, DELAY_FRAMES = 3, MOST_IN_FLIGHT = 128 };

typedef struct wire {
    gas_packet packets[MOST_IN_FLIGHT];
    size_t due[MOST_IN_FLIGHT];
    size_t sent, taken;
    size_t bytes;
} wire;

typedef struct seat {
    gas_world *world;
    gas_client *client;
    gas_peer peer;
    size_t first; /* It owns this actor, and sees those after it. */
    wire up, down;
} seat;

typedef struct match {
    game game;
    gas_server *server;
    seat seats[CLIENTS];
    size_t frame;
    size_t casts, hits;
    double server_time, client_time;
} match;

static void put(wire *way, const gas_packet *packet, size_t frame) {
    require(way->sent - way->taken < MOST_IN_FLIGHT, "a link");
    way->packets[way->sent % MOST_IN_FLIGHT] = *packet;
    way->due[way->sent++ % MOST_IN_FLIGHT] = frame + DELAY_FRAMES;
    way->bytes += packet->size;
}

static const gas_packet *arrival(wire *way, size_t frame) {
    const bool has_come = way->taken < way->sent && way->due[way->taken % MOST_IN_FLIGHT] <= frame;
    return has_come ? &way->packets[way->taken++ % MOST_IN_FLIGHT] : NULL;
}

static void cast(match *m, gas_world *world, size_t caster) {
    const game *g = &m->game;
    const gas_activate_desc desc = {.target = g->actors[(caster + 1) % g->count]};
    require(gas_activate(world, g->actors[caster], g->fireball, &desc, NULL) == GAS_OK, "a cast");
    m->casts++;
}

static void run_server(match *m, bool casting) {
    const game *g = &m->game;
    gas_packet packet;
    for (seat *s = m->seats; s < m->seats + CLIENTS; s++)
        for (const gas_packet *come; (come = arrival(&s->up, m->frame));)
            gas_server_receive(m->server, s->peer, come->bytes, come->size);
    for (size_t i = m->frame % HERTZ; casting && i < g->count; i += HERTZ)
        if (!gas_server_owner_of(m->server, g->actors[i]).id) cast(m, g->world, i);
    gas_server_advance(m->server, FRAME);
    while (gas_server_next_packet(m->server, &packet))
        put(&m->seats[gas_server_peer_key(m->server, packet.peer)].down, &packet, m->frame);
    m->hits += drain(g->world, GAS_NOTICE_ABILITY_COMMITTED);
}

static void run_client(match *m, seat *s, bool casting) {
    gas_packet packet;
    for (const gas_packet *come; (come = arrival(&s->down, m->frame));)
        gas_client_receive(s->client, come->bytes, come->size);
    gas_client_advance(s->client, FRAME);
    if (casting && s->first % HERTZ == m->frame % HERTZ) cast(m, s->world, s->first);
    while (gas_client_next_packet(s->client, &packet))
        put(&s->up, &packet, m->frame);
    drain(s->world, GAS_NOTICE_CONFIRMED);
}

static void play_second(match *m, bool casting) {
    m->server_time = m->client_time = 0;
    for (seat *s = m->seats; s < m->seats + CLIENTS; s++)
        s->up.bytes = s->down.bytes = 0;
    for (size_t left = HERTZ; left; left--, m->frame++) {
        const double start = nanoseconds();
        run_server(m, casting);
        const double middle = nanoseconds();
        for (seat *s = m->seats; s < m->seats + CLIENTS; s++)
            run_client(m, s, casting);
        m->server_time += middle - start;
        m->client_time += nanoseconds() - middle;
    }
}

static match *open_match(size_t actors) {
    match *m = allocate(1, sizeof *m);
    const game *g = &m->game;
    m->game = make_crowd(actors);
    m->server = gas_server_create(g->world, &(gas_server_desc){.selective = true});
    for (size_t i = 0; i < actors; i++)
        gas_grant(g->world, g->actors[i], g->fireball, NULL);
    for (size_t n = 0; n < CLIENTS; n++) {
        seat *s = &m->seats[n];
        s->world = gas_world_create(g->defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL);
        s->client = gas_client_create(s->world, NULL);
        s->peer = gas_server_add_peer(m->server, n);
        s->first = n * actors / CLIENTS;
        gas_server_set_owner(m->server, g->actors[s->first], s->peer);
        for (size_t i = 1; i < SEEN; i++)
            gas_server_set_relevant(m->server, g->actors[(s->first + i) % actors], s->peer, true);
    }
    play_second(m, false);
    return m;
}

/* Every cast has landed, and every client has seen it paid for. */
static void close_match(match *m) {
    const game *g = &m->game;
    play_second(m, false);
    require(m->hits == m->casts && m->casts == (BATCHES + 1) * g->count, "the network's casts");
    for (seat *s = m->seats; s < m->seats + CLIENTS; s++) {
        require(gas_actor_count(s->world) == SEEN, "relevance");
        for (gas_actor actor = {0}; (actor = gas_actor_next(s->world, actor)).id;)
            require(gas_value(s->world, actor, g->mana) == 1e9 - (BATCHES + 1), "replication");
        gas_world_destroy(s->world);
    }
    free_game(&m->game);
    free(m);
}

static void bench_match(const char *name, size_t actors) {
    enum { SERVER, CLIENT, DOWN, UP, FIGURES };
    static const char *const PARTS[FIGURES] = {NULL, "client", "down", "up"};
    if (!wanted(name)) return;
    double samples[FIGURES][BATCHES] = {{0}};
    match *m = open_match(actors);
    play_second(m, true);
    for (size_t batch = 0; batch < BATCHES; batch++) {
        play_second(m, true);
        samples[SERVER][batch] = m->server_time / 1000 / HERTZ;
        samples[CLIENT][batch] = m->client_time / 1000 / HERTZ / CLIENTS;
        for (const seat *s = m->seats; s < m->seats + CLIENTS; s++) {
            samples[DOWN][batch] += (double)s->down.bytes / CLIENTS;
            samples[UP][batch] += (double)s->up.bytes / CLIENTS;
        }
    }
    close_match(m);
    for (size_t i = 0; i < FIGURES; i++)
        report(name, PARTS[i], median_of(samples[i]), i < DOWN ? "us" : "B/s");
}

void bench_network(void) {
    bench_match("server_1k", 1000);
    bench_match("server_10k", 10000);
}
