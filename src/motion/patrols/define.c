/* Defining paths and patrols, and building them at the freeze. */
#include "motion/patrols/keys.h"
#include "motion/patrols/state.h"
#include "path/route.h"
#include "sequence/timelines/timeline.h"
#include "world/formulas/link.h"

/* The first definition of the module's brings the module in. */
static gas_status define(gas_defs *defs, gas_kind kind, size_t size, const gasi_keys *keys,
                         const void *desc) {
    const gas_status status = gasi_add_definition(defs, kind, size, keys, desc);
    if (status == GAS_OK) gasi_join(defs, &GASI_PATROLS_MODULE);
    return status;
}

gas_status gas_define_path(gas_defs *defs, const gas_path_desc *desc) {
    return define(defs, GAS_KIND_PATH, sizeof(gasi_path_def), &GASI_PATH_KEYS, desc);
}

gas_status gas_define_patrol(gas_defs *defs, const gas_patrol_desc *desc) {
    return define(defs, GAS_KIND_PATROL, sizeof(gasi_patrol_def), &GASI_PATROL_KEYS, desc);
}

static void link_path(gasi_linker *linker, void *def) {
    gasi_path_def *path = def;
    const gas_path_desc *desc = &path->desc;
    if (linker->def->breaks_rows) return;
    const gas_spline_desc spline = {.points = {desc->points.items, desc->points.count, 0},
                                    .kind = desc->kind,
                                    .knots = desc->knots,
                                    .closed = desc->closed,
                                    .rolls = desc->rolls,
                                    .up = desc->up,
                                    .placement = desc->placement,
                                    .allocator = gasi_link_allocator(linker)};
    gasi_verdict verdict;
    path->spline = gasi_build_spline(&spline, &verdict);
    if (!path->spline) gasi_link_verdict(linker, &verdict);
}

static void link_pause(gasi_linker *linker, gasi_patrol_def *patrol) {
    gasi_needs needs = {0};
    const gasi_setting setting = {
        "a patrol's condition",
        GASI_NEEDS_SOURCE | GASI_NEEDS_OWNER | GASI_NEEDS_LEVEL | GASI_NEEDS_STACKS |
            GASI_NEEDS_CALLERS | GASI_NEEDS_TIME,
        "it reads only what its own actor has, as in Health < 20 | stacks(Stun) > 0",
        GASI_TARGET_SIDE,
        .lasts = true,
        .needs = &needs};
    patrol->paused_if = gasi_link_condition(linker, &setting, &patrol->desc.paused_if);
    patrol->watches = needs.watches;
    gasi_settle_on_query(linker, patrol->paused_if);
}

static void link_patrol(gasi_linker *linker, void *def) {
    gasi_patrol_def *patrol = def;
    const gas_patrol_desc *desc = &patrol->desc;
    const gasi_path_def *path = gasi_link_def(linker, GAS_KIND_PATH, &desc->path);
    link_pause(linker, patrol);
    patrol->request = gasi_link_tag(linker, &desc->request);
    patrol->def.layouts[0] = gasi_link_layout(linker, &GASI_PATROLLING, NULL, NULL);
    if (desc->path && !(path && path->spline)) return;
    if (linker->def->breaks_rows) return;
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
    gasi_verdict verdict;
    patrol->route = gasi_build_route(&route, &verdict);
    if (!patrol->route) gasi_link_verdict(linker, &verdict);
}

static gas_placement place_on_rail(const gasi_def *path, double share) {
    const gas_spline *spline = ((const gasi_path_def *)path)->spline;
    const gas_spline_sample sample =
        gas_spline_at_distance(spline, share * gas_spline_length(spline));
    return (gas_placement){sample.position, sample.tangent, 0};
}

static void plug_into_rails(gasi_linker *linker, void *def) {
    (void)linker;
    gasi_timeline_def *timeline = def;
    for (size_t i = 0; timeline->tracks && i < timeline->desc.tracks.count; i++)
        timeline->tracks[i].rail.place_at = place_on_rail;
}

void gasi_link_patrols(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_PATH, link_path);
    gasi_link_each(linker, GAS_KIND_PATROL, link_patrol);
    gasi_link_each(linker, GAS_KIND_TIMELINE, plug_into_rails);
}

const gas_spline *gas_defs_spline(const gas_defs *defs, gas_path path, gas_error *error) {
    const gasi_path_def *def = gasi_frozen_def(defs, GAS_KIND_PATH, path.id, error);
    return def ? def->spline : NULL;
}

const gas_route *gas_defs_route(const gas_defs *defs, gas_patrol_kind patrol, gas_error *error) {
    const gasi_patrol_def *def = gasi_frozen_def(defs, GAS_KIND_PATROL, patrol.id, error);
    return def ? def->route : NULL;
}
