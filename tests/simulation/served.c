/* One seed on a default server whose client asks for anything, and whose host loads, restores and
 * loses its player. The content is small, so that the test can say for itself what is allowed.
 *
 * The client must start, end and reach only what the abilities allow; sharing must follow the
 * actors through a load; nothing undone may be heard; no input may outlast its player; no packet
 * may count in the next match; and memory must be flat with nothing taken. */
#include "game.h"

#include <inttypes.h>

enum { ABILITIES = 6, FRAMES = 600, HERO = 1, STEADY_FRAMES = 1400 };
#define FRAME (GAS_SECOND / 60)
#define UNDONE 12345.5 /* The magnitude of an event that is always undone. */

static const char *const NAMES[ABILITIES] = {"A0", "A1", "A2", "A3", "A4", "A5"};

typedef struct ability {
    struct match *match;
    gas_targeting targeting;
    bool may_start;
    bool may_end;
} ability;

typedef struct match {
    uint64_t seed;
    outcome *result;
    ability abilities[ABILITIES];
    gas_defs *defs;
    gas_world *world;
    gas_world *shown;
    gas_server *server;
    gas_client *client;
    gas_peer peer;
    gas_actor actors[KEYS]; /* By key, from 1, as they were at the start. */
    bool hidden[KEYS];
    bool advancing; /* The host does nothing in there, so whatever happens is the client's doing. */
} match;

static void check(const match *m, bool holds, const char *what) {
    if (!holds && !*m->result->failure)
        (void)snprintf(m->result->failure, sizeof m->result->failure,
                       "seed %" PRIu64 ", served: %s", m->seed, what);
}

/* ---- The content, whose code checks what it is given ---- */

static void check_once_each(const match *m, gas_targets targets) {
    for (size_t i = 0; i < targets.count; i++)
        for (size_t j = 0; j < i; j++)
            check(m, targets.items[i].actor.id != targets.items[j].actor.id,
                  "a target has counted twice");
}

static float reach_of(const gas_targeting *targeting) {
    if (targeting->shape == GAS_SHAPE_SPHERE_AT_OWNER) return targeting->radius;
    return targeting->range + (targeting->shape == GAS_SHAPE_SPHERE_AT_AIM ? targeting->radius : 0);
}

static void strike(gas_activation *act, const gas_task_result *result) {
    const ability *self = act->user;
    if (act->world != self->match->world) return;
    for (size_t i = 0; i < result->targets.count; i++) {
        const gas_vec3 place =
            gas_placement_of(act->world, result->targets.items[i].actor).position;
        check(self->match, gas_vec3_length(place) <= reach_of(&self->targeting),
              "a client has reached past an ability's range");
    }
    if (self->may_start && self->may_end) gas_end(act);
}

static void begin(gas_activation *act) {
    const ability *self = act->user;
    if (act->world == self->match->world && self->match->advancing) {
        check(self->match, self->may_start, "a client has started what it may not");
        check_once_each(self->match, gas_targets_of(act));
    }
    gas_wait_targets(act, &self->targeting, GAS_CONFIRM_BY_GAME, strike);
}

static void finish(gas_activation *act, gas_end_reason reason) {
    (void)reason;
    const ability *self = act->user;
    if (act->world == self->match->world && self->match->advancing)
        check(self->match, self->may_end, "a client has ended what it may not");
}

static void define_ability(match *m, size_t index, uint64_t roll) {
    static const gas_trigger_desc TRIGGERS[] = {
        {GAS_NO_TRIGGER, NULL}, {GAS_TRIGGER_EVENT, "Cue"}, {GAS_TRIGGER_GRANTED, NULL}};
    ability *self = &m->abilities[index];
    const gas_ability_desc desc = {NAMES[index],
                                   .retrigger = ONE_IN(2),
                                   .trigger = ONE_OF(TRIGGERS),
                                   .input = ONE_IN(3) || !index ? "Fire" : NULL,
                                   .activate = begin,
                                   .end = finish,
                                   .callbacks = GAS_CALLBACKS(strike),
                                   .user = self,
                                   .client_may = ONE_IN(3) ? DIE(GAS_CLIENT_MAY_BOTH + 1)
                                                           : GAS_CLIENT_MAY_DEFAULT};
    *self = (ability){m, {DIE(GAS_SHAPE_RAY + 1), 1.5F + (float)DIE(12), 1.25F + (float)DIE(6)}};
    if (desc.client_may == GAS_CLIENT_MAY_DEFAULT) {
        self->may_start = desc.trigger.kind == GAS_NO_TRIGGER || desc.input;
        self->may_end = self->may_start && desc.trigger.kind != GAS_TRIGGER_GRANTED;
    } else {
        const bool both = desc.client_may == GAS_CLIENT_MAY_BOTH;
        self->may_start = both || desc.client_may == GAS_CLIENT_MAY_START;
        self->may_end = both || desc.client_may == GAS_CLIENT_MAY_END;
    }
    gas_define_ability(m->defs, &desc);
}

