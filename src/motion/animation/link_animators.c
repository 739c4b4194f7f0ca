/* Building each animator, with the clips of its skeleton and the sets and montages that name it. */
#include "motion/animation/state.h"
#include "world/redirects.h"

typedef struct assembly {
    gasi_linker *linker;
    gasi_animator_def *animator;
    gas_animator_desc desc; /* The definition's, with its clips, clip sets and montages. */
    gasi_builder builder;
} assembly;

static gasi_def_list link_animators(gasi_linker *linker, const char *const *names) {
    if (gasi_list_count(*names)) return gasi_link_defs(linker, GAS_KIND_ANIMATOR, names);
    const bool found = gasi_link_only(linker, GASI_AT(*names), GAS_KIND_ANIMATOR);
    return (gasi_def_list){
        (const gasi_def *const *)linker->defs->kinds[GAS_KIND_ANIMATOR].by_id + 1, found};
}

void gasi_link_clip_set(gasi_linker *linker, void *def) {
    gasi_clip_set_def *set = def;
    set->animators = link_animators(linker, &set->desc.animators);
}

void gasi_link_montage(gasi_linker *linker, void *def) {
    gasi_montage_def *montage = def;
    montage->animators = link_animators(linker, &montage->desc.animators);
    montage->def.layouts[0] = gasi_link_layout(linker, &GASI_MONTAGE_FIELDS, NULL, NULL);
    gasi_link_notifies(linker, montage->desc.notifies.items, montage->desc.notifies.count);
}

static bool is_among(const gasi_def *def, const gasi_def *const *items, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (items[i] == def) return true;
    return false;
}

static bool is_for(const assembly *a, gasi_def_list animators) {
    return is_among(&a->animator->def, animators.items, animators.count);
}

static void add_to_basis(const assembly *a, const gasi_def *def) {
    a->animator->basis += gasi_hash_keys(def->keys, def + 1);
}

/* No row has seen the lists that are gathered here. */
static bool is_within(const assembly *a, const char *what, size_t count, size_t limit) {
    if (count <= limit) return true;
    gasi_link_error(a->linker, NULL, GAS_ERROR_LIMIT, "its %s are past the limit of %zu", what,
                    limit);
    return false;
}

/* False if one of them could not be built, which has been reported. */
static bool gather_clips(assembly *a, const gasi_skeleton_def *skeleton) {
    const gasi_registry *all = &a->linker->defs->kinds[GAS_KIND_CLIP];
    gas_clip_pointer *clips = gasi_link_take(a->linker, all->count, sizeof *clips);
    a->desc.clips.items = clips;
    for (uint32_t id = 1; clips && id <= all->count; id++) {
        const gasi_clip_def *clip = (const gasi_clip_def *)all->by_id[id];
        const gas_clip *built = gasi_clip_for(skeleton, clip);
        if (!built && clip->skeleton && clip->skeleton != skeleton) continue;
        if (!built) return false;
        clips[a->desc.clips.count++] = built;
        a->animator->has_root_motion |= built->root.joint >= 0;
        add_to_basis(a, &clip->def);
    }
    return clips && is_within(a, "clips", a->desc.clips.count, GASI_MANY_ANIMATOR_ITEMS);
}

static void add_set(assembly *a, gas_clip_set_desc *sets, const gasi_clip_set_def *set) {
    static const gas_clip_set_desc UNBOUND = {.name = GASI_NO_CLIP_SET};
    const size_t index = a->desc.clip_sets.count++;
    sets[index] = set ? set->desc : UNBOUND;
    if (!set) return;
    sets[index].name = set->def.name;
    a->animator->clip_sets[index] = &set->def;
    add_to_basis(a, &set->def);
}

/* Adds each set whose parent is there or, as a last resort, any. Says whether it added one. */
static bool add_heirs(assembly *a, gas_clip_set_desc *sets, bool any) {
    const gas_defs *defs = a->linker->defs;
    const gasi_def *const *added = a->animator->clip_sets;
    const size_t before = a->desc.clip_sets.count;
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_CLIP_SET].count; id++) {
        const gasi_clip_set_def *set = gasi_def_at(defs, GAS_KIND_CLIP_SET, id);
        if (!is_for(a, set->animators) || is_among(&set->def, added, a->desc.clip_sets.count))
            continue;
        const gasi_def *parent =
            gasi_defs_find(defs, GAS_KIND_CLIP_SET, gasi_slice_of(set->desc.inherits), false, NULL);
        if (any || !set->desc.inherits ||
            (parent && is_among(parent, added, a->desc.clip_sets.count)))
            add_set(a, sets, set);
    }
    return a->desc.clip_sets.count > before;
}

static bool gather_sets(assembly *a) {
    gasi_linker *linker = a->linker;
    const char *const *name = &a->animator->desc.clip_set;
    const size_t most = linker->defs->kinds[GAS_KIND_CLIP_SET].count + 1U;
    gas_clip_set_desc *sets = gasi_link_take(linker, most, sizeof *sets);
    const gasi_clip_set_def *first = gasi_link_def(linker, GAS_KIND_CLIP_SET, name);
    a->animator->clip_sets = gasi_link_take(linker, most, sizeof(void *));
    a->desc.clip_sets.items = sets;
    if (!sets || !a->animator->clip_sets || (*name && !first) ||
        !gasi_link_require(linker, GASI_AT(*name), !first || is_for(a, first->animators),
                           "that clip set does not name this animator"))
        return false;
    add_set(a, sets, first);
    while (a->desc.clip_sets.count <= GAS_MAX_ANIMATOR_ITEMS && add_heirs(a, sets, false))
        continue;
    if (a->desc.clip_sets.count <= GAS_MAX_ANIMATOR_ITEMS) add_heirs(a, sets, true);
    for (size_t i = 0; i < a->desc.clip_sets.count; i++)
        if (a->animator->clip_sets[i] && a->animator->clip_sets[i]->breaks_rows) return false;
    return is_within(a, "clip sets", a->desc.clip_sets.count, GAS_MAX_ANIMATOR_ITEMS);
}

