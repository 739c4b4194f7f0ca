#include "pose/animator/animator.h"

uint32_t gasi_mark_at(const gasi_marks *marks, uint32_t first, uint32_t end, gas_time position) {
    while (first < end &&
           (marks->items[first].time < position ||
            (marks->items[first].time == position && marks->items[first].kind == GASI_MARK_END)))
        first++;
    return first;
}

static bool need_clip(gasi_builder *builder, const gas_animator *animator, const char *name,
                      const gas_clip **clip) {
    int index;
    if (!gasi_roster_need(builder, GASI_LISTED(animator, CLIPS), name, &index)) return false;
    *clip = animator->clips[index];
    return true;
}

static bool link_section(gasi_builder *builder, gasi_montage *montage,
                         const gas_section_desc *descs, size_t index) {
    gasi_section *section = &montage->sections[index];
    const gas_section_desc *desc = &descs[index];
    const gas_time length = section->clip->duration;
    const bool runs_on = index + 1 < montage->section_names.count &&
                         section[1].clip == section->clip && desc[1].start > desc->start;
    section->start = desc->start;
    section->end = desc->end ? desc->end : runs_on ? desc[1].start : length;
    if (section->end > length && section->end <= length + (length >> 22)) section->end = length;
    if (section->end > length || section->end - section->start < GAS_MILLISECOND)
        return GASI_REFUSE(
            builder, GAS_ERROR_BAD_NUMBER,
            "section '%s' must be at least 1 ms long, and lie within clip '%s', which is %s s long",
            desc->name, section->clip->name, gasi_format_number(gas_to_seconds(length), 7).text);
    if (section->clip->additive != montage->sections->clip->additive)
        return GASI_REFUSE(builder, GAS_ERROR_MISMATCH,
                           "clips '%s' and '%s' are not additive in the same way",
                           montage->sections->clip->name, section->clip->name);
    section->next = GAS_NO_INDEX;
    return !desc->next ||
           gasi_roster_need(builder, &montage->section_names, desc->next, &section->next);
}

static bool add_sections(gasi_builder *builder, const gas_animator *animator, gasi_montage *montage,
                         const gas_montage_desc *desc) {
    static const gas_section_desc ONLY = {.name = "Default"};
    const size_t count = desc->sections.count ? desc->sections.count : 1;
    const gas_section_desc *sections = desc->sections.count ? desc->sections.items : &ONLY;
    if (!gasi_roster_begin(builder, &montage->section_names, "section", count)) return false;
    montage->sections = gasi_build_keep(builder, count, sizeof(gasi_section));
    if (!montage->sections) return false;
    for (size_t i = 0; i < count; i++) {
        const char *clip = gasi_role_played(desc, &sections[i]);
        if (!gasi_roster_add(builder, &montage->section_names, sections[i].name) ||
            !need_clip(builder, animator, clip, &montage->sections[i].clip))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!link_section(builder, montage, sections, i)) return false;
    return true;
}

/* Adds the marks of one clip, and gives the sections that play it their share. */
static bool add_clip_marks(gasi_builder *builder, gasi_montage *montage, const gas_clip *clip,
                           const gas_notify_desc *extra, size_t extra_count) {
    gasi_marks *marks = &montage->marks;
    const uint32_t first = marks->count;
    for (size_t i = 0; i < clip->notify_count; i++)
        if (!gasi_marks_add(builder, marks, &clip->notifies[i], clip->duration)) return false;
    for (size_t i = 0; i < extra_count; i++) {
        gas_notify_desc notify = extra[i];
        notify.name = gasi_build_text(builder, notify.name);
        if (!gasi_marks_add(builder, marks, &notify, clip->duration)) return false;
    }
    gasi_marks_sort(marks, first);
    for (gasi_section *section = montage->sections;
         section < montage->sections + montage->section_names.count; section++) {
        if (section->clip != clip) continue;
        section->first_mark = gasi_mark_at(marks, first, marks->count, section->start);
        section->end_mark = section->end == clip->duration
                                ? marks->count
                                : gasi_mark_at(marks, first, marks->count, section->end);
    }
    return true;
}

