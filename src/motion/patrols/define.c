/* Defining paths and patrols, and building them at the freeze. */
#include "motion/patrols/state.h"

#define NUMBER GASI_SCALAR_PART
#define POINT(type, member) GASI_PART(type, member, STRUCT, &GASI_POINT_SHAPE)

static GASI_SHAPE(PLACEMENT, gas_transform, POINT(gas_transform, translation),
                  NUMBER(gas_transform, rotation.x), NUMBER(gas_transform, rotation.y),
                  NUMBER(gas_transform, rotation.z), NUMBER(gas_transform, rotation.w),
                  POINT(gas_transform, scale));
static GASI_SHAPE(PATH_POINT, gas_spline_point, POINT(gas_spline_point, position),
                  POINT(gas_spline_point, arrive), POINT(gas_spline_point, leave));
static GASI_SHAPE(PATH, gas_path_desc, GASI_TEXT(gas_path_desc, name),
                  GASI_PART(gas_path_desc, points, LIST, &PATH_POINT), NUMBER(gas_path_desc, kind),
                  NUMBER(gas_path_desc, knots), NUMBER(gas_path_desc, closed),
                  NUMBER(gas_path_desc, rolls), POINT(gas_path_desc, up),
                  GASI_PART(gas_path_desc, placement, POINTER, &PLACEMENT));

static GASI_SHAPE(WAIT, gas_route_wait, NUMBER(gas_route_wait, point),
                  NUMBER(gas_route_wait, wait));
#define OWN(member) NUMBER(gas_patrol_desc, member)
static GASI_SHAPE(PATROL, gas_patrol_desc, GASI_TEXT(gas_patrol_desc, name),
                  GASI_TEXT(gas_patrol_desc, path), GASI_TEXT(gas_patrol_desc, paused_if),
                  GASI_TEXT(gas_patrol_desc, request), OWN(order), OWN(reversed),
                  OWN(point_to_point), OWN(speed), OWN(arrival_radius), OWN(wait),
                  GASI_PART(gas_patrol_desc, waits, LIST, &WAIT), OWN(extra_wait),
                  OWN(wander_radius), POINT(gas_patrol_desc, up), OWN(move_spacing), OWN(retries),
                  OWN(retry_delay), OWN(timeout));

/* Gives NULL on failure. The first definition of the module's brings the module in. */
static void *define(gas_defs *defs, gas_kind kind, size_t size, const gasi_shape *shape,
                    const void *desc) {
    void *def = gasi_define_shaped(defs, kind, size, shape, desc);
    if (def) gasi_join(defs, &GASI_PATROLS_MODULE);
    return def;
}

gas_status gas_define_path(gas_defs *defs, const gas_path_desc *desc) {
    const void *def = define(defs, GAS_KIND_PATH, sizeof(gasi_path_def), &PATH, desc);
    return def ? GAS_OK : gasi_defs_status(defs);
}

gas_status gas_define_patrol(gas_defs *defs, const gas_patrol_desc *desc) {
    const void *def = define(defs, GAS_KIND_PATROL, sizeof(gasi_patrol_def), &PATROL, desc);
    return def ? GAS_OK : gasi_defs_status(defs);
}

static void link_path(gasi_linker *linker, void *def) {
    gasi_path_def *path = def;
    const gas_path_desc *desc = &path->desc;
    const gas_spline_desc spline = {.points = {desc->points.items, desc->points.count, 0},
                                    .kind = desc->kind,
                                    .knots = desc->knots,
                                    .closed = desc->closed,
                                    .rolls = desc->rolls,
                                    .up = desc->up,
                                    .placement = desc->placement,
                                    .allocator = gasi_link_allocator(linker)};
    gas_error error;
    path->spline = gas_spline_create(&spline, &error);
    if (!path->spline) gasi_link_checked(linker, NULL, &error);
}

static void link_patrol(gasi_linker *linker, void *def) {
    gasi_patrol_def *patrol = def;
    const gas_patrol_desc *desc = &patrol->desc;
    const gasi_path_def *path =
        gasi_link_def_at(linker, GASI_TOP("path"), GAS_KIND_PATH, desc->path);
    patrol->paused_if = gasi_link_query_at(linker, GASI_TOP("paused_if"), desc->paused_if);
    patrol->request = gasi_link_tag_at(linker, GASI_TOP("request"), desc->request);
    patrol->def.layouts[0] = gasi_link_layout(linker, &GASI_PATROLLING, NULL, NULL);
    gasi_settle_on_query(linker, patrol->paused_if);
    if (desc->path && !(path && path->spline)) return;
    const gas_route_desc route = {.path = path ? path->spline : NULL,
                                  .order = desc->order,
                                  .reversed = desc->reversed,
                                  .point_to_point = desc->point_to_point,
                                  .host_moves = desc->request != NULL,
                                  .speed = desc->speed,
                                  .arrival_radius = desc->arrival_radius,
                                  .wait = desc->wait,
                                  .waits = {desc->waits.items, desc->waits.count, 0},
                                  .extra_wait = desc->extra_wait,
                                  .wander_radius = desc->wander_radius,
                                  .up = desc->up,
                                  .move_spacing = desc->move_spacing,
                                  .retries = desc->retries,
                                  .retry_delay = desc->retry_delay,
                                  .timeout = desc->timeout,
                                  .allocator = gasi_link_allocator(linker)};
    gas_error error;
    patrol->route = gas_route_create(&route, &error);
    if (!patrol->route) gasi_link_checked(linker, NULL, &error);
}

void gasi_link_patrols(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_PATH, link_path);
    gasi_link_each(linker, GAS_KIND_PATROL, link_patrol);
}

const gas_spline *gas_defs_spline(const gas_defs *defs, gas_path path, gas_error *error) {
    const gasi_path_def *def = gasi_frozen_def(defs, GAS_KIND_PATH, path.id, error);
    return def ? def->spline : NULL;
}

const gas_route *gas_defs_route(const gas_defs *defs, gas_patrol_kind patrol, gas_error *error) {
    const gasi_patrol_def *def = gasi_frozen_def(defs, GAS_KIND_PATROL, patrol.id, error);
    return def ? def->route : NULL;
}
