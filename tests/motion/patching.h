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

/* Loads the world's save with one bit changed at a time, and checks each world that is accepted. */
static inline void check_damaged_saves(uint64_t rounds, void (*check)(void)) {
    gas_blob *save = save_of(world);
    unsigned char *bytes = save->data;
    uint64_t seed = 1;
    size_t loaded = 0;
    for (uint64_t round = setting("GASKIT_ROUNDS", rounds); round; round--) {
        const size_t at = pick(&seed, save->size - 4);
        const unsigned char was = bytes[at];
        bytes[at] ^= (unsigned char)(1U << pick(&seed, 8));
        reseal(bytes, save->size);
        if (gas_load_world(world, bytes, save->size, &(gas_load_desc){.drop_unknown = true}) ==
            GAS_OK) {
            loaded++;
            assert_sound();
            check();
            gas_advance(world, GAS_SECOND);
            assert_sound();
            check();
        }
        bytes[at] = was;
    }
    assert_true(loaded > 0);
}

#endif
