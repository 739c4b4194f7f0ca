/* Sync markers. A *phase* is a time in a clip, in laps. A *gait* is the same moment in laps too,
 * but counted in markers: each takes an equal share, and 0 is the same marker in any clip that has
 * them. Clips are in step when their gaits are equal. With no markers, a gait is a phase. */
#ifndef GASI_POSE_MARKERS_H
#define GASI_POSE_MARKERS_H

#include "pose/builder.h"

typedef struct gasi_markers {
    const char **names;
    double *phases; /* In order, from 0 and below 1. */
    size_t count;
    size_t first; /* The one at which a loop's gait is 0. */
} gasi_markers;

bool gasi_build_markers(gasi_builder *builder, gasi_markers *markers, const gas_clip_desc *desc,
                        gas_time duration);

/* For a clip that plays `once`, its start and its end count as markers too, and both a phase and a
 * gait are from 0 to 1. For a loop they may be on any lap. */
double gasi_gait_at(const gasi_markers *markers, bool once, double phase);
double gasi_phase_at(const gasi_markers *markers, bool once, double gait);
/* Whether they have the same names in the same order. */
bool gasi_markers_match(const gasi_markers *a, const gasi_markers *b, bool once);

#endif
