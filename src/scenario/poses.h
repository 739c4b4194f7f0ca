/* The verb expect_pose. */
#ifndef GASI_SCENARIO_POSES_H
#define GASI_SCENARIO_POSES_H

#include "scenario/names.h"

#include <gaskit/vectors.h>

struct gasi_line;
struct gasi_play;

/* A point, or else another joint or socket. */
typedef struct gasi_joint_place {
    gas_vec3 point;
    const char *other;
} gasi_joint_place;

typedef struct gasi_expected_joint {
    gasi_named name;
    gasi_joint_place place;
} gasi_expected_joint;

typedef enum gasi_pose_space { GASI_IN_WORLD, GASI_IN_MODEL } gasi_pose_space;

typedef struct gasi_expected_pose {
    gasi_named state;
    gasi_named clip_set; /* These two have no id for `none`. */
    gasi_named montage;
    gasi_amounts parameters;
    GAS_LIST_OF(gasi_expected_joint) joints;
    gasi_pose_space space;
    double within;
} gasi_expected_pose;

extern const gasi_keys GASI_JOINT_PLACE_KEYS;
extern const gasi_form GASI_JOINT_PLACE_FORM;

/* Looks up the names of a line that has been read. */
void gasi_finish_expect_pose(const gasi_script_reader *reader, struct gasi_line *line,
                             bool is_sound);
/* Counts and reports what fails. */
void gasi_check_pose(struct gasi_play *play, const struct gasi_line *line);

#endif
