/* Notices on their way to the peers that may hear them. */
#include "abilities/defs.h"
#include "net/server/server.h"
#include "world/queue.h"

#define FOR_ALL                                                                                    \
    (GAS_ON(CUE_EXECUTED) | GAS_ON(LEVEL) | GAS_ON(SPAWNED) | GAS_ON(TELEPORTED) |                 \
     GAS_ON(REMOTE_EVENT) | GAS_ON(TEXTURES) | GAS_ON(SOUND_MODE) | GAS_ON(TIMELINE) |             \
     GAS_ON(TIMELINE_KEY) | GAS_ON(CAMERA_CUT) | GAS_ON(CAMERA) | GAS_ON(ANIMATION) |              \
     GAS_ON(MONTAGE))
#define OF_EFFECTS                                                                                 \
    (GAS_ON(EFFECT_APPLIED) | GAS_ON(EFFECT_REMOVED) | GAS_ON(EFFECT_STACKS) |                     \
     GAS_ON(EFFECT_INHIBITED) | GAS_ON(EFFECT_RESUMED))
/* What the owner of the source learns of what it has done to another. */
#define FOR_SOURCE                                                                                 \
    (GAS_ON(CUE_EXECUTED) | GAS_ON(CUE_ADDED) | GAS_ON(EXECUTED) | GAS_ON(TOUCHED) |               \
     GAS_ON(UNTOUCHED))

/* The owner of the actor whose ability is running. */
static gas_peer maker_now(const gas_server *server) {
    const gas_world *world = server->side.world;
    const gasi_reaction *queue = world->queue.items;
    const gasi_actor *actor = world->chain.current ? queue[world->chain.current - 1].actor : NULL;
    const gasi_tracked *tracked = actor ? gasi_tracked_of(server, actor->handle) : NULL;
    if (!tracked) return server->obeying;
    return tracked->owner.id ? tracked->owner : tracked->maker;
}

static bool is_news(const gas_defs *defs, const gas_notice *notice) {
    const gasi_ability_def *ability = gasi_def_of(defs, GAS_KIND_ABILITY, notice->ability.id);
    return !(notice->kind == GAS_NOTICE_ABILITY_REFUSED && ability &&
             ability->desc.execution == GAS_LOCAL_ONLY);
}

/* Most changes are to actors that nobody predicts, and reach the peers as state. */
static bool may_be_sent(const gas_server *server, const gasi_tracked *about,
                        const gas_notice *notice) {
    const uint64_t kind = (uint64_t)1 << notice->kind;
    if (about->owner.id || about->maker.id || kind & FOR_ALL) return true;
    if (kind & OF_EFFECTS) return about->mode == GAS_REPLICATE_FULL;
    const gasi_tracked *source = kind & FOR_SOURCE ? gasi_tracked_of(server, notice->source) : NULL;
    return source && source->owner.id;
}

static void keep(gas_server *server, const gas_notice *notice) {
    const gas_world *world = server->side.world;
    gasi_tracked *about = gasi_track(server, notice->actor);
    if (about && notice->kind == GAS_NOTICE_ACTOR_CREATED) about->maker = maker_now(server);
    if (!about || !(server->wanted >> notice->kind & 1) || !may_be_sent(server, about, notice) ||
        !is_news(world->defs, notice))
        return;
    gasi_rumour *rumour = gasi_side_push(&server->side, &server->rumours, sizeof *rumour);
    if (!rumour) return;
    const gasi_def *attribute = gasi_def_of(world->defs, GAS_KIND_ATTRIBUTE, notice->attribute.id);
    *rumour = (gasi_rumour){about,
                            notice->source,
                            notice->key,
                            notice->time,
                            .call = world->calls,
                            .start = server->rumour_bodies.bytes.count,
                            .kind = notice->kind,
                            .audience = attribute ? attribute->audience : GAS_FOR_EVERYONE};
    gasi_out_notice_body(&server->rumour_bodies, world, notice);
    rumour->end = server->rumour_bodies.bytes.count;
    server->side.out_of_memory |= server->rumour_bodies.failed;
}

bool gasi_server_hear(gas_world *world, gas_notice *notice) {
    gas_server *server = gasi_server_of(world);
    if (server->wanted) keep(server, notice);
    gasi_gather(&server->side, notice);
    return server->side.station.wanted >> notice->kind & 1;
}

static void tell(const gas_server *server, gasi_peer *peer, const gasi_rumour *rumour,
                 unsigned flags) {
    if (!peer->has_frame || !(peer->notices >> rumour->kind & 1)) return;
    /* Against the peer's last frame, since its next may be put off. */
    const gas_time age = rumour->time - peer->frame_time;
    gasi_out *out = &peer->rumours;
    gasi_out_number(out, (uint64_t)rumour->kind << GASI_NOTICE_FLAG_BITS | flags);
    if (flags & GASI_HAS_KEY) gasi_out_fixed(out, rumour->key, sizeof rumour->key);
    gasi_out_time(out, age);
    gasi_out_bytes(out, (char *)server->rumour_bodies.bytes.items + rumour->start,
                   rumour->end - rumour->start);
}

static void spread(gas_server *server, const gasi_rumour *rumour) {
    const gasi_tracked *about = rumour->about;
    const uint64_t kind = (uint64_t)1 << rumour->kind;
    const gasi_tracked *source = kind & FOR_SOURCE ? gasi_tracked_of(server, rumour->source) : NULL;
    const bool for_all = kind & FOR_ALL || (kind & OF_EFFECTS && about->mode == GAS_REPLICATE_FULL);
    gasi_peer *maker = gasi_peer_of(server, about->maker);
    if (rumour->audience == GAS_FOR_SERVER) return;
    for (size_t i = 0; i < about->watches.count; i++) {
        const gasi_watch *watch = (gasi_watch *)about->watches.items + i;
        gasi_peer *peer = server->peers[watch->peer];
        const bool sees = watch->relevant && rumour->audience == GAS_FOR_EVERYONE;
        const bool caused = gasi_owns(source, peer);
        if (!gasi_owns(about, peer) && !(sees && (for_all || caused))) continue;
        tell(server, peer, rumour,
             gasi_owns(about, peer) || caused || peer == maker || !about->handle.id ? GASI_HAS_KEY
                                                                                    : 0);
        if (peer == maker) maker = NULL;
    }
    if (gasi_is_joined(maker) && rumour->audience == GAS_FOR_EVERYONE)
        tell(server, maker, rumour, GASI_HAS_KEY | GASI_ONLY_CONFIRMS);
}

void gasi_spread_rumours(gas_server *server) {
    const gasi_rumour *rumours = server->rumours.items;
    for (size_t i = 0; i < server->rumours.count && !server->rumour_bodies.failed; i++)
        spread(server, &rumours[i]);
    for (size_t i = 0; i < server->rumours.count; i++)
        rumours[i].about->maker.id = 0;
    server->rumours.count = 0;
    gasi_out_clear(&server->rumour_bodies);
}
