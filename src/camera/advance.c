/* One step of a camera, from its targets to its view. */
#include "camera/camera.h"

static bool accept_step(const gas_camera_step *step, gas_error *error) {
    return gasi_accept_span("time", step->time, error) &&
           (step->aspect == 0 || gasi_accept_number("aspect", step->aspect, 0.001F, 1000, error)) &&
           gasi_accept_point("direction", step->direction, error) &&
           gasi_accept_number("zoom", step->zoom, 0, 1e6F, error) &&
           gasi_accept_span("master_blend", step->master_blend, error) &&
           (!step->master || gasi_accept_view(step->master, error));
}

static void take_targets(gas_camera *camera, const gas_camera_rig *rig,
                         const gasi_targets *targets) {
    const gasi_intent before = gasi_intent_of(camera, rig);
    gasi_update_members(camera, targets);
    /* With no fade, smoothing alone carries the camera to its new target. */
    if (before.settings.fade && targets->count && !camera->changed)
        gasi_blend_from(camera, rig, &before, before.settings.fade);
    gasi_sense_volumes(camera, rig);
    if (targets->count && !camera->has_framed) {
        camera->has_framed = true;
        if (!camera->shows_cut && !camera->shows_master) gasi_ask_blend(camera, 0);
    }
}

static void take_master(gas_camera *camera, const gas_camera_step *step) {
    const bool given = step->master != NULL;
    if (given != camera->shows_master)
        gasi_ask_blend(camera, step->master_blend);
    else if (given && step->master->cuts != camera->master_cuts)
        gasi_ask_blend(camera, 0);
    camera->shows_master = given;
    camera->master_cuts = given ? step->master->cuts : 0;
}

static gasi_scene scene_of(const gas_camera *camera, const gas_camera_rig *rig,
                           const gas_camera_step *step) {
    gasi_scene scene = {.rig = rig,
                        .intent = gasi_intent_of(camera, rig),
                        .aspect = step->aspect > 0 ? step->aspect : 16.0 / 9,
                        .zoom = step->zoom > 0 ? step->zoom : 1};
    const bool steered = gas_vec3_length(step->direction) > 0;
    scene.rotation =
        gas_quat_look(rig->desc.own_forward, rig->desc.own_up,
                      steered ? step->direction : scene.intent.settings.direction, rig->desc.up);
    return scene;
}

static gas_camera_shot shot_of(const gas_view *view, const gas_camera_settings *settings) {
    gas_camera_shot shot = {.rotation = gas_quat_normalize(view->rotation)};
    gasi_set_focus(&shot, gasi_widen(view->position));
    shot.values[GASI_SIZE] = view->size > 0 ? view->size : settings->size;
    shot.values[GASI_ANGLE] =
        view->field_of_view > 0 ? view->field_of_view : settings->field_of_view;
    return shot;
}

/* What would be shown with no blend. It also reports the limits. */
static gas_camera_shot source_shot(gas_camera *camera, const gasi_scene *scene,
                                   const gas_view *master, gas_time ago) {
    camera->limits = 0;
    if (master) return shot_of(master, &scene->intent.settings);
    if (camera->shows_cut) return shot_of(&camera->cut_view, &scene->intent.settings);
    gas_camera_shot shot = camera->smoothed;
    camera->limits = camera->member_count ? camera->goal_limits : 0;
    if (scene->intent.groups && scene->intent.settings.never_lags &&
        !gasi_hold_members(camera, scene, ago, &shot))
        camera->limits |= GAS_CAMERA_AT_MAX;
    return shot;
}

/* The new shot takes over at once, and the blend is an offset from it that dies away. So the camera
 * keeps up with a running target all through, and a blend can start in the middle of another. */
