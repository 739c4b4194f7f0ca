/* The numbers that a description can name, beside what any formula can read. */
#ifndef GASI_INTERFACE_QUANTITIES_H
#define GASI_INTERFACE_QUANTITIES_H

#include "interface/subjects.h"

typedef struct gasi_quantities {
    const gasi_def *def;         /* Whose description it is. */
    const gasi_subject *subject; /* NULL if the text is only being checked. */
} gasi_quantities;

/* Each of them is worked out as its name is bound, so what is linked in this setting is good only
 * until the world changes. */
gasi_setting gasi_setting_of_description(const gasi_quantities *quantities, gasi_needs *needs);

#endif
