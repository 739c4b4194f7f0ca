/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _DEFAULT_SOURCE

#include "core/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)

#include <wchar.h>
#include <windows.h>

/* Windows takes a path that starts so as it stands, at any length. */
static const wchar_t LONG_MARK[] = L"\\\\?\\";
static const wchar_t LONG_SHARE_MARK[] = L"\\\\?\\UNC\\";
enum { MARK_LENGTH = 4, SHARE_MARK_LENGTH = 8, LONGEST_UNMARKED = 247 };

static bool fail_with(int cause) {
    errno = cause;
    return false;
}

bool gasi_fail_as_windows_did(void) {
    switch (GetLastError()) {
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return fail_with(EEXIST);
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return fail_with(ENOENT);
    case ERROR_INVALID_NAME:
        return fail_with(EINVAL);
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return fail_with(ENAMETOOLONG);
    case ERROR_DISK_FULL:
        return fail_with(ENOSPC);
    default:
        return fail_with(EACCES);
    }
}

static bool decode(const char *path, gasi_wide_path *wide) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, GASI_LONGEST_PATH))
        return true;
    return GetLastError() == ERROR_NO_UNICODE_TRANSLATION &&
           MultiByteToWideChar(CP_ACP, 0, path, -1, wide->text, GASI_LONGEST_PATH);
}

bool gasi_widen_path(const char *path, gasi_wide_path *wide) {
    enum { ROOM = GASI_LONGEST_PATH - SHARE_MARK_LENGTH };
    gasi_wide_path given;
    if (!*path) return fail_with(ENOENT);
    if (!decode(path, &given)) return gasi_fail_as_windows_did();
    wchar_t *text = wide->text;
    const size_t length = GetFullPathNameW(given.text, ROOM, text, NULL);
    if (!length) return gasi_fail_as_windows_did();
    if (length >= ROOM) return fail_with(ENAMETOOLONG);
    const bool has_drive = text[1] == L':';
    const bool is_marked = !has_drive && (text[2] == L'?' || text[2] == L'.') && text[3] == L'\\';
    if (length <= LONGEST_UNMARKED || is_marked) return true;

    /* A share's mark takes the place of its two backslashes. */
    const size_t dropped = has_drive ? 0 : 2;
    const size_t added = has_drive ? MARK_LENGTH : SHARE_MARK_LENGTH;
    memmove(text + added, text + dropped, (length - dropped + 1) * sizeof *text);
    memcpy(text, has_drive ? LONG_MARK : LONG_SHARE_MARK, added * sizeof *text);
    return true;
}

char *gasi_narrow_text(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = size > 0 ? malloc((size_t)size) : NULL;
    if (narrow) (void)WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

FILE *gasi_open_file(const char *path, const char *mode) {
    gasi_wide_path wide;
    wchar_t wide_mode[8] = {0};
    if (!gasi_widen_path(path, &wide)) return NULL;
    for (size_t i = 0; i < 7 && mode[i]; i++)
        wide_mode[i] = (wchar_t)mode[i];
    FILE *file = _wfopen(wide.text, wide_mode);
    if (file || errno != EACCES) return file;
    const DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY)
        errno = EISDIR;
    return NULL;
}

static wchar_t *without_mark(wchar_t *text) {
    if (wcsncmp(text, LONG_SHARE_MARK, SHARE_MARK_LENGTH) == 0) {
        text[SHARE_MARK_LENGTH - 2] = L'\\';
        return text + SHARE_MARK_LENGTH - 2;
    }
    const bool marks_drive = wcsncmp(text, LONG_MARK, MARK_LENGTH) == 0 && text[MARK_LENGTH] &&
                             text[MARK_LENGTH + 1] == L':';
    return marks_drive ? text + MARK_LENGTH : text;
}

bool gasi_is_device(const gasi_wide_path *path) {
    return wcsncmp(path->text, L"\\\\.\\", MARK_LENGTH) == 0;
}

void *gasi_open_to_ask(const gasi_wide_path *path) {
    HANDLE file = CreateFileW(path->text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file != INVALID_HANDLE_VALUE) return file;
    gasi_fail_as_windows_did();
    return NULL;
}

char *gasi_real_path(const char *path) {
    gasi_wide_path wide;
    gasi_wide_path followed;
    if (!gasi_widen_path(path, &wide)) return NULL;
    if (gasi_is_device(&wide)) {
        errno = ENODEV;
        return NULL;
    }
    HANDLE file = gasi_open_to_ask(&wide);
    if (!file) return NULL;
    const DWORD length = GetFinalPathNameByHandleW(file, followed.text, GASI_LONGEST_PATH, 0);
    (void)CloseHandle(file);
    /* Some drives, such as RAM disks, cannot say. */
    const bool is_known = length && length < GASI_LONGEST_PATH;
    char *real = gasi_narrow_text(without_mark(is_known ? followed.text : wide.text));
    for (char *backslash = real; backslash && (backslash = strchr(backslash, '\\')) != NULL;)
        *backslash = '/';
    return real;
}

#else

FILE *gasi_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

char *gasi_real_path(const char *path) {
#if defined(__unix__) || defined(__APPLE__)
    return realpath(path, NULL);
#else
    (void)path;
    errno = ENOSYS;
    return NULL;
#endif
}

#endif
