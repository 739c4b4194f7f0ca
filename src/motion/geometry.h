/* What paths and cameras share: points, and building their stand-alone objects at the freeze. */
#ifndef GASI_MOTION_GEOMETRY_H
#define GASI_MOTION_GEOMETRY_H

#include "world/link.h"

#include <gaskit/splines.h>

extern const gasi_shape GASI_POINT_SHAPE;

/* What it gives lasts as long as the link. */
gas_allocator gasi_link_allocator(gasi_linker *linker);
/* Reports the error of a gasi_checker, whose first word is a place below `parent`. */
void gasi_link_checked(gasi_linker *linker, const gasi_site *parent, const gas_error *error);

/* A world takes any finite place, and paths and cameras only those within their limit. */
static inline float gasi_bounded_coordinate(float value) {
    return value > GAS_MAX_COORDINATE    ? GAS_MAX_COORDINATE
           : value < -GAS_MAX_COORDINATE ? -GAS_MAX_COORDINATE
                                         : value;
}

static inline gas_vec3 gasi_bounded_point(gas_vec3 point) {
    return (gas_vec3){gasi_bounded_coordinate(point.x), gasi_bounded_coordinate(point.y),
                      gasi_bounded_coordinate(point.z)};
}

#endif
