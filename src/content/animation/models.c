/* The glTF files that content names. Each is read once in a load. */
#include "content/animation/parts.h"

typedef struct gasi_model {
    const char *path;
    const gas_gltf *gltf; /* NULL if it could not be read. */
    struct gasi_model *next;
} gasi_model;

static void *take(size_t size, void *loader) {
    return gasi_arena_take(&((gasi_loader *)loader)->reading.arena, size);
}

static void leave(void *block, size_t size, void *loader) {
    (void)block, (void)size, (void)loader;
}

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
    const gas_gltf_desc desc = {{take, leave, loader}, fetch, loader};
    *model = (gasi_model){path, gas_gltf_load(path, &desc, &error), loader->models};
    loader->models = model;
    if (!model->gltf) gasi_complain(&loader->reading, node, error.status, "%s", error.message);
    return model->gltf;
}

const gas_gltf *gasi_read_model(gasi_loader *loader, const gasi_yaml *path) {
    const char *whole = gasi_path_at(loader, path);
    const gas_gltf *gltf = whole ? find_or_read(loader, whole, path) : NULL;
    if (!gltf) loader->incomplete = true;
    return gltf;
}
