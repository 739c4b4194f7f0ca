#include "space/velocities.h"

#include "space/shapes.h"

bool gasi_velocity_by_modules(const gas_world *world, const gasi_actor *actor, gas_vec3 *velocity) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++) {
        const gasi_module *module = world->defs->modules[i];
        if (module->velocity && module->velocity(world, actor, velocity)) return true;
    }
    return false;
}

gas_vec3 gasi_to_own_axes(const gas_world *world, const gasi_actor *actor, gas_vec3 vector) {
    const gasi_component *component = gasi_component_of(world, actor);
    const gas_vec3 up = gas_up(world->defs);
    const gas_vec3 facing = component ? component->placement.facing : (gas_vec3){0, 0, 0};
    const gasi_axes axes = gasi_axes_of(gasi_widen(gas_vec3_reject(facing, up)), gasi_widen(up));
    const gasi_wide wide = gasi_widen(vector);
    return gasi_narrow((gasi_wide){gasi_wide_dot(wide, axes.ahead), gasi_wide_dot(wide, axes.right),
                                   gasi_wide_dot(wide, axes.up)});
}
