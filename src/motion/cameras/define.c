/* Defining cameras, and building their rigs at the freeze. */
#include "camera/rig.h"
#include "motion/cameras/state.h"

#define POINT(type, member) GASI_PART(type, member, STRUCT, &GASI_POINT_SHAPE)
#define SETTING(member) GASI_SCALAR_PART(gas_camera_settings, member)
static GASI_SHAPE(SETTINGS, gas_camera_settings, SETTING(mode),
                  POINT(gas_camera_settings, direction), SETTING(field_of_view), SETTING(distance),
                  SETTING(size), SETTING(height), SETTING(lead), SETTING(max_lead),
                  SETTING(padding), SETTING(margin), SETTING(clearance), SETTING(fade),
                  SETTING(refit_interval), SETTING(follows_one), SETTING(never_lags),
                  SETTING(min_distance), SETTING(max_distance), SETTING(min_size),
                  SETTING(max_size), POINT(gas_camera_settings, bounds.low),
                  POINT(gas_camera_settings, bounds.high), SETTING(smoothing),
                  SETTING(zoom_smoothing));

#define RULE(member) GASI_SCALAR_PART(gas_camera_override, member)
static GASI_SHAPE(OVERRIDE, gas_camera_override, GASI_TEXT(gas_camera_override, volume),
                  GASI_PART(gas_camera_override, settings, POINTER, &SETTINGS),
                  GASI_TEXT(gas_camera_override, zeroes), RULE(blend), RULE(priority), RULE(stays),
                  RULE(added_by_game));

#define NOISE(member) GASI_SCALAR_PART(gas_cue_shake, member)
static GASI_SHAPE(SHAKE, gas_cue_shake, GASI_TEXT(gas_cue_shake, cue), NOISE(intensity),
                  NOISE(duration), NOISE(falloff), NOISE(angle), NOISE(frequency), NOISE(reach),
                  NOISE(own));

#define FLAG(member) GASI_SCALAR_PART(gas_camera_desc, member)
static GASI_SHAPE(CAMERA, gas_camera_desc, GASI_TEXT(gas_camera_desc, name),
                  GASI_PART(gas_camera_desc, settings, POINTER, &SETTINGS),
                  GASI_TEXT(gas_camera_desc, targets), GASI_TEXT(gas_camera_desc, dead_if),
                  GASI_PART(gas_camera_desc, volumes, LIST, &OVERRIDE),
                  GASI_PART(gas_camera_desc, shakes, LIST, &SHAKE), FLAG(on_request),
                  FLAG(orthographic), FLAG(horizontal_field), POINT(gas_camera_desc, own_forward),
                  POINT(gas_camera_desc, own_up), POINT(gas_camera_desc, up));

gas_status gas_define_camera(gas_defs *defs, const gas_camera_desc *desc) {
    const void *def =
        gasi_define_shaped(defs, GAS_KIND_CAMERA, sizeof(gasi_camera_def), &CAMERA, desc);
    if (!def) return gasi_defs_status(defs);
    gasi_join(defs, &GASI_CAMERAS_MODULE);
    return GAS_OK;
}

static bool link_settings(gasi_linker *linker, const gasi_site *parent,
                          const gas_camera_settings *settings) {
    gas_error error;
    gasi_checker checker = {.error = &error};
    if (settings) gasi_check_settings(&checker, settings);
    if (checker.status != GAS_OK) gasi_link_checked(linker, GASI_BELOW(parent, "settings"), &error);
    return checker.status == GAS_OK;
}

static bool link_override(gasi_linker *linker, gasi_camera_def *camera, size_t index,
                          gas_camera_volume *made) {
    const gas_camera_override *given = &camera->desc.volumes.items[index];
    const gasi_site *key = GASI_ITEM(GASI_TOP("volumes"), index);
    const gasi_site *name = GASI_BELOW(key, "volume");
    const bool sound = link_settings(linker, key, given->settings);
    const gasi_def *volume = gasi_link_def_at(linker, name, GAS_KIND_VOLUME, given->volume);
    gasi_link_require(linker, key, given->volume, "it names no volume");
    if (!volume) return false;
    for (size_t i = 0; i < index; i++)
        if (!gasi_link_require(linker, name, camera->volumes[i] != volume,
                               "the camera already has an override for this volume"))
            return false;
    camera->volumes[index] = volume;
    *made = (gas_camera_volume){.key = volume->name_hash,
                                .settings = given->settings,
                                .zeroes = given->zeroes,
                                .blend = given->blend,
                                .priority = given->priority,
                                .stays = given->stays};
    return sound;
}

static gas_tag link_shake(gasi_linker *linker, const gasi_site *key, const gas_cue_shake *shake) {
    gas_error error;
    gasi_checker checker = {.error = &error};
    const gas_shake_desc desc = gasi_shake_of(shake);
    gas_camera trial = {0};
    gasi_check_length(&checker, "reach", shake->reach);
    if (checker.status != GAS_OK || gas_camera_shake(&trial, &desc, &error) != GAS_OK)
        gasi_link_checked(linker, key, &error);
    gasi_link_require(linker, key, shake->cue, "it names no cue");
    return gasi_link_tag_at(linker, GASI_BELOW(key, "cue"), shake->cue);
}

static void link_camera(gasi_linker *linker, void *def) {
    gasi_camera_def *camera = def;
    const gas_camera_desc *desc = &camera->desc;
    const size_t count = desc->volumes.count;
    camera->targets = gasi_link_query_at(linker, GASI_TOP("targets"), desc->targets);
    camera->dead_if = gasi_link_query_at(linker, GASI_TOP("dead_if"), desc->dead_if);
    camera->cues = gasi_link_take(linker, desc->shakes.count, sizeof *camera->cues);
    for (size_t i = 0; camera->cues && i < desc->shakes.count; i++)
        camera->cues[i] =
            link_shake(linker, GASI_ITEM(GASI_TOP("shakes"), i), &desc->shakes.items[i]);

    bool sound = link_settings(linker, NULL, desc->settings);
    gas_camera_volume *volumes = gasi_link_take(linker, count, sizeof *volumes);
    camera->volumes = gasi_link_take(linker, count, sizeof(void *));
    if (!volumes || !camera->volumes) return;
    /* The rig refuses a longer list. */
    for (size_t i = 0; i < count && count <= GAS_MAX_CAMERA_VOLUMES; i++)
        sound = link_override(linker, camera, i, &volumes[i]) && sound;
    if (!sound) return;
    const gas_camera_rig_desc rig = {.settings = desc->settings,
                                     .volumes = {volumes, count, 0},
                                     .orthographic = desc->orthographic,
                                     .horizontal_field = desc->horizontal_field,
                                     .own_forward = desc->own_forward,
                                     .own_up = desc->own_up,
                                     .up = desc->up,
                                     .allocator = gasi_link_allocator(linker)};
    gas_error error;
    camera->rig = gas_camera_rig_create(&rig, &error);
    if (!camera->rig) gasi_link_checked(linker, NULL, &error);
}

void gasi_link_cameras(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_CAMERA, link_camera);
}

const gas_camera_rig *gas_defs_camera_rig(const gas_defs *defs, gas_camera_kind camera,
                                          gas_error *error) {
    const gasi_camera_def *def = gasi_frozen_def(defs, GAS_KIND_CAMERA, camera.id, error);
    return def ? def->rig : NULL;
}
