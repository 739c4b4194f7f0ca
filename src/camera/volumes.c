/* Trigger volumes. Nothing is ever undone: the settings are worked out afresh from the volumes that
 * the camera is in, so the order of leaving cannot matter. */
#include "camera/camera.h"

/* `among` and `among_numbers` have a bit for each that it may change. */
static void apply(gasi_intent *intent, const gasi_overrides *overrides, gasi_setting_set among,
                  uint32_t among_numbers) {
    gasi_copy_settings(&intent->settings, &overrides->settings, overrides->which & among);
    uint32_t which = overrides->which_numbers & among_numbers;
    for (size_t i = 0; which; i++, which >>= 1)
        if (which & 1) intent->numbers.values[i] = overrides->numbers[i];
}

static void apply_kept(gasi_intent *intent, const gas_camera_rig *rig, uint64_t key,
                       gasi_setting_set among, uint32_t among_numbers) {
    const gas_camera_volume *volume = gasi_find_volume(rig, key);
    if (volume) apply(intent, gasi_overrides_of(volume), among, among_numbers);
}

static void apply_all_kept(gasi_intent *intent, const gas_camera *camera,
                           const gas_camera_rig *rig) {
    for (size_t i = 0; i < GASI_COUNT(camera->kept); i++)
        if (camera->kept[i]) apply_kept(intent, rig, camera->kept[i], 1U << i, 0);
    for (size_t i = 0; i < GAS_MAX_CAMERA_NUMBERS && rig->numbers.keys[i]; i++)
        if (camera->kept_numbers[i]) apply_kept(intent, rig, camera->kept_numbers[i], 0, 1U << i);
}

