/* Loading content through Godot's FileAccess, so that it comes from an exported pack too.
 *
 * The library takes "://" for a URL, and joins includes as plain paths. So it is given
 * "res:/rules.yaml", and each path that comes back has its second slash again. */
#include "scripts.h"

#include <gaskit/content.h>
#include <stdlib.h>

/* A file's time is in whole seconds, so for this long it may be written again with the same one. */
enum { SECONDS_OF_DOUBT = 3 };

static value replace(value text, const char *old, const char *with) {
    return CALL(replace, text, of_text(old), of_text(with));
}

static value for_godot(const char *text) {
    const value halved = replace(replace(of_text(text), "res://", "res:/"), "user://", "user:/");
    return replace(replace(halved, "res:/", "res://"), "user:/", "user://");
}

static const char *for_library(value path) {
    const value plain = CALL_STATIC(ensure_path, "ResourceUID", path);
    return as_text(replace(plain, "://", ":/"));
}

/* ---- Reading files, and watching them ---- */

value bytes_at(value path) {
    if (!as_bool(CALL_STATIC(file_exists, "FileAccess", path))) return NIL;
    const value file = CALL_STATIC(open, "FileAccess", path, of_int(GODOT_READ));
    return CALL(get_buffer, file, CALL(get_length, file));
}

static int64_t time_of(value path) {
    if (!as_bool(CALL_STATIC(file_exists, "FileAccess", path))) return 0;
    return as_int(CALL_STATIC(get_modified_time, "FileAccess", path));
}

static value stamp_of(value path, value bytes) {
    const double now = as_real(CALL(get_unix_time_from_system, SINGLETON(Time)));
    const int64_t written = time_of(path);
    const value stamp = empty(TYPE(ARRAY));
    append(stamp, of_int((double)written + SECONDS_OF_DOUBT < now ? written : -1));
    append(stamp, of_int(godot.variant_hash(bytes)));
    return stamp;
}

static bool read_file(const char *path, const void **bytes, size_t *size, void *user) {
    const content_source *source = user;
    const value own_path = for_godot(path);
    const value read = bytes_at(own_path);
    put(&source->watch->files, own_path, stamp_of(own_path, read));
    *bytes = as_bytes(read, size);
    return type_of(read) != TYPE(NIL);
}

static value hash_of_source(value script) {
    return of_int(godot.variant_hash(GET(source_code, script)));
}

bool has_changed(const watch *watched) {
    const value paths = CALL(keys, &watched->files);
    for (size_t i = 0, count = count_of(paths); i < count; i++) {
        const value path = item_of(paths, i);
        const value old = at(&watched->files, path);
        if (as_int(item_of(old, 0)) == time_of(path)) continue;
        const value fresh = stamp_of(path, bytes_at(path));
        if (as_int(item_of(fresh, 1)) != as_int(item_of(old, 1))) return true;
        put(&watched->files, path, fresh);
    }
    const value scripts = CALL(keys, &watched->scripts);
    for (size_t i = 0, count = count_of(scripts); i < count; i++) {
        const value script = item_of(scripts, i);
        if (as_int(at(&watched->scripts, script)) != as_int(hash_of_source(script))) return true;
    }
    return false;
}

void clear_watch(watch *watched) {
    keep(&watched->files, NIL);
    keep(&watched->scripts, NIL);
}

/* ---- Loading ---- */

static void report(const gas_problem *problem, void *user) {
    const content_source *source = user;
    const value text = for_godot(problem->text);
    log_problem(as_text(text), problem->file ? as_text(for_godot(problem->file)) : NULL,
                problem->line, problem->warning);
    if (!problem->warning) append(source->errors, text);
    if (source->listener.report) source->listener.report(problem, source->listener.user);
}

static bool define_scripts(content *loaded, const content_source *source, gas_reporter reporter) {
    bool all = true;
    for (size_t i = 0, count = count_of(source->scripts); i < count; i++) {
        const value script = item_of(source->scripts, i);
        if (type_of(script) == TYPE(NIL)) continue; /* The inspector adds empty rows. */
        if (IS_A(Script, script)) put(&source->watch->scripts, script, hash_of_source(script));
        all &= define_script(loaded, script, reporter);
    }
    return all;
}

static bool read_files(content *loaded, const content_source *source, gas_error *error) {
    const size_t listed = count_of(source->files);
    const char **paths = scratch(listed, sizeof *paths);
    size_t count = 0;
    for (size_t i = 0; i < listed; i++) {
        const value path = item_of(source->files, i);
        if (as_bool(path)) paths[count++] = for_library(path);
    }
    /* A world that lists no scripts may be given them in play. */
    const gas_content_desc desc = {.allow_native = godot.is_editor && !loaded->script_count,
                                   .read_file = read_file,
                                   .user = (void *)source};
    return !count || gas_load_content_files(loaded->defs, paths, count, &desc, error) == GAS_OK;
}

static bool define_all(content *loaded, const content_source *source, gas_error *error) {
    const gas_reporter reporter = {report, (void *)source};
    loaded->defs = gas_defs_create(&(gas_defs_desc){.reporter = reporter}, error);
    if (!loaded->defs) return false;
    if (source->is_2d) gas_define_up(loaded->defs, GAS_Z_UP);
    const bool has_scripts = define_scripts(loaded, source, reporter);
    const bool frozen =
        has_scripts && read_files(loaded, source, error) && gas_defs_freeze(loaded->defs) == GAS_OK;
    if (!frozen && !error->status) *error = *gas_defs_error(loaded->defs);
    gas_defs_set_reporter(loaded->defs, (gas_reporter){0});
    return frozen;
}

content *load_content(const content_source *source) {
    keep(&source->watch->files, empty(TYPE(DICTIONARY)));
    keep(&source->watch->scripts, empty(TYPE(DICTIONARY)));
    content *loaded = allocate(1, sizeof *loaded);
    loaded->users = 1;
    gas_error error = {0};
    if (define_all(loaded, source, &error)) return loaded;
    if (!count_of(source->errors))
        report(&(gas_problem){error.status, .message = error.message, .text = error.message},
               (void *)source);
    release_content(loaded);
    return NULL;
}

static void free_content(void *subject) {
    content *loaded = subject;
    for (size_t i = 0; i < loaded->script_count; i++)
        free_script(loaded->scripts[i]);
    free(loaded->scripts);
    forget_names(loaded);
    gas_defs_destroy(loaded->defs);
    free(loaded);
}

void release_content(content *loaded) {
    if (loaded && --loaded->users == 0) destroy_later(free_content, loaded);
}
