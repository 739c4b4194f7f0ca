/* Loading text as a file of some name, with other files to include. */
#ifndef TEST_LOADING_H
#define TEST_LOADING_H

#include "../support/stage.h"

/* Pairs of a path and its text, ending with NULL. */
static bool read_listed(const char *path, const void **bytes, size_t *size, void *user) {
    for (const char *const *file = user; *file; file += 2) {
        if (strcmp(*file, path) != 0) continue;
        *bytes = file[1];
        *size = strlen(file[1]);
        return true;
    }
    return false;
}

/* Loads the first, into new definitions. Freezes them if it succeeds. */
static gas_status load_files(const char *const *files) {
    clean_up_now();
    open_defs(NULL);
    const gas_status status = gas_load_content(
        defs, files[0], &(gas_content_desc){.read_file = read_listed, .user = (void *)files}, NULL);
    return status == GAS_OK ? gas_defs_freeze(defs) : status;
}

#define LOAD(...) load_files((const char *const[]){__VA_ARGS__, NULL})

static inline double curve_at(const char *name, double x) {
    return gas_curve_value(defs, (gas_curve){handle_of(GAS_KIND_CURVE, name)}, x, NULL);
}

#endif
