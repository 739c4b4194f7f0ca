/* A camera that follows one target or frames a group. It needs no world.
 *
 * A camera is plain data, to copy, hash or save, and zeroed it is ready. Each step, give it the
 * targets and read its view. Calls between steps take effect at the start of the next one. A call
 * that fails changes nothing.
 */
#ifndef GASKIT_CAMERAS_H
#define GASKIT_CAMERAS_H

#include "camera_rigs.h"
#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of the living targets that a camera frames. A viewer passes over further ones. */
#define GAS_MAX_CAMERA_TARGETS 32
/* How many of a camera's volumes apply at once: the first that are entered. */
#define GAS_MAX_ENTERED_VOLUMES 16
#define GAS_MAX_SHAKES 8 /* At once. Past that the weakest is dropped. */

/* Private: the hashes of names, of which those that are not in use come last and are 0. */
typedef struct gas_view_numbers {
    uint64_t keys[GAS_MAX_CAMERA_NUMBERS];
    float values[GAS_MAX_CAMERA_NUMBERS];
} gas_view_numbers;

/* Where to draw from, in the world's space. */
typedef struct gas_view {
    gas_vec3 position;
    gas_quat rotation;
    float field_of_view; /* Radians; 0 from an orthographic camera. */
    float size;          /* Half the picture's height; 0 from a perspective camera. */
    uint32_t cuts;       /* It changes when the picture jumps: drop motion blur for that frame. */
    gas_view_numbers numbers;
} gas_view;

/* A named number, such as "blur". It is 0 if the view has none of that name, or is NULL. */
GAS_API float gas_view_number(const gas_view *view, const char *name);
/* Gives one to a view of yours, for a cut. It may have GAS_MAX_CAMERA_NUMBERS. */
GAS_API gas_status gas_view_set_number(gas_view *view, const char *name, float value,
                                       gas_error *error);

/* What is holding the camera back from where it would go. */
enum {
    GAS_CAMERA_AT_MIN = 1,
    GAS_CAMERA_AT_MAX = 2,
    GAS_CAMERA_AT_BOUNDS = 4,
    GAS_CAMERA_BLOCKED = 8
};

/* Private: the focus, distance, size, field of view and offset, and the rotation. */
typedef struct gas_camera_shot {
    double values[9];
    gas_quat rotation;
} gas_camera_shot;

/* Read the first group of fields, and write none. It has no padding. */
typedef struct gas_camera {
    gas_view view;
    uint64_t main_target; /* Its key, or 0 if there is none. */
    uint32_t limits;      /* GAS_CAMERA_AT_MIN and the like. */
    uint32_t left_out;    /* How many targets are not wholly in the picture, shake aside. */
    double shortening;    /* The share of its arm that scenery has taken, from 0 to 1. */

    gas_camera_shot goal, smoothed, shown, blend_offset;
    gas_time blend_elapsed, blend_duration, next_blend;
    gas_time since_refit, since_slice;
    gas_view cut_view;
    uint32_t master_cuts, goal_limits, shakes_started;
    uint8_t mode, previous_mode;
    uint8_t member_count, entered_count, shake_count;
    bool started, has_framed, changed, shows_cut, shows_master;
    uint8_t reserved[2]; /* Aligns what follows. */

    uint64_t member_keys[GAS_MAX_CAMERA_TARGETS];
    double member_presences[GAS_MAX_CAMERA_TARGETS];
    gas_vec3 member_positions[GAS_MAX_CAMERA_TARGETS];
    gas_vec3 member_velocities[GAS_MAX_CAMERA_TARGETS];
    float member_radii[GAS_MAX_CAMERA_TARGETS];
    float member_weights[GAS_MAX_CAMERA_TARGETS];
    bool member_leaving[GAS_MAX_CAMERA_TARGETS];
    bool member_left_out[GAS_MAX_CAMERA_TARGETS];

    uint64_t entered[GAS_MAX_ENTERED_VOLUMES];
    uint64_t kept[32];
    uint64_t kept_numbers[GAS_MAX_CAMERA_NUMBERS];

    gas_view_numbers blend_numbers;
    double zone_centre[3], heading, arm_shift[3];
    bool has_zone, has_heading, arm_ignores_blend;
    uint8_t spare[5]; /* Aligns what follows. */

    gas_time shake_elapsed[GAS_MAX_SHAKES];
    gas_time shake_durations[GAS_MAX_SHAKES];
    uint64_t shake_seeds[GAS_MAX_SHAKES];
    float shake_intensities[GAS_MAX_SHAKES];
    float shake_angles[GAS_MAX_SHAKES];
    float shake_frequencies[GAS_MAX_SHAKES];
    uint8_t shake_falloffs[GAS_MAX_SHAKES];
} gas_camera;

/* Its size and fields, for a world to own it. */
GAS_API gas_state_desc gas_camera_state(void);

/* ---- Steps ---- */

/* Something for the camera to keep in the picture. */
typedef struct gas_camera_target {
    uint64_t key;      /* Yours, and not 0. */
    gas_vec3 position; /* At the end of the step. */
    float radius;
    /* Units a second. It gives the lead, and makes smoothing the same at any frame rate while the
     * target moves. */
    gas_vec3 velocity;
    float weight; /* Its pull on the middle of the picture. The default is 1. */
    bool dead;    /* The same as leaving it out. */
    /* For `turns_with_target`. Of any length; if it is zero or upright, the last one holds. */
    gas_vec3 facing;
    /* Radians a second about the rig's `up`, as gas_quat_from_axis_angle counts them. It does for
     * turning what `velocity` does for moving. */
    float turn_rate;
} gas_camera_target;

