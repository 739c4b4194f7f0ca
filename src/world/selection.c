#include "world/selection.h"

#include "world/tag_counts.h"

enum { MOST_COLUMNS = 64, BLOCK = 128 };

typedef struct column {
    gas_tag range; /* Column 0 has the actors that exist, and no range. */
    bool built;
    uint64_t used; /* The last selection that needed it. */
    uint64_t *bits;
} column;

typedef struct gasi_columns {
    size_t words; /* In each column: whole blocks. */
    size_t count;
    uint64_t selections;
    column items[MOST_COLUMNS + 1];
} gasi_columns;

void gasi_forget_columns(gas_world *world) {
    for (size_t i = 0; world->columns && i < world->columns->count; i++)
        world->columns->items[i].built = false;
}

void gasi_free_columns(gas_world *world) {
    gasi_columns *columns = world->columns;
    for (size_t i = 0; columns && i < columns->count; i++)
        gasi_release(&world->memory, columns->items[i].bits, columns->words * sizeof(uint64_t));
    gasi_release(&world->memory, columns, sizeof *columns);
    world->columns = NULL;
}

static void set_bit(const gas_world *world, const column *c, uint32_t slot) {
    const bool held = gasi_is_slot_alive(world, slot) &&
                      (!c->range.id || gasi_has(world, gasi_actor_in(world, slot), c->range));
    c->bits[slot / 64] = (c->bits[slot / 64] & ~((uint64_t)1 << slot % 64)) | (uint64_t)held
                                                                                  << slot % 64;
}

void gasi_update_columns(gas_world *world, const gasi_actor *actor, uint16_t tag) {
    const gasi_columns *columns = world->columns;
    const uint32_t slot = gasi_slot_of(actor->handle);
    if (slot / 64 >= columns->words) {
        gasi_free_columns(world);
        return;
    }
    for (const column *c = columns->items; c < columns->items + columns->count; c++)
        if (c->built && (!tag || gas_tag_matches((gas_tag){.id = tag}, c->range)))
            set_bit(world, c, slot);
}

/* NULL if the selection under way has used them all, or memory has run out. */
static column *claim_column(gas_world *world) {
    gasi_columns *columns = world->columns;
    if (columns->count <= MOST_COLUMNS) {
        uint64_t *bits = gasi_allocate(&world->memory, columns->words * sizeof *bits);
        if (!bits) return NULL;
        columns->items[columns->count].bits = bits;
        return &columns->items[columns->count++];
    }
    column *oldest = columns->items;
    for (column *c = columns->items; c < columns->items + columns->count; c++)
        if (c->used < oldest->used) oldest = c;
    return oldest->used < columns->selections ? oldest : NULL;
}

static const uint64_t *column_for(gas_world *world, gas_tag range) {
    gasi_columns *columns = world->columns;
    column *c = columns->items;
    while (c < columns->items + columns->count &&
           (c->range.id != range.id || c->range.span != range.span))
        c++;
    if (c == columns->items + columns->count) {
        c = claim_column(world);
        if (!c) return NULL;
        c->range = range;
        c->built = false;
    }
    c->used = columns->selections;
    if (c->built) return c->bits;
    memset(c->bits, 0, columns->words * sizeof *c->bits);
    for (uint32_t slot = 1; slot <= world->slot_count; slot++)
        set_bit(world, c, slot);
    c->built = true;
    return c->bits;
}

enum { MOST_NODES = 256 };

typedef struct selection {
    gas_world *world;
    const gas_query *query;
    const uint64_t *alive; /* NULL if columns cannot serve, so that each actor is tested. */
    const uint64_t *leaves[MOST_NODES];
} selection;

static void begin_selection(selection *s, gas_world *world, const gas_query *query) {
    s->world = world;
    s->query = query;
    s->alive = NULL;
    memset(s->leaves, 0, sizeof s->leaves);
    if (query->formula) return;
    if (world->columns && world->slot_count / 64 >= world->columns->words) gasi_free_columns(world);
    if (!world->columns)
        world->columns = gasi_allocate_zeroed(&world->memory, sizeof(gasi_columns));
    if (!world->columns) return;
    if (!world->columns->words)
        world->columns->words = (world->slot_count / 48 / BLOCK + (size_t)1) * BLOCK;
    world->columns->selections++;
    const uint64_t *alive =
        query->nodes->size <= MOST_NODES ? column_for(world, (gas_tag){0}) : NULL;
    for (size_t i = 0; alive && i < query->nodes->size; i++) {
        const gasi_query_node *node = &query->nodes[i];
        if (node->op < GASI_TAG) continue;
        s->leaves[i] = column_for(world, (gas_tag){node->id, node->span, 0});
        if (!s->leaves[i]) return;
    }
    s->alive = alive;
}

