/* Short ways to write the library's actions. */
#ifndef GASI_ACTIONS_ROWS_H
#define GASI_ACTIONS_ROWS_H

#include "actions/link.h"

#include <float.h>

/* Each takes a name, and then other members of gas_option_desc. */
#define OPTION(kind, ...)                                                                          \
    { .type = GAS_TYPE_##kind, .name = __VA_ARGS__ }
#define DEFINITION(of, ...)                                                                        \
    { .type = GAS_TYPE_DEFINITION, .kind = GAS_KIND_##of, .name = __VA_ARGS__ }
#define OR(text) .fallback = (text)
#define OPTIONAL .fallback = ""
#define A_SIZE .most = FLT_MAX, .unit = "world units"
#define IN_SECONDS .unit = "seconds"
/* Of an action or an option: sentences for an editor's help and the manual. */
#define ABOUT(text) .description = (text)
#define OPTIONS(...) .options = GAS_ACTION_OPTIONS(__VA_ARGS__)
/* The actors that it acts on. */
#define WHOM(name, whom) OPTION(ACTORS, name, OR(whom), ABOUT("Whom it acts on."))

#define ACTION_TABLE(name, ...)                                                                    \
    const gasi_actions name = {(const gasi_action[]){__VA_ARGS__},                                 \
                               GASI_COUNT(((const gasi_action[]){__VA_ARGS__}))}

static inline gasi_result gasi_done_if(bool success) {
    return success ? GASI_DONE : GASI_FAILED;
}

#endif
