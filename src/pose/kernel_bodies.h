/* The kernels, for a file that defines GASI_LANES and GASI_KERNELS, the name of their table. */
#include "pose/kernels.h"
#include "pose/lanes.h"
#include "pose/matrix_kernels.h"

typedef struct wide_quat {
    wide x, y, z, w;
} wide_quat;

/* In floats. */
#define ROW ((size_t)GASI_BLOCK)
#define TURN (GASI_ROTATION_ROW * ROW)
#define SCALE (GASI_SCALE_ROW * ROW)

GASI_ALWAYS_INLINE wide_quat load_quat(const float *rows) {
    return (wide_quat){wide_load(rows), wide_load(rows + ROW), wide_load(rows + 2 * ROW),
                       wide_load(rows + 3 * ROW)};
}

GASI_ALWAYS_INLINE void store_quat(float *rows, wide_quat q) {
    wide_store(rows, q.x);
    wide_store(rows + ROW, q.y);
    wide_store(rows + 2 * ROW, q.z);
    wide_store(rows + 3 * ROW, q.w);
}

GASI_ALWAYS_INLINE wide dot(wide_quat a, wide_quat b) {
    return wide_add(wide_add_product(wide_mul(a.x, b.x), a.y, b.y),
                    wide_add_product(wide_mul(a.z, b.z), a.w, b.w));
}

GASI_ALWAYS_INLINE wide_quat normalize(wide_quat q) {
    const wide by = wide_div(wide_of(1.0F), wide_sqrt(dot(q, q)));
    return (wide_quat){wide_mul(q.x, by), wide_mul(q.y, by), wide_mul(q.z, by), wide_mul(q.w, by)};
}

GASI_ALWAYS_INLINE wide_quat lerp_quat(wide_quat a, wide_quat b, wide amount) {
    return (wide_quat){wide_lerp(a.x, b.x, amount), wide_lerp(a.y, b.y, amount),
                       wide_lerp(a.z, b.z, amount), wide_lerp(a.w, b.w, amount)};
}

GASI_ALWAYS_INLINE wide_quat short_arc(wide_quat a, wide_quat b, wide amount) {
    const wide side = dot(a, b);
    b = (wide_quat){wide_flip(b.x, side), wide_flip(b.y, side), wide_flip(b.z, side),
                    wide_flip(b.w, side)};
    return lerp_quat(a, b, amount);
}

GASI_ALWAYS_INLINE wide_quat quat_if_less(wide a, wide b, wide_quat then, wide_quat otherwise) {
    return (wide_quat){
        wide_if_less(a, b, then.x, otherwise.x), wide_if_less(a, b, then.y, otherwise.y),
        wide_if_less(a, b, then.z, otherwise.z), wide_if_less(a, b, then.w, otherwise.w)};
}

GASI_ALWAYS_INLINE wide_quat no_turn(void) {
    return (wide_quat){wide_of(0.0F), wide_of(0.0F), wide_of(0.0F), wide_of(1.0F)};
}

/* a * b - c * d */
GASI_ALWAYS_INLINE wide crossed(wide a, wide b, wide c, wide d) {
    return wide_sub(wide_mul(a, b), wide_mul(c, d));
}

GASI_ALWAYS_INLINE wide_quat multiply(wide_quat a, wide_quat b) {
    return (wide_quat){
        wide_add(wide_add_product(wide_mul(a.w, b.x), a.x, b.w), crossed(a.y, b.z, a.z, b.y)),
        wide_add(wide_add_product(wide_mul(a.w, b.y), a.y, b.w), crossed(a.z, b.x, a.x, b.z)),
        wide_add(wide_add_product(wide_mul(a.w, b.z), a.z, b.w), crossed(a.x, b.y, a.y, b.x)),
        wide_sub(crossed(a.w, b.w, a.x, b.x), wide_add_product(wide_mul(a.y, b.y), a.z, b.z))};
}

/* Keeps sums and products of poses from ever growing to infinity. */
GASI_ALWAYS_INLINE wide bounded(wide value) {
    const wide most = wide_of(GAS_MAX_POSE_VALUE);
    return wide_if_less(most, wide_abs(value), wide_flip(most, value), value);
}

/* ---- Sampling ---- */

typedef struct key_place {
    const gasi_key_times *keys;
    size_t key;
    float amount; /* Of the way to the next. At the last key it is 0. */
} key_place;

