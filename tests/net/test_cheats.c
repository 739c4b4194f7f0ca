/* What a server does with a client that breaks the rules. */
#include "../support/forge.h"
#include "match.h"

typedef struct order {
    float distance;
    int32_t item;
} order;

enum { PRESS = 1, RELEASE, ACTIVATE, PLACE = 7, SUBMIT = 10 };

static size_t orders;

static void obey(gas_world *in, gas_actor actor, const void *data, void *user) {
    (void)actor, (void)data, (void)user;
    orders += in == world;
}

static void begin(const gas_server_desc *desc) {
    gas_command_desc command = {"Buy",
                                GAS_STATE_WITH(order, GAS_FIELD(order, distance, FLOAT),
                                               GAS_FIELD_WITHIN(order, item, INT, 0, 9)),
                                obey, .from_clients = true};
    open_defs(NULL);
    gas_define_command(defs, &command);
    command.name = "Win";
    command.from_clients = false;
    gas_define_command(defs, &command);
    start("tags: [Cue.Bang]\n"
          "attribute_sets: {Stats: {Health: 100}}\n"
          "effects: {Hit: {modifiers: {attribute: Health, add: -1}, cues: Cue.Bang}}\n"
          "abilities: {Hit: {input: go, steps: {apply: Hit}}, Smite: {client_may: neither}}\n");
    grant(hero, "Hit"), grant(hero, "Smite"), grant(orc, "Hit");
    serve(desc);
    orders = 0;
}

/* It has done the handshake with a real client, and owns the hero. */
static forger cheat;
static player *victim;

static void send_stream(const void *bytes, size_t size) {
    const gas_packet packet = forge_data(&cheat, bytes, size);
    assert_ok(gas_server_receive(server, victim->peer, packet.bytes, packet.size));
}

static void begin_cheating(const gas_server_desc *desc) {
    gas_packet packet;
    begin(desc);
    victim = add_player(NO_LAG, hero, NULL);
    victim->asleep = true;
    gas_client_next_packet(victim->client, &packet);
    gas_server_receive(server, victim->peer, packet.bytes, packet.size);
    gas_server_next_packet(server, &packet);
    cheat = (forger){session_of(&packet)};
    send_stream(NULL, 0);
}

/* Its tick, kind, actor and lag come before the rest, which is small numbers. */
#define SEND(tick, kind, actor, ...)                                                               \
    send_command(                                                                                  \
        (const uint64_t[]){tick, kind, gas_actor_index(actor), (actor).id >> 32, 0, __VA_ARGS__},  \
        5 + COUNT(((const uint64_t[]){__VA_ARGS__})))

static void send_command(const uint64_t *numbers, size_t count) {
    unsigned char bytes[128];
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += write_number(bytes + size, numbers[i]);
    bytes[0] = (unsigned char)(size - 1);
    send_stream(bytes, size);
}

/* An ability or an input; no spec; no list of targets; a target; no source; no context. */
#define AT(target) 0, gas_actor_index(target), (target).id >> 32, 0, 0
#define ID(handle) ((handle).id & 0xFFFFFF)
#define COMMAND(name) ((gas_command){handle_of(GAS_KIND_COMMAND, name)})

/* The next tick drops one thing for this reason, and does nothing else. */
static void assert_dropped(gas_drop why) {
    gas_world *twin = another_world(NULL);
    gas_snapshot *before = gas_snapshot_create(world);
    const uint64_t dropped = server_view(victim).dropped[why];
    gas_restore(twin, before);
    gas_snapshot_destroy(before);
    gas_advance(twin, FRAME);
    frame();
    assert_int_equal(server_view(victim).dropped[why], dropped + 1);
    assert_ok(gas_world_compare(world, twin));
    assert_int_equal(errors + orders, 0);
}

TEST(a_forged_command_that_keeps_the_rules_is_done) {
    begin_cheating(NULL);
    SEND(0, ACTIVATE, hero, ID(ABILITY("Hit")), 0, AT(orc));
    SEND(0, SUBMIT, hero, ID(COMMAND("Buy")), 0, UINT64_C(2) * 9);
    frame();
    assert_true(value(orc, "Health") == 99 && orders == 1 && server_view(victim).commands == 2);
}

TEST(a_command_for_another_actor_or_in_its_name_is_dropped) {
    begin_cheating(NULL);
    SEND(0, ACTIVATE, orc, ID(ABILITY("Hit")), 0, AT(hero));
    assert_dropped(GAS_DROP_FOREIGN);
    SEND(0, ACTIVATE, hero, ID(ABILITY("Hit")), 0, 0, 0, gas_actor_index(orc), 1, 0);
    assert_dropped(GAS_DROP_FOREIGN);
    SEND(0, ACTIVATE, hero, ID(ABILITY("Hit")), 0, 0, 0, 0, 1, gas_actor_index(orc), 1, 0);
    assert_dropped(GAS_DROP_FOREIGN);
    send_command((const uint64_t[]){0, SUBMIT, 0, 0, ID(COMMAND("Buy")), 0, 0}, 7);
    assert_dropped(GAS_DROP_FOREIGN);
}

