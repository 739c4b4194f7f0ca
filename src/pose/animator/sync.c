/* Keeping a layer's gait when another of its clips takes the lead. The leader follows from the
 * parameters and the clip set, so nothing is stored: each change of those moves the cycles. */
#include "pose/animator/animation.h"

static int leader_at(const gas_animator *animator, const gasi_layer *layer, gas_blend_point point,
                     int set) {
    const gas_blend_weights blend = gasi_layer_weights(layer, point);
    return gasi_bound_clip(animator, set, layer->roles[blend.samples[gasi_heaviest(&blend)]]);
}

int gasi_leader_of(const gas_animator *animator, const gas_animation *animation,
                   const gasi_layer *layer) {
    return leader_at(animator, layer, gasi_layer_point(layer, gasi_parameters(animator, animation)),
                     (int)GASI_LAST(animation->sets).index);
}

void gasi_change_lead(gasi_cycle *cycle, gas_time now, gasi_lead from, gasi_lead to) {
    if (from.clip == to.clip || (!from.clip->markers.count && !to.clip->markers.count)) return;
    const gas_time position = gasi_cycle_position(*cycle, &(gasi_layer){.once = from.once}, now);
    double gait =
        gasi_gait_at(&from.clip->markers, from.once, (double)position / (double)cycle->period);
    if (!from.once) gait -= floor(gait);
    double phase = gasi_phase_at(&to.clip->markers, to.once, gait);
    if (!to.once) phase -= floor(phase);
    const gas_time moved = gasi_scale_time(cycle->period, phase);
    cycle->origin = now - (moved < cycle->period ? moved : cycle->period);
}

typedef struct change {
    int parameter;
    float value;
    int set;
} change;

static void keep_gait(const gas_animator *animator, const gas_animation *animation,
                      const gasi_layer *layer, gasi_cycle *cycle, const change *was) {
    gas_blend_point point = gasi_layer_point(layer, gasi_parameters(animator, animation));
    if (was->parameter >= 0) {
        if (layer->x != was->parameter && layer->y != was->parameter) return;
        if (layer->x == was->parameter) point.x = was->value;
        if (layer->y == was->parameter) point.y = was->value;
    }
    const gas_clip *from = animator->clips[leader_at(animator, layer, point, was->set)];
    const gas_clip *to = animator->clips[gasi_leader_of(animator, animation, layer)];
    gasi_change_lead(cycle, animation->now, (gasi_lead){from, layer->once},
                     (gasi_lead){to, layer->once});
}

void gasi_keep_gaits(const gas_animator *animator, gas_animation *animation, int parameter,
                     float value, int set) {
    const change was = {parameter, value, set};
    for (int64_t i = 0; i < animation->states.count; i++)
        keep_gait(animator, animation,
                  gasi_state_layer(animator, animation->states.entries[i].index),
                  &animation->states.entries[i].cycle, &was);
    for (size_t i = 0; i < animator->overlay_count; i++) {
        const gasi_overlay *overlay = &animator->overlays[i];
        if (overlay->layer >= 0 && !overlay->in_step)
            keep_gait(animator, animation, &animator->layers[overlay->layer],
                      &gasi_overlay_cycles(animator, animation)[i], &was);
    }
}
