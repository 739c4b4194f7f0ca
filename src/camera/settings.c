#include "camera/rig.h"

typedef enum setting_kind { MODE, VECTOR, NUMBER, TIME, FLAG, BOUNDS } setting_kind;

typedef struct setting {
    const char *name;
    size_t offset;
    size_t size;
    setting_kind kind;
    float low, high; /* For a number that is not 0. */
} setting;

#define RANGE(member, kind, low, high)                                                             \
    {                                                                                              \
        (#member), offsetof(gas_camera_settings, member),                                          \
            sizeof((gas_camera_settings *)0)->member, kind, low, high                              \
    }
#define SETTING(member, kind) RANGE(member, kind, 0, GAS_MAX_COORDINATE)

/* Cameras save places in this table, so it grows only at its end. */
static const setting SETTINGS[] = {SETTING(mode, MODE),
                                   SETTING(direction, VECTOR),
                                   RANGE(field_of_view, NUMBER, GASI_MIN_FIELD, GASI_MAX_FIELD),
                                   SETTING(distance, NUMBER),
                                   SETTING(size, NUMBER),
                                   RANGE(height, NUMBER, -GAS_MAX_COORDINATE, GAS_MAX_COORDINATE),
                                   SETTING(lead, TIME),
                                   SETTING(max_lead, NUMBER),
                                   SETTING(padding, NUMBER),
                                   RANGE(margin, NUMBER, 0, 0.9F),
                                   SETTING(clearance, NUMBER),
                                   SETTING(fade, TIME),
                                   SETTING(refit_interval, TIME),
                                   SETTING(follows_one, FLAG),
                                   SETTING(never_lags, FLAG),
                                   SETTING(min_distance, NUMBER),
                                   SETTING(max_distance, NUMBER),
                                   SETTING(min_size, NUMBER),
                                   SETTING(max_size, NUMBER),
                                   SETTING(bounds, BOUNDS),
                                   SETTING(smoothing, NUMBER),
                                   SETTING(zoom_smoothing, NUMBER)};

_Static_assert(GASI_COUNT(SETTINGS) <= 32, "a set has a bit, and a camera a slot, for each");

static const void *value_of(const gas_camera_settings *settings, const setting *which) {
    return (const char *)settings + which->offset;
}

static void check_order(gasi_checker *checker, const char *name, float least, float most) {
    if (least > most) gasi_refuse(checker, GAS_ERROR_INVALID, name, "is above its maximum");
}

void gasi_check_settings(gasi_checker *checker, const gas_camera_settings *settings) {
    for (const setting *which = SETTINGS; which < SETTINGS + GASI_COUNT(SETTINGS); which++) {
        const void *value = value_of(settings, which);
        if (which->kind == VECTOR)
            gasi_check_vector(checker, which->name, *(const gas_vec3 *)value);
        if (which->kind == TIME) gasi_check_time(checker, which->name, *(const gas_time *)value);
        if (which->kind == NUMBER && *(const float *)value != 0)
            gasi_check_range(checker, which->name, *(const float *)value, which->low, which->high);
    }
    gasi_check_choice(checker, "mode", (int)settings->mode, GAS_CAMERA_GROUP);
    if (settings->max_distance > 0)
        check_order(checker, "min_distance", settings->min_distance, settings->max_distance);
    if (settings->max_size > 0)
        check_order(checker, "min_size", settings->min_size, settings->max_size);
    const gas_camera_bounds *bounds = &settings->bounds;
    gasi_check_vector(checker, "bounds.low", bounds->low);
    gasi_check_vector(checker, "bounds.high", bounds->high);
    check_order(checker, "bounds.low.x", bounds->low.x, bounds->high.x);
    check_order(checker, "bounds.low.y", bounds->low.y, bounds->high.y);
    check_order(checker, "bounds.low.z", bounds->low.z, bounds->high.z);
}

static gasi_setting_set differences(const gas_camera_settings *a, const gas_camera_settings *b) {
    gasi_setting_set set = 0;
    for (size_t i = 0; i < GASI_COUNT(SETTINGS); i++)
        if (memcmp(value_of(a, &SETTINGS[i]), value_of(b, &SETTINGS[i]), SETTINGS[i].size) != 0)
            set |= 1U << i;
    return set;
}

gasi_setting_set gasi_settings_given(const gas_camera_settings *settings) {
    static const gas_camera_settings NONE = {0};
    return differences(settings, &NONE);
}

bool gasi_same_settings(const gas_camera_settings *a, const gas_camera_settings *b) {
    return !differences(a, b);
}

gasi_setting_set gasi_settings_named(gasi_checker *checker, const char *names) {
    gasi_setting_set set = 0;
    gasi_slice list = gasi_list_of(names);
    for (gasi_slice name; gasi_list_next(&list, &name);) {
        size_t i = 0;
        while (i < GASI_COUNT(SETTINGS) && !gasi_slice_is(name, SETTINGS[i].name))
            i++;
        if (i < GASI_COUNT(SETTINGS))
            set |= 1U << i;
        else
            gasi_refuse(checker, GAS_ERROR_UNKNOWN_NAME, "zeroes",
                        "names '%.*s', which is not a camera setting", GASI_SHOW(name));
    }
    return set;
}

void gasi_copy_settings(gas_camera_settings *to, const gas_camera_settings *from,
                        gasi_setting_set which) {
    for (size_t i = 0; i < GASI_COUNT(SETTINGS); i++)
        if (which >> i & 1)
            memcpy((char *)to + SETTINGS[i].offset, value_of(from, &SETTINGS[i]), SETTINGS[i].size);
}

void gasi_fill_defaults(gas_camera_settings *settings, const gas_camera_rig *rig) {
    if (settings->mode == GAS_CAMERA_DEFAULT) settings->mode = GAS_CAMERA_FOLLOW;
    if (gas_vec3_length(settings->direction) == 0) settings->direction = rig->desc.own_forward;
    if (settings->field_of_view == 0) settings->field_of_view = GAS_DEGREES(60);
    if (settings->size == 0) settings->size = 1;
    if (settings->zoom_smoothing == 0) settings->zoom_smoothing = settings->smoothing;
}
