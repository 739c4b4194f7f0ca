/* Inertial transitions. The new state shows at once, with an offset on each joint: how the old pose
 * differed from the new as the transition began, and how fast that was changing. A cubic takes the
 * offset to nothing, so no joint's place or velocity jumps at either end.
 *
 * The state holds no pose, only what it takes to sample both again as they were. That is done a
 * few blocks of joints at a time, on the stack, since the old pose may have had an offset of its
 * own. */
#include "pose/animator/recipe.h"

/* A velocity is measured over this time. */
#define PROBE (2 * GAS_MILLISECOND)

enum { BATCH = 4 };

typedef struct subject {
    const gas_animator *animator;
    const gas_animation *animation;
    size_t first, count; /* Blocks, up to a batch. */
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

static void blend_batch(gasi_block *out, const gasi_recipe *mix, const subject *of) {
    const gas_skeleton *skeleton = mix->animator->skeleton;
    float total = 0;
    if (!mix->count) memcpy(out, &skeleton->rest[of->first], of->count * sizeof *out);
    for (const gasi_ingredient *item = mix->items; item < mix->items + mix->count; item++) {
        const gas_clip *clip = item->clip;
        const gas_time time = item->from < clip->duration ? item->from : clip->duration;
        const size_t root = (size_t)clip->root.joint / GASI_BLOCK;
        gasi_block spare[BATCH];
        gasi_block *sampled = item == mix->items ? out : spare;
        skeleton->kernels->sample(sampled, of->count, clip->strips + 3 * of->first,
                                  (float)gas_to_seconds(time));
        if (clip->root.joint >= 0 && root >= of->first && root < of->first + of->count)
            gasi_hold_root(clip, &sampled[root - of->first]);
        total += item->weight;
        if (sampled == spare)
            skeleton->kernels->blend(out, of->count, out, spare, item->weight / total, NULL);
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
    blend_batch(out, &mix, of);
    if (base) add_offset(out, of, base, time, weights[base]);
}

/* The pose of one state alone, as it set out. */
static void pose_after(gasi_block *out, const subject *of, int64_t entry, gas_time time) {
    const gasi_inertia *inertia = &gasi_inertias(of->animator, of->animation)[entry];
    gasi_recipe mix;
    gasi_begin_recipe(&mix, of->animator, of->animation, of->animation->now);
    include_at(&mix, entry, &inertia->start, time, 1);
    blend_batch(out, &mix, of);
}

/* ---- Offsets. Their loops make no calls, since they run for every joint ---- */

/* Three poses, a probe apart, that end with the old one or start with the new. */
typedef struct probes {
    const gasi_block *at[3];
} probes;

/* How much of an offset is left, and how many probes' worth of its change. */
typedef struct decay {
    float offset, change;
} decay;

GASI_ALWAYS_INLINE gas_vec3 vector_in(const gasi_block *block, size_t row, size_t lane) {
    return (gas_vec3){block->rows[row][lane], block->rows[row + 1][lane],
                      block->rows[row + 2][lane]};
}

GASI_ALWAYS_INLINE gas_quat turn_in(const gasi_block *block, size_t lane) {
    const gas_vec3 axis = vector_in(block, GASI_ROTATION_ROW, lane);
    return (gas_quat){axis.x, axis.y, axis.z, block->rows[GASI_ROTATION_ROW + 3][lane]};
}

GASI_ALWAYS_INLINE gas_quat scaled(gas_quat q, float by) {
    return (gas_quat){q.x * by, q.y * by, q.z * by, q.w * by};
}

/* The short way, in the parent's space. */
GASI_ALWAYS_INLINE gas_quat turn_between(gas_quat from, gas_quat to) {
    const gas_quat turn = gas_quat_multiply(to, gas_quat_conjugate(from));
    return scaled(turn, copysignf(1, turn.w));
}

/* These two give how a joint changes in one probe. Each takes the smaller of two changes, so that a
 * step key, or the seam of a loop, is not mistaken for a speed. */
GASI_ALWAYS_INLINE gas_vec3 move_in(probes poses, size_t row, size_t lane) {
    const gas_vec3 middle = vector_in(poses.at[1], row, lane);
    const gas_vec3 first = gas_vec3_sub(middle, vector_in(poses.at[0], row, lane));
    const gas_vec3 second = gas_vec3_sub(vector_in(poses.at[2], row, lane), middle);
    const float takes_first = gas_vec3_dot(first, first) <= gas_vec3_dot(second, second) ? 1 : 0;
    return gas_vec3_add_scaled(gas_vec3_scale(first, takes_first), second, 1 - takes_first);
}

GASI_ALWAYS_INLINE gas_quat spin_in(probes poses, size_t lane) {
    const gas_quat middle = turn_in(poses.at[1], lane);
    const gas_quat first = turn_between(turn_in(poses.at[0], lane), middle);
    const gas_quat second = turn_between(middle, turn_in(poses.at[2], lane));
    const gas_vec3 a = {first.x, first.y, first.z};
    const gas_vec3 b = {second.x, second.y, second.z};
    const bool takes_first = gas_vec3_dot(a, a) <= gas_vec3_dot(b, b);
    return (gas_quat){takes_first ? a.x : b.x, takes_first ? a.y : b.y, takes_first ? a.z : b.z,
                      takes_first ? first.w : second.w};
}

/* The axis times the tangent of a quarter of the angle. Unlike the angle, it needs no trig. */
GASI_ALWAYS_INLINE gas_vec3 as_vector(gas_quat turn) {
    const float divisor = 1 + turn.w;
    return gas_vec3_scale((gas_vec3){turn.x, turn.y, turn.z},
                          1 / (divisor > 0.01F ? divisor : 0.01F));
}

GASI_ALWAYS_INLINE gas_quat as_turn(gas_vec3 vector) {
    const float square = gas_vec3_dot(vector, vector);
    return scaled((gas_quat){2 * vector.x, 2 * vector.y, 2 * vector.z, 1 - square},
                  1 / (1 + square));
}

GASI_ALWAYS_INLINE gas_vec3 decayed(gas_vec3 offset, gas_vec3 change, decay left) {
    return gas_vec3_add_scaled(gas_vec3_scale(offset, left.offset), change, left.change);
}

/* It goes by bits, so it may miss one that is still, which costs only time. */
static bool is_still(probes old, probes fresh, size_t row) {
    const size_t size = 3 * sizeof old.at[0]->rows[row];
    const void *first = &old.at[0]->rows[row];
    for (size_t i = 0; i < 3; i++) {
        const void *both[] = {&old.at[i]->rows[row], &fresh.at[i]->rows[row]};
        if (memcmp(both[0], first, size) != 0 || memcmp(both[1], first, size) != 0) return false;
    }
    return true;
}

/* For the translations or the scales, most of which no clip moves. */
static void shift_vectors(gasi_block *restrict pose, probes old, probes fresh, size_t row,
                          decay left) {
    const float most = GAS_MAX_POSE_VALUE;
    if (is_still(old, fresh, row)) return;
    for (size_t lane = 0; lane < GASI_BLOCK; lane++) {
        const gas_vec3 offset =
            gas_vec3_sub(vector_in(old.at[2], row, lane), vector_in(fresh.at[0], row, lane));
        const gas_vec3 change = gas_vec3_sub(move_in(old, row, lane), move_in(fresh, row, lane));
        const gas_vec3 sum =
            gas_vec3_add(vector_in(pose, row, lane), decayed(offset, change, left));
        pose->rows[row][lane] = gas_clampf(sum.x, -most, most);
        pose->rows[row + 1][lane] = gas_clampf(sum.y, -most, most);
        pose->rows[row + 2][lane] = gas_clampf(sum.z, -most, most);
    }
}

static void shift_rotations(gasi_block *restrict pose, probes old, probes fresh, decay left) {
    for (size_t lane = 0; lane < GASI_BLOCK; lane++) {
        const gas_quat offset = turn_between(turn_in(fresh.at[0], lane), turn_in(old.at[2], lane));
        const gas_quat next = gas_quat_multiply(gas_quat_multiply(spin_in(old, lane), offset),
                                                gas_quat_conjugate(spin_in(fresh, lane)));
        const gas_vec3 turn = as_vector(offset);
        const gas_quat turned = gas_quat_multiply(
            as_turn(decayed(turn, gas_vec3_sub(as_vector(next), turn), left)), turn_in(pose, lane));
        /* It is so near to unit length that one step of Newton's method makes it that. */
        const gas_quat unit = scaled(turned, 1.5F - 0.5F * gas_quat_dot(turned, turned));
        pose->rows[GASI_ROTATION_ROW][lane] = unit.x;
        pose->rows[GASI_ROTATION_ROW + 1][lane] = unit.y;
        pose->rows[GASI_ROTATION_ROW + 2][lane] = unit.z;
        pose->rows[GASI_ROTATION_ROW + 3][lane] = unit.w;
    }
}

static void add_offset(gasi_block *pose, const subject *of, int64_t entry, gas_time time,
                       float weight) {
    const gas_time since = of->animation->states.entries[entry].since;
    const double share = (double)(time - since) / (double)of->animation->states.entries[entry].fade;
    const double ease = weight * (1 - share) * (1 - share);
    const decay left = {(float)(ease * (1 + 2 * share)),
                        (float)(ease * (double)(time - since) / (double)PROBE)};
    gasi_block olds[3][BATCH];
    gasi_block news[3][BATCH];
    for (int i = 0; i < 3; i++) {
        pose_before(olds[i], of, entry, since - (2 - i) * PROBE);
        pose_after(news[i], of, entry, since + i * PROBE);
    }
    for (size_t i = 0; i < of->count; i++) {
        const probes old = {{&olds[0][i], &olds[1][i], &olds[2][i]}};
        const probes fresh = {{&news[0][i], &news[1][i], &news[2][i]}};
        shift_vectors(&pose[i], old, fresh, GASI_TRANSLATION_ROW, left);
        shift_rotations(&pose[i], old, fresh, left);
        shift_vectors(&pose[i], old, fresh, GASI_SCALE_ROW, left);
    }
}

void gasi_add_inertia(gas_pose *pose, const gas_animator *animator, const gas_animation *animation,
                      int64_t base, float weight) {
    const size_t blocks = animator->skeleton->block_count;
    for (size_t first = 0; first < blocks; first += BATCH) {
        const subject of = {animator, animation, first,
                            blocks - first < BATCH ? blocks - first : BATCH};
        add_offset(&pose->blocks[first], &of, base, animation->now, weight);
    }
}
