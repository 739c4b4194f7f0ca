/* Making a server, and its ticks. */
#include "net/server/server.h"

#include "net/steps.h"

#include "core/siphash.h"

static void close_server(gas_world *world) {
    gas_server *server = gasi_server_of(world);
    gasi_memory *memory = &server->side.memory;
    gasi_free_tracking(server);
    for (size_t i = 0; server->peers && i < server->desc.max_peers; i++)
        if (server->peers[i]) gasi_free_peer(server, server->peers[i]);
    gasi_release(memory, server->peers, server->desc.max_peers * sizeof(void *));
    gasi_free_spare_images(server);
    gasi_array_free(memory, &server->rumours, sizeof(gasi_rumour));
    gasi_out_free(&server->rumour_bodies);
    gasi_out_free(&server->frame);
    gasi_arena_free(&server->arena);
    gasi_close_side(&server->side, sizeof *server);
}

static bool is_owned(const gas_world *world, const gasi_actor *actor) {
    const gasi_tracked *tracked = gasi_tracked_of(gasi_server_of(world), actor->handle);
    return tracked && tracked->owner.id;
}

/* A destroyed actor's last reactions may still be running when a new one takes its slot. */
static const gasi_tracked *tracked_or_gone(const gasi_side *side, gas_actor actor) {
    const gas_server *server = (const gas_server *)side;
    const gasi_tracked *tracked = gasi_tracked_of(server, actor);
    if (tracked) return tracked;
    tracked = server->gone;
    while (tracked && tracked->handle.id != actor.id)
        tracked = tracked->next;
    return tracked;
}

static gas_peer predictor_of(const gasi_side *side, gas_actor actor) {
    return gasi_predictor_of(tracked_or_gone(side, actor));
}

static gas_standing standing_for(const gasi_side *side, gas_actor actor, gas_peer peer) {
    return gasi_standing_for(tracked_or_gone(side, actor), peer);
}

static const gasi_step_rules STEP_RULES = {gasi_serve_step, gasi_secrecy_on_server, NULL,
                                           gasi_serve_formula};

static gas_server_desc with_defaults(gas_server_desc desc) {
    if (!desc.tick) desc.tick = GAS_SECOND / 60;
    if (!desc.send_every) desc.send_every = 2;
    if (!desc.max_peers) desc.max_peers = 64;
    if (!desc.timeout) desc.timeout = 10 * GAS_SECOND;
    if (!desc.window) desc.window = GAS_SECOND;
    if (!desc.max_lag) desc.max_lag = GAS_SECOND / 2;
    const uint32_t ticks = desc.tick >= GAS_MILLISECOND ? (uint32_t)(GAS_SECOND / desc.tick) : 0;
    if (!desc.max_commands) desc.max_commands = 8 * (ticks > 30 ? ticks : 30);
    if (!desc.max_packets) desc.max_packets = 4 * (ticks > 30 ? ticks : 30);
    return desc;
}

static const char *fault_of(const gas_server_desc *desc) {
    if (desc->tick < GAS_MILLISECOND || desc->tick > GAS_SECOND)
        return "tick is not between 1 ms and 1 s";
    if (desc->window > GASI_LONGEST_WINDOW) return "window is past the limit of 10 s";
    if (desc->send_every > GASI_MOST_TICKS_A_FRAME || desc->send_every * desc->tick > desc->window)
        return "send_every is over 1,000 ticks, or longer than its window";
    if (desc->max_peers > GAS_MAX_PEERS) return "max_peers is past the limit of 65,535";
    if (desc->timeout < 0 || desc->timeout > GAS_TIME_MAX || desc->max_lag < 0)
        return "timeout or max_lag is negative, or past GAS_TIME_MAX";
    return NULL;
}

