/* The targets that a camera knows, in the order in which they came. */
#include "camera/camera.h"

/* Its message starts with the name of a member. */
static gas_status add_target(gasi_targets *targets, const gas_camera_target *target,
                             gas_error *error) {
    if (!target->key)
        return gasi_set_error(error, GAS_ERROR_INVALID, "key is 0; give each its own");
    if (!gasi_accept_point("position", target->position, error) ||
        !gasi_accept_length("radius", target->radius, error) ||
        !gasi_accept_point("velocity", target->velocity, error) ||
        !gasi_accept_length("weight", target->weight, error) ||
        !gasi_accept_point("facing", target->facing, error) ||
        !gasi_accept_number("turn_rate", target->turn_rate, -GAS_MAX_COORDINATE, GAS_MAX_COORDINATE,
                            error))
        return GAS_ERROR_BAD_NUMBER;
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i].key == target->key)
            return gasi_set_error(error, GAS_ERROR_DUPLICATE, "key is that of an earlier target");
    if (targets->count == GAS_MAX_CAMERA_TARGETS)
        return gasi_set_error(error, GAS_ERROR_LIMIT, "key is past the limit of %d living targets",
                              GAS_MAX_CAMERA_TARGETS);
    targets->items[targets->count++] = *target;
    return GAS_OK;
}

gas_status gasi_read_targets(const gas_camera_step *step, gasi_targets *targets, gas_error *error) {
    targets->count = 0;
    if (step->targets.count && !step->targets.items)
        return gasi_set_error(error, GAS_ERROR_NULL, "targets has a count but no items");
    for (size_t i = 0; i < step->targets.count; i++) {
        gas_camera_target target;
        GASI_COPY_ITEM(&target, step->targets, i);
        if (target.dead) continue;
        gas_error fault;
        const gas_status status = add_target(targets, &target, &fault);
        if (status != GAS_OK)
            return gasi_set_error(error, status, "targets[%zu].%s", i, fault.message);
    }
    return GAS_OK;
}

size_t gasi_member_index(const gas_camera *camera, uint64_t key) {
    size_t index = 0;
    while (index < camera->member_count && camera->member_keys[index] != key)
        index++;
    return index;
}

size_t gasi_living_count(const gas_camera *camera) {
    size_t count = 0;
    for (size_t i = 0; i < camera->member_count; i++)
        count += !camera->member_leaving[i];
    return count;
}

static void remove_member(gas_camera *camera, size_t index) {
    const size_t count = camera->member_count--;
    GASI_REMOVE(camera->member_keys, index, count);
    GASI_REMOVE(camera->member_presences, index, count);
    GASI_REMOVE(camera->member_positions, index, count);
    GASI_REMOVE(camera->member_velocities, index, count);
    GASI_REMOVE(camera->member_radii, index, count);
    GASI_REMOVE(camera->member_weights, index, count);
    GASI_REMOVE(camera->member_leaving, index, count);
    GASI_REMOVE(camera->member_left_out, index, count);
}

static void set_member(gas_camera *camera, size_t index, const gas_camera_target *target) {
    camera->member_keys[index] = target->key;
    camera->member_positions[index] = target->position;
    camera->member_velocities[index] = target->velocity;
    camera->member_radii[index] = target->radius;
    camera->member_weights[index] = target->weight > 0 ? target->weight : 1;
    camera->member_leaving[index] = false;
}

/* A full camera has someone leaving, since no more than that many targets are let in. */
static void add_member(gas_camera *camera, const gas_camera_target *target, double presence) {
    if (camera->member_count == GAS_MAX_CAMERA_TARGETS) {
        size_t index = 0;
        while (index + 1 < GAS_MAX_CAMERA_TARGETS && !camera->member_leaving[index])
            index++;
        remove_member(camera, index);
    }
    camera->member_presences[camera->member_count] = presence;
    set_member(camera, camera->member_count++, target);
}

static void choose_main(gas_camera *camera) {
    size_t index = gasi_member_index(camera, camera->main_target);
    if (index < camera->member_count && !camera->member_leaving[index]) return;
    index = 0;
    while (index < camera->member_count && camera->member_leaving[index])
        index++;
    camera->main_target = index < camera->member_count ? camera->member_keys[index] : 0;
}

void gasi_update_members(gas_camera *camera, const gasi_targets *targets) {
    /* With nobody to frame the view holds, so there is nothing to fade toward, or from. */
    while (!targets->count && camera->member_count)
        remove_member(camera, camera->member_count - 1U);
    const double presence = camera->member_count ? 0 : 1;

    for (size_t i = 0; i < camera->member_count; i++) {
        camera->member_leaving[i] = true;
        camera->member_velocities[i] = (gas_vec3){0, 0, 0};
    }
    for (size_t i = 0; i < targets->count; i++) {
        const size_t index = gasi_member_index(camera, targets->items[i].key);
        if (index < camera->member_count) set_member(camera, index, &targets->items[i]);
    }
    for (size_t i = 0; i < targets->count; i++)
        if (gasi_member_index(camera, targets->items[i].key) == camera->member_count)
            add_member(camera, &targets->items[i], presence);
    choose_main(camera);
}

void gasi_fade_members(gas_camera *camera, gas_time time, gas_time fade) {
    const double change = fade ? (double)time / (double)fade : 1;
    /* Otherwise rounding would end a fade a step later at one frame rate than at another. */
    const double slack = 1e-9;
    for (size_t i = camera->member_count; i-- > 0;) {
        double *presence = &camera->member_presences[i];
        *presence += camera->member_leaving[i] ? -change : change;
        if (camera->member_leaving[i] && *presence < slack)
            remove_member(camera, i);
        else if (*presence > 1 - slack)
            *presence = 1;
    }
}

bool gasi_any_fading(const gas_camera *camera) {
    for (size_t i = 0; i < camera->member_count; i++)
        if (camera->member_leaving[i] || camera->member_presences[i] < 1) return true;
    return false;
}

bool gas_camera_sees(const gas_camera *camera, uint64_t key) {
    if (gasi_check_camera(camera, NULL) != GAS_OK) return false;
    const size_t index = gasi_member_index(camera, key);
    return index < camera->member_count && !camera->member_leaving[index] &&
           !camera->member_left_out[index];
}
