#include "../support/forge.h"
#include "match.h"

static const char CONTENT[] =
    "tags: [Burning, Cue.Fire]\n"
    "attribute_sets: {Stats: {Health: 100}}\n"
    "effects: {Burn: {duration: 30, grants_tags: Burning, cues: Cue.Fire}}\n"
    "abilities: {Ignite: {steps: {apply: Burn, to: self}}}\n";

static void begin(const gas_server_desc *desc) {
    start(CONTENT);
    grant(hero, "Ignite");
    serve(desc);
}

static const char *news(void) {
    for (gas_peer_news item; gas_server_next_news(server, &item);)
        note("%d:%s", (int)item.key, gas_connection_name(item.connection));
    return take_notes();
}

IN_ALL_WEATHERS(a_late_joiner_gets_the_whole_state_and_the_cues_that_are_on) {
    begin(NULL);
    apply(orc, "Burn");
    play_for(5);
    player *me = add_player(sky, hero, NULL);
    play_for(3);
    assert_string_equal(news(), "1:joined");
    assert_string_equal(told(me, GAS_NOTICES_ALL),
                        "hero appears; orc appears; orc gains tag Burning; "
                        "orc starts cue Cue.Fire");
    assert_agrees(me);
}

IN_ALL_WEATHERS(joining_again_tells_the_host_only_what_differs) {
    begin(NULL);
    apply(hero, "Burn");
    player *me = join(sky, hero);
    gas_server_end_peer(server, me->peer, GAS_LEFT, NULL);
    gas_actor_destroy(world, orc);
    spawn(world, 0), spawn(world, 7);
    gas_actor_destroy(world, gas_actor_at(world, gas_actor_index(orc)));
    reconnect(me);
    gas_server_set_owner(server, hero, me->peer);
    play_for(3);
    assert_string_equal(told(me, GAS_NOTICES_ALL), "actor 7 appears; orc is destroyed");
    ask(me, "Ignite", OWNER);
    play_for(1);
    assert_int_equal(stacks(hero, "Burn"), 2);
    assert_agrees(me);
}

/* Gives why a client of this content cannot join. */
static const char *refusal_of(const char *from, const char *to) {
    static char why[400];
    char content[sizeof CONTENT + 100];
    const char *at = strstr(CONTENT, from);
    (void)snprintf(content, sizeof content, "%.*s%s%s", (int)(at - CONTENT), CONTENT, to,
                   at + strlen(from));
    gas_defs *other = gas_defs_create(NULL, NULL);
    gas_read_content(other, content, strlen(content), "other.yaml", NULL, NULL);
    assert_ok(gas_defs_freeze(other));
    gas_world *side = gas_world_create(other, NULL, NULL);
    gas_client *client = gas_client_create(side, NULL);
    gas_packet packet;
    gas_connection_info info;
    assert_true(gas_client_next_packet(client, &packet));
    const size_t hello = packet.size;
    gas_server_receive(server, gas_server_add_peer(server, 0), packet.bytes, packet.size);
    assert_true(gas_server_next_packet(server, &packet) && packet.size <= hello);
    gas_client_receive(client, packet.bytes, packet.size);
    gas_client_read(client, &info);
    assert_int_equal(info.connection, GAS_MISMATCH);
    (void)snprintf(why, sizeof why, "%s", info.why);
    gas_world_destroy(side);
    gas_defs_destroy(other);
    return why;
}

TEST(a_client_of_other_content_is_told_what_differs) {
    begin(NULL);
    assert_string_equal(refusal_of("30", "31"),
                        "the server has other content: effect 'Burn' differs");
    assert_string_equal(news(), "0:mismatch");
    assert_contains(refusal_of("Burning,", "Burning, Wet,"), "tag 'Wet' is not on the server");
    assert_contains(refusal_of("{Ignite: {steps: {apply: Burn, to: self}}}", "{}"),
                    "the ability definitions differ (0 here, 1 on the server)");
    assert_contains(refusal_of("100", "99"), "attribute 'Stats.Health' differs");
    assert_contains(refusal_of("tags:", "redirects: {Old: Burning}\ntags:"), "the redirects");
    assert_contains(refusal_of("tags:", "formulas: {Dose: 2 * level}\ntags:"),
                    "formula 'Dose' is not on the server");
    assert_contains(refusal_of("tags:", "constants: {Dose: 2}\ntags:"),
                    "'Dose' is not on the server");
}

