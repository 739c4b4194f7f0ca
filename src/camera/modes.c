/* Modes and the main target, and telling when a change calls for a blend. */
#include "camera/camera.h"

gas_camera_mode gasi_own_mode(const gas_camera *camera, const gas_camera_rig *rig) {
    if (camera->mode) return (gas_camera_mode)camera->mode;
    return rig->base.mode ? rig->base.mode : GAS_CAMERA_FOLLOW;
}

void gasi_set_own_mode(gas_camera *camera, const gas_camera_rig *rig, gas_camera_mode mode) {
    const gas_camera_mode before = gasi_own_mode(camera, rig);
    camera->mode = (uint8_t)mode;
    if (gasi_own_mode(camera, rig) != before) camera->previous_mode = (uint8_t)before;
}

gasi_intent gasi_intent_of(const gas_camera *camera, const gas_camera_rig *rig) {
    gasi_intent intent;
    gasi_find_in_force(camera, rig, &intent);
    intent.groups = intent.settings.mode == GAS_CAMERA_GROUP &&
                    gasi_living_count(camera) > (intent.settings.follows_one ? 1U : 0U);
    intent.followed = intent.groups ? 0 : camera->main_target;
    return intent;
}

void gasi_blend_from(gas_camera *camera, const gas_camera_rig *rig, const gasi_intent *before,
                     gas_time blend) {
    if (camera->shows_cut || camera->shows_master) return;
    const gasi_intent now = gasi_intent_of(camera, rig);
    if (now.groups != before->groups || now.followed != before->followed ||
        !gasi_same_settings(&now.settings, &before->settings) ||
        !gasi_same_numbers(&now.numbers, &before->numbers))
        gasi_ask_blend(camera, blend);
}

gas_status gas_camera_set_mode(gas_camera *camera, const gas_camera_rig *rig, gas_camera_mode mode,
                               gas_time blend, gas_error *error) {
    if ((unsigned)mode > GAS_CAMERA_GROUP)
        return gasi_set_error(error, GAS_ERROR_INVALID,
                              "the mode is %d, which is not one of its choices", (int)mode);
    const gas_status status = gasi_check_change(camera, rig, blend, error);
    if (status != GAS_OK) return status;
    const gasi_intent before = gasi_intent_of(camera, rig);
    gasi_set_own_mode(camera, rig, mode);
    gasi_blend_from(camera, rig, &before, blend);
    return GAS_OK;
}

gas_status gas_camera_toggle_mode(gas_camera *camera, const gas_camera_rig *rig, gas_time blend,
                                  gas_error *error) {
    const gas_status status = gasi_check_change(camera, rig, blend, error);
    if (status != GAS_OK) return status;
    const bool groups = gasi_own_mode(camera, rig) == GAS_CAMERA_GROUP;
    return gas_camera_set_mode(camera, rig, groups ? GAS_CAMERA_FOLLOW : GAS_CAMERA_GROUP, blend,
                               error);
}

gas_status gas_camera_return_mode(gas_camera *camera, const gas_camera_rig *rig, gas_time blend,
                                  gas_error *error) {
    const gas_status status = gasi_check_camera(camera, error);
    if (status != GAS_OK) return status;
    return gas_camera_set_mode(camera, rig, (gas_camera_mode)camera->previous_mode, blend, error);
}

gas_status gas_camera_set_main(gas_camera *camera, const gas_camera_rig *rig, uint64_t key,
                               gas_time blend, gas_error *error) {
    const gas_status status = gasi_check_change(camera, rig, blend, error);
    if (status != GAS_OK) return status;
    const size_t index = gasi_member_index(camera, key);
    if (index == camera->member_count || camera->member_leaving[index])
        return gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME,
                              "the key %llu was not a target in the last step",
                              (unsigned long long)key);
    const gasi_intent before = gasi_intent_of(camera, rig);
    camera->main_target = key;
    gasi_blend_from(camera, rig, &before, blend);
    return GAS_OK;
}

gas_status gas_camera_read_settings(const gas_camera *camera, const gas_camera_rig *rig,
                                    gas_camera_settings *settings, gas_error *error) {
    if (!settings)
        return gasi_set_error(error, GAS_ERROR_NULL, "the place for the settings is null");
    const gas_status status = gasi_check_change(camera, rig, 0, error);
    if (status != GAS_OK) return status;
    *settings = gasi_intent_of(camera, rig).settings;
    return GAS_OK;
}
