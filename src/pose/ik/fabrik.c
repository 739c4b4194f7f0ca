/* FABRIK (Aristidou and Lasenby, 2011) moves points. The rotations are then the least that put each
 * bone on its points, so nothing twists. */
#include "pose/ik/chain.h"

enum { DEFAULT_ITERATIONS = 256, LIMITED_START = 8 };

double gasi_chain_place(gasi_chain *chain) {
    turn model = NO_TURN;
    vector position = {0, 0, 0};
    for (size_t i = 0; i < chain->bones; i++) {
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        joint->position = position;
        joint->model = model = after(model, joint->local);
        position = plus(position, turned(model, joint->bone));
    }
    gasi_joint_at(chain, chain->bones)->position = position;
    return length_of(minus(position, chain->target));
}

static const char *fault_in(const gas_chain_link *link) {
    const gas_joint_limit *limit = &link->limit;
    const float widest = GAS_PIF * 1.0001F;
    if (limit->kind == GAS_LIMIT_NONE) return NULL;
    if (!gas_quat_is_finite(link->rest)) return "its rest rotation is not finite";
    if (limit->kind == GAS_LIMIT_CONE)
        return limit->most >= 0 && limit->most <= widest ? NULL
                                                         : "a cone's `most` must be from 0 to pi";
    if (limit->kind != GAS_LIMIT_HINGE) return "the kind of its limit is not one of those listed";
    if (gas_vec3_length(gas_vec3_normalize(limit->axis)) == 0) return "a hinge needs an axis";
    return limit->least >= -widest && limit->least <= limit->most && limit->most <= widest
               ? NULL
               : "a hinge needs -pi <= least <= most <= pi";
}

/* The signs of a scale act on the links below as a mirror, in which turns go the other way. Working
 * with mirrored rotations, and undoing that at the end, leaves only rigid bones. */
static gas_status begin(gasi_chain *chain, bool *limited, gas_error *error) {
    vector scale = {1, 1, 1};
    for (size_t i = 0; i < chain->bones; i++) {
        const gas_chain_link *link = &chain->links[i];
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        const char *fault = fault_in(link);
        if (fault) return gasi_set_error(error, GAS_ERROR_INVALID, "link %zu: %s", i, fault);
        const turn given = widen_turn(link->local.rotation);
        joint->local = mirrored(unit_turn(given), scale);
        if (link->limit.kind) {
            *limited = true;
            joint->rest = mirrored(unit_turn(widen_turn(link->rest)), scale);
            joint->axis = mirrored((turn){unit(widen(link->limit.axis)), 0}, scale).axis;
        }
        scale = each_times(scale, widen(link->local.scale));
        joint->bone = each_times(scale, widen(link[1].local.translation));
        joint->length = length_of(joint->bone);
        chain->reach += joint->length;
        if (!(chain->reach <= FLT_MAX) || !isfinite(sum_of(given.axis) + given.w))
            return gasi_set_error(error, GAS_ERROR_BAD_NUMBER,
                                  "link %zu, or the bone from it, is not finite", i);
    }
    return GAS_OK;
}

/* Where the joint goes when it is pulled to its bone's length from `anchor`. */
GASI_ALWAYS_INLINE vector pulled(vector joint, vector anchor, double length) {
    const vector away = minus(joint, anchor);
    const double square = dot(away, away);
    if (GASI_UNLIKELY(!(square > 1e-200))) return plus(anchor, (vector){length, 0, 0});
    /* The root and the division do not wait for each other. */
    return plus(anchor, times(times(away, length / square), sqrt(square)));
}

static double pass(gasi_chain *chain) {
    vector anchor = chain->target;
    gasi_joint_at(chain, chain->bones)->position = anchor;
    for (size_t i = chain->bones - 1; i > 0; i--) {
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        joint->position = anchor = pulled(joint->position, anchor, joint->length);
    }
    anchor = (vector){0, 0, 0};
    for (size_t i = 1; i <= chain->bones; i++) {
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        joint->position = anchor =
            pulled(joint->position, anchor, gasi_joint_at(chain, i - 1)->length);
    }
    return length_of(minus(anchor, chain->target));
}

