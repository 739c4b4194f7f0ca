/* Interceptors that are steps.
 *
 * They run inline, in mid-change, so a step that would change the world only has its options worked
 * out, and is put off. When it is done depends on what it could disturb:
 *
 *     GASI_ONLY_STEERS   at once; it reads, or edits what is passing
 *     GASI_ON_RETURN     as the interceptor returns, so that the next one sees it
 *     GASI_FOLLOWS_UP    when the whole change is done, as a follow-up effect is
 *     any other          as a reaction, where anything is safe */
#ifndef GASI_EFFECTS_INTERCEPTIONS_H
#define GASI_EFFECTS_INTERCEPTIONS_H

#include "effects/hits.h"
#include "world/random.h"

extern const gasi_actions GASI_INTERCEPTING_ACTIONS;

typedef struct gasi_put_off gasi_put_off;

/* One pass through an interceptor's steps. */
struct gasi_interception {
    gasi_passing event;    /* Its steps may edit this. */
    gasi_application *app; /* NULL if what is passing is an activation. */
    bool blocked;
    gasi_actor *redirect;
    uint32_t spent;
    gasi_put_off *first; /* What is done as it returns. */
    gasi_put_off *last;
};

/* The standing rules that one hit passes share this, so that each need not build its own. */
struct gasi_rule_frame {
    gasi_interception passing;
    gasi_frame frame; /* Its `self` is NULL until the first rule. */
    gasi_roll dice;
    size_t extra_count; /* Of the hit's spec, when the event's tags were taken. */
};

/* Links its `if` and its `steps`. `in` describes the holder, and says what it `intercepts`. */
void gasi_link_intercepting_steps(gasi_step_linker in, const gas_interceptor_desc *desc,
                                  gasi_role *role);
/* Fills in the rest of `passing`, from its `event` and `app`. False if its `if` does not hold. */
bool gasi_run_intercepting_steps(gas_world *world, gasi_effect *effect, const gasi_role *role,
                                 gasi_interception *passing);
/* For the hit that is passing, at its present target. The caller fills in the event. */
void gasi_open_rule_frame(gasi_rule_frame *shared, gasi_application *app);
/* As gasi_run_intercepting_steps, for a standing rule. */
bool gasi_run_standing_rule(gasi_rule_frame *shared, const gasi_role *role);

#endif
