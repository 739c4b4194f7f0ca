/* The arithmetic is on the floats' bits, as whole numbers, so it is exact. Those bits grow evenly
 * between powers of two, so an even pace leaves almost nothing to write. */
#include "replay/trails.h"

enum { NUMBERS = 7 };

/* Of a move's head. Below these, a bit for each number says that it is not as foreseen. */
enum { NAMES_ACTOR = 1 << NUMBERS, JUMP_SHIFT = NUMBERS + 1 };

/* In the order of the head's bits. */
static const size_t OFFSETS[NUMBERS] = {
    offsetof(gasi_command, position.x), offsetof(gasi_command, position.y),
    offsetof(gasi_command, position.z), offsetof(gasi_command, facing.x),
    offsetof(gasi_command, facing.y),   offsetof(gasi_command, facing.z),
    offsetof(gasi_command, radius)};

typedef struct trail {
    gas_actor actor;
    uint32_t last[NUMBERS];
    uint32_t pace[NUMBERS];
} trail;

/* A step that is half the size of its number, or more, is a leap: nothing says that it will come
 * again. A first placement is one too. */
static void follow(trail *t, size_t number, uint32_t bits) {
    const uint32_t LEAP = 1U << 22;
    const uint32_t step = bits - t->last[number];
    t->pace[number] = step + LEAP < 2 * LEAP ? step : 0;
    t->last[number] = bits;
}

static uint32_t foresee(const trail *t, size_t number) {
    return t->last[number] + t->pace[number];
}

static trail *trail_at(const gasi_trails *trails, size_t place) {
    return (trail *)trails->items.items + place;
}

static bool add_trail(gasi_trails *trails) {
    trail *added = gasi_array_push(&trails->memory, &trails->items, sizeof *added);
    if (added) *added = (trail){{0}, {0}, {0}};
    return added;
}

/* Whoever has a slot next takes over its trail. SIZE_MAX when out of memory. */
static size_t place_for(gasi_trails *trails, uint32_t slot) {
    while (trails->by_slot.count <= slot) {
        uint32_t *none = gasi_array_push(&trails->memory, &trails->by_slot, sizeof *none);
        if (!none) return SIZE_MAX;
        *none = 0;
    }
    uint32_t *known = (uint32_t *)trails->by_slot.items + slot;
    if (!*known && add_trail(trails)) *known = (uint32_t)trails->items.count;
    return *known - (size_t)1;
}

void gasi_put_move(gasi_encoder *encoder, gasi_trails *trails, const gasi_command *command) {
    const size_t place = place_for(trails, gasi_slot_of(command->actor));
    if (place == SIZE_MAX && !encoder->status) encoder->status = GAS_ERROR_NO_MEMORY;
    unsigned char *out = gasi_open_data(encoder, (size_t)(3 + NUMBERS) * GASI_LONGEST_NUMBER);
    if (place == SIZE_MAX || !out) return;
    trail *t = trail_at(trails, place);
    uint64_t head = gasi_zigzag((int64_t)place - (int64_t)trails->next) << JUMP_SHIFT;
    if (t->actor.id != command->actor.id) head |= NAMES_ACTOR;
    t->actor = command->actor;
    trails->next = place + 1;
    uint32_t misses[NUMBERS];
    for (size_t i = 0; i < NUMBERS; i++) {
        const uint32_t bits = (uint32_t)gasi_read_bits((const char *)command + OFFSETS[i], 4);
        misses[i] = bits - foresee(t, i);
        head |= (uint64_t)(misses[i] != 0) << i;
        follow(t, i, bits);
    }
    out = gasi_write_leb128(out, head);
    if (head & NAMES_ACTOR)
        out = gasi_write_leb128(gasi_write_leb128(out, gasi_slot_of(t->actor)), t->actor.id >> 32);
    for (uint64_t left = head & (NAMES_ACTOR - 1); left; left &= left - 1)
        out = gasi_write_leb128(out,
                                gasi_zigzag(gasi_read_signed(&misses[gasi_lowest_bit(left)], 4)));
    gasi_close_data(encoder, out);
}

gasi_command gasi_get_move(gasi_decoder *decoder, gasi_trails *trails) {
    gasi_command command = {.kind = GASI_DO_PLACE};
    const uint64_t head = gasi_get_number(decoder);
    const uint64_t place = trails->next + (uint64_t)gasi_unzigzag(head >> JUMP_SHIFT);
    if (place >= trails->items.count + ((head & NAMES_ACTOR) != 0))
        gasi_damaged(decoder, "a move is of no actor");
    else if (place == trails->items.count && !add_trail(trails))
        gasi_decoder_no_memory(decoder);
    if (!gasi_is_decoding(decoder)) return command;
    trail *t = trail_at(trails, (size_t)place);
    trails->next = (size_t)place + 1;
    if (head & NAMES_ACTOR) {
        const uint64_t slot = gasi_get_at_most(decoder, UINT32_MAX);
        t->actor.id = gasi_get_at_most(decoder, UINT32_MAX) << 32 | slot;
    }
    command.actor = t->actor;
    for (size_t i = 0; i < NUMBERS; i++) {
        const uint64_t miss = head >> i & 1 ? gasi_get_at_most(decoder, UINT32_MAX) : 0;
        follow(t, i, foresee(t, i) + (uint32_t)gasi_unzigzag(miss));
        gasi_write_bits((char *)&command + OFFSETS[i], 4, t->last[i]);
    }
    return command;
}

void gasi_free_trails(gasi_trails *trails) {
    gasi_array_free(&trails->memory, &trails->items, sizeof(trail));
    gasi_array_free(&trails->memory, &trails->by_slot, sizeof(uint32_t));
}
