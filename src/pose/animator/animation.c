/* Starting an animation, moving its clock, and the commands that are not for montages. */
#include "pose/animator/animation.h"

gas_status gasi_check_animation(const gas_animator *animator, const gas_animation *animation,
                                gas_error *error) {
    if (gasi_belongs(animator, animation)) return GAS_OK;
    if (!animator || !animation)
        return gasi_set_error(error, GAS_ERROR_NULL, "the %s is null",
                              animator ? "animation" : "animator");
    return gasi_set_error(error, GAS_ERROR_FOREIGN_HANDLE,
                          "the animation was not placed for this animator");
}

gas_status gasi_check_listed(const gas_animator *animator, const gas_animation *animation,
                             gas_animator_list list, int index, gas_error *error) {
    if (!gasi_belongs(animator, animation)) return gasi_check_animation(animator, animation, error);
    const gasi_roster *names = &animator->lists[list];
    if (gasi_roster_has(names, index)) return GAS_OK;
    return gasi_set_error(error, GAS_ERROR_INVALID, "there is no %s %d; the animator has %zu",
                          names->kind, index, names->count);
}

void gasi_lay_out_animation(gas_animator *animator) {
    const size_t parameters = (GASI_LISTED(animator, PARAMETERS)->count + 1) / 2 * 2;
    animator->easings_at = sizeof(gas_animation) + gasi_play_count(animator) * sizeof(gasi_play) +
                           animator->overlay_count * sizeof(gasi_cycle) +
                           parameters * sizeof(float);
    animator->gates_at = animator->easings_at + animator->damper_count * sizeof(gasi_easing);
    animator->inertia_at = animator->gates_at + gasi_gate_words(animator) * sizeof(uint64_t);
    animator->size = animator->inertia_at;
    if (animator->has_inertia) animator->size += GASI_STACK_DEPTH * sizeof(gasi_inertia);
}

size_t gas_animation_size(const gas_animator *animator) {
    return animator ? animator->size : 0;
}

static bool reads(const gasi_layer *layer, int parameter) {
    return parameter == GAS_NO_INDEX || layer->x == parameter || layer->y == parameter ||
           layer->speed == parameter;
}

void gasi_retime_layers(const gas_animator *animator, gas_animation *animation, int parameter) {
    if (animation->states.count &&
        reads(gasi_state_layer(animator, GASI_LAST(animation->states).index), parameter))
        gasi_machine_retime(animator, animation);
    for (size_t i = 0; i < animator->overlay_count; i++) {
        const gasi_overlay *overlay = &animator->overlays[i];
        if (overlay->layer >= 0 && !overlay->in_step &&
            reads(&animator->layers[overlay->layer], parameter))
            gasi_retime(animator, animation, &animator->layers[overlay->layer],
                        &gasi_overlay_cycles(animator, animation)[i]);
    }
}

gas_animation *gas_animation_place(const gas_animator *animator, void *memory, size_t size,
                                   gas_time now, gas_error *error) {
    if (!animator) gasi_check_animation(NULL, NULL, error);
    if (!animator || !gasi_check_room(memory, size, gas_animation_size(animator), error))
        return NULL;
    if (!gasi_is_span(now)) {
        gasi_set_error(error, GAS_ERROR_BAD_NUMBER, GASI_BAD_SPAN);
        return NULL;
    }
    gas_animation *animation = memset(memory, 0, gas_animation_size(animator));
    animation->stamp = animator->stamp;
    animation->now = now;
    memcpy(gasi_parameters(animator, animation), animator->initial,
           GASI_LISTED(animator, PARAMETERS)->count * sizeof(float));
    for (size_t i = 0; i < animator->overlay_count; i++)
        gasi_overlay_cycles(animator, animation)[i] = (gasi_cycle){now, GAS_SECOND};
    gasi_stack_push(&animation->sets, NULL, 0, now, 0);
    gasi_retime_layers(animator, animation, GAS_NO_INDEX);
    static const gasi_transition INTO_FIRST;
    if (GASI_LISTED(animator, STATES)->count) gasi_machine_enter(animator, animation, &INTO_FIRST);
    return animation;
}

/* ---- Time ---- */

