#include "rigs.h"

#include <gaskit/gltf.h>

KEEPER(gltf)

/* A child before its parent, a matrix node that is no joint, a stride, and sparse and normalised
 * accessors. Its buffer is `BUFFER`. Quotes are written as apostrophes. */
static const char MODEL[] =
    "{'asset': {'version': '2.0'}, 'extensionsRequired': ['KHR_materials_unlit'],\n"
    "'nodes': [{'name': 'Bone', 'children': [3]}, {'name': 'bone', 'children': [0]},\n"
    " {'matrix': [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,5,1], 'children': [1]},\n"
    " {'name': 'Grip', 'translation': [1, 0, 0]}],\n"
    "'skins': [{'joints': [0, 1]}],\n"
    "'animations': [{'name': 'Wave', 'samplers': [{'input': 0, 'output': 1},\n"
    " {'input': 0, 'output': 2, 'interpolation': 'STEP'}], 'channels': [\n"
    " {'sampler': 0, 'target': {'node': 0, 'path': 'translation'}},\n"
    " {'sampler': 1, 'target': {'node': 1, 'path': 'rotation'}},\n"
    " {'sampler': 0, 'target': {'node': 3, 'path': 'weights'}}]}],\n"
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},\n"
    " {'componentType': 5126, 'type': 'VEC3', 'count': 2, 'sparse': {'count': 1,\n"
    "  'indices': {'bufferView': 1, 'byteOffset': 32, 'componentType': 5121},\n"
    "  'values': {'bufferView': 1, 'byteOffset': 12}}},\n"
    " {'bufferView': 1, 'byteOffset': 24, 'componentType': 5120, 'normalized': true,\n"
    "  'count': 2, 'type': 'VEC4'}],\n"
    "'bufferViews': [{'buffer': 0, 'byteLength': 12, 'byteStride': 8},\n"
    " {'buffer': 0, 'byteLength': 40}],\n"
    "'buffers': [{'uri': 'the%20keys.bin', 'byteLength': 40}]}";

static const struct {
    float times[3], place[3];
    signed char turns[8], index[4];
    float not_a_number;
} BUFFER = {{0, -1, 1}, {4, 0, 0}, {0, 0, -90, 90, 0, 0, 0, 127}, {1}, NAN};

static bool read_file(const char *path, const void **bytes, size_t *size, void *user) {
    (void)user;
    *bytes = &BUFFER;
    *size = sizeof BUFFER;
    return strcmp(path, "art/the keys.bin") == 0;
}

static const char *edited(const char *old, const char *replacement) {
    static char text[4096];
    const char *at = strstr(MODEL, old);
    assert_non_null(at);
    (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(at - MODEL), MODEL, replacement,
                   at + strlen(old));
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    return text;
}

static gas_gltf *read_text(const char *text, gas_error *error) {
    return gas_gltf_read(text, strlen(text), "art/m.gltf", &(gas_gltf_desc){.read_file = read_file},
                         error);
}

static gas_pose *pose_of(const gas_gltf *gltf, int clip, double seconds) {
    gas_skeleton_desc joints;
    gas_clip_desc keys;
    assert_true(gas_gltf_skeleton(gltf, &joints));
    assert_true(gas_gltf_clip(gltf, clip, &keys));
    const gas_skeleton *skeleton = make_skeleton(joints);
    gas_pose *pose = make_pose(skeleton);
    assert_ok(gas_pose_sample(pose, make_clip(skeleton, keys), gas_seconds(seconds), NULL));
    return pose;
}

static void assert_is_the_model(gas_gltf *gltf, const gas_error *error) {
    const gas_pose *pose =
        pose_of(keep_gltf(gltf, error), gas_gltf_find_clip(gltf, "wave", NULL), 0.5);
    const gas_skeleton *skeleton = gas_pose_skeleton(pose);
    const gas_matrix grip = gas_pose_socket_matrix(pose, gas_find_socket(skeleton, "Grip", NULL));
    assert_at(gas_matrix_position(&grip), VEC(0, -6, 5), 1e-5);
    assert_string_equal(gas_joint_name(skeleton, 0), "node#2");
    assert_string_equal(gas_joint_name(skeleton, gas_gltf_skin(gltf, 0)->joints[0]), "Bone#0");
    assert_int_equal(gas_gltf_node_of(gltf, 2), 0);
}

TEST(a_model_is_read_from_a_side_file_or_a_data_uri_or_through_a_pointer) {
    const char *const EDITS[][2] = {
        {"{", "\xEF\xBB\xBF{"},
        {"the%20keys.bin",
         "data:application/octet-stream;base64,AAAAAAAAgL8AAIA/AACAQAAAAAAAAAAAAACmWgAAAH8BAAAAAADAfw=="},
        {"'node': 1, 'path': 'rotation'",
         "'path': 'pointer', 'extensions': {'KHR_animation_pointer': {'pointer': '/nodes/1/rotation'}}"}};
    for (size_t i = 0; i < COUNT(EDITS); i++) {
        gas_error error;
        assert_is_the_model(read_text(edited(EDITS[i][0], EDITS[i][1]), &error), &error);
    }
}

