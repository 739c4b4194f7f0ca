/* Rigs, and overriding and comparing their settings. */
#ifndef GASI_RIG_H
#define GASI_RIG_H

#include "camera/keys.h"
#include "schema/rules.h"

#include <gaskit/cameras.h>

#define GASI_MIN_FIELD 0.001F
#define GASI_MAX_FIELD 3.14F
#define GASI_DEFAULT_FIELD GAS_DEGREES(60)

/* A bit for each setting, by its place among GASI_CAMERA_SETTINGS_KEYS. */
typedef uint32_t gasi_setting_set;
enum { GASI_MODE_SETTING = 1 };

/* What the settings of a rig's volume or mode point to. */
typedef struct gasi_overrides {
    gas_camera_settings settings;
    gasi_setting_set which;
    /* These two go by the places of the rig's `numbers`. */
    float numbers[GAS_MAX_CAMERA_NUMBERS];
    uint32_t which_numbers;
} gasi_overrides;

static inline const gasi_overrides *gasi_overrides_of(const gas_camera_volume *volume) {
    return (const gasi_overrides *)volume->settings;
}

struct gas_camera_rig {
    gas_camera_rig_desc desc; /* Its axes are of unit length, and its own two are square. */
    gas_camera_settings base;
    const gasi_overrides *modes[GAS_CAMERA_GROUP + 1]; /* Each may be NULL. */
    gas_view_numbers numbers; /* Every name that it has anywhere, with the base's value. */
    gasi_memory memory;
    gasi_arena arena;
};

/* NULL if there is none. */
const gas_camera_volume *gasi_find_volume(const gas_camera_rig *rig, uint64_t key);

/* gas_camera_rig_create, for a descriptor that has passed its rows. */
gas_camera_rig *gasi_build_rig(const gas_camera_rig_desc *desc, gasi_verdict *verdict);

/* Whether no minimum is above its maximum. `settings` may be NULL. */
bool gasi_check_limits(const gas_camera_settings *settings, gasi_verdict *verdict);
/* Those that are not zero. */
gasi_setting_set gasi_settings_given(const gas_camera_settings *settings);
/* The set of that one alone, which is empty if no setting has the name. */
gasi_setting_set gasi_setting_named(gasi_slice name);
void gasi_copy_settings(gas_camera_settings *to, const gas_camera_settings *from,
                        gasi_setting_set which);
bool gasi_same_settings(const gas_camera_settings *a, const gas_camera_settings *b);
void gasi_fill_defaults(gas_camera_settings *settings, const gas_camera_rig *rig);

/* ---- Named numbers ---- */

uint64_t gasi_key_of_number(const char *name);
/* Its place, at which it is added as 0 if it is new. GAS_MAX_CAMERA_NUMBERS if there is no room. */
size_t gasi_open_number(gas_view_numbers *numbers, uint64_t key);
/* These pass over the names for which there is no room. */
void gasi_set_numbers(gas_view_numbers *to, const gas_view_numbers *from);
void gasi_add_numbers(gas_view_numbers *to, const gas_view_numbers *from, double times);
bool gasi_same_numbers(const gas_view_numbers *a, const gas_view_numbers *b);

#endif
