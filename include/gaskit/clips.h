/* Clips: keys for a skeleton's joints, with notifies and root motion. */
#ifndef GASKIT_CLIPS_H
#define GASKIT_CLIPS_H

#include "skeletons.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_CLIP_SECONDS 86400 /* Of a clip's length. */
/* Of a clip's keys, as they are laid out for sampling. */
#define GAS_MAX_CLIP_BYTES ((size_t)256 * 1024 * 1024)
#define GAS_MAX_NOTIFIES 4096 /* In one clip. */
#define GAS_MAX_MARKERS 64    /* Of one clip's sync markers. */
/* Notifies with a duration, in one clip or montage. */
#define GAS_MAX_NOTIFY_WINDOWS 64

/* Immutable, and usable from any thread. */
typedef struct gas_clip gas_clip;

/* What a track animates. */
typedef enum gas_joint_part {
    GAS_JOINT_TRANSLATION,
    GAS_JOINT_ROTATION,
    GAS_JOINT_SCALE
} gas_joint_part;

/* One part of one joint. It holds its first and last values outside its keys. */
typedef struct gas_joint_track_desc {
    const char *joint;
    gas_joint_part part;
    /* As in glTF. Linear rotations turn at an even speed, to within 0.0001 radians. */
    gas_interpolation interpolation;
    size_t count;
    const float *times; /* Seconds from 0, each later than the last. */
    /* x y z for each key, or x y z w for a rotation. A cubic key has three of those: the tangent
     * that arrives, the value, and the tangent that leaves. Tangents are per second. */
    const float *values;
} gas_joint_track_desc;

/* A moment in a clip that gameplay hears of, such as a footstep or a hit. */
typedef struct gas_notify_desc {
    const char *name; /* Need not be unique. */
    gas_time time;
    gas_time duration; /* More than 0 makes it a window, with a begin and an end. */
} gas_notify_desc;

/* A moment in a gait, such as the left foot's landing. Clips that blend in a layer pass their
 * markers together, so they must have the same ones in the same order, though a loop may start with
 * any. */
typedef struct gas_marker_desc {
    const char *name; /* Need not be unique. */
    gas_time time;    /* Later than the last marker's, and before the clip's end. */
} gas_marker_desc;

/* What a pose holds: joints, or a difference to add to another pose. */
typedef enum gas_additive {
    GAS_NOT_ADDITIVE,
    GAS_ADDITIVE_LOCAL, /* Each turn is about the joint's own axes: a flinch, breathing. */
    GAS_ADDITIVE_MESH   /* Each is about the model's axes, however the body leans: aiming. */
} gas_additive;

/* One piece of animation. gltf.h fills one in from a file. */
typedef struct gas_clip_desc {
    const char *name;
    GAS_LIST_OF(gas_joint_track_desc) tracks; /* A part with no track is at rest. */
    gas_time duration;                        /* By default, the time of the last key. */
    GAS_LIST_OF(gas_notify_desc) notifies;

    /* Makes sampling give the difference from the start of `reference`, which need not outlive the
     * clip, or by default from the rest pose. */
    gas_additive additive;
    const gas_clip *reference;

    /* Takes this joint's travel out of the pose, for gas_clip_root_motion to give. Its ancestors
     * are taken to be at rest. */
    const char *root_joint;
    gas_vec3 root_up; /* In model space. Travel along it, and tilting from it, stay in the pose. */
    bool root_turns;  /* Takes its turning out too. */

    gas_reporter reporter;

    /* Only gas_define_clip reads these. */
    const char *skeleton;
    const char *reference_name; /* In place of `reference`. */

    GAS_LIST_OF(gas_marker_desc) markers; /* With none, its cycle counts as evenly marked. */
} gas_clip_desc;

/* Returns NULL on failure. */
GAS_API gas_clip *gas_clip_create(const gas_skeleton *skeleton, const gas_clip_desc *desc,
                                  gas_error *error);
/* The same clip for another skeleton, with its name, notifies, markers and root motion. It allows
 * for other axes, rest poses and sizes. `source` need not outlive it. `desc` may be NULL, if the
 * joints have the same names. Returns NULL on failure. */
GAS_API gas_clip *gas_clip_retarget(const gas_skeleton *skeleton, const gas_clip *source,
                                    const gas_retarget_desc *desc, gas_error *error);
/* Takes NULL too. Destroy the animators that have it first. */
GAS_API void gas_clip_destroy(gas_clip *clip);

/* It lasts as long as the clip. */
GAS_API const char *gas_clip_name(const gas_clip *clip);
/* Its length, at a rate of 1. */
GAS_API gas_time gas_clip_duration(const gas_clip *clip);
/* Whether sampling it gives joints or a difference. */
GAS_API gas_additive gas_clip_additive(const gas_clip *clip);
/* The memory that it takes. */
GAS_API size_t gas_clip_bytes(const gas_clip *clip);
/* As they were listed. NULL past the end. */
GAS_API const gas_notify_desc *gas_clip_notify(const gas_clip *clip, size_t index);

/* How the model moves between two times, in its own space at `from`: compose the actor's transform
 * with it. Times outside the clip are on other laps of a loop. */
GAS_API gas_transform gas_clip_root_motion(const gas_clip *clip, gas_time from, gas_time to);

#ifdef __cplusplus
}
#endif
#endif
