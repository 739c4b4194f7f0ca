/* Camera rigs: the settings that cameras start from, and the volumes that override them. A rig
 * never changes, so any number of cameras on any threads may share it.
 */
#ifndef GASKIT_CAMERA_RIGS_H
#define GASKIT_CAMERA_RIGS_H

#include "transforms.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_CAMERA_VOLUMES 4096 /* Of one camera. */
#define GAS_MAX_CAMERA_NUMBERS 16   /* Different names, in one rig or one view. */

/* Whether a camera follows its main target, or frames them all. */
typedef enum gas_camera_mode {
    GAS_CAMERA_DEFAULT, /* Whatever lies beneath; in the end, follow. */
    GAS_CAMERA_FOLLOW,
    GAS_CAMERA_GROUP
} gas_camera_mode;

/* A box along the world's axes. */
typedef struct gas_camera_bounds {
    gas_vec3 low;
    gas_vec3 high;
} gas_camera_bounds;

/* A number for each of three level axes, which turn with the camera but do not tilt with it. */
typedef struct gas_camera_axes {
    float across; /* Sideways. */
    float up;     /* Along the world's up. */
    float ahead;  /* Over the ground, away from the camera. */
} gas_camera_axes;

/* The camera looks along `direction` at its focus, from some distance. A size is half the height of
 * an orthographic picture. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): programs initialise it by place. */
typedef struct gas_camera_settings {
    gas_camera_mode mode;
    gas_vec3 direction;  /* The default is the rig's `own_forward`. */
    float field_of_view; /* Radians, from 0.001 to 3.14. The default is 60 degrees. */

    /* Follow. */
    float distance; /* An orthographic camera keeps at least this far from a group, too. */
    float size;     /* The default is 1. */
    float height;   /* Of the focus above the target. */
    gas_time lead;  /* The focus is where the target will be after this long... */
    float max_lead; /* ...but no further ahead than this, unless it is 0. */

    /* Group. */
    float padding;           /* Added to each radius. */
    float margin;            /* The share of the picture, up to 0.9, to leave as a border. */
    float clearance;         /* The least depth of a member: give at least your near plane. */
    gas_time fade;           /* For a member to come or go, and to change the main target. */
    gas_time refit_interval; /* 0 refits at every step. */
    bool follows_one;        /* A group of one is followed. */
    bool never_lags; /* Backs away at once if smoothing or throttling would lose a member. */

    /* Limits, in both modes. A maximum of 0 is none, and a maximum wins over a minimum. */
    float min_distance, max_distance; /* Perspective. */
    float min_size, max_size;         /* Orthographic. */
    gas_camera_bounds bounds;         /* A box for the focus to stay in. All zeroes is none. */

    /* Rates: a gap shrinks by exp(-rate * seconds). 0 is no smoothing. */
    float smoothing;
    float zoom_smoothing;           /* The default is `smoothing`. */
    float turn_smoothing;           /* Likewise. */
    gas_camera_axes axis_smoothing; /* Likewise, for the focus along each axis. */

    /* Follow again. */
    gas_vec3 offset;           /* Moves the camera along its own axes, as over a shoulder. */
    gas_camera_axes dead_zone; /* How far the target may go each way before the focus follows. */
    /* `direction` is that for a target which faces `own_forward`, and turns with it about `up`. */
    bool turns_with_target;
    float turn_dead_zone; /* Radians that the target may turn each way before the camera does. */

    /* The spring arm, in both modes: a sphere is swept from the main target to the camera, which
     * comes in at once to where that stops. */
    float arm_radius;   /* 0 is no arm. */
    float arm_recovery; /* The rate at which it goes back out. The default is 4. */
} gas_camera_settings;

/* A number for the renderer, such as a blur. It means nothing to the camera, which blends it. */
typedef struct gas_camera_number {
    const char *name;
    float value;
} gas_camera_number;

/* What one mode has in place of the rig's own. Volumes override it in turn. */
typedef struct gas_mode_override {
    gas_camera_mode mode; /* Not the default. */
    /* See gas_camera_volume. The settings have no `mode`. */
    const gas_camera_settings *settings;
    const char *zeroes;
    GAS_LIST_OF(gas_camera_number) numbers;
} gas_mode_override;

/* What decides that a camera is in a volume. */
typedef enum gas_volume_shape {
    GAS_VOLUME_HOSTED, /* The host calls gas_camera_enter and gas_camera_leave. */
    GAS_VOLUME_BOX,    /* A camera is in these while its main target's centre is. */
    GAS_VOLUME_SPHERE
} gas_volume_shape;

/* Settings that hold while a camera is in some place. */
typedef struct gas_camera_volume {
    uint64_t key; /* Yours, and not 0. */
    /* Those that are not zero override. It may be NULL. */
    const gas_camera_settings *settings;
    const char *zeroes; /* Settings to override with zero, as "height, lead". */
    gas_time blend;     /* In and out. 0 is a cut. */
    int32_t priority;   /* The highest wins, and among equals the one entered last. */

    gas_volume_shape shape;
    gas_vec3 centre;
    gas_vec3 half_size; /* Of a box... */
    gas_quat rotation;  /* ...which zero leaves unturned. */
    float radius;       /* Of a sphere. */

    bool stays; /* Leaving does not undo it: it becomes part of that camera's base. */
    GAS_LIST_OF(gas_camera_number) numbers; /* Each overrides the one of its name. */
} gas_camera_volume;

/* Immutable, and usable from any thread. */
typedef struct gas_camera_rig gas_camera_rig;

/* For gas_camera_rig_create. */
typedef struct gas_camera_rig_desc {
    const gas_camera_settings *settings; /* It may be NULL. */
    GAS_LIST_OF(gas_camera_volume) volumes;
    bool orthographic;
    bool horizontal_field; /* The field of view is across the picture, not up it. */
    /* Where your engine's camera looks, and its top, when it is not rotated. The defaults are +Z
     * and +Y. Give -Z and +Y for OpenGL or Godot, and +X and +Z for Unreal. */
    gas_vec3 own_forward;
    gas_vec3 own_up;
    gas_vec3 up; /* The world's. The default is `own_up`. */
    gas_allocator allocator;
    GAS_LIST_OF(gas_mode_override) modes;
    GAS_LIST_OF(gas_camera_number) numbers; /* One that only a mode or a volume gives is 0 here. */
} gas_camera_rig_desc;

/* Returns NULL on failure. */
GAS_API gas_camera_rig *gas_camera_rig_create(const gas_camera_rig_desc *desc, gas_error *error);
/* Takes NULL too. */
GAS_API void gas_camera_rig_destroy(gas_camera_rig *rig);

/* The rig's copy of its descriptor, with the axes filled in and the volumes in order of key. */
GAS_API const gas_camera_rig_desc *gas_camera_rig_definition(const gas_camera_rig *rig);

#ifdef __cplusplus
}
#endif
#endif
