#include "match.h"

gas_server *server;
gas_time wall_clock;
uint64_t dice;

static player players[8];
static size_t player_count;
static size_t served[GAS_NOTICE_KIND_COUNT];

static void end_match(void *subject) {
    (void)subject;
    for (; player_count; player_count--) {
        player *who = &players[player_count - 1];
        link_close(&who->up);
        link_close(&who->down);
        forget_belief(&who->mind);
        free(who->heard);
    }
}

void serve(const gas_server_desc *desc) {
    server = gas_server_create(world, desc);
    assert_non_null(server);
    wall_clock = 0;
    memset(served, 0, sizeof served);
    after_test(end_match, NULL);
}

void set_weather(player *who, weather sky) {
    who->up.weather = who->down.weather = sky;
}

player *add_player(weather sky, gas_actor owned, const gas_client_desc *desc) {
    player *who = &players[player_count++];
    *who = (player){another_world(NULL), .peer = gas_server_add_peer(server, player_count)};
    who->client = gas_client_create(who->world, desc);
    assert_true(who->client && who->peer.id);
    who->up.dice = 16 * dice + player_count;
    who->down.dice = ~who->up.dice;
    set_weather(who, sky);
    if (owned.id) assert_ok(gas_server_set_owner(server, owned, who->peer));
    return who;
}

player *join(weather sky, gas_actor owned) {
    player *who = add_player(sky, owned, NULL);
    for (int i = 0; i < 600 && gas_client_connection(who->client) == GAS_JOINING; i++)
        frame();
    assert_int_equal(gas_client_connection(who->client), GAS_JOINED);
    play_for(sky.loss ? 1 : 0.25);
    who->heard_count = 0;
    return who;
}

void reconnect(player *who) {
    who->peer = gas_server_add_peer(server, 0);
    assert_ok(gas_client_rejoin(who->client));
}

void take_in_notices(player *who) {
    const gas_notices notices = gas_take_notices(who->world);
    believe(&who->mind, who->world, notices);
    if (!is_borne_out(&who->mind, who->world)) fail_msg("%s", who->mind.fault);
    gas_notice *more = realloc(who->heard, (who->heard_count + notices.count + 1) * sizeof *more);
    if (!more) abort();
    who->heard = more;
    for (size_t i = 0; i < notices.count; i++) {
        more[who->heard_count] = *gas_notice_at(notices, i);
        more[who->heard_count++].context = NULL;
    }
}

static void run_server(void) {
    gas_packet packet;
    for (player *who = players; who < players + player_count; who++)
        while (link_receive(&who->up, &packet, wall_clock))
            if (gas_server_has_peer(server, who->peer))
                gas_server_receive(server, who->peer, packet.bytes, packet.size);
    assert_ok(gas_server_advance(server, FRAME));
    while (gas_server_next_packet(server, &packet))
        for (player *who = players; who < players + player_count; who++)
            if (who->peer.id == packet.peer.id) link_send(&who->down, &packet, wall_clock);
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++)
        served[gas_notice_at(notices, i)->kind]++;
}

static void run_client(player *who) {
    gas_packet packet;
    while (link_receive(&who->down, &packet, wall_clock))
        gas_client_receive(who->client, packet.bytes, packet.size);
    assert_ok(gas_client_advance(who->client, FRAME));
    if (who->play) who->play(who);
    if (gas_world_validate(who->world) != GAS_OK)
        fail_msg("%s", gas_world_error(who->world)->message);
    take_in_notices(who);
}

/* What a test has done on a client since the last frame was that frame's input. */
void frame(void) {
    gas_packet packet;
    for (player *who = players; who < players + player_count; who++)
        while (!who->asleep && gas_client_next_packet(who->client, &packet))
            link_send(&who->up, &packet, wall_clock);
    wall_clock += FRAME;
    run_server();
    for (player *who = players; who < players + player_count; who++)
        if (!who->asleep) run_client(who);
}

void play_for(double seconds) {
    for (gas_time left = gas_seconds(seconds); left > 0; left -= FRAME)
        frame();
}

