/* Inertial transitions. The new state shows at once, with an offset on each joint: how the old pose
 * differed from the new as the transition began, and how fast that was changing. A cubic takes the
 * offset to nothing, so no joint's place or velocity jumps at either end.
 *
 * The state holds no pose, only what it takes to sample both again as they were. That is done a
 * block of joints at a time, on the stack, since the old pose may have had an offset of its own. */
#include "pose/animator/recipe.h"

/* A velocity is measured over this time. */
#define PROBE (2 * GAS_MILLISECOND)

typedef struct subject {
    const gas_animator *animator;
    const gas_animation *animation;
    size_t block;
} subject;

static const gasi_layer *layer_of(const gas_animator *animator, const gas_animation *animation,
                                  int64_t entry) {
    return gasi_state_layer(animator, animation->states.entries[entry].index);
}

static gasi_layer_memory remember(const gas_animator *animator, const gas_animation *animation,
                                  int64_t entry, const float *parameters) {
    const gasi_layer *layer = layer_of(animator, animation, entry);
    return (gasi_layer_memory){animation->states.entries[entry].cycle,
                               gasi_layer_point(layer, parameters),
                               gasi_leader_of(animator, animation, layer), 0};
}

void gasi_begin_inertia(const gas_animator *animator, gas_animation *animation) {
    float eased[GAS_MAX_ANIMATOR_ITEMS];
    const float *parameters = gasi_eased_parameters(animator, animation, eased);
    gasi_inertia *inertias = gasi_inertias(animator, animation);
    const int64_t last = animation->states.count - 1;
    inertias[last].start = remember(animator, animation, last, parameters);
    for (int64_t i = last; i-- > 0;) {
        inertias[i].left = remember(animator, animation, i, parameters);
        if (inertias[i].start.cycle.period) break;
    }
}

int64_t gasi_inertial_base(const gas_animator *animator, const gas_animation *animation,
                           int64_t count, gas_time time) {
    for (int64_t i = count - 1; i > 0; i--) {
        const bool is_inertial = gasi_inertias(animator, animation)[i].start.cycle.period;
        if (time - animation->states.entries[i].since >= animation->states.entries[i].fade) break;
        if (is_inertial) return i;
    }
    return 0;
}

/* ---- Poses as they were ---- */

static void blend_block(gasi_block *out, const gasi_recipe *mix, size_t block) {
    const gasi_kernels *kernels = mix->animator->skeleton->kernels;
    float total = 0;
    *out = mix->animator->skeleton->rest[block];
    for (const gasi_ingredient *item = mix->items; item < mix->items + mix->count; item++) {
        const gas_clip *clip = item->clip;
        const gas_time time = item->from < clip->duration ? item->from : clip->duration;
        gasi_block sampled;
        kernels->sample(&sampled, 1, clip->strips + 3 * block, (float)gas_to_seconds(time));
        if (clip->root.joint >= 0 && (size_t)clip->root.joint / GASI_BLOCK == block)
            gasi_hold_root(clip, &sampled);
        if (total > 0)
            kernels->blend(out, 1, out, &sampled, item->weight / (total + item->weight), NULL);
        else
            *out = sampled;
        total += item->weight;
    }
}

/* Just before its origin, a loop is at the end of the lap before. */
static void include_at(gasi_recipe *mix, int64_t entry, const gasi_layer_memory *was, gas_time time,
                       float weight) {
    const gasi_layer *layer = layer_of(mix->animator, mix->animation, entry);
    const gas_time period = was->cycle.period;
    gas_time position = gasi_cycle_position(was->cycle, layer, time);
    if (position < 0) position = layer->once ? 0 : period + position % period;
    const gasi_lead lead = {mix->animator->clips[was->leader], layer->once};
    gasi_include_span(mix, &(gasi_layer_span){layer, was->point, period, position, position, lead},
                      weight);
}

static void add_offset(gasi_block *pose, const subject *of, int64_t entry, gas_time time,
                       float weight);

/* The pose that the first `count` states made. */
static void pose_before(gasi_block *out, const subject *of, int64_t count, gas_time time) {
    const gasi_stack *states = &of->animation->states;
    while (count > 1 && time < states->entries[count - 1].since)
        count--;
    const int64_t base = gasi_inertial_base(of->animator, of->animation, count, time);
    float weights[GASI_STACK_DEPTH];
    weights[base] = 1;
    for (int64_t i = count - 1; i > base; i--) {
        const float share =
            gasi_fade_share(states->entries[i].since, states->entries[i].fade, time);
        weights[i] = weights[base] * share;
        weights[base] *= 1 - share;
    }

    gasi_recipe mix;
    gasi_begin_recipe(&mix, of->animator, of->animation, of->animation->now);
    for (int64_t i = base; i < count; i++)
        include_at(&mix, i, &gasi_inertias(of->animator, of->animation)[i].left, time, weights[i]);
    blend_block(out, &mix, of->block);
    if (base) add_offset(out, of, base, time, weights[base]);
}

