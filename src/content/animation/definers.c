/* Animation's definitions, and the glTF files that skeletons and clips may come from.
 *
 * One that is misread is not defined, and the check at the end of the load is then left out. It
 * would blame all that is built on it, as a montage's sections for a clip that has lost its length.
 */
#include "content/sections.h"

#include <gaskit/animation_defs.h>
#include <gaskit/gltf.h>

/* ---- glTF files. Each is read once in a load. ---- */

typedef struct gasi_model {
    const char *path;
    const gas_gltf *gltf; /* NULL if it could not be read. */
    struct gasi_model *next;
} gasi_model;

static bool fetch(const char *path, const void **bytes, size_t *size, void *user) {
    gasi_loader *loader = user;
    gasi_slice read = {NULL, 0};
    gas_error error;
    if (loader->desc.on_file) loader->desc.on_file(path, loader->desc.user);
    const bool found = gasi_fetch_file(loader, path, &read, &error);
    *bytes = read.text;
    *size = read.length;
    return found;
}

static const gas_gltf *find_or_read(gasi_loader *loader, const char *path, const gasi_yaml *node) {
    for (const gasi_model *known = loader->models; known; known = known->next)
        if (strcmp(known->path, path) == 0) return known->gltf;
    gasi_model *model = gasi_take(&loader->reading, 1, sizeof *model);
    if (!model) return NULL;
    gas_error error;
    const gas_gltf_desc desc = {gasi_arena_allocator(&loader->reading.arena), fetch, loader};
    *model = (gasi_model){path, gas_gltf_load(path, &desc, &error), loader->models};
    loader->models = model;
    if (!model->gltf) gasi_complain(&loader->reading, node, error.status, "%s", error.message);
    return model->gltf;
}

/* The file at the path in this node, which lasts as long as the load. NULL on failure. */
static const gas_gltf *read_model(gasi_loader *loader, const gasi_yaml *path) {
    const char *whole = gasi_path_at(loader, path);
    return whole ? find_or_read(loader, whole, path) : NULL;
}

/* The content's sockets come first, so that a problem in one is counted as the file has it. */
static bool import_skeleton(gasi_loader *loader, const gasi_entry *entry, gas_skeleton_desc *desc) {
    const gasi_yaml *path = gasi_member(entry->value, "gltf");
    if (!path) return true;
    if (desc->joints.count)
        return gasi_complain(&loader->reading, path, GAS_ERROR_INVALID,
                             "a skeleton has `gltf` or `joints`, not both");
    gas_skeleton_desc model;
    if (!gas_gltf_skeleton(read_model(loader, path), &model)) return false;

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

static bool import_clip(gasi_loader *loader, const gasi_entry *entry, gas_clip_desc *desc) {
    gasi_reading *reading = &loader->reading;
    const gasi_yaml *path = gasi_member(entry->value, "gltf");
    if (!path) return true;
    if (desc->tracks.count)
        return gasi_complain(reading, path, GAS_ERROR_INVALID,
                             "a clip has `gltf` or `tracks`, not both");
    const gasi_yaml *animation = gasi_member(entry->value, "animation");
    const char *name = desc->name;
    if (animation) {
        const gasi_key *row = gasi_find_key(entry->section->keys, "animation", &(size_t){0});
        gasi_read_plain_value(reading, row, animation, (void *)&name);
    }
    const gas_gltf *gltf = name ? read_model(loader, path) : NULL;
    if (!gltf) return false;

    gas_clip_desc model;
    gas_error error;
    if (!gas_gltf_clip(gltf, gas_gltf_find_clip(gltf, name, &error), &model))
        return gasi_complain(reading, animation ? animation : entry->key, error.status, "%s: %s",
                             path->text, error.message);
    desc->tracks = model.tracks;
    if (!desc->duration) desc->duration = model.duration;
    return true;
}

/* ---- Definitions ---- */

void gasi_read_skeleton(gasi_loader *loader, const gasi_entry *entry) {
    gas_skeleton_desc desc = {0};
    if (!gasi_read_definition(loader, entry, &desc) || !import_skeleton(loader, entry, &desc) ||
        gas_define_skeleton(loader->defs, &desc) != GAS_OK)
        loader->incomplete = true;
}

void gasi_read_clip(gasi_loader *loader, const gasi_entry *entry) {
    gas_clip_desc desc = {0};
    if (!gasi_read_definition(loader, entry, &desc) || !import_clip(loader, entry, &desc) ||
        gas_define_clip(loader->defs, &desc) != GAS_OK)
        loader->incomplete = true;
}

#define DEFINER(kind)                                                                              \
    void gasi_read_##kind(gasi_loader *loader, const gasi_entry *entry) {                          \
        gas_##kind##_desc desc = {0};                                                              \
        if (!gasi_read_definition(loader, entry, &desc) ||                                         \
            gas_define_##kind(loader->defs, &desc) != GAS_OK)                                      \
            loader->incomplete = true;                                                             \
    }
DEFINER(animator)
DEFINER(clip_set)
DEFINER(montage)
DEFINER(hitbox_set)
