/* The keys of skeletons, clips, animators and hitboxes. The same rows check a descriptor whether it
 * makes an object with no world or a definition. */
#ifndef GASI_POSE_KEYS_H
#define GASI_POSE_KEYS_H

#include "schema/keys.h"

#include <gaskit/animators.h>

/* The most clips, roles and transitions of an animator. */
enum { GASI_MANY_ANIMATOR_ITEMS = 16 * GAS_MAX_ANIMATOR_ITEMS };
/* A little is allowed for a rate that has been rounded. */
#define GASI_LEAST_PLAY_RATE (GAS_MIN_PLAY_RATE * 0.999)

/* What gas_mask_create is given. */
typedef struct gasi_mask_desc {
    GAS_LIST_OF(gas_mask_branch) branches;
} gasi_mask_desc;

extern const gasi_keys GASI_SKELETON_KEYS, GASI_RETARGET_KEYS, GASI_MASK_KEYS;
extern const gasi_keys GASI_JOINT_TRACK_KEYS, GASI_CLIP_KEYS;
extern const gasi_keys GASI_BLEND_SPACE_KEYS, GASI_CLIP_SET_KEYS, GASI_MONTAGE_KEYS,
    GASI_ANIMATOR_KEYS;
extern const gasi_keys GASI_HITBOX_SET_KEYS, GASI_HITBOXES_KEYS;

#endif
