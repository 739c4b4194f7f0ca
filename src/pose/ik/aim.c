/* Works in the joint's own axes, so the turn that it finds is the correction. */
#include "pose/doubles.h"

/* The point on the ray that is as far from the joint as the target is. False if the whole ray is
 * further than that; the point is then a direction that aims the ray alongside. */
GASI_ALWAYS_INLINE bool point_on_ray(vector offset, vector forward, double distance_square,
                                     vector *point) {
    const double square = dot(forward, forward);
    const double along = dot(offset, forward);
    const double room = along * along + square * (distance_square - dot(offset, offset));
    const double steps = room > 0 ? sqrt(room) - along : 0;
    *point = steps > 0 ? plus(offset, times(forward, steps / square)) : forward;
    return steps > 0;
}

static turn limited(turn whole, double most) {
    const double angle = 2 * gas_atan2(length_of(whole.axis), fabs(whole.w));
    return angle > most ? part_of(whole, most / angle) : whole;
}

static double angle_left(turn made, vector offset, vector forward, vector target) {
    const vector to_target = minus(turned(undone(unit_turn(made)), target), offset);
    return gas_atan2(length_of(cross(forward, to_target)), dot(forward, to_target));
}

gas_status gas_ik_aim(const gas_matrix *joint, const gas_aim_desc *desc, float weight,
                      gas_ik_result *result, gas_error *error) {
    if (!desc) return gasi_set_error(error, GAS_ERROR_NULL, "the descriptor is null");
    if (!joint || !result)
        return gasi_set_error(error, GAS_ERROR_NULL, "the joint or the result is null");
    const basis axes = basis_of(joint);
    const vector target =
        into_basis(&axes, minus(widen(desc->target), widen(gas_matrix_position(joint))));
    const vector forward = each_times(widen(desc->forward), axes.scale);
    const vector offset = each_times(widen(desc->offset), axes.scale);
    const vector own_up = each_times(widen(desc->own_up), axes.scale);
    const vector up = into_basis(&axes, widen(desc->up));
    if (!isfinite(sum_of(plus(plus(plus(target, forward), plus(offset, own_up)), up)) +
                  desc->twist + desc->max_angle + weight))
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, GASI_IK_NOT_FINITE);
    if (desc->forward.x == 0 && desc->forward.y == 0 && desc->forward.z == 0)
        return gasi_set_error(error, GAS_ERROR_INVALID, "an aim needs the joint's forward axis");

    const double square = dot(target, target);
    const double distance = sqrt(square);
    const vector line = times(target, inverse_or_zero(distance));
    vector point = forward;
    const bool exact = dot(offset, offset) == 0 || point_on_ray(offset, forward, square, &point);
    turn made = NO_TURN;
    if (distance > 0) {
        const double point_square = dot(point, point);
        turn rolled = NO_TURN;
        made = swing(point, line, sqrt(point_square), own_up);
        const vector side = minus(times(own_up, point_square), times(point, dot(own_up, point)));
        if (dot(side, side) > 1e-12 * point_square * point_square * dot(own_up, own_up))
            rolled = roll(line, turned(made, side), up);
        if (desc->twist != 0)
            rolled = after(by_angle(line, desc->twist * handedness(&axes)), rolled);
        /* Rolling first, about the ray, lets a limit cut the swing alone. */
        if (desc->max_angle > 0)
            made = after(limited(made, desc->max_angle),
                         after(undone(unit_turn(made)), after(rolled, unit_turn(made))));
        else
            made = after(rolled, made);
    }
    if (weight < 1) made = part_of(made, clamp(weight, 0, 1));
    const double left = exact && weight >= 1 && !(desc->max_angle > 0)
                            ? 0
                            : angle_left(made, offset, forward, target);
    *result = (gas_ik_result){
        narrow_turn(made), {0, 0, 0, 1}, (float)left, left < 1e-5 && distance > 0, 0};
    return GAS_OK;
}
