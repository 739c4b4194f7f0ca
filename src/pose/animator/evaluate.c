/* The pose and the root motion, which are both made from a recipe. */
#include "pose/animator/recipe.h"

typedef gasi_ingredient ingredient;
typedef gasi_recipe recipe;

void gasi_begin_recipe(recipe *mix, const gas_animator *animator, const gas_animation *animation,
                       gas_time until) {
    mix->animator = animator;
    mix->animation = animation;
    mix->parameters = gasi_parameters(animator, animation);
    mix->until = until;
    mix->middle = animation->now + (until - animation->now) / 2;
    mix->count = 0;
}

static void include(recipe *mix, ingredient added) {
    if (!(added.weight > 0)) return;
    for (ingredient *known = mix->items; known < mix->items + mix->count; known++) {
        if (known->clip != added.clip || known->from != added.from || known->to != added.to)
            continue;
        known->weight += added.weight;
        return;
    }
    mix->items[mix->count++] = added;
}

/* For a clip that passes its markers as the leader passes its own. */
GASI_NOINLINE static void include_in_step(recipe *mix, gasi_layer_span span, const gas_clip *clip,
                                          float weight) {
    const bool once = span.lead.once;
    const gas_time positions[] = {span.from, span.to};
    double phases[2];
    for (size_t i = 0; i < 2; i++)
        phases[i] = gasi_phase_at(&clip->markers, once,
                                  gasi_gait_at(&span.lead.clip->markers, once,
                                               (double)positions[i] / (double)span.period));
    const double lap = once ? 0 : floor(phases[0]);
    include(mix, (ingredient){clip, gasi_scale_time(clip->duration, phases[0] - lap),
                              gasi_scale_time(clip->duration, phases[1] - lap), weight});
}

GASI_ALWAYS_INLINE void include_span(recipe *mix, const gasi_layer_span *span, float weight) {
    const gas_animation *animation = mix->animation;
    const gasi_layer *layer = span->layer;
    const gas_blend_weights blend = gasi_layer_weights(layer, span->point);
    float sets[GASI_STACK_DEPTH];
    gasi_stack_weights(&animation->sets, mix->middle, sets);
    for (int64_t set = 0; set < animation->sets.count; set++) {
        for (size_t i = 0; i < blend.count; i++) {
            const gas_clip *clip =
                mix->animator
                    ->clips[gasi_bound_clip(mix->animator, (int)animation->sets.entries[set].index,
                                            layer->roles[blend.samples[i]])];
            const float share = weight * sets[set] * blend.weights[i];
            if (span->lead.clip && clip != span->lead.clip &&
                (clip->markers.count || span->lead.clip->markers.count)) {
                include_in_step(mix, *span, clip, share);
                continue;
            }
            const double pace = (double)clip->duration / (double)span->period;
            include(mix, (ingredient){clip, gasi_scale_time(span->from, pace),
                                      gasi_scale_time(span->to, pace), share});
        }
    }
}

void gasi_include_span(recipe *mix, const gasi_layer_span *span, float weight) {
    include_span(mix, span, weight);
}

static void include_layer(recipe *mix, const gasi_layer *layer, gasi_cycle cycle,
                          const gasi_layer *paced_by, float weight) {
    const gas_time now = mix->animation->now;
    const gas_time from = gasi_cycle_position(cycle, paced_by, now);
    const gas_time to = paced_by->once ? gasi_cycle_position(cycle, paced_by, mix->until)
                                       : from + (mix->until - now);
    gasi_layer_span span = {layer,        gasi_layer_point(layer, mix->parameters),
                            cycle.period, from,
                            to,           .lead.once = paced_by->once};
    if (mix->animator->has_markers)
        span.lead.clip =
            mix->animator->clips[gasi_leader_of(mix->animator, mix->animation, paced_by)];
    include_span(mix, &span, weight);
}

/* The entry `base` stands for all those before it too. Returns its weight. */
static float include_states(recipe *mix, int64_t base) {
    const gasi_stack *states = &mix->animation->states;
    float weights[GASI_STACK_DEPTH];
    gasi_stack_weights(states, mix->middle, weights);
    for (int64_t i = 0; i < base; i++)
        weights[base] += weights[i];
    for (int64_t i = base; i < states->count; i++) {
        const gasi_layer *layer = gasi_state_layer(mix->animator, states->entries[i].index);
        if (weights[i] > 0) include_layer(mix, layer, states->entries[i].cycle, layer, weights[i]);
    }
    return weights[base];
}

/* Fades weigh the pose alone. A play travels in full until its outcome, and not at all after it. */
static void include_slot(recipe *mix, int slot) {
    const gasi_play *plays = gasi_slot_plays(mix->animation, slot);
    for (const gasi_play *play = plays; play < plays + GASI_PLAYS_PER_SLOT; play++) {
        if (play->stage == GASI_PLAY_FREE) continue;
        const gas_clip *clip =
            gasi_montage_in(mix->animator, play->montage, play->set)->sections[play->section].clip;
        const gas_time from = gasi_play_position(mix->animator, play, mix->animation->now);
        const gas_time to =
            play->drives ? from : gasi_play_position(mix->animator, play, mix->until);
        if (mix->until == mix->animation->now)
            include(mix, (ingredient){clip, from, from, gasi_play_weight(play, mix->until)});
        else if (gasi_is_playing(play))
            include(mix, (ingredient){clip, from, to, 1});
    }
}

