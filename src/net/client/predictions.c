/* Giving the host each notice once. What it has had as a prediction waits here for the server's
 * own, or for the server to pass its time without one. */
#include "abilities/defs.h"
#include "net/client/client.h"
#include "world/queue.h"

static bool is_wanted(const gas_client *client, gas_notice_kind kind) {
    return gasi_set_has(&client->side.station.wanted, kind);
}

uint64_t gasi_new_key(gas_client *client) {
    return gasi_hash_add(~client->welcome.first_command, client->keys_made++);
}

static void tell_watcher(gas_world *world, const gas_notice *notice) {
    if (gasi_mask_has(world->watched, notice->kind)) world->watcher->hear(world, notice);
}

void gasi_tell_host(gas_client *client, const gas_notice *notice) {
    gas_world *world = client->side.world;
    tell_watcher(world, notice);
    if (is_wanted(client, notice->kind)) gasi_side_keep(&client->side, &world->outbox, notice);
}

static bool is_local_only(const gasi_def *def) {
    return def && def->kind == GAS_KIND_ABILITY &&
           ((const gasi_ability_def *)def)->desc.execution == GAS_LOCAL_ONLY;
}

/* A notice that names no ability, such as a tag's, goes with the last that did. */
static bool comes_of_local_only(gas_client *client, const gas_notice *notice) {
    const gas_world *world = client->side.world;
    const size_t reaction = world->chain.current;
    if (!client->has_local_only) return false;
    if (client->acting.chain != world->chain.number || client->acting.reaction != reaction) {
        client->acting.chain = world->chain.number;
        client->acting.reaction = reaction;
        client->acting.local =
            reaction && is_local_only(((gasi_reaction *)world->queue.items)[reaction - 1].def);
    }
    if (notice->ability.id)
        client->acting.local = is_local_only(gasi_any_def(world->defs, notice->ability.id));
    return client->acting.local;
}

static gasi_prediction *predictions_of(const gas_client *client) {
    return client->predictions.items;
}

/* Looks from `*place` on, and round, since they mostly come again in the same order. */
static gasi_prediction *with_key(const gas_client *client, uint64_t key, size_t *place) {
    for (size_t left = client->predictions.count; left; left--, ++*place) {
        if (*place >= client->predictions.count) *place = 0;
        if (predictions_of(client)[*place].key == key) return &predictions_of(client)[(*place)++];
    }
    return NULL;
}

static void add_prediction(gas_client *client, const gas_notice *notice) {
    gasi_prediction *added = gasi_side_push(&client->side, &client->predictions, sizeof *added);
    if (!added) return;
    *added = (gasi_prediction){*notice, notice->key, notice->time, .local = !notice->predicted};
    added->notice.context = NULL;
    if (gasi_holds(notice, GASI_HOLDS_EVENT)) added->notice.event = NULL;
    if (gasi_holds(notice, GASI_HOLDS_HIT)) added->notice.hit = NULL;
}

static bool is_of_state(const gas_notice *notice) {
    return gasi_has_trait(notice->kind, GASI_TRAIT_STATE);
}

/* One that a correction has put off happens again, with its key. */
static bool go_on(gas_client *client, gas_notice *notice) {
    gasi_note_told(client, notice);
    tell_watcher(client->side.world, notice);
    if (!is_wanted(client, notice->kind)) return false;
    if (!gasi_is_ever_sent(notice->kind) || client->standing.info.connection != GAS_JOINED) {
        notice->predicted = false;
        return true;
    }
    gasi_prediction *earlier = client->put_off ? with_key(client, notice->key, &(size_t){0}) : NULL;
    if (!earlier) {
        add_prediction(client, notice);
        return true;
    }
    earlier->time = notice->time;
    notice->predicted = false;
    notice->key = gasi_new_key(client);
    return is_of_state(notice);
}

bool gasi_client_hear(gas_world *world, gas_notice *notice) {
    gas_client *client = gasi_client_of(world);
    if (client->mode == GASI_LOADING) return false;
    const gasi_actor *actor = gasi_actor_of(world, notice->actor);
    if (notice->kind == GAS_NOTICE_CUE_ADDED && actor && actor->proxy)
        gasi_guess_cue(client, notice);
    notice->predicted = !comes_of_local_only(client, notice);
    gasi_gather(&client->side, notice);
    if (client->mode == GASI_GOING_ON) return go_on(client, notice);
    if (notice->predicted && is_wanted(client, notice->kind) && gasi_is_ever_sent(notice->kind))
        gasi_side_keep(&client->side, &client->replayed, notice);
    return false;
}

/* ---- After a replay ---- */

