/* What an ability costs: attributes, the game's own cost, and a cooldown. */
#ifndef GASI_ABILITIES_PAYMENT_H
#define GASI_ABILITIES_PAYMENT_H

#include "abilities/runs.h"
#include "effects/numbers.h"
#include "world/tag_counts.h"

/* How low a cost may take an attribute that has this minimum. */
static inline double gasi_floor_for(double min) {
    return min < -DBL_MAX ? 0 : min;
}

/* What is there to spend of an attribute that may go down to `floor`. */
static inline double gasi_available(const gasi_attribute_row *row, double floor) {
    return (row->base < row->current ? row->base : row->current) - floor;
}

static inline bool gasi_covers(double available, double change) {
    return available + change >= -1e-9;
}

/* For a line that is not constant. NaN if only its formula can tell. */
GASI_ALWAYS_INLINE double gasi_line_for(const gas_world *world, const gasi_actor *actor,
                                        const gasi_line *line, double level) {
    if (!line->attribute) return gasi_line_at(line, level);
    const gasi_attribute_row *row = gasi_attribute_of(world, actor, line->attribute);
    return row ? gasi_line_at(line, row->current) : NAN;
}

/* Whether the lines of the plan are what this actor would pay. */
GASI_ALWAYS_INLINE bool gasi_prices_hold(const gas_world *world, const gasi_actor *actor,
                                         const gasi_payment_plan *plan) {
    return !(GASI_UNLIKELY(plan->is_modifiable) && gasi_has_modified_numbers(world, actor));
}

/* Sets `change`, and gives the row that can pay it. If that is NULL, only the formula can say why.
 */
GASI_ALWAYS_INLINE gasi_attribute_row *gasi_payer_of(const gas_world *world,
                                                     const gasi_actor *actor,
                                                     const gasi_price *price, double level,
                                                     double *change) {
    gasi_attribute_row *row = gasi_attribute_of(world, actor, price->attribute);
    if (GASI_UNLIKELY(!row)) return NULL;
    *change = price->line.value;
    if (price->line.input != GASI_LINE_CONSTANT) {
        if (GASI_UNLIKELY(gasi_is_client(world))) return NULL;
        *change = gasi_line_for(world, actor, &price->line, level);
        if (GASI_UNLIKELY(*change > DBL_MAX)) return NULL; /* Nothing covers NaN. */
    }
    return gasi_covers(gasi_available(row, price->floor), *change) ? row : NULL;
}

/* `details` may be NULL. */
bool gasi_can_afford_slowly(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                            double level, gas_check *details);

GASI_ALWAYS_INLINE bool gasi_can_afford(gas_world *world, gasi_actor *actor,
                                        const gasi_ability_def *def, double level,
                                        gas_check *details) {
    const gasi_payment_plan *plan = &def->plan;
    if (plan->price_count == 1 && gasi_prices_hold(world, actor, plan) &&
        gasi_payer_of(world, actor, plan->prices, level, &(double){0}))
        return true;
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

GASI_ALWAYS_INLINE bool gasi_is_cooling(const gas_world *world, const gasi_actor *actor,
                                        const gasi_ability_def *def) {
    if (def->cooldown_tags.count) return gasi_has_any(world, actor, def->cooldown_tags);
    return def->cooldown && gasi_find_of(world, actor, GASI_EFFECTS, def->cooldown->def.id);
}

/* Whether the effect is its own cooldown, or is granting one of its cooldown tags. */
bool gasi_cools(const gas_world *world, const gasi_effect *effect, const gasi_ability_def *def);
gas_cooldown gasi_cooldown_of(const gas_world *world, const gasi_actor *actor,
                              const gasi_ability_def *def);
/* For its usual length, if `length` is 0. */
void gasi_start_cooldown(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                         double level, gas_time length);

#endif
