#include "pose/skeleton.h"

static const gasi_kernels *choose_kernels(gas_lanes most) {
    if (most == GAS_LANES_WIDEST) most = GAS_LANES_EIGHT;
#ifdef GASI_EIGHT_LANES
    __builtin_cpu_init();
    if (most >= GAS_LANES_EIGHT && __builtin_cpu_supports("avx2")) return &gasi_kernels_8;
#endif
#ifdef GASI_FOUR_LANES
    if (most >= GAS_LANES_FOUR) return &gasi_kernels_4;
#endif
    (void)most;
    return &gasi_kernels_1;
}

static bool add_joint(gasi_builder *builder, gas_skeleton *skeleton, const gas_joint_desc *joints,
                      size_t count) {
    const size_t index = skeleton->joints.count;
    const gas_joint_desc *joint = &joints[index];
    int *parent = &skeleton->parents[index];
    GASI_BUILD_AT(builder, *joint);
    *parent = joint->parent
                  ? gasi_roster_find(&skeleton->joints, gasi_slice_of(joint->parent), NULL)
                  : GAS_NO_INDEX;
    if (joint->parent && *parent < 0) {
        for (size_t later = index; later < count; later++)
            if (gasi_slice_is(gasi_slice_of(joints[later].name), joint->parent))
                return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                                   "its parent '%s' must be listed before it", joint->parent);
        return gasi_roster_need(builder, &skeleton->joints, joint->parent, parent);
    }
    gasi_set_local(skeleton->rest, index,
                   joint->collapsed ? joint->rest : gas_transform_or_default(joint->rest));
    return gasi_roster_add(builder, &skeleton->joints, joint->name);
}

static bool add_joints(gasi_builder *builder, gas_skeleton *skeleton,
                       const gas_skeleton_desc *desc) {
    const size_t count = desc->joints.count;
    if (!count) return GASI_REFUSE(builder, GAS_ERROR_INVALID, "it needs at least one joint");
    skeleton->block_count = (count + GASI_BLOCK - 1) / GASI_BLOCK;
    skeleton->parents = gasi_build_keep(builder, count, sizeof(int));
    skeleton->leaves = gasi_build_keep(builder, count, sizeof(int));
    skeleton->rest = gasi_build_keep(builder, skeleton->block_count, sizeof(gasi_block));
    bool *has_child = gasi_build_borrow(builder, count, sizeof(bool));
    if (!skeleton->parents || !skeleton->leaves || !skeleton->rest || !has_child ||
        !gasi_roster_begin(builder, &skeleton->joints, "joint", count))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!add_joint(builder, skeleton, desc->joints.items, count)) return false;
        if (skeleton->parents[i] >= 0) has_child[skeleton->parents[i]] = true;
    }
    for (size_t i = 0; i < count; i++)
        if (!has_child[i]) skeleton->leaves[skeleton->leaf_count++] = (int)i;
    for (size_t i = count; i % GASI_BLOCK; i++)
        gasi_set_local(skeleton->rest, i, gas_transform_identity());
    return true;
}

