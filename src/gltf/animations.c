/* Animations, as descriptors of clips. */
#include "gltf/reader.h"

static const char *const PATHS[] = {"translation", "rotation", "scale"};

/* KHR_animation_pointer can name a node's part as "/nodes/3/rotation". */
static bool follow_pointer(gasi_gltf_reader *reader, const json_t *target, size_t *node,
                           gas_joint_part *part) {
    const json_t *extension =
        json_object_get(json_object_get(target, "extensions"), "KHR_animation_pointer");
    const char *pointer = gasi_gltf_text(json_object_get(extension, "pointer"));
    if (!pointer || strncmp(pointer, "/nodes/", 7) != 0) return true;
    size_t index = 0;
    for (pointer += 7; *pointer >= '0' && *pointer <= '9' && index < reader->gltf->node_count;
         pointer++)
        index = index * 10 + (size_t)(*pointer - '0');
    if (index >= reader->gltf->node_count)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "its pointer is past the last node");
    for (size_t i = 0; *pointer == '/' && i < GASI_COUNT(PATHS); i++) {
        if (strcmp(pointer + 1, PATHS[i]) != 0) continue;
        *node = index;
        *part = (gas_joint_part)i;
    }
    return true;
}

bool gasi_gltf_target(gasi_gltf_reader *reader, const json_t *channel, size_t *node,
                      gas_joint_part *part) {
    const json_t *target = json_object_get(channel, "target");
    const json_t *path = json_object_get(target, "path");
    const json_t *index = json_object_get(target, "node");
    *node = SIZE_MAX;
    *part = GAS_JOINT_TRANSLATION;
    if (!json_is_string(path))
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "it needs a 'target' with a 'path'");
    if (!index) return follow_pointer(reader, target, node, part);
    for (size_t i = 0; i < GASI_COUNT(PATHS); i++) {
        *part = (gas_joint_part)i;
        if (gasi_gltf_is(path, PATHS[i]))
            return gasi_gltf_follow(reader, index, "node", reader->root, "nodes", node) != NULL;
    }
    return gasi_gltf_is(path, "weights") || json_object_get(target, "extensions") ||
           GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                          "its path must be translation, rotation, scale or weights");
}

static bool check_times(gasi_gltf_reader *reader, gasi_gltf_numbers *times) {
    for (size_t key = 0; !times->are_times && key < times->count; key++) {
        if (times->values[key] < 0 || times->values[key] > GAS_MAX_CLIP_SECONDS)
            return GASI_GLTF_FAIL(reader, GAS_ERROR_BAD_NUMBER,
                                  "the time of key %zu must be from 0 to %d s", key,
                                  GAS_MAX_CLIP_SECONDS);
        if (key && times->values[key] <= times->values[key - 1])
            return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                                  "the time of key %zu is not later than the one before", key);
    }
    return times->are_times = true;
}

static bool read_sampler(gasi_gltf_reader *reader, const json_t *sampler,
                         gas_joint_track_desc *track) {
    const json_t *shape = json_object_get(sampler, "interpolation");
    track->interpolation = gasi_gltf_is(shape, "STEP")          ? GAS_STEP
                           : gasi_gltf_is(shape, "CUBICSPLINE") ? GAS_CUBIC
                                                                : GAS_LINEAR;
    if (shape && track->interpolation == GAS_LINEAR && !gasi_gltf_is(shape, "LINEAR"))
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "its interpolation must be LINEAR, STEP or CUBICSPLINE");
    gasi_gltf_numbers *times = gasi_gltf_accessor(reader, sampler, "input", 1);
    if (!times || !check_times(reader, times)) return false;
    const gasi_gltf_numbers *values =
        gasi_gltf_accessor(reader, sampler, "output", track->part == GAS_JOINT_ROTATION ? 4 : 3);
    if (!values) return false;
    const size_t needed = times->count * (track->interpolation == GAS_CUBIC ? 3 : 1);
    if (values->count != needed)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "its %zu times need %zu values, not %zu",
                              times->count, needed, values->count);
    track->count = times->count;
    track->times = times->values;
    track->values = values->values;
    return true;
}

