/* Rules for clips, animators, montages and hitboxes. */
#include "motion/animation/state.h"
#include "pose/animator/solvers.h"
#include "review/nodes.h"

#include <math.h>

static bool has_clips(const gas_defs *defs, const gasi_def *skeleton) {
    const gasi_registry *all = &defs->kinds[GAS_KIND_CLIP];
    for (uint32_t id = 1; id <= all->count; id++)
        if (&((const gasi_clip_def *)all->by_id[id])->skeleton->def == skeleton) return true;
    return false;
}

static void review_skeleton(const gasi_review *review, const void *def) {
    const gas_defs *defs = review->linker->defs;
    const gas_skeleton_desc *desc = &((const gasi_skeleton_def *)def)->desc;
    for (size_t i = 0; i < desc->borrows.count; i++) {
        const gas_retarget_desc *loan = &desc->borrows.items[i];
        const gasi_def *lender =
            gasi_defs_find(defs, GAS_KIND_SKELETON, gasi_slice_of(loan->skeleton), false, NULL);
        gasi_futile_if(review, !has_clips(defs, lender), GASI_AT(*loan),
                       "it borrows nothing, as skeleton '%s' has no clips of its own",
                       loan->skeleton);
    }
}

static void review_clip(const gasi_review *review, const void *def) {
    static const char WORDS[] = "it is ignored, because the clip has no `root_joint`; name one";
    const gas_clip_desc *desc = &((const gasi_clip_def *)def)->keyed.desc;
    if (desc->root_joint) return;
    gasi_futile_if(review, !gasi_is_zero_vector(desc->root_up), GASI_AT(desc->root_up), WORDS);
    gasi_futile_if(review, desc->root_turns, GASI_AT(desc->root_turns), WORDS);
}

/* Narrows the floats that a parameter may have to those that pass the check. */
static void narrow(float *low, float *high, const gasi_parameter_check *check) {
    const gas_comparison test = check->test;
    if (test == GAS_ABOVE) *low = fmaxf(*low, nextafterf(check->value, INFINITY));
    if (test == GAS_BELOW) *high = fminf(*high, nextafterf(check->value, -INFINITY));
    if (test == GAS_AT_LEAST || test == GAS_EQUAL) *low = fmaxf(*low, check->value);
    if (test == GAS_AT_MOST || test == GAS_EQUAL) *high = fminf(*high, check->value);
}

static bool can_pass(const gasi_transition *transition, int parameter) {
    const gasi_parameter_check *end = transition->checks + transition->check_count;
    float low = -INFINITY;
    float high = INFINITY;
    for (const gasi_parameter_check *check = transition->checks; check < end; check++)
        if (check->parameter == parameter) narrow(&low, &high, check);
    for (const gasi_parameter_check *check = transition->checks; low == high && check < end;
         check++)
        if (check->parameter == parameter && check->test == GAS_NOT_EQUAL && check->value == low)
            return false;
    return low <= high;
}

static void review_when(const gasi_review *review, const gasi_site *site,
                        const gas_animator *animator, const gasi_transition *transition) {
    for (size_t i = 0; i < transition->check_count; i++) {
        const int parameter = transition->checks[i].parameter;
        if (gasi_futile_if(review, !can_pass(transition, parameter), site,
                           "no value of '%s' passes all of these; for either of two tests, write "
                           "two transitions",
                           GASI_LISTED(animator, PARAMETERS)->names[parameter]))
            return;
    }
}

/* Of the transitions that are due at one instant, the first listed is taken. */
static void review_transitions(const gasi_review *review, const gasi_animator_def *def) {
    const gas_animator *animator = def->built;
    const size_t states = GASI_LISTED(animator, STATES)->count;
    /* For each state: how soon an earlier transition that has no conditions leaves it. */
    gas_time left_after[GAS_MAX_ANIMATOR_ITEMS];
    for (size_t state = 0; state < states; state++)
        left_after[state] = INT64_MAX;

    for (size_t i = 0; i < animator->transition_count; i++) {
        const gasi_transition *transition = &animator->transitions[i];
        const gas_transition_desc *desc = &def->desc.transitions.items[i];
        const bool certain = !transition->check_count && !transition->at_end && !desc->condition;
        bool can_be_first = false;
        for (size_t state = 0; state < states; state++) {
            if (!transition->from[state] || transition->after >= left_after[state]) continue;
            can_be_first = true;
            if (certain) left_after[state] = transition->after;
        }
        gasi_futile_if(review, !can_be_first, GASI_AT(*desc),
                       "it is never taken, as it has no state to leave that an earlier transition "
                       "does not always leave first; give that one an `if`, or list this first");
        review_when(review, GASI_AT(desc->when), animator, transition);
        if (desc->condition)
            gasi_review_query(review, GASI_AT(desc->condition),
                              def->drive->conditions[transition->gate]);
        gasi_futile_if(review, desc->inertial && !desc->fade, GASI_AT(desc->inertial),
                       "it is ignored, because there is no time to blend in; give a `fade`");
    }
}

