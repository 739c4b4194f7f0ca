/* A camera's fields, and checking that one is sound. */
#include "camera/camera.h"

#define ONE(member, kind) GAS_FIELD(gas_camera, member, kind)
#define MANY(member, kind) GAS_ARRAY_FIELD(gas_camera, member, kind)
/* For vectors, rotations, and arrays of them. */
#define FLOATS(member) GAS_FLOATS_FIELD(gas_camera, member)

static const gas_field FIELDS[] = {FLOATS(view.position),
                                   FLOATS(view.rotation),
                                   ONE(view.field_of_view, FLOAT),
                                   ONE(view.size, FLOAT),
                                   ONE(view.cuts, UINT),
                                   MANY(view.numbers.keys, UINT),
                                   MANY(view.numbers.values, FLOAT),
                                   ONE(main_target, UINT),
                                   ONE(limits, UINT),
                                   ONE(left_out, UINT),
                                   ONE(shortening, FLOAT),

                                   MANY(goal.values, FLOAT),
                                   FLOATS(goal.rotation),
                                   MANY(smoothed.values, FLOAT),
                                   FLOATS(smoothed.rotation),
                                   MANY(shown.values, FLOAT),
                                   FLOATS(shown.rotation),
                                   MANY(blend_offset.values, FLOAT),
                                   FLOATS(blend_offset.rotation),
                                   ONE(blend_elapsed, TIME),
                                   ONE(blend_duration, TIME),
                                   ONE(next_blend, TIME),
                                   ONE(since_refit, TIME),
                                   ONE(since_slice, TIME),
                                   FLOATS(cut_view.position),
                                   FLOATS(cut_view.rotation),
                                   ONE(cut_view.field_of_view, FLOAT),
                                   ONE(cut_view.size, FLOAT),
                                   ONE(cut_view.cuts, UINT),
                                   MANY(cut_view.numbers.keys, UINT),
                                   MANY(cut_view.numbers.values, FLOAT),
                                   ONE(master_cuts, UINT),
                                   ONE(goal_limits, UINT),
                                   ONE(shakes_started, UINT),
                                   ONE(mode, UINT),
                                   ONE(previous_mode, UINT),
                                   ONE(member_count, UINT),
                                   ONE(entered_count, UINT),
                                   ONE(shake_count, UINT),
                                   ONE(started, BOOL),
                                   ONE(has_framed, BOOL),
                                   ONE(changed, BOOL),
                                   ONE(shows_cut, BOOL),
                                   ONE(shows_master, BOOL),
                                   MANY(reserved, UINT),

                                   MANY(member_keys, UINT),
                                   MANY(member_presences, FLOAT),
                                   FLOATS(member_positions),
                                   FLOATS(member_velocities),
                                   MANY(member_radii, FLOAT),
                                   MANY(member_weights, FLOAT),
                                   MANY(member_leaving, BOOL),
                                   MANY(member_left_out, BOOL),

                                   MANY(entered, UINT),
                                   MANY(kept, UINT),
                                   MANY(kept_numbers, UINT),

                                   MANY(blend_numbers.keys, UINT),
                                   MANY(blend_numbers.values, FLOAT),
                                   MANY(zone_centre, FLOAT),
                                   ONE(heading, FLOAT),
                                   MANY(arm_shift, FLOAT),
                                   ONE(has_zone, BOOL),
                                   ONE(has_heading, BOOL),
                                   ONE(arm_ignores_blend, BOOL),
                                   MANY(spare, UINT),

                                   MANY(shake_elapsed, TIME),
                                   MANY(shake_durations, TIME),
                                   MANY(shake_seeds, UINT),
                                   MANY(shake_intensities, FLOAT),
                                   MANY(shake_angles, FLOAT),
                                   MANY(shake_frequencies, FLOAT),
                                   MANY(shake_falloffs, UINT)};

gas_state_desc gas_camera_state(void) {
    return (gas_state_desc){.size = sizeof(gas_camera), .fields = GAS_ARRAY(FIELDS)};
}

static bool is_time(gas_time time) {
    return time >= 0 && time <= GAS_TIME_MAX;
}

/* What indexes an array or bounds a loop must be in range, since a save may have been damaged. */
static bool is_sound(const gas_camera *camera) {
    for (size_t i = 0; i < GAS_MAX_SHAKES; i++)
        if (!is_time(camera->shake_elapsed[i])) return false;
    return camera->member_count <= GAS_MAX_CAMERA_TARGETS &&
           camera->entered_count <= GAS_MAX_ENTERED_VOLUMES &&
           camera->shake_count <= GAS_MAX_SHAKES && camera->mode <= GAS_CAMERA_GROUP &&
           is_time(camera->blend_elapsed) && is_time(camera->since_refit) &&
           is_time(camera->since_slice);
}

gas_status gasi_check_camera(const gas_camera *camera, gas_error *error) {
    if (!camera) return gasi_set_error(error, GAS_ERROR_NULL, "the camera is null");
    if (is_sound(camera)) return GAS_OK;
    return gasi_set_error(error, GAS_ERROR_INVALID,
                          "the camera is damaged; a new one must be all zeroes");
}

gas_status gasi_check_change(const gas_camera *camera, const gas_camera_rig *rig, gas_time blend,
                             gas_error *error) {
    if (!rig) return gasi_set_error(error, GAS_ERROR_NULL, "the rig is null");
    if (!gasi_accept_span("the blend", blend, error)) return GAS_ERROR_BAD_NUMBER;
    return gasi_check_camera(camera, error);
}
