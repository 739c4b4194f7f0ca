/* Reading and writing whole files. This goes beyond standard C, which has no way
 * to flush a file to the disk, or to replace one.
 *
 * A write fills a draft beside its path, PATH.N.new, and renames it. The writer holds the draft all
 * the while, and the system lets go for one that is killed. So a draft that nobody holds has been
 * abandoned, and the next write removes it. */
#if defined(__unix__) || defined(__APPLE__)
#define GASI_POSIX
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _DEFAULT_SOURCE
#endif

#include "core/paths.h"
#include "core/source.h"
#include "world/handles.h"

#include <gaskit/saves.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(GASI_POSIX)
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#elif defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

enum { MOST_TRIES = 1000 };

/* Each of these sets errno when it fails. `create_draft` fails if the file is there already, and
 * holds it until it is closed. `remove_if_abandoned` says whether there was such a file at all. */
#if defined(GASI_POSIX)

/* Follows links, so that they stay. A device or a pipe cannot be replaced, only written to. */
static bool is_replaceable(const char **path, char **resolved) {
    struct stat old;
    if (stat(*path, &old) != 0) return true;
    if (!S_ISREG(old.st_mode)) return false;
    *resolved = gasi_real_path(*path);
    if (*resolved) *path = *resolved;
    return true;
}