TEST(each_side_is_told_of_another_protocol) {
    gas_packet packet;
    begin(NULL);
    player *me = add_player(NO_LAG, hero, NULL);
    gas_client_next_packet(me->client, &packet);
    const uint64_t nonce = nonce_of(&packet);
    packet.bytes[PACKET_HEADER_BYTES] = 9;
    seal(&packet, 0);
    gas_server_receive(server, me->peer, packet.bytes, packet.size);
    assert_contains(server_view(me).why, "the client has version 9 of the protocol");
    packet = (gas_packet){.size = 7, .bytes = {0, 0, 0, 0, REFUSAL, GAS_MISMATCH, 9}};
    seal(&packet, nonce);
    gas_client_receive(me->client, packet.bytes, packet.size);
    assert_contains(client_view(me).why, "the server has version 9 of the protocol");
}

IN_ALL_WEATHERS(a_dismissed_client_learns_why) {
    begin(NULL);
    player *me = join(sky, hero);
    ask(me, "Ignite", OWNER);
    assert_ok(gas_server_dismiss(server, me->peer, "caf\xC3\xA9 \x1B[2Jis\xFF closed"));
    play_for(0.9);
    assert_int_equal(client_view(me).connection, GAS_DISMISSED);
    assert_string_equal(client_view(me).why, "caf\xC3\xA9 [2Jis closed");
    assert_int_equal(predictions_waiting(&me->mind), 0);
}

TEST(a_peer_that_has_left_lasts_until_its_news_is_taken_and_a_second_more) {
    gas_actor owned;
    begin(&(gas_server_desc){.max_peers = 1});
    player *me = join(FAIR, hero);
    assert_false(gas_server_add_peer(server, 2).id);
    assert_contains(gas_world_error(world)->message, "max_peers");
    assert_ok(gas_client_leave(me->client));
    play_for(3);
    assert_string_equal(news(), "1:joined 1:left");
    play_for(0.5);
    assert_true(gas_server_owned_by(server, me->peer, &owned, 1) == 1 && owned.id == hero.id);
    play_for(0.6);
    assert_false(gas_server_has_peer(server, me->peer) || gas_server_owner_of(server, hero).id ||
                 gas_server_next_peer(server, (gas_peer){0}).id);
    assert_status(gas_server_set_owner(server, hero, me->peer), GAS_ERROR_STALE_HANDLE);
    assert_true(gas_server_add_peer(server, 2).id);
}

TEST(each_side_gives_up_on_silence_and_the_client_stops_at_the_window) {
    begin(&(gas_server_desc){.timeout = 2 * GAS_SECOND});
    player *me = join(FAIR, hero);
    set_weather(me, (weather){.loss = 100});
    play_for(1.9);
    assert_true(gas_now(me->world) == gas_client_confirmed_time(me->client) + GAS_SECOND);
    assert_string_equal(news(), "1:joined");
    play_for(0.3);
    assert_string_equal(news(), "1:timed_out");
    play_for(8);
    assert_int_equal(client_view(me).connection, GAS_TIMED_OUT);
}

TEST(a_link_that_comes_back_goes_on_where_it_was) {
    begin(NULL);
    player *me = join(FAIR, hero);
    set_weather(me, (weather){.loss = 100});
    apply(orc, "Burn");
    play_for(6);
    set_weather(me, FAIR);
    play_for(3);
    assert_agrees(me);
    assert_in_range(gas_now(me->world) - gas_now(world), 2 * FRAME, 10 * FRAME);
}

static gas_time lead_after(player *me, double seconds) {
    for (gas_time left = gas_seconds(seconds); left > 0; left -= FRAME) {
        const gas_time before = gas_now(me->world);
        frame();
        assert_in_range(gas_now(me->world) - before, 0, 2 * FRAME);
    }
    return gas_now(me->world) - gas_now(world);
}

TEST(the_client_drifts_to_the_lead_that_its_link_needs) {
    begin(NULL);
    player *me = join(FAIR, hero);
    assert_in_range(lead_after(me, 1), 2 * FRAME, 4 * FRAME);
    assert_in_range(client_view(me).round_trip, 4 * FRAME, 6 * FRAME);
    assert_in_range(server_view(me).round_trip, 4 * FRAME, 6 * FRAME);
    me->up.weather.delay = 150 * GAS_MILLISECOND;
    assert_in_range(lead_after(me, 6), 8 * FRAME, 10 * FRAME);
    me->up.weather.delay = 0;
    assert_in_range(lead_after(me, 8), 0, 2 * FRAME);
}

