/* Clips from the inside. */
#ifndef GASI_POSE_CLIP_H
#define GASI_POSE_CLIP_H

#include "pose/markers.h"
#include "pose/marks.h"
#include "pose/skeleton.h"

typedef struct gasi_clip_root {
    int joint; /* GAS_NO_INDEX if the clip has no root motion. */
    bool turns;
    gas_vec3 up;          /* Of unit length, or zero. */
    gas_transform parent; /* In model space. */
    gas_transform start;  /* Likewise: the joint at time 0. */
} gasi_clip_root;

struct gas_clip {
    gasi_owner owner;
    const gas_skeleton *skeleton;
    const char *name;
    gas_time duration;
    gasi_strip *strips;
    gas_additive additive;
    gas_pose *reference; /* NULL if the strips already hold what sampling gives. */
    /* For retargeting: its keys before anything is subtracted, and what is. */
    const gasi_strip *whole;
    const gas_pose *base;
    gasi_clip_root root;
    gas_notify_desc *notifies;
    size_t notify_count;
    gasi_marks marks;
    gasi_markers markers;
};

static inline size_t gasi_part_width(gas_joint_part part) {
    return part == GAS_JOINT_ROTATION ? 4 : 3;
}

static inline size_t gasi_part_row(gas_joint_part part) {
    return part == GAS_JOINT_TRANSLATION ? GASI_TRANSLATION_ROW
           : part == GAS_JOINT_ROTATION  ? GASI_ROTATION_ROW
                                         : GASI_SCALE_ROW;
}

/* From a descriptor that has passed its rows. `reference` stands for its member of that name. */
void gasi_fill_clip(gasi_builder *builder, gas_clip *clip, const gas_skeleton *skeleton,
                    const gas_clip_desc *desc, const gas_clip *reference);

/* Makes a clip that has been filled the difference from a pose, which lasts as long. */
bool gasi_make_difference(gasi_builder *builder, gas_clip *clip, gas_additive additive,
                          gas_pose *base);

/* `tracks` has one, or NULL, for each lane of each strip. They have been checked. */
bool gasi_build_strips(gasi_builder *builder, gas_clip *clip,
                       const gas_joint_track_desc *const *tracks);

bool gasi_build_root(gasi_builder *builder, gas_clip *clip, const gas_clip_desc *desc);
/* Takes the root's travel out of its block, which was just sampled. */
void gasi_hold_root(const gas_clip *clip, gasi_block *block);

#endif
