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

static decay decay_of(double rate, gas_time time) {
    if (rate == 0) return (decay){0, 0};
    const double exponent = rate * gas_to_seconds(time);
    const double kept = gas_exp(-exponent);
    return (decay){kept, exponent > 1e-5 ? (1 - kept) / exponent : 1 - exponent / 2};
}

static void smooth(gas_camera *camera, const gas_camera_settings *settings,
                   const gas_camera_shot *from, gas_time time) {
    const decay moving = decay_of(settings->smoothing, time);
    const decay zooming = decay_of(settings->zoom_smoothing, time);
    const gas_camera_shot *to = &camera->goal;
    gas_camera_shot *shot = &camera->smoothed;
    for (size_t i = 0; i < GASI_SHOT_VALUES; i++) {
        const decay *by = i < GASI_DISTANCE ? &moving : &zooming;
        shot->values[i] = to->values[i] - by->drag * (to->values[i] - from->values[i]) +
                          by->kept * (shot->values[i] - from->values[i]);
    }
}

static void turn(gas_camera *camera, const gas_camera_settings *settings, gas_time time) {
    const float kept = (float)decay_of(settings->smoothing, time).kept;
    const gas_quat goal = camera->goal.rotation;
    gas_quat *rotation = &camera->smoothed.rotation;
    if (kept == 1) return;
    /* Floats would otherwise hover about the goal for ever. */
    const bool there = kept * gas_quat_angle(*rotation, goal) < 1e-6F;
    *rotation = there ? goal : gas_quat_slerp(goal, *rotation, kept);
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
    smooth(camera, settings, &from, slice);
    if (since != settings->refit_interval) return;
    gasi_aim(camera, scene, left);
    smooth(camera, settings, &camera->goal, 0);
}

void gasi_chase(gas_camera *camera, const gasi_scene *scene, gas_time time) {
    const gas_camera_settings *settings = &scene->intent.settings;
    const gas_time interval = scene->intent.groups ? settings->refit_interval : 0;
    gas_time left = time;
    if (!interval) gasi_aim(camera, scene, left);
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
            smooth(camera, settings, &from, slice);
        }
    }
    turn(camera, settings, time);
}
