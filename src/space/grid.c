/* Filing things in a grid. */
#include "space/cells.h"

enum { FIRST_CAPACITY = 8 };

const gasi_layout GASI_GRID_BYTE = {1, 0, NULL};

unsigned gasi_level_for(double radius) {
    if (radius == 0) return 0;
    if (isinf(radius)) return GASI_LAST_LEVEL;
    int exponent;
    const double fraction = frexp(2 * radius, &exponent);
    return (unsigned)gasi_within(exponent - (fraction == 0.5) + GASI_UNIT_LEVEL, 0,
                                 GASI_LAST_LEVEL);
}

/* ---- Buckets ---- */

static void stretch(double *low, double *high, double at) {
    if (at < *low) *low = at;
    if (at > *high) *high = at;
}

void gasi_find_cell_of_entry(gasi_grid_entry *entry, unsigned level) {
    const double scale = gasi_scale_of_level(level);
    const int32_t cell[] = {gasi_cell_along(entry->centre.x, scale),
                            gasi_cell_along(entry->centre.y, scale),
                            gasi_cell_along(entry->centre.z, scale)};
    entry->key = gasi_key_of_cell(level, cell);
    if (level == GASI_LAST_LEVEL) {
        entry->low = (gas_vec3){-FLT_MAX, -FLT_MAX, -FLT_MAX};
        entry->high = (gas_vec3){FLT_MAX, FLT_MAX, FLT_MAX};
        return;
    }
    /* The low corner is a float exactly. However the other is rounded, no float lies between. */
    const double width = gasi_width_of_level(level);
    const gasi_wide low = gasi_wide_scale((gasi_wide){cell[0], cell[1], cell[2]}, width);
    entry->low = gasi_narrow(low);
    entry->high = gasi_narrow(gasi_wide_add(low, (gasi_wide){width, width, width}));
}

/* Its ball is set. */
static void link_entry(gasi_grid *grid, uint32_t number) {
    gasi_grid_entry *entry = &grid->entries[number];
    const unsigned level = gasi_level_in(grid, entry->radius);
    gasi_find_cell_of_entry(entry, level);
    if (grid->withholds_leeway) entry->high = entry->low;
    grid->levels |= (uint64_t)1 << level;
    stretch(&grid->narrowest, &grid->widest, entry->radius);
    stretch(&grid->low.x, &grid->high.x, entry->centre.x);
    stretch(&grid->low.y, &grid->high.y, entry->centre.y);
    stretch(&grid->low.z, &grid->high.z, entry->centre.z);

    uint32_t *head = &gasi_heads_of(grid)[entry->key >> grid->shift];
    entry->next = *head;
    entry->previous = 0;
    if (*head) grid->entries[*head].previous = number;
    *head = number;
}

static void unlink_entry(gasi_grid *grid, uint32_t number) {
    const gasi_grid_entry *gone = &grid->entries[number];
    if (gone->previous)
        grid->entries[gone->previous].next = gone->next;
    else
        gasi_heads_of(grid)[gone->key >> grid->shift] = gone->next;
    if (gone->next) grid->entries[gone->next].previous = gone->previous;
}

void gasi_change_cell(gasi_grid *grid, uint32_t entry) {
    unlink_entry(grid, entry);
    link_entry(grid, entry);
}

static void free_entry(gasi_grid *grid, uint32_t number) {
    grid->entries[number] = (gasi_grid_entry){.next = grid->first_free};
    grid->first_free = number;
}

