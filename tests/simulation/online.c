/* One seed over a bad network. The server's host and the clients' make random calls. Each time that
 * a client rewinds, its world must be what the server's was at that tick; prediction must move no
 * proxy; its notices must always add up to its world; and the server's recording must replay. */
#include "../support/belief.h"
#include "../support/link.h"
#include "probes.h"
#include "scripts.h"
#include "teams.h"

#include <inttypes.h>

enum { FRAMES = 400, QUIET_FRAMES = 150, CLIENTS = 3, SLOTS = 3 * KEYS + 8, REMEMBERED = 256 };
enum { PROBED_FRAME = FRAMES + QUIET_FRAMES / 2 };
#define FRAME (GAS_SECOND / 60)
#define ENDS (GAS_ON(EFFECT_REMOVED) | GAS_ON(ABILITY_ENDED))

/* The server's actors as of one frame. */
typedef struct memory {
    gas_time time;
    gas_actor actors[SLOTS];
    uint64_t shown[SLOTS];
    char *whole[SLOTS]; /* As write_actor gives it, or NULL. */
    uint64_t dice[SLOTS];
    size_t cues[SLOTS];
    unsigned seers[SLOTS]; /* A bit for each client. */
    gas_peer owners[SLOTS];
} memory;

typedef struct seat {
    struct session *session;
    gas_world *world;
    gas_client *client;
    gas_peer peer;
    lossy_link up, down;
    belief mind;
    faulty_memory memory;
    bool starved;
    size_t rewinds;
    double tossed;
    gas_actor proxies[SLOTS]; /* As of this frame's rewind, if it had one. */
    gas_vec3 places[SLOTS];
} seat;

typedef struct session {
    uint64_t seed;
    unsigned frame;
    gas_defs *defs;
    gas_world *world;
    gas_server *server;
    referee referee;
    seat seats[CLIENTS];
    memory past[REMEMBERED];
    outcome *result;
} session;

static bool check(session *s, bool holds, const char *what, const char *detail) {
    if (!holds && !*s->result->failure)
        (void)snprintf(s->result->failure, sizeof s->result->failure,
                       "seed %" PRIu64 ", online frame %u: %s (%s)", s->seed, s->frame, what,
                       detail);
    return holds;
}

static const char *error_of(gas_world *world) {
    return gas_world_error(world)->message;
}

/* ---- Comparing the two sides ---- */

static bool starts(const char *path, const char *start) {
    return strncmp(path, start, strlen(start)) == 0;
}

/* Power may be a secret. */
static void add_shown_field(const char *path, const char *value, void *user) {
    uint64_t *hash = user;
    const bool shown =
        starts(path, "tags") || starts(path, "key") || strstr(path, ".placement.") ||
        (starts(path, "attributes") && !strstr(path, "Power") && !strstr(path, ".as_defined"));
    for (; shown && !starts(path, "hitbox_history") && *value; value++)
        *hash = *hash * 131 + (unsigned char)*value;
}

static uint64_t digest_of(gas_world *world, gas_actor actor) {
    uint64_t hash = gas_team_of(world, actor).id;
    gas_actor_walk(world, actor, add_shown_field, &hash);
    return hash;
}

typedef struct transcript {
    uint64_t seed;
    char self[32];      /* The actor, as a field names it. */
    bool is_own_source; /* Of the effect or spec that is being written. */
    bool is_source_tag; /* The extra that is being written. A client may be sent none of those. */
    char *text;
    size_t length;
    size_t room;
    char doubtful[48]; /* The last effect or spec that has had a capture left out. */
} transcript;

/* It is kept by steps, or was given to an effect. A client is sent 0 if it was made from a secret,
 * as the stacks of another's effects are in any seed. */
static bool may_be_blanked(const char *path) {
    return strstr(path, ".steps(") || strstr(path, ".variable(") || strstr(path, ".signal.value") ||
           strstr(path, ".extras.magnitude") ||
           (strstr(path, ".extras.items") && strstr(path, ".value"));
}