static bool add_sockets(gasi_builder *builder, gas_skeleton *skeleton,
                        const gas_skeleton_desc *desc) {
    const size_t count = desc->sockets.count;
    skeleton->sockets = gasi_build_keep(builder, count, sizeof(gasi_socket));
    if (!skeleton->sockets || !gasi_roster_begin(builder, &skeleton->socket_names, "socket", count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const gas_socket_desc *socket = &desc->sockets.items[i];
        GASI_BUILD_AT(builder, *socket);
        if (!gasi_roster_add(builder, &skeleton->socket_names, socket->name) ||
            !gasi_roster_need(builder, &skeleton->joints, socket->joint,
                              &skeleton->sockets[i].joint))
            return false;
        skeleton->sockets[i].offset = gas_transform_or_default(socket->offset);
    }
    return true;
}

/* The unit vector along the part of `direction` that is level; zero if there is next to none. */
static gas_vec3 level_part(gas_vec3 direction, gas_vec3 up) {
    const gas_vec3 level = gas_vec3_reject(gas_vec3_normalize(direction), up);
    return gas_vec3_dot(level, level) > 1e-8F ? gas_vec3_normalize(level) : (gas_vec3){0, 0, 0};
}

static gas_quat stand(gas_vec3 up, gas_vec3 forward) {
    return gas_quat_from_axes(gas_vec3_cross(up, forward), up, forward);
}

static gas_vec3 given_or(gas_vec3 given, gas_vec3 fallback) {
    return given.x != 0 || given.y != 0 || given.z != 0 ? given : fallback;
}

static bool add_axes(gasi_builder *builder, gas_skeleton *skeleton, const gas_skeleton_desc *desc) {
    skeleton->up = given_or(gas_vec3_normalize(desc->up), (gas_vec3){0, 1, 0});
    skeleton->scale = desc->scale > 0 ? desc->scale : 1;
    const gas_vec3 forward = level_part(given_or(desc->forward, (gas_vec3){0, 0, 1}), skeleton->up);
    GASI_BUILD_AT(builder, desc->up);
    if (gas_vec3_dot(forward, forward) == 0)
        return GASI_REFUSE(builder, GAS_ERROR_INVALID,
                           "it lies along `forward`; give the way that the model faces");
    skeleton->standing = stand(skeleton->up, forward);
    return true;
}

gas_transform gas_model_to_world(const gas_skeleton *skeleton, gas_vec3 position, gas_vec3 facing,
                                 gas_vec3 up) {
    if (!skeleton) return gas_transform_identity();
    up = given_or(gas_vec3_normalize(up), skeleton->up);
    gas_vec3 forward = level_part(facing, up);
    forward = given_or(forward, level_part((gas_vec3){1, 0, 0}, up));
    forward = given_or(forward, level_part((gas_vec3){0, 0, 1}, up));
    const gas_quat turn =
        gas_quat_multiply(stand(up, forward), gas_quat_conjugate(skeleton->standing));
    return (gas_transform){
        position, gas_quat_normalize(turn), {skeleton->scale, skeleton->scale, skeleton->scale}};
}

void gasi_fill_skeleton(gasi_builder *builder, gas_skeleton *skeleton,
                        const gas_skeleton_desc *desc) {
    skeleton->kernels = choose_kernels(desc->lanes);
    if (add_joints(builder, skeleton, desc) && add_axes(builder, skeleton, desc))
        add_sockets(builder, skeleton, desc);
}

gas_skeleton *gas_skeleton_create(const gas_skeleton_desc *desc, gas_error *error) {
    const gas_skeleton_desc *given = GASI_OR_ZEROED(gas_skeleton_desc, desc);
    gasi_builder builder = {
        .kind = "skeleton", .name = given->name, .problems.reporter = given->reporter};
    gas_skeleton *skeleton = gasi_build_begin(&builder, sizeof *skeleton, given->allocator);
    const gas_skeleton_desc *own = gasi_build_accept(&builder, &GASI_SKELETON_KEYS, desc);
    if (own) gasi_fill_skeleton(&builder, skeleton, own);
    return gasi_build_end(&builder, error);
}

void *gasi_build_for(gasi_builder *builder, size_t size, const gas_skeleton *skeleton) {
    if (skeleton) return gasi_build_begin(builder, size, skeleton->owner.memory.allocator);
    gasi_build_report(builder, GAS_ERROR_NULL, "the skeleton is null");
    return NULL;
}

void gas_skeleton_destroy(gas_skeleton *skeleton) {
    gasi_owner_destroy(skeleton);
}

gas_lanes gas_skeleton_lanes(const gas_skeleton *skeleton) {
    return skeleton ? skeleton->kernels->lanes : GAS_LANES_WIDEST;
}

static bool has_joint(const gas_skeleton *skeleton, int joint) {
    return skeleton && gasi_roster_has(&skeleton->joints, joint);
}

static bool has_socket(const gas_skeleton *skeleton, int socket) {
    return skeleton && gasi_roster_has(&skeleton->socket_names, socket);
}

gas_status gasi_check_joint(const gas_skeleton *skeleton, int joint, gas_error *error) {
    if (has_joint(skeleton, joint)) return GAS_OK;
    return gasi_set_error(error, GAS_ERROR_INVALID, "there is no joint %d; the skeleton has %zu",
                          joint, gas_joint_count(skeleton));
}

size_t gas_joint_count(const gas_skeleton *skeleton) {
    return skeleton ? skeleton->joints.count : 0;
}

int gas_find_joint(const gas_skeleton *skeleton, const char *name, gas_error *error) {
    return gasi_roster_find(skeleton ? &skeleton->joints : NULL, gasi_slice_of(name), error);
}

const char *gas_joint_name(const gas_skeleton *skeleton, int joint) {
    return has_joint(skeleton, joint) ? skeleton->joints.names[joint] : "";
}

int gas_joint_parent(const gas_skeleton *skeleton, int joint) {
    return has_joint(skeleton, joint) ? skeleton->parents[joint] : GAS_NO_INDEX;
}

gas_transform gas_joint_rest(const gas_skeleton *skeleton, int joint) {
    return has_joint(skeleton, joint) ? gasi_local_of(skeleton->rest, (size_t)joint)
                                      : gas_transform_identity();
}

size_t gas_socket_count(const gas_skeleton *skeleton) {
    return skeleton ? skeleton->socket_names.count : 0;
}

int gas_find_socket(const gas_skeleton *skeleton, const char *name, gas_error *error) {
    return gasi_roster_find(skeleton ? &skeleton->socket_names : NULL, gasi_slice_of(name), error);
}

const char *gas_socket_name(const gas_skeleton *skeleton, int socket) {
    return has_socket(skeleton, socket) ? skeleton->socket_names.names[socket] : "";
}

int gas_socket_joint(const gas_skeleton *skeleton, int socket) {
    return has_socket(skeleton, socket) ? skeleton->sockets[socket].joint : GAS_NO_INDEX;
}

gas_transform gas_socket_offset(const gas_skeleton *skeleton, int socket) {
    return has_socket(skeleton, socket) ? skeleton->sockets[socket].offset
                                        : gas_transform_identity();
}
