/* Building an animator, and the character's tier of it. */
#include "core/random.h"
#include "pose/animator/animator.h"

bool gasi_build_parameter(gasi_builder *builder, const gas_animator *animator, const char *name,
                          int *index) {
    *index = GAS_NO_INDEX;
    return !name || gasi_roster_need(builder, GASI_LISTED(animator, PARAMETERS), name, index);
}

static bool add_clips(gasi_builder *builder, gas_animator *animator,
                      const gas_animator_desc *desc) {
    gasi_roster *names = GASI_LISTED(animator, CLIPS);
    const gas_clip_pointer *clips = desc->clips.items;
    if (!gasi_roster_begin(builder, names, "clip", desc->clips.count)) return false;
    animator->clips = gasi_build_keep(builder, desc->clips.count, sizeof *clips);
    for (size_t i = 0; animator->clips && i < desc->clips.count; i++) {
        GASI_BUILD_AT(builder, clips[i]);
        if (!clips[i]) return GASI_REFUSE(builder, GAS_ERROR_NULL, "the clip is null");
        if (clips[i]->skeleton != animator->skeleton)
            return GASI_REFUSE(builder, GAS_ERROR_MISMATCH,
                               "clip '%s' was made for another skeleton", clips[i]->name);
        if (!gasi_roster_add(builder, names, clips[i]->name)) return false;
        animator->clips[i] = clips[i];
    }
    return animator->clips != NULL;
}

static bool add_parameters(gasi_builder *builder, gas_animator *animator,
                           const gas_animator_desc *desc) {
    gasi_roster *names = GASI_LISTED(animator, PARAMETERS);
    const gas_parameter_desc *parameters = desc->parameters.items;
    if (!gasi_roster_begin(builder, names, "parameter", desc->parameters.count)) return false;
    animator->initial = gasi_build_keep(builder, desc->parameters.count, sizeof(float));
    animator->dampers = gasi_build_keep(builder, desc->parameters.count, sizeof(gasi_damper));
    if (!animator->initial || !animator->dampers) return false;
    for (size_t i = 0; i < desc->parameters.count; i++) {
        GASI_BUILD_AT(builder, parameters[i]);
        if (!gasi_roster_add(builder, names, parameters[i].name)) return false;
        animator->initial[i] = parameters[i].initial;
        if (parameters[i].half_life)
            animator->dampers[animator->damper_count++] =
                (gasi_damper){(int)i, parameters[i].half_life};
    }
    return true;
}

static bool add_states(gasi_builder *builder, gas_animator *animator,
                       const gas_animator_desc *desc) {
    gasi_roster *names = GASI_LISTED(animator, STATES);
    const gas_machine_state_desc *states = desc->states.items;
    if (!gasi_roster_begin(builder, names, "state", desc->states.count)) return false;
    animator->state_layers = gasi_build_keep(builder, desc->states.count, sizeof(int));
    for (size_t i = 0; animator->state_layers && i < desc->states.count; i++) {
        const char *layer = states[i].layer ? states[i].layer : states[i].name;
        GASI_BUILD_AT(builder, states[i]);
        if (!gasi_roster_add(builder, names, states[i].name) ||
            !gasi_roster_need(builder, GASI_LISTED(animator, LAYERS), layer,
                              &animator->state_layers[i]))
            return false;
        if (animator->layers[animator->state_layers[i]].additive)
            return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                               "layer '%s' is additive, so only an overlay can use it", layer);
    }
    return animator->state_layers != NULL;
}

static bool add_sources(gasi_builder *builder, const gasi_roster *states,
                        gasi_transition *transition, const char *from) {
    transition->from = gasi_build_keep(builder, states->count, sizeof(bool));
    if (!transition->from) return false;
    for (size_t i = 0; !gasi_list_count(from) && i < states->count; i++)
        transition->from[i] = (int)i != transition->to;
    gasi_slice name;
    for (gasi_slice list = gasi_list_of(from); gasi_list_next(&list, &name);) {
        const char *text = gasi_arena_text(&builder->scratch, name.text, name.length);
        if (!text) return GASI_REFUSE(builder, GAS_ERROR_NO_MEMORY, "out of memory");
        int state;
        if (!gasi_roster_need(builder, states, text, &state)) return false;
        transition->from[state] = true;
    }
    return true;
}

