#include "path/keys.h"

#include "schema/rows.h"

#include <gaskit/patrols.h>

#define DESC gas_spline_point
static const gasi_key POINT_ROWS[] = {
    {KEY(1, position), GASI_POINT, WORLD_UNITS, REQUIRED, SHORTHAND,
     .about = "The path passes through it."},
    {KEY(2, arrive), GASI_POINT, WORLD_UNITS,
     .about = "For bezier, the handle before the point, as an offset from it. For hermite, the "
              "tangent on arriving, which points forward."},
    {KEY(3, leave), GASI_POINT, WORLD_UNITS,
     .about = "For bezier, the handle after the point, as an offset from it. For hermite, the "
              "tangent on leaving."}};
const gasi_keys GASI_SPLINE_POINT_KEYS = {TABLE("a path's point", POINT_ROWS)};
#undef DESC

#define DESC gas_transform
static const gasi_key PLACEMENT_ROWS[] = {
    {KEY(1, translation), GASI_POINT, WORLD_UNITS, .about = "Where the path's origin is."},
    {KEY(2, rotation), ROTATION, GASI_SIGNED, .spread = true, .fallback = "no turn",
     .about = "How the path is turned about its origin."},
    {KEY(6, scale), GASI_POINT, .fallback = "[1, 1, 1]",
     .about = "Stretches the path along its own axes."}};
static const gas_transform UNMOVED = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
const gasi_keys GASI_SPLINE_PLACEMENT_KEYS = {TABLE("a path's placement", PLACEMENT_ROWS),
                                              .initial = &UNMOVED};
#undef DESC

#define DESC gas_spline_desc
static const gasi_key SPLINE_ROWS[] = {GASI_CURVE_ROWS, {CODE(allocator)}};
const gasi_keys GASI_SPLINE_KEYS = {TABLE("a spline", SPLINE_ROWS)};
#undef DESC

#define DESC gas_route_wait
static const gasi_key WAIT_ROWS[] = {
    {KEY(1, point), COUNT, REQUIRED, .about = "Its place among the path's points, from 0."},
    {KEY(2, wait), GASI_SPAN, REQUIRED,
     .about = "How long to wait there. With 0 there is no `extra_wait` either."}};
const gasi_keys GASI_ROUTE_WAIT_KEYS = {TABLE("a patrol's wait", WAIT_ROWS),
                                        .example = "{point: 2, wait: 1.5}"};
#undef DESC

#define DESC gas_route_desc
static const gasi_key ROUTE_ROWS[] = {
    {CODE(path)}, GASI_WALKING_ROWS, {C_KEY(0, host_moves), BOOL}, {CODE(allocator)}};
const gasi_keys GASI_ROUTE_KEYS = {TABLE("a route", ROUTE_ROWS)};
#undef DESC