static bool is_withheld_capture(const transcript *page, const char *field) {
    const uint64_t seed = page->seed;
    if (keeps_secrets(seed) &&
        (starts(field, ".source_") || strstr(field, "Power") || strstr(field, "_distance") ||
         strstr(field, "_owns") || strstr(field, "_allies") || strstr(field, "_enemies")))
        return true;
    /* These are for the owner of the actor that they read, and may be made from a secret. */
    if (strstr(field, "_charges") && keeps_secrets(seed)) return true;
    if (starts(field, ".source_stacks") || starts(field, ".source_number") ||
        starts(field, ".source_charges"))
        return !page->is_own_source;
    if (starts(field, ".source_remaining") && !page->is_own_source) return true;
    return (hides_inputs(seed) || keeps_secrets(seed)) &&
           (strstr(field, "_remaining") || starts(field, ".if_") || strstr(field, "_function"));
}

/* Whether it is a capture that may be withheld, or a magnitude of an effect that has such. */
static bool is_doubtful_number(transcript *page, const char *path) {
    const char *field = strchr(path, '.');
    if (!starts(path, "effect") || !field) return false;
    /* It stops for a client that may not know what drifts. */
    if (starts(field, ".tick.") && hides_inputs(page->seed)) return true;
    /* It is captured from a whole formula, any input of which may be withheld. */
    if (strcmp(field, ".stretch") == 0)
        return hides_inputs(page->seed) || keeps_secrets(page->seed);
    /* A modifier of an attribute that only the server knows is never sent. */
    if (strstr(field, "Power)") && audience_of_power(page->seed) == GAS_FOR_SERVER &&
        !starts(field, ".source_") && !starts(field, ".target_"))
        return true;
    const bool is_capture =
        starts(field, ".source_") || starts(field, ".target_") || starts(field, ".if_");
    const bool is_withheld = is_capture && is_withheld_capture(page, field);
    if (is_withheld || (has_formulas(page->seed) && may_be_blanked(path)))
        (void)snprintf(page->doubtful, sizeof page->doubtful, "%.*s", (int)(field - path + 1),
                       path);
    if (is_capture || may_be_blanked(path)) return is_withheld;
    return strchr(field, '(') && *page->doubtful && starts(path, page->doubtful);
}

/* With secrets, it lacks what server-only runs have started, and has what local ones have. */
static bool is_up_to_policies(const char *path) {
    static const char *const LISTS[] = {"runs",     "tasks",   "graph", "playbacks",
                                        "montages", "touches", "serial"};
    for (size_t i = 0; i < COUNT(LISTS); i++)
        if (starts(path, LISTS[i])) return true;
    return starts(path, "specs") || strstr(path, ".extras") ||
           (starts(path, "attributes") && strstr(path, "Power"));
}

/* An owner lacks the hitbox history, the lag and the server's dice. */
static void write_field(const char *path, const char *value, void *user) {
    transcript *page = user;
    if (starts(path, "hitbox_history") || strstr(path, ".lag") || starts(path, "random")) return;
    const char *field = strchr(path, '.');
    if (field && strcmp(field, ".source") == 0)
        page->is_own_source = strcmp(value, page->self) == 0;
    if (strstr(path, ".extras.items[")) {
        if (strstr(path, ".kind")) page->is_source_tag = strcmp(value, "2") == 0;
        if (page->is_source_tag && keeps_secrets(page->seed)) return;
    }
    if (is_doubtful_number(page, path) || (keeps_secrets(page->seed) && is_up_to_policies(path)))
        return;
    /* A move's goal is not sent while it is the place of an actor that is hidden. */
    if (keeps_secrets(page->seed) && strstr(path, ".move.to.")) return;
    /* A mover's contacts with actors that are hidden, or gone, are left out, which moves the rest.
     */
    if (strstr(path, ".sense.contacts")) {
        if (keeps_secrets(page->seed) || !strstr(path, ".actor") || strcmp(value, "gone") == 0)
            return;
        path = "a contact";
    }
    const size_t needed = page->length + strlen(path) + strlen(value) + sizeof " = \n";
    if (needed > page->room) page->text = realloc(page->text, page->room = 2 * needed);
    if (!page->text) abort();
    page->length += (size_t)snprintf(page->text + page->length, page->room - page->length,
                                     "%s = %s\n", path, value);
}

