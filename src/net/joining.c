#include "net/joining.h"

#include "core/random.h"
#include "world/handles.h"

#include <inttypes.h>

/* Kinds of definition, and then these. */
enum { TAGS = GAS_KIND_COUNT, GROUPS };
enum { HELLO_BYTES = GAS_MAX_PACKET_BYTES - GASI_PACKET_HEADER_BYTES - 2 * GASI_LONGEST_NUMBER };

/* If two sets differ in one member, the difference of `weighted` is that of `sum` times the hash of
 * that one's name. */
typedef struct digest {
    uint64_t count;
    uint64_t sum;
    uint64_t weighted;
} digest;

typedef struct member {
    const char *name;
    uint64_t name_hash;
    uint64_t hash;
} member;

bool gasi_use_ending(gas_world *world, gas_connection how) {
    if (how >= GAS_LEFT && how <= GAS_BROKEN) return true;
    gasi_fail(world, GAS_ERROR_INVALID, "%d is not an ending, such as GAS_LEFT", (int)how);
    return false;
}

void gasi_end_connection(gasi_standing *standing, gas_connection how, const char *format, ...) {
    if (gasi_has_ended(standing)) return;
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(standing->why, sizeof standing->why, format, arguments);
    va_end(arguments);
    standing->info.connection = how;
}

gas_connection_info gasi_describe_connection(const gasi_standing *standing,
                                             const gasi_channel *channel) {
    gas_connection_info info = standing->info;
    info.why = standing->why;
    info.round_trip = channel->round_trip.mean;
    info.loss = channel->lost / 64.0;
    info.bytes_waiting = gasi_bytes_waiting(channel);
    return info;
}

void gasi_write_hello(gas_packet *packet, const gasi_hello *hello) {
    gasi_out out = gasi_open_packet(packet, GASI_HELLO);
    const uint64_t numbers[] = {hello->protocol, hello->nonce, hello->fingerprint};
    uint64_t words[HELLO_BYTES / 8] = {0};
    memcpy(words, numbers, sizeof numbers);
    memcpy(words + GASI_COUNT(numbers), &hello->notices, sizeof hello->notices);
    for (size_t i = 0; i < GASI_COUNT(words); i++)
        gasi_out_fixed(&out, words[i], 8);
    gasi_seal_packet(packet, &out, 0);
}

bool gasi_read_hello(gasi_in body, gasi_hello *hello) {
    gasi_in_require(&body, gasi_in_left(&body) / 8 >= HELLO_BYTES / 8);
    hello->protocol = gasi_in_fixed(&body, 8);
    hello->nonce = gasi_in_fixed(&body, 8);
    hello->fingerprint = gasi_in_fixed(&body, 8);
    for (size_t i = 0; i < GASI_NOTICE_WORDS; i++)
        hello->notices.words[i] = gasi_in_fixed(&body, 8);
    return !body.bad;
}

void gasi_write_welcome(gas_packet *packet, uint64_t nonce, const gasi_welcome *welcome) {
    gasi_out out = gasi_open_packet(packet, GASI_WELCOME);
    gasi_out_fixed(&out, welcome->session, 8);
    gasi_out_time(&out, welcome->tick);
    gasi_out_time(&out, welcome->window);
    gasi_out_number(&out, welcome->send_every);
    gasi_out_fixed(&out, welcome->first_command, 8);
    gasi_seal_packet(packet, &out, nonce);
}

bool gasi_read_welcome(gasi_in body, gasi_welcome *welcome) {
    welcome->session = gasi_in_fixed(&body, 8);
    welcome->tick = gasi_in_time(&body, GAS_MILLISECOND, GAS_SECOND);
    welcome->window = gasi_in_time(&body, 1, GASI_LONGEST_WINDOW);
    welcome->send_every = (uint32_t)gasi_in_at_most(&body, GASI_MOST_TICKS_A_FRAME);
    welcome->first_command = gasi_in_fixed(&body, 8);
    return !body.bad && !gasi_in_left(&body) && welcome->send_every;
}

/* ---- What differs ---- */

static size_t size_of(const gas_defs *defs, unsigned group) {
    return group == TAGS ? defs->tags->count : defs->kinds[group].count;
}

/* Ids start at 1. */
static member member_at(const gas_defs *defs, unsigned group, uint32_t id) {
    if (group == TAGS) {
        const char *name = gasi_table_name(defs->tags, id);
        return (member){name, gasi_hash_text(0, name), gasi_hash_text(1, name)};
    }
    const gasi_def *def = gasi_def_at(defs, (gas_kind)group, id);
    return (member){def->name, def->name_hash, def->fingerprint};
}

