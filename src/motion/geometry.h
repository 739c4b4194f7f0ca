/* What paths and cameras share: points, and building their stand-alone objects at the freeze. */
#ifndef GASI_MOTION_GEOMETRY_H
#define GASI_MOTION_GEOMETRY_H

#include "schema/rules.h"
#include "world/link.h"

#include <gaskit/splines.h>

/* What it gives lasts as long as the link. */
gas_allocator gasi_link_allocator(gasi_linker *linker);
/* Whether the definition that is being linked may be built. If not, that has been reported. */
bool gasi_passes_rows(const gasi_linker *linker);
/* A stand-alone descriptor has the rows of its definition, so the key that it blames is there too.
 */
void gasi_link_verdict(gasi_linker *linker, const gasi_verdict *verdict);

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
