/* Sockets that change with the clip set, as a weapon's grip and muzzle do. */
#include "pose/animator/solvers.h"

/* ---- Building ---- */

static gasi_socket *sockets_of(const gas_animator *animator, int set) {
    return animator->sockets->places + (size_t)set * animator->sockets->names.count;
}

static bool add_names(gasi_builder *builder, gasi_roster *names, const gas_clip_set_desc *set) {
    for (size_t i = 0; i < set->sockets.count; i++) {
        const char *name = set->sockets.items[i].name;
        if (gasi_roster_find(names, gasi_slice_of(name), NULL) >= 0) continue;
        if (names->count == GAS_MAX_ANIMATOR_ITEMS)
            return GASI_REFUSE(builder, GAS_ERROR_LIMIT,
                               "the names of an animator's sockets are past the limit of %d",
                               GAS_MAX_ANIMATOR_ITEMS);
        if (!gasi_roster_add(builder, names, name)) return false;
    }
    return true;
}

static bool add_places(gasi_builder *builder, const gas_animator *animator, int index,
                       const gas_clip_set_desc *set) {
    const gas_skeleton *skeleton = animator->skeleton;
    const gasi_roster *names = &animator->sockets->names;
    const int parent =
        set->inherits ? gas_animator_find(animator, GAS_ANIMATOR_CLIP_SETS, set->inherits, NULL)
                      : GAS_NO_INDEX;
    gasi_socket *places = sockets_of(animator, index);
    for (size_t i = 0; i < names->count; i++) {
        const gasi_socket_ref own = {GAS_NO_INDEX,
                                     gas_find_socket(skeleton, names->names[i], NULL)};
        places[i] =
            parent >= 0 ? sockets_of(animator, parent)[i] : gasi_socket_in(animator, own, 0);
    }
    bool given[GAS_MAX_ANIMATOR_ITEMS] = {false};
    for (size_t i = 0; i < set->sockets.count; i++) {
        const gas_socket_desc *socket = &set->sockets.items[i];
        const int name = gasi_roster_find(names, gasi_slice_of(socket->name), NULL);
        if (given[name])
            return GASI_REFUSE(builder, GAS_ERROR_DUPLICATE, "there are two sockets named '%s'",
                               socket->name);
        if (!gasi_roster_need(builder, &skeleton->joints, socket->joint, &places[name].joint))
            return false;
        given[name] = true;
        places[name].offset = gas_transform_or_default(socket->offset);
        places[name].offset.rotation = gas_quat_normalize(places[name].offset.rotation);
    }
    return true;
}

bool gasi_build_sockets(gasi_builder *builder, gas_animator *animator,
                        const gas_animator_desc *desc) {
    const gas_clip_set_desc *sets = desc->clip_sets.items;
    bool has_any = false;
    for (size_t i = 0; i < desc->clip_sets.count; i++)
        has_any |= sets[i].sockets.count > 0;
    if (!has_any) return true;
    gasi_set_sockets *all = animator->sockets = gasi_build_keep(builder, 1, sizeof *all);
    if (!all || !gasi_roster_begin(builder, &all->names, "socket", GAS_MAX_ANIMATOR_ITEMS))
        return false;
    for (size_t i = 0; i < desc->clip_sets.count; i++) {
        GASI_BUILD_AT(builder, sets[i]);
        if (!add_names(builder, &all->names, &sets[i])) return false;
    }
    all->places =
        gasi_build_keep(builder, desc->clip_sets.count * all->names.count, sizeof *all->places);
    for (size_t i = 0; all->places && i < desc->clip_sets.count; i++) {
        GASI_BUILD_AT(builder, sets[i]);
        if (!add_places(builder, animator, (int)i, &sets[i])) return false;
    }
    return all->places != NULL;
}

/* ---- Finding ---- */