static digest digest_of(const gas_defs *defs, unsigned group) {
    digest d = {size_of(defs, group), 0, 0};
    for (uint32_t id = 1; id <= d.count; id++) {
        const member m = member_at(defs, group, id);
        d.sum += m.hash;
        d.weighted += m.hash * m.name_hash;
    }
    return d;
}

static void write_difference(gasi_writer *writer, const gas_defs *defs, unsigned group,
                             digest theirs) {
    const digest ours = digest_of(defs, group);
    const char *kind = group == TAGS ? "tag" : gas_kind_name((gas_kind)group);
    if (ours.count == theirs.count && ours.sum == theirs.sum) return;
    gasi_write(writer, "%s", writer->length ? "; " : "");
    for (uint32_t id = 1; id <= ours.count; id++) {
        const member m = member_at(defs, group, id);
        if ((ours.sum - theirs.sum) * m.name_hash != ours.weighted - theirs.weighted) continue;
        gasi_write(writer, "%s '%.*s' %s", kind, GASI_SHOW(gasi_slice_of(m.name)),
                   ours.count == theirs.count ? "differs" : "is not on the server");
        return;
    }
    gasi_write(writer, "the %s definitions differ (%" PRIu64 " here, %" PRIu64 " on the server)",
               kind, ours.count, theirs.count);
}

static bool read_mismatch(gasi_in body, gasi_standing *standing, const gas_defs *defs) {
    const uint64_t protocol = gasi_in_number(&body);
    if (!body.bad && protocol != GASI_PROTOCOL_VERSION) {
        gasi_end_connection(standing, GAS_MISMATCH,
                            "the server has version %" PRIu64 " of the protocol, and this has %d",
                            protocol, GASI_PROTOCOL_VERSION);
        return true;
    }
    char text[sizeof standing->why];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    for (unsigned group = 0; group < GROUPS; group++) {
        digest theirs = {.count = gasi_in_number(&body)};
        theirs.sum = gasi_in_fixed(&body, 8);
        theirs.weighted = gasi_in_fixed(&body, 8);
        write_difference(&writer, defs, group, theirs);
    }
    if (!body.bad)
        gasi_end_connection(standing, GAS_MISMATCH, "the server has other content: %s",
                            writer.length ? text : "the redirects or the context differ");
    return !body.bad;
}

/* ---- Endings ---- */

void gasi_write_ending(gas_packet *packet, gasi_packet_type type, uint64_t seed,
                       const gasi_standing *standing, const gas_defs *defs) {
    gasi_out out = gasi_open_packet(packet, type);
    gasi_out_number(&out, standing->info.connection);
    if (standing->info.connection == GAS_MISMATCH) {
        gasi_out_number(&out, GASI_PROTOCOL_VERSION);
        for (unsigned group = 0; group < GROUPS; group++) {
            const digest ours = digest_of(defs, group);
            gasi_out_number(&out, ours.count);
            gasi_out_fixed(&out, ours.sum, 8);
            gasi_out_fixed(&out, ours.weighted, 8);
        }
    } else {
        const size_t length = strlen(standing->why);
        gasi_out_bytes(&out, standing->why,
                       length < GASI_MAX_WHY_BYTES ? length : GASI_MAX_WHY_BYTES);
    }
    gasi_seal_packet(packet, &out, seed);
}

/* The host may print it, so it keeps only whole characters, and no control codes. */
static void copy_words(char *text, gasi_slice words) {
    while (words.length) {
        size_t length = gasi_utf8_length(words);
        const unsigned char first = (unsigned char)words.text[0];
        if (length && first >= ' ' && first != 0x7F &&
            !(first == 0xC2 && (unsigned char)words.text[1] < 0xA0)) {
            memcpy(text, words.text, length);
            text += length;
        }
        length += !length;
        words = (gasi_slice){words.text + length, words.length - length};
    }
    *text = '\0';
}

bool gasi_read_ending(gasi_in body, gasi_standing *standing, const gas_defs *defs) {
    const uint64_t how = gasi_in_at_most(&body, GAS_BROKEN);
    if (how == GAS_MISMATCH) return read_mismatch(body, standing, defs);
    if (how <= GAS_JOINED || gasi_in_left(&body) > GASI_MAX_WHY_BYTES) return false;
    char text[GASI_MAX_WHY_BYTES + 1];
    copy_words(text, (gasi_slice){(const char *)body.at, gasi_in_left(&body)});
    gasi_end_connection(standing, (gas_connection)how, "%s", text);
    return true;
}
