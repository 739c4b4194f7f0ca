/* A data packet has its sequence number; three times, from which the other side works out the round
 * trip and our clock; what has come; how many packets have not; and then chunks. */
#include "net/channel.h"

#include <stdlib.h>

enum { CHUNK_HEADER_BYTES = 2 * GASI_LONGEST_NUMBER + 2, LEAST_CUT = 64, MOST_REPEATS = 3 };
#define MOST_BEATS ((uint64_t)(GAS_TIME_MAX / GASI_BEAT))
#define UNMEASURED_ROUND_TRIP (GAS_SECOND / 4)

typedef struct header {
    uint64_t sequence;
    gas_time clock;
    gas_time echo; /* Negative if nothing has come. */
    gas_time held;
    uint64_t wanted;
    uint64_t arrived;
    uint32_t lost;
} header;

void gasi_open_channel(gasi_channel *channel, gasi_memory *memory, uint64_t session, gas_time now) {
    gasi_free_channel(channel);
    channel->session = session;
    channel->unsent.memory = channel->unread.memory = memory;
    channel->progress_at = channel->heard_at = now;
    for (size_t i = 0; i < GASI_WINDOW; i++)
        channel->sending[i].bytes.memory = channel->receiving[i].memory = memory;
}

void gasi_free_channel(gasi_channel *channel) {
    gasi_out_free(&channel->unsent);
    gasi_out_free(&channel->unread);
    for (size_t i = 0; i < GASI_WINDOW; i++) {
        gasi_out_free(&channel->sending[i].bytes);
        gasi_out_free(&channel->receiving[i]);
    }
    memset(channel, 0, sizeof *channel);
}

/* ---- Sending ---- */

void gasi_post(gasi_channel *channel, gasi_in message) {
    gasi_out *unsent = &channel->unsent;
    if (2 * channel->cut >= unsent->bytes.count) {
        gasi_out_drop(unsent, channel->cut);
        channel->cut = 0;
    }
    gasi_out_number(unsent, gasi_in_left(&message));
    gasi_out_rest(unsent, message);
    channel->out_of_memory |= unsent->failed;
}

void gasi_start_round(gasi_channel *channel, uint32_t most) {
    channel->round++;
    channel->round_packets = most;
    channel->round_is_new = true;
}

uint32_t gasi_repeats(const gasi_channel *channel) {
    return channel->lost > 6 ? MOST_REPEATS : channel->lost > 2 ? 2 : channel->lost > 0;
}

size_t gasi_bytes_waiting(const gasi_channel *channel) {
    size_t bytes = channel->unsent.bytes.count - channel->cut;
    for (uint64_t number = channel->oldest; number < channel->next; number++)
        bytes += channel->sending[number % GASI_WINDOW].bytes.bytes.count;
    return bytes;
}