/* Points on one line with the target could never leave it, so they are bowed out. */
static void bow_if_in_line(gasi_chain *chain) {
    const vector tip = gasi_joint_at(chain, chain->bones)->position;
    const vector line = dot(chain->target, chain->target) > 0 ? chain->target : tip;
    const double slack = 1e-8 * chain->reach * chain->reach * dot(line, line);
    for (size_t i = 1; i <= chain->bones; i++) {
        const vector off = cross(gasi_joint_at(chain, i)->position, line);
        if (dot(off, off) > slack) return;
    }
    const vector side = times(unit(across(line)), chain->reach);
    for (size_t i = 1; i < chain->bones; i++) {
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        const double share = (double)i / (double)chain->bones;
        joint->position = plus(joint->position, times(side, share * (1 - share)));
    }
}

static void move_points(gasi_chain *chain, uint32_t most) {
    if (length_of(chain->target) >= chain->reach) {
        const vector line = unit(chain->target);
        for (size_t i = 0; i < chain->bones; i++)
            gasi_joint_at(chain, i + 1)->position = plus(
                gasi_joint_at(chain, i)->position, times(line, gasi_joint_at(chain, i)->length));
        return;
    }
    bow_if_in_line(chain);
    for (double before = INFINITY; chain->iterations < most;) {
        const double left = pass(chain);
        chain->iterations++;
        if (left <= chain->tolerance || fabs(before - left) < 1e-12 * chain->reach) return;
        before = left;
    }
}

static void turn_to_points(gasi_chain *chain) {
    turn parent = NO_TURN;
    for (size_t i = 0; i < chain->bones; i++) {
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        const vector wanted = minus(gasi_joint_at(chain, i + 1)->position, joint->position);
        const turn carried = after(parent, joint->local);
        const turn swung = swing(turned(carried, joint->bone), wanted,
                                 joint->length * length_of(wanted), (vector){0, 0, 0});
        const turn model = unit_turn(after(swung, carried));
        joint->local = after(undone(parent), model);
        parent = model;
    }
}

static void write_back(gasi_chain *chain, double weight) {
    vector scale = {1, 1, 1};
    for (size_t i = 0; i < chain->bones; i++) {
        gas_transform *local = &chain->links[i].local;
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        if (weight < 1) {
            const turn given = mirrored(unit_turn(widen_turn(local->rotation)), scale);
            joint->local = after(given, part_of(after(undone(given), joint->local), weight));
        }
        local->rotation = narrow_turn(mirrored(joint->local, scale));
        scale = each_times(scale, widen(local->scale));
    }
}

gas_status gas_ik_fabrik(gas_chain_link *links, size_t count, const gas_chain_desc *desc,
                         float weight, gas_ik_result *result, gas_error *error) {
    if (!desc) return gasi_set_error(error, GAS_ERROR_NULL, "the descriptor is null");
    if (!links) return gasi_set_error(error, GAS_ERROR_NULL, "the links are null");
    if (count < 2)
        return gasi_set_error(error, GAS_ERROR_INVALID, "a chain needs at least two links");
    if (desc->max_iterations > GAS_MAX_IK_ITERATIONS)
        return gasi_set_error(error, GAS_ERROR_LIMIT, "max_iterations is past the limit of %d",
                              GAS_MAX_IK_ITERATIONS);
    gasi_chain chain = {.links = links,
                        .bones = count - 1,
                        .target = minus(widen(desc->target), widen(links->local.translation)),
                        .max_iterations =
                            desc->max_iterations ? desc->max_iterations : DEFAULT_ITERATIONS};
    if (!isfinite(sum_of(chain.target) + desc->tolerance + weight))
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, GASI_IK_NOT_FINITE);
    bool limited = false;
    const gas_status status = begin(&chain, &limited, error);
    if (status != GAS_OK) return status;
    const double tolerance = desc->tolerance > 0 ? desc->tolerance : 1e-4 * chain.reach;
    /* Leaves room for rounding the rotations to floats. */
    chain.tolerance = fmax(tolerance - 1e-6 * chain.reach, tolerance / 2);

    double left = gasi_chain_place(&chain);
    if (weight > 0 && (limited || left > chain.tolerance)) {
        if (left > chain.tolerance) {
            move_points(&chain, limited && chain.max_iterations > LIMITED_START
                                    ? LIMITED_START
                                    : chain.max_iterations);
            turn_to_points(&chain);
        }
        if (limited) gasi_chain_obey_limits(&chain);
        write_back(&chain, weight);
        left = limited || weight < 1
                   ? gasi_chain_place(&chain)
                   : length_of(minus(gasi_joint_at(&chain, chain.bones)->position, chain.target));
    }
    if (result)
        *result = (gas_ik_result){
            {0, 0, 0, 1}, {0, 0, 0, 1}, narrow_error(left), left <= tolerance, chain.iterations};
    return GAS_OK;
}