/* All that a camera is told in one frame. `time` is the length of the step. */
typedef struct gas_camera_step {
    gas_time time;
    /* All of them, every step. A new key fades in, and one that is missing fades out where it was
     * last. The first to come is the main target until it goes. With none, the view holds. */
    GAS_LIST_OF(gas_camera_target) targets;
    float aspect;       /* Width over height. The default is 16 / 9. */
    gas_vec3 direction; /* The player's, in place of the setting, unless it is zero. */
    float zoom;         /* The player's: multiplies the follow distance or size, unless it is 0. */
    /* Another camera's view, to show in place of this one's own for as long as it is given. The
     * blend is used in the step in which it comes or goes. */
    const gas_view *master;
    gas_time master_blend;
    /* The player's, in radians, in place of the rig's own unless it is 0. That of a mode or a
     * volume then magnifies as much as it did. */
    float field_of_view;
    float shake_strength; /* The player's: multiplies every shake, unless it is 0... */
    bool no_shake;        /* ...and this is for none at all. */
    /* For the spring arm, which is never shortened without it. Give how far a sphere gets before it
     * touches scenery: if it touches none, the whole way or more. A step calls it twice at most. */
    float (*sweep)(gas_vec3 from, gas_vec3 to, float radius, void *user);
    void *user;
} gas_camera_step;

/* Moves the camera on by one step. Then draw from `camera->view`. */
GAS_API gas_status gas_camera_advance(gas_camera *camera, const gas_camera_rig *rig,
                                      const gas_camera_step *step, gas_error *error);

/* False for a key that is not a target. */
GAS_API bool gas_camera_sees(const gas_camera *camera, uint64_t key);

/* ---- Modes. A blend of 0 is a cut. A volume's mode wins while the camera is in it. ---- */

/* Blends to that mode. */
GAS_API gas_status gas_camera_set_mode(gas_camera *camera, const gas_camera_rig *rig,
                                       gas_camera_mode mode, gas_time blend, gas_error *error);
/* Blends from following to framing the group, or back. */
GAS_API gas_status gas_camera_toggle_mode(gas_camera *camera, const gas_camera_rig *rig,
                                          gas_time blend, gas_error *error);
/* To the one before the last change. */
GAS_API gas_status gas_camera_return_mode(gas_camera *camera, const gas_camera_rig *rig,
                                          gas_time blend, gas_error *error);
/* The key must have been a target in the last step. */
GAS_API gas_status gas_camera_set_main(gas_camera *camera, const gas_camera_rig *rig, uint64_t key,
                                       gas_time blend, gas_error *error);

/* The settings in force, with the defaults filled in. */
GAS_API gas_status gas_camera_read_settings(const gas_camera *camera, const gas_camera_rig *rig,
                                            gas_camera_settings *settings, gas_error *error);

/* ---- Volumes. Entering one twice, or leaving one that it is not in, does nothing. ---- */

/* Says that the camera is in the hosted volume with this key. */
GAS_API gas_status gas_camera_enter(gas_camera *camera, const gas_camera_rig *rig, uint64_t volume,
                                    gas_error *error);
/* Says that it no longer is. */
GAS_API gas_status gas_camera_leave(gas_camera *camera, const gas_camera_rig *rig, uint64_t volume,
                                    gas_error *error);
/* Whether it is in the volume with this key. */
GAS_API bool gas_camera_is_in(const gas_camera *camera, uint64_t volume);
/* Leaves them all, and forgets the settings that stayed. */
GAS_API gas_status gas_camera_reset_volumes(gas_camera *camera, const gas_camera_rig *rig,
                                            gas_time blend, gas_error *error);

/* ---- Cuts ---- */

/* Shows a view of yours until the release. Its zeroes, and the numbers that it lacks, are the
 * camera's own. */
GAS_API gas_status gas_camera_cut(gas_camera *camera, const gas_view *view, gas_time blend,
                                  gas_error *error);
/* Moves the view of the cut that is showing, as for a dolly. */
GAS_API gas_status gas_camera_move_cut(gas_camera *camera, const gas_view *view, gas_error *error);
/* Ends a cut, and blends back to the camera's own view. */
GAS_API gas_status gas_camera_release(gas_camera *camera, gas_time blend, gas_error *error);
/* Drops any lag and blend, as after a teleport. */
GAS_API gas_status gas_camera_snap(gas_camera *camera, gas_error *error);

/* ---- Shakes ---- */

/* How a shake dies away. */
typedef enum gas_shake_falloff {
    GAS_SHAKE_LINEAR,
    GAS_SHAKE_QUADRATIC, /* Sharper. */
    GAS_SHAKE_STEADY
} gas_shake_falloff;

/* For gas_camera_shake. Its intensity is in world units. */
typedef struct gas_shake_desc {
    float intensity; /* The furthest that it moves the camera, across and up the picture. */
    gas_time duration;
    gas_shake_falloff falloff;
    float angle;     /* The most that it turns the camera about each of its axes, in radians. */
    float frequency; /* Changes of direction a second, up to 1,000. The default is 25. */
    uint64_t seed;   /* With 0, each shake of a camera gets its own. */
} gas_shake_desc;

/* Shakes add up. Past GAS_MAX_SHAKES, the weakest is dropped, which may be the new one. */
GAS_API gas_status gas_camera_shake(gas_camera *camera, const gas_shake_desc *desc,
                                    gas_error *error);
/* Ends them all at once. */
GAS_API gas_status gas_camera_stop_shakes(gas_camera *camera, gas_error *error);

#ifdef __cplusplus
}
#endif
#endif
