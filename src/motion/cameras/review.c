/* Rules for cameras. A player or a node can change the mode, so the settings of both modes count.
 */
#include "camera/rig.h"
#include "motion/cameras/state.h"
#include "review/nodes.h"
#include "sequence/timelines/timeline.h"

#include <gaskit/shapes.h>

/* What any of a camera's settings give, those of its volumes and modes too, since they combine. */
typedef struct offered {
    bool distance;
    bool height;
    bool lead;
    bool turning;
    bool arm;
    bool follows_one;
} offered;

static void add_offer(offered *offer, const gas_camera_settings *settings) {
    if (!settings) return;
    offer->distance = offer->distance || settings->distance > 0 || settings->min_distance > 0;
    offer->height = offer->height || settings->height != 0;
    offer->lead = offer->lead || settings->lead;
    offer->turning = offer->turning || settings->turns_with_target;
    offer->follows_one = offer->follows_one || settings->follows_one;
    offer->arm = offer->arm || settings->arm_radius > 0;
    offer->distance = offer->distance || gas_vec3_length(settings->offset) > 0;
}

static void review_projection(const gasi_review *review, bool orthographic,
                              const gas_camera_settings *settings) {
    const struct {
        const float *value;
        bool orthographic;
    } uses[] = {{&settings->field_of_view, false}, {&settings->min_distance, false},
                {&settings->max_distance, false},  {&settings->size, true},
                {&settings->min_size, true},       {&settings->max_size, true}};
    for (size_t i = 0; i < GASI_COUNT(uses); i++)
        gasi_futile_if(review, *uses[i].value != 0 && uses[i].orthographic != orthographic,
                       GASI_AT(*uses[i].value), "it is ignored, because %s",
                       orthographic ? "an orthographic camera zooms by its size; give `size`, "
                                      "`min_size` or `max_size`"
                                    : "only an orthographic camera has a size; give a distance, or "
                                      "write `orthographic: true`");
}

static void review_following(const gasi_review *review, const gasi_site *site, offered offer) {
    if (offer.distance) return;
    if (gasi_futile_if(review, !offer.height, site,
                       "it follows from no distance, so it sits at the very centre of its target; "
                       "give it a `distance`"))
        return;
    gasi_doubt_if(review, true, site,
                  "it follows from no distance; give it a `distance`, a small one for a view in "
                  "the first person");
}

/* `given` is the camera's own member, or that of one of its volumes or modes. */
static void review_settings(const gasi_review *review, const gas_camera_desc *camera,
                            const gas_camera_settings *const *given, offered offer) {
    static const gas_camera_settings DEFAULTS = {0};
    const gas_camera_settings *settings = *given ? *given : &DEFAULTS;
    review_projection(review, camera->orthographic, settings);
    gasi_futile_if(review, settings->max_lead > 0 && !offer.lead, GASI_AT(settings->max_lead),
                   "it is ignored, because the camera has no `lead`; give it one");
    gasi_futile_if(review, settings->turn_dead_zone > 0 && !offer.turning,
                   GASI_AT(settings->turn_dead_zone),
                   "it is ignored, because the camera does not turn with its target; write "
                   "`turns_with_target: true`");
    gasi_futile_if(
        review, settings->turns_with_target && settings->turn_dead_zone >= GAS_PIF,
        GASI_AT(settings->turn_dead_zone),
        "no target can turn further than this, so the camera never follows a turn; give less");
    gasi_futile_if(review, settings->arm_recovery > 0 && !offer.arm,
                   GASI_AT(settings->arm_recovery),
                   "it is ignored, because the camera has no arm; give it an `arm_radius`");

    const bool is_base = given == &camera->settings;
    const bool follows = settings->mode == GAS_CAMERA_FOLLOW || settings->follows_one ||
                         (is_base && settings->mode == GAS_CAMERA_DEFAULT);
    if (follows && !camera->orthographic) review_following(review, GASI_AT(*given), offer);
}

static void review_volumes(const gasi_review *review, const gas_camera_desc *desc, offered offer) {
    for (size_t i = 0; i < desc->volumes.count; i++) {
        const gas_camera_override *volume = &desc->volumes.items[i];
        const gasi_site *site = GASI_AT(desc->volumes.items[i]);
        if (volume->settings) review_settings(review, desc, &volume->settings, offer);
        gasi_futile_if(review, !volume->settings && !volume->zeroes && !volume->numbers.count, site,
                       "entering the volume changes nothing; give it `settings` or `numbers`");
    }
}

/* The keys that only following reads, and those that only the fit of a group does. */
static const char *const KEYS_OF_MODE[] = {
    [GAS_CAMERA_FOLLOW] =
        "height, lead, max_lead, offset, dead_zone, turns_with_target, turn_dead_zone",
    [GAS_CAMERA_GROUP] = "padding, margin, clearance, refit_interval, follows_one, never_lags"};

static void review_other_modes_keys(const gasi_review *review, const gas_mode_override *mode) {
    const bool follows = mode->mode == GAS_CAMERA_FOLLOW;
    gasi_slice list = gasi_list_of(KEYS_OF_MODE[follows ? GAS_CAMERA_GROUP : GAS_CAMERA_FOLLOW]);
    const gasi_setting_set given = gasi_settings_given(mode->settings);
    for (gasi_slice name; gasi_list_next(&list, &name);)
        gasi_futile_if(review, given & gasi_setting_named(name), GASI_AT(mode->settings),
                       "its `%.*s` is ignored, because that is only for %s; leave it out",
                       GASI_SHOW(name), follows ? "a group" : "following");
}

