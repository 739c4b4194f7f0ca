/* Searching a grid, and fitting its cells to the searches. */
#include "space/cells.h"

/* Of the largest number in a search: more than the exact tests can be wrong by, in floats. */
static const double ROUNDING = 0x1p-19;

enum { FIRST_FINEST = GASI_UNIT_LEVEL + 3 };

/* ---- Entries ---- */

typedef struct search {
    gasi_grid *grid;
    gasi_wide middle; /* Of its way... */
    gasi_wide half;   /* ...which goes this far to each side. */
    double radius;
    double extent; /* Of a ball around all of it. */
    gasi_grid_visitor *visit;
    void *user;
} search;

static double sum_of_sizes(gasi_wide vector) {
    return fabs(vector.x) + fabs(vector.y) + fabs(vector.z);
}

static inline bool is_met(const search *along, const gasi_grid_entry *entry) {
    const double size = entry->radius * (1 + ROUNDING);
    gasi_wide gap = gasi_wide_sub(gasi_widen(entry->centre), along->middle);
    if (gasi_wide_dot(gap, gap) > (along->extent + size) * (along->extent + size)) return false;
    if (along->extent == along->radius) return true;
    const double share = gasi_wide_dot(gap, along->half) / gasi_wide_dot(along->half, along->half);
    gap = gasi_wide_step(gap, along->half, -gasi_within(share, -1, 1));
    return gasi_wide_dot(gap, gap) <= (along->radius + size) * (along->radius + size);
}

static void search_every_entry(const search *along, unsigned level) {
    gasi_grid *grid = along->grid;
    for (const gasi_grid_entry *entry = grid->entries; entry < grid->entries + grid->capacity;
         entry++) {
        if (!entry->thing || !is_met(along, entry) || gasi_level_in(grid, entry->radius) != level)
            continue;
        grid->work++;
        along->visit(entry, along->user);
    }
    grid->work += grid->capacity;
    grid->cells += grid->capacity;
}

/* ---- Cells ---- */

typedef struct block {
    int32_t low[3];
    int32_t high[3];
} block;

static inline void search_cell(const search *along, uint32_t first, uint64_t key) {
    gasi_grid *grid = along->grid;
    for (uint32_t at = first; at; at = grid->entries[at].next) {
        const gasi_grid_entry *entry = &grid->entries[at];
        if (entry->key != key) continue;
        grid->work++;
        if (is_met(along, entry)) along->visit(entry, along->user);
    }
}

GASI_ALWAYS_INLINE void search_block(const search *along, unsigned level, const block *cells) {
    gasi_grid *grid = along->grid;
    const uint32_t *heads = gasi_heads_of(grid);
    const uint32_t shift = grid->shift;
    uint64_t searched = 0;
    uint64_t plane = gasi_key_of_cell(level, cells->low);
    for (int32_t y = cells->low[1]; y <= cells->high[1]; y++, plane += GASI_Y_STRIDE) {
        uint64_t row = plane;
        for (int32_t z = cells->low[2]; z <= cells->high[2]; z++, row += GASI_Z_STRIDE) {
            uint64_t key = row;
            for (int32_t x = cells->low[0]; x <= cells->high[0]; x++, key += GASI_X_STRIDE) {
                searched++;
                search_cell(along, heads[key >> shift], key);
            }
        }
    }
    grid->work += searched;
    grid->cells += searched;
}

/* A search in one level. */
typedef struct course {
    unsigned level;
    double scale;
    double reach; /* To the centre of anything that it may meet. */
    block whole;
} course;

/* The cells that it needs along one axis, of those that may have something. */
GASI_ALWAYS_INLINE void span_axis(course *way, size_t axis, double middle, double half, double low,
                                  double high) {
    const double least = middle - fabs(half) - way->reach;
    const double most = middle + fabs(half) + way->reach;
    way->whole.low[axis] = gasi_cell_along(least > low ? least : low, way->scale);
    way->whole.high[axis] = gasi_cell_along(most < high ? most : high, way->scale);
}

static double width_of(const block *cells, size_t axis) {
    return (double)cells->high[axis] - cells->low[axis] + 1;
}

/* A long way goes one slice of cells at a time, along the axis on which it travels most. */
static void search_slices(const search *along, const course *way, size_t axis) {
    const double middle[] = {along->middle.x, along->middle.y, along->middle.z};
    const double half[] = {along->half.x, along->half.y, along->half.z};
    const double width = gasi_width_of_level(way->level);
    const block *whole = &way->whole;
    for (int32_t slice = whole->low[axis]; slice <= whole->high[axis]; slice++) {
        const double near = slice * width - middle[axis];
        const double first = gasi_within((near - way->reach) / half[axis], -1, 1);
        const double last = gasi_within((near + width + way->reach) / half[axis], -1, 1);
        block cells = *whole;
        cells.low[axis] = cells.high[axis] = slice;
        for (size_t other = 0; other < 3; other++) {
            if (other == axis || whole->low[other] == whole->high[other]) continue;
            const double centre = middle[other] + half[other] * (first + last) / 2;
            const double spread = fabs(half[other] * (last - first) / 2) + way->reach;
            const int32_t low = gasi_cell_along(centre - spread, way->scale);
            const int32_t high = gasi_cell_along(centre + spread, way->scale);
            if (low > cells.low[other]) cells.low[other] = low;
            if (high < cells.high[other]) cells.high[other] = high;
        }
        search_block(along, way->level, &cells);
    }
}

