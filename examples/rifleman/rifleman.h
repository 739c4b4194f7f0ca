/* What the example's files share. As in glTF, Y is up and a character faces Z. */
#ifndef RIFLEMAN_H
#define RIFLEMAN_H

#include "../example.h"

enum { MOST_CLIPS = 24, MOST_JOINTS = 256 };

typedef struct body {
    gas_defs *defs;
    gas_skeleton *skeleton;
    gas_clip *clips[MOST_CLIPS]; /* The first is Idle. */
    size_t clip_count;
    gas_limb left, right;
    int chest, head;
} body;

static inline void need(bool made, const gas_error *error) {
    if (!made) expect(false, error->message);
}

static inline gas_transform placed(const gas_pose *pose, int joint) {
    const gas_matrix matrix = gas_pose_joint_matrix(pose, joint);
    return gas_matrix_to_transform(&matrix);
}

/* body.c and import.c: a skeleton with the clips Idle, Walk and Jog. */
void make_body(body *made);
void import_body(body *made, const char *path);
void find_joints(body *made);

/* define.c */
void add_skeleton(body *made, const gas_skeleton_desc *desc);
void add_clip(body *made, const gas_clip_desc *desc);
void free_body(body *made);

/* arms.c: what an animator would key by hand. */
void add_aim_poses(body *made);

/* strip.c */
typedef struct figure {
    gas_matrix joints[MOST_JOINTS];
    gas_vec3 butt, muzzle;
    const char *caption;
} figure;
bool write_strip(const char *folder, const body *made, const figure *figures, size_t count);

/* soldier.c */
typedef struct soldier {
    gas_actor actor;
    gas_pose *pose;
    float worst_gap; /* From a hand to its socket. */
} soldier;
soldier enlist(gas_world *world, uint64_t key, gas_vec3 position);
void pose_soldier(gas_world *world, const body *made, soldier *one, figure *drawn);

#endif
