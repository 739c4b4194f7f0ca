/* Rigs, and the table of settings that drives checking, overriding and comparing them. */
#ifndef GASI_RIG_H
#define GASI_RIG_H

#include "core/arena.h"
#include "core/checks.h"

#include <gaskit/camera_rigs.h>

#define GASI_MIN_FIELD 0.001F
#define GASI_MAX_FIELD 3.14F

/* A bit for each setting, by its place in the table. */
typedef uint32_t gasi_setting_set;
enum { GASI_MODE_SETTING = 1 };

/* What the settings of a rig's volume point to. */
typedef struct gasi_overrides {
    gas_camera_settings settings;
    gasi_setting_set which;
} gasi_overrides;

static inline gasi_setting_set gasi_overridden_by(const gas_camera_volume *volume) {
    return ((const gasi_overrides *)volume->settings)->which;
}

struct gas_camera_rig {
    gas_camera_rig_desc desc; /* Its axes are of unit length, and its own two are square. */
    gas_camera_settings base;
    gasi_memory memory;
    gasi_arena arena;
};

/* NULL if there is none. */
const gas_camera_volume *gasi_find_volume(const gas_camera_rig *rig, uint64_t key);

void gasi_check_settings(gasi_checker *checker, const gas_camera_settings *settings);
/* Those that are not zero. */
gasi_setting_set gasi_settings_given(const gas_camera_settings *settings);
gasi_setting_set gasi_settings_named(gasi_checker *checker, const char *names);
void gasi_copy_settings(gas_camera_settings *to, const gas_camera_settings *from,
                        gasi_setting_set which);
bool gasi_same_settings(const gas_camera_settings *a, const gas_camera_settings *b);
void gasi_fill_defaults(gas_camera_settings *settings, const gas_camera_rig *rig);

#endif