static void combine(uint64_t *restrict into, const uint64_t *restrict bits, bool all,
                    bool negated) {
    if (all && negated)
        for (size_t i = 0; i < BLOCK; i++)
            into[i] &= ~bits[i];
    else if (all)
        for (size_t i = 0; i < BLOCK; i++)
            into[i] &= bits[i];
    else if (negated)
        for (size_t i = 0; i < BLOCK; i++)
            into[i] |= ~bits[i];
    else
        for (size_t i = 0; i < BLOCK; i++)
            into[i] |= bits[i];
}

/* Two tags in one pass halve the loads and stores of `into`. */
static void combine_two(uint64_t *restrict into, const uint64_t *restrict a,
                        const uint64_t *restrict b, bool all, bool not_a, bool not_b) {
    const uint64_t flip_a = not_a ? UINT64_MAX : 0;
    const uint64_t flip_b = not_b ? UINT64_MAX : 0;
    if (all)
        for (size_t i = 0; i < BLOCK; i++)
            into[i] &= (a[i] ^ flip_a) & (b[i] ^ flip_b);
    else
        for (size_t i = 0; i < BLOCK; i++)
            into[i] |= (a[i] ^ flip_a) | (b[i] ^ flip_b);
}

/* Ands or ors a node's answers for one block into `into`. */
static void add_node(const selection *s, const gasi_query_node *node, size_t first, uint64_t *into,
                     bool all, bool negated) {
    negated = negated != node->negated;
    if (node->op >= GASI_TAG) {
        combine(into, s->leaves[node - s->query->nodes] + first, all, negated);
        return;
    }
    const bool its_all = (node->op == GASI_ALL) != negated;
    uint64_t own[BLOCK];
    if (its_all != all) memset(own, its_all ? 0xFF : 0, sizeof own);
    uint64_t *result = its_all == all ? into : own;
    for (const gasi_query_node *child = node + 1, *end = node + node->size; child < end;
         child += child->size) {
        if (child->op < GASI_TAG || child + 1 == end || child[1].op < GASI_TAG) {
            add_node(s, child, first, result, its_all, negated);
            continue;
        }
        const uint64_t *const *leaves = &s->leaves[child - s->query->nodes];
        combine_two(result, leaves[0] + first, leaves[1] + first, its_all,
                    negated != child[0].negated, negated != child[1].negated);
        child++;
    }
    if (its_all != all) combine(into, own, all, false);
}

static void select_block(const selection *s, size_t first, uint64_t *block) {
    if (s->alive) {
        memcpy(block, s->alive + first, BLOCK * sizeof *block);
        add_node(s, s->query->nodes, first, block, true, false);
        return;
    }
    memset(block, 0, BLOCK * sizeof *block);
    for (size_t bit = 0; bit < (size_t)BLOCK * 64; bit++) {
        const gasi_actor *actor = gasi_actor_of(s->world, gas_actor_at(s->world, first * 64 + bit));
        if (actor && gasi_matches(s->world, actor, s->query))
            block[bit / 64] |= (uint64_t)1 << bit % 64;
    }
}

static bool use_selection(gas_world *world, const gas_query *query, const void *items,
                          size_t capacity) {
    return gasi_use_world(world) && gasi_use_condition(world, query) &&
           (!capacity || gasi_use_pointer(world, items, "the array to fill in"));
}

size_t gas_select_bits(gas_world *world, const gas_query *query, uint64_t *words, size_t capacity) {
    if (!use_selection(world, query, words, capacity)) return 0;
    const size_t needed = world->slot_count / 64 + (size_t)1;
    const size_t count = needed < capacity ? needed : capacity;
    selection s;
    if (count) begin_selection(&s, world, query);
    for (size_t first = 0; first < count; first += BLOCK) {
        uint64_t last[BLOCK];
        const bool whole = count - first >= BLOCK;
        select_block(&s, first, whole ? words + first : last);
        if (!whole) memcpy(words + first, last, (count - first) * sizeof *words);
    }
    return needed;
}

size_t gas_select(gas_world *world, const gas_query *query, gas_actor *actors, size_t capacity) {
    if (!use_selection(world, query, actors, capacity)) return 0;
    selection s;
    begin_selection(&s, world, query);
    size_t count = 0;
    for (size_t first = 0; first <= world->slot_count / 64; first += BLOCK) {
        uint64_t block[BLOCK];
        select_block(&s, first, block);
        for (size_t i = 0; i < BLOCK; i++)
            for (uint64_t bits = block[i]; bits; bits &= bits - 1, count++)
                if (count < capacity)
                    actors[count] = gas_actor_at(world, (first + i) * 64 + gasi_lowest_bit(bits));
    }
    return count;
}

gas_actor gas_actor_at(const gas_world *world, size_t index) {
    if (!world || index - 1 >= world->slot_count || !gasi_is_slot_alive(world, index))
        return (gas_actor){0};
    return (gas_actor){(uint64_t)world->slots[index].generation << 32 | index};
}
