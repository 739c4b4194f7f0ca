/* What FABRIK and the solver for limits share. */
#ifndef GASI_POSE_CHAIN_H
#define GASI_POSE_CHAIN_H

#include "pose/doubles.h"

/* Lies over a link's `work`. Turns are of unit length, and the first joint is at the origin. */
typedef struct gasi_joint_work {
    vector position;
    vector bone; /* To the next joint, in this one's axes. */
    double length;
    turn local;
    turn model;
    turn best; /* The local rotation in the best answer so far. */
    turn rest;
    vector axis;    /* Of a hinge, or of leaving a cone, in this joint's axes. */
    vector blocked; /* That axis in the chain's space. */
    double angle;   /* Of a hinge or a cone. */
    double held;    /* 1 while `blocked` is left out of a step. */
} gasi_joint_work;

_Static_assert(sizeof(gasi_joint_work) <= sizeof((gas_chain_link *)0)->work, "it must fit a link");

typedef struct gasi_chain {
    gas_chain_link *links;
    size_t bones; /* Also the index of the tip. */
    vector target;
    double reach;
    double tolerance;
    uint32_t iterations;
    uint32_t max_iterations;
} gasi_chain;

static inline gasi_joint_work *gasi_joint_at(const gasi_chain *chain, size_t index) {
    return (gasi_joint_work *)chain->links[index].work;
}

/* Works out positions from local rotations. Returns the distance left. */
double gasi_chain_place(gasi_chain *chain);
/* Brings the local rotations within their limits, and then as near to the target as it can. */
void gasi_chain_obey_limits(gasi_chain *chain);

#endif
