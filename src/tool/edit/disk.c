#include "tool/edit/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char **environ;

edit_entry edit_look_at(const char *path) {
    struct stat found;
    if (lstat(path, &found) != 0) return (edit_entry){.kind = EDIT_NOTHING};
    edit_entry entry = {.kind = EDIT_OTHER,
                        .size = (uint64_t)found.st_size,
                        .identity = (uint64_t)found.st_ino,
                        .changed = (int64_t)found.st_ctime};
    if (S_ISDIR(found.st_mode)) entry.kind = EDIT_FOLDER;
    if (S_ISREG(found.st_mode)) {
        entry.kind = EDIT_FILE;
        entry.read_only = !(found.st_mode & 0222) || access(path, W_OK) != 0;
    }
    return entry;
}

char *edit_real_path(gasi_arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    char *kept = real ? gasi_arena_text(arena, real, strlen(real)) : NULL;
    free(real);
    return kept;
}

char *edit_program_path(gasi_arena *arena) {
#ifdef __APPLE__
    char path[4096];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? edit_real_path(arena, path) : NULL;
#else
    return edit_real_path(arena, "/proc/self/exe");
#endif
}

void edit_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user) {
    DIR *folder = opendir(path);
    if (!folder) return;
    const struct dirent *entry = readdir(folder);
    while (entry && visit(entry->d_name, user))
        entry = readdir(folder);
    closedir(folder);
}

bool edit_enter_folder(const char *path) {
    return chdir(path) == 0;
}

bool edit_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool edit_move_file(const char *from, const char *to, bool replace) {
    struct stat old;
    if (replace) {
        if (stat(to, &old) == 0) (void)chmod(from, old.st_mode & 0777);
        return rename(from, to) == 0;
    }
    if (link(from, to) == 0) return unlink(from) == 0;
    /* FAT, and some shared folders, have no links. */
    if (lstat(to, &old) != 0) return rename(from, to) == 0;
    errno = EEXIST;
    return false;
}

void edit_remove_file(const char *path) {
    (void)unlink(path);
}

/* In a group of its own, so that Ctrl+C ends the editor and not the browser. */
bool edit_open_browser(const char *address) {
#ifdef __APPLE__
    char opener[] = "open";
#else
    char opener[] = "xdg-open";
#endif
    char *const arguments[] = {opener, (char *)address, NULL};
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child;
    const bool started = posix_spawnp(&child, opener, &files, &attributes, arguments, environ) == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return started;
}

void edit_sleep(unsigned milliseconds) {
    const struct timespec time = {milliseconds / 1000, (long)(milliseconds % 1000) * 1000000};
    (void)nanosleep(&time, NULL);
}
