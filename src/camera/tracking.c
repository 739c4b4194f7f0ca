/* Tracking the followed target: its heading, and the dead zones. A dead zone is like the slack in a
 * gear. Its centre stays put until the target reaches an edge, and is then dragged along. */
#include "camera/camera.h"

void gasi_level_axes(const gas_camera_rig *rig, gas_quat rotation, gasi_wide *axes) {
    const gas_vec3 own_across = gas_vec3_cross(rig->desc.own_up, rig->desc.own_forward);
    const gasi_wide up = gasi_wide_unit(gasi_widen(rig->desc.up));
    gasi_wide across = gasi_wide_square_to(up, gasi_widen(gas_quat_rotate(rotation, own_across)));
    if (gasi_wide_is_zero(across)) across = gasi_wide_any_square_to(up);
    axes[0] = across;
    axes[1] = up;
    axes[2] = gasi_wide_cross(across, up);
}

/* How far a gap reaches past a zone. */
static double beyond(double gap, double zone) {
    return gap - gasi_within(gap, -zone, zone);
}

gasi_wide gasi_track_focus(gas_camera *camera, const gasi_scene *scene, gasi_wide focus) {
    const gas_camera_axes *zone = &scene->intent.settings.dead_zone;
    gasi_wide centre = focus;
    if (camera->has_zone && gasi_has_any_axis(zone)) {
        gasi_wide axes[GASI_AXES];
        gasi_level_axes(scene->rig, camera->goal.rotation, axes);
        centre = gasi_wide_at(camera->zone_centre);
        const gasi_wide gap = gasi_wide_sub(focus, centre);
        for (size_t i = 0; i < GASI_AXES; i++)
            centre = gasi_wide_step(centre, axes[i],
                                    beyond(gasi_wide_dot(gap, axes[i]), gasi_on_axis(zone, i)));
    }
    camera->has_zone = scene->followed != NULL;
    gasi_put_wide(camera->zone_centre, centre);
    return centre;
}

double gasi_least_turn(double angle) {
    return gasi_within(angle - 2 * GAS_PI * floor(angle / (2 * GAS_PI) + 0.5), -GAS_PI, GAS_PI);
}

bool gasi_heading_of(const gas_camera_rig *rig, gas_vec3 facing, double *heading) {
    const gasi_wide up = gasi_wide_unit(gasi_widen(rig->desc.up));
    const gasi_wide level = gasi_wide_square_to(up, gasi_wide_unit(gasi_widen(facing)));
    if (gasi_wide_is_zero(level)) return false;
    gasi_wide start = gasi_wide_square_to(up, gasi_widen(rig->desc.own_forward));
    /* An unturned camera that looks straight down has the way ahead at the top of its picture. */
    if (gasi_wide_is_zero(start)) start = gasi_widen(rig->desc.own_up);
    *heading =
        gas_atan2(gasi_wide_dot(gasi_wide_cross(start, level), up), gasi_wide_dot(start, level));
    return true;
}

gas_quat gasi_turned_by(const gas_camera_rig *rig, gas_quat rotation, double heading) {
    if (heading == 0) return rotation;
    return gas_quat_normalize(
        gas_quat_multiply(gas_quat_from_axis_angle(rig->desc.up, (float)heading), rotation));
}

gas_quat gasi_track_heading(gas_camera *camera, const gasi_scene *scene, gas_time ago) {
    if (!scene->turns) {
        camera->has_heading = false;
        camera->heading = 0;
        return scene->rotation;
    }
    double wanted = 0;
    if (gasi_heading_of(scene->rig, scene->followed->facing, &wanted)) {
        wanted -= scene->followed->turn_rate * gas_to_seconds(ago);
        const double gap = gasi_least_turn(wanted - camera->heading);
        const double zone = camera->has_heading ? scene->intent.settings.turn_dead_zone : 0;
        camera->heading = gasi_least_turn(camera->heading + beyond(gap, zone));
        camera->has_heading = true;
    }
    return gasi_turned_by(scene->rig, scene->rotation, camera->heading);
}