void gasi_refile_grid(gasi_grid *grid, unsigned finest) {
    grid->low = (gasi_wide){HUGE_VAL, HUGE_VAL, HUGE_VAL};
    grid->high = (gasi_wide){-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    grid->narrowest = HUGE_VAL;
    grid->widest = 0;
    grid->levels = 0;
    grid->finest = finest;
    grid->first_free = 0;
    memset(gasi_heads_of(grid), 0, sizeof(uint32_t) * GASI_BUCKETS_TO_AN_ENTRY * grid->capacity);
    for (uint32_t number = grid->capacity - 1; number; number--) {
        if (grid->entries[number].thing)
            link_entry(grid, number);
        else
            free_entry(grid, number);
    }
}

/* ---- Room ---- */

static size_t bytes_for(size_t capacity) {
    return sizeof(gasi_grid) +
           capacity * (sizeof(gasi_grid_entry) + GASI_BUCKETS_TO_AN_ENTRY * sizeof(uint32_t));
}

/* What it must grow to, to take one more. 0 if it has room. */
static size_t capacity_needed(const gasi_grid *grid, uint32_t slot) {
    if (grid && (slot ? slot < grid->capacity : grid->first_free != 0)) return 0;
    size_t capacity = grid ? 2 * (size_t)grid->capacity : FIRST_CAPACITY;
    while (capacity <= slot)
        capacity *= 2;
    return capacity;
}

size_t gasi_bytes_to_file(const gas_world *world, gasi_grid_kind kind, uint32_t slot) {
    const size_t capacity = capacity_needed(gasi_grid_if_any(world, kind), slot);
    /* A list's growth and a block's size are each rounded up. */
    return capacity ? bytes_for(capacity) + bytes_for(capacity) / 2 : 0;
}

static gasi_grid *grid_with_room(gas_world *world, gasi_grid_kind kind, uint32_t slot) {
    gasi_grid *grid = gasi_grid_if_any(world, kind);
    const size_t capacity = capacity_needed(grid, slot);
    if (!capacity) return grid;
    const size_t kept = grid ? sizeof *grid + grid->capacity * sizeof(gasi_grid_entry) : 0;
    gasi_vec *bytes = gasi_open_list(world, gasi_actor_in(world, 0), kind);
    if (!bytes || !gasi_vec_reserve(&world->heap, bytes, bytes_for(capacity) - bytes->count, 1)) {
        gasi_no_memory(world);
        return NULL;
    }
    world->body_count = 0;
    grid = gasi_grid_of(world, kind);
    memset((char *)grid + kept, 0, bytes_for(capacity) - kept);
    bytes->count = (uint32_t)bytes_for(capacity);
    grid->capacity = (uint32_t)capacity;
    grid->withholds_leeway = kind == GASI_OF_ACTORS && gasi_has_volumes(world);
    grid->shift = 64 - gasi_lowest_bit(GASI_BUCKETS_TO_AN_ENTRY * capacity);
    gasi_refile_grid(grid, grid->is_searched ? grid->finest : GASI_LAST_LEVEL);
    return grid;
}

/* ---- Filing ---- */

/* A search allows for the rounding. What is too far off for a float is everywhere. */
static gasi_grid_entry entry_for(const gasi_ball *ball) {
    const gas_vec3 centre = gasi_narrow_to_finite(ball->centre);
    const bool fits = ball->radius <= FLT_MAX && fabs(ball->centre.x) <= FLT_MAX &&
                      fabs(ball->centre.y) <= FLT_MAX && fabs(ball->centre.z) <= FLT_MAX;
    return (gasi_grid_entry){centre, .radius = fits ? (float)ball->radius : INFINITY};
}

void gasi_file_in_grid(gas_world *world, uint32_t *entry, gasi_grid_kind kind, gasi_ref thing,
                       uint32_t detail, const gasi_ball *ball) {
    gasi_grid_entry added = entry_for(ball);
    if (*entry && gasi_grid_of(world, kind)->entries[*entry].radius == added.radius) {
        gasi_move_in_grid(gasi_grid_of(world, kind), *entry, added.centre);
        return;
    }
    gasi_take_from_grid(world, entry, kind);
    const gasi_actor *actor = kind == GASI_OF_ACTORS ? gasi_at(&world->heap, thing) : NULL;
    const uint32_t slot = actor ? gasi_slot_of(actor->handle) : 0;
    gasi_grid *grid = grid_with_room(world, kind, slot);
    if (!grid) return;
    *entry = slot ? slot : grid->first_free;
    if (!slot) grid->first_free = grid->entries[*entry].next;
    added.thing = thing;
    added.detail = detail;
    grid->entries[*entry] = added;
    grid->count++;
    grid->ever_filed++;
    link_entry(grid, *entry);
}

void gasi_take_from_grid(const gas_world *world, uint32_t *entry, gasi_grid_kind kind) {
    if (!*entry) return;
    gasi_grid *grid = gasi_grid_of(world, kind);
    unlink_entry(grid, *entry);
    free_entry(grid, *entry);
    grid->count--;
    *entry = 0;
}

bool gasi_is_filed(const gas_world *world, uint32_t entry, gasi_grid_kind kind, gasi_ref thing,
                   const gasi_ball *ball) {
    const gasi_grid *grid = gasi_grid_if_any(world, kind);
    if (!grid || !entry || entry >= grid->capacity) return false;
    const gasi_grid_entry *filed = &grid->entries[entry];
    gasi_grid_entry expected = entry_for(ball);
    gasi_find_cell_of_entry(&expected, gasi_level_in(grid, expected.radius));
    return filed->thing == thing && filed->radius == expected.radius &&
           gas_vec3_distance(filed->centre, expected.centre) == 0 && filed->key == expected.key;
}