/* The pose of one state alone, as it set out. */
static void pose_after(gasi_block *out, const subject *of, int64_t entry, gas_time time) {
    const gasi_inertia *inertia = &gasi_inertias(of->animator, of->animation)[entry];
    gasi_recipe mix;
    gasi_begin_recipe(&mix, of->animator, of->animation, of->animation->now);
    include_at(&mix, entry, &inertia->start, time, 1);
    blend_block(out, &mix, of->block);
}

/* ---- Offsets ---- */

static gas_quat turn_between(gas_quat from, gas_quat to) {
    const gas_quat turn = gas_quat_multiply(to, gas_quat_conjugate(from));
    return turn.w < 0 ? (gas_quat){-turn.x, -turn.y, -turn.z, -turn.w} : turn;
}

/* Its turn is in the parent's space. */
static gas_transform difference(gas_transform from, gas_transform to) {
    return (gas_transform){gas_vec3_sub(to.translation, from.translation),
                           turn_between(from.rotation, to.rotation),
                           gas_vec3_sub(to.scale, from.scale)};
}

static gas_vec3 shorter(gas_vec3 a, gas_vec3 b) {
    return gas_vec3_dot(a, a) <= gas_vec3_dot(b, b) ? a : b;
}

/* The axis times the tangent of a quarter of the angle. Unlike the angle, it needs no trig. */
static gas_vec3 as_vector(gas_quat turn) {
    return gas_vec3_scale((gas_vec3){turn.x, turn.y, turn.z}, 1 / fmaxf(1 + turn.w, 0.01F));
}

static gas_quat as_turn(gas_vec3 vector) {
    const float square = gas_vec3_dot(vector, vector);
    return gas_quat_normalize((gas_quat){2 * vector.x, 2 * vector.y, 2 * vector.z, 1 - square});
}

/* How a joint changes in one probe, from three in a row. It takes the smaller of the two changes,
 * so that a step key, or the seam of a loop, is not mistaken for a speed. */
static gas_transform change_in(const gasi_block poses[3], size_t lane) {
    const gas_transform middle = gasi_local_of(&poses[1], lane);
    const gas_transform first = difference(gasi_local_of(&poses[0], lane), middle);
    const gas_transform second = difference(middle, gasi_local_of(&poses[2], lane));
    return (gas_transform){shorter(first.translation, second.translation),
                           as_turn(shorter(as_vector(first.rotation), as_vector(second.rotation))),
                           shorter(first.scale, second.scale)};
}

/* How much of an offset is left, and how many probes' worth of its change. */
typedef struct decay {
    float offset, change;
} decay;

static gas_vec3 decayed(gas_vec3 offset, gas_vec3 change, decay left) {
    return gas_vec3_add_scaled(gas_vec3_scale(offset, left.offset), change, left.change);
}

static gas_transform with_offset(gas_transform joint, const gasi_block old[3],
                                 const gasi_block fresh[3], size_t lane, decay left) {
    const gas_transform offset =
        difference(gasi_local_of(fresh, lane), gasi_local_of(&old[2], lane));
    const gas_transform was = change_in(old, lane);
    const gas_transform is = change_in(fresh, lane);
    const gas_vec3 turn = as_vector(offset.rotation);
    const gas_vec3 next_turn = as_vector(gas_quat_multiply(
        gas_quat_multiply(was.rotation, offset.rotation), gas_quat_conjugate(is.rotation)));
    const gas_vec3 moved =
        decayed(offset.translation, gas_vec3_sub(was.translation, is.translation), left);
    const gas_vec3 grown = decayed(offset.scale, gas_vec3_sub(was.scale, is.scale), left);
    const gas_quat turned = as_turn(decayed(turn, gas_vec3_sub(next_turn, turn), left));
    return (gas_transform){gas_vec3_add(joint.translation, moved),
                           gas_quat_multiply(turned, joint.rotation),
                           gas_vec3_add(joint.scale, grown)};
}

static void add_offset(gasi_block *pose, const subject *of, int64_t entry, gas_time time,
                       float weight) {
    const gas_time since = of->animation->states.entries[entry].since;
    const double share = (double)(time - since) / (double)of->animation->states.entries[entry].fade;
    const double ease = weight * (1 - share) * (1 - share);
    const decay left = {(float)(ease * (1 + 2 * share)),
                        (float)(ease * (double)(time - since) / (double)PROBE)};
    gasi_block old[3];
    gasi_block fresh[3];
    for (int i = 0; i < 3; i++) {
        pose_before(&old[i], of, entry, since - (2 - i) * PROBE);
        pose_after(&fresh[i], of, entry, since + i * PROBE);
    }
    const size_t joints = of->animator->skeleton->joints.count - of->block * GASI_BLOCK;
    for (size_t lane = 0; lane < joints && lane < GASI_BLOCK; lane++)
        gasi_set_local(pose, lane, with_offset(gasi_local_of(pose, lane), old, fresh, lane, left));
}

void gasi_add_inertia(gas_pose *pose, const gas_animator *animator, const gas_animation *animation,
                      int64_t base, float weight) {
    for (size_t block = 0; block < animator->skeleton->block_count; block++)
        add_offset(&pose->blocks[block], &(subject){animator, animation, block}, base,
                   animation->now, weight);
}
