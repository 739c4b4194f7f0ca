/* For the two targets that feed packets to one side of the simulated game. An input is a series of
 * pieces: a byte that says how to send it, two of length, and that many more. */
#ifndef FUZZ_PACKETS_H
#define FUZZ_PACKETS_H

#include "fuzz.h"

#include "../simulation/game.h"
#include "../support/forge.h"

#define FRAME (GAS_SECOND / 60)

enum { SEED = 7, PIECE_HEADER_BYTES = 3, MOST_PIECES = 40 };
enum { AS_MESSAGE, AS_STREAM, SEALED_WITH_SESSION, SEALED_FOR_JOINING, AS_IT_IS, WAYS };

typedef struct feed {
    forger cheat;
    uint64_t joining_seed;
    void (*receive)(const gas_packet *packet);
    void (*advance)(void);
} feed;

static inline void feed_stream(feed *f, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += LONGEST_CHUNK) {
        const gas_packet packet = forge_data(&f->cheat, bytes + at,
                                             size - at < LONGEST_CHUNK ? size - at : LONGEST_CHUNK);
        f->receive(&packet);
    }
}

static inline void feed_piece(feed *f, unsigned way, const uint8_t *bytes, size_t size) {
    unsigned char length[10];
    if (way == AS_MESSAGE) feed_stream(f, length, write_number(length, size));
    if (way <= AS_STREAM) {
        feed_stream(f, bytes, size);
        return;
    }
    gas_packet packet = {.size = size < GAS_MAX_PACKET_BYTES ? size : GAS_MAX_PACKET_BYTES};
    memcpy(packet.bytes, bytes, packet.size);
    if (way != AS_IT_IS)
        seal(&packet, way == SEALED_WITH_SESSION ? f->cheat.session : f->joining_seed);
    f->receive(&packet);
}

static inline void feed_input(feed *f, const uint8_t *bytes, size_t size) {
    for (int left = MOST_PIECES; left && size >= PIECE_HEADER_BYTES; left--) {
        size -= PIECE_HEADER_BYTES;
        const size_t claimed = (size_t)little_endian(bytes + 1, 2);
        const size_t length = claimed < size ? claimed : size;
        feed_piece(f, bytes[0] % WAYS, bytes + PIECE_HEADER_BYTES, length);
        f->advance();
        bytes += PIECE_HEADER_BYTES + length;
        size -= length;
    }
}

/* A server whose first peer owns two of its actors, and a client that has had its welcome. */
typedef struct table_for_two {
    referee referee;
    gas_world *worlds[2];
    gas_server *server;
    gas_client *client;
    gas_peer peer;
    uint64_t nonce, session;
} table_for_two;

static inline const gas_defs *content(void) {
    static gas_defs *defs;
    return defs ? defs : (defs = make_content(SEED, 0, NULL));
}

static inline void lay_table(table_for_two *t, uint64_t actors) {
    const gas_world_desc desc = {.notices = GAS_NOTICES_ALL, .max_bytes = 64 << 20};
    gas_packet packet;
    *t = (table_for_two){.worlds = {open_world(content(), &t->referee, desc),
                                    open_world(content(), &t->referee, desc)}};
    t->server = gas_server_create(t->worlds[0],
                                  &(gas_server_desc){.max_peers = 1, .send_every = 1, .seed = 1});
    t->client = gas_client_create(t->worlds[1], &(gas_client_desc){.seed = 1});
    t->peer = gas_server_add_peer(t->server, 0);
    for (uint64_t key = 1; key <= actors; key++) {
        spawn_actor(t->worlds[0], key, key);
        const gas_actor actor = gas_actor_find(t->worlds[0], key);
        if (key <= 2) gas_server_set_owner(t->server, actor, t->peer);
        if (key == 3) gas_server_set_replication(t->server, actor, GAS_REPLICATE_FULL);
    }
    gas_client_next_packet(t->client, &packet);
    t->nonce = nonce_of(&packet);
    gas_server_receive(t->server, t->peer, packet.bytes, packet.size);
    gas_server_next_packet(t->server, &packet);
    t->session = session_of(&packet);
    gas_client_receive(t->client, packet.bytes, packet.size);
}

static inline void clear_table(const table_for_two *t) {
    gas_world_destroy(t->worlds[0]);
    gas_world_destroy(t->worlds[1]);
}

/* ---- Seeds: the messages of real games ---- */

typedef struct transcript {
    unsigned char stream[1 << 17];
    size_t size;
    uint64_t chunks;
} transcript;

static inline void overhear(transcript *heard, const gas_packet *packet) {
    const unsigned char *at = packet->bytes + PACKET_HEADER_BYTES;
    for (int numbers = 7;
         packet->bytes[CHECKSUM_BYTES] == DATA && at < packet->bytes + packet->size;) {
        const uint64_t number = read_number(&at);
        if (numbers && numbers--) continue;
        const size_t size = (size_t)read_number(&at);
        if (number == heard->chunks && heard->size + size < sizeof heard->stream / 2) {
            memcpy(heard->stream + heard->size, at, size);
            heard->size += size;
            heard->chunks++;
        }
        at += size;
    }
}

static inline void write_transcript(const transcript *heard, const char *folder, uint64_t game) {
    static unsigned char seed[sizeof heard->stream];
    char path[1024];
    size_t size = 0;
    for (const unsigned char *at = heard->stream; at < heard->stream + heard->size;) {
        const size_t length = (size_t)read_number(&at);
        if (at + length > heard->stream + heard->size) break;
        seed[size++] = AS_MESSAGE;
        seed[size++] = (unsigned char)length;
        seed[size++] = (unsigned char)(length >> 8);
        memcpy(seed + size, at, length);
        size += length;
        at += length;
    }
    (void)snprintf(path, sizeof path, "%s/game-%u", folder, (unsigned)game);
    gas_write_file(path, seed, size, NULL);
}

/* Where it overhears the server, the client only listens: no frame may answer a command. */
static inline void write_seeds(const char *folder, bool of_server) {
    static transcript heard;
    table_for_two t;
    gas_packet packet;
    for (uint64_t game = 1; game <= 60; game++) {
        heard.size = (size_t)(heard.chunks = 0);
        lay_table(&t, 4);
        for (uint64_t step = 1; of_server && step <= game % 16; step++)
            play_step(t.worlds[0], mix(100 * game + step));
        for (uint64_t frame = 0; frame < 10; frame++) {
            for (uint64_t i = 0; i < 6; i++)
                (of_server ? make_move : make_command)(t.worlds[!of_server],
                                                       mix(mix(game) + 9 * frame + i));
            while (gas_client_next_packet(t.client, &packet)) {
                if (!of_server) overhear(&heard, &packet);
                gas_server_receive(t.server, t.peer, packet.bytes, packet.size);
            }
            gas_server_advance(t.server, FRAME);
            while (gas_server_next_packet(t.server, &packet)) {
                if (of_server) overhear(&heard, &packet);
                gas_client_receive(t.client, packet.bytes, packet.size);
            }
            gas_client_advance(t.client, FRAME);
        }
        write_transcript(&heard, folder, game);
        clear_table(&t);
    }
}

/* With GASKIT_SEEDS set to a folder, the first call writes the seeds there. */
static inline void offer_seeds(bool of_server) {
    static bool offered;
    if (!offered && getenv("GASKIT_SEEDS")) write_seeds(getenv("GASKIT_SEEDS"), of_server);
    offered = true;
}

#endif