TEST(the_last_of_a_repeated_key_counts_and_extras_may_hold_anything) {
    char deep[256] = "'extras': ";
    memset(deep + strlen(deep), '[', 100);
    memset(deep + strlen(deep), ']', 100);
    memcpy(deep + strlen(deep), ", 'skins'", sizeof ", 'skins'");
    const char *const EDITS[][2] = {{"'name': 'Grip'", "'name': 'Heel', 'name': 'Grip'"},
                                    {"'skins'", "'extras': {'a': 'x\\u0000', 'a': 2}, 'skins'"},
                                    {"'skins'", deep}};
    for (size_t i = 0; i < COUNT(EDITS); i++) {
        gas_error error;
        assert_is_the_model(read_text(edited(EDITS[i][0], EDITS[i][1]), &error), &error);
    }
}

static double seconds_of_clip_with(const char *channels) {
    /* The times are 0 and 1, 0 and 3, and 0 and 0.5. */
    static const char FORMAT[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{}], \"skins\": [{\"joints\": [0]}],"
        "\"animations\": [{\"channels\": [%s], \"samplers\": [{\"input\": 0, \"output\": 3},"
        " {\"input\": 1, \"output\": 1}, {\"input\": 2, \"output\": 1}]}],"
        "\"accessors\": [{%s 0}, {%s 8}, {%s 16},"
        " {\"componentType\": 5126, \"count\": 2, \"type\": \"VEC3\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 24}],"
        "\"buffers\": [{\"byteLength\": 24,"
        " \"uri\": \"data:;base64,AAAAAAAAgD8AAAAAAABAQAAAAAAAAAA/\"}]}";
    const char *times = "\"bufferView\": 0, \"componentType\": 5126, \"count\": 2, "
                        "\"type\": \"SCALAR\", \"byteOffset\":";
    char text[2048];
    (void)snprintf(text, sizeof text, FORMAT, channels, times, times, times);
    gas_error error;
    const gas_gltf *gltf = keep_gltf(read_text(text, &error), &error);
    gas_skeleton_desc joints;
    gas_clip_desc keys;
    assert_true(gas_gltf_skeleton(gltf, &joints));
    assert_true(gas_gltf_clip(gltf, 0, &keys));
    return (double)gas_clip_duration(make_clip(make_skeleton(joints), keys)) / GAS_SECOND;
}

#define CHANNEL(sampler, path)                                                                     \
    "{\"sampler\": " #sampler ", \"target\": {\"node\": 0, \"path\": \"" #path "\"}}"

TEST(a_clip_lasts_as_long_as_its_longest_channel_though_that_moves_no_joint) {
    assert_near(seconds_of_clip_with(CHANNEL(0, translation)), 1);
    assert_near(seconds_of_clip_with(CHANNEL(0, translation) "," CHANNEL(1, weights)), 3);
    assert_near(seconds_of_clip_with(CHANNEL(2, weights) "," CHANNEL(0, translation)), 1);
    assert_near(seconds_of_clip_with(CHANNEL(1, weights)), 3);
}

TEST(a_glb_is_read_and_refused_when_it_is_cut_anywhere) {
    const char *json = edited("'uri': 'the%20keys.bin', ", "");
    const uint32_t length = (uint32_t)strlen(json), size = 28 + length + sizeof BUFFER;
    char file[4096];
    memcpy(file, (uint32_t[]){0x46546C67, 2, size, length, 0x4E4F534A}, 20);
    memcpy(file + 20, json, length + 1);
    memcpy(file + 20 + length, (uint32_t[]){sizeof BUFFER, 0x004E4942}, 8);
    memcpy(file + 28 + length, &BUFFER, sizeof BUFFER);
    gas_error error;
    assert_is_the_model(gas_gltf_read(file, size, "m.glb", NULL, &error), &error);
    for (uint32_t cut = 0; cut < size; cut++) {
        memcpy(file + 8, &cut, 4);
        assert_null(gas_gltf_read(file, cut, "m.glb", NULL, &error));
        assert_contains(error.message, "m.glb:");
    }
}

