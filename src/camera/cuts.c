/* Showing a view of the host's in place of the camera's own. */
#include "camera/camera.h"

bool gasi_accept_view(const gas_view *view, gas_error *error) {
    const gas_quat turn = view->rotation;
    for (size_t i = 0; i < GAS_MAX_CAMERA_NUMBERS && view->numbers.keys[i]; i++)
        if (!gasi_accept_number("a number of the view's", view->numbers.values[i],
                                -GAS_MAX_COORDINATE, GAS_MAX_COORDINATE, error))
            return false;
    return gasi_accept_point("the view's position", view->position, error) &&
           gasi_accept_point("the view's rotation", (gas_vec3){turn.x, turn.y, turn.z}, error) &&
           gasi_accept_point("the view's rotation", (gas_vec3){turn.w, 0, 0}, error) &&
           gasi_accept_length("the view's size", view->size, error) &&
           (view->field_of_view == 0 ||
            gasi_accept_number("the view's field_of_view", view->field_of_view, GASI_MIN_FIELD,
                               GASI_MAX_FIELD, error));
}

/* A master hides what happens beneath it. */
static void show_cut(gas_camera *camera, bool shows, gas_view view, gas_time blend) {
    camera->shows_cut = shows;
    camera->cut_view = view;
    if (!camera->shows_master) gasi_ask_blend(camera, blend);
}

gas_status gas_camera_cut(gas_camera *camera, const gas_view *view, gas_time blend,
                          gas_error *error) {
    if (!view) return gasi_set_error(error, GAS_ERROR_NULL, "the view is null");
    if (!gasi_accept_view(view, error)) return GAS_ERROR_BAD_NUMBER;
    if (!gasi_accept_span("the blend", blend, error)) return GAS_ERROR_BAD_NUMBER;
    const gas_status status = gasi_check_camera(camera, error);
    if (status == GAS_OK) show_cut(camera, true, *view, blend);
    return status;
}

gas_status gas_camera_move_cut(gas_camera *camera, const gas_view *view, gas_error *error) {
    if (!view) return gasi_set_error(error, GAS_ERROR_NULL, "the view is null");
    if (!gasi_accept_view(view, error)) return GAS_ERROR_BAD_NUMBER;
    const gas_status status = gasi_check_camera(camera, error);
    if (status != GAS_OK) return status;
    if (!camera->shows_cut)
        return gasi_set_error(error, GAS_ERROR_INVALID, "no cut is showing; call gas_camera_cut");
    camera->cut_view = *view;
    return GAS_OK;
}

gas_status gas_camera_release(gas_camera *camera, gas_time blend, gas_error *error) {
    if (!gasi_accept_span("the blend", blend, error)) return GAS_ERROR_BAD_NUMBER;
    const gas_status status = gasi_check_camera(camera, error);
    if (status == GAS_OK && camera->shows_cut) show_cut(camera, false, (gas_view){0}, blend);
    return status;
}

/* As it was before its first step, so that no change in the same step can turn this into a blend.
 */
gas_status gas_camera_snap(gas_camera *camera, gas_error *error) {
    const gas_status status = gasi_check_camera(camera, error);
    if (status == GAS_OK) camera->started = false;
    return status;
}
