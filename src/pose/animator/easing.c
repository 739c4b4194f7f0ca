/* Damped parameters. Where one is follows from where and when it set out, so no step adds up an
 * error. Whatever has consequences, such as a transition or the pace of a layer, reads it at the
 * beats of the animation's clock, and so is the same however a step is sliced. */
#include "pose/animator/animation.h"

#define BEAT (GAS_SECOND / 60)

/* What is left after so many is a 4096th of the way. */
enum { HALF_LIVES_TO_ARRIVE = 12 };

static bool is_moving(const gasi_easing *easing) {
    return easing->from != easing->to;
}

static float value_at(const gasi_easing *easing, gas_time half_life, gas_time time) {
    static const double LN_2 = 0.693147180559945309;
    const gas_time elapsed = time - easing->since;
    if (elapsed <= 0) return easing->from;
    if (elapsed >= HALF_LIVES_TO_ARRIVE * half_life) return easing->to;
    const double left = gas_exp(-LN_2 * ((double)elapsed / (double)half_life));
    return (float)(easing->from * left + easing->to * (1 - left));
}

gasi_easing *gasi_easing_of(const gas_animator *animator, const gas_animation *animation,
                            int parameter) {
    for (size_t i = 0; i < animator->damper_count; i++)
        if (animator->dampers[i].parameter == parameter)
            return &gasi_easings(animator, animation)[i];
    return NULL;
}

float gasi_parameter_goal(const gas_animator *animator, const gas_animation *animation,
                          int parameter) {
    const gasi_easing *easing = gasi_easing_of(animator, animation, parameter);
    if (easing && is_moving(easing)) return easing->to;
    return gasi_parameters(animator, animation)[parameter];
}

float gasi_eased_parameter(const gas_animator *animator, const gas_animation *animation,
                           int parameter) {
    const gasi_easing *easing = gasi_easing_of(animator, animation, parameter);
    if (!easing || !is_moving(easing)) return gasi_parameters(animator, animation)[parameter];
    const gasi_damper *damper = &animator->dampers[easing - gasi_easings(animator, animation)];
    return value_at(easing, damper->half_life, animation->now);
}

const float *gasi_eased_parameters(const gas_animator *animator, const gas_animation *animation,
                                   float room[GAS_MAX_ANIMATOR_ITEMS]) {
    const float *held = gasi_parameters(animator, animation);
    if (!animator->damper_count) return held;
    memcpy(room, held, GASI_LISTED(animator, PARAMETERS)->count * sizeof *held);
    for (size_t i = 0; i < animator->damper_count; i++) {
        const gasi_damper *damper = &animator->dampers[i];
        const gasi_easing *easing = &gasi_easings(animator, animation)[i];
        if (is_moving(easing))
            room[damper->parameter] = value_at(easing, damper->half_life, animation->now);
    }
    return room;
}

static gas_time next_beat(const gasi_easing *easing) {
    return is_moving(easing) ? easing->read_at - easing->read_at % BEAT + BEAT : GASI_NEVER;
}

gas_time gasi_easing_due(const gas_animator *animator, const gas_animation *animation) {
    gas_time due = GASI_NEVER;
    for (size_t i = 0; i < animator->damper_count; i++) {
        const gas_time beat = next_beat(&gasi_easings(animator, animation)[i]);
        if (beat < due) due = beat;
    }
    return due > animation->now ? due : animation->now;
}

void gasi_easing_step(const gas_animator *animator, gas_animation *animation) {
    for (size_t i = 0; i < animator->damper_count; i++) {
        const gasi_damper *damper = &animator->dampers[i];
        gasi_easing *easing = &gasi_easings(animator, animation)[i];
        if (next_beat(easing) > animation->now) continue;
        const float value = value_at(easing, damper->half_life, animation->now);
        easing->read_at = animation->now;
        if (value == easing->to) *easing = (gasi_easing){0};
        gasi_put_parameter(animator, animation, damper->parameter, value);
    }
}
