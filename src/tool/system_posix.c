#include "core/paths.h"
#include "tool/system.h"

#if !defined(_WIN32)

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

extern char **environ;

tool_file tool_look_at(const char *path) {
    struct stat found;
    tool_file file = {.is_link = lstat(path, &found) == 0 && S_ISLNK(found.st_mode)};
    if (stat(path, &found) != 0) return file;
    file.kind = TOOL_DEVICE;
    if (S_ISREG(found.st_mode)) file.kind = TOOL_PLAIN_FILE;
    if (S_ISDIR(found.st_mode)) file.kind = TOOL_FOLDER;
    file.drive = (uint64_t)found.st_dev;
    file.number = (uint64_t)found.st_ino;
    file.size = (uint64_t)found.st_size;
    file.changed = (int64_t)found.st_ctime;
    file.read_only = !(found.st_mode & 0222) || access(path, W_OK) != 0;
    return file;
}

bool tool_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    const struct dirent *entry = readdir(folder);
    while (entry && visit(entry->d_name, user))
        entry = readdir(folder);
    closedir(folder);
    return true;
}

bool tool_enter_folder(const char *path) {
    return chdir(path) == 0;
}

bool tool_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool tool_move_file(const char *from, const char *to, bool replace) {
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

void tool_remove_file(const char *path) {
    (void)unlink(path);
}

char *tool_program_path(void) {
#if defined(__APPLE__)
    char path[GASI_LONGEST_PATH];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? gasi_real_path(path) : NULL;
#else
    return gasi_real_path("/proc/self/exe");
#endif
}

/* In a group of its own, so that Ctrl+C ends the command and not the browser. */
bool tool_open_browser(const char *address) {
#if defined(__APPLE__)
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

void *tool_load_library(const char *path, char *reason, size_t size) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) (void)snprintf(reason, size, "%s", dlerror());
    return library;
}

tool_function *tool_find_function(void *library, const char *name) {
    void *found = dlsym(library, name);
    tool_function *function;
    /* ISO C has no cast from an object's pointer to a function's. */
    memcpy((void *)&function, (void *)&found, sizeof found);
    return function;
}

bool tool_run_with_full_stack(void *(*work)(void *user), void *user) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0) return false;
    const bool started = pthread_attr_setstacksize(&attributes, (size_t)8 << 20) == 0 &&
                         pthread_create(&thread, &attributes, work, user) == 0;
    (void)pthread_attr_destroy(&attributes);
    return started && pthread_join(thread, NULL) == 0;
}

double tool_seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void tool_sleep(unsigned milliseconds) {
    const struct timespec time = {milliseconds / 1000, (long)(milliseconds % 1000) * 1000000};
    (void)nanosleep(&time, NULL);
}

static atomic_bool interrupted;

static void interrupt(int number) {
    interrupted = true;
    (void)signal(number, SIG_DFL);
}

void tool_catch_interrupt(void) {
    (void)signal(SIGINT, interrupt);
    (void)signal(SIGTERM, interrupt);
}

bool tool_is_interrupted(void) {
    return interrupted;
}

bool tool_is_watched(void) {
    return isatty(STDERR_FILENO);
}

int main(int count, char **words) {
    return tool_main(words + (count > 0));
}

#endif
