/* Showing timelines' cuts in a viewer. */
#ifndef GASI_MOTION_CAMERAS_CUTS_H
#define GASI_MOTION_CAMERAS_CUTS_H

#include "motion/cameras/feed.h"

#include <gaskit/timelines.h>

/* What the timelines want of both cameras in this step. */
typedef struct gasi_cut_change {
    gas_cut cut;
    bool showing;
    bool is_new;
    gas_time release_blend;
} gasi_cut_change;

/* From the seconds of a notice or a key. */
static inline gas_time gasi_blend_of(double seconds) {
    const gas_time blend = gas_seconds(seconds);
    return blend < 0 ? 0 : blend < GAS_TIME_MAX ? blend : GAS_TIME_MAX;
}

gasi_cut_change gasi_read_cut(gas_viewer *viewer, gas_world *world, const gas_viewer_step *step);
/* A cut of the host's own is left alone until a timeline makes one. */
void gasi_feed_cut(const gasi_feed *feed, const gasi_cut_change *change);

#endif
