/* Layers, and the clip sets that fill their roles. */
#include "pose/animator/animator.h"
#include "pose/blend_space.h"

static bool add_role(gasi_builder *builder, gasi_roster *roles, const char *name, int *role) {
    *role = gasi_roster_find(roles, gasi_slice_of(name), NULL);
    if (*role >= 0) return true;
    if (roles->count == GASI_MANY_ANIMATOR_ITEMS)
        return GASI_REFUSE(builder, GAS_ERROR_LIMIT, "the roles are past the limit of %d",
                           GASI_MANY_ANIMATOR_ITEMS);
    *role = (int)roles->count;
    return gasi_roster_add(builder, roles, name);
}

/* A sample that gives no speed goes as its place in the layer says. */
static gas_blend_point travel_of(const gasi_layer *layer, const gas_layer_desc *desc,
                                 const gas_layer_sample *sample) {
    if (sample->speed > 0) return (gas_blend_point){sample->speed, 0};
    if (layer->speed == layer->x) return (gas_blend_point){sample->x, 0};
    if (layer->speed == layer->y) return (gas_blend_point){sample->y, 0};
    const bool is_plane = desc->x && desc->y && desc->x_period == 0 && desc->y_period == 0;
    return is_plane ? (gas_blend_point){sample->x, sample->y} : (gas_blend_point){0, 0};
}

static bool add_travels(gasi_builder *builder, const gas_animator *animator, gasi_layer *layer,
                        const gas_layer_desc *desc, const gas_layer_sample *samples, size_t count) {
    if (!gasi_build_parameter(builder, animator, desc->match_speed, &layer->speed)) return false;
    if (layer->speed < 0) return true;
    layer->travels = gasi_build_keep(builder, count, sizeof *layer->travels);
    if (!layer->travels) return false;
    bool any_moves = false;
    for (size_t i = 0; i < count; i++) {
        layer->travels[i] = travel_of(layer, desc, &samples[i]);
        any_moves |= layer->travels[i].x != 0 || layer->travels[i].y != 0;
    }
    return any_moves || GASI_REFUSE(builder, GAS_ERROR_INVALID,
                                    "`match_speed` needs to know how fast a sample goes; give each "
                                    "that moves a `speed`");
}

static bool add_layer(gasi_builder *builder, gas_animator *animator, gasi_layer *layer,
                      const gas_layer_desc *desc) {
    const gas_layer_sample only = {.role = desc->name};
    const gas_layer_sample *samples = desc->samples.count ? desc->samples.items : &only;
    const size_t count = desc->samples.count ? desc->samples.count : 1;
    layer->sample_count = count;
    layer->once = desc->once;
    layer->roles = gasi_build_keep(builder, count, sizeof(int));
    layer->rates = gasi_build_keep(builder, count, sizeof(float));
    if (!layer->roles || !layer->rates ||
        !gasi_build_parameter(builder, animator, desc->x, &layer->x) ||
        !gasi_build_parameter(builder, animator, desc->y, &layer->y))
        return false;
    gas_blend_point points[GAS_MAX_BLEND_SAMPLES];
    for (size_t i = 0; i < count; i++) {
        points[i] = (gas_blend_point){samples[i].x, samples[i].y};
        layer->rates[i] = samples[i].rate == 0 ? 1 : samples[i].rate;
        if ((!desc->x && samples[i].x != 0) || (!desc->y && samples[i].y != 0))
            return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                               "sample %zu lies along an axis that has no parameter", i);
        if (!add_role(builder, &animator->roles, samples[i].role, &layer->roles[i])) return false;
    }
    const gas_blend_space_desc space = {
        .samples = {points, count, 0}, .x_period = desc->x_period, .y_period = desc->y_period};
    layer->space = gasi_build_blend_space(builder, &space);
    return layer->space && add_travels(builder, animator, layer, desc, samples, count);
}

static bool add_set(gasi_builder *builder, gas_animator *animator, const gas_clip_set_desc *desc) {
    gasi_roster *sets = GASI_LISTED(animator, CLIP_SETS);
    const gasi_roster *clips = GASI_LISTED(animator, CLIPS);
    const gasi_roster *roles = &animator->roles;
    const gas_clip_binding *bindings = desc->bindings.items;
    bool *given = gasi_build_borrow(builder, roles->count, sizeof(bool));
    int *bound = animator->bindings + sets->count * roles->count;
    int parent = sets->count ? 0 : GAS_NO_INDEX;
    if (!given || (desc->inherits && !gasi_roster_need(builder, sets, desc->inherits, &parent)))
        return false;
    for (size_t i = 0; i < desc->bindings.count; i++) {
        int role;
        if (!gasi_roster_need(builder, roles, bindings[i].role, &role) ||
            !gasi_roster_need(builder, clips, bindings[i].clip, &bound[role]))
            return false;
        if (given[role])
            return GASI_REFUSE(builder, GAS_ERROR_DUPLICATE, "role '%s' is bound twice",
                               bindings[i].role);
        given[role] = true;
    }
    for (size_t role = 0; role < roles->count; role++) {
        gas_error error;
        if (given[role]) continue;
        bound[role] = parent >= 0
                          ? gasi_bound_clip(animator, parent, (int)role)
                          : gasi_roster_find(clips, gasi_slice_of(roles->names[role]), &error);
        if (parent >= 0 || bound[role] >= 0) continue;
        builder->word = roles->names[role];
        return GASI_REFUSE(builder, error.status,
                           "the first clip set does not bind role '%s', and %s", roles->names[role],
                           error.message);
    }
    return gasi_roster_add(builder, sets, desc->name);
}

