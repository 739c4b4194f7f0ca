/* The clips that a skeleton borrows from others, which the freeze retargets. */
#include "motion/animation/defs.h"
#include "pose/retarget.h"

/* False if it could not be built, which has been reported. */
static bool borrow_clip(gasi_linker *linker, gasi_skeleton_def *skeleton, const gasi_clip_def *clip,
                        const gas_retarget_desc *desc) {
    if (!clip->built) return false;
    gasi_builder builder = gasi_link_builder(linker);
    gas_clip *made = gasi_build_for(&builder, sizeof *made, skeleton->built);
    if (made) gasi_fill_retargeted_clip(&builder, made, skeleton->built, clip->built, desc);
    skeleton->borrowed[clip->def.id] = gasi_build_end(&builder, NULL);
    return skeleton->borrowed[clip->def.id];
}

static bool borrow_from(gasi_linker *linker, gasi_skeleton_def *skeleton,
                        const gas_retarget_desc *desc) {
    const gasi_site *site = GASI_AT(desc->skeleton);
    const gasi_skeleton_def *lender = gasi_link_def(linker, GAS_KIND_SKELETON, &desc->skeleton);
    if (!gasi_link_require(linker, site, desc->skeleton,
                           "it must name the skeleton to borrow from") ||
        !lender || !lender->built ||
        !gasi_link_require(linker, site, lender != skeleton,
                           "a skeleton has its own clips already"))
        return false;
    const gasi_registry *all = &linker->defs->kinds[GAS_KIND_CLIP];
    for (uint32_t id = 1; id <= all->count; id++) {
        const gasi_clip_def *clip = (const gasi_clip_def *)all->by_id[id];
        if (clip->skeleton != lender) continue;
        if (!gasi_link_require(linker, site, !skeleton->borrowed[id], "it is listed twice") ||
            !borrow_clip(linker, skeleton, clip, desc))
            return false;
    }
    return true;
}

void gasi_link_borrowing(gasi_linker *linker, void *def) {
    gasi_skeleton_def *skeleton = def;
    if (!skeleton->desc.borrows.count || !skeleton->built) return;
    const size_t clips = linker->defs->kinds[GAS_KIND_CLIP].count;
    skeleton->borrowed = gasi_link_take(linker, clips + 1, sizeof(void *));
    skeleton->lacks_clips = !skeleton->borrowed;
    for (size_t i = 0; skeleton->borrowed && i < skeleton->desc.borrows.count; i++)
        if (!borrow_from(linker, skeleton, &skeleton->desc.borrows.items[i]))
            skeleton->lacks_clips = true;
}
