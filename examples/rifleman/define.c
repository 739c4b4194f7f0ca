/* Defining the body's skeleton and clips. A copy of each is made at once, for arms.c to pose. */
#include "rifleman.h"

/* soldier.yaml speaks of Chest and Head, whatever a model calls those joints. */
static const char *usual_name(const body *made, const char *name) {
    const int joint = gas_find_joint(made->skeleton, name, NULL);
    if (joint < 0) return name;
    if (joint == made->chest) return "Chest";
    if (joint == made->head) return "Head";
    if (joint == gas_find_joint(made->skeleton, "Chest", NULL)) return "Other Chest";
    return joint == gas_find_joint(made->skeleton, "Head", NULL) ? "Other Head" : name;
}

void add_skeleton(body *made, const gas_skeleton_desc *desc) {
    static gas_joint_desc joints[MOST_JOINTS];
    gas_error error;
    made->skeleton = gas_skeleton_create(desc, &error);
    need(made->skeleton, &error);
    find_joints(made);
    for (size_t i = 0; i < desc->joints.count; i++) {
        joints[i] = desc->joints.items[i];
        joints[i].name = usual_name(made, joints[i].name);
        joints[i].parent = usual_name(made, joints[i].parent);
    }
    const gas_skeleton_desc renamed = {.name = "Body", .joints = {joints, desc->joints.count, 0}};
    need(gas_define_skeleton(made->defs, &renamed) == GAS_OK, gas_defs_error(made->defs));
}

void add_clip(body *made, const gas_clip_desc *desc) {
    static gas_joint_track_desc tracks[3 * MOST_JOINTS];
    gas_error error;
    made->clips[made->clip_count] = gas_clip_create(made->skeleton, desc, &error);
    need(made->clips[made->clip_count++], &error);
    for (size_t i = 0; i < desc->tracks.count; i++) {
        tracks[i] = desc->tracks.items[i];
        tracks[i].joint = usual_name(made, tracks[i].joint);
    }
    gas_clip_desc renamed = *desc;
    renamed.tracks.items = tracks;
    renamed.reference = NULL;
    renamed.reference_name = desc->reference ? gas_clip_name(desc->reference) : NULL;
    need(gas_define_clip(made->defs, &renamed) == GAS_OK, gas_defs_error(made->defs));
}

void free_body(body *made) {
    while (made->clip_count)
        gas_clip_destroy(made->clips[--made->clip_count]);
    gas_skeleton_destroy(made->skeleton);
}
