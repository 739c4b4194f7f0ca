/* Notices on their way to the peers that may hear them. */
#include "abilities/defs.h"
#include "net/foresight.h"
#include "net/server/server.h"

/* A client that has predicted the making of an actor goes on predicting it, or it would jump back
 * to where the server last had it. That client knows of it already, so it starts out relevant. */
static void note_maker(gas_server *server, gasi_tracked *made) {
    const gasi_peer *maker = gasi_peer_of(server, gasi_foreseer(&server->side));
    if (!gasi_is_joined(maker)) return;
    gasi_watch *watch = gasi_add_watch(server, made, gasi_place_of_peer(maker->handle));
    if (!watch) return;
    made->maker = maker->handle;
    watch->relevant = true;
    gasi_list_watch(server, made, watch);
}

static bool is_news(const gas_defs *defs, const gas_notice *notice) {
    const gasi_ability_def *ability = gasi_def_of(defs, GAS_KIND_ABILITY, notice->ability.id);
    return !(notice->kind == GAS_NOTICE_ABILITY_REFUSED && ability &&
             ability->desc.execution == GAS_LOCAL_ONLY);
}

static bool is_for_all(const gasi_tracked *about, const gasi_notice_row *row) {
    if (row->sent == GASI_SENT_WITH_EFFECTS) return about->mode == GAS_REPLICATE_FULL;
    return row->sent == GASI_SENT_TO_ALL;
}

/* Most changes are to actors that nobody predicts, and reach the peers as state. */
static bool may_be_sent(const gasi_tracked *about, const gasi_tracked *source,
                        const gasi_notice_row *row) {
    return gasi_predictor_of(about).id || is_for_all(about, row) || gasi_predictor_of(source).id;
}

static void keep(gas_server *server, gasi_tracked *about, const gas_notice *notice) {
    const gas_world *world = server->side.world;
    const gasi_notice_row *row = gasi_row_of(notice->kind);
    const gasi_tracked *source =
        row->traits & GASI_TRAIT_ALSO_TO_SOURCE ? gasi_tracked_of(server, notice->source) : NULL;
    /* It may be too new to be tracked yet. */
    if (!source && row->traits & GASI_TRAIT_NEEDS_SOURCE)
        source = gasi_track(server, notice->source);
    if (!may_be_sent(about, source, row) || !is_news(world->defs, notice)) return;
    gasi_rumour *rumour = gasi_side_push(&server->side, &server->rumours, sizeof *rumour);
    if (!rumour) return;
    *rumour = (gasi_rumour){.about = about,
                            .source = source,
                            .foreseer = gasi_foreseer(&server->side),
                            .from_step = gasi_is_steps_own_call(&server->side),
                            .key = notice->key,
                            .time = notice->time,
                            .call = world->calls,
                            .start = server->rumour_bodies.bytes.count,
                            .kind = notice->kind,
                            .audience = gasi_audience_of_notice(world, notice),
                            .amount = notice->amount,
                            .disclosure = gasi_disclose(world, notice)};
    if (rumour->disclosure.needs_source && gasi_actor_of(world, notice->source))
        rumour->made_from = gasi_track(server, notice->source);
    gasi_out_notice_body(&server->rumour_bodies, world, notice);
    rumour->end = server->rumour_bodies.bytes.count;
    server->side.out_of_memory |= server->rumour_bodies.failed;
}

bool gasi_server_hear(gas_world *world, gas_notice *notice) {
    gas_server *server = gasi_server_of(world);
    const bool is_wanted = gasi_set_has(&server->wanted, notice->kind);
    const bool is_birth = notice->kind == GAS_NOTICE_ACTOR_CREATED;
    gasi_tracked *about = is_wanted || is_birth ? gasi_track(server, notice->actor) : NULL;
    if (about && is_birth) note_maker(server, about);
    if (about && is_wanted) keep(server, about, notice);
    gasi_gather(&server->side, notice);
    return gasi_set_has(&server->side.station.wanted, notice->kind);
}

