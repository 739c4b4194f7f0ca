/* What the files of the camera share.
 *
 * A view is made in stages, each a shot: the goal is where the targets and settings put the camera;
 * the smoothed shot chases it; a cut or a master may stand in for that; a blend adds an offset that
 * dies away, which gives the shot that is shown; and the arm and shakes move the output alone.
 */
#ifndef GASI_CAMERA_H
#define GASI_CAMERA_H

#include "camera/rig.h"
#include "math/limits.h"
#include "math/wide.h"

#include <gaskit/cameras.h>

/* gas_camera_shot.values. The first three are the focus, and the angle is the field of view. Only
 * the goal and the smoothed shot have the three of the offset, which is then put into the focus. */
enum { GASI_DISTANCE = 3, GASI_SIZE, GASI_ANGLE, GASI_OFFSET, GASI_SHOT_VALUES = GASI_OFFSET + 3 };

static inline gasi_wide gasi_wide_at(const double *values) {
    return (gasi_wide){values[0], values[1], values[2]};
}

static inline void gasi_put_wide(double *values, gasi_wide vector) {
    values[0] = vector.x;
    values[1] = vector.y;
    values[2] = vector.z;
}

static inline gasi_wide gasi_focus_of(const gas_camera_shot *shot) {
    return gasi_wide_at(shot->values);
}

static inline void gasi_set_focus(gas_camera_shot *shot, gasi_wide focus) {
    gasi_put_wide(shot->values, focus);
}

static inline void gasi_move_focus(gas_camera_shot *shot, gasi_wide by) {
    gasi_set_focus(shot, gasi_wide_add(gasi_focus_of(shot), by));
}

/* From 0 to 1, with no sudden start or stop. */
static inline double gasi_ease(double amount) {
    return amount * amount * (3 - 2 * amount);
}

/* Closes the gap, and zeroes the slot that comes free, so that equal cameras have equal bytes. */
static inline void gasi_remove(void *items, size_t size, size_t index, size_t count) {
    char *bytes = items;
    memmove(bytes + index * size, bytes + (index + 1) * size, (count - index - 1) * size);
    memset(bytes + (count - 1) * size, 0, size);
}

#define GASI_REMOVE(array, index, count) gasi_remove(array, sizeof *(array), index, count)

/* ---- Members ---- */

typedef struct gasi_targets {
    gas_camera_target items[GAS_MAX_CAMERA_TARGETS];
    size_t count;
} gasi_targets;

/* Checks the step's targets, and keeps the living. */
gas_status gasi_read_targets(const gas_camera_step *step, gasi_targets *targets, gas_error *error);
void gasi_update_members(gas_camera *camera, const gasi_targets *targets);
/* With no fade, it completes every one at once. */
void gasi_fade_members(gas_camera *camera, gas_time time, gas_time fade);
bool gasi_any_fading(const gas_camera *camera);
size_t gasi_living_count(const gas_camera *camera);
/* The member count if there is none. */
size_t gasi_member_index(const gas_camera *camera, uint64_t key);

/* Where a member was `ago` before the end of the step. */
static inline gasi_wide gasi_member_position(const gas_camera *camera, size_t index, gas_time ago) {
    return gasi_wide_step(gasi_widen(camera->member_positions[index]),
                          gasi_widen(camera->member_velocities[index]), -gas_to_seconds(ago));
}

/* ---- Settings and changes ---- */

/* All that decides the goal, but for where the targets are. */
typedef struct gasi_intent {
    gas_camera_settings settings;
    gas_view_numbers numbers;
    bool groups;
    uint64_t followed; /* 0 for a group, or for nobody. */
} gasi_intent;

/* What lies beneath the volumes that the camera is in. */
gas_camera_mode gasi_own_mode(const gas_camera *camera, const gas_camera_rig *rig);
void gasi_set_own_mode(gas_camera *camera, const gas_camera_rig *rig, gas_camera_mode mode);
/* Gives it its settings and its numbers. */
void gasi_find_in_force(const gas_camera *camera, const gas_camera_rig *rig, gasi_intent *intent);
gasi_intent gasi_intent_of(const gas_camera *camera, const gas_camera_rig *rig);
/* Asks for a blend if the intent is no longer `before`, and the camera's own shot is showing. */
void gasi_blend_from(gas_camera *camera, const gas_camera_rig *rig, const gasi_intent *before,
                     gas_time blend);
/* Enters and leaves the volumes that have shapes. */
void gasi_sense_volumes(gas_camera *camera, const gas_camera_rig *rig);

static inline void gasi_ask_blend(gas_camera *camera, gas_time blend) {
    camera->changed = true;
    camera->next_blend = blend;
}

