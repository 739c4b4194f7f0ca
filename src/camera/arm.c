/* The spring arm. It runs from the main target itself, since a focus that leads or lags may be
 * inside a wall. What it has lost is kept as a share, so that in the open it adds no lag to a zoom.
 */
#include "camera/camera.h"

void gasi_reset_arm(gas_camera *camera) {
    camera->shortening = 0;
    gasi_put_wide(camera->arm_shift, (gasi_wide){0, 0, 0});
}

/* The share of the way that lies past the first scenery. */
static double share_blocked(const gasi_scene *scene, gasi_wide from, gasi_wide to) {
    const gas_camera_step *step = scene->step;
    const float radius = scene->intent.settings.arm_radius;
    const gas_vec3 start = gasi_narrow_to_finite(from);
    const gas_vec3 end = gasi_narrow_to_finite(to);
    const double length = gasi_wide_distance(gasi_widen(start), gasi_widen(end));
    if (!step->sweep || radius == 0 || length == 0) return 0;
    const double share =
        gasi_within(1 - step->sweep(start, end, radius, step->user) / length, 0, 1);
    /* The host's idea of the whole way is a float. */
    return share > 1e-6 ? share : 0;
}

bool gasi_move_arm(gas_camera *camera, const gasi_scene *scene, const gas_camera_shot *shot,
                   gas_time ago, gas_time time) {
    const gas_camera_settings *settings = &scene->intent.settings;
    if (settings->arm_radius == 0 && camera->shortening == 0) return false;
    const size_t leader = gasi_member_index(camera, camera->main_target);
    if (leader == camera->member_count) return false; /* The view holds. */

    const gasi_wide root =
        gasi_wide_step(gasi_member_position(camera, leader, ago), gasi_widen(scene->rig->desc.up),
                       scene->followed ? settings->height : 0);
    const gasi_lens lens = gasi_lens_of(scene, shot, 0);
    const gasi_wide eye = gasi_eye_of(shot, &lens);
    const double blocked = share_blocked(scene, root, eye);
    const double slack = gasi_within(camera->shortening - blocked, 0, 1) *
                         gas_exp(-settings->arm_recovery * gas_to_seconds(time));
    camera->shortening = blocked + (slack > 1e-9 ? slack : 0);
    gasi_put_wide(camera->arm_shift, gasi_wide_scale(gasi_wide_sub(root, eye), camera->shortening));
    return blocked > 0;
}
