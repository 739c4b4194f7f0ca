/* A folder of the test's own, which goes when it ends. Include this first. */
#ifndef TEST_FOLDER_H
#define TEST_FOLDER_H

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _DEFAULT_SOURCE
#include "../support/check.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <process.h>
#include <windows.h>
#define mkdir(path, mode) mkdir(path)
#else
#include <sys/resource.h>
#include <sys/wait.h>
#endif

static inline size_t count_files(bool remove_them) {
    size_t count = 0;
    DIR *folder = opendir(".");
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
        if (remove_them && entry->d_name[0] != '.')
            assert_true(unlink(entry->d_name) == 0 || rmdir(entry->d_name) == 0);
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
    unsigned number = 0;
    do
        (void)snprintf(path, sizeof path, "saves%u", number++);
    while (mkdir(path, 0700) != 0 && errno == EEXIST);
    assert_int_equal(chdir(path), 0);
    after_test(leave_folder, path);
}

/* Enters a folder, where another process does `work` and is killed. Windows has no fork, so there
 * the program runs the test of that name again: call this before the test does anything else. */
static inline void work_and_be_killed(const char *test, void (*work)(void)) {
#if defined(_WIN32)
    if (getenv("GASKIT_DOOMED")) {
        work();
        TerminateProcess(GetCurrentProcess(), 9);
    }
    wchar_t program[MAX_PATH];
    wchar_t filter[256];
    enter_folder();
    assert_true(GetModuleFileNameW(NULL, program, MAX_PATH));
    assert_true(mbstowcs(filter, test, COUNT(filter)) < COUNT(filter));
    _putenv("GASKIT_DOOMED=1");
    const intptr_t ending = _wspawnl(_P_WAIT, program, L"doomed", filter, NULL);
    _putenv("GASKIT_DOOMED=");
    assert_int_equal(ending, 9);
#else
    (void)test;
    enter_folder();
    const pid_t child = fork();
    if (!child) {
        work();
        (void)raise(SIGKILL);
    }
    assert_true(waitpid(child, NULL, 0) == child);
#endif
}

#endif
