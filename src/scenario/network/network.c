#include "scenario/network/network.h"

#include "scenario/views.h"

#include "core/random.h"

enum { USUAL_PLAYERS = 4, MOST_TICKS = 1000000 };

static void stop(gasi_play *play, gas_status status, const char *message) {
    if (!play->reading.stopped)
        gasi_complain(&play->reading, play->at, status, "over the network: %s", message);
    play->pending.status = GAS_OK;
    play->reading.stopped = true;
}

static void stop_for(gasi_play *play, gas_world *world) {
    const gas_error error = *gas_world_error(world);
    stop(play, error.status, error.message);
}

/* The cast is dealt out to the players in turn. */
static gasi_seat *seat_of(const gasi_play *play, const gasi_cast_member *member) {
    gasi_network *network = play->network;
    return &network->seats[1 + (size_t)(member - play->script.cast) % (network->seat_count - 1)];
}

static bool passes_time(const gasi_line *line) {
    return line->verb == GASI_ADVANCE && !line->clock.id;
}

static void send_over(gasi_play *play, gasi_lossy_link *link, const gas_packet *packet) {
    if (!gasi_send_over(&play->reading.memory, link, play->network->clock, packet))
        gasi_out_of_memory(&play->reading);
}

/* ---- Clients ---- */

static gas_connection_info connection_of(const gasi_seat *seat) {
    gas_connection_info info;
    gas_client_read(seat->client, &info);
    return info;
}

static gas_actor find_on(const gasi_seat *seat, const gasi_cast_member *member) {
    return member ? gas_actor_find(seat->world, member->key) : (gas_actor){0};
}

/* Says whether it was sent. A client cannot name an actor that it has yet to hear of. */
static bool give_command(const gasi_seat *seat, const gasi_line *line) {
    const gas_actor actor = find_on(seat, line->actor);
    const gas_activate_desc desc = {find_on(seat, line->target),
                                    .source = find_on(seat, line->source)};
    if (gas_client_standing_of(seat->client, actor) != GAS_OWNED ||
        (line->target && !desc.target.id) || (line->source && !desc.source.id))
        return false;
    const uint64_t before = connection_of(seat).commands;
    gasi_give_command(seat->world, line, actor, &desc, &(uint32_t){0});
    return connection_of(seat).commands != before;
}

static void give_commands(gasi_play *play, gasi_seat *seat) {
    const gasi_script *script = &play->script;
    const gas_time now = gas_now(seat->world);
    for (; seat->line < script->lines.count && seat->line_time <= now; seat->line++) {
        const gasi_line *line = &script->lines.items[seat->line];
        if (passes_time(line)) seat->line_time += line->time;
        if (gasi_is_command(line) && seat_of(play, line->actor) == seat)
            play->network->sent[seat->line] = give_command(seat, line);
    }
}

static void count_predictions(gasi_seat *seat) {
    const gas_notices notices = gas_take_notices(seat->world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (notice->kind == GAS_NOTICE_CONFIRMED || notice->kind == GAS_NOTICE_CANCELLED)
            seat->predictions--;
        else
            seat->predictions += notice->predicted;
    }
}

static void advance_client(gasi_play *play, gasi_seat *seat, gas_time elapsed) {
    const gas_time before = gas_now(seat->world);
    const gas_status status = gas_client_advance(seat->client, elapsed);
    if (status != GAS_OK && status != GAS_ERROR_RUNAWAY) stop_for(play, seat->world);
    if (seat == play->network->seats) {
        gasi_check_watcher(play);
    } else if (gas_now(seat->world) != before) {
        gasi_take_forecast(play, seat);
        give_commands(play, seat);
    }
}

static void run_client(gasi_play *play, gasi_seat *seat) {
    const gasi_network *network = play->network;
    gas_packet packet;
    while (gasi_take_from(&seat->down, network->clock, &packet))
        gas_client_receive(seat->client, packet.bytes, packet.size);
    /* In halves, so that keeping pace never takes it past the time of a line. */
    advance_client(play, seat, network->tick / 2);
    advance_client(play, seat, network->tick - network->tick / 2);
    count_predictions(seat);
    while (gas_client_next_packet(seat->client, &packet))
        send_over(play, &seat->up, &packet);
    const gas_connection_info info = connection_of(seat);
    if (info.connection > GAS_JOINED) stop(play, GAS_ERROR_MISMATCH, info.why);
}

static void validate_clients(gasi_play *play) {
    for (size_t i = 0; i < play->network->seat_count; i++) {
        gas_world *world = play->network->seats[i].world;
        if (gas_world_validate(world) != GAS_OK) stop_for(play, world);
    }
}

/* ---- The server ---- */

static void hand_out_cast(gasi_play *play) {
    gas_server *server = play->network->server;
    for (size_t i = 0; i < play->script.cast_count; i++) {
        const gas_peer peer = seat_of(play, &play->script.cast[i])->peer;
        if (!play->network->is_played[i] || !gas_actor_exists(play->world, play->actors[i]) ||
            gas_server_owner_of(server, play->actors[i]).id == peer.id)
            continue;
        gas_server_set_owner(server, play->actors[i], peer);
        play->network->meddled_at = gas_now(play->world);
    }
}

