/* Rules for paths and patrols. */
#include "review/review.h"
#include "motion/patrols/defs.h"
#include "sequence/timelines/timeline.h"

static void review_path(const gasi_review *review, const void *def) {
    const gas_path_desc *desc = &((const gasi_path_def *)def)->desc;
    gasi_futile_if(review, desc->knots && desc->kind != GAS_SPLINE_CATMULL_ROM,
                   GASI_AT(desc->knots),
                   "it is ignored, because only a catmull_rom path has knots; leave it out");
    if (desc->kind == GAS_SPLINE_BEZIER || desc->kind == GAS_SPLINE_HERMITE) return;
    for (size_t i = 0; i < desc->points.count; i++) {
        const gas_spline_point *point = &desc->points.items[i];
        if (gasi_futile_if(
                review, !gasi_is_zero_vector(point->arrive) || !gasi_is_zero_vector(point->leave),
                GASI_AT(desc->points.items[i]),
                "`arrive` and `leave` are ignored by this kind of path; write `kind: "
                "bezier` or `kind: hermite`"))
            return;
    }
}

static void review_wanderer(const gasi_review *review, const gas_patrol_desc *desc) {
    static const char WORDS[] =
        "it is ignored, because a patrol with no points wanders; give it a `path`";
    gasi_futile_if(review, desc->order, GASI_AT(desc->order), WORDS);
    gasi_futile_if(review, desc->reversed, GASI_AT(desc->reversed), WORDS);
    gasi_futile_if(review, desc->point_to_point, GASI_AT(desc->point_to_point), WORDS);
}

static void review_walker(const gasi_review *review, const gas_patrol_desc *desc) {
    static const char WORDS[] =
        "it is ignored, because only a patrol with no path wanders; leave one of them out";
    gasi_futile_if(review, desc->wander_radius > 0, GASI_AT(desc->wander_radius), WORDS);
    gasi_futile_if(review, !gasi_is_zero_vector(desc->up), GASI_AT(desc->up), WORDS);
}

static void review_waits(const gasi_review *review, const gas_patrol_desc *desc, size_t points) {
    bool *listed =
        desc->waits.count > 1 ? gasi_link_take(review->linker, points, sizeof *listed) : NULL;
    for (size_t i = 0; listed && i < desc->waits.count; i++) {
        const size_t point = desc->waits.items[i].point;
        gasi_futile_if(review, listed[point], GASI_AT(desc->waits.items[i]),
                       "point %zu already has a wait, which this one hides; give only one", point);
        listed[point] = true;
    }
}

static void review_requests(const gasi_review *review, const gas_patrol_desc *desc,
                            bool follows_curve) {
    const bool spaced = desc->move_spacing > 0;
    if (!desc->request) {
        gasi_futile_if(review, desc->retries || desc->retry_delay || desc->timeout || spaced,
                       GASI_AT(desc->request),
                       "move_spacing, retries, retry_delay and timeout do nothing without it; name "
                       "the tag by which the host is asked to move the actor");
        return;
    }
    gasi_futile_if(review, spaced && !follows_curve, GASI_AT(desc->move_spacing),
                   "it is ignored, because only a curve is asked for in pieces; leave it out");
}

static void review_patrol(const gasi_review *review, const void *def) {
    const gasi_patrol_def *patrol = def;
    const gas_patrol_desc *desc = &patrol->desc;
    const size_t points = gas_spline_point_count(gas_route_definition(patrol->route)->path);
    if (points)
        review_walker(review, desc);
    else
        review_wanderer(review, desc);
    review_waits(review, desc, points);
    review_requests(review, desc, points && !desc->point_to_point);
    gasi_review_filter(review, GASI_AT(desc->paused_if), patrol->paused_if);
}

static void review_rail(const gasi_review *review, const gasi_track *track) {
    const gas_spline *spline = ((const gasi_path_def *)track->rail.path)->spline;
    if (gasi_futile_if(review, !gas_spline_point_count(spline), GASI_AT(track->desc->path),
                       "the path has no points to run along; give it some") ||
        gas_spline_is_closed(spline))
        return;
    for (size_t i = 0; i < track->count; i++) {
        const gas_timeline_key *key = &track->desc->keys.items[i];
        if (gasi_doubt_if(
                review, key->value < 0 || key->value > 1, GASI_AT(*key),
                "it is past an end of the path, where the rail stops; give a share of the length, from 0 to 1"))
            return;
    }
}

static void review_rails(const gasi_review *review, const gasi_timeline_def *timeline) {
    for (size_t i = 0; i < timeline->desc.tracks.count; i++)
        if (timeline->tracks[i].rail.path) review_rail(review, &timeline->tracks[i]);
}

void gasi_review_patrols(const gasi_review *review, const gasi_def *def) {
    if (def->kind == GAS_KIND_PATH) review_path(review, def);
    if (def->kind == GAS_KIND_PATROL) review_patrol(review, def);
    if (def->kind == GAS_KIND_TIMELINE) review_rails(review, (const gasi_timeline_def *)def);
}
