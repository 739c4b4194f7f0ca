/* Handing a path to the system. Paths are UTF-8 everywhere, but the calls of Windows that take
 * bytes read them in the user's code page. So nothing else in the libraries calls fopen. */
#ifndef GASI_PATHS_H
#define GASI_PATHS_H

#include <stdbool.h>
#include <stdio.h>

enum { GASI_LONGEST_PATH = 4096 };

/* Each of these sets errno when it fails. */

/* As fopen. */
FILE *gasi_open_file(const char *path, const char *mode);
/* The absolute path of a file that exists, with every link followed, and slashes. Free it. */
char *gasi_real_path(const char *path);

#if defined(_WIN32)

typedef struct gasi_wide_path {
    wchar_t text[GASI_LONGEST_PATH];
} gasi_wide_path;

/* Makes it absolute, and marks a long one so that the limit of 260 characters does not apply. Bytes
 * that are not UTF-8 are taken to be in the user's code page, as those that `main` gets are. */
bool gasi_widen_path(const char *path, gasi_wide_path *wide);
/* Such as NUL, or a pipe, whose one connection even asking about it would use up. */
bool gasi_is_device(const gasi_wide_path *path);
/* A HANDLE of a file or a folder, which can neither read nor write, and hinders nobody; or NULL. */
void *gasi_open_to_ask(const gasi_wide_path *path);
/* As UTF-8. Free it. */
char *gasi_narrow_text(const wchar_t *text);
/* Sets errno from GetLastError, and returns false. */
bool gasi_fail_as_windows_did(void);

#endif

#endif