/* ---- The two hosts ---- */

static void exchange(match *m) {
    gas_packet packet;
    m->advancing = true;
    gas_server_advance(m->server, FRAME);
    m->advancing = false;
    while (gas_server_next_packet(m->server, &packet))
        if (packet.peer.id == m->peer.id) gas_client_receive(m->client, packet.bytes, packet.size);
    gas_client_advance(m->client, FRAME);
    while (gas_client_next_packet(m->client, &packet))
        gas_server_receive(m->server, m->peer, packet.bytes, packet.size);
}

static void send_event(const match *m, const char *tag, double magnitude) {
    gas_send_event(m->world, gas_actor_find(m->world, HERO),
                   &(gas_event){gas_find_tag(m->defs, tag, NULL), .magnitude = magnitude});
}

static void take_notices(const match *m) {
    const gas_notices notices = gas_take_notices(m->shown);
    for (size_t i = 0; i < notices.count; i++)
        check(m, gas_notice_at(notices, i)->amount != UNDONE,
              "a client has heard of what was undone");
}

/* Each has its place by its key, and the hero's is the origin. */
static gas_actor spawn(const match *m, uint64_t key) {
    const gas_actor actor = gas_actor_create(m->world, key);
    gas_set_position(m->world, actor, (gas_vec3){4 * (float)(key - HERO), 0, 0});
    return actor;
}

static void open_match(match *m, uint64_t roll) {
    m->world = gas_world_create(m->defs, NULL, NULL);
    m->shown = gas_world_create(
        m->defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL, .max_notices = 16}, NULL);
    m->server = gas_server_create(m->world, NULL);
    m->client = gas_client_create(m->shown, NULL);
    m->peer = gas_server_add_peer(m->server, 0);
    for (uint64_t i = 0; i < KEYS; i++) {
        m->actors[i] = spawn(m, i + 1);
        m->hidden[i] = i && mix(roll + i) % 3 == 0;
        gas_server_set_relevant(m->server, m->actors[i], (gas_peer){0}, !m->hidden[i]);
    }
    for (size_t i = 0; i < ABILITIES; i++)
        gas_grant(m->world, m->actors[0], gas_find_ability(m->defs, NAMES[i], NULL), NULL);
    gas_server_set_owner(m->server, m->actors[0], m->peer);
    for (int frame = 0; frame < 10; frame++)
        exchange(m);
}

static void close_match(const match *m) {
    gas_world_destroy(m->shown);
    gas_world_destroy(m->world);
}

static gas_target any_claim(const match *m, uint64_t roll) {
    return (gas_target){ONE_OF(m->actors), DIE(GAS_TARGET_LOCATION + 1), .point = {1, 0, 0}};
}

static void ask_anything(const match *m, uint64_t roll) {
    gas_world *world = m->shown;
    const gas_actor hero = m->actors[0];
    const gas_input fire = gas_find_input(m->defs, "Fire", NULL);
    const gas_target claims[] = {any_claim(m, FRESH), any_claim(m, FRESH), any_claim(m, FRESH)};
    const gas_activate_desc desc = {.targets = {claims, DIE(COUNT(claims) + 1)}};
    const uint32_t move = DIE(10);
    if (move <= 1) gas_activate(world, hero, ANY(gas_ability, ABILITY), &desc, NULL);
    if (move == 2) gas_press(world, hero, fire, &desc);
    if (move == 3) gas_release(world, hero, fire);
    if (move == 4) gas_cancel(world, hero, ANY(gas_ability, ABILITY));
    if (move == 5) gas_cancel_all(world, hero);
    if (move == 6) gas_set_aim(world, hero, claims);
    if (move >= 7) gas_confirm_targets(world, hero, ONE_IN(2) ? &desc.targets : NULL);
}

