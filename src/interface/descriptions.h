/* Descriptions: text with formulas in braces. */
#ifndef GASI_INTERFACE_DESCRIPTIONS_H
#define GASI_INTERFACE_DESCRIPTIONS_H

#include "world/link.h"

/* Reports the mistakes in every description. All else has been linked, with no error. */
void gasi_check_descriptions(gasi_linker *linker);

#endif