/* Gives the notices of the tick to the log. It ends with what has come taken in, for the lines of
 * the new instant. */
static void run_tick(gasi_play *play) {
    gasi_network *network = play->network;
    hand_out_cast(play);
    network->clock += network->tick;
    const gas_status status = gas_server_advance(network->server, network->tick);
    if (status != GAS_OK) play->error = *gas_world_error(play->world);
    if (play->rehearsing)
        gas_take_notices(play->world);
    else
        gasi_conclude(play, status);
    gasi_follow_server(play);
    gas_packet packet;
    while (gas_server_next_packet(network->server, &packet))
        send_over(play, &network->seats[packet.key].down, &packet);
    for (gasi_seat *seat = network->seats; seat < &network->seats[network->seat_count]; seat++) {
        run_client(play, seat);
        while (gasi_take_from(&seat->up, network->clock, &packet))
            gas_server_receive(network->server, seat->peer, packet.bytes, packet.size);
    }
}

void gasi_advance_network(gasi_play *play, gas_time time) {
    for (; time > 0 && !play->reading.stopped; time -= play->network->tick)
        run_tick(play);
    validate_clients(play);
}

static uint32_t refusals_among(gas_notices notices, gas_actor actor, uint64_t ability) {
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (notice->actor.id != actor.id || notice->ability.id != ability) continue;
        if (notice->kind == GAS_NOTICE_ABILITY_ACTIVATED) return 0;
        if (notice->kind == GAS_NOTICE_ABILITY_REFUSED) return notice->reason;
    }
    return 0;
}

/* Those that a script may well ask for, but a player could not. */
static uint64_t commands_barred(gas_server *server, gas_peer peer) {
    gas_connection_info info;
    gas_server_read_peer(server, peer, &info);
    return info.dropped[GAS_DROP_FOREIGN] + info.dropped[GAS_DROP_FORBIDDEN] +
           info.dropped[GAS_DROP_STALE];
}

static bool awaits_targets(const gasi_play *play, gas_actor actor) {
    gas_task_info info;
    for (gas_task next = {{0}, 0}; (next = gas_next_task(play->world, actor, next)).serial;)
        if (gas_read_task(play->world, next, &info) == GAS_OK &&
            info.kind.id == play->wait_for_targets.id)
            return true;
    return false;
}

static bool obey(gasi_play *play, gas_status *status) {
    const gasi_line *line = play->line;
    gas_server *server = play->network->server;
    if (!play->network->sent[line - play->script.lines.items]) return false;
    const gas_actor actor = gasi_actor_for(play, line->actor);
    const gas_peer peer = seat_of(play, line->actor)->peer;
    const uint64_t barred = commands_barred(server, peer);
    const bool is_in_vain = line->verb == GASI_CONFIRM && !awaits_targets(play, actor);
    *status = is_in_vain ? GAS_REFUSED : GAS_OK;
    if (gas_server_obey_next(server, peer) != GAS_OK) {
        if (commands_barred(server, peer) != barred) return false;
        stop_for(play, play->world);
        return true;
    }
    play->result.commands++;
    const gas_notices notices = gasi_conclude(play, GAS_OK);
    if (line->verb == GASI_ACTIVATE)
        play->refusals = refusals_among(notices, actor, line->subject.id);
    return true;
}

bool gasi_obey_client(gasi_play *play, gas_status *status) {
    if (obey(play, status)) return true;
    if (!passes_time(play->line)) play->network->meddled_at = gas_now(play->world);
    return false;
}

/* ---- Beginning and ending ---- */

static gas_time common_divisor(gas_time a, gas_time b) {
    return b ? common_divisor(b, a % b) : a;
}

/* The longest at which every line and every frame falls on a tick. */
static gas_time choose_tick(gasi_play *play) {
    gas_time tick = play->script.watches ? GASI_VIEW_FRAME : GASI_FRAME_TIME;
    gas_time length = 0;
    for (size_t i = 0; i < play->script.lines.count && !play->reading.stopped; i++) {
        const gasi_line *line = &play->script.lines.items[i];
        if (!passes_time(line)) continue;
        play->at = line->node;
        tick = common_divisor(tick, line->time);
        length += line->time;
        if (tick < GAS_MILLISECOND)
            stop(play, GAS_ERROR_INVALID,
                 "a server's tick is 1 ms or more, so advance by whole milliseconds");
        else if (length / tick > MOST_TICKS)
            stop(play, GAS_ERROR_LIMIT, "the script is past the limit of 1,000,000 ticks");
    }
    play->at = play->script.node;
    return tick;
}