void gasi_toggle_window(const gasi_marks *marks, uint64_t *open, uint64_t which,
                        gas_animation_event *event) {
    const unsigned window = gasi_lowest_bit(which);
    *open ^= (uint64_t)1 << window;
    event->kind = *open >> window & 1 ? GAS_ANIMATION_WINDOW_BEGIN : GAS_ANIMATION_WINDOW_END;
    event->name = marks->windows[window];
}

void gasi_pass_mark(const gasi_marks *marks, uint32_t *next, uint64_t *open,
                    gas_animation_event *event) {
    const gasi_mark *mark = &marks->items[(*next)++];
    event->kind = GAS_ANIMATION_NOTIFY;
    event->name = mark->name;
    if (mark->kind != GASI_MARK_INSTANT)
        gasi_toggle_window(marks, open, (uint64_t)1 << mark->window, event);
}

/* At one instant, plays go oldest first. Then come damped parameters and the machine, for which
 * `*first` is NULL. */
static gas_time next_due(const gas_animator *animator, const gas_animation *animation,
                         gasi_play **first) {
    gas_time due = gasi_machine_due(animator, animation);
    if (animator->damper_count) {
        const gas_time beat = gasi_easing_due(animator, animation);
        if (beat < due) due = beat;
    }
    *first = NULL;
    for (size_t i = 0; i < gasi_play_count(animator); i++) {
        gasi_play *play = &gasi_plays(animation)[i];
        const gas_time time = gasi_play_due(animator, play, animation->now);
        if (time > due || time == GASI_NEVER ||
            (time == due && *first && (*first)->serial < play->serial))
            continue;
        due = time;
        *first = play;
    }
    return due;
}

void gasi_move_animation(const gas_animator *animator, gas_animation *animation, gas_time time,
                         gas_transform *motion) {
    if (time == animation->now) return;
    if (motion) {
        gas_transform moved =
            gas_transform_compose(*motion, gasi_root_motion(animator, animation, time));
        moved.rotation = gas_quat_normalize(moved.rotation);
        if (gas_transform_is_finite(moved)) *motion = moved;
    }
    animation->now = time;
    animation->machine.fresh = 0;
}

bool gas_animation_advance(gas_animation *animation, const gas_animator *animator, gas_time until,
                           gas_animation_event *event, gas_transform *motion) {
    if (!gasi_belongs(animator, animation) || until < animation->now || until > GAS_TIME_MAX)
        return false;
    gasi_play *play;
    for (gas_time due; (due = next_due(animator, animation, &play)) <= until;) {
        gas_animation_event found = {.time = due, .montage = GAS_NO_INDEX};
        gasi_move_animation(animator, animation, due, motion);
        if (!play && animator->damper_count && gasi_easing_due(animator, animation) == due) {
            gasi_easing_step(animator, animation);
            continue;
        }
        if ((play ? gasi_play_step(animator, play, due, &found)
                  : gasi_machine_step(animator, animation, &found)) &&
            event) {
            *event = found;
            return true;
        }
    }
    gasi_move_animation(animator, animation, until, motion);
    animation->machine.fresh = 0;
    return false;
}

gas_time gas_animation_now(const gas_animation *animation) {
    return animation ? animation->now : 0;
}

gas_time gas_animation_next_event(const gas_animation *animation, const gas_animator *animator) {
    gasi_play *play;
    const gas_time due =
        gasi_belongs(animator, animation) ? next_due(animator, animation, &play) : GASI_NEVER;
    return due <= GAS_TIME_MAX ? due : GAS_FOREVER;
}

/* ---- Commands ---- */

static void unstick(gas_animation *animation) {
    animation->machine.stuck = 0;
    animation->machine.hops = 0;
}

void gasi_put_parameter(const gas_animator *animator, gas_animation *animation, int parameter,
                        float value) {
    float *held = &gasi_parameters(animator, animation)[parameter];
    const float was = *held;
    if (was == value) return;
    *held = value;
    if (animator->has_markers)
        gasi_keep_gaits(animator, animation, parameter, was, (int)GASI_LAST(animation->sets).index);
    unstick(animation);
    gasi_retime_layers(animator, animation, parameter);
}

void gasi_set_gate(const gas_animator *animator, gas_animation *animation, int gate, bool open) {
    uint64_t *word = &gasi_gates(animator, animation)[gate / 64];
    if ((*word >> gate % 64 & 1) == open) return;
    *word ^= (uint64_t)1 << gate % 64;
    unstick(animation);
}

