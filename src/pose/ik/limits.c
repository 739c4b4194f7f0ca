/* Chains with limits. Clamping inside FABRIK's passes sticks short of many targets that can be
 * reached, so its answer is clamped once and finished by damped least squares, which leaves out
 * each axis that is being pushed against its limit. If that sticks too, it starts from other poses.
 */
#include "core/random.h"
#include "pose/ik/chain.h"

static const vector ZERO = {0, 0, 0};

static const gas_joint_limit *limit_at(const gasi_chain *chain, size_t index) {
    return &chain->links[index].limit;
}

static void set_hinge(gasi_joint_work *joint, const gas_joint_limit *limit, double angle) {
    /* The limit that is nearer around the circle. */
    const double middle = ((double)limit->least + limit->most) / 2;
    if (fabs(angle - middle) > GAS_PI) angle -= copysign(2 * GAS_PI, angle - middle);
    joint->angle = clamp(angle, limit->least, limit->most);
    joint->local = after(joint->rest, by_angle(joint->axis, joint->angle));
}

static void clamp_joint(gasi_joint_work *joint, const gas_joint_limit *limit) {
    if (!limit->kind) return;
    const turn past_rest = after(undone(joint->rest), joint->local);
    if (limit->kind == GAS_LIMIT_HINGE) {
        const double side = past_rest.w < 0 ? -1 : 1;
        set_hinge(joint, limit,
                  2 * gas_atan2(side * dot(past_rest.axis, joint->axis), side * past_rest.w));
        return;
    }
    const vector middle = unit(joint->bone);
    const vector now = turned(past_rest, middle);
    const vector outward = cross(middle, now);
    const vector axis = unit(dot(outward, outward) > 1e-20 ? outward : across(middle));
    joint->angle = gas_atan2(length_of(outward), dot(middle, now));
    joint->axis = turned(undone(past_rest), axis);
    if (joint->angle <= limit->most) return;
    joint->local = after(joint->rest, after(by_angle(axis, limit->most - joint->angle), past_rest));
    joint->angle = limit->most;
}

/* The part of a wish to turn, in model space, that the joint can grant. */
static vector allowed(const gasi_joint_work *joint, const gas_joint_limit *limit, vector wish) {
    if (limit->kind == GAS_LIMIT_HINGE) {
        const vector axis = turned(joint->model, joint->axis);
        return joint->held > 0 ? ZERO : times(axis, dot(axis, wish));
    }
    return joint->held > 0 ? minus(wish, times(joint->blocked, dot(joint->blocked, wish))) : wish;
}

static vector lever_of(const gasi_chain *chain, size_t index) {
    return minus(gasi_joint_at(chain, chain->bones)->position,
                 gasi_joint_at(chain, index)->position);
}

/* Solves (J Jt + damping) pull = gap. Each joint's step is then its lever crossed with the pull. */
static vector find_pull(const gasi_chain *chain, vector gap, double damping) {
    static const vector AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    vector columns[3];
    for (size_t k = 0; k < 3; k++) {
        columns[k] = times(AXES[k], damping);
        for (size_t i = 0; i < chain->bones; i++) {
            const vector lever = lever_of(chain, i);
            const vector spin =
                allowed(gasi_joint_at(chain, i), limit_at(chain, i), cross(lever, AXES[k]));
            columns[k] = plus(columns[k], cross(spin, lever));
        }
    }
    const vector first = cross(columns[1], columns[2]);
    const vector solved = {dot(first, gap), dot(cross(columns[2], columns[0]), gap),
                           dot(cross(columns[0], columns[1]), gap)};
    return times(solved, inverse_or_zero(dot(first, columns[0])));
}