TEST(what_is_not_for_clients_is_dropped) {
    begin_cheating(NULL);
    SEND(0, SUBMIT, hero, ID(COMMAND("Win")), 0, 0);
    assert_dropped(GAS_DROP_FORBIDDEN);
    SEND(0, ACTIVATE, hero, ID(ABILITY("Smite")), 0, AT(orc));
    assert_dropped(GAS_DROP_FORBIDDEN);
    send_command((const uint64_t[]){0, PLACE, gas_actor_index(hero), 1, 0}, 5);
    assert_dropped(GAS_DROP_FORBIDDEN);
}

TEST(a_malformed_command_is_dropped_and_the_next_is_read) {
    begin_cheating(NULL);
    SEND(0, ACTIVATE, hero, 99, 0, AT(orc));
    assert_dropped(GAS_DROP_MALFORMED);
    SEND(0, PRESS, hero, ID(INPUT("go")), AT(orc), 0);
    assert_dropped(GAS_DROP_MALFORMED);
    SEND(0, SUBMIT, hero, ID(COMMAND("Buy")), 0, UINT64_C(2) * 10);
    assert_dropped(GAS_DROP_MALFORMED);
    /* The distance is a float that is not a number. */
    send_stream((const unsigned char[]){12, 0, SUBMIT, 1, 1, 0, (unsigned char)ID(COMMAND("Buy")),
                                        1, 0, 0, 0xC0, 0x7F, 0},
                13);
    assert_dropped(GAS_DROP_MALFORMED);
    SEND(0, PRESS, hero, ID(INPUT("go")), AT(orc));
    frame();
    assert_near(value(orc, "Health"), 99);
}

TEST(none_of_the_commands_that_only_recordings_have_is_taken_from_a_client) {
    enum { FIRST = 19, PAST_THE_LAST = 120 };
    begin_cheating(NULL);
    for (uint64_t kind = FIRST; kind < PAST_THE_LAST; kind++) {
        send_command((const uint64_t[]){kind - FIRST, kind, gas_actor_index(hero), 1, 0}, 5);
        frame();
    }
    const gas_connection_info seen = server_view(victim);
    assert_int_equal(seen.dropped[GAS_DROP_FORBIDDEN] + seen.dropped[GAS_DROP_MALFORMED],
                     PAST_THE_LAST - FIRST);
    assert_int_equal(seen.commands, 0);
}

TEST(a_command_outside_the_window_is_dropped_unless_it_is_a_release) {
    begin_cheating(NULL);
    SEND(61, PRESS, hero, ID(INPUT("go")), AT(orc));
    assert_dropped(GAS_DROP_UNTIMELY);
    play_for(1);
    SEND(0, PRESS, hero, ID(INPUT("go")), AT(orc));
    assert_dropped(GAS_DROP_UNTIMELY);
    SEND(0, RELEASE, hero, ID(INPUT("go")));
    frame();
    assert_int_equal(times_served(GAS_NOTICE_INPUT_RELEASED), 1);
}

TEST(a_command_at_a_target_that_has_gone_is_dropped) {
    begin_cheating(NULL);
    gas_actor_destroy(world, orc);
    SEND(0, ACTIVATE, hero, ID(ABILITY("Hit")), 0, AT(orc));
    assert_dropped(GAS_DROP_STALE);
}

static bool is_near(gas_world *in, const gas_asked *asked, void *user) {
    (void)user;
    assert_true(asked->kind == GAS_ASKED_ACTIVATE && asked->ability.id == ABILITY("Hit").id &&
                asked->targets.count == 1 && asked->peer.id == victim->peer.id);
    return gas_placement_of(in, asked->targets.items[0].actor).position.x < 5;
}

TEST(the_game_may_reject_a_target) {
    begin_cheating(&(gas_server_desc){.validate = is_near});
    place(orc, 9, 0);
    SEND(0, ACTIVATE, hero, ID(ABILITY("Hit")), 0, AT(orc));
    assert_dropped(GAS_DROP_REJECTED);
    place(orc, 1, 0);
    SEND(0, ACTIVATE, hero, ID(ABILITY("Hit")), 0, AT(orc));
    frame();
    assert_near(value(orc, "Health"), 99);
}

TEST(floods_of_commands_and_of_packets_are_cut_to_their_rates) {
    begin_cheating(&(gas_server_desc){.max_commands = 10, .max_packets = 30});
    for (int i = 0; i < 28; i++)
        SEND(0, ACTIVATE, hero, ID(ABILITY("Hit")), 0, AT(orc));
    const gas_packet extra = forge_data(&cheat, NULL, 0);
    assert_status(gas_server_receive(server, victim->peer, extra.bytes, extra.size), GAS_REFUSED);
    frame();
    assert_near(value(orc, "Health"), 90);
    assert_int_equal(server_view(victim).dropped[GAS_DROP_FLOODING], 18 + 1);
    play_for(0.5);
    assert_ok(gas_server_receive(server, victim->peer, extra.bytes, extra.size));
}

