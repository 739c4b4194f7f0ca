/* The container, the JSON, and the calls that hand out what was read. */
#include "core/source.h"
#include "gltf/reader.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

static size_t word_at(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Leaves the JSON in `bytes`. */
static bool open_glb(gasi_gltf_reader *reader, gasi_slice *bytes) {
    const gasi_slice file = *bytes;
    gasi_gltf_at(reader, "the header");
    if (file.length < GLB_HEADER + CHUNK_HEADER || word_at(file.text + 8) > file.length)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_SYNTAX, "the file is cut short, at %zu bytes",
                              file.length);
    if (word_at(file.text + 4) != 2)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "it is of version %zu, and only 2 is read",
                              word_at(file.text + 4));
    if (memcmp(file.text + GLB_HEADER + 4, "JSON", 4) != 0)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_SYNTAX, "the first chunk must be JSON");
    const size_t end = word_at(file.text + 8);
    if (end < GLB_HEADER + CHUNK_HEADER)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_SYNTAX, "its length leaves no room for a chunk");
    for (size_t at = GLB_HEADER, chunk = 0; chunk < 2 && end - at >= CHUNK_HEADER; chunk++) {
        const gasi_slice data = {file.text + at + CHUNK_HEADER, word_at(file.text + at)};
        gasi_gltf_at(reader, "chunk %zu", chunk);
        if (data.length > end - at - CHUNK_HEADER)
            return GASI_GLTF_FAIL(reader, GAS_ERROR_SYNTAX, "it runs past the end of the file");
        if (!chunk) *bytes = data;
        if (chunk && memcmp(file.text + at + 4, "BIN\0", 4) == 0) reader->chunk = data;
        at += CHUNK_HEADER + data.length;
    }
    /* Some exporters pad it with zeroes rather than spaces. */
    while (bytes->length && !bytes->text[bytes->length - 1])
        bytes->length--;
    *reader->place = '\0';
    return true;
}

/* The specification has a reader take the last of a repeated key, and allows any text. */
static json_t *parse(gasi_gltf_reader *reader, gasi_slice bytes) {
    gasi_slice text;
    if (bytes.length >= 4 && memcmp(bytes.text, "glTF", 4) == 0 && !open_glb(reader, &bytes))
        return NULL;
    if (!gasi_decode_text(&reader->scratch, bytes, reader->name, &text, &reader->problems))
        return NULL;
    json_error_t fault;
    json_t *root =
        json_loadb(text.text, text.length, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (root) return root;
    if (json_error_code(&fault) == json_error_stack_overflow) {
        gasi_gltf_report(reader, GAS_ERROR_LIMIT, "the JSON is past the limit of %d levels",
                         JSON_PARSER_MAX_DEPTH);
        return NULL;
    }
    const gas_problem place = {.status = GAS_ERROR_SYNTAX,
                               .file = reader->name,
                               .line = fault.line > 0 ? (uint32_t)fault.line : 0,
                               .column = fault.column > 0 ? (uint32_t)fault.column : 0};
    gasi_report(&reader->problems, place, "this is neither a .glb nor well-formed JSON: %s",
                fault.text);
    return NULL;
}

/* Only extensions that are known to leave skins and animations alone, or that are checked where
 * they are used, may be required. */
static bool check_extensions(gasi_gltf_reader *reader) {
    static const char *const HARMLESS[] = {
        "KHR_materials_", "KHR_texture_",    "EXT_texture_",
        "MSFT_texture_",  "KHR_lights_",     "EXT_lights_",
        "KHR_mesh_",      "EXT_mesh_",       "KHR_draco_",
        "KHR_meshopt_",   "EXT_meshopt_",    "KHR_xmp",
        "KHR_node_",      "KHR_techniques_", "KHR_animation_pointer"};
    const json_t *required;
    if (!gasi_gltf_list(reader, reader->root, "extensionsRequired", &required)) return false;
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = gasi_gltf_text(json_array_get(required, i));
        bool harmless = false;
        for (size_t k = 0; name && k < GASI_COUNT(HARMLESS); k++)
            harmless |= strncmp(name, HARMLESS[k], strlen(HARMLESS[k])) == 0;
        gasi_gltf_at(reader, "extensionsRequired[%zu]", i);
        if (!harmless)
            return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                                  "the extension %s is not supported; export without it",
                                  name ? name : "there");
    }
    return true;
}

static bool count_of(gasi_gltf_reader *reader, const char *key, size_t *count) {
    const json_t *list;
    const bool read = gasi_gltf_list(reader, reader->root, key, &list);
    *count = json_array_size(list);
    return read;
}

static bool read_root(gasi_gltf_reader *reader) {
    gas_gltf *gltf = reader->gltf;
    const json_t *asset = json_object_get(reader->root, "asset");
    const char *version = gasi_gltf_text(json_object_get(asset, "version"));
    const json_t *least = json_object_get(asset, "minVersion");
    if (!version || strncmp(version, "2.", 2) != 0 || (least && !gasi_gltf_is(least, "2.0")))
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "asset.version: this is not glTF 2.0");
    size_t buffers, accessors;
    if (!count_of(reader, "nodes", &gltf->node_count) ||
        !count_of(reader, "skins", &gltf->skin_count) ||
        !count_of(reader, "animations", &gltf->clip_count) ||
        !count_of(reader, "buffers", &buffers) || !count_of(reader, "accessors", &accessors) ||
        !check_extensions(reader))
        return false;
    reader->buffers = gasi_gltf_take(reader, &reader->scratch, buffers, sizeof *reader->buffers);
    reader->accessors =
        gasi_gltf_take(reader, &reader->scratch, accessors, sizeof *reader->accessors);
    gltf->skeleton.allocator = reader->desc.allocator;
    gltf->skeleton.name = gasi_arena_text(&gltf->arena, reader->name, strlen(reader->name));
    if (!gltf->skeleton.name) return GASI_GLTF_FAIL(reader, GAS_ERROR_NO_MEMORY, "out of memory");
    return reader->buffers && reader->accessors && gasi_gltf_nodes(reader) &&
           gasi_gltf_skins(reader) && gasi_gltf_animations(reader);
}

