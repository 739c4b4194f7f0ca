/* Where a play of a montage is and what lies ahead of it, whichever way it is going. */
#ifndef GASI_PLAYS_H
#define GASI_PLAYS_H

#include "pose/animator/animation.h"

static inline const gasi_montage *gasi_montage_of(const gas_animator *animator,
                                                  const gasi_play *play) {
    return gasi_montage_in(animator, play->montage, play->set);
}

/* As the game gave it. */
static inline double gasi_given_rate(const gasi_play *play, const gasi_montage *montage) {
    /* Adding 0 turns -0 into 0. */
    return (play->reversed ? -play->rate : play->rate) / montage->rate + 0.0;
}

/* The section that a play from the first would end in, or would loop from. */
int gasi_last_section(const gasi_montage *montage);
/* The one that it plays next, or GAS_NO_INDEX. */
int gasi_following_section(const gas_animator *animator, const gasi_play *play);
/* `into` is from the section's start. In reverse, 0 is its end. */
void gasi_start_section(const gas_animator *animator, gasi_play *play, int index, gas_time into,
                        gas_time now);

/* These two give `now` for what is behind it, and GASI_NEVER for the rest while it is paused. */
gas_time gasi_time_of_position(const gasi_play *play, gas_time position, gas_time now);
gas_time gasi_section_end_time(const gas_animator *animator, const gasi_play *play, gas_time now);

/* The next in its section, or NULL. */
const gasi_mark *gasi_mark_ahead(const gas_animator *animator, const gasi_play *play);
/* Goes past the marks as far as this position, with no events. */
void gasi_skip_marks(const gas_animator *animator, gasi_play *play, gas_time position);
/* For one that has just been anchored. The marks that it has only now passed do not come again. */
void gasi_turn_play(const gas_animator *animator, gasi_play *play);

/* ---- Looking ahead, on the supposition that no command comes ---- */

typedef struct gasi_forecast {
    gasi_play play; /* A copy. */
    gas_time now;
    bool ended;
} gasi_forecast;

/* Moves it on to `until`, or to the montage's end, and gives the root motion on the way. */
gas_transform gasi_forecast_travel(const gas_animator *animator, gasi_forecast *forecast,
                                   gas_time until);
/* When it next comes to its montage's `warp_until`. Failing that, when it ends or, if it never
 * will, when it leaves the first section of its loop. GASI_NEVER while it is paused. */
gas_time gasi_forecast_warp_end(const gas_animator *animator, gasi_forecast forecast);

#endif
