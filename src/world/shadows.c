/* The shadows lie end to end in one array, with each actor's together, so a look at them all reads
 * little but the states themselves. */
#include "world/shadows.h"

#include "world/records.h"

/* States start on a unit of the heap, and the rest of their last one is zero. */
typedef union unit {
    uint64_t words[2];
    struct {
        const union unit *state; /* NULL once the shadow has been dropped. */
        uint32_t units;
        uint32_t slot;
    } head;
} unit;

_Static_assert(sizeof(unit) == GASI_UNIT, "a shadow is compared with whole units");

static unit *end_of(const gasi_shadows *shadows) {
    return (unit *)shadows->units.items + shadows->units.count;
}

static unit *after(unit *shadow) {
    return shadow + 1 + shadow->head.units;
}

static uint32_t *first_of(const gasi_shadows *shadows, size_t slot) {
    return (uint32_t *)shadows->firsts.items + slot;
}

/* ---- Keeping a shadow for each state ---- */

/* Goes through the states of a slot's actor that the host may have pointers to. */
typedef struct state_cursor {
    const gas_world *world;
    uint32_t slot;
    unsigned list;
    size_t place;
} state_cursor;

static state_cursor states_of(const gas_world *world, size_t slot) {
    return (state_cursor){world, (uint32_t)slot, GASI_STORES, 0};
}

/* Gives the head that its shadow should have. False after the last. */
static bool next_state(state_cursor *c, unit *head) {
    const gas_world *world = c->world;
    if (c->slot >= world->root.slots.count || !gasi_is_slot_alive(world, c->slot)) return false;
    const gasi_actor *actor = gasi_actor_in(world, c->slot);
    for (;;) {
        if (c->place == gasi_count(world, actor, c->list)) {
            if (c->list == GASI_EFFECTS || !(world->changes.marks[c->slot] & GASI_LENDS_EFFECTS))
                return false;
            c->list = GASI_EFFECTS;
            c->place = 0;
            continue;
        }
        const gasi_entry entry = ((gasi_entry *)gasi_rows(world, actor, c->list))[c->place++];
        if (!entry.record) continue;
        const gasi_record_layout *layout = gasi_layout_of(world, c->list, entry.def);
        head->head.state = gasi_state_of(layout, gasi_at(&world->heap, entry.record));
        head->head.units = (uint32_t)gasi_units(layout->state_size);
        head->head.slot = c->slot;
        if (head->head.state) return true;
    }
}

/* NULL if `shadow` is not one of the slot's. */
static unit *if_of_slot(const gasi_shadows *shadows, unit *shadow, size_t slot) {
    const bool is_its = shadow < end_of(shadows) && shadow->head.slot == slot && shadow->head.state;
    return is_its ? shadow : NULL;
}

static unit *first_shadow(const gasi_shadows *shadows, size_t slot) {
    const uint32_t first = *first_of(shadows, slot);
    return first ? (unit *)shadows->units.items + first - 1 : NULL;
}

/* Takes them again where they lie. False if they are not those of the actor's states. */
static bool retake_shadows(const gas_world *world, size_t slot) {
    const gasi_shadows *shadows = &world->changes.shadows;
    unit *shadow = first_shadow(shadows, slot);
    unit wanted;
    for (state_cursor states = states_of(world, slot); next_state(&states, &wanted);) {
        if (!shadow || shadow->head.state != wanted.head.state ||
            shadow->head.units != wanted.head.units)
            return false;
        memcpy(shadow + 1, wanted.head.state, wanted.head.units * sizeof(unit));
        shadow = if_of_slot(shadows, after(shadow), slot);
    }
    return !shadow;
}

static void drop_shadows(gasi_shadows *shadows, size_t slot) {
    for (unit *shadow = first_shadow(shadows, slot); shadow;
         shadow = if_of_slot(shadows, after(shadow), slot)) {
        shadow->head.state = NULL;
        shadows->dead_units += 1 + shadow->head.units;
    }
    *first_of(shadows, slot) = 0;
}

