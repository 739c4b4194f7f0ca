/* Checking the input of paths and cameras. Each check does nothing once one has failed, so a run of
 * them needs one test at its end. */
#ifndef GASI_CHECKS_H
#define GASI_CHECKS_H

#include "core/problems.h"

#include <gaskit/splines.h>

typedef struct gasi_checker {
    gas_error *error;
    gas_status status;
    const char *list; /* With one, names are shown as "list[index].name". */
    size_t index;
} gasi_checker;

/* The message is the name, a space, and the rest. */
GASI_COLD void gasi_refuse(gasi_checker *checker, gas_status status, const char *name,
                           const char *format, ...) GASI_PRINTF(4, 5);

void gasi_check_range(gasi_checker *checker, const char *name, double value, double low,
                      double high);
/* From 0 to GAS_MAX_COORDINATE. */
void gasi_check_length(gasi_checker *checker, const char *name, float value);
void gasi_check_vector(gasi_checker *checker, const char *name, gas_vec3 value);
void gasi_check_rotation(gasi_checker *checker, const char *name, gas_quat value);
void gasi_check_time(gasi_checker *checker, const char *name, gas_time value);
void gasi_check_choice(gasi_checker *checker, const char *name, int value, int last);
void gasi_check_given(gasi_checker *checker, const char *name, const void *pointer);
void gasi_check_list(gasi_checker *checker, const char *name, const void *items, size_t count,
                     size_t most);

/* Later checks name this item of a list. */
void gasi_check_item(gasi_checker *checker, const char *list, size_t index);

#endif