/* A line for each field that its owner is meant to have. The caller frees it. */
static char *write_actor(uint64_t seed, gas_world *world, gas_actor actor) {
    transcript page = {seed};
    (void)snprintf(page.self, sizeof page.self, "key %" PRIu64, gas_actor_key(world, actor));
    gas_actor_walk(world, actor, write_field, &page);
    return page.text;
}

/* Copies the line that `text` starts with, and gives what follows it. */
static const char *take_line(const char *text, char *line, size_t size) {
    const size_t length = strcspn(text, "\n");
    (void)snprintf(line, size, "%.*s", (int)length, text);
    return text + length + (text[length] != '\0');
}

static bool is_blanked(const char *seen, const char *served) {
    const char *value = strstr(seen, " = ");
    return value && may_be_blanked(seen) && strncmp(seen, served, (size_t)(value - seen)) == 0 &&
           (strcmp(value, " = 0") == 0 || strcmp(value, " = 0 s") == 0 ||
            strcmp(value, " = none") == 0);
}

static void check_whole(session *s, const char *served, gas_world *world, gas_actor actor) {
    char *text = write_actor(s->seed, world, actor);
    for (const char *seen = text; *seen || *served;) {
        char ours[200];
        char theirs[200];
        seen = take_line(seen, ours, sizeof ours);
        served = take_line(served, theirs, sizeof theirs);
        if (strcmp(ours, theirs) == 0 || (has_formulas(s->seed) && is_blanked(ours, theirs)))
            continue;
        if (keeps_secrets(s->seed) && strstr(ours, " = gone")) continue;
        char both[440];
        (void)snprintf(both, sizeof both, "%s, and on the server %s", ours, theirs);
        check(s, false, "its own actor differs on a client", both);
        break;
    }
    free(text);
}

static void read_serial(const char *path, const char *value, void *serial) {
    if (strcmp(path, "serial") == 0) *(uint64_t *)serial = strtoull(value, NULL, 0);
}

/* What a local-only ability has made outlasts a correction, and has serials past all others. */
static bool has_run_locally(gas_world *world, gas_actor actor) {
    uint64_t serial = 0;
    gas_actor_walk(world, actor, read_serial, &serial);
    return serial >> 61;
}

static void forget_frame(memory *m) {
    for (size_t slot = 1; slot < SLOTS; slot++)
        free(m->whole[slot]);
}

static memory *memory_of(session *s, gas_time time) {
    return &s->past[time / FRAME % REMEMBERED];
}

/* Writing every field as text is slow, so only some frames are compared. */
static void remember(session *s) {
    if (gas_now(s->world) / FRAME % 8) return;
    memory *m = memory_of(s, gas_now(s->world));
    forget_frame(m);
    *m = (memory){.time = gas_now(s->world)};
    for (size_t slot = 1; slot < SLOTS; slot++) {
        const gas_actor actor = m->actors[slot] = gas_actor_at(s->world, slot);
        if (!actor.id) continue;
        m->owners[slot] = gas_server_owner_of(s->server, actor);
        m->cues[slot] = gas_active_cues(s->world, actor, NULL, 0);
        m->shown[slot] = digest_of(s->world, actor);
        if (m->owners[slot].id) m->whole[slot] = write_actor(s->seed, s->world, actor);
        if (m->owners[slot].id) m->dice[slot] = own_dice_of(s->world, actor);
        for (unsigned i = 0; i < CLIENTS; i++)
            if (gas_server_has_peer(s->server, s->seats[i].peer) &&
                gas_server_is_relevant(s->server, actor, s->seats[i].peer))
                m->seers[slot] |= 1U << i;
    }
}

static void check_secrets(session *s, gas_world *world, gas_actor actor, uint64_t servers_dice) {
    check(s, audience_of_power(s->seed) != GAS_FOR_SERVER || !has_captured_mark(world, actor),
          "a client has a secret", "a capture");
    check(s, !servers_dice || own_dice_of(world, actor) != servers_dice, "a client has a secret",
          "the server's dice");
}

