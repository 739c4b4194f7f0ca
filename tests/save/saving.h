/* Short ways to save the stage's world, and to load it under other content. */
#ifndef TEST_SAVING_H
#define TEST_SAVING_H

#include "../support/reseal.h"
#include "../support/stage.h"

static inline void free_blob(void *blob) {
    gas_blob_free(blob);
    free(blob);
}

/* It ends with the test. */
static inline gas_blob *new_blob(void) {
    gas_blob *blob = calloc(1, sizeof *blob);
    after_test(free_blob, blob);
    return blob;
}

static inline gas_blob *save_of(gas_world *from) {
    gas_blob *save = new_blob();
    assert_ok(gas_save_world(from, save));
    return save;
}

static inline gas_status load(gas_world *into, const gas_blob *save) {
    return gas_load_world(into, save->data, save->size, NULL);
}

#endif
