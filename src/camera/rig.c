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

/* Finds which settings are overridden. */
static bool find_overridden(gasi_overrides *overrides, const char *const *zeroes,
                            gasi_verdict *verdict) {
    const gasi_setting_set given = gasi_settings_given(&overrides->settings);
    overrides->which = given;
    for (gasi_slice list = gasi_list_of(*zeroes), name; gasi_list_next(&list, &name);) {
        const gasi_setting_set zero = gasi_setting_named(name);
        if (!zero)
            return gasi_blame(verdict, (const void *)zeroes, GAS_ERROR_UNKNOWN_NAME,
                              "it names '%.*s', which is not a camera setting", GASI_SHOW(name));
        if (zero & given)
            return gasi_blame(verdict, (const void *)zeroes, GAS_ERROR_INVALID,
                              "it names '%.*s', which is also given", GASI_SHOW(name));
        overrides->which |= zero;
    }
    return true;
}

/* Gives each name a place among the rig's, and puts its value there in `overrides`. */
static bool place_numbers(gas_camera_rig *rig, const gas_camera_number *numbers, size_t count,
                          gasi_overrides *overrides, gasi_verdict *verdict) {
    for (size_t i = 0; i < count; i++) {
        const size_t place = gasi_open_number(&rig->numbers, gasi_key_of_number(numbers[i].name));
        if (place == GAS_MAX_CAMERA_NUMBERS)
            return gasi_blame(verdict, &numbers[i], GAS_ERROR_LIMIT,
                              "'%.100s' is past the limit of %d names of numbers in one camera",
                              numbers[i].name, GAS_MAX_CAMERA_NUMBERS);
        if (overrides->which_numbers >> place & 1)
            return gasi_blame(verdict, &numbers[i], GAS_ERROR_DUPLICATE, "'%.100s' is given twice",
                              numbers[i].name);
        overrides->which_numbers |= 1U << place;
        overrides->numbers[place] = numbers[i].value;
    }
    return true;
}

/* Checks a volume's or a mode's settings, and points them at what it gives. NULL on failure. */
static gasi_overrides *adopt_settings(gas_camera_rig *rig, const gas_camera_settings **settings,
                                      const char *const *zeroes, gasi_verdict *verdict) {
    gasi_overrides *overrides = gasi_arena_zeroed(&rig->arena, 1, sizeof *overrides);
    if (!overrides) {
        gasi_set_no_memory(&verdict->error);
        return NULL;
    }
    overrides->settings = *GASI_OR_ZEROED(gas_camera_settings, *settings);
    *settings = &overrides->settings;
    if (!gasi_check_limits(*settings, verdict)) return NULL;
    return find_overridden(overrides, zeroes, verdict) ? overrides : NULL;
}

static bool adopt_base(gas_camera_rig *rig, gasi_verdict *verdict) {
    gasi_overrides base = {.which = 0};
    rig->base = *GASI_OR_ZEROED(gas_camera_settings, rig->desc.settings);
    rig->desc.settings = &rig->base;
    if (!gasi_check_limits(&rig->base, verdict) ||
        !place_numbers(rig, rig->desc.numbers.items, rig->desc.numbers.count, &base, verdict))
        return false;
    memcpy(rig->numbers.values, base.numbers, sizeof base.numbers);
    return true;
}

static bool adopt_mode(gas_camera_rig *rig, gas_mode_override *mode, gasi_verdict *verdict) {
    if (!mode->mode)
        return gasi_blame(verdict, mode, GAS_ERROR_INVALID, "its mode must be follow or group");
    if (rig->modes[mode->mode])
        return gasi_blame(verdict, mode, GAS_ERROR_DUPLICATE, "this mode is given twice");
    gasi_overrides *overrides = adopt_settings(rig, &mode->settings, &mode->zeroes, verdict);
    if (!overrides) return false;
    if (overrides->which & GASI_MODE_SETTING)
        return gasi_blame(verdict, &mode->settings->mode, GAS_ERROR_INVALID,
                          "a mode's settings cannot change the mode; give it in the camera's own");
    rig->modes[mode->mode] = overrides;
    return place_numbers(rig, mode->numbers.items, mode->numbers.count, overrides, verdict);
}

static bool adopt_modes(gas_camera_rig *rig, gasi_verdict *verdict) {
    for (size_t i = 0; i < rig->desc.modes.count; i++)
        if (!adopt_mode(rig, (gas_mode_override *)&rig->desc.modes.items[i], verdict)) return false;
    return true;
}

static bool adopt_volumes(gas_camera_rig *rig, gasi_verdict *verdict) {
    gas_camera_volume *volumes = (gas_camera_volume *)rig->desc.volumes.items;
    const size_t count = rig->desc.volumes.count;
    for (size_t i = 0; i < count; i++) {
        gas_camera_volume *volume = &volumes[i];
        volume->rotation = gas_quat_normalize(volume->rotation);
        gasi_overrides *overrides =
            adopt_settings(rig, &volume->settings, &volume->zeroes, verdict);
        if (!overrides ||
            !place_numbers(rig, volume->numbers.items, volume->numbers.count, overrides, verdict))
            return false;
    }
    if (count) qsort(volumes, count, sizeof *volumes, by_key);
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
    *rig = (gas_camera_rig){.memory = memory, .arena.memory = &rig->memory};
    verdict->desc = &rig->desc;
    if (gasi_copy_keys(&rig->arena, &GASI_RIG_KEYS, &rig->desc, desc, &verdict->error) == GAS_OK &&
        adopt_base(rig, verdict) && square_axes(&rig->desc, verdict) && adopt_modes(rig, verdict) &&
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
