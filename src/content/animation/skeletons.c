/* Skeletons, and the hitbox sets on them. */
#include "content/animation/parts.h"

/* Modelling programs write names such as mixamorig:Hips and Armature|Hand. */
static void read_part_name(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_rig_name(reading, node, field);
    const bool is_deliberate = node->quoted || strpbrk(node->text, ":|");
    gasi_check_punctuation(reading, node, is_deliberate ? GASI_QUOTED_ITEM : GASI_BARE_ITEM);
}

GASI_LIST_READER(read_joints, gas_joint_desc, "a joint",
                 GASI_KEY_OF(gas_joint_desc, name, read_part_name),
                 GASI_KEY_OF(gas_joint_desc, parent, gasi_read_rig_name),
                 GASI_KEY_AS("translation", gas_joint_desc, rest.translation, gasi_read_vector),
                 GASI_KEY_AS("rotation", gas_joint_desc, rest.rotation, gasi_read_turn),
                 GASI_KEY_AS("scale", gas_joint_desc, rest.scale, gasi_read_vector),
                 GASI_KEY_OF(gas_joint_desc, collapsed, gasi_read_bool))

GASI_LIST_READER(read_sockets, gas_socket_desc, "a socket",
                 GASI_KEY_OF(gas_socket_desc, name, read_part_name),
                 GASI_KEY_OF(gas_socket_desc, joint, gasi_read_rig_name),
                 GASI_KEY_AS("translation", gas_socket_desc, offset.translation, gasi_read_vector),
                 GASI_KEY_AS("rotation", gas_socket_desc, offset.rotation, gasi_read_turn),
                 GASI_KEY_AS("scale", gas_socket_desc, offset.scale, gasi_read_vector))

typedef struct skeleton {
    gas_skeleton_desc desc;
    const gasi_yaml *gltf;
} skeleton;

static GASI_CONTENT_MAP(SKELETON, "a skeleton", GASI_KEY_OF(skeleton, gltf, gasi_read_yaml),
                        GASI_KEY_AS("joints", skeleton, desc.joints, read_joints),
                        GASI_KEY_AS("sockets", skeleton, desc.sockets, read_sockets));

/* The content's sockets come first, so that a problem in one is counted as the file has it. */
static bool import_skeleton(gasi_loader *loader, skeleton *given) {
    gas_skeleton_desc *desc = &given->desc;
    gas_skeleton_desc model;
    if (desc->joints.count)
        return gasi_complain(&loader->reading, given->gltf, GAS_ERROR_INVALID,
                             "a skeleton has `gltf` or `joints`, not both");
    if (!gas_gltf_skeleton(gasi_read_model(loader, given->gltf), &model)) return false;
    const size_t own = desc->sockets.count;
    gas_socket_desc *sockets =
        gasi_take(&loader->reading, own + model.sockets.count, sizeof *sockets);
    if (!sockets) return false;
    for (size_t i = 0; i < own + model.sockets.count; i++)
        sockets[i] = i < own ? desc->sockets.items[i] : model.sockets.items[i - own];
    desc->joints = model.joints;
    desc->sockets.items = sockets;
    desc->sockets.count += model.sockets.count;
    return true;
}

void gasi_read_skeleton(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    skeleton given = {.desc = {.name = name}};
    if (!gasi_read_rig_map(loader, value, &SKELETON, &given)) return;
    if (given.gltf && !import_skeleton(loader, &given)) {
        loader->incomplete = true;
        return;
    }
    gasi_note_place(loader, GAS_KIND_SKELETON, name, key, value, false);
    gas_define_skeleton(loader->defs, &given.desc);
}

#define HITBOX(member, reader) GASI_KEY_OF(gas_hitbox_desc, member, reader)
GASI_LIST_READER(read_hitboxes, gas_hitbox_desc, "a hitbox", HITBOX(joint, gasi_read_rig_name),
                 HITBOX(name, read_part_name),
                 GASI_CHOICE(gas_hitbox_desc, shape, "sphere, capsule, box"),
                 HITBOX(radius, gasi_read_float), HITBOX(centre, gasi_read_vector),
                 HITBOX(end, gasi_read_vector), HITBOX(half_size, gasi_read_vector),
                 HITBOX(rotation, gasi_read_turn))

static GASI_CONTENT_MAP(HITBOX_SET, "a hitbox set",
                        GASI_KEY_OF(gas_hitbox_set_desc, skeleton, gasi_read_name),
                        GASI_KEY_OF(gas_hitbox_set_desc, hitboxes, read_hitboxes),
                        GASI_KEY_OF(gas_hitbox_set_desc, steps, gasi_read_positive));

void gasi_read_hitbox_set(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gas_hitbox_set_desc set = {.name = name};
    if (!gasi_read_rig_map(loader, value, &HITBOX_SET, &set)) return;
    gasi_note_place(loader, GAS_KIND_HITBOX_SET, name, key, value, false);
    gas_define_hitbox_set(loader->defs, &set);
}
