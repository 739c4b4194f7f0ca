/* What all players share about cameras, and the calls on it that need no camera to be defined. A
 * game with a camera of its own can still hear the automatic switch and the suggested mode, so
 * these are not part of the optional module, src/motion/cameras. */
#ifndef GASI_SEQUENCE_SHARED_CAMERAS_H
#define GASI_SEQUENCE_SHARED_CAMERAS_H

#include "sequence/state.h"

#include <gaskit/world_cameras.h>

typedef struct gasi_player_row {
    gas_actor actor;
    uint32_t camera;
} gasi_player_row;

/* The one row of GASI_CAMERAS, which only the world's own actor has. */
typedef struct gasi_shared_cameras {
    gas_actor subject;
    gas_time blend;
    gasi_vec players;
    uint32_t master;
    /* The graphs of the levels whose nodes have set `master` and `manual`, or 0. */
    uint32_t master_level;
    uint32_t manual_level;
    bool manual;
} gasi_shared_cameras;

/* Never NULL: zeroes until the first change. */
const gasi_shared_cameras *gasi_cameras_of(const gas_world *world);

static inline gasi_player_row *gasi_players_of(const gas_world *world,
                                               const gasi_shared_cameras *shared) {
    return gasi_vec_items(&world->heap, &shared->players);
}

/* NULL when out of memory. */
gasi_shared_cameras *gasi_edit_cameras(gas_world *world);
/* A NULL actor is the world. `camera` is an id, or 0. */
void gasi_announce_camera(gas_world *world, gasi_actor *actor, uint32_t camera, gas_notice notice);

/* For a node that has just set the master camera, or has turned the automatic one off. */
void gasi_claim_master_camera(gas_node *node);
void gasi_claim_manual_camera(gas_node *node);
/* Lets go of what a level that is unloading was the last to ask for. */
void gasi_release_cameras(gas_world *world, uint32_t level);

/* For the module and its placeholder alike. */
extern const gasi_list_kind GASI_CAMERAS_LIST;
void gasi_mend_cameras(gasi_loading *loading, gasi_actor *actor);
const char *gasi_validate_cameras(gas_world *world, gasi_actor *actor);

#endif
