/* Calling the game's rules. */
#ifndef GASI_EFFECTS_RULES_H
#define GASI_EFFECTS_RULES_H

#include "effects/application.h"

/* Each may do all that those before it may. */
typedef enum gasi_power {
    GASI_MAY_READ,
    GASI_MAY_EMIT,
    GASI_MAY_BLOCK,
    GASI_MAY_INTERCEPT
} gasi_power;

typedef struct gasi_emission gasi_emission;

typedef struct gasi_rule {
    gas_rule shown;
    gasi_application *app;
    gasi_application *own;   /* Gives the inputs: `app`, or an interceptor's own effect. */
    const gasi_scope *scope; /* Gives them instead, if a formula has called it. */
    const gasi_call *call;
    gasi_power power;
    bool blocked;
    uint32_t spent;
    gasi_actor *redirect;
    gasi_emission *first;
    gasi_emission *last;
} gasi_rule;

void gasi_prepare_rule(gasi_rule *rule, gasi_application *app, const gasi_call *call,
                       gasi_power power);
/* Calls its `run`. What it emits waits for gasi_apply_emissions. */
void gasi_run_rule(gasi_rule *rule);
/* An execution's modifiers are `intercepted`. */
void gasi_apply_emissions(const gasi_rule *rule, bool intercepted);

/* Calls its `test`, or its `compute`. */
double gasi_call_from_formula(const gasi_scope *scope, const gasi_call *call, bool tests);
bool gasi_test(gasi_application *app, const gasi_call *call);

#endif