static void compare(gas_world *world, seat *me) {
    session *s = me->session;
    const memory *m = memory_of(s, gas_now(world));
    if (m->time != gas_now(world) || me->starved || gas_client_connection(me->client) != GAS_JOINED)
        return;
    me->rewinds++;
    for (size_t slot = 1; slot < SLOTS; slot++) {
        const gas_actor actor = gas_actor_at(world, slot);
        const bool owned = m->owners[slot].id == me->peer.id;
        const bool sees = m->seers[slot] >> (me - s->seats) & 1;
        if (actor.id) check_secrets(s, world, actor, m->dice[slot]);
        if (keeps_secrets(s->seed) && owned && actor.id && sees && !has_run_locally(world, actor))
            check_whole(s, m->whole[slot], world, actor);
        if (keeps_secrets(s->seed) && (owned || !actor.id) && sees) continue;
        if (!check(s, actor.id == (sees ? m->actors[slot].id : 0), "a client has other actors",
                   "") ||
            !actor.id)
            continue;
        check(s, (gas_client_standing_of(me->client, actor) == GAS_OWNED) == owned,
              "a client is wrong about an owner", "");
        if (owned) check_whole(s, m->whole[slot], world, actor);
        check(s, digest_of(world, actor) == m->shown[slot], "an actor differs on a client",
              owned ? "its own" : "a proxy");
        const size_t cues = gas_active_cues(world, actor, NULL, 0);
        check(s, cues == m->cues[slot], "an actor has other cues on a client", "");
    }
}

static void on_rewound(gas_world *world, void *user) {
    seat *me = user;
    for (size_t slot = 1; slot < SLOTS; slot++) {
        const gas_actor actor = gas_actor_at(world, slot);
        if (!actor.id || gas_client_standing_of(me->client, actor) != GAS_PROXY) continue;
        me->proxies[slot] = actor;
        me->places[slot] = gas_placement_of(world, actor).position;
    }
    compare(world, me);
}

static void check_proxies(session *s, const seat *me) {
    for (size_t slot = 1; slot < SLOTS; slot++) {
        if (!me->proxies[slot].id) continue;
        const gas_vec3 place = gas_placement_of(me->world, me->proxies[slot]).position;
        check(s, gas_vec3_distance(place, me->places[slot]) == 0, "prediction has moved a proxy",
              "");
    }
}

/* ---- The server's host ---- */

static void share(session *s, uint64_t roll) {
    const gas_actor actor = any_actor(s->world, FRESH);
    const gas_peer peer = ONE_IN(8) ? (gas_peer){0} : s->seats[DIE(CLIENTS)].peer;
    const uint32_t move = DIE(6);
    if (move <= 2) gas_server_set_owner(s->server, actor, peer);
    if (move == 3) gas_server_set_replication(s->server, actor, DIE(3));
    if (move >= 4 && keeps_secrets(s->seed))
        gas_server_set_relevant(s->server, actor, peer, DIE(3));
}

static void meddle(session *s, uint64_t roll) {
    gas_world *world = s->world;
    if (ONE_IN(2)) prune(world, FRESH);
    if (ONE_IN(10)) share(s, FRESH);
    if (ONE_IN(3)) mark_power(world, ANY_ACTOR);
    if (ONE_IN(10)) spawn_actor(world, 1 + DIE(KEYS), FRESH);
    if (ONE_IN(40)) gas_advance_clock(world, ANY(gas_clock, CLOCK), GAS_SECOND / 2);
    if (ONE_IN(40)) gas_advance_actor_clock(world, ANY_ACTOR, ANY(gas_clock, CLOCK), GAS_SECOND);
    for (uint64_t i = DIE(5); i; i--)
        make_move(world, mix(FRESH + i));
}

