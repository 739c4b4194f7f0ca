/* gaskit pose */
#include "core/numbers.h"
#include "core/text.h"
#include "tool/tool.h"

#include <gaskit/gltf.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct posed_model {
    const gas_skeleton *skeleton;
    const gas_clip *clip; /* NULL for the rest pose. */
    bool listed[GAS_MAX_JOINTS];
    gas_pose *pose;
    gas_matrix matrices[GAS_MAX_JOINTS];

    /* Those two belong to a content file's definitions, or have been made from a glTF file. */
    gas_defs *defs;
    gas_gltf *gltf;
    gas_skeleton *own_skeleton;
    gas_clip *own_clip;
} posed_model;

/* ---- A glTF file ---- */

/* Digits are an index, unless there is no such clip and one has them as its name. */
static int choose_clip(const gas_gltf *gltf, const char *asked, gas_error *error) {
    const size_t digits = strspn(asked, "0123456789");
    const unsigned long index =
        digits && !asked[digits] ? strtoul(asked, NULL, 10) : (unsigned long)-1;
    return index < gas_gltf_clip_count(gltf) ? (int)index : gas_gltf_find_clip(gltf, asked, error);
}

/* The skins' joints, and what the clip moves; with no clip, what any clip does. */
static void choose_joints(posed_model *model, int chosen) {
    const gas_skin *skin;
    gas_clip_desc clip;
    for (int index = 0; (skin = gas_gltf_skin(model->gltf, index)) != NULL; index++)
        for (size_t i = 0; i < skin->count; i++)
            model->listed[skin->joints[i]] = true;
    for (int index = 0; gas_gltf_clip(model->gltf, index, &clip); index++)
        for (size_t i = 0; (chosen < 0 || chosen == index) && i < clip.tracks.count; i++)
            model->listed[gas_find_joint(model->skeleton, clip.tracks.items[i].joint, NULL)] = true;
}

static int open_gltf(posed_model *model, const tool_arguments *arguments) {
    const char *path = arguments->operands[0];
    const char *asked = arguments->options[OPTION_CLIP];
    gas_error error;
    if (arguments->options[OPTION_SKELETON])
        return tool_error("--skeleton is for a content file; a glTF file has only one");
    model->gltf = gas_gltf_load(path, NULL, &error);
    if (!model->gltf) return tool_error("%s", error.message);
    const int chosen = asked ? choose_clip(model->gltf, asked, &error) : GAS_NO_INDEX;
    if (asked && chosen < 0)
        return tool_error("%s: %s (it has %zu, numbered from 0)", path, error.message,
                          gas_gltf_clip_count(model->gltf));

    gas_skeleton_desc skeleton;
    gas_clip_desc clip;
    gas_gltf_skeleton(model->gltf, &skeleton);
    model->skeleton = model->own_skeleton = gas_skeleton_create(&skeleton, &error);
    if (model->skeleton && gas_gltf_clip(model->gltf, chosen, &clip))
        model->clip = model->own_clip = gas_clip_create(model->skeleton, &clip, &error);
    if (!model->skeleton || (asked && !model->clip))
        return tool_error("%s: %s", path, error.message);
    choose_joints(model, chosen);
    return TOOL_OK;
}

/* ---- A content file ---- */

static bool is_content(const char *path) {
    const gasi_slice ending = gasi_slice_of(strrchr(path, '.'));
    return gasi_slice_is(ending, ".yaml") || gasi_slice_is(ending, ".yml") ||
           gasi_slice_is(ending, ".json");
}

/* The clip's own or, with no clip, the only one. NULL if there is no such skeleton. */
static const char *choose_skeleton(const gas_defs *defs, const char *clip) {
    const size_t count = gas_defs_count(defs, GAS_KIND_SKELETON);
    const gas_clip *own = clip ? gas_defs_clip(defs, clip, NULL) : NULL;
    for (size_t i = 0; i < count; i++) {
        const char *name = gas_name(defs, gas_defs_at(defs, GAS_KIND_SKELETON, i));
        if (count == 1 || (clip && gas_defs_clip_for(defs, name, clip, NULL) == own)) return name;
    }
    return NULL;
}

static int open_content(posed_model *model, const tool_arguments *arguments) {
    const char *path = arguments->operands[0];
    const char *clip = arguments->options[OPTION_CLIP];
    const char *skeleton = arguments->options[OPTION_SKELETON];
    gas_error error;
    model->defs = tool_load(&path, 1, &(gas_content_desc){.allow_native = true});
    if (!model->defs) return TOOL_BAD_INPUT;
    if (!skeleton) skeleton = choose_skeleton(model->defs, clip);
    if (!skeleton)
        return tool_error("%s: it has %zu skeletons, so --skeleton must name one", path,
                          gas_defs_count(model->defs, GAS_KIND_SKELETON));

    model->skeleton = gas_defs_skeleton(model->defs, skeleton, &error);
    if (model->skeleton && clip)
        model->clip = gas_defs_clip_for(model->defs, skeleton, clip, &error);
    if (!model->skeleton || (clip && !model->clip))
        return tool_error("%s: %s", path, error.message);
    for (size_t joint = 0; joint < gas_joint_count(model->skeleton); joint++)
        model->listed[joint] = true;
    return TOOL_OK;
}

