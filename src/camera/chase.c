/* Smoothing. It is solved exactly for a goal that moves in a line, so the frame rate does not
 * matter. A step is cut wherever the goal does otherwise: at each refit, and finely during a fade.
 */
#include "camera/camera.h"

/* Frames at 24, 30, 60, 120 and 144 Hz are whole numbers of these. */
#define FADE_SLICE (GAS_SECOND / 720)
/* The rest of a longer step is taken in one piece. */
enum { MOST_SLICES = 1024 };

/* The solution of x' = rate (goal - x) is goal - drag (goal's change) + kept (the first gap). */
typedef struct decay {
    double kept;
    double drag;
} decay;

static decay decay_of(double rate, double seconds) {
    if (rate == 0) return (decay){0, 0};
    const double exponent = rate * seconds;
    const double kept = gas_exp(-exponent);
    return (decay){kept, exponent > 1e-5 ? (1 - kept) / exponent : 1 - exponent / 2};
}

/* Behind a dead zone the goal waits for the target to reach the edge, and then has its speed. So it
 * has moved only in the last part of the step, and that part alone drags. */
static decay decay_behind_zone(double rate, double seconds, double moved, double speed) {
    decay by = decay_of(rate, seconds);
    if (fabs(moved) < fabs(speed) * seconds) by.drag = decay_of(rate, fabs(moved / speed)).drag;
    return by;
}

static bool has_own_axes(const gasi_scene *scene) {
    const gas_camera_settings *settings = &scene->intent.settings;
    for (size_t axis = 0; axis < GASI_AXES; axis++)
        if (gasi_on_axis(&settings->axis_smoothing, axis) != settings->smoothing) return true;
    return scene->followed && gasi_has_any_axis(&settings->dead_zone);
}

static void smooth_each_axis(gas_camera *camera, const gasi_scene *scene, gasi_wide from,
                             double seconds) {
    const gas_camera_settings *settings = &scene->intent.settings;
    gasi_wide axes[GASI_AXES];
    gasi_level_axes(scene->rig, camera->goal.rotation, axes);
    gasi_wide focus = gasi_focus_of(&camera->goal);
    const gasi_wide change = gasi_wide_sub(focus, from);
    const gasi_wide gap = gasi_wide_sub(gasi_focus_of(&camera->smoothed), from);
    for (size_t i = 0; i < GASI_AXES; i++) {
        const double moved = gasi_wide_dot(change, axes[i]);
        const bool has_zone = scene->followed && gasi_on_axis(&settings->dead_zone, i) > 0;
        const double speed =
            has_zone ? gasi_wide_dot(gasi_widen(scene->followed->velocity), axes[i]) : 0;
        const decay by =
            decay_behind_zone(gasi_on_axis(&settings->axis_smoothing, i), seconds, moved, speed);
        focus =
            gasi_wide_step(focus, axes[i], by.kept * gasi_wide_dot(gap, axes[i]) - by.drag * moved);
    }
    gasi_set_focus(&camera->smoothed, focus);
}

static void smooth(gas_camera *camera, const gasi_scene *scene, const gas_camera_shot *from,
                   gas_time time) {
    const gas_camera_settings *settings = &scene->intent.settings;
    const double seconds = gas_to_seconds(time);
    const decay moving = decay_of(settings->smoothing, seconds);
    const decay zooming = decay_of(settings->zoom_smoothing, seconds);
    const gas_camera_shot *to = &camera->goal;
    gas_camera_shot *shot = &camera->smoothed;
    const bool by_axis = has_own_axes(scene);
    if (by_axis) smooth_each_axis(camera, scene, gasi_focus_of(from), seconds);
    for (size_t i = by_axis ? GASI_DISTANCE : 0; i < GASI_SHOT_VALUES; i++) {
        const decay *by = i < GASI_DISTANCE ? &moving : &zooming;
        shot->values[i] = to->values[i] - by->drag * (to->values[i] - from->values[i]) +
                          by->kept * (shot->values[i] - from->values[i]);
    }
}

/* `turned` is how far the goal has turned with its target in the step. */
static void turn(gas_camera *camera, const gasi_scene *scene, double turned, gas_time time) {
    const gas_camera_settings *settings = &scene->intent.settings;
    const double speed =
        scene->turns && settings->turn_dead_zone > 0 ? scene->followed->turn_rate : 0;
    const decay by =
        decay_behind_zone(settings->turn_smoothing, gas_to_seconds(time), turned, speed);
    const float kept = (float)by.kept;
    const gas_quat from = gasi_turned_by(scene->rig, camera->goal.rotation, -turned);
    gas_quat *rotation = &camera->smoothed.rotation;
    /* Floats would otherwise hover about the goal for ever. */
    const bool there = kept * gas_quat_angle(*rotation, from) < 1e-6F;
    if (kept < 1) *rotation = there ? from : gas_quat_slerp(from, *rotation, kept);
    *rotation = gasi_turned_by(scene->rig, *rotation, turned * (1 - by.drag));
}

static gas_time shorter(gas_time a, gas_time b) {
    return a < b ? a : b;
}

/* The goal stands still between refits, and jumps at each. */
static void chase_throttled(gas_camera *camera, const gasi_scene *scene, gas_time slice,
                            gas_time left) {
    const gas_camera_settings *settings = &scene->intent.settings;
    const gas_camera_shot from = camera->goal;
    const gas_time since = camera->since_refit + slice;
    camera->since_refit = since % settings->refit_interval;
    if (since > settings->refit_interval) gasi_aim(camera, scene, left + camera->since_refit);
    smooth(camera, scene, &from, slice);
    if (since != settings->refit_interval) return;
    gasi_aim(camera, scene, left);
    smooth(camera, scene, &camera->goal, 0);
}

void gasi_chase(gas_camera *camera, const gasi_scene *scene, gas_time time) {
    const gas_camera_settings *settings = &scene->intent.settings;
    const gas_time interval = scene->intent.groups ? settings->refit_interval : 0;
    gas_time left = time;
    if (!interval) gasi_aim(camera, scene, left);
    const double heading = camera->heading;
    camera->since_refit = interval ? camera->since_refit % interval : 0;
    for (int slices = 0; left || !slices; slices++) {
        gas_time slice = left;
        if (slices < MOST_SLICES && interval)
            slice = shorter(slice, interval - camera->since_refit);
        else if (slices < MOST_SLICES && scene->intent.groups && gasi_any_fading(camera))
            slice = shorter(slice, FADE_SLICE - camera->since_slice % FADE_SLICE);
        left -= slice;
        camera->since_slice = (camera->since_slice + slice) % FADE_SLICE;
        gasi_fade_members(camera, slice, settings->fade);
        if (interval) {
            chase_throttled(camera, scene, slice, left);
        } else {
            const gas_camera_shot from = camera->goal;
            gasi_aim(camera, scene, left);
            smooth(camera, scene, &from, slice);
        }
    }
    turn(camera, scene, scene->turns ? gasi_least_turn(camera->heading - heading) : 0, time);
}