static bool add_transition(gasi_builder *builder, gas_animator *animator,
                           gasi_transition *transition, const gas_transition_desc *desc) {
    const gasi_roster *states = GASI_LISTED(animator, STATES);
    const gas_parameter_condition *when = desc->when.items;
    *transition = (gasi_transition){
        .checks = gasi_build_keep(builder, desc->when.count, sizeof(gasi_parameter_check)),
        .check_count = desc->when.count,
        .fade = desc->fade,
        .after = desc->after,
        .at_end = desc->at_end,
        .keep_phase = desc->keep_phase,
        .inertial = desc->inertial && desc->fade,
        .gate = desc->condition ? (int)animator->gate_count++ : GAS_NO_INDEX};
    animator->has_inertia |= transition->inertial;
    if (!transition->checks || !gasi_roster_need(builder, states, desc->to, &transition->to) ||
        !add_sources(builder, states, transition, desc->from))
        return false;
    for (size_t i = 0; i < desc->when.count; i++) {
        gasi_parameter_check *check = &transition->checks[i];
        *check = (gasi_parameter_check){0, when[i].test, when[i].value};
        if (!gasi_roster_need(builder, GASI_LISTED(animator, PARAMETERS), when[i].parameter,
                              &check->parameter))
            return false;
    }
    return true;
}

static bool add_transitions(gasi_builder *builder, gas_animator *animator,
                            const gas_animator_desc *desc) {
    const gas_transition_desc *transitions = desc->transitions.items;
    animator->transition_count = desc->transitions.count;
    animator->transitions =
        gasi_build_keep(builder, desc->transitions.count, sizeof(gasi_transition));
    for (size_t i = 0; animator->transitions && i < desc->transitions.count; i++) {
        GASI_BUILD_AT(builder, transitions[i]);
        if (!add_transition(builder, animator, &animator->transitions[i], &transitions[i]))
            return false;
    }
    return animator->transitions != NULL;
}

static bool add_overlay(gasi_builder *builder, gas_animator *animator, gasi_overlay *overlay,
                        const gas_overlay_desc *desc) {
    gasi_roster *slots = GASI_LISTED(animator, SLOTS);
    *overlay = (gasi_overlay){.layer = GAS_NO_INDEX,
                              .slot = desc->slot ? (int)slots->count : GAS_NO_INDEX,
                              .in_step = desc->in_step};
    if (!desc->layer == !desc->slot)
        return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                           "an overlay needs a layer or a slot, and not both");
    if (desc->in_step && !GASI_LISTED(animator, STATES)->count)
        return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                           "there is no state for it to be in step with");
    if (desc->slot ? !gasi_roster_add(builder, slots, desc->slot)
                   : !gasi_roster_need(builder, GASI_LISTED(animator, LAYERS), desc->layer,
                                       &overlay->layer))
        return false;
    if (!gasi_build_parameter(builder, animator, desc->weight, &overlay->weight)) return false;
    if (!desc->mask.count) return true;
    gas_mask *mask = gasi_build_keep(builder, 1, sizeof *mask);
    overlay->mask = mask;
    return mask &&
           gasi_fill_mask(builder, mask, animator->skeleton, desc->mask.items, desc->mask.count);
}

static bool add_overlays(gasi_builder *builder, gas_animator *animator,
                         const gas_animator_desc *desc) {
    const gas_overlay_desc *overlays = desc->overlays.items;
    if (!gasi_roster_begin(builder, GASI_LISTED(animator, SLOTS), "slot", desc->overlays.count))
        return false;
    animator->overlay_count = desc->overlays.count;
    animator->overlays = gasi_build_keep(builder, desc->overlays.count, sizeof(gasi_overlay));
    for (size_t i = 0; animator->overlays && i < desc->overlays.count; i++) {
        GASI_BUILD_AT(builder, overlays[i]);
        if (!add_overlay(builder, animator, &animator->overlays[i], &overlays[i])) return false;
    }
    return animator->overlays != NULL;
}