static bool is_played(const gas_animator *animator, int layer) {
    for (size_t i = 0; i < GASI_LISTED(animator, STATES)->count; i++)
        if (animator->state_layers[i] == layer) return true;
    for (size_t i = 0; i < animator->overlay_count; i++)
        if (animator->overlays[i].layer == layer) return true;
    return false;
}

static void review_layers(const gasi_review *review, const gasi_animator_def *animator) {
    static const char WORDS[] = "it is ignored, because that axis has no parameter; name one";
    for (size_t i = 0; i < animator->desc.layers.count; i++) {
        const gas_layer_desc *layer = &animator->desc.layers.items[i];
        gasi_futile_if(review, !is_played(animator->built, (int)i), GASI_AT(*layer),
                       "layer '%s' is never played; name it in a state or an overlay", layer->name);
        gasi_futile_if(review, layer->x_period > 0 && !layer->x, GASI_AT(layer->x_period), WORDS);
        gasi_futile_if(review, layer->y_period > 0 && !layer->y, GASI_AT(layer->y_period), WORDS);
        gasi_futile_if(review, (layer->x || layer->y) && layer->samples.count < 2,
                       layer->x ? GASI_AT(layer->x) : GASI_AT(layer->y),
                       "it is ignored, because there is nothing to blend; give two `samples` or "
                       "more");
        for (size_t k = 0; k < layer->samples.count && !layer->match_speed; k++)
            gasi_futile_if(review, layer->samples.items[k].speed > 0,
                           GASI_AT(layer->samples.items[k].speed),
                           "it is ignored, because the layer has no `match_speed`; name the "
                           "parameter that is the character's speed");
    }
}

static bool is_this_parameter(const gasi_term *term, void *parameter) {
    return term->op == GASI_OP_INPUT && term->input == &GASI_PARAMETER_INPUT &&
           term->value == *(int *)parameter;
}

static bool is_read(const gasi_animator_def *def, int parameter) {
    const gas_animator *animator = def->built;
    for (size_t i = 0; i < GASI_LISTED(animator, LAYERS)->count; i++) {
        const gasi_layer *layer = &animator->layers[i];
        if (layer->x == parameter || layer->y == parameter || layer->speed == parameter)
            return true;
    }
    for (size_t i = 0; i < animator->overlay_count; i++)
        if (animator->overlays[i].weight == parameter) return true;
    const gasi_solvers *ik = animator->ik;
    if (ik && (ik->gaze.weight == parameter || ik->feet.weight == parameter)) return true;
    for (size_t i = 0; ik && i < ik->hand_count; i++)
        if (ik->hands[i].weight == parameter) return true;
    for (size_t i = 0; i < animator->transition_count; i++)
        for (size_t k = 0; k < animator->transitions[i].check_count; k++)
            if (animator->transitions[i].checks[k].parameter == parameter) return true;
    for (size_t i = 0; i < animator->gate_count; i++)
        if (gasi_find_term(def->drive->conditions[i]->formula, is_this_parameter, &parameter))
            return true;
    return false;
}

static void review_parameters(const gasi_review *review, const gasi_animator_def *animator) {
    for (size_t i = 0; i < animator->desc.parameters.count; i++) {
        const gas_parameter_desc *parameter = &animator->desc.parameters.items[i];
        gasi_doubt_if(review, parameter->value && !is_read(animator, (int)i), GASI_AT(*parameter),
                      "no layer, overlay, transition or IK reads parameter '%s', so only C could",
                      parameter->name);
    }
}

static void review_solvers(const gasi_review *review, const gas_animator_desc *desc) {
    const gas_gaze_desc *look = &desc->look;
    const gas_feet_desc *feet = &desc->feet;
    bool turns = false;
    for (size_t i = 0; i < look->joints.count; i++)
        turns |= look->joints.items[i].weight > 0;
    gasi_futile_if(review, !turns && (look->joints.count || look->weight || look->max_angle > 0),
                   GASI_AT(*look), "it turns no joint; give `joints`, as {Head: 1}");
    gasi_futile_if(review,
                   !feet->joints.count &&
                       (feet->pelvis || feet->weight || feet->reach > 0 || feet->max_tilt > 0),
                   GASI_AT(*feet), "it places no foot; give `joints`");
}

static void review_animator(const gasi_review *review, const void *def) {
    const gasi_animator_def *animator = def;
    gasi_futile_if(review,
                   !animator->desc.states.count && !animator->desc.overlays.count &&
                       !animator->built->ik,
                   NULL, "it can never move a joint; give it `states` or `overlays`");
    review_parameters(review, animator);
    review_solvers(review, &animator->desc);
    review_transitions(review, animator);
    review_layers(review, animator);
    for (size_t i = 0; i < animator->desc.overlays.count; i++) {
        const gas_overlay_desc *overlay = &animator->desc.overlays.items[i];
        gasi_futile_if(review, overlay->in_step && overlay->slot, GASI_AT(overlay->in_step),
                       "it is ignored, because a slot's montages keep their own time; leave it "
                       "out");
    }
}

