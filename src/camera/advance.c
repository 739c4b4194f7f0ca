/* One step of a camera, from its targets to its view. */
#include "camera/camera.h"

bool gasi_accept_players(float field_of_view, float shake_strength, gas_error *error) {
    return (field_of_view == 0 || gasi_accept_number("field_of_view", field_of_view, GASI_MIN_FIELD,
                                                     GASI_MAX_FIELD, error)) &&
           gasi_accept_number("shake_strength", shake_strength, 0, GASI_MAX_SHAKE_STRENGTH, error);
}

static bool accept_step(const gas_camera_step *step, gas_error *error) {
    return gasi_accept_span("time", step->time, error) &&
           (step->aspect == 0 || gasi_accept_number("aspect", step->aspect, 0.001F, 1000, error)) &&
           gasi_accept_point("direction", step->direction, error) &&
           gasi_accept_number("zoom", step->zoom, 0, 1e6F, error) &&
           gasi_accept_span("master_blend", step->master_blend, error) &&
           gasi_accept_players(step->field_of_view, step->shake_strength, error) &&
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
                           const gas_camera_step *step, const gasi_targets *targets) {
    gasi_scene scene = {.rig = rig,
                        .step = step,
                        .intent = gasi_intent_of(camera, rig),
                        .aspect = step->aspect > 0 ? step->aspect : 16.0 / 9,
                        .zoom = step->zoom > 0 ? step->zoom : 1};
    gas_camera_settings *settings = &scene.intent.settings;
    settings->field_of_view = gasi_widen_field(rig, settings->field_of_view, step->field_of_view);
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i].key == scene.intent.followed) scene.followed = &targets->items[i];
    const bool steered = gas_vec3_length(step->direction) > 0;
    scene.turns = scene.followed && settings->turns_with_target && !steered;
    scene.rotation = gas_quat_look(rig->desc.own_forward, rig->desc.own_up,
                                   steered ? step->direction : settings->direction, rig->desc.up);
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

/* NULL if the camera's own shot is showing. */
static const gas_view *stand_in_of(const gas_camera *camera, const gasi_scene *scene) {
    if (scene->step->master) return scene->step->master;
    return camera->shows_cut ? &camera->cut_view : NULL;
}

static void put_offset_into_focus(gas_camera_shot *shot) {
    const gasi_wide offset = gasi_wide_at(&shot->values[GASI_OFFSET]);
    if (gasi_wide_is_zero(offset)) return;
    gasi_move_focus(shot, gasi_widen(gas_quat_rotate(shot->rotation, gasi_narrow(offset))));
    gasi_put_wide(&shot->values[GASI_OFFSET], (gasi_wide){0, 0, 0});
}

/* What would be shown with no blend. It also reports the limits. */
static gas_camera_shot source_shot(gas_camera *camera, const gasi_scene *scene, gas_time ago) {
    camera->limits = 0;
    const gas_view *stand_in = stand_in_of(camera, scene);
    if (stand_in) return shot_of(stand_in, &scene->intent.settings);
    gas_camera_shot shot = camera->smoothed;
    put_offset_into_focus(&shot);
    camera->limits = camera->member_count ? camera->goal_limits : 0;
    if (scene->intent.groups && scene->intent.settings.never_lags &&
        !gasi_hold_members(camera, scene, ago, &shot))
        camera->limits |= GAS_CAMERA_AT_MAX;
    return shot;
}

static gas_view_numbers source_numbers(const gas_camera *camera, const gasi_scene *scene) {
    gas_view_numbers numbers = scene->intent.numbers;
    const gas_view *stand_in = stand_in_of(camera, scene);
    if (stand_in) gasi_set_numbers(&numbers, &stand_in->numbers);
    return numbers;
}

/* Between two shots of the camera's own, the arm works on the blend, which so keeps out of walls. A
 * cut or a master may well be behind one, so then the blend is between ends that have their arms.
 */
static void part_arm_from_blend(gas_camera *camera, const gasi_scene *scene,
                                gas_camera_shot *source) {
    const bool is_own = !stand_in_of(camera, scene);
    if (is_own && !camera->arm_ignores_blend) return;
    camera->arm_ignores_blend = true;
    gasi_move_focus(&camera->shown, gasi_wide_at(camera->arm_shift));
    gasi_reset_arm(camera);
    if (is_own) gasi_move_arm(camera, scene, source, scene->step->time, 0);
    gasi_move_focus(source, gasi_wide_at(camera->arm_shift));
}

/* The new shot takes over at once, and the blend is an offset from it that dies away. So the camera
 * keeps up with a running target all through, and a blend can start in the middle of another. */
