/* The viewers of a scenario, and what it expects of their views.
 *
 * Each actor that an `expect_view` names has a viewer. They all look after each line, and 60 times
 * a second within an `advance`, so a view is the same however the play is sliced, repeated or
 * saved. */
#ifndef GASI_SCENARIO_VIEWS_H
#define GASI_SCENARIO_VIEWS_H

#include "scenario/play.h"

#include <gaskit/viewers.h>

#define GASI_VIEW_FRAME (GAS_SECOND / 60)

/* How much to pass next, of what is left of an `advance`. All but its last minute is one frame. */
static inline gas_time gasi_next_frame(gas_time left) {
    if (left > 60 * GAS_SECOND) return left - 60 * GAS_SECOND;
    return left < GASI_VIEW_FRAME ? left : GASI_VIEW_FRAME;
}

/* Looks up the actors of a line that has been read, and holds the rules that span its keys. */
void gasi_finish_expect_view(const gasi_script_reader *reader, gasi_line *line, bool is_sound);

void gasi_open_views(gasi_play *play);
/* It does nothing if they are not open. */
void gasi_close_views(gasi_play *play);
/* Takes any notices, and keeps those that the viewers will want at their next look. */
void gasi_keep_for_views(gasi_play *play, gas_notices notices);
void gasi_advance_views(gasi_play *play);
/* Counts and reports what fails. */
void gasi_check_view(gasi_play *play, const gasi_line *line);

#endif
