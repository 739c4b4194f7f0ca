/* What paths and cameras share: points, and building their stand-alone objects at the freeze. */
#ifndef GASI_MOTION_GEOMETRY_H
#define GASI_MOTION_GEOMETRY_H

#include "schema/rules.h"
#include "world/link.h"

#include <gaskit/splines.h>

/* A stand-alone descriptor has the rows of its definition, so the key that it blames is there too.
 */
static inline void gasi_link_verdict(gasi_linker *linker, const gasi_verdict *verdict) {
    gasi_link_error(linker, GASI_BELOW(NULL, verdict->key), verdict->error.status, "%s",
                    verdict->error.message);
}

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
