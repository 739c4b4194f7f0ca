/* What the tests of patrols and of cameras share. */
#ifndef TEST_YARD_H
#define TEST_YARD_H

#include "../../save/saving.h"

#define GRAPH(name) ((gas_graph){handle_of(GAS_KIND_GRAPH, name)})

static inline void assert_sound(void) {
    if (gas_world_validate(world) != GAS_OK) fail_msg("%s", gas_world_error(world)->message);
}

/* To the nearest thousandth. */
static inline const char *point_text(gas_vec3 point) {
    static char text[128];
    (void)snprintf(text, sizeof text, "%g %g %g", round(point.x * 1000.0) / 1000 + 0,
                   round(point.y * 1000.0) / 1000 + 0, round(point.z * 1000.0) / 1000 + 0);
    return text;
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

/* Each case is content, the place of its one error, and some words of that. */
static inline void assert_each_refused(const char *const (*cases)[3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        open_defs(NULL);
        gas_read_content(defs, cases[i][0], strlen(cases[i][0]), "bad.yaml", NULL, NULL);
        if (problems.errors != 1 || !strstr(problems.text, cases[i][1]) ||
            !strstr(problems.text, cases[i][2]))
            fail_msg("%s gave: %s", cases[i][0], problems.text);
        clean_up_now();
    }
}

#endif