/* A spawn may have become another spawn, or the server's actor, which may have gone already. */
static bool may_be_same(const gas_client *client, gas_actor predicted, gas_actor other) {
    if (!gasi_is_spawn(predicted)) return predicted.id == other.id;
    const gas_standing standing = gasi_standing_of(client, other);
    return standing != GAS_OWNED && standing != GAS_PROXY;
}

/* Keys part where the two sides have done different things on the way to the same end. */
static bool is_alike(const gas_client *client, const gas_notice *predicted,
                     const gas_notice *other) {
    return predicted->kind == other->kind && predicted->tag.id == other->tag.id &&
           predicted->effect.id == other->effect.id && predicted->ability.id == other->ability.id &&
           (predicted->attribute.id == other->attribute.id || other->kind == GAS_NOTICE_REQUEST) &&
           predicted->reason == other->reason &&
           (predicted->source.id == other->source.id || gasi_is_spawn(predicted->source)) &&
           may_be_same(client, predicted->actor, other->actor);
}

static bool is_open(const gasi_prediction *prediction) {
    return !prediction->confirmed && !prediction->repeated;
}

static gasi_prediction *alike(const gas_client *client, const gas_notice *notice) {
    for (size_t i = 0; i < client->predictions.count; i++) {
        gasi_prediction *prediction = &predictions_of(client)[i];
        if (is_open(prediction) && !prediction->local &&
            is_alike(client, &prediction->notice, notice))
            return prediction;
    }
    return NULL;
}

static void give_verdict(gas_client *client, const gasi_prediction *prediction,
                         gas_notice_kind verdict, const gas_notice *about) {
    gas_notice notice = *about;
    notice.kind = verdict;
    notice.about = about->kind;
    notice.key = prediction->notice.key;
    notice.predicted = false;
    notice.context = NULL;
    if (gasi_holds(about, GASI_HOLDS_EVENT)) notice.event = NULL;
    if (gasi_holds(about, GASI_HOLDS_HIT)) notice.hit = NULL;
    if (!prediction->local) gasi_tell_host(client, &notice);
}

/* A notice that has found its prediction has an `about`, and is no news. */
static void match(gas_client *client, const gasi_outbox *outbox, bool by_key) {
    size_t place = 0;
    for (size_t i = 0; i < outbox->notices.count; i++) {
        gas_notice *notice = (gas_notice *)outbox->notices.items + i;
        if (notice->about == GAS_NOTICE_CONFIRMED) continue;
        gasi_prediction *found =
            by_key ? with_key(client, notice->key, &place) : alike(client, notice);
        if (!found || !is_open(found)) continue;
        notice->about = GAS_NOTICE_CONFIRMED;
        found->key = notice->key;
        found->time = notice->time;
        found->repeated = outbox == &client->replayed;
        found->confirmed = !found->repeated;
        if (found->confirmed) give_verdict(client, found, GAS_NOTICE_CONFIRMED, notice);
    }
}

void gasi_judge_predictions(gas_client *client) {
    match(client, &client->heard, true);
    match(client, &client->replayed, true);
    match(client, &client->heard, false);
    match(client, &client->replayed, false);
    size_t kept = 0;
    client->put_off = false;
    for (size_t i = 0; i < client->predictions.count; i++) {
        gasi_prediction prediction = predictions_of(client)[i];
        /* A command at the time of a frame comes after it. */
        const bool passed = prediction.time < client->frame_time ||
                            prediction.time > client->frame_time + client->welcome.window;
        if (is_open(&prediction) && passed)
            give_verdict(client, &prediction, GAS_NOTICE_CANCELLED, &prediction.notice);
        if (prediction.confirmed || (!prediction.repeated && passed)) continue;
        client->put_off |= !prediction.repeated;
        prediction.repeated = false;
        predictions_of(client)[kept++] = prediction;
    }
    client->predictions.count = kept;
}

void gasi_tell_news(gas_client *client) {
    const gas_notice *heard = client->heard.notices.items;
    const gas_notice *replayed = client->replayed.notices.items;
    for (size_t i = 0; i < client->heard.notices.count; i++) {
        if (heard[i].about == GAS_NOTICE_CONFIRMED || heard[i].predicted) continue;
        gasi_tell_host(client, &heard[i]);
        gasi_keep_for_local(client, &heard[i]);
    }
    for (size_t i = 0; i < client->replayed.notices.count; i++) {
        if (replayed[i].about == GAS_NOTICE_CONFIRMED || is_of_state(&replayed[i])) continue;
        add_prediction(client, &replayed[i]);
        gasi_tell_host(client, &replayed[i]);
        gasi_keep_for_local(client, &replayed[i]);
    }
}

void gasi_cancel_predictions(gas_client *client) {
    for (size_t i = 0; i < client->predictions.count; i++)
        give_verdict(client, &predictions_of(client)[i], GAS_NOTICE_CANCELLED,
                     &predictions_of(client)[i].notice);
    client->predictions.count = 0;
}
