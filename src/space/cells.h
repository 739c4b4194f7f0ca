/* How a grid divides space. There is a level of cells for each power of two in width. A ball is
 * filed by its centre, in the finest level that its grid uses whose cells are at least as wide as
 * the ball. So a search looks at most half a cell past its own reach, in each level. */
#ifndef GASI_SPACE_CELLS_H
#define GASI_SPACE_CELLS_H

#include "space/grid.h"

/* A cell of level n is 2^(n - GASI_UNIT_LEVEL) wide. The last level has one cell, for all that is
 * larger. */
enum { GASI_UNIT_LEVEL = 16, GASI_LAST_LEVEL = 63, GASI_BUCKETS_TO_AN_ENTRY = 2 };

/* Whatever is farther out shares the outermost cells. */
#define GASI_LAST_CELL 0x1p30

static inline double gasi_width_of_level(unsigned level) {
    return (double)((uint64_t)1 << level) / (1 << GASI_UNIT_LEVEL);
}

/* Cells to a unit. */
static inline double gasi_scale_of_level(unsigned level) {
    return level == GASI_LAST_LEVEL ? 0 : (1 << GASI_UNIT_LEVEL) / (double)((int64_t)1 << level);
}

/* The finest whose cells are as wide as such a ball. */
unsigned gasi_level_for(double radius);

static inline unsigned gasi_level_in(const gasi_grid *grid, float radius) {
    const bool is_small = 2.0 * radius <= gasi_width_of_level(grid->finest);
    return is_small ? grid->finest : gasi_level_for(radius);
}

static inline int32_t gasi_cell_along(double at, double scale) {
    const double exact = gasi_within(at * scale, -GASI_LAST_CELL, GASI_LAST_CELL);
    const int32_t toward_zero = (int32_t)exact;
    return toward_zero - (exact < toward_zero);
}

/* A key is a sum, so the next cell's is one addition away. Its highest bits are its bucket. */
#define GASI_X_STRIDE GASI_GOLDEN
#define GASI_Y_STRIDE 0xD1342543DE82EF95U
#define GASI_Z_STRIDE 0xBF58476D1CE4E5B9U

static inline uint64_t gasi_key_of_cell(unsigned level, const int32_t cell[3]) {
    return level * (uint64_t)0x94D049BB133111EBU + (uint64_t)cell[0] * GASI_X_STRIDE +
           (uint64_t)cell[1] * GASI_Y_STRIDE + (uint64_t)cell[2] * GASI_Z_STRIDE;
}

static inline uint32_t *gasi_heads_of(gasi_grid *grid) {
    return (uint32_t *)(void *)(grid->entries + grid->capacity);
}

/* Sets its key, and makes the whole cell its leeway. */
void gasi_find_cell_of_entry(gasi_grid_entry *entry, unsigned level);

/* Files everything again, with this as the finest level. It also forgets the places and sizes that
 * are no longer used. */
void gasi_refile_grid(gasi_grid *grid, unsigned finest);

#endif