static void begin_blend(gas_camera *camera, const gasi_scene *scene) {
    const gas_camera_step *step = scene->step;
    const gas_time duration = camera->started ? camera->next_blend : 0;
    const gasi_wide lag =
        gasi_wide_sub(gasi_focus_of(&camera->smoothed), gasi_focus_of(&camera->goal));
    if (!duration) {
        gasi_fade_members(camera, 0, 0);
        camera->has_zone = camera->has_heading = false;
        gasi_reset_arm(camera);
    }
    gasi_aim(camera, scene, step->time);
    camera->since_refit = 0;
    camera->smoothed = camera->goal;
    /* Having to build its lag up again would make it stumble. */
    if (duration && gasi_has_any_axis(&scene->intent.settings.axis_smoothing))
        gasi_set_focus(&camera->smoothed, gasi_wide_add(gasi_focus_of(&camera->goal), lag));

    gas_camera_shot source = source_shot(camera, scene, step->time);
    part_arm_from_blend(camera, scene, &source);
    for (size_t i = 0; i < GASI_SHOT_VALUES; i++)
        camera->blend_offset.values[i] = camera->shown.values[i] - source.values[i];
    camera->blend_offset.rotation =
        gas_quat_multiply(camera->shown.rotation, gas_quat_conjugate(source.rotation));
    const gas_view_numbers numbers = source_numbers(camera, scene);
    camera->blend_numbers = camera->view.numbers;
    gasi_add_numbers(&camera->blend_numbers, &numbers, -1);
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
        memset(&camera->blend_numbers, 0, sizeof camera->blend_numbers);
        camera->blend_elapsed = camera->blend_duration = 0;
        return;
    }
    const double left =
        1 - gasi_ease((double)camera->blend_elapsed / (double)camera->blend_duration);
    for (size_t i = 0; i < GASI_SHOT_VALUES; i++)
        shot->values[i] += left * camera->blend_offset.values[i];
    gasi_add_numbers(&camera->view.numbers, &camera->blend_numbers, left);
    const gas_quat offset =
        gas_quat_slerp(gas_quat_identity(), camera->blend_offset.rotation, (float)left);
    shot->rotation = gas_quat_normalize(gas_quat_multiply(offset, shot->rotation));
}

/* A blend's offset can outweigh a source that has zoomed in since. */
static void keep_drawable(double *values) {
    values[GASI_SIZE] = gasi_within(values[GASI_SIZE], 1 / GAS_MAX_COORDINATE, HUGE_VAL);
    values[GASI_ANGLE] = gasi_within(values[GASI_ANGLE], GASI_MIN_FIELD, GASI_MAX_FIELD);
}

/* Gives the shot that is shown, with its arm. */
static gas_camera_shot show(gas_camera *camera, const gasi_scene *scene) {
    const gas_time time = scene->step->time;
    const gas_camera_shot source = source_shot(camera, scene, 0);
    camera->shown = source;
    camera->view.numbers = source_numbers(camera, scene);
    add_blend(camera, time);
    keep_drawable(camera->shown.values);
    gas_camera_shot shot = camera->shown;
    if (stand_in_of(camera, scene)) return shot;
    if (!camera->blend_duration) camera->arm_ignores_blend = false;
    if (gasi_move_arm(camera, scene, camera->arm_ignores_blend ? &source : &shot, 0, time))
        camera->limits |= GAS_CAMERA_BLOCKED;
    gasi_move_focus(&shot, gasi_wide_at(camera->arm_shift));
    return shot;
}

static void write_view(gas_camera *camera, const gasi_scene *scene, const gas_camera_shot *shot) {
    const gas_camera_step *step = scene->step;
    const gasi_lens lens = gasi_lens_of(scene, shot, 0);
    gas_view *view = &camera->view;
    view->position = gasi_narrow(gasi_eye_of(shot, &lens));
    view->rotation = shot->rotation;
    view->field_of_view = lens.orthographic ? 0 : (float)shot->values[GASI_ANGLE];
    view->size = lens.orthographic ? (float)shot->values[GASI_SIZE] : 0;
    const float strength = step->shake_strength > 0 ? step->shake_strength : 1;
    gasi_shake_view(camera, &lens, step->time, step->no_shake ? 0 : strength);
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
    const gasi_scene scene = scene_of(camera, rig, &input, &targets);
    gasi_fade_members(camera, 0, scene.intent.settings.fade);
    if (camera->changed || !camera->started) begin_blend(camera, &scene);
    gasi_chase(camera, &scene, input.time);
    const gas_camera_shot shot = show(camera, &scene);
    gasi_find_left_out(camera, &scene, &shot);
    write_view(camera, &scene, &shot);
    return GAS_OK;
}