bool gasi_find_socket(const gas_animator *animator, const char *name, gasi_socket_ref *found,
                      gas_error *error) {
    const gasi_roster *of_sets = animator->sockets ? &animator->sockets->names : NULL;
    *found = (gasi_socket_ref){gasi_roster_find(of_sets, gasi_slice_of(name), NULL),
                               gas_find_socket(animator->skeleton, name, NULL)};
    if (found->of_sets >= 0 || found->of_skeleton >= 0) return true;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    gasi_nearest_offer_map(&nearest, &animator->skeleton->socket_names.map);
    if (of_sets) gasi_nearest_offer_map(&nearest, &of_sets->map);
    gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME,
                   "neither a clip set nor the skeleton has a socket '%.*s'%s",
                   GASI_SHOW(gasi_slice_of(name)), gasi_nearest_hint(&nearest).text);
    return false;
}

gasi_socket gasi_socket_in(const gas_animator *animator, gasi_socket_ref socket, int set) {
    if (socket.of_sets >= 0) return sockets_of(animator, set)[socket.of_sets];
    if (socket.of_skeleton >= 0) return animator->skeleton->sockets[socket.of_skeleton];
    return (gasi_socket){GAS_NO_INDEX, gas_transform_identity()};
}

static gas_matrix matrix_of(const gas_pose *pose, gasi_socket socket) {
    const gas_matrix joint = gas_pose_joint_matrix(pose, socket.joint);
    const gas_matrix offset = gas_matrix_from_transform(socket.offset);
    return gas_matrix_multiply(&joint, &offset);
}

/* The same place, relative to another joint. */
static gas_transform offset_from(const gas_pose *pose, int joint, gasi_socket socket) {
    if (joint == socket.joint) return socket.offset;
    gas_matrix back = gas_pose_joint_matrix(pose, joint);
    gas_matrix_invert(&back, &back);
    const gas_matrix place = matrix_of(pose, socket);
    const gas_matrix offset = gas_matrix_multiply(&back, &place);
    return gas_matrix_to_transform(&offset);
}

float gasi_place_socket(gasi_socket *place, const gas_pose *pose, const gas_animation *animation,
                        const gas_animator *animator, gasi_socket_ref socket) {
    float weights[GASI_STACK_DEPTH];
    float total = 0;
    gasi_stack_weights(&animation->sets, animation->now, weights);
    for (int64_t i = 0; i < animation->sets.count; i++) {
        const gasi_socket next =
            gasi_socket_in(animator, socket, (int)animation->sets.entries[i].index);
        /* A set that has only now been linked has the socket, though with no weight. */
        if (next.joint < 0 || (weights[i] == 0 && i + 1 < animation->sets.count)) continue;
        if (total > 0)
            place->offset = gas_transform_lerp(place->offset, offset_from(pose, place->joint, next),
                                               weights[i] / (total + weights[i]));
        else
            *place = next;
        total += weights[i];
    }
    return total > 0.99999F ? 1 : total;
}

gas_status gasi_check_posed(const gas_pose *pose, const gas_animation *animation,
                            const gas_animator *animator, gas_error *error) {
    if (!gasi_belongs(animator, animation)) return gasi_check_animation(animator, animation, error);
    if (pose && pose->skeleton != animator->skeleton)
        return gasi_set_error(error, GAS_ERROR_MISMATCH,
                              "the pose is of another skeleton than the animator");
    return gasi_check_whole_pose(pose, error);
}

gas_status gas_animation_socket(gas_matrix *matrix, const gas_pose *pose,
                                const gas_animation *animation, const gas_animator *animator,
                                const char *name, gas_error *error) {
    if (!matrix) return gasi_set_error(error, GAS_ERROR_NULL, "the matrix is null");
    *matrix = gas_matrix_identity();
    const gas_status status = gasi_check_posed(pose, animation, animator, error);
    if (status != GAS_OK) return status;
    gasi_socket_ref socket;
    if (!gasi_find_socket(animator, name, &socket, error)) return GAS_ERROR_UNKNOWN_NAME;
    gasi_socket place = {.joint = GAS_NO_INDEX};
    gasi_place_socket(&place, pose, animation, animator, socket);
    if (place.joint < 0)
        return gasi_set_error(error, GAS_REFUSED, "no clip set that is linked has socket '%s'",
                              name);
    const gas_matrix found = matrix_of(pose, place);
    if (gas_matrix_is_finite(&found)) *matrix = found;
    return GAS_OK;
}
