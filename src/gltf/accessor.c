/* Accessors, as packed floats. */
#include "gltf/reader.h"

#include <math.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

typedef struct elements {
    const unsigned char *first;
    size_t stride;
} elements;

typedef struct layout {
    size_t index; /* Of the accessor. */
    size_t type;
    bool normalized;
} layout;

static size_t size_of(size_t type) {
    if (type == BYTE || type == UNSIGNED_BYTE) return 1;
    if (type == SHORT || type == UNSIGNED_SHORT) return 2;
    return type == UNSIGNED_INT || type == FLOAT ? 4 : 0;
}

static uint32_t bits_at(const unsigned char *bytes, size_t size) {
    uint32_t bits = 0;
    while (size--)
        bits = bits << 8 | bytes[size];
    return bits;
}

static float number_at(const unsigned char *bytes, const layout *how) {
    const size_t size = size_of(how->type);
    const uint32_t bits = bits_at(bytes, size);
    float value = (float)bits;
    if (how->type == FLOAT) memcpy(&value, &bits, sizeof value);
    if (size == 4) return value;
    const float range = size == 1 ? 256.0F : 65536.0F;
    const bool is_signed = how->type == BYTE || how->type == SHORT;
    if (is_signed && value >= range / 2) value -= range;
    return how->normalized ? fmaxf(value / ((is_signed ? range / 2 : range) - 1), -1) : value;
}

/* Where `count` elements of `size` bytes lie, for an object with a bufferView and a byteOffset. */
static bool locate(gasi_gltf_reader *reader, const layout *how, const json_t *user, size_t count,
                   size_t size, elements *found) {
    size_t view_index, buffer_index, offset, view_offset, view_length;
    gasi_slice bytes;
    const json_t *view = gasi_gltf_follow(reader, json_object_get(user, "bufferView"), "bufferView",
                                          reader->root, "bufferViews", &view_index);
    if (!view || !gasi_gltf_size(reader, user, "byteOffset", 0, &offset)) return false;
    gasi_gltf_at(reader, "bufferViews[%zu]", view_index);
    const json_t *buffer = gasi_gltf_follow(reader, json_object_get(view, "buffer"), "buffer",
                                            reader->root, "buffers", &buffer_index);
    if (!buffer || !gasi_gltf_size(reader, view, "byteOffset", 0, &view_offset) ||
        !gasi_gltf_size(reader, view, "byteLength", GASI_GLTF_REQUIRED, &view_length) ||
        !gasi_gltf_size(reader, view, "byteStride", 0, &found->stride))
        return false;
    const json_t *extensions = json_object_get(view, "extensions");
    const json_t *required = json_object_get(reader->root, "extensionsRequired");
    for (size_t i = 0; extensions && i < json_array_size(required); i++) {
        const char *name = gasi_gltf_text(json_array_get(required, i));
        if (name && json_object_get(extensions, name))
            return GASI_GLTF_FAIL(
                reader, GAS_ERROR_INVALID,
                "it needs the extension %s, which is not supported; export without it", name);
    }
    if (!gasi_gltf_buffer(reader, buffer_index, buffer, &bytes)) return false;
    gasi_gltf_at(reader, "bufferViews[%zu]", view_index);
    if (view_offset > bytes.length || view_length > bytes.length - view_offset)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "it runs past the end of buffers[%zu], which has %zu bytes",
                              buffer_index, bytes.length);
    if (!found->stride) found->stride = size;
    if (found->stride < size)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "its byteStride is less than an element of %zu bytes", size);
    gasi_gltf_at(reader, "accessors[%zu]", how->index);
    if (offset + (uint64_t)(count - 1) * found->stride + size > view_length)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "it runs past the end of bufferViews[%zu], which has %zu bytes",
                              view_index, view_length);
    found->first = (const unsigned char *)bytes.text + view_offset + offset;
    return true;
}

static bool read_element(gasi_gltf_reader *reader, const layout *how, const unsigned char *bytes,
                         float *values, size_t element, size_t width) {
    for (size_t i = 0; i < width; i++) {
        const float value = values[element * width + i] =
            number_at(bytes + i * size_of(how->type), how);
        if (!(fabsf(value) <= GAS_MAX_POSE_VALUE))
            return GASI_GLTF_FAIL(reader, GAS_ERROR_BAD_NUMBER,
                                  "element %zu is not finite, or is past the limit of 1e9",
                                  element);
    }
    return true;
}

