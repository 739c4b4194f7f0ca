/* Taking poses from one skeleton, the source, to another. */
#ifndef GASI_POSE_RETARGET_H
#define GASI_POSE_RETARGET_H

#include "pose/clip.h"

typedef struct gasi_retarget gasi_retarget;

/* From a descriptor that has passed its rows. It lasts until the builder ends. NULL on failure. */
gasi_retarget *gasi_plan_retarget(gasi_builder *builder, const gas_skeleton *target,
                                  const gas_skeleton *source, const gas_retarget_desc *desc);
/* Whether the target's joint follows one of the source's. */
bool gasi_is_retargeted(const gasi_retarget *plan, size_t joint);
/* Both are whole poses. */
void gasi_retarget_pose(gasi_retarget *plan, gasi_block *target, const gasi_block *source);
/* The target's joint that carries the travel of this one of the source's, or GAS_NO_INDEX. */
int gasi_retarget_root(const gasi_retarget *plan, int joint);
gas_vec3 gasi_retarget_direction(const gasi_retarget *plan, gas_vec3 direction);

/* ---- retarget_clip.c ---- */

void gasi_fill_retargeted_clip(gasi_builder *builder, gas_clip *clip, const gas_skeleton *skeleton,
                               const gas_clip *source, const gas_retarget_desc *desc);

#endif
