/* libgaskit-content: skeletons, skins and clips from glTF 2.0, as .gltf or .glb.
 *
 * A file is read into descriptors. Add your sockets, notifies and root motion to them, and create.
 * What they point to lasts until the gas_gltf is destroyed.
 *
 * The skeleton has each node that is a skin's joint or is animated, and their ancestors, parents
 * first. Any other named child of one becomes a socket. A node with no name is "node#3" and an
 * animation "animation#3", by its index, and a name that is taken gets "#3" added. Meshes, images
 * and morph weights are passed over, but a clip lasts as long as the longest of all its channels.
 */
#ifndef GASKIT_GLTF_H
#define GASKIT_GLTF_H

#include "poses.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A file that has been read. */
typedef struct gas_gltf gas_gltf;

/* How to read a file. Zeroed, it uses the file system and malloc. */
typedef struct gas_gltf_desc {
    gas_allocator allocator; /* Of all but the JSON tree, which lasts only during the call. */
    /* Reads the file and its buffers in place of the file system. The bytes need last only until
     * the next call. Returns false if there is no such file. */
    bool (*read_file)(const char *path, const void **bytes, size_t *size, void *user);
    void *user;
} gas_gltf_desc;

/* `desc` may be NULL. Returns NULL on failure, with an error that names the place in the file. */
GAS_API gas_gltf *gas_gltf_load(const char *path, const gas_gltf_desc *desc, gas_error *error);
/* From memory. `name` stands for the path: buffers that are files are looked for beside it. */
GAS_API gas_gltf *gas_gltf_read(const void *bytes, size_t length, const char *name,
                                const gas_gltf_desc *desc, gas_error *error);
/* Takes NULL too. The descriptors that it has filled in cannot be used afterwards. */
GAS_API void gas_gltf_destroy(gas_gltf *gltf);

/* Fills in the descriptor. If the file has no skeleton, it zeroes that and returns false. */
GAS_API bool gas_gltf_skeleton(const gas_gltf *gltf, gas_skeleton_desc *desc);
/* Fills in the descriptor. If there is no such clip, it zeroes that and returns false. */
GAS_API bool gas_gltf_clip(const gas_gltf *gltf, int clip, gas_clip_desc *desc);

/* Clips and skins have the indices that they have in the file. */
GAS_API size_t gas_gltf_clip_count(const gas_gltf *gltf);
/* The index of the animation of that name. Otherwise GAS_NO_INDEX, and an error. */
GAS_API int gas_gltf_find_clip(const gas_gltf *gltf, const char *name, gas_error *error);
/* NULL past the end. */
GAS_API const gas_skin *gas_gltf_skin(const gas_gltf *gltf, int skin);
/* The file's node for a joint, or GAS_NO_INDEX. */
GAS_API int gas_gltf_node_of(const gas_gltf *gltf, int joint);
/* The joint for one of the file's nodes, or GAS_NO_INDEX. */
GAS_API int gas_gltf_joint_of(const gas_gltf *gltf, int node);

#ifdef __cplusplus
}
#endif
#endif