static void run_server(session *s) {
    const gas_time now = s->frame * FRAME;
    gas_packet packet;
    for (seat *me = s->seats; me < s->seats + CLIENTS; me++)
        while (link_receive(&me->up, &packet, now))
            gas_server_receive(s->server, me->peer, packet.bytes, packet.size);
    const gas_status status = gas_server_advance(s->server, FRAME);
    check(s, status == GAS_OK || status == GAS_ERROR_RUNAWAY, "the server", error_of(s->world));
    remember(s);
    for (gas_peer_news news; gas_server_next_news(s->server, &news);)
        check(s, news.connection <= GAS_DISMISSED, "a peer has ended",
              gas_connection_name(news.connection));
    while (gas_server_next_packet(s->server, &packet)) {
        link_send(&s->seats[gas_server_peer_key(s->server, packet.peer)].down, &packet, now);
        for (size_t i = 0; i < packet.size; i++)
            s->result->hash = s->result->hash * 31 + packet.bytes[i];
    }
    check(s, settle_tally(&s->referee, gas_take_notices(s->world)),
          "a `finally` has not run exactly once", "");
}

/* ---- The clients' hosts ---- */

static void open_seat(session *s, seat *me, uint64_t roll) {
    const weather sky = {DIE(80) * GAS_MILLISECOND, DIE(50) * GAS_MILLISECOND, DIE(3) * 12,
                         DIE(10)};
    me->session = s;
    me->starved = false;
    me->memory.countdown = 0;
    me->world = open_world(
        s->defs, &s->referee,
        (gas_world_desc){.notices = GAS_NOTICES_ALL, .allocator = allocator_of(&me->memory)});
    me->client = gas_client_create(
        me->world, &(gas_client_desc){.rewound = on_rewound, .user = me, .seed = FRESH});
    me->up.weather = me->down.weather = sky;
    me->up.dice = FRESH;
    me->down.dice = FRESH;
    me->peer = gas_server_add_peer(s->server, (uint64_t)(me - s->seats));
}

static void close_seat(session *s, seat *me, uint64_t roll) {
    if (ONE_IN(2) && !me->starved) {
        gas_client_destroy(me->client);
        check(s, !gas_actor_count(me->world) && gas_world_validate(me->world) == GAS_OK,
              "a world that has lost its client", error_of(me->world));
    }
    gas_world_destroy(me->world);
    forget_belief(&me->mind);
    check(s, !me->memory.bytes, "a client has leaked memory", "");
}

/* The old connection's packets are still on their way. */
static void start_again(session *s, seat *me, uint64_t roll) {
    gas_server_end_peer(s->server, me->peer, GAS_DISMISSED, NULL);
    if (me->starved || ONE_IN(2)) {
        close_seat(s, me, FRESH);
        open_seat(s, me, FRESH);
        return;
    }
    me->peer = gas_server_add_peer(s->server, (uint64_t)(me - s->seats));
    gas_client_rejoin(me->client);
}

static void run_client(session *s, seat *me, uint64_t roll) {
    const gas_time now = s->frame * FRAME;
    const bool playing = s->frame <= FRAMES;
    gas_packet packet;
    me->memory.countdown = playing && ONE_IN(60) ? 1 + DIE(4) : 0;
    while (link_receive(&me->down, &packet, now))
        gas_client_receive(me->client, packet.bytes, packet.size);
    me->starved = me->memory.countdown > 0;
    memset(me->proxies, 0, sizeof me->proxies);
    gas_client_advance(me->client, FRAME);
    for (uint64_t i = playing ? DIE(4) : 0; i; i--)
        (ONE_IN(8) ? make_move : make_command)(me->world, mix(FRESH + i));
    if (s->frame == PROBED_FRAME) send_probe(me->client);
    while (gas_client_next_packet(me->client, &packet))
        link_send(&me->up, &packet, now);
    me->starved = me->memory.countdown == 1;
    me->memory.countdown = 0;
    if (!me->starved) {
        check(s, gas_client_connection(me->client) <= GAS_JOINED, "a client has ended",
              gas_connection_name(gas_client_connection(me->client)));
        check(s, gas_world_validate(me->world) == GAS_OK, "a client", error_of(me->world));
        check_proxies(s, me);
        check(s, !check_teams(me->world), "a client's teams", check_teams(me->world));
        const gas_notices notices = gas_take_notices(me->world);
        const char *fault = fault_in_prediction(me->client, notices, &me->tossed);
        check(s, !fault, "a client's probe", fault);
        believe(&me->mind, me->world, notices);
        check(s, is_borne_out(&me->mind, me->world), "a client's notices", me->mind.fault);
    }
    if (me->starved || (playing && ONE_IN(300))) start_again(s, me, FRESH);
}