/* Those that the camera is in, the weakest first. Gives how many. */
static size_t rank_volumes(const gas_camera *camera, const gas_camera_rig *rig,
                           const gas_camera_volume **ranked) {
    size_t count = 0;
    for (size_t i = 0; i < camera->entered_count; i++) {
        const gas_camera_volume *volume = gasi_find_volume(rig, camera->entered[i]);
        if (!volume) continue;
        size_t place = count++;
        for (; place && ranked[place - 1]->priority > volume->priority; place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = volume;
    }
    return count;
}

/* A key that the rig does not have, as after a reload, is passed over. */
void gasi_find_in_force(const gas_camera *camera, const gas_camera_rig *rig, gasi_intent *intent) {
    const gas_camera_volume *ranked[GAS_MAX_ENTERED_VOLUMES];
    const size_t count = rank_volumes(camera, rig, ranked);
    gas_camera_mode mode = GAS_CAMERA_DEFAULT;
    for (size_t i = 0; i < count; i++)
        if (gasi_overrides_of(ranked[i])->which & GASI_MODE_SETTING)
            mode = ranked[i]->settings->mode;
    if (!mode) mode = gasi_own_mode(camera, rig);

    intent->settings = rig->base;
    intent->numbers = rig->numbers;
    if (rig->modes[mode]) apply(intent, rig->modes[mode], UINT32_MAX, UINT32_MAX);
    if (rig->desc.volumes.count) apply_all_kept(intent, camera, rig);
    for (size_t i = 0; i < count; i++)
        apply(intent, gasi_overrides_of(ranked[i]), UINT32_MAX, UINT32_MAX);
    intent->settings.mode = mode;
    gasi_fill_defaults(&intent->settings, rig);
}

static size_t entered_index(const gas_camera *camera, uint64_t key) {
    size_t index = 0;
    while (index < camera->entered_count && camera->entered[index] != key)
        index++;
    return index;
}

bool gas_camera_is_in(const gas_camera *camera, uint64_t volume) {
    return gasi_check_camera(camera, NULL) == GAS_OK &&
           entered_index(camera, volume) < camera->entered_count;
}

/* False if there is no room. */
static bool enter(gas_camera *camera, const gas_camera_rig *rig, const gas_camera_volume *volume) {
    if (entered_index(camera, volume->key) < camera->entered_count) return true;
    if (camera->entered_count == GAS_MAX_ENTERED_VOLUMES) return false;
    const gasi_intent before = gasi_intent_of(camera, rig);
    camera->entered[camera->entered_count++] = volume->key;
    gasi_blend_from(camera, rig, &before, volume->blend);
    return true;
}

/* Each setting and number remembers one volume, so any number of them can stay. The mode becomes
 * the camera's own, for the player to change again. */
static void keep(gas_camera *camera, const gas_camera_rig *rig, const gas_camera_volume *volume) {
    const gasi_setting_set overridden = gasi_overrides_of(volume)->which;
    if (overridden & GASI_MODE_SETTING) gasi_set_own_mode(camera, rig, volume->settings->mode);
    for (size_t i = 1; i < GASI_COUNT(camera->kept); i++)
        if (overridden >> i & 1) camera->kept[i] = volume->key;
    for (size_t i = 0; i < GAS_MAX_CAMERA_NUMBERS; i++)
        if (gasi_overrides_of(volume)->which_numbers >> i & 1)
            camera->kept_numbers[i] = volume->key;
}

static void leave(gas_camera *camera, const gas_camera_rig *rig, const gas_camera_volume *volume) {
    const size_t index = entered_index(camera, volume->key);
    if (index == camera->entered_count) return;
    const gasi_intent before = gasi_intent_of(camera, rig);
    GASI_REMOVE(camera->entered, index, camera->entered_count--);
    if (volume->stays) keep(camera, rig, volume);
    gasi_blend_from(camera, rig, &before, volume->blend);
}

static bool holds(const gas_camera_volume *volume, gas_vec3 point) {
    const gas_vec3 offset = gas_vec3_sub(point, volume->centre);
    if (volume->shape == GAS_VOLUME_SPHERE) return gas_vec3_length(offset) <= volume->radius;
    const gas_vec3 local = gas_quat_unrotate(volume->rotation, offset);
    return fabsf(local.x) <= volume->half_size.x && fabsf(local.y) <= volume->half_size.y &&
           fabsf(local.z) <= volume->half_size.z;
}

void gasi_sense_volumes(gas_camera *camera, const gas_camera_rig *rig) {
    const size_t leader = gasi_member_index(camera, camera->main_target);
    if (leader == camera->member_count) return;
    const gas_vec3 point = camera->member_positions[leader];
    for (size_t i = 0; i < camera->entered_count;) {
        const gas_camera_volume *volume = gasi_find_volume(rig, camera->entered[i]);
        if (!volume)
            GASI_REMOVE(camera->entered, i, camera->entered_count--);
        else if (volume->shape != GAS_VOLUME_HOSTED && !holds(volume, point))
            leave(camera, rig, volume);
        else
            i++;
    }
    for (size_t i = 0; i < rig->desc.volumes.count; i++) {
        const gas_camera_volume *volume = &rig->desc.volumes.items[i];
        if (volume->shape != GAS_VOLUME_HOSTED && holds(volume, point)) enter(camera, rig, volume);
    }
}

/* Sets `found` to a volume that the host may enter and leave. */
static gas_status find_hosted(const gas_camera *camera, const gas_camera_rig *rig, uint64_t key,
                              const gas_camera_volume **found, gas_error *error) {
    const gas_status status = gasi_check_change(camera, rig, 0, error);
    if (status != GAS_OK) return status;
    const gas_camera_volume *volume = gasi_find_volume(rig, key);
    if (!volume)
        return gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME, "the volume %llu is not in the rig",
                              (unsigned long long)key);
    if (volume->shape != GAS_VOLUME_HOSTED)
        return gasi_set_error(
            error, GAS_ERROR_INVALID,
            "the volume %llu has a shape, so the camera enters and leaves it by itself",
            (unsigned long long)key);
    *found = volume;
    return GAS_OK;
}

gas_status gas_camera_enter(gas_camera *camera, const gas_camera_rig *rig, uint64_t volume,
                            gas_error *error) {
    const gas_camera_volume *found = NULL;
    const gas_status status = find_hosted(camera, rig, volume, &found, error);
    if (!found || enter(camera, rig, found)) return status;
    return gasi_set_error(error, GAS_ERROR_LIMIT,
                          "the camera is already in %d volumes, which is the limit",
                          GAS_MAX_ENTERED_VOLUMES);
}

gas_status gas_camera_leave(gas_camera *camera, const gas_camera_rig *rig, uint64_t volume,
                            gas_error *error) {
    const gas_camera_volume *found = NULL;
    const gas_status status = find_hosted(camera, rig, volume, &found, error);
    if (found) leave(camera, rig, found);
    return status;
}

gas_status gas_camera_reset_volumes(gas_camera *camera, const gas_camera_rig *rig, gas_time blend,
                                    gas_error *error) {
    const gas_status status = gasi_check_change(camera, rig, blend, error);
    if (status != GAS_OK) return status;
    const gasi_intent before = gasi_intent_of(camera, rig);
    memset(camera->entered, 0, sizeof camera->entered);
    memset(camera->kept, 0, sizeof camera->kept);
    memset(camera->kept_numbers, 0, sizeof camera->kept_numbers);
    camera->entered_count = 0;
    gasi_blend_from(camera, rig, &before, blend);
    return GAS_OK;
}
