#include "net/side.h"

#include "net/foresight.h"

void *gasi_open_side(gas_world *world, size_t size, gasi_station station) {
    if (world->station || world->digesting) {
        gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
                  "the world already has a server or a client, or is in a sync test");
        return NULL;
    }
    gasi_memory memory = {.allocator = world->memory.allocator};
    gasi_side *side = gasi_allocate_zeroed(&memory, size);
    if (!side) {
        gasi_no_memory(world);
        return NULL;
    }
    station.wanted = world->wanted;
    station.begin_timer = gasi_begin_timer;
    *side = (gasi_side){station, world, memory, .gathering = side->steps};
    side->steps[0].arena.memory = side->steps[1].arena.memory = &side->memory;
    world->station = &side->station;
    gasi_tap_notices(world, true);
    return side;
}

void gasi_close_side(gasi_side *side, size_t size) {
    gas_world *world = side->world;
    world->wanted = side->station.wanted;
    world->station = NULL;
    gasi_tap_notices(world, false);
    gasi_free_outbox(&side->steps[0]);
    gasi_free_outbox(&side->steps[1]);
    gasi_array_free(&side->memory, &side->gathered_calls, sizeof(uint64_t));
    gasi_release(&side->memory, side, size);
}

bool gasi_use_side(gasi_side *side, const char *call) {
    if (!side || !gasi_use_idle(side->world, call)) return false;
    if (side->advancing)
        gasi_fail(side->world, GAS_ERROR_NOT_ALLOWED, "%s is not allowed inside a callback", call);
    return !side->advancing;
}

void *gasi_side_push(gasi_side *side, gasi_array *array, size_t item_size) {
    void *item = gasi_array_push(&side->memory, array, item_size);
    if (!item) side->out_of_memory = true;
    return item;
}

gas_notice *gasi_side_keep(gasi_side *side, gasi_outbox *outbox, const gas_notice *notice) {
    gas_notice copy = *notice;
    gas_notice *kept = gasi_keep_notice(side->world, &outbox->arena, &copy)
                           ? gasi_array_push(outbox->arena.memory, &outbox->notices, sizeof copy)
                           : NULL;
    if (kept) *kept = copy;
    if (!kept) side->out_of_memory = true;
    return kept;
}

void gasi_gather(gasi_side *side, const gas_notice *notice) {
    if (!side->step || !gasi_set_has(&side->station.wanted, notice->kind)) return;
    if (!side->station.is_client) {
        side->gathered_calls.count = side->gathering->notices.count;
        uint64_t *call = gasi_side_push(side, &side->gathered_calls, sizeof *call);
        if (!call) return;
        *call = side->world->calls;
    }
    gasi_side_keep(side, side->gathering, notice);
}

void gasi_ungather(gasi_side *side, uint64_t calls) {
    const uint64_t *gathered_calls = side->gathered_calls.items;
    gasi_array *notices = &side->gathering->notices;
    while (notices->count && gathered_calls[notices->count - 1] > calls)
        notices->count--;
}

gas_status gasi_run_step(gasi_side *side, gas_time length) {
    side->station.stepping = true;
    side->phase = GASI_BY_TIMER;
    const gas_status status = gas_advance(side->world, length);
    side->phase = GASI_BY_STEP;
    if (side->step && !side->world->failed) {
        const gasi_array *notices = &side->gathering->notices;
        side->gathering = &side->steps[side->gathering == side->steps];
        gasi_clear_outbox(side->gathering);
        side->step(&(gas_network_step){side->world,
                                       length,
                                       {notices->items, notices->count, sizeof(gas_notice), 0},
                                       side->user});
    }
    side->phase = GASI_UNFORESEEN;
    side->station.stepping = false;
    return status;
}

gas_drop gasi_check_size(size_t size) {
    if (size > GAS_MAX_PACKET_BYTES) return GAS_DROP_OVERSIZED;
    return size < GASI_PACKET_HEADER_BYTES ? GAS_DROP_MALFORMED : GASI_TAKEN;
}

gas_status gasi_count_received(gasi_side *side, gasi_standing *standing, size_t size,
                               gas_drop drop) {
    static const char *const WHY[] = {
        [GAS_DROP_MALFORMED] = "the packet is damaged, or is not of this connection",
        [GAS_DROP_REPLAYED] = "the packet has been seen before, or has come too late",
        [GAS_DROP_OVERSIZED] = "the packet is past the limit of 1,200 bytes",
        [GAS_DROP_FLOODING] = "the client is sending more than max_packets a second"};
    if (drop != GASI_TAKEN) {
        standing->info.dropped[drop]++;
        return gasi_decline(side->world, WHY[drop]);
    }
    standing->info.packets_received++;
    standing->info.bytes_received += size;
    return GAS_OK;
}
