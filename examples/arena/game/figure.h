/* A fighter's skeleton, posed and placed in the world. */
#ifndef ARENA_FIGURE_H
#define ARENA_FIGURE_H

#include "game.h"

/* In the order of animation.yaml. A limb is three joints in a row. */
enum joint {
    HIPS,
    CHEST,
    NECK,
    HEAD,
    BACK_ARM,
    BACK_FOREARM,
    BACK_HAND,
    FRONT_ARM,
    FRONT_FOREARM,
    FRONT_HAND, /* A weapon lies along its X axis. */
    BACK_THIGH,
    BACK_SHIN,
    BACK_FOOT,
    FRONT_THIGH,
    FRONT_SHIN,
    FRONT_FOOT,
    CLOAK,
    CLOAK_HEM = CLOAK + 4,
    JOINT_COUNT
};

#define ANKLE_HEIGHT 0.07F

struct figure {
    gas_matrix joints[JOINT_COUNT];
};

/* NULL if the content has no such skeleton. */
gas_pose *create_figure_pose(const gas_defs *defs, gas_error *error);
/* Its animation, and then IK. It changes nothing in the world. */
void pose_figure(const struct game *game, gas_actor actor, struct figure *figure);
void record_hand(const struct game *game, gas_actor actor);

#endif
