/* Shakes. The noise is a function of a shake's seed and age, so it is the same at any frame rate.
 */
#include "camera/camera.h"

#include "core/random.h"

enum { ACROSS, UPWARD, PITCH, YAW, ROLL, CHANNELS };
enum { DEFAULT_FREQUENCY = 25 };

static double strength_of(const gas_camera *camera, size_t index) {
    if (camera->shake_falloffs[index] == GAS_SHAKE_STEADY) return 1;
    const double left =
        1 - (double)camera->shake_elapsed[index] / (double)camera->shake_durations[index];
    return camera->shake_falloffs[index] == GAS_SHAKE_QUADRATIC ? left * left : left;
}

/* From -1 to 1. The first is 0, so that a shake starts from rest. */
static double peak(uint64_t seed, uint64_t channel, uint64_t index) {
    uint64_t stream = gasi_hash_add(gasi_hash_add(seed, channel), index);
    return index ? 2 * gasi_random_unit(&stream) - 1 : 0;
}

static double noise(const gas_camera *camera, size_t index, uint64_t channel) {
    const double phase = gasi_within(
        gas_to_seconds(camera->shake_elapsed[index]) * camera->shake_frequencies[index], 0, 0x1p60);
    const uint64_t whole = (uint64_t)phase;
    const double from = peak(camera->shake_seeds[index], channel, whole);
    const double to = peak(camera->shake_seeds[index], channel, whole + 1);
    return from + (to - from) * gasi_ease(phase - (double)whole);
}

static void remove_shake(gas_camera *camera, size_t index) {
    const size_t count = camera->shake_count--;
    GASI_REMOVE(camera->shake_elapsed, index, count);
    GASI_REMOVE(camera->shake_durations, index, count);
    GASI_REMOVE(camera->shake_seeds, index, count);
    GASI_REMOVE(camera->shake_intensities, index, count);
    GASI_REMOVE(camera->shake_angles, index, count);
    GASI_REMOVE(camera->shake_frequencies, index, count);
    GASI_REMOVE(camera->shake_falloffs, index, count);
}

void gasi_shake_view(gas_camera *camera, const gasi_lens *lens, gas_time time, double strength) {
    double sums[CHANNELS] = {0};
    for (size_t i = camera->shake_count; i-- > 0;) {
        camera->shake_elapsed[i] += time;
        if (camera->shake_elapsed[i] >= camera->shake_durations[i]) {
            remove_shake(camera, i);
            continue;
        }
        for (size_t channel = 0; channel < CHANNELS; channel++)
            sums[channel] +=
                noise(camera, i, channel) * strength_of(camera, i) * strength *
                (channel < PITCH ? camera->shake_intensities[i] : camera->shake_angles[i]);
    }
    if (!camera->shake_count || strength == 0) return;
    gas_view *view = &camera->view;
    const gasi_wide moved = gasi_wide_step(gasi_widen(view->position), lens->across, sums[ACROSS]);
    view->position = gasi_narrow(gasi_wide_step(moved, lens->up, sums[UPWARD]));
    gasi_wide axis = gasi_wide_scale(lens->across, sums[PITCH]);
    axis = gasi_wide_step(gasi_wide_step(axis, lens->up, sums[YAW]), lens->forward, sums[ROLL]);
    view->rotation = gas_quat_multiply(
        gas_quat_from_axis_angle(gasi_narrow(axis), (float)gasi_wide_length(axis)), view->rotation);
}

/* A turn moves the picture about as much as a shift of the angle times the distance. */
static double force_of(const gas_camera *camera, float intensity, float angle) {
    const double distance = camera->shown.values[GASI_DISTANCE];
    return intensity + angle * (distance > 0 ? distance : 1);
}

/* False if the new shake is the weakest. */
static bool make_room(gas_camera *camera, const gas_shake_desc *shake) {
    size_t weakest = GAS_MAX_SHAKES;
    double least = force_of(camera, shake->intensity, shake->angle);
    for (size_t i = GAS_MAX_SHAKES; i-- > 0;) {
        const double force =
            force_of(camera, camera->shake_intensities[i], camera->shake_angles[i]) *
            strength_of(camera, i);
        if (force > least) continue;
        least = force;
        weakest = i;
    }
    if (weakest < GAS_MAX_SHAKES) remove_shake(camera, weakest);
    return weakest < GAS_MAX_SHAKES;
}

void gasi_start_shake(gas_camera *camera, const gas_shake_desc *shake) {
    if (camera->shake_count == GAS_MAX_SHAKES && !make_room(camera, shake)) return;
    const size_t index = camera->shake_count++;
    camera->shakes_started++;
    camera->shake_durations[index] = shake->duration;
    camera->shake_seeds[index] = shake->seed ? shake->seed : gasi_mix(camera->shakes_started);
    camera->shake_intensities[index] = shake->intensity;
    camera->shake_angles[index] = shake->angle;
    camera->shake_frequencies[index] = shake->frequency > 0 ? shake->frequency : DEFAULT_FREQUENCY;
    camera->shake_falloffs[index] = (uint8_t)shake->falloff;
}

bool gasi_check_shake_duration(const gas_time *duration, gasi_verdict *verdict) {
    if (*duration) return true;
    return gasi_blame(verdict, duration, GAS_ERROR_BAD_NUMBER, "it is 0; a shake needs one");
}

gas_status gas_camera_shake(gas_camera *camera, const gas_shake_desc *desc, gas_error *error) {
    desc = GASI_OR_ZEROED(gas_shake_desc, desc);
    gas_status status = gasi_check_keys(&GASI_SHAKE_KEYS, desc, error);
    if (status != GAS_OK) return status;
    gasi_verdict verdict = {.keys = &GASI_SHAKE_KEYS, .desc = desc};
    if (!gasi_check_shake_duration(&desc->duration, &verdict)) {
        gasi_give_verdict(&verdict, error);
        return verdict.error.status;
    }
    status = gasi_check_camera(camera, error);
    if (status == GAS_OK) gasi_start_shake(camera, desc);
    return status;
}

gas_status gas_camera_stop_shakes(gas_camera *camera, gas_error *error) {
    const gas_status status = gasi_check_camera(camera, error);
    if (status != GAS_OK) return status;
    while (camera->shake_count)
        remove_shake(camera, 0);
    return GAS_OK;
}