/* With no bytes, it reads the file that is named. */
static gas_gltf *read_model(gasi_slice bytes, const char *name, const gas_gltf_desc *desc,
                            gas_error *error) {
    gasi_gltf_reader reader = {.name = name};
    if (desc) reader.desc = *desc;
    gasi_memory memory;
    if (!gasi_memory_init(&memory, reader.desc.allocator, error)) return NULL;
    gas_gltf *gltf = reader.gltf = gasi_allocate_zeroed(&memory, sizeof *gltf);
    if (!gltf) {
        gasi_set_no_memory(error);
        return NULL;
    }
    gltf->memory = memory;
    gltf->arena.memory = reader.scratch.memory = &gltf->memory;
    json_t *root =
        bytes.text || gasi_gltf_file(&reader, name, &bytes) ? parse(&reader, bytes) : NULL;
    reader.root = root;
    const bool read = root && read_root(&reader);
    json_decref(root);
    gasi_arena_free(&reader.scratch);
    if (read) return gltf;
    if (error) *error = reader.problems.error;
    gas_gltf_destroy(gltf);
    return NULL;
}

gas_gltf *gas_gltf_load(const char *path, const gas_gltf_desc *desc, gas_error *error) {
    if (path) return read_model((gasi_slice){NULL, 0}, path, desc, error);
    gasi_set_error(error, GAS_ERROR_NULL, "the path is null");
    return NULL;
}

gas_gltf *gas_gltf_read(const void *bytes, size_t length, const char *name,
                        const gas_gltf_desc *desc, gas_error *error) {
    if ((!bytes && length) || !name)
        gasi_set_error(error, GAS_ERROR_NULL, "the bytes or their name are null");
    else if (length > GAS_MAX_FILE_BYTES)
        gasi_set_error(error, GAS_ERROR_LIMIT, "%s: the file is past the limit of 256 MB", name);
    else
        return read_model((gasi_slice){bytes ? bytes : "", length}, name, desc, error);
    return NULL;
}

void gas_gltf_destroy(gas_gltf *gltf) {
    if (!gltf) return;
    gasi_arena_free(&gltf->arena);
    gasi_release(&gltf->memory, gltf, sizeof *gltf);
}

static bool is_below(int index, size_t count) {
    return index >= 0 && (size_t)index < count;
}

bool gas_gltf_skeleton(const gas_gltf *gltf, gas_skeleton_desc *desc) {
    if (!desc) return false;
    *desc = gltf ? gltf->skeleton : (gas_skeleton_desc){0};
    return gltf != NULL;
}

bool gas_gltf_clip(const gas_gltf *gltf, int clip, gas_clip_desc *desc) {
    if (!desc) return false;
    const bool found = gltf && is_below(clip, gltf->clip_count);
    *desc = found ? gltf->clips[clip] : (gas_clip_desc){0};
    return found;
}

size_t gas_gltf_clip_count(const gas_gltf *gltf) {
    return gltf ? gltf->clip_count : 0;
}

int gas_gltf_find_clip(const gas_gltf *gltf, const char *name, gas_error *error) {
    const gasi_slice wanted = gasi_slice_of(name);
    gasi_nearest nearest = gasi_nearest_to(wanted);
    for (size_t i = 0; i < gas_gltf_clip_count(gltf); i++) {
        if (gasi_slice_is(wanted, gltf->clips[i].name)) return (int)i;
        gasi_nearest_offer(&nearest, gltf->clips[i].name);
    }
    char known[160] = "";
    gasi_writer writer = gasi_writer_on(known, sizeof known);
    for (size_t i = 0; i < gas_gltf_clip_count(gltf) && writer.length < sizeof known; i++)
        gasi_write(&writer, "%s%s", i ? ", " : "; the clips are ", gltf->clips[i].name);
    const gasi_hint hint = gasi_nearest_hint(&nearest);
    gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME, "there is no clip '%.*s'%s%s", GASI_SHOW(wanted),
                   *hint.text ? hint.text : known,
                   !*hint.text && writer.length >= sizeof known ? "..." : "");
    return GAS_NO_INDEX;
}

const gas_skin *gas_gltf_skin(const gas_gltf *gltf, int skin) {
    return gltf && is_below(skin, gltf->skin_count) ? &gltf->skins[skin] : NULL;
}

int gas_gltf_node_of(const gas_gltf *gltf, int joint) {
    return gltf && is_below(joint, gltf->skeleton.joints.count) ? gltf->nodes[joint] : GAS_NO_INDEX;
}

int gas_gltf_joint_of(const gas_gltf *gltf, int node) {
    return gltf && is_below(node, gltf->node_count) ? gltf->joints[node] : GAS_NO_INDEX;
}
