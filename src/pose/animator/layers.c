/* Cross-fades, and the phase that a layer's samples share. */
#include "pose/animator/animation.h"

void gasi_stack_weights(const gasi_stack *stack, gas_time time, float weights[GASI_STACK_DEPTH]) {
    float left = 1;
    for (int64_t i = GASI_STACK_DEPTH; i-- > 0;) {
        const float share =
            i >= stack->count ? 0
            : i ? gasi_fade_share(stack->entries[i].since, stack->entries[i].fade, time)
                : 1;
        weights[i] = left * share;
        left *= 1 - share;
    }
}

/* What lies beneath an inertial transition counts as it was when that began. */
static void weigh_with_inertia(const gasi_stack *stack, const gasi_inertia *inertias, gas_time time,
                               float weights[GASI_STACK_DEPTH]) {
    float left = 1;
    for (int64_t i = GASI_STACK_DEPTH; i-- > 0;) {
        weights[i] = 0;
        if (i >= stack->count) continue;
        const gas_time since = stack->entries[i].since;
        const float share = i ? gasi_fade_share(since, stack->entries[i].fade, time) : 1;
        weights[i] = left * share;
        left *= 1 - share;
        if (inertias[i].start.cycle.period) time = since;
    }
}

/* Drops what no longer shows or, if all of a full stack does, what shows least. */
void gasi_stack_push(gasi_stack *stack, gasi_inertia *inertias, int index, gas_time now,
                     gas_time fade) {
    float weights[GASI_STACK_DEPTH];
    if (inertias)
        weigh_with_inertia(stack, inertias, now, weights);
    else
        gasi_stack_weights(stack, now, weights);
    size_t faintest = 0;
    for (size_t i = 1; i < GASI_STACK_DEPTH; i++)
        if (weights[i] < weights[faintest]) faintest = i;
    gasi_stack kept = {0};
    for (size_t i = 0; fade && i < GASI_STACK_DEPTH; i++) {
        if (!(weights[i] > 0) || i == faintest) continue;
        if (inertias) inertias[kept.count] = inertias[i];
        kept.entries[kept.count++] = stack->entries[i];
    }
    for (int64_t i = kept.count; inertias && i < GASI_STACK_DEPTH; i++)
        inertias[i] = (gasi_inertia){0};
    kept.count++;
    GASI_LAST(kept).since = now;
    GASI_LAST(kept).fade = fade;
    GASI_LAST(kept).index = index;
    *stack = kept;
}

gas_time gasi_cycle_position(gasi_cycle cycle, const gasi_layer *layer, gas_time time) {
    const gas_time elapsed = time - cycle.origin;
    if (elapsed <= cycle.period) return elapsed;
    return layer->once ? cycle.period : elapsed % cycle.period;
}

/* Strides blend as poses do, so a cycle must take as long as the blended stride does at the
 * character's speed. `own` is the cycle's length at the layer's own pace. */
static double length_at_speed(const gas_animator *animator, const gas_animation *animation,
                              const gasi_layer *layer, const gas_blend_weights *blend, double own) {
    enum { MOST_CHANGE = 100 };
    const int set = (int)GASI_LAST(animation->sets).index;
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < blend->count; i++) {
        const int sample = blend->samples[i];
        const gas_clip *clip =
            animator->clips[gasi_bound_clip(animator, set, layer->roles[sample])];
        const double time = (double)clip->duration / layer->rates[sample] * blend->weights[i];
        x += layer->travels[sample].x * time;
        y += layer->travels[sample].y * time;
    }
    const double stride = sqrt(x * x + y * y);
    const double speed = fabsf(gasi_parameters(animator, animation)[layer->speed]);
    if (stride == 0) return own;
    if (stride >= speed * own * MOST_CHANGE) return own * MOST_CHANGE;
    return fmax(stride / speed, own / MOST_CHANGE);
}

int gasi_retime(const gas_animator *animator, const gas_animation *animation,
                const gasi_layer *layer, gasi_cycle *cycle) {
    const gas_blend_weights blend =
        gasi_layer_weights(layer, gasi_layer_point(layer, gasi_parameters(animator, animation)));
    const int set = (int)GASI_LAST(animation->sets).index;
    double length = 0;
    double timed = 0;
    for (size_t i = 0; i < blend.count; i++) {
        const int sample = blend.samples[i];
        const gas_time duration =
            animator->clips[gasi_bound_clip(animator, set, layer->roles[sample])]->duration;
        /* A single pose has no length of its own, and must not hurry the others. */
        if (!duration) continue;
        length += (double)duration / layer->rates[sample] * blend.weights[i];
        timed += blend.weights[i];
    }
    length = timed > 0 ? length / timed : (double)GAS_SECOND;
    if (layer->speed >= 0) length = length_at_speed(animator, animation, layer, &blend, length);
    gas_time period = gasi_scale_time(1, length);
    if (period < GAS_MILLISECOND) period = GAS_MILLISECOND;
    const gas_time position = gasi_cycle_position(*cycle, layer, animation->now);
    const gas_time moved = position == cycle->period
                               ? period
                               : gasi_scale_time(position, (double)period / (double)cycle->period);
    *cycle = (gasi_cycle){animation->now - (moved < period ? moved : period), period};
    return gasi_bound_clip(animator, set, layer->roles[blend.samples[gasi_heaviest(&blend)]]);
}