static bool add_sets(gasi_builder *builder, gas_animator *animator, const gas_animator_desc *desc) {
    const size_t count = desc->clip_sets.count ? desc->clip_sets.count : 1;
    GASI_BUILD_AT(builder, desc->clip_sets);
    animator->bindings = gasi_build_keep(builder, count * animator->roles.count, sizeof(int));
    if (!animator->bindings ||
        !gasi_roster_begin(builder, GASI_LISTED(animator, CLIP_SETS), "clip set", count))
        return false;
    if (!desc->clip_sets.count)
        return add_set(builder, animator, &(const gas_clip_set_desc){.name = "Default"});
    for (size_t i = 0; i < count; i++) {
        GASI_BUILD_AT(builder, desc->clip_sets.items[i]);
        if (!add_set(builder, animator, &desc->clip_sets.items[i])) return false;
    }
    return true;
}

static bool settle_kind(gasi_builder *builder, const gas_animator *animator, gasi_layer *layer) {
    const gas_clip *first = animator->clips[gasi_bound_clip(animator, 0, layer->roles[0])];
    layer->additive = first->additive;
    for (size_t set = 0; set < GASI_LISTED(animator, CLIP_SETS)->count; set++) {
        for (size_t i = 0; i < layer->sample_count; i++) {
            const gas_clip *clip =
                animator->clips[gasi_bound_clip(animator, (int)set, layer->roles[i])];
            if (clip->additive != first->additive)
                return GASI_REFUSE(
                    builder, GAS_ERROR_MISMATCH,
                    "clips '%s' and '%s' cannot blend, as they are not additive in the same way",
                    first->name, clip->name);
        }
    }
    return true;
}

/* Clips of different sets blend too, while one set fades into another. */
static bool match_markers(gasi_builder *builder, gas_animator *animator, const gasi_layer *layer) {
    const gas_clip *first = NULL;
    for (size_t set = 0; set < GASI_LISTED(animator, CLIP_SETS)->count; set++) {
        for (size_t i = 0; i < layer->sample_count; i++) {
            const gas_clip *clip =
                animator->clips[gasi_bound_clip(animator, (int)set, layer->roles[i])];
            if (!clip->markers.count) continue;
            if (!first) first = clip;
            animator->has_markers = true;
            if (!gasi_markers_match(&first->markers, &clip->markers, layer->once))
                return GASI_REFUSE(builder, GAS_ERROR_MISMATCH,
                                   "clips '%s' and '%s' cannot keep in step; give them the same "
                                   "markers, as many times and in the same order",
                                   first->name, clip->name);
        }
    }
    return true;
}

static bool is_bound(const gas_animator_desc *desc, const char *role) {
    for (size_t set = 0; set < desc->clip_sets.count; set++)
        for (size_t i = 0; i < desc->clip_sets.items[set].bindings.count; i++)
            if (gasi_compare_names(desc->clip_sets.items[set].bindings.items[i].role, role) == 0)
                return true;
    return false;
}

/* The name of a montage's clip becomes a role only if some set binds it. */
static bool add_montage_roles(gasi_builder *builder, gas_animator *animator,
                              const gas_animator_desc *desc, const gas_montage_desc *montage) {
    const size_t count = montage->sections.count;
    for (size_t i = 0; i < count || i == 0; i++) {
        const char *name = gasi_role_played(montage, count ? &montage->sections.items[i] : NULL);
        int role;
        if (name && is_bound(desc, name) && !add_role(builder, &animator->roles, name, &role))
            return false;
    }
    return true;
}

bool gasi_build_layers(gasi_builder *builder, gas_animator *animator,
                       const gas_animator_desc *desc) {
    gasi_roster *names = GASI_LISTED(animator, LAYERS);
    const size_t count = desc->layers.count;
    const gas_layer_desc *layers = desc->layers.items;
    if (!gasi_roster_begin(builder, names, "layer", count) ||
        !gasi_roster_begin(builder, &animator->roles, "role",
                           count * GAS_MAX_BLEND_SAMPLES +
                               desc->montages.count * GAS_MAX_MONTAGE_SECTIONS))
        return false;
    animator->layers = gasi_build_keep(builder, count, sizeof(gasi_layer));
    if (!animator->layers) return false;
    for (size_t i = 0; i < count; i++) {
        GASI_BUILD_AT(builder, layers[i]);
        if (!gasi_roster_add(builder, names, layers[i].name) ||
            !add_layer(builder, animator, &animator->layers[i], &layers[i]))
            return false;
    }
    for (size_t i = 0; i < desc->montages.count; i++)
        if (!add_montage_roles(builder, animator, desc, &desc->montages.items[i])) return false;
    if (!add_sets(builder, animator, desc)) return false;
    for (size_t i = 0; i < count; i++) {
        GASI_BUILD_AT(builder, layers[i]);
        if (!settle_kind(builder, animator, &animator->layers[i]) ||
            !match_markers(builder, animator, &animator->layers[i]))
            return false;
    }
    return true;
}
