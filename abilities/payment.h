/* What an ability costs: attributes, the game's own cost, and a cooldown. */
#ifndef GASI_ABILITIES_PAYMENT_H
#define GASI_ABILITIES_PAYMENT_H

#include "abilities/runs.h"
#include "effects/numbers.h"

/* What is there to spend of an attribute that may go down to `floor`. */
static inline double gasi_available(const gasi_attribute_row *row, double floor) {
    return (row->base < row->current ? row->base : row->current) - floor;
}

static inline double gasi_floor_for(double min) {
    return min < -DBL_MAX ? 0 : min;
}

static inline bool gasi_covers(double available, double change) {
    return available + change >= -1e-9;
}

/* Whether the ability's toll is what this actor would pay. */
GASI_ALWAYS_INLINE bool gasi_owes_toll(const gas_world *world, const gasi_actor *actor,
                                       const gasi_ability_def *def) {
    return def->toll.attribute &&
           !(GASI_UNLIKELY(def->toll.is_modifiable) && gasi_has_modified_numbers(world, actor));
}

/* The row that can pay the ability's toll, or NULL. */
GASI_ALWAYS_INLINE gasi_attribute_row *gasi_toll_payer(const gas_world *world,
                                                       const gasi_actor *actor, gasi_toll toll) {
    gasi_attribute_row *row = gasi_attribute_of(world, actor, toll.attribute);
    return row && gasi_covers(gasi_available(row, toll.floor), toll.change) ? row : NULL;
}

/* `details` may be NULL. */
bool gasi_can_afford_slowly(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                            double level, gas_check *details);

GASI_ALWAYS_INLINE bool gasi_can_afford(gas_world *world, gasi_actor *actor,
                                        const gasi_ability_def *def, double level,
                                        gas_check *details) {
    if (!details && gasi_owes_toll(world, actor, def))
        return gasi_toll_payer(world, actor, def->toll);
    return !def->cost || gasi_can_afford_slowly(world, actor, def, level, details);
}

/* Starts an application of the ability's cost, cooldown or recharge, and takes its captures. False
 * when out of memory. */
bool gasi_start_payment(gasi_application *app, gas_world *world, gasi_actor *actor,
                        const gasi_ability_def *def, const gasi_effect_def *payment, double level);

/* Sets the world's error, with the inputs that `app` has captured. */
void gasi_report_unanswered_payment(gasi_application *app, const gasi_ability_def *def,
                                    const gasi_term *term);
/* Whether the formulas of its cooldown and its recharge have answers. With none the cast would be
 * free, so this reports it and the caller refuses. `run` may be NULL. `cooldown` is left alone
 * unless that is a formula. */
bool gasi_have_timers_answers(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                              double level, const gasi_run *run, double *cooldown);

/* The game's own cost. */
bool gasi_can_pay(gasi_activation *act);
bool gasi_is_cooling(const gas_world *world, const gasi_actor *actor, const gasi_ability_def *def);
/* Whether the effect is its own cooldown, or is granting one of its cooldown tags. */
bool gasi_cools(const gas_world *world, const gasi_effect *effect, const gasi_ability_def *def);
gas_cooldown gasi_cooldown_of(const gas_world *world, const gasi_actor *actor,
                              const gasi_ability_def *def);
/* For its usual length, if `length` is 0. */
void gasi_start_cooldown(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                         double level, gas_time length);

#endif