static void run_fast(player *me) {
    gas_client_advance(me->client, FRAME / 50);
}

TEST(a_clock_that_runs_two_percent_fast_keeps_pace) {
    begin(NULL);
    player *me = join(FAIR, hero);
    me->play = run_fast;
    play_for(30);
    assert_in_range(gas_now(me->world) - gas_now(world), 2 * FRAME, 6 * FRAME);
}

TEST(a_client_cannot_be_saved_restored_or_advanced_by_hand) {
    gas_blob save;
    begin(NULL);
    player *me = join(FAIR, hero);
    assert_status(gas_save_world(me->world, &save), GAS_ERROR_NOT_ALLOWED);
    assert_status(gas_start_recording(me->world, NULL), GAS_ERROR_NOT_ALLOWED);
    assert_null(gas_snapshot_create(me->world));
    assert_status(gas_advance(me->world, FRAME), GAS_ERROR_NOT_ALLOWED);
    assert_contains(last_error.message, "gas_client_advance");
    assert_null(gas_server_create(me->world, NULL));
    assert_null(gas_client_create(world, NULL));
    assert_status(gas_reload(world, defs, NULL), GAS_ERROR_NOT_ALLOWED);
    assert_ok(gas_client_destroy(me->client));
    assert_true(!gas_actor_count(me->world) && spawn(me->world, 1).id);
    assert_ok(gas_world_validate(me->world));
}

static void meddle(const gas_network_step *step) {
    gas_packet packet;
    assert_status(gas_server_advance(server, FRAME), GAS_ERROR_NOT_ALLOWED);
    assert_status(gas_server_destroy(server), GAS_ERROR_NOT_ALLOWED);
    assert_status(gas_world_destroy(step->world), GAS_ERROR_NOT_ALLOWED);
    assert_false(gas_server_next_packet(server, &packet));
    assert_ok(gas_server_set_relevant(server, orc, (gas_peer){0}, false));
}

TEST(bad_settings_and_calls_from_a_step_are_refused) {
    start(CONTENT);
    assert_rejected(gas_server_create(world, &(gas_server_desc){.tick = 1}), GAS_ERROR_BAD_NUMBER,
                    "tick");
    assert_rejected(gas_server_create(world, &(gas_server_desc){.send_every = 61}),
                    GAS_ERROR_BAD_NUMBER, "send_every");
    assert_rejected(gas_server_create(world, &(gas_server_desc){.max_peers = 65536}),
                    GAS_ERROR_BAD_NUMBER, "max_peers");
    serve(&(gas_server_desc){.step = meddle});
    assert_rejected(gas_server_advance(server, -1), GAS_ERROR_BAD_NUMBER, "elapsed");
    assert_rejected(gas_server_receive(server, (gas_peer){0}, "", 0), GAS_ERROR_ZERO_HANDLE,
                    "peer");
    assert_status(gas_server_advance(NULL, FRAME), GAS_ERROR_NULL);
    assert_status(gas_client_advance(NULL, FRAME), GAS_ERROR_NULL);
    frame();
    assert_false(gas_server_is_relevant(server, orc, (gas_peer){0}));
}

/* ---- Memory ---- */

typedef struct pair {
    gas_world *worlds[2];
    gas_server *server;
    gas_client *client;
    gas_peer peer;
    gas_actor actor;
} pair;

static pair connect_pair(counted_memory *memory) {
    const gas_world_desc desc = {.notices = GAS_NOTICES_ALL, .allocator = counting(memory)};
    pair p = {{gas_world_create(defs, &desc, NULL), gas_world_create(defs, &desc, NULL)}};
    p.server = gas_server_create(p.worlds[0], NULL);
    p.client = gas_client_create(p.worlds[1], NULL);
    p.peer = gas_server_add_peer(p.server, 0);
    p.actor = spawn(p.worlds[0], HERO);
    gas_grant(p.worlds[0], p.actor, ABILITY("Ignite"), NULL);
    gas_server_set_owner(p.server, p.actor, p.peer);
    return p;
}

