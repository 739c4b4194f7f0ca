/* Rules for timelines and volumes. */
#include "review/review.h"
#include "sequence/timelines/timeline.h"
#include "sequence/volumes/volumes.h"

void gasi_review_volume(const gasi_review *review, const void *def) {
    const gas_volume_desc *desc = &((const gasi_volume_def *)def)->desc;
    gasi_futile_if(review, desc->radius != 0 && !gasi_is_unturned(desc->rotation),
                   GASI_AT(desc->rotation),
                   "it is ignored, because the volume is a sphere; give a box's `size`");
    gasi_futile_if(
        review, desc->ignores_turns && desc->radius != 0 && gasi_is_zero_vector(desc->centre),
        GASI_AT(desc->ignores_turns),
        "it is ignored, because no turn changes a sphere around its holder; leave it out");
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

static void review_look(const gasi_review *review, const gasi_track *track) {
    bool has_target = false;
    for (size_t i = 0; i < track->count; i++) {
        const gas_timeline_key *key = &track->desc->keys.items[i];
        const bool has_offset = !gasi_is_zero_vector(key->vector);
        has_target = has_target || key->name;
        gasi_futile_if(
            review, track->groups[i] == track->group && !has_offset, GASI_AT(*key),
            "a group cannot look at its own position; name another, or give an `offset`");
        gasi_futile_if(
            review, !key->name && has_offset, GASI_AT(*key),
            "its offset is ignored, because this key stops looking; name a group as its `value`");
    }
    gasi_futile_if(review, !has_target, GASI_AT(*track->desc),
                   "it never looks at anything; name a group in one of its keys");
}

/* Only the host can still read a track that another hides. */
static void review_rivals(const gasi_review *review, const gasi_timeline_def *timeline,
                          const gasi_track *track) {
    const gasi_group_tracks *tracks = &timeline->by_group[track->group - 1];
    const gasi_track *winner = gasi_is_mover(track->desc->kind) ? tracks->mover : tracks->looker;
    gasi_doubt_if(
        review, track != winner && track != tracks->facer, GASI_AT(*track->desc),
        "it does nothing to its group, as the later track '%s' has its way; give one of them another `group`",
        winner->desc->name);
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
        if (track->kind == GAS_TRACK_LOOK_AT) review_look(review, &timeline->tracks[i]);
        if ((track->kind == GAS_TRACK_LOOK_AT && !track->head) || gasi_is_mover(track->kind))
            review_rivals(review, timeline, &timeline->tracks[i]);
    }
}
