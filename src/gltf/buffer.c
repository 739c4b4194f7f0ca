/* Where bytes come from: a .glb's own chunk, a data URI, or a file beside the model. */
#include "core/source.h"
#include "gltf/reader.h"

#include <sodium.h>

bool gasi_gltf_file(gasi_gltf_reader *reader, const char *path, gasi_slice *bytes) {
    gasi_problems own = {0};
    const void *given = NULL;
    if (!reader->desc.read_file) {
        if (gasi_read_file(&reader->scratch, path, bytes, &own)) return true;
    } else if (!reader->desc.read_file(path, &given, &bytes->length, reader->desc.user) ||
               (!given && bytes->length)) {
        gasi_set_error(&own.error, GAS_ERROR_FILE, "%s: there is no such file", path);
    } else if (bytes->length > GAS_MAX_FILE_BYTES) {
        gasi_set_error(&own.error, GAS_ERROR_LIMIT, "%s: the file is past the limit of 256 MB",
                       path);
    } else {
        bytes->text = gasi_arena_copy(&reader->scratch, given, bytes->length);
        if (bytes->text) return true;
        gasi_set_no_memory(&own.error);
    }
    /* The message for the model itself already starts with its name. */
    if (path == reader->name) reader->name = NULL;
    return GASI_GLTF_FAIL(reader, own.error.status, "%s", own.error.message);
}

static bool decode_data(gasi_gltf_reader *reader, const char *uri, gasi_slice *bytes) {
    const char *comma = strchr(uri, ',');
    if (!comma || !gasi_ends_with((gasi_slice){uri, (size_t)(comma - uri)}, ";base64"))
        return GASI_GLTF_FAIL(reader, GAS_ERROR_SYNTAX, "a data URI must be in base64");
    gasi_slice digits = gasi_slice_of(comma + 1);
    while (digits.length && digits.text[digits.length - 1] == '=')
        digits.length--;
    const size_t room = (digits.length / 4 + 1) * 3;
    unsigned char *out = gasi_gltf_take(reader, &reader->scratch, room, 1);
    if (!out) return false;
    bytes->text = (const char *)out;
    const char *end = digits.text;
    const int result =
        sodium_base642bin(out, room, digits.text, digits.length, NULL, &bytes->length, &end,
                          sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
    const size_t decoded = (size_t)(end - digits.text);
    if (decoded < digits.length)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_SYNTAX, "character %zu of the data is not base64",
                              decoded + 1);
    return result == 0 || GASI_GLTF_FAIL(reader, GAS_ERROR_SYNTAX, "its base64 is cut short");
}

/* The byte that an escape such as %20 stands for, or 0 if none starts here. */
static unsigned char escaped_byte(const char *text) {
    unsigned char byte = 0;
    if (text[0] != '%' || !text[1]) return 0;
    return sodium_hex2bin(&byte, 1, text + 1, 2, NULL, NULL, NULL) == 0 ? byte : 0;
}

static bool read_beside(gasi_gltf_reader *reader, const char *uri, gasi_slice *bytes) {
    size_t folder = strlen(reader->name);
    while (folder && reader->name[folder - 1] != '/' && reader->name[folder - 1] != '\\')
        folder--;
    char *path = gasi_gltf_take(reader, &reader->scratch, folder + strlen(uri) + 1, 1);
    if (!path) return false;
    memcpy(path, reader->name, folder);
    char *out = path + folder;
    for (const char *in = uri; *in; in++) {
        const unsigned char escaped = escaped_byte(in);
        *out++ = (char)(escaped ? escaped : *in);
        if (escaped) in += 2;
    }
    const char *own = path + folder;
    if (!*own || *own == '/' || *own == '\\' || own[strcspn(own, ":/")] == ':')
        return GASI_GLTF_FAIL(reader, GAS_ERROR_FILE,
                              "'%.*s' must be a relative path; nothing is fetched",
                              GASI_SHOW(gasi_slice_of(uri)));
    return gasi_gltf_file(reader, path, bytes);
}

bool gasi_gltf_buffer(gasi_gltf_reader *reader, size_t index, const json_t *buffer,
                      gasi_slice *bytes) {
    *bytes = reader->buffers[index];
    if (bytes->text) return true;
    gasi_gltf_at(reader, "buffers[%zu]", index);
    const char *uri = gasi_gltf_text(json_object_get(buffer, "uri"));
    size_t length;
    if (!gasi_gltf_size(reader, buffer, "byteLength", GASI_GLTF_REQUIRED, &length)) return false;
    if (!uri && json_is_string(json_object_get(buffer, "uri")))
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "its 'uri' holds a zero character");
    if (uri && sodium_init() < 0)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_FILE, "libsodium, which decodes it, did not start");
    if (!uri && (index || !reader->chunk.text))
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "it has no 'uri', and is not the binary chunk of a .glb");
    if (!uri)
        *bytes = reader->chunk;
    else if (strncmp(uri, "data:", 5) == 0 ? !decode_data(reader, uri, bytes)
                                           : !read_beside(reader, uri, bytes))
        return false;
    if (!gasi_gltf_spend(reader, bytes->length, 1)) return false;
    if (bytes->length < length)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "its byteLength is %zu, but it has only %zu bytes", length,
                              bytes->length);
    bytes->length = length;
    reader->buffers[index] = *bytes;
    return true;
}
