/* Choosing the nodes that are joints, and putting parents first. */
#include "gltf/reader.h"

#include <math.h>

typedef struct tree {
    gasi_gltf_reader *reader;
    const json_t *nodes;
    int *parents;
    bool *kept;
    size_t kept_count;
    gas_joint_desc *joints;
    gasi_name_map names;
} tree;

static bool follow_node(tree *scene, const json_t *value, const char *what, size_t *node) {
    return gasi_gltf_follow(scene->reader, value, what, scene->reader->root, "nodes", node) != NULL;
}

static bool find_parents(tree *scene) {
    gasi_gltf_reader *reader = scene->reader;
    for (size_t node = 0; node < reader->gltf->node_count; node++) {
        const json_t *children;
        gasi_gltf_at(reader, "nodes[%zu]", node);
        if (!gasi_gltf_list(reader, json_array_get(scene->nodes, node), "children", &children))
            return false;
        for (size_t i = 0, child; i < json_array_size(children); i++) {
            if (!follow_node(scene, json_array_get(children, i), "children", &child)) return false;
            if (scene->parents[child] >= 0)
                return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                                      "nodes[%zu] is already a child of nodes[%d]", child,
                                      scene->parents[child]);
            scene->parents[child] = (int)node;
        }
    }
    return true;
}

/* Walks up from each node, marking the way. Meeting the same walk's mark again is a cycle. */
static bool check_for_cycles(tree *scene) {
    gasi_gltf_reader *reader = scene->reader;
    size_t *walks =
        gasi_gltf_take(reader, &reader->scratch, reader->gltf->node_count, sizeof *walks);
    for (size_t walk = 1; walks && walk <= reader->gltf->node_count; walk++) {
        int node = (int)walk - 1;
        for (; node >= 0 && !walks[node]; node = scene->parents[node])
            walks[node] = walk;
        if (node < 0 || walks[node] != walk) continue;
        gasi_gltf_at(reader, "nodes[%d]", node);
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "it is its own ancestor, in a cycle of children");
    }
    return walks != NULL;
}

static void keep(tree *scene, size_t wanted) {
    for (int node = (int)wanted; node >= 0 && !scene->kept[node]; node = scene->parents[node]) {
        scene->kept[node] = true;
        scene->kept_count++;
    }
}

static bool keep_used(tree *scene) {
    gasi_gltf_reader *reader = scene->reader;
    const json_t *list;
    size_t node;
    for (size_t skin = 0; skin < reader->gltf->skin_count; skin++) {
        gasi_gltf_at(reader, "skins[%zu]", skin);
        if (!gasi_gltf_list(reader, json_array_get(json_object_get(reader->root, "skins"), skin),
                            "joints", &list))
            return false;
        for (size_t i = 0; i < json_array_size(list); i++) {
            if (!follow_node(scene, json_array_get(list, i), "joints", &node)) return false;
            keep(scene, node);
        }
    }
    for (size_t clip = 0; clip < reader->gltf->clip_count; clip++) {
        gasi_gltf_at(reader, "animations[%zu]", clip);
        if (!gasi_gltf_list(reader,
                            json_array_get(json_object_get(reader->root, "animations"), clip),
                            "channels", &list))
            return false;
        for (size_t i = 0; i < json_array_size(list); i++) {
            gas_joint_part part;
            gasi_gltf_at(reader, "animations[%zu].channels[%zu]", clip, i);
            if (!gasi_gltf_target(reader, json_array_get(list, i), &node, &part)) return false;
            if (node != SIZE_MAX) keep(scene, node);
        }
    }
    gasi_gltf_at(reader, "nodes");
    if (!scene->kept_count)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "none is a skin's joint or is animated, so there is no skeleton");
    return scene->kept_count <= GAS_MAX_JOINTS ||
           GASI_GLTF_FAIL(reader, GAS_ERROR_LIMIT, "%zu joints are past the limit of %d",
                          scene->kept_count, GAS_MAX_JOINTS);
}

