/* What the command needs of the operating system. system_posix.c and system_windows.c each give all
 * of it, and the program's entry. Paths and words are UTF-8. */
#ifndef GASI_TOOL_SYSTEM_H
#define GASI_TOOL_SYSTEM_H

#include <gaskit/base.h>

/* What may stand between the parts of a path. */
#if defined(_WIN32)
#define TOOL_SEPARATORS "/\\"
#else
#define TOOL_SEPARATORS "/"
#endif

/* What the entry calls, with the words after the program's name, and then NULL. */
int tool_main(char **words);

typedef enum tool_file_kind {
    TOOL_NO_FILE,
    TOOL_PLAIN_FILE,
    TOOL_FOLDER,
    TOOL_DEVICE /* Or a pipe. */
} tool_file_kind;

/* What a path leads to, once links are followed. */
typedef struct tool_file {
    tool_file_kind kind;
    bool is_link; /* The path's last part. */
    uint64_t drive;
    uint64_t number; /* On its drive; 0 where the drive has no numbers. */
    uint64_t size;
    int64_t changed; /* In seconds, as time() counts them. */
    bool read_only;
} tool_file;

tool_file tool_look_at(const char *path);

static inline bool tool_is_same_file(tool_file a, tool_file b) {
    return a.number && a.number == b.number && a.drive == b.drive;
}

/* Visits each name in a folder, "." and ".." too, in no order, until `visit` returns false. False
 * if the folder cannot be read. */
bool tool_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user);

/* Each of these sets errno when it fails. */
bool tool_enter_folder(const char *path);
bool tool_make_folder(const char *path);
/* In one step. With `replace`, the file takes the permissions of the one that it replaces. Without,
 * it fails with EEXIST if the name is taken. */
bool tool_move_file(const char *from, const char *to, bool replace);
void tool_remove_file(const char *path);

/* The running program's own, as gasi_real_path gives it, or NULL. Free it. */
char *tool_program_path(void);
/* False if there is no program to do it with. */
bool tool_open_browser(const char *address);

typedef void tool_function(void);

/* Loads a shared library by its absolute path, for good. NULL, with the system's reason, if not. */
void *tool_load_library(const char *path, char *reason, size_t size);
/* NULL if it exports no such name. */
tool_function *tool_find_function(void *library, const char *name);

/* Waits while `work` runs with as much stack as the first thread has. False if it cannot be run. */
bool tool_run_with_full_stack(void *(*work)(void *user), void *user);

/* From some fixed moment. It never goes back. */
double tool_seconds(void);
void tool_sleep(unsigned milliseconds);
/* From now on the first Ctrl+C, or request to end, only makes tool_is_interrupted true. */
void tool_catch_interrupt(void);
/* Any thread may ask. */
bool tool_is_interrupted(void);
/* Whether stderr is a terminal. */
bool tool_is_watched(void);

#endif