static void begin_blend(gas_camera *camera, const gasi_scene *scene, const gas_camera_step *step) {
    const gas_time duration = camera->started ? camera->next_blend : 0;
    const gasi_wide lag =
        gasi_wide_sub(gasi_focus_of(&camera->smoothed), gasi_focus_of(&camera->goal));
    if (!duration) gasi_fade_members(camera, 0, 0);
    gasi_aim(camera, scene, step->time);
    camera->since_refit = 0;
    camera->smoothed = camera->goal;
    /* Having to build its lag up again would make it stumble. */
    if (duration && scene->intent.settings.smoothing > 0)
        gasi_set_focus(&camera->smoothed, gasi_wide_add(gasi_focus_of(&camera->goal), lag));

    const gas_camera_shot source = source_shot(camera, scene, step->master, step->time);
    for (size_t i = 0; i < GASI_SHOT_VALUES; i++)
        camera->blend_offset.values[i] = camera->shown.values[i] - source.values[i];
    camera->blend_offset.rotation =
        gas_quat_multiply(camera->shown.rotation, gas_quat_conjugate(source.rotation));
    camera->blend_elapsed = 0;
    camera->blend_duration = duration;
    camera->view.cuts += !duration;
    camera->started = true;
    camera->changed = false;
    camera->next_blend = 0;
}

static void add_blend(gas_camera *camera, gas_time time) {
    gas_camera_shot *shot = &camera->shown;
    camera->blend_elapsed += time;
    if (camera->blend_elapsed >= camera->blend_duration) {
        camera->blend_offset = (gas_camera_shot){0};
        camera->blend_elapsed = camera->blend_duration = 0;
        return;
    }
    const double left =
        1 - gasi_ease((double)camera->blend_elapsed / (double)camera->blend_duration);
    for (size_t i = 0; i < GASI_SHOT_VALUES; i++)
        shot->values[i] += left * camera->blend_offset.values[i];
    const gas_quat offset =
        gas_quat_slerp(gas_quat_identity(), camera->blend_offset.rotation, (float)left);
    shot->rotation = gas_quat_normalize(gas_quat_multiply(offset, shot->rotation));
}

/* A blend's offset can outweigh a source that has zoomed in since. */
static void keep_drawable(double *values) {
    values[GASI_SIZE] = gasi_within(values[GASI_SIZE], 1 / GAS_MAX_COORDINATE, HUGE_VAL);
    values[GASI_ANGLE] = gasi_within(values[GASI_ANGLE], GASI_MIN_FIELD, GASI_MAX_FIELD);
}

static void write_view(gas_camera *camera, const gasi_scene *scene, gas_time time) {
    const gas_camera_shot *shot = &camera->shown;
    const gasi_lens lens = gasi_lens_of(scene, shot, 0);
    gas_view *view = &camera->view;
    view->position = gasi_narrow(
        gasi_wide_step(gasi_focus_of(shot), lens.forward, -shot->values[GASI_DISTANCE]));
    view->rotation = shot->rotation;
    view->field_of_view = lens.orthographic ? 0 : (float)shot->values[GASI_ANGLE];
    view->size = lens.orthographic ? (float)shot->values[GASI_SIZE] : 0;
    gasi_shake_view(camera, &lens, time);
}

gas_status gas_camera_advance(gas_camera *camera, const gas_camera_rig *rig,
                              const gas_camera_step *step, gas_error *error) {
    const gas_camera_step input = *GASI_OR_ZEROED(gas_camera_step, step);
    if (!accept_step(&input, error)) return GAS_ERROR_BAD_NUMBER;
    gasi_targets targets;
    gas_status status = gasi_read_targets(&input, &targets, error);
    if (status == GAS_OK) status = gasi_check_change(camera, rig, 0, error);
    if (status != GAS_OK) return status;

    take_master(camera, &input);
    take_targets(camera, rig, &targets);
    const gasi_scene scene = scene_of(camera, rig, &input);
    gasi_fade_members(camera, 0, scene.intent.settings.fade);
    if (camera->changed || !camera->started) begin_blend(camera, &scene, &input);
    gasi_chase(camera, &scene, input.time);
    camera->shown = source_shot(camera, &scene, input.master, 0);
    add_blend(camera, input.time);
    keep_drawable(camera->shown.values);
    gasi_find_left_out(camera, &scene);
    write_view(camera, &scene, input.time);
    return GAS_OK;
}
