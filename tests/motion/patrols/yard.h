/* What the tests of patrols and of cameras share. */
#ifndef TEST_YARD_H
#define TEST_YARD_H

#include "../patching.h"

#define GRAPH(name) ((gas_graph){handle_of(GAS_KIND_GRAPH, name)})

/* To the nearest thousandth. */
static inline const char *point_text(gas_vec3 point) {
    static char text[128];
    (void)snprintf(text, sizeof text, "%g %g %g", round(point.x * 1000.0) / 1000 + 0,
                   round(point.y * 1000.0) / 1000 + 0, round(point.z * 1000.0) / 1000 + 0);
    return text;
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
