/* Which files the page may reach: content under the root, wherever a link or a path would lead. */
#include "core/paths.h"
#include "core/source.h"
#include "tool/edit/server.h"

#include <stdlib.h>

const char *edit_join(gasi_arena *arena, const char *folder, const char *name) {
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = gasi_arena_take(arena, size);
    if (path) gasi_print(path, size, "%s%s%s", folder, *folder ? "/" : "", name);
    return path;
}

char *edit_real_path(gasi_arena *arena, const char *path) {
    char *real = gasi_real_path(path);
    char *kept = real ? gasi_arena_text(arena, real, strlen(real)) : NULL;
    free(real);
    return kept;
}

tool_file edit_look_at(const char *path) {
    const tool_file file = tool_look_at(path);
    return file.is_link ? (tool_file){.kind = TOOL_DEVICE, .is_link = true} : file;
}

bool edit_is_plain_path(const char *path) {
    bool at_start = true;
    for (gasi_slice rest = gasi_slice_of(path); rest.length;) {
        if (!gasi_utf8_length(rest)) return false;
        const uint32_t c = gasi_take_character(&rest);
        /* To Windows, and to the loader, a colon names a disk and a backslash a folder. */
        if (c < ' ' || c == '\\' || c == ':') return false;
        if (at_start && (c == '.' || c == '/')) return false;
        at_start = c == '/';
    }
    return !at_start;
}

const char *edit_path_in(edit_call *call, const json_t *value) {
    const char *path = json_string_value(value);
    if (!path || strlen(path) != json_string_length(value))
        edit_fail(call, 400, "the request needs a file's path");
    else if (!edit_is_plain_path(path))
        edit_fail(call, 403,
                  "'%s' is not a plain path in the folder: no name may start with a dot, or have "
                  "a colon or a backslash",
                  path);
    else if (!tool_is_content(path))
        edit_fail(call, 403, "'%s' is not a content file (" TOOL_CONTENT_ENDINGS ")", path);
    else
        return path;
    return NULL;
}

const char *edit_path(edit_call *call, const char *key) {
    return edit_path_in(call, json_object_get(call->body, key));
}

const char *edit_resolve(edit_call *call, const char *path) {
    const char *root = call->project->root;
    const size_t length = strlen(root) - gasi_ends_with(gasi_slice_of(root), "/");
    const char *real = edit_real_path(&call->arena, path);
    if (!real || strncmp(real, root, length) != 0 || real[length] != '/') return NULL;
    return real + length + 1;
}

static bool is_animation(const char *path) {
    const gasi_slice name = gasi_slice_of(path);
    return gasi_ends_with(name, ".gltf") || gasi_ends_with(name, ".glb") ||
           gasi_ends_with(name, ".bin");
}

/* Why the loader may not have the file, or NULL. It does not tell what is there outside. */
static const char *refusal_of(const char *path, const char *resolved) {
    if (!resolved && edit_is_plain_path(path) && !strchr(path, '/') &&
        edit_look_at(path).kind == TOOL_NO_FILE)
        return "there is no such file";
    if (!resolved)
        return "there is no such file in the folder that is being edited, and the editor reads "
               "nothing outside it";
    if (!edit_is_plain_path(resolved) || edit_look_at(resolved).kind != TOOL_PLAIN_FILE ||
        !(tool_is_content(resolved) || is_animation(resolved)))
        return "the editor reads only glTF and content files (" TOOL_CONTENT_ENDINGS
               ") that are not hidden";
    return NULL;
}

bool edit_read_for_loader(const char *path, const void **bytes, size_t *size, void *user) {
    edit_call *call = user;
    const char *resolved = edit_resolve(call, path);
    const json_t *unsaved =
        json_object_get(json_object_get(call->body, "unsaved"), resolved ? resolved : path);
    gasi_slice text = {json_string_value(unsaved), json_string_length(unsaved)};
    gasi_problems problems = {0};
    call->refusal = text.text ? NULL : refusal_of(path, resolved);
    if (!text.text && !call->refusal && !gasi_read_file(&call->arena, resolved, &text, &problems))
        call->refusal = "it cannot be read";
    *bytes = text.text;
    *size = text.length;
    return !call->refusal;
}
