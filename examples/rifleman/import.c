/* A body from a glTF file, whose joints and clips are found by the names that rigs commonly use. */
#include "rifleman.h"

#include <gaskit/gltf.h>

#include <ctype.h>
#include <string.h>

static bool has_word(const char *name, const char *word) {
    char lower[128] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    return strstr(lower, word) != NULL;
}

/* The first clip stands in for one that the file lacks. */
static void import_clip(body *made, const gas_gltf *gltf, const char *role, const char *word) {
    gas_clip_desc desc;
    int index = 0;
    while (gas_gltf_clip(gltf, index, &desc) && !has_word(desc.name, word))
        index++;
    if (!desc.name) gas_gltf_clip(gltf, 0, &desc);
    desc.name = role;
    add_clip(made, &desc);
}

void import_body(body *made, const char *path) {
    gas_error error;
    gas_skeleton_desc desc;
    gas_gltf *gltf = gas_gltf_load(path, NULL, &error);
    need(gas_gltf_skeleton(gltf, &desc), &error);
    expect(desc.joints.count + 2 <= MOST_JOINTS, "the model has at most 254 joints");
    add_skeleton(made, &desc);
    import_clip(made, gltf, "Idle", "idle");
    import_clip(made, gltf, "Walk", "walk");
    import_clip(made, gltf, "Jog", "run");
    gas_gltf_destroy(gltf);
}

/* An arm is a forearm, its parent and its first child. */
static gas_limb find_arm(const gas_skeleton *skeleton, const char *const sides[3]) {
    for (int hand = 0; hand < (int)gas_joint_count(skeleton); hand++) {
        const int elbow = gas_joint_parent(skeleton, hand);
        const char *name = gas_joint_name(skeleton, elbow);
        if ((has_word(name, "forearm") || has_word(name, "lowerarm")) &&
            !has_word(gas_joint_name(skeleton, hand), "twist") &&
            (has_word(name, sides[0]) || has_word(name, sides[1]) || has_word(name, sides[2])))
            return (gas_limb){gas_joint_parent(skeleton, elbow), elbow, hand};
    }
    expect(false, "the model has joints named like LeftForeArm, LowerArm.L or lowerarm_l");
    return (gas_limb){0, 0, 0};
}

void find_joints(body *made) {
    const int count = (int)gas_joint_count(made->skeleton);
    while (made->head < count && !has_word(gas_joint_name(made->skeleton, made->head), "head"))
        made->head++;
    if (made->head == count) expect(false, "the model has a joint named like Head");
    made->left = find_arm(made->skeleton, (const char *const[]){"left", "arm.l", "arm_l"});
    made->right = find_arm(made->skeleton, (const char *const[]){"right", "arm.r", "arm_r"});
    /* The chest is where they meet. Parents come first, so the later joint is never above. */
    int a = made->left.first, b = made->right.first;
    while (a != b) {
        int *later = a > b ? &a : &b;
        *later = gas_joint_parent(made->skeleton, *later);
    }
    made->chest = a;
}
