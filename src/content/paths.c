/* Which file a path in another file means. */
#include "core/paths.h"
#include "content/loader.h"

#include <stdlib.h>

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static bool is_absolute(const char *path) {
    return is_separator(path[0]) || (path[0] && path[1] == ':');
}

/* Drops "." and "name/..", in place, by the text alone. */
static void normalise(char *path) {
    char *start = path + strspn(path, "/");
    char *out = start;
    for (const char *in = start; *in;) {
        const size_t length = strcspn(in, "/");
        const bool up = length == 2 && in[0] == '.' && in[1] == '.';
        char *last = out;
        while (last > start && (last == out || last[-1] != '/'))
            last--;
        if (up && out > start && strncmp(last, "../", 3) != 0) {
            out = last;
        } else if (length > 1 || (length && in[0] != '.')) {
            memmove(out, in, length);
            out += length;
            if (in[length]) *out++ = '/';
        }
        in += length + (in[length] != 0);
    }
    if (out == path && *path) *out++ = '.';
    *out = '\0';
}

/* The path from the folder of `file`, with a slash for each backslash, which files that are saved
 * on Windows have. NULL when out of memory. */
static char *join(gasi_loader *loader, const char *file, const char *path) {
    size_t folder = is_absolute(path) ? 0 : strlen(file);
    while (folder && !is_separator(file[folder - 1]))
        folder--;
    const size_t size = folder + strlen(path) + 1;
    char *whole = gasi_take(&loader->reading, size, 1);
    if (!whole) return NULL;
    gasi_print(whole, size, "%.*s%s", (int)folder, file, path);
    for (char *backslash = whole; (backslash = strchr(backslash, '\\')) != NULL;)
        *backslash = '/';
    return whole;
}

/* With every link followed. NULL if there is no such file, or the host reads the files itself. */
static const char *real_path(gasi_loader *loader, const char *path) {
    if (!path || loader->desc.read_file) return NULL;
    char *real = gasi_real_path(path);
    if (!real) return NULL;
    const char *kept = gasi_arena_text(&loader->reading.arena, real, strlen(real));
    free(real);
    if (!kept) gasi_out_of_memory(&loader->reading);
    return kept;
}

const char *gasi_identity_of(gasi_loader *loader, const char *path) {
    const char *real = real_path(loader, path);
    if (real) return real;
    char *plain = join(loader, "", path);
    if (plain) normalise(plain);
    return plain;
}

const char *gasi_path_from(gasi_loader *loader, const char *file, const char *path) {
    const char *as_written = join(loader, file, path);
    char *shortened = join(loader, file, path);
    if (!as_written || !shortened) return NULL;
    normalise(shortened);

    const char *real_file = real_path(loader, file);
    const char *meant = real_file ? real_path(loader, join(loader, real_file, path)) : NULL;
    /* A build system may link each file into place from a store, where it has no neighbours. */
    if (!meant) meant = real_path(loader, as_written);

    /* Messages are clearest with the short form, but after a link ".." can lead it elsewhere. */
    const char *reached = real_path(loader, shortened);
    if (!meant) return reached ? as_written : shortened;
    return reached && strcmp(reached, meant) == 0 ? shortened : meant;
}
