/* Checking a world, and moving it to other content. */
#ifndef TEST_PATCHING_H
#define TEST_PATCHING_H

#include "../save/saving.h"

static inline void assert_sound(void) {
    if (gas_world_validate(world) != GAS_OK) fail_msg("%s", gas_world_error(world)->message);
}

static inline void end_patched_defs(void *subject) {
    gas_defs_destroy(subject);
}

/* Moves to a world of other content, through a save. */
static inline gas_status patch(const char *content, bool drop_unknown) {
    const gas_blob *save = save_of(world);
    gas_error error;
    defs = gas_defs_create(NULL, NULL);
    after_test(end_patched_defs, defs);
    if (gas_read_content(defs, content, strlen(content), "patch.yaml", NULL, &error) != GAS_OK)
        fail_msg("%s", error.message);
    assert_ok(gas_defs_freeze(defs));
    world = another_world(NULL);
    const gas_status status = gas_load_world(world, save->data, save->size,
                                             &(gas_load_desc){.drop_unknown = drop_unknown});
    assert_sound();
    return status;
}

#endif
