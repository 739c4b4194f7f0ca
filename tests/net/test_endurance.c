/* Servers and clients that run for a long time, under hosts that take nothing that they need not.
 * GASKIT_MINUTES=1440 makes each game a day. */
#include "../support/stage.h"

#define TICK (GAS_SECOND / 60)
enum { TICKS_A_MINUTE = 3600 };

static const char CONTENT[] =
    "stock: combat\n"
    "tags: [Fly]\n"
    "effects: {Strike: {executions: stock.damage}}\n"
    "abilities:\n"
    "  Shot: {input: fire, native: stock.Projectile, uses: [Strike, Flight]}\n"
    "  Flight: {native: stock.Flight, uses: Fly, numbers: [10, 0.3]}\n";

typedef struct habits {
    uint64_t served; /* The notices that each side's world asks for. */
    uint64_t shown;
    gas_network_step_callback *step;
    bool players_leave;
} habits;

static gas_server *server;
static gas_client *client;
static gas_peer peer;

static void exchange(void) {
    gas_packet packet;
    assert_ok(gas_server_advance(server, TICK));
    while (gas_server_next_packet(server, &packet))
        if (packet.peer.id == peer.id) gas_client_receive(client, packet.bytes, packet.size);
    assert_ok(gas_client_advance(client, TICK));
    while (gas_client_next_packet(client, &packet))
        gas_server_receive(server, peer, packet.bytes, packet.size);
}

static void seat_new_player(void) {
    if (hero.id) assert_ok(gas_actor_destroy(world, hero));
    peer = gas_server_add_peer(server, 1);
    assert_true(peer.id);
    hero = spawn(world, peer.id);
    assert_ok(gas_add_attributes(world, hero, SET("Combat")));
    grant(hero, "Shot");
    assert_ok(gas_server_set_owner(server, hero, peer));
}

static void play_tick(const habits *host, uint64_t tick) {
    gas_world *shown = gas_client_world(client);
    if (host->players_leave && tick % 120 == 119) {
        assert_ok(gas_server_dismiss(server, peer, NULL));
        seat_new_player();
        assert_ok(gas_client_rejoin(client));
    }
    if (tick % 6 == 0 && gas_client_standing_of(client, hero) == GAS_OWNED)
        gas_press(shown, hero, INPUT("fire"), NULL);
    gas_set_base(world, orc, ATTRIBUTE("Health"), 100);
    gas_apply(world, orc, EFFECT("Strike"), &(gas_apply_desc){.source = hero}, NULL);
    place(orc, (float)(tick % 100), 0);
    exchange();
}

/* The first three minutes fill whatever is bounded. */
static void assert_flat(habits host) {
    counted_memory memory = {0};
    start(CONTENT);
    gas_world_desc desc = {.notices = host.served, .allocator = counting(&memory)};
    world = another_world(&desc);
    desc.notices = host.shown;
    server = gas_server_create(world, &(gas_server_desc){.step = host.step, .max_peers = 4});
    client = gas_client_create(another_world(&desc), &(gas_client_desc){.step = host.step});
    orc = spawn(world, ORC);
    assert_ok(gas_add_attributes(world, orc, SET("Combat")));
    hero.id = 0;
    seat_new_player();
    size_t settled = 0;
    const uint64_t ticks = setting("GASKIT_MINUTES", 8) * TICKS_A_MINUTE;
    for (uint64_t tick = 0; tick < ticks; tick++) {
        if (tick == (uint64_t)3 * TICKS_A_MINUTE) settled = memory.bytes;
        play_tick(&host, tick);
    }
    printf("# %zu bytes after 3 minutes, and %zu at the end\n", settled, memory.bytes);
    assert_in_range(memory.bytes, 1, settled + 4096);
    if (!host.players_leave) assert_int_equal(gas_client_connection(client), GAS_JOINED);
    const size_t reported = errors;
    clean_up_now();
    errors = reported;
}

static void ignore_step(const gas_network_step *step) {
    (void)step;
}

TEST(sides_that_ask_for_no_notices_run_in_flat_memory) {
    assert_flat((habits){0});
    assert_int_equal(errors, 0);
}

TEST(a_client_that_never_takes_its_notices_is_told_and_both_sides_run_in_flat_memory) {
    assert_flat((habits){.shown = GAS_NOTICES_ALL});
    assert_true(errors > 0);
}

TEST(sides_that_have_their_notices_only_in_step_run_in_flat_memory_with_no_error) {
    assert_flat((habits){GAS_NOTICES_ALL, GAS_NOTICES_ALL, ignore_step});
    assert_int_equal(errors, 0);
}

TEST(players_come_and_go_in_flat_memory_though_the_host_never_takes_the_news) {
    assert_flat((habits){.players_leave = true});
    assert_true(errors > 0);
}

static void start_match(void) {
    world = another_world(NULL);
    server = gas_server_create(world, NULL);
    client = gas_client_create(another_world(NULL), NULL);
    hero.id = 0;
    seat_new_player();
    for (int tick = 0; tick < 30; tick++)
        exchange();
}

static gas_packet fire(void) {
    gas_packet packet;
    assert_ok(gas_press(gas_client_world(client), hero, INPUT("fire"), NULL));
    assert_ok(gas_client_advance(client, TICK));
    assert_true(gas_client_next_packet(client, &packet));
    return packet;
}

TEST(a_packet_of_an_earlier_match_is_refused_by_both_sides) {
    start(CONTENT);
    start_match();
    const gas_packet sent_up = fire();
    gas_packet sent_down;
    assert_ok(gas_server_advance(server, 2 * TICK));
    assert_true(gas_server_next_packet(server, &sent_down));
    start_match();
    assert_status(gas_server_receive(server, peer, sent_up.bytes, sent_up.size), GAS_REFUSED);
    assert_status(gas_client_receive(client, sent_down.bytes, sent_down.size), GAS_REFUSED);
}

TEST(the_seeds_of_a_connection_do_not_reach_the_state) {
    uint64_t hashes[2];
    start(CONTENT);
    for (size_t match = 0; match < COUNT(hashes); match++) {
        start_match();
        const gas_packet packet = fire();
        assert_ok(gas_server_receive(server, peer, packet.bytes, packet.size));
        for (int tick = 0; tick < 10; tick++)
            exchange();
        assert_int_equal(gas_actor_count(world), 2);
        hashes[match] = gas_world_hash(world);
    }
    assert_true(hashes[0] == hashes[1]);
}