static bool may_know(const gas_server *server, const gasi_peer *peer, const gasi_rumour *rumour,
                     gasi_secret secret) {
    if (secret.audience != GAS_FOR_OWNER) return secret.audience == GAS_FOR_EVERYONE;
    /* The actor that it is about may have gone since. */
    if (secret.keeper.id == rumour->about->handle.id) return gasi_owns(rumour->about, peer);
    return gasi_owns(gasi_tracked_of(server, secret.keeper), peer);
}

static double amount_for(const gas_server *server, const gasi_peer *peer,
                         const gasi_rumour *rumour) {
    const gasi_disclosure *disclosure = &rumour->disclosure;
    const bool lacks_source =
        rumour->made_from && gasi_standing_for(rumour->made_from, peer->handle) == GAS_ABSENT;
    if (!lacks_source && may_know(server, peer, rumour, disclosure->of_amount))
        return rumour->amount;
    return may_know(server, peer, rumour, disclosure->of_stand_in) ? disclosure->stand_in : 0;
}

static void tell(const gas_server *server, gasi_peer *peer, const gasi_rumour *rumour,
                 unsigned flags) {
    if (!peer->has_frame || !gasi_set_has(&peer->notices, rumour->kind)) return;
    /* Against the peer's last frame, since its next may be put off. */
    const gas_time age = rumour->time - peer->frame_time;
    const double amount = amount_for(server, peer, rumour);
    if (amount != 0) flags |= GASI_HAS_AMOUNT;
    gasi_out *out = &peer->rumours;
    gasi_out_number(out, (uint64_t)rumour->kind << GASI_NOTICE_FLAG_BITS | flags);
    if (flags & GASI_HAS_KEY) gasi_out_fixed(out, rumour->key, sizeof rumour->key);
    gasi_out_time(out, age);
    if (flags & GASI_HAS_AMOUNT) gasi_out_double(out, amount);
    gasi_out_bytes(out, (char *)server->rumour_bodies.bytes.items + rumour->start,
                   rumour->end - rumour->start);
}

static void spread_to(const gas_server *server, gasi_peer *peer, const gasi_rumour *rumour) {
    const gasi_tracked *about = rumour->about;
    const gas_standing standing = gasi_standing_for(about, peer->handle);
    const gas_audience audience = standing == GAS_OWNED ? GAS_FOR_OWNER : GAS_FOR_EVERYONE;
    const gasi_notice_row *row = gasi_row_of(rumour->kind);
    /* A client that has applied an effect itself knows that it has. */
    const bool is_own_doing =
        row->traits & GASI_TRAIT_APPLICATION && rumour->foreseer.id == peer->handle.id;
    if (standing == GAS_ABSENT || (rumour->audience > audience && !is_own_doing)) return;
    if (row->traits & GASI_TRAIT_NEEDS_SOURCE &&
        gasi_standing_for(rumour->source, peer->handle) == GAS_ABSENT)
        return;

    const bool caused = gasi_predictor_of(rumour->source).id == peer->handle.id;
    const bool is_news = standing == GAS_OWNED || is_for_all(about, row) || caused;
    if (!is_news && standing != GAS_PREDICTED) return;

    /* A key is of use only to match a prediction, and would tell how busy its cause has been. */
    const bool is_involved = standing != GAS_PROXY || caused || !about->handle.id;
    const bool is_foreseen = rumour->from_step || rumour->foreseer.id == peer->handle.id;
    tell(server, peer, rumour,
         (is_involved && is_foreseen ? GASI_HAS_KEY : 0U) | (is_news ? 0U : GASI_ONLY_CONFIRMS));
}

static void spread(const gas_server *server, const gasi_rumour *rumour) {
    const gasi_watch *watches = rumour->about->watches.items;
    for (size_t i = 0; i < rumour->about->watches.count; i++)
        spread_to(server, server->peers[watches[i].peer], rumour);
}

void gasi_spread_rumours(gas_server *server) {
    const gasi_rumour *rumours = server->rumours.items;
    for (size_t i = 0; i < server->rumours.count && !server->rumour_bodies.failed; i++)
        spread(server, &rumours[i]);
    server->rumours.count = 0;
    gasi_out_clear(&server->rumour_bodies);
}