static bool read_sparse(gasi_gltf_reader *reader, const layout *how, const json_t *sparse,
                        float *values, const gasi_gltf_numbers *numbers) {
    const json_t *indices = json_object_get(sparse, "indices");
    size_t count, type;
    elements places, items;
    gasi_gltf_at(reader, "accessors[%zu].sparse", how->index);
    if (!gasi_gltf_size(reader, sparse, "count", GASI_GLTF_REQUIRED, &count) ||
        !gasi_gltf_size(reader, indices, "componentType", GASI_GLTF_REQUIRED, &type))
        return false;
    if (!count || count > numbers->count ||
        (type != UNSIGNED_BYTE && type != UNSIGNED_SHORT && type != UNSIGNED_INT))
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                              "it needs a count from 1 to %zu, and unsigned indices",
                              numbers->count);
    if (!locate(reader, how, indices, count, size_of(type), &places) ||
        !locate(reader, how, json_object_get(sparse, "values"), count,
                numbers->width * size_of(how->type), &items))
        return false;
    for (size_t i = 0; i < count; i++) {
        const size_t element = bits_at(places.first + i * places.stride, size_of(type));
        if (element >= numbers->count)
            return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID,
                                  "sparse index %zu is past its %zu elements", element,
                                  numbers->count);
        if (!read_element(reader, how, items.first + i * items.stride, values, element,
                          numbers->width))
            return false;
    }
    return true;
}

static bool read_accessor(gasi_gltf_reader *reader, size_t index, const json_t *accessor,
                          gasi_gltf_numbers *numbers) {
    layout how = {index, 0, json_is_true(json_object_get(accessor, "normalized"))};
    elements dense = {NULL, 0};
    gasi_gltf_at(reader, "accessors[%zu]", index);
    if (!gasi_gltf_size(reader, accessor, "count", GASI_GLTF_REQUIRED, &numbers->count) ||
        !gasi_gltf_size(reader, accessor, "componentType", GASI_GLTF_REQUIRED, &how.type))
        return false;
    if (!numbers->count)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "its count must be at least 1");
    if (!size_of(how.type))
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "there is no componentType %zu", how.type);
    if (json_object_get(accessor, "bufferView") &&
        !locate(reader, &how, accessor, numbers->count, numbers->width * size_of(how.type), &dense))
        return false;
    if (!gasi_gltf_spend(reader, numbers->count, numbers->width * sizeof(float))) return false;
    float *values = gasi_gltf_take(reader, &reader->gltf->arena, numbers->count,
                                   numbers->width * sizeof(float));
    if (!values) return false;
    for (size_t i = 0; dense.first && i < numbers->count; i++)
        if (!read_element(reader, &how, dense.first + i * dense.stride, values, i, numbers->width))
            return false;
    const json_t *sparse = json_object_get(accessor, "sparse");
    numbers->values = values;
    return !sparse || read_sparse(reader, &how, sparse, values, numbers);
}

gasi_gltf_numbers *gasi_gltf_accessor(gasi_gltf_reader *reader, const json_t *object,
                                      const char *key, size_t width) {
    const char *type = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    size_t index;
    const json_t *accessor = gasi_gltf_follow(reader, json_object_get(object, key), key,
                                              reader->root, "accessors", &index);
    if (!accessor) return NULL;
    if (!gasi_gltf_is(json_object_get(accessor, "type"), type)) {
        gasi_gltf_report(reader, GAS_ERROR_INVALID, "'%s' is accessors[%zu], whose type must be %s",
                         key, index, type);
        return NULL;
    }
    gasi_gltf_numbers *numbers = &reader->accessors[index];
    if (numbers->values) return numbers;
    char place[sizeof reader->place];
    memcpy(place, reader->place, sizeof place);
    numbers->width = width;
    if (!read_accessor(reader, index, accessor, numbers)) return NULL;
    memcpy(reader->place, place, sizeof place);
    return numbers;
}