static bool is_still_named(int file, const char *path) {
    struct stat opened;
    struct stat named;
    return fstat(file, &opened) == 0 && lstat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

static FILE *create_draft(const char *path, const char *model) {
    FILE *file = fopen(path, "wbxe");
    if (!file) return NULL;
    /* Until it is held, another write may take it for abandoned. */
    const bool taken = flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (taken || !is_still_named(fileno(file), path)) {
        (void)fclose(file);
        errno = EEXIST;
        return NULL;
    }
    struct stat old;
    if (stat(model, &old) == 0) (void)fchmod(fileno(file), old.st_mode & 0777);
    return file;
}

static bool remove_if_abandoned(const char *path) {
    struct stat draft;
    if (lstat(path, &draft) != 0) return false;
    if (!S_ISREG(draft.st_mode)) return true;
    /* NFS locks only a file that is open for writing, but the draft of a read-only save is not. */
    const int file = open(path, (draft.st_mode & S_IWUSR ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
    if (file < 0) return true;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && is_still_named(file, path)) (void)unlink(path);
    (void)close(file);
    return true;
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

static void discard(const char *path) {
    (void)unlink(path);
}

#elif defined(_WIN32)

static bool is_replaceable(const char **path, char **resolved) {
    gasi_wide_path wide;
    if (!gasi_widen_path(*path, &wide)) return true;
    if (gasi_is_device(&wide)) return false;
    const DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES) return true;
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) return false;
    *resolved = gasi_real_path(*path);
    if (*resolved) *path = *resolved;
    return true;
}

/* NULL if it fails. */
static HANDLE open_handle(const char *path, DWORD access, DWORD sharing, DWORD how, DWORD flags) {
    gasi_wide_path wide;
    if (!gasi_widen_path(path, &wide)) return NULL;
    HANDLE handle = CreateFileW(wide.text, access, sharing, NULL, how, flags, NULL);
    if (handle != INVALID_HANDLE_VALUE) return handle;
    gasi_fail_as_windows_did();
    return NULL;
}

/* Sharing deletion lets it be renamed while it is open. */
static FILE *create_draft(const char *path, const char *model) {
    (void)model;
    HANDLE handle = open_handle(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    if (!handle) return NULL;
    const int number = _open_osfhandle((intptr_t)handle, _O_WRONLY | _O_BINARY);
    FILE *file = number < 0 ? NULL : _fdopen(number, "wb");
    if (number < 0)
        (void)CloseHandle(handle);
    else if (!file)
        (void)_close(number);
    return file;
}

/* Sharing nothing, it opens only a file that nobody else has open. */
static bool remove_if_abandoned(const char *path) {
    HANDLE handle = open_handle(path, DELETE, 0, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
    if (!handle) return GetLastError() == ERROR_SHARING_VIOLATION;
    (void)CloseHandle(handle);
    return true;
}

static bool flush_to_disk(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

/* Windows replaces no file that is open, and virus scanners and indexers open each new one for a
 * moment. So this keeps trying for half a second. */
static bool replace(char *from, const char *to) {
    enum { LONGEST_PAUSE_MS = 256 };
    gasi_wide_path draft;
    gasi_wide_path target;
    if (!gasi_widen_path(from, &draft) || !gasi_widen_path(to, &target)) return false;
    for (DWORD pause = 1;; pause *= 2) {
        if (MoveFileExW(draft.text, target.text,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        const DWORD code = GetLastError();
        const bool may_be_open = code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION;
        if (!may_be_open || pause > LONGEST_PAUSE_MS) return gasi_fail_as_windows_did();
        Sleep(pause);
    }
}

static void discard(const char *path) {
    gasi_wide_path wide;
    if (gasi_widen_path(path, &wide)) (void)DeleteFileW(wide.text);
}

#else

static bool is_replaceable(const char **path, char **resolved) {
    (void)path, (void)resolved;
    return true;
}

static FILE *create_draft(const char *path, const char *model) {
    (void)model;
    return fopen(path, "wbx");
}

/* Standard C cannot tell, so there a path takes one writer at a time. */
static bool remove_if_abandoned(const char *path) {
    return remove(path) == 0;
}

static bool flush_to_disk(FILE *file) {
    return file;
}

static bool replace(char *from, const char *to) {
    return rename(from, to) == 0;
}

static void discard(const char *path) {
    (void)remove(path);
}

#endif

static bool fill(FILE *file, const void *data, size_t size) {
    errno = EIO;
    return (!size || fwrite(data, 1, size, file) == size) && fflush(file) == 0;
}

/* False if the name would be too long. */
static bool name_draft(char draft[GASI_LONGEST_PATH], const char *path, unsigned number) {
    return gasi_print(draft, GASI_LONGEST_PATH, "%s.%u.new", path, number) < GASI_LONGEST_PATH;
}

/* A write takes the lowest number that is free, so only writes at one time leave gaps. */
static void remove_abandoned_drafts(const char *path) {
    enum { WIDEST_GAP = 16 };
    char draft[GASI_LONGEST_PATH];
    unsigned last = WIDEST_GAP;
    for (unsigned number = 1; number <= last && name_draft(draft, path, number); number++)
        if (remove_if_abandoned(draft)) last = number + WIDEST_GAP;
}

/* These give an errno, or 0. */
static int write_beside(const char *path, const void *data, size_t size) {
    char draft[GASI_LONGEST_PATH];
    FILE *file = NULL;
    remove_abandoned_drafts(path);
    for (unsigned number = 1; !file; number++) {
        if (!name_draft(draft, path, number)) return ENAMETOOLONG;
        file = create_draft(draft, path);
        if (!file && (errno != EEXIST || number == MOST_TRIES)) return errno;
    }
    const bool written = fill(file, data, size) && flush_to_disk(file) && replace(draft, path);
    const int cause = written ? 0 : errno;
    if (!written) discard(draft);
    (void)fclose(file);
    return cause;
}

static int write_in_place(const char *path, const void *data, size_t size) {
    FILE *file = gasi_open_file(path, "wb");
    if (!file) return errno;
    const int cause = fill(file, data, size) ? 0 : errno;
    return fclose(file) == 0 || cause ? cause : errno;
}

static gas_status fail_to_write(gas_error *error, const char *path, int cause) {
    return gasi_set_error(error, GAS_ERROR_FILE, "%s: it cannot be written: %s", path,
                          strerror(cause));
}

gas_status gas_write_file(const char *path, const void *data, size_t size, gas_error *error) {
    if (!path || (size && !data))
        return gasi_set_error(error, GAS_ERROR_NULL, "the %s null", path ? "bytes are" : "path is");
    if (!*path) return fail_to_write(error, path, ENOENT);
    const char *target = path;
    char *resolved = NULL;
    const int cause = is_replaceable(&target, &resolved) ? write_beside(target, data, size)
                                                         : write_in_place(path, data, size);
    free(resolved);
    return cause ? fail_to_write(error, path, cause) : GAS_OK;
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

gas_status gas_load_from_path(gas_world *world, const char *path, const gas_load_desc *desc) {
    gas_blob save;
    gas_error error;
    if (!world) return GAS_ERROR_NULL;
    if (gas_read_file(path, &world->memory.allocator, &save, &error) != GAS_OK)
        return gasi_fail_with(world, &error);
    const gas_status status = gas_load_world(world, save.data, save.size, desc);
    gas_blob_free(&save);
    return status;
}