static void check_sharing(const match *m) {
    for (size_t i = 0; i < KEYS; i++) {
        check(m, gas_server_owner_of(m->server, m->actors[i]).id == (i ? 0 : m->peer.id),
              "a load has changed an owner");
        check(m, gas_server_is_relevant(m->server, m->actors[i], m->peer) != m->hidden[i],
              "a load has changed who sees an actor");
    }
    const gas_actor newcomer = gas_actor_create(m->world, 0);
    check(m, !gas_server_owner_of(m->server, newcomer).id, "a new actor has an undone one's owner");
    gas_actor_destroy(m->world, newcomer);
}

/* Goes some way into a future in which actors come and go, and then back. */
static void undo_a_future(match *m, uint64_t roll) {
    gas_blob save;
    gas_snapshot *snapshot = gas_snapshot_create(m->world);
    gas_save_world(m->world, &save);
    gas_server_set_owner(m->server, gas_actor_create(m->world, 0), m->peer);
    gas_actor_destroy(m->world, m->actors[1 + DIE(KEYS - 1)]);
    for (uint32_t frames = DIE(8); frames; frames--)
        exchange(m);
    send_event(m, "Mark", UNDONE);
    if (ONE_IN(2))
        gas_restore(m->world, snapshot);
    else
        gas_load_world(m->world, save.data, save.size, NULL);
    check_sharing(m);
    gas_snapshot_destroy(snapshot);
    gas_blob_free(&save);
}

static void lose_the_player(match *m) {
    gas_spec_info spec;
    gas_server_end_peer(m->server, m->peer, GAS_TIMED_OUT, NULL);
    gas_read_spec(m->world,
                  gas_next_spec(m->world, m->actors[0], (gas_ability){0}, (gas_ability_spec){0}),
                  &spec);
    check(m, !spec.held, "an input has outlasted its player");
    m->peer = gas_server_add_peer(m->server, 0);
    gas_server_set_owner(m->server, m->actors[0], m->peer);
    gas_client_rejoin(m->client);
}

static size_t bytes_after_a_steady_spell(match *m) {
    for (int frame = 0; frame < STEADY_FRAMES; frame++) {
        send_event(m, "Mark", 1);
        exchange(m);
    }
    return gas_world_bytes(m->world) + gas_world_bytes(m->shown) + gas_server_bytes(m->server);
}

static void play_match(match *m) {
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        const uint64_t roll = mix(mix(m->seed) + frame);
        if (ONE_IN(20)) send_event(m, "Cue", 1);
        if (ONE_IN(40)) undo_a_future(m, FRESH);
        if (ONE_IN(100)) lose_the_player(m);
        ask_anything(m, FRESH);
        exchange(m);
        take_notices(m);
        m->result->operations++;
    }
    const size_t bytes = bytes_after_a_steady_spell(m);
    check(m, bytes_after_a_steady_spell(m) <= bytes + 4096, "memory has grown with nothing taken");
}

bool play_served(uint64_t seed, outcome *result) {
    const uint64_t roll = mix(~seed);
    match m = {seed, result, .defs = gas_defs_create(NULL, NULL)};
    gas_define_tags(m.defs, "Cue, Mark");
    for (size_t i = 0; i < ABILITIES; i++)
        define_ability(&m, i, mix(FRESH + i));
    check(&m, gas_defs_freeze(m.defs) == GAS_OK, "the content");

    open_match(&m, FRESH);
    ask_anything(&m, FRESH);
    gas_packet old;
    gas_client_advance(m.client, 2 * FRAME);
    check(&m, gas_client_next_packet(m.client, &old), "a client has nothing to send");
    close_match(&m);

    open_match(&m, FRESH);
    check(&m, gas_server_receive(m.server, m.peer, old.bytes, old.size) == GAS_REFUSED,
          "a packet of the last match has been taken");
    play_match(&m);
    close_match(&m);
    gas_defs_destroy(m.defs);
    return !*result->failure;
}
