/* The files that the page shows and saves. They travel as bytes, in base64, so that the page can
 * put back whatever encoding and line ends they came with.
 *
 * A file's `stamp` is cheap, and says that it need not be read again. Its `version` is a hash of
 * its bytes, and a save goes ahead only over the version that the page has seen. */
#include "core/source.h"
#include "tool/edit/server.h"

#include <errno.h>
#include <sodium.h>
#include <time.h>

enum { MOST_FILES = 5000, MOST_ENTRIES = 100000, VERSION_BYTES = 16 };

typedef struct version {
    char text[2 * VERSION_BYTES + 1];
} version;

static version version_of(gasi_slice bytes) {
    unsigned char hash[VERSION_BYTES];
    version result;
    crypto_generichash(hash, sizeof hash, (const unsigned char *)bytes.text, bytes.length, NULL, 0);
    sodium_bin2hex(result.text, sizeof result.text, hash, sizeof hash);
    return result;
}

static bool read_bytes(edit_call *call, const char *path, gasi_slice *bytes) {
    gasi_problems problems = {0};
    return gasi_read_file(&call->arena, path, bytes, &problems);
}

/* ---- Listing ---- */

typedef struct listing {
    edit_call *call;
    const char *folder;
    size_t depth;
    size_t entries;
    json_t *found; /* Paths, as an object's keys. */
} listing;

static bool is_too_long(const listing *list) {
    return list->entries > MOST_ENTRIES || json_object_size(list->found) > MOST_FILES;
}

/* Links are left out. What one leads to is either listed under its own name, or out of bounds. */
static bool add_entry(const char *name, void *user) {
    listing *list = user;
    list->entries++;
    if (!edit_is_plain_path(name) || strcmp(name, "node_modules") == 0) return true;
    const char *folder = list->folder;
    const char *path = edit_join(&list->call->arena, folder, name);
    const tool_file_kind kind = path ? edit_look_at(path).kind : TOOL_NO_FILE;
    if (kind == TOOL_PLAIN_FILE && tool_is_content(name))
        json_object_set_new(list->found, path, json_true());
    if (kind == TOOL_FOLDER && list->depth < GAS_MAX_NESTING) {
        list->folder = path;
        list->depth++;
        tool_list_folder(path, add_entry, list);
        list->depth--;
        list->folder = folder;
    }
    return !is_too_long(list);
}

static void add_loaded(const char *path, void *user) {
    edit_call *call = user;
    const char *resolved = edit_resolve(call, path);
    if (!resolved || !edit_is_plain_path(resolved) || !tool_is_content(resolved)) return;
    edit_lock(call);
    json_object_set_new(call->project->loaded, resolved, json_true());
    edit_unlock(call);
}

/* The list only grows, so that a mistake in an include does not take files from the page. */
static void find_loaded(edit_call *call) {
    gas_content_desc desc = call->content;
    desc.on_file = add_loaded;
    json_object_del(call->body, "unsaved");
    gas_defs *defs = gas_defs_create(NULL, NULL);
    if (defs) gas_load_content(defs, call->project->file, &desc, NULL);
    gas_defs_destroy(defs);
}

/* NULL after edit_fail. */
static json_t *list_paths(edit_call *call) {
    if (call->project->file) {
        edit_lock(call);
        json_t *copy = json_copy(call->project->loaded);
        edit_unlock(call);
        return copy;
    }
    listing list = {.call = call, .folder = "", .found = json_object()};
    tool_list_folder(".", add_entry, &list);
    if (!is_too_long(&list)) return list.found;
    edit_fail(call, 413,
              "%s has more than 5,000 content files, or 100,000 files in all; edit a folder inside "
              "it",
              call->project->root);
    json_decref(list.found);
    return NULL;
}

typedef struct stamp {
    char text[80];
} stamp;

