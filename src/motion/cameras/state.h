/* Cameras as definitions. sequence/shared_cameras.h has the state that all players share. */
#ifndef GASI_MOTION_CAMERAS_STATE_H
#define GASI_MOTION_CAMERAS_STATE_H

#include "motion/geometry.h"
#include "placeholders/placeholders.h"
#include "sequence/shared_cameras.h"
#include "world/formulas/inputs.h"

extern const gasi_module GASI_CAMERAS_MODULE;

typedef struct gasi_camera_def {
    gasi_def def;
    gas_camera_desc desc;
    const gas_camera_rig *rig; /* A volume's key is the hash of its name, which outlives a patch. */
    const gas_query *targets;
    const gas_query *dead_if;
    const gasi_term *weight, *player_field_of_view, *player_shake_strength; /* Each may be NULL. */
    const gasi_def **volumes;                                               /* For each override. */
    gas_tag *cues;                                                          /* For each shake. */
} gasi_camera_def;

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
void gasi_review_cameras(const struct gasi_review *review, const gasi_def *def);
void gasi_review_cuts_of_node(const struct gasi_node_review *at);
void gasi_join_camera_nodes(gas_defs *defs);
/* `def` may be NULL. */
void gasi_add_camera_volumes(gas_world *world, const gasi_camera_def *def);
void gasi_forget_camera_actor(gas_world *world, gasi_actor *actor);

#endif
