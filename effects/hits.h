/* Hits: executed changes of an attribute that damages or heals a pool.
 *
 * A hit goes through the stages up to `defer`, and then lands: its attribute is executed, with that
 * one's hooks, notice and cues. What has landed goes through `absorb` and `last_stand`, is written
 * to the pool, and is shown to `after`. Interceptors that name no stage see it before `share`.
 *
 * Whatever happens while a hit is under way, and in the follow-ups and reactions that it leaves,
 * has that hit as its occasion. A hit that has an occasion is secondary. */
#ifndef GASI_EFFECTS_HITS_H
#define GASI_EFFECTS_HITS_H

#include "effects/work.h"

typedef struct gasi_rule_frame gasi_rule_frame;

/* It is in scratch memory, so the reactions to it can still read it. */
struct gasi_hit {
    gas_hit shown; /* Its tags are NULL until gasi_show_hit. */
    const gasi_attribute_def *attribute;
    gasi_occasion occasion;
    gas_stage stage;
    bool is_direct;              /* No effect's definition tells what its amount was made from. */
    gasi_rule_frame *rule_frame; /* While it is passing. */
};

/* What a hit starts from. */
typedef struct gasi_blow {
    const gasi_attribute_def *attribute;
    unsigned op;
    double amount;
    gas_stage from;
    bool bare;
    bool secondary;
    gasi_tags tags; /* Beside those of its effect. */
} gasi_blow;

/* Of a pool that heals itself, only an addition above zero is one. */
static inline bool gasi_is_hit(const gasi_attribute_def *attribute, unsigned op, double amount) {
    if (!attribute->pool) return false;
    return attribute->pool != attribute || ((op == GAS_ADD || op == GAS_ADD_FINAL) && amount > 0);
}

/* On app->target, as a part of the application. NULL if that lacks the attribute, or when out of
 * memory. */
const gasi_hit *gasi_strike(gasi_application *app, const gasi_blow *blow);
/* Starts an application that is only a cause of changes. `cause` need have no definition. */
void gasi_start_direct(gasi_application *app, gas_world *world, const gasi_spec *cause,
                       gasi_actor *target);
/* A hit on its own, with its follow-ups. */
const gasi_hit *gasi_deal(gas_world *world, const gasi_spec *cause, gasi_actor *target,
                          const gasi_blow *blow);
/* The same as a follow-up. It copies both. */
void gasi_follow_with_hit(gas_world *world, const gasi_spec *cause, gasi_actor *target,
                          const gasi_blow *blow);
/* The first checks all but its source. The blow's tags are in scratch memory. */
/* The only attribute that damages, or heals. NULL, with the error set, unless there is just one. */
const gasi_def *gasi_use_sole_attribute(gas_world *world, bool heals);
/* gas_deal_hit, for a run. */
gas_status gasi_deal_at_level(gas_world *world, gas_actor target, const gas_hit_desc *desc,
                              double level, gas_hit *outcome);
bool gasi_use_hit_desc(gas_world *world, const gas_hit_desc *desc);
gasi_blow gasi_blow_of(gas_world *world, const gas_hit_desc *desc);

/* Whether a client gets as far as this with the hit, even if its target is a proxy. */
static inline bool gasi_reaches_proxies(const gasi_application *app) {
    return !app->tick && app->hit->stage <= GAS_STAGE_MITIGATE;
}

/* Brings its tags up to date with the application's. */
const gas_hit *gasi_show_hit(gasi_hit *hit, const gasi_application *app);

/* ---- Secondary hits ---- */

/* That of the work under way, or else of the running reaction. Its `hit` is NULL if it has none. */
gasi_occasion gasi_occasion_now(const gas_world *world);
/* Gives it to the reactions that have been queued since the queue had that count. */
void gasi_give_occasion(gas_world *world, size_t count, const gasi_hit *hit);
/* For what an effect's steps apply: it is secondary if the effect is. */
void gasi_pass_on_occasion(gas_world *world, const gasi_spec *holder, gasi_spec *spec);
/* For a spec that is about to be stored: makes it remember that, for its ticks and follow-ups. */
void gasi_remember_occasion(gas_world *world, gasi_spec *spec);

/* ---- link_hits.c ---- */

typedef struct gasi_hit_rule_def {
    gasi_def def;
    gas_hit_rule_desc desc;
    gasi_role role;
    bool replaced;
} gasi_hit_rule_def;

/* Before attributes are linked. */
void gasi_link_pools(gasi_linker *linker);
/* What any interceptor has, but for its code and its condition. */
gasi_role gasi_link_interception(gasi_linker *linker, const gas_interceptor_desc *desc,
                                 gasi_role_kind side);
void gasi_link_hit_rules(gasi_linker *linker);

/* For a gasi_step_linker. */
unsigned gasi_intercepted_by(const gasi_role *role);

static inline bool gasi_role_sees(const gasi_role *role, const gasi_attribute_def *attribute) {
    if (role->attribute) return role->attribute == attribute;
    return !role->stage || attribute->desc.damages;
}

#endif
