/* Clips, from a glTF file or from keys. */
#include "content/animation/parts.h"
#include "core/numbers.h"

typedef struct track {
    const char *joint;
    gas_interpolation interpolation;
    const gasi_yaml *parts[3];
} track;

static GASI_CONTENT_MAP(TRACK, "a track", GASI_KEY_OF(track, joint, gasi_read_rig_name),
                        GASI_KEY_AS("translation", track, parts[GAS_JOINT_TRANSLATION],
                                    gasi_read_yaml),
                        GASI_KEY_AS("rotation", track, parts[GAS_JOINT_ROTATION], gasi_read_yaml),
                        GASI_KEY_AS("scale", track, parts[GAS_JOINT_SCALE], gasi_read_yaml),
                        GASI_CHOICE(track, interpolation, "linear, step, cubic"));

/* A cubic key is a list of three values. */
static void read_key(gasi_reading *reading, const gasi_yaml *node, const gas_joint_track_desc *desc,
                     float *values) {
    const bool turns = desc->part == GAS_JOINT_ROTATION;
    gasi_value_reader *read = turns ? gasi_read_turn : gasi_read_vector;
    if (desc->interpolation != GAS_CUBIC) {
        read(reading, node, values);
    } else if (node->type == GASI_LIST && node->count == 3) {
        for (size_t i = 0; i < 3; i++)
            read(reading, node->items[i], values + i * (turns ? 4 : 3));
    } else {
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "a cubic key is [arriving tangent, value, leaving tangent]");
    }
}

static void read_keys(gasi_reading *reading, const gasi_yaml *node, gas_joint_track_desc *desc) {
    const size_t width = (size_t)(desc->part == GAS_JOINT_ROTATION ? 4 : 3) *
                         (desc->interpolation == GAS_CUBIC ? 3 : 1);
    if (!gasi_expect_map(reading, node, "keys, such as {0: [0, 0, 0], 0.5: [0, 1, 0]}")) return;
    float *times = gasi_take(reading, node->count, (1 + width) * sizeof(float));
    if (!times) return;
    float *values = times + node->count;
    for (size_t i = 0; i < node->count; i++) {
        const gasi_yaml *time = gasi_key_at(node, i);
        double seconds;
        if (gasi_parse_number(gasi_trim(gasi_slice_of(time->text)), &seconds) && seconds >= 0 &&
            seconds <= GAS_MAX_CLIP_SECONDS)
            times[i] = (float)seconds;
        else
            gasi_complain(reading, time, GAS_ERROR_BAD_NUMBER,
                          "a key's time is seconds from 0 to %d, not %s", GAS_MAX_CLIP_SECONDS,
                          gasi_describe(time).text);
        read_key(reading, gasi_value_at(node, i), desc, values + i * width);
    }
    desc->count = node->count;
    desc->times = times;
    desc->values = values;
}

static void read_track(gasi_reading *reading, const gasi_yaml *node, void *field) {
    track given = {NULL, GAS_LINEAR, {NULL}};
    const size_t before = reading->problems.count;
    gasi_read_map(reading, node, &TRACK, &given);
    if (reading->problems.count > before) return;
    if (!!given.parts[0] + !!given.parts[1] + !!given.parts[2] != 1) {
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "a track has one of translation, rotation and scale");
        return;
    }
    const gas_joint_part part = given.parts[0]   ? GAS_JOINT_TRANSLATION
                                : given.parts[1] ? GAS_JOINT_ROTATION
                                                 : GAS_JOINT_SCALE;
    *(gas_joint_track_desc *)field = (gas_joint_track_desc){
        .joint = given.joint, .part = part, .interpolation = given.interpolation};
    read_keys(reading, given.parts[part], field);
}

static void read_tracks(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_list(reading, node, sizeof(gas_joint_track_desc), read_track, field);
}

typedef struct clip {
    gas_clip_desc desc;
    const gasi_yaml *gltf;
    const char *animation;
} clip;

#define KEY(member, reader) GASI_KEY_OF(gas_clip_desc, member, reader)
static GASI_CONTENT_MAP(CLIP, "a clip", KEY(skeleton, gasi_read_name),
                        GASI_KEY_OF(clip, gltf, gasi_read_yaml),
                        GASI_KEY_OF(clip, animation, gasi_read_rig_name), KEY(tracks, read_tracks),
                        KEY(duration, gasi_read_span), KEY(notifies, gasi_read_notifies),
                        GASI_CHOICE(gas_clip_desc, additive, "none, local, mesh"),
                        GASI_KEY_AS("reference", gas_clip_desc, reference_name, gasi_read_name),
                        KEY(root_joint, gasi_read_rig_name), KEY(root_up, gasi_read_vector),
                        KEY(root_turns, gasi_read_bool));

static bool import_clip(gasi_loader *loader, clip *given, const gasi_yaml *key,
                        const gasi_yaml *value) {
    gasi_reading *reading = &loader->reading;
    const gasi_yaml *named = gasi_member(value, "animation");
    if (!given->gltf)
        return !named ||
               gasi_complain(reading, named, GAS_ERROR_INVALID,
                             "`animation` names one in a `gltf` file, which this clip lacks");
    if (given->desc.tracks.count)
        return gasi_complain(reading, given->gltf, GAS_ERROR_INVALID,
                             "a clip has `gltf` or `tracks`, not both");
    const gas_gltf *gltf = gasi_read_model(loader, given->gltf);
    gas_clip_desc model;
    gas_error error;
    if (!gltf) return false;
    if (!gas_gltf_clip(
            gltf, gas_gltf_find_clip(gltf, named ? given->animation : given->desc.name, &error),
            &model))
        return gasi_complain(reading, named ? named : key, error.status, "%s: %s",
                             given->gltf->text, error.message);
    given->desc.tracks = model.tracks;
    if (!given->desc.duration) given->desc.duration = model.duration;
    return true;
}

void gasi_read_clip(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    clip given = {.desc = {.name = name}};
    if (!gasi_read_rig_map(loader, value, &CLIP, &given) ||
        !import_clip(loader, &given, key, value)) {
        loader->incomplete = true;
        return;
    }
    gasi_note_place(loader, GAS_KIND_CLIP, name, key, value, false);
    if (gas_define_clip(loader->defs, &given.desc) != GAS_OK) loader->incomplete = true;
}
