/* Blend spaces: weights for samples that are scattered along a line or over a plane. */
#ifndef GASKIT_BLEND_SPACES_H
#define GASKIT_BLEND_SPACES_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_BLEND_SAMPLES 64 /* Of one blend space. */

/* Immutable, and usable from any thread. */
typedef struct gas_blend_space gas_blend_space;

/* Where a sample lies. Along a line, leave `y` 0. */
typedef struct gas_blend_point {
    float x, y;
} gas_blend_point;

/* Each axis is measured against its own range, so their units need not be alike. */
typedef struct gas_blend_space_desc {
    GAS_LIST_OF(gas_blend_point) samples;
    /* Makes one axis wrap, as 360 does for degrees. Of samples a whole period apart, such as -180
     * and 180, the first is used. */
    float x_period, y_period;
    gas_allocator allocator;
} gas_blend_space_desc;

/* The samples that count, in the order listed. Each weight is above 0, and they add up to 1. */
typedef struct gas_blend_weights {
    size_t count;
    int samples[3];
    float weights[3];
} gas_blend_weights;

/* Returns NULL on failure. */
GAS_API gas_blend_space *gas_blend_space_create(const gas_blend_space_desc *desc, gas_error *error);
/* Takes NULL too. */
GAS_API void gas_blend_space_destroy(gas_blend_space *space);

/* Barycentric in a triangulation of the samples. A point outside them counts as the nearest one on
 * their hull, and a number that is not finite as 0. */
GAS_API gas_blend_weights gas_blend_space_weights(const gas_blend_space *space, float x, float y);

#ifdef __cplusplus
}
#endif
#endif