/* Holds each joint that the pull would push past its limit. False if there is no new one. */
static bool hold_pushed(gasi_chain *chain, vector pull) {
    bool any = false;
    for (size_t i = 0; i < chain->bones; i++) {
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        const gas_joint_limit *limit = limit_at(chain, i);
        if (!limit->kind || joint->held > 0) continue;
        joint->blocked = turned(joint->model, joint->axis);
        const double push = dot(joint->blocked, cross(lever_of(chain, i), pull));
        if (push > 0 ? joint->angle >= limit->most - 1e-6
                     : limit->kind == GAS_LIMIT_HINGE && joint->angle <= limit->least + 1e-6) {
            joint->held = 1;
            any = true;
        }
    }
    return any;
}

static void step(gasi_chain *chain, double caution) {
    const vector gap = minus(chain->target, gasi_joint_at(chain, chain->bones)->position);
    const double damping = caution * dot(gap, gap) + 1e-9 * chain->reach * chain->reach;
    for (size_t i = 0; i < chain->bones; i++)
        gasi_joint_at(chain, i)->held = 0;
    vector pull = find_pull(chain, gap, damping);
    for (int round = 0; round < 4 && hold_pushed(chain, pull); round++)
        pull = find_pull(chain, gap, damping);
    for (size_t i = 0; i < chain->bones; i++) {
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        const vector spin = allowed(joint, limit_at(chain, i), cross(lever_of(chain, i), pull));
        joint->local =
            unit_turn(after(joint->local, (turn){turned(undone(joint->model), spin), 2}));
        clamp_joint(joint, limit_at(chain, i));
    }
}

static void keep_as_best(gasi_chain *chain) {
    for (size_t i = 0; i < chain->bones; i++)
        gasi_joint_at(chain, i)->best = gasi_joint_at(chain, i)->local;
}

/* Steps until it arrives or stops gaining, and keeps any pose that leaves less than `*least`. */
static void descend(gasi_chain *chain, double *least, double patience) {
    double left = gasi_chain_place(chain);
    double caution = 0.5;
    for (int slow = 0;; chain->iterations++) {
        if (left < *least) {
            *least = left;
            keep_as_best(chain);
        }
        if (left <= chain->tolerance || slow >= 4 || chain->iterations >= chain->max_iterations)
            return;
        step(chain, caution);
        const double now = gasi_chain_place(chain);
        slow += now > left * (1 - patience);
        caution = now < left ? fmax(caution / 2, 0.25) : caution * 8;
        left = now;
    }
}

static void scatter(gasi_chain *chain, uint64_t *stream) {
    for (size_t i = 0; i < chain->bones; i++) {
        gasi_joint_work *joint = gasi_joint_at(chain, i);
        const gas_joint_limit *limit = limit_at(chain, i);
        if (limit->kind == GAS_LIMIT_HINGE) {
            set_hinge(joint, limit,
                      limit->least + gasi_random_unit(stream) * (limit->most - limit->least));
            continue;
        }
        double parts[3];
        for (size_t k = 0; k < 3; k++)
            parts[k] = gasi_random_unit(stream) - 0.5;
        joint->local = unit_turn(after(joint->best, (turn){{parts[0], parts[1], parts[2]}, 0.3}));
        clamp_joint(joint, limit);
    }
}

void gasi_chain_obey_limits(gasi_chain *chain) {
    for (size_t i = 0; i < chain->bones; i++)
        clamp_joint(gasi_joint_at(chain, i), limit_at(chain, i));
    double least = INFINITY;
    keep_as_best(chain);
    descend(chain, &least, 0.002);
    /* Another start counts only if it arrives, so a target out of reach gives a steady pose. */
    uint64_t stream = 0;
    while (least > chain->tolerance && chain->iterations < chain->max_iterations &&
           length_of(chain->target) <= chain->reach) {
        double arrived = chain->tolerance;
        chain->iterations++;
        scatter(chain, &stream);
        descend(chain, &arrived, 0.03);
        if (arrived < chain->tolerance) break;
    }
    for (size_t i = 0; i < chain->bones; i++)
        gasi_joint_at(chain, i)->local = gasi_joint_at(chain, i)->best;
}
