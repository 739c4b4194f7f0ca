#include <gaskit/transforms.h>

#include <math.h>

/* A scale so small that the quotient overflows is as good as zero. */
static float undo_scale(float value, float scale, bool *flattened) {
    const float quotient = scale == 0 ? INFINITY : value / scale;
    if (isfinite(quotient)) return quotient;
    *flattened = true;
    return 0;
}

static gas_vec3 undo_scales(gas_vec3 v, gas_vec3 scale, bool *flattened) {
    const float x = undo_scale(v.x, scale.x, flattened);
    const float y = undo_scale(v.y, scale.y, flattened);
    return (gas_vec3){x, y, undo_scale(v.z, scale.z, flattened)};
}

static gas_vec3 point_back(gas_transform transform, gas_vec3 point, bool *flattened) {
    const gas_vec3 offset = gas_vec3_sub(point, transform.translation);
    return undo_scales(gas_quat_unrotate(transform.rotation, offset), transform.scale, flattened);
}

gas_transform gas_transform_compose(gas_transform parent, gas_transform child) {
    return (gas_transform){gas_transform_point(parent, child.translation),
                           gas_quat_multiply(parent.rotation, child.rotation),
                           gas_vec3_multiply(parent.scale, child.scale)};
}

gas_transform gas_transform_relative(gas_transform transform, gas_transform base, bool *flattened) {
    bool flat = false;
    gas_transform relative;
    relative.translation = point_back(base, transform.translation, &flat);
    relative.rotation = gas_quat_multiply(gas_quat_conjugate(base.rotation), transform.rotation);
    relative.scale = undo_scales(transform.scale, base.scale, &flat);
    if (flattened) *flattened = flat;
    return relative;
}

gas_vec3 gas_transform_point_back(gas_transform transform, gas_vec3 point) {
    bool flattened;
    return point_back(transform, point, &flattened);
}

gas_transform gas_transform_lerp(gas_transform from, gas_transform to, float amount) {
    return (gas_transform){gas_vec3_lerp(from.translation, to.translation, amount),
                           gas_quat_nlerp(from.rotation, to.rotation, amount),
                           gas_vec3_lerp(from.scale, to.scale, amount)};
}

gas_transform gas_transform_or_default(gas_transform transform) {
    const gas_vec3 scale = transform.scale;
    if (scale.x == 0 && scale.y == 0 && scale.z == 0) transform.scale = (gas_vec3){1, 1, 1};
    transform.rotation = gas_quat_normalize(transform.rotation);
    return transform;
}

bool gas_transform_is_finite(gas_transform transform) {
    return gas_vec3_is_finite(transform.translation) && gas_quat_is_finite(transform.rotation) &&
           gas_vec3_is_finite(transform.scale);
}
