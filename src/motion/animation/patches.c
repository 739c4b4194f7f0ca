/* Keeping a montage between the same notifies, when a patch has moved them. */
#include "core/random.h"
#include "motion/animation/packing.h"
#include "world/outlines.h"
#include "world/redirects.h"

static void write_marks(gasi_writer *writer, const gasi_montage *montage) {
    for (size_t i = 0; i < montage->marks.count; i++)
        gasi_write_fact(writer, "mark", montage->marks.items[i].kind, 0,
                        montage->marks.items[i].name);
    for (size_t i = 0; i < montage->section_names.count; i++)
        gasi_write_fact(writer, "section", montage->sections[i].first_mark,
                        montage->sections[i].end_mark, montage->section_names.names[i]);
}

static uint64_t hash_of_name(const gasi_def *def) {
    return def ? gasi_hash_text(0, def->name) : 0;
}

/* Each has the facts after its own "version", which says whose it is. */
static void write_versions(gasi_writer *writer, const gasi_animator_def *animator,
                           const gasi_def *def) {
    const int index = gas_animator_find(animator->built, GAS_ANIMATOR_MONTAGES, def->name, NULL);
    const gasi_montage *first = index < 0 ? NULL : &animator->built->montages[index];
    if (!first || (!first->versions && !((const gasi_montage_def *)def)->built->versions)) return;
    for (uint32_t set = 0; set < GASI_LISTED(animator->built, CLIP_SETS)->count; set++) {
        const gasi_montage *version = gasi_montage_in(animator->built, index, set);
        if (set && version == first) continue;
        gasi_write_fact(writer, "version", hash_of_name(&animator->def),
                        set ? hash_of_name(animator->clip_sets[set]) : 0, NULL);
        write_marks(writer, version);
    }
}

void gasi_outline_montage(gasi_writer *writer, const gas_defs *defs, const gasi_def *def) {
    (void)defs;
    const gasi_montage_def *montage = (const gasi_montage_def *)def;
    if (def->kind != GAS_KIND_MONTAGE || !montage->built) return;
    write_marks(writer, montage->built);
    for (size_t i = 0; i < montage->animators.count; i++)
        write_versions(writer, (const gasi_animator_def *)montage->animators.items[i], def);
}

/* The facts of the version that was being played. With none of its own, those that come first. */
static gasi_outline outline_of_version(const gasi_outline *was, const gasi_def *animator,
                                       const gasi_def *set) {
    if (!was->count) return *was;
    const gasi_fact *start = was->facts;
    const gasi_fact *before = NULL;
    for (const gasi_fact *fact = NULL; !before && (fact = gasi_next_fact(was, "version", fact));)
        if (fact->first == hash_of_name(animator) && fact->second == hash_of_name(set))
            before = fact;
    if (before) start = before + 1;
    const gasi_fact *end = gasi_next_fact(was, "version", before);
    return (gasi_outline){.facts = start,
                          .count = (size_t)((end ? end : was->facts + was->count) - start)};
}

/* The end of a window is no deed: one that has begun always ends, and once. */
static uint64_t identify(const gas_defs *defs, uint64_t kind, gasi_slice name) {
    if (kind == GASI_MARK_END) return 0;
    gasi_old_name renamed;
    gasi_start_old_name(&renamed, name);
    while (gasi_redirect_name(defs, &renamed)) {
    }
    uint64_t identity = kind;
    for (size_t i = 0; i < renamed.length; i++)
        identity = gasi_hash_add(identity, (unsigned char)gasi_fold(renamed.text[i]));
    return identity;
}

/* What passing a mark of this kind does. */
static uint64_t as_played(const gasi_play *play, uint64_t kind) {
    if (!play->reversed || kind == GASI_MARK_INSTANT) return kind;
    return kind == GASI_MARK_END ? GASI_MARK_BEGIN : GASI_MARK_END;
}