static void review_modes(const gasi_review *review, const gas_camera_desc *desc, offered offer) {
    for (size_t i = 0; i < desc->modes.count; i++) {
        const gas_mode_override *mode = &desc->modes.items[i];
        gasi_futile_if(review, !mode->settings && !mode->zeroes && !mode->numbers.count,
                       GASI_AT(*mode), "it changes nothing; give it `settings` or `numbers`");
        if (!mode->settings) continue;
        review_settings(review, desc, &mode->settings, offer);
        /* A group of one is followed, with the group's settings. */
        if (mode->mode == GAS_CAMERA_FOLLOW || !offer.follows_one)
            review_other_modes_keys(review, mode);
    }
}

static void review_formulas(const gasi_review *review, const gasi_camera_def *camera) {
    const gas_camera_desc *desc = &camera->desc;
    if (camera->weight) {
        const gasi_range weight = gasi_range_of_term(camera->weight);
        gasi_futile_if(review, weight.low == weight.high || weight.high <= 0, GASI_AT(desc->weight),
                       "it is the same for every target, so it pulls toward none; make it depend "
                       "on the target, as in if(Boss, 3, 1)");
    }
    if (!camera->player_field_of_view ||
        gasi_futile_if(
            review, desc->orthographic, GASI_AT(desc->player_field_of_view),
            "it is ignored, because an orthographic camera has no field of view; leave it out"))
        return;
    gasi_futile_if(review, gasi_range_of_term(camera->player_field_of_view).high <= 0,
                   GASI_AT(desc->player_field_of_view),
                   "it is ignored, because it is never above 0; give degrees");
}

static void review_shakes(const gasi_review *review, const gas_camera_desc *desc) {
    for (size_t i = 0; i < desc->shakes.count; i++) {
        const gas_cue_shake *shake = &desc->shakes.items[i];
        const gasi_site *site = GASI_AT(desc->shakes.items[i]);
        gasi_futile_if(review, shake->intensity == 0 && shake->angle == 0, site,
                       "the shake moves nothing; give it an `intensity` or an `angle`");
        gasi_futile_if(review, shake->own && shake->reach > 0, GASI_AT(shake->reach),
                       "it is ignored, because with `own` the cue is on the player itself; give "
                       "only one of them");
    }
}

static void review_targets(const gasi_review *review, const gasi_camera_def *camera) {
    const gas_camera_desc *desc = &camera->desc;
    const bool can_match = gasi_review_query(review, GASI_AT(desc->targets), camera->targets);
    gasi_review_filter(review, GASI_AT(desc->dead_if), camera->dead_if);
    if (!can_match || !camera->targets) return;
    const gasi_demands framed = {.met = {camera->targets}, .unmet = camera->dead_if};
    gasi_futile_if(review, !gasi_can_meet(framed), GASI_AT(desc->targets),
                   "whoever meets it also meets dead_if, and is left out; change one of them");
}

/* Actors turn about the game's up. */
static void review_up(const gasi_review *review, const gasi_camera_def *camera, offered offer) {
    const float cosine = gas_vec3_dot(camera->rig->desc.up, gas_up(review->linker->defs));
    gasi_doubt_if(review, offer.turning && fabsf(cosine) < 0.5F, GASI_AT(camera->desc.up),
                  "it turns with its target about an axis that is not the game's up; give the "
                  "camera that `up`, or the file its own");
}

void gasi_review_cameras(const gasi_review *review, const gasi_def *def) {
    if (def->kind != GAS_KIND_CAMERA) return;
    const gasi_camera_def *camera = (const gasi_camera_def *)def;
    const gas_camera_desc *desc = &camera->desc;
    offered offer = {0};
    add_offer(&offer, desc->settings);
    for (size_t i = 0; i < desc->volumes.count; i++)
        add_offer(&offer, desc->volumes.items[i].settings);
    for (size_t i = 0; i < desc->modes.count; i++)
        add_offer(&offer, desc->modes.items[i].settings);

    review_settings(review, desc, &desc->settings, offer);
    gasi_futile_if(review, desc->orthographic && desc->horizontal_field,
                   GASI_AT(desc->horizontal_field),
                   "it is ignored, because an orthographic camera has no field of view; leave it "
                   "out");
    review_volumes(review, desc, offer);
    review_modes(review, desc, offer);
    review_formulas(review, camera);
    review_up(review, camera, offer);
    review_shakes(review, desc);
    review_targets(review, camera);
}

/* ---- Cuts that no viewer can show ---- */

/* `group` counts from 1. */
static bool has_actor(const gasi_node_review *at, const gasi_timeline_def *timeline,
                      uint32_t group) {
    return timeline->desc.groups.items[group - 1].actor || at->node->more[group - 1].literal.given;
}

void gasi_review_cuts_of_node(const gasi_node_review *at) {
    if (gasi_role_of(at->node) != GASI_TIMELINE) return;
    const gasi_timeline_def *timeline =
        gasi_def_of(at->review->linker->defs, GAS_KIND_TIMELINE, at->node->options->literal.id);
    const gasi_track *cuts = timeline->camera;
    if (!cuts) return;
    if (cuts->viewer)
        gasi_futile_if(
            at->review, !has_actor(at, timeline, cuts->viewer), at->site,
            "nobody sees its cuts, as their viewer '%s' has no actor; give one, as `with: {%s: $instigator}`",
            cuts->desc->viewer, cuts->desc->viewer);
    for (size_t i = 0; i < cuts->count; i++) {
        const uint32_t group = cuts->groups[i];
        if (!group || has_actor(at, timeline, group) || timeline->by_group[group - 1].mover)
            continue;
        /* A host may yet know where that is. */
        gasi_doubt_if(
            at->review, true, at->site,
            "a viewer passes over its cut to '%s', which has no place; give that group an actor, a movement or a rail",
            cuts->keys[i].name);
        return;
    }
}