static key_place find_key(const gasi_key_times *keys, float seconds) {
    const float *times = keys->times;
    size_t low = 0;
    size_t high = keys->count - 1;
    if (seconds <= times[low]) return (key_place){keys, low, 0};
    if (seconds >= times[high]) return (key_place){keys, high, 0};
    const float guess = (seconds - times[0]) * keys->per_second;
    const size_t near = guess < (float)high ? (uint32_t)guess : high - 1;
    if (times[near] <= seconds && seconds < times[near + 1]) {
        low = near;
    } else {
        for (size_t left = high; left > 1; left -= left / 2)
            low += times[low + left / 2] <= seconds ? left / 2 : 0;
    }
    return (key_place){keys, low, (seconds - times[low]) / (times[low + 1] - times[low])};
}

static GASI_NOINLINE void sample_cubic(float *out, size_t size, const float *terms, float amount) {
    const wide at = wide_of(amount);
    for (size_t i = 0; i < size; i += GASI_LANES) {
        wide sum = wide_load(terms + 3 * size + i);
        for (size_t term = 3; term-- > 0;)
            sum = wide_add_product(wide_load(terms + term * size + i), sum, at);
        wide_store(out + i, bounded(sum));
    }
    /* A cubic rotation can pass through zero. */
    for (size_t lane = 0; size == 4 * ROW && lane < ROW; lane += GASI_LANES) {
        const wide_quat q = load_quat(out + lane);
        store_quat(out + lane, normalize(quat_if_less(dot(q, q), wide_of(1e-20F), no_turn(), q)));
    }
}

GASI_ALWAYS_INLINE void sample_strip(float *out, size_t size, const gasi_strip *strip,
                                     float seconds, key_place *place) {
    if (!strip->keys) {
        for (size_t i = 0; i < size; i += GASI_LANES)
            wide_store(out + i, wide_load(strip->frames + i));
        return;
    }
    if (strip->keys != place->keys) *place = find_key(strip->keys, seconds);
    if (strip->cubic) {
        sample_cubic(out, size, strip->frames + place->key * 4 * size, place->amount);
        return;
    }
    /* The last frame is there twice, so every key has a next. */
    const float *from = strip->frames + place->key * size;
    const float *to = from + size;
    const wide amount = wide_of(place->amount);
    if (size == 4 * ROW) {
        for (size_t lane = 0; lane < ROW; lane += GASI_LANES)
            store_quat(out + lane,
                       normalize(lerp_quat(load_quat(from + lane), load_quat(to + lane), amount)));
    } else {
        for (size_t i = 0; i < size; i += GASI_LANES)
            wide_store(out + i, wide_lerp(wide_load(from + i), wide_load(to + i), amount));
    }
}

static void sample(gasi_block *out, size_t blocks, const gasi_strip *strips, float seconds) {
    key_place place = {NULL, 0, 0};
    for (size_t block = 0; block < blocks; block++, strips += 3) {
        float *rows = (float *)&out[block];
        sample_strip(rows, 3 * ROW, &strips[GAS_JOINT_TRANSLATION], seconds, &place);
        sample_strip(rows + SCALE, 3 * ROW, &strips[GAS_JOINT_SCALE], seconds, &place);
        sample_strip(rows + TURN, 4 * ROW, &strips[GAS_JOINT_ROTATION], seconds, &place);
    }
}

/* ---- Blending. Each function below works on GASI_LANES joints ---- */

GASI_ALWAYS_INLINE void blend_row(float *out, const float *from, const float *to, wide amount,
                                  bool masked) {
    wide value = wide_lerp(wide_load(from), wide_load(to), amount);
    if (masked) {
        value = wide_if_less(wide_of(0.0F), amount, value, wide_load(from));
        value = wide_if_less(amount, wide_of(1.0F), value, wide_load(to));
    }
    wide_store(out, value);
}

GASI_ALWAYS_INLINE void blend_lanes(float *out, const float *from, const float *to, wide amount,
                                    bool masked) {
    const wide_quat a = load_quat(from + TURN);
    const wide_quat b = load_quat(to + TURN);
    wide_quat turn = normalize(short_arc(a, b, amount));
    if (masked)
        turn = quat_if_less(amount, wide_of(1.0F), quat_if_less(wide_of(0.0F), amount, turn, a), b);
    for (size_t row = 0; row < 3 * ROW; row += ROW) {
        blend_row(out + row, from + row, to + row, amount, masked);
        blend_row(out + SCALE + row, from + SCALE + row, to + SCALE + row, amount, masked);
    }
    store_quat(out + TURN, turn);
}

