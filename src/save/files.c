/* Reading and writing whole files. Only here does the library go beyond standard C: that has no way
 * to flush a file to the disk, or to replace one. */
#if defined(__unix__) || defined(__APPLE__)
#define GASI_POSIX
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _XOPEN_SOURCE 700
#endif

#include "core/source.h"
#include "world/world.h"

#include <gaskit/saves.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(GASI_POSIX)
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#elif defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
#endif

enum { LONGEST_PATH = 4096, MOST_TRIES = 1000 };

/* Each of these sets errno when it fails. `create` fails if the file is there already. */
#if defined(GASI_POSIX)

/* Follows links, so that they stay. A device or a pipe cannot be replaced, only written to. */
static bool is_replaceable(const char **path, char **resolved) {
    struct stat old;
    if (stat(*path, &old) != 0) return true;
    if (!S_ISREG(old.st_mode)) return false;
    *resolved = realpath(*path, NULL);
    if (*resolved) *path = *resolved;
    return true;
}

static FILE *create(const char *path, const char *model) {
    struct stat old;
    FILE *file = fopen(path, "wbx");
    if (file && stat(model, &old) == 0) (void)fchmod(fileno(file), old.st_mode & 0777);
    return file;
}

static bool flush_to_disk(FILE *file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

/* The new name is safe only once its folder has been flushed too. */
static bool replace(char *from, const char *to) {
    if (rename(from, to) != 0) return false;
    char *slash = strrchr(from, '/');
    if (slash) slash[1] = '\0';
    const int folder = open(slash ? from : ".", O_RDONLY);
    if (folder >= 0) {
        (void)fsync(folder);
        (void)close(folder);
    }
    return true;
}

#else

static bool is_replaceable(const char **path, char **resolved) {
    (void)path, (void)resolved;
    return true;
}

#if defined(_WIN32)

static FILE *create(const char *path, const char *model) {
    (void)model;
    const int file = _open(path, _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

static bool flush_to_disk(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

static bool replace(char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

#else

static FILE *create(const char *path, const char *model) {
    (void)model;
    return fopen(path, "wbx");
}

static bool flush_to_disk(FILE *file) {
    return file;
}

static bool replace(char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif
#endif

/* Closes the file. Gives an errno, or 0. */
static int fill(FILE *file, const void *data, size_t size, bool to_disk) {
    errno = EIO;
    const bool written = (!size || fwrite(data, 1, size, file) == size) && fflush(file) == 0 &&
                         (!to_disk || flush_to_disk(file));
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    return !written ? cause : closed ? 0 : errno;
}

static int write_beside(const char *path, const void *data, size_t size) {
    char beside[LONGEST_PATH];
    FILE *file = NULL;
    for (unsigned tries = 1; !file; tries++) {
        gasi_writer writer = gasi_writer_on(beside, sizeof beside);
        gasi_write(&writer, "%s.%u.new", path, tries);
        if (writer.length >= sizeof beside) return ENAMETOOLONG;
        file = create(beside, path);
        if (!file && (errno != EEXIST || tries == MOST_TRIES)) return errno;
    }
    int cause = fill(file, data, size, true);
    if (!cause && !replace(beside, path)) cause = errno;
    if (cause) (void)remove(beside);
    return cause;
}

gas_status gas_write_file(const char *path, const void *data, size_t size, gas_error *error) {
    if (!path || (size && !data))
        return gasi_set_error(error, GAS_ERROR_NULL, "the %s null", path ? "bytes are" : "path is");
    const char *target = path;
    char *resolved = NULL;
    int cause = ENOENT;
    if (*path && is_replaceable(&target, &resolved)) {
        cause = write_beside(target, data, size);
    } else if (*path) {
        FILE *file = fopen(path, "wb");
        cause = file ? fill(file, data, size, false) : errno;
    }
    free(resolved);
    return cause ? gasi_set_error(error, GAS_ERROR_FILE, "%s: it cannot be written: %s", path,
                                  strerror(cause))
                 : GAS_OK;
}

gas_status gas_read_file(const char *path, const gas_allocator *allocator, gas_blob *blob,
                         gas_error *error) {
    gasi_memory memory;
    if (blob) *blob = (gas_blob){0};
    if (!path || !blob)
        return gasi_set_error(error, GAS_ERROR_NULL, "the %s is null", path ? "blob" : "path");
    if (!gasi_memory_init(&memory, allocator ? *allocator : (gas_allocator){0}, error))
        return GAS_ERROR_NULL;
    gasi_arena arena = {.memory = &memory};
    gasi_problems problems = {0};
    gasi_slice bytes;
    if (gasi_read_file(&arena, path, &bytes, &problems)) {
        void *data = gasi_allocate(&memory, bytes.length);
        if (data)
            *blob =
                (gas_blob){memcpy(data, bytes.text, bytes.length), bytes.length, memory.allocator};
        else
            gasi_set_no_memory(&problems.error);
    }
    gasi_arena_free(&arena);
    if (problems.error.status && error) *error = problems.error;
    return problems.error.status;
}

gas_status gas_save_to_path(gas_world *world, const char *path) {
    gas_blob save;
    gas_error error;
    if (gas_save_world(world, &save) != GAS_OK) return gasi_status(world);
    const gas_status status = gas_write_file(path, save.data, save.size, &error);
    gas_blob_free(&save);
    return status == GAS_OK ? GAS_OK : gasi_fail_with(world, &error);
}

gas_status gas_load_from_path_sized(gas_world *world, const char *path, const gas_load_desc *desc,
                                    size_t size) {
    gas_blob save;
    gas_error error;
    if (!world) return GAS_ERROR_NULL;
    if (gas_read_file(path, &world->memory.allocator, &save, &error) != GAS_OK)
        return gasi_fail_with(world, &error);
    const gas_status status = gas_load_world_sized(world, save.data, save.size, desc, size);
    gas_blob_free(&save);
    return status;
}