/* Empty for a file that has only just changed, since it may again within the clock's tick. */
static stamp stamp_of(tool_file entry) {
    stamp result = {""};
    const int64_t age = (int64_t)time(NULL) - entry.changed;
    if (age < -2 || age > 2)
        gasi_print(result.text, sizeof result.text, "%s %s %s", gasi_format_count(entry.size).text,
                   gasi_format_count(entry.number).text,
                   gasi_format_count((uint64_t)entry.changed).text);
    return result;
}

static bool is_known(const edit_call *call, const char *path, stamp now) {
    const char *known =
        json_string_value(json_object_get(json_object_get(call->body, "stamps"), path));
    return known && *known && strcmp(known, now.text) == 0;
}

static bool has_any_changed(const edit_call *call, json_t *paths) {
    for (void *at = json_object_iter(paths); at; at = json_object_iter_next(paths, at)) {
        const char *path = json_object_iter_key(at);
        if (!is_known(call, path, stamp_of(edit_look_at(path)))) return true;
    }
    return false;
}

static void write_bytes(edit_call *call, const char *path, tool_file entry) {
    gasi_slice bytes;
    if (entry.size > EDIT_MOST_FILE_BYTES) {
        gasi_json_string(&call->reply, "fault", "It is larger than the editor's limit of 8 MiB.");
        return;
    }
    char *encoded = NULL;
    size_t size = 0;
    if (read_bytes(call, path, &bytes)) {
        size = sodium_base64_encoded_len(bytes.length, sodium_base64_VARIANT_ORIGINAL);
        encoded = gasi_arena_take(&call->arena, size);
    }
    if (!encoded) {
        gasi_json_string(&call->reply, "fault", "It cannot be read.");
        return;
    }
    sodium_bin2base64(encoded, size, (const unsigned char *)bytes.text, bytes.length,
                      sodium_base64_VARIANT_ORIGINAL);
    gasi_json_string(&call->reply, "bytes", encoded);
    gasi_json_string(&call->reply, "version", version_of(bytes).text);
}

static bool is_under_its_own_name(edit_call *call, const char *path) {
    const char *resolved = edit_resolve(call, path);
    return resolved && strcmp(resolved, path) == 0;
}

static void write_entry(edit_call *call, const char *path) {
    const tool_file entry = edit_look_at(path);
    const stamp now = stamp_of(entry);
    const bool known = is_known(call, path, now);
    if (entry.kind != TOOL_PLAIN_FILE || (!known && !is_under_its_own_name(call, path))) return;
    gasi_json_open_object(&call->reply, NULL);
    gasi_json_string(&call->reply, "path", path);
    gasi_json_string(&call->reply, "stamp", now.text);
    gasi_json_bool(&call->reply, "readOnly", entry.read_only);
    if (!known) write_bytes(call, path, entry);
    gasi_json_close_object(&call->reply);
}

/* {stamps} -> {root, file, plugin, files}. A file comes with its bytes, or with a `fault`, unless
 * the page has its stamp. */
void edit_files(edit_call *call) {
    json_t *paths = list_paths(call);
    if (paths && call->project->file && has_any_changed(call, paths)) {
        find_loaded(call);
        json_decref(paths);
        paths = list_paths(call);
    }
    if (!paths) {
        edit_fail(call, 500, "out of memory");
        return;
    }
    gasi_json_string(&call->reply, "root", call->project->root);
    gasi_json_string(&call->reply, "file", call->project->file);
    gasi_json_bool(&call->reply, "plugin", call->project->plugin);
    gasi_json_open_array(&call->reply, "files");
    for (void *at = json_object_iter(paths); at; at = json_object_iter_next(paths, at))
        write_entry(call, json_object_iter_key(at));
    gasi_json_close_array(&call->reply);
    json_decref(paths);
}

/* ---- Saving ---- */

