#include "manual.h"

/* Each loop of the manual receives once a frame, so the wire holds one packet each way. */
typedef struct wire {
    uint8_t bytes[GAS_MAX_PACKET_BYTES];
    size_t size;
} wire;
static wire up, down;

static void put(wire *on, const void *bytes, size_t size) {
    memcpy(on->bytes, bytes, size);
    on->size = size;
}

static void send_to(gas_peer peer, const void *bytes, size_t size) {
    (void)peer;
    put(&down, bytes, size);
}

static void send_to_server(const void *bytes, size_t size) {
    put(&up, bytes, size);
}

static gas_actor spawn_hero(gas_world *in) {
    const gas_actor made = spawn(in, 3);
    gas_grant(in, made, ABILITY("Zap"), NULL);
    return made;
}

TEST(a_press_on_the_client_is_paid_for_on_both_sides) {
    start(ZAP);
    gas_world *empty_world = another_world(NULL);
    const uint64_t connection_number = 1;
    const gas_time elapsed = GAS_SECOND / 60;
    const gas_input fire = INPUT("fire");
#include "networking-1a.inc"
#include "networking-2a.inc"
    for (int frame = 0; frame < 120; frame++) {
        const bool fire_pressed = frame == 60;
        const void *bytes = down.bytes;
        size_t size = down.size;
#include "networking-2b.inc"
        if (frame >= 60) assert_near(mana_in(empty_world, hero), 20);
        bytes = up.bytes;
        size = up.size;
#include "networking-1b.inc"
    }
    assert_near(mana_in(world, gas_actor_find(world, 3)), 20);
}
