/* Defining the body's skeleton and clips. A copy of each is made at once, for arms.c to pose. */
#include "rifleman.h"

/* The content speaks of these joints, whatever a model calls them. */
static const char *usual_name(const body *made, const char *name) {
    static const char *const NAMES[][2] = {
        {"Chest", "Other Chest"},         {"Head", "Other Head"},
        {"LeftHand", "Other LeftHand"},   {"RightHand", "Other RightHand"},
        {"Shoulders", "Other Shoulders"}, {"Weapon", "Other Weapon"}};
    const int meant[] = {made->chest, made->head, made->left.tip, made->right.tip};
    const int joint = gas_find_joint(made->skeleton, name, NULL);
    if (joint < 0) return name;
    for (size_t i = 0; i < sizeof meant / sizeof *meant; i++)
        if (joint == meant[i]) return NAMES[i][0];
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        if (joint == gas_find_joint(made->skeleton, NAMES[i][0], NULL)) return NAMES[i][1];
    return name;
}

/* Relative to the chest: a place between the shoulders, with the model's axes, whose unit is an
 * arm. */
static gas_transform between_shoulders(const body *made) {
    gas_error error;
    gas_pose *rest = gas_pose_create(made->skeleton, &error);
    need(rest, &error);
    const gas_vec3 shoulder = placed(rest, made->left.first).translation;
    const gas_vec3 elbow = placed(rest, made->left.middle).translation;
    const float arm = gas_vec3_distance(shoulder, elbow) +
                      gas_vec3_distance(elbow, placed(rest, made->left.tip).translation);
    const gas_transform place = {
        gas_vec3_lerp(shoulder, placed(rest, made->right.first).translation, 0.5F),
        gas_quat_identity(),
        {arm, arm, arm}};
    const gas_transform chest = placed(rest, made->chest);
    gas_pose_destroy(rest);
    return gas_transform_relative(place, chest, NULL);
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
    size_t count = desc->joints.count;
    joints[count++] =
        (gas_joint_desc){.name = "Shoulders", .parent = "Chest", .rest = between_shoulders(made)};
    joints[count++] = (gas_joint_desc){.name = "Weapon", .parent = "Shoulders"};
    const gas_skeleton_desc renamed = {.name = "Body", .joints = {joints, count, 0}};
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
