/* The review: the last step of a check, which runs once every definition has linked with no error.
 * It changes nothing, and looks for two things:
 *
 * - What is futile: it can never work, or is ignored, whatever the game's C code does. That is a
 *   warning, and for strict definitions an error.
 * - What is doubtful: it works only with help from C. That is always a warning.
 *
 * A rule must be sure before it calls something futile, so whatever cannot be worked out passes.
 */
#ifndef GASI_REVIEW_REVIEW_H
#define GASI_REVIEW_REVIEW_H

#include "abilities/defs.h"
#include "effects/inputs.h"
#include "math/limits.h"

#include <gaskit/transforms.h>

typedef struct gasi_review {
    gasi_linker *linker;
    struct gasi_follow_up_survey *follow_ups; /* For each effect, by id. */
    bool *has_game_nodes;                     /* For each graph, by id. */
    const uint8_t *changes; /* For each attribute, by id: how effects change it. */
    size_t *names_compared; /* Of actors, so far. */
} gasi_review;

/* The `review` of a gas_defs. */
void gasi_review_definitions(gasi_linker *linker);

/* These report at `site`, in the definition under review, if `found`. They return `found`. */
bool gasi_futile_if(const gasi_review *review, bool found, const gasi_site *site,
                    const char *format, ...) GASI_PRINTF(4, 5);
bool gasi_doubt_if(const gasi_review *review, bool found, const gasi_site *site, const char *format,
                   ...) GASI_PRINTF(4, 5);

/* The rules for one kind of definition. An optional module brings its own, as its `review`. */
typedef void gasi_reviewer(const gasi_review *review, const void *def);
gasi_reviewer gasi_review_condition, gasi_review_attribute, gasi_review_effect, gasi_review_ability,
    gasi_review_ability_set, gasi_review_graph, gasi_review_volume, gasi_review_timeline,
    gasi_review_template, gasi_review_hit_rule;

/* For a definition of any kind. */
void gasi_review_actor_names(const gasi_review *review, const gasi_def *def);

/* ---- Conditions ---- */

/* What is asked of one holder of tags, all at once. Any member may be left zero. */
typedef struct gasi_demands {
    const gas_query *met[2];
    const gas_query *unmet;
    gas_tag present;     /* It, or a descendant. */
    gasi_tags held;      /* Each of these very tags. */
    gasi_tags absent[2]; /* None of these, nor a descendant. */
} gasi_demands;

/* False only if no set of tags meets them all. */
bool gasi_can_meet(gasi_demands demands);
/* Reports a condition that never holds, and returns whether it can. `query` may be NULL. */
bool gasi_review_query(const gasi_review *review, const gasi_site *site, const gas_query *query);
/* The same for one that is there to leave something out, so that it must be able to fail too. */
bool gasi_review_filter(const gasi_review *review, const gasi_site *site, const gas_query *query);

/* ---- Magnitudes ---- */

/* Every value lies in it. Its ends may be infinite. */
typedef struct gasi_range {
    double low;
    double high;
} gasi_range;

gasi_range gasi_range_of_term(const gasi_term *term);
gasi_range gasi_range_of_attribute(const gasi_attribute_def *attribute);

/* ---- Effects that content applies ---- */

/* False when out of memory. */
bool gasi_survey_follow_ups(gasi_review *review);
void gasi_review_follow_ups(const gasi_review *review, const gasi_effect_def *effect);
/* Reviews a step, node, set or stock body that applies the effect, and gives it no duration.
 * `given` is the tag of the one caller value that it gives, or zero. */
void gasi_review_application(const gasi_review *review, const gasi_site *site,
                             const gasi_effect_def *effect, gas_tag given);

void gasi_review_modifiers(const gasi_review *review, const gasi_effect_def *effect);

/* ---- Steps and triggers ---- */

void gasi_review_apply_step(const gasi_review *review, const gasi_site *site,
                            const gasi_step *step);
void gasi_review_actions(const gasi_review *review, const gasi_steps *steps);
void gasi_review_interceptor(const gasi_review *review, const gasi_role *role);
/* `effect` is NULL for an ability's. */
void gasi_review_script(const gasi_review *review, const gasi_script *script,
                        const gasi_effect_def *effect);

/* ---- Interceptors ---- */

/* False when out of memory. */
bool gasi_survey_changes(gasi_review *review);
/* Whether it can ever see what it waits for. */
void gasi_review_sight(const gasi_review *review, const gas_interceptor_desc *desc,
                       const gasi_role *role);

/* ---- Parts of an ability ---- */

/* False when out of memory. */
bool gasi_survey_graphs(gasi_review *review);
void gasi_review_steps(const gasi_review *review, const gasi_ability_def *ability);
void gasi_review_body(const gasi_review *review, const gasi_ability_def *ability);

static inline const gasi_effect_def *gasi_reviewed_effect(const gasi_review *review,
                                                          uint64_t handle) {
    return gasi_def_of(review->linker->defs, GAS_KIND_EFFECT, handle);
}

static inline const char *gasi_reviewed_tag_name(const gasi_review *review, gas_tag tag) {
    return gasi_table_name(review->linker->defs->tags, tag.id);
}

static inline bool gasi_is_unturned(gas_quat rotation) {
    return rotation.x == 0 && rotation.y == 0 && rotation.z == 0;
}

#endif
