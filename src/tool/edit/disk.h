/* All that the editor asks of the operating system. Paths are UTF-8, with `/` between names. */
#ifndef GASI_EDIT_DISK_H
#define GASI_EDIT_DISK_H

#include "core/arena.h"

typedef enum edit_entry_kind { EDIT_NOTHING, EDIT_FILE, EDIT_FOLDER, EDIT_OTHER } edit_entry_kind;

typedef struct edit_entry {
    edit_entry_kind kind; /* A link is EDIT_OTHER. */
    uint64_t size;
    uint64_t identity;
    int64_t changed; /* In seconds, as time() counts them. */
    bool read_only;
} edit_entry;

edit_entry edit_look_at(const char *path);
/* The whole path, with every link followed. NULL if there is nothing there. */
char *edit_real_path(gasi_arena *arena, const char *path);
/* The running program's own, or NULL. */
char *edit_program_path(gasi_arena *arena);
/* Visits each name until that returns false. A folder that cannot be read has none. */
void edit_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user);

/* These set errno when they fail. */
bool edit_enter_folder(const char *path);
bool edit_make_folder(const char *path);
/* In one step. With `replace`, the file takes the permissions of the one that it replaces.
 * Without, it fails with EEXIST if the name is taken. */
bool edit_move_file(const char *from, const char *to, bool replace);
void edit_remove_file(const char *path);

/* False if there is no program to do it with. */
bool edit_open_browser(const char *address);
void edit_sleep(unsigned milliseconds);

#endif
