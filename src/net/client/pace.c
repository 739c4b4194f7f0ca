/* Keeping far enough ahead of the server for commands to arrive on time.
 *
 * The server says what its clock read as each packet came. That less our clock as it went does not
 * depend on our own pace, so steering by it cannot swing. */
#include "net/client/client.h"

/* Further off than this, it jumps or waits rather than drifts. */
#define FAR (GAS_SECOND / 4)
enum { DRIFT = 10 }; /* It gains or loses one part in this many. */

static gas_time clamp(gas_time time, gas_time least, gas_time most) {
    return time < least ? least : time > most ? most : time;
}

static gas_time goal_of(const gas_client *client) {
    const gasi_channel *channel = &client->channel;
    const gas_time tick = client->welcome.tick;
    const gas_time jitter = clamp(channel->offset.spread, 0, GAS_SECOND);
    return client->side.clock + channel->offset.mean + 2 * jitter + tick / 2 +
           gasi_repeats(channel) * tick + client->desc.margin;
}

uint64_t gasi_keep_pace(gas_client *client, gas_time elapsed) {
    const gas_time tick = client->welcome.tick;
    const gas_time from = (gas_time)client->tick * tick + client->fraction;
    const gas_time off = client->channel.offset.known ? goal_of(client) - (from + elapsed) : 0;
    gas_time gain = 0;
    if (off > FAR || off < -FAR || (!client->paced && off > 0))
        gain = off;
    else if (off > tick / 4 || off < -tick / 2)
        gain = clamp(off, -elapsed / DRIFT, elapsed / DRIFT);
    client->paced = client->channel.offset.known;
    const gas_time ahead = clamp(client->welcome.window, 0, GAS_TIME_MAX - client->frame_time);
    const gas_time furthest = (gas_time)client->frame_tick * tick + ahead;
    const gas_time to = clamp(from + elapsed + gain, from, furthest > from ? furthest : from);
    client->fraction = to % tick;
    return (uint64_t)(to / tick) - client->tick;
}

/* It follows the frames that come earliest, and slows down rather than going back. */
void gasi_move_shown_time(gas_client *client, gas_time elapsed) {
    gas_time *shown = &client->side.station.shown;
    const bool ahead = *shown - client->frame_time > client->channel.ack_delay;
    const gas_time furthest = client->frame_time + client->channel.ack_delay + FAR;
    *shown = clamp(*shown + (ahead ? elapsed - elapsed / DRIFT : elapsed), client->frame_time,
                   furthest < GAS_TIME_MAX ? furthest : GAS_TIME_MAX);
}
