/* Errors, and the collector for calls that can find many. */
#ifndef GASI_PROBLEMS_H
#define GASI_PROBLEMS_H

#include "core/descriptors.h"
#include "core/text.h"

/* `error` may be NULL. Returns the status. */
GASI_COLD gas_status gasi_set_error(gas_error *error, gas_status status, const char *format, ...)
    GASI_PRINTF(3, 4);
GASI_COLD gas_status gasi_set_no_memory(gas_error *error);

typedef struct gasi_problems {
    gas_reporter reporter;
    gas_error error; /* The first of the last call that had one. */
    size_t count;    /* Errors of the call under way. */
    bool strict;     /* A futile problem is an error, and not a warning. */
} gasi_problems;

static inline void gasi_problems_begin(gasi_problems *problems) {
    problems->count = 0;
}

/* `place` gives everything but the message and the text, and for a futile problem `warning`.
 * Returns its status. */
gas_status gasi_report(gasi_problems *problems, gas_problem place, const char *format, ...)
    GASI_PRINTF(3, 4);
gas_status gasi_report_list(gasi_problems *problems, gas_problem place, const char *format,
                            va_list arguments) GASI_PRINTF(3, 0);
/* For a call whose one problem has no place. */
gas_status gasi_report_only(gasi_problems *problems, gas_status status, const char *format, ...)
    GASI_PRINTF(3, 4);

/* The call's result. */
gas_status gasi_problems_end(gasi_problems *problems);

#endif
