/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _DEFAULT_SOURCE /* For flock. */
#include "serve/games.h"

#include "core/problems.h"

#include <errno.h>
#include <stdlib.h>

typedef struct path {
    char text[GASI_LONGEST_PATH];
} path;

/* False, with errno set, if it does not fit. */
static bool join(path *joined, const char *folder, const char *name) {
    if (gasi_print(joined->text, sizeof joined->text, "%s%s%s", folder, *name ? "/" : "", name) <
        sizeof joined->text)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

#if defined(_WIN32)

/* ---- Windows: the file is deleted when its handle is closed, however the process ends ---- */

#include <windows.h>

struct gasi_game_listing {
    HANDLE file;
};

/* What is under LOCALAPPDATA inherits that folder's privacy. */
static bool find_folder(path *folder) {
    const wchar_t *chosen = _wgetenv(L"GASKIT_GAMES");
    const bool is_chosen = chosen && *chosen;
    const wchar_t *base = is_chosen ? chosen : _wgetenv(L"LOCALAPPDATA");
    char *text = base ? gasi_narrow_text(base) : NULL;
    errno = ENOENT;
    const bool is_found = text && join(folder, text, is_chosen ? "" : "gaskit");
    free(text);
    return is_found;
}

static bool make_folder(const path *folder) {
    gasi_wide_path wide;
    if (!gasi_widen_path(folder->text, &wide)) return false;
    return CreateDirectoryW(wide.text, NULL) || GetLastError() == ERROR_ALREADY_EXISTS ||
           gasi_fail_as_windows_did();
}

static unsigned long process_number(void) {
    return GetCurrentProcessId();
}

static bool write_listing(gasi_game_listing *listing, const path *file, gasi_slice text) {
    gasi_wide_path wide;
    if (!gasi_widen_path(file->text, &wide)) return false;
    listing->file = CreateFileW(wide.text, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                                CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (listing->file == INVALID_HANDLE_VALUE) return gasi_fail_as_windows_did();
    DWORD written;
    if (WriteFile(listing->file, text.text, (DWORD)text.length, &written, NULL)) return true;
    gasi_fail_as_windows_did();
    CloseHandle(listing->file);
    return false;
}

static void remove_listing(const gasi_game_listing *listing) {
    CloseHandle(listing->file);
}

static HANDLE open_to_read(const gasi_wide_path *wide, DWORD sharing) {
    return CreateFileW(wide->text, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
}

/* Gives its length, or 0 if its game is not running. A power cut leaves one that nobody holds. */
static size_t read_listing(const path *file, char *text) {
    gasi_wide_path wide;
    if (!gasi_widen_path(file->text, &wide)) return 0;
    HANDLE handle = open_to_read(&wide, FILE_SHARE_READ);
    if (handle != INVALID_HANDLE_VALUE) {
        CloseHandle(handle);
        DeleteFileW(wide.text);
        return 0;
    }
    handle = open_to_read(&wide, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);
    if (handle == INVALID_HANDLE_VALUE) return 0;
    DWORD length = 0;
    if (!ReadFile(handle, text, GASI_LONGEST_LISTING, &length, NULL)) length = 0;
    CloseHandle(handle);
    return length;
}

#else

/* ---- Elsewhere: the file is locked for as long as its process lives ---- */

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct gasi_game_listing {
    int file;
    path place;
};

static bool find_folder(path *folder) {
    static const char *const PLACES[][2] = {
        {"GASKIT_GAMES", ""}, {"XDG_RUNTIME_DIR", "gaskit"}, {"HOME", ".cache/gaskit"}};
    for (size_t i = 0; i < GASI_COUNT(PLACES); i++) {
        const char *base = getenv(PLACES[i][0]);
        if (base && *base) return join(folder, base, PLACES[i][1]);
    }
    errno = ENOENT;
    return false;
}

/* It makes the one above too, as ~/.cache may be missing. */
static bool make_folder(const path *folder) {
    if (mkdir(folder->text, 0700) == 0 || errno == EEXIST) return true;
    path above = *folder;
    char *slash = strrchr(above.text, '/');
    if (errno != ENOENT || !slash) return false;
    *slash = '\0';
    (void)mkdir(above.text, 0700);
    return mkdir(folder->text, 0700) == 0 || errno == EEXIST;
}

static unsigned long process_number(void) {
    return (unsigned long)getpid();
}

/* It gets its name only once it is locked and whole. */
static bool write_listing(gasi_game_listing *listing, const path *file, gasi_slice text) {
    char draft[sizeof file->text + 8];
    gasi_print(draft, sizeof draft, "%s.new", file->text);
    (void)unlink(draft);
    listing->place = *file;
    listing->file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (listing->file < 0) return false;
    if (flock(listing->file, LOCK_EX | LOCK_NB) == 0 &&
        write(listing->file, text.text, text.length) == (ssize_t)text.length &&
        rename(draft, file->text) == 0)
        return true;
    const int cause = errno;
    (void)unlink(draft);
    (void)close(listing->file);
    errno = cause;
    return false;
}

static void remove_listing(const gasi_game_listing *listing) {
    (void)unlink(listing->place.text);
    (void)close(listing->file);
}

/* Gives its length, or 0 if its game is not running, or is another user's. */
static size_t read_listing(const path *file, char *text) {
    const int opened = open(file->text, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (opened < 0) return 0;
    struct stat facts;
    ssize_t length = 0;
    if (fstat(opened, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_uid == geteuid()) {
        if (flock(opened, LOCK_SH | LOCK_NB) == 0)
            (void)unlink(file->text);
        else if (errno == EWOULDBLOCK)
            length = read(opened, text, GASI_LONGEST_LISTING);
    }
    (void)close(opened);
    return length > 0 ? (size_t)length : 0;
}

#endif

/* ---- On any system ---- */

#define NAME_START "gaskit-"
#define ENDING ".game"

gasi_game_listing *gasi_list_game(unsigned port, gasi_slice text, gas_error *error) {
    path folder = {""};
    path file;
    char name[64];
    gasi_game_listing *listing = malloc(sizeof *listing);
    if (!listing) {
        gasi_set_no_memory(error);
        return NULL;
    }
    gasi_print(name, sizeof name, NAME_START "%lu-%u" ENDING, process_number(), port);
    if (find_folder(&folder) && make_folder(&folder) && join(&file, folder.text, name) &&
        write_listing(listing, &file, text))
        return listing;
    gasi_set_error(error, GAS_ERROR_FILE,
                   "cannot list the game in the folder '%.300s': %s; GASKIT_GAMES names another",
                   folder.text, strerror(errno));
    free(listing);
    return NULL;
}

void gasi_unlist_game(gasi_game_listing *listing) {
    if (listing) remove_listing(listing);
    free(listing);
}

bool gasi_find_games_folder(char folder[GASI_LONGEST_PATH]) {
    path found;
    if (!find_folder(&found)) return false;
    memcpy(folder, found.text, sizeof found.text);
    return true;
}

size_t gasi_read_game_listing(const char *id, char text[GASI_LONGEST_LISTING]) {
    path folder;
    path file;
    if (strncmp(id, NAME_START, strlen(NAME_START)) != 0) return 0;
    const char *numbers = id + strlen(NAME_START);
    if (strcmp(numbers + strspn(numbers, "0123456789-"), ENDING) != 0) return 0;
    return find_folder(&folder) && join(&file, folder.text, id) ? read_listing(&file, text) : 0;
}