static bool decode_bytes(edit_call *call, gasi_slice *bytes) {
    const json_t *encoded = json_object_get(call->body, "bytes");
    const size_t length = json_string_length(encoded);
    unsigned char *decoded = gasi_arena_take(&call->arena, length + 1);
    *bytes = (gasi_slice){(const char *)decoded, 0};
    if (!json_is_string(encoded) || !decoded ||
        sodium_base642bin(decoded, length, json_string_value(encoded), length, NULL, &bytes->length,
                          NULL, sodium_base64_VARIANT_ORIGINAL) != 0)
        edit_fail(call, 400, "the request needs the file's bytes, in base64");
    else if (bytes->length > EDIT_MOST_FILE_BYTES)
        edit_fail(call, 413, "the file is larger than the editor's limit of 8 MiB");
    return call->status == 200;
}

/* Makes the folders that are missing, and goes through no link. */
static bool reach_folder_of(edit_call *call, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = gasi_arena_text(&call->arena, path, (size_t)(slash - path));
        if (folder && edit_look_at(folder).kind == TOOL_NO_FILE) (void)tool_make_folder(folder);
        if (folder && edit_look_at(folder).kind == TOOL_FOLDER) continue;
        edit_fail(call, 403, "%.*s is not a folder, or is a link to one", (int)(slash - path),
                  path);
        return false;
    }
    return true;
}

/* With no `seen` version, there must be no file. */
static bool is_as_seen(edit_call *call, const char *path, const char *seen) {
    const tool_file entry = edit_look_at(path);
    gasi_slice bytes;
    if (entry.kind != TOOL_PLAIN_FILE && entry.kind != TOOL_NO_FILE)
        edit_fail(call, 403, "%s is a link or a folder, and not a file", path);
    else if (!seen && entry.kind == TOOL_PLAIN_FILE)
        edit_fail(call, 409, "%s is there already", path);
    else if (seen && (entry.size > EDIT_MOST_FILE_BYTES || !read_bytes(call, path, &bytes) ||
                      strcmp(version_of(bytes).text, seen) != 0))
        edit_fail(call, 409, "%s has been changed outside the editor", path);
    else if (entry.read_only)
        edit_fail(call, 403, "%s is read-only", path);
    return call->status == 200;
}

/* The slow part, filling a hidden draft and flushing it, comes first. So the last look at the old
 * file is straight before the move that replaces it. */
static void replace_file(edit_call *call, const char *path, gasi_slice bytes, const char *seen) {
    const char *slash = strrchr(path, '/');
    unsigned char random[8];
    char unique[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(unique, sizeof unique, random, sizeof random);
    char draft[4096];
    gas_error error;
    if (gasi_print(draft, sizeof draft, "%.*s.gaskit-%s", slash ? (int)(slash + 1 - path) : 0, path,
                   unique) >= sizeof draft) {
        edit_fail(call, 400, "the path is too long");
        return;
    }
    if (gas_write_file(draft, bytes.text, bytes.length, &error) != GAS_OK) {
        edit_fail(call, 500, "%s%s", path, error.message + strcspn(error.message, ":"));
        return;
    }
    if (is_as_seen(call, path, seen) && !tool_move_file(draft, path, seen != NULL))
        edit_fail(call, errno == EEXIST ? 409 : 500, "%s: it cannot be written: %s", path,
                  strerror(errno));
    if (call->status != 200) tool_remove_file(draft);
}

/* {path, bytes, version} -> {version}. With no version, it makes a new file. */
void edit_save(edit_call *call) {
    const char *path = edit_path(call, "path");
    const char *seen = json_string_value(json_object_get(call->body, "version"));
    gasi_slice bytes;
    if (!path || !decode_bytes(call, &bytes)) return;
    edit_lock(call);
    if (call->project->file && !json_object_get(call->project->loaded, path))
        edit_fail(call, 403, "%s is not %s, or a file that it loads", path, call->project->file);
    else if (reach_folder_of(call, path))
        replace_file(call, path, bytes, seen);
    edit_unlock(call);
    if (call->status == 200) gasi_json_string(&call->reply, "version", version_of(bytes).text);
}
