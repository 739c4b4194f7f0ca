#include "core/paths.h"
#include "tool/system.h"

#if defined(_WIN32)

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#include <shellapi.h>

/* Other reparse points, such as the files and folders that OneDrive keeps, are not links. */
static bool is_link(const gasi_wide_path *path) {
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(path->text, &found);
    if (search == INVALID_HANDLE_VALUE) return false;
    (void)FindClose(search);
    return found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           (!found.dwReserved0 || IsReparseTagNameSurrogate(found.dwReserved0));
}

/* A FILETIME counts tenths of a microsecond from 1601. */
static int64_t seconds_since_1970(FILETIME time) {
    const uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return (int64_t)(ticks / 10000000) - 11644473600;
}

tool_file tool_look_at(const char *path) {
    gasi_wide_path wide;
    if (!gasi_widen_path(path, &wide)) return (tool_file){TOOL_NO_FILE};
    if (gasi_is_device(&wide)) return (tool_file){.kind = TOOL_DEVICE};
    tool_file file = {.is_link = is_link(&wide)};
    HANDLE handle = gasi_open_to_ask(&wide);
    if (!handle) return file;
    BY_HANDLE_FILE_INFORMATION found;
    file.kind = TOOL_DEVICE;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &found)) {
        const bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        file.kind = is_folder ? TOOL_FOLDER : TOOL_PLAIN_FILE;
        file.drive = found.dwVolumeSerialNumber;
        file.number = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow;
        file.size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
        file.changed = seconds_since_1970(found.ftLastWriteTime);
        file.read_only = found.dwFileAttributes & FILE_ATTRIBUTE_READONLY;
    }
    (void)CloseHandle(handle);
    return file;
}

bool tool_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user) {
    gasi_wide_path wide;
    if (!gasi_widen_path(path, &wide)) return false;
    size_t length = wcslen(wide.text);
    if (wide.text[length - 1] == L'\\') length--;
    if (length + 3 > GASI_LONGEST_PATH) return false;
    wmemcpy(wide.text + length, L"\\*", 3);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(wide.text, &found);
    /* The root of an empty drive has not even ".". */
    if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND;
    bool is_named = true;
    for (bool more = true; more;) {
        char *name = gasi_narrow_text(found.cFileName);
        is_named = name;
        more = name && visit(name, user) && FindNextFileW(search, &found);
        free(name);
    }
    (void)FindClose(search);
    return is_named;
}

bool tool_enter_folder(const char *path) {
    gasi_wide_path wide;
    return gasi_widen_path(path, &wide) &&
           (SetCurrentDirectoryW(wide.text) || gasi_fail_as_windows_did());
}

bool tool_make_folder(const char *path) {
    gasi_wide_path wide;
    return gasi_widen_path(path, &wide) &&
           (CreateDirectoryW(wide.text, NULL) || gasi_fail_as_windows_did());
}

/* A file has its permissions from its folder, and so has the one that replaces it. */
bool tool_move_file(const char *from, const char *to, bool replace) {
    gasi_wide_path wide_from;
    gasi_wide_path wide_to;
    const DWORD how = MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0);
    return gasi_widen_path(from, &wide_from) && gasi_widen_path(to, &wide_to) &&
           (MoveFileExW(wide_from.text, wide_to.text, how) || gasi_fail_as_windows_did());
}

void tool_remove_file(const char *path) {
    gasi_wide_path wide;
    if (gasi_widen_path(path, &wide)) (void)DeleteFileW(wide.text);
}

char *tool_program_path(void) {
    gasi_wide_path wide;
    const DWORD length = GetModuleFileNameW(NULL, wide.text, GASI_LONGEST_PATH);
    char *path = length && length < GASI_LONGEST_PATH ? gasi_narrow_text(wide.text) : NULL;
    char *real = path ? gasi_real_path(path) : NULL;
    free(path);
    return real;
}

bool tool_open_browser(const char *address) {
    return (INT_PTR)ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL) > 32;
}

static const char *why_not_loaded(DWORD code) {
    switch (code) {
    case ERROR_MOD_NOT_FOUND:
        return "a DLL that it needs is neither beside it nor on the PATH";
    case ERROR_PROC_NOT_FOUND:
        return "a DLL that it needs lacks one of the functions that it calls";
    case ERROR_BAD_EXE_FORMAT:
        return "it is not a DLL for this kind of processor";
    default:
        return "Windows has refused it";
    }
}

void *tool_load_library(const char *path, char *reason, size_t size) {
    gasi_wide_path wide;
    /* Otherwise a bad file opens a dialog. */
    (void)SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    HMODULE library = gasi_widen_path(path, &wide)
                          ? LoadLibraryExW(wide.text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
                          : NULL;
    const DWORD code = GetLastError();
    if (!library) (void)snprintf(reason, size, "%s (error %lu)", why_not_loaded(code), code);
    return library;
}

tool_function *tool_find_function(void *library, const char *name) {
    return (tool_function *)GetProcAddress(library, name);
}

/* Every thread's stack can grow to the size that the program was linked with. */
bool tool_run_with_full_stack(void *(*work)(void *user), void *user) {
    (void)work(user);
    return true;
}

double tool_seconds(void) {
    return (double)GetTickCount64() / 1000;
}

void tool_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}

static volatile LONG interrupted;

static BOOL WINAPI interrupt(DWORD event) {
    return event == CTRL_C_EVENT && !InterlockedExchange(&interrupted, 1);
}

void tool_catch_interrupt(void) {
    (void)SetConsoleCtrlHandler(interrupt, TRUE);
}

bool tool_is_interrupted(void) {
    return InterlockedCompareExchange(&interrupted, 0, 0);
}

/* _isatty takes NUL for a terminal. */
static bool is_console(DWORD stream) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(stream), &mode);
}

bool tool_is_watched(void) {
    return is_console(STD_ERROR_HANDLE);
}

/* The console outlives the command, so it gets this back, even after Ctrl+C. */
static UINT old_code_page;

static BOOL WINAPI restore_console(DWORD event) {
    (void)event;
    if (old_code_page) (void)SetConsoleOutputCP(old_code_page);
    return FALSE;
}

/* The output is the same bytes as on any other system: UTF-8, with \n. */
static void prepare_output(void) {
    old_code_page = GetConsoleOutputCP();
    (void)SetConsoleCtrlHandler(restore_console, TRUE);
    (void)SetConsoleOutputCP(CP_UTF8);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    /* Otherwise a console is written to a byte at a time. */
    (void)setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
}

#if defined(__MINGW32__)
/* The shells of Windows leave *.yaml to the program. MSVC has wsetargv.obj for this. */
int _dowildcard = -1;
#endif

/* The words stay until the program ends, as those of `main` do. */
int wmain(int count, wchar_t **wide_words) {
    char **words = calloc((size_t)count + 1, sizeof *words);
    bool has_all = words;
    for (int i = 1; has_all && i < count; i++)
        has_all = (words[i - 1] = gasi_narrow_text(wide_words[i])) != NULL;
    if (!has_all) {
        (void)fputs("gaskit: out of memory\n", stderr);
        return 2;
    }
    prepare_output();
    const int status = tool_main(words);
    (void)restore_console(0);
    return status;
}

#endif