static bool read_transform(gasi_gltf_reader *reader, const json_t *node, gas_transform *transform) {
    float at[3] = {0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    gas_matrix matrix = gas_matrix_identity();
    if (!gasi_gltf_floats(reader, node, "translation", at, 3) ||
        !gasi_gltf_floats(reader, node, "rotation", turn, 4) ||
        !gasi_gltf_floats(reader, node, "scale", scale, 3) ||
        !gasi_gltf_floats(reader, node, "matrix", matrix.m, 16))
        return false;
    *transform = (gas_transform){{at[0], at[1], at[2]},
                                 {turn[0], turn[1], turn[2], turn[3]},
                                 {scale[0], scale[1], scale[2]}};
    if (json_object_get(node, "matrix")) *transform = gas_matrix_to_transform(&matrix);
    return fmaxf(fabsf(transform->scale.x), fmaxf(transform->scale.y, transform->scale.z)) <=
               GAS_MAX_POSE_VALUE ||
           GASI_GLTF_FAIL(reader, GAS_ERROR_BAD_NUMBER, "its scale is past the limit of 1e9");
}

static bool add_joint(tree *scene, int node) {
    gas_gltf *gltf = scene->reader->gltf;
    const json_t *object = json_array_get(scene->nodes, (size_t)node);
    const size_t index = gltf->skeleton.joints.count++;
    gas_joint_desc *joint = &scene->joints[index];
    gltf->nodes[index] = node;
    gltf->joints[node] = (int)index;
    gasi_gltf_at(scene->reader, "nodes[%d]", node);
    joint->name = gasi_gltf_name(scene->reader, &scene->names, object, "node", (size_t)node);
    joint->parent =
        scene->parents[node] < 0 ? NULL : scene->joints[gltf->joints[scene->parents[node]]].name;
    joint->collapsed = true;
    return joint->name && read_transform(scene->reader, object, &joint->rest);
}

/* In the file's order, but for ancestors that it lists late. */
static bool add_joints(tree *scene) {
    gasi_gltf_reader *reader = scene->reader;
    gas_gltf *gltf = reader->gltf;
    int *waiting = gasi_gltf_take(reader, &reader->scratch, scene->kept_count, sizeof(int));
    gltf->nodes = gasi_gltf_take(reader, &gltf->arena, scene->kept_count, sizeof(int));
    gltf->skeleton.joints.items = scene->joints =
        gasi_gltf_take(reader, &gltf->arena, scene->kept_count, sizeof *scene->joints);
    gltf->skeleton.joints.stride = sizeof *scene->joints;
    if (!waiting || !gltf->nodes || !scene->joints) return false;
    for (size_t first = 0; first < gltf->node_count; first++) {
        size_t count = 0;
        for (int node = (int)first; node >= 0 && scene->kept[node] && gltf->joints[node] < 0;
             node = scene->parents[node])
            waiting[count++] = node;
        while (count)
            if (!add_joint(scene, waiting[--count])) return false;
    }
    return true;
}

static bool add_sockets(tree *scene) {
    gasi_gltf_reader *reader = scene->reader;
    gas_gltf *gltf = reader->gltf;
    const size_t others = gltf->node_count - scene->kept_count;
    const size_t room = others < GAS_MAX_JOINTS ? others : GAS_MAX_JOINTS;
    gas_socket_desc *sockets = gasi_gltf_take(reader, &gltf->arena, room, sizeof *sockets);
    gltf->skeleton.sockets.items = sockets;
    gltf->skeleton.sockets.stride = sizeof *sockets;
    for (size_t node = 0; sockets && node < gltf->node_count; node++) {
        const json_t *object = json_array_get(scene->nodes, node);
        const int parent = scene->parents[node];
        if (scene->kept[node] || parent < 0 || !scene->kept[parent] ||
            !json_string_length(json_object_get(object, "name")))
            continue;
        gasi_gltf_at(reader, "nodes[%zu]", node);
        if (gltf->skeleton.sockets.count == room)
            return GASI_GLTF_FAIL(reader, GAS_ERROR_LIMIT, "the sockets are past the limit of %d",
                                  GAS_MAX_JOINTS);
        gas_socket_desc *socket = &sockets[gltf->skeleton.sockets.count++];
        socket->name = gasi_gltf_name(reader, &scene->names, object, "node", node);
        socket->joint = scene->joints[gltf->joints[parent]].name;
        if (!socket->name || !read_transform(reader, object, &socket->offset)) return false;
    }
    return sockets != NULL;
}

bool gasi_gltf_nodes(gasi_gltf_reader *reader) {
    gas_gltf *gltf = reader->gltf;
    tree scene = {.reader = reader, .nodes = json_object_get(reader->root, "nodes")};
    scene.parents = gasi_gltf_take(reader, &reader->scratch, gltf->node_count, sizeof(int));
    scene.kept = gasi_gltf_take(reader, &reader->scratch, gltf->node_count, sizeof(bool));
    gltf->joints = gasi_gltf_take(reader, &gltf->arena, gltf->node_count, sizeof(int));
    if (!scene.parents || !scene.kept || !gltf->joints) return false;
    for (size_t node = 0; node < gltf->node_count; node++)
        scene.parents[node] = gltf->joints[node] = GAS_NO_INDEX;
    const bool read = find_parents(&scene) && check_for_cycles(&scene) && keep_used(&scene) &&
                      add_joints(&scene) && add_sockets(&scene);
    gasi_name_map_free(&scene.names, &gltf->memory);
    return read;
}

static bool read_skin(gasi_gltf_reader *reader, const json_t *object, gas_skin *skin) {
    gas_gltf *gltf = reader->gltf;
    const json_t *nodes = json_object_get(object, "joints");
    const size_t count = json_array_size(nodes);
    if (!gasi_gltf_spend(reader, count, sizeof(gas_matrix))) return false;
    int *joints = gasi_gltf_take(reader, &gltf->arena, count, sizeof *joints);
    gas_matrix *binds = gasi_gltf_take(reader, &gltf->arena, count, sizeof *binds);
    if (!joints || !binds) return false;
    *skin = (gas_skin){count, joints, binds};
    for (size_t i = 0; i < count; i++) {
        joints[i] = gltf->joints[(size_t)json_number_value(json_array_get(nodes, i))];
        binds[i] = gas_matrix_identity();
    }
    if (!json_object_get(object, "inverseBindMatrices")) return true;
    const gasi_gltf_numbers *given = gasi_gltf_accessor(reader, object, "inverseBindMatrices", 16);
    if (!given) return false;
    if (given->count < count)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "it has %zu joints, but %zu inverse bind matrices", count,
                              given->count);
    memcpy(binds, given->values, count * sizeof *binds);
    return true;
}

bool gasi_gltf_skins(gasi_gltf_reader *reader) {
    gas_gltf *gltf = reader->gltf;
    gltf->skins = gasi_gltf_take(reader, &gltf->arena, gltf->skin_count, sizeof *gltf->skins);
    for (size_t i = 0; gltf->skins && i < gltf->skin_count; i++) {
        gasi_gltf_at(reader, "skins[%zu]", i);
        if (!read_skin(reader, json_array_get(json_object_get(reader->root, "skins"), i),
                       &gltf->skins[i]))
            return false;
    }
    return gltf->skins != NULL;
}