static bool add_marks(gasi_builder *builder, const gas_animator *animator, gasi_montage *montage,
                      const gas_montage_desc *desc) {
    const gas_clip *carrier = NULL;
    if (desc->notifies.count &&
        !need_clip(builder, animator, gasi_role_played(desc, NULL), &carrier))
        return false;
    const gas_clip *clips[GAS_MAX_MONTAGE_SECTIONS];
    size_t clip_count = 0;
    size_t notifies = desc->notifies.count;
    bool carried = !carrier;
    for (size_t i = 0; i < montage->section_names.count; i++) {
        const gas_clip *clip = montage->sections[i].clip;
        size_t seen = 0;
        while (seen < clip_count && clips[seen] != clip)
            seen++;
        if (seen < clip_count) continue;
        clips[clip_count++] = clip;
        notifies += clip->notify_count;
        carried |= clip == carrier;
    }
    montage->carrier = carrier;
    if (!carried)
        return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                           "its notifies are on clip '%s', which no section plays", carrier->name);
    if (!gasi_marks_begin(builder, &montage->marks, notifies)) return false;
    for (size_t i = 0; i < clip_count; i++)
        if (!add_clip_marks(builder, montage, clips[i], desc->notifies.items,
                            clips[i] == carrier ? desc->notifies.count : 0))
            return false;
    return true;
}

static bool find_warp_end(gasi_builder *builder, gasi_montage *montage,
                          const gas_montage_desc *desc) {
    if (!desc->warp_until) return true;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(desc->warp_until));
    for (size_t i = 0; i < montage->marks.count; i++) {
        const char *name = montage->marks.items[i].name;
        if (gasi_compare_names(name, desc->warp_until) == 0) montage->warp_until = name;
        gasi_nearest_offer(&nearest, name);
    }
    return montage->warp_until ||
           GASI_REFUSE(builder, GAS_ERROR_UNKNOWN_NAME,
                       "`warp_until` names '%s', which is none of its notifies%s", desc->warp_until,
                       gasi_nearest_hint(&nearest).text);
}

static bool add_freedoms(gasi_builder *builder, gasi_montage *montage, const char *frees) {
    static const char *const PARTS[] = {"hands", "look", "feet"};
    gasi_slice word;
    for (gasi_slice list = gasi_list_of(frees); gasi_list_next(&list, &word);) {
        unsigned part = 0;
        while (part < GASI_COUNT(PARTS) && !gasi_slice_is(word, PARTS[part]))
            part++;
        if (part == GASI_COUNT(PARTS))
            return GASI_REFUSE(builder, GAS_ERROR_UNKNOWN_NAME,
                               "it frees hands, look or feet, and not '%.*s'", GASI_SHOW(word));
        montage->frees |= 1U << part;
    }
    return true;
}

static bool add_montage(gasi_builder *builder, const gas_animator *animator, gasi_montage *montage,
                        const gas_montage_desc *desc) {
    const gasi_roster *slots = GASI_LISTED(animator, SLOTS);
    montage->blend_in = desc->blend_in;
    montage->blend_out = desc->blend_out;
    montage->rate = (desc->rate == 0 ? 1 : desc->rate) * (desc->reverse ? -1 : 1);
    if (!slots->count)
        return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                           "a montage needs a slot; declare one among the overlays");
    return (!desc->slot || gasi_roster_need(builder, slots, desc->slot, &montage->slot)) &&
           add_freedoms(builder, montage, desc->frees) &&
           add_sections(builder, animator, montage, desc) &&
           add_marks(builder, animator, montage, desc) && find_warp_end(builder, montage, desc);
}

/* ---- A version for each clip set ---- */

static int find_role(const gas_animator *animator, const char *name) {
    return gasi_roster_find(&animator->roles, gasi_slice_of(name), NULL);
}

/* The name of the clip that a set plays for a name that may be a role. */
static const char *bound_name(const gas_animator *animator, int set, const char *name) {
    const int role = find_role(animator, name);
    return role < 0 ? name : animator->clips[gasi_bound_clip(animator, set, role)]->name;
}

static const gas_clip *clip_named(const gas_animator *animator, const char *name) {
    return animator
        ->clips[gasi_roster_find(GASI_LISTED(animator, CLIPS), gasi_slice_of(name), NULL)];
}