static uint32_t stamp_of(const gas_animator *animator) {
    uint64_t hash = animator->overlay_count;
    for (const gasi_roster *list = animator->owner.rosters; list; list = list->next) {
        hash = gasi_hash_add(hash, list->count);
        for (size_t i = 0; i < list->count; i++)
            hash = gasi_hash_text(hash, list->names[i]);
    }
    for (size_t i = 0; i < GASI_LISTED(animator, CLIPS)->count; i++)
        hash = gasi_hash_add(hash, animator->clips[i]->marks.count +
                                       ((uint64_t)animator->clips[i]->marks.window_count << 32));
    for (size_t i = 0; i < GASI_LISTED(animator, MONTAGES)->count; i++)
        hash = gasi_hash_add(hash, animator->montages[i].marks.count +
                                       ((uint64_t)animator->montages[i].marks.window_count << 32));
    if (animator->size != animator->easings_at)
        hash = gasi_hash_add(hash, animator->size + ((uint64_t)animator->damper_count << 32));
    return (uint32_t)hash | 1;
}

void gasi_fill_animator(gasi_builder *builder, gas_animator *animator, const gas_skeleton *skeleton,
                        const gas_animator_desc *desc) {
    animator->skeleton = skeleton;
    if (add_clips(builder, animator, desc) && add_parameters(builder, animator, desc) &&
        gasi_build_layers(builder, animator, desc) && add_states(builder, animator, desc) &&
        add_transitions(builder, animator, desc) && add_overlays(builder, animator, desc) &&
        gasi_build_montages(builder, animator, desc) &&
        gasi_build_sockets(builder, animator, desc) &&
        gasi_build_solvers(builder, animator, desc)) {
        gasi_lay_out_animation(animator);
        animator->stamp = stamp_of(animator);
    }
}

static bool lacks_formulas(gasi_builder *builder, const gas_animator_desc *desc) {
    static const char WORDS[] = "a formula needs a world; use gas_define_animator, or %s";
    for (size_t i = 0; i < desc->parameters.count; i++) {
        GASI_BUILD_AT(builder, desc->parameters.items[i].value);
        if (desc->parameters.items[i].value)
            return GASI_REFUSE(builder, GAS_ERROR_INVALID, WORDS, "gas_animation_set");
    }
    for (size_t i = 0; i < desc->transitions.count; i++) {
        GASI_BUILD_AT(builder, desc->transitions.items[i].condition);
        if (desc->transitions.items[i].condition)
            return GASI_REFUSE(builder, GAS_ERROR_INVALID, WORDS, "`when`");
    }
    builder->site = (gasi_member_search){0};
    return true;
}

gas_animator *gas_animator_create(const gas_skeleton *skeleton, const gas_animator_desc *desc,
                                  gas_error *error) {
    const gas_animator_desc *given = GASI_OR_ZEROED(gas_animator_desc, desc);
    gasi_builder builder = {
        .kind = "animator", .name = given->name, .problems.reporter = given->reporter};
    gas_animator *animator = gasi_build_for(&builder, sizeof *animator, skeleton);
    const gas_animator_desc *own = gasi_build_accept(&builder, &GASI_ANIMATOR_KEYS, desc);
    if (own && lacks_formulas(&builder, own)) gasi_fill_animator(&builder, animator, skeleton, own);
    return gasi_build_end(&builder, error);
}

void gas_animator_destroy(gas_animator *animator) {
    gasi_owner_destroy(animator);
}

static const gasi_roster *list_of(const gas_animator *animator, gas_animator_list list) {
    return animator && (unsigned)list <= GAS_ANIMATOR_MONTAGES ? &animator->lists[list] : NULL;
}

static const gasi_roster *sections_of(const gas_animator *animator, int montage) {
    return animator && gasi_roster_has(GASI_LISTED(animator, MONTAGES), montage)
               ? &animator->montages[montage].section_names
               : NULL;
}

size_t gas_animator_count(const gas_animator *animator, gas_animator_list list) {
    const gasi_roster *names = list_of(animator, list);
    return names ? names->count : 0;
}

int gas_animator_find(const gas_animator *animator, gas_animator_list list, const char *name,
                      gas_error *error) {
    return gasi_roster_find(list_of(animator, list), gasi_slice_of(name), error);
}

const char *gas_animator_name(const gas_animator *animator, gas_animator_list list, int index) {
    return gasi_roster_name(list_of(animator, list), index);
}

int gas_find_section(const gas_animator *animator, int montage, const char *name,
                     gas_error *error) {
    return gasi_roster_find(sections_of(animator, montage), gasi_slice_of(name), error);
}

const char *gas_section_name(const gas_animator *animator, int montage, int section) {
    return gasi_roster_name(sections_of(animator, montage), section);
}
