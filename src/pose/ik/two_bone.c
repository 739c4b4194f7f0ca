/* Bends the middle joint until the limb is as long as the target is far, then turns the first. */
#include "pose/doubles.h"

typedef struct limb {
    vector upper, lower;
    vector hinge; /* Of unit length. */
} limb;

/* For a limb that is given no hinge. One that is straight bends toward the pole. */
static vector natural_hinge(vector upper, vector lower, vector pole) {
    const vector bent = cross(upper, lower);
    if (dot(bent, bent) > 1e-10 * dot(upper, upper) * dot(lower, lower)) return bent;
    const vector line = dot(upper, upper) > 0 ? upper : lower;
    const vector toward = cross(pole, line);
    if (dot(toward, toward) > 1e-10 * dot(pole, pole) * dot(line, line)) return toward;
    return dot(line, line) > 0 ? across(line) : (vector){1, 0, 0};
}

static double softened(double distance, double reach, double softening) {
    const double zone = reach * clamp(softening, 0, 1);
    const double into = distance - (reach - zone);
    return into > 0 && zone > 0 ? reach - zone * gas_exp(-into / zone) : distance;
}

/* The turn about the hinge that makes the limb's squared length nearest to `wanted`. It moves
 * `lower`. Only the bones' parts across the hinge can change that length. */
GASI_ALWAYS_INLINE turn bend(limb *arm, double wanted) {
    const double upper_along = dot(arm->upper, arm->hinge);
    const double lower_along = dot(arm->lower, arm->hinge);
    const double upper_square = dot(arm->upper, arm->upper);
    const double lower_square = dot(arm->lower, arm->lower);
    const vector swept = cross(arm->hinge, arm->lower);
    const double cosine = dot(arm->upper, arm->lower) - upper_along * lower_along;
    const double sine = -dot(arm->upper, swept);
    const double square = cosine * cosine + sine * sine;
    if (!(square > 1e-20 * upper_square * lower_square)) return NO_TURN;

    double new_cosine = (wanted - upper_square - lower_square) / 2 - upper_along * lower_along;
    const double left = square - new_cosine * new_cosine;
    const double new_sine = left > 0 ? sqrt(left) : 0;
    if (!(left > 0)) new_cosine = copysign(sqrt(square), new_cosine);
    const double inverse = 1 / square;
    const double by_cosine = (new_cosine * cosine + new_sine * sine) * inverse;
    const double by_sine = (new_sine * cosine - new_cosine * sine) * inverse;
    arm->lower = plus(plus(times(arm->lower, by_cosine), times(swept, by_sine)),
                      times(arm->hinge, lower_along * (1 - by_cosine)));
    return by_ratio(arm->hinge, by_cosine, by_sine, 1);
}

GASI_ALWAYS_INLINE gas_quat correction(const basis *axes, turn in_model) {
    return narrow_turn((turn){into_basis(axes, in_model.axis), in_model.w * handedness(axes)});
}

gas_status gas_ik_two_bone(const gas_matrix *first, const gas_matrix *middle, const gas_matrix *tip,
                           const gas_two_bone_desc *desc, float weight, gas_ik_result *result,
                           gas_error *error) {
    if (!desc) return gasi_set_error(error, GAS_ERROR_NULL, "the descriptor is null");
    if (!first || !middle || !tip || !result)
        return gasi_set_error(error, GAS_ERROR_NULL, "a joint or the result is null");
    const vector shoulder = widen(gas_matrix_position(first));
    const vector elbow = widen(gas_matrix_position(middle));
    const vector target = minus(widen(desc->target), shoulder);
    const vector lower = minus(widen(gas_matrix_position(tip)), elbow);
    const vector pole = widen(desc->pole);
    const basis first_axes = basis_of(first);
    const basis middle_axes = basis_of(middle);
    limb arm = {minus(elbow, shoulder), lower,
                out_of_basis(&middle_axes, times(widen(desc->hinge), handedness(&middle_axes)))};
    if (!isfinite(sum_of(plus(plus(plus(target, lower), plus(pole, arm.hinge)), first_axes.scale)) +
                  desc->twist + desc->softening + weight))
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, GASI_IK_NOT_FINITE);
    arm.hinge =
        unit(dot(arm.hinge, arm.hinge) > 0 ? arm.hinge : natural_hinge(arm.upper, lower, pole));

    const double distance = length_of(target);
    const double wanted =
        desc->softening > 0
            ? softened(distance, length_of(arm.upper) + length_of(lower), desc->softening)
            : 0;
    turn at_middle = bend(&arm, desc->softening > 0 ? wanted * wanted : dot(target, target));
    const vector whole = plus(arm.upper, arm.lower);
    const double length = length_of(whole);
    turn at_first = NO_TURN;
    if (distance > 0) {
        const vector line = times(target, 1 / distance);
        at_first = swing(whole, line, length, arm.hinge);
        at_first = after(roll(line, turned(at_first, cross(whole, arm.hinge)), pole), at_first);
        if (desc->twist != 0) at_first = after(by_angle(line, desc->twist), at_first);
    }

    double left = fabs(distance - length);
    if (weight < 1) {
        at_first = part_of(at_first, clamp(weight, 0, 1));
        at_middle = part_of(at_middle, clamp(weight, 0, 1));
        left =
            length_of(minus(turned(at_first, plus(arm.upper, turned(at_middle, lower))), target));
    }
    *result = (gas_ik_result){
        correction(&first_axes, at_first), correction(&middle_axes, at_middle), narrow_error(left),
        left * left <= 1e-10 * (dot(arm.upper, arm.upper) + dot(lower, lower)), 0};
    return GAS_OK;
}
