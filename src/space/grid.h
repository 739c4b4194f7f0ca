/* A spatial hash of placed actors, volumes and walls. It is an index, in the hidden actor's
 * GASI_GRID, and what it offers is tested exactly afterwards. So its cells never change a result,
 * and it fits their width to the searches that are made: a game need not say what its unit is. */
#ifndef GASI_SPACE_GRID_H
#define GASI_SPACE_GRID_H

#include "space/shapes.h"
#include "world/records.h"

typedef enum gasi_layer { GASI_OF_VOLUMES, GASI_OF_ACTORS, GASI_OF_WALLS, GASI_LAYERS } gasi_layer;

typedef struct gasi_grid_entry {
    gasi_ball ball;
    gasi_ref thing;  /* 0 while it is free. */
    uint32_t detail; /* Tells apart the entries of one thing. */

    /* The rest is the grid's own. */
    uint32_t head; /* Of the bucket that has this entry's number. */
    uint32_t next; /* In its bucket, or among the free. */
    uint32_t previous;
    int32_t cell[3];
    uint64_t key;
    float scale; /* Cells to a unit. */
    uint8_t layer;
    uint8_t level;
} gasi_grid_entry;

typedef struct gasi_grid_layer {
    uint64_t levels; /* A bit for each that has been used. */
    gasi_wide low;   /* Each cell that has been used has a point between these two. */
    gasi_wide high;
    double widest; /* No radius has been greater, or less. */
    double narrowest;
    uint32_t count;
    uint32_t finest; /* The level for all that is small enough. */
    /* The work of searches since that was last considered. */
    uint64_t searches;
    uint64_t cells;
    uint64_t entries;
} gasi_grid_layer;

typedef struct gasi_grid {
    gasi_grid_layer layers[GASI_LAYERS];
    uint32_t capacity; /* A power of two. */
    uint32_t shift;    /* From a key to its bucket. */
    uint32_t first_free;
    uint32_t walls_filed;      /* Ever, so that a gasi_clearing can tell that it is out of date. */
    gasi_grid_entry entries[]; /* The first is never used, but for its `head`. */
} gasi_grid;

extern const gasi_layout GASI_GRID_BYTE;

/* Only once something has been filed. */
static inline gasi_grid *gasi_grid_of(const gas_world *world) {
    return gasi_vec_items(&world->heap, gasi_used_list(world, gasi_actor_in(world, 0), GASI_GRID));
}

static inline gasi_grid *gasi_grid_if_any(const gas_world *world) {
    return gasi_count(world, gasi_actor_in(world, 0), GASI_GRID) ? gasi_grid_of(world) : NULL;
}

/* What filing one more thing would take from the heap, for gasi_prepare. */
size_t gasi_bytes_to_file(const gas_world *world);
/* Puts something in the grid, or moves it. `*entry` is 0 while it is not there. */
void gasi_file_in_grid(gas_world *world, uint32_t *entry, gasi_layer layer, gasi_ref thing,
                       uint32_t detail, const gasi_ball *ball);
void gasi_take_from_grid(const gas_world *world, uint32_t *entry);
/* For checks: whether the entry is that thing's, has that ball, and is where a search will look. */
bool gasi_is_filed(const gas_world *world, uint32_t entry, gasi_ref thing, const gasi_ball *ball);

void gasi_change_cell(gasi_grid *grid, uint32_t entry);

/* Fast path for something that is filed, and keeps its radius. */
static inline void gasi_move_in_grid(const gas_world *world, uint32_t entry, gasi_wide centre) {
    gasi_grid *grid = gasi_grid_of(world);
    gasi_grid_entry *moved = &grid->entries[entry];
    moved->ball.centre = centre;
    const double x = centre.x * moved->scale - moved->cell[0];
    const double y = centre.y * moved->scale - moved->cell[1];
    const double z = centre.z * moved->scale - moved->cell[2];
    if (x < 0 || x >= 1 || y < 0 || y >= 1 || z < 0 || z >= 1) gasi_change_cell(grid, entry);
}

/* It may not change the grid, nor search it. */
typedef void gasi_grid_visitor(const gasi_grid_entry *entry, void *user);

/* Visits all that the ball meets as it goes by `travel`, which may be zero, and a little more to
 * allow for rounding. Each comes once, in no useful order. The numbers are finite. */
void gasi_search_grid(const gas_world *world, gasi_layer layer, const gasi_ball *ball,
                      gasi_wide travel, gasi_grid_visitor *visit, void *user);

/* For what asks at every beat whether its way is empty. */
typedef struct gasi_short_way {
    gas_vec3 from;
    gas_vec3 to;
    gas_vec3 middle;
    float half; /* Of its length, or a little more where the square would underflow. */
} gasi_short_way;

static inline gasi_short_way gasi_way_between(gas_vec3 from, gas_vec3 to) {
    const gas_vec3 half = gas_vec3_scale(gas_vec3_sub(to, from), 0.5F);
    return (gasi_short_way){from, to, gas_vec3_add(from, half),
                            sqrtf(gas_vec3_dot(half, half) + FLT_MIN)};
}

/* True only if a sphere that goes that way would meet no actor. It gives up on a long way. */
bool gasi_is_free_of_actors(gasi_grid *grid, const gasi_short_way *way, float radius);

#endif