const char *told(player *who, uint64_t kinds) {
    static char text[8192];
    size_t length = 0;
    take_in_notices(who);
    text[0] = '\0';
    for (size_t i = 0; i < who->heard_count && length < sizeof text - 256; i++) {
        const gas_notice *notice = &who->heard[i];
        if (!(kinds >> notice->kind & 1) ||
            (VERDICTS >> notice->kind & 1 && !(kinds >> notice->about & 1)))
            continue;
        length += (size_t)snprintf(text + length, sizeof text - length, "%s", length ? "; " : "");
        length += gas_notice_text(who->world, notice, text + length, sizeof text - length);
        length += (size_t)snprintf(text + length, 2, "%s", notice->predicted ? "?" : "");
    }
    who->heard_count = 0;
    return text;
}

size_t times_heard(const player *who, gas_notice_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < who->heard_count; i++)
        count += who->heard[i].kind == kind;
    return count;
}

size_t times_served(gas_notice_kind kind) {
    const size_t count = served[kind];
    served[kind] = 0;
    return count;
}

double seen(const player *who, gas_actor actor, const char *attribute) {
    assert_true(gas_has_attribute(who->world, actor, ATTRIBUTE(attribute)));
    return gas_value(who->world, actor, ATTRIBUTE(attribute));
}

bool sees_tag(const player *who, gas_actor actor, const char *tag) {
    assert_true(gas_actor_exists(who->world, actor));
    return gas_has_tag(who->world, actor, TAG(tag));
}

uint32_t ask(player *who, const char *ability, gas_actor target) {
    gas_actor own;
    gas_attempt attempt;
    assert_true(gas_client_owned(who->client, &own, 1));
    const gas_status status =
        gas_activate(who->world, own, ABILITY(ability), &(gas_activate_desc){target}, &attempt);
    assert_int_equal(status, attempt.refusals ? GAS_REFUSED : GAS_OK);
    return attempt.refusals;
}

gas_connection_info server_view(const player *who) {
    gas_connection_info info;
    assert_ok(gas_server_read_peer(server, who->peer, &info));
    return info;
}

gas_connection_info client_view(const player *who) {
    gas_connection_info info;
    assert_ok(gas_client_read(who->client, &info));
    return info;
}

static void assert_same_actor(gas_world *other, gas_actor actor) {
    const gas_tag_table *tags = gas_defs_tags(defs);
    assert_true(gas_actor_key(other, actor) == gas_actor_key(world, actor));
    gas_attribute attribute;
    for (size_t i = 0; (attribute = gas_attribute_at(world, actor, i)).id; i++) {
        assert_near(gas_value(other, actor, attribute), gas_value(world, actor, attribute));
        assert_near(gas_base(other, actor, attribute), gas_base(world, actor, attribute));
    }
    for (size_t i = 0; i < gas_tag_table_count(tags); i++)
        assert_int_equal(gas_tag_count(other, actor, gas_tag_table_at(tags, i)),
                         gas_tag_count(world, actor, gas_tag_table_at(tags, i)));
    assert_int_equal(gas_active_cues(other, actor, NULL, 0),
                     gas_active_cues(world, actor, NULL, 0));
    assert_near(gas_vec3_distance(gas_placement_of(other, actor).position,
                                  gas_placement_of(world, actor).position),
                0);
}

void assert_agrees(const player *who) {
    size_t relevant = 0;
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        if (!gas_server_is_relevant(server, actor, who->peer)) continue;
        assert_true(gas_actor_exists(who->world, actor));
        assert_same_actor(who->world, actor);
        relevant++;
    }
    assert_int_equal(gas_actor_count(who->world), relevant);
    assert_int_equal(predictions_waiting(&who->mind), 0);
}

void in_all_weathers(void (*body)(weather sky)) {
    const uint64_t rounds = setting("GASKIT_ROUNDS", 6);
    for (dice = 0; dice <= rounds; dice++) {
        body(dice ? FOUL : FAIR);
        clean_up_now();
    }
    dice = 0;
}