/* ---- Posing and printing ---- */

/* An additive clip is shown on the rest pose. */
static bool make_pose(posed_model *model, gas_time time, gas_error *error) {
    model->pose = gas_pose_create(model->skeleton, error);
    gas_pose *sampled = model->pose ? gas_pose_create(model->skeleton, error) : NULL;
    if (!sampled) return false;
    if (model->clip) gas_pose_sample(sampled, model->clip, time, NULL);
    if (gas_pose_additive(sampled))
        gas_pose_add(model->pose, sampled, 1, NULL, NULL);
    else
        gas_pose_copy(model->pose, sampled, NULL);
    gas_pose_destroy(sampled);
    return gas_pose_to_model(model->matrices, GAS_MAX_JOINTS, model->pose, NULL, error) == GAS_OK;
}

static void print_line(const posed_model *model, int joint, const gas_matrix *matrix,
                       const char *name) {
    printf("%d", model->gltf ? gas_gltf_node_of(model->gltf, joint) : joint);
    /* Adding 0 turns -0 into 0. */
    for (size_t k = 0; k < 6; k++)
        printf("\t%s", gasi_format_number(matrix->m[k < 3 ? 12 + k : k - 3] + 0.0, 7).text);
    printf("\t%s\n", name);
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void print_listed(const posed_model *model) {
    int numbers[GAS_MAX_JOINTS];
    size_t count = 0;
    for (int joint = 0; (size_t)joint < gas_joint_count(model->skeleton); joint++)
        if (model->listed[joint])
            numbers[count++] = model->gltf ? gas_gltf_node_of(model->gltf, joint) : joint;
    qsort(numbers, count, sizeof *numbers, ascending);
    for (size_t i = 0; i < count; i++) {
        const int joint = model->gltf ? gas_gltf_joint_of(model->gltf, numbers[i]) : numbers[i];
        print_line(model, joint, &model->matrices[joint], gas_joint_name(model->skeleton, joint));
    }
}

/* A socket has the number of its joint. */
static bool print_named(const posed_model *model, const char *name, gas_error *error) {
    const gas_skeleton *skeleton = model->skeleton;
    const int joint = gas_find_joint(skeleton, name, error);
    const int socket = joint < 0 ? gas_find_socket(skeleton, name, NULL) : GAS_NO_INDEX;
    if (joint >= 0)
        print_line(model, joint, &model->matrices[joint], gas_joint_name(skeleton, joint));
    if (socket < 0) return joint >= 0;
    const gas_matrix matrix = gas_pose_socket_matrix(model->pose, socket);
    print_line(model, gas_socket_joint(skeleton, socket), &matrix,
               gas_socket_name(skeleton, socket));
    return true;
}

static bool print_chosen(const posed_model *model, const char *names, gas_error *error) {
    for (const char *rest = names; *rest; rest += *rest == ',') {
        char name[GAS_MAX_NAME_BYTES + 1];
        rest += strspn(rest, " ");
        const size_t length = strcspn(rest, ",");
        gasi_print(name, sizeof name, "%.*s", (int)length, rest);
        if (!print_named(model, name, error)) return false;
        rest += length;
    }
    return true;
}

static int show(posed_model *model, const tool_arguments *arguments, gas_time time) {
    const char *path = arguments->operands[0];
    const char *chosen = arguments->options[OPTION_JOINTS];
    gas_error error;
    const int status = (is_content(path) ? open_content : open_gltf)(model, arguments);
    if (status != TOOL_OK) return status;
    if (!make_pose(model, time, &error) || (chosen && !print_chosen(model, chosen, &error)))
        return tool_error("%s: %s", path, error.message);
    if (!chosen) print_listed(model);
    return TOOL_OK;
}

int tool_pose(const tool_arguments *arguments) {
    const char *time = arguments->options[OPTION_TIME];
    double seconds = 0;
    if (time && (!gasi_parse_number(gasi_slice_of(time), &seconds) || seconds < 0))
        return tool_error("--time must be a number of seconds from 0, not '%s'", time);
    if (time && !arguments->options[OPTION_CLIP]) return tool_error("--time needs --clip");
    posed_model *model = calloc(1, sizeof *model);
    if (!model) return tool_error("out of memory");
    const int status =
        show(model, arguments,
             gas_seconds(seconds < GAS_MAX_CLIP_SECONDS ? seconds : GAS_MAX_CLIP_SECONDS));
    gas_pose_destroy(model->pose);
    gas_clip_destroy(model->own_clip);
    gas_skeleton_destroy(model->own_skeleton);
    gas_gltf_destroy(model->gltf);
    gas_defs_destroy(model->defs);
    free(model);
    return status;
}
