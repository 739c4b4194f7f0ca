/* Defining cameras, and building their rigs at the freeze. */
#include "camera/camera.h"
#include "motion/cameras/keys.h"
#include "motion/cameras/state.h"
#include "world/formulas/link.h"

gas_status gas_define_camera(gas_defs *defs, const gas_camera_desc *desc) {
    const void *def =
        gasi_define(defs, GAS_KIND_CAMERA, sizeof(gasi_camera_def), &GASI_CAMERA_KEYS, desc);
    if (!def) return gasi_defs_status(defs);
    gasi_join(defs, &GASI_CAMERAS_MODULE);
    return GAS_OK;
}

static bool link_limits(gasi_linker *linker, const gas_camera_desc *desc,
                        const gas_camera_settings *settings) {
    gasi_verdict verdict = {.keys = &GASI_CAMERA_KEYS, .desc = desc};
    if (gasi_check_limits(settings, &verdict)) return true;
    gasi_link_verdict(linker, &verdict);
    return false;
}

static bool link_override(gasi_linker *linker, gasi_camera_def *camera, size_t index,
                          gas_camera_volume *made) {
    const gas_camera_override *given = &camera->desc.volumes.items[index];
    const bool sound = link_limits(linker, &camera->desc, given->settings);
    const gasi_def *volume = gasi_link_def(linker, GAS_KIND_VOLUME, &given->volume);
    if (!volume) return false;
    for (size_t i = 0; i < index; i++)
        if (!gasi_link_require(linker, GASI_AT(given->volume), camera->volumes[i] != volume,
                               "the camera already has an override for this volume"))
            return false;
    camera->volumes[index] = volume;
    *made = (gas_camera_volume){.key = volume->name_hash,
                                .settings = given->settings,
                                .zeroes = given->zeroes,
                                .blend = given->blend,
                                .priority = given->priority,
                                .stays = given->stays,
                                .numbers = {given->numbers.items, given->numbers.count, 0}};
    return sound;
}

static gas_tag link_shake(gasi_linker *linker, const gas_camera_desc *desc,
                          const gas_cue_shake *shake) {
    gasi_verdict verdict = {.keys = &GASI_CAMERA_KEYS, .desc = desc};
    if (!gasi_check_shake_duration(&shake->duration, &verdict)) gasi_link_verdict(linker, &verdict);
    return gasi_link_tag(linker, &shake->cue);
}

static void link_camera(gasi_linker *linker, void *def) {
    gasi_camera_def *camera = def;
    const gas_camera_desc *desc = &camera->desc;
    const size_t count = desc->volumes.count;
    camera->targets = gasi_link_actor_condition(linker, GASI_AT(desc->targets), desc->targets);
    camera->dead_if = gasi_link_actor_condition(linker, GASI_AT(desc->dead_if), desc->dead_if);
    camera->weight = gasi_link_actor_number(linker, &desc->weight);
    camera->player_field_of_view = gasi_link_actor_number(linker, &desc->player_field_of_view);
    camera->player_shake_strength = gasi_link_actor_number(linker, &desc->player_shake_strength);
    camera->cues = gasi_link_take(linker, desc->shakes.count, sizeof *camera->cues);
    for (size_t i = 0; camera->cues && i < desc->shakes.count; i++)
        camera->cues[i] = link_shake(linker, desc, &desc->shakes.items[i]);

    bool sound = link_limits(linker, desc, desc->settings);
    gas_camera_volume *volumes = gasi_link_take(linker, count, sizeof *volumes);
    camera->volumes = gasi_link_take(linker, count, sizeof(void *));
    if (!volumes || !camera->volumes) return;
    for (size_t i = 0; i < count; i++)
        sound = link_override(linker, camera, i, &volumes[i]) && sound;
    if (!sound || linker->def->breaks_rows) return;
    const gas_camera_rig_desc rig = {.settings = desc->settings,
                                     .volumes = {volumes, count, 0},
                                     .orthographic = desc->orthographic,
                                     .horizontal_field = desc->horizontal_field,
                                     .own_forward = desc->own_forward,
                                     .own_up = desc->own_up,
                                     .up = desc->up,
                                     .allocator = gasi_link_allocator(linker),
                                     .modes = {desc->modes.items, desc->modes.count, 0},
                                     .numbers = {desc->numbers.items, desc->numbers.count, 0}};
    gasi_verdict verdict;
    camera->rig = gasi_build_rig(&rig, &verdict);
    if (!camera->rig) gasi_link_verdict(linker, &verdict);
}

void gasi_link_cameras(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_CAMERA, link_camera);
}

const gas_camera_rig *gas_defs_camera_rig(const gas_defs *defs, gas_camera_kind camera,
                                          gas_error *error) {
    const gasi_camera_def *def = gasi_frozen_def(defs, GAS_KIND_CAMERA, camera.id, error);
    return def ? def->rig : NULL;
}
