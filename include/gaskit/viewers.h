/* One player's view of a world. It belongs to the host: it is in no snapshot, hash or save, and
 * advancing it changes nothing in the world. */
#ifndef GASKIT_VIEWERS_H
#define GASKIT_VIEWERS_H

#include "world_cameras.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The notices that a viewer uses: have the world report them. */
#define GAS_NOTICES_VIEWER                                                                         \
    (GAS_ON(CUE_EXECUTED) | GAS_ON(CUE_ADDED) | GAS_ON(TELEPORTED) | GAS_ON(CAMERA_CUT) |          \
     GAS_ON(CAMERA) | GAS_ON(TOUCHED))

/* Private: what a camera was last given. */
typedef struct gas_viewer_memory {
    uint64_t camera;
    uint64_t subject;
    uint64_t turner; /* The main target, if it had a heading. */
    double heading;
    double turn_rate;
} gas_viewer_memory;

/* Plain data, and zeroed it is ready. */
typedef struct gas_viewer {
    /* Draw from camera.view. The calls of cameras.h for modes, cuts and shakes work on it, with
     * gas_defs_camera_rig; a target's key is its actor's `id`. */
    gas_camera camera;

    /* The rest is private. */
    gas_camera master;
    gas_viewer_memory own_memory, master_memory;
    gas_time seen;
    gas_playback cut;
    uint64_t cut_key;
    uint64_t cues[16];
    gas_time cue_memories[16];
} gas_viewer;

/* A target's pull on the middle of the picture, from 0 to 1e12. The others' is 1 by default. */
typedef struct gas_actor_weight {
    gas_actor actor;
    float weight;
} gas_actor_weight;

/* All that a viewer is told in one frame. `time` is the length of the step. */
typedef struct gas_viewer_step {
    gas_time time;
    gas_actor player;       /* The main target. It may be zero or destroyed, as for a spectator. */
    gas_camera_kind camera; /* Zero is the one that the player is registered with, or was. */
    gas_notices notices;    /* Those taken since the last step. */
    GAS_LIST_OF(gas_actor) targets; /* More to frame, such as a locked-on enemy. */
    /* See gas_camera_step. The last three are for the game's options, and work on top of the
     * camera's formulas about its player. */
    float aspect;
    gas_vec3 direction;
    float zoom;
    float field_of_view;
    float shake_strength;
    bool no_shake;
    GAS_LIST_OF(gas_actor_weight)
    weights; /* In place of the camera's `weight`, for those actors. */
} gas_viewer_step;

/* Targets, volumes, the master and cuts are read from the state, so they are right after a load or
 * a rollback too. A spring arm meets the world's walls, and the scenery of its gas_physics. A call
 * that fails changes nothing, and leaves its cause in gas_world_error. */
GAS_API gas_status gas_viewer_advance(gas_viewer *viewer, gas_world *world,
                                      const gas_viewer_step *step);

#ifdef __cplusplus
}
#endif
#endif