gas_status gas_animation_set(gas_animation *animation, const gas_animator *animator, int parameter,
                             float value, gas_error *error) {
    const gas_status status =
        gasi_check_listed(animator, animation, GAS_ANIMATOR_PARAMETERS, parameter, error);
    if (status != GAS_OK) return status;
    if (!isfinite(value))
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER,
                              "the value for parameter '%s' is not finite",
                              GASI_LISTED(animator, PARAMETERS)->names[parameter]);
    gasi_easing *easing =
        animator->damper_count ? gasi_easing_of(animator, animation, parameter) : NULL;
    if (easing) {
        if (gasi_parameter_goal(animator, animation, parameter) == value) return GAS_OK;
        const float from = gasi_eased_parameter(animator, animation, parameter);
        *easing = (gasi_easing){0};
        if (from != value) *easing = (gasi_easing){animation->now, animation->now, from, value};
        value = from;
    }
    gasi_put_parameter(animator, animation, parameter, value);
    return GAS_OK;
}

float gas_animation_get(const gas_animation *animation, const gas_animator *animator,
                        int parameter) {
    return gasi_check_listed(animator, animation, GAS_ANIMATOR_PARAMETERS, parameter, NULL) ==
                   GAS_OK
               ? gasi_eased_parameter(animator, animation, parameter)
               : 0;
}

static gas_status check_fade_to(const gas_animator *animator, const gas_animation *animation,
                                gas_animator_list list, int index, gas_time fade,
                                gas_error *error) {
    const gas_status status = gasi_check_listed(animator, animation, list, index, error);
    return status != GAS_OK || gasi_is_span(fade)
               ? status
               : gasi_set_error(error, GAS_ERROR_BAD_NUMBER, GASI_BAD_SPAN);
}

gas_status gas_animation_enter(gas_animation *animation, const gas_animator *animator, int state,
                               gas_time fade, gas_error *error) {
    const gas_status status =
        check_fade_to(animator, animation, GAS_ANIMATOR_STATES, state, fade, error);
    if (status != GAS_OK) return status;
    unstick(animation);
    gasi_machine_enter(animator, animation, &(gasi_transition){.to = state, .fade = fade});
    return GAS_OK;
}

static int top_of(const gasi_stack *stack) {
    return stack->count > 0 && stack->count <= GASI_STACK_DEPTH ? (int)GASI_LAST(*stack).index
                                                                : GAS_NO_INDEX;
}

int gas_animation_state(const gas_animation *animation) {
    return animation ? top_of(&animation->states) : GAS_NO_INDEX;
}

float gas_animation_phase(const gas_animation *animation, const gas_animator *animator) {
    if (!gasi_belongs(animator, animation) || !animation->states.count) return 0;
    const gasi_cycle cycle = GASI_LAST(animation->states).cycle;
    const gasi_layer *layer = gasi_state_layer(animator, GASI_LAST(animation->states).index);
    return gasi_fade_share(0, cycle.period, gasi_cycle_position(cycle, layer, animation->now));
}

gas_status gas_animation_link(gas_animation *animation, const gas_animator *animator, int clip_set,
                              gas_time fade, gas_error *error) {
    const gas_status status =
        check_fade_to(animator, animation, GAS_ANIMATOR_CLIP_SETS, clip_set, fade, error);
    if (status != GAS_OK || clip_set == top_of(&animation->sets)) return status;
    const int was = top_of(&animation->sets);
    gasi_stack_push(&animation->sets, NULL, clip_set, animation->now, fade);
    if (animator->has_markers) gasi_keep_gaits(animator, animation, GAS_NO_INDEX, 0, was);
    gasi_retime_layers(animator, animation, GAS_NO_INDEX);
    return GAS_OK;
}

int gas_animation_linked(const gas_animation *animation) {
    return animation ? top_of(&animation->sets) : GAS_NO_INDEX;
}

float gas_animation_link_weight(const gas_animation *animation, int clip_set) {
    if (!animation) return 0;
    float weights[GASI_STACK_DEPTH];
    float sum = 0;
    gasi_stack_weights(&animation->sets, animation->now, weights);
    for (size_t i = 0; i < GASI_STACK_DEPTH; i++)
        if (animation->sets.entries[i].index == clip_set) sum += weights[i];
    return sum;
}