static uint32_t count_bits(uint64_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static void put_header(gasi_out *out, const gasi_channel *channel, gas_time now) {
    gasi_out_number(out, channel->sequence + 1);
    gasi_out_number(out, (uint64_t)(now / GASI_BEAT));
    gasi_out_number(out, channel->newest ? (uint64_t)(channel->echo / GASI_BEAT) + 1 : 0);
    gasi_out_number(out, (uint64_t)(now / GASI_BEAT - channel->newest_at / GASI_BEAT));
    gasi_out_number(out, channel->wanted);
    gasi_out_number(out, channel->arrived);
    gasi_out_number(out, count_bits(channel->missing));
}

static size_t room_in(const gasi_out *out) {
    const size_t left = out->bytes.capacity - out->bytes.count;
    return left > CHUNK_HEADER_BYTES ? left - CHUNK_HEADER_BYTES : 0;
}

static void put_chunk(gasi_out *out, gasi_channel *channel, uint64_t number, gas_time now) {
    gasi_chunk_slot *chunk = &channel->sending[number % GASI_WINDOW];
    gasi_out_number(out, number);
    gasi_out_number(out, chunk->bytes.bytes.count);
    gasi_out_rest(out, gasi_in_from(&chunk->bytes));
    chunk->sent_at = now;
    chunk->round = channel->round;
    chunk->sends++;
}

static bool could_go(const gasi_out *out, const gasi_channel *channel, uint64_t number) {
    const gasi_chunk_slot *chunk = &channel->sending[number % GASI_WINDOW];
    return !(channel->acknowledged >> (number - channel->oldest) & 1) &&
           chunk->round != channel->round && chunk->bytes.bytes.count <= room_in(out);
}

static void put_overdue(gasi_out *out, gasi_channel *channel, gas_time now) {
    const gasi_estimate *trip = &channel->round_trip;
    const gas_time patience =
        (trip->known ? trip->mean + 2 * trip->spread : UNMEASURED_ROUND_TRIP) +
        2 * channel->ack_delay;
    for (uint64_t number = channel->oldest; number < channel->next; number++)
        if (could_go(out, channel, number) &&
            now - channel->sending[number % GASI_WINDOW].sent_at >= patience)
            put_chunk(out, channel, number, now);
}

/* One that a later one has overtaken holds up the stream, so it rides until it arrives. */
static void fill_spare_room(gasi_out *out, gasi_channel *channel, gas_time now) {
    const uint32_t repeats = gasi_repeats(channel);
    const bool always = channel->always_repeats || repeats == MOST_REPEATS;
    for (uint64_t number = channel->oldest; number < channel->next; number++)
        if (could_go(out, channel, number) &&
            (always || channel->acknowledged >> (number - channel->oldest) ||
             channel->sending[number % GASI_WINDOW].sends <= repeats))
            put_chunk(out, channel, number, now);
}

/* A chunk must fit in a later packet too, whose header may be the longest. */
static void put_new(gasi_out *out, gasi_channel *channel, gas_time now) {
    const size_t longest = GAS_MAX_PACKET_BYTES - GASI_PACKET_HEADER_BYTES -
                           6 * GASI_LONGEST_NUMBER - CHUNK_HEADER_BYTES;
    const size_t unsent = channel->unsent.bytes.count - channel->cut;
    const size_t room = room_in(out) < longest ? room_in(out) : longest;
    const size_t size = unsent < room ? unsent : room;
    if (!size || (size < unsent && size < LEAST_CUT) ||
        channel->next - channel->oldest == GASI_WINDOW)
        return;
    gasi_chunk_slot *chunk = &channel->sending[channel->next % GASI_WINDOW];
    gasi_out_clear(&chunk->bytes);
    gasi_out_bytes(&chunk->bytes, (char *)channel->unsent.bytes.items + channel->cut, size);
    channel->out_of_memory |= chunk->bytes.failed;
    if (channel->out_of_memory) return;
    if (channel->oldest == channel->next) channel->progress_at = now;
    channel->cut += size;
    chunk->sends = 0;
    put_chunk(out, channel, channel->next++, now);
}

bool gasi_write_packet(gasi_channel *channel, gas_time now, gas_packet *packet) {
    if (!channel->round_packets) return false;
    const bool first = channel->round_is_new;
    channel->round_is_new = false;
    channel->round_packets--;
    gasi_out out = gasi_open_packet(packet, GASI_DATA);
    put_header(&out, channel, now);
    const size_t empty = out.bytes.count;
    put_overdue(&out, channel, now);
    put_new(&out, channel, now);
    if (!first && out.bytes.count == empty) {
        channel->round_packets = 0;
        return false;
    }
    fill_spare_room(&out, channel, now);
    channel->sequence++;
    gasi_seal_packet(packet, &out, channel->session);
    return true;
}

/* ---- Receiving ---- */

static header get_header(gasi_in *in) {
    header h = {.sequence = gasi_in_number(in)};
    h.clock = (gas_time)gasi_in_at_most(in, MOST_BEATS) * GASI_BEAT;
    h.echo = ((gas_time)gasi_in_at_most(in, MOST_BEATS) - 1) * GASI_BEAT;
    h.held = (gas_time)gasi_in_at_most(in, MOST_BEATS) * GASI_BEAT;
    h.wanted = gasi_in_number(in);
    h.arrived = gasi_in_number(in);
    h.lost = (uint32_t)gasi_in_at_most(in, 64);
    return h;
}

gas_drop gasi_check_packet(const gasi_channel *channel, gasi_in body) {
    const header h = get_header(&body);
    const uint64_t unanswered = channel->next - h.wanted;
    gasi_in_require(&body, h.sequence && h.wanted <= channel->next &&
                               (unanswered >= 64 || !(h.arrived >> unanswered)));
    while (gasi_in_left(&body)) {
        gasi_in_at_most(&body, channel->wanted + GASI_WINDOW - 1);
        const gasi_in chunk = gasi_in_counted(&body);
        gasi_in_require(&body, gasi_in_left(&chunk));
    }
    if (body.bad) return GAS_DROP_MALFORMED;
    const uint64_t age = channel->newest - h.sequence;
    return h.sequence > channel->newest || (age < 64 && channel->missing >> age & 1)
               ? GASI_TAKEN
               : GAS_DROP_REPLAYED;
}

static void add_sample(gasi_estimate *estimate, gas_time sample) {
    if (!estimate->known) *estimate = (gasi_estimate){sample, 0, true};
    estimate->spread += (llabs(sample - estimate->mean) - estimate->spread) / 16;
    estimate->mean += (sample - estimate->mean) / 8;
}

static void note_sequence(gasi_channel *channel, const header *h, gas_time now) {
    channel->heard_at = now;
    if (h->sequence <= channel->newest) {
        channel->missing &= ~((uint64_t)1 << (channel->newest - h->sequence));
        return;
    }
    const uint64_t step = h->sequence - channel->newest;
    channel->missing =
        step < 64 ? channel->missing << step | (((uint64_t)1 << step) - 2) : UINT64_MAX - 1;
    channel->newest = h->sequence;
    channel->echo = h->clock;
    channel->newest_at = now;
    channel->lost = h->lost;
    if (h->echo < 0 || h->echo > now) return;
    add_sample(&channel->round_trip, now - h->echo > h->held ? now - h->echo - h->held : 0);
    add_sample(&channel->offset, h->clock - h->held - h->echo);
}

static void note_acknowledged(gasi_channel *channel, const header *h, gas_time now) {
    if (h->wanted < channel->oldest) return;
    const uint64_t step = h->wanted - channel->oldest;
    channel->acknowledged = (step < 64 ? channel->acknowledged >> step : 0) | h->arrived;
    channel->oldest = h->wanted;
    if (step) channel->progress_at = now;
}

/* What is not read stays in the window, which holds the other side back. */
static void join_chunks(gasi_channel *channel) {
    gasi_out *unread = &channel->unread;
    for (; channel->arrived & 1; channel->arrived >>= 1, channel->wanted++) {
        if (unread->bytes.count - channel->read > channel->longest_message + GASI_LONGEST_NUMBER)
            return;
        if (2 * channel->read >= unread->bytes.count) {
            gasi_out_drop(unread, channel->read);
            channel->read = 0;
        }
        gasi_out_rest(unread, gasi_in_from(&channel->receiving[channel->wanted % GASI_WINDOW]));
        channel->out_of_memory |= unread->failed;
    }
}

void gasi_take_packet(gasi_channel *channel, gasi_in body, gas_time now) {
    const header h = get_header(&body);
    note_sequence(channel, &h, now);
    note_acknowledged(channel, &h, now);
    while (gasi_in_left(&body)) {
        const uint64_t number = gasi_in_number(&body);
        const gasi_in bytes = gasi_in_counted(&body);
        if (number < channel->wanted || channel->arrived >> (number - channel->wanted) & 1)
            continue;
        gasi_out *chunk = &channel->receiving[number % GASI_WINDOW];
        gasi_out_clear(chunk);
        gasi_out_rest(chunk, bytes);
        channel->out_of_memory |= chunk->failed;
        channel->arrived |= (uint64_t)1 << (number - channel->wanted);
    }
    join_chunks(channel);
}

bool gasi_peek_message(gasi_channel *channel, gasi_in *message) {
    join_chunks(channel);
    const size_t left = channel->unread.bytes.count - channel->read;
    if (!left || channel->out_of_memory) return false;
    gasi_in in = gasi_in_of((char *)channel->unread.bytes.items + channel->read, left);
    const uint64_t size = gasi_in_number(&in);
    const bool too_long = in.bad ? left >= GASI_LONGEST_NUMBER : size > channel->longest_message;
    *message = gasi_in_bytes(&in, too_long ? UINT64_MAX : size);
    return too_long || !in.bad;
}

void gasi_pop_message(gasi_channel *channel, gasi_in message) {
    channel->read = (size_t)(message.end - (unsigned char *)channel->unread.bytes.items);
}
