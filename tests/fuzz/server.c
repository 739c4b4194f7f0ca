/* What a client can send to a server. */
#include "packets.h"

static table_for_two t;
static uint64_t done; /* Commands. */

static void receive(const gas_packet *packet) {
    const uint64_t before = gas_world_hash(t.worlds[0]);
    gas_server_receive(t.server, t.peer, packet->bytes, packet->size);
    require(gas_world_hash(t.worlds[0]) == before, "a packet alone changes nothing");
}

/* Until a command passes, the world is that of a server which has been sent nothing. */
static void advance(void) {
    gas_world *world = t.worlds[0];
    gas_connection_info info;
    gas_packet packet;
    uint64_t undisturbed = 0;
    gas_snapshot *before = done ? NULL : gas_snapshot_create(world);
    if (before) {
        gas_advance(world, FRAME);
        undisturbed = gas_world_hash(world);
        gas_restore(world, before);
        gas_snapshot_destroy(before);
    }
    gas_server_advance(t.server, FRAME);
    while (gas_server_next_packet(t.server, &packet))
        require(packet.size <= GAS_MAX_PACKET_BYTES, "a packet fits");
    gas_server_read_peer(t.server, t.peer, &info);
    done = info.commands;
    require(done || gas_world_hash(world) == undisturbed, "a dropped command changes nothing");
    gas_take_notices(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    offer_seeds(false);
    lay_table(&t, 4);
    done = 0;
    feed_input(&(feed){{t.session}, 0, receive, advance}, bytes, size);
    require(gas_world_validate(t.worlds[0]) == GAS_OK, gas_world_error(t.worlds[0])->message);
    clear_table(&t);
    return 0;
}