/* The guards of the public calls. `error` may be NULL. */
gas_status gasi_check_camera(const gas_camera *camera, gas_error *error);
gas_status gasi_check_change(const gas_camera *camera, const gas_camera_rig *rig, gas_time blend,
                             gas_error *error);
/* For both of these, false is GAS_ERROR_BAD_NUMBER. */
bool gasi_accept_players(float field_of_view, float shake_strength, gas_error *error);
bool gasi_accept_view(const gas_view *view, gas_error *error);

/* ---- Framing ---- */

/* What stays the same through a step. */
typedef struct gasi_scene {
    const gas_camera_rig *rig;
    gasi_intent intent;
    gas_quat rotation;
    double aspect;
    double zoom;
    const gas_camera_step *step;
    const gas_camera_target *followed; /* NULL for a group, or for nobody. */
    bool turns;                        /* With that target. */
} gasi_scene;

/* A field of view, made as much wider as the player's is than the rig's own. */
float gasi_widen_field(const gas_camera_rig *rig, float field, float players);

/* The camera's axes, and the picture's half width and half height: at a depth of 1 in perspective,
 * and for a size of 1 otherwise. */
typedef struct gasi_lens {
    gasi_wide across, up, forward;
    double width, height;
    bool orthographic;
} gasi_lens;

gasi_lens gasi_lens_of(const gasi_scene *scene, const gas_camera_shot *shot, double margin);

/* Sets the goal and its limits, for the members as they were `ago` before the end of the step. */
void gasi_aim(gas_camera *camera, const gasi_scene *scene, gas_time ago);
/* Zooms out until the shot holds the members. False if the maximum stops it. */
bool gasi_hold_members(const gas_camera *camera, const gasi_scene *scene, gas_time ago,
                       gas_camera_shot *shot);
/* Finds who is not wholly in the shot. */
void gasi_find_left_out(gas_camera *camera, const gasi_scene *scene, const gas_camera_shot *shot);

/* ---- Tracking one target ---- */

/* Across, up and ahead, as in gas_camera_axes. */
enum { GASI_AXES = 3 };
void gasi_level_axes(const gas_camera_rig *rig, gas_quat rotation, gasi_wide *axes);

static inline double gasi_on_axis(const gas_camera_axes *numbers, size_t axis) {
    const float all[GASI_AXES] = {numbers->across, numbers->up, numbers->ahead};
    return all[axis];
}

static inline bool gasi_has_any_axis(const gas_camera_axes *numbers) {
    return numbers->across > 0 || numbers->up > 0 || numbers->ahead > 0;
}

/* The same angle, from -pi to pi. */
double gasi_least_turn(double angle);
/* How far a facing has turned about the rig's up. False if it is zero or upright. */
bool gasi_heading_of(const gas_camera_rig *rig, gas_vec3 facing, double *heading);
gas_quat gasi_turned_by(const gas_camera_rig *rig, gas_quat rotation, double heading);
/* Brings the camera's heading up to `ago` before the end of the step, and gives its rotation. */
gas_quat gasi_track_heading(gas_camera *camera, const gasi_scene *scene, gas_time ago);
/* Drags the dead zone until it holds `focus`, and gives its centre. The goal has its rotation. */
gasi_wide gasi_track_focus(gas_camera *camera, const gasi_scene *scene, gasi_wide focus);

/* ---- Motion ---- */

/* Sweeps to the shot's eye from where the main target was `ago`, lets `time` pass, and sets
 * `arm_shift`. Says whether scenery is in the way. */
bool gasi_move_arm(gas_camera *camera, const gasi_scene *scene, const gas_camera_shot *shot,
                   gas_time ago, gas_time time);
void gasi_reset_arm(gas_camera *camera);
gasi_wide gasi_eye_of(const gas_camera_shot *shot, const gasi_lens *lens);

/* Moves the goal, the smoothed shot and the members' fades through a step. */
void gasi_chase(gas_camera *camera, const gasi_scene *scene, gas_time time);

#define GASI_MAX_SHAKE_STRENGTH 1000.0F

/* In C a duration of 0 passes its row, but a shake has no default for it. */
bool gasi_check_shake_duration(const gas_time *duration, gasi_verdict *verdict);
/* gas_camera_shake, for a camera and a shake that are known to be sound. */
void gasi_start_shake(gas_camera *camera, const gas_shake_desc *shake);
/* Ages the shakes, and adds them to the view. */
void gasi_shake_view(gas_camera *camera, const gasi_lens *lens, gas_time time, double strength);

#endif
