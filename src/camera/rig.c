/* Checking and copying a rig's descriptor. */
#include "camera/rig.h"

#include "math/wide.h"

#include <stdlib.h>

static int by_key(const void *a, const void *b) {
    const uint64_t first = ((const gas_camera_volume *)a)->key;
    const uint64_t second = ((const gas_camera_volume *)b)->key;
    return (first > second) - (first < second);
}

const gas_camera_volume *gasi_find_volume(const gas_camera_rig *rig, uint64_t key) {
    const gas_camera_volume wanted = {.key = key};
    const size_t count = rig->desc.volumes.count;
    return count ? bsearch(&wanted, rig->desc.volumes.items, count, sizeof wanted, by_key) : NULL;
}

static gasi_wide unit_or(gas_vec3 given, gasi_wide fallback) {
    const gasi_wide unit = gasi_wide_unit(gasi_widen(given));
    return gasi_wide_is_zero(unit) ? fallback : unit;
}

static void read_axes(gasi_checker *checker, gas_camera_rig_desc *desc) {
    gasi_check_vector(checker, "own_forward", desc->own_forward);
    gasi_check_vector(checker, "own_up", desc->own_up);
    gasi_check_vector(checker, "up", desc->up);
    if (checker->status != GAS_OK) return;
    const gasi_wide forward = unit_or(desc->own_forward, (gasi_wide){0, 0, 1});
    const gasi_wide up = gasi_wide_square_to(forward, unit_or(desc->own_up, (gasi_wide){0, 1, 0}));
    if (gasi_wide_is_zero(up))
        gasi_refuse(checker, GAS_ERROR_INVALID, "own_up",
                    "lies along own_forward; give both of them");
    desc->own_forward = gasi_narrow(forward);
    desc->own_up = gasi_narrow(up);
    desc->up = gasi_narrow(unit_or(desc->up, up));
}

static void check_volume(gasi_checker *checker, const gas_camera_volume *volume) {
    if (!volume->key) gasi_refuse(checker, GAS_ERROR_INVALID, "key", "is 0; give each its own");
    gasi_check_time(checker, "blend", volume->blend);
    gasi_check_choice(checker, "shape", (int)volume->shape, GAS_VOLUME_SPHERE);
    gasi_check_vector(checker, "centre", volume->centre);
    gasi_check_length(checker, "half_size.x", volume->half_size.x);
    gasi_check_length(checker, "half_size.y", volume->half_size.y);
    gasi_check_length(checker, "half_size.z", volume->half_size.z);
    gasi_check_rotation(checker, "rotation", volume->rotation);
    gasi_check_length(checker, "radius", volume->radius);
}

/* Makes the volume point to copies. False when out of memory. */
static bool adopt(gasi_checker *checker, gasi_arena *arena, gas_camera_volume *desc) {
    gasi_overrides *overrides = gasi_arena_take(arena, sizeof *overrides);
    if (!overrides) return false;
    gas_camera_settings *settings = &overrides->settings;
    check_volume(checker, desc);
    *settings = *GASI_OR_ZEROED(gas_camera_settings, desc->settings);
    gasi_check_settings(checker, settings);
    const gasi_setting_set given = gasi_settings_given(settings);
    const gasi_setting_set zeroes = gasi_settings_named(checker, desc->zeroes);
    if (given & zeroes)
        gasi_refuse(checker, GAS_ERROR_INVALID, "zeroes", "names a setting that is also given");
    overrides->which = given | zeroes;
    desc->settings = settings;
    desc->rotation = gas_quat_normalize(desc->rotation);
    if (!desc->zeroes) return true;
    desc->zeroes = gasi_arena_text(arena, desc->zeroes, strlen(desc->zeroes));
    return desc->zeroes != NULL;
}

static gas_status read_volumes(gasi_checker *checker, gas_camera_rig *rig) {
    const size_t count = rig->desc.volumes.count;
    if (!count) {
        rig->desc.volumes.items = NULL;
        return GAS_OK;
    }
    gas_camera_volume *volumes = gasi_arena_zeroed(&rig->arena, count, sizeof *volumes);
    if (!volumes) return gasi_set_no_memory(checker->error);
    for (size_t i = 0; i < count; i++) {
        gasi_check_item(checker, "volumes", i);
        GASI_COPY_ITEM(&volumes[i], rig->desc.volumes, i);
        if (!adopt(checker, &rig->arena, &volumes[i])) return gasi_set_no_memory(checker->error);
        if (checker->status != GAS_OK) return checker->status;
    }
    qsort(volumes, count, sizeof *volumes, by_key);
    for (size_t i = 1; i < count; i++) {
        if (volumes[i].key == volumes[i - 1].key)
            return gasi_set_error(checker->error, GAS_ERROR_DUPLICATE,
                                  "two volumes have the key %llu",
                                  (unsigned long long)volumes[i].key);
    }
    rig->desc.volumes.items = volumes;
    rig->desc.volumes.stride = sizeof *volumes;
    return GAS_OK;
}

gas_camera_rig *gas_camera_rig_create(const gas_camera_rig_desc *desc, gas_error *error) {
    gasi_checker checker = {.error = error};
    gas_camera_rig made = {.desc = *GASI_OR_ZEROED(gas_camera_rig_desc, desc)};
    made.base = *GASI_OR_ZEROED(gas_camera_settings, made.desc.settings);
    gasi_check_settings(&checker, &made.base);
    gasi_check_list(&checker, "volumes", made.desc.volumes.items, made.desc.volumes.count,
                    GAS_MAX_CAMERA_VOLUMES);
    read_axes(&checker, &made.desc);
    if (checker.status != GAS_OK || !gasi_memory_init(&made.memory, made.desc.allocator, error))
        return NULL;
    gas_camera_rig *rig = gasi_allocate(&made.memory, sizeof made);
    if (!rig) {
        gasi_set_no_memory(error);
        return NULL;
    }
    *rig = made;
    rig->arena.memory = &rig->memory;
    rig->desc.settings = &rig->base;
    if (read_volumes(&checker, rig) == GAS_OK) return rig;
    gas_camera_rig_destroy(rig);
    return NULL;
}

void gas_camera_rig_destroy(gas_camera_rig *rig) {
    if (!rig) return;
    gasi_arena_free(&rig->arena);
    gasi_release(&rig->memory, rig, sizeof *rig);
}

const gas_camera_rig_desc *gas_camera_rig_definition(const gas_camera_rig *rig) {
    return rig ? &rig->desc : NULL;
}
