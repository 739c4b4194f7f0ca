/* States, clip sets and samples, flattened into one list of weighted clips. So any depth of
 * cross-fade needs only two scratch poses. */
#ifndef GASI_RECIPE_H
#define GASI_RECIPE_H

#include "pose/animator/animation.h"

/* A clip over a span of time, which for a pose is one instant. */
typedef struct gasi_ingredient {
    const gas_clip *clip;
    gas_time from, to;
    float weight;
} gasi_ingredient;

typedef struct gasi_recipe {
    const gas_animator *animator;
    const gas_animation *animation;
    const float *parameters;
    gas_time until;
    gas_time middle; /* When fades are read. */
    size_t count;
    gasi_ingredient items[GASI_STACK_DEPTH * GASI_STACK_DEPTH * 3];
} gasi_recipe;

/* A layer at a point of its blend space, between two positions in a cycle of that period. */
typedef struct gasi_layer_span {
    const gasi_layer *layer;
    gas_blend_point point;
    gas_time period;
    gas_time from, to;
    gasi_lead lead; /* Whose cycle that is. It has no clip if the animator has no markers. */
} gasi_layer_span;

/* Empty, for the time from the clock's to `until`. */
void gasi_begin_recipe(gasi_recipe *mix, const gas_animator *animator,
                       const gas_animation *animation, gas_time until);
void gasi_include_span(gasi_recipe *mix, const gasi_layer_span *span, float weight);

#endif
