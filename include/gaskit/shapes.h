/* Shapes, and which way is up. searches.h finds the actors in a shape.
 *
 * A shape stands at a *place*: the position and the facing of a gas_placement. A place with no
 * facing looks along x. In a 2D game, where all lies in one plane, a sphere is a circle, a cone a
 * sector, and a box or a line a rectangle. */
#ifndef GASKIT_SHAPES_H
#define GASKIT_SHAPES_H

#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Which way is up in the game's world. */
typedef enum gas_up_axis {
    GAS_Y_UP, /* The ground is the xz plane. This is the default. */
    GAS_Z_UP  /* The ground is the xy plane, as in most 2D games. */
} gas_up_axis;

/* Boxes, walls and turns go by it. Saying the same again does nothing; saying the other is a
 * GAS_ERROR_DUPLICATE. */
GAS_API gas_status gas_define_up(gas_defs *defs, gas_up_axis axis);
/* A unit vector. It is along y until the definitions are checked or frozen, and for NULL. */
GAS_API gas_vec3 gas_up(const gas_defs *defs);

/* The shapes that a search or a touch can have. */
typedef enum gas_shape_kind {
    GAS_SHAPE_SPHERE, /* All within `radius`. */
    GAS_SHAPE_CONE,   /* The part of that sphere within half of `angle` of the facing. */
    GAS_SHAPE_BOX,    /* Centred on the place: `length` along the facing, `width` and `height`. */
    GAS_SHAPE_LINE,   /* From the place, `length` along the facing. It is a rod, `width` across. */
    GAS_SHAPE_RING    /* All from `inner_radius` to `radius` away. */
} gas_shape_kind;

/* Sizes are in world units, finite and not negative. One of 0 leaves a point, a segment or a sheet,
 * which still meets what touches it. A kind ignores the members that it does not name. */
typedef struct gas_shape {
    gas_shape_kind kind;
    float radius;
    float inner_radius; /* Past `radius`, the ring is empty. */
    float angle;        /* In radians, from side to side. From 2 pi up, the cone is a sphere. */
    float length;
    float width;
    float height; /* 0 is the greater of `length` and `width`. */
} gas_shape;

/* Whether a sphere meets the shape; touching counts. It needs no world. False for NULL, an unknown
 * kind, a negative size, or any number that is not finite. */
GAS_API bool gas_shape_meets(const gas_shape *shape, gas_placement place, gas_vec3 up,
                             gas_vec3 centre, float radius);

#ifdef __cplusplus
}
#endif
#endif
