#include <gaskit/transforms.h>

#include <math.h>

static bool is_zero(gas_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static gas_quat mix(gas_quat a, float of_a, gas_quat b, float of_b) {
    return gas_quat_normalize((gas_quat){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b,
                                         a.z * of_a + b.z * of_b, a.w * of_a + b.w * of_b});
}

static gas_quat unit_quat(double x, double y, double z, double w) {
    const double square = (x * x + y * y) + (z * z + w * w);
    if (!(square > 0 && isfinite(square))) return gas_quat_identity();
    const double by = 1 / sqrt(square);
    return (gas_quat){(float)(x * by), (float)(y * by), (float)(z * by), (float)(w * by)};
}

gas_quat gas_quat_normalize(gas_quat q) {
    return unit_quat(q.x, q.y, q.z, q.w);
}

gas_quat gas_quat_from_axis_angle(gas_vec3 axis, float angle) {
    const gas_vec3 unit = gas_vec3_normalize(axis);
    if (is_zero(unit)) return gas_quat_identity();
    const gas_vec3 part = gas_vec3_scale(unit, gas_sinf(angle / 2));
    return (gas_quat){part.x, part.y, part.z, gas_cosf(angle / 2)};
}

float gas_quat_to_axis_angle(gas_quat q, gas_vec3 *axis) {
    q = gas_quat_normalize(q);
    const gas_vec3 part = gas_vec3_scale((gas_vec3){q.x, q.y, q.z}, q.w < 0 ? -1.0F : 1.0F);
    if (axis) *axis = is_zero(part) ? (gas_vec3){1, 0, 0} : gas_vec3_normalize(part);
    return 2 * gas_atan2f(gas_vec3_length(part), fabsf(q.w));
}

float gas_quat_angle(gas_quat a, gas_quat b) {
    return gas_quat_to_axis_angle(gas_quat_multiply(b, gas_quat_conjugate(a)), NULL);
}

/* In doubles, as the half-way direction of two that are nearly opposite is mostly rounding. */
gas_quat gas_quat_from_to(gas_vec3 from, gas_vec3 to) {
    const double a[3] = {from.x, from.y, from.z};
    const double b[3] = {to.x, to.y, to.z};
    const double lengths =
        sqrt((a[0] * a[0] + a[1] * a[1] + a[2] * a[2]) * (b[0] * b[0] + b[1] * b[1] + b[2] * b[2]));
    if (!(lengths > 0 && isfinite(lengths))) return gas_quat_identity();
    const double w = 1 + (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / lengths;
    if (w < 1e-14) {
        const gas_vec3 axis = gas_vec3_perpendicular(from);
        return (gas_quat){axis.x, axis.y, axis.z, 0};
    }
    /* It stays in doubles to the end. With AVX, gcc 12 skips a rounding to float that is widened
     * again at once, and such a build would then play another game. */
    return unit_quat((a[1] * b[2] - a[2] * b[1]) / lengths, (a[2] * b[0] - a[0] * b[2]) / lengths,
                     (a[0] * b[1] - a[1] * b[0]) / lengths, w);
}

/* Each case is the quaternion times one of its parts, chosen to be a large one. */
gas_quat gas_quat_from_axes(gas_vec3 x, gas_vec3 y, gas_vec3 z) {
    if (x.x + y.y + z.z >= 0)
        return gas_quat_normalize((gas_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return gas_quat_normalize((gas_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return gas_quat_normalize((gas_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return gas_quat_normalize((gas_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

/* The rotation that takes Z to `forward` and Y toward `up`. False if they span no plane. */
static bool frame_of(gas_vec3 forward, gas_vec3 up, gas_quat *frame) {
    const gas_vec3 z = gas_vec3_normalize(forward);
    const gas_vec3 side = gas_vec3_cross(gas_vec3_normalize(up), z);
    if (gas_vec3_dot(side, side) < 1e-12F) return false;
    const gas_vec3 x = gas_vec3_normalize(gas_vec3_reject(side, z));
    *frame = gas_quat_from_axes(x, gas_vec3_cross(z, x), z);
    return true;
}

gas_quat gas_quat_look(gas_vec3 own_forward, gas_vec3 own_up, gas_vec3 forward, gas_vec3 up) {
    gas_quat own;
    gas_quat wanted;
    if (!frame_of(own_forward, own_up, &own) || !frame_of(forward, up, &wanted))
        return gas_quat_from_to(own_forward, forward);
    return gas_quat_multiply(wanted, gas_quat_conjugate(own));
}

gas_quat gas_quat_nlerp(gas_quat from, gas_quat to, float amount) {
    return mix(from, 1 - amount, to, gas_quat_dot(from, to) < 0 ? -amount : amount);
}

gas_quat gas_quat_slerp(gas_quat from, gas_quat to, float amount) {
    const float cosine = gas_quat_dot(from, to);
    if (fabsf(cosine) > 0.99999F) return gas_quat_nlerp(from, to, amount);
    const float angle = gas_acosf(fabsf(cosine));
    const float of_to = gas_sinf(angle * amount);
    return mix(from, gas_sinf(angle * (1 - amount)), to, cosine < 0 ? -of_to : of_to);
}

bool gas_quat_is_finite(gas_quat q) {
    return isfinite(q.x) && isfinite(q.y) && isfinite(q.z) && isfinite(q.w);
}
