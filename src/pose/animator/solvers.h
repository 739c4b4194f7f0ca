/* An animator's IK, and the sockets of its clip sets. */
#ifndef GASI_SOLVERS_H
#define GASI_SOLVERS_H

#include "pose/animator/animation.h"

typedef struct gasi_set_sockets {
    gasi_roster names;
    /* For each set, one for each name: its own, its parent's, the skeleton's, or on no joint. */
    gasi_socket *places;
} gasi_set_sockets;

/* A socket by name. It has a row among those of the sets, or else is the skeleton's alone. */
typedef struct gasi_socket_ref {
    int of_sets, of_skeleton;
} gasi_socket_ref;

typedef struct gasi_solved_limb {
    gas_limb joints;
    gas_vec3 pole;  /* Zero if it was not given. */
    gas_vec3 bends; /* The way that its middle goes when it is straight, in that joint's space. */
} gasi_solved_limb;

/* Each `weight` is a parameter, or GAS_NO_INDEX. */
typedef struct gasi_hand {
    gasi_solved_limb arm;
    gasi_socket_ref socket;
    int weight;
    bool keep_rotation;
} gasi_hand;

typedef struct gasi_gaze {
    int joints[GAS_MAX_IK_ITEMS];
    float shares[GAS_MAX_IK_ITEMS];
    size_t count;
    gas_vec3 front; /* In the last joint's space. */
    float max_angle;
    int weight;
} gasi_gaze;

typedef struct gasi_feet {
    gasi_solved_limb legs[GAS_MAX_IK_ITEMS];
    size_t count;
    int pelvis;
    float reach, max_tilt;
    int weight;
} gasi_feet;

typedef struct gasi_solvers {
    gasi_hand hands[GAS_MAX_IK_ITEMS];
    size_t hand_count;
    gasi_gaze gaze;
    gasi_feet feet;
} gasi_solvers;

/* ---- sockets.c ---- */

/* False, with the nearest name in the error, if no set has it, and nor has the skeleton. */
bool gasi_find_socket(const gas_animator *animator, const char *name, gasi_socket_ref *found,
                      gas_error *error);
/* Its joint is GAS_NO_INDEX if that set has none. */
gasi_socket gasi_socket_in(const gas_animator *animator, gasi_socket_ref socket, int set);
/* Blends it over the sets that are linked, and gives the weight of those that have it. */
float gasi_place_socket(gasi_socket *place, const gas_pose *pose, const gas_animation *animation,
                        const gas_animator *animator, gasi_socket_ref socket);
/* That the animation is the animator's, and the pose a whole one of its skeleton. */
gas_status gasi_check_posed(const gas_pose *pose, const gas_animation *animation,
                            const gas_animator *animator, gas_error *error);

#endif