static void assert_packet_dropped(const void *bytes, size_t size, gas_drop why) {
    const uint64_t hash = gas_world_hash(world);
    const gas_connection_info before = server_view(victim);
    assert_status(gas_server_receive(server, victim->peer, bytes, size), GAS_REFUSED);
    assert_int_equal(server_view(victim).dropped[why], before.dropped[why] + 1);
    assert_true(server_view(victim).packets_received == before.packets_received &&
                gas_world_hash(world) == hash);
}

TEST(a_damaged_repeated_or_oversized_packet_is_dropped) {
    static const unsigned char LARGE[GAS_MAX_PACKET_BYTES + 1];
    begin_cheating(NULL);
    const unsigned char hit[] = {12, 0, ACTIVATE, 1, 1, 0, (unsigned char)ID(ABILITY("Hit")),
                                 0,  0, 2,        1, 0, 0};
    gas_packet packet = forge_data(&cheat, hit, sizeof hit);
    for (size_t bit = 0; bit < 8 * packet.size; bit++) {
        packet.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        assert_packet_dropped(packet.bytes, packet.size, GAS_DROP_MALFORMED);
        packet.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
    for (size_t size = 0; size < packet.size; size++)
        assert_packet_dropped(packet.bytes, size, GAS_DROP_MALFORMED);
    assert_packet_dropped(LARGE, sizeof LARGE, GAS_DROP_OVERSIZED);
    assert_ok(gas_server_receive(server, victim->peer, packet.bytes, packet.size));
    assert_packet_dropped(packet.bytes, packet.size, GAS_DROP_REPLAYED);
    for (int i = 0; i < 100; i++)
        send_stream(NULL, 0);
    assert_packet_dropped(packet.bytes, packet.size, GAS_DROP_REPLAYED);
    frame();
    assert_near(value(orc, "Health"), 99);
}

TEST(another_connections_packet_is_dropped) {
    begin_cheating(NULL);
    const gas_packet packet = forge_data(&cheat, NULL, 0);
    victim = join(NO_LAG, orc);
    assert_packet_dropped(packet.bytes, packet.size, GAS_DROP_MALFORMED);
}

TEST(a_command_past_the_limit_ends_the_connection) {
    unsigned char length[10];
    begin_cheating(NULL);
    send_stream(length, write_number(length, 16 * 1024 + 1));
    assert_dropped(GAS_DROP_OVERSIZED);
    assert_int_equal(server_view(victim).connection, GAS_BROKEN);
}

static void keep_busy(int frames) {
    for (int i = 0; i < frames && server_view(victim).connection == GAS_JOINED; i++) {
        for (gas_actor actor = hero; (actor = gas_actor_next(world, actor)).id;)
            gas_set_base(world, actor, ATTRIBUTE("Health"), i);
        send_stream(NULL, 0);
        frame();
        link_close(&victim->down);
    }
}

TEST(a_client_that_never_acknowledges_holds_bounded_memory_until_it_times_out) {
    begin_cheating(&(gas_server_desc){.timeout = 60 * GAS_SECOND});
    for (int i = 0; i < 50; i++)
        spawn(world, 0);
    keep_busy(600);
    const size_t bytes = gas_server_bytes(server);
    keep_busy(2400);
    assert_true(server_view(victim).connection == GAS_JOINED && gas_server_bytes(server) == bytes);
    keep_busy(700);
    assert_string_equal(server_view(victim).why, "the client stopped acknowledging");
    assert_true(gas_server_bytes(server) < bytes);
}

TEST(notices_that_pile_up_end_the_connection) {
    begin_cheating(&(gas_server_desc){.timeout = 600 * GAS_SECOND});
    for (int i = 0; i < 2000 && server_view(victim).connection == GAS_JOINED; i++) {
        for (int hits = 0; hits < 30; hits++)
            apply(hero, "Hit");
        keep_busy(1);
        assert_in_range(server_view(victim).bytes_waiting, 0, 1200000);
    }
    assert_contains(server_view(victim).why, "1 MB");
}

TEST(a_client_is_told_of_a_command_that_it_cannot_send) {
    begin(NULL);
    player *me = join(FAIR, hero);
    assert_status(gas_submit(me->world, hero, COMMAND("Win"), NULL), GAS_ERROR_NOT_ALLOWED);
    assert_contains(last_error.message, "from_clients");
    gas_submit(me->world, hero, COMMAND("Buy"), &(order){NAN, 0});
    assert_contains(last_error.message, "not sent");
    assert_ok(gas_submit(me->world, hero, COMMAND("Buy"), &(order){1, 2}));
    play_for(0.3);
    assert_true(orders == 1 && client_view(me).commands == 1);
}
