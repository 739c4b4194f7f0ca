/* A camera's settings, taken one by one. Their rows say where each is. */
#include "camera/rig.h"

static bool check_order(const float *least, float most, gasi_verdict *verdict) {
    if (most > 0 && *least > most)
        return gasi_blame(verdict, least, GAS_ERROR_INVALID, "it is above its maximum");
    return true;
}

static bool check_bounds(const gas_camera_bounds *bounds, gasi_verdict *verdict) {
    const bool is_above[] = {bounds->low.x > bounds->high.x, bounds->low.y > bounds->high.y,
                             bounds->low.z > bounds->high.z};
    for (size_t axis = 0; axis < GASI_COUNT(is_above); axis++)
        if (is_above[axis])
            return gasi_blame(verdict, &bounds->low, GAS_ERROR_INVALID,
                              "its %c is above that of `high`", "xyz"[axis]);
    return true;
}

bool gasi_check_limits(const gas_camera_settings *settings, gasi_verdict *verdict) {
    if (!settings) return true;
    return check_order(&settings->min_distance, settings->max_distance, verdict) &&
           check_order(&settings->min_size, settings->max_size, verdict) &&
           check_bounds(&settings->bounds, verdict);
}

static gasi_setting_set set_of(const gasi_key *setting) {
    return 1U << (setting - GASI_CAMERA_SETTINGS_KEYS.rows);
}

gasi_setting_set gasi_settings_given(const gas_camera_settings *settings) {
    gasi_setting_set set = 0;
    GASI_EACH_KEY(setting, &GASI_CAMERA_SETTINGS_KEYS)
        if (gasi_has_key(setting, settings)) set |= set_of(setting);
    return set;
}

gasi_setting_set gasi_setting_named(gasi_slice name) {
    GASI_EACH_KEY(setting, &GASI_CAMERA_SETTINGS_KEYS)
        if (gasi_slice_is(name, setting->name)) return set_of(setting);
    return 0;
}

bool gasi_same_settings(const gas_camera_settings *a, const gas_camera_settings *b) {
    const char *first = (const char *)a;
    const char *second = (const char *)b;
    /* Fast path for the usual case. If this fails, it may be only the padding that differs. */
    if (memcmp(first, second, sizeof *a) == 0) return true;
    GASI_EACH_KEY(setting, &GASI_CAMERA_SETTINGS_KEYS)
        if (memcmp(first + setting->offset, second + setting->offset, setting->size) != 0)
            return false;
    return true;
}

void gasi_copy_settings(gas_camera_settings *to, const gas_camera_settings *from,
                        gasi_setting_set which) {
    for (const gasi_key *setting = GASI_CAMERA_SETTINGS_KEYS.rows; which; setting++, which >>= 1)
        if (which & 1)
            memcpy((char *)to + setting->offset, (const char *)from + setting->offset,
                   setting->size);
}

void gasi_fill_defaults(gas_camera_settings *settings, const gas_camera_rig *rig) {
    if (settings->mode == GAS_CAMERA_DEFAULT) settings->mode = GAS_CAMERA_FOLLOW;
    if (gas_vec3_length(settings->direction) == 0) settings->direction = rig->desc.own_forward;
    if (settings->field_of_view == 0) settings->field_of_view = GASI_DEFAULT_FIELD;
    if (settings->size == 0) settings->size = 1;
    if (settings->zoom_smoothing == 0) settings->zoom_smoothing = settings->smoothing;
    if (settings->turn_smoothing == 0) settings->turn_smoothing = settings->smoothing;
    gas_camera_axes *axes = &settings->axis_smoothing;
    if (axes->across == 0) axes->across = settings->smoothing;
    if (axes->up == 0) axes->up = settings->smoothing;
    if (axes->ahead == 0) axes->ahead = settings->smoothing;
    if (settings->arm_recovery == 0) settings->arm_recovery = 4;
}
