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
        const char *clip = sections[i].clip ? sections[i].clip
                           : desc->clip     ? desc->clip
                                            : desc->name;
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
        !need_clip(builder, animator, desc->clip ? desc->clip : desc->name, &carrier))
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
           add_sections(builder, animator, montage, desc) &&
           add_marks(builder, animator, montage, desc) && find_warp_end(builder, montage, desc);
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
            !add_montage(builder, animator, &animator->montages[i], &montages[i]))
            return false;
    }
    return animator->montages != NULL;
}
