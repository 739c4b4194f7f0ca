/* Showing a view of the host's in place of the camera's own. */
#include "camera/camera.h"

void gasi_check_view(gasi_checker *checker, const gas_view *view) {
    gasi_check_given(checker, "the view", view);
    if (!view) return;
    gasi_check_vector(checker, "the view's position", view->position);
    gasi_check_rotation(checker, "the view's rotation", view->rotation);
    gasi_check_length(checker, "the view's size", view->size);
    if (view->field_of_view != 0)
        gasi_check_range(checker, "the view's field_of_view", view->field_of_view, GASI_MIN_FIELD,
                         GASI_MAX_FIELD);
}

/* A master hides what happens beneath it. */
static void show_cut(gas_camera *camera, bool shows, gas_view view, gas_time blend) {
    camera->shows_cut = shows;
    camera->cut_view = view;
    if (!camera->shows_master) gasi_ask_blend(camera, blend);
}

gas_status gas_camera_cut(gas_camera *camera, const gas_view *view, gas_time blend,
                          gas_error *error) {
    gasi_checker checker = {.error = error};
    gasi_check_view(&checker, view);
    gasi_check_time(&checker, "the blend", blend);
    if (gasi_check_camera(&checker, camera)) show_cut(camera, true, *view, blend);
    return checker.status;
}

gas_status gas_camera_move_cut(gas_camera *camera, const gas_view *view, gas_error *error) {
    gasi_checker checker = {.error = error};
    gasi_check_view(&checker, view);
    if (!gasi_check_camera(&checker, camera)) return checker.status;
    if (!camera->shows_cut)
        return gasi_set_error(error, GAS_ERROR_INVALID, "no cut is showing; call gas_camera_cut");
    camera->cut_view = *view;
    return GAS_OK;
}

gas_status gas_camera_release(gas_camera *camera, gas_time blend, gas_error *error) {
    gasi_checker checker = {.error = error};
    gasi_check_time(&checker, "the blend", blend);
    if (gasi_check_camera(&checker, camera) && camera->shows_cut)
        show_cut(camera, false, (gas_view){0}, blend);
    return checker.status;
}

/* As it was before its first step, so that no change in the same step can turn this into a blend.
 */
gas_status gas_camera_snap(gas_camera *camera, gas_error *error) {
    gasi_checker checker = {.error = error};
    if (gasi_check_camera(&checker, camera)) camera->started = false;
    return checker.status;
}
