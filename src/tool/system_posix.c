#include "tool/system.h"

#if !defined(_WIN32)

#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

tool_file tool_look_at(const char *path) {
    struct stat found;
    tool_file file = {.is_link = lstat(path, &found) == 0 && S_ISLNK(found.st_mode)};
    if (stat(path, &found) != 0) return file;
    file.kind = TOOL_DEVICE;
    if (S_ISREG(found.st_mode)) file.kind = TOOL_PLAIN_FILE;
    if (S_ISDIR(found.st_mode)) file.kind = TOOL_FOLDER;
    file.drive = (uint64_t)found.st_dev;
    file.number = (uint64_t)found.st_ino;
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

double tool_seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool tool_is_watched(void) {
    return isatty(STDERR_FILENO);
}

int main(int count, char **words) {
    return tool_main(words + (count > 0));
}

#endif