static bool is_in_a_section(const gasi_montage *montage, const gas_notify_desc *notify) {
    for (size_t i = 0; i < montage->section_names.count; i++) {
        const gasi_section *section = &montage->sections[i];
        const bool starts_in_time =
            notify->time < section->end || section->end == section->clip->duration;
        if (section->clip == montage->carrier && starts_in_time &&
            notify->time + notify->duration >= section->start)
            return true;
    }
    return false;
}

static void review_moving_montage(const gasi_review *review, const gasi_montage_def *def) {
    const gasi_site *site = GASI_AT(def->desc.moves);
    bool travels = false;
    for (size_t i = 0; i < def->built->section_names.count; i++) {
        const gas_clip *clip = def->built->sections[i].clip;
        if (clip->root.joint < 0) continue;
        travels = true;
        const float upright = fabsf(gas_vec3_dot(clip->root.up, clip->skeleton->up));
        if (gasi_futile_if(review, !gasi_is_zero_vector(clip->root.up) && upright < 0.999F, site,
                           "the `root_up` of clip '%s' is not its skeleton's `up`, so its actor "
                           "would leave the ground; make them the same",
                           clip->name))
            return;
    }
    gasi_futile_if(review, !travels, site,
                   "it moves nobody, because none of its clips has a `root_joint`; name one");
}

static unsigned parts_of_ik(const gasi_def *animator) {
    const gasi_solvers *ik = ((const gasi_animator_def *)animator)->built->ik;
    if (!ik) return 0;
    return (ik->hand_count ? GASI_FREES_HANDS : 0U) | (ik->gaze.count ? GASI_FREES_LOOK : 0U) |
           (ik->feet.count ? GASI_FREES_FEET : 0U);
}

static void review_montage(const gasi_review *review, const void *def) {
    const gasi_montage_def *montage = def;
    unsigned solved = 0;
    for (size_t i = 0; i < montage->animators.count; i++)
        solved |= parts_of_ik(montage->animators.items[i]);
    gasi_futile_if(review, montage->built && montage->built->frees & ~solved,
                   GASI_AT(montage->desc.frees),
                   "it names IK that none of its animators has; leave that out");
    if (montage->built && montage->desc.moves) review_moving_montage(review, montage);
    for (size_t i = 0; montage->built && i < montage->desc.notifies.count; i++)
        gasi_futile_if(review, !is_in_a_section(montage->built, &montage->desc.notifies.items[i]),
                       GASI_AT(montage->desc.notifies.items[i]),
                       "it is never sent, as no section plays that part of the clip; its time "
                       "counts from the start of the clip");
}

static void review_hitbox_set(const gasi_review *review, const void *def) {
    static const char WORDS[] = "it is ignored by this shape; write `shape: %s`";
    const gas_hitbox_set_desc *desc = &((const gasi_hitbox_set_def *)def)->desc;
    for (size_t i = 0; i < desc->hitboxes.count; i++) {
        const gas_hitbox_desc *hitbox = &desc->hitboxes.items[i];
        gasi_futile_if(review,
                       hitbox->shape != GAS_HITBOX_CAPSULE && !gasi_is_zero_vector(hitbox->end),
                       GASI_AT(hitbox->end), WORDS, "capsule");
        if (hitbox->shape == GAS_HITBOX_BOX) continue;
        gasi_futile_if(review, !gasi_is_zero_vector(hitbox->half_size), GASI_AT(hitbox->half_size),
                       WORDS, "box");
        gasi_futile_if(review, !gasi_is_unturned(hitbox->rotation), GASI_AT(hitbox->rotation),
                       WORDS, "box");
    }
}

void gasi_review_animation(const gasi_review *review, const gasi_def *def) {
    if (def->kind == GAS_KIND_SKELETON) review_skeleton(review, def);
    if (def->kind == GAS_KIND_CLIP) review_clip(review, def);
    if (def->kind == GAS_KIND_ANIMATOR) review_animator(review, def);
    if (def->kind == GAS_KIND_MONTAGE) review_montage(review, def);
    if (def->kind == GAS_KIND_HITBOX_SET) review_hitbox_set(review, def);
    if (def->kind == GAS_KIND_TIMELINE) gasi_review_performed_tracks(review, def);
}

void gasi_review_montage_node(const gasi_node_review *at) {
    if (!gasi_is_kind(at->node, "play_montage")) return;
    const double rate = gasi_constant_named(at->node, "rate");
    gasi_futile_if(at->review, !isnan(rate) && rate != 0 && !gasi_is_rate(fabs(rate)),
                   GASI_BELOW(at->site, "rate"),
                   "the montage can never start; give a rate from 0.001 to 100, or minus that");

    const gasi_montage_def *montage =
        gasi_def_of(at->review->linker->defs, GAS_KIND_MONTAGE,
                    gasi_operand_named(at->node, "montage")->literal.id);
    const gasi_operand *section = gasi_operand_named(at->node, "section");
    if (section->source != GASI_LITERAL || !section->literal.given || !montage->built) return;
    gas_error error;
    if (gasi_roster_find(&montage->built->section_names, gasi_slice_of(section->literal.text),
                         &error) < 0)
        gasi_futile_if(at->review, true, GASI_BELOW(at->site, "section"),
                       "the montage can never start: %s", error.message);
}