static void add_seat(gasi_play *play) {
    gasi_network *network = play->network;
    const size_t place = network->seat_count;
    gasi_seat *seat = &network->seats[place];
    gas_world_desc desc = play->world_desc;
    desc.notices = GAS_NOTICES_ALL;
    desc.on_error = NULL;
    desc.name_actor = NULL;
    desc.trace_steps = false;
    gas_error error;
    seat->world = gas_world_create(gas_world_defs(play->world), &desc, &error);
    if (!seat->world) {
        stop(play, error.status, error.message);
        return;
    }
    network->seat_count++;
    if (play->desc.prepare) play->desc.prepare(seat->world, play->desc.user);
    const gas_time margin = GASI_LINK_JITTER + (GASI_MOST_LOST_IN_A_ROW + 2) * network->tick;
    seat->client =
        gas_client_create(seat->world, &(gas_client_desc){.margin = margin, .seed = place + 1});
    seat->peer = gas_server_add_peer(network->server, place);
    seat->up.dice = gasi_hash_add(play->desc.seed, 2 * place);
    seat->down.dice = gasi_hash_add(play->desc.seed, 2 * place + 1);
    seat->line_time = GASI_LULL;
    if (!seat->client || !seat->peer.id) stop_for(play, seat->client ? play->world : seat->world);
}

/* What is spawned later stays with whoever has predicted it, unless the script gives it commands.
 */
static void choose_played(const gasi_script *script, bool *is_played) {
    for (size_t i = 0; i < script->cast_count; i++)
        is_played[i] = !script->cast[i].absent;
    for (size_t i = 0; i < script->lines.count; i++)
        if (gasi_is_command(&script->lines.items[i]))
            is_played[script->lines.items[i].actor - script->cast] = true;
}

static size_t count_players(const gasi_play *play) {
    const size_t most = play->desc.players ? play->desc.players : USUAL_PLAYERS;
    return play->script.cast_count < most ? play->script.cast_count : most;
}

void gasi_open_network(gasi_play *play) {
    gasi_network *network = gasi_take(&play->reading, 1, sizeof *network);
    bool *sent = gasi_take(&play->reading, play->script.lines.count + 1, sizeof *sent);
    bool *is_played = gasi_take(&play->reading, play->script.cast_count + 1, sizeof *is_played);
    const gas_time tick = choose_tick(play);
    if (!network || !sent || !is_played || play->reading.stopped) return;
    network->tick = tick;
    network->sent = sent;
    network->is_played = is_played;
    choose_played(&play->script, is_played);
    /* A script says where everyone is at each instant, and may give any number of commands then. */
    const gas_server_desc desc = {tick,
                                  (uint32_t)(GASI_FRAME_TIME / tick),
                                  .window = GASI_LULL,
                                  .max_commands = UINT32_MAX,
                                  .seed = gasi_mix(play->desc.seed) | 1,
                                  .ignores_lag = true};
    network->server = gas_server_create(play->world, &desc);
    if (!network->server) {
        stop_for(play, play->world);
        return;
    }
    play->network = network;
    play->result.checks++; /* The watcher's. */
    while (network->seat_count <= count_players(play) && !play->reading.stopped)
        add_seat(play);
    for (gas_actor actor = {0}; (actor = gas_actor_next(play->world, actor)).id;)
        gas_hold(play->world, actor, GASI_LULL);
    play->start = GASI_LULL;
    gasi_advance_network(play, GASI_LULL);
}

static void stop_clocks(gasi_play *play) {
    play->network->meddled_at = gas_now(play->world);
    for (gas_actor actor = {0}; (actor = gas_actor_next(play->world, actor)).id;)
        if (gas_rate_of(play->world, actor) != 0) gas_set_rate(play->world, actor, 0);
}

/* What the script has left under way goes on for a second, since its last lines would otherwise
 * reach the clients together with the stopping of the clocks. */
static void play_aftermath(gasi_play *play) {
    play->at = play->script.node;
    play->rehearsing = true;
    gasi_advance_network(play, GAS_SECOND);
    for (gas_time left = GASI_LULL; left > 0 && !play->reading.stopped;
         left -= play->network->tick) {
        stop_clocks(play);
        run_tick(play);
    }
    play->rehearsing = false;
    validate_clients(play);
    if (!play->reading.stopped) gasi_check_players(play);
}

void gasi_close_network(gasi_play *play) {
    gasi_network *network = play->network;
    if (!network) return;
    gas_snapshot *end = play->reading.stopped ? NULL : gas_snapshot_create(play->world);
    const bool is_kept = end && gas_snapshot_take(play->world, end) == GAS_OK;
    if (is_kept) play_aftermath(play);
    gas_server_destroy(network->server);
    if (!is_kept || gas_restore(play->world, end) != GAS_OK) stop_for(play, play->world);
    gas_snapshot_destroy(end);
    for (gasi_seat *seat = network->seats; seat < &network->seats[network->seat_count]; seat++) {
        gas_world_destroy(seat->world);
        gasi_free_lossy_link(&play->reading.memory, &seat->up);
        gasi_free_lossy_link(&play->reading.memory, &seat->down);
    }
    gasi_free_pictures(play);
    play->network = NULL;
}