static const json_t *sampler_of(gasi_gltf_reader *reader, const json_t *animation, size_t index,
                                const json_t *channel) {
    size_t sampler_index;
    const json_t *sampler = gasi_gltf_follow(reader, json_object_get(channel, "sampler"), "sampler",
                                             animation, "samplers", &sampler_index);
    gasi_gltf_at(reader, "animations[%zu].samplers[%zu]", index, sampler_index);
    return sampler;
}

/* A channel that moves no joint, such as a face's morph weights, still counts toward the length. */
static bool read_length(gasi_gltf_reader *reader, const json_t *sampler, float *seconds) {
    const gasi_gltf_numbers *times = gasi_gltf_accessor(reader, sampler, "input", 1);
    if (!times) return false;
    const float last = times->values[times->count - 1];
    if (last > *seconds) *seconds = last;
    return last <= GAS_MAX_CLIP_SECONDS ||
           GASI_GLTF_FAIL(reader, GAS_ERROR_BAD_NUMBER, "its last key is past %d s",
                          GAS_MAX_CLIP_SECONDS);
}

/* A clip lasts until its last key by default, so it is given a duration only to last longer. */
static void set_duration(gas_clip_desc *clip, float seconds) {
    for (size_t i = 0; i < clip->tracks.count; i++) {
        const gas_joint_track_desc *track = &clip->tracks.items[i];
        if (track->times[track->count - 1] >= seconds) return;
    }
    clip->duration = gas_seconds(seconds);
}

/* `moved_by` holds, for each part of each joint, the last animation that moved it, from 1. */
static bool read_channels(gasi_gltf_reader *reader, const json_t *animation, size_t index,
                          size_t *moved_by) {
    gas_gltf *gltf = reader->gltf;
    gas_clip_desc *clip = &gltf->clips[index];
    const json_t *channels = json_object_get(animation, "channels");
    gas_joint_track_desc *tracks =
        gasi_gltf_take(reader, &gltf->arena, json_array_size(channels), sizeof *tracks);
    if (!tracks) return false;
    clip->tracks.items = tracks;
    clip->tracks.stride = sizeof *tracks;
    float seconds = 0;
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        gas_joint_track_desc *track = &tracks[clip->tracks.count];
        size_t node;
        gasi_gltf_at(reader, "animations[%zu].channels[%zu]", index, i);
        if (!gasi_gltf_target(reader, channel, &node, &track->part)) return false;
        if (node == SIZE_MAX) {
            const json_t *sampler = sampler_of(reader, animation, index, channel);
            if (!sampler || !read_length(reader, sampler, &seconds)) return false;
            continue;
        }
        const size_t joint = (size_t)gltf->joints[node];
        if (moved_by[3 * joint + track->part] == index + 1)
            return GASI_GLTF_FAIL(reader, GAS_ERROR_DUPLICATE,
                                  "the %s of nodes[%zu] already has a channel", PATHS[track->part],
                                  node);
        moved_by[3 * joint + track->part] = index + 1;
        const json_t *sampler = sampler_of(reader, animation, index, channel);
        if (!sampler || !read_sampler(reader, sampler, track)) return false;
        track->joint = gltf->skeleton.joints.items[joint].name;
        clip->tracks.count++;
    }
    set_duration(clip, seconds);
    return true;
}

bool gasi_gltf_animations(gasi_gltf_reader *reader) {
    gas_gltf *gltf = reader->gltf;
    size_t *moved_by =
        gasi_gltf_take(reader, &reader->scratch, 3 * gltf->skeleton.joints.count, sizeof *moved_by);
    gltf->clips = gasi_gltf_take(reader, &gltf->arena, gltf->clip_count, sizeof *gltf->clips);
    gasi_name_map names = {0};
    bool read = moved_by && gltf->clips;
    for (size_t i = 0; read && i < gltf->clip_count; i++) {
        const json_t *animation = json_array_get(json_object_get(reader->root, "animations"), i);
        gasi_gltf_at(reader, "animations[%zu]", i);
        gltf->clips[i].name = gasi_gltf_name(reader, &names, animation, "animation", i);
        read = gltf->clips[i].name && read_channels(reader, animation, i, moved_by);
    }
    gasi_name_map_free(&names, &gltf->memory);
    return read;
}