/* NULL if the outline has none that had this mark next, and goes by this name now. */
static const gasi_fact *find_section(const gas_defs *defs, const gasi_outline *was,
                                     const char *name, uint32_t next_mark) {
    const uint64_t wanted = identify(defs, GASI_MARK_INSTANT, gasi_slice_of(name));
    for (const gasi_fact *fact = NULL; (fact = gasi_next_fact(was, "section", fact));)
        if (fact->first <= next_mark && next_mark <= fact->second && fact->second <= was->count &&
            identify(defs, GASI_MARK_INSTANT, fact->name) == wanted)
            return fact;
    return NULL;
}

/* As indexes of the montage's marks. */
static gasi_places find_fair_marks(gasi_loading *loading, const gasi_montage *montage,
                                   const gasi_play *saved, const gasi_outline *was) {
    const gas_defs *defs = loading->world->defs;
    const gasi_section *section = &montage->sections[saved->section];
    const gasi_places any = {section->first_mark, section->end_mark};
    if (was->same)
        return saved->next_mark >= any.first && saved->next_mark <= any.last
                   ? (gasi_places){saved->next_mark, saved->next_mark}
                   : any;
    const gasi_fact *old =
        find_section(defs, was, montage->section_names.names[saved->section], saved->next_mark);
    if (!old) return any;
    const size_t old_count = (size_t)(old->second - old->first);
    const size_t count = any.last - any.first;
    uint64_t *deeds = gasi_take_for_load(loading, old_count + count, sizeof *deeds);
    if (!deeds) return any;
    for (size_t i = 0; i < old_count; i++)
        deeds[i] = identify(defs, as_played(saved, was->facts[old->first + i].first),
                            was->facts[old->first + i].name);
    for (size_t i = 0; i < count; i++) {
        const gasi_mark *mark = &montage->marks.items[any.first + i];
        deeds[old_count + i] =
            identify(defs, as_played(saved, mark->kind), gasi_slice_of(mark->name));
    }
    const gasi_places fair = gasi_fair_places(loading, (gasi_deeds){deeds, old_count},
                                              (size_t)(saved->next_mark - old->first),
                                              (gasi_deeds){deeds + old_count, count});
    return (gasi_places){any.first + fair.first, any.first + fair.last};
}

/* Everything is fair for a montage that has ended, or that the save has no outline of. */
static gasi_places fair_marks_of(gasi_loading *loading, const gasi_animated *animated,
                                 const gasi_playing *playing) {
    const gasi_montage_def *def = gasi_montage_def_of(loading->world, playing);
    const gasi_outline *was = gasi_saved_outline(loading, &def->def);
    if (!was || !gasi_is_playing(&playing->play) ||
        playing->play.section >= def->built->section_names.count)
        return (gasi_places){0, UINT32_MAX};
    const gas_world *world = loading->world;
    const gasi_outline version =
        outline_of_version(was, &gasi_animator_def_of(world, animated)->def,
                           gasi_def_at(world->defs, GAS_KIND_CLIP_SET, playing->clip_set));
    return find_fair_marks(loading, gasi_version_of(world, animated, playing), &playing->play,
                           &version);
}

bool gasi_can_keep_notifies(gasi_loading *loading, const gasi_animated *animated,
                            const gasi_playing *playing) {
    const gasi_places fair = fair_marks_of(loading, animated, playing);
    return fair.first <= fair.last;
}

void gasi_keep_between_notifies(gasi_loading *loading, const gasi_unpacked *u) {
    gasi_play *plays = gasi_plays(u->animation);
    GASI_EACH(gasi_playing, playing, u->world, u->actor, GASI_MONTAGES) {
        const gasi_places fair = fair_marks_of(loading, u->animated, playing);
        for (size_t i = 0; i < gasi_play_count(u->animator); i++) {
            if (plays[i].serial != gasi_play_of(u, playing->record.serial).serial) continue;
            if (plays[i].next_mark < fair.first) plays[i].next_mark = (uint32_t)fair.first;
            if (plays[i].next_mark > fair.last) plays[i].next_mark = (uint32_t)fair.last;
        }
    }
}
