#include "core/paths.h"
#include "tool/system.h"

#if defined(_WIN32)

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

/* Other reparse points, such as the files and folders that OneDrive keeps, are not links. */
static bool is_link(const gasi_wide_path *path) {
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(path->text, &found);
    if (search == INVALID_HANDLE_VALUE) return false;
    (void)FindClose(search);
    return found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           (!found.dwReserved0 || IsReparseTagNameSurrogate(found.dwReserved0));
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
    }
    (void)CloseHandle(handle);
    return file;
}

bool tool_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user) {
    char pattern[GASI_LONGEST_PATH];
    gasi_wide_path wide;
    if (snprintf(pattern, sizeof pattern, "%s/*", path) >= GASI_LONGEST_PATH ||
        !gasi_widen_path(pattern, &wide))
        return false;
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
    (void)SetErrorMode(SEM_FAILCRITICALERRORS);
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

double tool_seconds(void) {
    return (double)GetTickCount64() / 1000;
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