static bool add_shadows(gas_world *world, size_t slot) {
    gasi_shadows *shadows = &world->changes.shadows;
    unit head;
    for (state_cursor states = states_of(world, slot); next_state(&states, &head);) {
        const size_t count = shadows->units.count + 1 + head.head.units;
        if (count >= UINT32_MAX ||
            !gasi_array_reserve(&world->memory, &shadows->units, count, sizeof(unit)))
            return false;
        if (!*first_of(shadows, slot))
            *first_of(shadows, slot) = (uint32_t)shadows->units.count + 1;
        *end_of(shadows) = head;
        memcpy(end_of(shadows) + 1, head.head.state, head.head.units * sizeof(unit));
        shadows->units.count = count;
    }
    return true;
}

static void close_gaps(gasi_shadows *shadows) {
    unit *const start = shadows->units.items;
    unit *kept = start;
    for (unit *shadow = start, *next; shadow < end_of(shadows); shadow = next) {
        next = after(shadow);
        if (!shadow->head.state) continue;
        uint32_t *first = first_of(shadows, shadow->head.slot);
        if (*first == (size_t)(shadow - start) + 1) *first = (uint32_t)(kept - start + 1);
        memmove(kept, shadow, (size_t)(next - shadow) * sizeof(unit));
        kept += next - shadow;
    }
    shadows->units.count = (size_t)(kept - start);
    shadows->dead_units = 0;
}

/* Only a marked actor can have gained or lost a state. */
static bool follow_actors(gas_world *world) {
    gasi_changes *changes = &world->changes;
    gasi_shadows *shadows = &changes->shadows;
    if (!gasi_cover_slots(world, &shadows->firsts, sizeof(uint32_t))) return false;
    GASI_TAKE_MARKS(slot, changes, GASI_FOR_SHADOWS) {
        if (retake_shadows(world, slot)) continue;
        drop_shadows(shadows, slot);
        if (!add_shadows(world, slot)) return false;
    }
    if (2 * shadows->dead_units > shadows->units.count) close_gaps(shadows);
    return true;
}

/* ---- Looking ---- */

static bool is_same(const unit *state, const unit *kept) {
    uint64_t words[2];
    memcpy(words, state, sizeof words);
    return words[0] == kept->words[0] && words[1] == kept->words[1];
}

static void compare_all(gasi_changes *changes) {
    const unit *const end = end_of(&changes->shadows);
    for (unit *shadow = changes->shadows.units.items, *next; shadow < end; shadow = next) {
        next = after(shadow);
        const unit *state = shadow->head.state;
        const unit *kept = shadow + 1;
        if (GASI_UNLIKELY(!state)) continue;
        while (is_same(state++, kept) && ++kept != next)
            continue;
        if (!GASI_UNLIKELY(kept != next)) continue;
        memcpy(shadow + 1, shadow->head.state, shadow->head.units * sizeof(unit));
        changes->marks[shadow->head.slot] |= GASI_MARKED & ~GASI_FOR_SHADOWS;
    }
}

void gasi_retake_marked_shadows(gas_world *world) {
    if (!world->defs->kinds[GAS_KIND_STORE].count && !world->changes.shadows.of_effects) return;
    if (follow_actors(world)) return;
    gasi_free_shadows(world);
    gasi_mark_everything(world);
}

void gasi_mark_hosts_writes(gas_world *world) {
    gasi_retake_marked_shadows(world);
    if (world->changes.shadows.units.count) compare_all(&world->changes);
}

void gasi_free_shadows(gas_world *world) {
    gasi_shadows *shadows = &world->changes.shadows;
    gasi_array_free(&world->memory, &shadows->units, sizeof(unit));
    gasi_array_free(&world->memory, &shadows->firsts, sizeof(uint32_t));
    shadows->dead_units = 0;
}
