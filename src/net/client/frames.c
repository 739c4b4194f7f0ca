/* Reading the server's frames into images and notices. */
#include "net/client/client.h"

static void get_entry(gas_client *client, gasi_in *in, uint64_t code) {
    const gasi_entry_kind kind = (gasi_entry_kind)(code & ((1 << GASI_ENTRY_BITS) - 1));
    const uint64_t slot = (code >> GASI_ENTRY_BITS) - 1;
    gasi_known *known = gasi_in_require(in, slot < GASI_MAX_SHARED_SLOTS)
                            ? gasi_know(client, (uint32_t)slot)
                            : NULL;
    if (!gasi_in_require(in, known && (known->present || kind == GASI_ENTERED)) || !known) return;
    known->changed = true;
    if (kind >= GASI_DESTROYED) {
        known->present = !gasi_in_require(in, slot);
        known->hidden = kind == GASI_HIDDEN;
        return;
    }
    if (kind == GASI_ENTERED) {
        const uint64_t generation = gasi_in_at_most(in, slot ? GASI_LOCAL_GENERATION - 1 : 0);
        known->handle.id = slot ? (generation | 1) << 32 | slot : 0;
        known->standing = (gas_standing)gasi_in_at_most(in, GAS_PREDICTED);
        gasi_in_require(in, known->standing != GAS_ABSENT && known->standing != GAS_LOCAL &&
                                (slot || known->standing == GAS_PROXY));
        known->present = true;
        known->image.bytes.count = 0;
        if (slot > client->highest_slot) client->highest_slot = (uint32_t)slot;
    }
    gasi_out patched = client->bytes;
    gasi_out_clear(&patched);
    gasi_apply_delta(&patched, gasi_in_from(&known->image), in);
    gasi_out_clear(&known->image);
    gasi_out_rest(&known->image, gasi_in_from(&patched));
    client->bytes = patched;
    client->side.out_of_memory |= patched.failed || known->image.failed;
    gasi_in_require(in, known->image.bytes.count <= GASI_MAX_FRAME_BYTES);
}

static void get_notice(gas_client *client, gasi_in *in, gas_time since) {
    const uint64_t code = gasi_in_at_most(in, (GAS_NOTICE_KIND_COUNT << GASI_NOTICE_FLAG_BITS) - 1);
    gas_notice notice = {.kind = (gas_notice_kind)(code >> GASI_NOTICE_FLAG_BITS)};
    if (!gasi_in_require(in, gasi_is_ever_sent(notice.kind))) return;
    notice.key = code & GASI_HAS_KEY ? gasi_in_fixed(in, sizeof notice.key) : gasi_new_key(client);
    notice.time = since + gasi_in_time(in, -since, GAS_TIME_MAX - since);
    if (code & GASI_HAS_AMOUNT) notice.amount = gasi_in_double(in);
    gasi_in_notice_body(in, client->side.world, &client->heard.arena, &notice);
    /* Until it is judged, `predicted` marks one that is no news to the host. */
    notice.predicted = code & GASI_ONLY_CONFIRMS || gasi_has_trait(notice.kind, GASI_TRAIT_STATE);
    gas_notice *kept =
        in->bad ? NULL : gasi_side_push(&client->side, &client->heard.notices, sizeof *kept);
    if (kept) *kept = notice;
}

static bool read_frame(gas_client *client, gasi_in in) {
    const gas_time before = client->frame_time;
    const uint64_t most_ticks = (uint64_t)(GAS_TIME_MAX / client->welcome.tick);
    const uint64_t ticks = gasi_in_at_most(&in, most_ticks - client->frame_tick);
    const gas_time expected = before + (gas_time)ticks * client->welcome.tick;
    const gas_time time = expected + gasi_in_time(&in, -expected, GAS_TIME_MAX - expected);
    const uint64_t done =
        gasi_in_at_most(&in, client->standing.info.commands - client->frame_commands);
    if (in.bad) return false;
    client->frame_tick += ticks;
    client->frame_time = time;
    client->frame_commands += done;
    for (uint64_t code; (code = gasi_in_number(&in));)
        get_entry(client, &in, code);
    while (gasi_in_left(&in))
        get_notice(client, &in, before);
    const gasi_known *own = gasi_known_in(client, 0);
    return !in.bad && own && own->present;
}

void gasi_read_frames(gas_client *client) {
    gasi_in frame;
    while (!gasi_has_ended(&client->standing) && gasi_peek_message(&client->channel, &frame)) {
        if (frame.bad || !read_frame(client, frame) || client->side.out_of_memory) {
            if (client->side.out_of_memory) return;
            client->standing.info.dropped[GAS_DROP_MALFORMED]++;
            gasi_end_connection(&client->standing, GAS_BROKEN, "a frame could not be read");
            return;
        }
        gasi_pop_message(&client->channel, frame);
        client->standing.info.connection = GAS_JOINED;
        client->has_frame = true;
        client->corrected = false;
    }
}
