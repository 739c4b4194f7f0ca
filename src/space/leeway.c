#include "space/leeway.h"

#include "space/cells.h"

/* More would spare few tests, and make each volume that moves look further. */
static double limit_in(const gasi_grid *actors) {
    return gasi_width_of_level(actors->finest) / 5;
}

/* Until the grid of actors is first searched, its one cell says nothing of the game's scale. */
double gasi_most_leeway(const gas_world *world) {
    const gasi_grid *volumes = gasi_grid_if_any(world, GASI_OF_VOLUMES);
    const double limit = limit_in(gasi_grid_of(world, GASI_OF_ACTORS));
    return volumes && volumes->widest < limit ? volumes->widest : limit;
}

/* Rounding to a float may widen the box, so each side gives up a little. */
static void narrow_span(float *low, float *high, float middle, double half) {
    half -= fabsf(middle) * 1e-6;
    if (middle - half > *low) *low = (float)(middle - half);
    if (middle + half < *high) *high = (float)(middle + half);
}

void gasi_give_leeway(gas_world *world, uint32_t entry, double distance) {
    static const double HALF_SIDE_OF_CUBE_IN_BALL = 0.57;
    gasi_grid *grid = gasi_grid_of(world, GASI_OF_ACTORS);
    gasi_grid_entry *given = &grid->entries[entry];
    const double half = distance * HALF_SIDE_OF_CUBE_IN_BALL;
    gasi_find_cell_of_entry(given, gasi_level_in(grid, given->radius));
    narrow_span(&given->low.x, &given->high.x, given->centre.x, half);
    narrow_span(&given->low.y, &given->high.y, given->centre.y, half);
    narrow_span(&given->low.z, &given->high.z, given->centre.z, half);
}

static double gap_along(double at, float low, float high) {
    return at - gasi_within(at, low, high);
}

static void take_if_near(const gasi_grid_entry *found, void *user) {
    const gasi_ball *ball = user;
    gasi_grid_entry *entry = (gasi_grid_entry *)found;
    const gasi_wide gap = {gap_along(ball->centre.x, entry->low.x, entry->high.x),
                           gap_along(ball->centre.y, entry->low.y, entry->high.y),
                           gap_along(ball->centre.z, entry->low.z, entry->high.z)};
    const double reach = ball->radius + entry->radius;
    if (!(gasi_wide_dot(gap, gap) > reach * reach)) entry->high = entry->low;
}

void gasi_take_leeway_near(gas_world *world, const gasi_ball *ball) {
    gasi_grid *grid = gasi_grid_if_any(world, GASI_OF_ACTORS);
    if (!grid) return;
    /* The first search chooses the cells, which takes all leeway. */
    const double margin = grid->is_searched ? 2 * limit_in(grid) : 0;
    gasi_search_grid(grid, &(gasi_ball){ball->centre, ball->radius + margin}, (gasi_wide){0, 0, 0},
                     take_if_near, (void *)ball);
}
