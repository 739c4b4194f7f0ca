/* Finding one number of an ability or an effect by its name. */
#ifndef GASI_ABILITIES_NUMBER_CALLS_H
#define GASI_ABILITIES_NUMBER_CALLS_H

#include "abilities/defs.h"

#include <gaskit/numbers.h>

/* Where a number is to be found. */
typedef struct gasi_found_number {
    const gasi_effect_def *effect; /* Whose application works it out. NULL if there is none. */
    const gasi_term *term;         /* If effects modify the number, it is somewhere in this. */
    enum { GASI_AS_IT_IS, GASI_NEGATED, GASI_A_RATE } form;
} gasi_found_number;

/* `holder` is an ability or an effect. Of the query, only `name` and `attribute` count. */
gasi_found_number gasi_find_number(const gasi_def *holder, const gas_number_query *query);

#endif
