/* gaskit pose */
#include "core/numbers.h"
#include "tool/tool.h"

#include <gaskit/gltf.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct posed_model {
    gas_gltf *gltf;
    gas_skeleton *skeleton;
    gas_clip *clip;
    gas_pose *pose;
    gas_matrix matrices[GAS_MAX_JOINTS];
    int nodes[GAS_MAX_JOINTS];
    bool listed[GAS_MAX_JOINTS];
} posed_model;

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

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void print_joints(posed_model *model) {
    size_t count = 0;
    for (size_t joint = 0; joint < gas_joint_count(model->skeleton); joint++)
        if (model->listed[joint]) model->nodes[count++] = gas_gltf_node_of(model->gltf, (int)joint);
    qsort(model->nodes, count, sizeof *model->nodes, ascending);
    for (size_t i = 0; i < count; i++) {
        const float *cells = model->matrices[gas_gltf_joint_of(model->gltf, model->nodes[i])].m;
        printf("%d", model->nodes[i]);
        /* Adding 0 turns -0 into 0. */
        for (size_t k = 0; k < 6; k++)
            printf("\t%s", gasi_format_number(cells[k < 3 ? 12 + k : k - 3] + 0.0, 7).text);
        putchar('\n');
    }
}

static int show(posed_model *model, const char *path, const char *asked, gas_time time) {
    gas_error error;
    model->gltf = gas_gltf_load(path, NULL, &error);
    if (!model->gltf) return tool_error("%s", error.message);
    const int chosen = asked ? choose_clip(model->gltf, asked, &error) : GAS_NO_INDEX;
    if (asked && chosen < 0)
        return tool_error("%s: %s (it has %zu, numbered from 0)", path, error.message,
                          gas_gltf_clip_count(model->gltf));
    gas_skeleton_desc skeleton;
    gas_clip_desc clip;
    gas_gltf_skeleton(model->gltf, &skeleton);
    model->skeleton = gas_skeleton_create(&skeleton, &error);
    if (model->skeleton) model->pose = gas_pose_create(model->skeleton, &error);
    bool posed = model->pose != NULL;
    if (posed && gas_gltf_clip(model->gltf, chosen, &clip)) {
        model->clip = gas_clip_create(model->skeleton, &clip, &error);
        posed = model->clip && gas_pose_sample(model->pose, model->clip, time, &error) == GAS_OK;
    }
    if (!posed ||
        gas_pose_to_model(model->matrices, GAS_MAX_JOINTS, model->pose, NULL, &error) != GAS_OK)
        return tool_error("%s: %s", path, error.message);
    choose_joints(model, chosen);
    print_joints(model);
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
        show(model, arguments->operands[0], arguments->options[OPTION_CLIP],
             gas_seconds(seconds < GAS_MAX_CLIP_SECONDS ? seconds : GAS_MAX_CLIP_SECONDS));
    gas_pose_destroy(model->pose);
    gas_clip_destroy(model->clip);
    gas_skeleton_destroy(model->skeleton);
    gas_gltf_destroy(model->gltf);
    free(model);
    return status;
}
