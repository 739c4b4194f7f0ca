/* The state machine: its transitions, and the notifies of its current state. */
#include "formula/operators.h"
#include "pose/animator/animation.h"

static const gasi_layer *current_layer(const gas_animator *animator,
                                       const gas_animation *animation) {
    return gasi_state_layer(animator, GASI_LAST(animation->states).index);
}

static gas_time time_of_mark(const gas_clip *clip, gasi_cycle cycle, uint32_t mark) {
    const gas_time time = clip->marks.items[mark].time;
    if (time >= clip->duration) return cycle.origin + (time ? cycle.period : 0);
    const gas_time offset = gasi_scale_time(time, (double)cycle.period / (double)clip->duration);
    return cycle.origin + (offset < cycle.period ? offset : cycle.period);
}

/* Takes notifies from this clip from now on. Nothing opens until all that is owed has closed, so
 * only one clip's windows are ever owed. */
static void follow_clip(const gas_animator *animator, gas_animation *animation, int index) {
    gasi_machine *machine = &animation->machine;
    const gas_clip *clip = animator->clips[index];
    if (machine->open) {
        machine->closing = machine->open;
        machine->closing_clip = machine->clip;
        machine->open = 0;
    }
    machine->clip = index;
    machine->next_mark = 0;
    for (; machine->next_mark < clip->marks.count; machine->next_mark++) {
        const gas_time time =
            time_of_mark(clip, GASI_LAST(animation->states).cycle, machine->next_mark);
        const bool heard =
            machine->fresh && clip->marks.items[machine->next_mark].kind != GASI_MARK_END;
        if (time > animation->now || (time == animation->now && heard)) break;
    }
}

void gasi_machine_retime(const gas_animator *animator, gas_animation *animation) {
    const int clip = gasi_retime(animator, animation, current_layer(animator, animation),
                                 &GASI_LAST(animation->states).cycle);
    if (clip != animation->machine.clip) follow_clip(animator, animation, clip);
}

void gasi_machine_enter(const gas_animator *animator, gas_animation *animation,
                        const gasi_transition *way) {
    gasi_machine *machine = &animation->machine;
    gasi_cycle cycle = {animation->now, GAS_SECOND};
    if (way->keep_phase) {
        cycle = GASI_LAST(animation->states).cycle;
        cycle.origin =
            animation->now -
            gasi_cycle_position(cycle, current_layer(animator, animation), animation->now) %
                cycle.period;
    }
    const gasi_layer *layer = gasi_state_layer(animator, way->to);
    const int clip = gasi_retime(animator, animation, layer, &cycle);
    if (way->keep_phase && animator->has_markers)
        gasi_change_lead(
            &cycle, animation->now,
            (gasi_lead){animator->clips[machine->clip], current_layer(animator, animation)->once},
            (gasi_lead){animator->clips[clip], layer->once});
    gasi_stack_push(&animation->states,
                    animator->has_inertia ? gasi_inertias(animator, animation) : NULL, way->to,
                    animation->now, way->fade);
    GASI_LAST(animation->states).cycle = cycle;
    if (way->inertial) gasi_begin_inertia(animator, animation);
    machine->announce = 1;
    machine->fresh = 1;
    machine->finished = 0;
    follow_clip(animator, animation, clip);
}

static bool passes(const gasi_parameter_check *check, const float *parameters) {
    return gasi_compare(parameters[check->parameter], (gas_comparison)check->test, check->value);
}

static const gasi_transition *next_transition(const gas_animator *animator,
                                              const gas_animation *animation, gas_time *due) {
    const float *parameters = gasi_parameters(animator, animation);
    const gasi_transition *first = NULL;
    *due = GASI_NEVER;
    for (size_t i = 0; !animation->machine.stuck && i < animator->transition_count; i++) {
        const gasi_transition *transition = &animator->transitions[i];
        bool open = transition->from[GASI_LAST(animation->states).index] &&
                    (!transition->at_end || animation->machine.finished);
        if (open && transition->gate >= 0)
            open =
                gasi_gates(animator, animation)[transition->gate / 64] >> transition->gate % 64 & 1;
        for (size_t k = 0; open && k < transition->check_count; k++)
            open = passes(&transition->checks[k], parameters);
        gas_time time = GASI_LAST(animation->states).since + transition->after;
        if (time < animation->now) time = animation->now;
        if (!open || time >= *due) continue;
        *due = time;
        first = transition;
    }
    return first;
}

/* The next mark or the end of the cycle. A loop with no marks needs no event after its first lap.
 */
static gas_time next_in_cycle(const gas_animator *animator, const gas_animation *animation) {
    const gasi_machine *machine = &animation->machine;
    const gas_clip *clip = animator->clips[machine->clip];
    const gasi_cycle cycle = GASI_LAST(animation->states).cycle;
    if (machine->open != gasi_marks_open(&clip->marks, machine->next_mark)) return animation->now;
    if (machine->next_mark < clip->marks.count)
        return time_of_mark(clip, cycle, machine->next_mark);
    if (machine->finished && (!clip->marks.count || current_layer(animator, animation)->once))
        return GASI_NEVER;
    return cycle.origin + cycle.period;
}

gas_time gasi_machine_due(const gas_animator *animator, const gas_animation *animation) {
    if (!animation->states.count) return GASI_NEVER;
    if (animation->machine.closing || animation->machine.announce) return animation->now;
    gas_time due;
    next_transition(animator, animation, &due);
    const gas_time in_cycle = next_in_cycle(animator, animation);
    return in_cycle >= due ? due : in_cycle > animation->now ? in_cycle : animation->now;
}

static bool take_transition(const gas_animator *animator, gas_animation *animation,
                            const gasi_transition *transition, gas_animation_event *event) {
    gasi_machine *machine = &animation->machine;
    if (GASI_LAST(animation->states).since != animation->now) machine->hops = 0;
    if (machine->hops > GASI_LISTED(animator, STATES)->count) {
        machine->stuck = 1;
        event->kind = GAS_ANIMATION_RUNAWAY;
        return true;
    }
    machine->hops++;
    gasi_machine_enter(animator, animation, transition);
    return false;
}

bool gasi_machine_step(const gas_animator *animator, gas_animation *animation,
                       gas_animation_event *event) {
    gasi_machine *machine = &animation->machine;
    const gasi_marks *marks = &animator->clips[machine->clip]->marks;
    event->name = GASI_LISTED(animator, STATES)->names[GASI_LAST(animation->states).index];
    if (machine->closing) {
        gasi_toggle_window(&animator->clips[machine->closing_clip]->marks, &machine->closing,
                           machine->closing, event);
        if (!machine->closing) machine->closing_clip = 0;
        return true;
    }
    if (machine->announce) {
        machine->announce = 0;
        event->kind = GAS_ANIMATION_STATE;
        return true;
    }
    gas_time due;
    const gasi_transition *transition = next_transition(animator, animation, &due);
    if (transition && due == animation->now)
        return take_transition(animator, animation, transition, event);
    const uint64_t unannounced = machine->open ^ gasi_marks_open(marks, machine->next_mark);
    if (unannounced) {
        gasi_toggle_window(marks, &machine->open, unannounced, event);
        return true;
    }
    if (machine->next_mark < marks->count) {
        machine->fresh = 0;
        gasi_pass_mark(marks, &machine->next_mark, &machine->open, event);
        return true;
    }
    machine->finished = 1;
    if (!current_layer(animator, animation)->once) {
        GASI_LAST(animation->states).cycle.origin = animation->now;
        machine->next_mark = 0;
        machine->fresh = 1;
    }
    return false;
}
