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

/* Drops what no longer shows or, if all of a full stack does, what shows least. */
void gasi_stack_push(gasi_stack *stack, int index, gas_time now, gas_time fade) {
    float weights[GASI_STACK_DEPTH];
    gasi_stack_weights(stack, now, weights);
    size_t faintest = 0;
    for (size_t i = 1; i < GASI_STACK_DEPTH; i++)
        if (weights[i] < weights[faintest]) faintest = i;
    gasi_stack kept = {0};
    for (size_t i = 0; fade && i < GASI_STACK_DEPTH; i++)
        if (weights[i] > 0 && i != faintest) kept.entries[kept.count++] = stack->entries[i];
    kept.count++;
    GASI_LAST(kept).since = now;
    GASI_LAST(kept).fade = fade;
    GASI_LAST(kept).index = index;
    *stack = kept;
}

gas_blend_weights gasi_layer_weights(const gas_animator *animator, const gas_animation *animation,
                                     const gasi_layer *layer) {
    const float *parameters = gasi_parameters(animator, animation);
    if (layer->sample_count == 1) return (gas_blend_weights){1, {0}, {1}};
    return gas_blend_space_weights(layer->space, layer->x < 0 ? 0 : parameters[layer->x],
                                   layer->y < 0 ? 0 : parameters[layer->y]);
}

gas_time gasi_cycle_position(gasi_cycle cycle, const gasi_layer *layer, gas_time time) {
    const gas_time elapsed = time - cycle.origin;
    if (elapsed <= cycle.period) return elapsed;
    return layer->once ? cycle.period : elapsed % cycle.period;
}

int gasi_retime(const gas_animator *animator, const gas_animation *animation,
                const gasi_layer *layer, gasi_cycle *cycle) {
    const gas_blend_weights blend = gasi_layer_weights(animator, animation, layer);
    const int set = (int)GASI_LAST(animation->sets).index;
    double length = 0;
    double timed = 0;
    size_t heaviest = 0;
    for (size_t i = 0; i < blend.count; i++) {
        const int sample = blend.samples[i];
        const gas_time duration =
            animator->clips[gasi_bound_clip(animator, set, layer->roles[sample])]->duration;
        if (blend.weights[i] > blend.weights[heaviest]) heaviest = i;
        /* A single pose has no length of its own, and must not hurry the others. */
        if (!duration) continue;
        length += (double)duration / layer->rates[sample] * blend.weights[i];
        timed += blend.weights[i];
    }
    gas_time period = timed > 0 ? gasi_scale_time(1, length / timed) : GAS_SECOND;
    if (period < GAS_MILLISECOND) period = GAS_MILLISECOND;
    const gas_time position = gasi_cycle_position(*cycle, layer, animation->now);
    const gas_time moved = position == cycle->period
                               ? period
                               : gasi_scale_time(position, (double)period / (double)cycle->period);
    *cycle = (gasi_cycle){animation->now - (moved < period ? moved : period), period};
    return gasi_bound_clip(animator, set, layer->roles[blend.samples[heaviest]]);
}
