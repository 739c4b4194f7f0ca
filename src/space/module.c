/* The space module, as the world sees it; and which way is up. */
#include "space/module.h"

#include "space/placements.h"
#include "space/places.h"
#include "space/walls.h"
#include "world/formulas/link.h"

#include <gaskit/formulas.h>

/* ---- Up. It is kept as a constant, so that it is fingerprinted and reverted as those are. ---- */

static const char *const UP_NAMES[] = {[GAS_Y_UP] = "space.y_up", [GAS_Z_UP] = "space.z_up"};

gas_status gas_define_up(gas_defs *defs, gas_up_axis axis) {
    if (!defs) return GAS_ERROR_NULL;
    if ((unsigned)axis > GAS_Z_UP)
        return gasi_report_only(&defs->tags->problems, GAS_ERROR_INVALID,
                                "that is not a gas_up_axis");
    if (gas_defs_has(defs, GAS_KIND_FORMULA, UP_NAMES[axis])) return GAS_OK;
    if (gas_defs_has(defs, GAS_KIND_FORMULA, UP_NAMES[!axis]))
        return gasi_report_only(&defs->tags->problems, GAS_ERROR_DUPLICATE,
                                "the other axis is up already");
    return gas_define_constant(defs, UP_NAMES[axis], 1);
}

gas_vec3 gas_up(const gas_defs *defs) {
    return defs && defs->has_z_up ? (gas_vec3){0, 0, 1} : (gas_vec3){0, 1, 0};
}

static void link_space(gasi_linker *linker) {
    linker->defs->has_z_up = gas_defs_has(linker->defs, GAS_KIND_FORMULA, UP_NAMES[GAS_Z_UP]);
    gas_defs *defs = linker->defs;
    size_t count = 0;
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (defs->modules[i]->moved) defs->on_moved[count++] = defs->modules[i]->moved;
    defs->on_moved[count] = NULL;
}

/* ---- Keeping the grid ---- */

static void index_actor(gas_world *world, gasi_actor *actor) {
    gasi_component *component = (gasi_component *)gasi_component_of(world, actor);
    if (component) {
        component->filed = 0;
        component->bodiless = false;
    }
    /* Its followers outlive a replacement. */
    if (gasi_count(world, actor, GASI_DEPENDENTS)) actor->listening |= GASI_LISTEN_MOVES;
    gasi_file_actor(world, actor);
    gasi_file_walls(world, actor);
}

static void forget(gas_world *world, gasi_actor *actor) {
    gasi_component *component = (gasi_component *)gasi_component_of(world, actor);
    if (component) gasi_take_from_grid(world, &component->filed, GASI_OF_ACTORS);
    gasi_unfile_walls(world, actor);
}

static const char *validate(gas_world *world, gasi_actor *actor) {
    gasi_ball ball;
    if (gasi_body_of_actor(world, actor, &ball) &&
        !gasi_is_filed(world, gasi_component_of(world, actor)->filed, GASI_OF_ACTORS, actor->self,
                       &ball))
        return "the grid does not have it where it is";
    return gasi_are_walls_filed(world, actor) ? NULL : "the grid lacks a wall of its";
}

static const gasi_list_kind LISTS[] = {
    {GASI_ACTOR_GRID, "grid", .type = GASI_LIST_INBOUND, .row = &GASI_GRID_BYTE},
    {GASI_VOLUME_GRID, "volume grid", &GASI_GRID_BYTE, GASI_LIST_INBOUND, .rare = true},
    {GASI_WALL_GRID, "wall grid", &GASI_GRID_BYTE, GASI_LIST_INBOUND, .rare = true},
    {GASI_WALLS, "walls", .type = GASI_LIST_ROWS, .row = &GASI_WALL_ROW, .on_world = true,
     .rare = true},
};

const gasi_module GASI_SPACE_MODULE = {.place = GASI_MODULE_SPACE,
                                       .lists = LISTS,
                                       .list_count = GASI_COUNT(LISTS),
                                       .inputs = &GASI_SPACE_INPUTS,
                                       .link = link_space,
                                       .destroy = forget,
                                       .forget = forget,
                                       .index = index_actor,
                                       .validate = validate};
