/* What the parts of the glTF reader share. The first problem ends the reading: a function reports
 * it at the current place, and returns false or NULL. */
#ifndef GASI_GLTF_READER_H
#define GASI_GLTF_READER_H

#include "core/names.h"
#include "core/problems.h"

#include <gaskit/gltf.h>

#include <jansson.h>

struct gas_gltf {
    gasi_memory memory;
    gasi_arena arena;
    gas_skeleton_desc skeleton;
    int *nodes;  /* Of each joint. */
    int *joints; /* Of each node. */
    size_t node_count;
    gas_clip_desc *clips;
    size_t clip_count;
    gas_skin *skins;
    size_t skin_count;
};

typedef struct gasi_gltf_numbers {
    const float *values; /* Finite. */
    size_t count;        /* Of elements. */
    size_t width;
    bool are_times; /* They have been checked as a sampler's input. */
} gasi_gltf_numbers;

typedef struct gasi_gltf_reader {
    gas_gltf *gltf;
    gas_gltf_desc desc;
    const char *name;
    gasi_arena scratch;
    gasi_problems problems;
    char place[96];
    const json_t *root;
    gasi_slice chunk;             /* The binary one of a .glb. */
    gasi_slice *buffers;          /* Each is read when it is first needed... */
    gasi_gltf_numbers *accessors; /* ...and so is each of these. */
    size_t bytes;                 /* Of buffers and accessors so far. */
} gasi_gltf_reader;

/* ---- fields.c ---- */

void gasi_gltf_at(gasi_gltf_reader *reader, const char *format, ...) GASI_PRINTF(2, 3);
void gasi_gltf_report(gasi_gltf_reader *reader, gas_status status, const char *format, ...)
    GASI_PRINTF(3, 4);
#define GASI_GLTF_FAIL(...) (gasi_gltf_report(__VA_ARGS__), false)

/* Zeroed. */
void *gasi_gltf_take(gasi_gltf_reader *reader, gasi_arena *arena, size_t count, size_t item_size);
/* Counts toward the limit on what a file may unpack to. */
bool gasi_gltf_spend(gasi_gltf_reader *reader, size_t count, size_t item_size);

#define GASI_GLTF_REQUIRED SIZE_MAX
/* These take an absent key as `fallback`, as an empty list, or as leaving `numbers` as they are. */
bool gasi_gltf_size(gasi_gltf_reader *reader, const json_t *object, const char *key,
                    size_t fallback, size_t *size);
bool gasi_gltf_list(gasi_gltf_reader *reader, const json_t *object, const char *key,
                    const json_t **list);
bool gasi_gltf_floats(gasi_gltf_reader *reader, const json_t *object, const char *key,
                      float *numbers, size_t count);
/* Checks that `value`, which is called `what`, is the index of an object in a list of `owner`. */
const json_t *gasi_gltf_follow(gasi_gltf_reader *reader, const json_t *value, const char *what,
                               const json_t *owner, const char *list, size_t *index);
/* NULL if it is no string, or holds a zero character, at which C would cut it short. */
const char *gasi_gltf_text(const json_t *value);
bool gasi_gltf_is(const json_t *value, const char *text);
/* A name that is not yet in the map, to which it is added. */
const char *gasi_gltf_name(gasi_gltf_reader *reader, gasi_name_map *taken, const json_t *object,
                           const char *kind, size_t index);

/* ---- The rest, each in a file of its name ---- */

bool gasi_gltf_file(gasi_gltf_reader *reader, const char *path, gasi_slice *bytes);
bool gasi_gltf_buffer(gasi_gltf_reader *reader, size_t index, const json_t *buffer,
                      gasi_slice *bytes);
/* The accessor that `object` names under `key`. It leaves the place as it was. */
gasi_gltf_numbers *gasi_gltf_accessor(gasi_gltf_reader *reader, const json_t *object,
                                      const char *key, size_t width);
bool gasi_gltf_nodes(gasi_gltf_reader *reader);
bool gasi_gltf_skins(gasi_gltf_reader *reader);
bool gasi_gltf_animations(gasi_gltf_reader *reader);

/* The node and the part that a channel moves. `*node` is SIZE_MAX if it moves something else. */
bool gasi_gltf_target(gasi_gltf_reader *reader, const json_t *channel, size_t *node,
                      gas_joint_part *part);

#endif