TEST(damage_gets_an_error_that_names_the_place) {
    const char *const CASES[][3] = {
        {"'skins'", "skins", "art/m.gltf:5:"},
        {"'2.0'", "'1.0'", "asset.version"},
        {"KHR_materials_unlit", "ACME_bones", "the extension ACME_bones"},
        {"'byteStride': 8", "'extensions': {'KHR_materials_unlit': {}}",
         "bufferViews[0]: it needs the extension"},
        {"'children': [3]", "'children': [2]", "cycle"},
        {"'children': [3]", "'children': [1]", "nodes[2]: nodes[1] is already a child of nodes[0]"},
        {"'joints': [0, 1]", "'joints': [0, 9]", "skins[0]: 'joints' is 9, but there are 4 nodes"},
        {"[1, 0, 0]", "[1, 0]", "nodes[3]: 'translation' must be 3 numbers"},
        {"'byteOffset': 24", "'byteOffset': 33",
         "accessors[2]: it runs past the end of bufferViews[1]"},
        {"'byteOffset': 24", "'byteOffset': -1",
         "accessors[2]: 'byteOffset' must be a whole number"},
        {"'byteLength': 12", "'byteLength': 41",
         "bufferViews[0]: it runs past the end of buffers[0]"},
        {"'byteOffset': 12", "'byteOffset': 28", "accessors[1]: element 1 is not finite"},
        {"'byteOffset': 32", "'byteOffset': 31", "sparse index 127"},
        {"'byteStride': 8", "'byteOffset': 12",
         "animations[0].samplers[0]: the time of key 1 is not later"},
        {"'VEC3', 'count': 2", "'VEC3', 'count': 2000000000",
         "accessors[1]: the buffers and keys are past the limit"},
        {"'STEP'", "'CUBICSPLINE'", "samplers[1]: its 2 times need 6 values"},
        {"'output': 2", "'output': 1", "must be VEC4"},
        {"the%20keys", "gone", "buffers[0]: art/gone.bin: there is no such file"},
        {"the%20keys", "scheme://keys", "nothing is fetched"},
        {"the%20keys.bin", "data:;base64,AA*A", "character 3"},
        {"the%20keys.bin", "data:;base64,AAAAA", "its base64 is cut short"},
        {"the%20keys", "the%2", "art/the%2.bin: there is no such file"},
        {".bin", ".bin\\u0000.txt", "buffers[0]: its 'uri' holds a zero character"},
        {"'Grip'", "'Grip\\u0000Left'", "its name holds a zero character"},
        {"'STEP'", "'STEP\\u0000'", "its interpolation must be"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        gas_error error;
        assert_null(read_text(edited(CASES[i][0], CASES[i][1]), &error));
        assert_contains(error.message, CASES[i][2]);
    }
}

TEST(running_out_of_memory_anywhere_leaks_nothing) {
    const char *text = edited("{", "{");
    gas_gltf *gltf = NULL;
    for (size_t fail_from = 1; !gltf; fail_from++) {
        counted_memory memory = {.fail_from = fail_from};
        gas_error error;
        gltf = gas_gltf_read(text, strlen(text), "art/m.gltf",
                             &(gas_gltf_desc){counting(&memory), read_file}, &error);
        if (!gltf) assert_status(error.status, GAS_ERROR_NO_MEMORY);
        gas_gltf_destroy(gltf);
        assert_int_equal(memory.bytes, 0);
    }
}

typedef struct row {
    char file[64];
    double cells[9]; /* The clip, the time, the node, a position and an axis. */
} row;

static size_t read_rows(row *rows, size_t room) {
    FILE *table = fopen(public_data("gltf/expected.tsv"), "r");
    char line[256];
    size_t count = 0;
    assert_non_null(fgets(line, sizeof line, table));
    for (; count < room && fgets(line, sizeof line, table); count++) {
        char *at = line + strcspn(line, "\t");
        (void)snprintf(rows[count].file, sizeof rows->file, "gltf/%.*s", (int)(at - line), line);
        for (size_t i = 0; i < COUNT(rows->cells); i++)
            rows[count].cells[i] = strtod(at, &at);
    }
    (void)fclose(table);
    return count;
}

TEST(public_models_are_posed_as_three_js_poses_them) {
    static row rows[1024];
    const size_t count = read_rows(rows, COUNT(rows));
    assert_true(count > 400);
    for (size_t first = 0, end = 0; first < count; first = end, clean_up_now()) {
        double largest = 0;
        for (; end < count && strcmp(rows[end].file, rows[first].file) == 0 &&
               rows[end].cells[0] == rows[first].cells[0];
             end++)
            for (size_t i = 3; i < 6; i++)
                largest = fmax(largest, fabs(rows[end].cells[i]));
        gas_error error;
        const gas_gltf *gltf =
            keep_gltf(gas_gltf_load(public_data(rows[first].file), NULL, &error), &error);
        const gas_pose *pose = pose_of(gltf, (int)rows[first].cells[0], rows[first].cells[1]);
        for (size_t i = first; i < end; i++) {
            const double *cells = rows[i].cells;
            const gas_matrix matrix =
                gas_pose_joint_matrix(pose, gas_gltf_joint_of(gltf, (int)cells[2]));
            const gas_vec3 axis = VEC(cells[6], cells[7], cells[8]);
            assert_at(gas_matrix_position(&matrix), VEC(cells[3], cells[4], cells[5]),
                      0.002 * largest);
            assert_at(gas_matrix_column(&matrix, 0), axis, 0.005 * gas_vec3_length(axis));
        }
    }
}
