/* Skeletons, their sockets, and masks over their joints. They need no world.
 *
 * What a create function makes never changes, so any thread may read it. A skeleton must outlive
 * everything that is made for it. Names ignore ASCII case.
 */
#ifndef GASKIT_SKELETONS_H
#define GASKIT_SKELETONS_H

#include "transforms.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_JOINTS 4096 /* Of one skeleton. */
/* The largest translation, scale or tangent. */
#define GAS_MAX_POSE_VALUE 1e9F
/* No joint, socket or the like. */
#define GAS_NO_INDEX (-1)

/* Immutable, and usable from any thread. */
typedef struct gas_skeleton gas_skeleton;
/* The local transform of each joint of one skeleton; see poses.h. */
typedef struct gas_pose gas_pose;

/* One joint of a skeleton. */
typedef struct gas_joint_desc {
    const char *name;
    const char *parent; /* An earlier joint, or NULL for a root. */
    gas_transform rest; /* Relative to the parent; see gas_transform_or_default. */
    bool collapsed;     /* A scale of all zeroes is meant. */
} gas_joint_desc;

/* A named place on a joint, such as a weapon's grip. */
typedef struct gas_socket_desc {
    const char *name;
    const char *joint;
    gas_transform offset; /* See gas_transform_or_default. */
} gas_socket_desc;

/* How many joints an instruction works on. All give the same bits. */
typedef enum gas_lanes {
    GAS_LANES_WIDEST = 0,
    GAS_LANES_SCALAR = 1,
    GAS_LANES_FOUR = 4, /* SSE2 or NEON. */
    GAS_LANES_EIGHT = 8 /* AVX2. */
} gas_lanes;

/* ---- Retargeting: playing the clips of another skeleton, the source; see gas_clip_retarget ----
 */

/* Pairs two joints whose names differ. */
typedef struct gas_joint_match {
    const char *joint;
    const char *source; /* The source's joint that it follows. NULL leaves it at rest. */
} gas_joint_match;

/* How one skeleton plays another's clips. */
typedef struct gas_retarget_desc {
    const char *skeleton; /* Only gas_define_skeleton reads this: the source. */
    /* Joints of one name match too, unless either is named here. Others stay at rest. */
    GAS_LIST_OF(gas_joint_match) joints;
    /* Multiplies how far the hips and the root travel. By default, the ratio of the two skeletons'
     * legs or, with no legs, of all their bones. */
    float size;
    /* Takes the two rest poses to be the same stance, so that a hunched back stays hunched. By
     * default each bone points where the source's does. */
    bool keeps_posture;
    gas_reporter reporter;
} gas_retarget_desc;

/* For gas_skeleton_create. gltf.h fills one in from a file. */
typedef struct gas_skeleton_desc {
    const char *name;                   /* For messages; may be NULL. */
    GAS_LIST_OF(gas_joint_desc) joints; /* A joint's index is its place here. */
    GAS_LIST_OF(gas_socket_desc) sockets;
    gas_lanes lanes;         /* At most this many. */
    gas_allocator allocator; /* Also of everything that is made for the skeleton. */
    gas_reporter reporter;

    /* How the model stands in a world. By default these are as in glTF: +Y is up, it faces +Z, and
     * one of its units is one of the world's. */
    gas_vec3 up;
    gas_vec3 forward; /* Only its part at a right angle to `up` counts. */
    float scale;      /* World units for one of the model's. */

    /* Only gas_define_skeleton reads this. Its animators have those skeletons' clips too. */
    GAS_LIST_OF(gas_retarget_desc) borrows;
} gas_skeleton_desc;

/* Returns NULL on failure. */
GAS_API gas_skeleton *gas_skeleton_create(const gas_skeleton_desc *desc, gas_error *error);
/* Takes NULL too. Destroy what was made for it first. */
GAS_API void gas_skeleton_destroy(gas_skeleton *skeleton);
/* What this build, on this processor, uses for it. */
GAS_API gas_lanes gas_skeleton_lanes(const gas_skeleton *skeleton);

/* Takes model space to a world's, for a character that stands upright at `position`. `up` is the
 * world's, as gas_up gives it. If `facing` is zero or along `up`, the model faces +X, or else +Z.
 */
GAS_API gas_transform gas_model_to_world(const gas_skeleton *skeleton, gas_vec3 position,
                                         gas_vec3 facing, gas_vec3 up);

/* Joints are numbered from 0, parents first. */
GAS_API size_t gas_joint_count(const gas_skeleton *skeleton);
/* An unknown name gives GAS_NO_INDEX, and an error with the nearest name. */
GAS_API int gas_find_joint(const gas_skeleton *skeleton, const char *name, gas_error *error);
/* "" for an index that is out of range. */
GAS_API const char *gas_joint_name(const gas_skeleton *skeleton, int joint);
/* GAS_NO_INDEX for a root, and for an index that is out of range. */
GAS_API int gas_joint_parent(const gas_skeleton *skeleton, int joint);
/* Relative to its parent. The identity for an index that is out of range. */
GAS_API gas_transform gas_joint_rest(const gas_skeleton *skeleton, int joint);

/* Sockets are numbered from 0, in the order listed. */
GAS_API size_t gas_socket_count(const gas_skeleton *skeleton);
/* An unknown name gives GAS_NO_INDEX, and an error with the nearest name. */
GAS_API int gas_find_socket(const gas_skeleton *skeleton, const char *name, gas_error *error);
/* "" for an index that is out of range. */
GAS_API const char *gas_socket_name(const gas_skeleton *skeleton, int socket);
/* The joint that it is on. GAS_NO_INDEX for an index that is out of range. */
GAS_API int gas_socket_joint(const gas_skeleton *skeleton, int socket);
/* Relative to its joint. The identity for an index that is out of range. */
GAS_API gas_transform gas_socket_offset(const gas_skeleton *skeleton, int socket);

/* ---- Masks: a weight for each joint ---- */

/* Immutable, and usable from any thread. */
typedef struct gas_mask gas_mask;

/* Gives a joint and its descendants a weight from 0 to 1, until a deeper branch gives another.
 * Joints under no branch have 0. */
typedef struct gas_mask_branch {
    const char *joint;
    float weight;
} gas_mask_branch;

/* Returns NULL on failure. */
GAS_API gas_mask *gas_mask_create(const gas_skeleton *skeleton, const gas_mask_branch *branches,
                                  size_t count, gas_error *error);
/* Takes NULL too. */
GAS_API void gas_mask_destroy(gas_mask *mask);
/* From 0 to 1. */
GAS_API float gas_mask_weight(const gas_mask *mask, int joint);

#ifdef __cplusplus
}
#endif
#endif