/* Takes the cheapest way through so many cells. */
GASI_NOINLINE static void search_many_cells(const search *along, const course *way, double cells) {
    const double half[] = {fabs(along->half.x), fabs(along->half.y), fabs(along->half.z)};
    const block *whole = &way->whole;
    size_t longest = half[1] > half[0];
    if (half[2] > half[longest]) longest = 2;
    double sliced = HUGE_VAL;
    /* The outermost cells are endless, so they have no slices. */
    if (half[longest] > 0 && whole->low[longest] > -GASI_LAST_CELL &&
        whole->high[longest] < GASI_LAST_CELL) {
        const double across = 2 + 4 * way->reach * way->scale;
        sliced = width_of(whole, longest) *
                 gasi_within(across, 1, width_of(whole, (longest + 1) % 3)) *
                 gasi_within(across, 1, width_of(whole, (longest + 2) % 3));
    }
    if (cells > along->grid->capacity && sliced > along->grid->capacity)
        search_every_entry(along, way->level);
    else if (2 * sliced < cells)
        search_slices(along, way, longest);
    else
        search_block(along, way->level, whole);
}

static inline void search_level(const search *along, unsigned level) {
    enum { FEW_CELLS = 16 };
    const gasi_grid *grid = along->grid;
    course way = {level, .scale = gasi_scale_of_level(level)};
    const double widest = grid->widest * way.scale > 0.5 ? 0.5 / way.scale : grid->widest;
    way.reach = along->radius + widest * (1 + ROUNDING);
    span_axis(&way, 0, along->middle.x, along->half.x, grid->low.x, grid->high.x);
    span_axis(&way, 1, along->middle.y, along->half.y, grid->low.y, grid->high.y);
    span_axis(&way, 2, along->middle.z, along->half.z, grid->low.z, grid->high.z);
    const block *whole = &way.whole;
    if (whole->low[0] > whole->high[0] || whole->low[1] > whole->high[1] ||
        whole->low[2] > whole->high[2])
        return;
    const double cells = width_of(whole, 0) * width_of(whole, 1) * width_of(whole, 2);
    if (cells > FEW_CELLS)
        search_many_cells(along, &way, cells);
    else
        search_block(along, level, whole);
}

/* ---- Fitting ---- */

/* How many levels would bring two counts within a factor of four. One level is 8 in a volume. */
static unsigned levels_between(uint64_t more, uint64_t fewer) {
    unsigned levels = 0;
    for (fewer++; more > 4 * fewer; fewer *= 8)
        levels++;
    return levels;
}

/* Makes the cells wider if searches mostly find them empty, and narrower if they find crowds. */
GASI_COLD static void fit_cells(gasi_grid *grid) {
    enum { CHEAP_SEARCH = 8 };
    const uint64_t entries = grid->work - grid->cells;
    const int used = (int)gasi_lowest_bit(grid->levels);
    const int fitting = used + (int)levels_between(grid->cells, entries) -
                        (int)levels_between(entries, grid->cells);
    const unsigned finest =
        (unsigned)gasi_within(fitting, gasi_level_for(grid->narrowest), GASI_LAST_LEVEL);
    const bool is_worth_it = grid->work > CHEAP_SEARCH * grid->searches && (int)finest != used;
    grid->searches = grid->cells = grid->work = 0;
    if (is_worth_it) gasi_refile_grid(grid, finest);
}

void gasi_search_grid(gasi_grid *grid, const gasi_ball *ball, gasi_wide travel,
                      gasi_grid_visitor *visit, void *user) {
    /* Searches do this many times the work of filing everything, before that is considered. */
    enum { PATIENCE = 8 };
    if (!grid || !grid->count) return;
    if (GASI_UNLIKELY(!grid->is_searched)) {
        grid->is_searched = true;
        gasi_refile_grid(grid, FIRST_FINEST);
    }
    const gasi_wide half = gasi_wide_scale(travel, 0.5);
    const double size = ball->radius + sum_of_sizes(ball->centre) + sum_of_sizes(travel);
    const double radius = ball->radius + ROUNDING * size + FLT_MIN;
    const search along = {grid,   gasi_wide_add(ball->centre, half), half,
                          radius, radius + gasi_wide_length(half),   visit,
                          user};
    for (uint64_t levels = grid->levels; levels; levels &= levels - 1)
        search_level(&along, gasi_lowest_bit(levels));
    grid->searches++;
    if (GASI_UNLIKELY(grid->work >= PATIENCE * (uint64_t)grid->capacity)) fit_cells(grid);
}
