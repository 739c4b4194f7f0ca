/* A wall may be endless in height, so the grid has each as if it lay flat on the ground. */
#include "space/walls.h"

#include "math/limits.h"
#include "space/clearings.h"
#include "world/journal.h"

#include <float.h>

#define POINT(member) GASI_PLAIN(gasi_wall_row, wall.member, FLOAT)
#define SIZE(member) GASI_PLAIN(gasi_wall_row, wall.member, FLOAT, GASI_WITHIN(0, FLT_MAX))
GASI_LAYOUT(GASI_WALL_ROW, gasi_wall_row, POINT(from.x), POINT(from.y), POINT(from.z), POINT(to.x),
            POINT(to.y), POINT(to.z), SIZE(thickness), SIZE(height));

static gasi_wide up_in(const gas_world *world) {
    return gasi_widen(gas_up(world->defs));
}

static gasi_wide flatten(gasi_wide vector, gasi_wide up) {
    return gasi_wide_step(vector, up, -gasi_wide_dot(vector, up));
}

/* ---- In the grid ---- */

static gasi_ball ball_of(const gas_world *world, const gas_wall *wall) {
    const gasi_box box = gasi_box_of_wall(wall, up_in(world));
    return (gasi_ball){flatten(box.centre, up_in(world)),
                       gasi_wide_length((gasi_wide){box.half[0], box.half[1], 0})};
}

static void file_wall(gas_world *world, const gasi_actor *holder, uint32_t place) {
    gasi_wall_row *row = (gasi_wall_row *)gasi_rows(world, holder, GASI_WALLS) + place;
    const gasi_ball ball = ball_of(world, &row->wall);
    row->filed = 0;
    gasi_file_in_grid(world, &row->filed, GASI_OF_WALLS, holder->self, place, &ball);
}

void gasi_file_walls(gas_world *world, const gasi_actor *holder) {
    for (uint32_t place = 0; place < gasi_count(world, holder, GASI_WALLS); place++)
        file_wall(world, holder, place);
}

void gasi_unfile_walls(const gas_world *world, const gasi_actor *holder) {
    gasi_wall_row *rows = gasi_rows(world, holder, GASI_WALLS);
    for (size_t i = 0; i < gasi_count(world, holder, GASI_WALLS); i++)
        gasi_take_from_grid(world, &rows[i].filed, GASI_OF_WALLS);
}

bool gasi_are_walls_filed(const gas_world *world, const gasi_actor *holder) {
    const gasi_wall_row *rows = gasi_rows(world, holder, GASI_WALLS);
    for (size_t i = 0; i < gasi_count(world, holder, GASI_WALLS); i++) {
        const gasi_ball ball = ball_of(world, &rows[i].wall);
        if (!gasi_is_filed(world, rows[i].filed, GASI_OF_WALLS, holder->self, &ball)) return false;
    }
    return true;
}

static const gas_wall *wall_of(const gas_world *world, const gasi_grid_entry *entry) {
    const gasi_wall_row *rows = gasi_rows(world, gasi_at(&world->heap, entry->thing), GASI_WALLS);
    return &rows[entry->detail].wall;
}

typedef struct wall_search {
    const gas_world *world;
    const gasi_ray *ray;
    void (*meet)(const gas_target *hit, void *user);
    void *user;
} wall_search;

static void try_wall(const gasi_grid_entry *entry, void *user) {
    const wall_search *search = user;
    const gas_world *world = search->world;
    const gasi_box box = gasi_box_of_wall(wall_of(world, entry), up_in(world));
    gas_target hit = {.kind = GAS_TARGET_HIT};
    if (gasi_ray_meets_box(search->ray, &box, &hit)) search->meet(&hit, search->user);
}

void gasi_meet_walls(const gas_world *world, const gasi_ray *ray,
                     void (*meet)(const gas_target *hit, void *user), void *user) {
    gasi_grid *grid = gasi_grid_if_any(world, GASI_OF_WALLS);
    if (!grid) return;
    const gasi_wide up = up_in(world);
    const gasi_ball start = {flatten(gasi_widen(ray->from), up), ray->radius};
    const gasi_wide travel = gasi_wide_scale(flatten(gasi_widen(ray->direction), up), ray->length);
    gasi_search_grid(grid, &start, travel, try_wall, &(wall_search){world, ray, meet, user});
}

/* ---- Clearings ---- */

/* Of the largest number: far more than a sweep can be wrong by, in floats. */
static const double CLEARING_ROUNDING = 0x1p-16;

typedef struct survey {
    const gas_world *world;
    gasi_wide up;
    gasi_ball clear; /* On the ground. */
} survey;

