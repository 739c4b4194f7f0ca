/* Building skeletons, clips and hitboxes at the freeze. */
#include "core/random.h"
#include "motion/animation/state.h"

void gasi_relay_to_linker(const gas_problem *problem, void *user) {
    const gasi_linker *linker = user;
    const gas_problem place = {.status = problem->status,
                               .kind = gas_kind_name(linker->def->kind),
                               .name = linker->def->name,
                               .key = problem->key,
                               .word = problem->word};
    gasi_report(&linker->defs->tags->problems, place, "%s", problem->message);
}

const void *gasi_link_named_or_only(gasi_linker *linker, const char *key, gas_kind kind,
                                    const char *name) {
    const gasi_registry *all = &linker->defs->kinds[kind];
    if (name) return gasi_link_def_at(linker, GASI_TOP(key), kind, name);
    if (all->count == 1) return all->by_id[1];
    gasi_link_error(linker, GASI_TOP(key), GAS_ERROR_MISSING, "it must name its %s, as there %s",
                    gas_kind_name(kind), all->count ? "are several" : "is none");
    return NULL;
}

void gasi_link_notifies(gasi_linker *linker, const gas_notify_desc *notifies, size_t count) {
    for (size_t i = 0; i < count; i++)
        gasi_link_tag_at(linker, GASI_ITEM(GASI_TOP("notifies"), i), notifies[i].name);
}

static void *take_from_arena(size_t size, void *arena) {
    return gasi_arena_take(arena, size);
}

static void leave_in_arena(void *block, size_t size, void *arena) {
    (void)block, (void)size, (void)arena;
}

/* All that is made for a skeleton uses its allocator, and so lasts as long as the link. */
static void link_skeleton(gasi_linker *linker, void *def) {
    gasi_skeleton_def *skeleton = def;
    gas_skeleton_desc desc = skeleton->desc;
    desc.allocator = (gas_allocator){take_from_arena, leave_in_arena, &linker->defs->link_arena};
    desc.reporter = (gas_reporter){gasi_relay_to_linker, linker};
    skeleton->built = gas_skeleton_create(&desc, NULL);
    skeleton->def.layouts[0] = gasi_link_layout(linker, &GASI_HISTORY, NULL, NULL);
}

/* What the game makes for it later, such as a pose, must be the game's to free. */
static void restore_allocator(gasi_linker *linker, void *def) {
    const gasi_skeleton_def *skeleton = def;
    if (skeleton->built)
        skeleton->built->owner.memory.allocator = linker->defs->tags->memory.allocator;
}

static void build_clip(gasi_linker *linker, gasi_clip_def *clip) {
    gas_clip_desc desc = clip->keyed.desc;
    const gasi_site *key = GASI_TOP("reference");
    const gasi_clip_def *reference =
        gasi_link_def_at(linker, key, GAS_KIND_CLIP, desc.reference_name);
    clip->skeleton = gasi_link_named_or_only(linker, "skeleton", GAS_KIND_SKELETON, desc.skeleton);
    gasi_link_notifies(linker, desc.notifies.items, desc.notifies.count);
    if (!gasi_link_require(linker, key, !desc.reference,
                           "a definition names its reference in reference_name") ||
        !gasi_link_require(linker, key,
                           !reference || (desc.additive && !reference->keyed.desc.additive),
                           "only an additive clip has a reference, and that is not additive") ||
        !clip->skeleton || !clip->skeleton->built ||
        (desc.reference_name && !(reference && reference->built)))
        return;
    desc.name = clip->def.name;
    desc.reference = reference ? reference->built : NULL;
    desc.reporter = (gas_reporter){gasi_relay_to_linker, linker};
    clip->built = gas_clip_create(clip->skeleton->built, &desc, NULL);
}

static void link_whole_clip(gasi_linker *linker, void *def) {
    if (!((gasi_clip_def *)def)->keyed.desc.additive) build_clip(linker, def);
}

static void link_additive_clip(gasi_linker *linker, void *def) {
    if (((gasi_clip_def *)def)->keyed.desc.additive) build_clip(linker, def);
}

/* The builder counts from a list of sets, which the definition does not have. */
static void relay_from_set(const gas_problem *problem, void *linker) {
    gas_problem own = *problem;
    const char *dot = strchr(problem->key, '.');
    own.key = dot ? dot + 1 : "";
    gasi_relay_to_linker(&own, linker);
}

static void link_hitbox_set(gasi_linker *linker, void *def) {
    gasi_hitbox_set_def *set = def;
    set->skeleton =
        gasi_link_named_or_only(linker, "skeleton", GAS_KIND_SKELETON, set->desc.skeleton);
    if (!set->skeleton || !set->skeleton->built) return;
    const gas_hitboxes_desc desc = {.name = set->def.name,
                                    .sets = {&set->desc, 1, 0},
                                    .steps = set->desc.steps,
                                    .reporter = {relay_from_set, linker}};
    set->built = gas_hitboxes_create(set->skeleton->built, &desc, NULL);
    for (size_t i = 0; set->built && i < set->desc.hitboxes.count; i++)
        set->basis = gasi_hash_text(set->basis, set->built->sets->items[i].desc.joint);
}

void gasi_link_animation(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_SKELETON, link_skeleton);
    gasi_link_each(linker, GAS_KIND_CLIP, link_whole_clip);
    gasi_link_each(linker, GAS_KIND_CLIP, link_additive_clip);
    gasi_link_each(linker, GAS_KIND_HITBOX_SET, link_hitbox_set);
    gasi_link_each(linker, GAS_KIND_CLIP_SET, gasi_link_clip_set);
    gasi_link_each(linker, GAS_KIND_MONTAGE, gasi_link_montage);
    gasi_link_each(linker, GAS_KIND_ANIMATOR, gasi_link_animator);
    gasi_link_each(linker, GAS_KIND_SKELETON, restore_allocator);
}
