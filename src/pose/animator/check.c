/* Whether bytes from outside are an animation: every index in range, and every time in bounds. */
#include "pose/animator/animation.h"

static bool is_past(gas_time time, gas_time now) {
    return time >= 0 && time <= now;
}

static bool is_index(int64_t index, const gasi_roster *list) {
    return index >= 0 && (uint64_t)index < list->count;
}

static bool are_windows(uint64_t open, const gasi_marks *marks) {
    return marks->window_count == 64 || !(open >> marks->window_count);
}

static bool is_cycle(gasi_cycle cycle, gas_time now) {
    return cycle.origin >= -GAS_TIME_MAX && cycle.origin <= now &&
           cycle.period >= GAS_MILLISECOND && cycle.period <= GAS_TIME_MAX;
}

static bool is_stack(const gasi_stack *stack, const gasi_roster *list, gas_time now,
                     bool has_cycles) {
    if (stack->count < (list->count > 0) || stack->count > GASI_STACK_DEPTH) return false;
    for (int64_t i = 0; i < stack->count; i++)
        if (!is_index(stack->entries[i].index, list) || !is_past(stack->entries[i].since, now) ||
            (i && stack->entries[i].since < stack->entries[i - 1].since) ||
            !gasi_is_span(stack->entries[i].fade) ||
            (has_cycles && !is_cycle(stack->entries[i].cycle, now)))
            return false;
    return true;
}

static bool is_machine(const gas_animator *animator, const gasi_machine *machine) {
    const gasi_roster *clips = GASI_LISTED(animator, CLIPS);
    if (!is_index(machine->clip, clips) || !is_index(machine->closing_clip, clips)) return false;
    const gasi_marks *marks = &animator->clips[machine->clip]->marks;
    return machine->next_mark <= marks->count && are_windows(machine->open, marks) &&
           are_windows(machine->closing, &animator->clips[machine->closing_clip]->marks);
}

static bool is_share(float weight) {
    return weight >= 0 && weight <= 1.001F;
}

static bool is_play(const gas_animator *animator, const gasi_play *play, gas_time now) {
    if (play->stage == GASI_PLAY_FREE) return !play->serial;
    if (play->stage > GASI_PLAY_FADING || !is_index(play->montage, GASI_LISTED(animator, MONTAGES)))
        return false;
    if (!is_index(play->set, GASI_LISTED(animator, CLIP_SETS))) return false;
    const gasi_montage *montage = gasi_montage_in(animator, play->montage, play->set);
    if (!is_index(play->section, &montage->section_names)) return false;
    for (size_t i = 0; i < montage->section_names.count; i++)
        if (play->successors[i] != GAS_NO_INDEX &&
            !is_index(play->successors[i], &montage->section_names))
            return false;
    const gasi_section *section = &montage->sections[play->section];
    return play->anchor_position >= section->start && play->anchor_position <= section->end &&
           is_past(play->anchor_time, now) && is_past(play->fade_start, now) &&
           gasi_is_span(play->fade_length) && is_share(play->fade_from) &&
           is_share(play->fade_to) && (play->rate == 0 || gasi_is_rate(play->rate)) &&
           play->next_mark >= section->first_mark && play->next_mark <= section->end_mark &&
           are_windows(play->open, &montage->marks) && play->outcome <= GAS_MONTAGE_CANCELLED &&
           play->reversed <= 1 && play->drives <= 1;
}

static bool is_easing(const gasi_easing *easing, gas_time now) {
    return is_past(easing->read_at, now) && is_past(easing->since, easing->read_at) &&
           isfinite(easing->from) && isfinite(easing->to);
}

static bool is_memory(const gas_animator *animator, const gasi_layer_memory *memory, gas_time now) {
    return is_cycle(memory->cycle, now) && isfinite(memory->point.x) && isfinite(memory->point.y) &&
           is_index(memory->leader, GASI_LISTED(animator, CLIPS));
}

/* Each state beneath an inertial transition is remembered. */
static bool is_inertia(const gas_animator *animator, const gas_animation *animation) {
    bool is_covered = false;
    for (int64_t i = animation->states.count; i-- > 0;) {
        const gasi_inertia *inertia = &gasi_inertias(animator, animation)[i];
        if (is_covered && !is_memory(animator, &inertia->left, animation->now)) return false;
        if (!inertia->start.cycle.period) continue;
        if (!is_memory(animator, &inertia->start, animation->now)) return false;
        is_covered = true;
    }
    return true;
}

static const char *damaged_part(const gas_animator *animator, const gas_animation *animation) {
    const gas_time now = animation->now;
    if (!gasi_is_span(now)) return "clock";
    if (!is_stack(&animation->sets, GASI_LISTED(animator, CLIP_SETS), now, false))
        return "clip set";
    if (!is_stack(&animation->states, GASI_LISTED(animator, STATES), now, true) ||
        (animation->states.count && !is_machine(animator, &animation->machine)))
        return "state";
    for (size_t i = 0; i < gasi_play_count(animator); i++)
        if (!is_play(animator, &gasi_plays(animation)[i], now)) return "montage";
    for (size_t i = 0; i < animator->overlay_count; i++)
        if (!is_cycle(gasi_overlay_cycles(animator, animation)[i], now)) return "overlay";
    for (size_t i = 0; i < GASI_LISTED(animator, PARAMETERS)->count; i++)
        if (!isfinite(gasi_parameters(animator, animation)[i])) return "parameter";
    for (size_t i = 0; i < animator->damper_count; i++)
        if (!is_easing(&gasi_easings(animator, animation)[i], now)) return "parameter";
    if (animator->has_inertia && !is_inertia(animator, animation)) return "state";
    return NULL;
}

gas_status gas_animation_check(const gas_animation *animation, const gas_animator *animator,
                               size_t size, gas_error *error) {
    if (!animator || !animation) return gasi_check_animation(animator, animation, error);
    if (!gasi_check_room(animation, size, gas_animation_size(animator), error))
        return GAS_ERROR_INVALID;
    if (!gasi_belongs(animator, animation)) return gasi_check_animation(animator, animation, error);
    const char *part = damaged_part(animator, animation);
    return part ? gasi_set_error(error, GAS_ERROR_INVALID, "the animation's %s is damaged", part)
                : GAS_OK;
}
