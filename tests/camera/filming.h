/* A camera with its rig and its targets, and a projection that owes nothing to the library's. */
#ifndef TEST_FILMING_H
#define TEST_FILMING_H

#include "../path/paths.h"

#define SETTINGS(...) .settings = (&(gas_camera_settings){__VA_ARGS__})
#define VOLUMES(...) .volumes = GAS_LIST(gas_camera_volume, __VA_ARGS__)
#define FILM(...) new_film(&(gas_camera_rig_desc){__VA_ARGS__})
#define GROUP .mode = GAS_CAMERA_GROUP, .field_of_view = GAS_DEGREES(90)
#define CAST(shoot, ...)                                                                           \
    cast(shoot, (gas_camera_step){.targets = GAS_LIST(gas_camera_target, __VA_ARGS__)})
#define assert_camera(shoot, ...) assert_at((shoot)->camera.view.position, VEC(__VA_ARGS__), 1e-3)

typedef struct film {
    gas_camera_rig *rig;
    gas_camera camera;
    gas_camera_step step;
    gas_camera_target targets[GAS_MAX_CAMERA_TARGETS + 1];
} film;

static inline void end_film(void *subject) {
    gas_camera_rig_destroy(((film *)subject)->rig);
    free(subject);
}

static inline film *new_film(const gas_camera_rig_desc *desc) {
    gas_error error = {0};
    film *made = calloc(1, sizeof *made);
    if (!made) abort();
    after_test(end_film, made);
    made->rig = gas_camera_rig_create(desc, &error);
    assert_string_equal(error.message, "");
    made->step.targets.items = made->targets;
    made->step.aspect = 1;
    return made;
}

/* Moves the targets on by their velocities, and takes a step. */
static inline void roll_for(film *f, gas_time time) {
    gas_error error = {0};
    for (size_t i = 0; i < f->step.targets.count; i++)
        f->targets[i].position = gas_vec3_add_scaled(f->targets[i].position, f->targets[i].velocity,
                                                     (float)gas_to_seconds(time));
    f->step.time = time;
    gas_camera_advance(&f->camera, f->rig, &f->step, &error);
    assert_string_equal(error.message, "");
}

static inline void roll(film *f, double seconds) {
    roll_for(f, gas_seconds(seconds));
}

/* Replaces the targets, and takes a step of no time. */
static inline void cast(film *f, gas_camera_step from) {
    memcpy(f->targets, from.targets.items, from.targets.count * sizeof *f->targets);
    f->step.targets.count = from.targets.count;
    roll(f, 0);
}

static inline gas_camera_settings in_force(const film *f) {
    gas_camera_settings settings;
    assert_ok(gas_camera_read_settings(&f->camera, f->rig, &settings, NULL));
    return settings;
}

/* Where the ball's outline reaches on one axis of the picture, whose edge is at 1. */
static inline double outline(double side, double depth, double radius, double half, bool flat) {
    if (flat) return depth < radius - 1e-3 ? INFINITY : (fabs(side) + radius) / half;
    const double range = hypot(side, depth);
    const double angle = atan2(fabs(side), depth) + asin(fmin(radius / range, 1));
    return angle < GAS_PI / 2 ? tan(angle) / half : INFINITY;
}

static inline double extent_of(const film *f, const gas_camera_target *target) {
    const gas_camera_rig_desc *rig = gas_camera_rig_definition(f->rig);
    const gas_view *view = &f->camera.view;
    const gas_vec3 local =
        gas_quat_unrotate(view->rotation, gas_vec3_sub(target->position, view->position));
    const double x = gas_vec3_dot(local, gas_vec3_cross(rig->own_up, rig->own_forward));
    const double y = gas_vec3_dot(local, rig->own_up);
    const double z = gas_vec3_dot(local, rig->own_forward);
    double half = rig->orthographic ? view->size : tan(view->field_of_view / 2.0);
    if (rig->horizontal_field && !rig->orthographic) half /= f->step.aspect;
    return fmax(outline(x, z, target->radius, half * f->step.aspect, rig->orthographic),
                outline(y, z, target->radius, half, rig->orthographic));
}

static inline double greatest_extent(const film *f) {
    double greatest = 0;
    for (size_t i = 0; i < f->step.targets.count; i++)
        greatest = fmax(greatest, extent_of(f, &f->targets[i]));
    return greatest;
}

#endif
