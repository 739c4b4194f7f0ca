#include "space/grid.h"

#include "space/placements.h"

#include <math.h>

/* A cell of level n is 2^(n - FINEST) wide, and what is filed there has at most half that radius.
 * The last level has one cell, for all that is larger. */
enum { FINEST = 16, LAST_LEVEL = 63, FIRST_ROWS = 16 };

/* The rows are a pool of entries and, through `head`, as many buckets. Row 0 is no entry. */
typedef struct row {
    uint32_t head;
    uint32_t next; /* In its bucket, or among the free. Row 0 has the first free one. */
    union {
        struct {
            uint64_t cell;
            uint32_t previous;
            gasi_ref thing; /* 0 while it is free. */
        };
        uint64_t levels[2]; /* In row 0: those that each layer has ever used. */
    };
} row;

static const gasi_layout ROW = {sizeof(row), 0, NULL};
static const gasi_list_kind LIST = {GASI_GRID, "grid", .type = GASI_LIST_INBOUND, .row = &ROW};
const gasi_module GASI_SPACE_MODULE = {GASI_MODULE_SPACE, .lists = &LIST, .list_count = 1,
                                       .inputs = &GASI_SPACE_INPUTS};

static const gasi_vec *grid_of(const gas_world *world) {
    return gasi_list(world, gasi_actor_in(world, 0), GASI_GRID);
}

static row *rows_of(const gas_world *world) {
    return gasi_vec_items(&world->heap, grid_of(world));
}

static uint32_t *head_of(const gas_world *world, uint64_t cell) {
    return &rows_of(world)[cell >> 1 & (grid_of(world)->count - 1)].head;
}

static int64_t cell_along(double at, unsigned level) {
    const double cell = floor(ldexp(at, FINEST - (int)level));
    return level == LAST_LEVEL ? 0 : (int64_t)fmin(fmax(cell, -0x1p52), 0x1p52);
}

/* Its lowest bit is the layer. */
static uint64_t cell_at(gasi_layer layer, unsigned level, int64_t x, int64_t y, int64_t z) {
    return gasi_mix(level + (uint64_t)x * GASI_GOLDEN + (uint64_t)y * 0xD1342543DE82EF95U +
                    (uint64_t)z * 0xBF58476D1CE4E5B9U)
               << 1 |
           layer;
}

static void link_entry(const gas_world *world, uint32_t entry) {
    row *rows = rows_of(world);
    uint32_t *head = head_of(world, rows[entry].cell);
    rows[entry].next = *head;
    rows[entry].previous = 0;
    if (*head) rows[*head].previous = entry;
    *head = entry;
}

static void unlink_entry(const gas_world *world, uint32_t entry) {
    row *rows = rows_of(world);
    const row *gone = &rows[entry];
    *(gone->previous ? &rows[gone->previous].next : head_of(world, gone->cell)) = gone->next;
    if (gone->next) rows[gone->next].previous = gone->previous;
}

/* Only when no row is free. */
static bool grow(gas_world *world) {
    gasi_vec *grid = gasi_open_list(world, gasi_actor_in(world, 0), GASI_GRID);
    const uint32_t used = grid_of(world)->count;
    const uint32_t added = used ? used : FIRST_ROWS;
    if (!grid || !gasi_vec_reserve(&world->heap, grid, added, sizeof(row))) {
        gasi_no_memory(world);
        return false;
    }
    row *rows = rows_of(world);
    memset(rows + used, 0, added * sizeof *rows);
    grid->count += added;
    for (uint32_t i = 0; i < used; i++)
        rows[i].head = 0;
    for (uint32_t i = grid->count - 1; i; i--) {
        if (i < used) {
            link_entry(world, i);
        } else {
            rows[i].next = rows->next;
            rows->next = i;
        }
    }
    return true;
}

void gasi_file_in_grid(gas_world *world, uint32_t *entry, gasi_layer layer, gasi_ref thing,
                       const gasi_ball *ball, double least) {
    int exponent;
    (void)frexp(2 * fmax(ball->radius, least), &exponent);
    const unsigned level = exponent < -FINEST               ? 0
                           : exponent > LAST_LEVEL - FINEST ? LAST_LEVEL
                                                            : (unsigned)(exponent + FINEST);
    const uint64_t cell =
        cell_at(layer, level, cell_along(ball->centre[0], level),
                cell_along(ball->centre[1], level), cell_along(ball->centre[2], level));
    if (*entry && rows_of(world)[*entry].cell == cell) return;
    if (*entry) {
        unlink_entry(world, *entry);
    } else {
        if ((!grid_of(world)->count || !rows_of(world)->next) && !grow(world)) return;
        *entry = rows_of(world)->next;
        rows_of(world)->next = rows_of(world)[*entry].next;
    }
    row *rows = rows_of(world);
    rows->levels[layer] |= (uint64_t)1 << level;
    rows[*entry].cell = cell;
    rows[*entry].thing = thing;
    link_entry(world, *entry);
}

void gasi_take_from_grid(const gas_world *world, uint32_t *entry) {
    if (!*entry) return;
    row *rows = rows_of(world);
    unlink_entry(world, *entry);
    rows[*entry].thing = 0;
    rows[*entry].next = rows->next;
    rows->next = *entry;
    *entry = 0;
}

typedef struct block {
    int64_t low[3];
    int64_t high[3];
    double cells;
} block;

static block block_around(const gasi_ball *ball, unsigned level) {
    const double reach = ball->radius + ldexp(0.5, (int)level - FINEST);
    block found = {.cells = 1};
    for (size_t axis = 0; axis < 3; axis++) {
        found.low[axis] = cell_along(ball->centre[axis] - reach, level);
        found.high[axis] = cell_along(ball->centre[axis] + reach, level);
        found.cells *= (double)(found.high[axis] - found.low[axis] + 1);
    }
    return found;
}

void gasi_search_grid(const gas_world *world, gasi_layer layer, const gasi_ball *ball,
                      void (*visit)(void *thing, void *user), void *user) {
    const uint32_t count = grid_of(world)->count;
    const row *rows = rows_of(world);
    double cells = 0;
    for (uint64_t levels = count ? rows->levels[layer] : 0; levels; levels &= levels - 1) {
        const unsigned level = gasi_lowest_bit(levels);
        const block b = block_around(ball, level);
        /* Past this, reading every entry is less work. Some are then visited twice. */
        if ((cells += b.cells) > count) break;
        for (int64_t x = b.low[0]; x <= b.high[0]; x++) {
            for (int64_t y = b.low[1]; y <= b.high[1]; y++) {
                for (int64_t z = b.low[2]; z <= b.high[2]; z++) {
                    const uint64_t cell = cell_at(layer, level, x, y, z);
                    for (uint32_t entry = *head_of(world, cell); entry; entry = rows[entry].next)
                        if (rows[entry].cell == cell)
                            visit(gasi_at(&world->heap, rows[entry].thing), user);
                }
            }
        }
    }
    for (uint32_t entry = 1; cells > count && entry < count; entry++)
        if (rows[entry].thing && (rows[entry].cell & 1) == layer)
            visit(gasi_at(&world->heap, rows[entry].thing), user);
}
