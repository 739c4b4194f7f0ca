/* Rules for timelines and volumes. */
#include "review/review.h"
#include "sequence/timelines/timeline.h"
#include "sequence/volumes/volumes.h"

void gasi_review_volume(const gasi_review *review, const void *def) {
    const gas_volume_desc *desc = &((const gasi_volume_def *)def)->desc;
    gasi_futile_if(review, desc->radius != 0 && !gasi_is_unturned(desc->rotation),
                   GASI_AT(desc->rotation),
                   "it is ignored, because the volume is a sphere; give a box's `size`");
}

static bool is_cubic(const gas_timeline_track *track) {
    for (size_t i = 0; i < track->keys.count; i++)
        if (track->keys.items[i].interpolation == GAS_CUBIC) return true;
    return false;
}

static void review_cuts(const gasi_review *review, const gas_timeline_track *track) {
    for (size_t i = 0; i < track->keys.count; i++) {
        const gas_timeline_key *cut = &track->keys.items[i];
        gasi_futile_if(review, !cut->name && cut->value != 0,
                       GASI_BELOW(GASI_AT(*cut), "field_of_view"),
                       "its field_of_view is ignored, because this key gives the camera back; name "
                       "a group as its `value`");
    }
}

static void review_groups(const gasi_review *review, const gasi_timeline_def *timeline) {
    const gasi_directory *groups = &timeline->group_names;
    /* Tracks and cuts count groups from 1. */
    bool *used = gasi_link_take(review->linker, groups->count + 1U, sizeof *used);
    if (!used) return;
    for (size_t i = 0; i < timeline->desc.tracks.count; i++) {
        const gasi_track *track = &timeline->tracks[i];
        used[track->group] = used[track->viewer] = true;
        for (size_t key = 0; key < track->count; key++)
            used[track->groups[key]] = true;
    }
    for (uint32_t i = 0; i < groups->count; i++)
        gasi_futile_if(review, !used[i + 1], GASI_AT(timeline->desc.groups.items[i]),
                       "no track is about this group; name it as a track's `group`, or in a cut");
}

void gasi_review_timeline(const gasi_review *review, const void *def) {
    const gasi_timeline_def *timeline = def;
    const gas_timeline_desc *desc = &timeline->desc;
    review_groups(review, timeline);
    for (size_t i = 0; i < desc->tracks.count; i++) {
        const gas_timeline_track *track = &desc->tracks.items[i];
        gasi_futile_if(review, track->fires_on_seek && track->kind != GAS_TRACK_EVENT,
                       GASI_AT(track->fires_on_seek),
                       "it is ignored, because only events fire, and other tracks follow any seek; "
                       "leave it out");
        /* These tracks step, so `step` is true of them, and `linear` is what is left out. */
        gasi_futile_if(review, gasi_is_stepped(track->kind) && is_cubic(track),
                       GASI_BELOW(GASI_AT(*track), "interpolation"),
                       "its interpolation is ignored, because keys of this kind happen at "
                       "an instant; leave it out, or give a cut or a look-at a `blend`");
        if (track->kind == GAS_TRACK_CAMERA) review_cuts(review, track);
    }
}
