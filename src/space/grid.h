/* Spatial hashes: one each of placed actors, volumes and walls. Each is an index, in a list of the
 * hidden actor's, and what it offers is tested exactly afterwards. So its cells never change a
 * result, and it fits their width to the searches that are made: a game need not say what its unit
 * is. Until the first search it has one cell, so that nothing which moves has to change cells. */
#ifndef GASI_SPACE_GRID_H
#define GASI_SPACE_GRID_H

#include "space/shapes.h"
#include "world/records.h"

/* The list that has the grid. */
typedef enum gasi_grid_kind {
    GASI_OF_ACTORS = GASI_ACTOR_GRID,
    GASI_OF_VOLUMES = GASI_VOLUME_GRID,
    GASI_OF_WALLS = GASI_WALL_GRID
} gasi_grid_kind;

/* An actor's entry has the number of its slot, and its generation as `detail`. */
typedef struct gasi_grid_entry {
    gas_vec3 centre;
    float radius;
    uint64_t key;  /* Of its cell. */
    uint32_t next; /* In its bucket, or among the free. */
    uint32_t previous;
    gasi_ref thing;  /* 0 while it is free. */
    uint32_t detail; /* Tells apart the entries of one thing. */
    /* Its leeway: it may move from here to just short of here, and nothing need look at it. That is
     * its cell, or a part of it, or nothing. */
    gas_vec3 low;
    gas_vec3 high;
} gasi_grid_entry;

/* After the entries come the heads of the buckets. */
typedef struct gasi_grid {
    uint64_t levels; /* A bit for each that has been used. */
    gasi_wide low;   /* Each cell that has been used has a point between these two. */
    gasi_wide high;
    double widest; /* No radius has been greater, or less. */
    double narrowest;
    /* The work of searches since the cells were last considered. */
    uint64_t searches;
    uint64_t work;
    uint64_t cells;
    uint32_t count;
    uint32_t finest;   /* The level for all that is small enough. */
    uint32_t capacity; /* A power of two. */
    uint32_t shift;    /* From a key to its bucket. */
    uint32_t first_free;
    uint32_t ever_filed; /* So that a gasi_clearing can tell that it is out of date. */
    bool is_searched;
    bool withholds_leeway;     /* An entry has none until it is given some; see leeway.h. */
    gasi_grid_entry entries[]; /* The first is never used. */
} gasi_grid;

extern const gasi_layout GASI_GRID_BYTE;

static inline bool gasi_has_volumes(const gas_world *world) {
    return world->defs->kinds[GAS_KIND_VOLUME].count;
}

/* Only once something has been filed there. */
static inline gasi_grid *gasi_grid_of(const gas_world *world, gasi_grid_kind kind) {
    return gasi_vec_items(&world->heap, gasi_used_list(world, gasi_actor_in(world, 0), kind));
}

static inline gasi_grid *gasi_grid_if_any(const gas_world *world, gasi_grid_kind kind) {
    return gasi_count(world, gasi_actor_in(world, 0), kind) ? gasi_grid_of(world, kind) : NULL;
}

/* The grid of actors, by way of the world's cache. NULL if there is none. */
static inline gasi_grid *gasi_actor_grid(gas_world *world) {
    if (world->body_count)
        return (gasi_grid *)(void *)((char *)world->bodies - offsetof(gasi_grid, entries));
    gasi_grid *grid = gasi_grid_if_any(world, GASI_OF_ACTORS);
    if (grid && !world->failed) {
        world->bodies = grid->entries;
        world->body_count = grid->capacity;
    }
    return grid;
}

static inline gas_actor gasi_handle_in_grid(const gasi_grid *grid, const gasi_grid_entry *entry) {
    return (gas_actor){(uint64_t)entry->detail << 32 | (uint64_t)(entry - grid->entries)};
}

/* ---- grid.c: filing ---- */

/* What filing one more thing would take from the heap, for gasi_prepare. `slot` is an actor's, and
 * 0 for anything else. */
size_t gasi_bytes_to_file(const gas_world *world, gasi_grid_kind kind, uint32_t slot);
/* Puts something in the grid, or moves it. `*entry` is 0 while it is not there. */
void gasi_file_in_grid(gas_world *world, uint32_t *entry, gasi_grid_kind kind, gasi_ref thing,
                       uint32_t detail, const gasi_ball *ball);
void gasi_take_from_grid(const gas_world *world, uint32_t *entry, gasi_grid_kind kind);
/* For checks: whether the entry is that thing's, has that ball, and is where a search will look. */
bool gasi_is_filed(const gas_world *world, uint32_t entry, gasi_grid_kind kind, gasi_ref thing,
                   const gasi_ball *ball);

/* False too for a point that is not finite. */
static inline bool gasi_is_within_leeway(const gasi_grid_entry *entry, gas_vec3 point) {
    return point.x >= entry->low.x && point.y >= entry->low.y && point.z >= entry->low.z &&
           !(point.x >= entry->high.x) && !(point.y >= entry->high.y) &&
           !(point.z >= entry->high.z);
}

void gasi_change_cell(gasi_grid *grid, uint32_t entry);

/* For something that is filed, and keeps its radius. */
static inline void gasi_move_in_grid(gasi_grid *grid, uint32_t entry, gas_vec3 centre) {
    grid->entries[entry].centre = centre;
    if (GASI_UNLIKELY(!gasi_is_within_leeway(&grid->entries[entry], centre)))
        gasi_change_cell(grid, entry);
}

/* ---- grid_search.c ---- */

/* It may not search the grid, nor change more than an entry's leeway. */
typedef void gasi_grid_visitor(const gasi_grid_entry *entry, void *user);

/* Visits all that the ball meets as it goes by `travel`, which may be zero, and a little more to
 * allow for rounding. Each comes once, in no useful order. The numbers are finite, and the grid may
 * be NULL. */
void gasi_search_grid(gasi_grid *grid, const gasi_ball *ball, gasi_wide travel,
                      gasi_grid_visitor *visit, void *user);

#endif