static bool gather_montages(assembly *a) {
    const gasi_registry *all = &a->linker->defs->kinds[GAS_KIND_MONTAGE];
    gas_montage_desc *montages = gasi_link_take(a->linker, all->count, sizeof *montages);
    const gasi_def **defs = gasi_link_take(a->linker, all->count, sizeof(void *));
    a->desc.montages.items = montages;
    a->animator->montages = defs;
    for (uint32_t id = 1; montages && defs && id <= all->count; id++) {
        const gasi_montage_def *montage = (const gasi_montage_def *)all->by_id[id];
        if (!is_for(a, montage->animators)) continue;
        if (montage->def.breaks_rows) return false;
        const size_t index = a->desc.montages.count++;
        montages[index] = montage->desc;
        montages[index].name = montage->def.name;
        defs[index] = &montage->def;
        add_to_basis(a, &montage->def);
    }
    return montages && defs &&
           is_within(a, "montages", a->desc.montages.count, GAS_MAX_ANIMATOR_ITEMS);
}

/* The definition that the builder is at work on: a clip set, a montage, or else the animator. */
static const gasi_def *def_being_built(const assembly *a) {
    const gasi_animator_def *animator = a->animator;
    for (size_t i = 0; i < a->desc.clip_sets.count; i++)
        if (a->builder.site.member == &a->desc.clip_sets.items[i] && animator->clip_sets[i])
            return animator->clip_sets[i];
    for (size_t i = 0; i < a->desc.montages.count; i++)
        if (a->builder.site.member == &a->desc.montages.items[i]) return animator->montages[i];
    return &animator->def;
}

/* A problem in a clip set or a montage is that one's, and not the animator's. */
static void relay(const gas_problem *problem, void *user) {
    const assembly *a = user;
    gasi_linker linker = *a->linker;
    linker.def = (gasi_def *)def_being_built(a);
    if (linker.def->kind == GAS_KIND_CLIP_SET) {
        const gas_clip_set_desc *set = &((const gasi_clip_set_def *)linker.def)->desc;
        if (problem->word == set->inherits &&
            gas_defs_has(linker.defs, GAS_KIND_CLIP_SET, set->inherits)) {
            gasi_link_error(
                &linker, GASI_AT(set->inherits), GAS_ERROR_INVALID,
                "clip set '%s' inherits from this one in turn, or is not for animator '%s'",
                set->inherits, a->animator->def.name);
            return;
        }
    }
    gasi_relay_to_linker(problem, &linker);
}

/* NULL on failure. */
static const gas_animator *build(gasi_linker *linker, gasi_animator_def *animator,
                                 const gasi_skeleton_def *skeleton) {
    assembly a = {linker, animator, animator->desc, gasi_link_builder(linker)};
    a.builder.problems.reporter = (gas_reporter){relay, &a};
    add_to_basis(&a, &animator->def);
    if (!gather_clips(&a, skeleton) || !gather_sets(&a) || !gather_montages(&a)) return NULL;
    gas_animator *made = gasi_build_for(&a.builder, sizeof *made, skeleton->built);
    if (made) gasi_fill_animator(&a.builder, made, skeleton->built, &a.desc);
    return gasi_build_end(&a.builder, NULL);
}

static void link_members(gasi_linker *linker, const gasi_roster *names) {
    for (size_t i = 0; i < names->count; i++)
        gasi_link_member(linker, gasi_slice_of(names->names[i]));
}

void gasi_link_animator(gasi_linker *linker, void *def) {
    gasi_animator_def *animator = def;
    const gas_animator_desc *desc = &animator->desc;
    const gasi_skeleton_def *skeleton = gasi_link_skeleton(linker, &desc->skeleton);
    animator->def.layouts[0] = gasi_link_layout(linker, &GASI_ANIMATED, NULL, NULL);
    if (!gasi_link_require(linker, NULL,
                           !desc->clips.count && !desc->clip_sets.count && !desc->montages.count,
                           "its clips, clip sets and montages are definitions of their own"))
        return;
    if (animator->def.breaks_rows || !skeleton || !skeleton->built || skeleton->lacks_clips) return;

    const gas_animator *built = animator->built = build(linker, animator, skeleton);
    if (!built) return;
    gasi_link_drive(linker, animator);
    link_members(linker, GASI_LISTED(built, PARAMETERS));
    link_members(linker, GASI_LISTED(built, STATES));
    link_members(linker, GASI_LISTED(built, LAYERS));
    for (size_t i = 0; i < GASI_LISTED(built, MONTAGES)->count; i++) {
        ((gasi_montage_def *)animator->montages[i])->built = &built->montages[i];
        link_members(linker, &built->montages[i].section_names);
    }
}