static void play_pair(const pair *p, int frames) {
    gas_packet packet;
    for (int i = 0; i < frames; i++) {
        if (i % 6 == 0) gas_remove_effects(p->worlds[0], p->actor, NULL);
        if (i % 6 == 0) gas_actor_destroy(p->worlds[0], gas_actor_find(p->worlds[0], ORC));
        if (i % 6 == 3) spawn(p->worlds[0], ORC);
        if (i % 6 == 3) gas_activate(p->worlds[1], p->actor, ABILITY("Ignite"), NULL, NULL);
        while (gas_client_next_packet(p->client, &packet))
            gas_server_receive(p->server, p->peer, packet.bytes, packet.size);
        gas_server_advance(p->server, FRAME);
        while (gas_server_next_packet(p->server, &packet))
            gas_client_receive(p->client, packet.bytes, packet.size);
        gas_client_advance(p->client, FRAME);
        gas_take_notices(p->worlds[0]);
        gas_take_notices(p->worlds[1]);
    }
}

static void close_pair(const pair *p, const counted_memory *memory) {
    gas_world_destroy(p->worlds[0]);
    gas_world_destroy(p->worlds[1]);
    assert_int_equal(memory->bytes, 0);
}

TEST(steady_play_allocates_nothing_on_either_side) {
    counted_memory memory = {0};
    start(CONTENT);
    const pair p = connect_pair(&memory);
    play_pair(&p, 1200);
    const size_t allocations = memory.allocations;
    play_pair(&p, 1200);
    assert_int_equal(memory.allocations, allocations);
    assert_int_equal(gas_client_connection(p.client), GAS_JOINED);
    close_pair(&p, &memory);
}

TEST(running_out_of_memory_anywhere_leaks_nothing) {
    start(CONTENT);
    size_t broken = 0;
    for (size_t fail_from = 1;; fail_from++) {
        counted_memory memory = {.fail_from = fail_from};
        const pair p = connect_pair(&memory);
        play_pair(&p, 24);
        broken += p.client && gas_client_connection(p.client) == GAS_BROKEN;
        const bool enough = memory.allocations < fail_from;
        close_pair(&p, &memory);
        if (enough) break;
    }
    assert_true(broken > 10);
}

IN_ALL_WEATHERS(a_dismissed_client_first_gets_all_that_happened_and_is_obeyed_no_more) {
    begin(NULL);
    player *me = join(sky, hero);
    news();
    gas_set_base(world, orc, ATTRIBUTE("Health"), 7);
    ask(me, "Ignite", OWNER);
    assert_ok(gas_server_dismiss(server, me->peer, "the match is over"));
    play_for(1.9);
    assert_int_equal(client_view(me).connection, GAS_DISMISSED);
    assert_near(seen(me, orc, "Health"), 7);
    assert_false(has(hero, "Burning"));
    assert_contains(news(), ":dismissed");
}

TEST(a_dismissed_client_that_is_silent_ends_after_the_window) {
    begin(&(gas_server_desc){.window = GAS_SECOND / 2});
    player *me = join(FAIR, hero);
    me->asleep = true;
    assert_ok(gas_server_dismiss(server, me->peer, NULL));
    play_for(0.4);
    assert_int_equal(server_view(me).connection, GAS_JOINED);
    play_for(0.2);
    assert_int_equal(server_view(me).connection, GAS_DISMISSED);
    assert_int_equal(gas_server_definition(server)->max_peers, 64);
}

TEST(a_transport_says_how_a_connection_ended_and_the_first_ending_stands) {
    begin(NULL);
    player *me = join(FAIR, hero);
    assert_status(gas_client_end(me->client, GAS_JOINED, NULL), GAS_ERROR_INVALID);
    assert_status(gas_server_end_peer(server, me->peer, GAS_JOINING, NULL), GAS_ERROR_INVALID);
    assert_ok(gas_client_end(me->client, GAS_TIMED_OUT, "the relay is down"));
    assert_ok(gas_client_end(me->client, GAS_BROKEN, NULL));
    assert_ok(gas_server_end_peer(server, me->peer, GAS_LEFT, "closed"));
    assert_int_equal(client_view(me).connection, GAS_TIMED_OUT);
    assert_string_equal(client_view(me).why, "the relay is down");
    assert_int_equal(server_view(me).connection, GAS_LEFT);
}
