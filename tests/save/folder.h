/* A folder of the test's own, which goes when it ends. Include this first. */
#ifndef TEST_FOLDER_H
#define TEST_FOLDER_H

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _DEFAULT_SOURCE
#include "../support/check.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static inline size_t count_files(bool remove_them) {
    size_t count = 0;
    DIR *folder = opendir(".");
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
        if (remove_them && entry->d_name[0] != '.') assert_int_equal(remove(entry->d_name), 0);
    }
    assert_true(folder && closedir(folder) == 0);
    return count;
}

static inline void leave_folder(void *path) {
    count_files(true);
    assert_true(chdir("..") == 0 && rmdir(path) == 0);
}

static inline void enter_folder(void) {
    static char path[32];
    memcpy(path, "savesXXXXXX", sizeof "savesXXXXXX");
    assert_true(mkdtemp(path) && chdir(path) == 0);
    after_test(leave_folder, path);
}

#endif