/* ---- The whole ---- */

static void check_replay(session *s) {
    gas_blob bytes;
    check(s, gas_save_recording(s->world, &bytes) == GAS_OK, "the recording", error_of(s->world));
    gas_stop_recording(s->world);
    gas_world *world = open_world(s->defs, &s->referee, (gas_world_desc){.seed = 1});
    gas_replay *replay = gas_replay_open(world, bytes.data, bytes.size, NULL);
    while (!gas_replay_has_ended(replay))
        gas_replay_step(replay);
    check(s, replay && gas_world_compare(world, s->world) == GAS_OK, "the server's replay",
          error_of(world));
    gas_replay_close(replay);
    gas_world_destroy(world);
    gas_blob_free(&bytes);
}

static void play_frames(session *s) {
    for (s->frame = 1; s->frame <= FRAMES + QUIET_FRAMES && !*s->result->failure; s->frame++) {
        const uint64_t roll = mix(mix(~s->seed) + s->frame);
        if (s->frame == FRAMES - 40) gas_start_recording(s->world, NULL);
        if (s->frame == FRAMES) check_replay(s);
        s->referee.closing = s->frame > FRAMES;
        if (s->frame <= FRAMES) meddle(s, FRESH);
        if (s->frame > FRAMES) prune(s->world, FRESH);
        s->referee.probing = s->frame >= PROBED_FRAME;
        if (s->frame > FRAMES) roll_for_everyone(s->world);
        run_server(s);
        for (uint64_t i = 0; i < CLIENTS; i++)
            run_client(s, &s->seats[i], mix(FRESH + i));
    }
    for (seat *me = s->seats; me < s->seats + CLIENTS; me++) {
        check(s, me->rewinds && gas_client_connection(me->client) == GAS_JOINED,
              "a client has not been playing", "");
        gas_client_leave(me->client);
        believe(&me->mind, me->world, gas_take_notices(me->world));
        check(s, !predictions_waiting(&me->mind), "a prediction has had no verdict", "");
    }
}

bool play_online(uint64_t seed, outcome *result) {
    const uint64_t roll = mix(seed);
    faulty_memory counted = {0};
    session *s = calloc(1, sizeof *s);
    if (!s) abort();
    s->seed = seed;
    s->result = result;
    s->defs = make_content(seed, 0, NULL);
    s->world = open_world(
        s->defs, &s->referee,
        (gas_world_desc){seed, has_formulas(seed) ? ENDS : 0, .allocator = allocator_of(&counted)});
    if (has_formulas(seed)) s->referee.tallied = s->world;
    s->server =
        gas_server_create(s->world, &(gas_server_desc){.send_every = 1 + DIE(2), .seed = ~seed});
    for (uint64_t i = 0; i < CLIENTS; i++)
        open_seat(s, &s->seats[i], mix(FRESH + i));
    for (uint64_t key = 1; key <= KEYS; key++) {
        spawn_actor(s->world, key, seed + key);
        gas_server_set_owner(s->server, gas_actor_find(s->world, key),
                             s->seats[key % CLIENTS].peer);
    }
    play_frames(s);
    for (uint64_t i = 0; i < CLIENTS; i++) {
        close_seat(s, &s->seats[i], FRESH + i);
        link_close(&s->seats[i].up);
        link_close(&s->seats[i].down);
    }
    for (size_t i = 0; i < REMEMBERED; i++)
        forget_frame(&s->past[i]);
    gas_world_destroy(s->world);
    gas_defs_destroy(s->defs);
    check(s, !counted.bytes, "the server has leaked memory", "");
    result->operations += s->referee.operations;
    free(s);
    return !*result->failure;
}
