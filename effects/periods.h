/* Periods that change while they run, and last ticks that are a part of one. */
#ifndef GASI_EFFECTS_PERIODS_H
#define GASI_EFFECTS_PERIODS_H

#include "effects/application.h"

/* To the nearest unit, from 0 to GAS_TIME_MAX. NaN gives 0. */
gas_time gasi_scale_length(gas_time length, double by);

/* Under haste, a duration that was meant as a whole number of periods can round to a hair less.
 * This gives it with the last tick that it is owed. `period` may be 0. */
gas_time gasi_with_last_tick(gas_time duration, gas_time period);

/* These two take an application that views the effect. */
void gasi_change_period(const gasi_application *app, gasi_effect *effect, gas_time period);
/* For a live period, once its inputs are up to date. */
void gasi_follow_period(gasi_application *app, gasi_effect *effect);
/* For a live period that has passed the interceptors: it goes on being scaled as they scaled it. */
void gasi_keep_edit_of_period(gasi_application *app);

/* For an effect whose time has run out. */
void gasi_tick_in_part(gas_world *world, gasi_actor *actor, gasi_effect *effect);
/* The amount that a tick deals in place of this one: less, if it is a part of one. */
double gasi_share_of_change(const gasi_application *app, unsigned op, double amount);

#endif