/* A wall's corners are less than its thickness from the line between its ends. */
static void make_room_for_wall(const gasi_grid_entry *entry, void *user) {
    survey *around = user;
    const gas_wall *wall = wall_of(around->world, entry);
    const gasi_wide start = flatten(gasi_widen(wall->from), around->up);
    const gasi_wide along = gasi_wide_sub(flatten(gasi_widen(wall->to), around->up), start);
    const gasi_wide out = gasi_wide_sub(around->clear.centre, start);
    const double share = gasi_within(gasi_wide_dot(out, along) / gasi_wide_dot(along, along), 0, 1);
    const double gap = gasi_wide_length(gasi_wide_step(out, along, -share)) - wall->thickness -
                       CLEARING_ROUNDING * entry->radius;
    if (gap < around->clear.radius) around->clear.radius = gap;
}

gasi_clearing gasi_find_clearing(const gas_world *world, const gasi_short_way *way, float radius) {
    enum { WAYS_AHEAD = 64 };
    const gas_vec3 centre = way->middle;
    const double most = fmin(2 * (radius + WAYS_AHEAD * (double)way->half), GAS_MAX_COORDINATE);
    const gasi_wide up = up_in(world);
    survey around = {world, up, {flatten(gasi_widen(centre), up), most}};
    gasi_grid *grid = gasi_grid_of(world, GASI_OF_WALLS);
    gasi_search_grid(grid, &(gasi_ball){around.clear.centre, most}, (gasi_wide){0, 0, 0},
                     make_room_for_wall, &around);
    const double rounding = CLEARING_ROUNDING * (most + gasi_wide_length(gasi_widen(centre)));
    return (gasi_clearing){centre, (float)fmax(around.clear.radius - rounding, 0),
                           grid->ever_filed};
}

/* ---- The public calls ---- */

static const char *fault_of(const gas_world *world, const gas_wall *wall) {
    if (!gas_vec3_is_finite(wall->from) || !gas_vec3_is_finite(wall->to))
        return "an end of the wall is not finite";
    if (!(wall->thickness >= 0 && wall->height >= 0 && isfinite(wall->thickness) &&
          isfinite(wall->height)))
        return "the wall's thickness or height is negative, or not finite";
    const gasi_wide along = gasi_wide_sub(gasi_widen(wall->to), gasi_widen(wall->from));
    if (gasi_wide_is_zero(along) || !gasi_wide_is_zero(flatten(along, up_in(world)))) return NULL;
    return world->defs->has_z_up
               ? "one end of the wall is straight above the other; give it a height instead"
               : "one end of the wall is straight above the other; if the ground is the xy plane, "
                 "define z as up";
}

gas_status gas_add_wall(gas_world *world, gas_actor holder, const gas_wall *wall) {
    gasi_actor *actor = gasi_use_actor_or_world(world, holder);
    if (!actor || !gasi_use_pointer(world, wall, "the wall")) return gasi_status(world);
    const char *fault = fault_of(world, wall);
    if (fault) return gasi_fail(world, GAS_ERROR_BAD_NUMBER, "%s", fault);
    const gasi_vec *rows = gasi_list(world, actor, GASI_WALLS);
    const uint32_t count = rows->count;
    const size_t to_grow = count == rows->capacity ? 3 * sizeof(gasi_wall_row) * count : 0;
    if (!gasi_prepare(world, to_grow + gasi_bytes_to_file(world, GASI_OF_WALLS, 0)) ||
        !gasi_begin(world, actor))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ADD_WALL, holder, .position = wall->from, .facing = wall->to,
                .radius = wall->thickness, .value = wall->height);
    gasi_wall_row *added =
        gasi_insert(world, gasi_open_list(world, actor, GASI_WALLS), count, sizeof *added);
    if (added) {
        added->wall = *wall;
        file_wall(world, actor, count);
        gasi_touch(world, actor);
    }
    return gasi_end(world, GAS_OK);
}

gas_status gas_remove_walls(gas_world *world, gas_actor holder) {
    gasi_actor *actor = gasi_use_actor_or_world(world, holder);
    if (!actor || !gasi_begin(world, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REMOVE_WALLS, .actor = holder);
    gasi_unfile_walls(world, actor);
    gasi_free_list(world, actor, GASI_WALLS);
    gasi_touch(world, actor);
    return gasi_end(world, GAS_OK);
}

size_t gas_walls_of(gas_world *world, gas_actor holder, gas_wall *walls, size_t capacity) {
    const gasi_actor *actor = gasi_use_actor_or_world(world, holder);
    if (!actor || (capacity && !gasi_use_pointer(world, walls, "the list"))) return 0;
    const gasi_wall_row *rows = gasi_rows(world, actor, GASI_WALLS);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_WALLS) && i < capacity; i++)
        walls[i] = rows[i].wall;
    return gasi_count(world, actor, GASI_WALLS);
}
