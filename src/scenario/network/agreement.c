/* Holding clients against their server, in three ways.
 *
 * The watcher must have exactly what the server had, at every frame. A player that predicts every
 * actor should foresee exactly what the server will have, unless the host has done something that
 * it has yet to hear of. Every player must have what the server has once the world is still. */
#include "scenario/network/network.h"

#include "core/numbers.h"

typedef struct finding {
    char text[2 * GAS_MAX_NAME_BYTES + 200];
} finding;

static size_t place_of_frame(gas_time time) {
    return (size_t)(time / GASI_FRAME_TIME % GASI_FRAMES_KEPT);
}

static bool differ(gasi_play *play, const gasi_picture *of_server, const gasi_picture *of_client,
                   finding *found) {
    gasi_writer writer = gasi_writer_on(found->text, sizeof found->text);
    return gasi_write_difference(&writer, play, of_server, of_client);
}

static double seconds_into_script(const gasi_play *play, gas_time time) {
    return gas_to_seconds(time > play->start ? time - play->start : 0);
}

/* Only the first is told, since a fault would be found again in each frame. */
static void disagree(gasi_play *play, gas_time time, const char *how) {
    if (play->network->has_disagreed) return;
    play->network->has_disagreed = true;
    play->result.failures++;
    gasi_complain(&play->reading, play->at, GAS_ERROR_MISMATCH,
                  "a client disagrees with the server at %s s: %s",
                  GASI_NUMBER(seconds_into_script(play, time)), how);
}

/* ---- Forecasts ---- */

static bool has_proxies(const gasi_seat *seat) {
    for (gas_actor actor = {0}; (actor = gas_actor_next(seat->world, actor)).id;)
        if (gas_client_standing_of(seat->client, actor) == GAS_PROXY) return true;
    return false;
}

void gasi_take_forecast(gasi_play *play, const gasi_seat *seat) {
    const gas_time now = gas_now(seat->world);
    const gas_time basis = gas_client_confirmed_time(seat->client);
    gasi_forecast *forecast = &play->network->forecasts[place_of_frame(now)];
    if (now % GASI_FRAME_TIME || now <= play->start || !basis || has_proxies(seat)) return;
    forecast->basis = basis;
    gasi_take_picture(play, &forecast->picture, seat->world, seat->client);
}

/* Secrets and server-only abilities are good reasons to be wrong, so this fails nothing. */
static void judge_forecast(gasi_play *play, const gasi_forecast *forecast) {
    gasi_network *network = play->network;
    const gas_time now = gas_now(play->world);
    if (forecast->picture.time != now || forecast->basis <= network->meddled_at) return;
    gasi_take_counterpart(play, &network->counterpart, &forecast->picture);
    play->result.forecasts++;
    finding found;
    if (differ(play, &network->counterpart, &forecast->picture, &found) &&
        !play->result.wrong_forecasts++)
        gasi_warn(&play->reading, play->at, "the player does not foresee the world at %s s: %s",
                  GASI_NUMBER(seconds_into_script(play, now)), found.text);
}

/* ---- Frames ---- */

void gasi_follow_server(gasi_play *play) {
    const gas_time now = gas_now(play->world);
    if (now % GASI_FRAME_TIME) return;
    gasi_take_picture(play, &play->network->frames[place_of_frame(now)], play->world, NULL);
    judge_forecast(play, &play->network->forecasts[place_of_frame(now)]);
}

void gasi_check_watcher(gasi_play *play) {
    gasi_network *network = play->network;
    const gasi_seat *watcher = &network->seats[0];
    const gas_time time = gas_client_confirmed_time(watcher->client);
    if (time == network->watched_to) return;
    network->watched_to = time;
    const gasi_picture *frame = &network->frames[place_of_frame(time)];
    gasi_take_picture(play, &network->latest, watcher->world, NULL);
    play->result.frames++;
    finding found;
    if (frame->time != time)
        disagree(play, time, "it has a frame that the server did not send lately");
    else if (differ(play, frame, &network->latest, &found))
        disagree(play, time, found.text);
}

/* ---- The end ---- */

/* A level's graphs run on the world's own clock, which cannot be stopped. */
static bool is_still(gasi_play *play) {
    const gasi_picture *frames = play->network->frames;
    const gas_time now = gas_now(play->world);
    finding found;
    for (gas_time ago = 0; ago < GASI_LULL / 2; ago += GASI_FRAME_TIME)
        if (differ(play, &frames[place_of_frame(now - ago)], &frames[place_of_frame(now)], &found))
            return false;
    return gas_next_timer(play->world) == GAS_FOREVER;
}

void gasi_check_players(gasi_play *play) {
    gasi_network *network = play->network;
    const gas_time now = gas_now(play->world);
    if (!is_still(play)) return;
    play->result.checks++;
    for (const gasi_seat *seat = &network->seats[1]; seat < &network->seats[network->seat_count];
         seat++) {
        gasi_take_picture(play, &network->latest, seat->world, seat->client);
        gasi_take_counterpart(play, &network->counterpart, &network->latest);
        finding found;
        if (differ(play, &network->counterpart, &network->latest, &found))
            disagree(play, now, found.text);
        else if (seat->predictions)
            disagree(play, now, "its predictions and their verdicts differ in number");
    }
}

void gasi_free_pictures(gasi_play *play) {
    gasi_network *network = play->network;
    for (size_t i = 0; i < GASI_FRAMES_KEPT; i++) {
        gasi_free_picture(play, &network->frames[i]);
        gasi_free_picture(play, &network->forecasts[i].picture);
    }
    gasi_free_picture(play, &network->latest);
    gasi_free_picture(play, &network->counterpart);
}
