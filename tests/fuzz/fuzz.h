/* Each target reads outside bytes, and aborts if that breaks a promise. scripts/fuzz runs them
 * under libFuzzer; the tests run them over inputs/, which has their seeds and whatever they have
 * found. */
#ifndef FUZZ_H
#define FUZZ_H

#include <gaskit/content.h>
#include <gaskit/gaskit.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void require(bool holds, const char *promise) {
    if (holds) return;
    (void)fprintf(stderr, "broken: %s\n", promise);
    abort();
}

static inline bool read_no_file(const char *path, const void **bytes, size_t *size, void *user) {
    (void)path, (void)bytes, (void)size, (void)user;
    return false;
}

/* Frozen definitions, or NULL if the bytes are refused. */
static inline gas_defs *read_as(const char *name, const uint8_t *bytes, size_t size) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    const gas_defs_mark before = gas_defs_mark_now(defs);
    gas_error error = {GAS_OK, ""};
    if (gas_read_content(defs, bytes, size, name, &(gas_content_desc){.read_file = read_no_file},
                         &error) != GAS_OK) {
        const gas_defs_mark after = gas_defs_mark_now(defs);
        require(*error.message, "a refusal says why");
        require(memcmp(&before, &after, sizeof before) == 0, "a refused file defines nothing");
    } else if (gas_defs_freeze(defs) == GAS_OK) {
        return defs;
    }
    gas_defs_destroy(defs);
    return NULL;
}

#endif
