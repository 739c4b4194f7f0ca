/* Building skeletons, clips and hitboxes at the freeze. A definition that breaks its rows has been
 * reported, so it is not built, and nor is anything that needs it. */
#include "core/random.h"
#include "motion/animation/history.h"

void gasi_relay_to_linker(const gas_problem *problem, void *user) {
    const gasi_linker *linker = user;
    const gas_problem place = {.status = problem->status,
                               .kind = gas_kind_name(linker->def->kind),
                               .name = linker->def->name,
                               .key = problem->key,
                               .word = problem->word};
    gasi_report(&linker->defs->tags->problems, place, "%s", problem->message);
}

gasi_builder gasi_link_builder(gasi_linker *linker) {
    const gasi_def *def = linker->def;
    return (gasi_builder){.problems.reporter = {gasi_relay_to_linker, linker},
                          .kind = gas_kind_name(def->kind),
                          .name = def->name,
                          .keys = def->keys,
                          .desc = def + 1};
}

const void *gasi_link_only(gasi_linker *linker, const gasi_site *site, gas_kind kind) {
    const gasi_registry *all = &linker->defs->kinds[kind];
    if (all->count == 1) return all->by_id[1];
    gasi_link_error(linker, site, GAS_ERROR_MISSING, "it must name its %s, as there %s",
                    gas_kind_name(kind), all->count ? "are several" : "is none");
    return NULL;
}

const gasi_skeleton_def *gasi_link_skeleton(gasi_linker *linker, const char *const *name) {
    if (*name) return gasi_link_def(linker, GAS_KIND_SKELETON, name);
    const gasi_registry *all = &linker->defs->kinds[GAS_KIND_SKELETON];
    const gasi_skeleton_def *lender = NULL;
    size_t lenders = 0;
    for (uint32_t id = 1; id <= all->count; id++) {
        const gasi_skeleton_def *skeleton = (const gasi_skeleton_def *)all->by_id[id];
        if (skeleton->desc.borrows.count) continue;
        lender = skeleton;
        lenders++;
    }
    return lenders == 1 ? lender : gasi_link_only(linker, GASI_AT(*name), GAS_KIND_SKELETON);
}

void gasi_link_notifies(gasi_linker *linker, const gas_notify_desc *notifies, size_t count) {
    for (size_t i = 0; i < count; i++)
        gasi_link_tag(linker, &notifies[i].name);
}

/* All that is made for a skeleton uses its allocator, and so lasts as long as the link. */
static void build_skeleton(gasi_linker *linker, void *def) {
    gasi_skeleton_def *skeleton = def;
    skeleton->def.layouts[0] = gasi_link_layout(linker, &GASI_HISTORY, NULL, NULL);
    if (skeleton->def.breaks_rows) return;

    gasi_builder builder = gasi_link_builder(linker);
    gas_skeleton *made = gasi_build_begin(&builder, sizeof *made, gasi_link_allocator(linker));
    if (made) gasi_fill_skeleton(&builder, made, &skeleton->desc);
    skeleton->built = gasi_build_end(&builder, NULL);
}

/* What the game makes for it later, such as a pose, must be the game's to free. */
static void restore_allocator(gasi_linker *linker, void *def) {
    const gasi_skeleton_def *skeleton = def;
    if (skeleton->built)
        skeleton->built->owner.memory.allocator = linker->defs->tags->memory.allocator;
}

/* False if it has a reference that cannot be used. */
static bool link_reference(gasi_linker *linker, const gas_clip_desc *desc, const gas_clip **built) {
    const gasi_site *site = GASI_AT(desc->reference_name);
    const gasi_clip_def *reference = gasi_link_def(linker, GAS_KIND_CLIP, &desc->reference_name);
    if (!gasi_link_require(linker, site, !desc->reference,
                           "a definition names its reference in reference_name"))
        return false;
    if (!reference) return !desc->reference_name;
    *built = reference->built;
    return gasi_link_require(linker, site, desc->additive && !reference->keyed.desc.additive,
                             "only an additive clip has a reference, and that is not additive") &&
           reference->built;
}

static void build_clip(gasi_linker *linker, gasi_clip_def *clip) {
    const gas_clip_desc *desc = &clip->keyed.desc;
    const gas_clip *reference = NULL;
    clip->skeleton = gasi_link_skeleton(linker, &desc->skeleton);
    gasi_link_notifies(linker, desc->notifies.items, desc->notifies.count);
    if (!link_reference(linker, desc, &reference) || clip->def.breaks_rows) return;
    if (!clip->skeleton || !clip->skeleton->built) return;

    gasi_builder builder = gasi_link_builder(linker);
    gas_clip *made = gasi_build_for(&builder, sizeof *made, clip->skeleton->built);
    if (made) gasi_fill_clip(&builder, made, clip->skeleton->built, desc, reference);
    clip->built = gasi_build_end(&builder, NULL);
}

static void link_whole_clip(gasi_linker *linker, void *def) {
    if (!((gasi_clip_def *)def)->keyed.desc.additive) build_clip(linker, def);
}

static void link_additive_clip(gasi_linker *linker, void *def) {
    if (((gasi_clip_def *)def)->keyed.desc.additive) build_clip(linker, def);
}

static void link_hitbox_set(gasi_linker *linker, void *def) {
    gasi_hitbox_set_def *set = def;
    set->skeleton = gasi_link_skeleton(linker, &set->desc.skeleton);
    if (set->def.breaks_rows || !set->skeleton || !set->skeleton->built) return;

    const gas_hitboxes_desc desc = {.sets = {&set->desc, 1, 0}, .steps = set->desc.steps};
    gasi_builder builder = gasi_link_builder(linker);
    gas_hitboxes *made = gasi_build_for(&builder, sizeof *made, set->skeleton->built);
    if (made) gasi_fill_hitboxes(&builder, made, set->skeleton->built, &desc);
    set->built = gasi_build_end(&builder, NULL);
    for (size_t i = 0; set->built && i < set->desc.hitboxes.count; i++)
        set->basis = gasi_hash_text(set->basis, set->built->sets->items[i].desc.joint);
}

void gasi_link_animation(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_SKELETON, build_skeleton);
    gasi_link_each(linker, GAS_KIND_CLIP, link_whole_clip);
    gasi_link_each(linker, GAS_KIND_CLIP, link_additive_clip);
    gasi_link_each(linker, GAS_KIND_SKELETON, gasi_link_borrowing);
    gasi_link_each(linker, GAS_KIND_HITBOX_SET, link_hitbox_set);
    gasi_link_each(linker, GAS_KIND_CLIP_SET, gasi_link_clip_set);
    gasi_link_each(linker, GAS_KIND_MONTAGE, gasi_link_montage);
    gasi_link_each(linker, GAS_KIND_ANIMATOR, gasi_link_animator);
    gasi_link_each(linker, GAS_KIND_TIMELINE, gasi_link_performed_tracks);
    gasi_link_each(linker, GAS_KIND_SKELETON, restore_allocator);
}