static void blend(gasi_block *out, size_t blocks, const gasi_block *from, const gasi_block *to,
                  float weight, const float *mask) {
    const wide amount = wide_of(weight);
    for (size_t block = 0; block < blocks; block++) {
        for (size_t lane = 0; lane < ROW; lane += GASI_LANES) {
            float *result = (float *)&out[block] + lane;
            const float *a = (const float *)&from[block] + lane;
            const float *b = (const float *)&to[block] + lane;
            if (mask)
                blend_lanes(result, a, b, wide_mul(amount, wide_load(mask + block * ROW + lane)),
                            true);
            else
                blend_lanes(result, a, b, amount, false);
        }
    }
}

GASI_ALWAYS_INLINE void subtract_lanes(float *out, const float *of, const float *reference) {
    const wide one = wide_of(1.0F);
    const wide tiny = wide_of(1e-20F);
    wide_quat back = load_quat(reference + TURN);
    back.w = wide_mul(back.w, wide_of(-1.0F));
    store_quat(out + TURN, normalize(multiply(back, load_quat(of + TURN))));
    for (size_t row = 0; row < 3 * ROW; row += ROW) {
        const wide base = wide_load(reference + SCALE + row);
        const wide ratio =
            wide_div(wide_load(of + SCALE + row), wide_if_less(wide_abs(base), tiny, one, base));
        wide_store(out + SCALE + row, wide_if_less(wide_abs(base), tiny, one, bounded(ratio)));
        wide_store(out + row, wide_sub(wide_load(of + row), wide_load(reference + row)));
    }
}

static void subtract(gasi_block *out, size_t blocks, const gasi_block *of,
                     const gasi_block *reference) {
    for (size_t block = 0; block < blocks; block++)
        for (size_t lane = 0; lane < ROW; lane += GASI_LANES)
            subtract_lanes((float *)&out[block] + lane, (const float *)&of[block] + lane,
                           (const float *)&reference[block] + lane);
}

GASI_ALWAYS_INLINE void add_lanes(float *out, const float *difference, wide amount) {
    const wide_quat base = load_quat(out + TURN);
    const wide_quat turn = short_arc(no_turn(), load_quat(difference + TURN), amount);
    store_quat(out + TURN,
               quat_if_less(wide_of(0.0F), amount, normalize(multiply(base, turn)), base));
    for (size_t row = 0; row < 3 * ROW; row += ROW) {
        const wide ratio = wide_lerp(wide_of(1.0F), wide_load(difference + SCALE + row), amount);
        wide_store(out + SCALE + row, bounded(wide_mul(wide_load(out + SCALE + row), ratio)));
        wide_store(out + row, bounded(wide_add_product(wide_load(out + row),
                                                       wide_load(difference + row), amount)));
    }
}

static void add(gasi_block *out, size_t blocks, const gasi_block *difference, float weight,
                const float *mask) {
    for (size_t block = 0; block < blocks; block++) {
        for (size_t lane = 0; lane < ROW; lane += GASI_LANES) {
            const wide share = mask ? wide_load(mask + block * ROW + lane) : wide_of(1.0F);
            add_lanes((float *)&out[block] + lane, (const float *)&difference[block] + lane,
                      wide_mul(wide_of(weight), share));
        }
    }
}

GASI_ALWAYS_INLINE wide share_at(const float *side, float start, float per_unit) {
    return wide_mul(wide_sub(wide_load(side), wide_of(start)), wide_of(per_unit));
}

static uint32_t enter_boxes(const gasi_boxes *boxes, const gasi_shot_axis axes[3], float share) {
    uint32_t entered = 0;
    for (size_t lane = 0; lane < GASI_BOXES_IN_BLOCK; lane += GASI_LANES) {
        wide entry = wide_of(0.0F);
        wide exit = wide_of(share);
        for (size_t i = 0; i < 3; i++) {
            const gasi_shot_axis *axis = &axes[i];
            const wide in = share_at(boxes->sides[axis->entering_side] + lane, axis->entering_start,
                                     axis->per_unit);
            const wide out = share_at(boxes->sides[axis->leaving_side] + lane, axis->leaving_start,
                                      axis->per_unit);
            entry = wide_max(entry, in);
            exit = wide_min(exit, out);
        }
        entered |= (uint32_t)wide_bits_at_most(entry, exit) << lane;
    }
    return entered;
}

const gasi_kernels GASI_KERNELS = {
    (gas_lanes)GASI_LANES, sample, blend, subtract, add, to_model, skin, all_finite, enter_boxes};
