/* Making poses, and reading and writing their joints. */
#include "pose/skeleton.h"

enum { CACHE_LINE = 64 };

size_t gas_pose_size(const gas_skeleton *skeleton) {
    if (!skeleton) return 0;
    return CACHE_LINE - 1 + skeleton->block_count * sizeof(gasi_block) +
           skeleton->joints.count * sizeof(gas_quat) + sizeof(gas_pose);
}

gas_pose *gas_pose_place(const gas_skeleton *skeleton, void *memory, size_t size,
                         gas_error *error) {
    if (!skeleton || !memory) {
        gasi_set_error(error, GAS_ERROR_NULL, "the %s is null", skeleton ? "memory" : "skeleton");
        return NULL;
    }
    if (size < gas_pose_size(skeleton)) {
        gasi_set_error(error, GAS_ERROR_INVALID, "the pose needs %zu bytes, not %zu",
                       gas_pose_size(skeleton), size);
        return NULL;
    }
    gasi_block *blocks = (void *)((char *)memory + (0 - (uintptr_t)memory) % CACHE_LINE);
    gas_quat *spare = (void *)(blocks + skeleton->block_count);
    gas_pose *pose = (void *)(spare + skeleton->joints.count);
    *pose = (gas_pose){.skeleton = skeleton, .blocks = blocks, .spare = spare};
    gas_pose_reset(pose);
    return pose;
}

/* It goes straight to the allocator, as the skeleton's count of bytes is shared between threads. */
gas_pose *gas_pose_create(const gas_skeleton *skeleton, gas_error *error) {
    if (!skeleton) return gas_pose_place(NULL, NULL, 0, error);
    const gas_allocator *allocator = &skeleton->owner.memory.allocator;
    void *memory = allocator->allocate(gas_pose_size(skeleton), allocator->user);
    gas_pose *pose = gas_pose_place(skeleton, memory, gas_pose_size(skeleton), NULL);
    if (pose)
        pose->allocation = memory;
    else
        gasi_set_no_memory(error);
    return pose;
}

gas_pose *gasi_build_pose(gasi_builder *builder, const gas_skeleton *skeleton) {
    const size_t size = gas_pose_size(skeleton);
    return gas_pose_place(skeleton, gasi_build_keep(builder, size, 1), size, NULL);
}

void gas_pose_destroy(gas_pose *pose) {
    if (!pose || !pose->allocation) return;
    const gas_allocator *allocator = &pose->skeleton->owner.memory.allocator;
    allocator->release(pose->allocation, gas_pose_size(pose->skeleton), allocator->user);
}

const gas_skeleton *gas_pose_skeleton(const gas_pose *pose) {
    return pose ? pose->skeleton : NULL;
}

gas_additive gas_pose_additive(const gas_pose *pose) {
    return pose ? pose->additive : GAS_NOT_ADDITIVE;
}

void gas_pose_reset(gas_pose *pose) {
    if (!pose) return;
    memcpy(pose->blocks, pose->skeleton->rest, pose->skeleton->block_count * sizeof(gasi_block));
    pose->additive = GAS_NOT_ADDITIVE;
}

gas_transform gas_pose_get(const gas_pose *pose, int joint) {
    if (!pose || !gasi_roster_has(&pose->skeleton->joints, joint)) return gas_transform_identity();
    return gasi_local_of(pose->blocks, (size_t)joint);
}

static void set_vector(float (*rows)[GASI_BLOCK], size_t lane, gas_vec3 v) {
    const float parts[] = {v.x, v.y, v.z};
    for (size_t i = 0; i < 3; i++)
        rows[i][lane] = gas_clampf(parts[i], -GAS_MAX_POSE_VALUE, GAS_MAX_POSE_VALUE);
}

void gasi_set_local(gasi_block *blocks, size_t joint, gas_transform local) {
    float(*rows)[GASI_BLOCK] = blocks[joint / GASI_BLOCK].rows;
    set_vector(&rows[GASI_TRANSLATION_ROW], joint % GASI_BLOCK, local.translation);
    set_vector(&rows[GASI_SCALE_ROW], joint % GASI_BLOCK, local.scale);
    /* One that is of unit length to within rounding reads back as it was written. */
    const bool unit = fabsf(gas_quat_dot(local.rotation, local.rotation) - 1) < 5e-7F;
    gasi_set_rotation(blocks, joint, unit ? local.rotation : gas_quat_normalize(local.rotation));
}

gas_status gas_pose_set(gas_pose *pose, int joint, gas_transform local, gas_error *error) {
    if (!pose) return gasi_set_error(error, GAS_ERROR_NULL, "the pose is null");
    const gas_status status = gasi_check_joint(pose->skeleton, joint, error);
    if (status != GAS_OK) return status;
    if (!gasi_transform_fits(local))
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "joint '%s': " GASI_UNFIT,
                              gas_joint_name(pose->skeleton, joint));
    gasi_set_local(pose->blocks, (size_t)joint, local);
    return GAS_OK;
}

gas_status gasi_check_whole_pose(const gas_pose *pose, gas_error *error) {
    if (!pose) return gasi_set_error(error, GAS_ERROR_NULL, "the pose is null");
    if (!pose->additive) return GAS_OK;
    return gasi_set_error(error, GAS_ERROR_INVALID,
                          "the pose is a difference; add it to a whole pose with gas_pose_add");
}
