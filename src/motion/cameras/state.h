/* Cameras as definitions, and the state that all players share. */
#ifndef GASI_MOTION_CAMERAS_STATE_H
#define GASI_MOTION_CAMERAS_STATE_H

#include "motion/patrols/state.h"

#include <gaskit/world_cameras.h>

enum { GASI_CAMERAS = GASI_PATROLS_LISTS_END, GASI_CAMERAS_LISTS_END };

extern const gasi_module GASI_CAMERAS_MODULE;

typedef struct gasi_camera_def {
    gasi_def def;
    gas_camera_desc desc;
    const gas_camera_rig *rig; /* A volume's key is the hash of its name, which outlives a patch. */
    const gas_query *targets;
    const gas_query *dead_if;
    const gasi_def **volumes; /* For each override. */
    gas_tag *cues;            /* For each shake. */
} gasi_camera_def;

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
    bool manual;
} gasi_shared_cameras;

/* Never NULL: zeroes until the first change. */
const gasi_shared_cameras *gasi_cameras_of(const gas_world *world);

static inline gasi_player_row *gasi_players_of(const gas_world *world,
                                               const gasi_shared_cameras *shared) {
    return gasi_vec_items(&world->heap, &shared->players);
}

/* NULL for 0. */
static inline const gasi_camera_def *gasi_camera_def_at(const gas_world *world, uint32_t id) {
    return id ? gasi_def_at(world->defs, GAS_KIND_CAMERA, id) : NULL;
}

static inline gas_shake_desc gasi_shake_of(const gas_cue_shake *shake) {
    return (gas_shake_desc){.intensity = shake->intensity,
                            .duration = shake->duration,
                            .falloff = shake->falloff,
                            .angle = shake->angle,
                            .frequency = shake->frequency};
}

void gasi_link_cameras(gasi_linker *linker);
gas_status gasi_define_camera_nodes(gas_defs *defs);
/* `def` may be NULL. */
void gasi_add_camera_volumes(gas_world *world, const gasi_camera_def *def);
void gasi_forget_camera_actor(gas_world *world, gasi_actor *actor);

#endif