static gas_time stretch(gas_time time, const gas_clip *from, const gas_clip *to) {
    if (time >= from->duration) return to->duration;
    return (gas_time)floor((double)time * ((double)to->duration / (double)from->duration) + 0.5);
}

/* Builds it with a set's clips. `first` is the first set's version, or NULL for that itself. */
static bool add_version(gasi_builder *builder, const gas_animator *animator, gasi_montage *montage,
                        const gas_montage_desc *desc, int set, const gasi_montage *first) {
    gas_montage_desc own = *desc;
    gas_section_desc sections[GAS_MAX_MONTAGE_SECTIONS] = {{0}};
    own.clip = bound_name(animator, set, gasi_role_played(desc, NULL));
    own.sections.items = sections;
    for (size_t i = 0; i < desc->sections.count; i++) {
        sections[i] = desc->sections.items[i];
        sections[i].clip = bound_name(animator, set, gasi_role_played(desc, &sections[i]));
        if (!first) continue;
        const gasi_section *timed = &first->sections[i];
        const gas_clip *clip = clip_named(animator, sections[i].clip);
        sections[i].start = stretch(timed->start, timed->clip, clip);
        sections[i].end = stretch(timed->end, timed->clip, clip);
    }
    if (!first || !first->carrier) return add_montage(builder, animator, montage, &own);

    gas_notify_desc *notifies = gasi_build_borrow(builder, desc->notifies.count, sizeof *notifies);
    if (!notifies) return false;
    const gas_clip *carrier = clip_named(animator, own.clip);
    for (size_t i = 0; i < desc->notifies.count; i++) {
        const gas_notify_desc *given = &desc->notifies.items[i];
        const gas_time start = stretch(given->time, first->carrier, carrier);
        const gas_time end = stretch(given->time + given->duration, first->carrier, carrier);
        notifies[i] = (gas_notify_desc){given->name, start, end - start};
    }
    own.notifies.items = notifies;
    return add_montage(builder, animator, montage, &own);
}

static const char *role_at(const gas_montage_desc *desc, size_t section) {
    return gasi_role_played(desc, desc->sections.count ? &desc->sections.items[section] : NULL);
}

static bool has_clips_of(const gas_animator *animator, const gasi_montage *version,
                         const gas_montage_desc *desc, int set) {
    for (size_t i = 0; i < version->section_names.count; i++)
        if (version->sections[i].clip->name != bound_name(animator, set, role_at(desc, i)) &&
            find_role(animator, role_at(desc, i)) >= 0)
            return false;
    return true;
}

static bool add_versions(gasi_builder *builder, const gas_animator *animator, gasi_montage *first,
                         const gas_montage_desc *desc) {
    const size_t sets = GASI_LISTED(animator, CLIP_SETS)->count;
    if (!add_version(builder, animator, first, desc, 0, NULL)) return false;
    bool has_role = false;
    for (size_t i = 0; i < first->section_names.count; i++)
        has_role |= find_role(animator, role_at(desc, i)) >= 0;
    if (!has_role) return true;
    first->versions = gasi_build_keep(builder, sets, sizeof(void *));
    for (int set = 0; first->versions && set < (int)sets; set++) {
        first->versions[set] = first;
        if (has_clips_of(animator, first, desc, set)) continue;
        gasi_montage *version = gasi_build_keep(builder, 1, sizeof *version);
        if (!version || !add_version(builder, animator, version, desc, set, first)) return false;
        first->versions[set] = version;
    }
    return first->versions != NULL;
}

bool gasi_build_montages(gasi_builder *builder, gas_animator *animator,
                         const gas_animator_desc *desc) {
    gasi_roster *names = GASI_LISTED(animator, MONTAGES);
    const gas_montage_desc *montages = desc->montages.items;
    if (!gasi_roster_begin(builder, names, "montage", desc->montages.count)) return false;
    animator->montages = gasi_build_keep(builder, desc->montages.count, sizeof(gasi_montage));
    for (size_t i = 0; animator->montages && i < desc->montages.count; i++) {
        GASI_BUILD_AT(builder, montages[i]);
        if (!gasi_roster_add(builder, names, montages[i].name) ||
            !add_versions(builder, animator, &animator->montages[i], &montages[i]))
            return false;
    }
    return animator->montages != NULL;
}