gas_server *gas_server_create(gas_world *world, const gas_server_desc *desc) {
    if (!gasi_use_idle(world, "gas_server_create") || !gasi_use_world(world)) return NULL;
    gas_server_desc settings = with_defaults(*GASI_OR_ZEROED(gas_server_desc, desc));
    if (fault_of(&settings)) {
        gasi_fail(world, GAS_ERROR_BAD_NUMBER, "the server's %s", fault_of(&settings));
        return NULL;
    }
    if (!gasi_choose_seed(world, &settings.seed)) return NULL;
    gas_server *server =
        gasi_open_side(world, sizeof *server,
                       (gasi_station){.has_step = settings.step,
                                      .hear = gasi_server_hear,
                                      .close = close_server,
                                      .foresee = gasi_note_roll,
                                      .steps = &STEP_RULES,
                                      .spare_seed = gasi_siphash(settings.seed, 0, 0),
                                      .has_read = gasi_note_read,
                                      .has_learnt = gasi_note_learnt,
                                      .has_heard = gasi_note_heard,
                                      .audience_of_chain = gasi_audience_of_chain,
                                      .audience_of_event = gasi_audience_of_event,
                                      .is_owned = is_owned,
                                      .recall_place = gasi_server_recall_place,
                                      .copied = gasi_server_copied,
                                      .replaced = gasi_server_replaced,
                                      .arrived = gasi_server_arrived});
    if (!server) return NULL;
    gasi_memory *memory = &server->side.memory;
    server->desc = settings;
    server->side.step = settings.step;
    server->side.user = settings.user;
    server->side.predictor_of = predictor_of;
    server->side.standing_for = standing_for;
    /* Whoever wants the notice or not, the server must hear who has made each actor. */
    gasi_add_to_set(&world->wanted, GAS_NOTICE_ACTOR_CREATED);
    server->rumour_bodies.memory = server->frame.memory = server->arena.memory = memory;
    server->peers = gasi_allocate_zeroed(memory, settings.max_peers * sizeof(void *));
    /* The actors that are here already may be in a save. */
    if (server->peers) gasi_server_copied(world, NULL);
    if (server->peers && !server->side.out_of_memory && gasi_serve_dice(world)) return server;
    close_server(world);
    gasi_no_memory(world);
    return NULL;
}

gas_status gas_server_destroy(gas_server *server) {
    if (!server) return GAS_OK;
    if (!gasi_use_side(&server->side, "gas_server_destroy")) return gasi_side_status(&server->side);
    close_server(server->side.world);
    return GAS_OK;
}

gas_world *gas_server_world(const gas_server *server) {
    return server ? server->side.world : NULL;
}

size_t gas_server_bytes(const gas_server *server) {
    return server ? server->side.memory.used : 0;
}

/* Each peer in turn has the first word. */
static gas_status run_tick(gas_server *server) {
    const size_t count = server->desc.max_peers;
    gasi_settle_inputs(server);
    for (size_t i = 0, place = (size_t)(server->tick % count); i < count; i++) {
        if (gasi_is_joined(server->peers[place])) gasi_obey(server, server->peers[place]);
        if (++place == count) place = 0;
    }
    const gas_status status = gasi_run_step(&server->side, server->desc.tick);
    server->tick++;
    return status;
}

/* Nobody can be trusted to have heard all that they should. */
static gas_status start_afresh(gas_server *server) {
    for (size_t i = 0; i < server->desc.max_peers; i++)
        if (server->peers[i])
            gasi_end_peer(server, server->peers[i], GAS_BROKEN, "the server ran out of memory");
    server->side.out_of_memory = false;
    return gasi_fail(server->side.world, GAS_ERROR_NO_MEMORY,
                     "the server ran out of memory, and has ended every connection");
}

gas_status gas_server_advance(gas_server *server, gas_time elapsed) {
    gasi_side *side = (gasi_side *)server;
    if (!gasi_use_side(side, "gas_server_advance") || !gasi_use_world(side->world) ||
        !gasi_use_duration(side->world, elapsed, "the time elapsed"))
        return gasi_side_status(side);
    gas_world *world = side->world;
    if (elapsed > GAS_SECOND) elapsed = GAS_SECOND;
    side->clock += elapsed;
    side->advancing = true;
    gasi_age_notices(world);
    gas_status status = GAS_OK;
    while (server->tick < (uint64_t)(side->clock / server->desc.tick) && !world->failed) {
        const gas_status step = run_tick(server);
        if (step != GAS_OK) status = step;
    }
    gasi_tend_peers(server, elapsed);
    gasi_settle_inputs(server);
    if (server->tick - server->frame_tick >= server->desc.send_every && !world->failed) {
        server->frame_call = world->calls;
        gasi_send_frames(server);
    }
    side->advancing = false;
    if (world->failed) return gasi_no_memory(world);
    return side->out_of_memory ? start_afresh(server) : status;
}
