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

static bool square_axes(gas_camera_rig_desc *desc, gasi_verdict *verdict) {
    const gasi_wide forward = unit_or(desc->own_forward, (gasi_wide){0, 0, 1});
    const gasi_wide up = gasi_wide_square_to(forward, unit_or(desc->own_up, (gasi_wide){0, 1, 0}));
    if (gasi_wide_is_zero(up))
        return gasi_blame(verdict, &desc->own_up, GAS_ERROR_INVALID,
                          "it lies along own_forward; give both of them");
    desc->own_forward = gasi_narrow(forward);
    desc->own_up = gasi_narrow(up);
    desc->up = gasi_narrow(unit_or(desc->up, up));
    return true;
}

/* Finds which settings the volume overrides. */
static bool find_overridden(const gas_camera_volume *volume, gasi_setting_set *which,
                            gasi_verdict *verdict) {
    const gasi_setting_set given = gasi_settings_given(volume->settings);
    *which = given;
    for (gasi_slice list = gasi_list_of(volume->zeroes), name; gasi_list_next(&list, &name);) {
        const gasi_setting_set zero = gasi_setting_named(name);
        if (!zero)
            return gasi_blame(verdict, (const void *)&volume->zeroes, GAS_ERROR_UNKNOWN_NAME,
                              "it names '%.*s', which is not a camera setting", GASI_SHOW(name));
        if (zero & given)
            return gasi_blame(verdict, (const void *)&volume->zeroes, GAS_ERROR_INVALID,
                              "it names '%.*s', which is also given", GASI_SHOW(name));
        *which |= zero;
    }
    return true;
}

static bool run_out_of_memory(gasi_verdict *verdict) {
    gasi_set_no_memory(&verdict->error);
    return false;
}

/* Checks the volume, and makes it point to copies. */
static bool adopt(gasi_arena *arena, gas_camera_volume *volume, gasi_verdict *verdict) {
    gasi_overrides *overrides = gasi_arena_take(arena, sizeof *overrides);
    if (!overrides) return run_out_of_memory(verdict);
    overrides->settings = *GASI_OR_ZEROED(gas_camera_settings, volume->settings);
    volume->settings = &overrides->settings;
    volume->rotation = gas_quat_normalize(volume->rotation);
    if (!gasi_check_limits(volume->settings, verdict) ||
        !find_overridden(volume, &overrides->which, verdict))
        return false;
    if (!volume->zeroes) return true;
    volume->zeroes = gasi_arena_text(arena, volume->zeroes, strlen(volume->zeroes));
    return volume->zeroes || run_out_of_memory(verdict);
}

static bool adopt_volumes(gas_camera_rig *rig, gasi_verdict *verdict) {
    const size_t count = rig->desc.volumes.count;
    if (!count) {
        rig->desc.volumes.items = NULL;
        return true;
    }
    gas_camera_volume *volumes = gasi_arena_zeroed(&rig->arena, count, sizeof *volumes);
    if (!volumes) return run_out_of_memory(verdict);
    for (size_t i = 0; i < count; i++)
        GASI_COPY_ITEM(&volumes[i], rig->desc.volumes, i);
    rig->desc.volumes.items = volumes;
    rig->desc.volumes.stride = sizeof *volumes;
    for (size_t i = 0; i < count; i++)
        if (!adopt(&rig->arena, &volumes[i], verdict)) return false;

    qsort(volumes, count, sizeof *volumes, by_key);
    for (size_t i = 1; i < count; i++)
        if (volumes[i].key == volumes[i - 1].key)
            return gasi_blame(verdict, NULL, GAS_ERROR_DUPLICATE, "two volumes have the key %llu",
                              (unsigned long long)volumes[i].key);
    return true;
}

gas_camera_rig *gasi_build_rig(const gas_camera_rig_desc *desc, gasi_verdict *verdict) {
    *verdict = (gasi_verdict){.keys = &GASI_RIG_KEYS};
    gasi_memory memory;
    if (!gasi_memory_init(&memory, desc->allocator, &verdict->error)) return NULL;
    gas_camera_rig *rig = gasi_allocate(&memory, sizeof *rig);
    if (!rig) {
        gasi_set_no_memory(&verdict->error);
        return NULL;
    }
    *rig = (gas_camera_rig){.desc = *desc, .memory = memory, .arena.memory = &rig->memory};
    rig->base = *GASI_OR_ZEROED(gas_camera_settings, desc->settings);
    rig->desc.settings = &rig->base;

    verdict->desc = &rig->desc;
    if (gasi_check_limits(&rig->base, verdict) && square_axes(&rig->desc, verdict) &&
        adopt_volumes(rig, verdict))
        return rig;
    gas_camera_rig_destroy(rig);
    return NULL;
}

gas_camera_rig *gas_camera_rig_create(const gas_camera_rig_desc *desc, gas_error *error) {
    desc = GASI_OR_ZEROED(gas_camera_rig_desc, desc);
    if (gasi_check_keys(&GASI_RIG_KEYS, desc, error) != GAS_OK) return NULL;
    gasi_verdict verdict;
    gas_camera_rig *rig = gasi_build_rig(desc, &verdict);
    if (!rig) gasi_give_verdict(&verdict, error);
    return rig;
}

void gas_camera_rig_destroy(gas_camera_rig *rig) {
    if (!rig) return;
    gasi_arena_free(&rig->arena);
    gasi_release(&rig->memory, rig, sizeof *rig);
}

const gas_camera_rig_desc *gas_camera_rig_definition(const gas_camera_rig *rig) {
    return rig ? &rig->desc : NULL;
}