/* Starts the recipe afresh. Returns the overlay's weight. */
static float include_overlay(recipe *mix, size_t index) {
    const gas_animator *animator = mix->animator;
    const gas_animation *animation = mix->animation;
    const gasi_overlay *overlay = &animator->overlays[index];
    const float weight =
        overlay->weight < 0 ? 1 : gas_clampf(mix->parameters[overlay->weight], 0, 1);
    mix->count = 0;
    if (weight == 0) return 0;
    if (overlay->slot >= 0) {
        include_slot(mix, overlay->slot);
        return weight;
    }
    const gasi_layer *layer = &animator->layers[overlay->layer];
    if (overlay->in_step)
        include_layer(mix, layer, GASI_LAST(animation->states).cycle,
                      gasi_state_layer(animator, GASI_LAST(animation->states).index), 1);
    else
        include_layer(mix, layer, gasi_overlay_cycles(animator, animation)[index], layer, 1);
    return weight;
}

/* Blends the clips of one kind into `pose`. Returns their weight, and leaves `pose` if that is 0.
 */
static float blend_clips(const recipe *mix, gas_additive kind, gas_pose *pose, gas_pose *spare) {
    float total = 0;
    for (const ingredient *item = mix->items; item < mix->items + mix->count; item++) {
        if (item->clip->additive != kind) continue;
        gas_pose_sample(total > 0 ? spare : pose, item->clip, item->from, NULL);
        if (total > 0)
            gas_pose_blend(pose, pose, spare, item->weight / (total + item->weight), NULL, NULL);
        total += item->weight;
    }
    /* Weights that were meant to add up to 1 leave nothing of what lies beneath. */
    return total > 0.99999F ? 1 : total;
}

static gas_status check_poses(const gas_pose *pose, const gas_animator *animator,
                              gas_pose *const scratch[2], gas_error *error) {
    if (!pose || !scratch || !scratch[0] || !scratch[1])
        return gasi_set_error(error, GAS_ERROR_NULL, "the pose or a scratch pose is null");
    if (pose == scratch[0] || pose == scratch[1] || scratch[0] == scratch[1])
        return gasi_set_error(error, GAS_ERROR_INVALID,
                              "the pose and the scratch poses must be three different poses");
    if (pose->skeleton != animator->skeleton || scratch[0]->skeleton != animator->skeleton ||
        scratch[1]->skeleton != animator->skeleton)
        return gasi_set_error(error, GAS_ERROR_MISMATCH,
                              "a pose is of another skeleton than the animator");
    return GASI_LISTED(animator, STATES)->count ? GAS_OK : gasi_check_whole_pose(pose, error);
}

gas_status gas_animation_evaluate(gas_pose *pose, const gas_animation *animation,
                                  const gas_animator *animator, gas_pose *const scratch[2],
                                  gas_error *error) {
    if (!gasi_belongs(animator, animation)) return gasi_check_animation(animator, animation, error);
    const gas_status status = check_poses(pose, animator, scratch, error);
    if (status != GAS_OK) return status;
    recipe mix;
    float eased[GAS_MAX_ANIMATOR_ITEMS];
    gasi_begin_recipe(&mix, animator, animation, animation->now);
    if (animator->damper_count) mix.parameters = gasi_eased_parameters(animator, animation, eased);
    const int64_t base =
        animator->has_inertia
            ? gasi_inertial_base(animator, animation, animation->states.count, animation->now)
            : 0;
    const float base_weight = include_states(&mix, base);
    blend_clips(&mix, GAS_NOT_ADDITIVE, pose, scratch[0]);
    if (base) gasi_add_inertia(pose, animator, animation, base, base_weight);
    for (size_t i = 0; i < animator->overlay_count; i++) {
        const gas_mask *mask = animator->overlays[i].mask;
        const float weight = include_overlay(&mix, i);
        for (int kind = GAS_NOT_ADDITIVE; kind <= GAS_ADDITIVE_MESH; kind++) {
            const float share =
                weight * blend_clips(&mix, (gas_additive)kind, scratch[0], scratch[1]);
            if (share > 0 && kind == GAS_NOT_ADDITIVE)
                gas_pose_blend(pose, pose, scratch[0], share, mask, NULL);
            else if (share > 0)
                gas_pose_add(pose, scratch[0], share, mask, NULL);
        }
    }
    return GAS_OK;
}

/* In an overlay, only clips with root motion count, each as far as the mask lets its root through.
 */
static gas_transform blend_motion(const recipe *mix, const gasi_overlay *overlay, float *total) {
    gas_transform motion = gas_transform_identity();
    *total = 0;
    for (const ingredient *item = mix->items; item < mix->items + mix->count; item++) {
        const int root = item->clip->root.joint;
        const float weight = item->weight * (!overlay        ? 1
                                             : root < 0      ? 0
                                             : overlay->mask ? overlay->mask->weights[root]
                                                             : 1);
        if (!(weight > 0)) continue;
        *total += weight;
        motion = gas_transform_lerp(motion, gas_clip_root_motion(item->clip, item->from, item->to),
                                    weight / *total);
    }
    return motion;
}

gas_transform gasi_root_motion(const gas_animator *animator, const gas_animation *animation,
                               gas_time until) {
    recipe mix;
    float total;
    gasi_begin_recipe(&mix, animator, animation, until);
    include_states(&mix, 0);
    gas_transform motion = blend_motion(&mix, NULL, &total);
    for (size_t i = 0; i < animator->overlay_count; i++) {
        const float weight = include_overlay(&mix, i);
        const gas_transform over = blend_motion(&mix, &animator->overlays[i], &total);
        if (total > 0) motion = gas_transform_lerp(motion, over, weight * gas_clampf(total, 0, 1));
    }
    motion.scale = (gas_vec3){1, 1, 1};
    return motion;
}
