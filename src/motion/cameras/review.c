/* Rules for cameras. A player or a node can change the mode, so the settings of both modes count.
 */
#include "review/review.h"
#include "motion/cameras/state.h"

/* What any of a camera's settings give, those of its volumes too, since they combine. */
typedef struct offered {
    bool distance;
    bool height;
    bool lead;
} offered;

static void add_offer(offered *offer, const gas_camera_settings *settings) {
    if (!settings) return;
    offer->distance = offer->distance || settings->distance > 0 || settings->min_distance > 0;
    offer->height = offer->height || settings->height != 0;
    offer->lead = offer->lead || settings->lead;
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

/* `given` is the camera's own member, or that of one of its volumes. */
static void review_settings(const gasi_review *review, const gas_camera_desc *camera,
                            const gas_camera_settings *const *given, offered offer) {
    static const gas_camera_settings DEFAULTS = {0};
    const gas_camera_settings *settings = *given ? *given : &DEFAULTS;
    review_projection(review, camera->orthographic, settings);
    gasi_futile_if(review, settings->max_lead > 0 && !offer.lead, GASI_AT(settings->max_lead),
                   "it is ignored, because the camera has no `lead`; give it one");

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
        gasi_futile_if(review, !volume->settings && !volume->zeroes, site,
                       "entering the volume changes nothing; give it `settings`");
    }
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

void gasi_review_cameras(const gasi_review *review, const gasi_def *def) {
    if (def->kind != GAS_KIND_CAMERA) return;
    const gasi_camera_def *camera = (const gasi_camera_def *)def;
    const gas_camera_desc *desc = &camera->desc;
    offered offer = {0};
    add_offer(&offer, desc->settings);
    for (size_t i = 0; i < desc->volumes.count; i++)
        add_offer(&offer, desc->volumes.items[i].settings);

    review_settings(review, desc, &desc->settings, offer);
    gasi_futile_if(review, desc->orthographic && desc->horizontal_field,
                   GASI_AT(desc->horizontal_field),
                   "it is ignored, because an orthographic camera has no field of view; leave it "
                   "out");
    review_volumes(review, desc, offer);
    review_shakes(review, desc);
    review_targets(review, camera);
}
