/* Reading checked values out of the JSON tree. */
#include "gltf/reader.h"

#include <math.h>

void gasi_gltf_at(gasi_gltf_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(reader->place, sizeof reader->place, format, arguments);
    va_end(arguments);
}

void gasi_gltf_report(gasi_gltf_reader *reader, gas_status status, const char *format, ...) {
    if (reader->problems.count) return;
    char cause[sizeof reader->problems.error.message];
    gasi_writer writer = gasi_writer_on(cause, sizeof cause);
    if (*reader->place) gasi_write(&writer, "%s: ", reader->place);
    va_list arguments;
    va_start(arguments, format);
    gasi_write_list(&writer, format, arguments);
    va_end(arguments);
    gasi_report(&reader->problems, (gas_problem){.status = status, .file = reader->name}, "%s",
                cause);
}

void *gasi_gltf_take(gasi_gltf_reader *reader, gasi_arena *arena, size_t count, size_t item_size) {
    void *items = gasi_arena_zeroed(arena, count, item_size);
    if (!items) gasi_gltf_report(reader, GAS_ERROR_NO_MEMORY, "out of memory");
    return items;
}

bool gasi_gltf_spend(gasi_gltf_reader *reader, size_t count, size_t item_size) {
    if (count > (2 * GAS_MAX_FILE_BYTES - reader->bytes) / item_size)
        return GASI_GLTF_FAIL(reader, GAS_ERROR_LIMIT,
                              "the buffers and keys are past the limit of 512 MB");
    reader->bytes += count * item_size;
    return true;
}

/* The specification lets a whole number be written as 1.0 or 1e2. */
static bool as_size(const json_t *value, size_t *size) {
    const double number = json_number_value(value);
    if (!json_is_number(value) || !(number >= 0 && number <= INT32_MAX) || number != floor(number))
        return false;
    *size = (size_t)number;
    return true;
}

bool gasi_gltf_size(gasi_gltf_reader *reader, const json_t *object, const char *key,
                    size_t fallback, size_t *size) {
    const json_t *value = json_object_get(object, key);
    *size = fallback;
    if (!value)
        return fallback != GASI_GLTF_REQUIRED ||
               GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "'%s' is missing", key);
    return as_size(value, size) ||
           GASI_GLTF_FAIL(reader, GAS_ERROR_BAD_NUMBER,
                          "'%s' must be a whole number from 0 to 2147483647", key);
}

bool gasi_gltf_list(gasi_gltf_reader *reader, const json_t *object, const char *key,
                    const json_t **list) {
    *list = json_object_get(object, key);
    if (!json_is_object(object))
        return GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "it must be an object");
    return !*list || json_is_array(*list) ||
           GASI_GLTF_FAIL(reader, GAS_ERROR_INVALID, "'%s' must be a list", key);
}

bool gasi_gltf_floats(gasi_gltf_reader *reader, const json_t *object, const char *key,
                      float *numbers, size_t count) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; list && i < count; i++) {
        const json_t *item = json_array_get(list, i);
        if (json_array_size(list) != count || !json_is_number(item) ||
            fabs(json_number_value(item)) > GAS_MAX_POSE_VALUE)
            return GASI_GLTF_FAIL(reader, GAS_ERROR_BAD_NUMBER,
                                  "'%s' must be %zu numbers, none past 1e9", key, count);
        numbers[i] = (float)json_number_value(item);
    }
    return true;
}

const json_t *gasi_gltf_follow(gasi_gltf_reader *reader, const json_t *value, const char *what,
                               const json_t *owner, const char *list, size_t *index) {
    const json_t *items = json_object_get(owner, list);
    *index = 0;
    if (!as_size(value, index))
        gasi_gltf_report(reader, GAS_ERROR_INVALID, "'%s' must be an index into '%s'", what, list);
    else if (*index >= json_array_size(items))
        gasi_gltf_report(reader, GAS_ERROR_INVALID, "'%s' is %zu, but there are %zu %s", what,
                         *index, json_array_size(items), list);
    else if (!json_is_object(json_array_get(items, *index)))
        gasi_gltf_report(reader, GAS_ERROR_INVALID, "%s[%zu] must be an object", list, *index);
    else
        return json_array_get(items, *index);
    return NULL;
}

const char *gasi_gltf_text(const json_t *value) {
    const char *text = json_string_value(value);
    return text && strlen(text) == json_string_length(value) ? text : NULL;
}

bool gasi_gltf_is(const json_t *value, const char *text) {
    const char *own = gasi_gltf_text(value);
    return own && strcmp(own, text) == 0;
}

const char *gasi_gltf_name(gasi_gltf_reader *reader, gasi_name_map *taken, const json_t *object,
                           const char *kind, size_t index) {
    const json_t *value = json_object_get(object, "name");
    const gasi_slice given = gasi_slice_of(gasi_gltf_text(value));
    if (given.length != json_string_length(value)) {
        gasi_gltf_report(reader, GAS_ERROR_BAD_NAME, "its name holds a zero character");
        return NULL;
    }
    char text[GAS_MAX_NAME_BYTES + 1];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write(&writer, "%s", given.length ? given.text : kind);
    if (!given.length) gasi_write(&writer, "#%zu", index);
    while (writer.length < sizeof text && gasi_name_map_find(taken, gasi_slice_of(text)))
        gasi_write(&writer, "#%zu", index);
    if (writer.length >= sizeof text) {
        gasi_gltf_report(reader, GAS_ERROR_LIMIT, "its name is past the limit of %d bytes",
                         GAS_MAX_NAME_BYTES);
        return NULL;
    }
    char *name = gasi_arena_text(&reader->gltf->arena, text, writer.length);
    if (name && gasi_name_map_add(taken, &reader->scratch, gasi_slice_of(name), name)) return name;
    gasi_gltf_report(reader, GAS_ERROR_NO_MEMORY, "out of memory");
    return NULL;
}
